"""`\\ref` and typed labels, which must still point at the same thing in any paper."""

import re
from collections.abc import Callable
from html import escape

from qbank.importers.entry import Entry
from qbank.importers.latex.blocks import float_word
from qbank.importers.latex.document import Document, Label
from qbank.importers.latex.tokens import split, tokenise
from qbank.importers.markup.texts import MATH, RAW_END, RAW_START, raw

COMMANDS = {"\\ref", "\\eqref", "\\autoref", "\\cref", "\\Cref", "\\vref"}
_MARK = re.compile(r"(\(?)<ref command=(\w+) name=([\w.:-]+)></ref>(\)?)")
_NUMBERED = re.compile(r"\\\[(\\begin\{(equation|multline|\w+)\})(.*)(\\end\{\w+\})\\\]", re.DOTALL)
_LABEL = re.compile(r"\\(label|eqref)\s*\{([^{}]*)\}")
_NOT_PROSE = re.compile(
    rf"({MATH.pattern}|<(?P<tag>code|pre)\b.*?</(?P=tag)>|{RAW_START}.*?{RAW_END})", re.DOTALL
)
_TYPED_NUMBER = re.compile(
    r"(?P<word>\b(?:equations?|eqs?\.|gleichung|équation|ecuación|likning)\s)?"
    r"(?<![\w)])\((?P<number>[0-9]{1,3})\)",
    re.IGNORECASE,
)
_PART_WORD = (
    r"(?:sub-?)?parts?|questions?|teil(?:aufgaben?|e)?|aufgaben?|parties?|apartados?|partes?"
    r"|del|(?:del)?oppgave"
)
_LEADS_TO_PART = (
    r"in|from|to|of|for|see|use|using|with|than|like|repeat|by|aus|von|zu|bei|siehe|de|du|en|dans"
    r"|à|voir|i|fra"
)
_ONE = r"(?:\(?(?:[a-l]|[ivx]{1,4})\))(?: ?\([ivx]{1,4}\))?"
_TYPED_PART = re.compile(
    rf"(?i:\b(?:{_PART_WORD}|{_LEADS_TO_PART}))\s+{_ONE}"
    rf"(?:(?:\s*[,–-]\s*|,?\s+(?:and|or|to|und|et|y|og)\s+){_ONE})*"
    rf"|(?i:\b(?:{_PART_WORD}))\s+(?:[b-h]\b|i{{2,3}}\b|[ai](?=[,.;:?]|\s*$))"
)
_IN_CHAIN = re.compile(rf"(?<!\w){_ONE}|(?<=\s)[a-i]{{1,3}}$")
_OPENS_LINE = re.compile(rf"(?:^|(?<=<div>)|(?<=</div>)|(?<=<br>))\s*({_ONE})")


def name_of(label: str) -> str:
    return re.sub(r"[^\w.:-]+", "-", label.strip()) or "-"


def mark(command: str, labels: str) -> str:
    """What stands in a text until every label is known."""
    names = labels.split(",") if command.lower() == "\\cref" else [labels]
    return ", ".join(f"<ref command={command[1:]} name={name_of(name)}></ref>" for name in names)


def numbered(formula: str, document: Document, entry: Entry) -> str:
    """With a label on each row that LaTeX numbers, since a text may type that number."""
    formula = _LABEL.sub(lambda found: f"\\{found[1]}{{{name_of(found[2])}}}", formula)
    for found in _LABEL.finditer(formula):
        if found[1] == "label":
            document.labels[found[2]] = Label(entry=entry, kind="equation", shown="")
    if not (display := _NUMBERED.fullmatch(formula)):
        return formula
    breaks = set() if display[2] in ("equation", "multline") else {"\\\\"}
    rows = []
    for end, tokens in split(tokenise(display[3]), breaks):
        row = "".join(tokens)
        if row.strip() and not re.search(r"\\(?:nonumber|notag|tag)\b", row):
            number = str(document.next_number("equation"))
            given = re.search(r"\\label\{([^{}]*)\}", row)
            document.equations[number] = entry, given[1] if given else f"equation--{number}"
            row += "" if given else f"\\label{{equation--{number}}}"
        rows.append(end + row)
    return f"\\[{display[1]}{''.join(rows)}{display[4]}\\]"


def without_idle_labels(html: str) -> str:
    """Those that `numbered` gave."""
    return re.sub(r"\\label\{equation--[0-9]+\}", "", html)


def _in_prose(html: str, change: Callable[[str], str]) -> str:
    pieces, done = list[str](), 0
    for found in _NOT_PROSE.finditer(html):
        pieces += change(html[done : found.start()]), found[0]
        done = found.end()
    return "".join([*pieces, change(html[done:])])


def with_part_marks(html: str, find: Callable[[list[str]], str], is_summary: bool) -> str:
    """Typed labels as `[[@id]]`. In a summary, a label that opens a line is a part's too."""

    def one(found: re.Match[str]) -> str:
        id = find(re.findall("[a-z]+", found[0]))
        return (
            f" {raw(f'[[@{id}]]')}".lstrip("" if found[0][0].isspace() else " ") if id else found[0]
        )

    def chains(prose: str) -> str:
        return _TYPED_PART.sub(lambda found: _IN_CHAIN.sub(one, found[0]), prose)

    return _in_prose(_OPENS_LINE.sub(one, html) if is_summary else html, chains)


class References:
    """Those of one question."""

    def __init__(self, document: Document, entry: Entry) -> None:
        self.document = document
        self.entry = entry
        self.floats: dict[str, None] = {}
        """Figures and tables that it needs from elsewhere."""

    def resolved(self, html: str) -> str:
        html = _in_prose(html, lambda prose: _TYPED_NUMBER.sub(self._typed_number, prose))
        return _MARK.sub(self._reference, html)

    def _typed_number(self, found: re.Match[str]) -> str:
        entry, label = self.document.equations.get(found["number"], (None, ""))
        # A number that opens a line, or that follows nothing, labels an item.
        is_item = not re.search(r"[\w,]\s*$", found.string[: found.start()][-5:])
        if self.document.is_within(entry, self.entry) and (found["word"] or not is_item):
            return (found["word"] or "") + raw(f"\\eqref{{{label}}}")
        if entry and found["word"]:
            self.entry.flaw(f"{found[0]} stands outside this question; copy it here")
        return found[0]

    def _reference(self, found: re.Match[str]) -> str:
        opener, command, name, closer = found.groups()
        label = self.document.labels.get(name)
        is_own = label and self.document.is_within(label.entry, self.entry)
        if label and not is_own and label.content:
            self.floats[label.content] = None
        elif not label or not is_own or label.kind == "question":
            place = "stands on a whole question or outside this one" if label else "is nowhere"
            self.entry.flaw(f"the label of \\{command}{{{name}}} {place}; say what is meant")
            return f"{opener}<code class=unknown>\\{command}{{{escape(name)}}}</code>{closer}"
        shown = raw(f"\\eqref{{{name}}}") if label.kind == "equation" else label.shown
        if label.kind in ("equation", "part") and opener and closer:
            return shown  # It prints its own brackets.
        if command not in ("ref", "eqref"):
            is_float = label.kind in ("figure", "table")
            word = float_word(label.kind, self.document.language) if is_float else label.kind
            shown = f"{word}\xa0{shown}"
        return opener + shown + ("" if label.kind == "part" and not opener else closer)
