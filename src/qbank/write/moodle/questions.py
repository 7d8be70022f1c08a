"""A question as the Moodle questions that mark it as qbank does: one if possible, else several."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import Field, Pick, Ticks
from qbank.model.paper import Item, joined
from qbank.write.moodle import model
from qbank.write.moodle.answers import instructions, may_shuffle, typed
from qbank.write.moodle.embedded import credits, embedded, fits_gaps, matches, right_sides
from qbank.write.moodle.markup import MoodleMarkup
from qbank.write.moodle.numbers import is_listed, nearest_credit, nearest_tick
from qbank.write.moodle.scoring import Marking, marking, with_credits

_ESSAY_LINES = (2, 3, 5, 10, 15, 20, 25, 30, 35, 40)
_USUAL_LINES = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Form:
    """What the questions are converted for."""

    printed: bool = False
    """A paper, which keeps its order and its numbers."""
    backup: bool = False
    """A quiz's backup, where the gaps of a cloze need not have whole points."""
    pooled: bool = False
    """A random slot may draw any of them, and not only those with `vars`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Piece:
    """One Moodle question, still without a name."""

    made: model.Question
    source: q.Question
    """The question, part, blank or statement that it asks."""
    position: tuple[int, ...]
    """Of that within the whole question, from 1."""
    label: str
    """As references to a part print it: `b(ii)`. A whole question has Moodle's own number."""
    full_label: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Place:
    position: tuple[int, ...] = ()
    label: str = ""
    closing: str
    """Ends the feedback of the last piece."""
    above: tuple[q.Question, ...] = ()
    """What this is a part, blank or statement of, from the nearest outwards."""


def has_unlisted_credit(field: Field) -> bool:
    """One that only a cloze can give."""
    key = field.key
    if isinstance(key, Pick | Ticks):
        return not all(map(is_listed, credits(field)))
    return isinstance(key, q.Numeric | q.Short) and not all(
        is_listed(a.credit) for a in key.answers
    )


def is_one_piece(question: q.Question) -> bool:
    """In a backup, if a random slot is to draw it."""
    inner = question.children
    has_lone_blank = question.type == "cloze" and len(inner) == 1
    return not inner or has_lone_blank or fits_gaps(question) or _is_all_open(question)


def _is_all_open(question: q.Question) -> bool:
    return all(part.type in ("open", "parts") for part in question.walk())


def _essay(answered: Sequence[q.Question], grader_info: str) -> model.Essay:
    wanted = sum(question.lines or _USUAL_LINES for question in answered)
    return model.Essay(
        lines=min(_ESSAY_LINES, key=lambda lines: abs(lines - wanted)),
        grader_info=grader_info,
        takes_picture=any(question.space in ("box", "grid") for question in answered),
    )


def _needs_fractions(made: model.Question) -> bool:
    gaps = made.body.gaps if isinstance(made.body, model.Cloze) else ()
    return any(gap.points.denominator > 1 for gap in gaps)


def guidance(question: q.Question, markup: MoodleMarkup) -> str:
    """The rubric and the marker's note."""
    rows = "".join(
        f"<li><b>{markup.prose(markup.words.points(row.points))}</b>: "
        f"{markup.inline(row.text)}</li>"
        for row in question.rubric
    )
    return (rows and f"<ul>{rows}</ul>") + markup.block(question.grading)


class Converter:
    def __init__(self, markup: MoodleMarkup, form: Form) -> None:
        self.markup, self.form = markup, form
        self.shuffle = not form.printed

    def pieces(self, item: Item) -> list[Piece]:
        return list(self._pieces(item, _Place(closing=self.markup.references(item.question))))

    def _pieces(self, item: Item, place: _Place) -> Iterator[Piece]:
        question, markup, label = item.question, self.markup, place.label
        closing = markup.block(question.solution) + place.closing
        marked = None if item.parts else marking(item)
        piece = partial(Piece, position=place.position, label=label, full_label=item.full_label)
        made, rows = None, []
        if self._wants_one(item, marked, place):
            made = self._one(item, label, closing)
        if made:
            yield piece(made=made, source=question)
            return
        if marked:
            question = marked.question
            rows = _rows(item, question)
        blanks = list(map(markup.labelled_blank, item.row_labels))
        stem = markup.stem(question, label, blanks)
        if len(rows) == 1:
            # A lone blank needs no description: its question has room for the text.
            stem += markup.aside(instructions(question, markup))
            item, blank = rows[0], rows[0].question
            question = replace(blank, title=question.title, text=question.text)
            marked, rows, closing = marking(item), [], markup.block(blank.solution) + closing
        if marked and not rows:
            made = self._plain(marked, item.row_labels, stem, closing, place)
            yield piece(made=made, source=question)
            return
        stem = stem if question.text or question.title else ""
        if stem := stem + markup.aside(instructions(question, markup)):
            yield piece(made=model.Question(body=model.Description(), text=stem), source=question)
        inner = item.parts or rows
        for number, part in enumerate(inner, 1):
            name = part.label
            if isinstance(question.body, q.Cloze):
                name = f"{label} {markup.prose(markup.words['page_blank'])} {name}".strip()
            elif label:
                name = joined(joined("", label), name)
            below = _Place(
                position=(*place.position, number),
                label=name,
                closing=closing if number == len(inner) else "",
                above=(question, *place.above),
            )
            yield from self._pieces(part, below)

    def _wants_one(self, item: Item, marked: Marking | None, place: _Place) -> bool:
        body = item.question.body
        if not marked:
            # A random slot draws one Moodle question, so parts that share numbers stay together.
            has_copies = self.shuffle and item.question.randomizer is not None
            return has_copies or (self.form.pooled and not place.position)
        if isinstance(body, q.Multi) or (place.above and isinstance(place.above[0].body, q.Cloze)):
            return has_unlisted_credit(marked.fields[0])
        return isinstance(body, q.Cloze) or (
            isinstance(body, q.TrueFalse) and len(marked.fields) > 1
        )

    def _one(self, item: Item, label: str, closing: str) -> model.Question | None:
        """With all its parts or rows, if a type can hold them."""
        if self.form.backup and _is_all_open(item.question):
            return self._one_essay(item, closing)
        if not fits_gaps(item.question):
            return None
        made = embedded(item, label, closing, self.markup, self.shuffle)
        return made if self.form.backup or not _needs_fractions(made) else None

    def _one_essay(self, item: Item, closing: str) -> model.Question:
        markup = self.markup
        text, feedback, guide = markup.stem(item.question), "", guidance(item.question, markup)
        parts = list(item.walk())[1:]
        for part in parts:
            question, name = part.question, f"<p><b>{part.full_label}</b></p>"
            text += markup.stem(question, part.label)
            if not part.parts:
                text += markup.aside(markup.prose(markup.words.points(question.points)))
            if solution := markup.block(question.solution):
                feedback += name + solution
            if own := guidance(question, markup):
                guide += name + own
        return model.Question(
            body=_essay([part.question for part in parts if not part.parts], guide),
            text=text,
            feedback=feedback + closing,
            mark=item.question.points,
        )

    def _plain(
        self, marked: Marking, labels: Sequence[str], stem: str, feedback: str, place: _Place
    ) -> model.Question:
        """In one of the types without gaps, whose credits must be on Moodle's list."""
        question, markup, field = marked.question, self.markup, marked.fields[0]
        if has_unlisted_credit(field):
            question = with_credits(question, nearest_credit)
        notes = instructions(question, markup)
        made: model.Body
        match body := question.body:
            case q.Choice() | q.Multi():
                made = self._options(question, body.options, field)
            case q.TrueFalse([statement, *_]):
                stem += markup.block(statement.text)
                feedback = markup.block(statement.why) + feedback
                made = model.TrueFalse(true=credits(field)[0] == 1)
            case q.Numeric():
                notes = instructions(question, markup, markup.words["type_decimal"])
                if body.given_unit:
                    unit = markup.prose(markup.words["answer_unit"])
                    notes = f"{unit}: {markup.inline(body.unit)} · {notes}"
                answer = markup.typed_answer(body.answers[0], body.unit)
                feedback = f"<p>{markup.prose(markup.words['answer'])}: {answer}</p>{feedback}"
                made = typed(body, markup.inline)
            case q.Short():
                made = typed(body, markup.inline)
            case q.Matching():
                entries, listed = right_sides(body, markup)
                told = [pair for pair in body.pairs if pair.why or listed]
                stem, feedback = stem + listed, matches(body, told, markup) + feedback
                made = self._pairs(question, body, labels, entries)
            case q.Ordering():
                entries, listed = markup.movable(body.items)
                if listed:
                    right = (markup.inline(body.items[at]) for at in body.order)
                    feedback = markup.aside(" → ".join(right)) + feedback
                stem += listed
                items = [entries[at] for at in body.order]
                made = model.Ordering(items=items, all_or_nothing=marked.all_or_nothing)
            case q.Open():
                guide = "".join(guidance(one, markup) for one in (question, *place.above))
                made = _essay([question], guide)
            case q.TrueFalse() | q.Cloze() | q.Parts():
                raise ValueError(f"a question of type {body.type} needs gaps or pieces")
            case _:
                assert_never(body)
        mark = sum((field.points for field in marked.fields), Fraction(0))
        text = stem + markup.aside(notes)
        return model.Question(body=made, text=text, feedback=feedback, mark=mark)

    def _options(
        self, question: q.Question, options: Sequence[q.Option], field: Field
    ) -> model.MultiChoice:
        single, inline = isinstance(field.key, Pick), self.markup.inline
        shares = map(nearest_credit if single else nearest_tick, credits(field))
        answers = [
            model.Answer(text=inline(option.text), credit=share, feedback=inline(option.why))
            for option, share in zip(options, shares, strict=True)
        ]
        shuffle = self.shuffle and may_shuffle(question)
        return model.MultiChoice(answers=answers, single=single, shuffle=shuffle)

    def _pairs(
        self, question: q.Question, body: q.Matching, labels: Sequence[str], entries: Sequence[str]
    ) -> model.Match:
        pairs = []
        for label, pair in zip(labels, body.pairs, strict=True):
            left = self.markup.inline(pair.left)
            shown = self.markup.rows([(label, left)]) if question.names_rows else left
            pairs.append((shown, entries[pair.right]))
        used = {pair.right for pair in body.pairs}
        pairs += [("", entry) for index, entry in enumerate(entries) if index not in used]
        return model.Match(pairs=pairs, shuffle=self.shuffle and may_shuffle(question))


def _rows(item: Item, question: q.Question) -> list[Item]:
    """Each blank, or each of several statements, as a part."""
    body, rows = question.body, list(question.children)
    if isinstance(body, q.TrueFalse) and len(body.statements) > 1:
        rows = [
            q.Question(id=row.id, body=q.TrueFalse((row,)), points=row.points, span=row.text.span)
            for row in body.statements
        ]
    return [
        replace(
            item,
            question=row,
            label=label,
            full_label=joined(item.full_label, label),
            row_labels=(),
        )
        for row, label in zip(rows, item.row_labels, strict=False)
    ]
