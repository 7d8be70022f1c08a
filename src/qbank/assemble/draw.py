"""Drawing the variants of an exam."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from qbank.assemble.diagnose import first_exam
from qbank.assemble.instances import Instances
from qbank.assemble.problem import Slot, pose
from qbank.assemble.record import Draw
from qbank.assemble.selection import Selector
from qbank.assemble.shuffle import shuffled
from qbank.assemble.solver import OutOfEffort
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.paper import lay_out
from qbank.model.questions import Question
from qbank.model.rng import Rng

_TRIES_TO_DIFFER = 4


def draw(
    bank: Bank,
    blueprint: Blueprint,
    seed: int | str,
    variants: int = 1,
    *,
    same_questions: bool = False,
    used: Mapping[str, int] | None = None,
) -> Draw:
    """`used` counts earlier uses by id, in lower case. More variants only add to the earlier ones.

    Raises QbankError, with the reasons, if there is no such exam.
    """
    problem = pose(bank, blueprint)
    selector = Selector(problem, [(used or {}).get(q.id.casefold(), 0) for q in problem.questions])
    exams = [first_exam(bank, blueprint, selector, Rng(seed, 0, "questions"))]
    seen = {_questions_of(exams[0])}
    while len(exams) < variants:
        rng = Rng(seed, len(exams), "questions")
        # After one repeat the pools are small, and trying again only costs time.
        tries = 0 if same_questions else _TRIES_TO_DIFFER if len(seen) == len(exams) else 1
        exams.append(_next_exam(selector, exams[-1], seen, tries, rng))

    place = {question: at for at, question in enumerate(bank.questions)}
    listed: dict[Question, Question] = {}
    numbers = Instances(for_students=False)
    papers = []
    for number, slots in enumerate(exams):
        sections = []
        for section, plan in enumerate(blueprint.sections):
            questions = [problem.questions[at] for own, at in sorted(slots) if own == section]
            if plan.order == "bank":
                questions.sort(key=place.__getitem__)
            else:
                questions = Rng(seed, number, "order", section).shuffled(questions)
            copies = dict(_copy(q, numbers, Rng(seed, number, "copy", q.id)) for q in questions)
            listed |= copies
            sections.append(list(copies))
        name = str(number + 1).zfill(2 if variants < 100 else 3)
        papers.append(lay_out(name, blueprint, sections, bank.settings.words))
    return Draw(seed=seed, papers=papers, listed=listed, notes=numbers.notes())


def _questions_of(slots: Sequence[Slot]) -> frozenset[int]:
    return frozenset(at for _, at in slots)


def _next_exam(
    selector: Selector, last: list[Slot], seen: set[frozenset[int]], tries: int, rng: Rng
) -> list[Slot]:
    for _, at in last:
        selector.uses[at] += 1
    slots = last
    # Once every question has been used as often, an earlier exam is as cheap as a new one.
    for _ in range(tries):
        with suppress(OutOfEffort):
            slots = selector.select(rng) or slots
        if _questions_of(slots) not in seen:
            break
    seen.add(_questions_of(slots))
    return slots


def _copy(question: Question, numbers: Instances, rng: Rng) -> tuple[Question, Question]:
    """As it prints, and as it is listed."""
    listed = numbers.one(question, rng)
    return shuffled(listed, rng), listed
