"""Moodle's texts with gaps: embedded answers (cloze), and missing words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from html import unescape

from qbank.importers import bodies
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields
from qbank.importers.markup.texts import Html, from_moodle, raw

_START = re.compile(
    r"\{([0-9]{0,9}):(NUMERICAL|NM|SHORTANSWER(?:_C)?|SAC?|MWC?"
    r"|MULTICHOICE(?:_[VH]?S|_[VH])?|MC[VH]?S?|MULTIRESPONSE(?:_H?S|_H)?|MRH?S?):"
)
_ALTERNATIVE = re.compile(
    r"(?:(?P<right>=)|%(?P<weight>-?[0-9]+(?:[.,][0-9]*)?)%)?"
    r"(?P<text>.+?(?<![\\&])(?<!&amp;)(?=[~#}]))(?:#(?P<why>.*?(?<!\\)(?=[~}])))?(?P<end>[~}])",
    re.DOTALL,
)
_END = re.compile(r"(?<!\\)\}|(?<![\\&])(?<!&amp;)~")
_FAILED_GAP = re.compile(r"\{[0-9.,]*:\s*[A-Za-z_]{2,}\s*[:}]")
_WORD_GAP = re.compile(r"\[\[([0-9]{1,6})\]\]")


def mark(name: str) -> str:
    return raw(f"[[{name}]]")


MARK = re.compile(re.escape(mark("gap0")).replace("0", "[0-9]+"))


def numbered_line(number: int) -> str:
    return f"({number})\xa0_____"


def embedded_answers(source: str, text_format: str, entry: Entry) -> Fields:
    pieces: list[str] = []
    blanks: dict[str, Fields] = {}
    done = 0
    while start := _START.search(source, done):
        alternatives = list(_alternatives(source, start.end()))
        if not alternatives or alternatives[-1]["end"] != "}":
            break
        name = f"gap{len(blanks) + 1}"
        blanks[name] = {**_blank(start[2], alternatives, entry), "points": start[1] or "1"}
        pieces += source[done : start.start()], mark(name)
        done = alternatives[-1].end()
    text = "".join(pieces) + source[done:]
    if failed := _FAILED_GAP.search(text):
        entry.flaw(f"Moodle does not read '{failed[0]}' as a gap; make it a blank, or remove it")
    elif not blanks:
        entry.flaw("this cloze has no gap; add its blanks")
    if all(blank["points"] == "1" for blank in blanks.values()):
        for blank in blanks.values():
            del blank["points"]
    return _cloze(from_moodle(text, text_format), blanks)


def _alternatives(source: str, position: int) -> Iterator[re.Match[str]]:
    # Many authors put a ~ before the first alternative too.
    if source.startswith("~", position):
        position += 1
    # Feedback that never ends would be tried anew from each #.
    while _END.search(source, position) and (found := _ALTERNATIVE.match(source, position)):
        yield found
        if found["end"] == "}":
            return
        position = found.end()


def _decoded(text: str) -> str:
    return unescape(text).replace("\\}", "}").replace("\\#", "#").strip()


def _blank(kind: str, alternatives: Sequence[re.Match[str]], entry: Entry) -> Fields:
    answers = [_answer(found, entry) for found in alternatives]
    if kind.startswith("N"):
        numbers = [(a, *a.text.partition(":")) for a in answers]
        return bodies.numeric([replace(a, text=n, tolerance=t) for a, n, _, t in numbers], entry)
    if kind.startswith(("S", "MW")):
        return bodies.short(answers, kind.endswith("C"), entry)
    options = [replace(answer, text=from_moodle(answer.text, "html")) for answer in answers]
    if kind.startswith(("MC", "MULTIC")):
        fields = bodies.choice(options, entry)
    else:
        weighted = any(found["weight"] not in (None, "0") for found in alternatives)
        fields = bodies.multi(_normalised(options, weighted), entry)
    return fields if kind.endswith("S") else {**fields, "shuffle": False}


def _answer(found: re.Match[str], entry: Entry) -> Answer:
    credit = Fraction(1) if found["right"] else bodies.share(found["weight"], entry)
    return Answer(
        text=_decoded(found["text"]),
        credit=credit,
        why=from_moodle(_decoded(found["why"] or ""), "html"),
    )


def _normalised(options: Sequence[Answer], weighted: bool) -> list[Answer]:
    """Moodle scales the gains to 100%, and sets the penalties unless the author gave weights."""
    total = sum(option.credit for option in options if option.credit > 0) or Fraction(1)
    return [
        replace(
            o, credit=o.credit / total if o.credit > 0 else o.credit if weighted else -1 / total
        )
        for o in options
    ]


def _cloze(text: Html, blanks: dict[str, Fields]) -> Fields:
    if all(blank["type"] != "multi" for blank in blanks.values()):
        return {"type": "cloze", "text": text, "blanks": blanks}
    # A blank can't take several ticks, so each gap becomes a numbered part below the text.
    numbers = iter(range(1, len(blanks) + 1))
    text = Html(MARK.sub(lambda _: numbered_line(next(numbers)), text))
    parts = [{**blank, "text": Html(f"({n})")} for n, blank in enumerate(blanks.values(), 1)]
    return {"type": "parts", "text": text, "parts": parts}


def missing_words(
    text: Html, words: Sequence[tuple[Html, str]], shuffle: bool, entry: Entry
) -> Fields:
    """`[[n]]` asks for the nth of `words`, among all of the same group."""
    blanks: dict[str, Fields] = {}

    def gap(found: re.Match[str]) -> str:
        if not 1 <= int(found[1]) <= len(words):
            entry.flaw(f"the gap {found[0]} names no word; make it a blank")
            return found[0]
        right, group = words[int(found[1]) - 1]
        offered = dict.fromkeys(word for word, its_group in words if its_group == group)
        blank = bodies.ticked([(word, word == right) for word in offered], entry)
        name = f"gap{len(blanks) + 1}"
        blanks[name] = blank if shuffle else {**blank, "shuffle": False}
        return mark(name)

    return {"type": "cloze", "text": Html(_WORD_GAP.sub(gap, text)), "blanks": blanks}


def with_word_bank(cloze: Fields) -> Fields:
    """If all drop-downs offer the same plain options, a paper prints those once."""
    choices = {name: blank for name, blank in cloze["blanks"].items() if "options" in blank}
    options = [blank["options"] for blank in choices.values()]
    offers = [[option.get("right") or option.get("wrong") for option in own] for own in options]
    rights = [[option["right"] for option in own if "right" in option] for own in options]
    if (
        not choices
        or any(set(offer) != set(offers[0]) for offer in offers)
        or any(len(right) != 1 for right in rights)
        or any(option.get("why") or "credit" in option for own in options for option in own)
    ):
        return cloze
    for blank, [right] in zip(choices.values(), rights, strict=True):
        del blank["options"]
        blank["answer"] = right
        if "shuffle" in blank:
            cloze["shuffle"] = blank.pop("shuffle")
    return {**cloze, "words": offers[0]}
