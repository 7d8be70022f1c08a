"""Exporting to any target, under the same guards."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Literal, Unpack, get_args

from qbank.api.banks import AnyPath
from qbank.api.filters import Filters, filter_of, filtered
from qbank.assemble.instances import Instances
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.filters import Filter
from qbank.model.findings import Finding, QbankError, UsageError, suggest
from qbank.model.numbers import counted, some
from qbank.model.paper import Paper
from qbank.model.questions import Question
from qbank.output import check_replaceable, write_whole
from qbank.write.job import Export, ExportJob
from qbank.write.targets import TARGETS, Target

MAX_INSTANCES = 1000
Unfit = Literal["refuse", "skip", "nearest"]
Engine = Literal["auto", "latex", "typst"]


def export(
    bank: Bank,
    target: str,
    *,
    exam: AnyPath | None = None,
    variant: int | None = None,
    instances: int | None = None,
    seed: str | int = "",
    secret: bool = False,
    unfit: Unfit = "refuse",
    hold_marks: bool = False,
    engine: Engine = "auto",
    output: AnyPath | None = None,
    folder: AnyPath | None = None,
    force: bool = False,
    **filters: Unpack[Filters],
) -> Export:
    """The questions that match `filters`, or a variant of `exam`, for one of `TARGETS`.

    The result is written only if `output` names a file, or `folder` a place for the usual name.
    Raises QbankError, and then writes nothing.
    """
    if target not in TARGETS:
        raise UsageError(f"there is no target {target}; {suggest(target, TARGETS)}")
    plan, wanted, seed = TARGETS[target], filter_of(filters), str(seed)
    for is_misused, message in (
        (exam and wanted, "--exam exports the whole exam, so it takes no filters"),
        (variant is not None and not exam, "--variant goes with --exam"),
        (exam and (instances or seed), "--exam is drawn, so it takes no --instances or --seed"),
        (
            instances is not None and not 1 <= instances <= MAX_INSTANCES,
            f"--instances takes 1 to {MAX_INSTANCES}",
        ),
        (
            hold_marks and not (exam and "hold_marks" in plan.options),
            "--hold-marks goes with html and --exam",
        ),
        (
            secret and plan.for_students,
            f"students get the answers in an export to {target}, so it takes no --secret",
        ),
        (unfit not in get_args(Unfit), "--unfit takes skip or nearest"),
        (engine not in get_args(Engine), "--engine takes auto, latex or typst"),
    ):
        if is_misused:
            raise UsageError(message)

    notes: list[str] = []
    if exam:
        paper = _paper(bank, Path(exam), 1 if variant is None else variant, target)
        questions = [item.question for item in paper.items]
        name = paper.full_name
    else:
        paper, name = None, bank.settings.id
        questions = _questions(bank, wanted, plan, secret, notes)
    file_name = f"{name}-{plan.suffix}"
    path = Path(output) if output else Path(folder, file_name) if folder else None
    if path:
        check_replaceable(path, plan.signature, force)

    count = instances or plan.instances
    numbers = Instances(for_students=plan.for_students)
    copies = {
        question: [question]
        if paper
        else numbers.exported(question, count, seed, plan.shuffle_seed, as_written=plan.as_written)
        for question in questions
    }
    notes += numbers.notes()
    if paper:
        notes += pass_gate(bank, paper.items, paper.blueprint)
    else:
        notes += pass_gate(bank, [copy for own in copies.values() for copy in own])
    job = ExportJob(
        bank=bank,
        copies=copies,
        paper=paper,
        hold_marks=hold_marks,
        engine=engine,
        folder=path.parent if path else None,
    )
    job, differences = _fitted(job, target, unfit, notes)
    made: Export = import_module(plan.module).export(job)
    if path:
        write_whole(path, made.content)
    losses, said = (*differences, *made.losses), (*made.notes, *notes)
    return replace(made, losses=losses, notes=said, file_name=file_name, path=path)


def _paper(bank: Bank, exam: Path, variant: int, target: str) -> Paper:
    from qbank.assemble.replay import load_paper

    paper = load_paper(exam, bank, variant)
    secret = [item.question.id for item in paper.items if item.question.secret]
    if secret and TARGETS[target].for_students:
        raise QbankError(
            f"this exam has secret questions ({', '.join(secret)}), which never go into "
            f"an export to {target}; once it has been held, remove their `secret: true`"
        )
    return paper


def _questions(
    bank: Bank, wanted: Filter, plan: Target, secret: bool, notes: list[str]
) -> list[Question]:
    matching = filtered(bank.questions, wanted)
    questions = [question for question in matching if secret or not question.secret]
    hint = "" if plan.for_students else "; --secret puts them in"
    if not questions:
        cause = f"none matches ({wanted})" if wanted else "the bank has no finished one"
        if matching:
            cause = f"all that match are secret{hint}"
        elif any(map(wanted.matches, bank.drafts)):
            cause = "all that match are drafts"
        raise QbankError(f"there is no question to export: {cause}")
    if hint and len(questions) < len(matching):
        left_out = counted(len(matching) - len(questions), "secret question")
        notes.append(f"Left out {left_out}{hint}.")
    return questions


def _fitted(
    job: ExportJob, target: str, unfit: Unfit, notes: list[str]
) -> tuple[ExportJob, list[Finding]]:
    """Without what `unfit` leaves out, and with each difference in marking."""
    module = TARGETS[target].differences
    if not module:
        return job, []
    differences = import_module(module).differences
    found = {q: own for q, copies in job.copies.items() if (own := list(differences(copies, job)))}
    findings = [finding for own in found.values() for finding in own]
    if not findings:
        return job, []
    count = counted(len(found), "question")
    if unfit == "refuse":
        raise QbankError(
            f"{target} would mark {count} differently. Change that, or add --unfit skip to leave "
            "such questions out, or --unfit nearest to take the nearest marking",
            _with_severity(findings, "error"),
        )
    names = some(question.id for question in found)
    if unfit == "nearest":
        notes.append(f"{count} will be marked differently from the bank: {names}.")
    else:
        notes.append(f"Left out {count} that would be marked differently: {names}.")
        job = _without(job, list(found))
        if not job.copies:
            raise QbankError("there is no question to export: all are left out", findings)
    return job, _with_severity(findings, "warning")


def _with_severity(
    findings: Iterable[Finding], severity: Literal["error", "warning"]
) -> list[Finding]:
    return [replace(finding, severity=severity) for finding in findings]


def _without(job: ExportJob, questions: Sequence[Question]) -> ExportJob:
    gone = set(questions)
    copies = {question: own for question, own in job.copies.items() if question not in gone}
    if not job.paper:
        return replace(job, copies=copies)
    sections = tuple(
        replace(section, items=tuple(i for i in section.items if i.question not in gone))
        for section in job.paper.sections
    )
    return replace(job, copies=copies, paper=replace(job.paper, sections=sections))
