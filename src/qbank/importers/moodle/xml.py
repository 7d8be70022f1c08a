"""Moodle XML."""

import re
from collections.abc import Iterator
from fractions import Fraction
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from qbank.importers import bodies, categories, gaps
from qbank.importers.archive import parse_xml
from qbank.importers.bodies import Answer
from qbank.importers.entry import Entry, Fields, ImportJob
from qbank.importers.figures import MOODLE_FILE, decoded
from qbank.importers.files import (
    MAX_FILE_BYTES,
    MAX_QUESTIONS,
    check_count,
    check_markup,
    cleaned,
    read_bytes,
    read_text,
)
from qbank.importers.formats import WHAT_IS_READ
from qbank.importers.markup.elements import Element
from qbank.importers.markup.texts import EMPTY, Html, from_moodle, has_content, joined, labelled
from qbank.importers.moodle import calculated, own_export
from qbank.importers.moodle.languages import in_one_language
from qbank.model.findings import QbankError
from qbank.model.numbers import exact, exponent, rounded
from qbank.model.units import spellings

_DECLARATION = re.compile(r"\s*<\?xml[^>]*>")
_FILE = re.compile(rf"{MOODLE_FILE}([^\"'<>?)]+)")
_OVERALL_FEEDBACK = {
    "correctfeedback": "If right:",
    "partiallycorrectfeedback": "If partly right:",
    "incorrectfeedback": "If wrong:",
    "hint": "Hint:",
}


def read(path: Path, job: ImportJob) -> Iterator[Entry]:
    root = _root(path, job)
    if str(root.tag).endswith("questestinterop"):
        from qbank.importers.canvas import package

        return package.read(path, job)
    if root.tag != "quiz":
        raise QbankError(
            f"{path}: this is not Moodle XML, which starts with <quiz>; {WHAT_IS_READ}"
        )
    topic: tuple[str, ...] = ()
    entries = []
    for element in root.iterchildren("question"):
        if element.get("type") == "category":
            topic = categories.topic(unescape(_plain(element, "category/text")))
            if has_content(_plain(element, "info/text")):
                job.notes.append(f"{path}: the description of '{'/'.join(topic)}' is left out")
            continue
        entry = Entry(
            path=path,
            line=element.sourceline or 1,
            code=_plain(element, "idnumber"),
            topic=topic,
        )
        for text in element.iter("text"):
            text.text = in_one_language(text.text or "", job.source_language, entry)
        entry.name = unescape(_plain(element, "name/text"))
        entry.fields = _Question(element, entry).fields()
        entries.append(entry)
        check_count(path, len(entries), MAX_QUESTIONS, "questions")
    return own_export.restored(entries)


def _root(path: Path, job: ImportJob) -> Element:
    content = read_bytes(path)
    if job.encoding:
        text = read_text(path, job.encoding, MAX_FILE_BYTES)
        content = (_DECLARATION.sub("", text, 1) if _DECLARATION.match(text) else text).encode()
    return parse_xml(path, content)


def _plain(element: Element, path: str, default: str = "") -> str:
    found = element.find(path)
    if found is None:
        return default
    # Files written by hand often hold HTML that is not escaped.
    inner = "".join(etree.tostring(child, encoding="unicode") for child in found)
    return cleaned(escape(found.text or "") + inner if inner else found.text or "").strip()


class _Question:
    def __init__(self, element: Element, entry: Entry) -> None:
        self.element = element
        self.entry = entry
        self.type = element.get("type", "")
        self.stem = element.find("questiontext")
        self.format = "html" if self.stem is None else self.stem.get("format", "html")

    def fields(self) -> Fields:
        body = self._body()
        if body is None:
            self.entry.left_out = f"the type {self.type or '(none)'} has no counterpart"
            return {}
        overall = (
            labelled(label, bodies.unless_stock(text))
            for tag, label in _OVERALL_FEEDBACK.items()
            for text in map(self._rich, self.element.findall(tag))
        )
        general = self._rich(self.element.find("generalfeedback"))
        body["solution"] = joined(general, body.get("solution", EMPTY), *overall)
        if self.type not in ("cloze", "multianswer", "description"):
            body |= bodies.points(self._setting("defaultgrade", "1"))
        if self._setting("hidden") == "1":
            self.entry.flaw("it was hidden (deleted) in Moodle; delete it here too, or use it")
        if self.type.startswith("calculated"):
            body = calculated.with_vars(body, self.element, self.entry)
        tags = self.element.iterfind("tags/tag")
        return body | categories.labels(_plain(tag, "text") for tag in tags)

    def _setting(self, tag: str, default: str = "") -> str:
        return _plain(self.element, tag) or default

    def _flag(self, tag: str, default: bool) -> bool:
        return _plain(self.element, tag, str(int(default))) not in ("false", "0", "")

    def _source(self, element: Element | None) -> str:
        """The text, with its files noted. Two fields may each have a file of the same name."""
        if element is None:
            return ""
        text = _plain(element, "text")
        check_markup(self.entry.path, self.entry.line, text)
        renamed = {}
        for file in element.iterchildren("file"):
            name = key = file.get("path", "/") + file.get("name", "")
            content = decoded(file.text or "")
            if self.entry.images.setdefault(MOODLE_FILE + name, content) != content:
                renamed[name] = key = f"/{len(self.entry.images)}{name}"
                self.entry.images[MOODLE_FILE + key] = content
        if renamed:
            return _FILE.sub(
                lambda m: MOODLE_FILE + quote(renamed.get(unquote(m[1]), unquote(m[1]))), text
            )
        return text

    def _rich(self, element: Element | None) -> Html:
        source = self._source(element)
        if element is None or not source:
            return EMPTY
        return from_moodle(source, element.get("format", self.format))

    def _stem_source(self) -> str:
        source = self._source(self.stem)
        # Moodle 1.9 kept one image beside the text.
        if name := self._setting("image"):
            if content := self._setting("image_base64"):
                self.entry.images[name] = decoded(content)
            source += f' <img src="{escape(name)}">'
        return source

    def _answers(self, typed: bool) -> list[Answer]:
        return [
            Answer(
                text=_plain(answer, "text") if typed else self._rich(answer),
                credit=self._credit(answer),
                why=self._rich(answer.find("feedback")),
                tolerance=_plain(answer, "tolerance"),
            )
            for answer in self.element.iterchildren("answer")
        ]

    def _credit(self, answer: Element) -> Fraction:
        if (old_style := bodies.number(_plain(answer, "fraction"))) is not None:
            return old_style
        return bodies.share(answer.get("fraction", "0"), self.entry)

    def _shuffled(self, body: Fields, default: bool) -> Fields:
        return body if self._flag("shuffleanswers", default) else {**body, "shuffle": False}

    def _body(self) -> Fields | None:
        entry, source = self.entry, self._stem_source()
        if self.type in ("cloze", "multianswer"):
            return gaps.embedded_answers(source, self.format, entry)
        text = from_moodle(source, self.format)
        match self.type:
            case "multichoice" | "calculatedmulti":
                kind = bodies.choice if self._flag("single", True) else bodies.multi
                options = [a for a in self._answers(False) if a.credit or has_content(a.text)]
                body = self._shuffled(kind(options, entry), False)
            case "truefalse":
                return self._true_false(text)
            case "shortanswer":
                body = bodies.short(self._answers(True), self._flag("usecase", False), entry)
            case "numerical":
                body = bodies.numeric(self._answers(True), entry) | self._unit()
            case "calculated" | "calculatedsimple":
                body = calculated.numeric(self._answers(True), self.element, entry) | self._unit()
            case "matching" | "match" | "ddmatch":
                body = self._shuffled(bodies.matching(list(self._pairs())), True)
            case "gapselect" | "ddwtos":
                shuffle = self._flag("shuffleanswers", True)
                body = gaps.missing_words(text, list(self._words()), shuffle, entry)
                is_ours = text.startswith(own_export.WRAPPER)
                return body if is_ours or len(body["blanks"]) < 2 else gaps.with_word_bank(body)
            case "ordering":
                body = self._ordering()
            case "essay":
                body = self._essay()
                # Students saw it in the answer box, and the text may rely on it.
                if has_content(template := self._rich(self.element.find("responsetemplate"))):
                    entry.note("the text that the answer box started with now ends the question")
                    text = joined(text, template)
            case "description":
                body = bodies.description(entry)
            case _:
                return None
        return {**body, "text": text}

    def _true_false(self, text: Html) -> Fields:
        answers = self._answers(True)
        true = False
        for index, answer in enumerate(answers):
            # As in Moodle: the last answer decides, and without these words the first is "true".
            says_true = answer.text == "true" or (answer.text != "false" and not index)
            true = (answer.credit == 1) == says_true
        if [answer.credit for answer in answers].count(Fraction(1)) != 1:
            self.entry.flaw("it does not name one right answer; check true or false")
        elif any(a.text.lower() == str(not true).lower() and a.credit == 1 for a in answers):
            self.entry.flaw("Moodle reads its answers the other way round; check true or false")
        elif any(answer.credit not in (0, 1) for answer in answers):
            self.entry.note("the wrong answer earns 0%, as it does in Moodle")
        if_right = joined(*(answer.why for answer in answers if answer.credit == 1))
        if_wrong = joined(*(answer.why for answer in answers if answer.credit != 1))
        return bodies.true_false(text, true, bodies.verdict_reasons(if_right, if_wrong))

    def _unit(self) -> Fields:
        units = {
            _plain(unit, "unit_name"): bodies.number(_plain(unit, "multiplier", "1"))
            for unit in self.element.iterfind("units/unit")
        }
        if not units:
            return {}
        main = next((name for name, factor in units.items() if factor == 1), "")
        if self._setting("unitgradingtype", "0") != "0":
            return self._typed_units(units)
        if others := [name for name in units if name != main]:
            self.entry.note(f"answers in other units ({', '.join(others)}) are no longer converted")
        return {"unit": from_moodle(main, "plain")}

    def _typed_units(self, multipliers: dict[str, Fraction | None]) -> Fields:
        sizes: dict[str, Fraction] = {}
        for name, multiplier in multipliers.items():
            if name and multiplier:
                size = 1 / multiplier
                if size.denominator > 10**9:  # Moodle keeps 1/60 as 0.016666666666667.
                    size = rounded(size, 11 - exponent(size))
                if not any(own == size and name in spellings(one) for one, own in sizes.items()):
                    sizes[name] = size
        if self._setting("showunits", "0") != "0" or self._flag("unitsleft", False):
            self.entry.note("the unit is now typed after the number")
        if self._setting("unitgradingtype", "0") == "2":
            credits = (answer.credit for answer in self._answers(True))
            if any(0 < credit < 1 for credit in credits):
                self.entry.flaw("a wrong unit now costs its share of the points earned, not of all")
        penalty = bodies.number(self._setting("unitpenalty", "0.1")) or Fraction(0)
        return {
            "units": {name: exact(size) for name, size in sizes.items()},
            "without_unit": f"{exact(100 * (1 - penalty))}%",
        }

    def _pairs(self) -> Iterator[tuple[Html, Html]]:
        for pair in self.element.iterchildren("subquestion"):
            yield self._rich(pair), from_moodle(self._source(pair.find("answer")), "html")

    def _words(self) -> Iterator[tuple[Html, str]]:
        for word in self.element.iterchildren("selectoption", "dragbox"):
            yield from_moodle(_plain(word, "text"), "html"), _plain(word, "group", "1")

    def _ordering(self) -> Fields:
        items = [self._rich(answer) for answer in self.element.iterchildren("answer")]
        grading = self._setting("gradingtype", "RELATIVE").upper()
        fields: Fields = {"type": "ordering", "items": items}
        if grading == "ALL_OR_NOTHING":
            fields["scoring"] = "all"
        elif grading not in ("ABS", "ABSOLUTE", "ABSOLUTE_POSITION"):
            self.entry.flaw(
                f"a partly right order was marked by {grading}, and now by position; "
                "accept that, or set `scoring`"
            )
        drawn = bodies.number(self._setting("selectcount", "6"))
        if self._setting("selecttype", "RANDOM").upper() != "ALL" and drawn and drawn < len(items):
            self.entry.flaw("all items are shown, where Moodle drew some; accept that, or cut some")
        return fields

    def _essay(self) -> Fields:
        fields: Fields = {"type": "open"}
        if has_content(guide := self._rich(self.element.find("graderinfo"))):
            # A rubric, unlike a solution, stays with the marker.
            fields["rubric"] = [{**bodies.points(self._setting("defaultgrade", "1")), "for": guide}]
        if re.fullmatch("[1-9][0-9]?", lines := self._setting("responsefieldlines")):
            fields["lines"] = lines
        if self._setting("attachments", "0") != "0":
            fields["space"] = "box"
        return fields
