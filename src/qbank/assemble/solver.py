"""The problem as an integer program, for HiGHS."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import gcd
from statistics import median_low
from typing import TYPE_CHECKING

from qbank.assemble.problem import Demand, Problem, Slot

if TYPE_CHECKING:
    from highspy import Highs, HighsLp

Options = dict[str, float | str]

MAX_NODES = 5000
_MAX_WEIGHT = 10**6
"""Beyond this, HiGHS's floating point can't be trusted to say that there is no solution."""
_TOLERANCE = 0.03
"""By how much the cost may exceed the least: proving the least is what takes long."""
_OPTIONS: Options = {
    "output_flag": False,
    # Effort is counted in branches and not in seconds, so that a seed always draws the same exam.
    "threads": 1,
    "mip_rel_gap": 0.0,
    # On problems as small as an exam, these take longer than the solving itself.
    "mip_find_analytic_centre": False,
    "mip_pscost_minreliable": 0,
    "mip_allow_restart": False,
    "mip_detect_symmetry": False,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_heuristic_run_rens": False,
    "mip_heuristic_run_rins": False,
    "mip_heuristic_run_root_reduced_cost": False,
}
_ROUGHLY: Options = {
    "mip_max_stall_nodes": 20,
    "mip_rel_gap": _TOLERANCE,
    # Cuts serve to prove a bound, and finding an exam is all that matters here.
    "mip_allow_cut_separation_at_nodes": False,
    "mip_pool_soft_limit": 1,
    "mip_pool_age_limit": 0,
    "mip_lp_age_limit": 0,
}
_FILLING: Options = {
    "mip_heuristic_run_feasibility_jump": True,
    "mip_max_nodes": 20,
    "mip_max_improving_sols": 1,
}
_SMALL = 150
"""With more columns than this, there is time to improve only once on the first exam found."""
_LARGE = 800
"""With more columns than this, presolving takes many times as long as solving."""


class OutOfEffort(Exception):
    """The solver was stopped, so nothing is known."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Column:
    """How many of some interchangeable questions a section takes."""

    section: int
    questions: Sequence[int]
    size: int
    cost: float


@dataclass(frozen=True, slots=True, kw_only=True)
class _Row:
    entries: Mapping[int, int]
    low: int
    high: int
    demand: Demand | None = None


def solve(
    problem: Problem, columns: Sequence[Column], slack: float = 0, nodes: int | None = None
) -> list[Slot] | None:
    """The cheapest exam, or with `slack` one that is nearly so; None if the columns hold none.

    Raises OutOfEffort if it can't tell.
    """
    rows = _rows(problem, columns)
    if any(row.low > row.high for row in rows):
        return None
    counts = _run_highs(columns, rows, slack, nodes or MAX_NODES) if columns else []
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


def plain_clash(
    problem: Problem, columns: Sequence[Column], suspects: Sequence[Sequence[Demand]]
) -> list[Sequence[Demand]]:
    """The suspects that can't hold even with fractions of questions, none of them to spare.

    Empty if they can. It is far quicker than a search among whole questions.
    """
    from highspy import HighsModelStatus, kHighsInf

    rows = _rows(problem, columns)
    if not columns or any(row.low > row.high for row in rows):
        return []
    places = {row.demand: at for at, row in enumerate(rows)}
    highs = _run(_model(columns, rows), {"presolve": "off"})
    if highs.getModelStatus() != HighsModelStatus.kInfeasible:
        return []
    clash = []
    for demands in reversed(suspects):
        own = [places[demand] for demand in demands if demand in places]
        for at in own:
            highs.changeRowBounds(at, -kHighsInf, kHighsInf)
        highs.run()
        if highs.getModelStatus() != HighsModelStatus.kInfeasible:
            clash.append(demands)
            for at in own:
                highs.changeRowBounds(at, rows[at].low, rows[at].high)
    return clash[::-1]


def _rows(problem: Problem, columns: Sequence[Column]) -> list[_Row]:
    entries: dict[Demand, dict[int, int]] = defaultdict(dict, {d: {} for d in problem.needs})
    sharing: dict[int, list[int]] = defaultdict(list)
    for position, column in enumerate(columns):
        first = column.questions[0]
        sharing[first].append(position)
        for demand in problem.demands_on[first]:
            if demand.covers(column.section):
                entries[demand][position] = demand.weights[first]
    rows = [
        _Row(entries=dict.fromkeys(positions, 1), low=0, high=len(columns[positions[0]].questions))
        for positions in sharing.values()
        if len(positions) > 1
    ]
    for demand, weights in entries.items():
        step = gcd(*weights.values()) or 1
        reduced = {position: weight // step for position, weight in weights.items()}
        most = sum(max(0, weight) * len(columns[at].questions) for at, weight in reduced.items())
        low, high = -(-demand.low // step), min(most, demand.high // step)
        rows.append(_Row(entries=reduced, low=low, high=high, demand=demand))
    return rows


def _run_highs(
    columns: Sequence[Column], rows: Sequence[_Row], slack: float, nodes: int
) -> list[int] | None:
    from highspy import HighsModelStatus, HighsVarType

    heaviest = max((abs(weight) for row in rows for weight in row.entries.values()), default=0)
    if heaviest > _MAX_WEIGHT**2:
        raise OutOfEffort
    model = _model(columns, rows)
    in_fractions = _run(model, {"presolve": "off"}) if slack else None
    model.integrality_ = [HighsVarType.kInteger] * len(columns)
    options: Options = {"mip_max_nodes": nodes, "mip_abs_gap": slack}
    if slack:
        options |= _ROUGHLY
    options["presolve"] = "off" if len(columns) > _LARGE else "on"

    if in_fractions and (shares := _values(in_fractions)):
        # Keep its larger questions and fill the gaps: far quicker than starting from nothing.
        middle = median_low(c.size for c, share in zip(columns, shares, strict=True) if share)
        model.col_lower_ = [
            int(share + 1e-6) if column.size > middle else 0
            for column, share in zip(columns, shares, strict=True)
        ]
        dearest = in_fractions.getObjectiveValue() * (1 + _TOLERANCE) + slack
        filled = _run(model, options | _FILLING | {"objective_bound": dearest})
        if (counts := _values(filled)) and filled.getObjectiveValue() <= dearest:
            return list(map(round, counts))
        model.col_lower_ = [0] * len(columns)

    if slack and len(columns) > _SMALL:
        options["mip_max_improving_sols"] = 2
    highs = _run(model, options)
    if counts := _values(highs):
        return list(map(round, counts))
    if highs.getModelStatus() != HighsModelStatus.kInfeasible or heaviest > _MAX_WEIGHT:
        raise OutOfEffort
    return None


def _model(columns: Sequence[Column], rows: Sequence[_Row]) -> "HighsLp":
    from highspy import HighsLp, MatrixFormat

    model = HighsLp()
    model.num_col_, model.num_row_ = len(columns), len(rows)
    model.col_cost_ = [column.cost for column in columns]
    model.col_lower_ = [0] * len(columns)
    model.col_upper_ = [len(column.questions) for column in columns]
    model.row_lower_ = [float(row.low) for row in rows]
    model.row_upper_ = [float(row.high) for row in rows]
    model.a_matrix_.format_ = MatrixFormat.kRowwise
    model.a_matrix_.start_ = [0, *accumulate(len(row.entries) for row in rows)]
    model.a_matrix_.index_ = [position for row in rows for position in row.entries]
    model.a_matrix_.value_ = [float(weight) for row in rows for weight in row.entries.values()]
    return model


def _run(model: "HighsLp", options: Options) -> "Highs":
    from highspy import Highs

    highs = Highs()  # type: ignore[no-untyped-call]
    for name, value in (_OPTIONS | options).items():
        highs.setOptionValue(name, value)
    highs.passModel(model)
    highs.run()
    return highs


def _values(highs: "Highs") -> list[float]:
    """Empty if it found no solution."""
    from highspy import SolutionStatus

    is_found = highs.getInfo().primal_solution_status == SolutionStatus.kSolutionStatusFeasible
    return highs.getSolution().col_value if is_found else []
