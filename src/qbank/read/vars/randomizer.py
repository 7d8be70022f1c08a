"""Reading a question again for each set of numbers."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from weakref import WeakValueDictionary

from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import decimal_places
from qbank.model.questions import Question
from qbank.model.rng import Rng
from qbank.model.text import Figure
from qbank.read import limits
from qbank.read.outline import PartPath
from qbank.read.reader import Evaluate, Fill
from qbank.read.text.context import Mode, TextError
from qbank.read.vars.arithmetic import ExpressionError, Value
from qbank.read.vars.doubts import Doubts
from qbank.read.vars.expression import Effort, parse
from qbank.read.vars.formats import as_printed, printed, split_hole
from qbank.read.vars.hole import Hole
from qbank.read.vars.plan import Draw, Plan, Step, refuse_draw, restored

_REDRAWN = ("duplicate-option", "also-hidden", "also-overlap")
"""Findings that are only bad luck, unless they come every time."""
_OF_FIGURES = ("figure-missing", "figure-format", "outside-bank")
"""Never drawn again: students would silently get only some of the cases."""
_MOST_READS = 200
_SECOND_LOOKS = 20
_PROBES = 100
_LEAST_PROBES = limits.DRAWS // 100


class Filler:
    """Fills the holes of one reading."""

    def __init__(self, plan: Plan, draw: Draw) -> None:
        self.plan, self.draw = plan, draw
        self.effort = Effort(Rng())
        self.holes: list[Hole] = []

    def __call__(self, path: PartPath, hole: str, mode: Mode, before: str, after: str) -> str:
        try:
            filled = self._filled(path, hole, mode, before, after)
            form, is_drawn = filled.form, self.plan.is_drawn(path, filled.expression)
            if self.plan.decimal_comma and mode in ("prose", "math"):
                form = replace(form, comma=True)
            return printed(filled.value, form, mode, before, after, is_drawn)
        except ExpressionError as error:
            raise TextError(error.rule, error.message, error.help) from None

    def evaluate(self, path: PartPath, hole: str) -> Value:
        """For a plot, which draws a value and does not print it. Raises ExpressionError."""
        filled = self._filled(path, hole, "unrounded", "", "")
        return as_printed(filled.value, filled.form) if filled.form.kind else filled.value

    def _filled(self, path: PartPath, hole: str, mode: Mode, before: str, after: str) -> Hole:
        source, form = split_hole(hole)
        expression = parse(source)
        expression.check_names(self.plan.visible[path])
        refuse_draw(expression)
        filled = Hole(
            path=path,
            typed=f"<<{hole}>>",
            expression=expression,
            form=form,
            mode=mode,
            before=before,
            after=after,
            value=expression.evaluate(self.draw.names[path], self.effort),
        )
        self.holes.append(filled)
        return filled


Read = Callable[[Fill, Evaluate], tuple[Question, list[Finding]]]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Copy:
    question: Question | None = None
    findings: list[Finding]
    holes: Sequence[Hole] = ()
    needs_second_look: bool = False


class PlannedRandomizer:
    def __init__(self, plan: Plan, read: Read, id: str) -> None:
        self.plan, self.read, self.id = plan, read, id
        self.parts_equal_options = True
        """False once every draw is known to have them."""
        self._in_use: WeakValueDictionary[object, Question] = WeakValueDictionary()
        """By their numbers. Where there are few, the same are drawn again and again."""

    def instantiate(self, rng: Rng) -> Question:
        """A faulty draw is drawn again, so a rare fault stops no exam."""
        question = self._checked(self._first(rng, lambda finding: finding.rule not in _OF_FIGURES))
        if not self._is_last_resort(question):
            self._in_use.setdefault(question.numbers, question)
        return question

    def replay(self, numbers: Mapping[str, str]) -> Question:
        try:
            given = {name: restored(stored) for name, stored in numbers.items()}
        except ValueError:
            raise QbankError(f"the numbers stored for {self.id} are damaged") from None
        copy = self._read(self.plan.attempt(Effort(Rng()), given))
        findings = [finding for finding in copy.findings if finding.rule != "also-overlap"]
        return self._checked(replace(copy, findings=findings))

    def sample(self, thorough: bool) -> tuple[Question | None, list[Finding]]:
        """The copy that the bank holds; `thorough` also looks for draws that go wrong."""
        copy = self._first(Rng(self.id), lambda finding: finding.rule in _REDRAWN)
        question = copy.question
        if copy.findings or question is None:
            return question, copy.findings
        self.parts_equal_options = not _has_equal_options(question)
        if copy.needs_second_look:
            self._add_doubts_of_other_draws(question)
        in_figures = _figure_names(question)
        if thorough:
            return question, self._probe(copy.holes, in_figures)
        if "<<" not in in_figures:
            return question, []
        return question, [f for f in self._probe(copy.holes, in_figures) if f.rule in _OF_FIGURES]

    def _is_last_resort(self, question: Question) -> bool:
        return self.parts_equal_options and _has_equal_options(question)

    def _checked(self, copy: _Copy) -> Question:
        if copy.findings or copy.question is None:
            raise QbankError(findings=[replace(finding, id=self.id) for finding in copy.findings])
        return copy.question

    def _read(self, draw: Draw) -> _Copy:
        if draw.failed:
            return _Copy(findings=[_failure(draw, draw.failed)])
        filler = Filler(self.plan, draw)
        question, findings = self.read(filler, filler.evaluate)
        question.randomizer, question.numbers = self, draw.numbers
        doubts = Doubts(self.plan, draw, filler.holes, question)
        for part, doubt in () if findings else doubts.found():
            _add_doubt(part, doubt)
        return _Copy(
            question=question,
            findings=[draw.blame(f) if _may_vary(f) else f for f in findings],
            holes=filler.holes,
            needs_second_look=doubts.depend_on_draw,
        )

    def _first(self, rng: Rng, is_redrawn: Callable[[Finding], bool]) -> _Copy:
        effort = Effort(rng)
        refusals: Counter[Step] = Counter()
        copy = with_equal_options = None
        reads = 0
        for _ in range(limits.DRAWS):
            draw = self.plan.attempt(effort)
            if draw.failed and not draw.error:
                refusals[draw.failed] += 1
                continue
            if not draw.failed and (known := self._in_use.get(draw.numbers)):
                return _Copy(question=replace(known), findings=[])
            copy = self._read(draw)
            reads += 1
            if faults := [finding for finding in copy.findings if not is_redrawn(finding)]:
                return with_equal_options or replace(copy, findings=faults)
            if copy.question and not copy.findings:
                if not self._is_last_resort(copy.question):
                    return copy
                with_equal_options = with_equal_options or copy
            if reads == _MOST_READS or effort.steps < 0:
                break
        return with_equal_options or copy or _Copy(findings=[_too_strict(refusals)])

    def _add_doubts_of_other_draws(self, question: Question) -> None:
        """So that a stop does not turn on the luck of the sample."""
        rng = Rng("doubts", self.id)
        for _ in range(_SECOND_LOOKS):
            other = self._first(rng, lambda finding: finding.rule in _REDRAWN)
            if other.findings or other.question is None:
                return
            for part, twin in zip(question.walk(), other.question.walk(), strict=True):
                for doubt in twin.doubts:
                    _add_doubt(part, doubt)

    def _probe(self, holes: Sequence[Hole], in_figures: str) -> list[Finding]:
        """Values are cheap and reading is not: read only the draws that are extreme somehow."""
        effort = Effort(Rng("probe", self.id))
        refusals: Counter[Step] = Counter()
        extremes: dict[object, tuple[Fraction | float, Draw]] = {}
        seen: set[tuple[Value, ...]] = set()
        distinct = list({(hole.path, hole.typed): hole for hole in holes}.values())
        passed = 0
        while passed < _PROBES and passed + refusals.total() < limits.DRAWS:
            draw = self.plan.attempt(effort)
            if effort.steps < 0:
                break
            if draw.failed and draw.error:
                return [_failure(draw, draw.failed)]
            if draw.failed:
                refusals[draw.failed] += 1
                continue
            passed += 1
            if (drawn := tuple(draw.drawn.values())) in seen:
                continue
            seen.add(drawn)
            for way, score in _scores(draw, distinct, in_figures, effort):
                if way not in extremes or score > extremes[way][0]:
                    extremes[way] = (score, draw)
        if passed < min(_LEAST_PROBES, refusals.total() / 100):
            return [_too_strict(refusals)]
        for draw in {id(draw): draw for _, draw in extremes.values()}.values():
            if faults := [f for f in self._read(draw).findings if f.rule not in _REDRAWN]:
                return faults
        return []


def _scores(
    draw: Draw, holes: list[Hole], in_figures: str, effort: Effort
) -> Iterator[tuple[object, Fraction | float]]:
    """Ways in which a draw can stand out, each with how far it does."""
    for index, hole in enumerate(holes):
        try:
            value: Value = hole.expression.evaluate(draw.names[hole.path], effort)
        except ExpressionError:
            value = "failed"
        if isinstance(value, str) or hole.typed in in_figures:
            yield (index, value), 0
        elif isinstance(value, Fraction | float):
            size = float(value)
            yield (index, "negative") if size < 0 else (index, "positive"), -abs(size)
            places = decimal_places(value) if isinstance(value, Fraction) else None
            yield (index, "long"), math.inf if places is None else places


def _may_vary(finding: Finding) -> bool:
    return finding.rule not in ("vars-syntax", "vars-unknown-name") and (
        finding.rule.startswith(("vars", "plot")) or "<<" in finding.span.line_text
    )


def _failure(draw: Draw, step: Step) -> Finding:
    assert draw.error
    return draw.blame(Finding(draw.error.rule, draw.error.message, step.node, draw.error.help))


def _too_strict(refusals: Counter[Step]) -> Finding:
    step = refusals.most_common(1)[0][0]
    message = "fewer than 1 in 100 draws meet the conditions, and this one fails most"
    return Finding("vars-require", message, step.node, "loosen it, or draw from other ranges")


def _add_doubt(part: Question, doubt: Finding) -> None:
    if all(
        (known.rule, known.span.start) != (doubt.rule, doubt.span.start) for known in part.doubts
    ):
        part.doubts += (doubt,)


def _has_equal_options(question: Question) -> bool:
    heeding = (part for part in question.walk() if "equal-options" not in part.ignore)
    return any(doubt.rule == "equal-options" for part in heeding for doubt in part.doubts)


def _figure_names(question: Question) -> str:
    """As typed."""
    nodes = (node for part in question.walk() for text in part.texts() for node in text.walk())
    return " ".join(node.span.text for node in nodes if isinstance(node, Figure))
