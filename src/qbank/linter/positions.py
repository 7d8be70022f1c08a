"""Text that relies on an order which shuffling changes."""

import re
from collections.abc import Iterator, Sequence

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.text import CodeBlock, Figure, Text

_AND = r"(?:and|or|nor|und|oder|noch|et|ou|ni|y|o|og|eller|&)"
_OPTION = (
    r"(?:options?|choices?|answers?|alternatives?|distractors?|antwort(?:en|möglichkeit)?"
    r"|réponses?|choix|opci[oó]n(?:es)?|respuestas?|(?:svar)?alternativ(?:a|et)?|svar)"
)
_VERDICT = (
    r"(?:(?:is|are|ist|sind|est|sont|es|son|er) (?:\w+ )?"
    r"(?:right|wrong|(?:in)?correct\w*|true|false|richtig|falsch|vraie?s?|faux|fausses?|juste"
    r"|fals[ao]s?|verdader\w+|rikti\w+|feil|gal[te]?)"
    r"|confuses?|forgets?|ignores?|overlooks?|mix(?:es)? up|swaps|mistakes|misreads|assumes"
    r"|verwechselt|vergisst|confond|oublie|confunde|olvida|forveksler|glemmer)\b"
)
_LETTER = r"(?<![\w'’/-])\**\(?(?P<letter>[A-H]|(?<=\()[a-h](?=\)))\)?\**(?![\w'’+#/-]|\.\w)"
_CLAUSE = (
    r"(?:^|[.;:,!?]\s+|\b(?i:so|but|while|only|thus|hence|because|both|neither|nur|aber"
    r"|seule?|mais|solo|pero|bare|men)\s)"
)
_ANY_LETTER = re.compile(r"[A-H]\b|\([a-h]\)")
_NAMED = rf"\b(?P<phrase>(?i:{_OPTION})(?: is| ist| est| es| er|:)?\s{_LETTER})"
_JUDGED = rf"{_CLAUSE}(?P<phrase>{_LETTER}(?:(?:,| {_AND}) \(?[A-Ha-h]\)?){{0,7}}\s{_VERDICT})"
_COMBINATION = (
    r"(?i)(?:(?:both|neither|either|only|sowohl|weder|nur|ni|både|verken|bare|solo|seulement) )?"
    rf"(?:{_OPTION} )?\(?[a-h]\)?(?:(?:,|,? {_AND}| als auch) \(?[a-h]\)?)+"
    rf"(?: only| {_VERDICT})?\.?"
)
_ORDINALS = r"(?i:first|second|third|fourth|fifth|last|erste|zweite|dritte|letzte|første|siste)"
_NTH_OPTION = rf"\b{_ORDINALS} (?:options?|alternatives?|Antwort|Option|alternativet)\b(?! is to)"
_NTH_STATEMENT = (
    rf"\b{_ORDINALS} (?:statement|Aussage|påstanden)\b"
    r"|\b(?i:statement|Aussage|affirmation|afirmación|påstand) \(?(?:[1-9]|[A-H]|(?<=\()[a-h])\b"
)
_ABOVE = re.compile(
    r"\b(?:(?:all|none|both|neither|any|either|one|two) of the (?:above|previous|preceding)"
    r"|all the above|(?:alle|keine[rs]?|nichts) (?:der |von den )?"
    r"(?:obigen|oben genannten|vorherigen)"
    r"|(?:toutes les|aucune des) (?:réponses|propositions) (?:ci-dessus|précédentes)"
    r"|(?:todas|ninguna de) las (?:\w+ )?anteriores"
    r"|(?:alle|ingen)(?: av)?(?: de)? (?:\w+ )?(?:ovenfor|ovennevnte|ovenstående))"
    rf"(?=\W*$|\s*[,.]| {_OPTION}| (?:statements|is|are|ist|sind|sont|es|son|er)\b)",
    re.IGNORECASE,
)
_KEEP_ORDER = "or set shuffle: false"


def _moving(question: q.Question) -> Sequence[q.Option]:
    """The options, if they can be printed in other places than they are listed in."""
    body = question.body
    if not isinstance(body, q.Choice | q.Multi):
        return ()
    drawn = isinstance(body, q.Choice) and (body.show or len(body.options)) < len(body.options)
    mixed = question.shuffle and sum(not option.pin for option in body.options) > 1
    return body.options if drawn or mixed else ()


def _notes(question: q.Question, rows: Sequence[q.Option | q.Statement]) -> list[Text]:
    rubric = (row.text for row in question.rubric)
    return [*(row.why for row in rows), question.solution, question.grading, *rubric]


def _shared_solutions(node: Node) -> list[Text]:
    """Those of the enclosing questions, unless they could be about options that stay put."""
    return [
        above.solution
        for above in node.lineage[:-1]
        if above.solution
        and all(_moving(p) for p in above.walk() if isinstance(p.body, q.Choice | q.Multi))
    ]


def _has(node: Node, kind: type) -> bool:
    return any(isinstance(piece, kind) for above in node.lineage for piece in above.text.walk())


def _in_stem(node: Node, letter: str) -> bool:
    """Whether the question itself gives the letter a meaning, as in "plan B"."""
    alone = rf"(?<![\w'’\\]){letter}(?![\w'’])" if letter.isupper() else rf"\b{letter}\)"
    if letter == "A":
        alone = rf"(?<=[\w,$] ){alone}|{alone}(?! [a-z$*`<\d])|{alone}(?= (?:and|or|is|has)\b)"
    return any(re.search(alone, above.text.source) for above in node.lineage)


def _is_combination(text: Text) -> bool:
    source = text.source.strip()
    is_possible = len(source) < 60 and re.search(r"\b[B-Hb-h]\b", source)
    return bool(is_possible and re.fullmatch(_COMBINATION, source))


def _combinations(node: Node, options: Sequence[q.Option]) -> Iterator[Text]:
    """Options such as "Both A and B", unless all are letters, as vitamins or blood groups are."""
    sources = [option.text.source.strip() for option in options]
    joined = [_is_combination(option.text) for option in options]
    if not any(joined):
        return
    worded = {chr(65 + i) for i, s in enumerate(sources) if not joined[i] and not _is_letter(s)}
    for option, source, is_joined in zip(options, sources, joined, strict=True):
        letters = re.findall(r"\b[A-Ha-h]\b", source)
        if is_joined and all(x.upper() in worded and not _in_stem(node, x) for x in letters):
            yield option.text


def _is_letter(source: str) -> bool:
    return bool(re.search(r"(?:^|\s)[A-H](?: only)?\.?$", source))


def _letter_in(text: Text, node: Node, options: Sequence[q.Option]) -> str | None:
    if not _ANY_LETTER.search(text.source):
        return None
    for pattern in (_NAMED, _JUDGED):
        phrases: dict[str, str] = {}
        for found in re.finditer(pattern, text.source, re.MULTILINE):
            phrases.setdefault(found["letter"], found["phrase"])
        for letter, phrase in phrases.items():
            # A bare letter may be a label in a figure, which we can't look into.
            if _names_option(letter, text, node, options) and (
                pattern is _NAMED or not _has(node, Figure)
            ):
                return phrase
    return None


def _names_option(letter: str, text: Text, node: Node, options: Sequence[q.Option]) -> bool:
    index = ord(letter.upper()) - ord("A")
    if index >= len(options) or options[index].pin or _in_stem(node, letter):
        return False
    if letter.islower() and not node.is_top:
        return False  # It may well be the label of another part.
    is_subject = re.compile(rf"\w {letter}\b|^\W*{letter}(?:\W*$|[+#])").search
    others = (option.text for option in options if option.text is not text)
    return not any(is_subject(other.source) and not _is_combination(other) for other in others)


def _ordinal_in(text: Text, pattern: str, noun: str) -> str | None:
    """`noun` is a cheap test that spares most texts the pattern."""
    found = re.search(noun, text.source) and re.search(pattern, text.source)
    return found[0] if found else None


def _named_rows(node: Node) -> Iterator[tuple[Text, str | None, str]]:
    question = node.question
    if options := _moving(question):
        for text in _combinations(node, options):
            yield text, text.source.strip(), "options"
        notes = _notes(question, options) + _shared_solutions(node)
        worded = (option.text for option in options if not _is_combination(option.text))
        for text in (*worded, *notes):
            yield text, _letter_in(text, node, options), "options"
        for text in notes:
            phrase = _ordinal_in(text, _NTH_OPTION, "ption|lternativ|Antwort")
            if phrase and not re.search(r"(?i)\b(?:two|three|four) options", question.text.source):
                yield text, phrase, "options"
    elif isinstance(question.body, q.TrueFalse) and question.shuffle:
        statements = question.body.statements
        for text in _notes(question, statements) if len(statements) > 1 else ():
            phrase = _ordinal_in(text, _NTH_STATEMENT, "tatement|Aussage|irmaci|irmation|åstand")
            if phrase and phrase not in question.text.source and not _has(node, CodeBlock):
                yield text, phrase, "statements"


@rule(
    "option-letter",
    example="""
    - id: mean-outlier
      type: choice
      text: Which summary does one extreme value move most?
      options:
        - right: The mean
        - wrong: The median
      solution: B confuses the mean with the median.
    """,
    fixed="""
    - id: mean-outlier
      type: choice
      text: Which summary does one extreme value move most?
      options:
        - right: The mean
        - wrong: The median
          why: It depends only on the middle values.
    """,
)
def option_letter(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A text names an option or statement by its letter or place ("B confuses…", "Both A and C",
    "the last option") although they are shuffled. On most papers it then points at the wrong one.

    A letter that the question itself uses, as in "vitamin B" or "plan A", is left alone.
    """
    for node in nodes:
        for text, phrase, rows in _named_rows(node):
            if phrase:
                yield node.hit(
                    text.span.find(phrase),
                    f'"{" ".join(phrase.split())}" relies on the order, but the {rows} move',
                    f"say what is meant, or use a why: on it, {_KEEP_ORDER}",
                )


@rule(
    "all-of-the-above",
    example="""
    - id: noble-gas
      type: choice
      text: Which of these is a noble gas?
      options:
        - right: Argon
        - wrong: Nitrogen
        - wrong: None of the above
    """,
    fixed="""
    - id: noble-gas
      type: choice
      text: Which of these is a noble gas?
      options:
        - right: Argon
        - wrong: Nitrogen
        - wrong: None of the above
          pin: true
    """,
)
def all_of_the_above(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """An option says "all of the above" or "none of the above", but shuffling changes what stands
    above it. It must be pinned, and so must every option after it.
    """
    for node in nodes:
        options = _moving(node.question) if node.question.shuffle else ()
        for index, option in enumerate(options):
            found = _ABOVE.search(option.text.source, 0, 100)
            if found and not all(later.pin for later in options[index:]):
                help = "move it to the end" if option.pin else "put it last and add pin: true"
                yield node.hit(
                    option.text.span.find(found[0]),
                    f'"{found[0]}" relies on the order, but the options move',
                    f"{help}, {_KEEP_ORDER}",
                )
