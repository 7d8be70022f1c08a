"""What a question needs from around it. A bank may draw it without its neighbours."""

import re
import sys

from qbank.importers.entry import Entry
from qbank.importers.latex.finishing import all_text
from qbank.importers.markup.texts import words_of

SHOWS_DATA = re.compile(r"<(?:table|img|pre)\b")
_DATA = r"(?:table|figure|graph|diagram|picture|image|plot|chart|code|listing|data|circuit)s?"
_POINTS_AT_DATA = re.compile(
    rf"\b{_DATA} (?:\w+ ){{0,2}}(?:above|below|on the \w+ page|at the end|[0-9]+\b)"
    rf"|\b(?:above|attached|following|see the|use the|using the|refer to the) {_DATA}\b"
    r"|\b(?:shown|given|listed) (?:above|below)|\b(?:Tabelle|Abbildung)\b|\bci-dess?o?us\b",
    re.IGNORECASE,
)
_POINTS_DOWN = re.compile(rf"\b(?:below|following|unten|folgenden?|ci-dessous|{_DATA})\b", re.I)
_QUESTION = r"(?:question|problem|exercise)"
_OTHER_QUESTION = re.compile(
    rf"\b(?:previous|preceding|last) {_QUESTION}\b|\b(?:in|from|to|of|see) {_QUESTION} "
    r"(?P<number>[0-9]+)\b(?![.,]?[0-9]| ?\(?[a-z]?\)? (?:of|on|in|from) )",
    re.IGNORECASE,
)
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_SHARED = re.compile(
    rf"{_QUESTION}s\W+(?P<first>[0-9]+)\s*(?:[-–]|to|and|through)\s*(?P<last>[0-9]+)"
    rf"|(?:next|following) (?P<count>[0-9]|{'|'.join(_COUNTS)}) {_QUESTION}s",
    re.IGNORECASE,
)
_INTRODUCES = re.compile(
    rf"\b(?:refer|use|using|consider|based|given|suppose|let|assume|{_QUESTION}s|gegeben|soit)\b",
    re.IGNORECASE,
)
_FOR_SEVERAL = re.compile(rf"\b(?:next|following|these) (?:\w+ )?{_QUESTION}s\b", re.IGNORECASE)
_INSTRUCTS = re.compile(r"\b(?:worth|points?|marks?|circle|tick|choose|select)\b", re.IGNORECASE)
_INTRODUCTION_WORDS = 120


def reach_of(html: str, is_lead_in: bool) -> int:
    """How many of the questions after this text need it; `sys.maxsize` up to the next such text.

    A lead-in is part of the next question in any case, so it counts only if it names several.
    """
    words = words_of(html)
    has_data = bool(SHOWS_DATA.search(html)) or "\\[" in html
    is_short = len(words.split()) <= _INTRODUCTION_WORDS
    if (found := _SHARED.search(words)) and (has_data or not _INSTRUCTS.search(words)):
        count = found["count"] or str(int(found["last"][:4]) - int(found["first"][:4]) + 1)
        return max(0, _COUNTS.get(count.lower()) or int(count))
    introduces = _FOR_SEVERAL.search(words) if is_lead_in else _INTRODUCES.search(words)
    return sys.maxsize if has_data and is_short and introduces else 0


def lacks_data(html: str) -> bool:
    """Whether a question speaks of something below it, and shows nothing."""
    return bool(_POINTS_DOWN.search(html)) and not SHOWS_DATA.search(html)


def check_context(entry: Entry, number: int, paper_shows_data: bool) -> None:
    html = all_text(entry.fields, leaving_out="solution")
    words = words_of(html)
    if paper_shows_data and not SHOWS_DATA.search(html) and _POINTS_AT_DATA.search(words):
        entry.flaw(
            "it may need a table or figure that is now in the blueprint; if so, copy it here"
        )
    if (found := _OTHER_QUESTION.search(words)) and found["number"] != str(number):
        entry.flaw(f"'{found[0]}' names another question; make them parts of one, or reword it")
