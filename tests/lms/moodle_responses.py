"""Right, wrong, partial and boundary responses, for Moodle and for `qbank.mark` to mark."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from types import SimpleNamespace
from xml.etree import ElementTree

import moodle_restore
import pytest

import qbank
from qbank.assemble.instances import instances
from qbank.assemble.shuffle import shuffled
from qbank.model import questions as q
from qbank.model.blueprint import Blueprint, Section
from qbank.model.fields import ByHand, Order, Pick, Ticks
from qbank.model.filters import Filter
from qbank.model.numbers import decimal, decimal_places
from qbank.model.paper import lay_out, numbered
from qbank.model.rng import Rng
from qbank.model.units import unit_sizes
from qbank.write.job import ExportJob
from qbank.write.moodle.export import export
from qbank.write.moodle.quiz import export as quiz
from qbank.write.moodle.quiz.pools import drawable

AUTOCORRECTIONS = [str.maketrans(*pair) for pair in [("'-μ", "’−µ"), ("’−µ", "'-μ")]]


def by_idnumber(item, idnumber):
    """The fields that a Moodle question with each ID number would hold."""
    own = qbank.fields(item)
    yield idnumber, own
    stem = idnumber + ("." if re.search(r":[0-9.]+$", idnumber) else ":")
    for position, part in enumerate(item.parts, 1):
        yield from by_idnumber(part, f"{stem}{position}")
    for position, field in enumerate(own if item.row_labels else [], 1):
        yield f"{stem}{position}", [field]


def exported(bank, questions, form):
    """The file, and each copy in it with its ID number.

    `form` is `xml`, or what a quiz is made from: `filters`, `blueprint` or `exam`.
    """
    questions, words = tuple(replace(one, conflicts=()) for one in questions), bank.settings.words
    copies = {one: [shuffled(copy, Rng(one.id)) for copy in instances(one, 2)] for one in questions}
    job = ExportJob(bank=replace(bank, questions=questions), copies=copies)
    every = Section(sum(one.points for one in questions), Filter())
    plan = Blueprint("all", (every,), sectioned=False, secret=True)
    if form == "exam":
        paper = lay_out("01", plan, [[own[0] for own in copies.values()]], words)
        job = replace(job, papers=[paper], copies={i.question: [i.question] for i in paper.items})
        return quiz.export(job).content, [(one, one.id) for one in job.questions]
    held = [
        (copy, f"{copy.id}:v{number:02}" if copy.randomizer else copy.id)
        for own in copies.values()
        for number, copy in enumerate(own if form == "xml" else drawable(own), 1)
    ]
    job = replace(job, blueprint=plan if form == "blueprint" else None)
    return (export if form == "xml" else quiz.export)(job).content, held


def outlines(path):
    """The ID number, type, text and right sides of each question in the file."""
    if path.suffix == ".mbz":
        nodes = moodle_restore.Backup(path).questions()
        paths = ("qtype", "questiontext", "*/matches/match/answertext")
    else:
        nodes = [(node.findtext("idnumber"), node) for node in ElementTree.parse(path).getroot()]
        paths = ("qtype", "questiontext/text", "subquestion/answer/text")
    for idnumber, node in nodes:
        kind = node.get("type") or node.findtext(paths[0])
        if kind not in ("category", "description"):
            yield (
                idnumber,
                (kind, node.findtext(paths[1]), [e.text for e in node.findall(paths[2])]),
            )


def check_marks(bank, questions, sit, folder, form="xml"):
    content, copies = exported(bank, questions, form)
    held = {}
    for copy, idnumber in copies:
        item = numbered(copy, 1)
        paper = SimpleNamespace(name="01", items=[item], words=bank.settings.words)
        held |= {key: (paper, own) for key, own in by_idnumber(item, idnumber)}
    path = folder / ("questions.xml" if form == "xml" else "quiz.mbz")
    path.write_bytes(content)
    asked = {idnumber: attempts(*held[idnumber], *outline) for idnumber, outline in outlines(path)}
    results = sit(path, {key: [values for values, _ in rows] for key, rows in asked.items()})
    assert [result["idnumber"] for result in results if result["mark"]] == list(asked)
    total = sum(copy.points for copy, _ in copies)
    assert sum(result["mark"] for result in results) == pytest.approx(float(total), abs=1e-4)
    for result in results:
        rows = asked.get(result["idnumber"], [])
        for (values, points), mark in zip(rows, result["marks"], strict=True):
            assert mark == pytest.approx(points, abs=1e-5), (result["name"], values)
    return {result["idnumber"]: result for result in results}


def attempts(paper, fields, kind, stem, right_sides):
    """Pairs of a value for each field of a Moodle question, and the points earned."""
    if isinstance(fields[0].key, ByHand):
        return []
    if kind in ("cloze", "multianswer"):
        fields = in_order_of_gaps(fields, stem)
    columns = [responses(field.key, paper.words) for field in fields]
    if kind in ("matching", "match"):
        entries = matching_entries(fields, right_sides)
        columns = [[(entries[at], typed) for at, typed in column] for column in columns]
    rounds = max(map(len, columns))
    picked = [[column[turn % len(column)] for column in columns] for turn in range(rounds)]
    right = [column[0] for column in columns]
    for at, column in enumerate(columns if len(columns) > 1 else []):
        picked.append([*right[:at], column[-1], *right[at + 1 :]])

    def points(row):
        typed = {field.label: text for field, (_, text) in zip(fields, row, strict=True)}
        return sum(filter(None, qbank.mark(paper, typed).values()))

    return [([value for value, _ in row], points(row)) for row in picked]


def in_order_of_gaps(fields, stem):
    """The options of some blanks stand below the text of their question or part."""
    is_below = iter(re.findall(r'"qbank-label">\([0-9]+\)</small>&nbsp;(_*)', stem))
    groups = [field.group for field in fields]

    def place(field):
        is_blank = re.fullmatch(r"\([0-9]+\)", field.label.removeprefix(field.group))
        return groups.index(field.group), bool(is_blank and next(is_below))

    return sorted(fields, key=place)


def matching_entries(fields, texts):
    used = [field.key.right for field in fields]
    spare = [index for index in range(len(fields[0].key.offers)) if index not in used]
    return dict(zip(used + spare, texts, strict=True))


def responses(key, words):
    """Pairs of a value for Moodle and the same as a marker types it. The first is right."""

    def letters(places):
        return ", ".join(key.offers[at].label for at in places)

    match key:
        case Pick(offers, right):
            places = sorted(range(len(offers)), key=lambda at: at != right)
            return [(at, letters([at])) for at in places]
        case Ticks(offers):
            every = list(range(len(offers)))
            right = [at for at in every if offers[at].credit > 0]
            sets = [right, every, right[:1], *(sorted({*right} ^ {at}) for at in every)]
            return [(ticks, letters(ticks)) for ticks in sets]
        case Order(_, right):
            orders = [[*start, *right[4:]] for start in list(permutations(right[:4]))[:8]]
            orders.append([*right[1:], right[0]])
            return [([right.index(at) for at in order], letters(order)) for order in orders]
        case q.Numeric(answers) if key.units:
            values = [value for answer in answers for value in probes(answer)]
            typed = [
                (decimal(number), unit)
                for unit, size in [*unit_sizes(key).items(), ("", 1), ("kg", 1)]
                for value in values
                for number in (value / size, value)
                if decimal_places(number) is not None
            ]
            return [(f"{n} {unit}", f"{words.digits(n)} {unit}") for n, unit in typed]
        case q.Numeric(answers):
            typed = [decimal(value) for answer in answers for value in probes(answer)]
            return [(text, words.digits(text)) for text in typed]
        case q.Short(answers):
            texts = [answer.text for answer in answers]
            typed = [f(text) for text in texts for f in (str, str.swapcase, " {} ".format)]
            typed += [text.translate(table) for text in texts for table in AUTOCORRECTIONS]
            typed += [text.replace("*", "x") + ending for text in texts for ending in ("", "s")]
            return [(text, text) for text in dict.fromkeys(typed)]


def probes(answer):
    width = answer.high - answer.low
    step = width / 500 or Fraction(1, 10 ** decimal_places(answer.value))
    ends = [end for end in (answer.low, answer.high) if decimal_places(end) is not None]
    return [answer.value, *ends, answer.low - step, answer.high + step, Fraction(0)]
