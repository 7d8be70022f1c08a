"""Choosing one exam's questions: exactly, and the least used first."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from itertools import islice

from qbank.assemble.problem import Demand, Problem, Slot
from qbank.assemble.solver import Column, OutOfEffort, solve
from qbank.model.rng import Rng

_SPARE = 4
"""How many more questions to shortlist for a demand than it is likely to need."""
_FEW = 150
"""Pools with no more questions than this, all told, need no shortlist."""
NODES_WITH_KNOWN = 300
"""Where an exam is known, giving up costs little."""
_DEAREST_USE = 10_000
"""Beside a higher cost, luck would be lost in rounding."""


class Selector:
    """Draws exam after exam. `uses` counts how often each question has been set so far."""

    def __init__(
        self, problem: Problem, uses: Sequence[int] = (), known: Sequence[Slot] = ()
    ) -> None:
        """With a `known` exam on every shortlist, the whole pools are never searched."""
        self.problem, self._known = problem, known
        self.uses = list(uses) or [0] * len(problem.questions)
        self._quotas = list(_quotas(problem))
        budgets = [demand for demand in problem.needs if demand.kind == "budget"]
        self._all_luck = sum(demand.high / demand.scale for demand in budgets)
        # No run of luck over a whole exam may outweigh a single use of the smallest question.
        self._use = min(3 * sum(demand.high for demand in budgets), _DEAREST_USE)

    def select(self, rng: Rng) -> list[Slot] | None:
        """An exam, or None if there is none. Raises OutOfEffort if it can't tell."""
        problem = self.problem
        ranks = [uses + rng.random() for uses in self.uses]
        ranked = sorted(range(len(ranks)), key=ranks.__getitem__)
        shortlist = dict.fromkeys(
            (section, at)
            for demand, questions, length in self._quotas
            for at in islice(filter(questions.__contains__, ranked), length)
            for section, pool in enumerate(problem.pools)
            if at in pool and demand.covers(section)
        )
        groups = [(section, [at]) for section, at in shortlist | dict.fromkeys(self._known)]
        if self._known:
            return self._cheapest(groups, ranks, NODES_WITH_KNOWN)
        with suppress(OutOfEffort):
            slots = self._cheapest(groups, ranks)
            if slots is not None or len(shortlist) == sum(map(len, problem.pools)):
                return slots
        return self._cheapest(_merged(problem, ranked, self.uses), ranks)

    def _cheapest(
        self,
        groups: Iterable[tuple[int, list[int]]],
        ranks: Sequence[float],
        nodes: int | None = None,
    ) -> list[Slot] | None:
        problem = self.problem

        def cost(at: int) -> float:
            # A cost for each question, and not for each point, would favour big questions.
            per_point = self._use * self.uses[at] + ranks[at] % 1
            return float(problem.questions[at].points) * per_point

        columns = [
            Column(section=s, questions=group, size=problem.points[group[0]], cost=cost(group[0]))
            for s, group in groups
        ]
        return solve(problem, columns, slack=self._all_luck, nodes=nodes)


def any_exam(problem: Problem) -> list[Slot] | None:
    """Like `Selector.select`, without a preference: quicker where there may well be none."""
    return solve(problem, all_columns(problem))


def fullest_exam(problem: Problem, wanted: Set[int], nodes: int | None) -> list[Slot] | None:
    """One with the most points from `wanted`, or the best found within the limit on effort."""
    return solve(problem, all_columns(problem, wanted), nodes=nodes)


def all_columns(problem: Problem, wanted: Set[int] = frozenset()) -> list[Column]:
    gains = [size if at in wanted else 0 for at, size in enumerate(problem.points)]
    return [
        Column(section=s, questions=group, size=problem.points[group[0]], cost=-gains[group[0]])
        for s, group in _merged(problem, range(len(gains)), gains)
    ]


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
    if sum(map(len, problem.pools)) <= _FEW:
        yield from ((demand, demand.weights, _FEW) for demand in budgets)
        return
    in_exam = sum(map(_likely_count, budgets))
    for demand in problem.demands:
        if demand.rule.measure == "facility":
            yield demand, {at for at, margin in demand.weights.items() if margin > 0}, in_exam
    for demand in problem.needs:
        if demand.kind != "budget":
            yield demand, demand.weights, _SPARE + _likely_count(demand)
            continue
        # Other sections may take from the same pool.
        yield demand, demand.weights, _SPARE + in_exam
        # The least used are often all of one size, as those were hard to fit.
        by_size: dict[int, set[int]] = defaultdict(set)
        for at, size in demand.weights.items():
            by_size[size].add(at)
        for size, questions in by_size.items():
            yield demand, questions, min(demand.high // size, _SPARE)


def _likely_count(demand: Demand) -> int:
    return demand.low * len(demand.weights) // max(1, sum(demand.weights.values()))
