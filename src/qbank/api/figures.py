"""Compiling a bank's TikZ pictures. Nothing else runs a bank's TeX."""

import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from qbank.model.bank import Bank
from qbank.model.figures import TIKZ_FOLDER, Tikz, TikzFigure
from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted
from qbank.output import write_whole
from qbank.programs import find_program
from qbank.read.layout import is_inside

_OWN_FILE = re.compile(r"[0-9a-f]{16}\.svg")
Progress = Callable[[int, int], object]


@dataclass(frozen=True, slots=True, kw_only=True)
class CompiledFigures:
    folder: Path
    compiled: int
    kept: int
    removed: int


def compile_figures(bank: Bank, *, progress: Progress | None = None) -> CompiledFigures:
    """Compiles each new TikZ picture to an SVG file in the bank, and removes those not needed.

    This runs the bank's TeX. `progress` gets how many are done, and of how many. Raises QbankError
    if a picture has errors; the others are then compiled all the same, and nothing is removed.
    """
    folder = bank.root / TIKZ_FOLDER
    if not is_inside(folder, bank.root):
        raise QbankError(f"{folder} leads outside the bank; replace the link with a folder")
    owners = {f: question.id for question in (*bank.questions, *bank.drafts) for f in question.tikz}
    wanted: dict[Tikz, TikzFigure] = {}
    faults: list[tuple[TikzFigure, Finding]] = []
    for figure in owners:
        try:
            wanted |= dict.fromkeys(figure.versions(), figure)
        except QbankError as error:
            faults += ((figure, finding) for finding in error.findings)
    new = {picture: figure for picture, figure in wanted.items() if not picture.path.is_file()}
    if new:
        faults += _compile(bank, new, progress or (lambda *_: None)).items()
    if faults:
        findings = [replace(finding, id=owners[figure]) for figure, finding in faults]
        findings.sort(key=lambda finding: (finding.span.path, finding.span.start))
        raise QbankError(f"{counted(len(faults), 'picture')} could not be compiled", findings)
    needed = {picture.path for picture in wanted}
    stale = [p for p in folder.glob("*.svg") if _OWN_FILE.fullmatch(p.name) and p not in needed]
    for path in stale:
        path.unlink()
    return CompiledFigures(
        folder=folder, compiled=len(new), kept=len(wanted) - len(new), removed=len(stale)
    )


def _compile(
    bank: Bank, pictures: dict[Tikz, TikzFigure], progress: Progress
) -> dict[TikzFigure, Finding]:
    from qbank.pdf.tikz import TikzCompiler

    pdflatex = find_program("pdflatex")
    if pdflatex is None:
        raise QbankError("TikZ pictures need pdflatex; install TeX Live, MacTeX or MiKTeX")
    progress(0, len(pictures))
    with TemporaryDirectory(prefix="qbank-tikz-") as work:
        compiler = TikzCompiler(pdflatex, Path(work), bank.settings, pictures)
        with closing(compiler.compile(lambda done: progress(done, len(pictures)))) as compiled:
            for picture, svg in compiled:
                write_whole(picture.path, svg)
    return compiler.faults
