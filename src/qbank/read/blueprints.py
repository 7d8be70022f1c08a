"""Blueprints."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import get_args

from qbank.model.blueprint import Blueprint, Measure, Quiz, Rule, Section
from qbank.model.filters import Condition, Filter
from qbank.model.numbers import exact
from qbank.model.questions import Question
from qbank.model.text import NO_TEXT
from qbank.read import keys, limits
from qbank.read.ids import KnownIds
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.reader import Reader
from qbank.read.values import Keyed, Values

_MAX_ATTEMPTS = 1000
_YEARS = range(1971, 3000)
"""Those that every platform can turn into a timestamp."""


class BlueprintReader:
    """`questions` is all that the bank has; None if some of its files could not be read."""

    def __init__(self, reader: Reader, questions: Sequence[Question] | None) -> None:
        self.reader, self.questions = reader, questions
        self.ids = KnownIds(questions)

    def read(self, document: Node) -> Blueprint:
        reader = self.reader
        keyed = reader.keyed(document, keys.BLUEPRINT, "a blueprint") or {}
        if "sections" in keyed:
            sections = self._sections(keyed)
        else:
            sections = (self._section(keyed, document, has_heading=False),)
        answers, numbering, cover = (
            reader.word(keyed.get(key), key, keys.BLUEPRINT[key].words)
            for key in ("answers", "numbering", "cover")
        )
        return Blueprint(
            name=unicodedata.normalize("NFC", document.path.stem),
            sections=sections,
            sectioned="sections" in keyed,
            title=reader.heading(keyed.get("title"), "title"),
            date=reader.text(keyed.get("date"), "date") or "",
            duration=reader.text(keyed.get("duration"), "duration") or "",
            instructions=reader.markdown(keyed.get("instructions"), "instructions"),
            grades=self._grades(keyed.get("grades")),
            rules=self._rules(keyed.get("rules")),
            secret=reader.flag(keyed.get("secret"), "secret"),
            prefer=self._checked_filter(keyed.get("prefer")),
            answers="booklet" if answers == "booklet" else "paper",
            numbering="continuous" if numbering == "continuous" else "sections",
            cover="page" if cover == "page" else "heading",
            appendix=reader.markdown(keyed.get("appendix"), "appendix"),
            quiz=_quiz(reader, keyed.get("quiz")),
            span=document,
        )

    def _sections(self, keyed: Keyed) -> tuple[Section, ...]:
        reader = self.reader
        for key in keys.DRAW:
            if key in keyed:
                message = f"a blueprint with sections takes no {key} of its own"
                reader.error("unknown-key", message, keyed[key], "move it into a section")
        sections = tuple(
            self._section(reader.keyed(node, keys.SECTION, "a section") or {}, node, True)
            for node in reader.items(keyed["sections"], "sections")
        )
        total = sum((section.points for section in sections if not section.bonus), Fraction(0))
        given = reader.amount(keyed.get("points"), "points")
        if not sections and not reader.findings:
            reader.error("too-few", "sections is empty", keyed["sections"], "add one")
        elif sections and all(section.bonus for section in sections):
            message = "every section is a bonus, so the exam has no total"
            reader.error("too-few", message, keyed["sections"], "remove `bonus` from one")
        elif given and given != total and sections and all(s.points for s in sections):
            message = f"points is {exact(given)}, but the sections add up to {exact(total)}"
            if any(section.bonus for section in sections):
                message += " without bonus"
            help = f"write {exact(total)}, or change a section"
            reader.error("points-sum", message, keyed["points"], help)
        return sections

    def _section(self, keyed: Keyed, node: Node, has_heading: bool) -> Section:
        reader, get = self.reader, keyed.get
        count = self._bounds("count", get("count"), Filter(), None)
        order = reader.word(get("order"), "order", keys.DRAW["order"].words)
        section = Section(
            points=reader.amount(get("points"), "points") or Fraction(0),
            pool=self._checked_filter(get("from")),
            title=reader.heading(get("title"), "title") if has_heading else NO_TEXT,
            text=reader.markdown(get("text"), "text"),
            include=self.ids.resolve(reader, get("include"), "include"),
            rules=count + (self._rules(get("rules")) if has_heading else ()),
            order="bank" if order == "bank" else "random",
            choose=reader.whole(get("choose"), "choose", 1, limits.POINTS),
            bonus=reader.flag(get("bonus"), "bonus"),
            span=get("points") or node,
        )
        if "points" not in keyed and "include" in keyed and "from" not in keyed:
            section = self._only_included(section, keyed["include"])
            section = section if order else replace(section, order="listed")
        elif "points" not in keyed and not reader.findings:
            what = "a section" if has_heading else "this blueprint, which has no sections,"
            reader.missing("points", node, what)
        return self._with_choice(section, keyed) if section.choose else section

    def _only_included(self, section: Section, include: Node) -> Section:
        """A section without `points` is worth what its questions are."""
        # Its questions may stand in a file that could not be read.
        if not section.include and not self.reader.findings and self.ids.is_complete:
            self.reader.error("too-few", "include is empty", include, "name a question")
        worth = [q.points for q in self.questions or () if q.id in section.include]
        pool = Filter((Condition("id", section.include, include),))
        return replace(section, points=section.total(worth), pool=pool)

    def _with_choice(self, section: Section, keyed: Keyed) -> Section:
        """Its first rule becomes the number of questions on offer."""
        assert section.choose
        reader, node, rules = self.reader, keyed["choose"], section.rules
        if "count" not in keyed and "from" not in keyed and len(section.include) > section.choose:
            count = Fraction(len(section.include))
            rules = (Rule("count", count, count, Filter(), None, keyed["include"]), *rules)
        elif reader.findings:
            return section
        elif "count" not in keyed or rules[0].low is None or rules[0].low != rules[0].high:
            message = "choose needs the exact number of questions to choose from"
            reader.error("missing-key", message, node, f"write count: {section.choose + 1}")
        elif rules[0].low < section.choose:
            message = f"a student can't choose {section.choose} of {rules[0].low} questions"
            reader.error("out-of-range", message, node, "raise count, or lower choose")
        return replace(section, rules=rules)

    def _checked_filter(self, node: Node | None) -> Filter:
        found = self._filter(node)
        if self.questions is not None:
            self.reader.findings += found.unknown_values(self.questions)
        return found

    def _filter(self, node: Node | None) -> Filter:
        if node is None:
            return Filter()
        reader = self.reader
        keyed = reader.keyed(node, keys.FILTER, "a filter") or {}
        negated = keyed.pop("not", None)
        conditions = []
        for facet, value in keyed.items():
            before = len(reader.findings)
            if names := reader.names(value, facet):
                conditions.append(Condition(facet, list(names), value))
            elif len(reader.findings) == before:
                reader.error("empty-value", f"{facet} is empty", value, "name one, or remove it")
        is_list = isinstance(negated, Collection) and not negated.is_mapping
        others = reader.items(negated, "not") if is_list else [negated]
        return Filter(tuple(conditions), tuple(filter(None, map(self._filter, others))))

    def _rules(self, node: Node | None) -> tuple[Rule, ...]:
        reader = self.reader
        rules: list[Rule] = []
        for item in reader.items(node, "rules"):
            before = len(reader.findings)
            keyed = reader.keyed(item, keys.RULE, "a rule") or {}
            where = self._checked_filter(keyed.get("where"))
            each = reader.word(keyed.get("each"), "each", keys.RULE["each"].words)
            measures = [measure for measure in get_args(Measure) if measure in keyed]
            if not measures and len(reader.findings) == before:
                help = "add points, count, minutes or facility"
                reader.error("missing-key", "this rule bounds nothing", item, help)
            for measure in measures:
                rules += self._bounds(measure, keyed[measure], where, each)
        return tuple(rules)

    def _bounds(
        self, measure: Measure, node: Node | None, where: Filter, each: str | None
    ) -> tuple[Rule, ...]:
        if node is None:
            return ()
        if isinstance(node, Scalar) and measure == "facility":
            message = "no exam has exactly one facility"
            self.reader.error("wrong-kind", message, node, "give a range: {min: 55%, max: 65%}")
            return ()
        if isinstance(node, Scalar):
            low = high = self._bound(measure, node)
        else:
            keyed = self.reader.keyed(node, keys.BOUNDS, measure) or {}
            low, high = (self._bound(measure, keyed.get(end)) for end in keys.BOUNDS)
            if low is not None and high is not None and low > high:
                self.reader.error("out-of-range", "min is above max", node, "swap them")
        return (Rule(measure=measure, low=low, high=high, where=where, each=each, span=node),)

    def _bound(self, measure: Measure, node: Node | None) -> Fraction | None:
        if measure == "facility":
            return _percentage(self.reader, node, measure)
        if measure == "count":
            count = self.reader.whole(node, measure, 0, limits.POINTS)
            return None if count is None else Fraction(count)
        value = self.reader.amount(node, measure, signed=True)
        if node and value and value < 0:
            self.reader.error("out-of-range", f"{measure} is negative", node, "use 0 or more")
        return value

    def _grades(self, node: Node | None) -> tuple[tuple[str, Fraction], ...]:
        reader = self.reader
        grades: dict[Fraction, str] = {}
        for key, value in reader.entries(node, "grades") or ():
            typed = reader.numeral(value, key.value)
            lowest = (
                reader.parse_number(typed.removesuffix("%"), value, "a grade") if typed else None
            )
            if lowest is None:
                continue
            if not 0 <= lowest <= 100 or lowest in grades:
                help = "give each grade its own lowest percentage, from 0 to 100"
                reader.error("out-of-range", f"{key.value} cannot start at {typed}", value, help)
            grades[lowest] = key.value
        return tuple((grades[lowest], lowest) for lowest in sorted(grades, reverse=True))


def _quiz(values: Values, node: Node | None) -> Quiz:
    keyed = values.keyed(node, keys.QUIZ, "quiz") or {}
    opens = _moment(values, keyed.get("opens"), "opens", "00:00")
    closes = _moment(values, keyed.get("closes"), "closes", "23:59")
    if opens and closes and closes.timestamp() <= opens.timestamp():
        message = "the quiz closes before it opens"
        values.error("out-of-range", message, keyed["closes"], "give a later time")
    return Quiz(
        minutes=values.amount(keyed.get("minutes"), "minutes"),
        attempts=_attempts(values, keyed.get("attempts")),
        opens=opens,
        closes=closes,
        pass_mark=_percentage(values, keyed.get("pass"), "pass"),
    )


def _percentage(values: Values, node: Node | None, what: str) -> Fraction | None:
    """From 0 to 100, with or without its sign."""
    typed = values.numeral(node, what)
    value = values.parse_number(typed.removesuffix("%"), node, what) if node and typed else None
    if node is None or value is None:
        return None
    if 0 < value < 1 and "%" not in node.text:
        help = f"write {exact(value * 100)}%, or {exact(value)}% if you mean that"
        values.error("number-ambiguous", f"{typed} can be read in two ways", node, help)
    elif not 0 <= value <= 100:
        values.error("out-of-range", f"{what} cannot be {typed}", node, "use 0% to 100%")
    return value


def _attempts(values: Values, node: Node | None) -> int | None:
    if node and node.text.strip("'\"").lower() == "unlimited":
        return 0
    return values.whole(node, "attempts", 0, _MAX_ATTEMPTS)


def _moment(values: Values, node: Node | None, what: str, usual_time: str) -> datetime | None:
    typed = values.text(node, what)
    if node is None or typed is None:
        return None
    timed = typed if ":" in typed else f"{typed} {usual_time}"
    with suppress(ValueError):
        moment = datetime.fromisoformat(re.sub(r" (?=\d:)", " 0", timed))
        if moment.year in _YEARS:
            return moment
    help = "write it like 2027-06-02 09:00, or with a time zone, 2027-06-02 09:00+02:00"
    values.error("wrong-kind", f"{what} must be a date and time, not {typed}", node, help)
    return None
