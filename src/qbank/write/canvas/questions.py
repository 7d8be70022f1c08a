"""A question as the Canvas questions that mark it as qbank does: one if possible, else several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import Field, Pick, fields
from qbank.model.paper import Item
from qbank.write.canvas.marking import nearest
from qbank.write.canvas.markup import CanvasMarkup
from qbank.write.canvas.model import Answer, Kind, Question, Row
from qbank.write.ims.markup import is_named
from qbank.write.ims.outline import leaves
from qbank.write.spellings import spellings

_EMPTY_BLANK = "________"


def converted(item: Item, markup: CanvasMarkup) -> list[Question]:
    """Each repeats the text that it shares, since New Quizzes drops a question without answers."""
    markup.begin(item)
    made: list[Question] = []
    name = _blank_name(item)
    for leaf in leaves(item):
        part = replace(leaf.item, question=nearest(leaf.item.question))
        above = markup.stems(leaf.above)
        own = [
            replace(one, text=above + one.text, key=f"{leaf.key}/{one.key}")
            for one in _questions(part, markup, name)
        ]
        closing = "".join(
            markup.block(outer.question.solution) + markup.rubric(outer.question)
            for outer in (part, *leaf.closes)
        )
        feedback = own[-1].feedback + closing + markup.references(item.question)
        made += *own[:-1], replace(own[-1], feedback=feedback)
    return made


def _questions(item: Item, markup: CanvasMarkup, name: str) -> Iterator[Question]:
    question, own = item.question, fields(item)
    body, is_even = question.body, len({field.points for field in own}) == 1
    if isinstance(body, q.Cloze) and not (is_even and _is_uniform(body)):
        rows = zip(item.row_labels, body.blanks, own, strict=True)
        gaps = [markup.blank(label, _EMPTY_BLANK) for label in item.row_labels]
        stem = markup.stem(question, item.label, gaps) + markup.instructions(question)
        for label, blank, field in rows:
            asked = f"<p><b>{markup.prose(markup.words['page_blank'])} {label}</b></p>"
            made = _single(blank, stem + asked, markup)
            feedback = made.feedback + markup.block(blank.solution)
            yield _placed(replace(made, feedback=feedback), field)
    elif isinstance(body, q.TrueFalse) and not (is_even and len(own) > 1):
        stem = markup.stem(question, item.label)
        for label, row, field in zip(item.row_labels, body.statements, own, strict=True):
            made = Question(
                kind="multiple_choice",
                text=stem + markup.labelled(label, markup.block(row.text)),
                answers=_offered(list(map(markup.prose, _verdicts(markup))), field),
                feedback=markup.block(row.why),
            )
            yield _placed(made, field)
    else:
        made = _whole(item, own, markup, name)
        yield replace(made, points=question.points, label=item.full_label)


def _is_uniform(body: q.Cloze) -> bool:
    """Canvas compares what is typed in a blank as text, so 6.0 would not be 6."""
    return {blank.type for blank in body.blanks} in ({"choice"}, {"short"})


def _placed(made: Question, field: Field) -> Question:
    return replace(made, points=field.points, key=field.id, label=field.label)


def _verdicts(markup: CanvasMarkup) -> list[str]:
    return [markup.words["true"], markup.words["false"]]


def _offered(entries: Sequence[str], field: Field) -> list[Answer]:
    assert isinstance(field.key, Pick)
    offers = zip(entries, field.key.offers, strict=True)
    return [Answer(entry, right=offer.credit == 1) for entry, offer in offers]


def _typed(key: q.Short) -> list[Answer]:
    right = [answer.text.strip() for answer in key.answers if answer.credit == 1]
    forms = (form for text in right for form in (text, *spellings(text)))
    # Canvas lowers a capital sigma to σ even at the end of a word.
    both = (one for form in forms for one in (form, form.lower().replace("ς", "σ")))
    distinct: dict[str, Answer] = {}
    for form in both:
        distinct.setdefault(form.lower(), Answer(form))
    return list(distinct.values())


def _blank_name(item: Item) -> str:
    """Canvas takes the first `[name]` for the blank, so no text may hold one by itself."""
    sources = "".join(text.source for part in item.question.walk() for text in part.texts())
    name = "qb"
    while name in sources:
        name += "x"
    return name


def _whole(item: Item, own: Sequence[Field], markup: CanvasMarkup, name: str) -> Question:
    question, body, labels = item.question, item.question.body, item.row_labels
    if isinstance(body, q.Choice | q.Multi | q.Numeric | q.Short | q.Open | q.Parts):
        return _single(question, markup.stem(question, item.label), markup)
    notes, reasons = markup.instructions(question), markup.reasons(question, labels)
    names = [f"{name}{number}" for number in range(1, len(own) + 1)]
    if isinstance(body, q.Cloze):
        rows = []

        def blank(at: int, entries: Sequence[str]) -> str:
            key = own[at].key
            answers = _typed(key) if isinstance(key, q.Short) else _offered(entries, own[at])
            rows.append(Row(names[at], answers))
            return f"[{names[at]}]"

        is_typed = body.blanks[0].type == "short"
        kind: Kind = "fill_in_multiple_blanks" if is_typed else "multiple_dropdowns"
        text = markup.cloze(item, blank) + notes
        return Question(kind=kind, text=text, rows=rows, feedback=reasons)
    stem = markup.stem(question, item.label)
    match body:
        case q.TrueFalse(statements):
            asked = zip(labels, statements, names, strict=True)
            listed = markup.rows(
                (label, f"{markup.inline(s.text)} [{gap}]") for label, s, gap in asked
            )
            rows = [Row(n, _offered(_verdicts(markup), f)) for n, f in zip(names, own, strict=True)]
            text = stem + notes + listed
            return Question(kind="multiple_dropdowns", text=text, rows=rows, feedback=reasons)
        case q.Matching(pairs, rights):
            entries, listed = markup.drop_down(rights, is_named(question))
            rows = [
                Row(
                    markup.labelled(label if is_named(question) else "", markup.inline(pair.left)),
                    _offered(entries, field),
                )
                for label, pair, field in zip(labels, pairs, own, strict=True)
            ]
            return Question(
                kind="matching", text=stem + notes + listed, rows=rows, feedback=reasons
            )
        case q.Ordering(items, order):
            entries, listed = markup.drop_down(items, is_named(question))
            rows = [
                Row(
                    markup.prose(markup.words.say("page_place", place=place, count=len(order))),
                    [Answer(entry, right=at == right) for at, entry in enumerate(entries)],
                )
                for place, right in enumerate(order, 1)
            ]
            return Question(kind="matching", text=stem + notes + listed, rows=rows)
        case _:
            assert_never(body)


def _single(question: q.Question, stem: str, markup: CanvasMarkup) -> Question:
    """A question or blank with one response."""
    body, text = question.body, stem + markup.instructions(question)
    if isinstance(body, q.Choice | q.Multi):
        is_choice = isinstance(body, q.Choice)
        answers = [
            Answer(html, one.credit == 1 if is_choice else one.right, markup.inline(one.why))
            for one, html in zip(body.options, markup.options(question), strict=True)
        ]
        return Question(
            kind="multiple_choice" if is_choice else "multiple_answers", text=text, answers=answers
        )
    reasons = markup.reasons(question)
    if isinstance(body, q.Short):
        return Question(kind="short_answer", text=text, answers=_typed(body), feedback=reasons)
    if isinstance(body, q.Numeric):
        if body.unit:
            heading = markup.prose(markup.words["answer_unit"] + markup.words.colon)
            text += f'<div class="qbank-unit">{heading} {markup.inline(body.unit)}</div>'
        ranges = [(answer.low, answer.high) for answer in body.answers if answer.credit == 1]
        return Question(kind="numerical", text=text, ranges=ranges, feedback=reasons)
    return Question(kind="essay", text=text)
