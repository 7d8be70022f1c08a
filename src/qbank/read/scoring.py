"""The key `scoring`."""

from fractions import Fraction
from itertools import pairwise

from qbank.model.scoring import ALL_OR_NOTHING, PARTIAL, ByMistakes, PerRow, Scoring
from qbank.read import keys
from qbank.read.nodes.tree import Node, Scalar
from qbank.read.typed_answers import read_credit
from qbank.read.values import Values

_NAMED: dict[str, Scoring] = {"partial": PARTIAL, "all": ALL_OR_NOTHING}


def read_scoring(reader: Values, node: Node | None) -> Scoring | None:
    if node is None:
        return None
    if isinstance(node, Scalar):
        name = reader.word(node, "scoring", _NAMED)
        return _NAMED[name] if name else None
    before = len(reader.findings)
    if node.is_mapping:
        wrong = (reader.keyed(node, keys.SCORING, "scoring") or {}).get("wrong")
        share = read_credit(reader, wrong, -100)
        if wrong and share > 0:
            help = f"write -{wrong.text}"
            reader.error("out-of-range", "a wrong row cannot earn points", wrong, help)
        return PerRow(share)
    credits = [read_credit(reader, item, 0) for item in reader.items(node, "scoring")]
    is_falling = credits[:1] == [1] and all(a >= b for a, b in pairwise(credits))
    if not is_falling and len(reader.findings) == before:
        message = "scoring must start at 100% and never rise"
        help = "list the shares for no mistake, for one and so on: [100%, 50%]"
        reader.error("out-of-range", message, node, help)
    return ByMistakes(tuple(filter(None, credits)) or (Fraction(1),))


def scoring_of(reader: Values, type: str | None, node: Node | None, default: Scoring) -> Scoring:
    """A file's default reaches only the questions that it can apply to."""
    if type is None or "scoring" not in keys.OWN_KEYS[type]:
        return PARTIAL
    scoring = read_scoring(reader, node) or default
    if type == "multi" and isinstance(scoring, PerRow) and scoring.wrong:
        if node:
            message = "a multi has boxes, not rows, and its wrong ticks cost points already"
            reader.error("unknown-value", message, node, "use partial, all or [100%, 50%]")
        return PARTIAL
    return scoring
