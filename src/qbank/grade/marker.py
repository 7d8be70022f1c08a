"""Marking the scripts of one variant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import nan

from qbank.grade.cells import cell_fault, meaning_of, nearly, points_in, response_in
from qbank.grade.notices import Kind, Notice
from qbank.grade.responses import NO_ANSWER, UNMARKED, Script
from qbank.grade.scheme import Scheme, added, points_column
from qbank.model.fields import ByHand, Offer, Pick
from qbank.model.marking import mark_group
from qbank.model.numbers import exact, some
from qbank.model.responses import Response, Unreadable
from qbank.model.scoring import PARTIAL

_ZERO = Fraction(0)
_TOO_MANY_TO_SKIP = 5

Entry = str | Fraction
"""A response as it was typed, or points that were given in its place."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Marks:
    """Of some fields that are marked together."""

    earned: list[Fraction | None]
    values: list[float]
    responses: list[Response]
    faults: dict[int, str]
    """By place: why the entry can't be read, or nothing if there is none yet."""
    near: Sequence[tuple[str, str]] = ()
    """The label of each wrong answer that is almost right, and what to say about it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MarkedScript:
    earned: list[Fraction | None]
    """By field; None where it is not marked. Points for several at once stand on the first."""
    values: list[float]
    """The same for statistics, with NaN for None."""
    responses: list[Response]
    given: list[range]
    """The stretches that have points in place of responses."""
    notices: list[Notice]

    def is_within_given(self, places: range) -> bool:
        """Whether there are points only for something larger."""
        return any(places.start in span and len(span) > len(places) for span in self.given)

    def has_tried(self, places: range) -> bool:
        return any(self.earned[at] or self.responses[at] is not None for at in places)


class Marker:
    def __init__(self, scheme: Scheme, usual_columns: frozenset[str]) -> None:
        self._scheme, self._usual = scheme, usual_columns
        self._words = scheme.paper.words
        self._labels = frozenset(scheme.labels)
        self._spans = {points_column(label): label for label in scheme.spans}
        self._closed = {f.label for f in scheme.fields if not isinstance(f.key, ByHand)}
        fields = scheme.fields

        def rule_of(at: int) -> int | str:
            return at if fields[at].scoring == PARTIAL else fields[at].group

        runs = (list(run) for _, run in groupby(range(len(fields)), rule_of))
        # The fields that are marked together, with their marks for all entries seen so far.
        self._units: list[tuple[slice, dict[tuple[Entry, ...], _Marks]]]
        self._units = [(slice(run[0], run[-1] + 1), {}) for run in runs]

    def mark(self, script: Script) -> MarkedScript:
        scheme = self._scheme
        notices = list(self._strays(script))
        entries: list[Entry] = [script.entries.get(label, "") for label in scheme.labels]
        for at in self._not_entered(script):
            entries[at] = UNMARKED
        faults = dict(self._doubts(script))
        given = self._given(script, notices)
        for places, points in given.items():
            for at in places:
                faults.pop(at, None)
                entries[at] = UNMARKED if points is None or len(places) > 1 else points
        for at in faults:
            entries[at] = UNMARKED

        earned: list[Fraction | None] = []
        values: list[float] = []
        responses: list[Response] = []
        for unit, known in self._units:
            typed = tuple(entries[unit])
            marks = known.get(typed) or known.setdefault(typed, self._mark_unit(unit, typed))
            earned += marks.earned
            values += marks.values
            responses += marks.responses
            if marks.faults:
                faults = marks.faults | faults
            for label, remark in marks.near:
                notices.append(_notice("check", script, label, remark))
        for places, points in given.items():
            if len(places) > 1 and points is not None:
                booked = [points, *[_ZERO] * (len(places) - 1)]
                earned[places.start : places.stop] = booked
                values[places.start : places.stop] = map(float, booked)
            for at in places:
                faults.pop(at, None)
        notices += self._notices(script, faults)
        return MarkedScript(
            earned=earned, values=values, responses=responses, given=list(given), notices=notices
        )

    def _strays(self, script: Script) -> Iterator[Notice]:
        foreign = script.entries.keys() - self._scheme.columns
        if strays := sorted(n for n in foreign if script.entries[n] not in (NO_ANSWER, UNMARKED)):
            script.is_sound = False
            message = f"variant {self._scheme.paper.name} has no {some(strays)}"
            yield _notice("error", script, strays[0], f"{message}; check variant and column")

    def _not_entered(self, script: Script) -> Iterator[int]:
        """An empty response is no answer, unless no one has looked at it."""
        scheme, entries = self._scheme, script.entries
        columns = frozenset().union(*(sheet.names for sheet, _ in script.rows))
        for label in self._labels - columns:
            yield scheme.labels.index(label)
        points_only = self._closed.isdisjoint(entries) and (
            len(self._closed) >= _TOO_MANY_TO_SKIP or not self._spans.keys().isdisjoint(entries)
        )
        for column in (columns if points_only else self._usual).intersection(self._spans):
            places = scheme.spans[self._spans[column]]
            if not any(scheme.labels[at] in entries for at in places) or points_only:
                yield from (at for at in places if scheme.labels[at] not in entries)

    def _doubts(self, script: Script) -> Iterator[tuple[int, str]]:
        for label in self._labels.intersection([*script.doubts, *script.clashes]):
            at = self._scheme.labels.index(label)
            read = partial(meaning_of, self._scheme.fields[at], self._words)
            if fault := cell_fault(script, label, read):
                yield at, fault

    def _given(self, script: Script, notices: list[Notice]) -> dict[range, Fraction | None]:
        """The outermost stretches with points; None where those can't be used."""
        scheme = self._scheme
        given: dict[range, Fraction | None] = {}
        for column in [column for column in self._spans if column in script.entries]:
            label = self._spans[column]
            places = scheme.spans[label]
            if any(places.start in outer for outer in given):
                continue
            given[places] = None
            if not scheme.counting(places):
                with suppress(Unreadable):  # Void, but it shows what the student chose.
                    given[places] = points_in(
                        scheme.most[label], self._words, script.entries[column]
                    )
                continue
            try:
                given[places] = points = self._points(script, label)
            except Unreadable as error:
                notices.append(_notice("error", script, column, f"{column}: {error}"))
            else:
                notices += self._compared(script, label, points)
        return given

    def _points(self, script: Script, label: str) -> Fraction | None:
        scheme, column = self._scheme, points_column(label)
        read = partial(points_in, scheme.most[label], self._words)
        if fault := cell_fault(script, column, read):
            raise Unreadable(fault)
        if not scheme.void.isdisjoint(scheme.spans[label]):
            raise Unreadable("some of it is void; give points for each of its other parts instead")
        typed = script.entries[column]
        return None if typed == UNMARKED else read(typed)

    def _compared(self, script: Script, label: str, points: Fraction | None) -> Iterator[Notice]:
        """With the points that were also given further down."""
        scheme, column = self._scheme, points_column(label)
        if points is None:
            yield _notice("unmarked", script, column, f"no points yet for {label}")
            return
        places = scheme.spans[label]
        below: dict[range, Fraction] = {}
        for inner, span in scheme.spans.items():
            if span.start in places and span.stop <= places.stop:
                is_open = inner in self._labels - self._closed and inner in script.entries
                typed = script.entries.get(inner if is_open else points_column(inner))
                if (
                    typed
                    and (inner != label or is_open)
                    and all(span.start not in s for s in below)
                ):
                    with suppress(Unreadable):
                        below[span] = points_in(scheme.most[inner], self._words, typed)
        if below:
            least = added(list(below.values()))
            rest = scheme.worth(at for at in places if all(at not in span for span in below))
            if not min(least, scheme.most[label]) <= points <= least + rest:
                message = f"the {exact(points)} points for {label} count, and not the"
                yield _notice("check", script, column, f"{message} {exact(least)} given within it")

    def _mark_unit(self, unit: slice, entries: Sequence[Entry]) -> _Marks:
        fields = dict(enumerate(self._scheme.fields[unit], unit.start))
        responses: dict[int, Response] = dict.fromkeys(fields)
        faults: dict[int, str] = {}
        judged: dict[int, Response] = {}
        for (at, field), entry in zip(list(fields.items()), entries, strict=True):
            is_open = isinstance(field.key, ByHand)
            if isinstance(entry, Fraction):
                # As one option with that credit, so that the question's scoring rule applies.
                offer = Offer("", "", entry / field.points if field.points else _ZERO)
                fields[at], judged[at] = replace(field, key=Pick((offer,), 0)), frozenset([0])
                if len(fields) == 1:
                    return _Marks(
                        earned=[entry], values=[float(entry)], responses=[None], faults={}
                    )
            elif entry == UNMARKED or (is_open and not entry):
                faults[at] = ""
            else:
                try:
                    responses[at] = response_in(field, self._words, entry)
                except Unreadable as error:
                    faults[at] = str(error)
        earned: dict[int, Fraction | None] = dict.fromkeys(fields)
        counting = [at for at in fields if at not in self._scheme.void]
        for places in (counting, *([at] for at in fields if at in self._scheme.void)):
            if places and faults.keys().isdisjoint(places):
                answers = [judged.get(at, responses[at]) for at in places]
                points = mark_group([fields[at] for at in places], answers)
                earned |= {at: one or _ZERO for at, one in zip(places, points, strict=True)}
        return _Marks(
            earned=list(earned.values()),
            values=[nan if one is None else float(one) for one in earned.values()],
            responses=list(responses.values()),
            faults=faults,
            near=[
                (field.label, f"{field.label}: {typed} earns nothing, but is nearly {right}")
                for at, field in fields.items()
                if isinstance(typed := responses[at], str) and (right := nearly(field, typed))
            ],
        )

    def _notices(self, script: Script, faults: dict[int, str]) -> Iterator[Notice]:
        labels = self._scheme.labels
        waiting = []
        for at in sorted(faults.keys() - self._scheme.void):
            if faults[at]:
                yield _notice("error", script, labels[at], f"{labels[at]}: {faults[at]}")
            else:
                waiting.append(labels[at])
        if waiting:
            message = f"{some(waiting)}: not marked yet; for no answer, type {NO_ANSWER}"
            yield _notice("unmarked", script, waiting[0], message)


def _notice(kind: Kind, script: Script, column: str, message: str) -> Notice:
    return Notice(kind=kind, place=script.place(column), student=script.id, message=message)
