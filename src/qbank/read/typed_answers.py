"""The answers that a student types: `numeric` and `short`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from qbank.model import questions as q
from qbank.model.numbers import exact, exponent, percent, rounded
from qbank.model.responses import comparable
from qbank.model.source import Span
from qbank.model.text import Text
from qbank.read import keys, limits
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.reader import Reader
from qbank.read.text.quantities import as_unit
from qbank.read.text.scanner import HOLE
from qbank.read.units import with_units
from qbank.read.values import Keyed, Values
from qbank.read.vars.arithmetic import ExpressionError
from qbank.read.vars.formats import split_hole

_WIDEST_ROUNDING = Fraction(5, 100)
_USUAL_DIGITS = 4
_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class Tolerance:
    amount: Fraction
    is_relative: bool

    def around(self, value: Fraction) -> tuple[Fraction, Fraction]:
        margin = self.amount * abs(value) if self.is_relative else self.amount
        return value - margin, value + margin


def read_tolerance(reader: Values, node: Node | None) -> Tolerance | None:
    typed = reader.numeral(node, "tolerance")
    if node is None or typed is None:
        return None
    amount = reader.parse_number(typed.removeprefix("±").removesuffix("%"), node, "tolerance")
    if amount is None:
        return None
    if amount < 0:
        reader.error("out-of-range", "tolerance cannot be negative", node, "drop the minus sign")
    is_relative = typed.endswith("%")
    return Tolerance(
        amount=abs(amount) / 100 if is_relative else abs(amount), is_relative=is_relative
    )


def read_credit(reader: Values, node: Node | None, lowest: int, what: str = "credit") -> Fraction:
    """A percentage from `lowest` to 100, as a share."""
    typed = reader.numeral(node, what)
    value = node and typed and reader.parse_number(typed.removesuffix("%"), node, what)
    if not (node and typed and value):
        return _ZERO
    if not typed.endswith("%"):
        help = "write it as a share of the points, such as 50%"
        reader.error("out-of-range", f"{what} {typed} has no % sign", node, help)
    elif not lowest <= value <= 100:
        reader.error("out-of-range", f"{what} cannot be {typed}", node, f"use {lowest}% to 100%")
    return value / 100


def read_numeric(reader: Reader, keyed: Keyed, default: Tolerance | None) -> q.Numeric:
    before = len(reader.findings)
    tolerance = read_tolerance(reader, keyed.get("tolerance")) or default
    main = _numeric_answer(reader, keyed, tolerance, _ONE, None)
    answers = [main] if main else []
    for node in reader.items(keyed.get("also"), "also"):
        other = reader.keyed(node, keys.NUMERIC_ALSO, "an entry of also") or {}
        own = read_tolerance(reader, other.get("tolerance")) or tolerance
        credit = read_credit(reader, other.get("credit"), 0)
        answer = main and _numeric_answer(reader, other, own, credit, main)
        if answer and len(reader.findings) == before:
            _check_overlap(reader, answer, answers, "tolerance" in other or "accept" in other)
            answers.append(answer)
    unit = as_unit(reader.heading(keyed.get("unit"), "unit"), reader.macros)
    decimals, significant = _precision(main) if main else (None, None)
    body = q.Numeric(answers=tuple(answers), unit=unit, decimals=decimals, significant=significant)
    without_unit = read_credit(reader, keyed.get("without_unit"), 0, "without_unit")
    if "units" in keyed:
        return with_units(reader, body, keyed["units"], without_unit)
    if "without_unit" in keyed:
        help = "list the units that a student may type, as in units: {m: 1, km: 1000}"
        reader.error("missing-key", "without_unit needs units", keyed["without_unit"], help)
    return body


def _precision(answer: q.NumericAnswer) -> tuple[int | None, int | None]:
    """The decimals, or else the significant figures, to ask for."""
    significant, decimals = _significant(answer.text, answer.span), _decimals(answer)
    room = min(answer.value - answer.low, answer.high - answer.value)
    # A key that was pasted with all its digits asks only for one more than its range needs.
    finest = 1 - exponent(room) if room else limits.EXPONENT
    if significant:
        return None, _capped(significant, max(2, exponent(answer.value) + 1 + finest))
    return decimals and _capped(decimals, max(1, finest)), None


def _capped(digits: int, needed: int) -> int:
    return min(digits, needed) if digits > _USUAL_DIGITS else digits


def _numeric_answer(
    reader: Reader,
    keyed: Keyed,
    tolerance: Tolerance | None,
    credit: Fraction,
    main: q.NumericAnswer | None,
) -> q.NumericAnswer | None:
    node = keyed.get("answer")
    typed = reader.numeral(node, "answer")
    value = reader.parse_number(typed, node, "answer") if node and typed else None
    if node is None or typed is None or value is None:
        return None
    typed = typed.replace("−", "-")
    if "accept" in keyed:
        ends = _accepted(reader, keyed, value)
    elif tolerance or "tolerance" in keyed:
        ends = _tolerated(tolerance, value, _unrounded(reader, node, value)) if tolerance else None
    elif _places(typed) == 0 and _unrounded(reader, node, value) != value:
        significant = _significant(typed, node)
        half = Fraction(10) ** (exponent(value) + 1 - significant if significant else 0) / 2
        ends = value - half, value + half
    else:
        ends = _rounding_range(reader, node, typed, value, main)
    why = reader.markdown(keyed.get("why"), "why")
    return ends and q.NumericAnswer(
        text=typed, value=value, low=ends[0], high=ends[1], credit=credit, why=why, span=node
    )


def _unrounded(reader: Reader, node: Node, printed: Fraction) -> Fraction:
    """What a computed answer was before its format rounded it."""
    if not (reader.filler and isinstance(node, Scalar) and ":" in node.value):
        return printed
    try:
        return Fraction(reader.fill(node, node.value, "unrounded") or printed)
    except ValueError:
        return printed


def _tolerated(
    tolerance: Tolerance, printed: Fraction, unrounded: Fraction
) -> tuple[Fraction, Fraction]:
    """Rounding the key must not cost a student who worked more exactly."""
    low, high = tolerance.around(printed)
    if not tolerance.amount or 4 * abs(unrounded - printed) <= high - low:
        return low, high
    least, most = tolerance.around(unrounded)
    step = Fraction(10) ** (exponent(most - least) - 1)
    return min(low, floor(least / step) * step), max(high, ceil(most / step) * step)


def _significant(typed: str, span: Span) -> int | None:
    """The significant figures of `6.02e23` or of `<<x:.3g>>`."""
    if hole := HOLE.search(span.text):
        with suppress(ExpressionError):  # A format that is none has been reported.
            if (form := split_hole(hole[1])[1]).kind == "g":
                return form.digits
    digits, is_scientific, _ = typed.lower().partition("e")
    count = len(re.sub(r"\D", "", digits).lstrip("0"))
    return count if is_scientific and count > 1 else None


def _accepted(reader: Reader, keyed: Keyed, value: Fraction) -> tuple[Fraction, Fraction] | None:
    node, before = keyed["accept"], len(reader.findings)
    ends = [reader.number(end, "accept") for end in reader.items(node, "accept")]
    if len(reader.findings) > before:
        return None
    match ends:
        case _ if "tolerance" in keyed:
            message, help = "accept and tolerance are both given", "keep one of them"
        case [Fraction() as low, Fraction() as high] if low > high:
            message = "accept has its higher end first"
            help = f"write [{exact(high)}, {exact(low)}]"
        case [Fraction() as low, Fraction() as high] if low <= value <= high:
            return low, high
        case [_, _]:
            message = f"accept leaves out the answer {exact(value)}"
            help = "fix the answer or the range"
        case _:
            message, help = "accept needs exactly two numbers", "write it as [low, high]"
    reader.error("accept-range", message, node, help)
    return None


def _places(typed: str) -> int | None:
    """The decimals that are written out; None for `1/3` and `1e3`."""
    if "/" in typed or "e" in typed.lower():
        return None
    return len(typed.replace(",", ".").partition(".")[2])


def _rounding_range(
    reader: Reader, node: Node, typed: str, value: Fraction, main: q.NumericAnswer | None
) -> tuple[Fraction, Fraction] | None:
    places = _places(typed)
    if places == 0:
        return value, value
    digits, _, power = typed.lower().partition("e")
    if power:
        places = (_places(digits) or 0) - int(power)
    elif main and places is None and (places := _decimals(main)) is None:
        return value, value
    if places is not None:
        half = Fraction(10) ** -places / 2
        if main or half <= _WIDEST_ROUNDING * abs(value):
            return value - half, value + half
        low, high = (f"{float(end):.12g}" for end in (value - half, value + half))
        message = f"all from {low} to {high} rounds to {typed}, "
        message += f"which is more than ±{percent(_WIDEST_ROUNDING)}"
        help = "give more decimals, or add a tolerance (0 for exactly this)"
    else:
        message, help = f"{typed} does not say how close is right", "add a tolerance (0 is exact)"
    reader.error("tolerance-needed", message, node, help)
    return None


def _decimals(answer: q.NumericAnswer) -> int | None:
    if "/" not in answer.text:
        return _places(answer.text) or None
    if answer.low == answer.high:
        return None
    fitting = (n for n in range(1, 16) if answer.low <= rounded(answer.value, n) <= answer.high)
    return next(fitting, None)


def _check_overlap(
    reader: Reader, answer: q.NumericAnswer, earlier: list[q.NumericAnswer], has_own_range: bool
) -> None:
    main = earlier[0]
    help = "narrow the earlier range, or remove this entry"
    if cover := next((a for a in earlier if a.low <= answer.low and answer.high <= a.high), None):
        message = f"{answer.text} can never match: the range of {cover.text} takes all of it first"
        reader.error("also-hidden", message, answer.span, help)
    elif reader.filler and answer.credit != 1:
        # A wider band around the answer, for part of the points, is meant to overlap.
        is_band = has_own_range and answer.low <= main.low and main.high <= answer.high
        if answer.low <= main.high and main.low <= answer.high and not is_band:
            message = f"the range of {answer.text} meets that of the answer {main.text}"
            reader.error("also-overlap", message, answer.span, help)


def read_short(reader: Reader, keyed: Keyed) -> q.Short:
    match_case = reader.flag(keyed.get("match_case"), "match_case")
    found: dict[str, q.ShortAnswer] = {}

    def add(node: Node | None, credit: Fraction, why: Text) -> None:
        if node is None:
            return
        before = len(reader.findings)
        texts = reader.one_or_more(node, "answer")
        if not texts and len(reader.findings) == before:
            reader.error("empty-value", "answer is empty", node, "give at least one text")
        if isinstance(node, Collection) and node.is_flow and credit:
            message = f"{node.text} is a list of answers, of which each alone earns the points"
            help = "if it is one answer, put it in quotes; if several, give each a line with a dash"
            reader.doubt("list-as-answer", message, node, help)
        for item in texts:
            text = reader.verbatim(item, "answer")
            if text and len(text.splitlines()) > 1:
                help = "ask for each line in a blank of a cloze, or use type: open"
                reader.error("wrong-kind", "a short answer is typed on one line", item, help)
            elif text:
                answer = q.ShortAnswer(text=text, credit=credit, why=why, span=item)
                first = found.setdefault(comparable(text, match_case), answer)
                if first.credit != credit:
                    message = f"{text} can never match: {first.text} takes it first"
                    help = "remove it, or set match_case: true if they differ by case"
                    reader.error("also-hidden", message, item, help)

    add(keyed.get("answer"), _ONE, reader.markdown(keyed.get("why"), "why"))
    for node in reader.items(keyed.get("also"), "also"):
        other = reader.keyed(node, keys.SHORT_ALSO, "an entry of also") or {}
        credit = read_credit(reader, other.get("credit"), 0)
        add(other.get("answer"), credit, reader.markdown(other.get("why"), "why"))
    return q.Short(answers=tuple(found.values()), match_case=match_case)
