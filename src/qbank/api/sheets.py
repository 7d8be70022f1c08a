"""The answer sheets of an exam that is being built."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from qbank.api.banks import AnyPath
from qbank.assemble.guard import checksum
from qbank.grade.folder import keep_private, remember_roster
from qbank.grade.roster import Student, read_roster
from qbank.model import questions as q
from qbank.model.bank import Bank, Settings
from qbank.model.fields import Order, Pick, Ticks, fields
from qbank.model.findings import QbankError, UsageError
from qbank.model.numbers import counted, some
from qbank.model.paper import Paper
from qbank.model.plain import plain
from qbank.scan.layout import Design, design
from qbank.scan.pile import load_pages
from qbank.scan.sheets import FILE_NAME, Sheet, digest, encoded, printed_files, read_sheets
from qbank.write.paper.answer_space import answer_lines
from qbank.write.typst.compiler import lacking

DIGITS, MAX_DIGITS = 8, 12
_ALL = "sheets.pdf"


@dataclass(frozen=True, kw_only=True)
class SheetPlan:
    sheets: Sequence[Sheet]
    """Those to print."""
    replaced: Sequence[Sheet]
    """Those of earlier builds that can still be read."""
    roster: Sequence[Student]
    """To remember, with the variants filled in."""
    designs: Mapping[str, Design]
    title: str
    settings: Settings
    notes: Sequence[str]
    losses: Sequence[str]
    """What the user must agree to first."""

    def earlier_files(self, folder: Path) -> list[str]:
        """Only those that are as they were printed: a scan may have been given such a name."""
        if not (folder / FILE_NAME).is_file():
            return []
        sums = printed_files(folder)
        own = (path for path in folder.glob("sheet*.pdf") if sums.get(path.name) == checksum(path))
        return [FILE_NAME, *(path.name for path in own)]

    def write(self, staging: Path, folder: Path, *, pdf: bool) -> list[str]:
        """Into `staging`, whose files will move to `folder`. Returns notes."""
        from qbank.pdf.pages import bound
        from qbank.scan.printing import sheet_pdfs

        pdfs: dict[str, bytes] = {}
        if pdf:
            printed = sheet_pdfs(self.sheets, self.designs, self.title, self.settings.words)
            pdfs = dict(zip((sheet.file for sheet in self.sheets), printed, strict=True))
            if self.sheets[0].student is not None:
                pdfs[_ALL] = bound(list(pdfs.values()))
        own = set(self.earlier_files(folder))
        for name, content in pdfs.items():
            (staging / name).write_bytes(content)
            if (
                name not in own
                and (folder / name).exists()
                and (folder / name).read_bytes() != content
            ):
                raise QbankError(
                    f"qbank did not write {folder / name}, or it has been edited since; "
                    "move it away. Nothing was written"
                )
        sums = {name: checksum(staging / name) for name in pdfs}
        (staging / FILE_NAME).write_bytes(encoded([*self.sheets, *self.replaced], sums))
        if self.sheets[0].student is not None:
            home = folder if folder.is_dir() else staging
            keep_private(home)
            if self.roster:
                remember_roster(home, self.roster)
        return list(self.notes)


def plan_sheets(
    papers: Sequence[Paper],
    bank: Bank,
    *,
    earlier: Path,
    id_digits: int | None = None,
    roster: AnyPath | None = None,
    encoding: str | None = None,
) -> SheetPlan:
    """Without options, they are for the same digits or students as those in `earlier`."""
    if id_digits is not None and roster:
        raise UsageError("sheets from a --roster have their numbers printed: leave out --id-digits")
    if id_digits is not None and not 1 <= id_digits <= MAX_DIGITS:
        raise UsageError(f"--id-digits takes 1 to {MAX_DIGITS}")
    old = read_sheets(earlier) if (earlier / FILE_NAME).exists() else []
    printed = [sheet for sheet in old if sheet.file]
    students = [Student(id=s.student, name=s.name) for s in printed if s.student and not id_digits]
    if roster:
        students = read_roster(Path(roster), encoding)
    students = _dealt(students, [paper.name for paper in papers], printed)
    digits = 0 if students else id_digits or (len(printed[0].layout.digits) if printed else DIGITS)

    designs = {paper.name: _design(paper, bank.settings, digits) for paper in papers}
    identities = {paper.name: _identity(paper, bank.settings) for paper in papers}
    owners: list[tuple[str | None, str, str]] = [(s.id, s.name, s.variant) for s in students]
    sheets = [
        Sheet(
            file=f"sheet-{variant}.pdf" if student is None else f"sheet-{variant}-{at:03}.pdf",
            variant=variant,
            paper=identities[variant],
            student=student,
            name=name,
            code=digest(identities[variant], designs[variant].layout.name, student),
            layout=designs[variant].layout,
        )
        for at, (student, name, variant) in enumerate(owners or [(None, "", v) for v in designs], 1)
    ]
    codes = {sheet.code for sheet in sheets}
    gone = [sheet for sheet in old if sheet.code not in codes]
    unfit = {sheet.code: sheet for sheet in gone if identities.get(sheet.variant) != sheet.paper}
    notes, losses = [], []
    if unfit:
        variants = some(dict.fromkeys(sheet.variant for sheet in unfit.values()))
        notes.append(
            f"Answer sheets that were printed earlier for variant {variants} no longer fit."
        )
        if count := sum(page.code in unfit for page in load_pages(earlier, {}).values()):
            losses.append(f"{counted(count, 'scanned page')} in {earlier} could not be marked.")
    if absent := lacking("".join(student.name for student in students), system_fonts=True):
        notes.append(f"No installed font has {some(absent)}, so some names print incompletely.")
    names = (bank.settings.course, plain(papers[0].blueprint.title), papers[0].blueprint.date)
    return SheetPlan(
        sheets=sheets,
        replaced=[replace(sheet, file="") for sheet in gone if sheet.code not in unfit],
        roster=students if roster else (),
        designs=designs,
        title=" · ".join(filter(None, names)),
        settings=bank.settings,
        notes=notes,
        losses=losses,
    )


def _dealt(roster: Sequence[Student], variants: list[str], old: Sequence[Sheet]) -> list[Student]:
    """Variants go round in turn, except where the roster or an earlier sheet has chosen."""
    by_number = {variant.lstrip("0"): variant for variant in variants}
    before = {sheet.student: sheet.variant for sheet in old}
    wishes = [(one.variant or before.get(one.id, "")).lstrip("0") for one in roster]
    counts = Counter(by_number.get(wish) for wish in wishes)
    dealt = []
    for student, wish in zip(roster, wishes, strict=True):
        variant = by_number.get(wish)
        if variant is None and student.variant:
            raise QbankError(
                f"the roster gives {student.id} variant {student.variant}, but the exam has "
                f"{some(variants)}; correct the roster, or add --variants"
            )
        if variant is None:
            variant = min(variants, key=counts.__getitem__)
            counts[variant] += 1
        dealt.append(replace(student, variant=variant))
    return dealt


def _identity(paper: Paper, settings: Settings) -> str:
    """It stays the same when a text or a key is corrected, and holds nothing of either."""
    rows = [
        (field.label, len(field.key.offers) if isinstance(field.key, Pick | Ticks | Order) else 0)
        for item in paper.items
        for field in fields(item)
    ]
    return digest(settings.id, paper.full_name, rows)


def _design(paper: Paper, settings: Settings, digits: int) -> Design:
    every = [field for item in paper.items for field in fields(item)]
    parts = (part for item in paper.items for part in item.walk())
    lines = {part.full_label: answer_lines(part.question) for part in parts}
    if paper.blueprint.answers == "booklet":
        lines = {}
    units = {f.label: plain(f.key.given_unit) for f in every if isinstance(f.key, q.Numeric)}
    return design(every, settings.words, settings.paper, digits=digits, lines=lines, units=units)
