"""YAML as a careful person would type it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from textwrap import wrap
from typing import Any

from qbank.importers.entry import Fields

_LEADING = ("id", "type", "draft", "points", "title", "difficulty", "concepts", "lecture", "tags")
_ORDER = {key: place for place, key in enumerate((*_LEADING, "source", "shuffle", "vars", "text"))}
_ORDER |= {"figures": 99, "rubric": 101, "grading": 102, "solution": 103}
_NEEDS_QUOTES = re.compile(
    r"""^(?:[\s?:,\[\]{}#&*!|>'"%@`=<~]|-(?!\w)|(?i:true|false|yes|no|on|off|null)$)"""
    r"|:(?:\s|$)|\s#|\s$|\t"
)
_SIMPLE = re.compile(r"-?[\w][\w ./+-]{0,40}")


def scalar(text: str) -> str:
    return "'" + text.replace("'", "''") + "'" if not text or _NEEDS_QUOTES.search(text) else text


def comment(text: str) -> list[str]:
    return wrap(text, 96, initial_indent="# ", subsequent_indent="#   ", break_on_hyphens=False)


def question_file(topic: str, questions: Sequence[str]) -> str:
    return f"topic: {scalar(topic)}\nquestions:\n" + "\n".join(questions)


def question(fields: Fields, comments: Iterable[str]) -> str:
    remarks = (f"  {line}" for text in comments for line in comment(text))
    return "\n".join((*remarks, *_item(fields, "  "), ""))


def document(fields: Fields) -> str:
    return "\n".join((*_mapping(fields, ""), ""))


def _mapping(fields: Mapping[str, Any], indent: str) -> Iterator[str]:
    keys = sorted(fields, key=lambda key: _ORDER.get(key, 100)) if "type" in fields else fields
    for key in keys:
        yield from _value(f"{indent}{key}:", fields[key], indent + "  ")


def _item(value: Any, indent: str) -> Iterator[str]:
    if isinstance(value, dict) and value:
        first, *rest = _mapping(value, indent + "  ")
        yield f"{indent}- {first.lstrip()}"
        yield from rest
    else:
        yield from _value(f"{indent}-", value or "", indent + "  ")


def _value(head: str, value: Any, indent: str) -> Iterator[str]:
    if isinstance(value, bool):
        yield f"{head} {str(value).lower()}"
    elif isinstance(value, dict):
        yield head
        yield from _mapping(value, indent)
    elif isinstance(value, list):
        if len(value) < 9 and all(isinstance(v, str) and _SIMPLE.fullmatch(v) for v in value):
            yield f"{head} [{', '.join(map(scalar, value))}]"
            return
        yield head
        for item in value:
            yield from _item(item, indent)
    elif "\n" in value:
        yield f"{head} |"
        yield from (line and indent + line for line in value.strip().split("\n"))
    else:
        yield f"{head} {scalar(value)}"
