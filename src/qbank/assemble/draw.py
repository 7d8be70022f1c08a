"""Drawing the variants of an exam."""

from collections.abc import Sequence, Set
from contextlib import suppress

from qbank.assemble.avoid import Used
from qbank.assemble.diagnose import first_exam, too_hard
from qbank.assemble.facility import facility_notes
from qbank.assemble.instances import Instances
from qbank.assemble.priorities import Priorities
from qbank.assemble.problem import Slot, pose
from qbank.assemble.record import Copy, Draw
from qbank.assemble.selection import Selector
from qbank.assemble.shuffle import shuffled
from qbank.assemble.solver import OutOfEffort
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.findings import QbankError
from qbank.model.numbers import some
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
    used: Used | None = None,
    first: Sequence[Set[Question]] = (),
) -> Draw:
    """Avoids `used`, then favours what the blueprint prefers, and then each set of `first`.

    More variants only add to the earlier ones.
    Raises QbankError, with the reasons, if there is no such exam.
    """
    used = used or Used()
    numbers = Instances(for_students=False, earlier=used.numbers)
    problem = pose(bank, blueprint)
    uses = [used.times[question.id.casefold()] for question in problem.questions]
    selector = Selector(problem, uses)
    rng = Rng(seed, 0, "questions")
    priorities = Priorities(problem, first_exam(bank, blueprint, selector, rng))
    if any(uses):
        _avoid(priorities, uses, numbers, blueprint)
    if blueprint.prefer:
        first = [set(filter(blueprint.prefer.matches, problem.questions)), *first]
    for wanted in first:
        priorities.favour({at for at, q in enumerate(problem.questions) if q in wanted})
    exams = [priorities.exam]
    if priorities.problem is not problem:
        selector = priorities.selector(uses)
        with suppress(OutOfEffort):
            exams = [selector.select(rng) or priorities.exam]
    seen = {_questions_of(exams[0])}
    while len(exams) < variants:
        rng = Rng(seed, len(exams), "questions")
        # After one repeat the pools are small, and trying again only costs time.
        tries = 0 if same_questions else _TRIES_TO_DIFFER if len(seen) == len(exams) else 1
        exams.append(_next_exam(selector, exams[-1], seen, tries, rng))

    place = {question: at for at, question in enumerate(bank.questions)}
    listed: dict[Question, Question] = {}
    papers = []
    for number, slots in enumerate(exams):
        sections = []
        for section, plan in enumerate(blueprint.sections):
            questions = [problem.questions[at] for own, at in sorted(slots) if own == section]
            if plan.order == "bank":
                questions.sort(key=place.__getitem__)
            elif plan.order == "listed":
                questions = [bank.by_id[name] for name in dict.fromkeys(plan.include)]
            else:
                questions = Rng(seed, number, "order", section).shuffled(questions)
            copies = [copy_of(question, numbers, seed, number) for question in questions]
            listed |= {copy.printed: copy.listed for copy in copies}
            sections.append([copy.printed for copy in copies])
        name = str(number + 1).zfill(2 if variants < 100 else 3)
        papers.append(lay_out(name, blueprint, sections, bank.settings.words))
    return Draw(
        seed=seed,
        papers=papers,
        listed=listed,
        notes=numbers.notes() + facility_notes(bank, papers),
    )


def _avoid(
    priorities: Priorities, uses: Sequence[int], numbers: Instances, blueprint: Blueprint
) -> None:
    """Leaves as few points of used questions as can be, and none whose numbers are spent."""
    questions = priorities.problem.questions
    fresh = {at for at, count in enumerate(uses) if not count}
    try:
        if priorities.keep_to(fresh):
            return
        spent = {at for at, question in enumerate(questions) if numbers.is_spent(question)}
        if not priorities.keep_to(set(range(len(questions))) - spent):
            raise QbankError(
                "every exam would repeat a question with numbers that an avoided exam had: "
                f"{some(questions[at].id for at in sorted(spent))}. Let their `vars` take more "
                "values, add questions, or avoid fewer exams"
            )
    except OutOfEffort:
        raise too_hard(blueprint) from None
    priorities.favour(fresh)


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


def copy_of(question: Question, numbers: Instances, seed: int | str, variant: int) -> Copy:
    rng = Rng(seed, variant, "copy", question.id)
    listed = numbers.one(question, rng)
    return Copy(printed=shuffled(listed, rng), listed=listed)
