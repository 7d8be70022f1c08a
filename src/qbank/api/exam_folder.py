"""Writing an exam's folder: its papers, key and manifest, all of them or none."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from qbank.assemble import key, manifest
from qbank.assemble.guard import Earlier, checksum, earlier_build
from qbank.assemble.record import Draw, manifest_of
from qbank.assemble.replay import Replay
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.numbers import some
from qbank.publish import publishing

Engine = Literal["auto", "latex", "typst"]
Progress = Callable[[int, int], object]
"""Is told how many variants have been printed, and how many there are."""
_BACKUP = "earlier-files"


@dataclass(frozen=True, kw_only=True)
class Printing:
    engine: Engine
    template: Path | None
    pdf: bool
    progress: Progress | None


def write_exam(
    drawn: Draw, bank: Bank, folder: Path, printing: Printing, *, again: Replay | None, force: bool
) -> list[str]:
    """Returns notes. `again` is the replay that gave `drawn`, if any."""
    from qbank.pdf.build import print_papers

    items = [item for paper in drawn.papers for item in paper.items]
    notes = pass_gate(bank, items, drawn.papers[0].blueprint)
    written = manifest_of(drawn, bank)
    if printing.template:
        written["template"] = printing.template.as_posix()

    def guard() -> Earlier:
        earlier = earlier_build(folder, written, bank, again)
        # One refusal names every loss, since one --force accepts them all.
        if earlier.losses and not force:
            advice = "Nothing was written. To go on all the same, add --force"
            raise QbankError("\n".join([*earlier.losses, advice]))
        return earlier

    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if printing.progress:
            printing.progress(done, len(drawn.papers))

    earlier = guard()
    with publishing(folder, lambda: guard().files) as staging:
        (staging / key.FILE_NAME).write_bytes(key.answer_key(drawn.papers))
        how = print_papers(
            drawn.papers,
            bank.settings,
            staging,
            engine=printing.engine,
            template_dir=printing.template,
            pdf=printing.pdf,
            progress=advance,
        )
        if earlier.pdfs and not printing.pdf:
            notes.append(_keep_current_pdfs(earlier, folder, staging, printing))
        written["files"] = {path.name: checksum(path) for path in sorted(staging.iterdir())}
        (staging / manifest.FILE_NAME).write_bytes(manifest.encoded(written))
        if earlier.manifest and "files" not in earlier.manifest and not force:
            notes += _back_up(earlier, folder, staging)
    return [*(f"--force: {loss}" for loss in earlier.losses), *notes, *filter(None, [how])]


def _keep_current_pdfs(earlier: Earlier, folder: Path, staging: Path, printing: Printing) -> str:
    # A template for Typst can change the PDFs and leave every other file as it was.
    is_current = not (earlier.losses or printing.template) and all(
        path.name in earlier.files and checksum(path) == checksum(folder / path.name)
        for path in staging.iterdir()
    )
    if not is_current:
        return (
            f"Removed {some(earlier.pdfs, 4)}, which may no longer match; "
            "print again without --no-pdf to get new ones."
        )
    for name in earlier.pdfs:
        shutil.copy2(folder / name, staging)
    return f"Kept {some(earlier.pdfs, 4)}, since nothing has changed."


def _back_up(earlier: Earlier, folder: Path, staging: Path) -> list[str]:
    """Without checksums, an edited file can't be told from one that qbank wrote."""
    if earlier.files == [manifest.FILE_NAME]:
        return []
    (staging / _BACKUP).mkdir()
    for name in earlier.files:
        shutil.copy2(folder / name, staging / _BACKUP)
    return [
        f"The earlier files are now in {folder / _BACKUP}: their manifest does not say "
        "whether they were edited or printed with a --template."
    ]
