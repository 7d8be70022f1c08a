"""Lists, tables, listings, floats and theorems, as HTML."""

import re
from dataclasses import replace
from html import escape
from textwrap import dedent
from typing import TYPE_CHECKING

from qbank.importers.entry import Entry
from qbank.importers.latex.formulas import columns_of
from qbank.importers.latex.tokens import Code, Stream, key_values, source_of, split
from qbank.importers.markup.elements import numeral, whole_number
from qbank.importers.markup.texts import has_content, words_of

if TYPE_CHECKING:
    from qbank.importers.latex.text import Renderer

LINE_POINTS = 450
_POINTS = {"pt": 1, "bp": 1, "mm": 2.845, "cm": 28.45, "in": 72.27, "em": 11, "ex": 5, "pc": 12}
_POINTS |= dict.fromkeys(("\\textwidth", "\\linewidth", "\\columnwidth"), LINE_POINTS)
_POINTS |= {"\\baselineskip": 14, "\\textheight": 650}
_LENGTH = re.compile(r"([0-9]{0,6}[.,]?[0-9]{0,9})\s*(\\?[a-z]+)")
_ALIGNMENTS = {"c": "center", "C": "center", "r": "right", "R": "right", "S": "right"}
_STYLES = {"alph": "a", "Alph": "A", "roman": "i", "Roman": "I", "arabic": "1"}
_USUAL_LABELS = ("1.", "(a)", "i.", "A.")
_FLOAT_WORDS = {
    "de": ("Abbildung", "Tabelle"),
    "fr": ("Figure", "Tableau"),
    "es": ("Figura", "Tabla"),
    "nb": ("Figur", "Tabell"),
    "pt": ("Figura", "Tabela"),
    "it": ("Figura", "Tabella"),
    "nl": ("Figuur", "Tabel"),
    "sv": ("Figur", "Tabell"),
}


def points_of(length: str) -> float:
    """0 for one that stretches or is computed."""
    found = _LENGTH.fullmatch(length.strip())
    if not found or found[2] not in _POINTS:
        return 0
    return (float(f"0{found[1].replace(',', '.')}") if found[1] else 1) * _POINTS[found[2]]


def float_word(kind: str, language: str) -> str:
    return _FLOAT_WORDS.get(language, ("Figure", "Table"))[kind == "table"]


def environment(name: str, stream: Stream, text: "Renderer") -> str:
    body = Stream(stream.environment(name))
    match name:
        case "quote":
            return text.tagged("blockquote", body.rest())
        case "itemize" | "description":
            body.optional()
            return items(body.rest(), {"\\item"}, text)
        case "enumerate":
            return _enumeration(body, text)
        case "figure" | "table":
            return _float(name, body, text)
        case "tabular" | "tabu" | "longtabu":
            if body.match(re.compile(r"\s*(?:to|spread)\b[^{]*")) and body.peek() != "{":
                body.argument()
            body.optional()
            return _table(columns_of(body.word()).replace("|", ""), body.rest(), text)
        case "theorem@":
            title, counter = str(text.html(body.argument())), body.word()
            number = str(text.document.next_number(title)) if counter else ""
            outer, text.place = text.place, replace(text.place, kind=title, shown=number)
            given = body.optional()
            title = f"{title} {number}".strip() + (f" ({text.html(given)})" if given else "")
            inside, text.place = text.html(body.rest()), outer
            return f"<div><b>{title}.</b> {inside}</div>"
    text.entry.flaw(f"the environment {name} has no counterpart; rewrite it, or make it a figure")
    return f"<pre class=unknown>{escape(source_of(body.rest()))}</pre>"


def listing(token: Code, entry: Entry) -> str:
    head = token.partition("\n")[0]
    if re.search("escapechar|escapeinside|mathescape|commandchars", head):
        entry.flaw("a listing has LaTeX inside it; write that part as code")
    lines = dedent(token.text.expandtabs(4)).strip("\n").rstrip().split("\n")
    if re.search(r"numbers *= *left|linenos(?! *= *false)", head):
        lines = [f"{at:>{len(str(len(lines)))}}  {line}" for at, line in enumerate(lines, 1)]
    language = f' class="language-{escape(token.language)}"' if token.language else ""
    return f"<pre{language}>" + escape("\n".join(lines)) + "</pre>"


def _enumeration(body: Stream, text: "Renderer") -> str:
    options = body.option()
    settings = key_values(options)
    short = next((key for key, value in settings.items() if not value and len(key) < 12), "")
    label = settings.get("label") or (short if re.search(r"\b[aAiI1]\b", short) else "")
    label = re.sub(r"\\(\w+)\s*(?:\*|\{enum\w+\})", lambda m: _STYLES.get(m[1], m[0]), label)
    label = re.sub(r"\\theenum\w+", "1", label)
    label = re.sub(r"\\[A-Za-z]+\s*|[{}]", "", label) or _USUAL_LABELS[text.list_depth % 4]
    tokens = body.rest()
    counted = re.search(r"\\setcounter\{enum\w+\}\{([0-9]{1,5})\}", source_of(tokens[:20]))
    start = whole_number(settings.get("start"), int(counted[1]) + 1 if counted else 1)
    if "resume" in options:
        text.entry.flaw("a list went on from an earlier one; check its numbers")
    text.list_depth += 1
    html = items(tokens, {"\\item"}, text, label, start)
    text.list_depth -= 1
    return html


def items(
    tokens: list[str], markers: set[str], text: "Renderer", label: str = "", start: int = 1
) -> str:
    """`label` is that of the first item, such as `(a)`; without one, items have bullets."""
    (_, before), *pieces = split(tokens, markers)
    style = re.search(r"\b[aAiI1]\b", label)
    html, number, outer = [str(text.html(before))], start, text.place
    for marker, piece in pieces:
        item = Stream(piece)
        own = item.optional() if marker == "\\item" else None
        if own is not None:
            html.append(f"<div>{text.tagged('b', own)} {text.html(item.rest())}</div>")
            continue
        shown = label
        if style:
            shown = label[: style.start()] + numeral(number, style[0]) + label[style.end() :]
            text.place = replace(outer, kind="item", shown=escape(shown.rstrip(".")))
            number += 1
        if marker != "\\item":
            item.optional()
        inside = text.html(item.rest())
        is_listed = label in ("", "1.")
        html.append(f"<li>{inside}</li>" if is_listed else f"<div>{escape(shown)} {inside}</div>")
    text.place = outer
    tag = "ol" if label else "ul"
    return f'<{tag} start="{start}">{"".join(html)}</{tag}>'


def _float(kind: str, body: Stream, text: "Renderer") -> str:
    body.optional()
    tokens, labels = body.rest(), text.document.labels
    known, outer = len(labels), (text.float_kind, text.place)
    text.float_kind = kind
    html = f"<div>{text.html(tokens)}</div>"
    text.float_kind, text.place = outer
    for name in list(labels)[known:] if len(labels) > known else ():
        labels[name] = replace(labels[name], content=html)
    return html


def caption(command: str, stream: Stream, text: "Renderer") -> str:
    is_bare = stream.take("*")
    kind = stream.word() if command == "\\captionof" else text.float_kind
    stream.optional()
    if is_bare or not kind:
        return f"<div>{text.html(stream.argument())}</div>"
    number = text.document.next_number(kind)
    text.place = replace(text.place, kind=kind, shown=str(number))
    word = float_word(kind, text.document.language)
    return f"<div>{word}\xa0{number}: {text.html(stream.argument())}</div>"


def _table(columns: str, tokens: list[str], text: "Renderer") -> str:
    rows: list[list[str]] = []
    rules: list[bool] = []
    """Whether each row has a rule above it."""
    for row_end, row_tokens in split(tokens, {"\\\\"}):
        row = Stream(row_tokens)
        if row_end:
            row.take("*"), row.optional()
        cells, column = [], 0
        for _, cell in split(row.rest(), {"&"}):
            html, span = _cell(cell, columns[column : column + 1], text)
            cells.append(html)
            column += span
        if len(cells) > 1 or has_content(cells[0]):
            rows.append(cells)
            rules.append("\\hline" in row_tokens)
    if all(len(row) == 1 for row in rows):
        return "".join(re.sub(r"^<td[^>]*|td(?=>$)", _as_div, row[0]) for row in rows)
    # In a grid of rules the first row is a header only if it is not data like the rest.
    has_numbers = any(re.fullmatch(r"[\W\d]*\d[\W\d]*", words_of(cell)) for cell in rows[0])
    has_head = rules[1:2] == [True] and not (all(rules[1:]) and has_numbers and len(rows) > 2)
    lines = [f"<tr>{''.join(row)}</tr>" for row in rows]
    head = lines.pop(0) if has_head else ""
    return f"<table><thead>{head}</thead>{''.join(lines)}</table>"


def _as_div(tag: re.Match[str]) -> str:
    return "<div" if tag[0][0] == "<" else "div"


def _cell(tokens: list[str], column: str, text: "Renderer") -> tuple[str, int]:
    """With the number of columns that it takes."""
    span = 1
    if "\\multicolumn" in tokens:
        rest = Stream(tokens[tokens.index("\\multicolumn") + 1 :])
        span, column = whole_number(rest.word(), 1), rest.word().strip("|")
        tokens = [*rest.argument(), *rest.rest()]
    if "\\multirow" in tokens:
        rest = Stream(tokens[tokens.index("\\multirow") + 1 :])
        rest.optional(), rest.argument(), rest.optional(), rest.argument(), rest.optional()
        tokens = rest.rest()
    align = _ALIGNMENTS.get(column, "left")
    return f'<td colspan="{span}" align="{align}">{text.html(tokens)}</td>', span
