"""Which options a document marks as right. Nothing here guesses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from qbank.importers.entry import Entry
from qbank.importers.numbered.items import Item, Option
from qbank.importers.numbered.labels import STAR, TICK
from qbank.importers.numbered.lines import BOLD, HIGHLIGHT, Line, shared_tags, without_tags, words

_LOOKS = {BOLD: "bold", HIGHLIGHT: "highlighting", "u": "underlining", "i": "italics"}
_LOOKS |= {"font": "colour"}
_SURE = ("a star or tick", "bold", "highlighting")
_STAR_IN_TEXT = "a star in the text"
_LETTERS = re.compile(
    r"(?i:(?:option|choice|letter)s? )?"
    r"(?P<letters>[(\[]?[A-Za-z][)\]]?(?:(?:\s*[,;&+]\s*(?:and )?|\s+(?:and|und|et|y|og)\s+)"
    r"[(\[]?[A-Za-z][)\]]?(?![^\s,;.]))*|[A-H]{2,6}(?=\.?$)|[A-H](?: [A-H])+(?=\.?$))"
    r"(?:$|(?<=[)\]])[.:]?\s*|[.:)]\s+|\.$|\s+[–—-]\s+|\s+(?=\(|[A-Z]{3}:)|,\s+(?=\w\w))"
)


@dataclass(slots=True, kw_only=True)
class Key:
    right: frozenset[int] = frozenset()
    """By place in the list of options."""
    remarks: list[Line] = field(default_factory=list)
    """What an answer line says besides."""


def marks(options: Sequence[Option]) -> dict[str, frozenset[int]]:
    """Each sign or look that sets some options apart from the others."""
    found: dict[str, set[int]] = {}
    for at, option in enumerate(options):
        for name in _marks_of(option):
            found.setdefault(name, set()).add(at)
    # A star and a space before every option is a bullet.
    all_are_keyed = all(option.label.mark not in ("", "* ") for option in options)
    return {
        name: frozenset(places)
        for name, places in found.items()
        if len(places) < len(options) or (name == _SURE[0] and all_are_keyed)
    }


def _marks_of(option: Option) -> set[str]:
    text = words(option.lines)
    names = {_SURE[0]} if option.label.mark or TICK.search(text) else set()
    if text.count("*") == 1 and len(text) > 1 and STAR.search(text):
        names.add(_STAR_IN_TEXT)
    names |= {_LOOKS[tag] for tag in _kinds(shared_tags(option.lines))}
    on_label = _kinds(shared_tags([option.typed.cut(0, option.label.end)]))
    return names | {f"{_LOOKS[tag]} on the letter" for tag in on_label}


def _kinds(tags: set[str]) -> set[str]:
    return {tag.split()[0] for tag in tags} & _LOOKS.keys()


def habits(items: Sequence[Item]) -> set[str]:
    """The marks that say which option is right: the sure ones, and any that most questions have."""
    asked = [item for item in items if item.options]
    counts = Counter(name for item in asked for name in marks(item.options))
    usual = (name for name, count in counts.items() if count > max(1, 0.7 * len(asked)))
    return {*_SURE, *usual}


def key_of(item: Item, trusted: set[str], entry: Entry) -> Key:
    """It also takes the marks out of the options, where they would give the answer away."""
    found = marks(item.options)
    said = {name: places for name, places in found.items() if name in trusted}
    key = Key()
    for number, answer in enumerate(filter(says_something, item.answers)):
        named = _named(answer, item.options, key)
        said["the answer line" if not number else "a second answer"] = named
        if not named:
            entry.flaw(f"the answer '{words(answer)[:60]}' does not name one option; mark it")
    if len(set(said.values())) == 1:
        key.right = next(iter(said.values()))
    elif said and all(said.values()):
        told = (f"{name}: {_letters(places, item.options)}" for name, places in said.items())
        entry.flaw(f"it marks different options as right ({'; '.join(told)}); choose")
    elif found and not said:
        name, places = next(iter(found.items()))
        entry.flaw(
            f"only {name} sets an option apart ({_letters(places, item.options)}); "
            "if that one is right, change its `wrong` to `right` and remove the mark"
        )
    elif not said:
        entry.flaw("nothing says which option is right; change `wrong` to `right` for it")
    if _STAR_IN_TEXT not in trusted and found.get(_STAR_IN_TEXT) == key.right:
        entry.flaw("the right option has a star, which may give it away; remove it or keep it")
    for at, option in enumerate(item.options):
        own = {name for name, places in found.items() if at in places}
        _unmark(
            option, {name for name in own if name in trusted or found[name] == key.right}, trusted
        )
    return key


def says_something(answer: Sequence[Line]) -> bool:
    return bool(words(answer).strip("_.… "))


def _letters(places: frozenset[int], options: Sequence[Option]) -> str:
    return ", ".join(
        chr(ord("A") - 1 + (options[at].label.place or at + 1)) for at in sorted(places)
    )


def _unmark(option: Option, names: set[str], trusted: set[str]) -> None:
    tags = {tag for tag in shared_tags(option.lines) if _LOOKS.get(tag.split()[0]) in names}
    lines = without_tags(option.lines, tags)
    while len(lines) > 1 and lines[-1].is_blank:
        lines.pop()
    for sign in (TICK, STAR) if _STAR_IN_TEXT in names & trusted else (TICK,):
        for at in {0, len(lines) - 1}:
            if found := sign.search(lines[at].text.rstrip()):
                lines[at] = lines[at].without(found)
    option.lines = lines


def _named(answer: Sequence[Line], options: Sequence[Option], key: Key) -> frozenset[int]:
    """By letter or by text; nothing if these differ."""
    first, *more = answer[next(at for at, line in enumerate(answer) if not line.is_blank) :]
    first = first.cut(len(first.text) - len(first.text.lstrip()), len(first.text.rstrip()))
    by_text = _with_text(first.text, options)
    found = _LETTERS.match(first.text)
    letters = re.sub(r"\b(?:and|und|et|y|og)\b", "", found["letters"]).lower() if found else ""
    places = {option.label.place or at + 1: at for at, option in enumerate(options)}
    wanted = [ord(letter) - ord("a") + 1 for letter in re.findall("[a-z]", letters)]
    if not found or not set(wanted) <= places.keys():
        key.remarks += more
        return by_text
    by_letter, rest = frozenset(map(places.__getitem__, wanted)), first.cut(found.end())
    repeated = _with_text(rest.text.strip("()"), options) or _with_text(rest.text, options)
    key.remarks += more if repeated else [rest, *more]
    return by_letter if {by_text, repeated} <= {by_letter, frozenset()} else frozenset()


def _with_text(text: str, options: Sequence[Option]) -> frozenset[int]:
    def bare(text: str) -> str:
        return " ".join(TICK.sub("", text).split()).rstrip(".")

    texts, wanted = [bare(words(option.lines)) for option in options], bare(text)
    short = {"t": "true", "f": "false"}.get(wanted.lower(), wanted.lower())
    same = [at for at, own in enumerate(texts) if own == wanted]
    same = same or [at for at, own in enumerate(texts) if own.lower() in (wanted.lower(), short)]
    return frozenset(same) if len(same) == 1 and wanted.strip("\ufffc") else frozenset()
