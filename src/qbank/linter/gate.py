"""What a build or an export must hear from the linter before it writes."""

from collections.abc import Iterable
from dataclasses import replace

from qbank.linter.catalogue import RULES
from qbank.linter.run import in_order, warnings
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import QbankError
from qbank.model.numbers import counted
from qbank.model.paper import Item, numbered
from qbank.model.questions import Question


def pass_gate(
    bank: Bank, written: Iterable[Item | Question], blueprint: Blueprint | None = None
) -> list[str]:
    """Raises QbankError if a question is stopped; else gives a note on the other warnings.

    `written` holds every copy that will be written: as an item if it is on a paper.
    """
    items = [one if isinstance(one, Item) else numbered(one) for one in written]
    ids = {item.question.id for item in items}
    bank = replace(
        bank,
        questions=tuple(question for question in bank.questions if question.id in ids),
        blueprints={blueprint.name: blueprint} if blueprint else {},
    )
    rules = [rule for rule in RULES if rule.in_builds]
    found = list(warnings(bank, rules))
    # The bank holds one sample of a question with `vars`; other numbers may be at fault.
    copies = {(q.id, q.numbers): q for item in items if (q := item.question).numbers}
    drawn = replace(bank, questions=tuple(copies.values()), blueprints={})
    found += warnings(drawn, (rule for rule in rules if rule.stops))
    stops = {(f.rule, f.span.path, f.span.start): f for f in reversed(found) if f.stops}
    if errors := in_order([replace(finding, severity="error") for finding in stops.values()]):
        count = counted(len({finding.id for finding in errors}), "question")
        raise QbankError(
            f"stopped at {count}; nothing was written. Where a question is right as it stands, "
            f"name the finding on it, as in `ignore: {errors[0].rule}`",
            errors,
        )
    if not found:
        return []
    return [f"These questions have {counted(len(in_order(found)), 'warning')}; see `qbank lint`."]
