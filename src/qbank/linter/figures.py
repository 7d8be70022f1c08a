"""Plots and pictures."""

from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, doubts, rule
from qbank.model.bank import Bank

_FIGURE = """
    - id: slope
      type: numeric
      text: "{}What is the slope?"
      figures:
        graph:
          {}
      answer: 2
    """
_PLACED = "![A rising line](#graph) "
_LINE = "draw: [line: [[0, 0], [1, 2]]]"


@rule(
    "figure-uncompiled",
    example=_FIGURE.format(_PLACED, r"tikz: \tikz \draw (0,0) -- (1,2);"),
    fixed=_FIGURE.format(_PLACED, _LINE),
    stops=True,
)
def figure_uncompiled(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A TikZ picture has no SVG file for some of its values, as it is new or has changed, or it
    takes too many values to compile. Run `qbank figures`, or use a plot, which needs no TeX.
    """
    for node in nodes:
        for figure in node.question.tikz:
            if finding := figure.fault():
                yield node.hit(finding.span, finding.message, finding.help)


@rule("figure-unused", example=_FIGURE.format("", _LINE), fixed=_FIGURE.format(_PLACED, _LINE))
def figure_unused(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A figure under `figures` is placed in no text, so nobody sees it."""
    return doubts(nodes, "figure-unused")


_POINTS = "{{y: {{to: {}}}, draw: [points: [[1, 2], [6, 12]]]}}"


@rule(
    "plot-clipped",
    example=_FIGURE.format(_PLACED, _POINTS.format(10)),
    fixed=_FIGURE.format(_PLACED, _POINTS.format(15)),
)
def plot_clipped(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """A point or a bar lies outside the axes of its plot, or a value outside the bins of its
    histogram, so students see other data than you gave. Curves and lines may run off the axes.
    """
    return doubts(nodes, "plot-clipped")
