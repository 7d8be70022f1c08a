"""Spreadsheets: a header, and a question in each row."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from html import escape
from itertools import islice
from pathlib import Path

from qbank.importers import categories, gaps, kinds
from qbank.importers.cells import Row, csv_rows, workbook_sheets
from qbank.importers.columns import Columns, columns, keyword
from qbank.importers.entry import Entry, Fields, Job
from qbank.importers.files import read_text
from qbank.importers.kinds import Answer
from qbank.importers.texts import Html, from_typed, joined
from qbank.model.findings import QbankError
from qbank.model.questions import DIFFICULTIES

_HEADER_WITHIN = 50
_NO_HEADER = "no header row with a column named Question; add one, as in Question,A,B,C,Answer"
_VERDICTS = dict.fromkeys(("true", "wahr", "vrai", "verdadero", "sant"), True)
_VERDICTS |= dict.fromkeys(("false", "falsch", "faux", "falso", "usant"), False)
_TYPES = {
    "open": ("open", "essay"),
    "short": ("short", "shortanswer", "sa"),
    "multi": ("multi", "multiresponse", "multipleresponse", "selectall", "mr"),
    "truefalse": ("truefalse", "tf"),
    "ordering": ("ordering", "order", "h", "v"),
    "": ("", "x", "choice", "multichoice", "multiplechoice", "mc", "mcq", "numeric", "numerical"),
}
_SEVERAL = re.compile(r"\s*(?:[,;|/&+\s]|\band\b)+\s*")
_NUMERAL = re.compile(r"[-+−]?(?!0[0-9])[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?")
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_HTML = re.compile(r"</(?:b|i|u|p|em|strong|sub|sup|span|div)>|<br ?/?>")
_PAIRED = "<|>"
_MOODEF = ["question", "image", "image_alt", "answer", "a_1"]

Reading = Callable[[str, Sequence[str]], set[int]]
"""One way to understand an answer cell: the positions that it names, or none."""


def read_csv(path: Path, job: Job) -> Iterator[Entry]:
    text = read_text(path, job.encoding)

    def likeness(delimiter: str) -> int:
        lines = text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN]
        return max(columns(line.split(delimiter)).known for line in lines)

    rows = list(csv_rows(path, text, max(",;\t|", key=likeness)))
    if not (header := _header(rows)):
        raise QbankError(f"{path}: {_NO_HEADER}")
    return _entries(path, rows, header, (), job)


def read_workbook(path: Path, job: Job) -> Iterator[Entry]:
    sheets = {title: rows for title, rows in workbook_sheets(path).items() if rows}
    headers = {title: header for title, rows in sheets.items() if (header := _header(rows))}
    if not headers:
        raise QbankError(f"{path}: {_NO_HEADER}")
    for title, rows in sheets.items():
        if title in headers:
            topic = categories.topic(title) if len(headers) > 1 else ()
            yield from _entries(path, rows, headers[title], topic, job)
        else:
            job.notes.append(f"{path}: the sheet '{title}' is left out: it has no Question column")


def _header(rows: Iterable[Row]) -> Row | None:
    best = max(islice(rows, _HEADER_WITHIN), key=lambda r: columns(r.cells).known, default=None)
    return best if best and columns(best.cells).known else None


def _entries(
    path: Path, rows: Sequence[Row], header: Row, topic: tuple[str, ...], job: Job
) -> Iterator[Entry]:
    layout = columns(header.cells)
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    for row in body:
        row.cells.extend([""] * (layout.width - len(row.cells)))
    unused = [
        title or f"column {at + 1}"
        for at, title in layout.unused.items()
        if any(row.cells[at] for row in body)
    ]
    if unused:
        job.notes.append(
            f"{path}: columns with an unknown header are left out: {', '.join(unused)}"
        )
    _check_key(f"{path}:{header.line}", layout, unused, job)
    readings = _readings(layout, body)
    for row in body:
        entry = Entry(path, row.line, flaws=list(row.doubts))
        cell = dict.fromkeys(("answer", "type", "tolerance", "unit", "image", "alt"), "")
        cell |= {role: row.cells[index] for role, index in layout.roles.items()}
        for role in ("points", "tolerance"):
            cell[role] = cell.get(role, "").translate(_NARROW)
        if any(map(_HTML.search, row.cells)):
            entry.note("HTML in a cell is kept as text")
        if header.cells[1:6] == _MOODEF:
            cell["moodef"] = "yes"
        if extra := [text for text in row.cells[layout.width :] if text]:
            entry.flaw(f"the row has more cells than the header ({', '.join(extra)}); check each")
        options = [row.cells[index] for index in layout.options]
        if job.first_is_right and options and "answer" not in layout.roles:
            cell["answer"] = "A"
        distractors = [row.cells[index] for index in layout.distractors if row.cells[index]]
        entry.name, entry.code = cell.get("name", ""), cell.get("id", "")
        entry.topic = categories.topic(cell.get("topic", "")) or topic
        entry.fields = _question(cell, options, distractors, readings, entry) | _labels(cell, entry)
        yield entry


def _check_key(place: str, layout: Columns, unused: Sequence[str], job: Job) -> None:
    if "answer" in layout.roles:
        if job.first_is_right:
            job.notes.append(f"{place}: there is an answer column, so --first-is-right is not used")
    elif layout.options and not job.first_is_right:
        raise QbankError(
            f"{place}: no column says which option is right. Add or name one Answer"
            + (f" (not understood: {', '.join(unused)})" if unused else "")
            + "; or, if the first option is always the right one, pass --first-is-right"
        )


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


def _readings(layout: Columns, rows: Sequence[Row]) -> list[Reading]:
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


def _question(
    cell: dict[str, str],
    options: Sequence[str],
    others: Sequence[str],
    readings: Sequence[Reading],
    entry: Entry,
) -> Fields:
    text, answer = from_typed(cell["question"]), cell["answer"]
    if cell["image"]:
        text = joined(text, f'<img src="{escape(cell["image"])}" alt="{escape(cell["alt"])}">')
    kind = next((kind for kind, names in _TYPES.items() if keyword(cell["type"]) in names), None)
    if kind is None:
        entry.flaw(f"the type '{cell['type']}' is not known; check that it came out right")
    solution = from_typed(cell.get("solution", ""))
    verdict = _VERDICTS.get(keyword(answer))
    if kind == "truefalse":
        verdict = {"t": True, "yes": True, "f": False, "no": False}.get(answer.lower(), verdict)
    if kind == "ordering":
        items = [
            from_typed(item) for item in (options if any(options) else [answer, *others]) if item
        ]
        if any(options) and answer not in ("", "A"):
            entry.flaw(f"the items stand in column order; check them against '{answer}'")
        body: Fields = {"type": "ordering", "items": items}
    elif any(options):
        body = _choice(answer, options, readings, kind == "multi", entry)
    elif kind == "open" or not (answer or others):
        return kinds.question(text, {"type": "open"}, from_typed(answer), solution)
    elif verdict is not None and not others and kind != "short":
        return {**kinds.true_false(text, verdict), "solution": solution}
    elif "[[1]]" in text:
        words = [(from_typed(word), "") for word in (answer, *others)]
        return {**gaps.missing_words(text, words, True, entry), "solution": solution}
    else:
        body = _answered(cell, others, kind == "short", entry)
    return kinds.question(text, body, solution)


def _choice(
    answer: str, options: Sequence[str], readings: Sequence[Reading], several: bool, entry: Entry
) -> Fields:
    meanings = {frozenset(found) for reading in readings if (found := reading(answer, options))}
    right = next(iter(meanings)) if len(meanings) == 1 else frozenset()
    if len(meanings) > 1:
        entry.flaw(
            f"the answer '{answer}' may be an option's text or its place; mark the right one"
        )
    elif answer and not right:
        entry.flaw(
            f"the answer '{answer}' is not the letter, text or number (from 1) of one option"
        )
    rows = [(from_typed(option), at in right) for at, option in enumerate(options) if option]
    return kinds.ticked(rows, entry, several)


def _answered(cell: dict[str, str], others: Sequence[str], short: bool, entry: Entry) -> Fields:
    """The answer stands in its own column, and `others` are the cells beside it."""
    answer = cell["answer"]
    value, _, tolerance = answer.translate(_NARROW).partition(_PAIRED)
    is_number = not short and bool(_NUMERAL.fullmatch(value))
    if tolerance and (others or not is_number):
        pairs = [pair.partition(_PAIRED) for pair in (answer, *others)]
        return kinds.matching([(from_typed(left), from_typed(right)) for left, _, right in pairs])
    # Sheets for the moodef converter list further right numbers there.
    if others and not (is_number and "moodef" in cell):
        rows: list[tuple[Html, bool]] = [(from_typed(answer), True)]
        return kinds.ticked(rows + [(from_typed(other), False) for other in others], entry)
    if not is_number:
        return kinds.short([Answer(answer.replace("*", "\\*"), Fraction(1))], False, entry)
    tolerance = tolerance or cell["tolerance"] or "0"
    also = [{"answer": other, "tolerance": tolerance, "credit": "100%"} for other in others]
    unit = from_typed(cell["unit"])
    return {"type": "numeric", "answer": value, "tolerance": tolerance, "unit": unit, "also": also}


def _labels(cell: dict[str, str], entry: Entry) -> Fields:
    fields: Fields = {key: cell[key] for key in ("source", "lecture") if cell.get(key)}
    if points := cell["points"]:
        # The bank's reader refuses 1,000, which may be either of two numbers.
        fields |= {"points": points} if re.search(",[0-9]{3}$", points) else kinds.points(points)
    for key in ("tags", "concepts"):
        fields[key] = [name.strip() for name in re.split("[,;]", cell.get(key, "")) if name.strip()]
    if (difficulty := cell.get("difficulty", "").lower()) in DIFFICULTIES:
        fields["difficulty"] = difficulty
    elif difficulty:
        fields["tags"].append(f"difficulty {difficulty}")
        entry.note("a difficulty other than easy, medium or hard became a tag")
    return fields
