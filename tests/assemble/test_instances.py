import re

import pytest
from assembly_models import blueprint_of, section

import qbank
from qbank.assemble.draw import draw
from qbank.assemble.instances import Instances, instances

SEEDS = ("", "1", "spring")
WIDE = "{a: 'randint(2, 9)', b: 'randint(2, 9)'}"


@pytest.fixture
def bank_with(tmp_path):
    def make(variables, text="Multiply <<a>> by <<b>>.", answer="<<a * b>>"):
        (tmp_path / "qbank.yaml").write_text("course: Test\nid: test\n")
        (tmp_path / "questions").mkdir(exist_ok=True)
        (tmp_path / "questions" / "q.yaml").write_text(
            f"- id: product\n  type: numeric\n  points: 1\n  vars: {variables}\n"
            f"  text: {text}\n  answer: {answer}\n"
        )
        return qbank.load_bank(tmp_path)

    return make


def numbers(copies):
    return [tuple(map(int, re.findall("[0-9]+", copy.text.source))) for copy in copies]


def side(bank, for_students, count=30):
    [question] = bank.questions
    drawn = (instances(question, count, seed, for_students=for_students) for seed in SEEDS)
    return {own for copies in drawn for own in numbers(copies)}


def on_papers(bank, variants):
    drawn = draw(bank, blueprint_of(section(1)), 7, variants)
    return set(numbers(paper.items[0].question for paper in drawn.papers))


@pytest.mark.parametrize(
    "variables",
    [
        WIDE,
        "{a: 'randint(2, 5)', b: 3}",
        "{a: 'randint(2, 16)', b: 3}",
        "{hidden: 'randint(1, 9999)', a: 2 + hidden % 7, b: 3}",
    ],
)
def test_no_seed_or_count_hands_out_the_numbers_of_an_exam(bank_with, variables):
    bank = bank_with(variables)
    practice, exam = side(bank, for_students=True), side(bank, for_students=False)
    assert practice
    assert exam
    assert not practice & (exam | on_papers(bank, 25))


def test_the_first_three_sets_stay_as_they_were_released(bank_with):
    [question] = bank_with(WIDE).questions
    for count in (3, 12):
        assert numbers(instances(question, count, for_students=True))[:3] == [
            (6, 4),
            (7, 2),
            (8, 7),
        ]


def test_correcting_the_wording_moves_no_set_to_the_other_side(bank_with):
    practice = side(bank_with(WIDE, "Multiplie <<a>> by <<b>>."), for_students=True)
    assert not practice & side(bank_with(WIDE), for_students=False)


def test_a_question_with_too_few_sets_is_named(bank_with):
    for highest, count, says in ((4, 3, "also in Anki"), (6, 2, "kept for practice")):
        [question] = bank_with(f"{{a: 'randint(2, {highest})', b: 3}}").questions
        source = Instances(for_students=False)
        assert len(source.several(question, 10)) == count
        [note] = source.notes()
        assert says in note
        assert "product" in note


def test_enough_sets_need_no_note(bank_with):
    [question] = bank_with(WIDE).questions
    for for_students, count in ((True, 3), (False, 10)):
        source = Instances(for_students=for_students)
        assert len(set(numbers(source.several(question, count)))) == count
        assert source.notes() == []
