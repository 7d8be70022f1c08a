"""What a build would cost the folder that it goes into: a key, a template, or edits by hand."""

import re
from collections.abc import Collection, Iterator, Sequence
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

_PAPER = re.compile(
    rf"(?:exam|solutions)-({manifest.VARIANT_NAME.pattern})(?:-([12][0-9])pt)?\.(?:pdf|tex)"
)
_MERGED = re.compile(r"exams(?:-([12][0-9])pt)?\.pdf")
_FIGURE = re.compile(r"figure-[0-9a-f]{16}\.(?:png|jpg|pdf)")
_RECORDS = (manifest.FILE_NAME, key.FILE_NAME)


@dataclass(frozen=True, kw_only=True)
class Earlier:
    """What an earlier build left in a folder."""

    manifest: Manifest | None
    files: list[str]
    """Those that a new build replaces or removes."""
    kept: dict[str, str]
    """The checksums of those that stay, since their variants are not printed again."""
    losses: list[str]
    """What the user must agree to first."""

    @property
    def pdfs(self) -> list[str]:
        return [name for name in self.files if name.endswith(".pdf") and not _FIGURE.match(name)]

    @property
    def papers(self) -> set[tuple[str, int | None]]:
        """The variant of each paper that goes, with its size if it is in large print."""
        found = filter(None, map(_PAPER.fullmatch, self.files))
        return {(paper[1], int(paper[2]) if paper[2] else None) for paper in found}

    @property
    def merged_sizes(self) -> set[int | None]:
        found = filter(None, map(_MERGED.fullmatch, self.files))
        return {int(merged[1]) if merged[1] else None for merged in found}


def sized(name: str, font_size: int | None) -> str:
    """`exam-01-18pt.pdf` for `exam-01.pdf`."""
    is_sized = font_size and not _FIGURE.fullmatch(name)
    return name.replace(".", f"-{font_size}pt.") if is_sized else name


def checksum(path: Path) -> str:
    """Line ends do not count, since git changes them."""
    return sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def agreed(losses: Sequence[str], force: bool) -> list[str]:
    """Returns notes. One refusal names every loss, since one --force accepts them all."""
    if losses and not force:
        advice = "Nothing was written. To go on all the same, add --force"
        raise QbankError("\n".join([*losses, advice]))
    return [f"--force: {loss}" for loss in losses]


def template_losses(old: Manifest) -> list[str]:
    """Of printing without a template."""
    if "template" not in old:
        return []
    return [
        f"the papers were printed with --template {old['template']}; "
        "without it, they get the built-in look."
    ]


def edit_losses(folder: Path, names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [
        f"in {folder}, qbank did not write {some(names)}, or someone has edited that since. "
        "To keep it, move it or choose another folder with -o."
    ]


def earlier_build(
    folder: Path,
    new: Manifest,
    bank: Bank,
    again: Replay | None,
    *,
    only: Collection[str] = (),
    merged: Collection[str] = (),
) -> Earlier:
    """With `only` these variants to print, the others stay if they are up to date.

    `merged` names the merged files that are asked for.
    """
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
    sums = old.get("files", {}) if old else {}
    staying = _up_to_date(old, new) - set(only) if old and only else set()
    kept = set(_files_of(staying, names)) - set(_RECORDS) if staying else set()
    files = [name for name in _files_of(variants | _variant_names(new), names) if name not in kept]
    # Users merge papers under this name too, and theirs are not ours to remove.
    files += [name for name in names if _MERGED.fullmatch(name) and name in (*sums, *merged)]

    source = again.manifest if again else old
    if source and "template" not in new:
        losses += template_losses(source)
    if old and not (again and again.manifest == old) and not _keeps_every_paper(old, new, bank):
        losses.append(
            f"{folder} holds other papers (seed {old['seed']}), whose key would be lost. "
            f"Choose another folder with -o; to print those again, run: qbank build-exam {folder}"
        )
    losses += edit_losses(folder, list(_not_as_written(folder, files, old)))
    kept_sums = {name: known for name, known in sums.items() if name in kept}
    return Earlier(manifest=old, files=files, kept=kept_sums, losses=losses)


def _up_to_date(old: Manifest, new: Manifest) -> set[str]:
    if any(
        old.get(key) != new.get(key) for key in ("seed", "blueprint", "template", "answer_sheet")
    ):
        return set()
    pairs = zip(old["variants"], new["variants"], strict=False)
    return {was["name"] for was, now in pairs if was == now}


def _not_as_written(folder: Path, files: list[str], old: Manifest | None) -> Iterator[str]:
    recorded = set(_files_of(_variant_names(old), files) if old else ())
    sums = old.get("files") if old else None
    for name in files:
        if name == manifest.FILE_NAME or _FIGURE.fullmatch(name):
            continue
        if name not in recorded if sums is None else sums.get(name) != checksum(folder / name):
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
