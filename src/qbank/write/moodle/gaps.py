"""Answer fields inside a text: as `gapselect` where that can hold them, else as cloze."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count
from math import lcm
from typing import assert_never

from qbank.write.moodle import model
from qbank.write.moodle.markup import stored
from qbank.write.moodle.numbers import percentage

_PLACE = re.compile("\0([0-9]+)\0")
_CREDIT_DECIMALS = 7
_BOX, _WIDEST_BOX = 30, 60
_LONGEST_NUMBER = model.Answer(text="-9.9999999999999e+299", tolerance="0", credit=Fraction(0))


def place(index: int) -> str:
    """Stands in a text for the gap with this index."""
    return f"\0{index}\0"


def filled(html: str, fillings: Sequence[str]) -> str:
    return _PLACE.sub(lambda found: fillings[int(found[1])], html)


def numbered(html: str, gaps: Sequence[model.Gap]) -> tuple[str, list[model.Gap]]:
    """As Moodle stores a cloze: with `{#1}`, `{#2}`… in the text, and its gaps in that order."""
    numbers = count(1)
    in_order = [gaps[int(index)] for index in _PLACE.findall(html)]
    return _PLACE.sub(lambda _: f"{{#{next(numbers)}}}", html), in_order


def gapselect(gaps: Sequence[model.Gap]) -> model.GapSelect | None:
    """It has only drop-downs of equal worth, right or wrong, but takes any total."""
    starts: dict[tuple[str, ...], int] = {}
    right, shuffle = [], True
    for gap in gaps:
        body = gap.body
        credits = [answer.credit for answer in body.answers]
        if not (isinstance(body, model.MultiChoice) and body.drop_down):
            return None
        if gap.points != gaps[0].points or list(filter(None, credits)) != [1]:
            return None
        entries = tuple(answer.text for answer in body.answers)
        start = starts.setdefault(entries, 1 + sum(map(len, starts)))
        right.append(start + credits.index(Fraction(1)))
        shuffle &= body.shuffle
    return model.GapSelect(groups=list(starts), right=right, shuffle=shuffle)


def cloze(gaps: Sequence[model.Gap]) -> model.Cloze:
    texts = (gap.body for gap in gaps if isinstance(gap.body, model.ShortAnswer))
    is_long = any(len(answer.text) > _BOX for body in texts for answer in body.answers)
    anything = model.Answer(text="*" * (_WIDEST_BOX if is_long else _BOX), credit=Fraction(0))

    def widened(gap: model.Gap) -> model.Gap:
        """Moodle sizes a box by its longest answer, so a worthless one sets the same for all."""
        if isinstance(body := gap.body, model.MultiChoice):
            return gap
        filler = anything if isinstance(body, model.ShortAnswer) else _LONGEST_NUMBER
        return replace(gap, body=replace(body, answers=[*body.answers, filler]))

    return model.Cloze(gaps=list(map(widened, gaps)))


def codes(gaps: Sequence[model.Gap]) -> list[str]:
    """As a cloze's text spells them, with whole weights in the ratio of their points."""
    scale = lcm(*(gap.points.denominator for gap in gaps))
    return [_code(replace(gap, points=gap.points * scale)) for gap in gaps]


def _code(gap: model.Gap) -> str:
    match body := gap.body:
        case model.MultiChoice():
            contents = [_html(answer.text) for answer in body.answers]
            if not body.single:
                kind = "MULTIRESPONSE_S" if body.shuffle else "MULTIRESPONSE"
            elif body.drop_down:
                kind = "MULTICHOICE_S" if body.shuffle else "MULTICHOICE"
            else:
                kind = "MULTICHOICE_VS" if body.shuffle else "MULTICHOICE_V"
        case model.ShortAnswer():
            contents = [_typed(answer.text) for answer in body.answers]
            kind = "SHORTANSWER_C" if body.match_case else "SHORTANSWER"
        case model.Numerical():
            contents = [f"{answer.text}:{answer.tolerance}" for answer in body.answers]
            kind = "NUMERICAL"
        case _:
            assert_never(body)
    written = []
    for answer, content in zip(body.answers, contents, strict=True):
        # `=` would make a tick's share depend on Moodle's own rule.
        whole = answer.credit == 1 and not kind.startswith("MULTIRESPONSE")
        credit = "=" if whole else f"%{percentage(answer.credit, _CREDIT_DECIMALS)}%"
        feedback = answer.feedback and f"#{_html(answer.feedback)}"
        written.append(credit + content + feedback)
    return f"{{{gap.points}:{kind}:{'~'.join(written)}}}"


def _html(html: str) -> str:
    return _quoted(stored(html).replace("~", "&#126;"))


def _typed(typed: str) -> str:
    # Moodle takes a delimiter after `&` or `\` as escaped; it trims the space that parts them.
    space = " " if typed.endswith(("&", "\\")) else ""
    return _quoted(typed).replace("~", "&#126;") + space


def _quoted(content: str) -> str:
    """Moodle decodes entities once, and then undoes these two backslashes alone."""
    return content.replace("&", "&amp;").replace("#", "\\#").replace("}", "\\}")
