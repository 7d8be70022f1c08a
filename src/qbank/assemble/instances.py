"""Copies of a question with `vars`. No set of numbers serves both for practice and in an exam.

A set has its side whatever the seed and the number of copies. Of those drawn without a seed, the
first three are for practice and the next ten for exams. A hash places the rest.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, reduce
from hashlib import sha256
from itertools import chain, islice
from operator import and_
from typing import assert_never

from qbank.assemble.shuffle import shuffled
from qbank.model import questions as q
from qbank.model.findings import QbankError
from qbank.model.numbers import counted
from qbank.model.rng import Rng
from qbank.model.text import Figure, Text

_FOR_PRACTICE, _FOR_EXAMS = 3, 10
_TRIES_PER_SET = 5
_TRIES_FOR_UNUSED = 500

Earlier = Mapping[str, Sequence[Mapping[str, str]]]


class Instances:
    """Draws the copies for one export or exam, and keeps track of questions that have too few."""

    def __init__(self, *, for_students: bool, earlier: Earlier | None = None) -> None:
        """`earlier` holds the numbers that `one` must not give, by id in lower case."""
        self.for_students, self._earlier = for_students, earlier or {}
        self._sets: dict[q.Question, _Sets] = {}
        self._wanted: Counter[q.Question] = Counter()
        self._short: list[str] = []
        self._apart: set[q.Question] = set()
        """Those known to have a set that is not for practice."""

    def several(self, question: q.Question, count: int, seed: str = "") -> list[q.Question]:
        """Up to `count` copies that differ, not shuffled. A larger `count` only adds to them."""
        if not question.randomizer:
            return [question]
        sets = self._sets_of(question)
        first = sets.practice if self.for_students else sets.exam
        # Anki's cards and the page's saved progress rest on the first unseeded copies.
        found = [] if seed else first[:count]
        if len(found) == count:
            return found
        rng = Rng("instances", seed, question.id)
        seen = set(map(_printed, found))
        tries = 0 if sets.are_few and count >= len(first) else 2 * count * _TRIES_PER_SET
        for copy in chain(self._drawn(sets, rng, tries), first):
            if (printed := _printed(copy)) not in seen:
                seen.add(printed)
                found.append(copy)
            if len(found) == count:
                return found
        if sets.exam:
            self._short.append(question.id)
        return found

    def exported(
        self, question: q.Question, count: int, seed: str, target: str, *, as_written: bool = False
    ) -> list[q.Question]:
        """The same, each shuffled."""
        rng = Rng(target, seed, question.id)
        drawn = self.several(question, count, seed)
        return [shuffled(_as_written(copy) if as_written else copy, rng) for copy in drawn]

    def one(self, question: q.Question, rng: Rng) -> q.Question:
        """A copy for one variant of an exam."""
        if not question.randomizer:
            return question
        sets = self._sets_of(question)
        self._wanted[question] += 1
        if self._wanted[question] == 1:
            # Most questions are set once, and need not wait for all the sets that exams keep.
            for copy in filter(sets.is_new, sets.draws(rng, _TRIES_PER_SET)):
                if sets.is_surely_for_exams(copy):
                    self._apart.add(question)
                    return copy
        if self._wanted[question] == len(sets.exam) + 1 and sets.are_few:
            self._short.append(question.id)
        drawn = next(filter(sets.is_new, self._drawn(sets, rng, 4 * _TRIES_PER_SET)), None)
        return drawn or rng.shuffled(sets.unused)[0]

    def is_spent(self, question: q.Question) -> bool:
        """Whether earlier exams have had all the numbers that `one` could give."""
        is_at_risk = question.randomizer and self._earlier.get(question.id.casefold())
        return bool(is_at_risk and not self._sets_of(question).unused)

    def notes(self) -> list[str]:
        notes = []
        fix = "Let their `vars` take more values."
        if not self.for_students and (
            shared := [
                question.id
                for question, sets in self._sets.items()
                if question not in self._apart and not sets.exam
            ]
        ):
            notes.append(
                f"In {counted(len(shared), 'question')}, every set of numbers is also in Anki and "
                f"on the practice page, with its answer: {', '.join(shared)}. {fix}"
            )
        if self._short:
            other = "exams" if self.for_students else "practice"
            notes.append(
                f"In {counted(len(self._short), 'question')}, the sets of numbers ran out, since "
                f"some are kept for {other}: {', '.join(self._short)}. {fix}"
            )
        return notes

    def _sets_of(self, question: q.Question) -> "_Sets":
        earlier = self._earlier.get(question.id.casefold(), ())
        return self._sets.setdefault(question, _Sets(question, earlier))

    def _drawn(self, sets: "_Sets", rng: Rng, tries: int) -> Iterator[q.Question]:
        for copy in sets.draws(rng, tries):
            if not sets.exam or sets.is_for_practice(copy) == self.for_students:
                yield copy


def instances(
    question: q.Question, count: int, seed: str = "", *, for_students: bool = False
) -> list[q.Question]:
    return Instances(for_students=for_students).several(question, count, seed)


def _as_written(question: q.Question) -> q.Question:
    """With every option, in the file's order."""
    question = q.with_children(question, map(_as_written, question.children))
    body = question.body
    body = replace(body, show=None) if isinstance(body, q.Choice) else body
    return replace(question, body=body, shuffle=False)


class _Sets:
    """One question's sets of numbers. Reading a copy takes time, so each step waits till needed."""

    def __init__(self, question: q.Question, earlier: Sequence[Mapping[str, str]]) -> None:
        self.question, self._earlier = question, earlier
        self._rng = Rng("instances", "", question.id)

    def draws(self, rng: Rng, tries: int) -> Iterator[q.Question]:
        assert self.question.randomizer
        return (self.question.randomizer.instantiate(rng) for _ in range(tries))

    @cached_property
    def practice(self) -> list[q.Question]:
        found: dict[object, q.Question] = {}
        for copy in self.draws(self._rng, _FOR_PRACTICE * _TRIES_PER_SET):
            found.setdefault(copy.numbers, copy)
            if len(found) == _FOR_PRACTICE:
                break
        return list(found.values())

    @cached_property
    def exam(self) -> list[q.Question]:
        """Empty if practice takes all the sets there are."""
        taken = self._practice_tasks
        found: dict[str, q.Question] = {}
        for copy in self.draws(self._rng, _FOR_EXAMS * _TRIES_PER_SET):
            if (task := _task(copy)) not in taken:
                found.setdefault(task, copy)
            if len(found) == _FOR_EXAMS:
                break
        return list(found.values())

    @cached_property
    def unused(self) -> list[q.Question]:
        """Some for exams that no earlier exam has had; empty if none can be found."""
        known = list(filter(self.is_new, self.exam or self.practice))
        if known or len(self.exam) < _FOR_EXAMS:
            return known
        more = self.draws(Rng("unused", self.question.id), _TRIES_FOR_UNUSED)
        return list(islice((c for c in more if self.is_new(c) and not self.is_for_practice(c)), 1))

    def is_new(self, copy: q.Question) -> bool:
        return not self._earlier or _task(copy) not in self._earlier_tasks

    @cached_property
    def _earlier_tasks(self) -> set[str]:
        assert self.question.randomizer
        tasks = set()
        for numbers in self._earlier:
            with suppress(QbankError):  # Its `vars` have changed, so these can't be drawn again.
                tasks.add(_task(self.question.randomizer.replay(numbers)))
        return tasks

    @property
    def are_few(self) -> bool:
        """Whether `practice` and `exam` share out all the sets there are."""
        return 0 < len(self.exam) < _FOR_EXAMS

    @cached_property
    def _practice_tasks(self) -> set[str]:
        return set(map(_task, self.practice))

    @cached_property
    def _exam_tasks(self) -> set[str]:
        return set(map(_task, self.exam))

    @cached_property
    def _fixed_words(self) -> Counter[str]:
        return reduce(and_, map(_words, self._practice_tasks))

    def is_for_practice(self, copy: q.Question) -> bool:
        return not self.is_surely_for_exams(copy) and _task(copy) not in self._exam_tasks

    def is_surely_for_exams(self, copy: q.Question) -> bool:
        task = _task(copy)
        # Without the fixed words, so that correcting the question moves no set to the other side.
        varying = sorted((_words(task) - self._fixed_words).elements())
        is_odd = sha256(" ".join(varying).encode()).digest()[0] % 2 == 1
        return is_odd and task not in self._practice_tasks


def _words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+|\S", text))


def _printed(question: q.Question) -> Sequence[str]:
    return (_task(question), *(_shown(text) for part in question.walk() for text in part.texts()))


def _shown(text: Text) -> str:
    """With the numbers that stand only in its figures."""
    nodes = text.walk() if "![" in text.source else ()
    return " ".join([text.source, *(n.drawn for n in nodes if isinstance(n, Figure) and n.drawn)])


def _task(question: q.Question) -> str:
    """What is asked, and its answer. Other wrong options or hidden values make no new task."""
    return "\n".join(
        line
        for part in question.walk()
        for line in (_shown(part.title), _shown(part.text), *sorted(_answers(part.body)))
    )


def _answers(body: q.Body) -> list[str]:
    match body:
        case q.Choice() | q.Multi():
            return [_shown(option.text) for option in body.options if option.right]
        case q.TrueFalse():
            return [f"{_shown(row.text)} {row.true}" for row in body.statements]
        case q.Matching():
            return [f"{_shown(pair.left)} {_shown(body.rights[pair.right])}" for pair in body.pairs]
        case q.Ordering():
            return [" ".join(_shown(body.items[at]) for at in body.order)]
        case q.Numeric():
            return [f"{body.answers[0].text} {body.unit.source}"]
        case q.Short():
            return [body.answers[0].text]
        case q.Open() | q.Cloze() | q.Parts():
            return []
        case _:
            assert_never(body)
