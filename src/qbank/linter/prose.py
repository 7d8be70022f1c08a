"""Text that will not print, or be read aloud, as its author meant."""

import re
from collections.abc import Iterator
from itertools import islice

from qbank.formula.units import Notation, is_unit_command
from qbank.linter.rule import Hit, Node, rule
from qbank.linter.text import place_of, texts_of
from qbank.model import text as tree
from qbank.model.bank import Bank
from qbank.model.questions import Numeric, Short

_COMMAND = re.compile(r"\\[A-Za-z]{2,}|(?<=\d)\\%|(?<=\w)\\[_&](?=\w)|(?<= )\\[&%](?= )|(?<=\d)\\,")
_PATH = re.compile(r"""["'(]?(?:[A-Za-z]:|\.\.?|~|%\w+%|\\|HK\w+)\\""")
_MARKED_UP = re.compile(r"`.+`|\$.*[\\^_].*\$|\$\w\$")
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
    "newline": "a backslash at the end of the line",
    "par": "an empty line",
    "ldots": "…",
    "dots": "…",
    "LaTeX": "LaTeX",
    "%": "%",
    "&": "&",
    "_": "_",
    ",": "a space",
    **dict.fromkeys(("underline", "uline"), "[words]{.underline}"),
    "sout": "[words]{.strike}",
    "textcolor": "[words]{color=red}",
    "textsuperscript": "[words]{.sup}",
    "textsubscript": "[words]{.sub}",
    "label": "it inside a displayed formula",
    "footnote": "the note in brackets",
    "cite": "the reference in words",
    **dict.fromkeys(("SIlist", "qtylist", "numlist"), r"a \qty or \num for each number"),
}
_ENVIRONMENTS = {
    "figure": "![what it shows](figure.pdf), naming a picture file,",
    "itemize|description": "lines that start with - ",
    "enumerate": "lines that start with 1. and 2.",
    "tabular|table": "rows of | cells |, with |---|---| under the first",
    "verbatim|lstlisting|minted": "a line of ``` above and below the code",
    "quote|quotation": "lines that start with > ",
}
_TIKZ = re.compile(r"\\(?:begin *\{(?:tikzpicture|circuitikz|axis)|chemfig|tikz\b)")
_LAYOUT = ("noindent", "newpage", "medskip", "bigskip", "smallskip", "hfill", "centering")


def _latex_help(found: re.Match[str], notation: Notation) -> str | None:
    """None for what is not LaTeX, such as a Windows path or a regular expression."""
    from qbank.formula import quantities, vocabulary
    from qbank.formula.constructs import HANDLERS
    from qbank.formula.symbols import SYMBOLS

    command, prose = found[0], found.string
    before = prose[max(0, found.start() - 200) : found.start()]
    word = before.rpartition(" ")[2]
    if _PATH.match(word + "\\") or re.search(r"\b[A-Za-z]:\\", before) or word.endswith("\\"):
        return None
    if _TIKZ.match(prose, found.start()):
        return "move it under figures: {name: {tikz: …}}, and write ![what it shows](#name) here"
    if command in (r"\ref", r"\eqref"):
        return r"give exactly one display of this question that \label; for a part, write [[@id]]"
    if command in quantities.HANDLERS:
        return r"put its arguments in braces, as in \qty{9.81}{m/s^2}"
    if command[1:] in _MARKDOWN:
        return f"write {_MARKDOWN[command[1:]]} instead"
    for names, markdown in _ENVIRONMENTS.items() if command == r"\begin" else ():
        if re.match(rf" *\{{(?:{names})", prose[found.end() : found.end() + 20]):
            return f"write {markdown} instead"
    if command[1:] in _LAYOUT:
        return "remove it; qbank lays out the page"
    if re.search(r"[A-Za-z]{3}$", word) and not prose.startswith("{", found.end()):
        return None
    if command not in SYMBOLS and is_unit_command(command, notation):
        return r"write the whole quantity, as in \qty{3}{\metre\per\second}"
    if any(command in known for known in (SYMBOLS, HANDLERS, vocabulary.FUNCTIONS)):
        return "put the formula between dollar signs: $…$"
    if prose.startswith("{", found.end()):
        return "write it in Markdown or as a $formula$, unless the command itself is to be shown"
    return None


@rule(
    "latex-in-prose",
    example=r"""
    - id: significance
      type: numeric
      text: With \alpha = 0.05, how many of 100 true hypotheses do you expect to reject?
      answer: 5
    """,
    fixed=r"""
    - id: significance
      type: numeric
      text: With $\alpha = 0.05$, how many of 100 true hypotheses do you expect to reject?
      answer: 5
    """,
    stops=True,
)
def latex_in_prose(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    r"""A LaTeX command stands outside a formula, where it is printed as typed, backslash and all.
    Quantities such as `\qty{3}{m}`, code, and paths such as `C:\temp` are left alone.
    """
    for text, owner in texts_of(nodes, bank):
        if "\\" not in text.source:
            continue
        pieces = [prose for prose in tree.prose(text.blocks) if "\\" in prose]
        commands = (found for prose in pieces for found in _COMMAND.finditer(prose))
        given = set()
        for found in islice(commands, _COMMANDS_TRIED):
            if (help := _latex_help(found, bank.macros.notation)) and help not in given:
                given.add(help)
                message = f"{found[0]} is outside a formula, so it prints as typed"
                yield Hit(place_of(found, text), message, help, owner)
                if found[0] == r"\begin":
                    break  # What it holds goes with it.
    for node in nodes:
        unit = body.unit if isinstance(body := node.question.body, Numeric) else tree.NO_TEXT
        if any("^" in prose for prose in tree.prose(unit.blocks)):
            help = r"write the power as in m/s^2 or \unit{Hz^{1/2}}"
            yield node.hit(unit.span, "the ^ of this unit prints as typed", help)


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
    signs too.
    """
    for node in nodes:
        if not isinstance(body := node.question.body, Short):
            continue
        for answer in body.answers:
            if _MARKED_UP.fullmatch(answer.text):
                message = f"a student would have to type the {answer.text[0]} signs too"
                yield node.hit(answer.span, message, "write the answer as it is typed")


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
    for text, owner in texts_of(nodes, bank):
        for figure in text.walk() if "![" in text.source else ():
            if isinstance(figure, tree.Figure) and not figure.alt.strip():
                help = "describe it in the brackets, without giving the answer away"
                yield Hit(figure.span, "this figure has no description", help, owner)
