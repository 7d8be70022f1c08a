"""References, keys, separate solutions, and the blueprint that gives a paper back."""

import csv

import pytest
from latex_papers import SOLVED, paper

from qbank.model.plain import plain

TABLE = r"\begin{tabular}{lll} Mass & 2 & 4 \end{tabular}"


def test_references_follow_their_parts_and_equations(imported):
    source = r"""
    \question First \begin{equation} a = 1 \end{equation}
    \question Let \begin{align} b &= 2 \\ c &= 3 \label{c} \end{align} Solve (2) with \eqref{c}.
    \begin{parts}
      \part\label{p} Add. \part Square (\ref{p}). \part Use parts (a) and (b) for $f(a)$.
    \end{parts}"""
    first, second = imported("a.tex", paper(source)).bank.questions
    assert "label" not in first.text.source
    assert plain(second.text).endswith("Solve (1) with (2).")
    assert [part.text.source for part in second.body.parts[1:]] == [
        "Square [[@a]].",
        "Use parts [[@a]] and [[@b]] for $f(a)$.",
    ]


def test_a_float_goes_to_the_question_that_names_it(imported):
    after = rf"\newpage\begin{{table}}{TABLE}\caption{{Masses}}\label{{t}}\end{{table}}"
    text = imported("a.tex", paper(r"\question See \autoref{t}.", after=after)).only.text.source
    assert text.startswith("See Table\xa01.") and "| Mass | 2 | 4 |" in text


def test_a_table_after_the_list_is_kept(imported):
    question = imported("a.tex", paper(r"\question Add the masses below.", after=TABLE)).only
    assert "| Mass | 2 | 4 |" in question.text.source


@pytest.mark.parametrize(
    ("before", "expected"),
    [
        (rf"\section{{Weights}} Use this table. {TABLE}", [True, True, True]),
        (rf"\uplevel{{For the next two questions: {TABLE}}}", [True, True, False]),
        (rf"\uplevel{{{TABLE}}}", [True, False, False]),
    ],
)
def test_each_question_gets_the_text_that_it_shares(imported, before, expected):
    source = rf"{before} \question Mean? \question Sum? \question Range?"
    questions = imported("a.tex", paper(source)).bank.questions
    assert ["Mass" in question.text.source for question in questions] == expected


@pytest.mark.parametrize(
    ("latex", "after", "cause"),
    [
        (r"Use the result of question 4.", "", "another question"),
        (r"Use \eqref{e}.", r"\begin{equation}x\label{e}\end{equation}", "outside this one"),
        ("Use the table at the end.", rf"\newpage {TABLE}", "now in the blueprint"),
        (r"\begin{parts}\part[2] a \part b\end{parts}", "", "has no points"),
        (r"Pick \begin{choices}\CorrectChoice x \choice y\end{choices}\answerline[B]", "", "key"),
    ],
)
def test_a_question_that_would_lose_its_meaning_is_a_draft(imported, latex, after, cause):
    assert imported("a.tex", paper(rf"\question {latex}", after=after)).is_draft(cause)


def test_a_file_that_is_cut_off_gives_a_draft(imported):
    cut = paper(r"\question Find the mean and the median.").partition(b" and the")[0]
    assert imported("a.tex", cut).is_draft("ends within")


def test_a_table_of_readings_has_no_header(imported):
    table = r"\begin{tabular}{rr} \hline 8 & 9 \\ 4 & 2 \\ \hline \end{tabular}"
    text = imported("a.tex", paper(rf"\question Largest? {table}")).only.text.source
    assert "|  |  |\n| --: | --: |\n| 8 | 9 |\n| 4 | 2 |" in text


def test_question_as_an_environment_with_answer_space(imported):
    source = rf"\begin{{question}}[2] Why? \fillwithgrid{{4cm}} \end{{question}} {SOLVED}"
    question = imported("a.tex", paper(source)).only
    assert (question.points, question.lines, question.space) == (2, 5, "grid")
    assert plain(question.solution) == "So."


def test_typed_points_and_a_letter_as_the_key(imported):
    choices = r"\begin{multicols}{2}\begin{choices}\choice x \choice y\end{choices}\end{multicols}"
    question = imported("a.tex", paper(rf"\question (3 marks) Pick. {choices} \answerline[B]")).only
    assert (question.points, plain(question.text)) == (3, "Pick.")
    assert [option.right for option in question.body.options] == [False, True]


ASKED = r"""
\question[1] Which is the capital of Norway? \begin{choices}\choice Bern \choice Oslo\end{choices}
\question \begin{parts}\part[1] Add 2 and 3. \part[1] Name a prime above 5.\end{parts}
"""
REPEATED = (
    ASKED.replace(r"\choice Oslo", r"\CorrectChoice Oslo")
    .replace("and 3.", r"and 3. \begin{solution}Five.\end{solution}")
    .replace("above 5.", r"above 5. \begin{solution}Seven.\end{solution}")
)
LISTED = r"\begin{enumerate}\item Five. \item Seven.\end{enumerate}"


@pytest.mark.parametrize(
    "solutions",
    [
        paper(REPEATED),
        paper("\n".join(reversed(REPEATED.splitlines()))),
        paper(r"\question B \question \begin{parts}\part Five. \part Seven.\end{parts}"),
        rf"\begin{{enumerate}}\item (B) \item {LISTED}\end{{enumerate}}".encode(),
        rf"\section*{{Problem 2}} {LISTED} \section*{{Problem 1}} Oslo".encode(),
    ],
    ids=["repeated", "reordered", "answers-only", "list", "headings"],
)
def test_solutions_from_another_file(imported, tmp_path, solutions):
    (tmp_path / "key.tex").write_bytes(solutions)
    choice, parts = imported("a.tex", paper(ASKED), "--solutions", "key.tex").bank.questions
    assert [option.right for option in choice.body.options] == [False, True]
    assert [plain(part.solution) for part in parts.body.parts] == ["Five.", "Seven."]


def test_solutions_that_do_not_fit_are_not_guessed(imported, refused, tmp_path):
    (tmp_path / "key.tex").write_bytes(paper(r"\question B"))
    assert "1 solution for 2" in refused("a.tex", paper(ASKED), "--solutions", "key.tex")
    (tmp_path / "key.tex").write_bytes(paper(REPEATED.replace("2 and 3", "2 and 4")))
    assert "word it otherwise" in imported("a.tex", paper(ASKED), "--solutions", "key.tex").comments


def test_answers_at_the_end_stay_off_the_paper(imported):
    after = rf"\section*{{Answers}} \begin{{enumerate}}\item B \item {LISTED}\end{{enumerate}}"
    bank = imported("a.tex", paper(ASKED, after=after)).bank
    assert len(bank.questions) == 2 and not bank.blueprints["a"].appendix


@pytest.mark.parametrize("folder", ["new", "bank/old"])
def test_import_and_build_exam_give_the_paper_back(qbank, write_bank, tmp_path, folder):
    write_bank("[]")
    source = paper(
        r"""\section{Recall} Be brief.
        \question[2] Zinc? \question[1] Argon?
        \begin{choices}\choice v \choice w \choice x \CorrectChoice y \choice z\end{choices}
        \question[1] \unheard
        \section{Analysis} \question[3] Boron? \bonusquestion[4] Carbon?""",
        r"\title{Midterm}\date{2 May}",
        r"\maketitle Name: \hrulefill \par No aids. It has \numpages\ pages. \gradetable",
        r"\section*{Formulas} $E = mc^2$",
    )
    (tmp_path / "mid.tex").write_bytes(source)
    assert "build-exam mid" in qbank("import", "mid.tex", "-o", folder).out
    bank = folder.partition("/")[0]
    assert qbank("build-exam", "mid", "--bank", bank, "--no-pdf", "-o", "out").code == 0
    printed = (tmp_path / "out" / "exam-01.tex").read_text("utf-8").partition("begin{document}")[2]
    words = [
        "No aids.",
        "Recall",
        "Be brief.",
        "Zinc",
        "Argon",
        "Analysis",
        "Boron",
        "Carbon",
        "mc^",
    ]
    assert sorted(words, key=printed.index) == words and "It has" not in printed
    with (tmp_path / "out" / "answer-key.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["label"], row["points"], row["answer"]) for row in csv.DictReader(file)]
    assert [row[:2] for row in rows] == [("1", "2"), ("2", "1"), ("3", "3"), ("4", "4")]
    assert rows[1][2] == "D"
    blueprint = (tmp_path / bank / "exams" / "mid.yaml").read_text("utf-8")
    assert "title: Midterm\ndate: 2 May" in blueprint and "bonus: true" in blueprint


@pytest.mark.parametrize(
    ("rule", "last", "total", "is_noted"),
    [
        ("Answer any two of the three questions.", 5, 10, False),
        ("Attempt 2 questions.", 5, 10, False),
        ("Answer any two questions.", 7, 17, True),
        ("Answer two of the four questions.", 5, 15, True),
        ("Answer all three questions.", 5, 15, False),
    ],
)
def test_a_choice_stated_in_words_is_kept_or_named(imported, rule, last, total, is_noted):
    questions = rf"\question[5] Add. \question[5] Square. \question[{last}] Prove it."
    made = imported("a.tex", paper(questions, before=rule))
    [blueprint] = made.bank.blueprints.values()
    assert (blueprint.points, "`choose`" in made.err) == (total, is_noted)
