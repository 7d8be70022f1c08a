"""Drawing an exam, printing it again, and opening it for marking."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from os import PathLike
from pathlib import Path
from random import SystemRandom
from typing import Unpack, get_args

from qbank.api.banks import AnyPath
from qbank.api.exam_folder import Engine, Printing, Progress, write_exam
from qbank.api.filters import Filters, filter_of, filtered
from qbank.assemble.manifest import FILE_NAME, SEED, read_manifest
from qbank.assemble.overlap import earlier_uses, overlap_lines
from qbank.assemble.replay import replay
from qbank.formula.macros import Macros
from qbank.model.bank import Bank
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.findings import QbankError, UsageError, suggest
from qbank.model.numbers import counted
from qbank.model.paper import Paper
from qbank.model.source import NOWHERE
from qbank.read.bank import load_blueprint
from qbank.read.values import Values

MAX_VARIANTS = 2000


@dataclass(frozen=True, kw_only=True)
class Exam:
    papers: Sequence[Paper]
    """One for each variant."""
    folder: Path
    seed: int | str
    notes: Sequence[str] = ()
    changed_keys: Sequence[str] = ()
    """A line for each change of the key since the draw, where such changes were accepted."""
    overlap: Sequence[str] = ()
    """From `build_exam`: what the variants share with each other and with avoided exams."""


def load_exam(exam: AnyPath, bank: Bank, *, accept_changed_keys: bool = False) -> Exam:
    """The papers of a manifest or its folder, with today's text. Nothing is written.

    Raises QbankError if a key has changed since the draw, unless that is accepted.
    """
    path = Path(exam)
    again = replay(read_manifest(path), bank)
    if not accept_changed_keys:
        again.refuse_changed_keys(path)
    return Exam(
        papers=again.draw.papers,
        folder=path if path.is_dir() else path.parent,
        seed=again.draw.seed,
        notes=again.notes,
        changed_keys=again.changed_keys,
    )


def build_exam(
    bank: Bank,
    origin: AnyPath | None = None,
    *,
    points: str | float | Fraction | None = None,
    variants: int | None = None,
    seed: str | int | None = None,
    same_questions: bool = False,
    avoid: AnyPath | Sequence[AnyPath] = (),
    engine: Engine = "auto",
    template: AnyPath | None = None,
    pdf: bool = True,
    force: bool = False,
    output: AnyPath | None = None,
    progress: Progress | None = None,
    **filters: Unpack[Filters],
) -> Exam:
    """Draw and print the blueprint that `origin` names, or print the exam there again.

    Raises QbankError, and then writes nothing.
    """
    path, wanted = None if origin is None else Path(origin), filter_of(filters)
    is_replay = path and (path.suffix.lower() == ".json" or (path / FILE_NAME).is_file())
    would_draw = variants or seed is not None or same_questions or avoid or wanted
    for is_misused, message in (
        (
            is_replay and (would_draw or points is not None),
            "a manifest is printed as it was drawn: leave out what would draw",
        ),
        (path and points is not None, "a blueprint has its own points: give either it or --points"),
        (
            variants is not None and not 1 <= variants <= MAX_VARIANTS,
            f"--variants takes 1 to {MAX_VARIANTS}",
        ),
        (
            seed is not None and not SEED.fullmatch(str(seed)),
            "--seed names the folder: use up to 40 letters, digits, - and _",
        ),
        (engine not in get_args(Engine), "--engine takes auto, latex or typst"),
    ):
        if is_misused:
            raise UsageError(message)

    notes: list[str] = []
    earlier = _avoided([avoid] if isinstance(avoid, str | PathLike) else avoid, bank, notes)
    again = home = None
    if path and is_replay:
        again = replay(read_manifest(path), bank)
        drawn = again.draw
        notes += again.notes
        # A renamed copy of a manifest does not make the folder that it lies in an exam's.
        home = path if path.is_dir() else path.parent if path.name == FILE_NAME else None
    else:
        from qbank.assemble.draw import draw

        blueprint = _narrowed(_blueprint(bank, path, points), wanted, bank)
        drawn = draw(
            bank, blueprint, _seed(seed), variants or 1, same_questions=same_questions, used=earlier
        )
        notes += drawn.notes
    usual = Path("exports", f"{drawn.papers[0].blueprint.name}-{drawn.seed}")
    folder = Path(output or home or usual)
    printing = Printing(
        engine=engine, template=Path(template) if template else None, pdf=pdf, progress=progress
    )
    notes += write_exam(drawn, bank, folder, printing, again=again, force=force)
    if again and again.changed_keys and not (home and home.samefile(folder)):
        notes.append(f"{path} still has the earlier key; the new one is in {folder}.")
    return Exam(
        papers=drawn.papers,
        folder=folder,
        seed=drawn.seed,
        notes=notes,
        changed_keys=again.changed_keys if again else (),
        overlap=list(overlap_lines(drawn.papers, earlier)),
    )


def _avoided(paths: Sequence[AnyPath], bank: Bank, notes: list[str]) -> dict[str, int]:
    manifests = [read_manifest(Path(path)) for path in paths]
    for path, manifest in zip(paths, manifests, strict=True):
        if (other := manifest["bank"]) != bank.settings.id:
            notes.append(f"{path} is from another bank ({other}); only equal ids are avoided")
    return earlier_uses(manifests)


def _seed(given: str | int | None) -> int | str:
    if given is None:
        return SystemRandom().randrange(10**7, 10**8)
    return int(given) if re.fullmatch(r"0|[1-9][0-9]*", str(given)) else str(given)


def _budget(typed: str) -> Fraction:
    values = Values(Macros({}))
    points = values.parse_number(typed, NOWHERE, "--points")
    if points is None:
        raise UsageError(f"{values.findings[0].message}; {values.findings[0].help}")
    if points <= 0:
        raise UsageError("--points must be above 0")
    return points


def _blueprint(bank: Bank, origin: Path | None, points: str | float | Fraction | None) -> Blueprint:
    known = bank.blueprints
    if points is not None:
        return Blueprint("exam", (Section(_budget(str(points)), Filter()),), sectioned=False)
    if origin is None:
        if len(known) == 1:
            return next(iter(known.values()))
        choice = f"name one of {', '.join(known)}" if known else "write one in exams/"
        raise UsageError(
            f"the bank has {counted(len(known), 'blueprint')}: {choice}, or give --points N"
        )
    if origin.is_file():
        same = (plan for plan in known.values() if plan.span.path.samefile(origin))
        return next(same, None) or load_blueprint(origin, bank)
    name = re.sub(r"^exams/|\.ya?ml$", "", origin.as_posix())
    if name not in known:
        raise QbankError(f"{origin} is neither a file nor a blueprint; {suggest(name, known)}")
    return known[name]


def _narrowed(blueprint: Blueprint, wanted: Filter, bank: Bank) -> Blueprint:
    """The caller's filters apply to every section, beside its own."""
    if not wanted:
        return blueprint
    filtered((*bank.questions, *bank.drafts), wanted)

    def both(own: Filter) -> Filter:
        return Filter(own.conditions + wanted.conditions, own.excluded + wanted.excluded)

    sections = tuple(replace(plan, pool=both(plan.pool)) for plan in blueprint.sections)
    return replace(blueprint, sections=sections)
