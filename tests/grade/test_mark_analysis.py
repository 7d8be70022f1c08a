"""Statistics, against a calculation of their own and a class whose faults are known."""

import math
import statistics
from pathlib import Path
from random import Random

import pytest
from marking_support import HEADER, rows_of, save

COUNT = 24
OPTIONS = ("alpha", "beta", "gamma", "delta")
BLUEPRINT = f"points: {COUNT}"


def bank_text(wrong_key=None):
    def options(number):
        right = "gamma" if number == wrong_key else "alpha"
        return ", ".join(f"{'right' if o == right else 'wrong'}: {o} {number}" for o in OPTIONS)

    return "\n".join(
        f"- {{id: q{n}, type: choice, text: Question {n}?, options: [{options(n)}]}}"
        for n in range(COUNT)
    )


def sit(size, seed=1):
    """Writes a.csv, and returns what each student chose. All who know choose alpha."""
    import qbank
    from qbank.model.plain import plain

    random, papers = Random(seed), qbank.load_exam("out", qbank.load_bank("bank")).papers
    lines, chosen = ["student,variant," + ",".join(map(str, range(1, COUNT + 1)))], []
    for student in range(size):
        paper, ability = papers[student % len(papers)], 2 if student == 0 else random.gauss(0, 1)
        letters, own = [], {}
        for item in paper.items:
            hardness = int(item.question.id[1:]) / COUNT - 0.5
            knows = random.random() < 1 / (1 + math.exp(1.7 * (hardness - ability)))
            own[item.question.id] = pick = "alpha" if knows else random.choice(OPTIONS)
            texts = [plain(option.text).split()[0] for option in item.question.body.options]
            letters.append("ABCD"[texts.index(pick)])
        lines.append(f"s{student},{paper.name},{','.join(letters)}")
        chosen.append(own)
    save("a.csv", *lines)
    return chosen


def test_figures_match_a_calculation_of_their_own(build, mark):
    build(bank_text(), BLUEPRINT, "--variants", 3)
    right = [{id: int(pick == "alpha") for id, pick in own.items()} for own in sit(90)]
    totals = [sum(own.values()) for own in right]
    run = mark("a.csv")
    assert list(run.points.values()) == list(map(str, totals))
    columns = {id: [own[id] for own in right] for id in right[0]}
    for id, marks in columns.items():
        r = statistics.correlation(marks, [t - x for t, x in zip(totals, marks, strict=True)])
        low = math.tanh(math.atanh(r) - statistics.NormalDist().inv_cdf(0.975) / math.sqrt(87))
        figures = [
            float(run.items[id, ""][name]) for name in ("n", "facility", "discrimination", "low")
        ]
        assert figures == pytest.approx([90, statistics.mean(marks), r, low], abs=1e-6)
    within = sum(map(statistics.variance, columns.values())) / statistics.variance(totals)
    assert [run.json[name] for name in ("students", "mean", "sd", "alpha")] == pytest.approx(
        [90, statistics.mean(totals), statistics.stdev(totals), COUNT / (COUNT - 1) * (1 - within)]
    )
    assert run.json["variants"]["02"]["mean"] == pytest.approx(
        statistics.mean(totals[1::3]) * 100 / COUNT
    )
    assert (run.json["advice"], run.json["notices"]) == ([], [])


def test_a_wrong_key_and_a_swapped_variant_are_found(build, mark):
    root = build(bank_text(wrong_key=7), BLUEPRINT, "--variants", 3)
    chosen = sit(90)
    Path("a.csv").write_text(Path("a.csv").read_text().replace("s0,01", "s0,03"))
    run = mark("a.csv")
    (advice,), (notice,) = run.json["advice"], run.json["notices"]
    assert advice.startswith("q7: the best students chose another option: check this key")
    assert "“alpha 7”" in advice
    assert (notice["student"], notice["place"]) == ("s0", "a.csv:2: cell B2")
    assert "under the key of variant 01" in notice["message"]
    page = Path("out/report.html").read_text("utf-8")
    assert page.index("check this key") < page.index("<svg")
    assert "http" not in page.replace("http-equiv", "") and "<script" not in page

    Path("a.csv").write_text(Path("a.csv").read_text().replace("s0,03", "s0,01"))
    (root / "questions.yaml").write_text(bank_text())
    totals = [sum(pick == "alpha" for pick in own.values()) for own in chosen]
    assert list(mark().points.values()) == list(map(str, totals))


def test_small_sound_classes_raise_no_alarm(build, mark):
    build(bank_text(), BLUEPRINT, "--variants", 3)
    for seed in range(5):
        sit(12, seed)
        run = mark("a.csv")
        assert (run.json["advice"], run.json["notices"]) == ([], [])


def test_a_question_not_given_is_missing_and_not_zero(build, mark):
    build(bank_text(), "points: 2", "--variants", 2)
    keys = rows_of("out/answer-key.csv")
    answers = {v: ",".join(k["answer"] for k in keys if k["variant"] == v) for v in ("01", "02")}
    lines = [f"{n},{v},{answers[v]}" for n, v in enumerate(["01", "01", "01", "02"])]
    run = mark(save("a.csv", "student,variant,1,2", *lines))
    figures = [(row["n"], row["facility"], row["discrimination"]) for row in run.items.values()]
    assert figures == [("3", "1.000000", "")] * 2 + [("1", "1.000000", "")] * 2
    assert run.json["why_no_alpha"] == "students had different questions"


def test_frequent_wrong_answers_are_shown_as_text(build, mark):
    build()
    typed = ["<b>Luna", "<B>luna", "<b>LUNA", "Sun", "Moon"]
    lines = (f"{n},01,B,T,F,T,1e9999,{word},3" for n, word in enumerate(typed))
    run = mark(save("a.csv", HEADER, *lines))
    assert run.json["advice"][1] == (
        "essay/name: frequent wrong answers, which may deserve credit: "
        "“<b>luna” (3), of 5 students."
    )
    assert "<b>" not in Path("out/report.html").read_text("utf-8")
