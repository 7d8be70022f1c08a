"""The controls that take an answer, each with the feedback that it opens afterwards."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from html import escape
from itertools import groupby
from typing import NamedTuple

from qbank.assemble.paper import letter
from qbank.model import questions as q
from qbank.model.numbers import percent
from qbank.model.plain import plain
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
        text = sheet.ask(option.text)
        control = _box(box, field, at, _named(option.text, text, f"{letter(at)} "))
        rows.append(
            f'<div class="option"{" data-right" * option.right}><label>{control}'
            f'<span class="key">{letter(at)}</span> <div class="text">{text}'
            f"</div></label>{feedback}</div>"
        )
    return (
        f'<div class="options" role="{role}" aria-labelledby="{name}" data-field="{field}">'
        f"{''.join(rows)}</div>"
    )


def _named(text: Text, html: str, before: str = "") -> str:
    """Chromium drops math from a control's name or jumbles it, so such a name is spelled out."""
    return _name(before + plain(text)) if "<math" in html else ""


def _name(name: str) -> str:
    return f' aria-label="{escape(name)}"'


def _verdict(sheet: Sheet, credit: Fraction | bool) -> str:
    if credit == 1:
        return f'<b class="tag right">{sheet.say("page_key")}</b> '
    if credit == 0:
        return f'<b class="tag wrong zero">{sheet.say("page_wrong")}</b> '
    share = sheet.say("page_credit", share=sheet.words.digits(percent(Fraction(credit))))
    return f'<b class="tag {"partly" if credit > 0 else "wrong"}">{share}</b> '


def _box(kind: str, field: int, value: int, attributes: str = "") -> str:
    return f'<input type="{kind}" name="f{field}" value="{value}"{attributes}>'


def chips(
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
    return (
        f'<div class="ask" id="{name}">{mark}<div class="text">{html}</div></div>',
        _named(text, html, f"{label} ") or f' aria-labelledby="{name}"',
    )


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
        rows.append(asked + chips(field, sayings, right, naming) + after(feedback, "why"))
    return _rows(rows)


class _Legend(NamedTuple):
    """A lettered list to pick from."""

    html: str
    letters: list[str]
    names: list[str]


def _legend(sheet: Sheet, texts: Sequence[Text]) -> _Legend:
    lettered = {letter(at): text for at, text in enumerate(texts)}
    entries = "".join(
        f'<li><span class="key">{key}</span> <div class="text">{sheet.ask(text)}</div></li>'
        for key, text in lettered.items()
    )
    names = [_name(f"{key} {plain(text)}") for key, text in lettered.items()]
    return _Legend(f'<ul class="legend">{entries}</ul>', list(lettered), names)


def matching(sheet: Sheet, body: q.Matching, points: Fraction, labels: Sequence[str]) -> str:
    legend, share = _legend(sheet, body.rights), points / len(body.pairs)
    rows = []
    for at, pair in enumerate(body.pairs):
        field = sheet.field(tables.pair(body, at, points))
        asked, naming = _ask(sheet, labels[at], pair.left)
        control = chips(field, legend.letters, pair.right, naming, legend.names)
        feedback = (
            f"{sheet.earned(field, share)}<b>{letter(pair.right)}:</b> "
            f"{sheet.markup.inline(body.rights[pair.right])}{sheet.markup.block(pair.why)}"
        )
        rows.append(asked + control + after(feedback, "why"))
    return legend.html + _rows(rows)


def ordering(sheet: Sheet, body: q.Ordering, points: Fraction, name: str) -> str:
    field = sheet.field(tables.ordering(body, points))
    texts = [sheet.ask(item) for item in body.items]
    items = []
    for at, text in enumerate(texts):
        item = plain(body.items[at])
        buttons = "".join(
            f'<button type="button" class="move" data-step="{step}"'
            f"{_name(f'{sheet.words[word]}: {item}')}></button>"
            for step, word in ((-1, "page_up"), (1, "page_down"))
        )
        items.append(
            f'<li data-item="{at}"><span class="key">{letter(at)}</span> '
            f'<div class="text">{text}</div>{buttons}</li>'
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
    accepted = escape(accepted_range(answer, sheet.words))
    return f'{shown} <span class="quiet">({accepted})</span>' if accepted else shown


def blank_choice(sheet: Sheet, body: q.Choice, points: Fraction, name: str) -> tuple[str, str]:
    """The control to stand in the text, and a list to follow the text if the options need one."""
    field = sheet.field(tables.choice(body, points))
    texts = [option.text for option in body.options]
    right = next(at for at, option in enumerate(body.options) if option.right)
    naming = f' aria-label="{name}"'
    if any(text.line is None for text in texts):
        legend = _legend(sheet, texts)
        return chips(field, legend.letters, right, naming, legend.names), legend.html
    labels = [sheet.ask(text) for text in texts]
    if any(not isinstance(node, str) for text in texts for node in text.line or ()):
        # A drop-down can hold nothing but plain text.
        return chips(field, labels, right, naming, list(map(_named, texts, labels))), ""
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
        return heading + chips(field, labels, None, f' aria-labelledby="{name}"')
    field = sheet.field(tables.rubric(question.rubric))
    rows = ""
    for at, row in enumerate(question.rubric):
        text = sheet.ask(row.text)
        box = _box(
            "checkbox", field, at, _named(row.text, text, f"{sheet.words.points(row.points)}: ")
        )
        rows += f'<label>{box}<div class="text">{text}</div> {signed(sheet, row.points)}</label>'
    return (
        f'{heading}<div class="rubric" role="group" aria-labelledby="{name}" data-field="{field}">'
        f'{rows}<button type="button" class="link none">{sheet.say("page_none")}</button></div>'
    )


def signed(sheet: Sheet, points: Fraction) -> str:
    return f'<span class="worth">{"+" * (points > 0)}{sheet.words.number(points)}</span>'
