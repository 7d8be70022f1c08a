"""The elements of a backup."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from qbank.write.moodle.differences import BACKUP_CODE
from qbank.write.moodle.markup import plain_name

NULL = "$@NULL@$"
HTML = 1
CONTENT_HASH = "\0"
"""Stands in each stamp until the whole backup is known."""

Value = str | int | None | Iterable[Element]
_CUT_ENTITY = re.compile(r"&#?\w*$")


def element(tag: str, id: int | None = None, /, *more: Element, **fields: Value) -> Element:
    """With a child for each field, and then `more`."""
    made = Element(tag) if id is None else Element(tag, id=str(id))
    for name, value in fields.items():
        made.append(child := Element(name))
        if value is None or isinstance(value, str | int):
            child.text = NULL if value is None else str(value)
        else:
            child.extend(value)
    made.extend(more)
    return made


def inert(html: str) -> str:
    """With nothing that a restore would replace."""
    return BACKUP_CODE.sub("$&#64;", html)


def name_within(name: str, length: int = 255) -> str:
    """One character more is a database error."""
    name = inert(plain_name(name))
    return name if len(name) <= length else _CUT_ENTITY.sub("", name[: length - 1]) + "…"
