"""Every set of values that some `<<…>>` can take. Trying at random would miss the rare ones."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from typing import NoReturn, TypeVar

from qbank.model.rng import Rng
from qbank.read.text.context import TextError
from qbank.read.vars.expression import Effort
from qbank.read.vars.plan import Draw, Plan, Step

T = TypeVar("T")
_MOST_DRAWS = 20_000


class _TooMany(Exception):
    pass


class _EveryChoice(Rng):
    """Goes through all that chance could choose, as an odometer does."""

    def __init__(self) -> None:
        self.random = _refuse
        self.chosen: list[int] = []
        self.bounds: list[int] = []

    def below(self, bound: int) -> int:
        self.bounds.append(bound)
        if len(self.chosen) < len(self.bounds):
            self.chosen.append(0)
        return self.chosen[len(self.bounds) - 1]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def advance(self) -> bool:
        """False after the last."""
        while self.chosen and self.chosen[-1] + 1 == self.bounds[len(self.chosen) - 1]:
            self.chosen.pop()
        if self.chosen:
            self.chosen[-1] += 1
        self.bounds = []
        return bool(self.chosen)


def _refuse() -> NoReturn:
    raise _TooMany


def outcomes(
    plan: Plan, shown: set[str], outcome: Callable[[Draw], T], most: int
) -> list[T] | None:
    """What every draw of the `shown` variables gives, each once. None if that is over `most`."""
    # A condition on other variables may rule out values. Where those are too many to go through,
    # it is left out: a picture too many does no harm.
    for with_others in (True, False):
        narrowed = copy(plan)
        narrowed.steps = _needed(plan.steps, shown, with_others)
        with suppress(_TooMany):
            return _distinct(narrowed, outcome, most)
    return None


def _needed(steps: list[Step], shown: set[str], with_others: bool) -> list[Step]:
    """The steps that give the `shown` variables their values, and the conditions on those."""

    def sources(names: Iterable[str]) -> set[str]:
        found = set(names)
        for step in reversed(steps):
            if step.name in found:
                found.update(step.expression.names)
        return found

    random = {step.name for step in steps if step.expression.is_random}
    conditions = {step: sources(step.expression.names) for step in steps if step.name is None}
    names, taken = sources(shown), set()
    while more := [
        step
        for step, read in conditions.items()
        if step not in taken and read & random & names and (with_others or read & random <= names)
    ]:
        taken.update(more)
        names.update(*(conditions[step] for step in more))
    return [step for step in steps if step.name in names or step in taken]


def _distinct(plan: Plan, outcome: Callable[[Draw], T], most: int) -> list[T]:
    choices = _EveryChoice()
    effort = Effort(choices)
    found: dict[T, None] = {}
    for _ in range(_MOST_DRAWS):
        draw = plan.attempt(effort)
        if not draw.failed:
            with suppress(TextError):  # Then no copy of the question has these numbers.
                found[outcome(draw)] = None
        if len(found) > most or effort.steps < 0 or math.prod(choices.bounds) > _MOST_DRAWS:
            break
        if not choices.advance():
            return list(found)
    raise _TooMany
