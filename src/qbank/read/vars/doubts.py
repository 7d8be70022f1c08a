"""Numbers that are worked out without a fault, yet may not be what the student is shown."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.rng import Rng
from qbank.model.source import Span
from qbank.model.text import Figure, Text
from qbank.read.nodes.tree import Scalar
from qbank.read.outline import PartPath
from qbank.read.vars.arithmetic import ExpressionError
from qbank.read.vars.expression import Effort, Expression
from qbank.read.vars.hole import Hole
from qbank.read.vars.plan import Draw, Plan
from qbank.read.vars.rounding import Rounding

_IS_DEGREE = re.compile(
    r"(?:[\s${}^]|\\[,; ])*(?:(?:[°º]|\\circ|\\degree)(?!(?:[{}$]|\\,|\\(?:mathrm|text))* ?[CF]\b)"
    r"|-?(?:deg(?:rees?|rés?)?|grad(?:os|er)?)\b(?! (?:C\b|Cel|Fah|of free)))",
    re.I,
)
_IN_DEGREES = re.compile(
    rf"(?<![\d.])(\d+(?:\.\d+)?)(?={_IS_DEGREE.pattern})|\\ang\{{-?(\d+(?:\.\d+)?)", re.I
)
_FULL_TURN = Fraction(7)
"""A little over 2π."""
_CONVERTS = re.compile(r"\b(?:degrees|pi|180|360|57\.\d+)\b")
_ENDS_IN_DIGITS = re.compile(r"(?<![\d.,])\d[\d.,]*(?<=\d)$")
_CENTURY = re.compile(r"(?:1[5-9]|20)\d?")
_THOUSANDS = re.compile(r"(?<![\w.])[1-9]\d{0,2}\.\d00(?![\w.])")
_ASKS_FOR_DEGREES = re.compile(r"\b(?:in degrees|in grad|en degrés|en grados|i grader)\b", re.I)
_MATH_SPACE = re.compile(r"(?:\s|\\[,;!])+")
_AS_ARGUMENT = re.compile(r"(?:[\^_]|frac|binom)(?:\d|<<[^<]*>>)?$")
_IN_BRACES = re.compile(r"\{\{ *(\w+)[^{}]{0,40}\}\}|(?:(?<![^\s(])|(?<=\$))\{(\w+)\}")
_CODE_OR_MATH = re.compile(r"(`+)[^`].*?\1|(?P<math>\$(?!\{\w+\}(?!\$))[^$]+\$)", re.S)
_MOST_REPORTS = 10


class Doubts:
    """About one copy of a question."""

    def __init__(self, plan: Plan, draw: Draw, holes: list[Hole], question: q.Question) -> None:
        self.plan, self.draw, self.holes = plan, draw, holes
        self.parts = list(_with_paths(question, ()))
        self.depend_on_draw = False
        """Whether other numbers could raise a doubt that these do not."""

    def found(self) -> Iterator[tuple[q.Question, Finding]]:
        """Each with the question, part or blank that it is about."""
        shown: list[Hole] = []
        for path, part in self.parts:
            own = self._within(path, (text.span for text in _given_texts(part)))
            own += self._in_figures(path, part)
            shown += own
            keys = self._within(path, _key_spans(part))
            doubts = [*self._glued(path, part), *self._angles(path, part, shown, keys)]
            doubts += self._unfilled(path, part)
            doubts += self._thousands(path)
            if keys and isinstance(part.body, q.Numeric | q.Choice):
                doubts += self._rounded(part.body, keys[0], shown)
            elif isinstance(part.body, q.Numeric):
                doubts += self._fixed(part.body.answers[0], own, shown)
            yield from ((part, doubt) for doubt in doubts)

    def _within(self, path: PartPath, spans: Iterable[Span]) -> list[Hole]:
        typed = "\n".join(map(_typed, spans))
        return [hole for hole in self.holes if hole.path == path and hole.typed in typed]

    def _in_figures(self, path: PartPath, part: q.Question) -> list[Hole]:
        texts = (text for text in _given_texts(part) if "![" in text.source)
        typed = " ".join(n.typed for text in texts for n in text.walk() if isinstance(n, Figure))
        return [h for h in self.holes if h.path == path[: len(h.path)] and h.typed in typed]

    def _rounded(
        self, body: q.Numeric | q.Choice, key: Hole, shown: list[Hole]
    ) -> Iterator[Finding]:
        rounding = Rounding(plan=self.plan, draw=self.draw)
        givens = [hole for hole in shown if rounding.is_shared(hole, key.path)]
        self.depend_on_draw |= any(
            hole.form.kind and not self.plan.is_drawn(hole.path, hole.expression) for hole in givens
        )
        return rounding.doubts(body, key, givens)

    def _glued(self, path: PartPath, part: q.Question) -> Iterator[Finding]:
        pairs = {pair: h for h in self.holes if h.path == path and (pair := _glued_pair(h))}
        for pair, hole in list(pairs.items())[:_MOST_REPORTS]:
            for text in part.texts():
                if pair in _MATH_SPACE.sub("", _typed(text.span)):
                    message = f"the digits of {hole.typed} run together with those beside it"
                    sign = r"\cdot" if hole.mode == "math" else "×"
                    help = f"for a product, put {sign} between them; "
                    help += "for one number, work it out inside <<…>>"
                    span = text.span.find(pair).find(hole.typed)
                    yield Finding("glued-digits", message, span, help)

    def _unfilled(self, path: PartPath, part: q.Question) -> Iterator[Finding]:
        for text in (text for text in part.texts() if "{" in text.source):
            for found in _IN_BRACES.finditer(_CODE_OR_MATH.sub(_doubled_braces, text.source)):
                name = found[1] or found[2]
                # Equation editors double the braces, as in \frac{{a}}{{b}}.
                is_tex = f"frac{found[0]}" in text.source or f"}}{found[0]}" in text.source
                is_symbol = is_tex and f"<<{name}>>" in _typed(text.span)
                if name in self.plan.visible[path] and not is_symbol:
                    message, span = f"{found[0]} prints as typed", text.span.find(found[0])
                    yield Finding("unfilled-variable", message, span, f"write <<{name}>>")

    def _thousands(self, path: PartPath) -> Iterator[Finding]:
        for step in self.plan.steps if self.plan.point_parts_thousands else ():
            if step.path == path and (found := _THOUSANDS.search(step.expression.source)):
                typed = found[0]
                help = f"write {typed.replace('.', '')}, or {float(typed):g} if those are decimals"
                message = f"{typed} can be read in two ways"
                yield Finding("ambiguous-thousands", message, step.node.find(typed), help)

    def _fixed(
        self, answer: q.NumericAnswer, own: list[Hole], shown: list[Hole]
    ) -> Iterator[Finding]:
        if answer.value in (0, 1):
            return
        # Where another answer varies, the numbers of the shared text are there for that one.
        varies = any(
            "<<" in _typed(span)
            for _, part in self.parts
            if not part.children
            for span in _key_spans(part)
        )
        for hole in own if varies else shown:
            sources = self.plan.sources(hole.path, hole.expression)
            if not isinstance(hole.value, str) and any(source.is_random for source in sources):
                message = f"the answer is always {answer.text}, though {hole.typed} is drawn anew"
                yield Finding(
                    "fixed-answer",
                    message,
                    answer.span,
                    "work it out from the variables, inside <<…>>",
                )
                return

    def _angles(
        self, path: PartPath, part: q.Question, shown: list[Hole], keys: list[Hole]
    ) -> Iterator[Finding]:
        marked = [h for h in shown if _IS_DEGREE.match(h.after) or h.before.endswith(r"\ang{")]
        for hole in {hole.typed: hole for hole in keys}.values():
            sources = self.plan.sources(path, hole.expression)
            typed = " ".join(expression.source for expression in sources)
            if not re.search("sin|cos|tan", typed):
                continue
            place = next(s for s in _key_spans(part) if hole.typed in _typed(s)).find(hole.typed)
            for expression in sources:
                for function, angle in expression.angles:
                    self.depend_on_draw = True
                    if self._is_in_degrees(path, angle, marked):
                        message = f"{function} takes radians, but this angle is given in degrees"
                        help = f"write {function}d(…) in place of {function}(…)"
                        span = self.plan.span_of(expression) or place
                        yield Finding("degrees-as-radians", message, span, help)
            unit = part.body.unit.source if isinstance(part.body, q.Numeric) else hole.after
            inverse = re.search(r"\ba(?:sin|cos|tan)\b", typed)
            is_angle = not unit and not re.search(r"\b(?:sin|cos|tan)", typed)
            is_asked = is_angle and _ASKS_FOR_DEGREES.search(part.text.source)
            is_in_degrees = _IS_DEGREE.match(unit) or (
                is_asked and "radian" not in part.text.source
            )
            if inverse and is_in_degrees and not _CONVERTS.search(typed):
                message = f"{inverse[0]} gives radians, but this answer is in degrees"
                yield Finding(
                    "degrees-as-radians", message, place, f"write degrees({inverse[0]}(…))"
                )

    def _is_in_degrees(self, path: PartPath, angle: Expression, marked: list[Hole]) -> bool:
        try:
            value = angle.evaluate(self.draw.names[path], Effort(Rng()))
        except ExpressionError:  # It stands in a branch that was not taken.
            return False
        # What has been through pi or radians() is no longer exact.
        if not isinstance(value, Fraction) or not value:
            return False
        given = " ".join(text.source for _, part in self.parts for text in _given_texts(part))
        if any(Fraction(a or b) == abs(value) for a, b in _IN_DEGREES.findall(given)):
            return True
        needed = {name for source in self.plan.sources(path, angle) for name in source.names}
        is_from_degrees = any(needed & hole.expression.names.keys() for hole in marked)
        is_from_degrees |= bool(re.search(r"\bangle\b[^.?]{0,20}\bin degrees", given))
        return is_from_degrees and abs(value) > _FULL_TURN


def _with_paths(question: q.Question, path: PartPath) -> Iterator[tuple[PartPath, q.Question]]:
    """A blank has the path of its cloze."""
    yield path, question
    for at, child in enumerate(question.children):
        yield from _with_paths(child, (*path, at) if isinstance(question.body, q.Parts) else path)


def _typed(span: Span) -> str:
    return span.value if isinstance(span, Scalar) else span.text


def _doubled_braces(found: re.Match[str]) -> str:
    """Of a formula, only what TeX has no use for."""
    return " ".join(re.findall(r"\{\{ *\w+ *\}\}", found["math"] or ""))


def _given_texts(part: q.Question) -> list[Text]:
    rows = part.body.statements if isinstance(part.body, q.TrueFalse) else ()
    return [part.title, part.text, *(row.text for row in rows)]


def _key_spans(part: q.Question) -> list[Span]:
    """Where its right answer is worked out. A wrong option may hold a slip on purpose."""
    body = part.body
    if isinstance(body, q.Numeric | q.Short):
        return [body.answers[0].span]
    if isinstance(body, q.Choice | q.Multi):
        return [option.text.span for option in body.options if option.right]
    if isinstance(body, q.TrueFalse):
        return [row.text.span for row in body.statements if row.true]
    return [text.span for text in part.texts()]


def _glued_pair(hole: Hole) -> str | None:
    """The hole with the character that its digits run into. `<<n>>00` and `19<<yy>>` are meant."""
    if hole.mode not in ("math", "prose") or not isinstance(hole.value, Fraction | float):
        return None
    before, after = hole.before, hole.after
    if hole.mode == "math":
        before, after = _MATH_SPACE.sub("", before), _MATH_SPACE.sub("", after)
        if _AS_ARGUMENT.search(before):
            return None
    typed = _MATH_SPACE.sub("", hole.typed)
    digits = _ENDS_IN_DIGITS.search(before[-20:])
    if hole.mode == "prose" and digits and _CENTURY.fullmatch(digits[0]):
        return None
    is_signed = hole.form.sign == "+" or hole.value < 0
    if not is_signed and (before.endswith(">>") or (digits and digits[0].strip("0.,"))):
        return before[-1] + typed
    return typed + after[0] if re.match("[1-9]", after) else None
