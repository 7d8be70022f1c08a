"""One question as the page shows it, with the tables that mark it."""

from html import escape
from typing import assert_never

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.paper import Item
from qbank.write.answers import Reference, marking_notes, references
from qbank.write.html import fields
from qbank.write.html.sheet import PageMarkup, Sheet, after


def version(item: Item, settings: Settings, figures: dict[str, str]) -> dict[str, object]:
    """One copy of a question: `front` stands above its buttons, and `back` opens below them."""
    question = item.question
    sheet = Sheet(question.id, PageMarkup(item.part_labels, figures), settings.words)
    name = sheet.new_id()
    title = f" {sheet.ask(question.title)}" if question.title else ""
    source = f'<span class="source">{escape(question.source)}</span>' if question.source else ""
    head = (
        f'<header><h3 id="{name}" tabindex="-1"><span class="number"><span class="spoken">'
        f"{sheet.say('question')} </span>{item.full_label}</span>{title}</h3>{source}"
        f'<span class="points">{escape(sheet.words.points(question.points))}</span></header>'
    )
    front = head + _body(sheet, item, name)
    back = after(_solution(sheet, question) + _references(question, settings))
    return {"front": front, "back": back, "fields": sheet.tables, "print": sheet.fingerprint()}


def _body(sheet: Sheet, item: Item, heading: str) -> str:
    question, body = item.question, item.question.body
    if isinstance(body, q.Cloze):
        return _cloze(sheet, item, body)
    name, stem = heading, ""
    if question.text:
        name, text = sheet.new_id(), sheet.ask(question.text, sheet.markup.block)
        stem = f'<div class="text" id="{name}">{text}</div>'
    stem += _hint(marking_notes(question, sheet.words))
    match body:
        case q.Choice() | q.Multi():
            return stem + fields.options(sheet, body, question.points, name)
        case q.TrueFalse():
            return stem + fields.statements(sheet, body, item.row_labels)
        case q.Numeric() | q.Short():
            field = len(sheet.tables)
            label = f"{sheet.say('answer')} {item.full_label}"
            box = fields.typed(sheet, body, question.points, label)
            known = after(fields.known_answers(sheet, body, field), "answers")
            return f'{stem}<div class="reply">{box}</div>{known}'
        case q.Matching():
            return stem + fields.matching(sheet, body, question.points, item.row_labels)
        case q.Ordering():
            return stem + fields.ordering(sheet, body, question.points, name)
        case q.Open():
            return stem + fields.notes(sheet)
        case q.Parts():
            return stem + "".join(_part(sheet, part) for part in item.parts)
        case _:
            assert_never(body)


def _hint(notes: list[str]) -> str:
    return f'<p class="hint">{escape(" ".join(notes))}</p>' if notes else ""


def _part(sheet: Sheet, item: Item) -> str:
    question = item.question
    first, name = len(sheet.tables), sheet.new_id()
    title = f" {sheet.ask(question.title)}" if question.title else ""
    content = _body(sheet, item, name) + after(_solution(sheet, question))
    return (
        f'<div class="part"><header><h4 id="{name}">{item.label}{title}</h4>'
        f"{sheet.earned(first, question.points)}"
        f'<span class="points">{escape(sheet.words.points(question.points))}</span></header>'
        f"{content}</div>"
    )


def _cloze(sheet: Sheet, item: Item, body: q.Cloze) -> str:
    controls, below, feedback = [], [], []
    for label, blank in zip(item.row_labels, body.blanks, strict=True):
        field, name = len(sheet.tables), f"{sheet.say('page_blank')} {label}"
        if isinstance(blank.body, q.Choice):
            control, listed = fields.blank_choice(sheet, blank.body, blank.points, name)
            known = fields.known_options(sheet, blank.body, field)
        else:
            assert isinstance(blank.body, q.Numeric | q.Short)
            control, listed = fields.typed(sheet, blank.body, blank.points, name), ""
            known = fields.known_answers(sheet, blank.body, field)
        controls.append(
            f'<span class="blank"><span class="label" aria-hidden="true">{label}</span>'
            f"{control}</span>"
        )
        if (notes := marking_notes(blank, sheet.words)) or listed:
            below.append(_hint([label, *notes]) + listed)
        feedback.append(
            f'<div class="gap"><span class="label">{label}</span>'
            f"<div>{known}{_solution(sheet, blank)}</div>{sheet.earned(field, blank.points)}</div>"
        )
    sheet.markup.blanks = controls
    text = sheet.ask(item.question.text, sheet.markup.block)
    return (
        f'<div class="text cloze">{text}</div>{"".join(below)}{after("".join(feedback), "answers")}'
    )


def _solution(sheet: Sheet, question: q.Question) -> str:
    def box(style: str, word: str, html: str) -> str:
        return html and f'<div class="{style}"><p class="heading">{sheet.say(word)}</p>{html}</div>'

    solution = box("solution text", "solution", sheet.markup.block(question.solution))
    grading = box("aside text", "grading", sheet.markup.block(question.grading))
    if isinstance(question.body, q.Open):
        return f'{solution}{grading}<div class="own">{fields.own_marking(sheet, question)}</div>'
    rows = "".join(
        f'<div><div class="text">{sheet.markup.inline(row.text)}</div> '
        f"{fields.signed(sheet, row.points)}</div>"
        for row in question.rubric
    )
    return solution + box("aside rubric", "rubric", rows) + grading


def _references(question: q.Question, settings: Settings) -> str:
    groups = "".join(
        f"<div><dt>{escape(heading)}</dt>{''.join(f'<dd>{linked(r)}</dd>' for r in names)}</div>"
        for heading, names in references(question, settings)
    )
    return f'<dl class="references">{groups}</dl>' if groups else ""


def linked(reference: Reference) -> str:
    name = escape(reference.name)
    return f'<a href="{escape(reference.url)}">{name}</a>' if reference.url else name
