"""Writing an exam's folder: its papers, key and manifest, all of them or none."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from qbank.api.exam_printing import MERGED, Printer, Printing
from qbank.assemble import key, manifest
from qbank.assemble.guard import Earlier, agreed, checksum, earlier_build, sized
from qbank.assemble.record import Draw, manifest_of
from qbank.assemble.replay import Replay
from qbank.grade.folder import marking_losses
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.numbers import some
from qbank.model.paper import Paper
from qbank.publish import publishing
from qbank.write.paper.page import FONT_SIZES


def home_of(exam: Path) -> Path | None:
    """A renamed copy of a manifest does not make the folder that it lies in an exam's."""
    return exam if exam.is_dir() else exam.parent if exam.name == manifest.FILE_NAME else None


def write_exam(
    drawn: Draw,
    bank: Bank,
    folder: Path,
    printing: Printing,
    *,
    again: Replay | None,
    force: bool,
    home: Path | None = None,
) -> list[str]:
    """Returns notes. `again` is the replay that gave `drawn`, if any, and `home` its folder."""
    papers = drawn.papers
    notes = pass_gate(bank, [item for p in papers for item in p.items], papers[0].blueprint)
    written = manifest_of(drawn, bank)
    printing = printing.like(again.manifest) if again else printing
    if printing.template:
        written["template"] = Path(printing.template).as_posix()
    if printing.engine and printing.engine != "auto":
        written["engine"] = printing.engine
    merging = {None, printing.font_size} if printing.merge else set()
    sheets = None
    if papers[0].answer_sheet:
        from qbank.api.sheets import plan_sheets

        sheets = plan_sheets(
            papers,
            bank,
            earlier=home or folder,
            id_digits=printing.id_digits,
            roster=printing.roster,
            encoding=printing.encoding,
        )

    def guard() -> Earlier:
        merged = [sized(MERGED, size) for size in merging]
        earlier = earlier_build(folder, written, bank, again, only=printing.variants, merged=merged)
        others = [*marking_losses(folder, papers), *(sheets.losses if sheets else ())]
        earlier = replace(earlier, losses=earlier.losses + others)
        agreed(earlier.losses, force)
        return earlier

    def replaceable() -> list[str]:
        return guard().files + (sheets.earlier_files(folder) if sheets else [])

    earlier = guard()
    by_size = _to_print(papers, printing, earlier)
    with publishing(folder, replaceable) as staging:
        (staging / key.FILE_NAME).write_bytes(key.answer_key(papers))
        printer = Printer(bank, printing, staging, sum(map(len, by_size.values())))
        hows = [printer.print(own, size) for size, own in by_size.items()]
        if earlier.pdfs and not printing.pdf:
            notes.append(_keep_current_pdfs(earlier, folder, staging, printing))
        recorded = set(staging.iterdir())
        # Sheets may hold students' names, so the manifest leaves them out.
        notes += sheets.write(staging, folder, pdf=printing.pdf) if sheets else []
        for size in merging | earlier.merged_sizes if printing.pdf else ():
            recorded.add(
                printer.merge(papers, size, {name: folder / name for name in earlier.kept})
            )
        sums = earlier.kept | {path.name: checksum(path) for path in recorded}
        written["files"] = dict(sorted(sums.items()))
        (staging / manifest.FILE_NAME).write_bytes(manifest.encoded(written))
        if earlier.manifest and "files" not in earlier.manifest and not force:
            notes += _back_up(earlier, folder, staging)
    return [*agreed(earlier.losses, force), *notes, *filter(None, dict.fromkeys(hows))]


def _to_print(
    papers: Sequence[Paper], printing: Printing, earlier: Earlier
) -> dict[int | None, list[Paper]]:
    """By font size: what is asked for, and whatever in the folder would otherwise be stale."""
    asked = printing.variants or [paper.name for paper in papers]
    jobs = earlier.papers | {(name, size) for name in asked for size in (None, printing.font_size)}
    by_name = {paper.name: paper for paper in papers}
    by_size = defaultdict(list)
    for name, size in sorted(jobs, key=lambda job: (job[1] or 0, job[0])):
        if name in by_name and size in (None, *FONT_SIZES):
            by_size[size].append(by_name[name])
    return by_size


def _keep_current_pdfs(earlier: Earlier, folder: Path, staging: Path, printing: Printing) -> str:
    # A template for Typst can change the PDFs and leave every other file as it was.
    is_current = not (earlier.losses or printing.template) and all(
        path.name in (*earlier.files, *earlier.kept)
        and checksum(path) == checksum(folder / path.name)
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
    (staging / manifest.BACKUP_FOLDER).mkdir()
    for name in earlier.files:
        shutil.copy2(folder / name, staging / manifest.BACKUP_FOLDER)
    return [
        f"The earlier files are now in {folder / manifest.BACKUP_FOLDER}: their manifest "
        "does not say whether they were edited or printed with a --template."
    ]
