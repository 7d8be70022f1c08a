"""From the items of a document to questions."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from qbank.importers import bodies, categories, typed
from qbank.importers.entry import Entry, Fields, ImportJob
from qbank.importers.files import check_markup
from qbank.importers.markup.texts import Html, joined
from qbank.importers.numbered import keys
from qbank.importers.numbered.items import Item, Outline
from qbank.importers.numbered.labels import KEY_HEADING, POINTS, TASK, letter_of, number_of
from qbank.importers.numbered.lines import (
    BOLD,
    HIGHLIGHT,
    OBJECT,
    Line,
    Render,
    shared_tags,
    without_tags,
    words,
)
from qbank.model.numbers import some

_SEVERAL = re.compile(r"\ball (?:\w+ )?that apply\b|\bone or more\b", re.IGNORECASE)
_TO_EXPLAIN = re.compile(r"\b(?:explain|describe|discuss|why|justify|prove|show that)\b", re.I)
_QUANTITY = re.compile(rf"(?P<value>{typed.NUMERAL.pattern})(?: (?P<unit>[^\s\d]\S{{0,9}}?))?\.?")
_ANSWER_SPACE = re.compile(r"[\s_.…]{8,}")
_OWN_ANSWER = re.compile(r"\b(?:answer|ans|correct answer|key)\s*[:=]\s*[^\s_]", re.IGNORECASE)
_TEST_BANK_POINTS = re.compile(r"\bPTS:\s*([0-9.]+)")


def entries(
    path: Path, job: ImportJob, outline: Outline, render: Render, images: dict[str, bytes]
) -> Iterator[Entry]:
    items, left_out = outline
    if left_out:
        numbers = some(map(str, left_out))
        job.notes.append(f"{path}: text outside the questions is left out, at line {numbers}")
    if not any(map(_is_asked, items)):
        return
    trusted = keys.habits(items)
    # Options such as "Explain the risks" must not pass for parts.
    has_choices = any(item.options and not _has_tasks(item) for item in items)
    for item in items:
        entry = Entry(path, item.line, name=item.title, notes=item.notes, images=dict(images))
        entry.topic = categories.topic(item.topic.replace("/", "//"))
        lines = [*item.lead, *item.stem, *item.explanation]
        lines += (
            line for option in item.options for line in (option.typed, *option.lines, *option.why)
        )
        check_markup(entry.path, entry.line, "\n".join(line.text for line in lines))
        for flaw in (*item.flaws, *(flaw for line in lines for flaw in line.flaws)):
            entry.flaw(flaw)
        question = _Question(item, entry, render, job.source_language)
        entry.fields = question.fields(trusted, has_choices)
        yield entry


def _is_asked(item: Item) -> bool:
    """Not every numbered list is one of questions."""
    text = words(item.stem)
    has_signs = re.search("[?？]|___", text) or TASK.match(text) or POINTS.search(text)
    return bool(item.options or item.answers or item.body or item.explanation or has_signs)


def _has_tasks(item: Item) -> bool:
    texts = [words(option.lines) for option in item.options]
    return all(TASK.match(text) or text.endswith("?") or POINTS.search(text) for text in texts)


def _take_points(lines: list[Line]) -> str:
    filled = [at for at, line in enumerate(lines) if not line.is_blank]
    for at in filled[:1] + filled[-1:]:
        if found := POINTS.search(lines[at].text):
            lines[at] = lines[at].without(found)
            return found["points1"] or found["points2"]
    return ""


class _Question:
    def __init__(self, item: Item, entry: Entry, render: Render, language: str) -> None:
        self.item = item
        self.entry = entry
        self.render = render
        self.language = language
        self.solution = list(item.explanation)

    def fields(self, trusted: set[str], has_choices: bool) -> Fields:
        item = self.item
        stem = [line for line in item.stem if not _ANSWER_SPACE.fullmatch(line.text)] or item.stem
        points = _take_points(stem)
        if found := _TEST_BANK_POINTS.search(" ".join(map(words, item.answers))):
            points = found[1]
        stem = without_tags(stem[:1], shared_tags(stem[:1]) & {BOLD}) + stem[1:]
        text = joined(self.render(item.lead), self.render(stem))
        if item.body:
            body = item.body
        elif not item.options:
            body = self._typed(text)
        elif self._has_parts(has_choices):
            body = self._parts()
        else:
            body = self._choice(text, trusted)
        self._check_stem(stem)
        remarks = bodies.if_right_or_wrong(self.render(item.if_right), self.render(item.if_wrong))
        fields = bodies.question(text, body, self.render(self.solution), remarks)
        if body["type"] == "truefalse":
            del fields["text"]
        has_own = any("points" in part for part in body.get("parts", ()))
        if (points := item.points or points) and not has_own:
            _set_points(fields, points)
        return fields

    def _check_stem(self, stem: Sequence[Line]) -> None:
        if self.item.body:
            return
        shown = [*stem, *(line for option in self.item.options for line in option.lines)]
        has_keys = any(KEY_HEADING.fullmatch(line.text) for line in stem[1:])
        if _OWN_ANSWER.search(words(shown)) or (has_keys and not self.item.options):
            self.entry.flaw("its text seems to hold its answer; move that to the solution")
        if self.item.options:
            return
        if self._may_list_options(stem):
            self.entry.flaw(
                "its lines may be options; if so, letter them A, B, C… and import again"
            )
        elif any(HIGHLIGHT in look.tags for row in stem for look in row.looks):
            self.entry.flaw("its highlighted text may be its answer; check that")

    def _may_list_options(self, stem: Sequence[Line]) -> bool:
        rows = [line for line in stem[1:] if not (line.is_blank or line.is_code)]
        short = [line for line in rows if len(line.text) < 60 and line.text[-1] not in ":?"]
        if len(short) < 2:
            return any(map(letter_of, rows))
        if any(
            row.text.lstrip().startswith("*") or shared_tags([row]) & {BOLD, HIGHLIGHT}
            for row in rows
        ):
            return True
        if answers := set(map(words, self.item.answers)):
            texts = {words([row]).lstrip("•- ") for row in rows}
            return bool(answers & texts) or any(letter_of(row) or number_of(row) for row in rows)
        return any(map(letter_of, rows)) or not TASK.match(words(stem))

    def _has_parts(self, has_choices: bool) -> bool:
        item = self.item
        have_points = all(POINTS.search(words(option.lines)) for option in item.options)
        is_keyed = item.answers or keys.marks(item.options)
        return not is_keyed and _has_tasks(item) and (have_points or not has_choices)

    def _parts(self) -> Fields:
        parts = []
        for option in self.item.options:
            lines = [line for line in option.lines if not _ANSWER_SPACE.fullmatch(line.text)]
            worth = bodies.points(points) if (points := _take_points(lines)) else {}
            parts.append({"type": "open", "text": self.render(lines), **worth})
        return {"type": "parts", "parts": parts}

    def _choice(self, text: Html, trusted: set[str]) -> Fields:
        item = self.item
        item.options.sort(key=lambda option: option.label.place)
        places = [option.label.place for option in item.options]
        if any(places) and places != list(range(1, len(places) + 1)):
            self.entry.flaw("its options skip or repeat a letter; check them and the answer")
        if not item.answers and re.fullmatch(r"\(?[A-Ha-h][.)]?", words(self.solution[:1])):
            item.answers.append([self.solution.pop(0)])
        key = keys.key_of(item, trusted, self.entry)
        self.solution[:0] = key.remarks
        verdicts = [typed.verdict(words(option.lines)) for option in item.options]
        if verdicts in ([True, False], [False, True]) and len(key.right) == 1:
            [right] = key.right
            item.if_right += item.options[right].why
            item.if_wrong += item.options[1 - right].why
            return bodies.true_false(text, bool(verdicts[right]))
        has_boxes = any(option.label.mark == "[*]" for option in item.options)
        options = [
            {
                "right" if at in key.right else "wrong": self.render(o.lines),
                "why": self.render(o.why),
            }
            for at, o in enumerate(item.options)
        ]
        if has_boxes:
            return {"type": "multi", "options": options, **bodies.by_mistakes(options)}
        is_multi = len(key.right) > 1 or _SEVERAL.search(words(item.stem))
        return {"type": "multi" if is_multi else "choice", "options": options}

    def _typed(self, text: Html) -> Fields:
        answers = list(filter(keys.says_something, self.item.answers))
        if not answers:
            return {"type": "open"}
        if len(set(map(words, answers))) > 1:
            self.entry.flaw("it has several answers; check that it is one question")
        first, *more = [line for line in answers[0] if not line.is_blank]
        answer = re.sub(r"\s+PTS:.*", "", first.text).strip()
        asks_verdict = re.search(r"(?i)\btrue\b|\bT/F\b", f"{self.item.topic} {text}")
        verdict = {"T": True, "F": False}.get(answer) if asks_verdict else None
        if (verdict := typed.verdict(answer) if verdict is None else verdict) is not None:
            self.solution[:0] = more
            return bodies.true_false(text, verdict)
        if re.fullmatch(r"\(?[A-FTa-e][.)]?", answer):
            self.entry.flaw(f"the answer '{answer}' seems to name an option, but none was found")
        is_plain = not (more or OBJECT in answer or _TO_EXPLAIN.search(words(self.item.stem)))
        is_plain &= all({"sup", "sub"}.isdisjoint(look.tags) for look in first.looks)
        if is_plain and (found := _QUANTITY.fullmatch(answer)):
            return self._numeric(found["value"], found["unit"] or "")
        if is_plain and not (typed.is_model_answer(answer) or re.search(r"[,;/(*`=]| or ", answer)):
            return typed.short(
                [answer.removesuffix(".") if answer.count(".") == 1 else answer], self.entry
            )
        self.solution[:0] = [line for lines in answers for line in lines]
        return {"type": "open"}

    def _numeric(self, value: str, unit: str) -> Fields:
        if (
            typed.TWO_READINGS.fullmatch(value)
            and not self.language
            and not typed.is_english(words(self.item.stem))
        ):
            self.entry.flaw(f"{value} can be read in two ways; import again with --language")
        return {
            "type": "numeric",
            "answer": typed.plain_number(value, self.language),
            "tolerance": "0",
            "unit": self.render([Line(number=0, text=unit)]),
        }


def _set_points(fields: Fields, points: str) -> None:
    if "parts" not in fields:
        fields |= bodies.points(points)
    elif total := bodies.number(points):
        for part in fields["parts"]:
            part["points"] = str(total / len(fields["parts"]))
