"""One variant as a marker sees it: its fields in a row, and the stretches that have a label."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from qbank.model.fields import Field, fields
from qbank.model.paper import Item, Paper
from qbank.model.questions import rows
from qbank.model.text import NO_TEXT, Text


def added(points: Sequence[Fraction]) -> Fraction:
    """Several times as fast as `sum`, which reduces the fraction at every step."""
    if len(points) == 1:
        return points[0]
    ratios = [one.as_integer_ratio() for one in points]
    common = lcm(*[below for _, below in ratios])
    return Fraction(sum([above * (common // below) for above, below in ratios]), common)


def points_column(label: str) -> str:
    return f"{label} points"


@dataclass(frozen=True, kw_only=True, eq=False)
class Piece:
    """A question, a part, or one row of either."""

    question: str
    part: str
    """Like `Field.id`."""
    label: str
    places: range
    """Into `Scheme.fields`."""
    is_row: bool
    field: Field | None
    """If it is just one, with no smaller piece."""
    text: Text
    offer_texts: Sequence[Text] = ()

    @property
    def name(self) -> str:
        """As `--void` takes it: `lasso`, `lasso/2`."""
        return f"{self.question}/{self.part}" if self.part else self.question


class Scheme:
    def __init__(self, paper: Paper, void: Collection[str] = ()) -> None:
        self.paper = paper
        self.fields: list[Field] = []
        self.pieces: list[Piece] = []
        """Each one before those that it holds."""
        self.sections: list[list[Piece]] = []
        for section in paper.sections:
            self.sections.append([])
            for item in section.items:
                own = fields(item)
                pieces = list(_pieces(item, item.question.id, "", own, len(self.fields)))
                self.fields += own
                self.pieces += pieces
                self.sections[-1].append(pieces[0])
        self.tops = [piece for tops in self.sections for piece in tops]
        self.labels = [field.label for field in self.fields]
        self.void = frozenset(at for p in self.pieces if p.name in void for at in p.places)

        self.spans: dict[str, range] = {}
        """What points can be given for, each label before those below it."""
        self.most: dict[str, Fraction] = {}
        for section, tops in zip(paper.sections, self.sections, strict=True):
            if paper.blueprint.sectioned:
                self.spans[section.label] = range(tops[0].places.start, tops[-1].places.stop)
                self.most[section.label] = section.points
        for piece in self.pieces:
            self.spans.setdefault(piece.label, piece.places)
            self.most.setdefault(piece.label, self.worth(piece.places))
        self.columns = frozenset((*self.labels, *map(points_column, self.spans)))
        self._out_of: dict[frozenset[str], Fraction] = {}

    def out_of(self, dropped: frozenset[str]) -> Fraction:
        """Full marks, without bonus, what is void, and the questions in `dropped`."""
        if dropped not in self._out_of:
            self._out_of[dropped] = self.worth(
                at
                for section, tops in zip(self.paper.sections, self.sections, strict=True)
                for piece in tops
                if not section.plan.bonus and piece.question not in dropped
                for at in self.counting(piece.places)
            )
        return self._out_of[dropped]

    def worth(self, places: Iterable[int]) -> Fraction:
        return added([self.fields[at].points for at in places])

    def counting(self, places: range) -> Sequence[int]:
        return [at for at in places if at not in self.void] if self.void else places


def _pieces(item: Item, id: str, part: str, own: Sequence[Field], start: int) -> Iterator[Piece]:
    """`own` are the fields of `item`, the first of which has the place `start`."""
    question = item.question
    lists = [rows(one.body) for one in question.children or [question]]
    is_single = not item.parts and own[0].label == item.full_label
    statement = lists[0][0][0] if is_single and item.row_labels else NO_TEXT
    yield Piece(
        question=id,
        part=part,
        label=item.full_label,
        places=range(start, start + len(own)),
        is_row=False,
        field=own[0] if is_single else None,
        text=statement or question.title or question.text,
        offer_texts=lists[0][0] if is_single and lists[0] and not statement else (),
    )
    for inner in item.parts:
        count = len(fields(inner))
        path = "/".join(filter(None, (part, inner.question.id)))
        yield from _pieces(inner, id, path, own[:count], start)
        own, start = own[count:], start + count
    for at, field in enumerate(() if is_single else own):
        # A blank has its own options. Otherwise the last list has the rows, after any offers.
        texts = [*lists[at], None] if question.children else lists[0]
        yield Piece(
            question=id,
            part=field.id,
            label=field.label,
            places=range(start + at, start + at + 1),
            is_row=True,
            field=field,
            text=texts[-1][at] if texts[-1] else NO_TEXT,
            offer_texts=(texts[0] or ()) if len(texts) > 1 else (),
        )
