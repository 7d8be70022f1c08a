"""What every target says about answers, as plain text."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from typing import assert_never
from urllib.parse import quote

from qbank.model import questions as q
from qbank.model.bank import Settings
from qbank.model.numbers import decimal_places, exact, exponent
from qbank.model.plain import plain
from qbank.model.powers import with_powers_of_ten
from qbank.model.precision import asked_precisions
from qbank.model.scoring import PARTIAL, ByMistakes, PerRow
from qbank.model.text import Text
from qbank.model.words import Words

_TINY, _HUGE = -7, 12
_FEW_FIGURES = 4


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
            return [*precision_notes(question, body, words), *_unit_notes(body, words)]
        case q.Short(match_case=match_case):
            return [words["case_matters"]] if match_case else []
        case q.Choice() | q.TrueFalse() | q.Matching() | q.Ordering():
            return []
        case q.Cloze() | q.Open() | q.Parts():
            return []
        case _:
            assert_never(question.body)


def precision_notes(question: q.Question, body: q.Numeric, words: Words) -> list[str]:
    """Nothing if the author has asked for a precision already."""
    if not (body.significant or body.decimals) or asked_precisions(question.text.source):
        return []
    if body.significant:
        return [words.say("figures", count=body.significant)] if body.significant > 1 else []
    return [words.say("one_decimal" if body.decimals == 1 else "decimals", count=body.decimals)]


def _unit_notes(body: q.Numeric, words: Words) -> list[str]:
    if not body.units:
        return []
    if not body.without_unit:
        return [words["give_unit"], words["unit_needed"]]
    cost = words.say("without_unit", share=words.percent(1 - body.without_unit))
    return [words["give_unit"], cost] if body.without_unit < 1 else [words["give_unit"]]


def with_spaces_kept(typed: str) -> str:
    """A short answer whose runs of spaces no target will fold."""
    return re.sub(" (?= )", "\xa0", typed)


def shown_number(typed: str, words: Words) -> str:
    """A key as it is printed: `6.02e23` becomes 6.02 × 10²³."""
    return words.digits(with_powers_of_ten(typed.replace(",", ".")))


def space_before(unit: Text, space: str = " ") -> str:
    """The marks of an angle touch their number, as in 30°, but 30 °C has a space."""
    return "" if plain(unit) in ("", "°", "′", "″") else space


def accepted_range(answer: q.NumericAnswer, words: Words) -> str:
    """`accepted: 0.51 to 0.53`; empty for an exact answer."""
    if answer.low == answer.high:
        return ""
    is_scientific = "e" in answer.text.lower()
    low, high = (shown_number(_bound(end, is_scientific), words) for end in _ends(answer))
    return words.say("accepted", low=low, high=high)


def _ends(answer: q.NumericAnswer) -> tuple[Fraction, Fraction]:
    """Long ones are rounded inwards, so that all that is said to be accepted is.

    They keep two figures of the range's width, and three if the key has that many decimals.
    """
    step = Fraction(10) ** (exponent(answer.high - answer.low) - 1)
    if answer.value % step:
        step /= 10
    low = min(ceil(answer.low / step) * step, answer.value)
    high = max(floor(answer.high / step) * step, answer.value)
    return (
        answer.low if _is_short(answer.low) else low,
        answer.high if _is_short(answer.high) else high,
    )


def _is_short(value: Fraction) -> bool:
    return not value % Fraction(10) ** (exponent(value) + 1 - _FEW_FIGURES)


def _bound(value: Fraction, is_scientific: bool) -> str:
    power = exponent(value)
    if decimal_places(value) is not None and (is_scientific or not _TINY < power < _HUGE):
        return f"{exact(value / Fraction(10) ** power)}e{power}"
    return exact(value)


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
