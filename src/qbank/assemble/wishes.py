"""A blueprint's demands in words."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from qbank.assemble.problem import Demand, mention
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.numbers import counted, exact
from qbank.model.paper import letter
from qbank.model.source import Span


def place(blueprint: Blueprint, section: int | None) -> str:
    if section is None or not blueprint.sectioned:
        return "the exam"
    if blueprint.numbering == "continuous":
        return f"Section {letter(section)}"
    return f"Problem {section + 1}"


def wish(bank: Bank, blueprint: Blueprint, demand: Demand) -> str:
    rule, where = demand.rule, place(blueprint, demand.section)
    if demand.kind == "include":
        worth = bank.by_id[demand.about].points
        return f"{where} must include {demand.about} ({amount(worth, 'points')})"
    if demand.kind == "conflict":
        return f"{demand.about} may not share an exam"
    if each := points_of_each(blueprint, demand):
        return (
            f"{where} needs {amount((rule.low or 0) / each, 'count')} of {amount(each, 'points')}"
        )
    if rule.measure == "facility":
        least, most = rule.low or Fraction(0), Fraction(100) if rule.high is None else rule.high
        bound = f"needs a facility of {exact(least)}% to {exact(most)}%"
    elif rule.high is None:
        bound = f"needs at least {amount(rule.low or Fraction(0), rule.measure)}"
    elif rule.low is None:
        bound = f"may have at most {amount(rule.high, rule.measure)}"
    else:
        low = "" if rule.low == rule.high else f"{exact(rule.low)} to "
        bound = f"needs {low}{amount(rule.high, rule.measure)}"
    return f"{where} {bound} with {demand.about}" if demand.about else f"{where} {bound}"


def joint_wish(bank: Bank, blueprint: Blueprint, demands: Sequence[Demand]) -> str:
    """Of all the demands that one rule makes."""
    first, count = demands[0], len({demand.about for demand in demands})
    rule = first.rule
    if count == 1 or not rule.each:
        return wish(bank, blueprint, first)
    values = "difficulties" if rule.each == "difficulty" else f"{rule.each}s"
    text = f"{wish(bank, blueprint, replace(first, about=''))} for each of {count} {values}"
    members = [at for demand in demands for at in demand.weights]
    if len(members) > len(set(members)) or rule.measure == "facility":
        return text
    sums = (exact(count * end) for end in dict.fromkeys((rule.low, rule.high)) if end is not None)
    return f"{text}, which makes {' to '.join(sums)}"


def points_of_each(blueprint: Blueprint, demand: Demand) -> Fraction | None:
    """For the budget of a section where students choose: what every question is worth."""
    plan = blueprint.sections[demand.section or 0]
    return plan.points / plan.choose if demand.kind == "budget" and plan.choose else None


def span_of(demand: Demand) -> Span:
    if demand.kind == "conflict":
        return mention(demand.rule.span, "conflicts", demand.about.split()[-1])
    return demand.rule.span


def amount(value: Fraction, measure: str) -> str:
    return counted(value, "question" if measure == "count" else measure.removesuffix("s"))
