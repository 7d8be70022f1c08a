"""From answers with weights, as other programs keep them, to questions that earn the same marks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import takewhile

from qbank.importers.entry import Entry, Fields
from qbank.importers.markup.texts import EMPTY, Html, has_content, joined, labelled, words_of
from qbank.model.numbers import decimal, exact, percent
from qbank.model.responses import comparable

_NUMBER = re.compile(
    r"[-+]?(?:[0-9]{1,60}+[.,]?[0-9]{0,60}|[.,][0-9]{1,60})"
    r"(?:[eE][-+]?[0-9]{1,3})?"
)
_WILDCARD = re.compile(r"(?<!\\)\*")
_STOCK_FEEDBACK = re.compile(
    r"(?:(?:your|that|this|the|answer|is|s|partially|partly|not|well|die|deine|ihre|antwort|ist"
    r"|teilweise|votre|réponse|est|partiellement|su|tu|la|respuesta|es|parcialmente|a|súa|sua"
    r"|resposta|está|é|svaret|ditt|er|delvis)\W+){0,6}"
    r"(?:(?:in)?corr[eé]c?t[aeo]?|richtig|falsch|wrong|riktig|feil|korrekt|done)\W*",
    re.IGNORECASE,
)
DESCRIPTION = (
    "this is a description, with nothing to answer; make it the text of a `parts` question "
    "with the questions that need it, or delete it"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    text: str
    """`Html` for an option; else as a student would type it."""
    credit: Fraction
    why: Html = EMPTY
    tolerance: str = "0"


def number(text: str) -> Fraction | None:
    text = text.strip()
    return Fraction(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def unrounded(value: Fraction, error: Fraction) -> Fraction:
    """The simple fraction that `value` was rounded from, if there is one."""
    if value.denominator <= 100:
        return value
    simple = value.limit_denominator(60)
    return simple if simple and abs(simple - value) <= error else value


def share(percentage: str, entry: Entry) -> Fraction:
    value = number(percentage or "0")
    if value is None:
        entry.flaw(f"the weight '{percentage}' is not a number; set this answer's credit")
    return unrounded((value or Fraction(0)) / 100, Fraction(1, 10_000))


def points(text: str) -> Fields:
    """What is no number is passed on, for the bank's reader to explain."""
    value = number(text)
    return {
        "points": text.strip() if value is None else exact(unrounded(value, Fraction(1, 10**6)))
    }


def unless_stock(feedback: Html) -> Html:
    """A printed solution has no use for "Your answer is correct"."""
    is_stock = "<img" not in feedback and _STOCK_FEEDBACK.fullmatch(words_of(feedback))
    return EMPTY if is_stock else feedback


def if_right_or_wrong(if_right: Html, if_wrong: Html) -> Html:
    """Every student sees a solution, so it says whom each remark is for."""
    return joined(
        labelled("If right:", unless_stock(if_right)), labelled("If wrong:", unless_stock(if_wrong))
    )


def verdict_reasons(if_right: Html, if_wrong: Html) -> Html:
    """A statement has one reason, where Moodle has one for each response."""
    if words_of(if_right) == words_of(if_wrong):
        return unless_stock(if_right)
    return if_right_or_wrong(if_right, if_wrong)


def _credit(answer: Answer) -> Fields:
    return {"credit": f"{exact(answer.credit * 100)}%"} if answer.credit else {}


def choice(answers: Sequence[Answer], entry: Entry) -> Fields:
    right = next((answer for answer in answers if answer.credit == 1), None)
    if right is None:
        entry.flaw("no option earns full marks; change `wrong` to `right` for the one that should")
    options = [
        {"right": a.text, "why": a.why}
        if a is right
        else {"wrong": a.text, **_credit(a), "why": a.why}
        for a in answers
    ]
    return {"type": "choice", "options": options}


def multi(answers: Sequence[Answer], entry: Entry) -> Fields:
    """The credits of the ticked options add up, and the sum stops at 0."""
    gains = [answer.credit for answer in answers if answer.credit > 0]
    costs = {-answer.credit for answer in answers if answer.credit <= 0}
    options = [{"right" if a.credit > 0 else "wrong": a.text, "why": a.why} for a in answers]
    fields: Fields = {"type": "multi", "options": options}
    weights = ", ".join(percent(answer.credit) for answer in answers)
    if not gains:
        return fields
    if any(abs(gain * len(gains) - 1) > Fraction(1, 100) for gain in gains):
        entry.flaw(
            f"the options weighed {weights}, but here the right ones share the points equally; "
            "accept that, or make it a `truefalse` with `points` for each statement"
        )
    elif all(cost * (len(answers) - len(gains)) == 1 for cost in costs):
        pass
    elif len(gains) == 1 and min(costs) >= 1:
        fields["scoring"] = "all"
    elif costs == {Fraction(1, len(gains))}:
        fields |= by_mistakes(options)
    else:
        before = " or ".join(map(percent, sorted(costs)))
        now = percent(Fraction(1, len(answers) - len(gains)))
        entry.flaw(f"a wrong tick cost {before} and now costs {now}; accept that, or set `scoring`")
    return fields


def by_mistakes(options: Sequence[Fields]) -> Fields:
    """The scoring where a wrong tick costs what a right one earns, as in Canvas."""
    right = sum("right" in option for option in options)
    if len(options) - right in (0, right) or not right:
        return {}
    shares = [f"{exact(Fraction(100 * left, right))}%" for left in range(right, 0, -1)]
    return {"scoring": shares if right > 1 else "all"}


def ticked(options: Sequence[tuple[Html, bool]], entry: Entry, several: bool = False) -> Fields:
    """For formats that only say which options are right."""
    if several or sum(right for _, right in options) > 1:
        rows = [{"right" if right else "wrong": text} for text, right in options]
        return {"type": "multi", "options": rows}
    return choice([Answer(text=text, credit=Fraction(right)) for text, right in options], entry)


def true_false(statement: Html, true: bool, why: Html = EMPTY) -> Fields:
    row = {"true" if true else "false": statement, "why": why}
    return {"type": "truefalse", "statements": [row]}


def _before_catch_all(answers: Sequence[Answer], fields: Fields, entry: Entry) -> list[Answer]:
    """`*` matches whatever is typed, so nothing after it is ever tried."""
    reached = list(takewhile(lambda answer: set(answer.text) != {"*"}, answers))
    if rest := answers[len(reached) :]:
        fields["solution"] = labelled("For any other answer:", unless_stock(rest[0].why))
        if rest[0].credit:
            entry.flaw(f"any other answer earned {percent(rest[0].credit)}; list those that should")
        if hidden := [answer.text for answer in rest[1:]]:
            entry.flaw(
                f"the answers after * never counted ({', '.join(hidden)}); add or forget them"
            )
    return reached


def _main_answer(answers: Sequence[Answer], entry: Entry) -> Answer | None:
    main = next((answer for answer in answers if answer.credit == 1), None)
    if main is None:
        entry.flaw("no answer earns full marks; add the right one as `answer`")
    return main


def short(answers: Sequence[Answer], match_case: bool, entry: Entry) -> Fields:
    """In an answer `*` is a wildcard and `\\*` an asterisk."""
    fields: Fields = {"type": "short"}
    distinct: dict[str, Answer] = {}
    for answer in _before_catch_all(answers, fields, entry):
        if _WILDCARD.search(answer.text):
            entry.flaw(f"in '{answer.text}', * stood for any text; list the spellings to accept")
        text = answer.text.replace("\\*", "*")
        distinct.setdefault(text if match_case else text.lower(), replace(answer, text=text))
    alike: dict[tuple[str, Fraction], Answer] = {}
    for answer in distinct.values():
        alike.setdefault((comparable(answer.text, match_case), answer.credit), answer)
    others = list(alike.values())
    if main := _main_answer(others, entry):
        same = [a.text for a in others if a.credit == 1 and a.why in (main.why, EMPTY)]
        accepted = set(same)
        fields["answer"] = same if len(same) > 1 else main.text
        others = [a for a in others if a.text not in accepted]
        fields["why"] = unless_stock(main.why)
    if match_case:
        fields["match_case"] = True
    fields["also"] = [{"answer": a.text, **_credit(a), "why": a.why} for a in others]
    return fields


def numeric(answers: Sequence[Answer], entry: Entry) -> Fields:
    fields: Fields = {"type": "numeric"}
    others = _before_catch_all(answers, fields, entry)
    if main := _main_answer(others, entry):
        position = others.index(main)
        if any(_overlap(main, earlier) for earlier in others[:position]):
            entry.flaw("an answer with less credit was tried before the right one; part the ranges")
        del others[position]
        if others and (accepted := _range_around(main, others[0])):
            del others[0]
            fields |= {"answer": main.text, "accept": accepted}
        else:
            fields |= _range(main)
        fields["why"] = unless_stock(main.why)
    fields["also"] = [{**_range(a), **_credit(a), "why": a.why} for a in others]
    return fields


def _range(answer: Answer) -> Fields:
    # The bank's reader refuses 1,000, which may be either of two numbers.
    tolerance = None if "," in answer.tolerance else number(answer.tolerance or "0")
    return {
        "answer": answer.text,
        "tolerance": answer.tolerance if tolerance is None else decimal(abs(tolerance)),
    }


def between(low: Fraction, high: Fraction, answer: Fraction | None = None) -> Fields:
    middle = (low + high) / 2
    if answer in (None, middle):
        return {"answer": decimal(middle), "tolerance": decimal(abs(high - low) / 2)}
    return {"answer": decimal(answer or Fraction(0)), "accept": [decimal(low), decimal(high)]}


def _range_around(main: Answer, other: Answer) -> list[str]:
    """Moodle has no lopsided range, so authors give the bare answer and then the range."""
    value, middle, radius = map(number, (main.text, other.text, other.tolerance))
    same = other.credit == 1 and other.why == main.why and not number(main.tolerance)
    if not same or value is None or middle is None or not radius or abs(value - middle) > radius:
        return []
    return [decimal(middle - radius), decimal(middle + radius)]


def _overlap(one: Answer, other: Answer) -> bool:
    a, b, *tolerances = map(number, (one.text, other.text, one.tolerance, other.tolerance))
    return a is not None and b is not None and abs(a - b) <= sum(abs(t) for t in tolerances if t)


def matching(pairs: Sequence[tuple[Html, Html]]) -> Fields:
    """A pair without a left side is a distractor."""
    used = [{"left": left, "right": right} for left, right in pairs if has_content(left)]
    taken = {pair["right"] for pair in used}
    extra = dict.fromkeys(right for _, right in pairs if right not in taken and has_content(right))
    return {"type": "matching", "pairs": used, "extra": list(extra)}


def description(entry: Entry) -> Fields:
    entry.flaw(DESCRIPTION)
    return {"type": "open"}


def question(text: Html, body: Fields, *solutions: str) -> Fields:
    """`body` with its text, and with `solutions` ahead of what it says about single answers."""
    return {**body, "text": text, "solution": joined(*solutions, body.get("solution", EMPTY))}
