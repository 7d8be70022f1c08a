"""The precision that a question's own words ask for, in any of the languages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from qbank.model.numbers import exponent, rounded

_COUNTS = (
    "one|a single|eine[rm]?|une|una?|uma?|één|een|én|en|ett",
    "two|zwei|deux|dos|dois|duas|due|twee|två|to(?= (?:des|gjeld|sign))",
    "three|drei|trois|tres|três|tre|drie",
    "four|vier|quatre|cuatro|quatt?ro|fire|fyra",
    "five|fünf|cinq|cinco|cinque|vijf|fem",
    "six|sechs|seis|sei|zes|seks|sex",
)
_COUNTED = re.compile(
    rf"(?<![\w.,])(?P<count>\d\d?|{'|'.join(_COUNTS)})[ -]?(?:"
    r"(?P<significant>sig(?:nificant|\.)? ?(?:fig|dig)\w*|s\.? ?f\b"
    r"|(?:signifikante|gültige|geltende)n? (?:stell|ziff)\w*|(?:chiffres?|cifras?) significati\w*"
    r"|(?:algarismos?|cifre) significativ\w*|significante? cijfers?|värdesiffr\w*"
    r"|(?:gjeldende|gällande|signifikant[ea]) sif\w*)"
    r"|(?:casas?|cifre) decima\w*|decimaal\b|cijfers? achter de komma|cifr[ae] dopo la virgola"
    r"|d[eé][cs]imal(?:e?s|en?|er|i)?\b(?! (?:digit|num|int|point|form|val))|d\.? ?p\b"
    r"|(?:nachkomma|dezimal)stellen?|(?:places?|digits?) after the (?:decimal|point)"
    r"|places?(?=[.,;)]|$)"
    r"|stellen? (?:nach|hinter) dem komma|chiffres? après la virgule|cifras? decimal\w*)",
    re.I,
)
_PLACES = {
    3: "thousandth|tausendstel|millième|milésima|tusendel",
    2: "hundredth|cent|penny|hundertstel|centième|centésima|hundredel",
    1: "tenth|zehntel|dixième|décima|tidel",
    0: "whole|integer|ganzen?|entier|unité|entero|unidad|heltall|hele",
    -1: "ten|zehner|dizaine|decena|tier",
    -2: "hundred|hunderter|centaine|centena|hundre",
    -3: "thousand|tausender|millier|millar|tusen",
}
_UNITS = r"""degrees?|°[cf]? percent|% dollars?|\$|usd euros?|€|eur pounds?|£|lb years?|yr days?|d
    hours?|h minutes?|min seconds?|s met(?:re|er)s?|m kilomet(?:re|er)s?|km centimet(?:re|er)s?|cm
    millimet(?:re|er)s?|mm kilograms?|kg grams?|g newtons?|n joules?|j watts?|w kelvin|k"""
"""The spellings of each unit that a text may ask to round to."""
_UNIT = "|".join(_UNITS.split())
_NEAREST = re.compile(
    r"\b(?:nearest|answer as an?(?= whole| integer)|round\w* (?:\S+ ){0,3}to (?:an?|the next)"
    r"|runde\w* (?:\S+ ){0,4}auf(?: eine| die nächste)?"
    r"|arrondi\w* (?:\S+ ){0,3}(?:au|à la|à l['’])|redonde\w* (?:\S+ ){0,3}(?:al|a la)|nærmeste"
    r"|à(?= [\d,]+ près)) ?"
    rf"(?:(?P<place>{'|'.join(_PLACES.values())}|0[.,]0*1|10*)|(?<=nearest )(?P<unit>{_UNIT}))\b"
    r"(?![.,]\d|[-/]| (?:of(?! an? )|thous|mill|point|neighb)|%)",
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
    r"|ha(?:s|ve)(?: exactly)? $|(?:data|values|readings) (?:is|are) given to|(?:not|n't) round)",
    re.I,
)
# "Round it to two decimals, then halve it."
_GOES_ON = re.compile(r"\b(?:then|and) (?:add|subtract|multiply|divide|halve|double|square)\b")
_SENTENCE_END = re.compile(r"(?<=[.?!;]) (?=[A-ZÀ-Þ¿(\[])")


@dataclass(frozen=True, slots=True, kw_only=True)
class Precision:
    digits: int
    """Decimals, where -1 is tens; or significant figures."""
    is_significant: bool
    phrase: str
    sentence: str
    unit: str
    """That of "to the nearest metre"."""

    def applies_to(self, value: Fraction, unit: str) -> bool:
        """Not if the answer is in another unit than the one to round to."""
        if not self.unit:
            return self.digits >= 0 or self.round(value) != 0
        own = next(names for names in _UNITS.split() if re.fullmatch(names, self.unit, re.I))
        named = [unit] if unit else re.findall(rf"(?i)\b(?:in|many) ({_UNIT})\b", self.sentence)
        return abs(value) >= 1 and all(re.fullmatch(own, name, re.I) for name in named)

    def round(self, value: Fraction) -> Fraction:
        places = self.digits - 1 - exponent(value) if self.is_significant else self.digits
        return rounded(value, places)


@lru_cache(maxsize=256)
def asked_precisions(source: str) -> Sequence[Precision]:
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
            unit=found.groupdict().get("unit") or "",
        )
        for sentence in _SENTENCE_END.split(text)
        for found in (*_COUNTED.finditer(sentence), *_NEAREST.finditer(sentence))
        if _is_request(found)
    ]


def _is_request(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 40) : found.start()]
    if _GOES_ON.search(found.string, found.end(), found.end() + 40):
        return False
    if found[0].endswith(("place", "places")):  # As in "The digits move two places."
        return bool(re.search(r"(?i)\b(?:correct|round\w*(?: off)?|answer) to $", before))
    return not _GIVEN.search(before)


def _digits(found: re.Match[str]) -> int:
    if found.re is _NEAREST:
        if found["unit"]:
            return 0
        named = (n for n, words in _PLACES.items() if re.fullmatch(words, found["place"], re.I))
        places = next(named, None)
        return -exponent(Fraction(found["place"].replace(",", "."))) if places is None else places
    counts = (n for n, words in enumerate(_COUNTS, 1) if re.match(words, found[0], re.I))
    return next(counts, None) or int(found["count"])
