"""Reading a question again for each set of numbers."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction

from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import decimal_places
from qbank.model.questions import Question
from qbank.model.rng import Rng
from qbank.read import limits
from qbank.read.outline import PartPath
from qbank.read.text.context import Mode, TextError
from qbank.read.vars.arithmetic import ExpressionError, Value
from qbank.read.vars.expression import Effort, Expression, parse
from qbank.read.vars.formats import printed, split_hole
from qbank.read.vars.plan import Draw, Plan, Step, refuse_draw, restored

_REDRAWN = ("duplicate-option", "also-hidden", "also-overlap")
"""Findings that are only bad luck, unless they come every time."""
_MOST_READS = 200
_PROBES = 100
_LEAST_PROBES = limits.DRAWS // 100


class Filler:
    """Fills the holes of one reading."""

    def __init__(self, plan: Plan, draw: Draw) -> None:
        self.plan, self.draw = plan, draw
        self.effort = Effort(Rng())
        self.used: dict[tuple[PartPath, Expression], None] = {}

    def __call__(self, path: PartPath, hole: str, mode: Mode, before: str, after: str) -> str:
        try:
            source, form = split_hole(hole)
            expression = parse(source)
            visible = self.plan.visible[path]
            expression.check_names(visible)
            refuse_draw(expression)
            self.used[path, expression] = None
            value = expression.evaluate(self.draw.names[path], self.effort)
            is_drawn = visible.get(expression.copied_name or "", False)
            if self.plan.decimal_comma and mode in ("prose", "math"):
                form = replace(form, comma=True)
            return printed(value, form, mode, before, after, is_drawn)
        except ExpressionError as error:
            raise TextError(error.rule, error.message, error.help) from None


Read = Callable[[Filler], tuple[Question, list[Finding]]]


class PlannedRandomizer:
    def __init__(self, plan: Plan, read: Read, id: str) -> None:
        self.plan, self.read, self.id = plan, read, id

    def instantiate(self, rng: Rng) -> Question:
        """A draw that is faulty in any way is drawn again, so a rare fault stops no exam."""
        question, findings, _ = self._first(rng, lambda finding: True)
        return self._checked(question, findings)

    def replay(self, numbers: Mapping[str, str]) -> Question:
        try:
            given = {key: restored(stored) for key, stored in numbers.items()}
        except ValueError:
            raise QbankError(f"the numbers stored for {self.id} are damaged") from None
        draw = self.plan.attempt(Effort(Rng()), given)
        if draw.failed:
            return self._checked(None, [_failure(draw, draw.failed)])
        question, findings, _ = self._read(draw)
        return self._checked(question, [f for f in findings if f.rule != "also-overlap"])

    def sample(self, thorough: bool) -> tuple[Question | None, list[Finding]]:
        """The draw that the bank holds; `thorough` also looks for draws that go wrong."""
        question, findings, filler = self._first(Rng(self.id), lambda f: f.rule in _REDRAWN)
        if thorough and filler and not findings:
            findings = self._probe(list(filler.used))
        return question, findings

    def _checked(self, question: Question | None, findings: list[Finding]) -> Question:
        if findings or question is None:
            raise QbankError(findings=[replace(finding, id=self.id) for finding in findings])
        return question

    def _read(self, draw: Draw) -> tuple[Question, list[Finding], Filler]:
        filler = Filler(self.plan, draw)
        question, findings = self.read(filler)
        question.randomizer, question.numbers = self, draw.numbers
        return question, [draw.blame(f) if _may_vary(f) else f for f in findings], filler

    def _first(
        self, rng: Rng, is_redrawn: Callable[[Finding], bool]
    ) -> tuple[Question | None, list[Finding], Filler | None]:
        effort = Effort(rng)
        refusals: Counter[Step] = Counter()
        findings: list[Finding] = []
        reads = 0
        for _ in range(limits.DRAWS):
            draw = self.plan.attempt(effort)
            if draw.failed and not draw.error:
                refusals[draw.failed] += 1
                continue
            if draw.failed:
                question, findings, filler = None, [_failure(draw, draw.failed)], None
            else:
                question, findings, filler = self._read(draw)
            reads += 1
            faults = [finding for finding in findings if not is_redrawn(finding)]
            if faults or not findings or reads == _MOST_READS or effort.steps < 0:
                return question, faults or findings, filler
        return None, findings or [_too_strict(refusals)], None

    def _probe(self, holes: list[tuple[PartPath, Expression]]) -> list[Finding]:
        """Values are cheap and reading is not: read only the draws that are extreme somehow."""
        effort = Effort(Rng("probe", self.id))
        refusals: Counter[Step] = Counter()
        extremes: dict[object, tuple[Fraction | float, Draw]] = {}
        seen: set[tuple[Value, ...]] = set()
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
            for key, score in _scores(draw, holes, effort):
                if key not in extremes or score > extremes[key][0]:
                    extremes[key] = (score, draw)
        if passed < min(_LEAST_PROBES, refusals.total() / 100):
            return [_too_strict(refusals)]
        for draw in {id(draw): draw for _, draw in extremes.values()}.values():
            if faults := [f for f in self._read(draw)[1] if f.rule not in _REDRAWN]:
                return faults
        return []


def _scores(
    draw: Draw, holes: list[tuple[PartPath, Expression]], effort: Effort
) -> Iterator[tuple[object, Fraction | float]]:
    """Ways in which a draw can stand out, each with how far it does."""
    for index, (path, expression) in enumerate(holes):
        try:
            value: Value = expression.evaluate(draw.names[path], effort)
        except ExpressionError:
            value = "failed"
        if isinstance(value, str):
            yield (index, value), 0
        elif isinstance(value, Fraction | float):
            size = float(value)
            yield (index, "negative") if size < 0 else (index, "positive"), -abs(size)
            places = decimal_places(value) if isinstance(value, Fraction) else None
            yield (index, "long"), math.inf if places is None else places


def _may_vary(finding: Finding) -> bool:
    return finding.rule not in ("vars-syntax", "vars-unknown-name") and (
        finding.rule.startswith("vars") or "<<" in finding.span.line_text
    )


def _failure(draw: Draw, step: Step) -> Finding:
    assert draw.error
    return draw.blame(Finding(draw.error.rule, draw.error.message, step.node, draw.error.help))


def _too_strict(refusals: Counter[Step]) -> Finding:
    step = refusals.most_common(1)[0][0]
    message = "fewer than 1 in 100 draws meet the conditions, and this one fails most"
    return Finding("vars-require", message, step.node, "loosen it, or draw from other ranges")
