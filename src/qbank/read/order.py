"""Keeping a question true when its text relies on the order of its options or statements."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar, assert_never

from qbank.model import questions as q
from qbank.model.findings import Finding
from qbank.model.text import ItemList, PartRef, Text
from qbank.read import order_phrases as phrases
from qbank.read.nodes.tree import peek
from qbank.read.order_phrases import prose_of
from qbank.read.order_words import ABOVE, OPTION, PAIR, STATEMENT
from qbank.read.outline import Outline, PartPath

Row = TypeVar("Row", q.Option, q.Statement)
Mention = tuple[Text, str]
"""A text, and the words in it that name a row; empty if it has none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Place:
    """A question, part or blank within its whole question."""

    lineage: tuple[q.Question, ...]
    path: PartPath
    cited: frozenset[PartPath]
    outline: Outline
    cues: Mapping[Text, str]
    """The prose of each text in the whole question that could name a row."""
    shared: Sequence[Text]
    """Those among them that could name the rows of another part."""

    @property
    def question(self) -> q.Question:
        return self.lineage[-1]

    @property
    def stem(self) -> str:
        return "\n".join(question.text.source for question in self.lineage)

    def with_cues(self, texts: Iterable[Text]) -> list[tuple[Text, str]]:
        return [(text, self.cues[text]) for text in texts if text in self.cues]

    @property
    def notes(self) -> list[Text]:
        """What is said about the answer: reasons, solution, rubric and marker's note."""
        own = self.question
        asked = {own.title, own.text, *(text for row in q.rows(own.body) for text in row)}
        return [text for text in own.texts() if text not in asked]

    def defines(self, label: str) -> bool:
        """Whether the question itself gives the label a meaning, as in "plan B"."""
        if label == "A":
            pattern = r"(?<=[\w,$] )A\b|\bA\b(?! [a-z$*`<\d])|\bA (?:and|or|is|has)\b"
        elif label.isupper():
            pattern = rf"(?<![\w'’\\°]){label}(?![\w'’])"
        else:
            pattern = rf"(?m)(?<![\w.]){label}[).:]|\${label}\$|^\W*{label}\b"
        return bool(re.search(pattern, self.stem))


def keep_order(question: q.Question, outline: Outline) -> q.Question:
    """With the shuffling that its texts allow, and a doubt wherever they took some away."""
    owners = {text: part for part in question.walk() for text in part.texts()}
    cues = {text: prose for text in owners if phrases.has_cue(prose := prose_of(text.source))}
    nodes = (node for text in owners if outline.row_paths for node in text.walk())
    cited = frozenset(node.path for node in nodes if isinstance(node, PartRef))
    # A part with rows of its own means those, unless it says otherwise.
    shared = [
        text
        for text in cues
        if not q.rows(owners[text].body) or re.search(r"(?i)\[\[@|\b(?:part|teil) ", text.source)
    ]
    return _settled(
        _Place(lineage=(question,), path=(), cited=cited, outline=outline, cues=cues, shared=shared)
    )


def _settled(place: _Place) -> q.Question:
    question = place.question
    match body := question.body:
        case q.Parts() | q.Cloze():
            inner = (
                replace(place, lineage=(*place.lineage, child), path=(*place.path, at))
                for at, child in enumerate(question.children)
            )
            return q.with_children(question, _with_one_word_order(list(map(_settled, inner))))
        case q.Choice() | q.Multi():
            return _with_options(place, body)
        case q.TrueFalse(statements):
            if place.cited:
                body = replace(body, statements=_cited(place, statements))
                is_cited = any(row.cited_as for row in body.statements)
                question = replace(question, body=body, names_rows=is_cited)
            mentions = _row_mentions(place, [row.text for row in statements], STATEMENT)
            return _kept(question, place, mentions, "statements")
        case q.Matching(pairs):
            question = _doubted(question, _letter_mentions(place), "right sides")
            mentions = _row_mentions(place, [pair.left for pair in pairs], PAIR)
            return _kept(question, place, mentions, "left sides")
        case q.Ordering():
            return _doubted(question, _letter_mentions(place), "items")
        case q.Numeric() | q.Short() | q.Open():
            return question
        case _:
            assert_never(body)


def _with_one_word_order(blanks: list[q.Question]) -> list[q.Question]:
    """A word bank is printed once, so what holds one of its blanks in order holds them all."""
    if all(blank.shuffle for blank in blanks if blank.takes_word):
        return blanks
    return [replace(blank, shuffle=False) if blank.takes_word else blank for blank in blanks]


def _cited(place: _Place, rows: Sequence[Row]) -> tuple[Row, ...]:
    return tuple(
        replace(row, cited_as=path) if (path := (*place.path, at)) in place.cited else row
        for at, row in enumerate(rows)
    )


def _with_doubt(question: q.Question, rule: str, at: Mention, says: str, help: str) -> q.Question:
    text, phrase = at
    message = f'"{" ".join(phrase.split())}" {says}'
    doubt = Finding(rule, message, text.span.find(phrase), help)
    return replace(question, doubts=(*question.doubts, doubt))


def _first(mentions: Iterator[Mention]) -> Mention | None:
    return next((mention for mention in mentions if mention[1]), None)


def _kept(
    question: q.Question, place: _Place, mentions: Iterator[Mention], rows: str
) -> q.Question:
    """In the file's order and with every row, if a text names one."""
    mention = _first(mentions)
    if not mention:
        return question
    is_asked_for = question.shuffle and peek(place.outline.nodes.get(place.path), "shuffle")
    if is_asked_for and "option-letter" in question.ignore:
        return question
    body, effect = question.body, "keep the file's order" if question.shuffle else ""
    if isinstance(body, q.Choice) and (body.show or len(body.options)) < len(body.options):
        body, effect = replace(body, show=None), "are all shown, in the file's order"
    if effect:
        fix = "say what is meant" if rows == "left sides" else "give it an id: and write [[@id]]"
        says = f"seems to name one of the {rows}, so they {effect}"
        help = f"to have them shuffled, {fix}; or set shuffle: false"
        question = _with_doubt(question, "option-letter", mention, says, help)
    return replace(question, body=body, shuffle=False, names_rows=True)


def _doubted(question: q.Question, mentions: Iterator[Mention], rows: str) -> q.Question:
    """These are always shuffled, as the file's order is the answer."""
    if mention := _first(mentions):
        says = f"names {rows} by their place, but they are always shuffled"
        return _with_doubt(question, "shuffled-letter", mention, says, "name them by their words")
    return question


def _with_options(place: _Place, body: q.Choice | q.Multi) -> q.Question:
    question = place.question
    options = _cited(place, body.options) if place.cited else body.options
    last = [option for option in options if phrases.sums_up(option.text.source)]
    last = [] if question.takes_word else last
    if place.cited:
        is_cited = any(option.cited_as for option in options)
        question = replace(question, body=replace(body, options=options), names_rows=is_cited)
    question = _kept(question, place, _option_mentions(place, options, last), "options")
    if not last and not question.names_rows:
        return question
    if question.shuffle:
        others = [option for option in options if option not in last]
        for option in last:
            at, prose = options.index(option), prose_of(option.text.source)
            is_early = at > 1 and any(later in others for later in options[at:])
            if is_early and option.right and phrases.means_all(prose) and _is_upward(option):
                says = "is right, but other options follow it, so it may not mean them"
                help = "put it last, or add pin: true to keep the file's order"
                question = _with_doubt(
                    question, "all-of-the-above", (option.text, prose), says, help
                )
        # One that the author pinned stays where it is.
        moved = [option for option in last if not option.pin or option in options[-len(last) :]]
        staying = (option for option in options if option not in moved)
        options = (*staying, *(replace(option, pin=True) for option in moved))
    assert isinstance(question.body, q.Choice | q.Multi)
    body = replace(question.body, options=options)
    if isinstance(body, q.Choice) and body.show:
        body = replace(body, show=max(body.show, sum(o.is_always_shown for o in options)))
    return replace(question, body=body)


def _is_upward(option: q.Option) -> bool:
    return phrases.mentions(prose_of(option.text.source), ABOVE)


def _with_noun(place: _Place, texts: Sequence[Text], noun: str) -> Iterator[Mention]:
    for text, prose in place.with_cues(texts):
        yield text, phrases.labelled(prose, noun) or phrases.counted_off(prose, noun)


def _option_mentions(
    place: _Place, options: Sequence[q.Option], last: Sequence[q.Option]
) -> Iterator[Mention]:
    for option in last:
        is_amid = option.pin and option not in options[-len(last) :]
        is_of_two = phrases.means_two(option.text.source) and len(options) - len(last) > 2
        if (is_amid or is_of_two) and _is_upward(option):
            yield option.text, option.text.source
        yield option.text, phrases.excepted(prose_of(option.text.source))
    if not place.cues:
        return
    own, notes = place.question, place.notes
    texts = [option.text for option in options if option not in last]
    yield from _with_noun(place, [own.text, *texts, *notes, *place.shared], OPTION)
    if not _lists(own.text) and not phrases.labelled(prose_of(place.stem), STATEMENT):
        yield from _with_noun(place, [*texts, *notes], STATEMENT)
    for text, prose in place.with_cues(texts):
        is_combination = _is_combination(place, prose, texts)
        yield (
            text,
            prose if is_combination else phrases.by_place(prose) or phrases.pointed_at(prose),
        )
    yield from _note_mentions(place, texts, len(options))


def _is_combination(place: _Place, prose: str, options: Sequence[Text]) -> bool:
    """Such as "Both A and B", unless those options are labels too, as blood groups are."""
    labels = phrases.combined(prose) or phrases.joined_capitals(prose)
    places = [phrases.place_of(label) for label in labels]
    if not labels or max(places) >= len(options) or all(map(place.defines, labels)):
        return False
    named = (prose_of(options[at].source) for at in places)
    return not any(
        phrases.combined(one) or set(one.split()) & set(labels) - {"A", "a"} for one in named
    )


def _row_mentions(place: _Place, rows: Sequence[Text], noun: str) -> Iterator[Mention]:
    if len(rows) < 2 or not place.cues:
        return
    notes = place.notes
    yield from _with_noun(place, [place.question.text, *rows, *notes, *place.shared], noun)
    yield from _with_noun(place, notes, OPTION)
    for text, prose in place.with_cues(rows):
        yield text, phrases.pointed_at(prose)
    for text, prose in place.with_cues([place.question.solution, place.question.grading]):
        yield text, phrases.numbers_in_turn(prose) or phrases.verdicts_in_turn(prose)
    yield from _note_mentions(place, rows, len(rows))


def _note_mentions(place: _Place, rows: Sequence[Text], count: int) -> Iterator[Mention]:
    notes = place.notes
    for text, prose in place.with_cues(notes):
        yield text, phrases.judged(prose) or phrases.by_place(prose) or phrases.pointed_at(prose)
        for label in phrases.small_labels(prose):
            yield text, "" if place.defines(label.strip("()")) else label
        if count in _lists(text):
            yield text, re.findall(r"(?m)^\s*(?:[-*+]|\d+[.)]) .{0,20}|\Z", text.source)[0]
    for text, prose in place.with_cues([*notes, *(one.solution for one in place.lineage[:-1])]):
        for letter in phrases.capitals(prose):
            is_in_rows = any(
                re.search(rf"(?<=\w ){letter}\b|^{letter}\W*$", r.source) for r in rows
            )
            if phrases.place_of(letter) < count and not (is_in_rows or place.defines(letter)):
                yield text, letter


def _lists(text: Text) -> list[int]:
    """The length of each list in it."""
    return [len(block.items) for block in text.blocks if isinstance(block, ItemList)]


def _letter_mentions(place: _Place) -> Iterator[Mention]:
    """Only what is nearly sure, since these stop a build."""
    rows = q.rows(place.question.body)
    asked = " ".join([place.stem, *(text.source for row in rows for text in row)])
    for text, prose in place.with_cues(place.notes if "![" not in asked else ()):
        for phrase in phrases.keyed(prose, len(rows[0]), len(rows) == 1):
            labels = re.findall(r"\b[A-H]\b", phrase) or re.findall(r"\d", phrase)
            is_own = labels and all(re.search(rf"\b{label}\b", asked) for label in labels)
            yield text, "" if is_own else phrase
