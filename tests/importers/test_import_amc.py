from fractions import Fraction
from itertools import combinations

import pytest

import qbank as api
from qbank.model.plain import plain

OPTIONS = r"\begin{choices}[o]\correctchoice{a}\correctchoice{b}\wrongchoice{c}\end{choices}"


def source(groups, copy=r"\insertgroup{g}", options=""):
    return (
        f"\\documentclass{{article}}\\usepackage[{options}]{{automultiplechoice}}\n"
        f"\\begin{{document}}\n{groups}\n\\onecopy{{9}}{{{copy}}}\n\\end{{document}}"
    ).encode()


def element(id, inside, kind="question"):
    return rf"\element{{g}}{{\begin{{{kind}}}{{{id}}} Which {id}? {inside}\end{{{kind}}}}}"


def test_a_single_choice_keeps_its_id_group_and_scores(imported):
    inside = r"""\bareme{b=2,m=-1}\begin{reponseshoriz}\bonne{a}\mauvaise{b}
    \mauvaise{c}\bareme{0.5}\alafin\mauvaise{d}\end{reponseshoriz}\explain{So.}"""
    result = imported("a.tex", source(element("q1", inside), options="francais"))
    question = result.only
    assert (question.id, question.topic, question.points) == ("q1", "g", 2)
    assert [option.credit * 2 for option in question.body.options] == [2, -1, 0.5, -1]
    assert "pin: true" in result.yaml and plain(question.solution) == "So."
    assert result.bank.settings.words.code == "fr"


@pytest.mark.parametrize(
    ("strategy", "by_mistakes"),
    [
        ("", [3, 2, 1, 0]),
        ("haut=2", [2, 1, 0, 0]),
        ("mz=4", [4, 0, 0, 0]),
        ("b=1,m=-1,p=0", [3, 1, 0, 0]),
        ("b=0.5,m=0,d=1", [Fraction(5, 2), 2, Fraction(3, 2), 1]),
    ],
)
def test_every_set_of_ticks_earns_what_it_did(imported, strategy, by_mistakes):
    groups = element("q1", OPTIONS, "questionmult") + rf"\scoringDefaultM{{{strategy}}}"
    bank = imported("a.tex", source(groups)).bank
    api.build_exam(bank, "a", output="out", pdf=False)
    paper = api.load_exam("out", bank).papers[0]
    for ticks in (set(some) for count in (1, 2, 3) for some in combinations("ABC", count)):
        earned = api.mark(paper, {"1": ", ".join(sorted(ticks))})
        assert earned == {"1": by_mistakes[len(ticks ^ {"A", "B"})]}


@pytest.mark.parametrize("strategy", ["m=-1", "v=1", "formula=NBC/NB", "MAX=2"])
def test_other_marks_make_a_draft(imported, strategy):
    groups = element("q1", rf"\scoring{{{strategy}}}{OPTIONS}", "questionmult")
    assert imported("a.tex", source(groups)).is_draft("its scoring")


def test_open_and_numeric_questions(imported):
    boxes = r"\wrongchoice[F]{f}\scoring{0}\correctchoice[J]{j}\scoring{3}"
    groups = element("why", rf"\AMCOpen{{lines=4}}{{{boxes}}}") + element(
        "pi", r"\AMCnumericChoices{3.14159}{digits=3,decimals=2,approx=2}", "questionmultx"
    )
    bank = imported("a.tex", source(groups)).bank
    assert (bank.by_id["why"].points, bank.by_id["why"].lines) == (3, 4)
    api.build_exam(bank, "a", output="out", pdf=False)
    paper = api.load_exam("out", bank).papers[0]
    marks = [api.mark(paper, {"2": typed})["2"] for typed in ("3.14", "3.16", "3.17")]
    assert marks == [2, 1, 0]


def test_a_group_is_drawn_from_as_before(imported):
    single = r"\begin{choices}\correctchoice{a}\wrongchoice{b}\end{choices}"
    groups = "".join(element(f"q{n}", single) for n in range(5))
    bank = imported("a.tex", source(groups, r"Quiz \par No aids. \insertgroup[2]{g}")).bank
    api.build_exam(bank, "a", output="out", pdf=False)
    assert len(api.load_exam("out", bank).papers[0].items) == 2
    assert plain(bank.blueprints["a"].instructions) == "No aids."


def test_a_missing_brace_costs_only_its_question(imported):
    broken = element("q1", r"\begin{choices}\correctchoice{a \wrongchoice{b}\end{choices}")
    bank = imported("a.tex", (broken + element("q2", OPTIONS, "questionmult")).encode()).bank
    assert list(bank.by_id) == ["q2"]
