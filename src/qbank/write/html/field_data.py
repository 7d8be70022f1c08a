"""Fields as the page's script reads them. Marks are points, written as exact fractions."""

import unicodedata
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import ByHand, Field, Order, Pick, Ticks
from qbank.model.scoring import ByMistakes, PerRow, Scoring
from qbank.model.units import unit_sizes

Json = dict[str, object]


@dataclass(frozen=True, slots=True, kw_only=True)
class FieldData:
    key: Json
    """Saved progress holds a digest of its `repr`: a change of form would drop that progress."""
    units: Json
    """What may follow a number. A longer list of spellings must not drop saved progress."""
    points: Fraction
    label: str
    group: str
    scoring: Scoring

    def as_json(self) -> Json:
        shared = {"points": str(self.points), "label": self.label, "group": self.group}
        return (
            self.key | shared | rule(self.scoring) | ({"units": self.units} if self.units else {})
        )


def field_data(field: Field) -> list[FieldData]:
    """One, but two for a field that is marked by hand: the student's notes, then their marks."""
    sizes = unit_sizes(field.key) if isinstance(field.key, q.Numeric) else {}
    own = FieldData(
        key=_key(field),
        units={spelling: str(size) for spelling, size in sizes.items()},
        points=field.points,
        label=field.label,
        group=field.group,
        scoring=field.scoring,
    )
    if not isinstance(field.key, ByHand):
        return [own]
    return [replace(own, key={"kind": "notes"}, points=Fraction(0)), own]


def quarters(points: Fraction) -> list[Fraction]:
    """The marks to choose from where there is no rubric."""
    return [points * Fraction(quarter, 4) for quarter in range(5)]


def _key(field: Field) -> Json:
    def mark(credit: Fraction) -> str:
        return str(field.points * credit)

    match key := field.key:
        case Pick(offers):
            return {"kind": "pick", "marks": [mark(offer.credit) for offer in offers]}
        case Ticks(offers):
            return {"kind": "ticks", "marks": [mark(o.credit) for o in offers], "least": "0"}
        case Order(offers, right):
            return {"kind": "order", "places": [{at: mark(offers[at].credit)} for at in right]}
        case q.Numeric(answers):
            rows = [
                {"low": str(a.low), "high": str(a.high), "mark": mark(a.credit)} for a in answers
            ]
            typed = {"withoutUnit": str(key.without_unit)} if key.units else {}
            return {"kind": "number", "rows": rows, **typed}
        case q.Short(spellings, match_case):
            rows = [
                {"text": _spelling(a.text, match_case), "mark": mark(a.credit)} for a in spellings
            ]
            return {"kind": "text", "rows": rows, "matchCase": match_case}
        case ByHand(rubric) if rubric:
            marks = [str(row.points) for row in rubric]
            return {"kind": "ticks", "marks": marks, "least": "0", "own": True}
        case ByHand():
            return {"kind": "pick", "marks": list(map(str, quarters(field.points))), "own": True}
        case _:
            assert_never(key)


def _spelling(text: str, match_case: bool) -> str:
    """The script folds look-alikes, so that saved progress outlives a change of their list."""
    text = unicodedata.normalize("NFC", text.strip())
    return text if match_case else text.lower()


def rule(scoring: Scoring) -> Json:
    match scoring:
        case PerRow(wrong):
            return {"wrong": str(wrong)} if wrong else {}
        case ByMistakes(credits):
            return {"byMistakes": list(map(str, credits))}
        case _:
            assert_never(scoring)
