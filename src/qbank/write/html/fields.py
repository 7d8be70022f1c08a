"""The controls that take an answer, each with the feedback that it opens afterwards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import groupby

from qbank.model import questions as q
from qbank.model.numbers import percent
from qbank.model.paper import letter
from qbank.model.text import Text
from qbank.write.answers import accepted_range
from qbank.write.html import tables
from qbank.write.html.sheet import Sheet, after

_MAX_TYPED = 1000


def options(sheet: Sheet, body: q.Choice | q.Multi, points: Fraction, name: str) -> str:
    """`name` is the id of what names the group for a screen reader."""
    if isinstance(body, q.Choice):
        field, role, box = sheet.field(tables.choice(body, points)), "radiogroup", "radio"
    else:
        field, role, box = sheet.field(tables.multi(body, points)), "group", "checkbox"
    rows = []
    for at, option in enumerate(body.options):
        verdict = _verdict(sheet, option.credit if box == "radio" else option.right)
        feedback = after(
            verdict + sheet.markup.inline(option.why), "why" + " bare" * (not option.why)
        )
        rows.append(
            f'<div class="option"{" data-right" * option.right}><label>{_box(box, field, at)}'
            f"{_lettered(at, sheet.ask(option.text))}</label>{feedback}</div>"
        )
    return (
        f'<div class="options" role="{role}" aria-labelledby="{name}" data-field="{field}">'
        f"{''.join(rows)}</div>"
    )


def _lettered(at: int, html: str) -> str:
    return f'<span class="key">{letter(at)}</span> <div class="text">{html}</div>'


def _verdict(sheet: Sheet, credit: Fraction | bool) -> str:
    if not credit:
        return f'<b class="tag wrong zero">{sheet.say("page_wrong")}</b> '
    if credit == 1:
        return f'<b class="tag right">{sheet.say("page_key")}</b> '
    share = sheet.say("page_credit", share=sheet.words.digits(percent(Fraction(credit))))
    return f'<b class="tag {"partly" if credit > 0 else "wrong"}">{share}</b> '


def _box(kind: str, field: int, value: int, attributes: str = "") -> str:
    return f'<input type="{kind}" name="f{field}" value="{value}"{attributes}>'


def _named_by(name: str) -> str:
    return f' aria-labelledby="{name}"'


def _chips(
    field: int, labels: Sequence[str], right: int | None, naming: str, names: Sequence[str] = ()
) -> str:
    """Radio buttons in a line. `naming` is the group's ARIA attribute, and `names` are theirs."""
    written = "".join(
        f'<label class="chip"{" data-right" * (at == right)}>'
        f"{_box('radio', field, at, names[at] if names else '')}<span>{label}</span></label>"
        for at, label in enumerate(labels)
    )
    return f'<span class="chips" role="radiogroup"{naming} data-field="{field}">{written}</span>'


def _ask(sheet: Sheet, label: str, text: Text) -> tuple[str, str]:
    """A statement or a left side, and the attribute that names its buttons after it."""
    name, html = sheet.new_id(), sheet.ask(text)
    mark = f'<span class="label">{label}</span> ' if label else ""
    asked = f'<div class="ask" id="{name}">{mark}<div class="text">{html}</div></div>'
    return asked, _named_by(name)


def _rows(rows: Iterable[str]) -> str:
    return '<div class="rows">' + "".join(f'<div class="row">{r}</div>' for r in rows) + "</div>"


def statements(sheet: Sheet, body: q.TrueFalse, labels: Sequence[str]) -> str:
    sayings = (sheet.say("true"), sheet.say("false"))
    rows = []
    for label, row in zip(labels, body.statements, strict=True):
        field, right = sheet.field(tables.statement(row)), int(not row.true)
        asked, naming = _ask(sheet, label, row.text)
        feedback = (
            f"{sheet.earned(field, row.points)}<b>{sayings[right]}.</b> "
            f"{sheet.markup.inline(row.why)}"
        )
        rows.append(asked + _chips(field, sayings, right, naming) + after(feedback, "why"))
    return _rows(rows)


@dataclass(frozen=True, slots=True)
class _Legend:
    """A lettered list to pick from."""

    html: str
    letters: list[str]
    names: list[str]


def _legend(sheet: Sheet, texts: Sequence[Text]) -> _Legend:
    names = [sheet.new_id() for _ in texts]
    entries = "".join(
        f'<li id="{names[at]}">{_lettered(at, sheet.ask(text))}</li>'
        for at, text in enumerate(texts)
    )
    letters = list(map(letter, range(len(texts))))
    return _Legend(f'<ul class="legend">{entries}</ul>', letters, list(map(_named_by, names)))


def matching(sheet: Sheet, body: q.Matching, points: Fraction, labels: Sequence[str]) -> str:
    legend, share = _legend(sheet, body.rights), points / len(body.pairs)
    rows = []
    for at, pair in enumerate(body.pairs):
        field = sheet.field(tables.pair(body, at, points))
        asked, naming = _ask(sheet, labels[at], pair.left)
        control = _chips(field, legend.letters, pair.right, naming, legend.names)
        feedback = (
            f"{sheet.earned(field, share)}<b>{letter(pair.right)}:</b> "
            f"{sheet.markup.inline(body.rights[pair.right])}{sheet.markup.block(pair.why)}"
        )
        rows.append(asked + control + after(feedback, "why"))
    return legend.html + _rows(rows)


def ordering(sheet: Sheet, body: q.Ordering, points: Fraction, name: str) -> str:
    field = sheet.field(tables.ordering(body, points))
    texts = [sheet.ask(item) for item in body.items]
    buttons = "".join(
        f'<button type="button" class="move" data-step="{step}" title="{sheet.say(word)}"></button>'
        for step, word in ((-1, "page_up"), (1, "page_down"))
    )
    items = (
        f'<li data-item="{at}">{_lettered(at, text)}{buttons}</li>' for at, text in enumerate(texts)
    )
    right = "".join(f"<li>{texts[at]}</li>" for at in body.order)
    return (
        f'<ol class="order" aria-labelledby="{name}" data-field="{field}">{"".join(items)}</ol>'
        + after(f"<b>{sheet.say('page_right_order')}</b><ol>{right}</ol>", "answers")
    )


def typed(sheet: Sheet, body: q.Numeric | q.Short, points: Fraction, name: str) -> str:
    """A box whose width says nothing about the answer."""
    if isinstance(body, q.Numeric):
        field, unit = sheet.field(tables.numeric(body, points)), sheet.ask(body.unit)
    else:
        field, unit = sheet.field(tables.short(body, points)), ""
    described = ""
    if unit:
        own = sheet.new_id()
        unit, described = f' <span id="{own}">{unit}</span>', f' aria-describedby="{own}"'
    # Not inputmode="decimal": some phones' number pads have no minus sign.
    return (
        f'<span class="typed" data-field="{field}"><input class="{body.type}" aria-label="{name}"'
        f'{described} maxlength="{_MAX_TYPED}" autocomplete="off" autocapitalize="off" '
        f'autocorrect="off" spellcheck="false">{unit}</span>'
    )


def known_answers(sheet: Sheet, body: q.Numeric | q.Short, field: int) -> str:
    """The right answer and the others that the author foresaw. The script marks the one given."""
    answers: Sequence[q.NumericAnswer | q.ShortAnswer] = body.answers
    unit = sheet.markup.inline(body.unit) if isinstance(body, q.Numeric) else ""
    rows = []
    # Spellings of one answer share a line.
    for (credit, why), alike in groupby(enumerate(answers), lambda r: (r[1].credit, r[1].why)):
        shown = f" {sheet.say('or')} ".join(
            f'<span data-row="{field}-{at}">{_known(sheet, answer, unit)}</span>'
            for at, answer in alike
        )
        rows.append(f"<li>{_verdict(sheet, credit)}{shown}{sheet.markup.block(why)}</li>")
    return f'<ul class="known">{"".join(rows)}</ul>'


def _known(sheet: Sheet, answer: q.NumericAnswer | q.ShortAnswer, unit: str) -> str:
    if isinstance(answer, q.ShortAnswer):
        return f"<b>{escape(answer.text)}</b>"
    shown = f"<b>{escape(sheet.words.digits(answer.text))}</b> {unit}"
    accepted = escape(accepted_range(answer, sheet.words)) if answer.credit > 0 else ""
    return f'{shown} <span class="quiet">({accepted})</span>' if accepted else shown


def blank_choice(sheet: Sheet, body: q.Choice, points: Fraction, name: str) -> tuple[str, str]:
    """The control to stand in the text, and a list to follow the text if the options need one."""
    field = sheet.field(tables.choice(body, points))
    texts = [option.text for option in body.options]
    right = next(at for at, option in enumerate(body.options) if option.right)
    naming = f' aria-label="{name}"'
    if any(text.line is None for text in texts):
        legend = _legend(sheet, texts)
        return _chips(field, legend.letters, right, naming, legend.names), legend.html
    labels = [sheet.ask(text) for text in texts]
    if any(not isinstance(node, str) for text in texts for node in text.line or ()):
        # A drop-down can hold nothing but plain text.
        return _chips(field, labels, right, naming), ""
    entries = "".join(f'<option value="{at}">{label}</option>' for at, label in enumerate(labels))
    menu = f'<select{naming}><option value=""></option>{entries}</select>'
    return f'<span class="typed" data-field="{field}">{menu}</span>', ""


def known_options(sheet: Sheet, body: q.Choice, field: int) -> str:
    rows = "".join(
        f'<li data-row="{field}-{at}">{_verdict(sheet, option.credit)}'
        f"{sheet.markup.inline(option.text)}{sheet.markup.block(option.why)}</li>"
        for at, option in sorted(enumerate(body.options), key=lambda row: -row[1].credit)
    )
    return f'<ul class="known">{rows}</ul>'


def notes(sheet: Sheet) -> str:
    return (
        f'<div data-field="{sheet.field(tables.NOTES)}"><textarea rows="3" '
        f'aria-label="{sheet.say("answer")}" placeholder="{sheet.say("page_notes")}">'
        "</textarea></div>"
    )


def own_marking(sheet: Sheet, question: q.Question) -> str:
    """The rubric to tick or, without one, a few marks to choose from."""
    name = sheet.new_id()
    heading = f'<p class="heading" id="{name}">{sheet.say("page_mark_yourself")}</p>'
    if not question.rubric:
        steps = [question.points * Fraction(quarter, 4) for quarter in range(5)]
        labels = [sheet.words.number(step) for step in steps]
        field = sheet.field(tables.own_mark(steps))
        return heading + _chips(field, labels, None, _named_by(name))
    field = sheet.field(tables.rubric(question.rubric))
    rows = "".join(
        f'<label>{_box("checkbox", field, at)}<div class="text">{sheet.ask(row.text)}</div> '
        f"{signed(sheet, row.points)}</label>"
        for at, row in enumerate(question.rubric)
    )
    return (
        f'{heading}<div class="rubric" role="group" aria-labelledby="{name}" data-field="{field}">'
        f'{rows}<button type="button" class="link none">{sheet.say("page_none")}</button></div>'
    )


def signed(sheet: Sheet, points: Fraction) -> str:
    return f'<span class="worth">{"+" * (points > 0)}{sheet.words.number(points)}</span>'
