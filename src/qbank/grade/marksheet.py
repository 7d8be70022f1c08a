"""The file that markers type into. It holds no answer."""

import io
import re
from collections.abc import Sequence
from typing import assert_never

from qbank.grade.marks import variant_number
from qbank.grade.responses import VARIANT
from qbank.grade.roster import Student
from qbank.grade.scheme import Scheme, points_column
from qbank.grade.table import as_csv
from qbank.model import questions as q
from qbank.model.fields import VERDICTS, ByHand, Field, Order, Pick, Ticks
from qbank.model.numbers import roman
from qbank.model.words import Words

_SPARE_ROWS = 3000
_ANY = "*"
_ROMAN = [roman(ones) for ones in range(10)]
_CHECK = (
    'IF(OR({cell}="-",{cell}="?"),TRUE,IF(ISNUMBER({rule}),AND({cell}*1>=0,{cell}*1<={rule}),'
    'OR({rule}="*",SUMPRODUCT(--ISERROR(FIND(MID(UPPER({cell})&REPT(" ",40),ROW(Rules!$1:$40),1),'
    "{rule})))=0)))"
)
"""A rule is the most points, or the characters that may be typed. Excel takes 255 characters."""
_HELP = """How to fill in the responses
Type the variant first. Cells that are not on that variant turn grey.
Type what the student answered: B, or AC for several options, T or F, a number or a word.
An empty response is no answer. A row without any entry is an absent student.
For a question that is marked by hand (yellow), type its points. Type - if it has no answer.
Type ? for what you will come back to. That student gets no total until then.
To give points in place of responses, use the green columns at the right.
Several markers can each fill in a copy, and `qbank mark` merges them."""


def _in_order(label: str) -> list[tuple[int, int, str]]:
    """Sorts 2 before 10, z before aa, and (iv) before (v)."""
    key = []
    for bracket, name in re.findall(r"(\(?)([0-9]+|[a-zA-Z]+)", label):
        ones = name.lower().lstrip("x")
        if bracket and name.islower() and ones in _ROMAN:
            key.append((1, 10 * (len(name) - len(ones)) + _ROMAN.index(ones), ""))
        else:
            key.append((0 if name.isdigit() else 2, len(name), name))
    return key


def _rows(schemes: Sequence[Scheme], roster: Sequence[Student]) -> list[list[str]]:
    labels = {label for scheme in schemes for label in scheme.labels}
    pointed = set()
    for scheme in schemes:
        rows = {piece.label for piece in scheme.pieces if piece.is_row}
        by_hand = {field.label for field in scheme.fields if isinstance(field.key, ByHand)}
        pointed |= scheme.spans.keys() - rows - by_hand
    header = ["student", *(["name"] if roster else []), VARIANT, *sorted(labels, key=_in_order)]
    header += map(points_column, sorted(pointed, key=_in_order))
    names = {int(scheme.paper.name): scheme.paper.name for scheme in schemes}
    return [header, *([s.id, s.name, names.get(variant_number(s.variant), "")] for s in roster)]


def as_text(schemes: Sequence[Scheme], roster: Sequence[Student]) -> bytes:
    header, *rows = _rows(schemes, roster)
    return as_csv([header, *(row + [""] * (len(header) - len(row)) for row in rows)])


def _rule(field: Field, words: Words) -> str | float:
    match key := field.key:
        case Pick() if key.is_statement:
            spelled = "".join(name + words[name.lower()] for name in VERDICTS)
            return "".join(sorted(set(f"{spelled.upper()}, ")))
        case Pick() | Ticks() | Order():
            return "".join(offer.label for offer in key.offers) + ", -"
        case q.Numeric():
            return _ANY if key.unit else "0123456789., -+/EX×*^"
        case q.Short():
            return _ANY
        case ByHand():
            return float(field.points)
        case _:
            assert_never(key)


def _rules(scheme: Scheme) -> dict[str, str | float]:
    most = {points_column(label): float(points) for label, points in scheme.most.items()}
    return {**most, **{field.label: _rule(field, scheme.paper.words) for field in scheme.fields}}


def as_workbook(schemes: Sequence[Scheme], roster: Sequence[Student]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.formatting.rule import Rule
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.styles.differential import DifferentialStyle
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    def fill(colour: str) -> PatternFill:
        return PatternFill("solid", start_color=colour, end_color=colour)

    bold = Font(name="Calibri", size=11, bold=True)
    rows = _rows(schemes, roster)
    header, last = rows[0], len(rows) + _SPARE_ROWS
    start = header.index(VARIANT) + 1
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Responses"
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(line, column, text or None)
            # As text, 007 keeps its zeros, 3/4 is no date, and =x is no formula.
            cell.data_type, cell.number_format = "s" if text else "n", "@"

    rules = {int(scheme.paper.name): _rules(scheme) for scheme in schemes}
    widest = {"student": max(len(row[0]) for row in rows) + 3, "name": 26}
    for column, name in enumerate(header, 1):
        is_typed = any(
            one.get(name) == _ANY or "0" in str(one.get(name))[:1] for one in rules.values()
        )
        style, head = sheet.column_dimensions[get_column_letter(column)], sheet.cell(1, column)
        style.width = min(40, max(widest.get(name, 0), len(name) + 2, 11 if is_typed else 6))
        style.number_format = "@"
        head.font, head.fill = bold, fill("D5EBD5" if " " in name else "DDE3F5")
        if column > start:
            style.alignment = head.alignment = Alignment(horizontal="center")

    # Row K + 1 has the rules of variant K, and row 1 those that hold before one is typed.
    hidden = book.create_sheet("Rules")
    hidden.sheet_state = "hidden"
    for number, own in (rules | ({0: rules[min(rules)]} if len(rules) == 1 else {})).items():
        for column, name in enumerate(header, 1):
            if name in own:
                hidden.cell(number + 1, column, own[name])

    variant, first, end = map(get_column_letter, (start, start + 1, len(header)))
    cells, rule = f"{first}2:{end}{last}", f"INDEX(Rules!{first}:{first},${variant}2+1)"
    sheet.freeze_panes = f"{first}2"
    for test, colour in (
        (f'AND(${variant}2<>"",{rule}="")', "BFBFBF"),
        (f'AND(ISNUMBER({rule}),ISERROR(FIND(" ",{first}$1)))', "FFF6CC"),
    ):
        look = DifferentialStyle(fill=fill(colour))
        sheet.conditional_formatting.add(cells, Rule("expression", formula=[test], dxf=look))
    low, high = schemes[0].paper.name, schemes[-1].paper.name
    for where, test, error in (
        (
            f"{variant}2:{variant}{last}",
            f"AND({variant}2*1>={int(low)},{variant}2*1<={int(high)})",
            f"The variants go from {low} to {high}.",
        ),
        (
            cells,
            _CHECK.format(cell=f"{first}2", rule=rule),
            "This does not fit the student's variant: check the column, the letters and the most "
            "points. The variant must be typed first.",
        ),
    ):
        check = DataValidation("custom", test, sqref=where, error=error, errorStyle="warning")
        check.showErrorMessage = True
        sheet.add_data_validation(check)

    help = book.create_sheet("Help", 1)
    for sentence in _HELP.replace("`", "").splitlines():
        help.append([sentence])
    help["A1"].font, help.column_dimensions["A"].width = bold, 100
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()
