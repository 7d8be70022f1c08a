"""Answer fields inside a text: as `gapselect` where that can hold them, else as cloze."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from qbank.write.moodle import xml
from qbank.write.moodle.grading import percentage, weights

GapKind = Literal[
    "MULTICHOICE",
    "MULTICHOICE_V",
    "MULTIRESPONSE",
    "NUMERICAL",
    "SHORTANSWER",
    "SHORTANSWER_C",
]
_SHUFFLED = {
    "MULTICHOICE": "MULTICHOICE_S",
    "MULTICHOICE_V": "MULTICHOICE_VS",
    "MULTIRESPONSE": "MULTIRESPONSE_S",
}
_PLACE = re.compile("\0([0-9]+)\0")
_CREDIT_DECIMALS = 7


class Alternative(NamedTuple):
    content: str
    """HTML for an option; else the typed text, or `centre:tolerance`."""
    credit: Fraction
    feedback: str = ""


class Gap(NamedTuple):
    kind: GapKind
    alternatives: Sequence[Alternative]
    points: Fraction
    shuffle: bool = False


def place(index: int) -> str:
    """Stands in a text for the gap with this index."""
    return f"\0{index}\0"


def literal(typed: str) -> str:
    """A short answer in which `*` is no wildcard."""
    return typed.strip().replace("*", "\\*")


def fits_gapselect(gaps: Sequence[Gap]) -> bool:
    """It has only drop-downs of equal worth, right or wrong, but takes any total."""
    return all(
        gap.kind == "MULTICHOICE"
        and gap.points == gaps[0].points
        and [option.credit for option in gap.alternatives if option.credit] == [1]
        for gap in gaps
    )


def gapselect(html: str, feedback: str, gaps: Sequence[Gap]) -> xml.Entry:
    starts: dict[tuple[str, ...], int] = {}
    options: list[str] = []
    marks = []
    for gap in gaps:
        entries = tuple(option.content for option in gap.alternatives)
        if entries not in starts:
            starts[entries] = len(options) + 1
            options += [
                f"<selectoption>{xml.text(entry)}<group>{len(starts)}</group></selectoption>\n"
                for entry in entries
            ]
        right = [option.credit for option in gap.alternatives].index(Fraction(1))
        marks.append(f"[[{starts[entries] + right}]]")
    elements = xml.settings(shuffleanswers=int(all(gap.shuffle for gap in gaps))) + "".join(options)
    points = gaps[0].points * len(gaps)
    return xml.Entry("gapselect", _filled(html, marks), feedback, points, elements)


def cloze(html: str, feedback: str, gaps: Sequence[Gap]) -> xml.Entry:
    shares = weights([gap.points for gap in gaps])
    codes = [_code(gap, weight) for gap, weight in zip(gaps, shares, strict=True)]
    return xml.Entry("cloze", _filled(html, codes), feedback, Fraction(sum(shares)))


def _filled(html: str, fillings: Sequence[str]) -> str:
    return _PLACE.sub(lambda found: fillings[int(found[1])], html)


def _code(gap: Gap, weight: int) -> str:
    kind = _SHUFFLED[gap.kind] if gap.shuffle else gap.kind
    written = []
    for option in gap.alternatives:
        # `=` would make a tick's share depend on Moodle's own rule.
        whole = option.credit == 1 and gap.kind != "MULTIRESPONSE"
        credit = "=" if whole else f"%{percentage(option.credit, _CREDIT_DECIMALS)}%"
        content = _html(option.content) if gap.kind in _SHUFFLED else _typed(option.content)
        feedback = option.feedback and f"#{_html(option.feedback)}"
        written.append(credit + content + feedback)
    return f"{{{weight}:{kind}:{'~'.join(written)}}}"


def _html(html: str) -> str:
    return _quoted(xml.unfiltered(xml.three_byte(html).replace("~", "&#126;")))


def _typed(typed: str) -> str:
    # Moodle takes a delimiter after `&` or `\` as escaped; it trims the space that parts them.
    return _quoted(typed).replace("~", "&#126;") + " " * typed.endswith(("&", "\\"))


def _quoted(content: str) -> str:
    """Moodle decodes entities once, and then undoes these two backslashes alone."""
    return content.replace("&", "&amp;").replace("#", "\\#").replace("}", "\\}")
