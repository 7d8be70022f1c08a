"""Settling a question's points with those of its statements, blanks, parts and rubric."""

from collections.abc import Sequence
from fractions import Fraction

from qbank.model.numbers import exact
from qbank.model.questions import RubricRow
from qbank.read import keys
from qbank.read.nodes.tree import Node
from qbank.read.reader import Reader

_ZERO, _ONE = Fraction(0), Fraction(1)
_TEXT_FAULTS = ("math-", "figure-", "code-", "table", "right-options", "duplicate-option")


class Budget:
    """`total` is final once the question's rows, if it has any, have been shared or summed."""

    def __init__(self, reader: Reader, node: Node | None, default: Fraction | None) -> None:
        self.reader, self.node = reader, node
        self._before = len(reader.findings)
        self.given = reader.amount(node, "points")
        self.default = default
        self.total = self.given or default or _ONE

    @property
    def is_sound(self) -> bool:
        """A sum means nothing once one of its terms could not be read."""
        since = self.reader.findings[self._before :]
        return all(finding.rule.startswith(_TEXT_FAULTS) for finding in since)

    def share(self, own: Sequence[Fraction | None]) -> list[Fraction]:
        """Rows without points of their own share what is left, or get 1 each."""
        taken = sum(filter(None, own), _ZERO)
        open_rows = own.count(None)
        if not open_rows:
            self.settle(taken, "its rows")
            return list(filter(None, own))
        total = self.given or (None if taken else self.default)
        self.total = total or taken + open_rows
        if self.total <= taken and self.node and self.is_sound:
            message = (
                f"rows with points of their own take {exact(taken)}, leaving none for the rest"
            )
            self.reader.error("points-sum", message, self.node, "raise points, or remove the line")
        each = (self.total - taken) / open_rows
        return [points or each for points in own]

    def settle(self, total: Fraction, what: str) -> None:
        if self.node and self.given and self.given != total and self.is_sound:
            message = f"points is {exact(self.given)}, but {what} add up to {exact(total)}"
            help = f"write {exact(total)}, or remove the line"
            self.reader.error("points-sum", message, self.node, help)
        self.total = total

    def rubric(self, node: Node | None) -> tuple[RubricRow, ...]:
        if node is None:
            return ()
        reader, rows = self.reader, []
        for item in reader.items(node, "rubric"):
            keyed = reader.keyed(item, keys.RUBRIC_ROW, "a rubric row") or {}
            points = reader.amount(keyed.get("points"), "points", signed=True)
            rows.append(
                RubricRow(points=points or _ZERO, text=reader.markdown(keyed.get("for"), "for"))
            )
        earned = sum((row.points for row in rows if row.points > 0), _ZERO)
        if earned != self.total and self.is_sound:
            message = f"the rubric's positive rows add up to {exact(earned)}, "
            message += f"but the question's points are {exact(self.total)}"
            help = f"change a row, or set points: {exact(earned)}" if earned else "change a row"
            reader.error("rubric-sum", message, node, help)
        return tuple(rows)
