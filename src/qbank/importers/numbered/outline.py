"""Which lines of a document make up which question."""

import re
from collections.abc import Sequence

from qbank.importers.numbered import key_list
from qbank.importers.numbered.between import Between, is_heading
from qbank.importers.numbered.items import Item, Option, Outline
from qbank.importers.numbered.labels import (
    FIELD,
    KEY_HEADING,
    RANGE,
    SECTION,
    Label,
    letter_of,
    number_of,
    split_options,
)
from qbank.importers.numbered.lines import Line, words

_LOOK_AHEAD = 100


def outline(lines: Sequence[Line]) -> Outline:
    reader = _Reader([piece for line in lines for piece in split_options(line)])
    reader.read()
    return reader.items, sorted(reader.between.left_out)


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.numbers = list(map(number_of, lines))
        self.letters = list(map(letter_of, lines))
        self.all_ones = all(n.place == 1 for n in self.numbers if n)
        self.items: list[Item] = []
        self.keyed = 0
        """How many items stand before the latest list of answers."""
        self.item: Item | None = None
        self.style, self.indent = "", 0
        """Of the number of `item`."""
        self.inner: Label | None = None
        """The latest number of a list inside `item`."""
        self.target: list[Line] = []
        self.loose: list[Line] = []
        self.touches = False
        self.ahead: dict[str, str] = {}
        """A title and points for the next question."""
        self.between = Between()

    def read(self) -> None:
        at = 0
        while at < len(self.lines):
            if end := self._key_list(at):
                at = end
                continue
            if not (self._question(at) or self._option(at) or self._field(at)):
                self._text(at)
            at += 1
        self._close()

    def _following(self, at: int) -> list[int]:
        places = range(at + 1, min(len(self.lines), at + _LOOK_AHEAD))
        return [place for place in places if not self.lines[place].is_blank]

    def _letter_ahead(self, at: int) -> Label | None:
        """The next one, unless a number or an answer comes first."""
        for place in range(at + 1, min(len(self.lines), at + _LOOK_AHEAD)):
            field = FIELD.match(self.lines[place].text)
            if self.letters[place] or self.numbers[place] or (field and field["answer"]):
                return self.letters[place]
        return None

    def _options_ahead(self, at: int) -> bool:
        return bool((label := self._letter_ahead(at)) and label.place <= 1)

    def _is_about_option(self, at: int, item: Item) -> bool:
        """An explanation among the options, or the last of several such."""
        if not item.options or self.target is not item.options[-1].lines:
            return False
        following = self._letter_ahead(at)
        goes_on = following is not None and following.place == len(item.options) + 1
        return goes_on or all(option.why for option in item.options[:-1])

    def _after_gap(self, at: int) -> bool:
        return at > 0 and self.lines[at - 1].is_blank

    def _close(self) -> None:
        if self.item:
            self.between.lead(self.item)
        is_last = self.item and not self.item.options and not self.item.answers
        self.between.take(self.loose, None if is_last else self.item, self.touches)
        self.item, self.loose, self.inner = None, [], None

    def _open(self, stem: list[Line], number: int) -> Item:
        self._close()
        item = self.item = Item(line=stem[0].number, number=number, stem=stem)
        item.title, item.points = self.ahead.pop("title", ""), self.ahead.pop("points", "")
        item.topic = self.between.topic
        self.items.append(item)
        self.target = stem
        return item

    def _question(self, at: int) -> bool:
        label, line, item = self.numbers[at], self.lines[at], self.item
        if not label:
            return False
        if item and not self._ends_item(at, label, item):
            self.inner = label
            return False
        if item and item.number and label.place == item.number + 2:
            skipped = re.compile(rf"(?:^|\s){item.number + 1}[.)]")
            if skipped.search(words([*item.stem, *self.target, *self.loose])):
                item.flaws.append(f"question {item.number + 1} may be part of its text; part them")
        self._open([line.cut(label.end)], label.place)
        self.style, self.indent = label.style, line.indent
        return True

    def _ends_item(self, at: int, label: Label, item: Item) -> bool:
        """Else the number belongs to a list inside the question."""
        in_stem = self.target is item.stem
        if label.style == "word" or any(map(is_heading, self.loose[-5:])):
            return True
        if not in_stem and self._options_ahead(at):
            return True
        if self.lines[at].indent > self.indent + 1 or (in_stem and label.style != self.style):
            return False
        is_next = label.place == item.number + 1 or self.all_ones
        if self.inner and (self.inner.style, self.inner.place + 1) == (label.style, label.place):
            return is_next and self._after_gap(at) and not self._after_gap(at - 1) and not in_stem
        if is_next:
            return True
        if in_stem or self.target is item.explanation:
            return item.number < label.place < item.number + 10
        return label.style == self.style

    def _option(self, at: int) -> bool:
        label, line, item = self.letters[at], self.lines[at], self.item
        if not label:
            return False
        last = item.options[-1] if item and item.options else None
        in_options = bool(
            last and not self.loose and any(self.target is t for t in (last.lines, last.why))
        )
        goes_on = last and last.label.style.lower() == label.style.lower() and label.place != 1
        if not (in_options and goes_on):
            following = self._letter_ahead(at)
            if label.place > 1 or not following or following.place == 1:
                return False
            if not (item := self._owner_of_options(label, in_options)):
                return False
        assert item is not None
        item.options.append(Option(label=label, typed=line, lines=[line.cut(label.end)]))
        self.target, self.inner = item.options[-1].lines, None
        return True

    def _owner_of_options(self, first: Label, in_options: bool) -> Item | None:
        item = self.item
        if item and self.target is item.stem:
            item.stem += self.loose
            self.loose = []
            return item
        if item and item.options and first.style != item.options[0].label.style:
            if item.answers or item.explanation or any(o.label.mark for o in item.options):
                return None
            # The first letters were those of statements, to which these options refer.
            item.stem += [row for o in item.options for row in (o.typed, *o.lines[1:])] + self.loose
            item.options, self.loose = [], []
            return item
        while self.loose and self.loose[-1].is_blank:
            self.loose.pop()
        if not self.loose:
            if item and in_options:
                item.flaws.append("it has a second list of options; part the questions")
            return item if in_options else None
        # A question without a number.
        gaps = (
            at + 1 for at, line in enumerate(self.loose[:-1]) if line.is_blank or line.is_heading
        )
        start = max(gaps, default=0)
        stem, self.loose = self.loose[start:], self.loose[:start]
        return self._open(stem, 0)

    def _field(self, at: int) -> bool:
        line, item = self.lines[at], self.item
        found = None if line.is_code else FIELD.match(line.text)
        if not found:
            return False
        rest = line.cut(found.end())
        if found["points"] and not re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?\s*", rest.text):
            return False
        if found["title"] or (found["points"] and (not item or self._heads_question(at))):
            if is_ahead := self._heads_question(at):
                self.ahead["title" if found["title"] else "points"] = rest.text.strip()
            return is_ahead
        if not item:
            return False
        if words(self.loose):
            if self.target is not item.explanation and not item.answers:
                item.flaws.append("text stood after its options, and now ends its text; check that")
                item.stem += self.loose
            else:
                item.explanation += self.loose
        self.loose, self.inner = [], None
        if found["points"]:
            item.points = rest.text.strip()
        elif found["answer"]:
            item.answers.append([rest])
            self.target = item.answers[-1]
        else:
            self.target = (
                item.options[-1].why if self._is_about_option(at, item) else item.explanation
            )
            self.target.append(rest)
        return True

    def _heads_question(self, at: int) -> bool:
        rest = [p for p in self._following(at)[:2] if not FIELD.match(self.lines[p].text)]
        if not rest or not self.numbers[rest[0]]:
            return False
        first_has_some = self.items and self.items[0].points and self.items[0] is not self.item
        is_set_off = self._after_gap(at) or bool(self.ahead) or self.item is None
        has_own = self.item is not None and bool(self.item.points)
        return not self._after_gap(rest[0]) and (is_set_off or bool(has_own and first_has_some))

    def _text(self, at: int) -> None:
        line, item = self.lines[at], self.item
        if item and not self.loose and (line.is_blank or self._goes_on(at, item)):
            self.target.append(line)
            return
        if not self.loose:
            self.touches = not self._after_gap(at)
        self.loose.append(line)

    def _goes_on(self, at: int, item: Item) -> bool:
        line = self.lines[at]
        if line.is_code or all(row.is_blank for row in self.target[-_LOOK_AHEAD:]):
            return True
        if self.target is item.stem:
            is_set_off = self._after_gap(at) or line.is_heading or bool(SECTION.match(line.text))
            opens = RANGE.search(line.text) or (is_set_off and is_heading(line))
            return not opens or self._options_ahead(at)
        if is_heading(line) or RANGE.search(line.text):
            return False
        if item.options and self.target is item.options[-1].lines:
            following = self._letter_ahead(at)
            is_wrapped = line.text[:1].islower() and not self._after_gap(at)
            is_inside = line.indent > item.options[-1].typed.indent or "```" in line.text
            return is_wrapped or is_inside or bool(following and following.place > 1)
        is_set_off = self._after_gap(at) and line.indent <= self.indent and not self.numbers[at]
        return not (is_set_off or self._options_ahead(at))

    def _key_list(self, at: int) -> int:
        """Where the list of answers that starts here ends; 0 if none does."""
        line, waiting = self.lines[at], len(self.items) > self.keyed
        heading = KEY_HEADING.match(line.text) if waiting and not line.is_code else None
        if not (heading or (waiting and key_list.pairs(line))):
            return 0
        rest = line.cut(heading.end()) if heading else line
        below = [self.lines[place] for place in self._following(at)[:3]]
        if rest.is_blank:
            starts = any(re.match(r"[\W_]*(?:Q\w* ?\W*)?[0-9]", row.text) for row in below)
            starts &= not (below and letter_of(below[0]))
        else:
            found = key_list.pairs(rest) + (key_list.pairs(below[0]) if below else [])
            starts = len(found) > 1 and found[0][0] == self.items[self.keyed].number
        if not starts:
            return 0
        end = at + 1
        while end < len(self.lines) and not (self.numbers[end] and self._options_ahead(end)):
            end += 1
        while (
            end < len(self.lines)
            and (self.lines[end - 1].is_blank or is_heading(self.lines[end - 1]))
            and end > at + 1
        ):
            end -= 1
        self._close()
        key_list.hand_out(
            key_list.read_keys([rest, *self.lines[at + 1 : end]]), self.items[self.keyed :]
        )
        self.keyed = len(self.items)
        return end
