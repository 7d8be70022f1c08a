"""One page on writing questions, made from what the reader and the linter declare."""

import re
from collections.abc import Iterator

from qbank.linter.catalogue import RULES
from qbank.read import keys
from qbank.read.vars.functions import CONSTANTS, DRAWS, FUNCTIONS, Function
from qbank.starter.project import starter_file

_FIRST_SENTENCE = re.compile(r'(?:`[^`]*`|"[^"]*"|[^.])*\.')


def format_guide() -> str:
    """Markdown, to hand to a language model that is to draft questions."""
    stops = (rule for rule in RULES if rule.stops)
    return starter_file("guide.md").format(
        example=starter_file("guide.yaml").strip(),
        keys="\n".join(_key_lines()),
        draws=_calls(DRAWS),
        functions=_calls(FUNCTIONS),
        constants=" and ".join(CONSTANTS),
        stops="\n".join(f"- {rule.name}: {_first_sentence(rule.reason)}" for rule in stops),
    )


def _key_lines() -> Iterator[str]:
    tables = [("A question", keys.QUESTION), ("A file", keys.FILE)]
    tables += [(f"Type {kind} adds", own) for kind, own in keys.OWN_KEYS.items() if own]
    titles = {"PART", "QUESTION"}
    explained: set[keys.Key] = set()
    for title, table in tables:
        yield f"- **{title}**: " + "; ".join(_key(*entry, explained) for entry in table.items())
        for name in filter(None, map(_table_name, table.values())):
            if name not in titles:
                titles.add(name)
                tables.append((name, getattr(keys, name)))
    only_whole = ", ".join(name for name in keys.QUESTION if name not in keys.PART)
    yield f"- **PART**: as a question, but without {only_whole}"


def _key(name: str, key: keys.Key, explained: set[keys.Key]) -> str:
    shape = key.kind if _table_name(key) else "|".join(key.words)
    about = "" if key in explained else f" {key.about.removesuffix('.')}"
    explained.add(key)
    return f"`{name}`" + ("*" if key.required else "") + (f" ({shape})" if shape else "") + about


def _table_name(key: keys.Key) -> str | None:
    name = key.kind.rpartition(" ")[2]
    return name if name.isupper() else None


def _calls(functions: dict[str, Function]) -> str:
    """Each in its longest form."""
    return " ".join(
        re.findall(rf"{name}\(.*?\)", function.usage)[-1] for name, function in functions.items()
    )


def _first_sentence(text: str) -> str:
    found = _FIRST_SENTENCE.match(" ".join(text.split()))
    return found[0] if found else text
