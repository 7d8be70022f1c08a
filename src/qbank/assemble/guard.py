"""What a build would cost the folder that it goes into: a key, a template, or edits by hand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count
from pathlib import Path

from qbank.assemble import key, manifest
from qbank.assemble.manifest import Manifest, Variant, drawn_questions, read_manifest
from qbank.assemble.record import manifest_of
from qbank.assemble.replay import Replay, replay
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.numbers import some

_PAPER = re.compile(rf"(?:exam|solutions)-({manifest.VARIANT_NAME.pattern})\.(?:pdf|tex)")
_FIGURE = re.compile(r"figure-[0-9a-f]{16}\.(?:png|jpg|pdf)")
_RECORDS = (manifest.FILE_NAME, key.FILE_NAME)


@dataclass(frozen=True, kw_only=True)
class Earlier:
    """What an earlier build left in a folder."""

    manifest: Manifest | None
    files: list[str]
    """Those that a new build replaces or removes."""
    losses: list[str]
    """What the user must agree to first."""

    @property
    def pdfs(self) -> list[str]:
        return [name for name in self.files if _PAPER.fullmatch(name) and name.endswith(".pdf")]


def checksum(path: Path) -> str:
    """Line ends do not count, since git changes them."""
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def earlier_build(folder: Path, new: Manifest, bank: Bank, again: Replay | None) -> Earlier:
    names = sorted(p.name for p in folder.iterdir() if p.is_file()) if folder.is_dir() else []
    losses = [again.key_changes] if again and again.changed_keys else []
    old, variants = None, set()
    if manifest.FILE_NAME in names:
        try:
            old = read_manifest(folder)
            variants = _variant_names(old)
        except QbankError as error:
            losses.append(f"{error.message}.")
            variants = _numbered_run(names)
    files = _files_of(variants | _variant_names(new), names)

    source = again.manifest if again else old
    if source and "template" in source and "template" not in new:
        losses.append(
            f"the papers were printed with --template {source['template']}; "
            "without it, they get the built-in look."
        )
    if old and not (again and again.manifest == old) and not _keeps_every_paper(old, new, bank):
        losses.append(
            f"{folder} holds other papers (seed {old['seed']}), whose key would be lost. "
            f"Choose another folder with -o; to print those again, run: qbank build-exam {folder}"
        )
    if foreign := list(_not_as_written(folder, files, old)):
        losses.append(
            f"in {folder}, qbank did not write {some(foreign)}, or someone has edited that since. "
            "To keep it, move it or choose another folder with -o."
        )
    return Earlier(manifest=old, files=files, losses=losses)


def _not_as_written(folder: Path, files: list[str], old: Manifest | None) -> Iterator[str]:
    recorded = set(_files_of(_variant_names(old), files) if old else ())
    sums = old.get("files") if old else None
    for name in files:
        if name == manifest.FILE_NAME or _FIGURE.fullmatch(name):
            continue
        if name not in recorded or (sums is not None and sums.get(name) != checksum(folder / name)):
            yield name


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

    try:
        again = replay(old, bank)
    except QbankError:
        return False
    today = manifest_of(again.draw, bank)["variants"]
    return not again.changed_keys and list(map(_essence, today)) == kept


def _essence(variant: Variant) -> object:
    return variant["name"], list(drawn_questions(variant))
