import itertools
import sys
from textwrap import indent

import pytest

import qbank as api
from qbank.model.rng import Rng
from qbank.pdf import tikz, tikz_confine
from qbank.preview.site import Site

needs_tex = pytest.mark.needs("pdflatex")
PLAIN = "- {id: plain, type: short, text: Name a colour., answer: red}\n"


def question(source, vars="", id="q", more=""):
    head = f"- id: {id}\n  type: short\n  answer: a\n  text: '![a picture](#p) of {id}'\n"
    head += f"  figures:\n    p:\n      tikz: |\n{indent(source, ' ' * 8)}\n"
    return head + (f"  vars: {vars}\n" if vars else "") + more


def picture(*lines):
    return "\n".join([r"\begin{tikzpicture}", *lines, r"\end{tikzpicture}"])


def sources(bank):
    return sorted(version.source for version in bank.questions[0].tikz[0].versions())


def files(root):
    return {path.name: path.read_bytes() for path in (root / "figures" / "tikz").glob("*")}


@pytest.mark.parametrize(
    ("vars", "require", "expected"),
    [
        ("{a: 'randint(1, 3)', b: 'normal(0, 1, 0.1)'}", "b > 0", [1, 2, 3]),
        ("{b: 'randint(1, 3)', a: 'randint(b, 2 * b)'}", "a != 4", [1, 2, 3, 5, 6]),
        ("{a: 'randint(1, 900)', b: 'pick(2, 4)'}", "a < b", [1, 2, 3]),
        ("{a: 'randint(1, 3)', b: 'normal(9, 1, 0.1)'}", "a < b", [1, 2, 3]),
        ("{b: 'randint(1, 5000)', a: 1 if b < 5000 else 2}", "b > 0", [1, 2]),
        (f"{{b: 'sample({list(range(20))}, 2)', a: 'b[0] + b[1]'}}", "a < 4 or a > 9", None),
    ],
)
def test_every_value_is_listed_however_rare(make_bank, vars, require, expected):
    sums = {a + b for a, b in itertools.permutations(range(20), 2)} - set(range(4, 10))
    bank = make_bank(question("<<a>>", vars, more=f"  require: {require}"))
    listed = sources(bank)
    assert sorted(map(int, listed)) == (expected or sorted(sums))
    for seed in range(20):
        copy = bank.questions[0].randomizer.instantiate(Rng(seed))
        assert copy.text.line[0].picture.source in listed


@pytest.mark.parametrize(
    ("typed", "filled"),
    [
        (r"(<<a>>,0) node {$<<a>>$}", r"(1.5,0) node {$1{,}5$}"),
        (r"($(0,0)+(<<a>>,1)$) $<<a>>$", r"($(0,0)+(1.5,1)$) $1{,}5$"),
        (r"$\qty{<<a>>}{\ohm}$", r"$\qty{1.5}{\ohm}$"),
        (r"[<<->>] \$<<a>> [<<-] [->>]", r"[<<->>] \$1.5 [<<-] [->>]"),
        (r"<<-a>> <<a:.0%>> % <<unknown>> $", r"-1.5 150\% % <<unknown>> $"),
    ],
)
def test_a_coordinate_keeps_its_point_in_any_language(make_bank, typed, filled):
    bank = make_bank(question(typed, "{a: 'pick(1.5)'}"), "id: test\nlanguage: de")
    assert sources(bank) == [filled]


@pytest.mark.parametrize("draw", ["randint(1, 201)", "randint(1, 10^9)", "normal(0, 1, 0.1)"])
def test_too_many_values_are_refused_before_tex_runs(write_bank, qbank, monkeypatch, draw):
    root = write_bank(question("<<a>>", f"{{a: '{draw}'}}"))
    monkeypatch.setenv("PATH", "")
    outcome = qbank("figures")
    assert (outcome.code, files(root)) == (1, {})
    assert "questions.yaml:7:13: error[limit] q: the picture p can take over 200" in outcome.err
    assert "over 200" in qbank("lint").out


def test_an_uncompiled_picture_stops_only_its_question(write_bank, qbank, monkeypatch):
    write_bank(question(picture()) + PLAIN)
    monkeypatch.setenv("PATH", "")
    assert qbank("lint").code == 0
    stopped = qbank("export", "html")
    assert stopped.code == 1
    assert "qbank figures" in stopped.err
    assert qbank("export", "html", "--id", "plain").code == 0
    assert "need pdflatex" in qbank("figures").err


@needs_tex
def test_pictures_are_compiled_once_and_then_need_no_tex(write_bank, qbank, monkeypatch):
    source = picture(r"\draw (0,0) -- (<<a>>,1) node {$\V{<<a>>}$};")
    settings = "id: test\nmacros: {V: '\\W{#1}', W: '\\mathbf{#1}'}"
    root = write_bank(question(source, "{a: 'pick(1, 2, 3)'}"), settings)
    first = qbank("figures")
    assert "3 compiled, 0 up to date, 0 removed" in first.out
    assert "this bank's TeX" in first.err
    together = files(root)
    assert len(set(together.values())) == 3

    write_bank(question(source, "{a: 'pick(2, 3)'}"), settings, {"figures/tikz/own.svg": "mine"})
    name = api.load_bank(root).questions[0].tikz[0].versions()[1].path.name
    (root / "figures" / "tikz" / name).unlink()
    assert "figure-uncompiled" in qbank("lint").out
    assert "1 compiled, 1 up to date, 1 removed" in qbank("figures").out
    assert files(root)[name] == together[name]
    assert files(root)["own.svg"] == b"mine"

    monkeypatch.setenv("PATH", "")
    assert qbank("lint", "--strict").code == 0
    assert qbank("export", "pdf").code == 0
    write_bank(question(source, "{a: 'pick(2, 3)'}"), settings + "\ntikz_preamble: \\relax")
    assert "figure-uncompiled" in qbank("lint").out


@needs_tex
def test_each_fault_is_on_its_line_and_the_rest_is_compiled(write_bank):
    faulty = {
        "typo": picture(r"\draw (0,0) -- (1,1);", r"\drwa (0,0);"),
        "node": picture("", "", r"\draw (0,0) -- (nowhere);"),
        "empty": picture(),
        "huge": picture(r"\draw (0,0) -- (200,0);"),
        "whole": "\\documentclass{article}",
        "file": picture(r"\node {\input{data.tex}};"),
    }
    good = question(picture(r"\draw (0,0) circle (1);"))
    root = write_bank("".join(question(s, id=id) for id, s in faulty.items()) + good)
    with pytest.raises(api.QbankError) as raised:
        api.compile_figures(api.load_bank(root))
    found = {f.id: (f.span.text, f"{f.message} {f.help}") for f in raised.value.findings}
    for id, (typed, said) in {
        "typo": (r"\drwa (0,0);", r"does not know \drwa"),
        "node": (r"\draw (0,0) -- (nowhere);", "No shape named"),
        "empty": (r"\begin{tikzpicture}", "is empty"),
        "huge": (r"\begin{tikzpicture}", "over 100 cm"),
        "whole": (r"\documentclass{article}", "give one picture"),
        "file": (r"\node {\input{data.tex}};", "can't read other files"),
    }.items():
        assert found[id][0] == typed
        assert said in found[id][1]
    assert len(files(root)) == 1


@needs_tex
def test_a_picture_is_the_same_however_it_is_wrapped(write_bank):
    line = r"\draw (0,0) -- (1,1) node {\qty{2}{\mile}};"
    centred = f"\\begin{{center}}\n{picture(line)}\n\\end{{center}}"
    loading = f"\\usetikzlibrary{{trees}}\n{picture(line)}"
    typed = (question(s, id=f"q{n}") for n, s in enumerate([picture(line), line, centred, loading]))
    root = write_bank("".join(typed), "id: test\nlanguage: de\nunits: {mile: mi}")
    assert api.compile_figures(api.load_bank(root)).compiled == 4
    assert len(set(files(root).values())) == 1


@needs_tex
def test_a_fault_of_the_preamble_is_reported_once(write_bank):
    settings = "id: test\ntikz_preamble: |\n  \\usepackage[dvipsnames]{xcolor}\n  \\tikzsett{}"
    root = write_bank(question("a") + question("b", id="other"), settings)
    with pytest.raises(api.QbankError) as raised:
        api.compile_figures(api.load_bank(root))
    [finding] = raised.value.findings
    assert (finding.span.path.name, finding.span.line) == ("qbank.yaml", 4)


@needs_tex
def test_a_loop_is_ended(write_bank, monkeypatch):
    monkeypatch.setattr(tikz, "SECONDS", 2)
    with pytest.raises(api.QbankError, match="took over 2 seconds"):
        api.compile_figures(api.load_bank(write_bank(question(r"\def\a{\a}\a"))))


@needs_tex
@pytest.mark.parametrize("is_prevented", [True, False] if sys.platform == "linux" else [False])
def test_a_picture_gets_no_other_file(write_bank, tmp_path, monkeypatch, is_prevented):
    if not is_prevented:
        monkeypatch.setattr(tikz_confine.Confinement, "apply", lambda _: None)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "private.tex").write_text("marks")
    root = write_bank(question(r"\input{$HOME/private.tex}"))
    with pytest.raises(api.QbankError, match="can't read other files"):
        api.compile_figures(api.load_bank(root))
    assert files(root) == {}


def test_a_link_out_of_the_bank_is_refused(write_bank, tmp_path):
    root = write_bank(PLAIN, files={"../elsewhere/tikz/0123456789abcdef.svg": "kept"})
    bank = api.load_bank(root)
    (root / "figures").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(api.QbankError, match="outside the bank"):
        api.compile_figures(bank)
    assert files(root) == {"0123456789abcdef.svg": b"kept"}


def test_a_preview_shows_the_other_questions_meanwhile(write_bank):
    site = Site(write_bank(question(picture()) + PLAIN), secret=False, describe=str)
    try:
        site.refresh()
    finally:
        site.close()
    assert b"Name a colour" in site.state.page
