"""Spreadsheets: a header, and a question in each row."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from qbank.importers import bodies, categories, gaps, typed
from qbank.importers.entry import Entry, Fields, ImportJob
from qbank.importers.files import read_text
from qbank.importers.markup.texts import Formatted, from_typed, joined
from qbank.importers.spreadsheet.answer_cells import Reading, readings_of
from qbank.importers.spreadsheet.cells import Number, Row, csv_rows, keyword
from qbank.importers.spreadsheet.columns import Columns, columns
from qbank.importers.spreadsheet.header import (
    HEADER_WITHIN,
    check_columns,
    check_roles,
    find_header,
    no_header,
)
from qbank.importers.typed import NUMERAL, TWO_READINGS
from qbank.model.findings import QbankError

_DIFFICULTIES = {
    **dict.fromkeys(("easy", "leicht", "einfach", "facile", "facil", "lett"), "easy"),
    **dict.fromkeys(("medium", "mittel", "moyen", "media", "middels"), "medium"),
    **dict.fromkeys(("hard", "schwer", "difficile", "dificil", "vanskelig"), "hard"),
}
_TYPES = {
    "open": ("open", "essay"),
    "short": ("short", "shortanswer", "sa"),
    "multi": ("multi", "multiresponse", "multipleresponse", "selectall", "mr"),
    "truefalse": ("truefalse", "tf"),
    "ordering": ("ordering", "order", "h", "v"),
    "choice": ("choice", "multichoice", "multiplechoice", "mc", "mcq"),
    "numeric": ("numeric", "numerical"),
    "": ("", "x"),
}
_NARROW = str.maketrans("０１２３４５６７８９．，－", "0123456789.,-")
_HTML = re.compile(r"</(?:b|i|u|p|em|strong|sub|sup|span|div)>|<br ?/?>")
_ENGLISH_TITLE = re.compile(r"(?i)answer|correct\b|key")
_PAIRED = "<|>"


def read_csv(path: Path, job: ImportJob) -> Iterator[Entry]:
    check_roles(job)
    text = read_text(path, job.encoding)
    lines = text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN]

    def likeness(delimiter: str) -> tuple[int, int]:
        split = [[cell.strip('" ') for cell in line.split(delimiter)] for line in lines]
        known = max(columns(cells, job.columns).known for cells in split)
        return known, sum(len(cells) > 1 for cells in split)

    rows = csv_rows(path, text, max(",;\t|", key=likeness))
    if not (header := find_header(rows, job)):
        raise no_header(path, rows)
    return _entries(path, rows, header, (), job)


def read_workbook(path: Path, job: ImportJob) -> Iterator[Entry]:
    from qbank.importers.spreadsheet.workbook import workbook_sheets

    check_roles(job)
    every = workbook_sheets(path, job.notes, as_shown=True)
    sheets = {title: rows for title, rows in every.items() if rows}
    headers = {title: found for title, rows in sheets.items() if (found := find_header(rows, job))}
    if not headers:
        raise no_header(path, next(iter(sheets.values()), []))
    for title, rows in sheets.items():
        if title in headers:
            topic = categories.topic(title) if len(headers) > 1 else ()
            yield from _entries(path, rows, headers[title], topic, job)
        else:
            job.notes.append(f"{path}: the sheet '{title}' is left out: it has no Question column")


def _settle_numbers(
    path: Path, header: Row, body: Sequence[Row], layout: Columns, job: ImportJob
) -> None:
    """1.000 is one in English and a thousand in German."""
    places = [
        layout.roles[role] for role in ("answer", "tolerance", "points") if role in layout.roles
    ]
    # The French write Question too.
    asked = (row.cells[layout.roles["question"]] for row in body)
    titles = [header.cells[at] for at in places]
    is_english = any(map(_ENGLISH_TITLE.search, titles)) or any(map(typed.is_english, asked))
    for row in body:
        has_options = any(row.cells[at] for at in (*layout.options, *layout.distractors))
        for at in places:
            text = row.cells[at]
            if isinstance(text, Number) or (has_options and at == layout.roles.get("answer")):
                continue
            if job.source_language:
                row.cells[at] = typed.plain_number(text, job.source_language)
            elif TWO_READINGS.fullmatch(text) and not is_english:
                raise QbankError(
                    f"{path}:{row.line}: {text} means one number in English and another in "
                    "German; name the file's language, as in --language de or --language en"
                )


def _entries(
    path: Path, rows: Sequence[Row], header: Row, topic: tuple[str, ...], job: ImportJob
) -> Iterator[Entry]:
    layout = columns(header.cells, job.columns)
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    for row in body:
        row.cells.extend([""] * (layout.width - len(row.cells)))
    yield from (
        Entry(path, row.line, left_out="its row is hidden") for row in body if row.is_hidden
    )
    body = [row for row in body if not row.is_hidden]
    check_columns(path, header, body, layout, job)
    _settle_numbers(path, header, body, layout, job)
    readings = readings_of(layout, body)
    for row in body:
        entry = Entry(path=path, line=row.line, flaws=list(row.doubts.values()))
        cell = dict.fromkeys(("answer", "type", "tolerance", "unit", "image", "alt"), "")
        cell |= {role: row.cells[index] for role, index in layout.roles.items()}
        for role in ("points", "tolerance"):
            cell[role] = cell.get(role, "").translate(_NARROW)
        if any(map(_HTML.search, row.cells)):
            entry.note("HTML in a cell is kept as text")
        if layout.is_moodef:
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
        _check_row(cell, entry, any(row.cells[at] for at in layout.unused))
        yield entry


def _check_row(cell: dict[str, str], entry: Entry, has_unused_cells: bool) -> None:
    made, wanted = entry.fields["type"], _kind(cell)
    is_near = wanted in ("choice", "truefalse") and "options" in entry.fields
    is_letter = made == "short" and re.fullmatch("[A-Ea-e]", cell["answer"])
    if wanted and made != wanted and not is_near:
        entry.flaw(f"the row says '{cell['type']}', but its cells make it `{made}`; check them")
    elif is_letter and has_unused_cells and not wanted:
        entry.flaw(
            f"the answer '{cell['answer']}' seems to name an option; "
            "name the options' columns with --column, and import again"
        )
    if made != "numeric" and (cell["unit"] or cell["tolerance"]):
        entry.note("a unit or tolerance is left out where the answer is no number")


def _kind(cell: dict[str, str]) -> str | None:
    return next((kind for kind, names in _TYPES.items() if keyword(cell["type"]) in names), None)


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
    if (kind := _kind(cell)) is None:
        entry.flaw(f"the type '{cell['type']}' is not known; check that it came out right")
    solution = from_typed(cell.get("solution", ""))
    verdict = typed.verdict(answer)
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
        if others:
            entry.flaw(
                f"it has both options and wrong answers ({', '.join(others)}); add or forget them"
            )
        body = _choice(answer, options, readings, kind == "multi", entry)
    elif kind == "open" or (not others and (not answer or _is_model_answer(cell))):
        if kind != "open" and not (solution or answer):
            entry.flaw("it has no answer; add one, or keep it as an open question")
        return bodies.question(text, {"type": "open"}, from_typed(answer), solution)
    elif verdict is not None and not others and kind != "short":
        return {**bodies.true_false(text, verdict), "solution": solution}
    elif "[[1]]" in text:
        words = [(from_typed(word), "") for word in (answer, *others)]
        return {**gaps.missing_words(text, words, True, entry), "solution": solution}
    else:
        body = _answered(cell, others, kind == "short", entry)
    return bodies.question(text, body, solution)


def _is_model_answer(cell: dict[str, str]) -> bool:
    is_special = cell["type"] or _PAIRED in cell["answer"] or "[[1]]" in cell["question"]
    return not is_special and typed.is_model_answer(cell["answer"])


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
    return bodies.ticked(rows, entry, several)


def _answered(cell: dict[str, str], others: Sequence[str], short: bool, entry: Entry) -> Fields:
    """The answer stands in its own column, and `others` are the cells beside it."""
    answer = cell["answer"]
    value, _, tolerance = answer.translate(_NARROW).partition(_PAIRED)
    is_number = not short and bool(NUMERAL.fullmatch(value))
    if tolerance and (others or not is_number):
        pairs = [pair.partition(_PAIRED) for pair in (answer, *others)]
        return bodies.matching([(from_typed(left), from_typed(right)) for left, _, right in pairs])
    # Sheets for the moodef converter list further right numbers there.
    if others and not (is_number and "moodef" in cell):
        wrong = [(from_typed(other), False) for other in others]
        return bodies.ticked([(from_typed(answer), True), *wrong], entry)
    if not is_number:
        if isinstance(answer, Formatted) and "<s" in answer.html and answer.isascii():
            entry.flaw("its answer has raised, lowered or struck-out text, which nobody can type")
        return typed.short([answer], entry)
    tolerance = tolerance or cell["tolerance"] or "0"
    also = [{"answer": other, "tolerance": tolerance, "credit": "100%"} for other in others]
    unit = from_typed(cell["unit"])
    return {"type": "numeric", "answer": value, "tolerance": tolerance, "unit": unit, "also": also}


def _labels(cell: dict[str, str], entry: Entry) -> Fields:
    fields: Fields = {key: cell[key] for key in ("source", "lecture") if cell.get(key)}
    if points := cell["points"]:
        # The bank's reader refuses 1,000, which may be either of two numbers.
        fields |= {"points": points} if re.search(",[0-9]{3}$", points) else bodies.points(points)
    for key in ("tags", "concepts"):
        fields[key] = [name.strip() for name in re.split("[,;]", cell.get(key, "")) if name.strip()]
    if keyword(difficulty := cell.get("difficulty", "").lower()) in _DIFFICULTIES:
        fields["difficulty"] = _DIFFICULTIES[keyword(difficulty)]
    elif difficulty:
        fields["tags"].append(f"difficulty {difficulty}")
        entry.note("a difficulty other than easy, medium or hard became a tag")
    return fields
