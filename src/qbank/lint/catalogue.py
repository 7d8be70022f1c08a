"""Every warning, in the order of the rule reference."""

from collections.abc import Iterator

from qbank.lint import cues, duplicates, names, positions, prose, targets
from qbank.lint.rule import Hit, Node, Rule, rule, value_span
from qbank.model.bank import Bank
from qbank.model.findings import suggest
from qbank.model.source import Span


@rule(
    "ignore-unknown",
    example="""
    - {id: sum, type: numeric, text: Add 2 and 3., answer: 5, ignore: near-duplicates}
    """,
    mended="""
    - {id: sum, type: numeric, text: Add 2 and 3., answer: 5, ignore: near-duplicate}
    """,
)
def ignore_unknown(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """`ignore` names something that is not on this page, so it switches nothing off."""
    known = [rule.name for rule in RULES]
    places: list[tuple[frozenset[str], Span, str | None]]
    places = [(bank.settings.ignore, bank.settings.span, None)]
    for question, lineage in nodes:
        if question.ignore:
            inherited = lineage[-2].ignore if len(lineage) > 1 else frozenset()
            places.append((question.ignore - inherited, question.span, lineage[0].id))
    for ignored, span, owner in places:
        for name in ignored.difference(known):
            yield Hit(
                value_span(span, "ignore", name),
                f"there is no warning called {name} (errors cannot be ignored)",
                suggest(name, known),
                owner,
            )


RULES: tuple[Rule, ...] = (
    positions.option_letter,
    positions.all_of_the_above,
    cues.long_right_option,
    cues.longest_is_right,
    cues.true_false_lean,
    cues.absolute_words,
    duplicates.near_duplicate,
    names.similar_names,
    prose.latex_in_prose,
    prose.unfenced_code,
    prose.markup_in_answer,
    prose.figure_alt,
    targets.moodle_limit,
    targets.print_limit,
    ignore_unknown,
)
