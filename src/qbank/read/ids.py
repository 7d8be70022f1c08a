"""The ids of banks, questions, parts and statements."""

import re
from collections.abc import Iterable

from qbank.model.findings import suggest
from qbank.model.questions import Question
from qbank.model.source import Span
from qbank.read import limits
from qbank.read.nodes.tree import Node
from qbank.read.values import Values

ID = re.compile(r"[\w.-]+")


def read_id(reader: Values, node: Node | None) -> str | None:
    id = reader.name(node, "id")
    if node and id and not ID.fullmatch(id):
        help = f"write {'-'.join(ID.findall(id)) or 'a-name'}"
        reader.error("bad-id", "an id takes only letters, digits and - _ .", node, help)
    elif node and id and len(id) > limits.ID_LENGTH:
        message = f"an id takes at most {limits.ID_LENGTH} characters"
        reader.error("bad-id", message, node, "shorten it")
    return id


def check_unique(reader: Values, ids: Iterable[str], spans: Iterable[Span]) -> None:
    seen: dict[str, Span] = {}
    for id, span in zip(ids, spans, strict=False):
        if first := seen.get(id.casefold()):
            file = "" if first.path == span.path else f" of {first.path.name}"
            message = f"the id {id} is taken, on line {first.line}{file}"
            reader.error("duplicate-id", message, span, "rename one; letter case does not count")
        elif id:
            seen[id.casefold()] = span


class KnownIds:
    """`questions` is None if some of the bank's files could not be read: any id may then exist."""

    def __init__(self, questions: Iterable[Question] | None) -> None:
        self.is_complete = questions is not None
        drafts_first = sorted(questions or (), key=lambda question: not question.draft)
        self.spellings = {question.id.casefold(): question.id for question in drafts_first}

    def resolve(self, reader: Values, node: Node | None, what: str) -> tuple[str, ...]:
        """The listed ids, as their owners spell them."""
        found: dict[str, None] = {}
        for name, place in reader.names(node, what).items():
            if name.casefold() in self.spellings:
                found[self.spellings[name.casefold()]] = None
            elif self.is_complete:
                help = suggest(name, self.spellings.values())
                reader.error("unknown-id", f"no question has the id {name}", place, help)
        return tuple(found)
