"""Text that may lose something, or change its meaning, on the way to the student."""

import re
from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, doubts, rule
from qbank.model import text as tree
from qbank.model.bank import Bank
from qbank.model.questions import Short
from qbank.model.source import Span

_HOLE = re.compile(r"(?<!<)<<(?=[A-Za-z_(\d-])[\w .:,+*/^()%-]{1,80}(?<! )>>(?!>)")
_STEREOTYPE = re.compile(
    r"<<(?:interface|abstract|enum|enumeration|includes?|extends?|uses?|create|destroy|actor"
    r"|entity|boundary|control|component|subsystem|stereotype)>>",
    re.I,
)


def texts_of(nodes: list[Node], bank: Bank) -> Iterator[tuple[tree.Text, str | None]]:
    """Those of the questions and the blueprints, each with its question's id."""
    for node in nodes:
        for text in node.texts:
            yield text, node.lineage[0].id
    for blueprint in bank.blueprints.values():
        headings = (text for s in blueprint.sections for text in (s.title, s.text))
        for text in (blueprint.title, blueprint.instructions, blueprint.appendix, *headings):
            yield text, None


def place_of(found: re.Match[str], text: tree.Text) -> Span:
    """Sought with its surroundings, so as not to point at the same in a formula or in code."""
    around = found.string[max(0, found.start() - 6) : found.end() + 6]
    return text.span.find(around).find(found[0])


def text_doubts(nodes: list[Node], bank: Bank, name: str) -> Iterator[Hit]:
    yield from doubts(nodes, name)
    for text, owner in texts_of(nodes, bank):
        for doubt in text.doubts:
            if doubt.rule == name:
                yield Hit(doubt.span, doubt.message, doubt.help, owner)


@rule(
    "swallowed-key",
    example="""
    - id: sum
      type: numeric
      text: |
        Add 2 and 3.
        solution: Count on from 2.
      answer: 5
    """,
    fixed="""
    - id: sum
      type: numeric
      text: |
        Add 2 and 3.
      solution: Count on from 2.
      answer: 5
    """,
    stops=True,
)
def swallowed_key(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A key is indented so far that it is a line of the text above. A solution would then print on
    the exam, and `secret: true` would have no effect. Fenced code is left alone, and so is a key
    that the question has as well.
    """
    return text_doubts(nodes, bank, "swallowed-key")


@rule(
    "cut-text",
    example="""
    - id: comment
      type: numeric
      text: What is x after the line x = 1  # + 2 has run?
      answer: 1
    """,
    fixed="""
    - id: comment
      type: numeric
      text: 'What is x after the line `x = 1  # + 2` has run?'
      answer: 1
    """,
    stops=True,
)
def cut_text(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A sentence seems to go on after a `#`, where YAML ends it. A comment after a finished
    sentence, or after a text in quotes, is left alone.
    """
    return text_doubts(nodes, bank, "cut-text")


@rule(
    "wrapped-line",
    example="""
    - id: change
      type: numeric
      text: |
        Work out 50 + 7
        - 20 in your head.
      answer: 37
    """,
    fixed="""
    - id: change
      type: numeric
      text: |
        Work out 50 + 7 -
        20 in your head.
      answer: 37
    """,
    stops=True,
)
def wrapped_line(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A sentence is wrapped just before `-`, `+`, `*`, `>` or `1.`, which then starts a list or a
    quote and loses its meaning. A list after an empty line is left alone, unless it mixes `+` and
    `-`. So is a list after a colon, unless its only item starts with a number.
    """
    return text_doubts(nodes, bank, "wrapped-line")


@rule(
    "dollar-signs",
    example="""
    - {id: copy, type: short, text: 'What does $a=$b do in PHP?', answer: assigns}
    """,
    fixed="""
    - {id: copy, type: short, text: 'What does `$a=$b` do in PHP?', answer: assigns}
    """,
    stops=True,
)
def dollar_signs(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Two dollar signs make a formula, but look like those of variables or of regular expressions.
    Prices and a spreadsheet's `$A$1` print as typed.
    """
    return text_doubts(nodes, bank, "dollar-signs")


@rule(
    "unfenced-code",
    example="""
    - id: loop
      type: numeric
      text: |
        What is the last number printed?

            for i in range(3):
                print(i)
      answer: 2
    """,
    fixed="""
    - id: loop
      type: numeric
      text: |
        What is the last number printed?

        ```python
        for i in range(3):
            print(i)
        ```
      answer: 2
    """,
    stops=True,
)
def unfenced_code(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Lines look like code, but have no fence around them, so they are joined into a paragraph.
    Lines of a formula or of a list are left alone.
    """
    return text_doubts(nodes, bank, "unfenced-code")


@rule(
    "missing-vars",
    example="""
    - {id: element, type: short, text: Name element number <<n>>., answer: helium}
    """,
    fixed="""
    - {id: element, type: short, text: Name element number 2., answer: helium}
    """,
    stops=True,
)
def missing_vars(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """`<<n>>` stands in a question without `vars`, so it prints as typed. Code, and UML's
    stereotypes such as `<<interface>>`, are left alone.
    """
    fixed = [node for node in nodes if not node.lineage[0].randomizer]
    places = []
    for text, owner in texts_of(fixed, bank):
        if "<<" in text.source:
            formulas = (node.tex for node in text.walk() if isinstance(node, tree.Math))
            places.append(("\n".join([*tree.prose(text.blocks), *formulas]), text.span, owner))
    for node in fixed:
        if isinstance(body := node.question.body, Short):
            places += ((answer.text, answer.span, node.lineage[0].id) for answer in body.answers)
    for typed, span, owner in places:
        if hole := _HOLE.search(_STEREOTYPE.sub("", typed)):
            message = f"{hole[0]} prints as typed, since there are no vars"
            help = "add vars to the question, or write the value; code goes in `backticks`"
            yield Hit(span.find(hole[0]), message, help, owner)
