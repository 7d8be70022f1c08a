"""What a student earns who knows nothing and always picks the longest option."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from qbank.model.fields import Field, Pick, fields
from qbank.model.marking import mark_group
from qbank.model.paper import numbered
from qbank.model.questions import Choice, Question
from qbank.model.responses import Response
from qbank.model.text import Text

Rank = Callable[[Text], int]
_Tally = tuple[Fraction | int, Fraction | int, int]
"""The points earned, the points of the wrong blanks, and the number of mistakes."""

_COMMAND = re.compile(r"\\[A-Za-z]+ ?")
_UNSEEN = re.compile(r"!\[[^][]*\]\([^()]*\)(?:\{[^{}]*\})?|\]\(http[^()]*\)|[${}^_*`]")


@lru_cache(maxsize=1 << 15)
def shown_length(text: Text) -> int:
    """About how many characters the reader sees: a math command is one, a figure none."""
    return len(_UNSEEN.sub("", _COMMAND.sub("x", text.source)).strip())


@dataclass(frozen=True, slots=True, kw_only=True)
class Guessing:
    choices: int
    points: Fraction
    longest: Fraction
    """The points to expect from always picking the longest option, and any one among equals."""
    random: Fraction


def guessing(questions: Iterable[Question]) -> Guessing:
    """Over every single choice, be it a question, a part or a blank."""
    count, points, longest, random = 0, Fraction(0), Fraction(0), Fraction(0)
    for item in (item for question in questions for item in numbered(question).walk()):
        asked = () if item.parts else item.question.children or (item.question,)
        if choices := [one for one in asked if isinstance(one.body, Choice)]:
            group = fields(item)
            count += len(choices)
            points += sum(choice.points for choice in choices)
            longest += _expected_mark(group, asked, shown_length)
            random += _expected_mark(group, asked, lambda _: 0)
    return Guessing(choices=count, points=points, longest=longest, random=random)


def _expected_mark(group: Sequence[Field], asked: Sequence[Question], rank: Rank) -> Fraction:
    """Blanks that are no choices stay empty."""
    # Ways to answer that every scoring rule marks alike are followed as one.
    ways: dict[_Tally, tuple[tuple[Response, ...], Fraction]] = {(0, 0, 0): ((), Fraction(1))}
    for field, question in zip(group, asked, strict=True):
        body, before, ways = question.body, ways, {}
        picks: list[tuple[Response, Fraction, Fraction]] = [(None, Fraction(0), Fraction(1))]
        if isinstance(body, Choice) and isinstance(field.key, Pick):
            offers, chances = field.key.offers, _chances(body, rank).items()
            picks = [(frozenset({at}), offers[at].credit, chance) for at, chance in chances]
        for (earned, wrong, mistakes), (responses, chance) in before.items():
            for pick, credit, likelihood in picks:
                tally = (
                    earned + field.points * credit,
                    wrong + (field.points if credit <= 0 else 0),
                    mistakes + (credit < 1),
                )
                given, so_far = ways.get(tally, ((*responses, pick), Fraction(0)))
                ways[tally] = given, so_far + chance * likelihood
    marks = (
        chance * mark
        for responses, chance in ways.values()
        for mark in mark_group(group, responses)
        if mark
    )
    return sum(marks, Fraction(0))


def _chances(body: Choice, rank: Rank) -> dict[int, Fraction]:
    """Of each option to be the shown one of the highest rank, over all the draws of `show`."""
    ranks = [rank(option.text) for option in body.options]
    spare = {at for at, option in enumerate(body.options) if not option.is_always_shown}
    left = len(spare)
    drawn = max(0, left - (len(ranks) - (body.show or len(ranks))))
    draws = comb(left, drawn)
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for level in sorted(set(ranks), reverse=True):
        equals = {at for at, own in enumerate(ranks) if own == level}
        sure, unsure = equals - spare, equals & spare
        left -= len(unsure)
        for shown in range(0 if sure else 1, min(len(unsure), drawn) + 1):
            ways = comb(len(unsure), shown) * comb(left, drawn - shown)
            each = Fraction(ways, draws * (len(sure) + shown))
            for at in equals if ways else ():
                chances[at] += each if at in sure else each * Fraction(shown, len(unsure))
        if sure:
            break
    return chances
