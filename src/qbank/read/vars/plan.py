"""A question's `vars` and `require`, and drawing values for them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from qbank.model.findings import Finding
from qbank.model.numbers import exact
from qbank.read.nodes.tree import Collection, Node, Scalar, peek
from qbank.read.outline import Outline, PartPath
from qbank.read.values import Values
from qbank.read.vars.arithmetic import ExpressionError, Value, Written, literal
from qbank.read.vars.expression import KEYWORDS, NAME, Effort, Expression, Names, parse, truth


@dataclass(frozen=True, slots=True)
class Step:
    path: PartPath
    name: str | None
    """None for a condition."""
    expression: Expression
    node: Scalar

    @property
    def full_name(self) -> str:
        """Its name in a manifest: `n`, or `2.1.n` in a part."""
        return ".".join([*(str(position + 1) for position in self.path), self.name or ""])


@dataclass
class Draw:
    names: dict[PartPath, Names]
    """What each part can see."""
    drawn: dict[str, Value] = field(default_factory=dict)
    failed: Step | None = None
    """The condition that did not hold, or the step that raised `error`."""
    error: ExpressionError | None = None

    @property
    def numbers(self) -> tuple[tuple[str, str], ...]:
        return tuple((name, _stored(value)) for name, value in self.drawn.items())

    def blame(self, finding: Finding) -> Finding:
        """The finding, with the values that caused it."""
        values = ", ".join(f"{name} = {_shown(value)}" for name, value in self.drawn.items())
        return replace(finding, message=f"{finding.message} (when {values})") if values else finding


class Plan:
    def __init__(self, reader: Values, outline: Outline) -> None:
        self.decimal_comma = reader.decimal_comma
        self.point_parts_thousands = reader.language.point_parts_thousands
        self.paths = list(outline.nodes)
        self.steps: list[Step] = []
        self.visible: dict[PartPath, dict[str, bool]] = {}
        """The names that each part can see, and whether each holds a drawn value."""
        for path, node in outline.nodes.items():
            self.visible[path] = dict(self.visible[path[:-1]]) if path else {}
            first = len(self.steps)
            self._read_vars(reader, path, peek(node, "vars"))
            self._read_conditions(reader, path, peek(node, "require"), first)

    def _read_vars(self, reader: Values, path: PartPath, node: Node | None) -> None:
        known = self.visible[path]
        for key, value in reader.entries(node, "vars") or ():
            name = key.value
            if not NAME.fullmatch(name) or name in KEYWORDS:
                help = "use letters, digits and _, starting with a letter"
                reader.error("vars-syntax", f"{name} cannot name a variable", key, help)
            elif name in known:
                message = f"{name} is a variable of the enclosing question already"
                reader.error("duplicate-key", message, key, "choose another name")
            step = self._step(reader, path, name, value)
            known[name] = bool(
                step and (step.expression.is_random or known.get(step.expression.copied_name or ""))
            )
            self.steps += [step] if step else []

    def _read_conditions(self, reader: Values, path: PartPath, node: Node | None, at: int) -> None:
        """Each goes as early as it can, so that `a != b` protects a later `1 / (a - b)`."""
        for item in reader.one_or_more(node, "require") if node else ():
            if step := self._step(reader, path, None, item):
                needed = step.expression.names
                last = max((i for i, s in enumerate(self.steps) if s.name in needed), default=-1)
                place = max(at, last + 1)
                while place < len(self.steps) and self.steps[place].name is None:
                    place += 1
                self.steps.insert(place, step)

    def _step(self, reader: Values, path: PartPath, name: str | None, node: Node) -> Step | None:
        if name and isinstance(node, Collection) and node.is_flow and not node.is_mapping:
            node = Scalar(node.source, node.start, node.end, node.text)  # x: [a, b] is our list.
        # YAML would drop the quotes from x: "text", but a backslash in them is the usual trap.
        scalar = reader.scalar(node, name or "a condition", is_text=node.text[:1] == '"')
        if scalar is None:
            return None
        try:
            expression = parse(scalar.value)
            expression.check_names(self.visible[path])
            if not name:
                refuse_draw(expression)
        except ExpressionError as error:
            reader.error(error.rule, error.message, scalar, error.help)
            return None
        return Step(path=path, name=name, expression=expression, node=scalar)

    def is_drawn(self, path: PartPath, expression: Expression) -> bool:
        """Whether it is no more than a drawn value."""
        return self.visible[path].get(expression.copied_name or "", False)

    def sources(self, path: PartPath, expression: Expression) -> list[Expression]:
        """The expression, and those of all the variables that go into it."""
        found, needed = [expression], set(expression.names)
        for step in reversed(self.steps):
            if step.name in needed and step.path == path[: len(step.path)]:
                found.append(step.expression)
                needed.update(step.expression.names)
        return found

    def span_of(self, expression: Expression) -> Scalar | None:
        return next((step.node for step in self.steps if step.expression is expression), None)

    def attempt(self, effort: Effort, given: Mapping[str, Value] | None = None) -> Draw:
        """One try. With `given` drawn values, conditions are not checked."""
        draw = Draw(names={})
        steps = iter(self.steps)
        step = next(steps, None)
        for path in self.paths:
            names = draw.names[path] = dict(draw.names[path[:-1]]) if path else {}
            while step and step.path == path:
                try:
                    holds = _take(step, names, draw, effort, given)
                except ExpressionError as error:
                    holds, draw.error = False, error
                if not holds:
                    draw.failed = step
                    return draw
                step = next(steps, None)
        return draw


def _take(
    step: Step, names: Names, draw: Draw, effort: Effort, given: Mapping[str, Value] | None
) -> bool:
    if step.name is None:
        return given is not None or truth(step.expression.evaluate(names, effort))
    if given is None or not step.expression.is_random:
        value = step.expression.evaluate(names, effort)
    elif step.full_name in given:
        value = given[step.full_name]
    else:
        message = f"{step.name} was not among the numbers drawn for this exam"
        raise ExpressionError(message, "undo the change to vars, or draw a new exam")
    # Typed digits are stored too: a paper whose manifest lacks them was printed without them.
    if given is None:
        is_stored = step.expression.is_random or _has_typed_digits(value)
    elif step.full_name in given:
        # What was stored without typed digits was a draw, which a constant can't stand in for.
        is_stored = step.expression.is_random or _has_typed_digits(given[step.full_name])
    else:
        is_stored, value = False, _without_typed_digits(value)
    names[step.name] = value
    if is_stored:
        draw.drawn[step.full_name] = value
    return True


def _has_typed_digits(value: Value) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_typed_digits, value))
    return isinstance(value, Written)


def _without_typed_digits(value: Value) -> Value:
    if isinstance(value, tuple):
        return tuple(map(_without_typed_digits, value))
    return Fraction(value) if isinstance(value, Written) else value


def refuse_draw(expression: Expression) -> None:
    if expression.is_random:
        message = "a number can be drawn only in vars"
        raise ExpressionError(message, "name it under vars and use that name", "vars-syntax")


def _shown(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_shown, value[:12]))}{', …' if len(value) > 12 else ''}]"
    return exact(value) if isinstance(value, Fraction) else str(value)


def _stored(value: Value) -> str:
    """A number as `0.75`, `9.80` or `4/3`; anything else as JSON, with texts and floats marked."""

    def encode(item: Value) -> object:
        if isinstance(item, tuple):
            return list(map(encode, item))
        if isinstance(item, Fraction):
            return item.digits if isinstance(item, Written) else exact(item)
        return {"value": item}

    encoded = encode(value)
    return encoded if isinstance(encoded, str) else json.dumps(encoded, ensure_ascii=False)


def restored(stored: str) -> Value:
    """Raises ValueError for what `Draw.numbers` cannot have written."""

    def decode(item: Any) -> Value:
        match item:
            case list():
                return tuple(map(decode, item))
            case str() if len(item.lower().partition("e")[2]) <= len("-999"):
                return literal(item)
            case {"value": str() | float() | bool() as value}:
                return value
        raise ValueError(stored)

    try:
        return decode(json.loads(stored) if stored[:1] in "[{" else stored)
    except (ZeroDivisionError, RecursionError):
        raise ValueError(stored) from None
