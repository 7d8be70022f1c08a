"""Answers as a teacher types them in a cell, or after "Answer:"."""

import re
from fractions import Fraction

from qbank.importers import bodies
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.spreadsheet.cells import keyword
from qbank.model import languages

_VERDICTS = dict.fromkeys(("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "sant"), True)
_VERDICTS |= dict.fromkeys(("false", "falsch", "faux", "falso", "usant"), False)
NUMERAL = re.compile(r"[-+−]?(?!0[0-9])[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?")
_GROUPED = r"[-+−]?[1-9][0-9]{{0,2}}(?:{}[0-9]{{3}})+(?:{}[0-9]+)?"
TWO_READINGS = re.compile(r"[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_MOST_WORDS = 4
_CODE_OR_MATH = re.compile(r"\n|\$.+\$|\\[(\[]|\w\(.*\)\s*[:;{]")


def verdict(answer: str) -> bool | None:
    return _VERDICTS.get(keyword(answer))


def is_english(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:the|what|how|which|find|calculate)\b", text))


def plain_number(text: str, language: str) -> str:
    """Without thousands separators and with a decimal point, if `language` settles what is what."""
    if not (code := languages.language_code(language)):
        return text
    mark = languages.language(code).decimal_mark
    thousands = "," if mark == "." else "."
    if re.fullmatch(_GROUPED.format(f"[{thousands} \xa0\u202f'’]", f"[{mark}]"), text):
        text = re.sub(f"[{thousands} \xa0\u202f'’]", "", text)
    return text.replace(",", ".") if NUMERAL.fullmatch(text) and mark == "," else text


def is_model_answer(answer: str) -> bool:
    """Whether no student would type it letter for letter."""
    words = len(answer.split())
    is_sentence = words > 2 and answer[-1] in ".!"
    is_long = words > _MOST_WORDS or len(answer) > 40 or "。" in answer
    return is_sentence or is_long or bool(_CODE_OR_MATH.search(answer))


def short(answers: list[str], entry: Entry) -> Fields:
    literal = [Answer(text=text.replace("*", "\\*"), credit=Fraction(1)) for text in answers]
    return bodies.short(literal, False, entry)
