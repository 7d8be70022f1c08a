"""Exporting to any target, under the same guards."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Literal, Unpack, get_args

from qbank.api.banks import AnyPath
from qbank.api.export_unfit import Unfit as Unfit
from qbank.api.export_unfit import fitted
from qbank.api.filters import Filters, filter_of, filtered
from qbank.assemble.instances import Instances
from qbank.assemble.pools import section_pool
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint
from qbank.model.filters import Filter
from qbank.model.findings import QbankError, UsageError, suggest
from qbank.model.numbers import counted
from qbank.model.paper import Paper
from qbank.model.questions import Question
from qbank.output import check_replaceable, write_whole
from qbank.write.job import Export, ExportJob
from qbank.write.targets import TARGETS

MAX_INSTANCES = 1000
Engine = Literal["auto", "latex", "typst"]


def export(
    bank: Bank,
    target: str,
    *,
    exam: AnyPath | None = None,
    variant: int | None = None,
    blueprint: AnyPath | None = None,
    instances: int | None = None,
    seed: str | int = "",
    secret: bool = False,
    unfit: Unfit = "refuse",
    hold_marks: bool = False,
    solutions: bool = False,
    engine: Engine = "auto",
    output: AnyPath | None = None,
    folder: AnyPath | None = None,
    force: bool = False,
    **filters: Unpack[Filters],
) -> Export:
    """The questions that match `filters`, a drawn `exam` or a `blueprint`, for one of `TARGETS`.

    The result is written only if `output` names a file, or `folder` a place for the usual name.
    Raises QbankError, and then writes nothing.
    """
    if target not in TARGETS:
        raise UsageError(f"there is no target {target}; {suggest(target, TARGETS)}")
    plan, wanted, seed = TARGETS[target], filter_of(filters), str(seed)
    for_students = plan.for_students and not (plan.holds_exams and (exam or blueprint))
    _check_options(target, blueprint=blueprint, hold_marks=hold_marks, solutions=solutions)
    for is_misused, message in (
        (exam and wanted, "--exam exports the whole exam, so it takes no filters"),
        (exam and blueprint, "give either --exam or --blueprint"),
        (variant is not None and not exam, "--variant goes with --exam"),
        (hold_marks and not exam, "--hold-marks goes with --exam"),
        (solutions and not exam, "--solutions goes with --exam; a catalogue always has them"),
        (exam and (instances or seed), "--exam is drawn, so it takes no --instances or --seed"),
        (
            instances is not None and not 1 <= instances <= MAX_INSTANCES,
            f"--instances takes 1 to {MAX_INSTANCES}",
        ),
        (
            secret and for_students,
            f"students get the answers in this export to {target}, so it takes no --secret",
        ),
        (unfit not in get_args(Unfit), "--unfit takes skip or nearest"),
        (engine not in get_args(Engine), "--engine takes auto, latex or typst"),
    ):
        if is_misused:
            raise UsageError(message)

    notes: list[str] = []
    papers: Sequence[Paper] = ()
    rules = None
    if exam:
        papers = _papers(bank, Path(exam), variant, target, for_students)
        name = papers[0].full_name
        if len(papers) > 1:
            name = f"{papers[0].blueprint.name}-{papers[0].seed}"
        questions = [item.question for paper in papers for item in paper.items]
    elif blueprint:
        rules, questions = _drawable(bank, Path(blueprint), filters, secret)
        name = rules.name
    else:
        name = bank.settings.id
        questions = _questions(bank, wanted, for_students, secret, notes)
    file_name = f"{name}-solutions-{plan.suffix}" if solutions else f"{name}-{plan.suffix}"
    path = Path(output) if output else Path(folder, file_name) if folder else None
    if path:
        check_replaceable(path, plan.signature, force)

    count = instances or plan.instances
    numbers = Instances(for_students=for_students)
    copies = {
        question: [question]
        if papers
        else numbers.exported(question, count, seed, plan.shuffle_seed, as_written=plan.as_written)
        for question in questions
    }
    notes += numbers.notes()
    if papers:
        items = [item for paper in papers for item in paper.items]
        notes += pass_gate(bank, items, papers[0].blueprint)
    else:
        notes += pass_gate(bank, [copy for own in copies.values() for copy in own], rules)
    job = ExportJob(
        bank=bank,
        copies=copies,
        papers=papers,
        blueprint=rules,
        wanted=wanted,
        seed=seed,
        hold_marks=hold_marks,
        solutions=solutions,
        engine=engine,
        folder=path.parent if path else None,
    )
    job, differences = fitted(job, target, unfit, notes)
    made: Export = import_module(plan.module).export(job)
    if path:
        write_whole(path, made.content)
    losses, said = (*differences, *made.losses), (*made.notes, *notes)
    return replace(made, losses=losses, notes=said, file_name=file_name, path=path)


def _check_options(target: str, **given: object) -> None:
    for option, value in given.items():
        if value and option not in TARGETS[target].options:
            takers = " or ".join(name for name, plan in TARGETS.items() if option in plan.options)
            raise UsageError(f"--{option.replace('_', '-')} goes with {takers}, not with {target}")


def _papers(
    bank: Bank, exam: Path, variant: int | None, target: str, for_students: bool
) -> Sequence[Paper]:
    from qbank.assemble.manifest import read_manifest
    from qbank.assemble.replay import load_paper, replay

    if variant is None and TARGETS[target].every_variant:
        again = replay(read_manifest(exam), bank)
        again.refuse_changed_keys(exam)
        papers = again.draw.papers
    else:
        papers = [load_paper(exam, bank, 1 if variant is None else variant)]
    secret = {item.question.id: 1 for one in papers for item in one.items if item.question.secret}
    if secret and for_students:
        raise QbankError(
            f"this exam has secret questions ({', '.join(secret)}), which never go into "
            f"an export to {target}; once it has been held, remove their `secret: true`"
        )
    return papers


def _drawable(
    bank: Bank, name: Path, filters: Filters, secret: bool
) -> tuple[Blueprint, list[Question]]:
    from qbank.api.exam_blueprints import asked_blueprint

    blueprint, _ = asked_blueprint(bank, name, None, filters)
    if secret and not blueprint.secret:
        raise UsageError("a blueprint takes no --secret; write `secret: true` in it instead")
    pooled = {one for plan in blueprint.sections for one in section_pool(bank, blueprint, plan)}
    return blueprint, [question for question in bank.questions if question in pooled]


def _questions(
    bank: Bank, wanted: Filter, for_students: bool, secret: bool, notes: list[str]
) -> list[Question]:
    matching = filtered(bank.questions, wanted)
    questions = [question for question in matching if secret or not question.secret]
    hint = "" if for_students else "; --secret puts them in"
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
