"""The course in bank/: its size, its variety, and keys worked out again by other means."""

import itertools
import math
import re
import statistics
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from qbank.model import text as tree
from qbank.model.plain import plain
from qbank.model.questions import TYPES
from qbank.model.rng import Rng
from qbank.read.bank import load_bank


@pytest.fixture(scope="module")
def bank(example_root):
    return load_bank(example_root)


def of_type(bank, *types):
    return [part for question in bank.questions for part in question.walk() if part.type in types]


def depth(question):
    return 1 + max(map(depth, question.body.parts)) if question.type == "parts" else 0


def part(question, *positions):
    for position in positions:
        question = question.body.parts[position]
    return question


def numbers(text):
    """What a student reads, in order, leaving out subscripts."""
    source = re.sub(r"_\{?\d\}?", "", plain(text, math=str))
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", source)]


def table(question):
    """The numbers in the body of the question's table, row by row."""
    (found,) = (node for node in question.text.blocks if isinstance(node, tree.Table))
    rows = (tuple(map(tree.Paragraph, row)) for row in found.rows)
    return [numbers(replace(question.text, blocks=cells)) for cells in rows]


def assert_key(question, value):
    """The key is `value` rounded, and both earn full marks."""
    key = question.body.answers[0]
    decimals = len(key.text.partition(".")[2])
    assert abs(key.value - Fraction(value)) <= Fraction(501, 1000) / 10**decimals
    assert key.low <= key.value <= key.high
    assert key.low - 1e-9 <= value <= key.high + 1e-9


def squares(values):
    return len(values) * statistics.pvariance(values)


def test_the_course_is_large_and_broad(bank):
    public = [question for question in bank.questions if not question.secret]
    assert len(public) >= 90
    assert sum(question.points for question in public) >= 400
    assert len({question.topic.split("/")[0] for question in public}) >= 9
    assert {question.type for question in public} == set(TYPES)
    assert max(map(depth, public)) == 3
    assert sum(question.randomizer is not None for question in public) >= 12
    assert len(bank.questions) - len(public) == 2
    assert len(bank.drafts) == 1


def test_every_question_is_labelled_and_every_concept_examined(bank):
    for question in bank.questions:
        assert question.concepts, question.id
        assert question.lectures, question.id
        assert question.minutes, question.id
    examined = {concept for question in bank.questions for concept in question.concepts}
    assert examined == set(bank.settings.concepts)


def test_every_answer_is_explained(bank):
    for question in of_type(bank, "choice", "multi"):
        assert all(option.why for option in question.body.options if not option.right), (
            question.span
        )
    for question in of_type(bank, "truefalse"):
        assert all(statement.why for statement in question.body.statements), question.span
    for question in of_type(bank, "open"):
        assert question.solution, question.span
        assert question.rubric, question.span


def test_true_and_false_are_balanced_but_not_in_every_question(bank):
    sets = [[row.true for row in each.body.statements] for each in of_type(bank, "truefalse")]
    assert 0.45 <= statistics.mean(itertools.chain(*sets)) <= 0.55
    assert len(Counter(map(sum, sets))) >= 3


def test_the_blueprints_have_their_budgets(bank):
    assert [each.points for each in bank.blueprints["mock-exam"].sections] == [10, 28, 16, 18, 28]
    assert bank.blueprints["quiz"].points == 15


@pytest.mark.parametrize(
    ("tag", "points"), [("numerical-response", 18), ("categorical-response", 28)]
)
def test_three_variants_can_each_have_their_own_long_problem(bank, tag, points):
    assert [each.points for each in bank.questions if tag in each.tags] == [points] * 3


def test_best_split_by_trying_them_all(bank):
    question = bank.by_id["best-regression-split"]
    (y,) = table(question)
    cut = min(range(1, len(y)), key=lambda at: squares(y[:at]) + squares(y[at:]))
    assert_key(part(question, 0), squares(y[:cut]) + squares(y[cut:]))
    assert_key(part(question, 1), statistics.mean(y[cut:]))


def test_nearest_neighbours_by_sorting(bank):
    question = bank.by_id["neighbour-prediction"]
    rows = sorted(table(question), key=lambda row: math.dist(row[:2], (2, 2)))
    assert_key(question, statistics.mean(row[2] for row in rows[:3]))


def test_k_means_by_running_it(bank):
    question = bank.by_id["k-means-by-hand"]
    *points, low, high = numbers(question.text)
    for _ in points:
        left = [x for x in points if abs(x - low) < abs(x - high)]
        right = [x for x in points if x not in left]
        low, high = statistics.mean(left), statistics.mean(right)
    assert_key(question, squares(left) + squares(right))


def test_bootstrap_maximum_by_listing_every_sample(bank):
    samples = itertools.product(range(5), repeat=5)
    assert_key(bank.by_id["bootstrap-of-maximum"], statistics.mean(max(s) == 3 for s in samples))


def test_loan_keys_from_the_printed_coefficients(bank):
    question = bank.by_id["case-loan-default"]
    (base, _), (debt, _), (years, _), (late, error) = table(question)
    assert_key(part(question, 0, 0), 1 / (1 + math.exp(-(base + 40 * debt + 5 * years + late))))
    assert_key(part(question, 0, 1), math.exp(10 * debt))
    assert_key(part(question, 0, 2), math.exp(late - 1.96 * error))
    assert_key(part(question, 0, 3), (math.log(1 / 4) - base - 2 * years) / debt)


def test_pump_keys_from_the_counts_in_the_figure(bank):
    question = bank.by_id["case-pump-failure"]
    figure = (bank.root / "figures" / "pump-tree.svg").read_text(encoding="utf-8")
    counts = [int(count) for count in re.findall(r">(\d+) (?:failed|sound)<", figure)]

    def errors(*nodes):
        return sum(min(sum(node[::2]), sum(node[1::2])) for node in nodes)

    four = errors(counts[:2], counts[2:4], counts[4:6], counts[6:])
    three = errors(counts[:4], counts[4:6], counts[6:])
    assert_key(part(question, 0, 1), four / sum(counts))
    assert_key(part(question, 1, 0), three - four)
    assert_key(part(question, 1, 1), (errors(counts) - three) / 2)


def majority_errs(error):
    votes = itertools.product([True, False], repeat=5)
    return sum(
        math.prod(error if v else 1 - error for v in vote) for vote in votes if sum(vote) > 2
    )


def equal_posteriors(_one, mean1, _two, mean2, variance, _again, prior):
    first, second = (statistics.NormalDist(mean, variance**0.5) for mean in (mean1, mean2))
    grid = (mean1 + step / 5000 for step in range(40000))
    return next(x for x in grid if prior * first.pdf(x) <= (1 - prior) * second.pdf(x))


def adaboost_weight(size, wrong, _total):
    vote = math.log((size - wrong) / wrong) / 2
    return math.exp(vote) / (wrong * math.exp(vote) + (size - wrong) * math.exp(-vote))


def neither_strong(tried, predictors):
    subsets = itertools.combinations(range(int(predictors)), int(tried))
    return statistics.fmean(min(subset) > 1 for subset in subsets)


RECIPES = {
    "majority-vote": majority_errs,
    "lda-threshold": equal_posteriors,
    "adaboost-weight": adaboost_weight,
    "forest-candidate-chance": neither_strong,
}


@pytest.mark.parametrize("name", RECIPES)
def test_random_keys_follow_the_printed_numbers(bank, name):
    for seed in range(8):
        question = bank.by_id[name].randomizer.instantiate(Rng(seed))
        assert_key(question, RECIPES[name](*numbers(question.text)))
