"""marks.csv, items.csv and the files for gradebooks."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.grade.analysis import Item
from qbank.grade.marks import Result, shown_points
from qbank.model.numbers import counted, fixed, some
from qbank.model.paper import Paper

MARKS = ("student", "name", "variant", "points", "out_of", "percent", "grade")
ITEMS = ("id", "part", "n", "facility", "discrimination", "low", "high", "points", "void", "labels")
Rows = Iterator[Sequence[str]]


def marks_rows(results: Sequence[Result], paper: Paper) -> Rows:
    sections = paper.sections if paper.blueprint.sectioned else ()
    yield [*MARKS, *(f"{section.label} points" for section in sections)]
    for result in results:
        sums = ["", "", "", ""]
        if total := result.total:
            points, out_of = shown_points(total.points), shown_points(total.out_of)
            sums = [points, out_of, fixed(total.percent, 2), total.grade]
        earned = result.sections or [None] * len(sections)
        own = ["" if one is None else shown_points(one) for one in earned[: len(sections)]]
        yield [result.student.id, result.student.name, result.variant, *sums, *own]


def items_rows(items: Sequence[Item]) -> Rows:
    yield ITEMS
    for item in items:
        figures = (item.facility, item.discrimination, *(item.interval or (None, None)))
        yield [
            item.piece.question,
            item.piece.part,
            str(item.n),
            *("" if figure is None else f"{figure:z.6f}" for figure in figures),
            shown_points(item.points),
            "yes" if item.is_void else "",
            " ".join(dict.fromkeys(item.labels.values())),
        ]


class Gradebook:
    """A gradebook's column has one maximum, to which everyone's points are scaled."""

    def __init__(self, results: Sequence[Result], paper: Paper) -> None:
        # Moodle gives up the whole import at one user that it does not know.
        self._totals = [(r.student, r.total) for r in results if r.total and r.is_listed]
        self._title = paper.blueprint.plain_title
        self._most = max((total.out_of for _, total in self._totals), default=paper.points)

    def _scaled(self, percent: Fraction) -> str:
        return shown_points(percent * self._most / 100)

    def moodle_rows(self) -> Rows:
        """Moodle refuses a grade below 0 or above the maximum."""
        headings = {"number": "ID number", "username": "Username", "email": "Email address"}
        kinds = [k for k in headings if any(getattr(one, k) for one, _ in self._totals)]
        # First one that everyone has, since Moodle offers the first column for matching.
        kinds.sort(key=lambda kind: not all(getattr(one, kind) for one, _ in self._totals))
        names = [headings[kind] for kind in kinds] or [headings["number"]]
        yield [*names, "Name", f"{self._title} (percent)", f"{self._title} (points)"]
        for student, total in self._totals:
            ids = [getattr(student, kind) for kind in kinds] or [student.id]
            percent = max(Fraction(0), min(total.percent, Fraction(100)))
            yield [*ids, student.name, fixed(percent, 2), self._scaled(percent)]

    def canvas_rows(self) -> Rows:
        yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", self._title]
        yield ["Points Possible", "", "", "", "", shown_points(self._most)]
        for one, total in self._totals:
            login = one.username or ("" if one.number else one.email)
            number = one.number or ("" if login or one.canvas_id else one.id)
            yield [
                one.name or one.id,
                one.canvas_id,
                number,
                login,
                one.section,
                self._scaled(total.percent),
            ]

    def notes(self) -> Iterator[str]:
        totals = self._totals
        if any(total.out_of != self._most for _, total in totals):
            most = counted(self._most, "point")
            yield f"Since what is void differs, the gradebook files scale everyone to {most}."
        if beyond := [one.id for one, total in totals if not 0 <= total.percent <= 100]:
            yield f"Moodle takes only 0% to 100%, so its file has that limit for {some(beyond)}."
        lacking = [one.id for one, _ in totals if not one.number]
        if 0 < len(lacking) < len(totals):
            yield f"In Moodle, match by email or username: {some(lacking)} has no ID number."
