"""What a student gets who works from the values as they are printed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.numbers import decimal
from qbank.model.rng import Rng
from qbank.model.stated import stated_number
from qbank.read.outline import PartPath
from qbank.read.vars.arithmetic import ExpressionError, Value, as_fraction, number
from qbank.read.vars.expression import Effort, Names
from qbank.read.vars.formats import as_printed
from qbank.read.vars.hole import Hole
from qbank.read.vars.plan import Draw, Plan

_SOLVING_STEPS = 8


@dataclass(frozen=True, slots=True, kw_only=True)
class Rounding:
    plan: Plan
    draw: Draw

    def doubts(
        self, body: q.Numeric | q.Choice, key: Hole, givens: list[Hole]
    ) -> Iterator[Finding]:
        if not (rounded := [hole for hole in givens if hole.is_rounded]):
            return
        exact = {hole.expression.source for hole in givens if not hole.is_rounded}
        seen: Names = {}
        try:
            for hole in rounded:
                if hole.expression.source not in exact:
                    seen |= self._as_seen(hole, exact, seen)
            result = as_printed(self._value(key, seen), key.form)
        except ExpressionError:
            return
        if not seen or not isinstance(result, Fraction):
            return
        if isinstance(body, q.Numeric):
            answer = body.answers[0]
            is_right, text, span = answer.holds(result), answer.text, answer.span
        else:
            right = next(option.text for option in body.options if option.right)
            is_right, text, span = self._leads_to_key(result, key, body), right.source, right.span
        if not is_right:
            names = " and ".join(dict.fromkeys(hole.typed for hole in rounded))
            message = f"from {names} as printed, a student gets {decimal(result, 6)}, "
            message += f"but the key is {text}"
            help = "round the given value in vars, as in x: round(…, 2), or widen the tolerance"
            yield self.draw.blame(Finding("rounded-given", message, span, help))

    def _leads_to_key(self, result: Fraction, key: Hole, body: q.Choice) -> bool:
        """A student picks the nearest number, or else an option such as "None of these"."""
        meant, mark = as_printed(key.value, key.form), "," if self.plan.decimal_comma else "."
        stated = [(one.right, stated_number(one.text.source, mark)) for one in body.options]
        if not any(right and number and number[0] == meant for right, number in stated):
            return True
        assert isinstance(meant, Fraction)
        return result == meant or all(
            right or (number and abs(number[0] - result) > abs(meant - result))
            for right, number in stated
        )

    def is_shared(self, hole: Hole, path: PartPath) -> bool:
        """Whether its variables are the same ones in the part at `path`."""
        common = hole.path
        while common != path[: len(common)]:
            common = common[:-1]
        own = self.plan.visible[hole.path].keys() - self.plan.visible[common].keys()
        return own.isdisjoint(hole.expression.names)

    def _as_seen(self, hole: Hole, exact: set[str], seen: Names) -> Names:
        """A variable with the value that a student would infer from what `hole` prints."""
        names, printed = self.draw.names[hole.path], as_printed(hole.value, hole.form)
        if hole.expression.source in names:
            return {hole.expression.source: printed}
        name = next((n for n in hole.expression.names if n in names and n not in exact), None)
        if name is None or isinstance(names[name], tuple | str):
            return {}
        guess = float(number(names[name]))
        for _ in range(_SOLVING_STEPS):  # Newton's method.
            step = abs(guess) / 1e6 or 1e-6
            here, there = (
                number(self._value(hole, seen | {name: x})) for x in (guess, guess + step)
            )
            if here == there:
                return {}
            guess += (number(printed) - here) * step / (there - here)
        return {name: as_fraction(guess)} if math.isfinite(guess) else {}

    def _value(self, hole: Hole, changed: Names) -> Value:
        names, effort = self.draw.names[hole.path] | changed, Effort(Rng())
        for step in self.plan.steps:
            is_computed = step.name not in changed and not step.expression.is_random
            if step.name and is_computed and step.path == hole.path[: len(step.path)]:
                names[step.name] = step.expression.evaluate(names, effort)
        return hole.expression.evaluate(names, effort)
