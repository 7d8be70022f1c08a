"""One question, with its parts and blanks."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import assert_never

from qbank.model import questions as q
from qbank.model.findings import suggest
from qbank.model.scoring import PARTIAL, Scoring
from qbank.model.text import Text
from qbank.read import keys, limits, selected_answers, typed_answers
from qbank.read.ids import ID, check_unique, read_id
from qbank.read.nodes.tree import Node, Scalar, peek
from qbank.read.points import Budget
from qbank.read.reader import BlankMarks, Reader
from qbank.read.scoring import scoring_of
from qbank.read.values import Keyed

_TABLES = {"question": keys.QUESTION, "part": keys.PART, "blank": keys.BLANK}


@dataclass(frozen=True, slots=True)
class Defaults:
    """What a question takes from its file, and a part from its question."""

    known_concepts: dict[str, str]
    """The settings' list, by lower case; empty if any concept will do."""
    topic: str
    concepts: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    lectures: tuple[str, ...] = ()
    source: str = ""
    difficulty: str = "medium"
    secret: bool = False
    shuffle: bool = True
    ignore: frozenset[str] = frozenset()
    points: Fraction | None = None
    tolerance: typed_answers.Tolerance | None = None
    scoring: Scoring = PARTIAL
    words: tuple[Text, ...] | None = None
    """The word bank that a blank draws on."""

    def overridden(self, reader: Reader, keyed: Keyed) -> "Defaults":
        """With the labels among `keyed`; concepts and tags are added to those here."""
        get = keyed.get
        return replace(
            self,
            topic=_topic(reader, get("topic")) or self.topic,
            concepts=_union(self.concepts, self._concepts(reader, get("concepts"))),
            tags=_union(self.tags, tuple(reader.names(get("tags"), "tags"))),
            lectures=tuple(reader.names(get("lecture"), "lecture")) or self.lectures,
            source=reader.text(get("source"), "source") or self.source,
            difficulty=reader.word(get("difficulty"), "difficulty", q.DIFFICULTIES)
            or self.difficulty,
            secret=reader.flag(get("secret"), "secret", self.secret),
            shuffle=reader.flag(get("shuffle"), "shuffle", self.shuffle),
            ignore=self.ignore.union(map(str.lower, reader.names(get("ignore"), "ignore"))),
        )

    def _concepts(self, reader: Reader, node: Node | None) -> tuple[str, ...]:
        known, names = self.known_concepts, reader.names(node, "concepts")
        for name, place in names.items() if known else ():
            if name.lower() not in known:
                message = f"{name} is not among the concepts in qbank.yaml"
                reader.error("unknown-concept", message, place, suggest(name, known.values()))
        return tuple(known.get(name.lower(), name) for name in names)


def _union(first: tuple[str, ...], *more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(sum(more, first)))


def _topic(reader: Reader, node: Node | None) -> str | None:
    name = reader.name(node, "topic")
    return name and "/".join(filter(None, map(str.strip, name.split("/"))))


@cache
def _keys(role: str, type: str | None) -> keys.Keys:
    if type:
        return _TABLES[role] | keys.OWN_KEYS[type]
    # With the type unknown, any type's keys may be meant.
    tables = keys.OWN_KEYS.values()
    return _TABLES[role] | {n: replace(k, required=False) for t in tables for n, k in t.items()}


def read_question(
    reader: Reader, node: Node, inherited: Defaults, role: str = "question", name: str = ""
) -> q.Question:
    """`name` is the id to use if it has none. After errors, only its labels can be trusted."""
    word = reader.word(peek(node, "type"), "type", _TABLES[role]["type"].words)
    type = next((known for known in q.TYPES if known == word), None)
    what = f"this {type} {role}" if type else f"this {role}"
    before, doubted = len(reader.findings), len(reader.doubts)
    table = _keys(role, type) if inherited.words is None else keys.BLANK | keys.WORD_BLANK
    keyed = reader.keyed(node, table, what) or {}
    if type and len(reader.findings) == before:
        _check_complete(reader, node, keyed, type, role)
    get = keyed.get
    id = read_id(reader, get("id")) or name
    labels = inherited.overridden(reader, keyed)
    budget = Budget(reader, get("points"), None if role == "blank" else inherited.points)
    text, body = _content(reader, type, keyed, labels, budget)
    inner = q.children(body)
    question = q.Question(
        id=id,
        body=body,
        points=budget.total,
        span=get("id") or node,
        text=text,
        title=reader.heading(get("title"), "title"),
        solution=reader.markdown(get("solution"), "solution"),
        rubric=budget.rubric(get("rubric")) if type else (),
        grading=reader.markdown(get("grading"), "grading"),
        topic=labels.topic,
        concepts=_union(labels.concepts, *(part.concepts for part in inner)),
        lectures=_union(labels.lectures, *(part.lectures for part in inner)),
        tags=_union(labels.tags, *(part.tags for part in inner)),
        source=labels.source,
        difficulty=labels.difficulty,
        minutes=reader.amount(get("minutes"), "minutes") or _summed_minutes(inner),
        draft=reader.flag(get("draft"), "draft"),
        secret=labels.secret,
        shuffle=labels.shuffle,
        scoring=scoring_of(reader, type, get("scoring"), labels.scoring),
        space=_space(reader, keyed),
        lines=reader.whole(get("lines"), "lines", 0, limits.ANSWER_LINES),
        ignore=labels.ignore,
    )
    # Its parts have taken theirs already.
    question.doubts = tuple(reader.doubts[doubted:])
    del reader.doubts[doubted:]
    return question


def _check_complete(reader: Reader, node: Node, keyed: Keyed, type: str, role: str) -> None:
    if "text" not in keyed and role != "blank" and type not in ("parts", "truefalse"):
        reader.missing("text", node, f"this {type} {role}")


def _space(reader: Reader, keyed: Keyed) -> q.Space:
    word = reader.word(keyed.get("space"), "space", q.SPACES)
    return next((known for known in q.SPACES if known == word), "lines")


def _summed_minutes(parts: tuple[q.Question, ...]) -> Fraction | None:
    minutes = [part.minutes for part in parts if part.minutes]
    return sum(minutes, Fraction(0)) if parts and len(minutes) == len(parts) else None


def _content(
    reader: Reader, type: q.Type | None, keyed: Keyed, labels: Defaults, budget: Budget
) -> tuple[Text, q.Body]:
    if type == "cloze":
        return _cloze(reader, keyed, labels, budget)
    text = reader.markdown(keyed.get("text"), "text")
    match type:
        case "choice" if labels.words is not None:
            return text, selected_answers.read_word_blank(reader, keyed, labels.words)
        case "choice":
            return text, selected_answers.read_choice(reader, keyed)
        case "multi":
            return text, selected_answers.read_multi(reader, keyed)
        case "truefalse":
            return text, selected_answers.read_statements(reader, keyed, budget)
        case "numeric":
            return text, typed_answers.read_numeric(reader, keyed, labels.tolerance)
        case "short":
            return text, typed_answers.read_short(reader, keyed)
        case "matching":
            matching = selected_answers.read_matching(reader, keyed)
            budget.share([None] * len(matching.pairs))
            return text, matching
        case "ordering":
            return text, selected_answers.read_ordering(reader, keyed)
        case "parts":
            return text, _parts(reader, keyed, labels, budget)
        case "open" | None:  # Without a type it has been reported, and any body will do.
            return text, q.Open()
        case _:
            assert_never(type)


def _inner(labels: Defaults) -> Defaults:
    """References stand once, on the whole question."""
    return replace(labels, concepts=(), tags=(), lectures=(), source="")


def _parts(reader: Reader, keyed: Keyed, labels: Defaults, budget: Budget) -> q.Parts:
    path, parts = reader.path, []
    if len(path) == limits.PARTS_DEPTH and "parts" in keyed:
        message = f"parts nest at most {limits.PARTS_DEPTH} deep"
        reader.error("limit", message, keyed["type"], "move these parts up a level")
        return q.Parts(())
    for position, node in enumerate(selected_answers.rows(reader, keyed, "parts", 1)):
        reader.path = (*path, position)
        parts.append(read_question(reader, node, _inner(labels), "part", str(position + 1)))
    reader.path = path
    check_unique(reader, (part.id for part in parts), (part.span for part in parts))
    budget.settle(sum((part.points for part in parts), Fraction(0)), "its parts")
    return q.Parts(tuple(parts))


def _takes_word(blank: Node) -> bool:
    type = peek(blank, "type")
    is_choice = isinstance(type, Scalar) and type.value.strip().lower() == "choice"
    return is_choice and peek(blank, "options") is None


def _cloze(reader: Reader, keyed: Keyed, labels: Defaults, budget: Budget) -> tuple[Text, q.Cloze]:
    node = keyed.get("blanks")
    entries = reader.entries(node, "blanks")
    if node is None or entries is None:
        return reader.markdown(keyed.get("text"), "text"), q.Cloze(())
    if not 0 < len(entries) <= limits.ROWS:
        message = f"a cloze takes from 1 to {limits.ROWS} blanks"
        reader.error("too-few", message, node, "give one for each [[name]] in the text")
    check_unique(reader, (key.value for key, _ in entries), (key for key, _ in entries))
    marks = BlankMarks([key.value for key, _ in entries])
    text = reader.markdown(keyed.get("text"), "text", marks)
    blanks, words = {}, selected_answers.read_words(reader, keyed)
    takers = [value for _, value in entries if _takes_word(value)]
    if words and not takers:
        help = "write its blanks as {type: choice, answer: …}, or remove words"
        reader.error("blank-unused", "no blank takes one of these words", keyed["words"], help)
    for key, value in entries[: limits.ROWS]:
        if not ID.fullmatch(key.value):
            reader.error(
                "bad-id", "a blank's name takes only letters, digits and - _ .", key, "rename it"
            )
        elif text and key.value not in marks.used:
            help = f"write [[{key.value}]] where it belongs, or remove it"
            reader.error("blank-unused", f"the text never uses the blank {key.value}", key, help)
        inherited = _inner(labels)
        if "words" in keyed and value in takers:
            inherited = replace(inherited, words=words)
        blank = read_question(reader, value, inherited, "blank", key.value)
        blanks[key.value] = (blank, blank.points if peek(value, "points") else None)
    ordered = [blanks[name] for name in (marks.used if text else blanks) if name in blanks]
    shares = budget.share([points for _, points in ordered])
    for (blank, _), points in zip(ordered, shares, strict=True):
        blank.points = points
    return text, q.Cloze(tuple(blank for blank, _ in ordered))
