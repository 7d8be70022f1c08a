"""Narrowing a problem to the exams that have the most of some questions."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace

from qbank.assemble.problem import Demand, Problem, Slot
from qbank.assemble.selection import NODES_WITH_KNOWN, Selector, fullest_exam
from qbank.assemble.solver import OutOfEffort
from qbank.model.blueprint import Rule
from qbank.model.filters import Filter
from qbank.model.rng import Rng
from qbank.model.source import NOWHERE


class Priorities:
    """Each step binds the later ones. `exam` always meets `problem`."""

    def __init__(self, problem: Problem, exam: list[Slot]) -> None:
        self.problem, self.exam = problem, exam
        self._is_tight = False

    def selector(self, uses: Sequence[int] = ()) -> Selector:
        """Few exams reach a maximum, and searching a large pool for another takes too long."""
        return Selector(self.problem, uses, self.exam if self._is_tight else ())

    def keep_to(self, wanted: Set[int]) -> bool:
        """Allow no other questions, if an exam is left. Raises OutOfEffort if it can't tell."""
        narrowed = self.problem.within(wanted)
        is_met = all(at in wanted for _, at in self.exam)
        exam = self.exam if is_met else Selector(narrowed).select(Rng())
        if exam is not None:
            self.problem, self.exam = narrowed, exam
        return exam is not None

    def favour(self, wanted: Set[int]) -> None:
        """Demand as many points from these questions as an exam can have."""
        with suppress(OutOfEffort):
            if not wanted or (not self._is_tight and self.keep_to(wanted)):
                return
        problem = self.problem
        weights = {at: problem.points[at] for pool in problem.pools for at in pool & wanted}
        exams, nodes = [self.exam], NODES_WITH_KNOWN if self._is_tight else None
        with suppress(OutOfEffort):
            exams.append(fullest_exam(problem, wanted, nodes) or self.exam)
        self.exam = max(exams, key=lambda exam: sum(weights.get(at, 0) for _, at in exam))
        demand = Demand(
            kind="rule",
            rule=Rule("points", None, None, Filter(), None, NOWHERE),
            about="",
            section=None,
            weights=weights,
            scale=1,
            low=sum(weights.get(at, 0) for _, at in self.exam),
            high=sum(weights.values()),
        )
        self.problem = replace(problem, demands=[*problem.demands, demand])
        self._is_tight = True
