"""Adding large print to an exam that has been drawn."""

from pathlib import Path

from qbank.api.exam_printing import Printer, Printing
from qbank.assemble import guard, manifest
from qbank.assemble.replay import Replay
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.publish import publishing


def add_large_print(
    again: Replay, bank: Bank, folder: Path, printing: Printing, *, force: bool
) -> list[str]:
    """Beside the ordinary papers and their key, which stay as they are. Returns notes."""
    papers = again.draw.papers
    notes = pass_gate(bank, [item for p in papers for item in p.items], papers[0].blueprint)
    is_home = (folder / manifest.FILE_NAME).is_file()
    if is_home and manifest.read_manifest(folder) != again.manifest:
        raise QbankError(f"{folder} holds another exam; choose another folder with -o")
    if not printing.template:
        notes += guard.agreed(guard.template_losses(again.manifest), force)
    if again.notes:
        notes.append("The ordinary papers keep their earlier wording until you print them again.")

    with publishing(folder, lambda: ()) as staging:
        printer = Printer(bank, printing.like(again.manifest), staging, len(papers))
        how = printer.print(papers, printing.font_size)
        if printing.merge:
            printer.merge(papers, printing.font_size, {})
        sums = {path.name: guard.checksum(path) for path in sorted(staging.iterdir())}
        record = manifest.read_manifest(folder) if is_home else None
        known = record.get("files", {}) if record else {}
        edited = [
            name
            for name, now in sums.items()
            if (folder / name).is_file()
            and guard.checksum(folder / name) not in (now, known.get(name))
        ]
        notes += guard.agreed(guard.edit_losses(folder, edited), force)
        if record and "files" in record:
            record["files"] = dict(sorted((known | sums).items()))
            (staging / manifest.FILE_NAME).write_bytes(manifest.encoded(record))
    return [*notes, *filter(None, [how])]
