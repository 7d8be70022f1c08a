"""One topic or concept under two spellings."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, rule, value_span
from qbank.model.bank import Bank
from qbank.model.filters import topic_levels

_LONG_WORD = 8
_USUAL = 5


def _folded(name: str) -> str:
    """Without what never tells two names apart: case, accents, hyphens, -ize and plurals."""
    name = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", name.casefold()))
    name = name.replace("iz", "is").replace("&", "and")
    # Statistics and HTTPS are no plurals, and III has no letter doubled by mistake.
    name = re.sub(r"(?<=[a-z]{3})(?<!ic|tp)s\b", "", name)
    name = re.sub(r"(?<=[a-z]{2})([a-hj-wyz])\1(?=[a-z])", r"\1", name)
    return re.sub(r"(?<!\d)[\s_–-]+|[\s_–-]+(?!\d)", "", name)


def _slips(name: str) -> Iterator[str]:
    """What a slip of the finger makes of it: two letters swapped, or one lost from a long word."""
    for word in re.finditer(r"[^\W\d_]{6,30}", name):
        for at in range(word.start() + 1, word.end() - 1):
            yield name[:at] + name[at + 1] + name[at] + name[at + 2 :]
            if len(word[0]) > _LONG_WORD:
                yield name[:at] + name[at + 1 :]


def _misspellings(uses: dict[str, list[Node]]) -> Iterator[tuple[str, str]]:
    """Each name with the more usual one that it resembles; among equals, the earlier one."""
    exact: dict[str, str] = {}
    slipped: dict[str, str] = {}
    for name in sorted(uses, key=lambda name: -len(uses[name])):
        parent, _, last = name.rpartition("/")
        key = f"{parent}/{_folded(last)}"
        slips = [f"{parent}/{slip}" for slip in _slips(last[:100].casefold())]
        typed = f"{parent}/{last.casefold()}"
        usual = (
            exact.get(key) or slipped.get(typed) or next(filter(None, map(exact.get, slips)), "")
        )
        if not usual and len(uses[name]) == 1:
            # One letter for another is often another word (alkanes, alkenes): demand more.
            near = (slipped.get(slip, "") for slip in slips[6:] if len(slip) < len(typed))
            usual = next((other for other in near if len(uses.get(other, ())) >= _USUAL), "")
        if usual:
            yield name, usual
        else:
            exact[key] = exact[typed] = name
            slipped.update(dict.fromkeys(slips, name))


@rule(
    "similar-names",
    example="""
    - {id: slope, type: numeric, topic: Regression, text: Find the slope of $2x$., answer: 2}
    - {id: level, type: numeric, topic: Regresion, text: Find $2x + 3$ at 0., answer: 3}
    """,
    fixed="""
    - {id: slope, type: numeric, topic: Regression, text: Find the slope of $2x$., answer: 2}
    - {id: level, type: numeric, topic: Regression, text: Find $2x + 3$ at 0., answer: 3}
    """,
    across_files=True,
)
def similar_names(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Two topics or concepts differ only by case, accents, hyphens, a plural or a slip of the
    finger. Filters then miss questions, and Moodle and Anki get two categories for one.

    Names that differ in a number ("L01", "L02"; "Type I", "Type II") are left alone, and so are
    concepts that the settings list.
    """
    uses: dict[str, dict[str, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for node in nodes:
        if node.is_top:
            for level in topic_levels(node.question.topic):
                uses["topic"][level].append(node)
            for concept in () if bank.settings.concepts else node.question.concepts:
                uses["concept"][concept].append(node)
    for facet, names in uses.items():
        for name, usual in _misspellings(names):
            node = names[name][0]
            yield node.hit(
                value_span(node.question.span, facet, name.rpartition("/")[2]),
                f'the {facet} "{name}" looks like another spelling of "{usual}"',
                f"if they are the same, write {usual}",
            )
