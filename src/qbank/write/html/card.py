"""One question as the page shows it, with the fields that mark it."""

from html import escape
from typing import assert_never

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.paper import Item
from qbank.model.scoring import PARTIAL
from qbank.write.answers import Reference, marking_notes, references
from qbank.write.html import controls
from qbank.write.html.builder import CardBuilder, after


def version(item: Item, settings: Settings, figures: dict[str, str]) -> dict[str, object]:
    """One copy of a question: `front` stands above its buttons, and `back` opens below them."""
    question = item.question
    card = CardBuilder(item, figures, settings.words)
    name = card.new_id()
    title = f" {card.ask(question.title)}" if question.title else ""
    source = f'<span class="source">{escape(question.source)}</span>' if question.source else ""
    head = (
        f'<header><h3 id="{name}" tabindex="-1"><span class="number"><span class="spoken">'
        f"{card.say('question')} </span>{item.full_label}</span>{title}</h3>{source}"
        f'<span class="points">{escape(card.words.points(question.points))}</span></header>'
    )
    front = head + _body(card, item, name)
    back = after(_solution(card, question) + _references(question, settings))
    card.add_concepts(question, 0)
    return {
        "front": front,
        "back": back,
        "fields": [field.as_json() for field in card.fields],
        "concepts": card.concepts,
        "prints": card.fingerprints(),
    }


def _body(card: CardBuilder, item: Item, heading: str) -> str:
    question, body = item.question, item.question.body
    if isinstance(body, q.Cloze):
        return _cloze(card, item, body)
    name, stem = heading, ""
    if question.text:
        name, text = card.new_id(), card.ask(question.text, card.markup.block)
        stem = f'<div class="text" id="{name}">{text}</div>'
    stem += _hint(marking_notes(question, card.words))
    match body:
        case q.Choice() | q.Multi():
            return stem + controls.options(card, body, name)
        case q.TrueFalse():
            return stem + controls.statements(card, body, item.row_labels)
        case q.Numeric() | q.Short():
            field = card.written
            box = controls.typed(card, body, card.say("answer"))
            known = after(controls.known_answers(card, body, field), "answers")
            return f'{stem}<div class="reply">{box}</div>{known}'
        case q.Matching():
            return stem + controls.matching(card, body, item.row_labels)
        case q.Ordering():
            return stem + controls.ordering(card, body, name)
        case q.Open():
            return stem + controls.notes(card)
        case q.Parts():
            return stem + "".join(_part(card, part) for part in item.parts)
        case _:
            assert_never(body)


def _hint(notes: list[str]) -> str:
    return f'<p class="hint">{escape(" ".join(notes))}</p>' if notes else ""


def _part(card: CardBuilder, item: Item) -> str:
    question = item.question
    first, name = card.written, card.new_id()
    title = f" {card.ask(question.title)}" if question.title else ""
    content = _body(card, item, name) + after(_solution(card, question))
    card.add_concepts(question, first)
    return (
        f'<div class="part"><header><h4 id="{name}" tabindex="-1">{item.label}{title}</h4>'
        f"{card.earned(first)}"
        f'<span class="points">{escape(card.words.points(question.points))}</span></header>'
        f"{content}</div>"
    )


def _cloze(card: CardBuilder, item: Item, body: q.Cloze) -> str:
    blanks: list[str] = []
    feedback = []
    below = [controls.word_bank(card, body.words), _hint(marking_notes(item.question, card.words))]
    for label, blank in zip(item.row_labels, body.blanks, strict=True):
        field, name = card.written, f"{card.say('page_blank')} {label}"
        if isinstance(blank.body, q.Choice):
            control, listed = controls.blank_choice(card, blank.body, name)
            known = controls.known_options(card, blank.body, field)
        else:
            assert isinstance(blank.body, q.Numeric | q.Short)
            control, listed = controls.typed(card, blank.body, name), ""
            known = controls.known_answers(card, blank.body, field)
        card.add_concepts(blank, field)
        blanks.append(
            f'<span class="blank"><span class="label" aria-hidden="true">{label}</span>'
            f"{control}</span>"
        )
        # The question's rule takes the place of a drop-down's own penalty.
        is_overruled = isinstance(blank.body, q.Choice) and item.question.scoring != PARTIAL
        notes = [] if is_overruled else marking_notes(blank, card.words)
        if notes or listed:
            below.append(_hint([label, *notes]) + listed)
        feedback.append(
            f'<div class="gap"><span class="label">{label}</span>'
            f"<div>{known}{_solution(card, blank)}</div>{card.earned(field)}</div>"
        )
    text = card.ask(item.question.text, lambda stem: card.markup.block(stem, blanks))
    return (
        f'<div class="text cloze">{text}</div>{"".join(below)}{after("".join(feedback), "answers")}'
    )


def _solution(card: CardBuilder, question: q.Question) -> str:
    def box(style: str, word: str, html: str) -> str:
        return html and f'<div class="{style}"><p class="heading">{card.say(word)}</p>{html}</div>'

    solution = box("solution text", "solution", card.markup.block(question.solution))
    grading = box("aside text", "grading", card.markup.block(question.grading))
    if isinstance(question.body, q.Open):
        return f'{solution}{grading}<div class="own">{controls.own_marking(card, question)}</div>'
    rows = "".join(
        f'<div><div class="text">{card.markup.inline(row.text)}</div> '
        f"{controls.signed(card, row.points)}</div>"
        for row in question.rubric
    )
    return solution + box("aside rubric", "rubric", rows) + grading


def _references(question: q.Question, settings: Settings) -> str:
    groups = "".join(
        f"<div><dt>{escape(heading)}</dt>{''.join(f'<dd>{_linked(r)}</dd>' for r in names)}</div>"
        for heading, names in references(question, settings)
    )
    return f'<dl class="references">{groups}</dl>' if groups else ""


def _linked(reference: Reference) -> str:
    name = escape(reference.name)
    return f'<a href="{escape(reference.url)}">{name}</a>' if reference.url else name
