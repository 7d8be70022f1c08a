"""Typed answers as Moodle compares them, and what students are told about answering."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import product
from math import prod

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.responses import LOOK_ALIKES, comparable
from qbank.write.answers import marking_notes
from qbank.write.moodle import model
from qbank.write.moodle.markup import MoodleMarkup
from qbank.write.moodle.numbers import intervals
from qbank.write.moodle.units import slack, units

MOST_SPELLINGS = 100
"""Of one answer. Each is a row in Moodle's editor."""


def may_shuffle(question: q.Question) -> bool:
    """Whether Moodle may move the options: it knows nothing of those pinned or named."""
    body = question.body
    pinned = isinstance(body, q.Choice | q.Multi) and any(option.pin for option in body.options)
    return question.shuffle and not pinned and not question.names_rows


def instructions(question: q.Question, markup: MoodleMarkup, *more: str) -> str:
    return markup.prose(" ".join([*marking_notes(question, markup.words), *more]))


def typed(
    key: q.Numeric | q.Short, feedback: Callable[[tree.Text], str]
) -> model.Numerical | model.ShortAnswer:
    """In Moodle too, the first answer that matches wins."""
    if isinstance(key, q.Numeric):
        ranges = [
            model.Answer(
                text=centre, tolerance=reach, credit=one.credit, feedback=feedback(one.why)
            )
            for index, one in enumerate(key.answers)
            for centre, reach in intervals(one, slack(key), main=not index)
        ]
        return model.Numerical(answers=ranges, units=units(key), unit_penalty=1 - key.without_unit)
    patterns: dict[str, model.Answer] = {}
    for answer in key.answers:
        why = feedback(answer.why)
        for spelling in (answer.text.strip(), *_spellings(answer.text)):
            text = spelling.replace("*", "\\*")  # A bare star is a wildcard.
            patterns.setdefault(text, model.Answer(text=text, credit=answer.credit, feedback=why))
    return model.ShortAnswer(answers=list(patterns.values()), match_case=key.match_case)


def _spellings(text: str) -> Iterator[str]:
    """With each look-alike character, which Moodle tells apart and qbank does not.

    Where that makes too many, spaces stay plain; then a student keeps to one form of each sign;
    then the rarest forms are left out.
    """
    plain = comparable(text, match_case=True)
    each = {at: at for at, sign in enumerate(plain) if sign in LOOK_ALIKES}
    signs = {at: at for at in each if plain[at] != " "}
    # Opening and closing quotation marks take turns.
    kinds = {at: (plain[at], plain[at] == '"' and plain.count('"', 0, at) % 2) for at in signs}
    slots: Mapping[int, Hashable]
    for slots in (each, signs, kinds):
        forms: dict[Hashable, str] = {
            slot: plain[at] + LOOK_ALIKES[plain[at]] for at, slot in slots.items()
        }
        if prod(map(len, forms.values())) <= MOST_SPELLINGS:
            break
    picks = sorted(product(*(range(len(own)) for own in forms.values())), key=sum)
    for pick in picks[:MOST_SPELLINGS]:
        chosen = {slot: forms[slot][rank] for slot, rank in zip(forms, pick, strict=True)}
        yield "".join(chosen[slots[at]] if at in slots else sign for at, sign in enumerate(plain))
