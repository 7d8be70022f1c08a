"""Why a blueprint has no exam: the fewest demands that clash, and what is within reach."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby

from qbank.assemble import solver
from qbank.assemble.problem import Demand, Problem, Slot, pose
from qbank.assemble.selection import Selector, all_columns, any_exam
from qbank.assemble.solver import OutOfEffort
from qbank.assemble.wishes import amount, joint_wish, points_of_each, span_of, wish
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import exact
from qbank.model.rng import Rng

MAX_TRIALS = 200
"""Smaller problems to solve for one explanation."""
_MAX_UNDECIDED = 2
_MAX_FINDINGS = 3
"""A clash of more demands is told in one finding."""
_MAX_SHOWN = 25

_Requirement = Sequence[Demand]
"""What one line asks for: several demands if it has `each`."""


def check_blueprint(bank: Bank, blueprint: Blueprint) -> list[Finding]:
    """Empty if an exam exists."""
    try:
        first_exam(bank, blueprint, Selector(pose(bank, blueprint)), Rng())
    except QbankError as error:
        return list(error.findings)
    return []


def first_exam(bank: Bank, blueprint: Blueprint, selector: Selector, rng: Rng) -> list[Slot]:
    """Raises QbankError with the reasons if none is found."""
    try:
        slots = selector.select(rng)
    except OutOfEffort:
        raise too_hard(blueprint) from None
    if slots is None:
        raise QbankError(findings=_Explainer(bank, blueprint, selector.problem).findings())
    return slots


def too_hard(blueprint: Blueprint) -> QbankError:
    message = (
        f"found no exam within the limit on effort ({solver.MAX_NODES:,} branches), "
        "though one may exist"
    )
    help = "try another --seed, turn exact rules into ranges, or use rounder points and minutes"
    return QbankError(findings=[Finding("blueprint-too-hard", message, blueprint.span, help)])


class _Explainer:
    def __init__(self, bank: Bank, blueprint: Blueprint, problem: Problem) -> None:
        self.bank, self.blueprint, self.problem = bank, blueprint, problem
        self.trials = 0
        self.undecided = 0

    def findings(self) -> Iterator[Finding]:
        found = self._least_clash()
        clash = list(chain(*found))
        withheld = self._withheld(clash)
        has_several = len(clash) > min(len(found), _MAX_FINDINGS)
        if has_several or any(demand.rule.measure == "facility" for demand in clash):
            yield self._summary(found, withheld or "loosen one of them")
            return
        for number, demand in enumerate(clash, 1):
            others = [other for other in clash if other is not demand]
            message = wish(self.bank, self.blueprint, demand) + self._reach(demand, others)
            if others:
                message = f"{len(clash)} requirements clash ({number}/{len(clash)}): {message}"
            help = "loosen any one of them" if others else "change it, or add questions that fit"
            help = withheld or help
            yield Finding(
                "blueprint-impossible", message, span_of(demand), help if number == 1 else ""
            )

    def _least_clash(self) -> list[_Requirement]:
        requirements = _requirements(self.problem.demands)
        # Conflicts are seldom the cause, and make every trial slower.
        likely = [own for own in requirements if own[0].kind != "conflict"]
        problem = replace(self.problem, demands=list(chain(*likely)))
        found = solver.plain_clash(problem, all_columns(problem), likely)
        if len(found) > _MAX_FINDINGS:
            return found
        found = self._clash([], found or (likely if self._is_impossible(likely) else requirements))
        for at in range(len(found)):
            found[at] = self._narrowed(found[at], found[:at] + found[at + 1 :])
        return found

    def _summary(self, clash: Sequence[_Requirement], help: str) -> Finding:
        """One finding for a clash of many, at its last rule."""
        budgets = [own[0] for own in clash if own[0].kind == "budget"]
        rules = [own for own in clash if own[0].kind != "budget"]
        wishes = [joint_wish(self.bank, self.blueprint, own) for own in rules]
        if len(budgets) == len(self.blueprint.sections) and rules:
            total = sum((plan.printed_points for plan in self.blueprint.sections), Fraction(0))
            wishes.insert(0, f"the exam has {amount(total, 'points')}")
        else:
            wishes[:0] = (wish(self.bank, self.blueprint, budget) for budget in budgets)
        more = [f"and {len(wishes) - _MAX_SHOWN} more"] if len(wishes) > _MAX_SHOWN else []
        message = "these can't all hold: " + "; ".join([*wishes[:_MAX_SHOWN], *more])
        last = max(reversed(clash), key=lambda own: (own[0].kind == "rule", len(own)))
        return Finding("blueprint-impossible", message, span_of(last[0]), help)

    def _trial(self, problem: Problem) -> list[Slot] | None:
        """Raises OutOfEffort, also once the explanation has cost too much."""
        self.trials += 1
        if self.trials > MAX_TRIALS or self.undecided >= _MAX_UNDECIDED:
            raise OutOfEffort
        try:
            return any_exam(problem)
        except OutOfEffort:
            self.undecided += 1
            raise

    def _is_impossible(self, requirements: Sequence[_Requirement]) -> bool:
        try:
            return self._trial(replace(self.problem, demands=list(chain(*requirements)))) is None
        except OutOfEffort:
            return False

    def _clash(
        self, given: Sequence[_Requirement], suspects: Sequence[_Requirement]
    ) -> list[_Requirement]:
        """The suspects that clash with `given`, none of them to spare (QuickXplain)."""
        if len(suspects) == 1:
            return list(suspects)
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        for half in (first, second):
            if self._is_impossible([*given, *half]):
                return self._clash(given, half)
        second = self._clash([*given, *first], second)
        return [*self._clash([*given, *second], first), *second]

    def _narrowed(self, demands: _Requirement, others: Sequence[_Requirement]) -> _Requirement:
        """The one value of an `each` that is at fault, or else all of them."""
        few = demands
        while len(few) > 1:
            halves = few[: len(few) // 2], few[len(few) // 2 :]
            half = next((own for own in halves if self._is_impossible([*others, own])), None)
            if half is None:
                return demands
            few = half
        return few

    def _reach(self, demand: Demand, others: Sequence[Demand]) -> str:
        if demand.kind in ("include", "conflict"):
            return ""
        if not demand.weights:
            return "; there is no such question to draw"
        is_choice = points_of_each(self.blueprint, demand)
        if (is_choice or demand.rule.measure == "count") and sum(
            demand.weights.values()
        ) < demand.low:
            count = len(demand.weights)
            return f"; there {'is' if count == 1 else 'are'} only {count}"
        if is_choice:
            return ""
        try:
            below = self._nearest(demand, others, 0, demand.low - 1, upwards=True)
            most = sum(demand.weights.values())
            above = self._nearest(demand, others, demand.high + 1, most, upwards=False)
        except OutOfEffort:
            return ""
        if below == 0 and above is not None and demand.kind == "budget":
            below = None
        totals = [exact(Fraction(t, demand.scale)) for t in (below, above) if t is not None]
        reach = "at most " if above is None else "no less than " if below is None else ""
        reach += " or ".join(totals)
        if others:
            return f"; the other{'s allow' if len(others) > 1 else ' allows'} {reach}"
        return f"; its {amount(Fraction(len(demand.weights)), 'count')} can make {reach}"

    def _nearest(
        self, demand: Demand, others: Sequence[Demand], low: int, high: int, upwards: bool
    ) -> int | None:
        """The highest or lowest total from `low` to `high` that `others` allow."""
        best = None
        width = 0
        while low <= high:
            # Look next to the bound first, where the answer usually is; then halve the rest.
            width = min(width, high - low) if best is None else (high - low) // 2
            start, end = (high - width, high) if upwards else (low, low + width)
            probe = replace(demand, low=start, high=end)
            slots = self._trial(replace(self.problem, demands=[*others, probe]))
            if slots is None:
                low, high = (low, start - 1) if upwards else (end + 1, high)
                width = 4 * width + 1
            else:
                best = probe.total(slots)
                low, high = (best + 1, high) if upwards else (low, best - 1)
        return best

    def _withheld(self, clash: Sequence[Demand]) -> str:
        """A fix, if secret or draft questions would settle this clash."""
        bank, blueprint = self.bank, self.blueprint
        if not (bank.drafts or any(question.secret for question in bank.questions)):
            return ""
        with_drafts = replace(bank, questions=(*bank.questions, *bank.drafts))
        open_plan = replace(blueprint, secret=True)
        secret = "secret questions, which only a blueprint with `secret: true` draws"
        drafts = "drafts, which are never drawn"
        names = set(map(_name, clash))
        for wider_bank, plan, kind in (
            (bank, open_plan, secret),
            (with_drafts, blueprint, drafts),
            (with_drafts, open_plan, f"drafts and {secret}"),
        ):
            with suppress(QbankError, OutOfEffort):
                wider = pose(wider_bank, plan)
                if len(wider.questions) == len(self.problem.questions):
                    continue
                kept = [d for d in wider.demands if _name(d) in names or d.kind == "conflict"]
                if slots := self._trial(replace(wider, demands=kept)):
                    needed = {wider.questions[at] for _, at in slots} - set(self.problem.questions)
                    return (
                        f"it would work with {kind}: {', '.join(sorted(q.id for q in needed)[:5])}"
                    )
        return ""


def _requirements(demands: Sequence[Demand]) -> list[_Requirement]:
    return [list(own) for _, own in groupby(demands, lambda demand: id(demand.rule))]


def _name(demand: Demand) -> tuple[object, ...]:
    """The same for the same demand on a larger pool."""
    rule = demand.rule
    return demand.kind, demand.section, demand.about, rule.measure, rule.low, rule.high
