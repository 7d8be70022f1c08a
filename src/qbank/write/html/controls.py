"""The controls that take an answer, each with the feedback that it opens afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import assert_never

from qbank.model import questions as q
from qbank.model.numbers import percent
from qbank.model.paper import letter
from qbank.model.scoring import ByMistakes, PerRow
from qbank.model.text import Text
from qbank.write.answers import accepted_range, shown_number, space_before
from qbank.write.html.builder import CardBuilder, after
from qbank.write.html.field_data import quarters

_MAX_TYPED = 1000


def options(card: CardBuilder, body: q.Choice | q.Multi, name: str) -> str:
    """`name` is the id of what names the group for a screen reader."""
    field = card.next_field()
    role, box = ("radiogroup", "radio") if isinstance(body, q.Choice) else ("group", "checkbox")
    rows = []
    for at, option in enumerate(body.options):
        verdict = _verdict(card, option.credit if box == "radio" else Fraction(option.right))
        feedback = after(
            verdict + card.markup.inline(option.why), "why" if option.why else "why bare"
        )
        rows.append(
            f'<div class="option"{_if_right(option.right)}><label>{_box(box, field, at)}'
            f"{_lettered(at, card.ask(option.text))}</label>{feedback}</div>"
        )
    return (
        f'<div class="options" role="{role}" aria-labelledby="{name}" data-field="{field}">'
        f"{''.join(rows)}</div>"
    )


def _lettered(at: int, html: str) -> str:
    return f'<span class="key">{letter(at)}</span> <div class="text">{html}</div>'


def _verdict(card: CardBuilder, credit: Fraction) -> str:
    """Of an answer to the latest field, whose rule may overrule the answer's own credit."""
    match scoring := card.fields[card.written - 1].scoring:
        case PerRow():
            credit = scoring.counted(credit)
        case ByMistakes():
            credit = Fraction(credit == 1)
        case _:
            assert_never(scoring)
    if not credit:
        return f'<b class="tag wrong zero">{card.say("page_wrong")}</b> '
    if credit == 1:
        return f'<b class="tag right">{card.say("page_key")}</b> '
    share = card.say("page_credit", share=card.words.digits(percent(credit)))
    return f'<b class="tag {"partly" if credit > 0 else "wrong"}">{share}</b> '


def _if_right(is_right: bool) -> str:
    return " data-right" if is_right else ""


def _box(kind: str, field: int, value: int, attributes: str = "") -> str:
    return f'<input type="{kind}" name="f{field}" value="{value}"{attributes}>'


def _named_by(name: str) -> str:
    return f' aria-labelledby="{name}"'


def _chips(
    field: int, labels: Sequence[str], right: int | None, naming: str, names: Sequence[str] = ()
) -> str:
    """Radio buttons in a line. `naming` is the group's ARIA attribute, and `names` are theirs."""
    written = "".join(
        f'<label class="chip"{_if_right(at == right)}>'
        f"{_box('radio', field, at, names[at] if names else '')}<span>{label}</span></label>"
        for at, label in enumerate(labels)
    )
    return f'<span class="chips" role="radiogroup"{naming} data-field="{field}">{written}</span>'


def _ask(card: CardBuilder, label: str, text: Text) -> tuple[str, str]:
    """A statement or a left side, and the attribute that names its buttons after it."""
    name, html = card.new_id(), card.ask(text)
    mark = f'<span class="label">{label}</span> ' if label else ""
    asked = f'<div class="ask" id="{name}">{mark}<div class="text">{html}</div></div>'
    return asked, _named_by(name)


def _rows(rows: Iterable[str]) -> str:
    return '<div class="rows">' + "".join(f'<div class="row">{r}</div>' for r in rows) + "</div>"


def statements(card: CardBuilder, body: q.TrueFalse, labels: Sequence[str]) -> str:
    sayings = (card.say("true"), card.say("false"))
    rows = []
    for label, row in zip(labels, body.statements, strict=True):
        field, right = card.next_field(), int(not row.true)
        asked, naming = _ask(card, label, row.text)
        feedback = f"{card.earned(field)}<b>{sayings[right]}.</b> {card.markup.inline(row.why)}"
        rows.append(asked + _chips(field, sayings, right, naming) + after(feedback, "why"))
    return _rows(rows)


@dataclass(frozen=True, slots=True)
class _Legend:
    """A lettered list to pick from."""

    html: str
    letters: list[str]
    names: list[str]


def _legend(card: CardBuilder, texts: Sequence[Text]) -> _Legend:
    names = [card.new_id() for _ in texts]
    entries = "".join(
        f'<li id="{names[at]}">{_lettered(at, card.ask(text))}</li>'
        for at, text in enumerate(texts)
    )
    letters = list(map(letter, range(len(texts))))
    return _Legend(f'<ul class="legend">{entries}</ul>', letters, list(map(_named_by, names)))


def matching(card: CardBuilder, body: q.Matching, labels: Sequence[str]) -> str:
    legend = _legend(card, body.rights)
    rows = []
    for label, pair in zip(labels, body.pairs, strict=True):
        field = card.next_field()
        asked, naming = _ask(card, label, pair.left)
        control = _chips(field, legend.letters, pair.right, naming, legend.names)
        feedback = (
            f"{card.earned(field)}<b>{letter(pair.right)}:</b> "
            f"{card.markup.inline(body.rights[pair.right])}{card.markup.block(pair.why)}"
        )
        rows.append(asked + control + after(feedback, "why"))
    return legend.html + _rows(rows)


def ordering(card: CardBuilder, body: q.Ordering, name: str) -> str:
    field = card.next_field()
    texts = [card.ask(item) for item in body.items]
    buttons = "".join(
        f'<button type="button" class="move" data-step="{step}" title="{card.say(word)}"></button>'
        for step, word in ((-1, "page_up"), (1, "page_down"))
    )
    items = (
        f'<li data-item="{at}">{_lettered(at, text)}{buttons}</li>' for at, text in enumerate(texts)
    )
    right = "".join(f"<li>{texts[at]}</li>" for at in body.order)
    return (
        f'<ol class="order" aria-labelledby="{name}" data-field="{field}">{"".join(items)}</ol>'
        + after(f"<b>{card.say('page_right_order')}</b><ol>{right}</ol>", "answers")
    )


def typed(card: CardBuilder, body: q.Numeric | q.Short, name: str) -> str:
    """A box whose width says nothing about the answer."""
    field = card.next_field()
    unit = card.ask(body.given_unit) if isinstance(body, q.Numeric) else ""
    described = ""
    if unit:
        own = card.new_id()
        unit, described = f' <span id="{own}">{unit}</span>', f' aria-describedby="{own}"'
    # Not inputmode="decimal": some phones' number pads have no minus sign.
    return (
        f'<span class="typed" data-field="{field}"><input class="{body.type}" aria-label="{name}"'
        f'{described} maxlength="{_MAX_TYPED}" autocomplete="off" autocapitalize="off" '
        f'autocorrect="off" spellcheck="false">{unit}</span>'
    )


def known_answers(card: CardBuilder, body: q.Numeric | q.Short, field: int) -> str:
    """The right answer and the others that the author foresaw. The script marks the one given."""
    answers: Sequence[q.NumericAnswer | q.ShortAnswer] = body.answers
    unit = ""
    if isinstance(body, q.Numeric):
        unit = space_before(body.unit) + card.markup.inline(body.unit)
    rows = []
    # Spellings of one answer share a line.
    for (credit, why), alike in groupby(enumerate(answers), lambda r: (r[1].credit, r[1].why)):
        shown = f" {card.say('or')} ".join(
            f'<span data-row="{field}-{at}">{_known(card, answer, unit)}</span>'
            for at, answer in alike
        )
        rows.append(f"<li>{_verdict(card, credit)}{shown}{card.markup.block(why)}</li>")
    return f'<ul class="known">{"".join(rows)}</ul>'


def _known(card: CardBuilder, answer: q.NumericAnswer | q.ShortAnswer, unit: str) -> str:
    if isinstance(answer, q.ShortAnswer):
        return f"<b>{escape(answer.text)}</b>"
    shown = f"<b>{escape(shown_number(answer.text, card.words))}</b>{unit}"
    accepted = escape(accepted_range(answer, card.words)) if answer.credit > 0 else ""
    return f'{shown} <span class="quiet">({accepted})</span>' if accepted else shown


def word_bank(card: CardBuilder, words: Sequence[Text]) -> str:
    entries = "".join(f"<li>{card.ask(word)}</li>" for word in words)
    return (
        entries and f'<ul class="legend words" aria-label="{card.say("word_bank")}">{entries}</ul>'
    )


def blank_choice(card: CardBuilder, body: q.Choice, name: str) -> tuple[str, str]:
    """The control to stand in the text, and a list to follow the text if the options need one."""
    field = card.next_field()
    texts = [option.text for option in body.options]
    right = next(at for at, option in enumerate(body.options) if option.right)
    naming = f' aria-label="{name}"'
    if any(text.line is None for text in texts):
        legend = _legend(card, texts)
        return _chips(field, legend.letters, right, naming, legend.names), legend.html
    labels = [card.ask(text) for text in texts]
    if any(not isinstance(node, str) for text in texts for node in text.line or ()):
        # A drop-down can hold nothing but plain text.
        return _chips(field, labels, right, naming), ""
    entries = "".join(f'<option value="{at}">{label}</option>' for at, label in enumerate(labels))
    menu = f'<select{naming}><option value=""></option>{entries}</select>'
    return f'<span class="typed" data-field="{field}">{menu}</span>', ""


def known_options(card: CardBuilder, body: q.Choice, field: int) -> str:
    rows = "".join(
        f'<li data-row="{field}-{at}">{_verdict(card, option.credit)}'
        f"{card.markup.inline(option.text)}{card.markup.block(option.why)}</li>"
        for at, option in sorted(enumerate(body.options), key=lambda row: -row[1].credit)
        if option.right or not body.from_words
    )
    return f'<ul class="known">{rows}</ul>'


def notes(card: CardBuilder) -> str:
    return (
        f'<div data-field="{card.next_field()}"><textarea rows="3" '
        f'aria-label="{card.say("answer")}" placeholder="{card.say("page_notes")}">'
        "</textarea></div>"
    )


def own_marking(card: CardBuilder, question: q.Question) -> str:
    """The rubric to tick or, without one, a few marks to choose from."""
    name = card.new_id()
    heading = f'<p class="heading" id="{name}">{card.say("page_mark_yourself")}</p>'
    field = card.next_field()
    if not question.rubric:
        labels = list(map(card.words.number, quarters(question.points)))
        return heading + _chips(field, labels, None, _named_by(name))
    rows = "".join(
        f'<label>{_box("checkbox", field, at)}<div class="text">{card.ask(row.text)}</div> '
        f"{signed(card, row.points)}</label>"
        for at, row in enumerate(question.rubric)
    )
    return (
        f'{heading}<div class="rubric" role="group" aria-labelledby="{name}" data-field="{field}">'
        f'{rows}<button type="button" class="link none">{card.say("page_none")}</button></div>'
    )


def signed(card: CardBuilder, points: Fraction) -> str:
    return f'<span class="worth">{"+" if points > 0 else ""}{card.words.number(points)}</span>'
