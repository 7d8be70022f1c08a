"""Reading scanned answer sheets, and handing what they say to `mark`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from qbank.assemble.key import key_text
from qbank.grade.folder import keep_private, remember_roster, remembered_roster
from qbank.grade.roster import read_roster
from qbank.model.fields import Field, fields
from qbank.model.findings import QbankError, UsageError
from qbank.model.paper import Paper
from qbank.scan import pile, table
from qbank.scan.decisions import read_decisions
from qbank.scan.scripts import UNKNOWN, Scripts
from qbank.scan.sheets import digest, read_sheets

if TYPE_CHECKING:
    from qbank.api.banks import AnyPath

_SUFFIXES = (".pdf", ".tif", ".tiff", ".jpg", ".jpeg", ".png", ".heic")


@dataclass(frozen=True, kw_only=True)
class Scanned:
    responses: Path
    read: int
    """New pages. `repeated` counts those that had been read before."""
    repeated: int
    blank: Sequence[str]
    refused: Sequence[str]
    """Each names a file or page, and gives the reason."""
    students: int
    """This and what follows are about all the exam's scans so far."""
    problems: Sequence[str]
    undecided: Mapping[str, int]
    """What waits for review, by kind."""


class Pile:
    """An exam's scanned pages. Each use sees what is on the disk just then."""

    def __init__(
        self,
        folder: Path,
        roster: "AnyPath | None" = None,
        encoding: str | None = None,
        papers: Sequence[Paper] = (),
    ) -> None:
        """With `papers`, points that were given by a key that has since changed don't count."""
        self.folder = folder
        self.sheets = {sheet.code: sheet for sheet in read_sheets(folder)}
        keep_private(folder)
        if roster:
            remember_roster(folder, read_roster(Path(roster), encoding))
        printed = {s.student: s.name for s in self.sheets.values() if s.file and s.student}
        self.roster = {one.id: one.name for one in remembered_roster(folder)} or printed
        self.pages: dict[str, pile.Page] = {}
        self._papers = {paper.name: paper for paper in papers}
        self._fields: dict[str, dict[str, Field]] = {}

    def fields(self, variant: str) -> Mapping[str, Field]:
        """By label."""
        if variant not in self._fields:
            items = self._papers[variant].items if variant in self._papers else ()
            self._fields[variant] = {f.label: f for item in items for f in fields(item)}
        return self._fields[variant]

    def key(self, page: str, label: str) -> str:
        """Stands for today's answer key of a row. Empty if that is not known."""
        sheet = self.sheets.get(self.pages[page].code) if page in self.pages else None
        field = self.fields(sheet.variant).get(label) if sheet else None
        return digest(key_text(field.key)) if field else ""

    def scripts(self) -> Scripts:
        self.pages = pile.load_pages(self.folder, self.pages)
        decisions = {
            place: decision
            for place, decision in read_decisions(self.folder).items()
            if not (self._papers and decision.key) or decision.key == self.key(*place)
        }
        return Scripts(self.sheets, self.pages.values(), decisions, self.roster)

    def write(self, scripts: Scripts) -> list[Path]:
        """Returns the files that together hold all responses, with the newest last."""
        content, usual = table.table(scripts), self.folder / table.FILE_NAME
        if table.is_replaceable(self.folder, usual):
            table.write_table(self.folder, usual, content)
        elif not table.was_written(self.folder, usual, content):
            aside = self.folder / pile.FOLDER / "new-responses.csv"
            table.write_table(self.folder, aside, content)
            return [usual, aside]
        return [usual]


def scan_sheets(
    exam: "AnyPath",
    files: "AnyPath | Sequence[AnyPath]",
    *,
    roster: "AnyPath | None" = None,
    encoding: str | None = None,
    output: "AnyPath | None" = None,
    progress: Callable[[int, int], object] | None = None,
) -> Scanned:
    """Add scans, or folders of them, to an exam, and write the responses of all its scans so far.

    A file or page that can't be read is listed in the result; the others are still read.
    """
    from qbank.scan.batch import read_files

    folder = Path(exam).parent if Path(exam).suffix.lower() == ".json" else Path(exam)
    target = None if output is None else Path(output)
    if target and target.suffix.lower() != ".csv":
        raise UsageError(f"-o names a CSV file, such as {table.FILE_NAME}")
    scans = Pile(folder, roster, encoding)
    if target and not table.is_replaceable(folder, target):
        raise QbankError(
            f"{target} is not as qbank scan left it; move it, or choose another name with -o"
        )
    paths = list(_paths([files] if isinstance(files, str | PathLike) else files, folder))
    scans.scripts()  # So that a damaged file is reported before the work, not after.
    batch = read_files(paths, scans.sheets, folder, scans.pages, progress)
    scripts = scans.scripts()
    problems = list(scripts.problems())
    if not scans.pages:
        raise QbankError("\n".join([*batch.refused, "no answer sheet of this exam was read"]))
    if target:
        table.write_table(folder, target, table.table(scripts))
    else:
        *edited, target = scans.write(scripts)
        problems += [
            f"{path} has been edited, so it stays; qbank mark reads both" for path in edited
        ]
    return Scanned(
        responses=target,
        **vars(batch),
        students=sum(UNKNOWN not in script.student for script in scripts.all),
        problems=problems,
        undecided=scripts.undecided(),
    )


def _paths(files: Sequence["AnyPath"], folder: Path) -> Iterator[Path]:
    for path in map(Path, files):
        if not path.exists():
            raise QbankError(f"there is no file {path}")
        if not path.is_dir():
            yield path
        elif path.resolve() in (folder.resolve(), (folder / pile.FOLDER).resolve()):
            raise UsageError(f"{path} holds qbank's own files; name the scans themselves")
        else:
            inside = (one for one in path.iterdir() if not one.name.startswith("."))
            scans = [one for one in inside if one.suffix.lower() in _SUFFIXES and one.is_file()]
            yield from sorted(scans, key=lambda one: pile.natural(one.name))


def scanned_responses(folder: Path, papers: Sequence[Paper] = ()) -> list[Path]:
    """The files that hold the responses of an exam's scans, brought up to date."""
    if not (folder / pile.FOLDER).is_dir():
        return []
    scans = Pile(folder, papers=papers)
    return scans.write(scans.scripts())


def sheet_images(folder: Path) -> dict[str, list[Path]]:
    """By student. A page is left out while there is any doubt about whose it is."""
    if not (folder / pile.FOLDER).is_dir():
        return {}
    return {
        script.student: [
            pile.image_path(folder, leaf.page.id)
            for leaf in sorted(script.leaves, key=lambda leaf: leaf.page.number)
            if not (leaf.doubt or script.rivals(leaf))
        ]
        for script in Pile(folder).scripts().all
    }
