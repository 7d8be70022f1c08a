"""A question as QTI items: one, or one for each part if some are marked by hand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from typing import assert_never

from qbank.model import questions as q
from qbank.model.fields import Order, Pick, Ticks, fields
from qbank.model.paper import Item
from qbank.write.ims.markup import is_named
from qbank.write.ims.numbers import double
from qbank.write.ims.outline import Leaf, leaves
from qbank.write.ims.package import Element, element, points_text
from qbank.write.qti import rules
from qbank.write.qti.markup import QtiMarkup, files_of, parsed, style_sheet
from qbank.write.qti.rules import Asked

NAMESPACE = "http://www.imsglobal.org/xsd/imsqti_v2p1"
_FEEDBACK = "FEEDBACKMODAL"
_USUAL_LINES = 10


@dataclass(frozen=True, slots=True)
class Written:
    root: Element
    """Still without its identifier and title."""
    files: Sequence[str]


def pieces(item: Item) -> list[Leaf]:
    """In OpenOlat a mark by hand replaces the score of its whole item."""
    has_open = any(part.type == "open" for part in item.question.walk())
    return list(leaves(item)) if has_open else [Leaf(item)]


def written(piece: Leaf, markup: QtiMarkup, shuffle: bool) -> Written:
    item = piece.item
    markup.begin(item)
    body = _Body(markup, shuffle)
    text = markup.stems(piece.above) + "".join(map(body.question, item.walk()))
    guidance = "".join(
        markup.rows([(part.label, own)])
        for part in (*piece.above, *item.walk())
        if (own := markup.rubric(part.question) + markup.block(part.question.grading))
    )
    feedback = _feedback(item, markup)
    feedback += "".join(markup.block(part.question.solution) for part in piece.closes)
    feedback += markup.references((*piece.above, item)[0].question)
    content = [parsed(text)]
    if guidance:
        content.append(element("rubricBlock", parsed(guidance), view="scorer"))
    outcomes = [
        rules.outcome("SCORE", normalMaximum=points_text(item.question.points)),
        rules.outcome("MAXSCORE", points_text(item.question.points)),
    ]
    steps, modal = [], []
    if body.rules:
        outcomes.append(rules.outcome(rules.TALLY))
        total = rules.assign("SCORE", rules.rounded(rules.variable("SCORE")))
        steps = [rules.assign("SCORE", rules.number(Fraction(0))), *body.rules, total]
    if feedback:
        shown = {"identifier": _FEEDBACK, "cardinality": "multiple", "baseType": "identifier"}
        outcomes.append(element("outcomeDeclaration", text=None, **shown))
        name = element("multiple", rules.constant("solution", "identifier"))
        steps.append(rules.assign(_FEEDBACK, name))
        when = {"outcomeIdentifier": _FEEDBACK, "identifier": "solution", "showHide": "show"}
        modal.append(element("modalFeedback", parsed(feedback), **when))
    root = element(
        "assessmentItem",
        *body.declarations,
        *outcomes,
        style_sheet(),
        element("itemBody", *content),
        element("responseProcessing", *steps),
        *modal,
        xmlns=NAMESPACE,
        adaptive="false",
        timeDependent="false",
        toolName="qbank",
    )
    return Written(root, files_of(text + guidance + feedback))


def _feedback(item: Item, markup: QtiMarkup) -> str:
    told = ((part.label, _feedback(part, markup)) for part in item.parts)
    parts = markup.rows((label, html) for label, html in told if html)
    return parts + markup.explanation(item.question, item.row_labels)


def _tag(name: str, content: str = "", **attributes: object) -> str:
    """Interactions stand inside the text, so they are parsed with it."""
    values = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{values}>{content}</{name}>"


def _choices(
    tag: str, asked: Asked, texts: Iterable[str], fixed: Sequence[bool] = (), **more: object
) -> str:
    return "".join(
        _tag(tag, html, identifier=asked.choice(at), fixed=_flag(bool(fixed) and fixed[at]), **more)
        for at, html in enumerate(texts)
    )


def _flag(value: bool) -> str:
    return "true" if value else "false"


class _Body:
    """Collects the variables and rules of one item. Its methods return XHTML."""

    def __init__(self, markup: QtiMarkup, shuffle: bool) -> None:
        self.markup, self.shuffle = markup, shuffle
        self.declarations: list[Element] = []
        self.rules: list[Element] = []

    def question(self, item: Item) -> str:
        """Without its parts."""
        markup, question = self.markup, item.question
        if item.parts:
            return markup.stem(question, item.label)
        own, first = fields(item), len(self.declarations) + 1
        is_table = isinstance(question.body, q.TrueFalse | q.Matching)
        group = [
            Asked(field, f"R{first}", f"R{first}_S{at + 1}")
            if is_table
            else Asked(field, f"R{first + at}")
            for at, field in enumerate(own)
        ]
        self.rules += rules.rules(group)
        blanks = question.children
        if blanks:
            text = markup.cloze(item, lambda at, entries: self._gap(blanks[at], group[at], entries))
        else:
            text = markup.stem(question, item.label)
        text += markup.instructions(question)
        if any(isinstance(field.key, q.Numeric) for field in own):
            text += markup.notes([markup.words["type_decimal"]])
        return text + self._interaction(item, group)

    def _declare(self, name: str, cardinality: str, type: str, right: Iterable[str]) -> None:
        values = [element("value", text=value) for value in right]
        key = [element("correctResponse", *values)] if values else []
        self.declarations.append(
            element(
                "responseDeclaration", *key, identifier=name, cardinality=cardinality, baseType=type
            )
        )

    def _may_shuffle(self, question: q.Question) -> bool:
        return self.shuffle and question.shuffle and not is_named(question)

    def _interaction(self, item: Item, group: Sequence[Asked]) -> str:
        question, markup, asked = item.question, self.markup, group[0]
        name = asked.response
        match body := question.body:
            case q.Choice(options) | q.Multi(options):
                is_single = isinstance(body, q.Choice)
                self._declare(
                    name, "single" if is_single else "multiple", "identifier", _key(asked)
                )
                return _tag(
                    "choiceInteraction",
                    _choices(
                        "simpleChoice", asked, markup.options(question), [o.pin for o in options]
                    ),
                    responseIdentifier=name,
                    shuffle=_flag(self._may_shuffle(question)),
                    maxChoices=int(is_single),
                )
            case q.TrueFalse(statements):
                verdicts = [markup.prose(markup.words[word]) for word in ("true", "false")]
                return self._table(
                    item, group, [markup.inline(s.text) for s in statements], verdicts
                )
            case q.Matching(pairs):
                lefts = [markup.inline(pair.left) for pair in pairs]
                return self._table(item, group, lefts, markup.options(question))
            case q.Ordering():
                self._declare(name, "ordered", "identifier", _key(asked))
                # A platform's own shuffle could start in the right order.
                items = _choices("simpleChoice", asked, markup.options(question))
                return _tag("orderInteraction", items, responseIdentifier=name, shuffle="false")
            case q.Numeric() | q.Short():
                return f"<p>{self._gap(question, asked, ())}</p>"
            case q.Open():
                self._declare(name, "single", "string", ())
                lines = question.lines or _USUAL_LINES
                box = _tag("extendedTextInteraction", responseIdentifier=name, expectedLines=lines)
                if question.space not in ("box", "grid"):
                    return box
                self._declare(picture := f"{name}_FILE", "single", "file", ())
                return box + _tag("uploadInteraction", responseIdentifier=picture)
            case q.Cloze() | q.Parts():
                return ""
            case _:
                assert_never(body)

    def _table(
        self, item: Item, group: Sequence[Asked], lefts: Sequence[str], rights: Sequence[str]
    ) -> str:
        question, name, tag = item.question, group[0].response, "simpleAssociableChoice"
        self._declare(name, "multiple", "directedPair", (v for one in group for v in _key(one)))
        shuffle = self._may_shuffle(question)
        rows = "".join(
            _tag(
                tag,
                html if shuffle else self.markup.labelled(label, html),
                identifier=asked.row,
                matchMax=1,
            )
            for asked, label, html in zip(group, item.row_labels, lefts, strict=True)
        )
        columns = _choices(
            tag, group[0], rights, [question.type == "truefalse"] * len(rights), matchMax=0
        )
        return _tag(
            "matchInteraction",
            _tag("simpleMatchSet", rows) + _tag("simpleMatchSet", columns),
            responseIdentifier=name,
            shuffle=_flag(shuffle),
            maxAssociations=len(group),
        )

    def _gap(self, question: q.Question, asked: Asked, entries: Sequence[str]) -> str:
        body, name = question.body, asked.response
        if isinstance(body, q.Short):
            return self._box(name, "string", body.answers[0].text, 30)
        if isinstance(body, q.Numeric):
            box = self._box(name, "float", double(body.answers[0].value), 12)
            if not body.units:
                return f"{box} {self.markup.inline(body.unit)}".rstrip()
            label = self.markup.prose(self.markup.words["answer_unit"] + self.markup.words.colon)
            return f"{box} {label} {self._box(asked.unit, 'string', body.units[0].name, 12)}"
        self._declare(name, "single", "identifier", _key(asked))
        assert isinstance(body, q.Choice)
        pins = [option.pin for option in body.options]
        # Letters stay in their order, and so do the words of a bank.
        moves = self._may_shuffle(question) and not body.from_words and entries[0] != "A"
        listed = _choices("inlineChoice", asked, map(escape, entries), pins)
        return _tag(
            "inlineChoiceInteraction", listed, responseIdentifier=name, shuffle=_flag(moves)
        )

    def _box(self, name: str, type: str, right: str, length: int) -> str:
        """Its length says nothing of the answer's."""
        self._declare(name, "single", type, [right])
        return _tag("textEntryInteraction", responseIdentifier=name, expectedLength=length)


def _key(asked: Asked) -> list[str]:
    key = asked.field.key
    assert isinstance(key, Pick | Ticks | Order)
    return list(map(asked.value, [key.right] if isinstance(key, Pick) else key.right))
