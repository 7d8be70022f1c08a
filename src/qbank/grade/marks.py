"""The marks of a class."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from qbank.grade.marker import MarkedScript, Marker
from qbank.grade.notices import Notice
from qbank.grade.responses import NO_ANSWER, UNMARKED, VARIANT, Script, usual_columns
from qbank.grade.roster import Student, same_id
from qbank.grade.scheme import Piece, Scheme, added, points_column
from qbank.grade.swapped import Keys
from qbank.model.fields import ByHand
from qbank.model.numbers import exact, fixed, rounded, some
from qbank.model.totals import totals

_JUST_ABOVE_NOTHING = Fraction(1, 10**12)
_MANY = 5


@lru_cache(maxsize=4096)
def shown_points(points: Fraction) -> str:
    return exact(rounded(points, 4))


@dataclass(frozen=True, kw_only=True)
class Total:
    points: Fraction
    out_of: Fraction
    percent: Fraction
    grade: str
    """Empty below the blueprint's lowest, and where it has none."""
    dropped: frozenset[str]
    """The questions that do not count, since the student's others were better."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Result:
    student: Student
    is_listed: bool
    """False if there is a roster and the student is not on it."""
    script: Script | None = None
    scheme: Scheme | None = None
    marked: MarkedScript | None = None
    sections: Sequence[Fraction | None] = ()
    total: Total | None = None
    """None for anyone who is not fully marked."""

    @property
    def variant(self) -> str:
        return self.scheme.paper.name if self.scheme else ""


def mark_scripts(
    schemes: Sequence[Scheme], scripts: Mapping[str, Script], roster: Sequence[Student]
) -> tuple[list[Result], list[Notice]]:
    """A result for everyone on the roster, in its order, and then for the others."""
    listed = {same_id(student.id): student for student in roster}
    numbered = {int(scheme.paper.name): scheme for scheme in schemes}
    keys = Keys(schemes)
    notices: list[Notice] = []
    results = []
    for id in {**listed, **scripts}:
        script = scripts.get(id)
        student = listed.get(id) or Student(id=scripts[id].id, name=scripts[id].name)
        result = Result(student=student, is_listed=id in listed or not roster, script=script)
        if script is None or not script.entries.keys() - {VARIANT}:
            message = f"no responses; if the script is blank, type {NO_ANSWER} in one of its cells"
            place = script.place() if script else ""
            notices.append(Notice(kind="absent", place=place, student=student.id, message=message))
        else:
            notices += _unknown(script, listed) if not result.is_listed else ()
            scheme = _variant(script, student, numbered, keys, notices)
            result = replace(result, scheme=scheme)
        results.append(result)

    sat = [(one.script, one.scheme) for one in results if one.script and one.scheme]
    usual = usual_columns(sat)
    markers = {scheme: Marker(scheme, usual) for scheme in {scheme for _, scheme in sat}}
    for at, result in enumerate(results):
        if (script := result.script) and (scheme := result.scheme):
            marked = markers[scheme].mark(script)
            swapped = list(keys.check(script, scheme))
            # Under the wrong variant, most cells would be named for the same cause.
            notices += [*swapped, *marked.notices[: 1 if swapped else None]]
            if script.is_sound:
                results[at] = _added_up(result, scheme, marked)
    notices += [*_just_below(results), *_empty_columns(sat), *_lost_zeros(scripts, listed)]
    return results, notices


def _unknown(script: Script, listed: Mapping[str, Student]) -> Iterator[Notice]:
    message = "not on the roster, and so left out of the gradebook files; correct the id"
    padded = (same_id(script.id).zfill(width) for width in range(len(script.id), 16))
    if twin := next((listed[id] for id in padded if id in listed), None):
        message += f", which a spreadsheet may have made of {twin.id}"
    yield Notice(kind="error", place=script.place(), student=script.id, message=message)


def _lost_zeros(scripts: Mapping[str, Script], listed: Mapping[str, Student]) -> Iterator[Notice]:
    """Without a roster, nothing else would show that 7 and 007 may be one student."""
    for id, script in () if listed else scripts.items():
        if id.startswith("0") and (twin := scripts.get(id.lstrip("0"))):
            message = (
                f"marked apart from {script.id}; if a spreadsheet dropped zeros, retype the id"
            )
            yield Notice(kind="check", place=twin.place(), student=twin.id, message=message)


def _variant(
    script: Script,
    student: Student,
    numbered: Mapping[int, Scheme],
    keys: Keys,
    notices: list[Notice],
) -> Scheme | None:
    typed = script.entries.pop(VARIANT, student.variant)
    cells = script.cells(VARIANT) if VARIANT in script.clashes else [("", typed)]
    said = {variant_number(text): (place, text) for place, text in cells if text and text != "?"}
    if not typed and len(numbered) == 1:
        return next(iter(numbered.values()))
    if len(said) > 1:
        message = "two variants: " + " and ".join(f"{text} at {at}" for at, text in said.values())
    elif (number := next(iter(said), -1)) in numbered:
        return numbered[number]
    else:
        names = some(scheme.paper.name for scheme in numbered.values())
        cause = f"there is no variant {typed}" if said else "the variant is not given"
        message = f"{cause}; type one of {names}"
        if likely := keys.likely_variant(script):
            message += f". The responses fit {likely}"
    place = script.place(VARIANT)
    notices.append(Notice(kind="error", place=place, student=script.id, message=message))
    return None


def variant_number(typed: str) -> int:
    """A spreadsheet makes 1, or 1.0, of 01. Gives -1 for what is no number."""
    digits = typed.removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 9 else -1


def _added_up(result: Result, scheme: Scheme, marked: MarkedScript) -> Result:
    paper, earned = scheme.paper, marked.earned
    sums = {p.question: _sum([earned[at] for at in scheme.counting(p.places)]) for p in scheme.tops}
    dropped: frozenset[str] = frozenset()
    if any(section.plan.choose for section in paper.sections):
        ranks = {p.question: _rank(p, sums[p.question], scheme, marked) for p in scheme.tops}
        dropped = totals(paper, ranks).dropped
    sections = [
        _sum([sums[piece.question] for piece in tops if piece.question not in dropped])
        for tops in scheme.sections
    ]
    if (points := _sum(sections)) is None:
        return replace(result, marked=marked, sections=sections)
    out_of = scheme.out_of(dropped)
    percent = points * 100 / out_of if out_of else Fraction(0)
    grade = next((grade for grade, lowest in paper.blueprint.grades if percent >= lowest), "")
    total = Total(points=points, out_of=out_of, percent=percent, grade=grade, dropped=dropped)
    return replace(result, marked=marked, sections=sections, total=total)


def _sum(points: Sequence[Fraction | None]) -> Fraction | None:
    known = [one for one in points if one is not None]
    return added(known) if len(known) == len(points) else None


def _rank(
    piece: Piece, earned: Fraction | None, scheme: Scheme, marked: MarkedScript
) -> Fraction | None:
    """Among the questions of which a student chooses some.

    One that is void keeps its place if it was chosen, so that no unanswered one takes it.
    """
    if earned is None:
        return None
    if worth := scheme.worth(scheme.counting(piece.places)):
        return earned / worth
    return _JUST_ABOVE_NOTHING if marked.has_tried(piece.places) else Fraction(-1)


def _just_below(results: Sequence[Result]) -> Iterator[Notice]:
    for result in results:
        if (total := result.total) and result.scheme:
            shown = rounded(total.percent, 2)
            for grade, lowest in result.scheme.paper.blueprint.grades:
                if total.percent < lowest <= shown:
                    message = f"{fixed(total.percent, 6)}% is shown as {fixed(shown, 2)}%"
                    message += f", but is below grade {grade}"
                    yield Notice(kind="check", student=result.student.id, message=message)


def _empty_columns(sat: Sequence[tuple[Script, Scheme]]) -> Iterator[Notice]:
    """More likely forgotten by the markers than left out by every student."""
    used = set().union(*(script.entries for script, _ in sat))
    students: Counter[str] = Counter()
    for scheme, count in Counter(scheme for _, scheme in sat).items():
        given = (span for label, span in scheme.spans.items() if points_column(label) in used)
        covered = set(scheme.void).union(*given)
        for at, field in enumerate(scheme.fields):
            if not (at in covered or field.label in used or isinstance(field.key, ByHand)):
                students[field.label] += count
    columns = set().union(*{sheet.names for script, _ in sat for sheet, _ in script.rows})
    if empty := [label for label, n in students.items() if n >= _MANY and label in columns]:
        message = f"no one has a response to {some(empty)}. An empty response earns 0"
        message += f"; type {UNMARKED} where one is yet to be entered"
        yield Notice(kind="check", place=sat[0][0].place(empty[0]), message=message)
