"""Drawing an exam, printing it again, and opening it for marking."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from os import PathLike
from pathlib import Path
from random import SystemRandom
from typing import Unpack

from qbank.api.banks import AnyPath
from qbank.api.exam_blueprints import asked_blueprint
from qbank.api.exam_folder import home_of, write_exam
from qbank.api.exam_large_print import add_large_print
from qbank.api.exam_printing import Engine, Printing, Progress
from qbank.api.filters import Filters, filter_of
from qbank.assemble.avoid import read_used
from qbank.assemble.manifest import FILE_NAME, SEED, read_manifest, variant_at
from qbank.assemble.overlap import overlap_lines
from qbank.assemble.record import Draw
from qbank.assemble.replay import replay
from qbank.assemble.weak import weak_questions
from qbank.model.bank import Bank
from qbank.model.findings import UsageError
from qbank.model.paper import Paper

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
    reworded: frozenset[str] = frozenset()
    """From `load_exam`: the ids of the questions that no longer read as they were printed."""
    overlap: Sequence[str] = ()
    """From `build_exam`: what the variants share with each other and with avoided exams."""
    swaps: Sequence[str] = ()
    """From `swap`: a line for each question that was put in."""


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
        reworded=again.reworded,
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
    weak: AnyPath | None = None,
    variant: int | None = None,
    font_size: int | None = None,
    merge: bool = False,
    answer_sheet: bool = False,
    id_digits: int | None = None,
    roster: AnyPath | None = None,
    encoding: str | None = None,
    engine: Engine | None = None,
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
    would_draw = variants or seed is not None or same_questions or avoid or weak or wanted
    answer_sheet = answer_sheet or id_digits is not None or roster is not None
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
        (
            variant is not None and not is_replay,
            "--variant goes with the folder of a drawn exam; to draw several, use --variants",
        ),
        (variant is not None and merge, "--merge joins all variants, so it takes no --variant"),
        (
            is_replay and font_size and answer_sheet,
            "add the answer sheets first, and the large print in a second run",
        ),
    ):
        if is_misused:
            raise UsageError(message)
    printing = Printing(
        engine=engine,
        template=template,
        pdf=pdf,
        progress=progress,
        font_size=font_size,
        merge=merge,
        id_digits=id_digits,
        roster=roster,
        encoding=encoding,
    )
    if path and is_replay:
        return _print_again(
            bank, path, variant, printing, output, answer_sheet=answer_sheet, force=force
        )

    from qbank.assemble.draw import draw

    blueprint, request = asked_blueprint(bank, path, points, filters)
    seed = _seed(seed)
    folder = Path(output or _usual_folder(blueprint.name, seed))
    notes: list[str] = []
    avoided = [avoid] if isinstance(avoid, str | PathLike) else avoid
    used = read_used(list(map(Path, avoided)), bank, folder, notes)
    if used.times:
        request["avoided"] = used.record()
    first = weak_questions(Path(weak), bank, notes) if weak else ()
    drawn = draw(
        bank,
        blueprint,
        seed,
        variants or 1,
        same_questions=same_questions,
        used=used,
        first=first,
    )
    drawn = replace(_with_sheets(drawn) if answer_sheet else drawn, request=request)
    notes += [*drawn.notes, *write_exam(drawn, bank, folder, printing, again=None, force=force)]
    overlap = list(overlap_lines(drawn.papers, used.times))
    return Exam(papers=drawn.papers, folder=folder, seed=seed, notes=notes, overlap=overlap)


def _print_again(
    bank: Bank,
    path: Path,
    variant: int | None,
    printing: Printing,
    output: AnyPath | None,
    *,
    answer_sheet: bool,
    force: bool,
) -> Exam:
    manifest, home = read_manifest(path), home_of(path)
    chosen = [] if variant is None else [variant_at(manifest, variant)]
    printing = replace(printing, variants=[own["name"] for own in chosen])
    folder = Path(output or home or _usual_folder(manifest["blueprint"]["name"], manifest["seed"]))
    # Large print leaves the key alone, so the other variants are no concern of it.
    again = replay(manifest, bank, chosen if printing.font_size else ())
    drawn = _with_sheets(again.draw) if answer_sheet else again.draw
    if printing.font_size:
        again.refuse_changed_keys(path)
        notes = add_large_print(again, bank, folder, printing, force=force)
    else:
        notes = write_exam(drawn, bank, folder, printing, again=again, force=force, home=home)
    if again.changed_keys and not (home and home.samefile(folder)):
        notes.append(f"{path} still has the earlier key; the new one is in {folder}.")
    papers = [paper for paper in drawn.papers if not chosen or paper.name in printing.variants]
    return Exam(
        papers=papers,
        folder=folder,
        seed=drawn.seed,
        notes=again.notes + notes,
        changed_keys=again.changed_keys,
        overlap=list(overlap_lines(papers, {})),
    )


def _with_sheets(drawn: Draw) -> Draw:
    return replace(drawn, papers=[replace(paper, answer_sheet=True) for paper in drawn.papers])


def _usual_folder(name: str, seed: int | str) -> Path:
    return Path("exports", f"{name}-{seed}")


def _seed(given: str | int | None) -> int | str:
    if given is None:
        return SystemRandom().randrange(10**7, 10**8)
    return int(given) if re.fullmatch(r"0|[1-9][0-9]*", str(given)) else str(given)
