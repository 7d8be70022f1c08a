"""Replacing one question of a drawn exam."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

from qbank.api.banks import AnyPath
from qbank.api.exam_blueprints import drawn_blueprint
from qbank.api.exam_folder import home_of, write_exam
from qbank.api.exam_printing import Engine, Printing, Progress
from qbank.api.exams import Exam
from qbank.assemble import manifest as m
from qbank.assemble.record import Copy
from qbank.assemble.replay import replay
from qbank.linter.gate import pass_gate
from qbank.model.bank import Bank
from qbank.model.findings import QbankError, suggest
from qbank.model.numbers import some
from qbank.model.questions import Question


def swap(
    bank: Bank,
    exam: AnyPath,
    id: str,
    *,
    with_id: str | None = None,
    variant: int | None = None,
    engine: Engine | None = None,
    template: AnyPath | None = None,
    pdf: bool = True,
    force: bool = False,
    progress: Progress | None = None,
) -> Exam:
    """Replace the question `id`, in `variant` or wherever it stands, and print those papers again.

    Raises QbankError, and then writes nothing.
    """
    from qbank.assemble.swap import Swapper

    path = Path(exam)
    manifest = m.read_manifest(path)
    folder = home_of(path)
    if folder is None:
        raise QbankError(f"{path} is a copy; swap changes an exam in its own folder, so name that")
    id, variants = _places(manifest, id, variant)
    wanted = _question(bank, with_id) if with_id else None

    @cache
    def is_stopped(question: Question) -> bool:
        try:
            pass_gate(bank, [question])
        except QbankError:
            return True
        return False

    notes: list[str] = []
    swapper = Swapper(manifest, bank, drawn_blueprint(manifest, bank, notes), id, is_stopped)
    swaps: dict[tuple[str, str], Copy] = {
        (own["name"], id): swapper.replacement(own, wanted) for own in variants
    }
    again = replay(manifest, bank, swaps=swaps)
    request = manifest.get("request", {}).copy()
    request["swapped"] = sorted({*request.get("swapped", []), id})
    drawn = replace(again.draw, request=request)
    printing = Printing(
        engine=engine,
        template=template,
        pdf=pdf,
        progress=progress,
        variants=[own["name"] for own in variants],
    )
    notes += again.notes + swapper.numbers.notes()
    notes += write_exam(drawn, bank, folder, printing, again=again, force=force)

    places: dict[str, list[str]] = defaultdict(list)
    for paper in drawn.papers:
        if new := swaps.get((paper.name, id)):
            label = next(item.full_label for item in paper.items if item.question is new.printed)
            places[new.printed.id].append(f"{label} of variant {paper.name}")
    if returning := [name for name in places if name.casefold() in swapper.avoided]:
        notes.append(f"{some(returning)} stood in an avoided exam.")
    return Exam(
        papers=drawn.papers,
        folder=folder,
        seed=drawn.seed,
        notes=notes,
        changed_keys=again.changed_keys,
        swaps=[f"{name} replaces {id} as {some(own)}." for name, own in places.items()],
    )


def _places(manifest: m.Manifest, id: str, number: int | None) -> tuple[str, list[m.Variant]]:
    """The id as the manifest spells it, and the variants that have it."""
    variants = manifest["variants"] if number is None else [m.variant_at(manifest, number)]
    drawn = [(own, entry["id"]) for own in variants for entry in m.drawn_questions(own)]
    found = [(own, name) for own, name in drawn if name.casefold() == id.casefold()]
    if not found:
        where = "this exam" if number is None else f"variant {variants[0]['name']}"
        help = suggest(id, (name for _, name in drawn))
        raise QbankError(f"{where} has no question with the id {id}; {help}")
    return found[0][1], [own for own, _ in found]


def _question(bank: Bank, id: str) -> Question:
    for question in (*bank.questions, *bank.drafts):
        if question.id.casefold() == id.casefold():
            if question.draft:
                raise QbankError(f"{question.id} is a draft, and drafts are never drawn")
            return question
    raise QbankError(f"the bank has no question {id}; {suggest(id, bank.by_id)}")
