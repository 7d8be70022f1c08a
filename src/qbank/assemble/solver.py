"""The problem as an integer program, for what the quick search can't settle."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import gcd
from typing import NamedTuple

from qbank.assemble.problem import Demand, Problem, Slot
from qbank.assemble.subset import OutOfEffort

MAX_NODES = 5000
_MAX_WEIGHT = 10**6
"""Beyond this, HiGHS's floating point can't be trusted to say that there is no solution."""
_OPTIONS: dict[str, int | str] = {
    "output_flag": False,
    "threads": 1,
    "mip_max_improving_sols": 1,
}
_LARGE = 800
_LARGE_OPTIONS: dict[str, int | str] = {
    "presolve": "off",
    "mip_heuristic_run_feasibility_jump": False,
}
"""With thousands of columns, these two take many times as long as the solving itself."""


class Column(NamedTuple):
    """How many of some interchangeable questions a section takes."""

    section: int
    questions: Sequence[int]
    cost: float


class _Row(NamedTuple):
    entries: Mapping[int, int]
    low: int
    high: int


def solve(problem: Problem, columns: Sequence[Column]) -> list[Slot] | None:
    """An exam, or None if the columns hold none. Raises OutOfEffort if it can't tell."""
    rows = _rows(problem, columns)
    if any(row.low > row.high for row in rows):
        return None
    counts = _run_highs(columns, rows) if columns else []
    if counts is None:
        return None
    left = {column.questions[0]: iter(column.questions) for column in columns}
    slots = [
        (column.section, at)
        for column, count in zip(columns, counts, strict=True)
        for _, at in zip(range(count), left[column.questions[0]], strict=False)
    ]
    if not problem.is_met_by(slots):
        raise OutOfEffort
    return slots


def _rows(problem: Problem, columns: Sequence[Column]) -> list[_Row]:
    entries: dict[Demand, dict[int, int]] = defaultdict(dict, {d: {} for d in problem.needs})
    sharing: dict[int, list[int]] = defaultdict(list)
    for position, (section, (first, *_), _) in enumerate(columns):
        sharing[first].append(position)
        for demand in problem.demands_on[first]:
            if demand.covers(section):
                entries[demand][position] = demand.weights[first]
    rows = [
        _Row(dict.fromkeys(positions, 1), 0, len(columns[positions[0]].questions))
        for positions in sharing.values()
        if len(positions) > 1
    ]
    for demand, weights in entries.items():
        step = gcd(*weights.values()) or 1
        reduced = {position: weight // step for position, weight in weights.items()}
        most = sum(weight * len(columns[at].questions) for at, weight in reduced.items())
        rows.append(_Row(reduced, -(-demand.low // step), min(most, demand.high // step)))
    return rows


def _run_highs(columns: Sequence[Column], rows: Sequence[_Row]) -> list[int] | None:
    import highspy

    weights = [weight for row in rows for weight in row.entries.values()]
    if max(weights, default=0) > _MAX_WEIGHT**2:
        raise OutOfEffort
    model = highspy.HighsLp()
    model.num_col_, model.num_row_ = len(columns), len(rows)
    model.col_cost_ = [column.cost for column in columns]
    model.col_lower_ = [0] * len(columns)
    model.col_upper_ = [len(column.questions) for column in columns]
    model.integrality_ = [highspy.HighsVarType.kInteger] * len(columns)
    model.row_lower_ = [float(row.low) for row in rows]
    model.row_upper_ = [float(row.high) for row in rows]
    model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    model.a_matrix_.start_ = [0, *accumulate(len(row.entries) for row in rows)]
    model.a_matrix_.index_ = [position for row in rows for position in row.entries]
    model.a_matrix_.value_ = list(map(float, weights))

    highs = highspy.Highs()  # type: ignore[no-untyped-call]
    options = _OPTIONS | {"mip_max_nodes": MAX_NODES}
    for name, value in (options | _LARGE_OPTIONS if len(columns) > _LARGE else options).items():
        highs.setOptionValue(name, value)
    highs.passModel(model)
    highs.run()
    if (solution := highs.getSolution()).value_valid:
        return [round(value) for value in solution.col_value]
    proven = highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible
    if not proven or max(weights, default=0) > _MAX_WEIGHT:
        raise OutOfEffort
    return None
