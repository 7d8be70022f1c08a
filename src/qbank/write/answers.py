"""What every target says about answers, as plain text."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never
from urllib.parse import quote

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.numbers import decimal, decimal_places, exact, exponent
from qbank.model.precision import asked_precisions
from qbank.model.scoring import PARTIAL, ByMistakes, PerRow
from qbank.model.words import Words

_TINY, _HUGE = -7, 12


def marking_notes(question: q.Question, words: Words) -> list[str]:
    """What a student must know before answering this question, part or blank."""
    return [*_type_notes(question, words), *scoring_notes(question, words)]


def scoring_notes(question: q.Question, words: Words) -> list[str]:
    """Its scoring rule, unless each row simply earns its points."""
    match scoring := question.scoring:
        case PerRow(wrong):
            return [words.say("wrong_rows", share=words.percent(-wrong))] if wrong else []
        case ByMistakes([_]):
            return [words["all_or_nothing"]]
        case ByMistakes(credits):
            phrases = ["no_mistake", "one_mistake", *["mistakes"] * (len(credits) - 2)]
            steps = [
                words.say(phrase, count=count, points=words.points(credit * question.points))
                for count, (phrase, credit) in enumerate(zip(phrases, credits, strict=True))
            ]
            return [*steps, words["more_mistakes"], words["omission"]]
        case _:
            assert_never(scoring)


def _type_notes(question: q.Question, words: Words) -> list[str]:
    match question.body:
        case q.Choice(options) if (worst := min(option.credit for option in options)) < 0:
            return [words.say("penalty", points=words.points(-worst * question.points))]
        case q.Multi() if question.scoring != PARTIAL:
            return [words["choose_all"]]
        case q.Multi():
            # Said even if no option is wrong: silence would give that away.
            return [words["choose_all"], words["wrong_ticks"]]
        case q.Numeric() as body:
            return [*_precision_notes(question, body, words), *_unit_notes(body, words)]
        case q.Short(match_case=match_case):
            return [words["case_matters"]] if match_case else []
        case q.Choice() | q.TrueFalse() | q.Matching() | q.Ordering():
            return []
        case q.Cloze() | q.Open() | q.Parts():
            return []
        case _:
            assert_never(question.body)


def _precision_notes(question: q.Question, body: q.Numeric, words: Words) -> list[str]:
    """Nothing if the author has asked for a precision already."""
    if not (body.significant or body.decimals) or asked_precisions(question.text.source):
        return []
    if body.significant:
        return [words.say("figures", count=body.significant)] if body.significant > 1 else []
    return [words.say("one_decimal" if body.decimals == 1 else "decimals", count=body.decimals)]


def _unit_notes(body: q.Numeric, words: Words) -> list[str]:
    if not body.units:
        return []
    cost = words.say("without_unit", share=words.percent(1 - body.without_unit))
    return [words["give_unit"], cost] if body.without_unit < 1 else [words["give_unit"]]


def with_spaces_kept(typed: str) -> str:
    """A short answer whose runs of spaces no target will fold."""
    return re.sub(" (?= )", "\xa0", typed)


def accepted_range(answer: q.NumericAnswer, words: Words) -> str:
    """`accepted: 0.51 to 0.53`; empty for an exact answer."""
    if answer.low == answer.high:
        return ""
    is_scientific = "e" in answer.text.lower()
    low, high = (words.digits(_bound(end, is_scientific)) for end in (answer.low, answer.high))
    return words.say("accepted", low=low, high=high)


def _bound(value: Fraction, is_scientific: bool = False) -> str:
    power = exponent(value)
    if (is_scientific and power) or not _TINY < power < _HUGE:
        return f"{_bound(value / Fraction(10) ** power)}e{power}"
    return f"≈{decimal(value, 6)}" if decimal_places(value) is None else exact(value)


@dataclass(frozen=True, slots=True)
class Reference:
    name: str
    url: str | None


def references(question: q.Question, settings: Settings) -> list[tuple[str, list[Reference]]]:
    """Concepts and lectures under their headings. They hint at the answer: show them with it."""
    groups = (
        ("concepts", settings.links.get("concept"), question.concepts),
        ("lecture", settings.links.get("lecture"), question.lectures),
    )
    return [
        (
            settings.words[heading],
            [Reference(name=name, url=link and link.replace("{}", quote(name))) for name in names],
        )
        for heading, link, names in groups
        if names
    ]
