"""Keys that their own question contradicts."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from qbank.linter.rule import Hit, Node, rule
from qbank.model import questions as q
from qbank.model.bank import Bank
from qbank.model.numbers import decimal, exponent, roman, rounded
from qbank.model.paper import letter
from qbank.model.plain import plain
from qbank.model.precision import Precision, asked_precisions
from qbank.model.stated import stated_number
from qbank.model.text import Text

_RESULT = re.compile(
    r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
    r"|(?:^|(?<=[.!] )|\b(?:the|die|la) )\**(?:(?:correct|right|final|richtige|bonne) )?"
    r"(?:answer|antwort|réponse|respuesta|svaret)(?: is| ist| lautet| est| es| er|\** ?:\**) "
    r"(\$[^$\n]+\$(?: [a-zΩ/²³]{1,4})??|\S+?(?: [a-zΩ/²³]{1,3})??)(?=\.?\s*$|\. )",
    re.I | re.M,
)
_BOXED_WORDS = re.compile(r"\\boxed\{\\(?:text\w*|mathrm)\{([^\W\d_]{3}(?:[^\W\d_]|[ -])*)\}\}")
_SUPPOSED = re.compile(r"(?i)\b(?:forg[eo]t|mistak|wrongly|otherwise|instead)[^.!?]*$")
_TRUE = "true|(?<=statement is )correct|wahr|vrai|verdadero|sant"
_FALSE = "false|not true|untrue|falsch|faux|falso|usant"
_RIGHT = "correct|right|richtig|korrekt|correcto|correcta|riktig"
_WRONG = "incorrect|wrong|not correct|falsch|incorrecto|incorrecta|feil|galt"
# A bare "Wrong!" may be said to the student, and not of the statement.
_UNTRUE = f"{_FALSE}|(?<=statement is )(?:{_WRONG})"
_NEGATIVE = re.compile(
    rf"\b(?:{_FALSE}|{_WRONG}|not|except|cannot|untrue|nicht|kein\w*|falsche\w*|pas|sauf|fausses?"
    r"|no|excepto|falsas?|incorrectes?|ikke|unntatt|error|mistake|bug|flaw\w*)\b|n['’]t\b",
    re.I,
)
_LABEL = re.compile(r"\(?([A-Za-z]|\d\d?|[ivx]+|[IVX]+)(?:\) +|\. +(?![a-z])|(?<!\d): +)(?=\S)")


def _accepts(body: q.Numeric, value: Fraction) -> bool:
    first = next((answer for answer in body.answers if answer.holds(value)), None)
    return first is not None and first.credit == 1


def _asked(node: Node) -> Sequence[Precision]:
    """By its own text, or else by the nearest one around it."""
    name = f"[[{node.question.id}]]".lower()
    for question in reversed(node.lineage):
        asked = asked_precisions(question.text.source)
        if isinstance(question.body, q.Cloze):
            asked = [a for a in asked if name in a.sentence.lower() or "[[" not in a.sentence]
        if asked:
            return asked
    return []


@rule(
    "asked-precision",
    example="""
    - {id: root, type: numeric, text: Find the square root of 2 to two decimals., answer: 1.4142}
    """,
    fixed="""
    - {id: root, type: numeric, text: Find the square root of 2 to two decimals., answer: 1.41}
    """,
    stops=True,
)
def asked_precision(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """The text asks for a number of decimals or significant figures, or for the nearest whole
    number, and a student who rounds the key in that way would be marked wrong.
    """
    for node in nodes:
        if not isinstance(body := node.question.body, q.Numeric) or not (asked := _asked(node)):
            continue
        key = body.answers[0]
        asked = [one for one in asked if one.applies_to(key.value, plain(body.unit))]
        if asked and not any(_accepts(body, precision.round(key.value)) for precision in asked):
            last = asked[-1]
            typed = decimal(last.round(key.value))
            message = f'the text asks for "{last.phrase}", but {typed} is not accepted'
            form = f".{last.digits}{'g' if last.is_significant else 'f'}"
            if "<<" not in key.span.text:
                help = f"write answer: {typed}"
            else:
                help = f"use the format {form}" if last.digits >= 0 else "round the answer"
            yield node.hit(key.span, message, f"{help}, or add a tolerance that covers it")


def _results(solution: Text, decimal_mark: str) -> list[tuple[str, Fraction, str]]:
    """What it boxes or calls the answer, if all are numbers: as typed, with value and unit."""
    results = []
    for found in _RESULT.finditer(solution.source):
        if found[2] and _SUPPOSED.search(solution.source, found.start() - 100, found.start()):
            continue
        typed = re.split(r"=|\\approx|≈", found[1] or found[2] or "")[-1].strip()
        stated = stated_number(typed, decimal_mark)
        if not stated or re.search(r"\\(?!%)|^[a-z]?\^|[!π]", stated[1]):
            return []
        results.append((typed, *stated))
    return results


def _agrees(body: q.Numeric, typed: str, value: Fraction, unit: str) -> bool:
    key = body.answers[0].value
    if unit and key and value:  # The unit may be another one, or a percentage.
        shifts = [exponent(key) - exponent(value) + step for step in (-1, 0, 1)]
    else:
        shifts = [0, 2] if "%" in body.unit.source else [0]
    digits = len(re.sub(r"\D", "", re.split(r"[^-−\d.,{}$*]", typed)[0]).lstrip("0"))
    shorter = rounded(key, digits - 1 - exponent(key))
    candidates = (value * Fraction(10) ** shift for shift in shifts)
    return any(_accepts(body, one) or (digits > 1 and one == shorter) for one in candidates)


@rule(
    "key-against-solution",
    example=r"""
    - {id: area, type: numeric, text: Find 6 × 7., answer: 48, solution: '$\boxed{42}$'}
    """,
    fixed=r"""
    - {id: area, type: numeric, text: Find 6 × 7., answer: 42, solution: '$\boxed{42}$'}
    """,
    stops=True,
)
def key_against_solution(nodes: list[Node], bank: Bank) -> Iterator[Hit]:
    """The solution boxes a number or a word, or calls a number the answer, and the key is another
    one. The key in another unit, or with fewer digits, is left alone.
    """
    mark = bank.settings.words.language.decimal_mark
    for node in nodes:
        body, solution = node.question.body, node.question.solution
        if not (solution and isinstance(body, q.Numeric | q.Choice | q.Short)):
            continue
        results, words = _results(solution, mark), _BOXED_WORDS.findall(solution.source)
        if not (results or words):
            continue
        boxed = [word.casefold() for word in words]
        if isinstance(body, q.Numeric):
            key = body.answers[0].text
            is_at_odds = bool(results) and not any(_agrees(body, *one) for one in results)
        elif isinstance(body, q.Short):
            key = body.answers[0].text
            right = [answer.text.casefold() for answer in body.answers if answer.credit == 1]
            is_at_odds = bool(boxed) and not any(a in b or b in a for a in boxed for b in right)
        else:
            key = next(option.text.source for option in body.options if option.right)
            values = {value for _, value, _ in results}
            named = [
                option
                for option in body.options
                if option.text.source.casefold() in boxed
                or ((number := stated_number(option.text.source, mark)) and number[0] in values)
            ]
            is_at_odds = bool(named) and not any(option.right for option in named)
        if is_at_odds:
            typed = words[-1] if words else results[-1][0]
            message = f"the solution arrives at {typed}, but the key is {key}"
            yield node.hit(solution.span.find(typed), message, "correct whichever is wrong")


def _verdict(reason: Text, words: str) -> str | None:
    """The word with which it starts, if that stands alone."""
    found = re.match(
        r"(?!true,[^.]*\bbut\b)"
        rf"(?:(?:this|that|th(?:e|is) statement) is |das ist |c['’]est )?[*¡]*({words})\**"
        r"(?: ?[.!:,;]| [-–—]|—|$)(?!\** ?(?:but|only|if|though|although|aber|mais|pero|men)\b)",
        reason.source,
        re.I,
    )
    return found[1] if found else None


@rule(
    "key-against-reason",
    example="""
    - id: whales
      type: truefalse
      statements:
        - {true: Whales are fish., why: False. They are mammals.}
    """,
    fixed="""
    - id: whales
      type: truefalse
      statements:
        - {false: Whales are fish., why: False. They are mammals.}
    """,
    stops=True,
)
def key_against_reason(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A reason starts with a verdict, such as "False." or "Correct!", that is the opposite of the
    key. Options are left alone where the question asks for what is false or does not hold.
    """
    for node in nodes:
        body, rows = node.question.body, []
        if isinstance(body, q.TrueFalse):
            only = node.question.solution if len(body.statements) == 1 else None
            rows = [
                (why, _UNTRUE if row.true else _TRUE, "true" if row.true else "false")
                for row in body.statements
                for why in (row.why, only)
                if why
            ]
        elif isinstance(body, q.Choice | q.Multi):
            rows = [
                (
                    option.why,
                    _WRONG if option.right else _RIGHT,
                    "right" if option.right else "wrong",
                )
                for option in body.options
                if option.why and (option.right or option.credit <= 0)
            ]
        for why, opposite, key in rows:
            word = _verdict(why, opposite)
            if word and (
                key in ("true", "false") or not _NEGATIVE.search(node.question.text.source)
            ):
                message = f'this says "{word}", but the key says {key}:'
                yield node.hit(why.span.find(word), message, "correct whichever is wrong")


@rule(
    "typed-labels",
    example="""
    - {id: metal, type: choice, text: Which is a metal?, options: [wrong: A) Neon, right: B) Iron]}
    """,
    fixed="""
    - {id: metal, type: choice, text: Which is a metal?, options: [wrong: Neon, right: Iron]}
    """,
    stops=True,
)
def typed_labels(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """Every option or statement starts with a letter or number of its own. qbank prints
    its labels before them, so a student would see two, and could answer with the wrong one.
    """
    for node in nodes:
        body = node.question.body
        if not isinstance(body, q.Choice | q.Multi | q.TrueFalse):
            continue
        [texts] = q.rows(body)
        if len(texts) < 2 or not (first := _LABEL.match(texts[0].source)):
            continue
        labels = {found[1].lower() for text in texts if (found := _LABEL.match(text.source))}
        numbers = range(1, len(texts) + 1)
        letters = {letter(number - 1).lower() for number in numbers}
        if labels in (letters, set(map(str, numbers)), set(map(roman, numbers))):
            message = f"{first[0].strip()} would be printed after qbank's own label"
            help = "remove the labels; to refer to one, give it an id and write [[@id]]"
            yield node.hit(texts[0].span, message, help)


@rule(
    "no-solution",
    example="""
    - {id: sky, type: open, text: 'Why is the sky blue?'}
    """,
    fixed="""
    - {id: sky, type: open, text: 'Why is the sky blue?', solution: Air scatters blue light most.}
    """,
    in_builds=False,
)
def no_solution(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """An `open` question or part has neither a solution nor a rubric, so markers have nothing to
    go by and students nothing to check against. A solution of the enclosing question will do.
    """
    for node in nodes:
        is_solved = any(question.solution or question.rubric for question in node.lineage)
        if isinstance(node.question.body, q.Open) and not is_solved:
            message = f"this open {'question' if node.is_top else 'part'} has no solution or rubric"
            yield node.hit(node.question.span, message, "add solution: …, or ignore: no-solution")
