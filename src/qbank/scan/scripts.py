"""Putting pages together into each student's script. Nothing is guessed, and nothing dropped."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import StatisticsError, correlation

from qbank.grade.scheme import points_column
from qbank.model.numbers import counted, some
from qbank.scan.decisions import Decision, Decisions
from qbank.scan.pile import DROPPED, Page, Reading, natural
from qbank.scan.sheets import NAME, Sheet

UNKNOWN = "?"
NOT_ON_SHEET = Reading(response="", doubt="it is answered elsewhere")
_PAGES_FOR_HABIT = 5


@dataclass(frozen=True, kw_only=True)
class Leaf:
    """One page of one sheet, with each scan of it, the clearest first."""

    sheet: Sheet
    scans: Sequence[Page]
    student: str
    """With a `?` for each digit that is not known."""
    doubt: str
    """About whose it is."""

    @property
    def page(self) -> Page:
        return self.scans[0]


@dataclass(frozen=True, kw_only=True)
class Script:
    student: str
    leaves: Sequence[Leaf]

    @property
    def is_one_printing(self) -> bool:
        return len({leaf.sheet.layout.name + leaf.sheet.variant for leaf in self.leaves}) == 1

    def rivals(self, leaf: Leaf) -> list[Leaf]:
        """The other leaves that can't be this student's if that one is."""
        return [
            other
            for other in self.leaves
            if other is not leaf
            and (other.page.number == leaf.page.number or not self.is_one_printing)
        ]


class Scripts:
    def __init__(
        self,
        sheets: Mapping[str, Sheet],
        pages: Iterable[Page],
        decisions: Decisions,
        roster: Mapping[str, str],
    ) -> None:
        """`sheets` is by code. `roster` gives names by student, and may be empty."""
        self.sheets, self.decisions, self.roster = sheets, decisions, roster
        self.ignored: list[Page] = []
        self.strangers: list[Page] = []
        kept: list[Page] = []
        for page in pages:
            decision = decisions.get((page.id, NAME))
            if page.code not in sheets:
                self.strangers.append(page)
            else:
                (self.ignored if decision and decision.what == "ignore" else kept).append(page)
        self._lengths = Counter(len(self._crossed(page).strip("-")) for page in kept)
        by_student: dict[str, list[Leaf]] = defaultdict(list)
        for page in kept:
            student, doubt = self._owner(page)
            leaf = Leaf(sheet=sheets[page.code], scans=[page], student=student, doubt=doubt)
            _add(by_student[f"{student} ({page.source})" if UNKNOWN in student else student], leaf)
        self.all = [
            Script(student=student, leaves=by_student[student])
            for student in sorted(by_student, key=natural)
        ]

    def _crossed(self, page: Page) -> str:
        digits = (page.rows[row] for row in self.sheets[page.code].layout.digits)
        return "".join(UNKNOWN if digit.doubt else digit.response or "-" for digit in digits)

    def _owner(self, page: Page) -> tuple[str, str]:
        if decision := self.decisions.get((page.id, NAME)):
            return decision.value, ""
        if (printed := self.sheets[page.code].student) is not None:
            return printed, ""
        crossed = self._crossed(page)
        number = crossed.strip("-").replace("-", UNKNOWN)
        if UNKNOWN in number or not number:
            return number or UNKNOWN, "its number is not clear"
        if self.roster:
            # Zeros in front may only fill the rows that a short number leaves over.
            unpadded = (number[at:] for at in range(len(number) - len(number.lstrip("0")) + 1))
            number = next((short for short in unpadded if short in self.roster), number)
            return number, "" if number in self.roster else f"{number} is not on the roster"
        # A short number may have lost a digit, unless most of the class have short ones.
        alike = self._lengths[len(number)]
        is_usual = alike >= _PAGES_FOR_HABIT and 2 * alike > self._lengths.total()
        if number != crossed and not is_usual:
            return crossed.replace("-", UNKNOWN), "its number may lack a digit"
        return number, ""

    def readings(self, leaf: Leaf) -> dict[str, Reading]:
        """By label. The first page also stands for the answers that have no place on the sheet."""
        layout, page = leaf.sheet.layout, leaf.page
        labels = layout.labels if page.number == 1 else page.rows
        return {
            label: page.rows.get(label, NOT_ON_SHEET)
            for label in labels
            if layout.rows[label] != "digit" and (label in page.rows or label in layout.elsewhere)
        }

    def decision(self, leaf: Leaf, label: str) -> Decision | None:
        """One that was made on an earlier scan of the same page still holds."""
        return next(filter(None, (self.decisions.get((s.id, label)) for s in leaf.scans)), None)

    def cells(self, script: Script) -> dict[str, str]:
        """Its row in the responses file, by column."""
        variants = {leaf.sheet.variant for leaf in script.leaves}
        cells = {
            "student": script.student,
            "variant": UNKNOWN if len(variants) > 1 else min(variants),
        }
        for leaf in script.leaves:
            cells |= dict.fromkeys(leaf.sheet.layout.labels, UNKNOWN)
        for leaf in (leaf for leaf in script.leaves if not script.rivals(leaf)):
            for label, reading in self.readings(leaf).items():
                decision = self.decision(leaf, label)
                if decision is None:
                    cells[label] = UNKNOWN if reading.doubt else reading.response
                elif decision.what == "points" and leaf.sheet.layout.rows[label] != "long":
                    cells[label], cells[points_column(label)] = "", decision.value
                else:
                    cells[label] = decision.value
        return cells

    def undecided(self) -> Counter[str]:
        """How many pages, rows and written answers wait for a reviewer."""
        counts: Counter[str] = Counter()
        for script in self.all:
            for leaf in script.leaves:
                counts["unplaced page"] += bool(leaf.doubt or script.rivals(leaf))
                for label, reading in self.readings(leaf).items():
                    if reading.doubt and not self.decision(leaf, label):
                        is_written = leaf.sheet.layout.rows[label] in ("short", "long")
                        counts["written answer" if is_written else "doubtful row"] += 1
        return +counts

    def problems(self) -> Iterator[str]:
        for page in self.strangers:
            yield f"{page.source}: its sheet is no longer part of this exam"
        for script in self.all:
            yield from _problems(script)
            for leaf in script.leaves:
                lost = (row for row, read in self.readings(leaf).items() if read.doubt == DROPPED)
                if not all(self.decision(leaf, row) for row in lost):
                    yield f"{leaf.page.source}: {DROPPED}; scan it again in grey"
        present = {script.student for script in self.all}
        if absent := [
            f"{id} {name}".strip() for id, name in self.roster.items() if id not in present
        ]:
            yield f"Absent, with no sheet yet: {some(absent, 200)}"


def _problems(script: Script) -> Iterator[str]:
    for leaf in script.leaves:
        if leaf.doubt:
            yield f"{leaf.page.source}: {leaf.doubt}"
        for again in leaf.scans[1:]:
            yield f"{again.source}: the same page as {leaf.page.source}, so it counts once"
    for one, other in combinations(script.leaves[:20], 2):
        if any(rival is other for rival in script.rivals(one)):
            both = f"{one.page.source} and {other.page.source}"
            yield f"Student {script.student} has two sheets: {both}"
    numbers = {leaf.page.number for leaf in script.leaves}
    pages = script.leaves[0].sheet.layout.pages
    missing = [str(number) for number in range(1, pages + 1) if number not in numbers]
    if missing and UNKNOWN not in script.student:
        count = counted(len(missing), "page")
        yield f"Student {script.student} has {count} missing: page {', '.join(missing)} of {pages}"


def _add(leaves: list[Leaf], new: Leaf) -> None:
    for at, leaf in enumerate(leaves):
        if all(_is_same(scan, new.page) for scan in leaf.scans):
            scans = sorted([*leaf.scans, new.page], key=_doubts)
            leaves[at] = replace(leaf, scans=scans, doubt=leaf.doubt and new.doubt)
            return
    leaves.append(new)


def _doubts(page: Page) -> int:
    return sum(bool(reading.doubt) for reading in page.rows.values())


def _is_same(one: Page, other: Page) -> bool:
    """Whether two scans that name one student show the same piece of paper, or one as good."""
    if (one.code, one.number) != (other.code, other.number):
        return False
    pairs = [(one.rows[row], other.rows[row]) for row in one.rows if row not in one.writing]
    agree = [a.response == b.response for a, b in pairs if not (a.doubt or b.doubt)]
    frames = (row for row in one.writing if row != NAME)
    return (
        all(agree)
        and 2 * len(agree) >= len(pairs)
        and all(_look_alike(one.writing[row], other.writing[row]) for row in frames)
    )


def _look_alike(*sketches: str) -> bool:
    one, other = (list(map(int, sketch)) for sketch in sketches)
    if max(sum(one), sum(other)) < 3:
        return True
    try:
        return correlation(one, other) > 0.8
    except StatisticsError:
        return False  # One of them is empty.
