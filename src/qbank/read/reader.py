"""Reading Markdown values, with the blanks, parts, figures and numbers that they refer to."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from re import Match
from typing import TYPE_CHECKING

from qbank.formula.macros import Macros
from qbank.model.figures import ImageFile
from qbank.model.findings import Finding, suggest
from qbank.model.source import Span
from qbank.model.text import NO_TEXT, Blank, Figure, Math, PartRef, Text
from qbank.read.figures import SUFFIXES, find_figure
from qbank.read.nodes.doubts import yaml_doubts
from qbank.read.nodes.tree import Node, Scalar
from qbank.read.outline import Outline, PartPath
from qbank.read.text.blocks import parse_blocks
from qbank.read.text.context import Mode, TextContext, TextError
from qbank.read.text.equations import Equations, equations_of
from qbank.read.text.scanner import HOLE
from qbank.read.values import Values

if TYPE_CHECKING:
    from qbank.read.vars.arithmetic import Value

Fill = Callable[[PartPath, str, Mode, str, str], str]
Evaluate = Callable[[PartPath, str], "Value"]


class BlankMarks:
    """The blanks that a cloze declares, and the order in which its text uses them."""

    def __init__(self, names: list[str]) -> None:
        self.declared = {name.lower(): name for name in names}
        self.used: list[str] = []

    def use(self, typed: str) -> Blank:
        name = self.declared.get(typed.lower())
        if name is None:
            help = suggest(typed, [n for n in self.declared.values() if n not in self.used])
            raise TextError("blank-unknown", f"blanks has no entry {typed}", help)
        if name in self.used:
            help = "give this place a blank of its own"
            raise TextError("blank-repeated", f"[[{name}]] is used a second time", help)
        self.used.append(name)
        return Blank(len(self.used) - 1)


class Reader(Values):
    """Reads one question or one blueprint."""

    def __init__(
        self,
        macros: Macros,
        language: str,
        root: Path,
        outline: Outline | None = None,
        figure_files: set[Path] | None = None,
    ) -> None:
        super().__init__(macros, language)
        self.root = root
        self.outline = outline
        self.figure_files = set() if figure_files is None else figure_files
        """Gathers the files that the texts name, whether or not they exist."""
        self.path: PartPath = ()
        """The part being read."""
        self.filler: Fill | None = None
        self.evaluate: Evaluate | None = None
        self.figures: dict[tuple[PartPath, str], Figure] = {}
        """What each part has under `figures`, by name in lower case."""
        self.placed: dict[tuple[PartPath, str], Span] = {}
        self.fixed_texts: dict[tuple[Node, PartPath], Text] = {}
        """Texts without numbers, which all instances of a question share."""

    def fill(self, node: Scalar, text: str, mode: Mode) -> str | None:
        filler = self.filler
        if filler is None:
            return text
        try:
            return HOLE.sub(lambda hole: filler(self.path, hole[1], mode, "", ""), text)
        except TextError as error:
            self.error(error.rule, error.message, node, error.help)
            return None

    def verbatim(self, node: Node | None, what: str) -> str | None:
        if isinstance(node, Scalar):
            self.doubts += yaml_doubts(node)
        return super().verbatim(node, what)

    def markdown(self, node: Node | None, what: str, blanks: BlankMarks | None = None) -> Text:
        if node is None:
            return NO_TEXT
        if self.filler and (known := self.fixed_texts.get((node, self.path))):
            return known
        scalar = self.scalar(node, what)
        if scalar is None:
            return NO_TEXT
        before = len(self.findings)
        context = _Context(self, scalar, blanks)
        try:
            blocks = parse_blocks(scalar.value, context)
        except TextError as error:
            context.report(error)
        if len(self.findings) > before:
            return NO_TEXT
        source = scalar.value.strip()
        if context.values:
            source = HOLE.sub(lambda hole: context.values.get(hole[1], hole[0]), source)
        text = Text(blocks, source, scalar, (*yaml_doubts(scalar), *context.doubts))
        if self.filler and not (context.values or context.has_own_figure or blanks):
            self.fixed_texts[node, self.path] = text
        return text

    def heading(self, node: Node | None, what: str) -> Text:
        """Markdown that must fit in a line."""
        text = self.markdown(node, what)
        if node and (
            text.line is None
            or any(
                isinstance(n, Figure) or (isinstance(n, Math) and n.display) for n in text.walk()
            )
        ):
            help = "move paragraphs, figures and displayed formulas into the text"
            self.error("wrong-kind", f"{what} must be one line", node, help)
        return text


class _Context(TextContext):
    def __init__(self, reader: Reader, node: Scalar, blanks: BlankMarks | None) -> None:
        self.macros = reader.macros
        self.decimal_comma = reader.decimal_comma
        self.has_vars = reader.filler is not None
        self.reader, self.node, self.blanks = reader, node, blanks
        self.values: dict[str, str] = {}
        self.has_own_figure = False
        """One that each copy of the question draws anew."""
        self.doubts: list[Finding] = []
        self.numbered = 0

    def doubt(self, doubt: TextError) -> None:
        # Finding a place takes time, and one of a kind is enough to send the author there.
        if all(known.rule != doubt.rule or known.help != doubt.help for known in self.doubts):
            span = self.node.within(doubt.offset, doubt.length)
            self.doubts.append(Finding(doubt.rule, doubt.message, span, doubt.help))

    def report(self, error: TextError) -> None:
        span = self.node.within(error.offset, error.length)
        self.reader.error(error.rule, error.message, span, error.help)

    def is_blank(self, name: str) -> bool:
        return self.blanks is not None and name.lower() in self.blanks.declared

    def blank(self, name: str) -> Blank | None:
        return self.blanks.use(name) if self.blanks else None

    def part(self, name: str) -> PartRef:
        outline = self.reader.outline
        return outline.find(name, self.reader.path) if outline else super().part(name)

    def figure(self, name: str, alt: str, width: int | None, offset: int, length: int) -> Figure:
        span = self.node.within(offset, length)
        if name.startswith("#") and not name.lower().endswith(SUFFIXES):
            return replace(self._declared(name[1:], span), alt=alt, width=width, span=span)
        self.reader.figure_files.add(span.path.parent / name.replace("\\", "/"))
        figure = find_figure(name, alt, width, span, self.reader.root)
        file = figure.picture
        if self.reader.evaluate and isinstance(file, ImageFile) and file.format == "svg":
            from qbank.read.figures_svg import filled_svg

            figure = filled_svg(figure, file.path, lambda hole: self._in_svg(hole, name, span))
            self.has_own_figure |= figure.picture is not file
        return figure

    def _declared(self, name: str, span: Span) -> Figure:
        """The part's own, or else that of the nearest question around it."""
        reader = self.reader
        around = [reader.path[:depth] for depth in range(len(reader.path), -1, -1)]
        for key in ((path, name.lower()) for path in around):
            if key in reader.figures:
                reader.placed[key], self.has_own_figure = span, True
                return reader.figures[key]
        known = [known for path, known in reader.figures if path in around]
        help = suggest(name, known) if known else "describe it under figures: in this question"
        raise TextError("figure-missing", f"there is no figure {name} under figures", help)

    def _in_svg(self, hole: Match[str], name: str, span: Span) -> str:
        assert self.reader.filler
        before, after = hole.string[: hole.start()], hole.string[hole.end() :]
        try:
            if hole[1] is None:
                raise TextError("vars-syntax", "it is never closed", "end it with >> in one label")
            return self.reader.filler(self.reader.path, hole[1], "prose", before, after)
        except TextError as error:
            error.message = f"{hole[0]} in {name}: {error.message}"
            if error.rule not in ("vars-syntax", "vars-unknown-name"):
                raise
            # It may be meant as it stands, as UML's <<interface>> is.
            self.reader.doubt("unfilled-variable", error.message, span, error.help)
            return hole[0]

    @property
    def equations(self) -> Equations:
        """Those of the question; in a blueprint, those of this text."""
        scope = self.reader.outline.nodes[()] if self.reader.outline else self.node
        return equations_of(scope, self.macros, self.has_vars)

    def number(self, labels: Sequence[str], tag: str) -> int:
        self.numbered += not tag
        return self.equations.count_before(self.node) + self.numbered

    def equation(self, label: str) -> str | None:
        return self.equations.find(label)

    def value(self, hole: str, mode: Mode, before: str, after: str) -> str:
        assert self.reader.filler
        self.values[hole] = self.reader.filler(self.reader.path, hole, mode, before, after)
        return self.values[hole]
