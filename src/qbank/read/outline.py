"""A first look at a question's parts, so that a text can refer to one that comes later."""

from qbank.model.findings import suggest
from qbank.model.text import PartRef
from qbank.read import limits
from qbank.read.nodes.tree import Collection, Node, peek, peek_text
from qbank.read.text.context import TextError

PartPath = tuple[int, ...]


class Outline:
    def __init__(self, question: Node) -> None:
        self.nodes: dict[PartPath, Node] = {}
        """The question and all its parts, each before its own parts."""
        self._add((), question)

    def _add(self, path: PartPath, node: Node) -> None:
        self.nodes[path] = node
        parts = peek(node, "parts")
        if (
            isinstance(parts, Collection)
            and not parts.is_mapping
            and len(path) < limits.PARTS_DEPTH
        ):
            for position, part in enumerate(parts.children[: limits.ROWS]):
                self._add((*path, position), part)

    @property
    def has_vars(self) -> bool:
        return any(peek(node, "vars") or peek(node, "require") for node in self.nodes.values())

    def find(self, name: str, here: PartPath) -> PartRef:
        """Among the nearest parts first: those of `here`, its siblings, and so on outwards."""
        ids = {p: peek_text(node, "id") or str(p[-1] + 1) for p, node in self.nodes.items() if p}
        named = [path for path, id in ids.items() if id.lower() == name.lower()]
        for depth in range(len(here), -1, -1):
            for path in named:
                if path[:-1] == here[:depth]:
                    return PartRef(path)
        if len(named) == 1:
            return PartRef(named[0])
        if named:
            raise TextError("unknown-part", f"several parts are called {name}", "rename one")
        raise TextError("unknown-part", f"no part has the id {name}", suggest(name, ids.values()))
