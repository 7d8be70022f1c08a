"""The numbers that `qbank stats` prints."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from qbank.assemble.problem import pose
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.filters import FACETS
from qbank.model.findings import QbankError
from qbank.model.plain import plain
from qbank.model.questions import DIFFICULTIES, TYPES, Question
from qbank.model.results import History
from qbank.read.results import histories
from qbank.stats.guessing import Guessing, guessing


@dataclass(frozen=True, slots=True, kw_only=True)
class Share:
    questions: int
    points: Fraction


@dataclass(frozen=True, slots=True, kw_only=True)
class Pool:
    """What a section, or a rule with a minimum, has to choose from."""

    blueprint: str
    name: str
    measure: str
    needed: Fraction
    available: Fraction
    questions: int

    @property
    def cover(self) -> Fraction:
        return self.available / self.needed


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    total: Share
    drafts: int
    secret: int
    shares: dict[str, dict[str, Share]]
    """For topic, type and difficulty. A topic includes its subtopics."""
    untested_concepts: list[str]
    guessing: Guessing
    thinnest_pools: list[Pool]
    results: dict[str, History]
    """By id, for the questions that a recorded exam has used."""


def summary(bank: Bank, questions: Sequence[Question], drafts: int) -> Summary:
    """Of the given questions; pools are those of the whole bank, which is what exams draw on."""
    tested = {concept.casefold() for question in questions for concept in question.concepts}
    orders: dict[str, Callable[[str], int | list[str]]] = {
        "topic": lambda topic: topic.casefold().split("/"),
        "type": TYPES.index,
        "difficulty": DIFFICULTIES.index,
    }
    pools = (_thinnest_pool(bank, blueprint) for blueprint in bank.blueprints.values())
    return Summary(
        total=_share(questions),
        drafts=drafts,
        secret=sum(question.secret for question in questions),
        shares={facet: _shares(questions, facet, order) for facet, order in orders.items()},
        untested_concepts=[
            concept for concept in bank.settings.concepts if concept.casefold() not in tested
        ],
        guessing=guessing(questions),
        thinnest_pools=[pool for pool in pools if pool],
        results=histories(bank, questions),
    )


def _share(questions: Sequence[Question]) -> Share:
    return Share(
        questions=len(questions),
        points=sum((question.points for question in questions), Fraction(0)),
    )


def _shares(
    questions: Sequence[Question], facet: str, order: Callable[[str], int | list[str]]
) -> dict[str, Share]:
    groups: dict[str, list[Question]] = defaultdict(list)
    for question in questions:
        for name in FACETS[facet](question):
            groups[name].append(question)
    return {name: _share(groups[name]) for name in sorted(groups, key=order)}


def _thinnest_pool(bank: Bank, blueprint: Blueprint) -> Pool | None:
    """Where the least is on offer for what is asked, so that exams repeat questions soonest."""
    try:
        problem = pose(bank, blueprint)
    except QbankError:
        return None  # Lint says what is wrong with it.
    pools = [
        Pool(
            blueprint=blueprint.name,
            name=", ".join(filter(None, (_section_name(blueprint, need.section), need.about))),
            measure=need.rule.measure,
            needed=Fraction(need.low, need.scale),
            available=Fraction(sum(need.weights.values()), need.scale),
            questions=len(need.weights),
        )
        for need in problem.needs
        if need.low > 0 and need.kind != "include" and not _is_fixed(bank, blueprint, need.section)
    ]
    return min(pools, key=lambda pool: pool.cover, default=None)


def _section_name(blueprint: Blueprint, index: int | None) -> str:
    if index is None or not blueprint.sectioned:
        return "whole exam"
    return plain(blueprint.sections[index].title) or f"section {index + 1}"


def _is_fixed(bank: Bank, blueprint: Blueprint, index: int | None) -> bool:
    """A section that `include` fills is thin on purpose."""
    if index is None:
        return False
    section = blueprint.sections[index]
    return _share([bank.by_id[name] for name in section.include]).points >= section.points
