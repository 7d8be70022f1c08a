"""The front and the back of each thing that a question asks, without its surroundings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.numbers import percent
from qbank.model.paper import Item, letter
from qbank.write.anki.markup import AnkiMarkup
from qbank.write.answers import marking_notes
from qbank.write.mathjax_markup import RIGHT, WRONG, unit_of

_ASKED_BLANK = '<b style="background:rgba(255,190,0,.35);border-radius:.25em;padding:0 .8em">?</b>'
_OTHER_BLANK = "____"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sides:
    id: str = ""
    """Of the statement or blank; empty for a whole question."""
    front: str
    back: str
    asked: Sequence[tree.Text]
    """The texts on the front."""


def sides_of(item: Item, label: str, markup: AnkiMarkup) -> Iterator[Sides]:
    question = item.question
    body, own = question.body, [question.title, question.text]
    labels = _row_labels(item)
    match body:
        case q.TrueFalse():
            stem = markup.stem(question, label)
            prompt = markup.aside(markup.prose(markup.words["judge_statement"]))
            for row_label, row in zip(item.row_labels, body.statements, strict=True):
                verdict = markup.prose(markup.words["true" if row.true else "false"])
                back = f"<p><b>{verdict}</b></p>{markup.block(row.why)}"
                front, asked = prompt + markup.block(row.text), [row.text]
                if question.names_rows and row_label:
                    others = markup.context(_choices(body, item.row_labels, markup))
                    front = others + prompt + markup.rows([(row_label, markup.inline(row.text))])
                    asked = offered(question)
                yield Sides(id=row.id, front=stem + front, back=back, asked=[*own, *asked])
        case q.Cloze():
            for blank in body.blanks:
                # The other blanks stay empty: filled in, they could give this one away.
                blanks = [_ASKED_BLANK if b is blank else _OTHER_BLANK for b in body.blanks]
                front = markup.stem(question, label, blanks) + _prompt(blank, (), markup)
                back = _answer(blank, (), markup) + markup.block(blank.solution)
                yield Sides(id=blank.id, front=front, back=back, asked=[*own, *offered(blank)])
        case (
            q.Choice()
            | q.Multi()
            | q.Matching()
            | q.Ordering()
            | q.Numeric()
            | q.Short()
            | q.Open()
        ):
            front = markup.stem(question, label) + _prompt(question, labels, markup)
            back = _answer(question, labels, markup)
            yield Sides(front=front, back=back, asked=[*own, *offered(question)])
        case q.Parts():
            pass
        case _:
            assert_never(body)


def as_asked(item: Item, label: str, markup: AnkiMarkup) -> str:
    """A part as another part's card quotes it: with no answer, and without its own parts."""
    blanks = [_OTHER_BLANK] * len(item.row_labels)
    choices = _choices(item.question.body, _row_labels(item), markup)
    return markup.stem(item.question, label, blanks) + choices


def offered(question: q.Question) -> list[tree.Text]:
    """The texts below the stem."""
    return [text for texts in q.rows(question.body) for text in texts]


def _row_labels(item: Item) -> Sequence[str]:
    """Of statements or left sides. Left sides are numbered, unless a text names them."""
    if isinstance(item.question.body, q.Matching) and not item.question.names_rows:
        return [f"{at}." for at, _ in enumerate(item.row_labels, 1)]
    return item.row_labels


def _lettered(texts: Iterable[tree.Text], markup: AnkiMarkup) -> str:
    return markup.rows((f"{letter(at)}.", markup.inline(text)) for at, text in enumerate(texts))


def _crossed(body: q.Matching) -> q.Matching:
    """A card keeps its order for good, so it must not read 1 → A, 2 → B, 3 → C.

    Two pairs are left to chance: always crossed, they would tell as much.
    """
    if len(body.pairs) < 3 or any(pair.right != at for at, pair in enumerate(body.pairs)):
        return body
    pairs = (replace(pair, right=(pair.right + 1) % len(body.rights)) for pair in body.pairs)
    rights, ids = body.rights, body.right_ids
    return replace(
        body, pairs=tuple(pairs), rights=(rights[-1], *rights[:-1]), right_ids=(ids[-1], *ids[:-1])
    )


def _choices(body: q.Body, labels: Sequence[str], markup: AnkiMarkup) -> str:
    match body:
        case q.Choice() | q.Multi() | q.Ordering():
            return _lettered(q.rows(body)[0], markup)
        case q.Matching():
            body = _crossed(body)
            lefts = zip(labels, (markup.inline(pair.left) for pair in body.pairs), strict=True)
            return f"{markup.rows(lefts)}<br>{_lettered(body.rights, markup)}"
        case q.TrueFalse():
            texts = (markup.inline(row.text) for row in body.statements)
            return markup.rows(zip((label or "•" for label in labels), texts, strict=True))
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return ""
        case _:
            assert_never(body)


def _prompt(question: q.Question, labels: Sequence[str], markup: AnkiMarkup) -> str:
    words, body = markup.words, question.body
    word = {"multi": "card_choose_all", "matching": "card_match", "ordering": "card_order"}
    notes = [markup.prose(words[word[body.type]])] if body.type in word else []
    if isinstance(body, q.Numeric):
        if body.given_unit:
            notes.append(f"{markup.prose(words['answer_unit'])}: {markup.inline(body.unit)}")
        notes += map(markup.prose, marking_notes(question, words))
    return markup.aside(" · ".join(notes)) + _choices(body, labels, markup)


def _answer(question: q.Question, labels: Sequence[str], markup: AnkiMarkup) -> str:
    match body := question.body:
        case q.Choice() | q.Multi():
            return markup.rows(_verdicts(body, markup))
        case q.Numeric() | q.Short():
            rows = []
            for answer in body.answers:
                html = markup.typed_answer(answer, unit_of(body))
                sign, html = (RIGHT, f"<b>{html}</b>") if answer.credit == 1 else (WRONG, html)
                rows.append((sign, html + _why(answer.why, markup)))
            return markup.rows(rows)
        case q.Matching():
            body = _crossed(body)
            return markup.rows(
                (
                    f"<b>{label.removesuffix('.')} → {letter(pair.right)}</b>",
                    f"{markup.inline(pair.left)} → {markup.inline(body.rights[pair.right])}"
                    + _why(pair.why, markup),
                )
                for label, pair in zip(labels, body.pairs, strict=True)
            )
        case q.Ordering():
            steps = ((f"<b>{letter(at)}.</b>", markup.inline(body.items[at])) for at in body.order)
            return markup.rows(steps)
        case q.Open() | q.Parts() | q.TrueFalse() | q.Cloze():
            return ""
        case _:
            assert_never(body)


def _verdicts(body: q.Choice | q.Multi, markup: AnkiMarkup) -> Iterator[tuple[str, str]]:
    """The right options, then the wrong ones about which there is something to say."""
    for at, option in sorted(enumerate(body.options), key=lambda row: not row[1].right):
        partly = isinstance(body, q.Choice) and 0 < option.credit < 1
        if option.right:
            html = f"<b>{markup.inline(option.text)}</b>"
            yield f"<b>{RIGHT} {letter(at)}.</b>", html + _why(option.why, markup)
        elif option.why or partly:
            html = markup.inline(option.text) + (f" ({percent(option.credit)})" if partly else "")
            yield f"{WRONG} {letter(at)}.", html + _why(option.why, markup)


def _why(why: tree.Text, markup: AnkiMarkup) -> str:
    return markup.aside(markup.inline(why))
