"""The controls that take an answer, each with the feedback that it opens afterwards."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

from qbank.assemble.paper import letter
from qbank.model import questions as q
from qbank.model.numbers import percent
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
        verdict = _verdict(sheet, option, box == "radio")
        rows.append(
            f'<div class="option"{" data-right" * option.right}><label>{_box(box, field, at)}'
            f'<span class="key">{letter(at)}</span> <div class="text">{sheet.ask(option.text)}'
            f"</div></label>{after(verdict + sheet.markup.inline(option.why), 'why')}</div>"
        )
    return (
        f'<div class="options" role="{role}" aria-labelledby="{name}" data-field="{field}">'
        f"{''.join(rows)}</div>"
    )


def _verdict(sheet: Sheet, option: q.Option, with_credit: bool = True) -> str:
    if option.right:
        return f'<b class="tag right">{sheet.say("page_right")}</b> '
    if with_credit and option.credit:
        return _credit(sheet, option.credit)
    return f'<b class="tag wrong">{sheet.say("page_wrong")}</b> '


def _credit(sheet: Sheet, credit: Fraction) -> str:
    style = "right" if credit == 1 else "partly" if credit > 0 else "wrong"
    share = sheet.say("page_credit", share=sheet.words.digits(percent(credit)))
    return f'<b class="tag {style}">{share}</b> '


def _box(kind: str, field: int, value: int, attributes: str = "") -> str:
    return f'<input type="{kind}" name="f{field}" value="{value}"{attributes}>'


def chips(
    field: int, labels: Sequence[str], right: int | None, naming: str, notes: Sequence[str] = ()
) -> str:
    """Radio buttons in a line. `naming` is ARIA's name; `notes` has an id to describe each."""
    described = [f' aria-describedby="{note}"' for note in notes] or [""] * len(labels)
    written = "".join(
        f'<label class="chip"{" data-right" * (at == right)}>'
        f"{_box('radio', field, at, described[at])}<span>{label}</span></label>"
        for at, label in enumerate(labels)
    )
    return f'<span class="chips" role="radiogroup" {naming} data-field="{field}">{written}</span>'


def _row(label: str, name: str, text: str, control: str, feedback: str) -> str:
    mark = f'<span class="label">{label}</span> ' if label else ""
    return (
        f'<div class="row"><div class="ask" id="{name}">{mark}<div class="text">{text}</div></div>'
        f"{control}{after(feedback, 'why')}</div>"
    )


def statements(sheet: Sheet, body: q.TrueFalse, labels: Sequence[str]) -> str:
    sayings = (sheet.say("true"), sheet.say("false"))
    rows = []
    for label, row in zip(labels, body.statements, strict=True):
        field, name, right = sheet.field(tables.statement(row)), sheet.new_id(), int(not row.true)
        control = chips(field, sayings, right, f'aria-labelledby="{name}"')
        feedback = (
            f"{sheet.earned(field, row.points)}<b>{sayings[right]}.</b> "
            f"{sheet.markup.inline(row.why)}"
        )
        rows.append(_row(label, name, sheet.ask(row.text), control, feedback))
    return f'<div class="rows">{"".join(rows)}</div>'


def legend(sheet: Sheet, texts: Sequence[Text]) -> tuple[str, list[str]]:
    """A lettered list to pick from, and the id of each entry."""
    ids = [sheet.new_id() for _ in texts]
    entries = "".join(
        f'<li><span class="key">{letter(at)}</span> '
        f'<div class="text" id="{ids[at]}">{sheet.ask(text)}</div></li>'
        for at, text in enumerate(texts)
    )
    return f'<ul class="legend">{entries}</ul>', ids


def matching(sheet: Sheet, body: q.Matching, points: Fraction, labels: Sequence[str]) -> str:
    rights, ids = legend(sheet, body.rights)
    letters = list(map(letter, range(len(ids))))
    rows = []
    for at, pair in enumerate(body.pairs):
        field, name = sheet.field(tables.pair(body, at, points)), sheet.new_id()
        control = chips(field, letters, pair.right, f'aria-labelledby="{name}"', ids)
        feedback = (
            f"{sheet.earned(field, points / len(body.pairs))}<b>{letters[pair.right]}:</b> "
            f"{sheet.markup.inline(body.rights[pair.right])}{sheet.markup.block(pair.why)}"
        )
        rows.append(_row(labels[at], name, sheet.ask(pair.left), control, feedback))
    return f'{rights}<div class="rows">{"".join(rows)}</div>'


def ordering(sheet: Sheet, body: q.Ordering, points: Fraction, name: str) -> str:
    field = sheet.field(tables.ordering(body, points))
    texts = [sheet.ask(item) for item in body.items]
    items = []
    for at, text in enumerate(texts):
        own = sheet.new_id()
        buttons = "".join(
            f'<button type="button" class="move" data-step="{step}" '
            f'aria-label="{sheet.say(word)}" aria-describedby="{own}"></button>'
            for step, word in ((-1, "page_up"), (1, "page_down"))
        )
        items.append(
            f'<li data-item="{at}"><span class="key">{letter(at)}</span> '
            f'<div class="text" id="{own}">{text}</div>{buttons}</li>'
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
    rows = []
    for at, answer in enumerate(answers):
        shown = f"<b>{escape(answer.text)}</b>"
        if isinstance(body, q.Numeric) and isinstance(answer, q.NumericAnswer):
            accepted = escape(accepted_range(answer, sheet.words))
            shown = f"<b>{escape(sheet.words.digits(answer.text))}</b> "
            shown += sheet.markup.inline(body.unit)
            shown += f' <span class="quiet">({accepted})</span>' if accepted else ""
        if answer.credit in (0, 1):
            style = "right" if answer.credit else "wrong"
            tag = f'<b class="tag {style}">{sheet.say(f"page_{style}")}</b> '
        else:
            tag = _credit(sheet, answer.credit)
        why = sheet.markup.block(answer.why)
        rows.append(f'<li data-row="{field}-{at}">{tag}{shown}{why}</li>')
    return f'<ul class="known">{"".join(rows)}</ul>'


def blank_choice(sheet: Sheet, body: q.Choice, points: Fraction, name: str) -> tuple[str, str]:
    """The control to stand in the text, and a list to follow the text if the options need one."""
    field = sheet.field(tables.choice(body, points))
    texts = [option.text for option in body.options]
    right = next(at for at, option in enumerate(body.options) if option.right)
    naming = f'aria-label="{name}"'
    if any(text.line is None for text in texts):
        listed, ids = legend(sheet, texts)
        return chips(field, list(map(letter, range(len(ids)))), right, naming, ids), listed
    labels = [sheet.ask(text) for text in texts]
    if any(not isinstance(node, str) for text in texts for node in text.line or ()):
        # A drop-down can hold nothing but plain text.
        return chips(field, labels, right, naming), ""
    entries = "".join(f'<option value="{at}">{label}</option>' for at, label in enumerate(labels))
    menu = f'<select {naming}><option value=""></option>{entries}</select>'
    return f'<span class="typed" data-field="{field}">{menu}</span>', ""


def known_options(sheet: Sheet, body: q.Choice, field: int) -> str:
    rows = "".join(
        f'<li data-row="{field}-{at}">{_verdict(sheet, option)}{sheet.markup.inline(option.text)}'
        f"{sheet.markup.block(option.why)}</li>"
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
        return heading + chips(field, labels, None, f'aria-labelledby="{name}"')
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
