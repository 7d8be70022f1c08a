"""Blueprints."""

import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from qbank.model.blueprint import Blueprint, Measure, Rule, Section
from qbank.model.filters import Condition, Filter
from qbank.model.numbers import exact
from qbank.model.questions import Question
from qbank.model.text import NO_TEXT
from qbank.read import keys, limits
from qbank.read.ids import KnownIds
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.reader import Reader
from qbank.read.values import Keyed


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
            if "points" not in keyed and not reader.findings:
                reader.missing("points", document, "this blueprint, which has no sections,")
            sections = (self._section(keyed, document, has_heading=False),)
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
        total = sum((section.points for section in sections), Fraction(0))
        given = reader.amount(keyed.get("points"), "points")
        if not sections and not reader.findings:
            reader.error("too-few", "sections is empty", keyed["sections"], "add one")
        elif given and given != total and sections and all(s.points for s in sections):
            message = f"points is {exact(given)}, but the sections add up to {exact(total)}"
            help = f"write {exact(total)}, or change a section"
            reader.error("points-sum", message, keyed["points"], help)
        return sections

    def _section(self, keyed: Keyed, node: Node, has_heading: bool) -> Section:
        reader, get = self.reader, keyed.get
        count = self._bounds("count", get("count"), Filter(), None)
        order = reader.word(get("order"), "order", keys.DRAW["order"].words)
        return Section(
            points=reader.amount(get("points"), "points") or Fraction(0),
            pool=self._checked_filter(get("from")),
            title=reader.heading(get("title"), "title") if has_heading else NO_TEXT,
            text=reader.markdown(get("text"), "text"),
            include=self.ids.resolve(reader, get("include"), "include"),
            rules=count + (self._rules(get("rules")) if has_heading else ()),
            order="bank" if order == "bank" else "random",
            span=get("points") or node,
        )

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
                help = "add points, count or minutes"
                reader.error("missing-key", "this rule bounds nothing", item, help)
            for measure in measures:
                rules += self._bounds(measure, keyed[measure], where, each)
        return tuple(rules)

    def _bounds(
        self, measure: Measure, node: Node | None, where: Filter, each: str | None
    ) -> tuple[Rule, ...]:
        if node is None:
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
