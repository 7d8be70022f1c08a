"""Reading single values and mappings, and noting what is wrong with them."""

import re
from collections.abc import Collection as Container
from fractions import Fraction

from qbank.formula.macros import Macros
from qbank.formula.parser import known_commands
from qbank.model.findings import Finding
from qbank.model.languages import language
from qbank.model.source import Span
from qbank.read import advice, limits
from qbank.read.keys import Keys
from qbank.read.nodes.traps import QUOTE_IT, comma_traps, text_trap
from qbank.read.nodes.tree import Collection, Node, Scalar
from qbank.read.text.context import Mode

Keyed = dict[str, Node]
"""A mapping's values, by their keys in lower case."""

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NUMBER = re.compile(
    r"[-+]?(?:\d+ ?/ ?0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:e([-+]?\d+))?)", re.I | re.A
)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([.,])(\d{3})")
_NUMBER_LENGTH = 2 * limits.EXPONENT


class Values:
    """Each method returns None, or nothing, for a value that is absent or has been reported."""

    def __init__(self, macros: Macros, code: str = "en") -> None:
        self.macros, self.language = macros, language(code)
        self.decimal_comma = self.language.decimal_mark == ","
        self.findings: list[Finding] = []
        self.doubts: list[Finding] = []

    def error(self, rule: str, message: str, span: Span, help: str) -> None:
        self.findings.append(Finding(rule, message, span, help))

    def doubt(self, rule: str, message: str, span: Span, help: str) -> None:
        """Like `error`, for what may be meant as it stands: the bank still opens."""
        self.doubts.append(Finding(rule, message, span, help))

    def fill(self, node: Scalar, text: str, mode: Mode) -> str | None:
        """Where a question with `vars` puts in its numbers."""
        return text

    def entries(
        self, node: Node | None, what: str, keys: Keys | None = None
    ) -> list[tuple[Scalar, Node]] | None:
        """A mapping's pairs, each name once."""
        if node is None:
            return None
        if not (isinstance(node, Collection) and node.is_mapping):
            self.error(
                "wrong-kind",
                f"{what} must be written as key: value lines",
                node,
                advice.for_mapping(keys or {}),
            )
            return None
        if node.is_flow and self._is_split(node):
            return None
        found: dict[str, tuple[Scalar, Node]] = {}
        for key, value in node.pairs():
            if not isinstance(key, Scalar):
                self.error("wrong-kind", "YAML takes this for a key", key, QUOTE_IT)
            elif key.value in found:
                self._repeated(key, found[key.value][0])
            elif key.value == "<<":
                help = "write the keys out, or set defaults at the top of the file"
                self.error("yaml-merge", "merge keys (<<) are not supported", key, help)
            else:
                found[key.value] = (key, value)
        return list(found.values())

    def keyed(self, node: Node | None, keys: Keys, what: str) -> Keyed | None:
        """A mapping with the declared `keys`, in any letter case."""
        before = len(self.findings)
        entries = self.entries(node, what, keys)
        if node is None or entries is None:
            return None
        found: Keyed = {}
        for key, value in entries:
            name = key.value.lower()
            if name not in keys:
                self.error(
                    "unknown-key", f"{what} has no key {key.value}", key, advice.for_key(name, keys)
                )
            elif name in found:
                self._repeated(key, found[name])
            else:
                found[name] = value
        # A misspelt key has been reported; that it is then missing is no news.
        if len(self.findings) == before:
            for name, declared in keys.items():
                if declared.required and name not in found:
                    self.missing(name, node, what)
        return found

    def missing(self, key: str, node: Node, what: str) -> None:
        self.error("missing-key", f"{what} has no {key}", node, f"add a line {key}: …")

    def _repeated(self, key: Scalar, first: Span) -> None:
        message = f"{key.value} is given twice, first on line {first.line}"
        self.error("duplicate-key", message, key, "keep one, or start a new item with a dash")

    def _is_split(self, node: Collection) -> bool:
        trap = next(comma_traps(node), None)
        if trap:
            self.findings.append(trap)
        return trap is not None

    def items(self, node: Node | None, what: str, most: int = limits.ROWS) -> tuple[Node, ...]:
        if node is None:
            return ()
        if not isinstance(node, Collection) or node.is_mapping:
            help = "start each item on its own line, with a dash and a space"
            self.error("wrong-kind", f"{what} must be a list", node, help)
            return ()
        if len(node.children) > most:
            self.error("limit", f"{what} has more than {most} items", node, "split it")
            return ()
        return () if node.is_flow and self._is_split(node) else node.children

    def one_or_more(self, node: Node | None, what: str) -> tuple[Node, ...]:
        return (node,) if isinstance(node, Scalar) else self.items(node, what, limits.YAML_NODES)

    def scalar(self, node: Node | None, what: str, is_text: bool = True) -> Scalar | None:
        """A value that is not empty. `is_text` also looks for what YAML has changed in it."""
        if node is None:
            return None
        if isinstance(node, Collection):
            found = "a list" if not node.is_mapping else "keys and values"
            cause = f"it starts with {node.text[0]}" if node.is_flow else "of its colon or dash"
            message = f"{what} must be text, but YAML reads {found} here because {cause}"
            self.error("wrong-kind", message, node, QUOTE_IT)
        elif not node.value.strip():
            self._empty(node, what)
        elif len(node.value) > limits.TEXT_LENGTH or node.value.count("\n") > limits.TEXT_LINES:
            message = f"{what} is over {limits.TEXT_LENGTH:,} characters"
            message += f" or {limits.TEXT_LINES:,} lines long"
            self.error("limit", message, node, "split it")
        elif is_text and (trap := text_trap(node, self._is_command)):
            self.findings.append(trap)
        else:
            return node
        return None

    def _empty(self, node: Scalar, what: str) -> None:
        rest = node.line_text[node.column - 1 :].strip()
        if rest[:1] in (">", "|", "#") and rest not in (">", "|"):
            message = f"{what} is empty: YAML gives a special meaning to a leading {rest[0]}"
            self.error("empty-value", message, node, QUOTE_IT)
        else:
            self.error("empty-value", f"{what} is empty", node, "fill it in, or remove the line")

    def _is_command(self, name: str) -> bool:
        return f"\\{name}" in self.macros.by_command or f"\\{name}" in known_commands()

    def verbatim(self, node: Node | None, what: str) -> str | None:
        """Plain text, with the spaces and line breaks inside it."""
        scalar = self.scalar(node, what)
        filled = self.fill(scalar, scalar.value, "code") if scalar else None
        return filled and filled.strip()

    def text(self, node: Node | None, what: str) -> str | None:
        """Plain text on one line."""
        typed = self.verbatim(node, what)
        return typed and " ".join(typed.split())

    def name(self, node: Node | None, what: str) -> str | None:
        """A label, which is never filled with numbers. A comment may follow after one space."""
        scalar = self.scalar(node, what, is_text=False)
        if scalar and (scalar.style or not scalar.source.text.startswith(" # ", scalar.end)):
            scalar = self.scalar(node, what)
        if scalar and len(scalar.value) > limits.NAME_LENGTH:
            message = f"{what} is over {limits.NAME_LENGTH} characters long"
            self.error("limit", message, scalar, "shorten it")
            return None
        return " ".join(scalar.value.split()) if scalar else None

    def names(self, node: Node | None, what: str) -> dict[str, Node]:
        """Each name with its place."""
        if node is None:
            return {}
        named = ((self.name(item, what), item) for item in self.one_or_more(node, what))
        return {name: item for name, item in named if name}

    def word(self, node: Node | None, what: str, known: Container[str]) -> str | None:
        scalar = self.scalar(node, what, is_text=False)
        if scalar is None:
            return None
        typed = scalar.value.strip()
        if typed.lower() in known:
            return typed.lower()
        self.error(
            "unknown-value", f"{what} cannot be {typed}", scalar, advice.for_word(typed, known)
        )
        return None

    def flag(self, node: Node | None, what: str, default: bool = False) -> bool:
        word = self.word(node, what, FLAGS)
        return FLAGS[word] if word else default

    def numeral(self, node: Node | None, what: str) -> str | None:
        """The text of a number or a percentage, not yet checked."""
        scalar = self.scalar(node, what, is_text=False)
        return self.fill(scalar, scalar.value.strip(), "number") if scalar else None

    def number(self, node: Node | None, what: str) -> Fraction | None:
        typed = self.numeral(node, what)
        return self.parse_number(typed, node, what) if node and typed else None

    def parse_number(self, typed: str, span: Span, what: str) -> Fraction | None:
        if typed.isascii() and typed.isdigit() and len(typed) < _NUMBER_LENGTH:
            return Fraction(int(typed))
        typed = typed.replace("−", "-").strip()
        number = _NUMBER.fullmatch(typed.replace(",", "."))
        if small := self._unambiguous(typed, span):
            help = f"write {re.sub('[.,]', '', typed)}, or {small} if those are decimals"
            self.error("number-ambiguous", f"{typed} can be read in two ways", span, help)
        elif not number:
            help = "write it like 12, -0.75, 4/3 or 1.5e-3, without separators"
            if what == "answer":
                help += "; a unit goes under unit:"
            if "<<" in typed:
                help = "<<…>> needs vars on the question"
            self.error("not-a-number", f"{what} must be a number, not {typed}", span, help)
        elif len(typed) > _NUMBER_LENGTH or abs(int(number[1] or 0)) > limits.EXPONENT:
            message = f"{what} is too long, or beyond 1e±{limits.EXPONENT}"
            self.error("limit", message, span, "use another unit")
        else:
            if what in ("answer", "accept") and self._may_part_thousands(typed, span):
                help = f"write {typed.replace('.', '')}, "
                help += f"or '{typed.replace('.', ',')}' if those are decimals"
                self.doubt("ambiguous-thousands", f"{typed} can be read in two ways", span, help)
            return Fraction(number[0].replace(" ", ""))
        return None

    def _may_part_thousands(self, typed: str, span: Span) -> bool:
        is_typed_point = "." in typed and "<<" not in span.text
        return (
            self.language.point_parts_thousands
            and is_typed_point
            and bool(_THOUSANDS.fullmatch(typed))
        )

    def _unambiguous(self, typed: str, span: Span) -> str | None:
        """Another way to write these decimals, if their mark could be parting thousands."""
        found = _THOUSANDS.fullmatch(typed)
        if not found or "<<" in span.text:
            return None
        mark, digits = found.groups()
        if mark == ",":
            if not self.decimal_comma:
                return typed.replace(",", ".")
            return typed.removesuffix(",000") if digits == "000" else None
        if self._may_part_thousands(typed, span) and digits.endswith("00"):
            return typed.rstrip("0").rstrip(".")
        return None

    def whole(self, node: Node | None, what: str, low: int, high: int) -> int | None:
        value = self.number(node, what)
        if node is None or value is None:
            return None
        if value.denominator != 1 or not low <= value <= high:
            help = f"use a whole number from {low} to {high}"
            self.error("out-of-range", f"{what} cannot be {node.text}", node, help)
            return None
        return int(value)

    def amount(self, node: Node | None, what: str, signed: bool = False) -> Fraction | None:
        """Points or minutes: above zero unless `signed`, and the same for every student."""
        scalar = self.scalar(node, what, is_text=False)
        if scalar is None:
            return None
        if "<<" in scalar.value:
            self.error("not-a-number", f"{what} cannot be random", scalar, "write a fixed number")
            return None
        value = self.parse_number(scalar.value, scalar, what)
        if value is None:
            return None
        numerator, denominator = value.as_integer_ratio()
        if numerator <= 0 and not signed:
            self.error("out-of-range", f"{what} must be above 0", scalar, "use a positive number")
        elif abs(numerator) > limits.POINTS * denominator:
            self.error("limit", f"{what} is over {limits.POINTS:,}", scalar, "use a smaller number")
        elif denominator > limits.POINTS_DENOMINATOR:
            help = "use at most four decimals, or a fraction such as 1/3"
            self.error("limit", f"{what} is too finely divided", scalar, help)
        else:
            return value
        return None
