"""What a target would mark differently: refused, left out, or taken as near as can be."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from importlib import import_module
from typing import Literal

from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted, some
from qbank.model.paper import Paper
from qbank.model.questions import Question
from qbank.write.job import ExportJob
from qbank.write.targets import TARGETS

Unfit = Literal["refuse", "skip", "nearest"]


def fitted(
    job: ExportJob, target: str, unfit: Unfit, notes: list[str]
) -> tuple[ExportJob, list[Finding]]:
    """Without what `unfit` leaves out, and with each difference in marking."""
    plan = TARGETS[target]
    sections = dict(_other_totals(job, target)) if plan.adds_up else {}
    questions: dict[Question, list[Finding]] = {}
    if plan.differences:
        differences = import_module(plan.differences).differences
        questions = {q: own for q, c in job.copies.items() if (own := list(differences(c, job)))}
    # Several variants may hold the same question.
    places = {(f.id, f.span.start, f.message): f for own in questions.values() for f in own}
    findings = [*sections.values(), *places.values()]
    if not findings:
        return job, []
    ids = dict.fromkeys(question.id for question in questions)
    kinds = ((sections, "section"), (ids, "question"))
    count = " and ".join(counted(len(own), noun) for own, noun in kinds if own)
    if unfit == "refuse":
        raise QbankError(
            f"{target} would mark {count} differently. Change that, or add --unfit skip to leave "
            "such questions out, or --unfit nearest to take the nearest marking",
            [replace(finding, severity="error") for finding in findings],
        )
    names = some([*(f"section {at + 1}" for at in sections), *ids])
    if unfit == "nearest":
        notes.append(f"{count} will be marked differently from the bank: {names}.")
    else:
        notes.append(f"Left out {count} that would be marked differently: {names}.")
        job = _without(job, questions, sections)
        if not job.copies or not all(paper.items for paper in job.papers):
            raise QbankError("there is no question to export: all are left out", findings)
    return job, [replace(finding, severity="warning") for finding in findings]


def _other_totals(job: ExportJob, target: str) -> Iterator[tuple[int, Finding]]:
    """With the index of each section."""
    blueprint = job.paper.blueprint if job.paper else job.blueprint
    for at, plan in enumerate(blueprint.sections if blueprint else ()):
        if plan.choose or plan.bonus:
            ids = {item.question.id: 1 for one in job.papers for item in one.sections[at].items}
            held = f" ({', '.join(ids)})" if ids else ""
            rule = "as a bonus" if plan.bonus else f"with its best {plan.choose} only"
            message = f"section {at + 1}{held} counts {rule}, but {target} adds up every question"
            help = "use a blueprint without `choose` and `bonus`"
            yield at, Finding("total-differs", message, plan.span, help)


def _without(
    job: ExportJob, questions: Collection[Question], sections: Collection[int]
) -> ExportJob:
    def lessened(paper: Paper) -> Paper:
        kept = (
            replace(section, items=tuple(i for i in section.items if i.question not in questions))
            for at, section in enumerate(paper.sections)
            if at not in sections
        )
        return replace(paper, sections=tuple(section for section in kept if section.items))

    papers, blueprint = list(map(lessened, job.papers)), job.blueprint
    left = {item.question for paper in papers for item in paper.items}
    if blueprint:
        plans = tuple(plan for at, plan in enumerate(blueprint.sections) if at not in sections)
        blueprint = replace(blueprint, sections=plans)
    if not papers and (not blueprint or blueprint.sections):
        left = {question for question in job.copies if question not in questions}
    copies = {question: own for question, own in job.copies.items() if question in left}
    return replace(job, copies=copies, papers=papers, blueprint=blueprint)
