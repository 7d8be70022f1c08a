"""The precision that a question's own words ask for, in any of the languages."""

import re
from dataclasses import dataclass
from fractions import Fraction

from qbank.model.numbers import exponent, rounded

_COUNTS = (
    "one|a single|eine[rm]?|une|una?|én|en|ett",
    "two|zwei|deux|dos|to(?= (?:des|gjeld|sign))",
    "three|drei|trois|tres|tre",
    "four|vier|quatre|cuatro|fire",
    "five|fünf|cinq|cinco|fem",
    "six|sechs|seis|seks",
)
_COUNTED = re.compile(
    rf"(?<![\w.,])(?P<count>\d\d?|{'|'.join(_COUNTS)})[ -]?(?:"
    r"(?P<significant>sig(?:nificant|\.)? ?(?:fig|dig)\w*|s\.? ?f\b"
    r"|(?:signifikante|gültige|geltende)n? (?:stell|ziff)\w*|(?:chiffres?|cifras?) significati\w*"
    r"|(?:gjeldende|signifikante) sif\w*)"
    r"|d[eé][cs]imal(?:e?s|e|er)?\b(?! (?:digit|num|int|point|form|val))|d\.? ?p\b"
    r"|(?:nachkomma|dezimal)stellen?|(?:places?|digits?) after the (?:decimal|point)"
    r"|stellen? (?:nach|hinter) dem komma|chiffres? après la virgule|cifras? decimal\w*)",
    re.I,
)
_PLACES = {
    3: "thousandth|tausendstel|millième|milésima|tusendel",
    2: "hundredth|cent|penny|hundertstel|centième|centésima|hundredel",
    1: "tenth|zehntel|dixième|décima|tidel",
    0: "whole|integer|ganzen? zahl(?:en)?|entier|unité|entero|unidad|heltall|hele"
    "|degree|percent|dollar|euro|year|metre|meter|second|kilogram|newton|joule|watt|kelvin",
    -1: "ten|zehner|dizaine|decena|tier",
    -2: "hundred|hunderter|centaine|centena|hundre",
    -3: "thousand|tausender|millier|millar|tusen",
}
_NEAREST = re.compile(
    r"\b(?:nearest|answer as an?(?= whole| integer)|round\w* (?:\S+ ){0,3}to an?"
    r"|runde\w* (?:\S+ ){0,4}auf(?: eine| die nächste)?"
    r"|arrondi\w* (?:\S+ ){0,3}(?:au|à la|à l['’])|redonde\w* (?:\S+ ){0,3}(?:al|a la)|nærmeste) ?"
    rf"(?P<place>{'|'.join(_PLACES.values())}|0[.,]0*1|10*)\b"
    r"(?![.,]\d|-| (?:of|thous|mill|point)|%)",
    re.I,
)
# "A length is 12 cm to the nearest whole number. Find its upper bound."
_ABOUT_A_GIVEN = re.compile(
    r"\b(?:(?:upper|lower) (?:bound|limit)|error interval|(?:rounding|maximum) error"
    r"|(?:least|greatest|smallest|largest) (?:possible|(?:whole )?number|integer)"
    r"|schranke|kleinstmöglich|größtmöglich)",
    re.I,
)
_GIVEN = re.compile(
    r"\b(?:measured|recorded|reported|shows|displays|reads|gemessen|mesuré|medid[oa]|målt"
    r"|ha(?:s|ve)(?: exactly)? $)",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<=[.?!;]) (?=[A-ZÀ-Þ¿(\[])")


@dataclass(frozen=True, slots=True, kw_only=True)
class Precision:
    digits: int
    """Decimals, where -1 is tens; or significant figures."""
    is_significant: bool
    phrase: str
    sentence: str

    def round(self, value: Fraction) -> Fraction:
        places = self.digits - 1 - exponent(value) if self.is_significant else self.digits
        return rounded(value, places)


def asked_precisions(source: str) -> list[Precision]:
    """`source` is a question's text as typed."""
    text = " ".join(re.sub("[$*]", "", source).replace("~", " ").split())
    if not (_COUNTED.search(text) or _NEAREST.search(text)) or _ABOUT_A_GIVEN.search(text):
        return []
    return [
        Precision(
            digits=_digits(found),
            is_significant=bool(found.groupdict().get("significant")),
            phrase=found[0],
            sentence=sentence,
        )
        for sentence in _SENTENCE_END.split(text)
        for found in (*_COUNTED.finditer(sentence), *_NEAREST.finditer(sentence))
        if not _GIVEN.search(sentence[max(0, found.start() - 40) : found.start()])
    ]


def _digits(found: re.Match[str]) -> int:
    if found.re is _NEAREST:
        named = (n for n, words in _PLACES.items() if re.fullmatch(words, found["place"], re.I))
        places = next(named, None)
        return -exponent(Fraction(found["place"].replace(",", "."))) if places is None else places
    counts = (n for n, words in enumerate(_COUNTS, 1) if re.match(words, found[0], re.I))
    return next(counts, None) or int(found["count"])
