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
        self.row_paths: dict[PartPath, str] = {}
        """The id of each option and statement that has one. Its place in the file ends its path."""
        self._add((), question)

    def _add(self, path: PartPath, node: Node) -> None:
        self.nodes[path] = node
        rows = _listed(node, "options") or _listed(node, "statements")
        # A lone statement has no label to print.
        for position, row in enumerate(rows if len(rows) > 1 else ()):
            if id := peek_text(row, "id"):
                self.row_paths[*path, position] = id
        for position, part in enumerate(_listed(node, "parts")):
            if len(path) < limits.PARTS_DEPTH:
                self._add((*path, position), part)

    @property
    def has_vars(self) -> bool:
        return any(peek(node, "vars") or peek(node, "require") for node in self.nodes.values())

    @property
    def has_figures(self) -> bool:
        return any(peek(node, "figures") for node in self.nodes.values())

    def find(self, name: str, here: PartPath) -> PartRef:
        """Among the nearest first: the parts or rows of `here`, its siblings, and so on outwards.

        A part comes before an option or statement of the same id.
        """
        ids = {p: peek_text(node, "id") or str(p[-1] + 1) for p, node in self.nodes.items() if p}
        named = _named(ids, name) or _named(self.row_paths, name)
        for depth in range(len(here), -1, -1):
            for path in named:
                if path[:-1] == here[:depth]:
                    return PartRef(path)
        if len(named) == 1:
            return PartRef(named[0])
        if named:
            raise TextError(
                "unknown-part", f"several parts or options are called {name}", "rename one"
            )
        help = suggest(name, [*ids.values(), *self.row_paths.values()])
        raise TextError("unknown-part", f"no part, option or statement has the id {name}", help)


def _named(ids: dict[PartPath, str], name: str) -> list[PartPath]:
    return [path for path, id in ids.items() if id.lower() == name.lower()]


def _listed(node: Node, key: str) -> tuple[Node, ...]:
    found = peek(node, key)
    is_list = isinstance(found, Collection) and not found.is_mapping
    return found.children[: limits.ROWS] if isinstance(found, Collection) and is_list else ()
