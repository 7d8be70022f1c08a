"""A question's `figures`: its plots and TikZ pictures, and those of its parts."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qbank.model.figures import Figure, ImageFile
from qbank.model.findings import Finding
from qbank.model.questions import Question
from qbank.read import keys, limits
from qbank.read.ids import ID, check_unique
from qbank.read.layout import is_inside
from qbank.read.nodes.tree import Node, Scalar, peek
from qbank.read.outline import Outline, PartPath
from qbank.read.reader import Reader
from qbank.read.text.context import TextError
from qbank.read.tikz import TikzSource

if TYPE_CHECKING:
    from qbank.read.vars.plan import Plan


class DeclaredFigures:
    """For one question, whichever numbers it is read with."""

    def __init__(self, outline: Outline, plan: "Plan | None", tikz_preamble: str) -> None:
        self.outline, self.plan, self.tikz_preamble = outline, plan, tikz_preamble
        self.tikz: dict[tuple[PartPath, Node], TikzSource] = {}

    def read(self, reader: Reader) -> list[tuple[PartPath, Finding]]:
        """Leaves them in `reader`, and gives the doubts about each part's."""
        doubts = []
        for path, node in self.outline.nodes.items():
            reader.path = path
            entries = reader.entries(peek(node, "figures"), "figures") or []
            if len(entries) > limits.FIGURES:
                message = f"there are more than {limits.FIGURES} figures here"
                reader.error("limit", message, entries[limits.FIGURES][0], "split the question")
            check_unique(reader, (key.value for key, _ in entries), (key for key, _ in entries))
            for key, value in entries:
                # It has been reported if it can't be read, and then any picture will do.
                figure = Figure(ImageFile(Path(), "svg"), "", None, key)
                if not ID.fullmatch(key.value):
                    message = "a figure's name takes only letters, digits and - _ ."
                    reader.error("bad-id", message, key, "rename it")
                elif len(entries) <= limits.FIGURES and (reader.evaluate or not reader.filler):
                    figure = self._figure(reader, figure, value)
                reader.figures[path, key.value.lower()] = figure
            doubts += [(path, doubt) for doubt in reader.doubts]
            reader.doubts.clear()
        reader.path = ()
        return doubts

    def finish(
        self, reader: Reader, question: Question, doubts: list[tuple[PartPath, Finding]]
    ) -> None:
        """Once the question has been read without errors."""
        question.tikz = tuple(self.tikz.values())
        # With a drawn name, another copy may place any of them.
        is_drawn = any("<<" in span.text for span in reader.placed.values())
        for (path, name), figure in () if is_drawn else reader.figures.items():
            if (path, name) not in reader.placed:
                message = f"no text shows the figure {figure.span.text}"
                help = f"write ![what it shows](#{figure.span.text}) where it belongs"
                doubts.append((path, Finding("figure-unused", message, figure.span, help)))
        for path, doubt in doubts:
            part = question
            for position in path:
                part = part.children[position]
            part.doubts += (doubt,)

    def _figure(self, reader: Reader, figure: Figure, node: Node) -> Figure:
        keyed = reader.keyed(node, keys.FIGURE, f"the figure {figure.span.text}")
        if keyed is None:
            return figure
        if "tikz" not in keyed:
            from qbank.read.plot_values import PlotError
            from qbank.read.plots import PlotReader

            plots = PlotReader(reader)
            try:
                plot = plots.read(keyed)
                return replace(figure, picture=plot, drawn=" ".join(plots.shown), typed=node.text)
            except PlotError as error:
                reader.findings.append(error.finding)
        elif len(keyed) > 1:
            message = "a figure is either a plot or a TikZ picture"
            reader.error("unknown-key", message, figure.span, "keep tikz alone, or remove it")
        elif source := reader.scalar(keyed["tikz"], "tikz"):
            return self._tikz(reader, figure, source)
        return figure

    def _tikz(self, reader: Reader, figure: Figure, source: Scalar) -> Figure:
        tikz = TikzSource(
            name=figure.span.text,
            span=source,
            part=reader.path,
            plan=self.plan,
            root=reader.root,
            preamble=self.tikz_preamble,
            macros=reader.macros,
        )
        try:
            picture = self.tikz.setdefault((reader.path, source), tikz).filled(reader.filler)
        except TextError as error:
            place = source.within(error.offset, error.length)
            reader.error(error.rule, error.message, place, error.help)
            return figure
        if not is_inside(picture.path, reader.root):
            message = "figures/tikz leads outside the bank"
            reader.error("outside-bank", message, figure.span, "replace the link with a folder")
        return replace(figure, picture=picture, drawn=picture.source, typed=source.value)
