"""`qbank build-exam`."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import SystemRandom
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from qbank.api.banks import load_bank
from qbank.api.filters import Filters, filter_of, filtered
from qbank.cli.common import EXPORTS, BankOption, with_filters
from qbank.cli.report import note, shown_path
from qbank.model.blueprint import Blueprint, Section
from qbank.model.filters import Filter
from qbank.model.findings import QbankError, suggest
from qbank.model.numbers import counted, exact

if TYPE_CHECKING:
    from qbank.assemble.manifest import Manifest
    from qbank.assemble.record import Draw
    from qbank.model.bank import Bank

MAX_VARIANTS = 2000


@with_filters
def build_exam(
    origin: Annotated[
        Path | None,
        typer.Argument(
            metavar="[BLUEPRINT | MANIFEST]",
            help="A name under exams/, a blueprint file, or a manifest.json to print again.",
        ),
    ] = None,
    points: Annotated[
        str | None, typer.Option(metavar="N", help="Draw this many points, without a blueprint.")
    ] = None,
    variants: Annotated[
        int | None, typer.Option(min=1, max=MAX_VARIANTS, help="How many papers. Default: 1.")
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="S", help="Repeats a draw. Default: a fresh one.")
    ] = None,
    same_questions: Annotated[
        bool, typer.Option("--same-questions", help="Vary only order and numbers.")
    ] = False,
    avoid: Annotated[
        list[Path] | None,
        typer.Option(metavar="MANIFEST", help="Count this exam's questions as used. Repeatable."),
    ] = None,
    engine: Annotated[
        Literal["auto", "latex", "typst"],
        typer.Option(case_sensitive=False, help="Makes the PDFs."),
    ] = "auto",
    template: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Templates that replace the built-in ones.")
    ] = None,
    no_pdf: Annotated[bool, typer.Option("--no-pdf", help="Write all but the PDFs.")] = False,
    force: Annotated[
        bool, typer.Option("--force", help="Replace other papers, or accept a changed key.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Default: exports/NAME-SEED."),
    ] = None,
    bank: BankOption = None,
    *,
    filters: Filters,
) -> None:
    """Draw exams that meet their points exactly, and print them with solutions and a key."""
    from qbank.assemble.draw import draw
    from qbank.assemble.overlap import earlier_uses, overlap_lines

    wanted = filter_of(filters)
    is_replay = origin is not None and _is_manifest(origin)
    if is_replay and (points or variants or seed or same_questions or avoid or wanted):
        raise typer.BadParameter("a manifest is printed as it was drawn: leave out what would draw")
    if origin and points is not None:
        raise typer.BadParameter("a blueprint has its own points: give either it or --points")
    budget, chosen_seed = _budget(points), _seed(seed)
    loaded = load_bank(bank, near=origin if origin and origin.exists() else None)
    earlier = earlier_uses(_avoided(path, loaded) for path in avoid or ())
    if origin and is_replay:
        drawn = _replayed(origin, loaded, force)
    else:
        blueprint = _narrowed(_blueprint(loaded, origin, budget), wanted, loaded)
        drawn = draw(
            loaded,
            blueprint,
            chosen_seed,
            variants or 1,
            same_questions=same_questions,
            used=earlier,
        )
    papers = drawn.papers
    folder = output or EXPORTS / f"{papers[0].blueprint.name}-{drawn.seed}"
    _publish(drawn, loaded, folder, force, engine, template, not no_pdf)
    size = f"{counted(len(papers), 'variant')} of {exact(papers[0].points)} points"
    print(f"{shown_path(folder)}: {size}, seed {drawn.seed}")
    for line in overlap_lines(papers, earlier):
        print(line)


def _is_manifest(origin: Path) -> bool:
    return origin.suffix.lower() == ".json" or (origin / "manifest.json").is_file()


def _budget(typed: str | None) -> Fraction | None:
    from qbank.formula.macros import Macros
    from qbank.model.source import NOWHERE
    from qbank.read.values import Values

    if typed is None:
        return None
    values = Values(Macros({}))
    points = values.parse_number(typed, NOWHERE, "--points")
    if points is None:
        raise typer.BadParameter(f"{values.findings[0].message}; {values.findings[0].help}")
    if points <= 0:
        raise typer.BadParameter("--points must be above 0")
    return points


def _seed(typed: str | None) -> int | str:
    from qbank.assemble.manifest import SEED

    if typed is None:
        return SystemRandom().randrange(10**7, 10**8)
    if not SEED.fullmatch(typed):
        raise typer.BadParameter("--seed names the folder: use up to 40 letters, digits, - and _")
    return int(typed) if re.fullmatch(r"0|[1-9][0-9]*", typed) else typed


def _blueprint(bank: "Bank", origin: Path | None, budget: Fraction | None) -> Blueprint:
    from qbank.read.bank import load_blueprint

    known = bank.blueprints
    if budget:
        return Blueprint("exam", (Section(budget, Filter()),), sectioned=False)
    if origin is None:
        if len(known) == 1:
            return next(iter(known.values()))
        choice = f"name one of {', '.join(known)}" if known else "write one in exams/"
        raise typer.BadParameter(
            f"the bank has {counted(len(known), 'blueprint')}: {choice}, or give --points N"
        )
    if origin.is_file():
        same = (plan for plan in known.values() if plan.span.path.samefile(origin))
        return next(same, None) or load_blueprint(origin, bank)
    name = re.sub(r"^exams/|\.ya?ml$", "", origin.as_posix())
    if name not in known:
        raise QbankError(f"{origin} is neither a file nor a blueprint; {suggest(name, known)}")
    return known[name]


def _narrowed(blueprint: Blueprint, wanted: Filter, bank: "Bank") -> Blueprint:
    """Filters on the command line apply to every section, beside its own."""
    if not wanted:
        return blueprint
    filtered((*bank.questions, *bank.drafts), wanted)

    def both(own: Filter) -> Filter:
        return Filter(own.conditions + wanted.conditions, own.excluded + wanted.excluded)

    sections = tuple(replace(plan, pool=both(plan.pool)) for plan in blueprint.sections)
    return replace(blueprint, sections=sections)


def _avoided(path: Path, bank: "Bank") -> "Manifest":
    from qbank.assemble.manifest import read_manifest

    manifest = read_manifest(path)
    if manifest["bank"] != bank.settings.id:
        note(f"{path} is from another bank ({manifest['bank']}); only equal ids are avoided")
    return manifest


def _replayed(path: Path, bank: "Bank", force: bool) -> "Draw":
    from qbank.assemble.manifest import read_manifest
    from qbank.assemble.replay import key_change_error, replay

    again = replay(read_manifest(path), bank)
    for message in again.notes:
        note(message)
    if again.changed_keys and not force:
        raise key_change_error(again.changed_keys, "if the new key is right, add --force")
    for change in again.changed_keys:
        note(f"key changed: {change}")
    return again.draw


def _publish(
    drawn: "Draw",
    bank: "Bank",
    folder: Path,
    force: bool,
    engine: Literal["auto", "latex", "typst"],
    template: Path | None,
    pdf: bool,
) -> None:
    from qbank.assemble import key, manifest
    from qbank.assemble.guard import replaceable_files
    from qbank.assemble.record import record
    from qbank.pdf.build import print_papers
    from qbank.publish import publishing

    written = record(drawn, bank)
    with (
        publishing(folder, lambda: replaceable_files(folder, written, bank, force)) as staging,
        _progress(len(drawn.papers)) as advance,
    ):
        (staging / manifest.FILE_NAME).write_bytes(manifest.encoded(written))
        (staging / key.FILE_NAME).write_bytes(key.answer_key(drawn.papers))
        how = print_papers(
            drawn.papers,
            bank.settings,
            staging,
            engine=engine,
            template_dir=template,
            pdf=pdf,
            progress=advance,
        )
    if how:
        note(how)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None] | None]:
    if total == 1 or not sys.stderr.isatty():
        yield None
        return
    with typer.progressbar(length=total, label="Printing", show_pos=True, file=sys.stderr) as bar:
        yield bar.update
