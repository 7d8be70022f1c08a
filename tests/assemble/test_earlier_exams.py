"""--avoid and --weak, from the command line."""

import json

import pytest

QUESTIONS = "".join(
    f"- {{id: q{n}, type: numeric, text: Stem {n}, answer: 1, points: 1, concepts: c{n % 4}}}\n"
    for n in range(12)
)


@pytest.fixture
def build(qbank, write_bank):
    write_bank(QUESTIONS)
    return lambda *arguments: qbank("build-exam", "--no-pdf", *arguments)


def entries(folder):
    variants = json.loads((folder / "manifest.json").read_bytes())["variants"]
    return [q for v in variants for s in v["sections"] for q in s["questions"]]


def ids(folder):
    return {entry["id"] for entry in entries(folder)}


def test_a_folder_of_exams_is_avoided_in_every_variant(build, tmp_path):
    build("--points", 4, "-o", "old/2025")
    build("--points", 4, "-o", "old/2026/june", "--avoid", "old")
    (tmp_path / "old" / "manifest.json").write_text('{"name": "of some other program"}')
    old = ids(tmp_path / "old/2025") | ids(tmp_path / "old/2026/june")
    for _ in range(2):  # The second run must not avoid the first.
        outcome = build(
            "--points", 3, "--variants", 9, "--seed", 1, "--avoid", "old", "-o", "old/n"
        )
        assert "Avoiding 2 exams in old: 2025, june." in outcome.err
        assert len(old | ids(tmp_path / "old/n")) == 12 == len(old) + len(ids(tmp_path / "old/n"))


def test_a_damaged_exam_or_an_empty_folder_is_not_passed_over(build, tmp_path):
    (tmp_path / "old" / "a").mkdir(parents=True)
    assert "no earlier exam in old" in build("--points", 1, "--avoid", "old").err
    (tmp_path / "old" / "a" / "manifest.json").write_text('{"format": 1, "ba')
    assert "damaged" in build("--points", 1, "--avoid", "old").err


def test_a_question_that_must_return_is_named(build, tmp_path):
    build("--points", 8, "-o", "old")
    outcome = build("--points", 5, "--avoid", "old", "-o", "new")
    [again] = ids(tmp_path / "old") & ids(tmp_path / "new")
    assert outcome.out.endswith(f"1 of 5 points, as no exam has less:\n  {again}\n")


def test_numbers_never_return(build, write_bank, tmp_path):
    write_bank(
        "- {id: v, type: numeric, vars: {n: 'randint(1, 7)'}, text: <<n>> + 1?, answer: <<n + 1>>}"
    )
    seen = []
    for year in range(4):  # Three of the seven sets are for practice.
        avoid = ("--avoid", "old") if year else ()
        assert build("--points", 1, "--seed", 1, "-o", f"old/{year}", *avoid).code == 0
        seen += [entry["numbers"]["n"] for entry in entries(tmp_path / "old" / str(year))]
    assert len(set(seen)) == 4
    assert "numbers that an avoided exam had: v" in build("--points", 1, "--avoid", "old").err


def test_recorded_results_are_avoided_and_give_the_facility(build, qbank, tmp_path):
    build("--points", 8, "-o", "old")
    labels = [label for entry in entries(tmp_path / "old") for label in entry["keys"]]
    # Four questions that everyone answers rightly, and four that no one does.
    rows = [f"s{n},01,1,1,1,1,2,2,2,2" for n in range(40)]
    (tmp_path / "r.csv").write_text("\n".join([f"student,variant,{','.join(labels)}", *rows]))
    (tmp_path / "fair.yaml").write_text("points: 4\nrules: [{facility: {min: 90%}}]")
    assert "facility-missing" in build("fair.yaml").err
    assert qbank("mark", "old", "r.csv", "--record").code == 0

    build("--points", 4, "--avoid", "bank/results", "-o", "new")
    assert not ids(tmp_path / "old") & ids(tmp_path / "new")
    assert "expected score is 100%" in build("fair.yaml", "-o", "easy").err
    assert ids(tmp_path / "easy") == {entry["id"] for entry in entries(tmp_path / "old")[:4]}


def test_ids_and_concepts_can_be_left_out(build, tmp_path):
    build("--points", 8, "--not-concept", "c1", "--not-id", "q0", "-o", "out")
    assert ids(tmp_path / "out") == {f"q{n}" for n in range(1, 12) if n % 4 != 1}
    assert "use one of: q" in build("--points", 1, "--not-id", "q111").err
    (tmp_path / "own.yaml").write_text("include: q1")
    assert "includes q1" in build("own.yaml", "--not-id", "q1").err


def test_the_weakest_concepts_are_drawn_first(build, tmp_path):
    concepts = {f"C{n}": {"earned": won, "possible": 10} for n, won in enumerate([10, 2, 6.5, 10])}
    (tmp_path / "p.json").write_text(
        json.dumps({"format": 1, "bank": "test", "concepts": concepts})
    )
    outcome = build("--points", 4, "--variants", 3, "--weak", "p.json", "-o", "out")
    assert "c1 (20%), c2 (65%)" in outcome.err
    assert sorted(int(e["id"][1:]) % 4 for e in entries(tmp_path / "out")) == [1] * 9 + [2] * 3


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("{", "not JSON"),
        ("[]", "no concepts"),
        ('{"format": 2, "concepts": {}}', "newer qbank"),
        ('{"bank": "other", "concepts": {}}', "from the bank other"),
        ('{"concepts": {"c1": {"earned": NaN, "possible": 1}}}', "c1 lacks"),
        ('{"concepts": [1]}', "by name"),
    ],
)
def test_a_wrong_progress_file_is_refused(build, tmp_path, content, said):
    (tmp_path / "p.json").write_text(content)
    assert said in build("--points", 1, "--weak", "p.json").err
