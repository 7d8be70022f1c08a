"""A list or table of answers after the questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from qbank.importers.numbered.items import Item
from qbank.importers.numbered.labels import number_of
from qbank.importers.numbered.lines import Line

_PAIR = re.compile(
    r"[\s,;|]*+(?:Q(?:uestion)? ?)?([0-9]{1,5})\s*+[.):=–|-]*+\s*+"
    r"(true|false|\(?[A-JT]\)?(?: ?[,&+] ?[A-J])*+)(?![^\W\d])[.,;|]?",
    re.IGNORECASE,
)
Keys = list[tuple[int, list[Line]]]


def pairs(line: Line) -> Keys:
    """Of a line that holds nothing but numbers with their letters, as in `1. B  2. C`."""
    found, at = [], 0
    while pair := _PAIR.match(line.text, at):
        found.append((int(pair[1]), [line.cut(*pair.span(2))]))
        at = pair.end()
    return [] if line.text[at:].strip(" \t|") else found


def _cells(line: Line) -> list[str]:
    return [cell.strip() for cell in re.split(r"[|\t]", line.text.strip(" |"))]


def read_keys(lines: Sequence[Line]) -> Keys:
    keys: Keys = []
    rows = iter(line for line in lines if not re.fullmatch(r"[-:| ]*-[-:| ]*", line.text))
    for line in rows:
        cells = _cells(line)
        if len(cells) > 2 and all(cell.rstrip(".").isdecimal() for cell in cells[1:] if cell):
            keys += _across(cells, next((row for row in rows if not row.is_blank), line))
        elif found := pairs(line):
            keys += found
        elif label := number_of(line):
            keys.append((label.place, [line.cut(label.end)]))
        elif len(cells) > 1 and re.fullmatch("[0-9]{1,5}", cells[0]):
            keys.append((int(cells[0]), [replace(line, text=cell, looks=()) for cell in cells[1:]]))
        elif keys and not line.is_heading:
            keys[-1][1].append(line)
    return keys


def _across(numbers: Sequence[str], below: Line) -> Iterator[tuple[int, list[Line]]]:
    for number, answer in zip(numbers, _cells(below), strict=False):
        if re.fullmatch(r"[0-9]{1,5}\.?", number):
            yield int(number.rstrip(".")), [Line(number=below.number, text=answer)]


def hand_out(keys: Keys, items: Sequence[Item]) -> None:
    """By number. Where numbers repeat, only if the list has the very same ones in their order."""
    numbers, listed = [item.number for item in items], [number for number, _ in keys]
    if numbers == listed:
        for item, (_, answer) in zip(items, keys, strict=True):
            item.answers.append(answer)
        return
    by_number = dict(keys)
    is_clear = len(set(numbers)) == len(numbers) and len(by_number) == len(keys)
    # An answer without a question shows that the questions have been numbered anew.
    is_clear &= by_number.keys() <= set(numbers)
    for item in items:
        if item.number in by_number and is_clear:
            item.answers.append(by_number[item.number])
        elif item.number in by_number:
            item.flaws.append(
                "the list of answers is not numbered like the questions; look its answer up"
            )
