"""Cues that let a student answer without knowing the subject."""

import re
from collections import defaultdict
from collections.abc import Iterator
from math import exp, lgamma, log
from pathlib import Path
from typing import assert_never

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.numbers import some
from qbank.model.text import Text
from qbank.read.order_phrases import sums_up
from qbank.stats.guessing import shown_length

_MUCH_LONGER, _MUCH_MORE = 1.8, 25
# A difference of a character or two is one that nobody sees.
_VISIBLY_MORE = 3
_BY_CHANCE = 1 / 200
_OFTEN, _LEANING = 1.5, 0.7
_ABSOLUTE = re.compile(
    r"(?<!not )(?<!almost )(?<!nicht )(?<!fast )(?<!pas )(?<!no )(?<!ikke )"
    r"\b(?:always|never|immer|nie|niemals|stets|toujours|jamais|siempre|nunca|alltid|aldri)\b"
    r"(?! (?:noch|wieder|mehr|größer|kleiner|que)\b)",
    re.IGNORECASE,
)
_ANY_ABSOLUTE = re.compile(
    "always|never|immer|nie|stets|toujours|jamais|siempre|nunca|alltid|aldri"
)


def binomial_tail(hits: int, trials: int, chance: float) -> float:
    """The probability of `hits` or more."""
    return sum(
        exp(
            lgamma(trials + 1)
            - lgamma(k + 1)
            - lgamma(trials - k + 1)
            + k * log(chance)
            + (trials - k) * log(1 - chance)
        )
        for k in range(hits, trials + 1)
    )


def _by_file(nodes: list[Node], kind: type) -> list[list[Node]]:
    files: dict[Path, list[Node]] = defaultdict(list)
    for node in nodes:
        if isinstance(node.question.body, kind):
            files[node.question.span.path].append(node)
    return list(files.values())


def _sides(question: q.Question) -> tuple[list[Text], list[Text]]:
    """The right options or true statements, and the others."""
    match body := question.body:
        case q.Choice(from_words=True):  # A word's looks don't tell which blank it fills.
            rows = []
        case q.Choice(options) | q.Multi(options):
            rows = [(option.text, option.right) for option in options]
        case q.TrueFalse(statements):
            rows = [(statement.text, statement.true) for statement in statements]
        case (
            q.Numeric() | q.Short() | q.Cloze() | q.Matching() | q.Ordering() | q.Open() | q.Parts()
        ):
            rows = []
        case _:
            assert_never(body)
    return [text for text, right in rows if right], [text for text, right in rows if not right]


@rule(
    "long-right-option",
    example="""
    - id: ice-floats
      type: choice
      text: Why does ice float?
      options:
        - right: Hydrogen bonds hold its molecules in an open lattice, so it is less dense
        - wrong: It holds air
        - wrong: It is colder
    """,
    fixed="""
    - id: ice-floats
      type: choice
      text: Why does ice float?
      options:
        - right: Its molecules form an open lattice
        - wrong: It traps bubbles of air as it freezes
        - wrong: Cold matter rises above warm matter
    """,
)
def long_right_option(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """The right option is at least 1.8 times as long as every wrong one, and 25 characters
    longer. Students know that the carefully worded option tends to be the right one.

    A stock option such as "none of these" is left alone.
    """
    for node in nodes:
        if not isinstance(node.question.body, q.Choice | q.Multi):
            continue
        right, wrong = _sides(node.question)
        if not (right and wrong) or sums_up(right[0].source):
            continue
        own = min(map(shown_length, right))
        rest = max(map(shown_length, wrong)) if own > _MUCH_MORE else 0
        if rest and own >= max(rest * _MUCH_LONGER, rest + _MUCH_MORE):
            yield node.hit(
                right[0].span,
                f"the right option stands out: {own} characters, against at most {rest}",
                "shorten it, or give the wrong options as much detail",
            )


def _choices(pattern: str, count: int) -> str:
    return "".join(pattern.format(n=number, twice=2 * number) for number in range(2, 2 + count))


@rule(
    "longest-is-right",
    example=_choices(
        """
    - {{id: double-{n}, type: choice, text: Double {n}., options:
        [right: exactly {twice}, wrong: {n}, wrong: 1, wrong: 0]}}""",
        4,
    ),
    fixed=_choices(
        """
    - {{id: double-{n}, type: choice, text: Double {n}., options:
        [right: {twice}, wrong: {n}, wrong: 1, wrong: 0]}}""",
        4,
    ),
)
def longest_is_right(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """In one file, the longest option is the right one at least 1.5 times as often as it should
    be, and chance would do that in fewer than 1 file in 200 (a binomial tail). Guessing the
    longest then pays; `qbank stats` says how well.

    Only choices count in which one option is longer than the rest by 3 characters or more.
    """
    for file in _by_file(nodes, q.Choice):
        hits, chances = [], []
        for node in file:
            right, wrong = _sides(node.question)
            lengths = [shown_length(text) for text in (*right, *wrong)]
            *_rest, second, first = sorted([0, 0, *lengths])
            if right and wrong and first - second >= _VISIBLY_MORE:
                chances.append(1 / len(lengths))
                if lengths[0] == first:
                    hits.append((node, right[0]))
        expected, trials = sum(chances), len(chances)
        if not hits or len(hits) < _OFTEN * expected:
            continue
        # With unequal chances, the binomial at their mean errs on the side of silence.
        if binomial_tail(len(hits), trials, expected / trials) < _BY_CHANCE:
            node, text = hits[0]
            ids = list(dict.fromkeys(hit.lineage[0].id for hit, _text in hits))
            yield node.hit(
                text.span,
                f"in this file the longest option is right in {len(hits)} of {trials} choices; "
                f"chance would give about {expected:.0f}",
                f"even out the lengths in some of {some(ids)}",
            )


_SQUARES = """
    - id: squares
      type: truefalse
      statements:"""


@rule(
    "true-false-lean",
    example=_SQUARES + _choices("\n        - true: {twice} is even.", 9),
    fixed=_SQUARES
    + _choices("\n        - true: {twice} is even.", 2)
    + _choices("\n        - false: {twice} is odd.", 2),
)
def true_false_lean(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """In one file, 70% or more of the statements have the same answer, and a fair coin would lean
    that far in fewer than 1 file in 200. A student who notices can mark them all alike.
    """
    for file in _by_file(nodes, q.TrueFalse):
        sides = [(node, _sides(node.question)) for node in file]
        true, false = ([(n, text) for n, pair in sides for text in pair[i]] for i in (0, 1))
        most, word, other = (
            (true, "true", "false") if len(true) > len(false) else (false, "false", "true")
        )
        total = len(true) + len(false)
        if len(most) >= _LEANING * total and 2 * binomial_tail(len(most), total, 0.5) < _BY_CHANCE:
            node, text = most[0]
            yield node.hit(
                text.span,
                f"in this file {len(most)} of {total} statements are {word}",
                f"reword some so that they are {other}",
            )


def _absolutes(texts: list[Text]) -> list[tuple[Text, str]]:
    return [
        (text, found[0])
        for text in texts
        if _ANY_ABSOLUTE.search(text.source.lower()) and (found := _ABSOLUTE.search(text.source))
    ]


@rule(
    "absolute-words",
    example="""
    - id: more-data
      type: choice
      text: What does more training data do to the test error?
      options:
        - right: It tends to lower it
        - wrong: It always raises it
        - wrong: It never changes it
    """,
    fixed="""
    - id: more-data
      type: choice
      text: What does more training data do to the test error?
      options:
        - right: It tends to lower it
        - wrong: It tends to raise it
        - wrong: It tends to leave it as it is
    """,
)
def absolute_words(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """Two or more wrong options or false statements say "always" or "never", and no right one
    does. Students are taught to rule those out unread.

    A scale, such as "always", "sometimes" and "never", is left alone.
    """
    for node in nodes:
        right, wrong = _sides(node.question)
        found = _absolutes(wrong)
        if len(found) < 2 or not right or _absolutes(right):
            continue
        remainders = {text.source.replace(word, "").strip(" .").lower() for text, word in found}
        if len(remainders) > 1:
            words = " and ".join(dict.fromkeys(f'"{word.lower()}"' for _text, word in found))
            rows = "false statements" if node.question.type == "truefalse" else "wrong options"
            text, word = found[0]
            yield node.hit(
                text.span.find(word),
                f"only the {rows} say {words}, which gives them away",
                "word the right and the wrong ones equally firmly",
            )
