"""Canonical TeX as Word's math (OMML), by way of MathML. Anything unknown is an error."""

from dataclasses import dataclass, replace
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring
from xml.sax.saxutils import escape, quoteattr

from qbank.formula.errors import FormulaError
from qbank.formula.mathml import to_mathml
from qbank.formula.mathml_nodes import css
from qbank.formula.symbols import BINARY, CLOSING, OPENING, RELATIONS
from qbank.formula.typst_atoms import ems
from qbank.write.word.brackets import SCRIPTS, paired, sign

_LARGE = frozenset("∑∏∐∫∬∭∮")
"""LibreOffice drops the sign of any other, such as a union, which so stays a plain symbol."""
_RELATIONS = frozenset([*RELATIONS.values(), *"=<>"])
_SIGNS = frozenset("+−±∓")
_OPERATORS = _RELATIONS | _SIGNS | {*BINARY.values(), *"/¬"}
_ENDS_OPERAND = _RELATIONS | _SIGNS | {*",;"}
# LibreOffice reads these as commands, unless they are marked as text.
_COMMANDS = frozenset([*OPENING.values(), *CLOSING.values(), *"()*&#%^_~`\\∖"])
_ACCENTS = dict(
    zip(
        "ˆ˜~¯˙¨ˇ˘´`˚→←↔",
        "\u0302\u0303\u0303\u0305\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6\u20e1",
        strict=True,
    )
)
_LINE = "\u0332"
_STRIKES = {"updiagonalstrike": "strikeBLTR", "downdiagonalstrike": "strikeTLBR"}
_TEXT_FONTS = {"code": "Courier New", "span": "Arial"}
_INVISIBLE = "\u200b"


@lru_cache(maxsize=65536)
def to_omml(tex: str, display: bool) -> str:
    """An `m:oMath` element. Raises FormulaError."""
    xml = _Writer(display=display).argument("oMath", *fromstring(to_mathml(tex, display)))
    # One math letter would make every character of the string take four bytes.
    return xml.encode("ascii", "xmlcharrefreplace").decode()


def _tag(name: str, *children: str, **settings: str | int) -> str:
    """The schema fixes the order of the settings."""
    values = "".join(f"<m:{key} m:val={quoteattr(str(value))}/>" for key, value in settings.items())
    own = f"<m:{name}Pr>{values}</m:{name}Pr>" if values else ""
    return f"<m:{name}>{own}{''.join(children)}</m:{name}>"


@dataclass(frozen=True, slots=True, kw_only=True)
class _Writer:
    display: bool
    color: str = ""

    def argument(self, name: str, *nodes: Element) -> str:
        """Never empty, for that would show as a box to fill in."""
        return _tag(name, self._row(paired(nodes)) or self._run(_INVISIBLE))

    def _row(self, nodes: list[Element]) -> str:
        """From the right, since a sum or an integral holds the term that follows it."""
        if len(nodes) == 1 and nodes[0].tag == "mo" and nodes[0].text in _OPERATORS:
            return self._run(sign(nodes[0]), is_text=True)
        rest: list[str] = []
        term: list[str] = []
        following = None
        for at, node in reversed(list(enumerate(nodes))):
            char = sign(node)
            written = self._large(node, term) if char in _LARGE else self._node(node)
            if char in _OPERATORS and node.tag == "mo":
                # LibreOffice marks an operator without an operand as an error.
                if following is None or following in _OPERATORS - _SIGNS:
                    written += self._run(_INVISIBLE)
                if at == 0 and char not in _SIGNS:
                    written = self._run(_INVISIBLE) + written
            if char in _LARGE:
                term = [written]
            elif char in _ENDS_OPERAND or (node.tag == "mspace" and _width(node) >= 1):
                rest += [*term, written]
                term = []
            else:
                term.append(written)
            following = char if written else following
        return "".join(reversed([*rest, *term]))

    def _large(self, node: Element, term: list[str]) -> str:
        low, high = _scripts(node)
        is_stacked = self.display or (len(node) and node[0].get("movablelimits") == "false")
        return _tag(
            "nary",
            self.argument("sub", *low) if low else _tag("sub"),
            self.argument("sup", *high) if high else _tag("sup"),
            _tag("e", *reversed(term or [self._run(_INVISIBLE)])),
            chr=sign(node),
            limLoc="undOvr" if is_stacked and not node.tag.startswith("msu") else "subSup",
            subHide=int(not low),
            supHide=int(not high),
        )

    def _node(self, node: Element) -> str:
        # Few fonts know the selectors of a symbol's variants, and the rest show them as boxes.
        text = "".join(node.itertext()).rstrip("\ufe00\ufe01")
        match node.tag:
            case "mo" if text in ("\u2061", "\u2063", ""):
                return self._space(ems(node.get("lspace", "0")) + ems(node.get("rspace", "0")))
            case "mi" | "mn" | "mo":
                is_word = len(text) > 1 and node.tag != "mn"
                is_upright = node.get("mathvariant") == "normal"
                return self._run(text, is_text=is_word or is_upright or text in _COMMANDS)
            case "mtext":
                return self._run(text, is_text=True, kind=node[0].tag if len(node) else "")
            case "mspace":
                return self._space(_width(node))
            case "mphantom":
                # Only its room: what it hides may be an answer, and LibreOffice would show it.
                return self._space(len(text) / 2)
            case "mpadded" if node.get("width") == "0":
                return self._row(paired(child for child in node if child.tag != "mphantom"))
            case "mrow" | "mpadded":
                color = css(node).get("color", "").lstrip("#") or self.color
                return replace(self, color=color)._row(paired(node))
            case "fenced":
                inside = _tag("e", self._row(list(node)) or self._run(_INVISIBLE))
                return _tag("d", inside, begChr=node.attrib["open"], endChr=node.attrib["close"])
            case "mfrac":
                parts = self.argument("num", node[0]), self.argument("den", node[1])
                return _tag("f", *parts, type="noBar" if "linethickness" in node.attrib else "bar")
            case "msqrt":
                return _tag("rad", _tag("deg"), self.argument("e", *node), degHide=1)
            case "mroot":
                return _tag("rad", self.argument("deg", node[1]), self.argument("e", node[0]))
            case "menclose":
                return self._enclosed(node)
            case "mtable":
                return self._matrix(node)
            case tag if tag in SCRIPTS:
                is_accent = "accent" in node.attrib or "accentunder" in node.attrib
                return self._accented(node) if is_accent else self._scripted(node)
        message = f"this formula can't be set in Word ({node.tag})"
        raise FormulaError("math-syntax", message, "write it more simply")

    def _run(self, text: str, *, is_text: bool = False, kind: str = "") -> str:
        font = _TEXT_FONTS.get(kind, "Cambria Math")
        look = f'<w:rFonts w:ascii="{font}" w:hAnsi="{font}"/>'
        look += f"<w:{kind}/>" if kind in ("b", "i") else ""
        look += f'<w:color w:val="{self.color}"/>' if self.color else ""
        normal = "<m:rPr><m:nor/></m:rPr>" if is_text else ""
        content = f'<m:t xml:space="preserve">{escape(text)}</m:t>'
        return f"<m:r>{normal}<w:rPr>{look}</w:rPr>{content}</m:r>"

    def _space(self, width: float) -> str:
        quads, rest = divmod(max(width, 0), 1)
        small = "\u2002" if rest > 0.4 else "\u2005" if rest > 0.2 else "\u2009" if rest else ""
        return self._run("\u2003" * int(quads) + small, is_text=True) if width > 0 else ""

    def _enclosed(self, node: Element) -> str:
        notations = node.attrib["notation"].split()
        strikes = {name: 1 for notation, name in _STRIKES.items() if notation in notations}
        sides = ("hideTop", "hideBot", "hideLeft", "hideRight") if strikes else ()
        return _tag("borderBox", self.argument("e", *node), **dict.fromkeys(sides, 1), **strikes)

    def _accented(self, node: Element) -> str:
        base, mark = self.argument("e", node[0]), node[1].text or ""
        side, other = ("top", "bot") if node.tag == "mover" else ("bot", "top")
        if mark == _LINE:
            return _tag("bar", base, pos=side)
        if side == "bot" or mark == "⏞":
            return _tag("groupChr", base, chr=mark, pos=side, vertJc=other)
        return _tag("acc", base, chr=_ACCENTS.get(mark, mark))

    def _scripted(self, node: Element) -> str:
        low, high = _scripts(node)
        if node[-1].get("width") == "3.5em":  # What sets the least width of \xrightarrow.
            return self._row(paired(node[:1]))
        base = self.argument("e", node[0])
        if node.tag.startswith("msu"):
            name = "sSubSup" if low and high else "sSub" if low else "sSup"
            scripts = (self.argument(at, *one) for at, one in (("sub", low), ("sup", high)) if one)
            return _tag(name, base, *scripts)
        if low:
            lower = _tag("limLow", base, self.argument("lim", *low))
            if not high:
                return lower
            base = _tag("e", lower)
        return _tag("limUpp", base, self.argument("lim", *high))

    def _matrix(self, node: Element) -> str:
        """It has no rules, so a column of bars stands for each upright one between columns."""
        rows = [list(row) for row in node] or [[]]
        if len(rows) > 1 and len(rows[-1]) == 1 and not len(rows[-1][0]):
            rows.pop()  # It only carries the line below the table.
        widest = max(rows, key=len) or [Element("mtd")]
        is_aligned = any(css(cell).get("padding-left") == "0" for cell in widest)
        sides, columns = [], []
        for at, cell in enumerate(widest):
            sides.append(css(cell).get("text-align") or "center")
            gap = [Element("mspace", width="1em")] if is_aligned and at and at % 2 == 0 else []
            cells = (row[at] if at < len(row) else () for row in rows)
            columns.append([self.argument("e", *gap, *content) for content in cells])
            if css(cell).get("border-right") and at + 1 < len(widest):
                sides.append("center")
                columns.append([_tag("e", self._run("│", is_text=True))] * len(rows))
        spacing = '<m:cGpRule m:val="3"/><m:cGp m:val="0"/>' if is_aligned else ""
        alignments = _tag("mcs", *(_tag("mc", count=1, mcJc=side) for side in sides))
        written = (_tag("mr", *cells) for cells in zip(*columns, strict=True))
        return _tag("m", _tag("mPr", spacing, alignments), *written)


def _width(space: Element) -> float:
    return ems(space.get("width", "0"))


def _scripts(node: Element) -> tuple[list[Element], list[Element]]:
    """The lower and the upper one, each in a list that is empty without it."""
    return ([], node[1:]) if node.tag in ("msup", "mover") else (node[1:2], node[2:])
