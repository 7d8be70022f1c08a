"""Which files of a folder a new build may replace. The key of a printed exam is never lost."""

import re
from itertools import count
from pathlib import Path

from qbank.assemble import key, manifest
from qbank.assemble.manifest import Manifest, Variant, drawn_questions, read_manifest
from qbank.model.bank import Bank
from qbank.model.findings import QbankError

_PAPER = re.compile(rf"(?:exam|solutions)-({manifest.VARIANT_NAME.pattern})\.(?:pdf|tex)")
_FIGURE = re.compile(r"figure-[0-9a-f]{16}\.(?:png|jpg|pdf)")
_RECORDS = (manifest.FILE_NAME, key.FILE_NAME)


def replaceable_files(folder: Path, new: Manifest, bank: Bank, force: bool) -> list[str]:
    """What an earlier build left in `folder`. Raises QbankError if that may not be replaced."""
    names = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    try:
        old = read_manifest(folder) if manifest.FILE_NAME in names else None
    except QbankError as error:
        if not force:
            raise QbankError(f"{error.message}. To replace it, add --force") from None
        return _files_of(_numbered_run(names), names)
    recorded = _files_of(_variant_names(old), names) if old else []
    in_the_way = [
        name
        for name in _files_of(_variant_names(new), names)
        if name not in recorded and not _FIGURE.match(name)
    ]
    help = "Choose another folder with -o, or replace with --force"
    if old and not force and not _keeps_every_paper(old, new, bank):
        raise QbankError(
            f"{folder} holds other papers (seed {old['seed']}), whose key would be lost. {help}; "
            f"to print those again, run: qbank build-exam {folder / manifest.FILE_NAME}"
        )
    if in_the_way and not force:
        raise QbankError(f"{folder} holds {in_the_way[0]}, which no manifest there records. {help}")
    return recorded + in_the_way


def _variant_names(record: Manifest) -> set[str]:
    return {variant["name"] for variant in record["variants"]}


def _numbered_run(names: list[str]) -> set[str]:
    """Without a manifest to say so, 01, 02, 03 are variants, but a lone 2024 is not."""
    found = {paper[1] for name in names if (paper := _PAPER.fullmatch(name))}
    numbers = set(map(int, found))
    end = next(number for number in count(1) if number not in numbers)
    return {variant for variant in found if 0 < int(variant) < end}


def _files_of(variants: set[str], names: list[str]) -> list[str]:
    return [
        name
        for name in names
        if name in _RECORDS
        or _FIGURE.fullmatch(name)
        or ((paper := _PAPER.fullmatch(name)) and paper[1] in variants)
    ]


def _keeps_every_paper(old: Manifest, new: Manifest, bank: Bank) -> bool:
    """True also after a corrected typo, and where variants have only been added."""
    kept = list(map(_essence, new["variants"][: len(old["variants"])]))
    if list(map(_essence, old["variants"])) == kept:
        return True
    from qbank.assemble.record import record
    from qbank.assemble.replay import replay

    try:
        again = replay(old, bank)
    except QbankError:
        return False
    today = record(again.draw, bank)["variants"]
    return not again.changed_keys and list(map(_essence, today)) == kept


def _essence(variant: Variant) -> object:
    return variant["name"], list(drawn_questions(variant))
