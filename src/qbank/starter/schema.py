"""JSON Schema for a bank's files, made from the reader's own table of keys.

It describes a file as an editor's YAML parser sees it: where qbank reads text, that parser may
see a number, a boolean or null.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from qbank.read import keys
from qbank.read.values import FLAGS

Schema = dict[str, Any]
FILE_KINDS = {"questions": "QUESTION_FILE", "blueprint": "BLUEPRINT", "settings": "SETTINGS"}

_SCALAR: Schema = {"type": ["string", "number", "boolean", "null"]}
_NUMBER: Schema = {"type": ["number", "string", "null"]}
_PLAIN_KINDS: dict[str, Schema] = {
    "markdown": _SCALAR,
    "text": _SCALAR,
    "number": _NUMBER,
    "whole": _NUMBER,
    "names": {"type": [*_SCALAR["type"], "array"], "items": _SCALAR},
    "data": {"type": [*_NUMBER["type"], "array", "object"]},
    "texts": {"type": ["object", "null"]},
}
# Keys ignore case, which `required` can't say: a mapping with such a key is let off.
_HAS_CAPITALS: Schema = {"not": {"propertyNames": {"pattern": "^[^A-Z]*$"}}}
_TYPED_TABLES = ("QUESTION", "PART", "BLANK")


def schema_text(kind: str | None = None) -> str:
    """For one of `FILE_KINDS`, or for any of them."""
    builder = _Builder()
    roots = [builder.reference(FILE_KINDS[name]) for name in ([kind] if kind else FILE_KINDS)]
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"qbank {kind or 'file'}",
        "anyOf": roots,
        "definitions": dict(sorted(builder.definitions.items())),
    }
    return json.dumps(schema, indent=1) + "\n"


def _any_case(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for this."""
    spelled = ("".join(f"[{c.upper()}{c}]" if c.isalpha() else c for c in word) for word in words)
    return f"^({'|'.join(spelled)})$"


def _word(words: tuple[str, ...]) -> Schema:
    """The list feeds completion, and the pattern lets `Hard` pass."""
    return {"anyOf": [{"enum": list(words)}, {"type": "string", "pattern": _any_case(words)}]}


def _only(names: Iterable[str]) -> Schema:
    return {"patternProperties": {_any_case(names): {}}, "additionalProperties": False}


class _Builder:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def reference(self, name: str) -> Schema:
        if name not in self.definitions:
            self.definitions[name] = {}  # Parts hold parts, and filters hold filters.
            self.definitions[name] = self._definition(name)
        return {"$ref": f"#/definitions/{name}"}

    def _definition(self, name: str) -> Schema:
        if name == "QUESTION_FILE":
            return {"anyOf": [self.reference("FILE"), self._kind("list of QUESTION")]}
        table: keys.Keys = getattr(keys, name)
        schema = {"type": "object", **self._properties(table)}
        if name in _TYPED_TABLES:
            return schema | {"allOf": [self._own(table, kind) for kind in table["type"].words]}
        if name == "BOUNDS":
            schema["type"] = ["object", *_NUMBER["type"]]
        if name == "STATEMENT":
            # Some parsers hand over the key `true` as a boolean, which only this form lets pass.
            message = f"A statement takes only {', '.join(table)}."
            names = {"pattern": _any_case(table), "patternErrorMessage": message}
            return schema | {"propertyNames": names}
        return schema | _only(table)

    def _own(self, shared: keys.Keys, kind: str) -> Schema:
        own = keys.OWN_KEYS[kind]
        if shared is keys.BLANK and kind == "choice":  # It has either options or a word.
            own = {n: replace(key, required=False) for n, key in (own | keys.WORD_BLANK).items()}
        is_kind = {"type": "string", "pattern": _any_case((kind,))}
        return {
            "if": {"properties": {"type": is_kind}, "required": ["type"]},
            "then": self._properties(own) | _only(shared | own),
        }

    def _properties(self, table: keys.Keys) -> Schema:
        schema: Schema = {
            "properties": {name: self._value(name, key) for name, key in table.items()}
        }
        if required := [name for name, key in table.items() if key.required]:
            schema["if"] = _HAS_CAPITALS
            schema["else"] = {"required": required}
        return schema

    def _value(self, name: str, key: keys.Key) -> Schema:
        if key.words:
            schema = _word(key.words)
        elif name == "not":
            schema = {"anyOf": [self.reference("FILTER"), self._kind("list of FILTER")]}
        else:
            schema = self._kind(key.kind)
        # In draft 7, whatever stands beside a $ref is ignored.
        return {"description": key.about, **({"allOf": [schema]} if "$ref" in schema else schema)}

    def _kind(self, kind: str) -> Schema:
        outer, _, inner = kind.partition(" of ")
        if outer == "list":
            return {"type": "array", "items": self._kind(inner)}
        if outer == "map":
            return {"type": "object", "additionalProperties": self._kind(inner)}
        if kind == "scoring":
            named = _word(("partial", "all"))
            return {"anyOf": [named, self._kind("list of text"), self.reference("SCORING")]}
        if kind == "flag":
            return {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": _any_case(FLAGS)}]}
        return _PLAIN_KINDS.get(kind) or self.reference(kind)
