"""Every warning, in the order of the rule reference."""

from collections.abc import Iterator

from qbank.linter import (
    answers,
    cues,
    duplicates,
    figures,
    keys_drawn,
    keys_typed,
    labels,
    names,
    positions,
    prose,
    results,
    targets,
    text,
    text_markup,
)
from qbank.linter.rule import Hit, Node, Rule, rule, value_span
from qbank.model.bank import Bank
from qbank.model.findings import suggest
from qbank.model.source import Span


@rule(
    "ignore-unknown",
    example="""
    - {id: sum, type: numeric, text: Add 2 and 3., answer: 5, ignore: near-duplicates}
    """,
    fixed="""
    - {id: sum, type: numeric, text: Add 2 and 3., answer: 5, ignore: near-duplicate}
    """,
)
def ignore_unknown(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """`ignore` names something that is not on this page, so it switches nothing off."""
    known = [rule.name for rule in RULES]
    places: list[tuple[frozenset[str], Span, str | None]]
    places = [(bank.settings.ignore, bank.settings.span, None)]
    for node in nodes:
        question, lineage = node.question, node.lineage
        if question.ignore:
            inherited = lineage[-2].ignore if len(lineage) > 1 else frozenset()
            places.append((question.ignore - inherited, question.span, lineage[0].id))
    for ignored, span, owner in places:
        for name in ignored.difference(known):
            yield Hit(
                value_span(span, "ignore", name),
                f"there is no warning called {name} (errors cannot be ignored)",
                suggest(name, known, is_keyword=True),
                owner,
            )


_GROUPS = (
    answers,
    keys_typed,
    keys_drawn,
    positions,
    labels,
    cues,
    duplicates,
    names,
    prose,
    text,
    text_markup,
    figures,
    targets,
    results,
)
RULES: tuple[Rule, ...] = (
    *(rule for group in _GROUPS for rule in vars(group).values() if isinstance(rule, Rule)),
    ignore_unknown,
)
