"""Variants as Typst source that lays out what they have in common only once.

Typst remembers its work on content, but only on content from the same place in the same file.
So the variants' markup is defined in one module, which each of them imports.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from qbank.model.bank import Settings
from qbank.write.paper.source import Document, PrintJob
from qbank.write.typst.renderer import TypstRenderer
from qbank.write.typst.writer import TypstWriter

_MARKER = re.compile(rf"^{TypstWriter.marker}(\d+)$", re.MULTILINE)
_FEWEST, _REMEMBERED = 4, 10
"""Numbers of documents."""
_LARGEST_MODULE = 500_000
"""In characters, each of which takes Typst about 170 bytes."""


def are_worth_sharing(jobs: Sequence[PrintJob]) -> bool:
    """Whether the first of them set their questions twice on average, before Typst forgets."""
    ids = [item.question.id for job in jobs[:_REMEMBERED] for item in job.paper.items]
    return len(jobs) >= _FEWEST and len(ids) >= 2 * len(set(ids))


class _SharingRenderer(TypstRenderer):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self.names: dict[str, str] = {}

    def shared(self, markup: str) -> str:
        return markup and f"#{self.names.setdefault(markup, f'qb{len(self.names)}')};"


class SharingWriter(TypstWriter):
    """For the built-in templates, and for one module."""

    renderer: _SharingRenderer
    renderer_type = _SharingRenderer

    def __init__(self, settings: Settings, font_size: float | None) -> None:
        super().__init__(settings, {}, font_size)
        self._pieces: dict[str, str] = {}

    def write_some(self, jobs: Sequence[PrintJob], name: str) -> tuple[str, list[Document]]:
        """A module to be saved as `name`, and as many of the first documents as it can serve."""
        documents = []
        for job in jobs:
            documents.append(self.write(job))
            if sum(map(len, self.renderer.names)) > _LARGEST_MODULE:
                break
        preamble = documents[0].preamble
        opening = f'#import "{name}": *\n#show: qb-preamble\n'
        documents = [
            replace(document, preamble=opening, body=self._with_own_pieces(document))
            for document in documents
        ]
        lines = [
            preamble,
            f"#let qb-preamble(body) = [{preamble}#body]",  # An import leaves set rules behind.
            *(f"#let {own} = [{markup}]" for markup, own in self.renderer.names.items()),
            *(
                f"#let {piece} = qb-piece.with(block: (..args) => block(..args))"
                for piece in self._pieces.values()
            ),
        ]
        return "\n".join(lines), documents

    def _with_own_pieces(self, document: Document) -> str:
        """Typst numbers the blocks from one place, and would forget a question that has moved."""

        def own(marker: re.Match[str]) -> str:
            question = document.job.paper.items[int(marker[1]) - 1].question
            piece = self._pieces.setdefault(question.id, f"qb-piece{len(self._pieces)}")
            return f"#let qb-piece = {piece}"

        return _MARKER.sub(own, document.body)
