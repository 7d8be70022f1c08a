"""The page, measured in the type that is printed on it."""

from dataclasses import dataclass

from qbank.write.paper.measure import EM, LINE, PAGE_LINES

FONT_SIZES = range(14, 25)
"""Of large print, in points."""
_TEX_POINTS = 72.27 / 72
_LARGE_LINE = 510.0
"""In points: large print takes narrower margins."""


@dataclass(frozen=True, slots=True)
class Page:
    font_size: float | None = None
    """None for the usual print."""

    @property
    def scale(self) -> float:
        return 1 if self.font_size is None else self.font_size * _TEX_POINTS / EM

    @property
    def line(self) -> float:
        """Its width, in ems."""
        return LINE if self.font_size is None else round(_LARGE_LINE / self.font_size, 1)

    @property
    def lines(self) -> float:
        return PAGE_LINES / self.scale
