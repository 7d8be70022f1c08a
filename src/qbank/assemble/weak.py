"""A student's weak spots, from the progress that the practice page saves."""

import json
from collections.abc import Mapping
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import NoReturn

from qbank.model.bank import Bank
from qbank.model.findings import QbankError
from qbank.model.numbers import percent, rounded, some
from qbank.model.questions import Question

FORMAT = 1
MAX_BYTES = 16 * 2**20
_WEAK = Fraction(3, 5)

_Scores = dict[str, tuple[Fraction, Fraction]]
"""Points earned and possible, by name in lower case."""


def weak_questions(path: Path, bank: Bank, notes: list[str]) -> list[set[Question]]:
    """Those that score under 60% and those under the student's average, the narrower set first."""
    concepts, questions = _read(path, bank)
    scores = list((questions or concepts).values())
    average = sum(earned for earned, _ in scores) / (sum(most for _, most in scores) or Fraction(1))
    by_concept, by_id = _shares(concepts), _shares(questions)

    def share(question: Question) -> Fraction:
        own = [by_concept.get(name.casefold(), Fraction(1)) for name in question.concepts]
        return min([by_id.get(question.id.casefold(), Fraction(1)), *own])

    bars = sorted({_WEAK, average})
    tiers = [{question for question in bank.questions if share(question) < bar} for bar in bars]
    if not tiers[-1]:
        notes.append(f"{path} shows no weak spot, so the draw is as usual.")
        return []
    names = {name.casefold(): name for question in bank.questions for name in question.concepts}
    weak = sorted((s, names[key]) for key, s in by_concept.items() if key in names and s < bars[-1])
    listed = [f"{name} ({percent(rounded(own, 2))})" for own, name in weak]
    notes.append(f"Drawn first: {some(listed or sorted(q.id for q in tiers[-1]))}.")
    return tiers


def _shares(scores: _Scores) -> Mapping[str, Fraction]:
    return {name: earned / most for name, (earned, most) in scores.items() if most}


def _read(path: Path, bank: Bank) -> tuple[_Scores, _Scores]:
    if path.stat().st_size > MAX_BYTES:
        _refuse(path, f"it is over {MAX_BYTES >> 20} MB")
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        _refuse(path, "it is not JSON")
    if not isinstance(content, dict) or not {"concepts", "questions"} & content.keys():
        _refuse(path, "it has no concepts or questions")
    if isinstance(version := content.get("format"), int) and version > FORMAT:
        raise QbankError(f"{path} has format {version}, from a newer qbank; upgrade qbank")
    if (other := content.get("bank", bank.settings.id)) != bank.settings.id:
        _refuse(path, f"it is from the bank {other}, and this is {bank.settings.id}")
    return _scores(path, content.get("concepts", {})), _scores(path, content.get("questions", {}))


def _scores(path: Path, entries: object) -> _Scores:
    if not isinstance(entries, dict):
        _refuse(path, "its points are not listed by name")
    scores = {}
    for name, entry in entries.items():
        match entry:
            case {"earned": int(earned) | float(earned), "possible": int(most) | float(most)} if (
                abs(earned) < inf and 0 <= most < inf
            ):
                scores[name.casefold()] = (
                    Fraction(earned).limit_denominator(),
                    Fraction(most).limit_denominator(),
                )
            case _:
                _refuse(path, f"{name} lacks the numbers earned and possible")
    return scores


def _refuse(path: Path, cause: str) -> NoReturn:
    raise QbankError(f"--weak can't use {path}: {cause}. Download it from the practice page again")
