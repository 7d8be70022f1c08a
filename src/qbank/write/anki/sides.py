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
    match body:
        case q.TrueFalse():
            stem = markup.stem(question, label)
            prompt = markup.aside(markup.prose(markup.words["judge_statement"]))
            for row in body.statements:
                verdict = markup.prose(markup.words["true" if row.true else "false"])
                back = f"<p><b>{verdict}</b></p>{markup.block(row.why)}"
                front = stem + prompt + markup.block(row.text)
                yield Sides(id=row.id, front=front, back=back, asked=[*own, row.text])
        case q.Cloze():
            for blank in body.blanks:
                # The other blanks stay empty: filled in, they could give this one away.
                blanks = [_ASKED_BLANK if b is blank else _OTHER_BLANK for b in body.blanks]
                front = markup.stem(question, label, blanks) + _prompt(blank, markup)
                back = _answer(blank, markup) + markup.block(blank.solution)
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
            front = markup.stem(question, label) + _prompt(question, markup)
            yield Sides(
                front=front, back=_answer(question, markup), asked=[*own, *offered(question)]
            )
        case q.Parts():
            pass
        case _:
            assert_never(body)


def as_asked(item: Item, label: str, markup: AnkiMarkup) -> str:
    """A part as another part's card quotes it: with no answer, and without its own parts."""
    blanks = [_OTHER_BLANK] * len(item.row_labels)
    return markup.stem(item.question, label, blanks) + _choices(item.question.body, markup)


def offered(question: q.Question) -> list[tree.Text]:
    """The texts below the stem."""
    match body := question.body:
        case q.Choice() | q.Multi():
            return [option.text for option in body.options]
        case q.TrueFalse():
            return [row.text for row in body.statements]
        case q.Matching():
            return [*(pair.left for pair in body.pairs), *body.rights]
        case q.Ordering():
            return list(body.items)
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)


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


def _choices(body: q.Body, markup: AnkiMarkup) -> str:
    match body:
        case q.Choice() | q.Multi():
            return _lettered((option.text for option in body.options), markup)
        case q.Matching():
            body = _crossed(body)
            lefts = ((f"{at}.", markup.inline(pair.left)) for at, pair in enumerate(body.pairs, 1))
            return f"{markup.rows(lefts)}<br>{_lettered(body.rights, markup)}"
        case q.Ordering():
            return _lettered(body.items, markup)
        case q.TrueFalse():
            return markup.rows(("•", markup.inline(row.text)) for row in body.statements)
        case q.Numeric() | q.Short() | q.Open() | q.Cloze() | q.Parts():
            return ""
        case _:
            assert_never(body)


def _prompt(question: q.Question, markup: AnkiMarkup) -> str:
    words, body = markup.words, question.body
    word = {"multi": "card_choose_all", "matching": "card_match", "ordering": "card_order"}
    notes = [markup.prose(words[word[body.type]])] if body.type in word else []
    if isinstance(body, q.Numeric):
        if body.unit:
            notes.append(f"{markup.prose(words['answer_unit'])}: {markup.inline(body.unit)}")
        notes += map(markup.prose, marking_notes(question, words))
    return markup.aside(" · ".join(notes)) + _choices(body, markup)


def _answer(question: q.Question, markup: AnkiMarkup) -> str:
    match body := question.body:
        case q.Choice() | q.Multi():
            return markup.rows(_verdicts(body, markup))
        case q.Numeric() | q.Short():
            rows = []
            for answer in body.answers:
                html = markup.typed_answer(answer, unit_of(body))
                html = f"<b>{html}</b>" if answer.credit == 1 else html
                rows.append(
                    (RIGHT if answer.credit == 1 else WRONG, html + _why(answer.why, markup))
                )
            return markup.rows(rows)
        case q.Matching():
            body = _crossed(body)
            return markup.rows(
                (
                    f"<b>{at} → {letter(pair.right)}</b>",
                    f"{markup.inline(pair.left)} → {markup.inline(body.rights[pair.right])}"
                    + _why(pair.why, markup),
                )
                for at, pair in enumerate(body.pairs, 1)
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
