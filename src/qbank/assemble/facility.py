"""What a class is expected to score on each question."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import mean

from qbank.model.bank import Bank
from qbank.model.numbers import percent, rounded, some
from qbank.model.paper import Paper
from qbank.read.results import facilities


def expected_shares(bank: Bank, recorded: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """By id. A question without results gets the mean of those of its difficulty, or of all."""
    by_difficulty = defaultdict(list)
    for id, share in recorded.items():
        by_difficulty[bank.by_id[id].difficulty].append(share)
    means = {difficulty: mean(shares) for difficulty, shares in by_difficulty.items()}
    overall = mean(recorded.values())
    return {q.id: recorded.get(q.id, means.get(q.difficulty, overall)) for q in bank.questions}


def facility_notes(bank: Bank, papers: Sequence[Paper]) -> list[str]:
    """What the variants are expected to score, if a rule asks for it."""
    blueprint = papers[0].blueprint
    rules = [*blueprint.rules, *(rule for plan in blueprint.sections for rule in plan.rules)]
    if not any(rule.measure == "facility" for rule in rules):
        return []
    recorded = facilities(bank)
    shares = expected_shares(bank, recorded)
    drawn = [[item.question for item in paper.items] for paper in papers]
    scores = [
        sum(q.points * shares[q.id] for q in own) / sum((q.points for q in own), Fraction(0))
        for own in drawn
    ]
    ends = dict.fromkeys(percent(rounded(end, 3)) for end in (min(scores), max(scores)))
    note = f"The expected score is {' to '.join(ends)}."
    if guessed := sorted({q.id for own in drawn for q in own} - recorded.keys()):
        note += f" For lack of results, it is estimated from the difficulty of {some(guessed)}."
    return [note]
