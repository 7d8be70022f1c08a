"""How an exam is printed: in which sizes, and whether merged for the print shop."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, get_args

from qbank.api.banks import AnyPath
from qbank.assemble.guard import sized
from qbank.assemble.manifest import Manifest
from qbank.model.bank import Bank
from qbank.model.findings import UsageError
from qbank.model.paper import Paper
from qbank.write.paper.page import FONT_SIZES

Engine = Literal["auto", "latex", "typst"]
Progress = Callable[[int, int], object]
"""Is told how many variants have been printed, and how many there are."""
MERGED = "exams.pdf"


@dataclass(frozen=True, kw_only=True)
class Printing:
    engine: Engine | None
    template: AnyPath | None
    pdf: bool
    progress: Progress | None
    variants: Collection[str] = ()
    """The names of those to print, if not all."""
    font_size: int | None = None
    merge: bool = False
    id_digits: int | None = None
    roster: AnyPath | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.engine not in (None, *get_args(Engine)):
            raise UsageError("--engine takes auto, latex or typst")
        if self.font_size not in (None, *FONT_SIZES):
            raise UsageError(f"--font-size takes {FONT_SIZES[0]} to {FONT_SIZES[-1]}")
        if self.merge and not self.pdf:
            raise UsageError("--merge joins the PDFs, so it does not go with --no-pdf")

    def like(self, earlier: Manifest) -> "Printing":
        """With the engine that was asked for then, unless another is now."""
        engine = next((own for own in get_args(Engine) if own == earlier.get("engine")), None)
        return replace(self, engine=self.engine or engine)


class Printer:
    """Fills the folder `staging` with `count` papers, each with its solutions."""

    def __init__(self, bank: Bank, printing: Printing, staging: Path, count: int) -> None:
        self._bank, self._printing, self._staging = bank, printing, staging
        self._count, self._done = count, 0

    def print(self, papers: Sequence[Paper], font_size: int | None) -> str:
        """Returns a few words on the engine."""
        from qbank.pdf.build import print_papers

        printing = self._printing
        if font_size:  # Whoever needs large print can't use an answer sheet's small boxes.
            papers = [replace(paper, answer_sheet=False) for paper in papers]
        work = self._staging / ".qbank-printing"
        work.mkdir()
        how = print_papers(
            papers,
            self._bank.settings,
            work,
            engine=printing.engine or "auto",
            template_dir=Path(printing.template) if printing.template else None,
            pdf=printing.pdf,
            progress=self._advance,
            font_size=font_size,
        )
        for path in list(work.iterdir()):
            path.replace(self._staging / sized(path.name, font_size))
        work.rmdir()
        return how

    def merge(
        self, papers: Sequence[Paper], font_size: int | None, kept: Mapping[str, Path]
    ) -> Path:
        """Each paper with its answer sheet. `kept` holds the files that were not printed now."""
        from qbank.pdf.merging import merge

        files = {**kept, **{path.name: path for path in self._staging.iterdir()}}
        names = [
            sized(f"{kind}-{paper.name}.pdf", font_size)
            for paper in papers
            for kind in ("exam", "sheet")
        ]
        path = self._staging / sized(MERGED, font_size)
        merge([files[name] for name in names if name in files], path)
        return path

    def _advance(self, count: int) -> None:
        self._done += count
        if self._printing.progress:
            self._printing.progress(self._done, self._count)
