"""A first look at a question's labelled equations, so that any of its texts can refer to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from qbank.formula.macros import Macros
from qbank.read.nodes.tree import Node, Scalar
from qbank.read.text.context import Mode, TextContext, TextError
from qbank.read.text.inline import Scanned

_AFTER_THE_EXAM = {"solution", "why", "rubric", "grading"}


class Equations(TextContext):
    """Gathers them as the texts are scanned."""

    def __init__(self, macros: Macros) -> None:
        super().__init__(macros)
        self.count = 0
        self.before: dict[Scalar, int] = {}
        self.numbers: dict[str, list[str]] = {}

    def count_before(self, text: Scalar) -> int:
        return self.before.get(text, 0)

    def find(self, label: str) -> str | None:
        numbers = self.numbers.get(label, [])
        return numbers[0] if len(numbers) == 1 else None

    def report(self, error: TextError) -> None:
        pass

    def value(self, hole: str, mode: Mode, before: str, after: str) -> str:
        return "{1}"

    def equation(self, label: str) -> str:
        return "1"

    def number(self, labels: Sequence[str], tag: str) -> int:
        from qbank.formula.plain import approximate

        self.count += not tag
        printed = approximate(tag).removeprefix("(").removesuffix(")") if tag else str(self.count)
        for label in labels:
            self.numbers.setdefault(label, []).append(printed)
        return self.count


@lru_cache(maxsize=64)
def equations_of(question: Node, macros: Macros, has_vars: bool) -> Equations:
    """Those that students see are counted first, so that their paper skips no number."""
    equations = Equations(macros)
    equations.has_vars = has_vars
    found = sorted(_labelled(question, (False, ())), key=lambda entry: entry[0])
    for text in dict.fromkeys(text for _, text in found):
        equations.before[text] = equations.count
        with suppress(TextError):  # It is reported when the text is read.
            Scanned(text.value, equations)
    return equations


_Rank = tuple[bool, tuple[int, ...]]


def _labelled(node: Node, rank: _Rank) -> Iterator[tuple[_Rank, Scalar]]:
    """The texts with a `\\label`, ranked in the order of printing, whatever that of the keys."""
    is_late, place = rank
    if isinstance(node, Scalar):
        if r"\label" in node.value:
            yield rank, node
    elif node.is_mapping:
        for at, (key, value) in enumerate(node.pairs(), 1):
            name = key.value.lower() if isinstance(key, Scalar) else ""
            step = 0 if name == "text" else at
            if name != "figures":
                yield from _labelled(value, (is_late or name in _AFTER_THE_EXAM, (*place, step)))
    else:
        for at, item in enumerate(node.children):
            yield from _labelled(item, (is_late, (*place, at)))
