"""What a paper defines, loads and switches on."""

import random

import pytest
from latex_papers import SOLVED, paper

from qbank.model.plain import plain
from qbank.read.bank import load_bank


@pytest.mark.parametrize(
    ("preamble", "latex", "expected"),
    [
        (r"\def\pt(#1,#2){$(#1\mid #2)$}", r"At \pt(3,-4).", r"At $(3\mid -4)$."),
        (r"\NewDocumentCommand\w{s o m}{#3\IfValueT{#2}{/#2}}", r"\w*[b]{a} \w{c}", "a/b c"),
        (r"\def\be{\begin{equation*}}\def\ee{\end{equation*}}", r"\be x \ee", "$$\\begin"),
        (r"\newcommand{\me}{Ada\xspace}", r"\me is \me.", "Ada is Ada."),
        (r"\def\n{1}", r"{\def\n{2}\n} \n", "2 1"),
        (r"\newif\iflong\longtrue", r"\iflong a\else b\fi", "a"),
        (r"\def\v{B}", r"\ifthenelse{\equal{\v}{A}}{a}{b}", "b"),
        (r"\def\n{3}", r"\ifnum\n>2 many\else few\fi", "many"),
        (r"\newcounter{c}\def\n{\stepcounter{c}\Alph{c}}", r"\n\n", "AB"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"$\abs*{x}$", r"$\left| x\right|$"),
        (r"\usepackage{physics}", r"$\dv{y}{x}$", r"$\frac{\mathrm{d} y}{\mathrm{d} x}$"),
        (r"\newtheorem{lem}{Lemma}", r"\begin{lem}So.\end{lem}", "**Lemma 1.** So."),
        (r"\def\note#1{(#1}\def\endnote{)}", r"\begin{note}{a}b\end{note}", "(ab)"),
        (r"\usepackage[ngerman]{babel}", '"`Gr"o"se"\'', "„Größe“"),
        (r"\lstMakeShortInline|", "|a%b| and $|x|$", "`a%b` and $|x|$"),
        (r"\newcommand{\code}[1]{\lstinline{#1}}", r"\code{a_b}", "`a_b`"),
        (r"\lstset{language=C}", "\\begin{lstlisting}\n  i++;\n\\end{lstlisting}", "```c\ni++;"),
        ("", r"\boxed{a}\vskip 1em \tabcolsep=2pt b", "$\\boxed{\\text{a}}$\n\nb"),
        (r"\def\labelenumi{(\alph{enumi})}", r"\begin{enumerate}\item x\end{enumerate}", "(a) x"),
        (
            r"\setlist[enumerate]{label=\Roman*.}",
            r"\begin{enumerate}\item x\end{enumerate}",
            "I. x",
        ),
        (
            "",
            r"\begin{tabular}{ll}\cmidrule(lr){1-2} a & b\end{tabular}",
            "|  |  |\n| --- | --- |\n| a |",
        ),
        ("", r"\texttt{f($x$)}", "`f(`$x$`)`"),
        ("", r"\begin{enumerate}[label=(\roman*)]\item a\item b\end{enumerate}", "(i) a\n\n(ii) b"),
        (
            "",
            r"\begin{align*}a\\\intertext{so}b\end{align*}",
            r"$$\begin{align*}a\end{align*}$$ so",
        ),
        (r"\def\kelvin{\si{\kelvin}}", r"\kelvin", r"$\si{\kelvin}$"),
        (r"\newcommand{\answerspace}{\vspace{1cm}}", r"a\answerspace", "a"),
        (r"\DeclareSIUnit\mile{mi}", r"\SI{3}{\mile\per\hour}", r"$\SI{3}{mi\per\hour}$"),
    ],
)
def test_commands_print_what_latex_prints(imported, preamble, latex, expected):
    question = imported("a.tex", paper(rf"\question {latex}", preamble)).only
    assert question.text.source.startswith(expected)


@pytest.mark.parametrize(
    ("preamble", "latex"),
    [
        (r"\newif\ifsolutions\solutionstrue", r"\ifsolutions Secret\fi"),
        (r"\newif\ifhideanswers", r"\ifhideanswers\else Secret\fi"),
        (r"\def\showkey{1}", r"\ifnum\showkey=1 Secret\fi"),
        (r"\newtoggle{answers}\toggletrue{answers}", r"\iftoggle{answers}{Secret}{}"),
        (r"\newcommand{\sol}[1]{\textcolor{red}{#1}}", r"\sol{Secret}"),
        (r"\newcommand{\answer}[1]{}", r"\answer{Secret}"),
        (r"\newenvironment{answer}{\itshape}{}", r"\begin{answer}Secret\end{answer}"),
        (r"\renewenvironment{solution}{Key:}{}", r"\begin{solution}Secret\end{solution}"),
        ("", r"\begin{proof}[Solution]Secret\end{proof}"),
        ("", r"\subsection*{Solution} Secret"),
        ("", r"$x = \ifprintanswers \text{Secret}\fi$"),
        ("", r"$x = \fillin[Secret]$"),
    ],
)
def test_an_answer_reaches_only_the_solution(imported, preamble, latex):
    question = imported("a.tex", paper(rf"\question Why? {latex}", preamble)).only
    assert "Secret" in question.solution.source and "Secret" not in question.text.source


@pytest.mark.parametrize(
    ("preamble", "latex", "cause"),
    [
        ("", r"\ifdim\linewidth>3cm a\else b\fi", "only TeX can decide"),
        (r"\ifdim 1pt>0pt \def\n{1}\else\def\n{2}\fi", r"\n", "only TeX can decide"),
        ("", r"Why? \textbf{Solution:} Because.", "may hold its answer"),
        ("", r"Show it. \begin{proof}Clear.\end{proof}", "holds a proof"),
        ("", r"\begin{tikzpicture}\ifprintanswers\draw;\fi\end{tikzpicture}", "shows answers"),
        (r"\usepackage{../own}", r"$\unit{v}$", "may define"),
        ("", r"{\bf a", "no partner"),
    ],
)
def test_doubt_makes_a_draft(imported, preamble, latex, cause):
    assert imported("a.tex", paper(rf"\question {latex}", preamble)).is_draft(cause)


def test_files_beside_the_paper_are_read(imported, tmp_path):
    (tmp_path / "own.cls").write_text(r"\LoadClass{exam}\RequirePackage{own}")
    (tmp_path / "own.sty").write_text(r"\def\it@m{cart}\newcommand{\thing}{\it@m}")
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "q1.tex").write_text(r"\question A \thing. \lstinputlisting{f.c}")
    (tmp_path / "sub" / "q2.tex").write_text("\n\\question \\unheard")
    (tmp_path / "sub" / "f.c").write_text("f();\n")
    source = paper(r"\foreach \i in {1,...,2} {\subimport{sub/}{q\i}}").replace(b"exam", b"own")
    result = imported("a.tex", source)
    assert result.bank.questions[0].text.source == "A cart.\n\n```\nf();\n```"
    assert "q2.tex:2" in result.comments


def test_root_widens_what_may_be_read(imported, refused, tmp_path):
    (tmp_path / "course" / "exams").mkdir(parents=True)
    (tmp_path / "course" / "one.tex").write_text(r"\question Shared \input{../private}")
    (tmp_path / "private.tex").write_text("private words")
    source = paper(r"\subimport{../}{one}")
    assert f"--root {tmp_path / 'course'}" in refused("course/exams/a.tex", source)
    result = imported("course/exams/a.tex", source, "--root", "course")
    assert "Shared" in result.yaml and "private words" not in result.yaml


def test_the_declared_encoding_and_language_count(imported):
    preamble = "\\usepackage[latin1]{inputenc}\n\\usepackage[english,french]{babel}"
    bank = imported("a.tex", paper(r"\question Où ?", preamble).decode().encode("latin-1")).bank
    assert (plain(bank.questions[0].text), bank.settings.words.code) == ("Où ?", "fr")


PICTURE = r"""
\question Name it.
\begin{tikzpicture}
  \foreach \x in {1,2} \draw[force] (0,0) -- (\x,\size) node {$\R$};
\end{tikzpicture}"""
STYLES = r"""\usepackage{tikz-cd}\usetikzlibrary{calc}\definecolor{sea}{rgb}{0,0,1}
\tikzset{force/.style={->,sea}}\def\size{2}\def\R{\mathbb{R}}\def\x{\times}"""


@pytest.mark.needs("pdflatex")
@pytest.mark.parametrize("is_new", [True, False])
def test_a_picture_compiles_with_its_papers_preamble(qbank, write_bank, tmp_path, is_new):
    root = tmp_path / "bank" if is_new else write_bank("[]")
    (tmp_path / "a.tex").write_bytes(paper(PICTURE, STYLES))
    assert "1 ready" in qbank("import", "a.tex", "-o", root).out
    assert not list(root.rglob("*.svg"))
    assert ("force/.style" in load_bank(root).settings.tikz_preamble) == is_new
    assert qbank("figures", "--bank", root).code == 0
    assert qbank("build-exam", "a", "--bank", root, "--no-pdf").code == 0


def test_damaged_papers_never_crash(qbank, tmp_path):
    source = paper(
        PICTURE + r"\begin{parts}\part[1]\label{a} $x$ \fillin[2] \part[1] \ref{a}" + SOLVED + "\n"
        r"\begin{tabular}{l|l} a & \verb|b| \\ \end{tabular}\end{parts} \ifx\a\b c\fi",
        STYLES,
    ).decode()
    chance = random.Random(1)
    for number in range(40):
        start = chance.randrange(len(source))
        inserted = chance.choice(["", "{", "}", "$", "\\", "#1", "[", r"\def", r"\fi", r"\part"])
        damaged = source[:start] + inserted + source[start + chance.randrange(12) :]
        (tmp_path / "a.tex").write_text(damaged, "utf-8")
        if qbank("import", "a.tex", "-o", f"new-{number}").code == 0:
            assert load_bank(tmp_path / f"new-{number}")
