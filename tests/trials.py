"""Banks and responses on which a platform's marks are compared with `qbank.mark`."""

import json
import os
import random
import unicodedata
from fractions import Fraction
from io import BytesIO
from itertools import product
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import qbank
from qbank.assemble.instances import instances
from qbank.assemble.shuffle import shuffled
from qbank.model import questions as q
from qbank.model.fields import Order, Pick, Ticks
from qbank.model.numbers import decimal, decimal_places
from qbank.model.rng import Rng
from qbank.model.units import unit_sizes
from qbank.write.job import ExportJob

REPOSITORY = Path(__file__).parent.parent
BANKS = [
    *(REPOSITORY / name for name in ("bank", "tests/fixtures/every-type", "docs/examples/physics")),
    *map(Path, filter(None, os.environ.get("QBANK_MORE_BANKS", "").split(os.pathsep))),
]
AUTOCORRECTIONS = [str.maketrans(*pair) for pair in [("'-μ ", "’−µ\xa0"), ("’−µ", "'-μ")]]
SCORINGS = ["partial", "all", ["100%", "50%"], ["100%", "75%", "50%", "25%"], {"wrong": "-50%"}]
SHORTS = ["Ångström", "l'Hôpital", "5 µm", "λόγος", "^a.b$", "(x|y)*+?[z]{2}", "a\\b/c", "<&amp;>"]


def options(right, wrong):
    return [
        {kind: f"{kind} {n}"}
        for kind, count in (("right", right), ("wrong", wrong))
        for n in range(count)
    ]


def cloze(*blanks, **more):
    named = {f"b{at}": blank for at, blank in enumerate(blanks)}
    return {
        "type": "cloze",
        "text": " and ".join(f"[[{name}]]" for name in named),
        "blanks": named,
        **more,
    }


def rule_bank():
    """Every type under every scoring rule, and answers that are awkward to compare."""
    pick = {"type": "choice", "options": options(1, 2)}
    costly = {**pick, "options": [{"right": "$\\frac12$"}, {"wrong": "b", "credit": "-50%"}]}
    word = {"type": "short", "answer": ["tin", "lead"]}
    half = {**word, "also": [{"answer": "zinc", "credit": "50%"}]}
    number = {"type": "numeric", "answer": 0.7, "tolerance": 0.1}
    statements = [{"true": "S1"}, {"false": "S2"}, {"false": "S3"}, {"true": "S4"}]
    unequal = [{**row, "points": at} for at, row in enumerate(statements[:2], 1)]
    pairs = [
        {"left": "a", "right": "x"},
        {"left": "b", "right": "$\\frac1y$"},
        {"left": "c", "right": "x"},
    ]
    bodies = [
        *(
            {"type": "multi", "options": options(*n)}
            for n in [(1, 2), (2, 2), (2, 3), (4, 1), (2, 0)]
        ),
        *({"type": "truefalse", "statements": s} for s in (statements, statements[:1], unequal)),
        {"type": "matching", "pairs": pairs, "extra": ["z"]},
        {"type": "matching", "pairs": pairs[:2]},
        {"type": "ordering", "items": ["one", "two", "three", "four"], "points": 2},
        *(
            cloze(*blanks)
            for blanks in [
                (pick, pick),
                (word, word),
                (pick, half, number),
                (costly, pick),
                (half,),
                (number,),
            ]
        ),
        cloze(*({"type": "choice", "answer": one} for one in "ab"), words=["a", "b", "c"]),
    ]
    questions = [
        {**body, "scoring": scoring}
        for body, scoring in product(bodies, SCORINGS)
        if not (body["type"] == "multi" and isinstance(scoring, dict))
    ]
    questions += [
        {"type": "short", "answer": text, "match_case": case}
        for text, case in product(SHORTS, (False, True))
    ]
    also = [{"answer": 2, "tolerance": 1}, {"answer": 3, "tolerance": 1, "credit": "100%"}]
    questions += [
        costly,
        {"type": "numeric", "answer": 9, "also": also},
        {"type": "numeric", "answer": 9, "also": also[1:]},
        {"type": "numeric", "answer": "6.02e23"},
        {"type": "parts", "parts": [{**one, "text": "Part"} for one in questions[1:40:9]]},
    ]
    return "".join(
        f"- {json.dumps({'id': f'q{at}', 'text': 'Well?', **one}, ensure_ascii=False)}\n"
        for at, one in enumerate(questions)
    )


def job_of(bank, questions=None):
    copies = {
        one: [shuffled(copy, Rng(one.id)) for copy in instances(one, 2)]
        for one in questions or bank.questions
    }
    return ExportJob(bank=bank, copies=copies)


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def trials(fields, rounds=12):
    """A value for each field: all right, all empty, each value once, and mixtures."""
    columns = [values(field.key) for field in fields]
    right, rng = [column[0] for column in columns], random.Random(len(columns))
    rows = [right, [None] * len(fields)]
    for at, column in enumerate(columns):
        rows += [[*right[:at], value, *right[at + 1 :]] for value in [*column[1:], None]]
    for _ in range(rounds if len(fields) > 1 else 0):
        rows.append([rng.choice([*column, None]) for column in columns])
    return rows


def values(key):
    """Positions of offers, a number with its unit, or a text. The first is right."""
    match key:
        case Pick(offers, right):
            return [[at] for at in sorted(range(len(offers)), key=lambda at: at != right)]
        case Ticks(offers):
            right = {at for at, offer in enumerate(offers) if offer.credit > 0}
            flips = product((False, True), repeat=min(len(offers), 5))
            sets = (right ^ {at for at, flip in enumerate(row) if flip} for row in flips)
            return [sorted(ticks) for ticks in sets if ticks]
        case Order(_, right):
            first, second, *rest = right
            return [list(right), [second, first, *rest], [second, *rest, first], [first]]
        case q.Numeric(answers):
            units = [*unit_sizes(key).items(), ("", 1), ("kg", 1)] if key.units else [("", 1)]
            numbers = [
                (decimal(number), unit)
                for unit, size in units
                for answer in answers
                for value in probes(answer)
                for number in (value / size, value)
                if decimal_places(number) is not None
            ]
            return list(dict.fromkeys(numbers))
        case q.Short(answers):
            texts = [answer.text for answer in answers]
            changes = [str, str.upper, str.lower, " {} ".format, "{}s".format, "x{}".format]
            typed = [change(text) for text in texts for change in changes]
            typed += [text.translate(table) for text in texts for table in AUTOCORRECTIONS]
            typed += [unicodedata.normalize("NFD", text) for text in texts]
            return list(dict.fromkeys([*typed, texts[0].replace(".", "x")]))


def probes(answer):
    step = (answer.high - answer.low) / 50 or Fraction(1, 10 ** decimal_places(answer.value))
    return [answer.value, answer.low, answer.high, answer.low - step, answer.high + step]


def earned(item, words, fields, row):
    """What `qbank.mark` gives for those fields of the item."""
    paper = SimpleNamespace(name="01", items=[item], words=words)
    typed = {
        field.label: as_typed(field.key, value, words)
        for field, value in zip(fields, row, strict=True)
        if value is not None
    }
    return float(sum(filter(None, qbank.mark(paper, typed).values())))


def as_typed(key, value, words):
    if isinstance(key, q.Numeric):
        return f"{words.digits(value[0])} {value[1]}"
    if isinstance(key, q.Short):
        return value
    letters = [key.offers[at].label for at in value]
    empty = len(key.offers) - len(value) if isinstance(key, Order) else 0
    return ", ".join(letters + ["-"] * empty)
