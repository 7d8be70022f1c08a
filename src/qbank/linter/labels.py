"""References to parts that may point at the wrong one."""

import re
from collections.abc import Iterator
from functools import cache

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.paper import Item, numbered
from qbank.model.text import Text
from qbank.read.order_phrases import place_of, prose_of
from qbank.read.order_words import STATEMENT

Path = tuple[int, ...]
Labels = dict[Path, tuple[str, ...]]
"""For each part and row, the labels that lead to it, without their brackets."""

_MARK = r"(?:[a-h]|[ivx]{1,4})"
_CHAIN = rf"(?:\(?{_MARK}\)|[a-h](?=\())(?: ?\((?:{_MARK}|[A-H])\))*"
_PART = (
    r"(?i:(?:sub-?)?(?:parts?|questions?|tasks?)|teil(?:aufgaben?|frage|en?)?|aufgaben?(?:teil)?"
    r"|parties?|apartados?|partes?|incisos?|alíneas?|punto|onderdeel|deel|vraag"
    r"|del(?:oppgave|uppgift)?|oppgave|uppgift)"
)
_PROBLEM = r"(?i:problem|question|aufgabe|problème|problema|pregunta|oppgave|uppgift|vraag)"
_FROM = (
    r"(?i:in|from|to|of|for|see|use|using|with|than|like|repeat|compare|combine|by"
    r"|aus|von|zu|bei|siehe|de|du|en|dans|à|voir|del|da|do|em|di|uit|van|bij|i|fra|på|från)"
)
_UNBRACKETED = (
    r"[b-h]\b|i{2,3}\b|[aiA-H](?=[,.;:?]|$)|[ai](?= and (?:b|ii)\b)"
    # "Question 2" may be another one of the paper, and "Part 2" that of a book.
    r"|(?:(?<=\bpart )|(?<=Teilaufgabe )|(?<=apartado )|(?<=inciso ))[1-9]\b(?![.,]\d|:| of)"
    r"|(?<=la question )[1-9](?=\))"
)
_TYPED = (
    rf"\b(?:{_PROBLEM}|{_FROM}(?= \d\d?\([a-h]\))) (?P<number>\d+) ?"
    rf"(?P<rest>{_CHAIN}|[a-h]\b)(?! (?:of|in|from|on) [A-Zt])"
    rf"|(?:(?P<part>\b{_PART} )|(?P<cue>\b(?:{STATEMENT}|{_FROM}) )|(?<![\w¤)(]))"
    rf"(?P<chain>{_CHAIN}|(?(part)(?:{_UNBRACKETED})|(?!)))"
)
_RESULT = r"(?i)(?:answer|result|antwort|ergebnis|réponse|résultat|resp[uo]|rispost|svar)\w* $"
_ENTRY = re.compile(r"\s+(?!(?:and|or|to|und|et|y|og)\b)[\w¤]")
_LABELLED = q.Parts | q.TrueFalse | q.Matching
_OTHER_LABELS = r"(?i:fig\w*\.?|panels?|abb\w*\.?|equations?|eq\.|options?|choices?|\d) ?$"
_ANY_LABEL = re.compile(rf"\b{_MARK}\)|\b(?:{_PART} [a-iA-H1-9]+|\d[a-h])\b")


def _labels(item: Item, path: Path = (), above: tuple[str, ...] = ()) -> Labels:
    found: Labels = {}
    is_cloze = isinstance(item.question.body, q.Cloze)
    for at, label in enumerate(() if is_cloze else filter(None, item.row_labels)):
        found[*path, at] = (*above, label.strip("()"))
    for at, part in enumerate(item.parts):
        found[*path, at] = (*above, part.label.strip("()"))
        found |= _labels(part, (*path, at), found[*path, at])
    return found


def _target(marks: tuple[str, ...], here: Path, labels: Labels) -> Path | None:
    """Where a reader at `here` finds these labels, looking outwards."""
    for depth in range(len(here), -1, -1):
        for path, own in labels.items():
            if path[:depth] == here[:depth] and own[depth:] == marks:
                return path
    return None


def _typed_labels(text: Text) -> Iterator[re.Match[str]]:
    if not _ANY_LABEL.search(text.source):
        return
    prose = prose_of(text.source)
    for found in re.finditer(_TYPED, prose, re.MULTILINE):
        before = prose[max(0, found.start() - 200) : found.start()]
        ends_a_remark = "(" not in found[0] and before.count("(") > before.count(")")
        is_other = not found["cue"] and re.search(_OTHER_LABELS, before[-12:])
        if found["number"] or found["part"] or not (ends_a_remark or is_other):
            yield found


def _is_summary(text: Text, question: q.Question) -> bool:
    """Whether it goes through the parts or rows, so that a bare label is one of theirs."""
    return text is question.solution and isinstance(question.body, _LABELLED)


def _own_labels(question: q.Question) -> set[str]:
    """Those that its texts give to things of their own, as in "(i) a line or (ii) a curve"."""
    own: set[str] = set()
    for part in question.walk():
        for text in (text for text in part.texts() if not _is_summary(text, part)):
            listed = [
                found
                for found in _typed_labels(text)
                if found["chain"] and not found["part"]
                if _ENTRY.match(found.string, found.end())
            ]
            labels = {found["chain"].strip("()") for found in listed}
            if len(labels) > 1 and not all(found["cue"] for found in listed):
                own |= labels
    return own


def _references(node: Node, text: Text, own: set[str]) -> Iterator[re.Match[str]]:
    question = node.question
    # Without the word "part", it may be a figure's panel or one of the options.
    has_rivals = any("![" in above.text.source for above in node.lineage) or (
        question.names_rows and isinstance(question.body, q.Choice | q.Multi)
    )
    for found in _typed_labels(text):
        before = found.string[max(0, found.start() - 12) : found.start()]
        is_named = found["number"] or found["part"] or (found["cue"] and re.search(_RESULT, before))
        is_likely = _is_summary(text, question) or (found["cue"] and not has_rivals)
        if (is_named or is_likely) and (found["chain"] or "").strip("()") not in own:
            yield found


def _path(node: Node) -> Path:
    steps = zip(node.lineage, node.lineage[1:], strict=False)
    return tuple(
        outer.children.index(inner) for outer, inner in steps if isinstance(outer.body, q.Parts)
    )


def _advice(marks: tuple[str, ...], node: Node) -> str:
    """With the id of the part that stands at that place."""
    here = node.lineage[-2] if len(marks) == 1 and not node.is_top else node.lineage[0]
    if not node.question.children and q.rows(node.question.body) and node.is_top:
        return "give the statement an id: and write [[@id]], or say what is meant"
    for place in map(place_of, marks):
        if not isinstance(here.body, q.Parts) or place >= len(here.children):
            return "give the part an id: and write [[@id]]"
        here = here.children[place]
    if here.id.isdigit() and (len(marks) > 1 or len(node.lineage) > 2 or node.question.children):
        return "give the part an id: and write [[@id]]"
    return f"write [[@{here.id}]], which prints its label"


def _is_misleading(found: re.Match[str], here: Path, printed: Item) -> bool:
    marks, labels = _marks(found), _labels(printed)
    if not labels:
        return False
    if found["number"]:
        full = {re.sub(r"\W", "", item.full_label) for item in printed.walk()}
        return found["number"] + "".join(marks) not in full
    if found["chain"].isdigit() and int(found["chain"]) > len(printed.parts):
        return False
    if found["chain"].isupper():
        # "Part B" is read as b), and "Medicare Part D" names no part.
        marks = (marks[0].lower(),)
        if place_of(marks[0]) >= len(printed.parts):
            return False
    target = _target(marks, here, labels)
    # Labels move down a level in a section, and may then fit another part.
    usual = _target(marks, here, _labels(numbered(printed.question)))
    return target is None or usual not in (None, target)


def _marks(found: re.Match[str]) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", found["chain"] or found["rest"]))


def _mislabelled(node: Node, own: set[str]) -> Iterator[Hit]:
    for text in node.texts:
        for found in _references(node, text, own):
            printed = node.printed or numbered(node.lineage[0])
            if _is_misleading(found, _path(node), printed):
                typed = found["chain"] or found[0]
                shown = [part.label for part in printed.parts] or printed.row_labels
                message = f'"{typed}" is typed, but the labels here are {", ".join(shown[:3])}'
                yield node.hit(text.span.find(typed), message, _advice(_marks(found), node))


_SQUARE = """
    - id: square
      type: parts
      parts:
        - {{type: numeric, text: Double 2., answer: 4}}
        - {{type: numeric, text: "Square your answer to {}.", answer: 16}}
    """


@rule(
    "part-label",
    example=_SQUARE.format("(i)"),
    fixed=_SQUARE.format("[[@1]]"),
    stops=True,
    in_builds=False,
)
def part_label(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A text names a part or statement by a typed label, such as "(i)" or "Problem 3(a)", and
    another label is printed. `[[@id]]` is right everywhere.

    Lint compares with a), b)…, as an export prints them. A build compares with its own paper: in
    a section with several questions, parts are (i), (ii)…
    """
    own_labels = cache(_own_labels)
    for node in nodes:
        if isinstance(node.lineage[0].body, _LABELLED):
            yield from _mislabelled(node, own_labels(node.lineage[0]))


_NESTED = """
    - id: square
      type: parts
      parts:
        - {{{}type: numeric, text: Double 2., answer: 4}}
        - type: parts
          text: Take a square whose side is your answer to [[@{}]].
          parts:
            - {{type: numeric, text: Find its area., answer: 16}}
            - {{type: numeric, text: Find half its perimeter., answer: 8}}
    """


@rule(
    "ambiguous-part",
    example=_NESTED.format("", "1"),
    fixed=_NESTED.format("id: side, ", "side"),
    stops=True,
)
def ambiguous_part(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """`[[@2]]` fits two parts: one that is still to come, such as the part's own second subpart,
    and one further out. A reference to an earlier sibling is left alone.
    """
    for node in nodes:
        for text in () if node.is_top else node.texts:
            for name in re.findall(r"\[\[@\s*([\w.-]+)\s*\]\]", text.source):
                if _is_ambiguous(name.lower(), node):
                    message = f"[[@{name}]] fits more than one part or option"
                    help = "give the one that you mean an id: of its own, and write that"
                    yield node.hit(text.span.find(f"[[@{name}]]"), message, help)


def _is_ambiguous(name: str, node: Node) -> bool:
    here, body = _path(node), node.question.body
    fitting = [
        (*here[:depth], at)
        for depth, outer in enumerate(node.lineage)
        if isinstance(outer.body, q.Parts)
        for at, part in enumerate(outer.children)
        if part.id.lower() == name
    ]
    if fitting and isinstance(body, q.Choice | q.Multi | q.TrueFalse) and not name.isdigit():
        rows = body.statements if isinstance(body, q.TrueFalse) else body.options
        if any(row.id.lower() == name for row in rows):
            return True
    # A part does not refer to one that it lies in.
    rivals = [path for path in fitting[:-1] if here[: len(path)] != path]
    return bool(rivals) and fitting[-1] >= here
