"""Reading a response as people type it. The page's script reads numbers and words alike."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import VERDICTS, ByHand, Field, Offer, Order, Pick, Ticks
from qbank.model.numbers import exact
from qbank.model.plain import plain as plain_text
from qbank.model.units import unit_sizes, without_spaces
from qbank.model.words import Words


@dataclass(frozen=True, slots=True)
class Quantity:
    """The response to a question with `units`."""

    number: Fraction
    size: Fraction | None
    """That of its unit; None if it has none of the question's."""


Response = frozenset[int] | tuple[int | None, ...] | Fraction | Quantity | str | None
"""The offers chosen; an offer for each place; a number or points; a quantity; a text; or none."""

LOOK_ALIKES = {
    "'": "’‘ʼ´′",
    '"': "“”„″",
    "-": "−–‐‑",
    "μ": "µ",
    "Δ": "∆",
    " ": "\xa0\u2009\u202f",
}
"""What keyboards and autocorrection put in place of each character."""
_FOLDED = {ord(other): plain for plain, others in LOOK_ALIKES.items() for other in others}
_DECIMAL = re.compile(
    r"([-+]?) ?(\d{1,3}(?: \d{3})+|\d*)(?:([.,])(\d*))?(?: ?(?:e|[x×*·] ?10\^)([-+]?\d{1,4}))?",
    re.IGNORECASE | re.ASCII,
)
_RAISED_POWER = re.compile("(?<=10)[⁻⁺⁰¹²³⁴-⁹]+")
_BARE_POWER = re.compile(r"^([-+]?) ?(?=10\^)")
_BEFORE_UNIT = re.compile(
    r"(?:[-+−–‐‑0-9.,^*×·\s⁻⁺⁰¹²³⁴-⁹]|[eExX](?=\s?[-+−–]?[0-9])|/(?=\s*[-+−–.,0-9]))*"
)
_LONGEST_NUMBER = 1000
_EMPTY = ("", "-")


class Unreadable(ValueError):
    """Its text gives the cause and the fix."""


def comparable(typed: str, match_case: bool) -> str:
    """The form in which short answers are compared."""
    typed = unicodedata.normalize("NFC", typed.strip()).translate(_FOLDED)
    # Greek has two small letters for one capital.
    return typed if match_case else typed.lower().replace("ς", "σ")


def read_number(typed: str, decimal_mark: str) -> Fraction:
    """`-1.5`, `1,5`, `3/4`, `1e-3`, `10^-3` or `2 × 10^5`. Raises Unreadable."""
    plain = _RAISED_POWER.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), typed)
    sides = " ".join(plain.translate(_FOLDED).split()).split("/")
    sides = [_BARE_POWER.sub(r"\g<1>1×", side.strip()) for side in sides[:3]]
    match [_read_decimal(side, decimal_mark) for side in sides]:
        case [Fraction() as value]:
            return value
        case [Fraction() as above, Fraction() as below] if below > 0:
            return above / below
    raise Unreadable(f"{typed.strip()} is not a number; write it like 12, -0.75, 4/3 or 1.5e-3")


def _read_decimal(text: str, decimal_mark: str) -> Fraction | None:
    found = _DECIMAL.fullmatch(text) if len(text) <= _LONGEST_NUMBER else None
    if not found:
        return None
    sign, whole, mark, decimals, power = found.groups("")
    if not whole and not decimals:
        return None
    # Before exactly three digits, the mark that this language does not use may part thousands.
    may_part = not power and len(decimals) == 3 and re.fullmatch(r"[1-9]\d{0,2}", whole)
    if may_part and (mark != decimal_mark or mark + decimals == ",000"):
        small = sign + whole + ("" if decimals == "000" else decimal_mark + decimals)
        raise Unreadable(
            f"{text} can be read in two ways; write {sign}{whole}{decimals} or {small}"
        )
    digits = int(sign + whole.replace(" ", "") + decimals)
    return digits * Fraction(10) ** (int(power or 0) - len(decimals))


def split_unit(typed: str) -> tuple[str, str]:
    """What can belong to a number, and the rest without its spaces."""
    found = _BEFORE_UNIT.match(typed)
    end = found.end() if found else 0
    return typed[:end], without_spaces(typed[end:])


def read_quantity(typed: str, key: q.Numeric, decimal_mark: str) -> Fraction | Quantity:
    """A number, which the unit that the question prints may follow. Raises Unreadable."""
    digits, unit = split_unit(typed)
    if not (digits.strip() and key.unit):
        return read_number(typed, decimal_mark)
    number = read_number(digits, decimal_mark)
    if key.units:
        return Quantity(number, unit_sizes(key).get(unit))
    if unit and unit not in unit_sizes(key):
        raise Unreadable(
            f"{typed.strip()} is not a number in {plain_text(key.unit)}; give it in that unit"
        )
    return number


def read_response(field: Field, typed: str, words: Words) -> Response:
    """None for no answer, which a marker may also type as a dash. Raises Unreadable."""
    key, plain = field.key, comparable(typed, match_case=False)
    if isinstance(key, q.Short):
        return typed.strip() or None
    if plain in _EMPTY:
        return None
    match key:
        case Pick() if key.is_statement:
            return _read_verdicts(plain, words)
        case Pick() | Ticks():
            return frozenset(at for at in _read_letters(plain, key.offers) if at is not None)
        case Order():
            places = _read_letters(plain, key.offers)
            if len(places) != len(key.offers):
                count = len(key.offers)
                raise Unreadable(f"give {count} letters in order, with - for an empty place")
            return tuple(places)
        case q.Numeric():
            return read_quantity(typed, key, words.language.decimal_mark)
        case ByHand():
            return read_points(typed, field.points, words)
        case _:
            assert_never(key)


def read_points(typed: str, most: Fraction, words: Words) -> Fraction:
    """Points given by hand. Raises Unreadable."""
    points = read_number(typed, words.language.decimal_mark)
    if not 0 <= points <= most:
        raise Unreadable(f"{typed.strip()} is not from 0 to the {exact(most)} points on offer")
    return points


def _read_letters(plain: str, offers: Sequence[Offer]) -> list[int | None]:
    places: dict[str, int | None] = {offer.label.lower(): at for at, offer in enumerate(offers)}
    # Past Z, labels have two letters, which can't be run together.
    names = re.findall(r"[^\s,;+/&>.()]" + ("+" if len(offers) > 26 else ""), plain)
    if not names or any(name != "-" and name not in places for name in names):
        raise Unreadable(f"{plain.upper()} is not among the letters A to {offers[-1].label}")
    return [places.get(name) for name in names]


def _read_verdicts(plain: str, words: Words) -> frozenset[int]:
    own = [comparable(words[name.lower()], match_case=False) for name in VERDICTS]
    known: dict[str, int] = {}
    # The bank's words come last, so that they win where an initial is shared with English.
    for true, false in ([name.lower() for name in VERDICTS], own):
        known |= {true: 0, false: 1} | ({true[0]: 0, false[0]: 1} if true[0] != false[0] else {})
    names = [plain] if plain in known else re.split(r"\s*[,;+/]\s*", plain)
    if not all(name in known for name in names):
        raise Unreadable(f"{plain} is neither {words['true']} nor {words['false']}")
    return frozenset(known[name] for name in names)
