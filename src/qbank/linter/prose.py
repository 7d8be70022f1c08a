"""Text that will not print, or be read aloud, as its author meant."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from qbank.linter.rule import Hit, Node, rule
from qbank.model import text as tree
from qbank.model.bank import Bank
from qbank.model.questions import Short

_COMMAND = re.compile(r"\\[A-Za-z]{2,}|(?<=\d)\\%|(?<=\w)\\[_&](?=\w)|(?<= )\\[&%](?= )")
_PATH = re.compile(r"""["'(]?(?:[A-Za-z]:|\.\.?|~|%\w+%|\\|HK\w+)\\""")
_CODE = re.compile(r"\w\(|[;{}]$|[;{] | [-+*/]?= |\b(?:FROM|WHERE|JOIN)\b")
_MARKED_UP = re.compile(r"`.+`|\$.*[\\^_].*\$|\$\w\$")
_NUMBER_LIST = re.compile(r"(?<= )\[ ?-?\d+(?:, *-?\d+)+ ?\]")
_COMMANDS_TRIED = 200
_MARKDOWN = {
    "textbf": "**bold**",
    "emph": "*emphasis*",
    "textit": "*emphasis*",
    "texttt": "`code`",
    "verb": "`code`",
    "item": "a line that starts with - ",
    "includegraphics": "![what it shows](figure.png)",
    "href": "[text](https://…)",
    "url": "[text](https://…)",
    "newline": "an empty line",
    "par": "an empty line",
    "ldots": "…",
    "dots": "…",
    "LaTeX": "LaTeX",
    "%": "%",
    "&": "&",
    "_": "_",
}
_LAYOUT = ("noindent", "newpage", "medskip", "bigskip", "smallskip", "hfill", "centering")


def _texts(nodes: list[Node], bank: Bank) -> Iterator[tuple[tree.Text, str | None]]:
    for node in nodes:
        for text in node.question.texts():
            yield text, node.lineage[0].id
    for blueprint in bank.blueprints.values():
        headings = (text for s in blueprint.sections for text in (s.title, s.text))
        for text in (blueprint.title, blueprint.instructions, *headings):
            yield text, None


def _prose(nodes: Iterable[tree.Block | tree.Inline]) -> Iterator[str]:
    """The strings that hold a backslash, outside code."""
    in_code = 0
    for node in tree.walk(nodes):
        if in_code:
            in_code -= 1
        elif type(node) is str:
            if "\\" in node:
                yield node
        elif type(node) in (tree.Code, tree.CodeBlock):
            in_code = len(node.content)  # type: ignore[union-attr]


def _latex_help(found: re.Match[str]) -> str | None:
    """None for what is not LaTeX, such as a Windows path or a regular expression."""
    from qbank.formula import vocabulary
    from qbank.formula.constructs import HANDLERS
    from qbank.formula.symbols import SYMBOLS

    command, prose = found[0], found.string
    before = prose[max(0, found.start() - 200) : found.start()]
    word = before.rpartition(" ")[2]
    if _PATH.match(word + "\\") or re.search(r"\b[A-Za-z]:\\", before) or word.endswith("\\"):
        return None
    if command[1:] in _MARKDOWN:
        return f"write {_MARKDOWN[command[1:]]} instead"
    if command[1:] in _LAYOUT:
        return "remove it; qbank lays out the page"
    if re.search(r"[A-Za-z]{3}$", word) and not prose.startswith("{", found.end()):
        return None
    if any(command in known for known in (SYMBOLS, HANDLERS, vocabulary.FUNCTIONS)):
        return "put the formula between dollar signs: $…$"
    if prose.startswith("{", found.end()):
        return "outside $…$ the text is Markdown; to show a command, put it in `backticks`"
    return None


@rule(
    "latex-in-prose",
    example=r"""
    - id: significance
      type: numeric
      text: With \alpha = 0.05, how many of 100 \emph{true} hypotheses do you expect to reject?
      answer: 5
    """,
    fixed=r"""
    - id: significance
      type: numeric
      text: With $\alpha = 0.05$, how many of 100 *true* hypotheses do you expect to reject?
      answer: 5
    """,
)
def latex_in_prose(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    r"""A LaTeX command stands outside a formula, where it is printed as typed, backslash and all.

    Code, and paths such as `C:\temp`, are left alone.
    """
    for text, owner in _texts(nodes, bank):
        if "\\" not in text.source:
            continue
        commands = (found for prose in _prose(text.blocks) for found in _COMMAND.finditer(prose))
        for found in islice(commands, _COMMANDS_TRIED):
            if help := _latex_help(found):
                # With its surroundings, so as not to point at the same command in a formula.
                around = found.string[max(0, found.start() - 6) : found.end() + 6]
                span = text.span.find(around).find(found[0])
                yield Hit(
                    span, f"{found[0]} is outside a formula, so it prints as typed", help, owner
                )
                break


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
)
def unfenced_code(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """Indented lines look like code, but have no fence around them, so they are joined into a
    paragraph. Lines of a formula or of a list are left alone.
    """
    for text, owner in _texts(nodes, bank):
        if "\n  " not in text.source or any(isinstance(b, tree.ItemList) for b in text.blocks):
            continue
        paragraphs = (block for block in text.blocks if isinstance(block, tree.Paragraph))
        prose = [node for block in paragraphs for node in block.content if isinstance(node, str)]
        for above, line in pairwise(text.source.split("\n")):
            joined = " ".join([*above.split(), *line.split()])
            is_indented = above.strip() and line.startswith("  ") and line.strip()
            if is_indented and _CODE.search(joined) and any(joined in piece for piece in prose):
                message = "this line is joined to the one above, and loses its indent"
                help = "if it is code, put a line of ``` above and below it"
                yield Hit(text.span.find(line.strip()), message, help, owner)
                break


@rule(
    "markup-in-answer",
    example="""
    - id: constructor
      type: short
      text: Which method sets up a new object in Python?
      answer: '`__init__`'
    """,
    fixed="""
    - id: constructor
      type: short
      text: Which method sets up a new object in Python?
      answer: __init__
    """,
)
def markup_in_answer(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A `short` answer is plain text, so a student would have to type its backticks or dollar
    signs too. And without quotes, `[1, 2, 3]` is three answers, each of which earns the points.
    """
    for node in nodes:
        if not isinstance(body := node.question.body, Short):
            continue
        for answer in body.answers:
            if _MARKED_UP.fullmatch(answer.text):
                message = f"a student would have to type the {answer.text[0]} signs too"
                yield node.hit(answer.span, message, "write the answer as it is typed")
        first = body.answers[0].span
        if listed := _NUMBER_LIST.search(first.line_text, max(0, first.column - 3)):
            message = f"{listed[0]} is a list of answers: each number alone is right"
            yield node.hit(first, message, "put it in 'quotes', or each answer on a line")


@rule(
    "figure-alt",
    example="""
    - id: read-slope
      type: numeric
      text: What is the slope of this line? ![](line.svg)
      answer: 2
    """,
    fixed="""
    - id: read-slope
      type: numeric
      text: What is the slope of this line? ![A line through (0, 1) and (3, 7)](line.svg)
      answer: 2
    """,
)
def figure_alt(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A figure has no description. A student who uses a screen reader in Moodle, in Anki or on
    the practice page then has nothing to go by.
    """
    for text, owner in _texts(nodes, bank):
        for figure in text.walk() if "![" in text.source else ():
            if isinstance(figure, tree.Figure) and not figure.alt.strip():
                help = "describe it in the brackets, without giving the answer away"
                yield Hit(figure.span, "this figure has no description", help, owner)
