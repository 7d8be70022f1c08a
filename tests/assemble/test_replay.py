import json
import shutil
from pathlib import Path

import pytest

from qbank.assemble.key import answer_key
from qbank.assemble.replay import load_paper
from qbank.model.findings import QbankError
from qbank.model.questions import rows
from qbank.read.bank import load_bank

STORED = Path(__file__).parents[1] / "release"
RIGHT, WRONG = "    - right: It lowers the varaince\n", "    - wrong: It raises the varaince\n"


class Exam:
    """Six variants drawn from a copy of the stored bank, which a test may then edit."""

    def __init__(self, qbank, folder):
        self.qbank, self.folder = qbank, folder
        self.root = shutil.copytree(
            STORED / "bank", folder / "bank", ignore=shutil.ignore_patterns("more.*", "final.*")
        )
        self.manifest = folder / "first" / "manifest.json"
        drawn = qbank("build-exam", "--variants", 6, "--seed", 1, "--no-pdf", "-o", "first")
        assert drawn.code == 0, drawn.err

    def edit(self, *swaps, name="questions.yaml"):
        text = (self.root / name).read_text()
        for old, new in swaps:
            assert old in text
            text = text.replace(old, new)
        (self.root / name).write_text(text)

    def again(self, *more):
        return self.qbank("build-exam", self.manifest, "--no-pdf", "-o", "again", *more)

    def files(self, name):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

    def printed(self):
        bank = load_bank(self.root)
        return repr(
            [
                (item.full_label, [[text.source for text in texts] for texts in rows(part.body)])
                for variant in range(1, 7)
                for item in load_paper(self.manifest, bank, variant).items
                for part in item.question.walk()
            ]
        )


@pytest.fixture
def exam(qbank, tmp_path):
    return Exam(qbank, tmp_path)


def swap(first, second):
    return [(first, "\0"), (second, first), ("\0", second)]


def test_replay_gives_the_same_bytes_and_numbers(exam):
    assert exam.again().code == 0
    assert exam.files("again") == exam.files("first")


MOVES = [
    *swap(RIGHT, WRONG),
    *swap("right: iron", "wrong: iodine"),
    *swap("{left: Norway, right: Oslo}", "{left: Peru, right: Lima}"),
    *swap("{right: stump}", "{wrong: hedge}"),
    *swap(
        "{true: Bagging averages trees, points: 1}",
        "{false: Boosting fits trees in parallel, points: 2}",
    ),
]
TYPOS = [
    ("varaince", "variance"),
    ("sulfur", "sulphur"),
    ("carbon", "carbon dust"),
    ("Norway", "Kingdom of Norway"),
    ("Lima", "Lima City"),
    ("evaluate", "assess"),
    ("stump", "decision stump"),
    ("in parallel", "all at once"),
]


@pytest.mark.parametrize(("moves", "typos"), [(MOVES, []), ([], TYPOS), (MOVES, TYPOS)])
def test_moved_and_mended_rows_keep_their_letters(exam, moves, typos):
    expected = exam.printed()
    for old, new in typos:
        expected = expected.replace(old, new)
    exam.edit(*moves, *typos)
    assert exam.printed() == expected
    outcome = exam.again()
    assert outcome.code == 0
    assert ("“It lowers the varaince” now reads" in outcome.err) == bool(typos)
    assert exam.files("again")["answer-key.csv"] == exam.files("first")["answer-key.csv"]
    assert exam.qbank("build-exam", exam.manifest, "--no-pdf", "-o", "first").code == 0


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ([("type: choice\n  text: What", "type: multi\n  text: What")], "from choice to multi"),
        ([("id: steps", "id: steps\n  points: 2")], "points changed from 1 to 2"),
        ([(WRONG, "")], "number of options changed from 4 to 3"),
        ([("[Quito]", "[Quito, Rome]")], "number of right sides"),
        (swap("points: 1}", "points: 2}"), "points of its statements"),
        ([("id: steps", "id: stages")], "steps: it is no longer in the bank"),
        ([("id: steps", "id: steps\n  draft: true")], "draft"),
        (swap("Explain pruning.", "Define a leaf."), "parts changed places"),
        (swap("[[kind]]", "[[splits]]"), "blanks changed places"),
        ([("It lowers the varaince", "Less"), ("It raises the varaince", "More")], "unclear"),
        ([("pick(3, 7, 11)", "3")], "no longer draws b"),
        (swap(": iron", ": neon"), "not among those printed"),
    ],
)
def test_a_question_that_no_longer_fits_is_refused_even_with_force(exam, edits, said):
    exam.edit(*edits)
    outcome = exam.again("--force")
    assert outcome.code == 1
    assert said in outcome.err
    assert not (exam.folder / "again").exists()


@pytest.mark.parametrize(
    ("edits", "name", "count"),
    [
        (swap("lowers", "raises"), "ridge", 6),
        (swap("Oslo", "Lima"), "capitals", 12),
        ([("[split, fit,", "[fit, split,")], "steps", 6),
        ([("{false: Boosting", "{true: Boosting")], "study", 6),
        ([("answer: 1}", "answer: 1, tolerance: 0.5}")], "study", 6),
        ([("a / (a + b)", "a / (a + b + 1)")], "odds", 6),
    ],
)
def test_a_changed_key_is_listed_row_by_row_and_needs_force(exam, edits, name, count):
    exam.edit(*edits)
    refused = exam.again()
    assert refused.code == 1
    assert refused.err.count(f"({name}): ") == refused.err.count("→") == count
    with pytest.raises(QbankError, match="the key has changed"):
        exam.printed()
    forced = exam.again("--force")
    assert (forced.code, forced.err.count("→")) == (0, count)
    exam.manifest = exam.folder / "again" / "manifest.json"
    assert exam.printed()


def test_a_typo_in_the_blueprint_is_mended(exam):
    exam.edit(("wrok", "work"), name="exams/quiz.yaml")
    assert "instructions" in exam.again().err
    assert exam.files("again")["exam-01.tex"] == exam.files("first")["exam-01.tex"].replace(
        b"wrok", b"work"
    )


@pytest.mark.parametrize("change", ["deleted", "reshaped", "swapped"])
def test_the_papers_outlive_their_blueprint(exam, change):
    if change == "deleted":
        (exam.root / "exams" / "quiz.yaml").unlink()
    elif change == "reshaped":
        exam.edit(("points: 6", "points: 4"), ("3 May", "9 June"), name="exams/quiz.yaml")
    else:
        exam.edit(
            *swap("Short questions, text: One line each.", "Long question"), name="exams/quiz.yaml"
        )
    outcome = exam.again()
    assert "as the manifest records them" in outcome.err
    for name in ("exam-03.tex", "solutions-03.tex", "answer-key.csv"):
        assert exam.files("again")[name] == exam.files("first")[name]


def test_an_exam_without_a_blueprint_replays(exam):
    shutil.rmtree(exam.folder / "first")
    assert exam.qbank("build-exam", "--points", 4, "--no-pdf", "-o", "first").code == 0
    assert exam.again().code == 0
    assert exam.files("again") == exam.files("first")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b'["\\ud800"]', "not JSON"),
        (b"[]", "damaged"),
        (b'{"format": 1}', "seed is missing"),
        (b'{"format": 2}', "upgrade qbank"),
    ],
    ids=range(7),
)
def test_a_damaged_or_newer_manifest_is_refused(exam, content, said):
    exam.manifest.write_bytes(content)
    outcome = exam.again()
    assert outcome.code == 1
    assert said in outcome.err


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def test_no_single_damage_gives_a_traceback_or_another_key(tmp_path):
    bank = load_bank(STORED / "bank")
    content = json.loads((STORED / "quiz" / "manifest.json").read_bytes())
    del content["variants"][1:]
    path = tmp_path / "manifest.json"

    def key():
        path.write_text(json.dumps(content))
        return [
            line.split(b",")[3:] for line in answer_key([load_paper(path, bank, 1)]).split(b"\n")
        ]

    expected, refusals = key(), 0
    for holder, name in list(_places(content)):
        original = holder[name]
        shorter = original[:-1] if isinstance(original, list | str) else None
        for damage in (shorter, {int: 1, str: "../x"}.get(type(original), type(original)())):
            holder[name] = damage
            try:
                assert key() == expected, (name, damage)
            except QbankError:
                refusals += 1
        holder[name] = original
    assert refusals > 200


def test_options_that_a_text_names_by_letter_may_not_move(qbank, write_bank):
    question = "- {{id: a, type: choice, text: Which is a metal, options: {}, solution: {}}}"
    write_bank(question.format("[wrong: Neon, right: Iron]", "Option B conducts."))
    assert qbank("build-exam", "--points", 1, "--no-pdf", "-o", "out").code == 0
    write_bank(question.format("[right: Iron, wrong: Neon]", "Option A conducts."))
    outcome = qbank("build-exam", "out", "--no-pdf", "--force")
    assert outcome.code == 1 and "its options moved after the draw" in outcome.err
