"""Telling a formula's dollar signs from a price's."""

import re

# Inside \text{…} a formula may hold formulas of its own.
_IN_MATH = re.compile(r"\\(?:text[a-z]*|mbox|fbox|hbox) *\{|\\.|[{}$]|\n *\n", re.S)
_SIMPLE = re.compile(r"[^$\\\n]*(?:\\(?!text|[mfh]box)[^\n][^$\\\n]*)*\$")
_VARIABLE = re.compile(r"\$\{?[A-Za-z_]")
_AMOUNT = r"(?:\d[\d.,]*+(?:[kKMB]|bn|m)?|<<[^<>]+>>)"
_PRICE = re.compile(rf"{_AMOUNT}(?![\w^\\{{(])(?! *[=+^<>\\_] *[^$ ])")
_AFTER_AMOUNT = re.compile(r"(?<=[\d>][ \xa0\u202f])(?<!\s>.)\$(?![^\s,.;:?!)/])")
_TO_NEXT_SIGN = re.compile(r"\$(?=[,.;:?!)/]|\s[^\W\d]{2,}\s|\s[àay]\s[\d<])[^\\=^{]*\s")
_CELL = re.compile(r"(?<![\w$])(\$?)[A-Z]{1,3}(\$?)[1-9]\d{0,6}(?!\w)")
_CELL_REACH = 14
_VARIABLES = re.compile(
    r"""\$[A-Za-z_]\w*(?:\[\w*\]|->\w+)?\ ?(?:[-+*/=.,;<>]|[=!]=)\$[A-Za-z_]  # $a=$b
    | \$[a-z]\$(?:[a-rt-z]\b|\d) | \$[a-z]{3,}\$[a-z] | \$\{\w+\}\W?\$\{  # $a$b, $a$1, ${a}${b}
    | \$[(?#@!{][^$\\]*\ [a-z]{2,}\ \$\S  # $(ls) and $(pwd)""",
    re.X,
)
_TRAILING_SIGN = re.compile(r"(?<=[^\s(])\$[,.]? (?!(?:sin|cos|tan|log|ln|exp)\b)[^\W\d_]{2,} ")


def closing_dollar(source: str, start: int) -> int | None:
    """The `$` that ends a formula whose content begins at `start`, within the paragraph."""
    if simple := _SIMPLE.match(source, start):
        return simple.end() - 1
    text_depth = 0
    first = None
    for token in _IN_MATH.finditer(source, start):
        mark = token[0]
        if mark == "$":
            if not text_depth:
                return token.start()
            first = first or token.start()
        elif mark[0] == "\n":
            break
        elif mark == "}":
            text_depth -= bool(text_depth)
        elif mark == "{":
            text_depth += bool(text_depth)
        elif len(mark) > 2:
            text_depth += 1
    # A \text{ that is never closed is for the formula check to report.
    return first


def is_price(source: str, at: int, end: int | None) -> bool:
    """Whether the `$` at `at` is that of `$5` or `5 $`, though the one at `end` could close it."""
    if _AFTER_AMOUNT.match(source, at):
        return end is None or bool(_TO_NEXT_SIGN.fullmatch(source, at, end))
    if not _PRICE.match(source, at + 1):
        return False
    if end is None or source[end - 1].isspace():
        return True
    following = source[end + 1 : end + 3]
    if following[:1].isdigit() or following == "<<":
        return True
    # `$5 (or $x$)` against `$5$th`.
    opens_another = following[:1].isalpha() or following[:1] == "\\"
    return opens_another and " " in source[at:end] and not source[end - 1].isalnum()


def is_cell(source: str, at: int, end: int | None) -> bool:
    """Whether the `$` at `at` is part of a spreadsheet's `$A$1`, `$A1` or `A$1`."""
    cell = _cell_around(source, at)
    if cell is None:
        return False
    return bool(cell[1] and cell[2]) or end is None or _cell_around(source, end) is not None


def _cell_around(source: str, at: int) -> re.Match[str] | None:
    if not (source[at + 1 : at + 2].isupper() or source[at - 1 : at].isupper()):
        return None
    near = _CELL.finditer(source, max(0, at - _CELL_REACH), at + _CELL_REACH)
    return next((cell for cell in near if cell.start() <= at < cell.end()), None)


def may_be_signs(source: str, at: int, end: int) -> bool:
    """A formula that could as well be `$a=$b` or `^a$ or ^b$`."""
    return bool(_VARIABLES.match(source, at, end + 3) or _TRAILING_SIGN.match(source, at, end))


def is_doubtful(source: str, at: int, end: int) -> bool:
    """Two signs that more likely belong to `5$ or 9$`, `$ 5 or $ 9`, `df$x and df$y`, or to
    variables, as in `$HOME/bin:$PATH` and `$a and $b`."""
    before, first, after = source[at - 1 : at], source[at + 1], source[end + 1 : end + 3]
    if source[end - 1] in ' :/"(' and _VARIABLE.match(source, at) and _VARIABLE.match(source, end):
        return True
    if before.isdigit():
        return first in " ,.;)/" or (first == "-" and source[end - 1].isdigit())
    if before.isalpha():
        return (first.isalpha() and after[:1].isalpha()) or (
            first in " 0123456789" and after.lstrip()[:1].isdigit()
        )
    return first == " " and source[at + 2].isdigit() and after.lstrip()[:1].isdigit()
