"""Typed answers as Moodle compares them, and what students are told about answering."""

from collections.abc import Callable

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.write.answers import marking_notes
from qbank.write.moodle import model
from qbank.write.moodle.markup import MoodleMarkup
from qbank.write.moodle.numbers import intervals
from qbank.write.moodle.units import slack, units
from qbank.write.spellings import spellings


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
        for spelling in (answer.text.strip(), *spellings(answer.text)):
            text = spelling.replace("*", "\\*")  # A bare star is a wildcard.
            patterns.setdefault(text, model.Answer(text=text, credit=answer.credit, feedback=why))
    return model.ShortAnswer(answers=list(patterns.values()), match_case=key.match_case)
