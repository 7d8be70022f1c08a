"""The text tree that every target writes from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, assert_never

from qbank.formula.vocabulary import COLORS
from qbank.model.figures import Figure as Figure
from qbank.model.findings import Finding
from qbank.model.source import NOWHERE, Span


@dataclass(frozen=True, slots=True)
class Math:
    tex: str
    """Checked, with macros expanded: what `qbank.formula.check.prepare` returns."""
    display: bool
    unnumbered: str = ""
    """If it has a `\\label` or `\\tag`: `tex` without the column of numbers that they bring."""


@dataclass(frozen=True, slots=True)
class Color:
    name: str

    @property
    def rgb(self) -> tuple[int, int, int]:
        return COLORS[self.name]

    @property
    def hex(self) -> str:
        return f"#{bytes(self.rgb).hex()}"


Style = Literal["emphasis", "strong", "underline", "strike", "sup", "sub"] | Color


@dataclass(frozen=True, slots=True)
class Styled:
    style: Style
    content: "Inlines"


@dataclass(frozen=True, slots=True)
class LineBreak:
    """Within a paragraph."""


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    content: "Inlines"


@dataclass(frozen=True, slots=True)
class Blank:
    index: int
    """Into `Cloze.blanks`, which stand in reading order."""


@dataclass(frozen=True, slots=True)
class PartRef:
    path: tuple[int, ...]
    """Positions from 0, leading from the top-level question down to the part."""


@dataclass(frozen=True, slots=True)
class Code:
    content: tuple[str | Blank, ...]


Inline = str | Math | Styled | Link | Figure | Blank | PartRef | Code | LineBreak
"""A `str` is prose exactly as it must print. It holds no line break."""
Inlines = tuple[Inline, ...]


@dataclass(frozen=True, slots=True)
class Paragraph:
    content: Inlines


@dataclass(frozen=True, slots=True)
class CodeBlock:
    content: tuple[str | Blank, ...]
    language: str
    """As the fence names it, for `qbank.write.highlight`."""


@dataclass(frozen=True, slots=True)
class ItemList:
    items: tuple["Blocks", ...]
    start: int | None
    """The first number; None for bullets."""


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: "Blocks"


Alignment = Literal["left", "center", "right"]


@dataclass(frozen=True, slots=True)
class Table:
    alignments: tuple[Alignment, ...]
    header: tuple[Inlines, ...]
    """If all its cells are empty, the table has none."""
    rows: tuple[tuple[Inlines, ...], ...]


Block = Paragraph | CodeBlock | ItemList | Quote | Table
Blocks = tuple[Block, ...]


@dataclass(eq=False, slots=True)
class Text:
    """One value of a question. Empty text is false, so an absent value is `NO_TEXT`, not None.

    It hashes by identity, and shuffled copies of a question share it: a writer can cache by it.
    """

    blocks: Blocks
    source: str
    """As typed, with drawn numbers filled in."""
    span: Span
    doubts: tuple[Finding, ...] = ()
    """Where it may not say what its author meant. The linter's rule of each name reports them."""

    def __bool__(self) -> bool:
        return bool(self.blocks)

    @property
    def line(self) -> Inlines | None:
        """The content, if this is no more than one paragraph."""
        if len(self.blocks) == 1 and isinstance(self.blocks[0], Paragraph):
            return self.blocks[0].content
        return None if self.blocks else ()

    def walk(self) -> Iterator[Block | Inline]:
        """Every node, in reading order."""
        return walk(self.blocks)


_WITHOUT_PROSE = (Math, Code, CodeBlock)
NO_TEXT = Text((), "", NOWHERE)


def children(node: Block | Inline) -> Iterable[Block | Inline]:
    match node:
        case str() | Math() | Figure() | Blank() | PartRef() | LineBreak():
            return ()
        case Paragraph() | Styled() | Link() | Code() | CodeBlock():
            return node.content
        case Quote():
            return node.blocks
        case ItemList():
            return (block for item in node.items for block in item)
        case Table():
            return (inner for row in (node.header, *node.rows) for cell in row for inner in cell)
        case _:
            assert_never(node)


def walk(nodes: Iterable[Block | Inline]) -> Iterator[Block | Inline]:
    for node in nodes:
        yield node
        if not isinstance(node, str):
            yield from walk(children(node))


def prose(nodes: Iterable[Block | Inline]) -> list[str]:
    """The strings outside code."""
    found = []
    for node in nodes:
        if isinstance(node, str):
            found.append(node)
        elif isinstance(node, Paragraph):  # By far the most common, so spared the dispatch.
            found += prose(node.content)
        elif not isinstance(node, _WITHOUT_PROSE):
            found += prose(children(node))
    return found
