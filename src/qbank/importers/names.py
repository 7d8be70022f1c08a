"""Ids and file names that people can read, and that the same source always gets."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from qbank.importers.entry import Entry
from qbank.importers.markup.texts import MATH, RAW_END, RAW_START, words_of
from qbank.read.limits import ID_LENGTH

_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "đ": "d", "ł": "l", "'": "", "’": ""})
_VALID_ID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9._-]{{0,{ID_LENGTH - 1}}}")
_LARGEST_GROUP = 200
_COUNTER = re.compile(r"(?:q|question|frage|pregunta)?[-0-9]*")
_NOT_WORDS = re.compile(f"{RAW_START}[^{RAW_END}]*{RAW_END}|\\\\[A-Za-z]+")
_RESERVED_FILES = re.compile(r"qbank|con|prn|aux|nul|(?:com|lpt)[0-9]")


def slug(text: str, length: int = 40) -> str:
    letters = unicodedata.normalize("NFKD", text[: 20 * length].casefold().translate(_LETTERS))
    unaccented = letters if letters.isascii() else re.sub("[\u0300-\u036f]", "", letters)
    words = "-".join(re.findall("[a-z0-9]+", unaccented))
    return words if len(words) <= length else words[: length + 1].rsplit("-", 1)[0][:length]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]


def file_stem(topic: Sequence[str]) -> str:
    name = "/".join(topic)
    stem = slug(name, 60) or f"topic-{digest(name)}"
    return f"{stem}-questions" if _RESERVED_FILES.fullmatch(stem) else stem


def free(name: str, taken: dict[str, int]) -> str:
    """`name`, or it with a number. `taken` holds the last number tried for each name."""
    found = name
    while found.lower() in taken:
        taken[name.lower()] += 1
        found = f"{name}-{taken[name.lower()]}"
    taken[found.lower()] = 1
    return found


def assign_ids(entries: Sequence[Entry], used: Iterable[str]) -> None:
    """Equal names are told apart by content, so an id outlasts the removal of another question."""
    taken = {name.lower(): 1 for name in used}
    wanted = [_wanted(entry) for entry in entries]
    counts = Counter(name.lower() for name in wanted)
    for entry, name in sorted(zip(entries, wanted, strict=True), key=lambda pair: not pair[0].code):
        if counts[name.lower()] > 1 and (name != entry.code or name.lower() in taken):
            content = digest(repr(entry.fields))
            name = f"{name.removesuffix(f'-{content}')[: ID_LENGTH - 7]}-{content}"
        entry.id = free(name[: ID_LENGTH - 7] if name.lower() in taken else name, taken)


def mark_conflicts(entries: Sequence[Entry]) -> None:
    """Once they have ids. In a larger group, the lists would outgrow the questions."""
    groups: dict[tuple[Path, str], list[Entry]] = {}
    for entry in entries:
        if entry.group:
            groups.setdefault((entry.path, entry.group), []).append(entry)
    for group in groups.values():
        for at, entry in enumerate(group if len(group) <= _LARGEST_GROUP else ()):
            entry.fields["conflicts"] = [other.id for other in group[:at] if not other.flaws]


def _wanted(entry: Entry) -> str:
    if _VALID_ID.fullmatch(entry.code):
        return entry.code
    name = slug(entry.code or entry.name)
    topic = slug(entry.topic[-1], 24) or "q"
    if name:
        return f"{topic}-{name}" if _COUNTER.fullmatch(name) else name
    fields = entry.fields
    rows = fields.get("statements") or fields.get("parts") or [{}]
    texts = (fields.get("title"), fields.get("text"), *map(rows[0].get, ("true", "false", "text")))
    text = words_of(next(filter(None, texts), "")[:1000])
    name = slug(_NOT_WORDS.sub(" ", MATH.sub(" ", text)))
    return name if len(name) > 3 else f"{topic}-{digest(repr(fields))}"
