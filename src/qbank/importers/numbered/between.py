"""Text between questions: a heading, an instruction, a passage, or more of an explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from qbank.importers.numbered.items import Item
from qbank.importers.numbered.labels import RANGE, REFERS_BACK, SECTION, TASK
from qbank.importers.numbered.lines import BOLD, OBJECT, Line, shared_tags, words

_PASSAGE_WORDS = 25


def is_heading(line: Line) -> bool:
    text = line.text.strip()
    looks_so = SECTION.match(text) or (BOLD in shared_tags([line]) and text[-1:] not in ".?:")
    return line.is_heading or bool(looks_so and len(text) < 80 and OBJECT not in text)


def _has_object(lines: Sequence[Line]) -> bool:
    return any(
        line.is_code or "![" in line.text or line.text.startswith(("|", OBJECT)) for line in lines
    )


@dataclass(slots=True, kw_only=True)
class Between:
    """What the latest such text means for the questions after it."""

    topic: str = ""
    lines: list[Line] = field(default_factory=list)
    serves: range = range(0)
    """The numbers of the questions that it names."""
    tasks: list[Line] = field(default_factory=list)
    needs_a_place: bool = False
    left_out: set[int] = field(default_factory=set)

    def take(self, lines: list[Line], before: Item | None, touches: bool) -> None:
        """`touches` says that no empty line parts the text from the question `before`."""
        if not (filled := [line for line in lines if not line.is_blank]):
            return
        headings = [line for line in filled if is_heading(line) and not RANGE.search(line.text)]
        if headings:
            self.topic = words(headings[-1:])
        start = lines.index(headings[-1]) + 1 if headings else 0
        named = next(filter(None, (RANGE.search(line.text) for line in filled)), None)
        self.serves = range(int(named["first"]), int(named["last"]) + 1) if named else range(0)
        self.lines = lines[start:] if words(lines[start:]) or not named else lines
        tasks = [line for line in filled if TASK.match(line.text.rpartition(": ")[2] or line.text)]
        is_passage = _has_object(self.lines) or len(words(self.lines).split()) > _PASSAGE_WORDS
        self.needs_a_place = not named and (is_passage if before else _has_object(self.lines))
        self.left_out |= {line.number for line in filled if line not in headings}
        if headings or tasks or named:
            self.tasks = tasks
        elif before and (before.explanation or (touches and not self.needs_a_place)):
            if not (before.explanation or before.answers):
                before.flaws.append("text follows its options, and is now its solution; check that")
            before.explanation += [Line(number=0, text=""), *self._used(lines)]
            self.needs_a_place = False

    def _used(self, lines: list[Line]) -> list[Line]:
        self.left_out -= {line.number for line in lines}
        return list(lines)

    def lead(self, item: Item) -> None:
        """For a question whose own text is complete."""
        text = words(item.stem)
        stands_alone = _has_object(item.stem) or len(text.split()) > 2 * _PASSAGE_WORDS
        refers = REFERS_BACK.search(text) and not (stands_alone or self.serves)
        if item.number in self.serves:
            item.lead = self._used(self.lines)
        elif self.needs_a_place or (refers and len(words(self.lines).split()) > 12):
            item.lead = self._used(self.lines)
            if not (refers and (self.tasks or _has_object(self.lines))):
                item.flaws.append(
                    "the text before it now opens it; check which questions need that text"
                )
        elif "?" not in text and not TASK.match(text) and not self.serves:
            item.lead = self._used(self.tasks)
        self.needs_a_place = False
