from fractions import Fraction

import pytest
from latex_papers import SOLVED, paper

from qbank.model.plain import plain


def test_parts_points_choices_and_solutions(imported):
    question = imported(
        "a.tex",
        paper(
            r"""
            \titledquestion{Rivers} Answer all. % \question hidden
            \begin{parts}
              \part[1\half] Longest?
                \begin{oneparchoices} \choice Po \CorrectChoice Nile \end{oneparchoices}
              \part \begin{subparts}
                \subpart[2] Why? \begin{solutionorlines}[2in] Rain. \end{solutionorlines}
                \subpart[1] It has \fillin[2][1cm] banks in \fillin[Egypt].
              \end{subparts}
              \part[1] \fillin[T] It is wet.
              \part[1] Its colour? \answerline[blue]
            \end{parts}
            """
        ),
    ).only
    choice, inner, statement, word = question.body.parts
    assert (plain(question.title), question.points) == ("Rivers", Fraction(13, 2))
    assert [(plain(o.text), o.right) for o in choice.body.options] == [
        ("Po", False),
        ("Nile", True),
    ]
    assert plain(inner.body.parts[0].solution) == "Rain."
    assert [blank.type for blank in inner.body.parts[1].body.blanks] == ["numeric", "short"]
    assert statement.body.statements[0].true and word.body.answers[0].text == "blue"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\emph{a} {\bfseries b} \texttt{c--d} 5\% \& \$3", r"*a* **b** `c--d` 5% & \$3"),
        (r"``G\"odel's'' na\"{\i}ve \c{c} \o{} --- \ldots", "“Gödel's” naïve ç ø — …"),
        ("one\ntwo\\\\three\n\nfour", "one two \\\nthree\n\nfour"),
        (r"\verb|%$\x| $a<b$ \[c\]", r"`%$\x` $a<b$ $$c$$"),
        ("$a % why\n+b$", "$a +b$"),
        (r"\begin{itemize}\item a \item b\end{itemize}", "- a\n- b"),
        (
            r"\begin{tabular}{lr} a & b \\ \hline 1 & 2 \\ \end{tabular}",
            "| a | b |\n| --- | --: |\n| 1 | 2 |",
        ),
        (r"\href{https://example.org/a%20b}{here}", "[here](https://example.org/a%20b)"),
        (r"a \iffalse b \else c \fi\vspace*{1cm}", "a c"),
    ],
)
def test_text(imported, latex, expected):
    question = imported("a.tex", paper(rf"\question {latex} {SOLVED}")).only
    assert question.text.source.strip() == expected


PREAMBLE = r"""
\newcommand{\R}{\mathbb{R}} \newcommand{\norm}[1]{\lVert #1\rVert} \newcommand{\unused}{u}
\newcommand{\pow}[2][2]{#2^{#1}} \def\course{Algebra} \DeclareMathOperator{\tr}{tr}
\newenvironment{key}{\begin{solution}}{\end{solution}}
"""
USES = r"\question In \course, $\norm{x} \in \R$, $\pow{y}$, $\tr A$. \begin{key}So.\end{key}"


def test_commands_become_macros(imported):
    result = imported("a.tex", paper(USES, PREAMBLE))
    assert result.only.text.source == r"In Algebra, $\norm{x} \in \R$, $y^{2}$, $\tr A$."
    assert set(result.bank.macros.by_command) == {r"\R", r"\norm", r"\tr"}


def test_an_existing_banks_macros_are_left_alone(qbank, write_bank, tmp_path):
    settings = "id: t\nmacros: {R: '\\mathrm{R}'}"
    root = write_bank("[]", settings)
    (tmp_path / "a.tex").write_bytes(paper(USES, PREAMBLE))
    assert qbank("import", "a.tex", "-o", root).code == 0
    assert r"$\lVert x\rVert \in \mathbb{R}$" in (root / "a.yaml").read_text("utf-8")
    assert (root / "qbank.yaml").read_text() == settings


def test_what_only_the_key_shows_stays_out_of_the_text(imported):
    preamble = r"\newcommand{\boxed}[1]{\ifprintanswers #1\else\vfill\fi}"
    question = imported("a.tex", paper(r"\question Sum? \boxed{42}", preamble)).only
    assert (plain(question.text), plain(question.solution)) == ("Sum?", "42")


def test_text_between_questions_leads_in_to_the_next(imported):
    between = r"\fullwidth{\section*{Heat} So one is 1.} \newpage \uplevel{Now read this.}"
    source = rf"\question One {SOLVED} {between} \question Two {SOLVED}"
    questions = imported("a.tex", paper(source)).bank.questions
    assert [(question.topic, plain(question.text)) for question in questions] == [
        ("a", "One"),
        ("Heat", "So one is 1. Now read this. Two"),
    ]


def test_parts_share_their_questions_points(imported):
    parts = rf"\begin{{parts}}\part[1] a {SOLVED}\part b {SOLVED}\part c {SOLVED}\end{{parts}}"
    result = imported("a.tex", paper(rf"\question[6] {parts}"))
    assert [part.points for part in result.only.body.parts] == [1, 2.5, 2.5]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\begin{pspicture}\psline\end{pspicture}", "pspicture"),
        (r"See \ref{a}", r"\ref"),
        (r"\includegraphics{gone}", "missing"),
        (r"\begin{choices}\choice a \choice b\end{choices}", "no option earns"),
        ("5$", "no partner"),
        ("{" * 500 + "}" * 500, "nests"),
    ],
    ids=range(6),
)
def test_drafts(imported, latex, cause):
    assert imported("a.tex", paper(rf"\question {latex} {SOLVED}")).is_draft(cause)


def test_only_files_in_the_sources_folder_are_read(imported, tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    (tmp_path / "paper" / "img").mkdir(parents=True)
    (tmp_path / "paper" / "img" / "dot.svg").write_text(svg)
    (tmp_path / "paper" / "one.tex").write_text(rf"\question \includegraphics{{dot}} {SOLVED}")
    (tmp_path / "private.svg").write_text(svg.replace("9", "8"))
    (tmp_path / "private.tex").write_text("private words")
    outside = rf"\question \input{{../private}} \includegraphics{{../private.svg}} {SOLVED}"
    result = imported("paper/a.tex", paper(r"\input{one}" + outside, r"\graphicspath{{img/}}"))
    assert len(result.bank.questions) == 1 and "private words" not in result.yaml
    assert [path.read_text() for path in (result.bank.root / "figures").iterdir()] == [svg]


def test_refusals(refused):
    assert "exam class" in refused("a.tex", r"\documentclass{article}")
    assert "without end" in refused("a.tex", paper(r"\question \x", r"\def\x{\x\x}"))
    assert "without end" in refused("a.tex", paper(r"\question \input{a}"))


def test_a_redefined_command_has_the_value_of_its_place(imported):
    source = rf"""
    \question One $\n$ {SOLVED} \renewcommand{{\n}}{{\ensuremath{{7}}}}
    \begin{{comment}} \question Gone \end{{comment}}
    \question Two $\n$ {SOLVED}"""
    questions = imported("a.tex", paper(source, r"\newcommand{\n}{5}")).bank.questions
    assert [plain(question.text) for question in questions] == ["One 5", "Two 7"]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"It is \underline{\hspace{2cm}} m", "It is _____ m"),
        (r"It is \underline{\phantom{four}} m", "It is _____ m"),
        (r"a\hspace{1cm}b \S 3, \pounds 5, \~{}c", "a b §3, £5, ~c"),
        (r"\begin{tabular}{ll} [0,1] & b \end{tabular}", "|  |  |\n| --- | --- |\n| [0,1] | b |"),
        (r"\begin{enumerate}\setcounter{enumi}{3}\item a\item b\end{enumerate}", "4. a\n5. b"),
        (r"\begin{enumerate}\item a\item[or] b\item c\end{enumerate}", "1. a\n\n**or** b\n\n2. c"),
    ],
)
def test_nothing_of_a_text_vanishes(imported, latex, expected):
    question = imported("a.tex", paper(rf"\question {latex} {SOLVED}")).only
    assert question.text.source.strip() == expected


@pytest.mark.parametrize(
    ("latex", "kind"),
    [
        (r"\fillin[F] Ice sinks.", "truefalse"),
        (r"Ice sinks. \answerline[F]", "truefalse"),
        (r"True or false: does ice sink? \answerline[F]", "truefalse"),
        (r"The symbol of fluorine is \fillin[F].", "cloze"),
        (r"Which letter stands for force? \answerline[F]", "short"),
    ],
)
def test_f_is_false_only_after_a_statement(imported, latex, kind):
    assert imported("a.tex", paper(rf"\question {latex}")).only.type == kind


def test_every_answer_line_counts(imported):
    question = imported("a.tex", paper(r"\question Both roots? \answerline[3] \answerline[4]")).only
    assert question.type == "cloze" and question.points == 2


def test_text_around_the_choices_is_kept(imported):
    result = imported(
        "a.tex",
        paper(
            r"\question Pick \begin{choices} one \choice a \CC b \end{choices} with care.",
            r"\let\CC\CorrectChoice",
        ),
    )
    assert plain(result.only.text).split() == ["Pick", "one", "with", "care."]
    assert [option.right for option in result.only.body.options] == [False, True]
    assert "now stands before them" in result.err


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"It is \textcolor{white}{four}.", "white text"),
        (r"\begin{enumerate}[resume]\item a\end{enumerate}", "check its numbers"),
    ],
)
def test_text_that_would_print_otherwise_is_a_draft(imported, latex, cause):
    assert imported("a.tex", paper(rf"\question {latex} {SOLVED}")).is_draft(cause)
