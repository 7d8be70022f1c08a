"""Right, wrong, partial and boundary responses, with the points that the model gives each."""

import re
from fractions import Fraction
from itertools import permutations
from xml.etree import ElementTree

import pytest

from qbank.model import marks
from qbank.model import questions as q
from qbank.model.numbers import decimal, decimal_places
from qbank.write.job import ExportJob
from qbank.write.moodle.export import copies, export


def by_idnumber(question, idnumber):
    yield idnumber, question
    for position, part in enumerate(getattr(question.body, "parts", ()), 1):
        mark = "." if re.search(r":[0-9.]+$", idnumber) else ":"
        yield from by_idnumber(part, f"{idnumber}{mark}{position}")


def check_marks(bank, questions, sit, folder):
    job = ExportJob(bank, tuple(questions), instances=2)
    models = {}
    for question in questions:
        for number, copy in enumerate(copies(question, job), 1):
            idnumber = f"{copy.id}:v{number:02}" if question.randomizer else copy.id
            models.update(by_idnumber(copy, idnumber))
    path = folder / "questions.xml"
    path.write_bytes(export(job).content)
    nodes = ElementTree.parse(path).getroot()
    asked = {
        idnumber: attempts(models[idnumber], node)
        for node in nodes
        if (idnumber := node.findtext("idnumber")) and node.get("type") != "description"
    }
    results = sit(path, {key: [values for values, _ in rows] for key, rows in asked.items()})
    assert [result["idnumber"] for result in results if result["mark"]] == list(asked)
    for result in results:
        if rows := asked.get(result["idnumber"]):
            told = re.search(r"\[set the mark to ([0-9.]+)]", result["name"])
            scale = float(told[1]) / result["mark"] if told else 1
            for (values, points), mark in zip(rows, result["marks"], strict=True):
                assert mark * scale == pytest.approx(points, abs=1e-5), (result["name"], values)
    return {result["idnumber"]: result for result in results}


def attempts(question, node):
    """Pairs of a value for each field of the Moodle question `node`, and the points earned."""
    body = question.body
    if isinstance(body, q.Open):
        return []
    stem = node.findtext("questiontext/text")
    below = iter(re.findall(r"<small>\([0-9]+\)</small>&nbsp;(_*)", stem))
    columns = fields(question, below)
    if node.get("type") == "matching":
        entries = matching_entries(body, node)
        columns = [[(entries[at], points) for at, points in column] for column in columns]
    rounds = max(map(len, columns))
    picked = [[column[turn % len(column)] for column in columns] for turn in range(rounds)]
    best = [max(column, key=lambda response: response[1]) for column in columns]
    picked.append(best)
    for at, column in enumerate(columns if len(columns) > 1 else []):
        picked.append([*best[:at], min(column, key=lambda response: response[1]), *best[at + 1 :]])
    return [([value for value, _ in row], sum(points for _, points in row)) for row in picked]


def matching_entries(body, node):
    used = [pair.right for pair in body.pairs]
    spare = [index for index in range(len(body.rights)) if index not in used]
    texts = [text.text for text in node.findall("subquestion/answer/text")]
    return dict(zip(used + spare, texts, strict=True))


def fields(question, below):
    """For each field in Moodle's order: its responses. `below` tells which blanks stand there."""
    body, points = question.body, question.points
    match body:
        case q.Parts():
            return [column for part in body.parts for column in fields(part, below)]
        case q.Cloze():
            blanks = sorted(body.blanks, key=lambda _: bool(next(below)))
            return [column for blank in blanks for column in fields(blank, below)]
        case q.TrueFalse():
            return [[(0, s.points * s.true), (1, s.points * (not s.true))] for s in body.statements]
        case q.Matching():
            alone = [None] * len(body.pairs)
            return [
                [
                    (
                        at,
                        points * marks.matching_credit(body, [*alone[:row], at, *alone[row + 1 :]]),
                    )
                    for at in range(len(body.rights))
                ]
                for row in range(len(body.pairs))
            ]
    return [[(value, points * share) for value, share in responses(body)]]


def responses(body):
    match body:
        case q.Choice():
            return [(at, option.credit) for at, option in enumerate(body.options)]
        case q.Multi():
            everything = list(range(len(body.options)))
            right = [at for at in everything if body.options[at].right]
            sets = [everything, right, right[:1], *(sorted({*right} ^ {at}) for at in everything)]
            return [(ticks, marks.multi_credit(body, ticks)) for ticks in sets]
        case q.Ordering():
            orders = [*list(permutations(body.order[:4]))[:8]]
            orders = [[*order, *body.order[4:]] for order in orders]
            orders.append([*body.order[1:], body.order[0]])
            return [
                ([body.order.index(item) for item in order], marks.ordering_credit(body, order))
                for order in orders
            ]
        case q.Numeric():
            typed = [decimal(value) for answer in body.answers for value in probes(answer)]
            return [(text, credit(marks.numeric_match(body, Fraction(text)))) for text in typed]
        case q.Short():
            texts = [answer.text for answer in body.answers]
            typed = [f(text) for text in texts for f in (str, str.swapcase, " {} ".format)]
            typed += [text.replace("*", "x") + ending for text in texts for ending in ("", "s")]
            return [(text, credit(marks.short_match(body, text))) for text in typed]


def probes(answer):
    width = answer.high - answer.low
    step = width / 500 or Fraction(1, 10 ** decimal_places(answer.value))
    ends = [end for end in (answer.low, answer.high) if decimal_places(end) is not None]
    return [answer.value, *ends, answer.low - step, answer.high + step, Fraction(0)]


def credit(match):
    return match.credit if match else 0
