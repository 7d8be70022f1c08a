"""Auto Multiple Choice's scoring strategies, as points and rules that give the same marks."""

from dataclasses import dataclass
from fractions import Fraction

from qbank.importers import bodies
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.latex.tokens import key_values
from qbank.importers.markup.texts import EMPTY, Html
from qbank.model.numbers import decimal, exact

_USUAL = {"b": Fraction(1), "m": Fraction(0), "v": Fraction(0), "d": Fraction(0)}
_KNOWN = {*_USUAL, "e", "p", "haut", "mz", "MAX"}


@dataclass(slots=True, kw_only=True)
class Option:
    text: Html = EMPTY
    is_right: bool
    is_pinned: bool
    scoring: str = ""


def _unlike(strategy: str, entry: Entry) -> None:
    shown = ",".join(filter(None, strategy.split(",")))
    entry.flaw(f"its scoring ({shown}) has no counterpart; set `points` and `scoring`")


def _value(text: str) -> Fraction | None:
    over, _, under = text.strip().partition("/")
    top, bottom = bodies.number(over), bodies.number(under or "1")
    return top / bottom if top is not None and bottom else None


def _directives(strategy: str, entry: Entry) -> dict[str, Fraction]:
    given = {key: _value(value) for key, value in key_values(strategy).items()}
    if None in given.values() or not given.keys() <= _KNOWN or given.get("v"):
        _unlike(strategy, entry)
    return _USUAL | {key: value for key, value in given.items() if value is not None}


def _scores(options: list[Option], rules: dict[str, Fraction], entry: Entry) -> list[Fraction]:
    """What ticking each option alone earns."""
    scores = []
    for option in options:
        own = _value(option.scoring)
        if option.scoring and own is None:
            _unlike(option.scoring, entry)
        usual = rules.get("mz", rules["b"]) if option.is_right else rules["m"]
        scores.append(usual if own is None else own)
    return scores


def single(options: list[Option], strategy: str, entry: Entry) -> Fields:
    rules = _directives(strategy, entry)
    scores = _scores(options, rules, entry)
    rights = [score for score, option in zip(scores, options, strict=True) if option.is_right]
    if len(rights) > 1:
        entry.flaw("it takes one tick but has several right options; make it a `multi`")
    points = rights[0] if rights else rules["b"]
    if points <= 0 or rules.get("MAX", points) != points or any(abs(s) > points for s in scores):
        _unlike(",".join([strategy, *(option.scoring for option in options)]), entry)
        points, scores = Fraction(1), [Fraction(option.is_right) for option in options]
    answers = [Answer(text=o.text, credit=s / points) for o, s in zip(options, scores, strict=True)]
    return {**bodies.choice(answers, entry), "points": exact(points)}


def multiple(options: list[Option], strategy: str, entry: Entry) -> Fields:
    """Each box earns `b` if it is treated rightly and `m` if not, so only mistakes count."""
    rules, count = _directives(strategy, entry), len(options)
    gain, loss, shift, floor = rules["b"], rules["m"], rules["d"], rules.get("p")
    if rules.get("haut"):
        shift, floor = rules["haut"] - count, floor or Fraction(0)
    elif rules.get("mz"):
        shift, floor = rules["mz"], floor or Fraction(0)
        gain, loss = Fraction(0), -(abs(shift) + abs(floor) + 1)
    scores = [shift + gain * (count - wrong) + loss * wrong for wrong in range(count + 1)]
    scores = [score if floor is None else max(score, floor) for score in scores]
    body = bodies.ticked([(option.text, option.is_right) for option in options], entry, True)
    points = scores[0]
    if (
        points <= 0
        or min(scores) < 0
        or scores != sorted(scores, reverse=True)
        or rules.get("MAX", points) != points
        or any(option.scoring for option in options)
    ):
        _unlike(",".join([strategy, *(option.scoring for option in options)]), entry)
        return body
    shares = [f"{exact(100 * score / points)}%" for score in scores if score]
    return {**body, "points": exact(points), "scoring": shares if len(shares) > 1 else "all"}


def open_question(options: list[Option], strategy: str, entry: Entry) -> Fields:
    """Its boxes are the marker's."""
    rules = _directives(strategy, entry)
    best = rules.get("MAX", max(_scores(options, rules, entry), default=Fraction(1)))
    return {"type": "open", "points": exact(best)}


def numeric(value: str, settings: dict[str, str], entry: Entry) -> Fields:
    """Students code the number in boxes, so it is compared in units of the last decimal."""
    usual = {"decimals": 0, "exact": 0, "approx": 0, "scoreexact": 2, "scoreapprox": 1}
    given = {key: _value(settings.get(key, str(usual[key]))) for key in usual}
    rules = {key: number for key, number in given.items() if number is not None}
    number = bodies.number(value)
    others = {"significant", "exponent", "base", "scorewrong", "alsocorrect", "scoring"}
    is_sound = len(rules) == len(usual) and rules["decimals"] in range(20)
    if number is None or not is_sound or others & settings.keys() or rules["scoreexact"] <= 0:
        entry.flaw(f"its number ({value}) is computed or coded in a special way; add the `answer`")
        return {"type": "numeric"}
    unit = Fraction(1, 10 ** int(rules["decimals"]))
    answer = decimal((abs(number) / unit + Fraction(1, 2)) // 1 * unit * (-1 if number < 0 else 1))
    shares = {"exact": Fraction(1), "approx": rules["scoreapprox"] / rules["scoreexact"]}
    answers = [
        Answer(text=answer, credit=share, tolerance=decimal((rules[key] + Fraction(1, 2)) * unit))
        for key, share in shares.items()
        if key == "exact" or (rules[key] > rules["exact"] and share)
    ]
    return {**bodies.numeric(answers, entry), "points": exact(rules["scoreexact"])}
