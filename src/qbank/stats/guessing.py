"""What a student earns who knows nothing and always picks the longest option."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby
from math import comb
from typing import NamedTuple

from qbank.model.questions import Choice, Option, Question
from qbank.model.text import Text

_COMMAND = re.compile(r"\\[A-Za-z]+ ?")
_UNSEEN = re.compile(r"!\[[^][]*\]\([^()]*\)(?:\{[^{}]*\})?|\]\(http[^()]*\)|[${}^_*`]")


def shown_length(text: Text) -> int:
    """About how many characters the reader sees: a math command is one, a figure none."""
    return len(_UNSEEN.sub("", _COMMAND.sub("x", text.source)).strip())


class Guessing(NamedTuple):
    choices: int
    points: Fraction
    longest: Fraction
    """The points to expect from always picking the longest option, and any one among equals."""
    random: Fraction


def guessing(questions: Iterable[Question]) -> Guessing:
    """Over every single choice, be it a question, a part or a blank."""
    count, points, longest, random = 0, Fraction(0), Fraction(0), Fraction(0)
    for question in questions:
        for inner in question.walk():
            if isinstance(body := inner.body, Choice):
                lengths = [shown_length(option.text) for option in body.options]
                count += 1
                points += inner.points
                longest += inner.points * _expected_credit(body, lengths)
                random += inner.points * _expected_credit(body, [0] * len(lengths))
    return Guessing(count, points, longest, random)


def _expected_credit(body: Choice, ranks: list[int]) -> Fraction:
    """For picking the shown option of the highest rank, over all the draws of `show`."""

    def is_spare(option: Option) -> bool:
        return body.show is not None and not (option.right or option.pin)

    left = sum(map(is_spare, body.options))
    drawn = max(0, left - (len(body.options) - (body.show or len(body.options))))
    draws, total = comb(left, drawn), Fraction(0)
    ranked = sorted(zip(ranks, body.options, strict=True), key=lambda pair: -pair[0])
    for _, group in groupby(ranked, key=lambda pair: pair[0]):
        equals = [option for _, option in group]
        sure = [option.credit for option in equals if not is_spare(option)]
        spare = [option.credit for option in equals if is_spare(option)]
        left -= len(spare)
        for shown in range(not sure, min(len(spare), drawn) + 1):
            ways = comb(len(spare), shown) * comb(left, drawn - shown)
            credit = sum(filter(None, sure), Fraction(0))
            if shown:
                credit += sum(spare) * Fraction(shown, len(spare))
            if credit:
                total += credit * Fraction(ways, draws * (len(sure) + shown))
        if sure:
            break
    return total
