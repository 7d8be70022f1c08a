"""Undoing what `qbank export moodle` does to fit a question into Moodle's types."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from qbank.importers import bodies, gaps
from qbank.importers.entry import Entry, Fields
from qbank.importers.markup.texts import EMPTY, Html, has_content, joined, words_of
from qbank.importers.moodle import own_html
from qbank.model.languages import LANGUAGES, language
from qbank.model.numbers import exact


def _translations(key: str) -> list[str]:
    return [language(code).words[key] for code in LANGUAGES]


def _any_language(*keys: str) -> str:
    phrases = (re.escape(phrase) for key in keys for phrase in _translations(key))
    return "(?:" + "|".join(phrases) + ")"


WRAPPER = '<span class="nolink">'
_CODE = re.compile(r"([\w.-]+)(?::(v[0-9]+))?(?::([0-9]{1,3}(?:\.[0-9]{1,3}){0,3}))?")
_PART_LABEL = re.compile(r"<p><b>[\w()]+(?:</b> |</b></p>| )")
_RUBRIC_ROW = re.compile(r"<li><b>([−-]?[0-9.,/]+) [^<]*</b>: (.*?)</li>(?=<li><b>|$)", re.DOTALL)
_SET_MARK = re.compile(r"^[^:\[]* \[[^]0-9]+([0-9][0-9.]*)[^]0-9]*\]")
"""The first release put `[set the mark to 2.5]` in the name of some clozes."""
_OWN_LEVEL = re.compile(rf".* \({_any_language('category_parts', 'category_numbers')}\)")
_ANSWER_LINE = re.compile(rf"<p>{_any_language('answer')}: .*?</p>", re.DOTALL)
_UNIT = re.compile(rf"{_any_language('answer_unit')}: (.*)", re.DOTALL)
_WORD_BANK = re.compile(_any_language("word_bank"))
_REFERENCE = re.compile(rf"({_any_language('concepts')})?(?:{_any_language('source')})?: (.*)")
_VERDICTS = set(zip(_translations("true"), _translations("false"), strict=True))
_OF_THE_WHOLE = ("difficulty", "tags", "concepts", "lecture", "source", "secret")
_OF_A_CLOZE = (*_OF_THE_WHOLE, "text", "solution")
_BLANK_TYPES = ("choice", "short", "numeric")
_BOX_FILLER = "-9.9999999999999e+299"
"""A wrong answer that only sets the width of a gap."""


def restored(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Other programs' questions pass unchanged."""
    for key, group in groupby(entries, _owner):
        pieces = list(group)
        if not key:
            yield from pieces
            continue
        for piece in pieces:
            _restore(piece)
        first, (id, version, topic) = pieces[0], key
        whole = _joined_parts(pieces) if len(pieces) > 1 or _position(first) else first
        whole.code = f"{id}-{version}" if version else id
        whole.topic = _topic(topic)
        if version:
            whole.note("each set of random numbers is a question of its own")
            whole.group = id
        yield whole


def _owner(entry: Entry) -> tuple[str, str, tuple[str, ...]] | None:
    code = _CODE.fullmatch(entry.code)
    texts = (entry.fields, *entry.fields.get("statements", ()))
    ours = any(
        t.get(key, "").startswith(WRAPPER) for t in texts for key in ("text", "true", "false")
    )
    if not (code and ours and "difficulty" in entry.fields and code[1] in entry.name):
        return None
    return code[1], code[2] or "", entry.topic


def _position(entry: Entry) -> tuple[str, ...]:
    code = _CODE.fullmatch(entry.code)
    return tuple(code[3].split(".")) if code and code[3] else ()


def _topic(category: tuple[str, ...]) -> tuple[str, ...]:
    """Without the course above it, and without the levels made for one question."""
    own = next((at for at, level in enumerate(category) if _OWN_LEVEL.fullmatch(level)), None)
    return category[1:own]


def _restore(entry: Entry) -> None:
    fields = entry.fields
    holder = fields["statements"][0] if fields["type"] == "truefalse" else fields
    key = next(key for key in ("text", "true", "false") if key in holder)
    asides, text = own_html.asides(holder[key])
    if fields["type"] in ("cloze", "parts"):
        text = own_html.without_blank_labels(text)
    if _position(entry):
        text = Html(_PART_LABEL.sub(_without_label, text, 1))
    holder[key] = text
    _restore_labels(fields)
    if mark := _SET_MARK.search(entry.name):
        _rescale(fields, bodies.points(mark[1])["points"])
    for gap in fields.get("parts") or fields.get("blanks", {}).values():
        if gap["type"] == "numeric":
            gap["also"] = [other for other in gap["also"] if other["answer"] != _BOX_FILLER]
    match fields["type"]:
        case "numeric":
            _restore_numeric(fields, asides)
        case "cloze":
            _restore_statements(fields)
            _restore_words(fields, asides)
            for key in ("text", "solution"):
                fields[key] = own_html.without_bare_rows(fields[key])
        case "matching":
            _restore_sides(fields)
        case "ordering":
            _restore_items(fields)
        case "open":
            _restore_rubric(fields)
        case "parts" if len(fields["parts"]) == 1:
            # Select-all with more options than Moodle has credits for.
            text = Html(fields["text"].replace(gaps.numbered_line(1), ""))
            fields |= {**fields.pop("parts")[0], "text": text}
    if fields["type"] in _BLANK_TYPES and own_html.count_lines(fields["text"]) == 1:
        blank = {key: fields.pop(key) for key in list(fields) if key not in _OF_A_CLOZE}
        _make_cloze(fields, [blank])


def _make_cloze(fields: Fields, blanks: Sequence[Fields]) -> None:
    """Of blanks that were asked apart from their text, as their points are no whole numbers."""
    named = {f"gap{number}": blank for number, blank in enumerate(blanks, 1)}
    text = own_html.without_blank_labels(fields["text"], map(gaps.mark, named))
    fields |= {"type": "cloze", "text": text, "blanks": named}


def _without_label(label: re.Match[str]) -> str:
    return "" if label[0].endswith("</p>") else "<p>" if "</b>" in label[0] else "<p><b>"


def _restore_labels(fields: Fields) -> None:
    tags = fields.get("tags", [])
    if "secret" in tags:
        tags.remove("secret")
        fields["secret"] = True
    if fields["difficulty"] == "medium":
        del fields["difficulty"]
    asides, fields["solution"] = own_html.asides(fields["solution"])
    for aside in asides:
        for found in filter(None, map(_REFERENCE.fullmatch, words_of(aside).split(" · "))):
            if found[1]:
                listed = f", {found[2].replace(' , ', ', ')},"
                fields["concepts"] = [tag for tag in tags if f", {tag}," in listed]
                fields["tags"] = [tag for tag in tags if tag not in fields["concepts"]]
            else:
                fields["source"] = found[2]


def _rescale(fields: Fields, total: str) -> None:
    """A cloze's weights are whole numbers, and its name says what they should add up to."""
    rows = fields.get("parts") or list(fields.get("blanks", {}).values())
    weights = [Fraction(row.get("points", 1)) for row in rows]
    if all(weights) and re.fullmatch("[0-9./]+", total):
        for row, weight in zip(rows, weights, strict=True):
            row["points"] = exact(Fraction(total) * weight / sum(weights))


def _restore_numeric(fields: Fields, asides: Sequence[str]) -> None:
    fields["solution"] = Html(_ANSWER_LINE.sub("", fields["solution"], 1))
    if unit := next(filter(None, (_UNIT.fullmatch(a.split(" · ")[0]) for a in asides)), None):
        fields["unit"] = Html(unit[1])


def _restore_statements(fields: Fields) -> None:
    rows, text = own_html.rows(fields["text"])
    told, solution = own_html.rows(fields["solution"])
    blanks = fields["blanks"]
    if not len(rows) == len(told) == len(blanks):
        return
    statements = []
    for (name, blank), (_, asked), (_, why) in zip(blanks.items(), rows, told, strict=True):
        options = blank.get("options", [])
        words = tuple(words_of(option.get("right") or option.get("wrong")) for option in options)
        if words not in _VERDICTS or not asked.endswith(gaps.mark(name)):
            return
        statement = Html(asked.removesuffix(gaps.mark(name)))
        row = {"true" if "right" in options[0] else "false": statement}
        statements.append({**row, "why": Html(why.partition("</b>")[2])})
        statements[-1] |= {key: blank[key] for key in ("points",) if key in blank}
    del fields["blanks"]
    fields |= {"type": "truefalse", "text": text, "statements": statements, "solution": solution}


def _restore_words(fields: Fields, asides: Sequence[str]) -> None:
    """A word bank was a line of small print, or a list with letters if it held formulas."""
    blanks = fields.get("blanks", {}).values()
    options = [option for blank in blanks for option in blank.get("options", ())]
    sides = [(option, "right" if "right" in option else "wrong") for option in options]
    rows, text = own_html.rows(fields["text"])
    meanings = {label: row for label, row in rows if has_content(row)}
    if sides and {words_of(option[side]) for option, side in sides} == set(meanings):
        fields["text"] = text
        for option, side in sides:
            option[side] = meanings[words_of(option[side])]
    elif not any(map(_WORD_BANK.match, asides)):
        return
    fields |= gaps.with_word_bank(fields)


def _restore_items(fields: Fields) -> None:
    rows, text = own_html.rows(fields["text"])
    meanings, letters = dict(rows), list(map(words_of, fields["items"]))
    if set(letters) == set(meanings):
        fields |= {"text": text, "items": [meanings[letter] for letter in letters]}


def _restore_sides(fields: Fields) -> None:
    """A drop-down can't show a formula, so it offers letters that a list explains."""
    for pair in fields["pairs"]:
        for _, left in own_html.rows(pair["left"])[0]:
            pair["left"] = left
    rows, text = own_html.rows(fields["text"])
    meanings = dict(rows)
    if rows and {*(pair["right"] for pair in fields["pairs"]), *fields["extra"]} == set(meanings):
        fields["text"], fields["extra"] = text, [meanings[letter] for letter in fields["extra"]]
        for pair in fields["pairs"]:
            pair["right"] = meanings[pair["right"]]


def _restore_rubric(fields: Fields) -> None:
    if "rubric" not in fields:
        return
    [guide] = fields["rubric"]
    listed, _, rest = guide["for"].partition("<ul>")[2].partition("</ul>")
    rows = [
        {"points": points.replace("−", "-").replace(",", "."), "for": Html(text)}
        for points, text in _RUBRIC_ROW.findall(listed)
    ]
    earned = sum(max(0, bodies.number(row["points"]) or 0) for row in rows)
    if "<ul>" not in listed and earned == bodies.number(guide["points"]):
        before = guide["for"].partition("<ul>")[0]
        fields |= {"rubric": rows, "grading": joined(before, rest)}
    elif not rows and has_content(fields["solution"]):
        fields["grading"] = fields.pop("rubric")[0]["for"]


def _joined_parts(pieces: Sequence[Entry]) -> Entry:
    whole = replace(pieces[0], fields={"type": "parts", "parts": []}, flaws=[], notes=[], count=0)
    made: dict[tuple[str, ...], Fields] = {(): whole.fields}

    def parts_at(position: tuple[str, ...]) -> Fields:
        if position not in made:
            made[position] = {"type": "parts", "parts": []}
            parts_at(position[:-1])["parts"].append(made[position])
        return made[position]

    for piece in pieces:
        fields, position = piece.fields, _position(piece)
        whole.fields |= {key: fields.pop(key) for key in _OF_THE_WHOLE if key in fields}
        if bodies.DESCRIPTION in piece.flaws:
            piece.flaws.remove(bodies.DESCRIPTION)
            stem = parts_at(position)
            stem["text"] = joined(stem.get("text", EMPTY), fields["text"])
        else:
            parts_at(position[:-1])["parts"].append(fields)
        whole.images = whole.images | piece.images
        whole.flaws += piece.flaws
        whole.notes += piece.notes
        whole.count += 1
    for fields in reversed(made.values()):
        _rejoin_rows(fields)
    return whole


def _rejoin_rows(fields: Fields) -> None:
    """Blanks and statements that had to become questions of their own."""
    parts = fields["parts"]
    if own_html.count_lines(fields.get("text", EMPTY)) == len(parts):
        # One whose credits only a gap can give is a cloze by itself.
        blanks = [part["blanks"]["gap1"] if "blanks" in part else part for part in parts]
        fields["solution"] = joined(*(part.pop("solution") for part in parts))
        for part in parts:
            del part["text"]
        _make_cloze(fields, blanks)
    elif len(parts) > 1 and all(len(part.get("statements", ())) == 1 for part in parts):
        rows = [
            part["statements"][0]
            | {
                "points": part["points"],
                "why": joined(part["statements"][0]["why"], part["solution"]),
            }
            for part in parts
        ]
        fields |= {"type": "truefalse", "statements": rows}
    else:
        return
    del fields["parts"]
