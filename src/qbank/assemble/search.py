"""Branch and bound over a shortlist. It settles most exams before HiGHS would have loaded.

Each section is filled as cheaply as its budget allows, whatever the other demands say. A demand
that this breaks names a slot, which one branch then forces into the exam and the other bans.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count

from qbank.assemble.problem import Demand, Problem, Slot
from qbank.assemble.subset import Effort, OutOfEffort, cheapest_sum

LUCK = 2**20
"""A price is a random number below this, plus much more for each use."""
STEPS_TO_FIND = 120_000
STEPS_TO_IMPROVE = 20_000


@dataclass(frozen=True, slots=True)
class _Node:
    forced: frozenset[Slot]
    banned: frozenset[Slot]
    drawn: list[Slot]
    reuse: int
    """No exam below this node repeats fewer points."""


def search(problem: Problem, prices: Mapping[Slot, int], uses: list[int]) -> list[Slot] | None:
    """The exam with the least reuse that was found; None if these slots hold no exam at all.

    `prices` must rank slots by `uses` first. Raises OutOfEffort if it can't tell.
    """
    return _Search(problem, prices, uses).run()


class _Search:
    def __init__(self, problem: Problem, prices: Mapping[Slot, int], uses: list[int]) -> None:
        self.problem, self.prices, self.uses = problem, prices, uses
        self.effort = Effort(STEPS_TO_FIND)
        self.budgets = {
            demand.section: demand
            for demand in problem.needs
            if demand.kind == "budget" and demand.low == demand.high
        }
        self.offers: list[list[Slot]] = [[] for _ in problem.pools]
        self.members: dict[Demand, list[Slot]] = defaultdict(list)
        self.demands_on: dict[Slot, list[Demand]] = {}
        for slot in sorted(prices, key=prices.__getitem__):
            section, at = slot
            budget = self.budgets.get(section)
            self.offers[section].append(slot)
            self.demands_on[slot] = [
                d
                for d in problem.demands_on[at]
                if d is not budget and d.section in (None, section)
            ]
            for demand in self.demands_on[slot]:
                self.members[demand].append(slot)
        self.needs = [d for d in problem.needs if d is not self.budgets.get(d.section)]
        self.waiting: list[tuple[int, int, _Node, Slot, bool]] = []
        self.tickets = count()

    def run(self) -> list[Slot] | None:
        best = self._dive(self._root(), None)
        while best is None and self.waiting:
            best = self._dive(self._child(*heappop(self.waiting)[2:]), None)
        if best is None:
            return None
        self.effort.left = STEPS_TO_IMPROVE
        with suppress(OutOfEffort):
            while self.waiting and self.waiting[0][0] < best.reuse:
                best = self._dive(self._child(*heappop(self.waiting)[2:]), best.reuse) or best
        return best.drawn

    def _root(self) -> _Node | None:
        certain = [self.members[d][0] for d in self.needs if len(self.members[d]) == 1]
        return self._settle(frozenset(certain), frozenset(), certain, None)

    def _dive(self, node: _Node | None, to_beat: int | None) -> _Node | None:
        """Follow the likelier branch down to an exam, and leave the others waiting."""
        while node and (to_beat is None or node.reuse < to_beat):
            branches = self._branches(node)
            if branches is None:
                return node
            parent, node = node, None
            for slot, force in branches:
                if node:
                    heappush(self.waiting, (parent.reuse, next(self.tickets), parent, slot, force))
                else:
                    node = self._child(parent, slot, force)
        return None

    def _branches(self, node: _Node) -> list[tuple[Slot, bool]] | None:
        """A slot to force and to ban, the likelier first; None if the node is an exam."""
        self.effort.spend(4 * len(node.drawn) + len(self.needs))
        totals = dict.fromkeys(self.needs, 0)
        for slot in node.drawn:
            for demand in self.demands_on[slot]:
                totals[demand] = totals.get(demand, 0) + demand.weights[slot[1]]
        for demand in self.needs:
            if totals[demand] < demand.low:
                return self._raise(node, demand, totals[demand])
        times = Counter(at for _, at in node.drawn)
        # The section that was filled last took it although another had it, so needs it more.
        for slot in reversed(node.drawn):
            if times[slot[1]] > 1:
                return [(slot, True), (slot, False)]
        for demand, total in totals.items():
            if total > demand.high:
                return self._lower(node, demand)
        return None

    def _raise(self, node: _Node, demand: Demand, total: int) -> list[tuple[Slot, bool]]:
        gone = node.banned.union(node.drawn)
        spare = [slot for slot in self.members[demand] if slot not in gone]
        self.effort.spend(len(self.members[demand]))
        if total + sum(demand.weights[at] for _, at in spare) < demand.low:
            return []
        if not demand.about:
            # Every question counts, so only one that gives more for its points can help.
            points = sum(self.problem.points[at] for s, at in node.drawn if demand.covers(s))
            spare.sort(key=lambda slot: self._density(demand, slot) * points <= total)
        return [(spare[0], True), (spare[0], False)]

    def _lower(self, node: _Node, demand: Demand) -> list[tuple[Slot, bool]]:
        loose = [s for s in node.drawn if s not in node.forced and demand in self.demands_on[s]]
        if not loose:
            return []
        if demand.about:
            slot = min(loose, key=self.prices.__getitem__)
            return [(slot, True), (slot, False)]
        slot = max(loose, key=lambda slot: (self._density(demand, slot), self.prices[slot]))
        return [(slot, False), (slot, True)]

    def _density(self, demand: Demand, slot: Slot) -> float:
        return demand.weights[slot[1]] / self.problem.points[slot[1]]

    def _child(self, node: _Node, slot: Slot, force: bool) -> _Node | None:
        if force:
            return self._settle(node.forced | {slot}, node.banned, [slot], node.drawn)
        return self._settle(node.forced, node.banned | {slot}, [], node.drawn)

    def _settle(
        self,
        forced: frozenset[Slot],
        banned: frozenset[Slot],
        newly_forced: list[Slot],
        before: list[Slot] | None,
    ) -> _Node | None:
        """Ban what no longer fits, and refill the sections that this disturbs."""
        banned = banned.union(self._crowded_out(forced, newly_forced))
        if not forced.isdisjoint(banned):
            return None
        if before is None:
            before, stale = [], set(range(len(self.offers)))
        else:
            stale = {s for s, _ in banned.intersection(before) | forced.difference(before)}
        drawn = [slot for slot in before if slot[0] not in stale]
        for section in sorted(stale):
            filled = self._fill(section, forced, banned, {at for _, at in drawn})
            if filled is None:
                return None
            drawn += filled
        reuse = sum(self.uses[at] * self.problem.points[at] for _, at in drawn)
        return _Node(forced, banned, drawn, reuse)

    def _crowded_out(self, forced: frozenset[Slot], newly_forced: list[Slot]) -> Iterable[Slot]:
        for section, at in newly_forced:
            yield from ((other, at) for other in range(len(self.offers)) if other != section)
        for demand in dict.fromkeys(d for slot in newly_forced for d in self.demands_on[slot]):
            members, weights = self.members[demand], demand.weights
            self.effort.spend(len(members) // 4)
            room = demand.high - sum(weights[at] for _, at in forced.intersection(members))
            yield from (
                s for s in members if weights[s[1]] > room and (room < 0 or s not in forced)
            )

    def _fill(
        self, section: int, forced: frozenset[Slot], banned: frozenset[Slot], elsewhere: set[int]
    ) -> list[Slot] | None:
        fixed = [slot for slot in self.offers[section] if slot in forced]
        if section not in self.budgets:
            return fixed
        points = self.problem.points
        rest = self.budgets[section].low - sum(points[at] for _, at in fixed)
        # Among equally used questions, those that other sections hold come last.
        free = sorted(
            (self.prices[slot] + LUCK * (slot[1] in elsewhere), points[slot[1]], slot)
            for slot in self.offers[section]
            if slot not in forced and slot not in banned
        )
        picked = cheapest_sum([entry[:2] for entry in free], rest, self.effort)
        return None if picked is None else fixed + [free[position][2] for position in picked]
