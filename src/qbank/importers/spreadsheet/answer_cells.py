"""Which options a spreadsheet's answer cell names."""

import re
from collections.abc import Callable, Iterable, Sequence

from qbank.importers.spreadsheet.cells import Row
from qbank.importers.spreadsheet.columns import Columns

_SEVERAL = re.compile(r"\s*(?:[,;|/&+\s]|\b(?:and|und|et|og)\b)+\s*")

Reading = Callable[[str, Sequence[str]], set[int]]
"""One way to understand an answer cell: the positions that it names, or none."""


def _by_text(answer: str, options: Sequence[str]) -> set[int]:
    def find(text: str) -> list[int]:
        same = [at for at, option in enumerate(options) if text and option == text]
        return same or [at for at, o in enumerate(options) if text and o.lower() == text.lower()]

    found = [find(answer)] if find(answer) else [find(p.strip()) for p in re.split("[;|]", answer)]
    return {places[0] for places in found} if all(len(places) == 1 for places in found) else set()


def _named(places: Iterable[int], options: Sequence[str]) -> set[int]:
    named = set(places)
    return named if all(0 <= at < len(options) and options[at] for at in named) else set()


def _by_letter(answer: str, options: Sequence[str]) -> set[int]:
    repeated = re.fullmatch(r"\(?([A-Za-z])[.):]\s+(.+)", answer, re.DOTALL)
    if repeated and (place := _by_letter(repeated[1], options)) == _by_text(repeated[2], options):
        return place
    answer = re.sub(r"(?i)^(?:option|choice|answer)\s*(?=\w$)|[().]", "", answer)
    letters = _SEVERAL.sub("", answer).upper()
    # AC is two letters, but "bad" is a word.
    if answer.isalpha() and list(letters) != sorted(set(letters)):
        return set()
    return _named((ord(letter) - ord("A") for letter in letters), options)


def _by_number(answer: str, options: Sequence[str]) -> set[int]:
    numbers = _SEVERAL.split(re.sub(r"(?i)^(?:option|choice|answer)\s*|\.0*$", "", answer))
    if not all(re.fullmatch("[0-9]{1,2}", number) for number in numbers):
        return set()
    return _named((int(number) - 1 for number in numbers), options)


def readings_of(layout: Columns, rows: Sequence[Row]) -> list[Reading]:
    """With the options 3, 2 and 1, the answer 1 is unclear, unless the other rows settle it."""
    if "answer" not in layout.roles:
        return [_by_letter]
    cases = [(r.cells[layout.roles["answer"]], [r.cells[i] for i in layout.options]) for r in rows]
    cases = [(answer, options) for answer, options in cases if answer and any(options)]
    ways: list[Reading] = [_by_text, _by_letter]
    # A 0 that is no option's text shows that the author counts from 0, or made a slip.
    if not any(answer == "0" and "0" not in options for answer, options in cases):
        ways.append(_by_number)
    return [way for way in ways if all(way(*case) for case in cases)] or ways
