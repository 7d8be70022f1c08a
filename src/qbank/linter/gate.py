"""What a build or an export must hear from the linter before it writes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from qbank.linter.catalogue import RULES
from qbank.linter.labels import part_label
from qbank.linter.rule import nodes_of
from qbank.linter.run import in_order, warnings
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import Finding, QbankError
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
    printed = (node for item in items for node in nodes_of(item.question, printed=item))
    found += part_label.findings(printed, bank)
    stops = {(f.rule, f.span.path, f.span.start): f for f in reversed(found) if f.stops}
    if errors := in_order([replace(finding, severity="error") for finding in stops.values()]):
        raise QbankError(_stop_message(errors), errors)
    if not found:
        return []
    return [f"These questions have {counted(len(in_order(found)), 'warning')}; see `qbank lint`."]


def _stop_message(errors: Sequence[Finding]) -> str:
    owned = [finding for finding in errors if finding.id]
    if not owned:
        return (
            "stopped at the blueprint; nothing was written. If it is right as it stands, name the "
            f"finding in qbank.yaml, as in `lint: {{ignore: {errors[0].rule}}}`"
        )
    count = counted(len({finding.id for finding in owned}), "question")
    return (
        f"stopped at {count}; nothing was written. Where a question is right as it stands, "
        f"name the finding on it, as in `ignore: {owned[0].rule}`"
    )
