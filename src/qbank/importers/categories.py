"""Moodle's categories and tags, in a bank's terms."""

import re
from collections.abc import Iterable

from qbank.importers.entry import Fields
from qbank.model.questions import DIFFICULTIES

_CONTEXT = re.compile(r"\$\w+\$|top")


def topic(category: str) -> tuple[str, ...]:
    # A doubled slash is part of a name, which a topic's level can't hold.
    levels = (" ".join(level.split()) for level in category.replace("//", "-").split("/"))
    return tuple(level for level in levels if level and not _CONTEXT.fullmatch(level))


def labels(tags: Iterable[str]) -> Fields:
    fields: Fields = {}
    for tag in dict.fromkeys(filter(None, map(str.strip, tags))):
        prefix, _, value = (piece.strip() for piece in tag.partition(":"))
        if prefix == "difficulty" and value in DIFFICULTIES:
            fields["difficulty"] = value
        elif value and prefix in ("concept", "lecture"):
            fields.setdefault("concepts" if prefix == "concept" else prefix, []).append(value)
        else:
            fields.setdefault("tags", []).append(tag)
    return fields
