"""Choosing one exam's questions: exactly, and the least used first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import nsmallest

from qbank.assemble.problem import Demand, Problem, Slot
from qbank.assemble.search import LUCK, search
from qbank.assemble.solver import Column, solve
from qbank.assemble.subset import OutOfEffort
from qbank.model.rng import Rng

_SPARE = 16
"""How many more questions to shortlist for a demand than it is likely to need."""
_PATIENCE = 3


class Selector:
    """Draws exam after exam. `uses` counts how often each question has been set so far."""

    def __init__(self, problem: Problem, uses: Sequence[int] = ()) -> None:
        self.problem = problem
        self.uses = list(uses) or [0] * len(problem.questions)
        # No run of luck over a whole exam may outweigh a single use.
        self._use = 2 * LUCK * (1 + sum(problem.points))
        self._quotas = list(_quotas(problem))
        self._patience = _PATIENCE
        """Runs out if the quick search mostly fails on this problem."""

    def select(self, rng: Rng) -> list[Slot] | None:
        """An exam, or None if there is none. Raises OutOfEffort if it can't tell."""
        ranks = [uses + rng.random() for uses in self.uses]
        shortlist = {
            (section, at): int(ranks[at] % 1 * LUCK)
            for demand, questions, length in self._quotas
            for at in nsmallest(length, questions, key=ranks.__getitem__)
            for section, pool in enumerate(self.problem.pools)
            if at in pool and demand.covers(section)
        }
        with suppress(OutOfEffort):
            slots = self._from_shortlist(shortlist)
            if slots is not None or len(shortlist) == sum(map(len, self.problem.pools)):
                return slots
        ranked = sorted(range(len(ranks)), key=ranks.__getitem__)
        columns = [
            Column(section, group, self._cost(group[0], ranks[group[0]] % 1))
            for section, group in _merged(self.problem, ranked, self.uses)
        ]
        return solve(self.problem, columns)

    def _from_shortlist(self, luck: dict[Slot, int]) -> list[Slot] | None:
        if self._patience:
            prices = {slot: self.uses[slot[1]] * self._use + luck[slot] for slot in luck}
            try:
                slots = search(self.problem, prices, self.uses)
            except OutOfEffort:
                self._patience -= 1
            else:
                self._patience += 1
                assert slots is None or self.problem.is_met_by(slots)
                return slots
        columns = [Column(s, [at], self._cost(at, luck[s, at] / LUCK)) for s, at in luck]
        return solve(self.problem, columns)

    def _cost(self, at: int, luck: float) -> float:
        # A cost for each question, and not for each point, would favour big questions.
        return float(self.problem.questions[at].points) * (self.uses[at] + luck / 4)


def any_exam(problem: Problem) -> list[Slot] | None:
    """Like `Selector.select`, without a preference: quicker where there may well be none."""
    every = range(len(problem.questions))
    merged = _merged(problem, every, [0] * len(every))
    return solve(problem, [Column(section, group, 0) for section, group in merged])


def _merged(
    problem: Problem, ranked: Iterable[int], uses: Sequence[int]
) -> Iterator[tuple[int, list[int]]]:
    """The whole of every section's pool. Merging questions that count alike keeps proofs short."""
    traits: list[list[int]] = [[used] for used in uses]
    for section, pool in enumerate(problem.pools):
        for at in pool:
            traits[at].append(~section)
    for number, demand in enumerate(problem.demands):
        for at, weight in demand.weights.items():
            traits[at] += number, weight
    alike: dict[object, list[int]] = defaultdict(list)
    for at in ranked:
        alike[tuple(traits[at])].append(at)
    for group in alike.values():
        yield from ((s, group) for s, pool in enumerate(problem.pools) if group[0] in pool)


def _quotas(problem: Problem) -> Iterator[tuple[Demand, Collection[int], int]]:
    """What goes on the shortlist: for a demand, so many of the least used of these questions."""
    budgets = [demand for demand in problem.needs if demand.kind == "budget"]
    in_exam = sum(map(_likely_count, budgets))
    for demand in problem.needs:
        if demand.kind != "budget":
            yield demand, demand.weights, _SPARE + _likely_count(demand)
            continue
        # Other sections may take from the same pool.
        yield demand, demand.weights, 2 * (_SPARE + in_exam)
        # The least used are often all of one size, as those were hard to fit.
        by_size: dict[int, list[int]] = defaultdict(list)
        for at, size in demand.weights.items():
            by_size[size].append(at)
        for size, questions in by_size.items():
            yield demand, questions, min(demand.high // size, _SPARE)


def _likely_count(demand: Demand) -> int:
    return demand.low * len(demand.weights) // max(1, sum(demand.weights.values()))
