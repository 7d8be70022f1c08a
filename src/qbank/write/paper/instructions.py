"""How to answer, and how it is marked: said once for all the questions that share it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import fields
from qbank.model.paper import Item, joined
from qbank.model.precision import asked_precisions
from qbank.model.scoring import PARTIAL
from qbank.model.words import Words
from qbank.write.answers import marking_notes, precision_notes, scoring_notes
from qbank.write.paper.options import points_each, unequal_points

_LONG_RULE = 60
"""In characters. A longer one is printed once, and then referred to."""
_ELSEWHERE = {
    "choose_one": "pick_one",
    "choose_all": "card_choose_all",
    "wrong_ticks": "wrong_picks",
    "write_matches": "card_match",
    "write_order": "card_order",
    "fill_blanks": "write_blanks",
}
"""Phrases that speak of boxes on the paper, and those that stand in for them."""


class Instructions:
    """Those of one paper. Ask for `shared` from the outside in, and for each `hint` last."""

    def __init__(self, items: Sequence[Item], words: Words, *, on_paper: bool) -> None:
        if not on_paper:
            words = Words(words.code, {key: words[_ELSEWHERE.get(key, key)] for key in words})
        self._words, self._on_paper = words, on_paper
        self._rules: dict[str, str] = {}
        """Each long scoring rule so far, and where it stands."""
        self._unsaid = {
            label: notes
            for item in items
            for part in item.walk()
            for label, notes in self._notes(part)
        }

    def shared(self, items: Sequence[Item], fewest: int, said: str) -> list[str]:
        """What at least `fewest` of these need, and their own hints will now leave out.

        `said` is what the author has written above them.
        """
        leaves = [part for item in items for part in item.walk() if not part.parts]
        if not leaves:
            return []
        notes = [
            f"{subject}{self._words.colon} {' '.join(note for _, note in group)}"
            for subject, group in groupby(self._for_numbers(leaves, fewest), itemgetter(0))
        ]
        lists = [self._unsaid[leaf.full_label] for leaf in leaves]
        for note in [note for note in lists[0] if all(note in other for other in lists)]:
            is_said = self._says(said, note)
            if is_said or len(leaves) >= fewest:
                for other in lists:
                    other.remove(note)
                notes += [] if is_said else [note]
        return notes

    def hint(self, item: Item) -> list[str]:
        question, words = item.question, self._words
        said = said_by(question)
        notes = [note for note in self._unsaid[item.full_label] if not self._says(said, note)]
        if isinstance(question.body, q.Cloze):
            notes += self._for_blanks(item)
        if isinstance(question.body, q.Cloze | q.TrueFalse):
            rows = fields(item)
            if len(rows) > 1 and (points := points_each(rows)) is not None:
                notes.append(words.say("points_each", points=words.points(points)))
        rule = " ".join(scoring_notes(question, words))
        if rule in self._rules:
            return [*notes, words.say("marked_as", label=self._rules[rule])]
        if len(rule) > _LONG_RULE:
            self._rules[rule] = item.full_label
        return [*notes, rule] if rule else notes

    def _notes(self, item: Item) -> Iterator[tuple[str, list[str]]]:
        """Under its label, and under that of each of its blanks."""
        question = item.question
        yield item.full_label, [*self._how(question.body), *self._type_notes(question)]
        for label, blank in _blanks(item):
            # The question's rule takes the place of a drop-down's own penalty.
            is_overruled = isinstance(blank.body, q.Choice) and question.scoring != PARTIAL
            yield label, [] if is_overruled else self._type_notes(blank)

    def _how(self, body: q.Body) -> list[str]:
        words = self._words
        match body:
            case q.Choice():
                return [words["choose_one"]]
            case q.TrueFalse([_]) if self._on_paper:
                return []  # Its two boxes say it.
            case q.TrueFalse():
                return [words["judge_statement"]]
            case q.Cloze() if body.words:
                is_mixed = not all(blank.takes_word for blank in body.blanks)
                labels = [f"({at})" for at, blank in enumerate(body.blanks, 1) if blank.takes_word]
                return [self._about(labels if is_mixed else [], words["write_words"])]
            case q.Cloze(blanks):
                are_ticked = all(isinstance(blank.body, q.Choice) for blank in blanks)
                return [words["fill_blanks" if are_ticked else "write_blanks"]]
            case q.Matching():
                return [words["write_matches"]]
            case q.Ordering():
                return [words["write_order"]]
            case q.Multi() | q.Numeric() | q.Short() | q.Open() | q.Parts():
                return []
            case _:
                assert_never(body)

    def _type_notes(self, question: q.Question) -> list[str]:
        rule = scoring_notes(question, self._words)
        return [note for note in marking_notes(question, self._words) if note not in rule]

    def _for_numbers(self, leaves: Sequence[Item], fewest: int) -> Iterator[tuple[str, str]]:
        """Each note after the answers that it is about.

        Exceptions that state no precision themselves are named, for a count must not be rounded.
        """
        words = self._words
        numbers = {
            label: (question, question.body)
            for leaf in leaves
            for label, question in ((leaf.full_label, leaf.question), *_blanks(leaf))
            if isinstance(question.body, q.Numeric)
        }
        lists = {label: self._unsaid[label] for label in numbers}
        for note, count in Counter(note for notes in lists.values() for note in notes).items():
            others = [label for label, notes in lists.items() if note not in notes]
            if count < fewest or count <= len(others):
                continue
            example = next(label for label in lists if label not in others)
            named = others
            if note in precision_notes(*numbers[example], words):
                named = [label for label in others if not self._is_stated(label, *numbers[label])]
            if count >= fewest + 2 * len(named):
                for label in lists.keys() - others:
                    lists[label].remove(note)
                phrase = "most_numbers" if named else "all_numbers"
                subject = words.say(phrase, labels=", ".join(named))
                yield subject if named == others else f"{subject} ({words['unless_stated']})", note

    def _is_stated(self, label: str, question: q.Question, body: q.Numeric) -> bool:
        """Whether it will be printed with a precision of its own."""
        if own := precision_notes(question, body, self._words):
            return own[0] in self._unsaid[label]
        return bool(asked_precisions(question.text.source))

    def _for_blanks(self, item: Item) -> Iterator[str]:
        """Each note once, with the blanks that it is about."""
        about: dict[str, list[str]] = {}
        worths = unequal_points(fields(item))
        for row, (label, _), points in zip(item.row_labels, _blanks(item), worths, strict=True):
            worth = [] if points is None else [self._words.points(points) + "."]
            for note in (*self._unsaid[label], *worth):
                about.setdefault(note, []).append(row)
        for note, rows in about.items():
            yield self._about(rows if len(rows) < len(item.row_labels) else [], note)

    def _about(self, labels: Sequence[str], note: str) -> str:
        return f"{', '.join(labels)}{self._words.colon}\xa0{note}" if labels else note

    def _says(self, text: str, note: str) -> bool:
        """Whether the author has said it already, perhaps with another verb."""
        wanted = _spaced(note).split()
        if note == self._words["choose_all"]:
            wanted = wanted[-3:]
        return len(wanted) > 2 and f" {' '.join(wanted)} " in _spaced(text)


def said_by(question: q.Question) -> str:
    return f"{question.title.source} {question.text.source}"


def _blanks(item: Item) -> list[tuple[str, q.Question]]:
    if not isinstance(body := item.question.body, q.Cloze):
        return []
    labels = (joined(item.full_label, row) for row in item.row_labels)
    return list(zip(labels, body.blanks, strict=True))


@lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    """Its words in lower case, each between spaces."""
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])
