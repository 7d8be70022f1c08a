"""Keys that can be read in two ways."""

import re
from collections.abc import Iterator
from itertools import combinations

from qbank.linter.rule import Hit, Node, doubts, rule
from qbank.model.bank import Bank
from qbank.model.precision import asked_precisions
from qbank.model.questions import Numeric
from qbank.model.stated import stated_number
from qbank.read.nodes.tree import Collection, Scalar

_ASKS_FOR_A_VALUE = re.compile(
    r"\b(?:give|print|show|output|return|value|result|evaluat|contain|hold|produce|become|yield"
    r"|ausgabe|ausgegeben|gibt|liefert|ergibt|ergebnis|wert|affiche|renvoie|donne|vaut|valeur"
    r"|imprime|devuelve|muestra|valor|skriv|gir|verdi)",
    re.I,
)
_ASKS_FOR_A_NAME = re.compile(
    r"\b(?:name (?:a|an|one|the)|(?:which|what) (?:\S+ ){0,2}"
    r"(?:function|method|keyword|command|operator|type|statement|module)s?)\b",
    re.I,
)
_ASKS_FOR_ANY = re.compile(
    r"\b(?:name|give|state|find) (?:a|an|one|any)\b(?! list)|\beither\b", re.I
)
_A_LIST = re.compile(
    r"\b(?:(?:as an?|(?:write|give) the) (?:\w+ )?(?:list|array|vector|interval)|als liste)\b", re.I
)
_ABOUT_FORM = re.compile(
    r"`|signif|simpl|lowest|irr[eé]du|notation|\bform|precis|précis|written|gekürzt|schreibweise"
    r"|gültig|gjeldende|\bround|\bprint|\bfloat|\bversion",
    re.I,
)


def _question_text(node: Node) -> str:
    return " ".join(question.text.source for question in node.lineage)


def _is_one_answer(items: list[str], text: str) -> bool:
    """Whether a list in brackets looks like the answer itself, and not like ways to type it."""
    numbers = [stated_number(item, ".") for item in items]
    if len(items) > 1 and all(number and not number[1] for number in numbers):
        are_spellings = len(set(numbers)) == 1 and len(set(items)) > 1
        return not are_spellings and not _ASKS_FOR_ANY.search(text)
    if len(set(items)) < len(items):
        return True
    words = [re.sub(r"\W", "", item.lower()) for item in items]
    pairs = combinations(sorted(words, key=len), 2)
    if any("[" in item for item in items) or any(a == b or (a[1:] and a in b) for a, b in pairs):
        return False
    is_about_code = "`" in text and _ASKS_FOR_A_VALUE.search(text)
    return bool(_A_LIST.search(text) or (is_about_code and not _ASKS_FOR_A_NAME.search(text)))


@rule(
    "list-as-answer",
    example="""
    - id: letters
      type: short
      text: What does `list("ab")` return?
      answer: ['a', 'b']
    """,
    fixed="""
    - id: letters
      type: short
      text: What does `list("ab")` return?
      answer: "['a', 'b']"
    """,
    stops=True,
)
def list_as_answer(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """Without quotes, `[1, 2, 3]` is three answers, each of which earns the points, while the list
    itself earns none. This reports lists of numbers, and lists where the question asks what some
    code gives. `[colour, color]` is left alone, and so are answers on lines of their own.
    """
    for node in nodes:
        for hit in doubts([node], "list-as-answer"):
            assert isinstance(hit.span, Collection)
            items = [item.value for item in hit.span.children if isinstance(item, Scalar)]
            if _is_one_answer(items, _question_text(node)):
                yield hit


@rule(
    "equal-options",
    example="""
    - {id: half, type: choice, text: What is 2 ÷ 4?, options: [right: 0.5, wrong: 1/2, wrong: 2]}
    """,
    fixed="""
    - {id: half, type: choice, text: What is 2 ÷ 4?, options: [right: 0.5, wrong: 1/4, wrong: 2]}
    """,
    stops=True,
)
def equal_options(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A wrong option is the same number as a right one, written in another way. With `vars`, such
    numbers are drawn again, so this is reported only if every draw has them. Questions about code
    or about the form of a number, such as its significant figures, are left alone.
    """
    for node in nodes:
        if node.question.doubts and not _ABOUT_FORM.search(_question_text(node)):
            yield from doubts([node], "equal-options")


def _means_decimals(typed: str, node: Node) -> bool:
    """It asks for three decimals, has a tolerance below 1, or has this number with a comma."""
    text, question = _question_text(node), node.question
    return bool(
        any(asked.digits == 3 and not asked.is_significant for asked in asked_precisions(text))
        or re.search(r"tolerance: *['\"]?±?0[.,]\d++(?! ?%)", question.span.text)
        or typed.replace(".", ",") in question.solution.source.replace("{,}", ",")
        or (typed.startswith("3.14") and re.search(r"(?i)\bpi\b|π|kreiszahl", text))
    )


@rule(
    "ambiguous-thousands",
    example="""
    # With language: de
    - {id: kibi, type: numeric, text: Wie viele Byte hat ein KiB?, answer: 1.024}
    """,
    fixed="""
    # With language: de
    - {id: kibi, type: numeric, text: Wie viele Byte hat ein KiB?, answer: 1024}
    """,
    stops=True,
)
def ambiguous_thousands(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """In languages such as German, a point before three digits may part thousands. Write `1024` for
    the whole number, and `'1,024'` for the decimal. An answer is left alone where its question
    shows that decimals are meant. In `vars`, only round numbers such as `1.500` are reported.
    """
    for node in nodes:
        for hit in doubts([node], "ambiguous-thousands"):
            body = node.question.body
            is_answer = isinstance(body, Numeric) and any(a.span == hit.span for a in body.answers)
            if not (is_answer and _means_decimals(hit.span.text.strip("'\""), node)):
                yield hit
