"""Matrices, cases and aligned equations."""

import re

from qbank.formula.advice import unknown_environment
from qbank.formula.constructs import length
from qbank.formula.grammar import Handlers, Parser
from qbank.formula.vocabulary import MAX_COLUMNS

# Each becomes an environment that may stand inside \[…\].
_INNER_FORMS = {
    name + star: inner
    for name, inner in {
        "align": "aligned",
        "alignat": "alignedat",
        "flalign": "aligned",
        "eqnarray": "aligned",
        "gather": "gathered",
        "multline": "gathered",
        "equation": "",
    }.items()
    for star in ("", "*")
} | {"displaymath": ""}
DISPLAY_ENVIRONMENTS = frozenset(_INNER_FORMS)

MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix")
_COLUMNS = {
    **dict.fromkeys([*MATRICES, "smallmatrix", "aligned", "alignedat", "array"], MAX_COLUMNS),
    **dict.fromkeys(["cases", "dcases", "rcases", "split"], 2),
    **dict.fromkeys(["gathered", "subarray"], 1),
}
ENVIRONMENTS = frozenset({*_COLUMNS, *_INNER_FORMS})
# Each of their rows is an equation.
_NUMBERED_BY_ROW = ("align", "flalign", "eqnarray", "gather")


class _Row:
    def __init__(self, *, ruled: bool) -> None:
        self.ruled = ruled
        self.cells: list[str] = []
        self.gap = ""
        self.number = ""


def _environment(parser: Parser, command: str) -> str:
    at = parser.start
    typed = parser.word(command, "pmatrix")
    if typed not in ENVIRONMENTS:
        help = unknown_environment(typed, ENVIRONMENTS)
        raise parser.error(f"unknown environment '{typed}'", help, rule="math-unknown-command")
    opening = (at, parser.position - at)
    name = _INNER_FORMS.get(typed, typed)
    if name:
        options, columns = _options(parser, name)
        columns = 3 if typed.startswith("eqnarray") else columns

        def read() -> str:
            return _write(typed, name, options, _rows(parser, typed, columns))

        tex = parser.repeated(at, read) if name == "array" else read()
    else:
        tex = parser.row()
    if parser.ending == "":
        raise parser.error(rf"\begin{{{typed}}} is never ended", rf"add \end{{{typed}}}", *opening)
    if parser.ending != r"\end":
        raise parser.unexpected(parser.ending)
    if (ended := parser.word(r"\end", typed)) != typed:
        message = rf"\begin{{{typed}}} is ended by \end{{{ended}}}"
        raise parser.error(message, rf"write \end{{{typed}}}")
    if typed in _INNER_FORMS and (parser.source[:at].strip() or parser.peek()):
        help = f"give it a formula of its own, or use {name or 'no environment'} here"
        raise parser.error(f"{typed} must be the whole formula", help, *opening)
    return tex


def _options(parser: Parser, name: str) -> tuple[str, int]:
    """What follows \\begin{name}, and the number of columns that it allows."""
    position = ""
    if name in ("aligned", "alignedat", "gathered", "array") and (
        match := re.compile(r"\s*\[[tbc]\]").match(parser.source, parser.position)
    ):
        position, parser.position = match[0].strip(), match.end()
    begin = rf"\begin{{{name}}}"
    if name == "alignedat":
        pairs = parser.word(begin, "2")
        if not re.fullmatch("[1-9]", pairs):
            raise parser.error("the number of column pairs must be 1 to 9", f"write {begin}{{2}}")
        return f"{position}{{{pairs}}}", 2 * int(pairs)
    if name not in ("array", "subarray"):
        return position, _COLUMNS[name]
    spec = re.sub(r"\s|@\{\}", "", parser.word(begin, "c"))
    spec = re.sub(r"\*\{([0-9]{1,2})\}\{([lcr|]+)\}", lambda m: m[2] * int(m[1]), spec)
    spec = re.sub(r"\|+", "|", spec)
    columns = len(spec.replace("|", ""))
    if not re.fullmatch("[lcr|]+" if name == "array" else "[lc]", spec) or not columns:
        help = "write l, c or r for each column and | for a line, as in {cc|r}"
        raise parser.error(f"{name} can't have these columns", help)
    if columns > MAX_COLUMNS:
        message = f"an array has at most {MAX_COLUMNS} columns"
        raise parser.error(message, "split it", rule="math-limit")
    return f"{position}{{{spec}}}", columns


def _rows(parser: Parser, name: str, columns: int) -> list[_Row]:
    rows: list[_Row] = []
    by_row = name.startswith(_NUMBERED_BY_ROW) and parser.depth == 1
    outer = parser.labels, parser.tag
    if by_row:
        parser.labels, parser.tag = (), ""
    while True:
        row = _Row(ruled=False)
        while (name == "array" or name in MATRICES) and parser.take(r"\hline"):
            row.ruled = True
        rows.append(row)
        row.cells.append(parser.row())
        while parser.ending == "&":
            if len(row.cells) == columns:
                message = f"this row has more than the {columns} column(s) of {name}"
                help = r"end the row before with \\, remove this &, or write \& for an ampersand"
                raise parser.error(message, help)
            row.cells.append(parser.row())
        if by_row:
            row.number = parser.number()
        if parser.ending != "\\\\":
            if by_row:
                parser.labels, parser.tag = outer
            return rows
        if parser.source.startswith("*", parser.position):
            parser.position += 1
        if parser.source.startswith("[", parser.position):
            parser.token()
            gap = length(parser, parser.enclosed())
            row.gap = "" if name in ("subarray", "smallmatrix", r"\substack") else f"[{gap}]"


def _write(typed: str, name: str, options: str, rows: list[_Row]) -> str:
    while (
        len(rows) > 1
        and not rows[-1].ruled
        and not ("&".join(rows[-1].cells) + rows[-1].number).strip()
    ):
        rows.pop()
        rows[-1].gap = ""
    for cells in (row.cells for row in rows):
        if typed.startswith("eqnarray") and len(cells) == 3:
            joint = "{}" if cells[2].lstrip().startswith(("^", "_", "'")) else " "
            cells[1:] = [cells[1] + joint + cells[2]]
    if any(row.number for row in rows):
        name, options = _add_numbers(name, rows)
    lines = []
    for row in rows:
        cells = row.cells
        if name == "dcases":
            cells = [r"\displaystyle " + cell for cell in cells]
        line = "&".join(cells)
        # TeX would take a leading [ or * for an option of what stands before it.
        guard = "{}" if line.lstrip().startswith(("[", "*")) else ""
        lines.append((r"\hline " if row.ruled else "") + guard + line)
        if row is not rows[-1]:
            lines.append(rf"\\{row.gap} ")
    body = "".join(lines)
    if name == "rcases":
        return rf"\left.\begin{{array}}{{ll}}{body}\end{{array}}\right\}}"
    name = {"split": "aligned", "dcases": "cases"}.get(name, name)
    return rf"\begin{{{name}}}{options}{body}\end{{{name}}}"


def _add_numbers(name: str, rows: list[_Row]) -> tuple[str, str]:
    """In a last column, where they line up. Returns the environment and options that allow it."""
    pairs = (max(len(row.cells) for row in rows) + 1) // 2
    for row in rows:
        if name == "gathered":
            row.cells[0] = r"\displaystyle " + row.cells[0]
            row.gap = row.gap or "[4pt]"
        else:
            row.cells += [""] * (2 * pairs - len(row.cells))
        row.cells.append(rf"\quad{row.number}" if row.number else "")
    if name == "gathered":
        return "array", "{cr}"
    return name, f"{{{pairs + 1}}}" if name == "alignedat" else ""


def _substack(parser: Parser, command: str) -> str:
    at = parser.start
    if parser.token() != "{":
        raise parser.missing_argument(1, at)
    parser.closing(parser.start)
    rows = _rows(parser, command, 1)
    if parser.ending != "}":
        raise parser.unexpected(parser.ending)
    return _write(command, "subarray", "{c}", rows)


HANDLERS: Handlers = {
    r"\begin": _environment,
    r"\substack": _substack,
}
