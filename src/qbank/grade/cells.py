"""What one cell of a script means."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from qbank.grade.responses import NO_ANSWER, UNMARKED, Script
from qbank.importers.spreadsheet.cells import keyword
from qbank.model.fields import Field
from qbank.model.marking import matched_answer
from qbank.model.questions import Short
from qbank.model.responses import Response, Unreadable, comparable, read_points, read_response
from qbank.model.words import Words

_MONTH = (
    r"(?:jan|ene|f[eé][bv]|m[aä]?r|a[pbv]r|ma[iy]|ju[nli]|a[ugo]|sep|o[ck]t|nov|d[eéi][czs])\w*"
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?: [\d:]+)?"
    rf"|\d\d?[-. ]+{_MONTH}\.?(?:[- ]\d+)?|{_MONTH}\.?[- ]\d+",
    re.IGNORECASE,
)
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|Err:\d+")
_TURNED = "is a date, which a spreadsheet may have made of what was typed"
_RETYPE = "retype it in a cell that is formatted as text"


def response_in(field: Field, words: Words, typed: str) -> Response:
    """Raises Unreadable."""
    key = field.key
    if _DATE.fullmatch(typed) and not (isinstance(key, Short) and _may_be_date(key, typed)):
        raise Unreadable(f"{typed} {_TURNED}; {_RETYPE}, or give points for it")
    if _ERROR.fullmatch(typed) and not (isinstance(key, Short) and matched_answer(key, typed)):
        raise Unreadable(f"{typed} is a spreadsheet's error; {_RETYPE}")
    return read_response(field, typed, words)


def nearly(field: Field, typed: str) -> str | None:
    """An answer from which a wrong one differs only in punctuation, spaces, accents or case."""
    key = field.key
    if not isinstance(key, Short) or matched_answer(key, typed) or not (bare := keyword(typed)):
        return None
    return next((one.text for one in key.answers if one.credit and keyword(one.text) == bare), None)


def _may_be_date(key: Short, typed: str) -> bool:
    """False if the answers are of the kind that spreadsheets mangle, such as 3/4 or SEPT2."""
    answers = [answer.text for answer in key.answers]
    has_digit = any(map(str.isdigit, "".join(answers)))
    return bool(matched_answer(key, typed)) or not has_digit or any(map(_DATE.fullmatch, answers))


def meaning_of(field: Field, words: Words, typed: str) -> Response:
    """Equal for two spellings of one response. Raises Unreadable."""
    if isinstance(field.key, Short):
        return comparable(typed, field.key.match_case)
    return response_in(field, words, typed)


def points_in(most: Fraction, words: Words, typed: str) -> Fraction:
    """Raises Unreadable."""
    if _DATE.fullmatch(typed):
        raise Unreadable(f"{typed} {_TURNED}; {_RETYPE}")
    return Fraction(0) if typed == NO_ANSWER else read_points(typed, most, words)


def cell_fault(script: Script, column: str, read: Callable[[str], object]) -> str:
    """A cell that can't be trusted, or two that mean different things."""
    if column in script.doubts:
        return f"{script.doubts[column]}, and {_RETYPE}"
    if column not in script.clashes:
        return ""

    def meaning(typed: str) -> object:
        with suppress(Unreadable):
            return read(typed)
        return typed

    (_, first), *others = [pair for pair in script.cells(column) if pair[1] not in ("", UNMARKED)]
    for place, typed in others:
        if meaning(typed) != meaning(first):
            return f"this is {first}, but {place} has {typed}; correct one of them"
    return ""
