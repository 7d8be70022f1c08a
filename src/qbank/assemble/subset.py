"""The cheapest way to make an exact sum."""

from collections.abc import Sequence


class OutOfEffort(Exception):
    """The search was stopped, so nothing is known."""


class Effort:
    """Work is counted in steps and not in seconds, so that every machine draws the same exam."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffort


def cheapest_sum(items: Sequence[tuple[int, int]], target: int, effort: Effort) -> list[int] | None:
    """The positions of the items whose sizes make `target` at the least cost, if any do.

    Each item is (price, size), cheapest first, and costs price × size. This takes items while
    they fit, then finds the cheapest changes that close the gap. Those lie near the first item
    that did not fit, so the work hardly grows with the target.
    """
    effort.spend(len(items))
    taken, gap = 0, target
    while taken < len(items) and items[taken][1] <= gap:
        gap -= items[taken][1]
        taken += 1
    if gap == 0:
        return list(range(taken))
    if gap < 0 or taken == len(items):
        return None
    level = items[taken][0]
    changes = sorted(
        (abs(price - level) * size, at, -size if at < taken else size)
        for at, (price, size) in enumerate(items)
        if size <= target
    )
    changed = _cheapest_changes(changes, gap, target, effort)
    if changed is None:
        return None
    return [at for at in range(len(items)) if (at < taken) != (changed >> at & 1)]


def _cheapest_changes(
    changes: Sequence[tuple[int, int, int]], gap: int, target: int, effort: Effort
) -> int | None:
    """A bit for each (cost, position, shift) to apply so that the shifts add up to `gap`."""
    reached = {0: (0, 0)}
    spent_shifts: set[int] = set()
    for cost, at, shift in changes:
        best = reached.get(gap)
        if best and cost >= best[0]:
            break
        if shift in spent_shifts:
            continue
        effort.spend(len(reached))
        better = {
            total + shift: (spent + cost, bits | 1 << at)
            for total, (spent, bits) in reached.items()
            if total + shift <= target
            and not (best and spent + cost >= best[0])
            and (total + shift not in reached or spent + cost < reached[total + shift][0])
        }
        reached.update(better)
        if not better:
            # Nor will a dearer change of the same size help.
            spent_shifts.add(shift)
    return reached[gap][1] if gap in reached else None
