"""Pools for random slots, such that whatever they draw meets the blueprint.

Slots draw independently, and every demand is a sum. So all combinations keep a demand exactly if
the lightest and the heaviest do. Pools grow from one exam for as long as that holds.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import comb, prod

from qbank.assemble.diagnose import first_exam
from qbank.assemble.priorities import Priorities
from qbank.assemble.problem import Demand, Problem, Slot, pose
from qbank.assemble.selection import Selector
from qbank.assemble.solver import OutOfEffort
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.questions import Question
from qbank.model.rng import Rng
from qbank.write.moodle.questions import is_one_piece

_TRIES, _EFFORT = 48, 20_000
"""Exams to grow pools from, and the most of them times questions. Some leave far more room."""

Copies = Mapping[Question, Sequence[Question]]
_Reach = dict[Demand, tuple[int, int]]
"""The least and the most that can be drawn towards each demand."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pool:
    members: Sequence[Sequence[Question]]
    """The copies of each question. A pool with several slots has one of each."""
    slots: int = 1
    section: int = 0

    @property
    def size(self) -> int:
        return sum(map(len, self.members))

    @property
    def is_fixed(self) -> bool:
        return self.size == self.slots

    @property
    def first(self) -> Question:
        return self.members[0][0]


def drawable(copies: Sequence[Question]) -> Sequence[Question]:
    """Pieces of one question in slots of their own would each draw other numbers."""
    return copies if is_one_piece(copies[0]) else copies[:1]


def count_papers(pools: Sequence[Pool]) -> int:
    return prod(comb(pool.size, pool.slots) for pool in pools)


def blueprint_pools(bank: Bank, blueprint: Blueprint, copies: Copies, seed: str) -> list[Pool]:
    """In the order of the quiz. Raises QbankError, with the reasons, if there is no such exam."""
    problem = pose(bank, blueprint)

    def where(test: Callable[[Question], bool]) -> set[int]:
        return {at for at, question in enumerate(problem.questions) if test(question)}

    problem = problem.within(where(copies.__contains__))
    rng = Rng("pools", seed)
    priorities = Priorities(problem, first_exam(bank, blueprint, Selector(problem), rng))
    if blueprint.prefer:
        priorities.favour(where(blueprint.prefer.matches))
    priorities.favour(where(is_one_piece))
    exams, selector = {frozenset(priorities.exam): priorities.exam}, Selector(priorities.problem)
    for tries in range(min(_TRIES, _EFFORT // len(problem.questions))):
        if tries > 2 * len(exams):
            break  # They mostly repeat, so there are few.
        with suppress(OutOfEffort):
            exam = selector.select(rng) or priorities.exam
            exams[frozenset(exam)] = exam

    def variety(pools: Sequence[Pool]) -> tuple[Fraction, int]:
        drawn = (pool.first.points * pool.slots for pool in pools if not pool.is_fixed)
        return sum(drawn, Fraction(0)), count_papers(pools)

    grower = _Grower(priorities.problem, blueprint, copies, rng)
    return max(map(grower.pools, exams.values()), key=variety)


@dataclass(eq=False, slots=True, kw_only=True)
class _Growing:
    section: int
    members: list[int]
    reach: _Reach
    places: tuple[int, int]
    """In the bank, of its first and last member."""
    slots: int = 1


class _Grower:
    def __init__(self, problem: Problem, blueprint: Blueprint, copies: Copies, rng: Rng) -> None:
        self.problem, self.copies, self.rng = problem, copies, rng
        self.keeps_order = [plan.order == "bank" for plan in blueprint.sections]
        place = {question: at for at, question in enumerate(copies)}
        self.places = [place.get(question, 0) for question in problem.questions]
        self.weights = {
            (section, at): {d: d.weights[at] for d in problem.demands_on[at] if d.covers(section)}
            for section, pool in enumerate(problem.pools)
            for at in sorted(pool)
        }
        self.loose = [slot for slot in self.weights if is_one_piece(problem.questions[slot[1]])]
        self.total: _Reach = {}
        self.growing: list[_Growing] = []

    def pools(self, exam: Sequence[Slot]) -> list[Pool]:
        self.total = {}
        self.growing = [
            _Growing(section=section, members=[at], reach={}, places=(self.places[at],) * 2)
            for section, at in self.rng.shuffled(sorted(exam))
        ]
        for pool in self.growing:
            pool.reach = self._reach(pool.section, pool.members, 1)
            self.total |= _added(self.total, pool.reach, 1)
        taken = {at for _, at in exam}
        # Questions that count just alike come first, since they use up no room.
        for kind in (lambda slot: frozenset(self.weights[slot].items()), self._worth):
            self._grow(kind, taken)
        merged = self._merged()
        merged.sort(key=lambda pool: pool.places if self.keeps_order[pool.section] else ())
        return [
            Pool(
                members=[self._copies(at) for at in sorted(pool.members)],
                slots=pool.slots,
                section=pool.section,
            )
            for pool in sorted(merged, key=lambda pool: pool.section)
        ]

    def _size(self, pool: _Growing) -> int:
        return sum(len(self._copies(at)) for at in pool.members)

    def _worth(self, slot: Slot) -> object:
        return self.problem.points[slot[1]]

    def _copies(self, at: int) -> Sequence[Question]:
        return drawable(self.copies[self.problem.questions[at]])

    def _grow(self, kind: Callable[[Slot], object], taken: set[int]) -> None:
        """The pools take turns to add a question of the kind of their first."""
        offers = defaultdict(list)
        for section, at in self.rng.shuffled(self.loose):
            if at not in taken:
                offers[section, kind((section, at))].append(at)
        turns: deque[tuple[_Growing, Iterator[int]]] = deque(
            (pool, iter(offers[pool.section, kind((pool.section, pool.members[0]))]))
            for pool in sorted(self.growing, key=self._size)
            if is_one_piece(self.problem.questions[pool.members[0]])
        )
        while turns:
            pool, left = turn = turns.popleft()
            # Room only shrinks, so a question that is refused once needs no second try.
            if any(at not in taken and self._adds(pool, at) for at in left):
                taken.add(pool.members[-1])
                turns.append(turn)

    def _adds(self, pool: _Growing, at: int) -> bool:
        places = min(pool.places[0], self.places[at]), max(pool.places[1], self.places[at])
        if self.keeps_order[pool.section] and any(
            other.section == pool.section and other is not pool and _overlap(places, other.places)
            for other in self.growing
        ):
            return False
        weights = self.weights[pool.section, at]
        # Only a demand that the first member counts in can lack 0 in its reach.
        touched = (*weights, *self.weights[pool.section, pool.members[0]])
        old = {demand: pool.reach.get(demand, (0, 0)) for demand in touched}
        new = {
            demand: (min(least, weights.get(demand, 0)), max(most, weights.get(demand, 0)))
            for demand, (least, most) in old.items()
        }
        if not self._accepts(old, new):
            return False
        pool.members.append(at)
        pool.reach |= new
        pool.places = places
        return True

    def _merged(self) -> list[_Growing]:
        """Slots on one pool give more papers than on its halves."""
        kept: list[_Growing] = []
        hosts: dict[object, list[_Growing]] = defaultdict(list)
        for pool in self.growing:
            # Two slots could draw two sets of numbers for the same question.
            may_share = not self.keeps_order[pool.section] and all(
                len(self._copies(at)) == 1 and is_one_piece(self.problem.questions[at])
                for at in pool.members
            )
            alike = hosts[pool.section, self.problem.points[pool.members[0]]] if may_share else []
            if not any(self._joins(host, pool) for host in alike):
                alike.append(pool)
                kept.append(pool)
        return kept

    def _joins(self, host: _Growing, pool: _Growing) -> bool:
        members, slots = host.members + pool.members, host.slots + pool.slots
        old = _added(host.reach, pool.reach, 1)
        new = self._reach(host.section, members, slots)
        if not self._accepts(host.reach | old, new):
            return False
        host.members, host.slots, host.reach = members, slots, new
        return True

    def _reach(self, section: int, members: Sequence[int], slots: int) -> _Reach:
        counted = defaultdict(list)
        for at in members:
            for demand, weight in self.weights[section, at].items():
                counted[demand].append(weight)
        reach = {}
        for demand, weights in counted.items():
            weights = sorted(weights + [0] * min(slots, len(members) - len(weights)))
            reach[demand] = sum(weights[:slots]), sum(weights[-slots:])
        return reach

    def _accepts(self, old: _Reach, new: _Reach) -> bool:
        """Puts `new` in the place of `old`, on the same demands, if they all still hold."""
        totals = _added(_added(self.total, new, 1), old, -1)
        if any(least < d.low or most > d.high for d, (least, most) in totals.items()):
            return False
        self.total |= totals
        return True


def _added(base: _Reach, change: _Reach, sign: int) -> _Reach:
    """For the demands of `change`."""
    sums = {}
    for demand, (least, most) in change.items():
        low, high = base.get(demand, (0, 0))
        sums[demand] = low + sign * least, high + sign * most
    return sums


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]
