"""A QTI engine gives the marks of `qbank.mark`."""

import json
import random
from fractions import Fraction
from itertools import product

import pytest
import unit_cases
from qti_engines import in_both_engines, parse
from trials import BANKS, earned, job_of, rule_bank, trials, unzipped

import qbank
from qbank.model import questions as q
from qbank.model.fields import ByHand
from qbank.model.paper import numbered
from qbank.model.totals import totals
from qbank.write.qti.export import export


def items_by_label(files):
    roots = {name: parse(files[name]) for name in files if name.startswith("q_")}
    return {root.get("label"): (name, root) for name, root in roots.items()}


def responses(root, fields, row):
    """As a student gives them, who sees only the item's body."""
    controls = []
    for node in root.xpath("itemBody//*[@responseIdentifier]"):
        name, offers = node.get("responseIdentifier"), [c.get("identifier") for c in node]
        if node.tag == "matchInteraction":
            lefts, rights = ([c.get("identifier") for c in side] for side in node)
            controls += [(name, [f"{left} {right}" for right in rights]) for left in lefts]
        else:
            controls.append((name, offers))
    given, left = {}, iter(controls)
    for field, value in zip(fields, row, strict=True):
        name, offers = next(left)
        if isinstance(field.key, q.Numeric):
            names = [name, next(left)[0]] if field.key.units else [name]
            given |= {name: [text] for name, text in zip(names, value or (), strict=False) if text}
        elif value is not None:
            texts = [offers[at] for at in value] if offers else [value]
            given.setdefault(name, []).extend(texts)
    assert next(left, None) is None
    return given


def check_marks(bank, engine, folder):
    job = job_of(bank)
    files = unzipped(export(job).content)
    written, asked, expected = items_by_label(files), [], []
    for copies in job.copies.values():
        for number, whole in enumerate(map(numbered, copies), 1):
            id = whole.question.id + (f" v{number:02}" if whole.question.randomizer else "")
            pieces = {f"{id} {part.full_label}".strip(): part for part in whole.walk()}
            pieces = {label: part for label, part in pieces.items() if label in written}
            assert sum(part.question.points for part in pieces.values()) == whole.question.points
            for label, part in pieces.items():
                (name, root), fields = written[label], qbank.fields(part)
                most = root.findtext("outcomeDeclaration[@identifier='MAXSCORE']//value")
                assert float(most) == pytest.approx(part.question.points)
                if isinstance(fields[0].key, ByHand):
                    assert len(fields) == 1
                    continue
                key = {
                    node.get("identifier"): [value.text for value in node.iter("value")]
                    for node in root.findall("responseDeclaration")
                }
                asked.append((name, key))
                expected.append(float(most))
                for row in trials(fields):
                    asked.append((name, responses(root, fields, row)))
                    expected.append(earned(whole, bank.settings.words, fields, row))
    scores, _ = engine(files, folder, items=asked)
    rows = zip(asked, scores, expected, strict=True)
    assert [row for row in rows if abs(row[1] - row[2]) > 1e-7] == []


@in_both_engines
@pytest.mark.parametrize("root", BANKS, ids=lambda root: root.name)
def test_whole_banks(engine, root, tmp_path):
    check_marks(qbank.load_bank(root), engine, tmp_path)


@in_both_engines
def test_every_scoring_rule(engine, make_bank, tmp_path):
    check_marks(make_bank(rule_bank()), engine, tmp_path)


@in_both_engines
def test_typed_units(engine, make_bank, tmp_path):
    check_marks(make_bank(unit_cases.BANK), engine, tmp_path)


@in_both_engines
def test_ticking_both_verdicts_earns_nothing(engine, make_bank, tmp_path):
    bank = make_bank("- {id: a, type: truefalse, statements: [{true: One}], points: 1}")
    files = unzipped(qbank.export(bank, "qti").content)
    name, _ = items_by_label(files)["a"]
    both = ["R1_S1 R1_C1", "R1_S1 R1_C2"]
    tries = [(name, {"R1": pairs}) for pairs in (both[:1], both)]
    assert engine(files, tmp_path, items=tries)[0] == [1, 0]


@in_both_engines
def test_the_total_follows_choose_bonus_and_pass(engine, make_bank, tmp_path):
    options = "[{right: r}, {wrong: h, credit: 50%}, {wrong: n, credit: -25%}]"
    questions = "".join(
        f"- {{id: {id}, type: choice, points: 4, shuffle: false, text: {id}, options: {options}}}\n"
        for id in "abcd"
    )
    plan = """
        quiz: {pass: 50%, minutes: 30}
        appendix: A formula sheet.
        sections:
          - {points: 8, count: 3, choose: 2, include: [a, b, c]}
          - {bonus: true, include: [d]}
    """
    bank = make_bank(questions, files={"exams/final.yaml": plan})
    exam = qbank.build_exam(bank, "final", seed=1, pdf=False, output=tmp_path / "exam")
    files = unzipped(qbank.export(bank, "qti", exam=exam.folder).content)
    names = {label: name for label, (name, _) in items_by_label(files).items()}
    worth = {"R1_C1": 4, "R1_C2": 2, "R1_C3": -1, None: 0}
    scripts = [dict(zip("abcd", picks, strict=True)) for picks in product(worth, repeat=4)][::5]
    sittings = [{names[id]: {"R1": [at]} for id, at in one.items() if at} for one in scripts]
    sums = (
        totals(exam.papers[0], {id: Fraction(worth[at]) for id, at in one.items()}).total
        for one in scripts
    )
    assert engine(files, tmp_path, tests=sittings)[1] == [[total, total >= 4] for total in sums]
    test = parse(files["test.xml"])
    assert test.findtext("outcomeDeclaration[@identifier='MAXSCORE']//value") == "8"
    assert len(test.xpath("//assessmentSection[contains(rubricBlock, 'formula sheet')]")) == 2
    assert test.find("timeLimits").get("maxTime") == "1800"


@in_both_engines
def test_a_student_gets_one_set_of_numbers(engine, every_type_root, tmp_path):
    made = qbank.export(qbank.load_bank(every_type_root), "qti", topic="Random", instances=3)
    files = unzipped(made.content)
    keys = {
        name: {
            one.get("identifier"): one.xpath(".//value/text()")
            for one in root.findall("responseDeclaration")
        }
        for name, root in items_by_label(files).values()
    }
    assert len(keys) == 6
    assert engine(files, tmp_path, tests=[keys] * 3)[1] == [[7, None]] * 3


@in_both_engines
def test_any_signs_can_be_an_answer(engine, make_bank, tmp_path):
    rng = random.Random(1)
    texts = ["".join(rng.choices("aÅµ²𝑥/^$\\[]{}.*-' ", k=rng.randint(1, 12))) for _ in range(80)]
    questions = [
        {"id": f"q{at}", "type": "short", "text": "Well?", "answer": f"{text}z".strip()}
        for at, text in enumerate(texts)
    ]
    check_marks(make_bank(json.dumps(questions, ensure_ascii=False)), engine, tmp_path)
