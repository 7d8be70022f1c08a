"""References to parts that may point at the wrong one."""

import re
from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.paper import Item, numbered
from qbank.model.text import Text
from qbank.read.order_words import STATEMENT, place_of, prose_of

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
_RESULT = (
    r"(?i:answers?|results?|antwort|ergebnis(?:se)?|réponse|résultat|respuesta|resultado|svar(?:et)?"
    r"|resultat(?:et)?|resposta|risposta|risultato|antwoord)"
)
_FROM = (
    r"(?i:in|from|to|of|for|see|use|using|with|than|like|repeat|by|aus|von|zu|bei|siehe|de|du|en"
    r"|dans|à|voir|del|da|do|em|di|uit|van|bij|i|fra|på|från)"
)
_TYPED = (
    rf"(?:\b{_PROBLEM} (?P<number>\d+) ?(?:{_CHAIN}|[a-h]\b)(?! (?:of|in|from|on) [A-Zt])"
    rf"|(?P<sure>\b(?:{_PART}|{STATEMENT}|{_RESULT} {_FROM}) )|(?P<likely>\b{_FROM} )"
    rf"|(?P<opening>^|[.;:,] )|(?<![\w¤)(]))"
    rf"(?(number)|(?P<chain>{_CHAIN}|(?(sure)(?:[b-h]\b|i{{2,3}}\b|[ai](?=[,.;:?]|$)|[A-H]\b(?=[,.;:?]|$))|(?!))))"
)
_OTHER_LABELS = r"(?i:fig\w*\.?|panels?|abb\w*\.?|equations?|eq\.|options?|choices?|\d) ?$"
_ANY_LABEL = re.compile(rf"\b{_MARK}\)|\b(?:{_PART} [a-iA-H]+|\d[a-h])\b")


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


def _references(text: Text, is_summary: bool, stems: str) -> Iterator[re.Match[str]]:
    """`is_summary`: the text goes through the parts or rows, so a bare label is one of theirs."""
    prose = prose_of(text.source)
    is_listing = False
    for found in re.finditer(_TYPED, prose, re.MULTILINE):
        before = prose[: found.start("chain")]
        if found["number"] or found["sure"]:
            yield found
        elif before.count("(") > before.count(")") and found["chain"][0] != "(":
            continue  # The end of a remark in brackets.
        elif re.search(_OTHER_LABELS, before[-12:]) or found["chain"] in stems:
            continue
        elif is_summary or (found["likely"] and not is_listing and "![" not in stems):
            following = prose[found.end() :]
            # "Choose from (i) this or (ii) that" makes labels of its own.
            is_listing = not is_summary and bool(
                re.match(r" \w[^.?()]* \((?:ii|b)\) \w", following)
            )
            is_listing &= not re.match(r" (?:and|or|to|und|et|y|og)\b", following)
            if not is_listing:
                yield found
        else:
            is_listing = True


def _own_labels(node: Node, text: Text) -> str:
    """The labels that the stems give to things of their own, as in "(i) a line, (ii) a curve"."""
    stems = [above.text.source for above in node.lineage if above.text is not text]
    listed = (
        found["chain"]
        for stem in stems
        for found in re.finditer(_TYPED, prose_of(stem), re.MULTILINE)
        if found["chain"] and not found["sure"]
    )
    return " ".join([*listed, *("![" for above in node.lineage if "![" in above.text.source)])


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


def _mislabelled(node: Node, text: Text) -> Iterator[Hit]:
    question, here = node.question, _path(node)
    alone = numbered(node.lineage[0])
    printed = node.printed or alone
    labels, usual = _labels(printed), _labels(alone)
    is_summary = text is question.solution and any(path[:-1] == here for path in labels)
    for found in _references(text, is_summary, _own_labels(node, text)) if labels else ():
        typed = found["chain"] or found[0].strip()
        tail = found.string[found.end("number") : found.end()] if found["number"] else typed
        marks = tuple(re.findall(r"[a-zA-Z]+", tail))
        if found["number"]:
            full = {re.sub(r"\W", "", item.full_label) for item in printed.walk()}
            is_right = found["number"] + "".join(marks) in full
        else:
            marks = marks if _target(marks, here, labels) else tuple(map(str.lower, marks))
            target = _target(marks, here, labels)
            # Labels move down a level in a section, and may then fit another part.
            is_right = target is not None and _target(marks, here, usual) in (None, target)
            if typed.isupper() and found["sure"] and not printed.parts:
                continue  # "Statement B" counts places, which are kept.
        if not is_right:
            shown = [part.label for part in printed.parts] or printed.row_labels
            message = f'"{typed}" is typed, but the labels here are {", ".join(shown[:3])}'
            yield node.hit(text.span.find(typed), message, _advice(marks, node))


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
    for node in nodes:
        if isinstance(node.lineage[0].body, q.Parts | q.TrueFalse | q.Matching):
            for text in node.question.texts():
                if _ANY_LABEL.search(text.source):
                    yield from _mislabelled(node, text)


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
        for text in () if node.is_top else node.question.texts():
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
