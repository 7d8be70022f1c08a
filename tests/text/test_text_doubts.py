"""Text is printed as typed, or its question is stopped; good text is never stopped."""

import textwrap

import pytest

import qbank
from qbank.linter.run import lint_bank
from qbank.model.text import Math, Styled
from qbank.read.text.blocks import parse_blocks


def question(text, more=""):
    block = textwrap.indent(text, "    ")
    return f"- id: q\n  type: numeric\n  text: |\n{block}\n  answer: 1\n{more}"


@pytest.fixture
def found(write_bank):
    return lambda yaml: lint_bank(write_bank(yaml)).findings


@pytest.mark.parametrize(
    "source",
    [
        "del *.* now",
        "(*x)*(*y)",
        "(*x)*3 and (*x)*(y*)",
        "g(*a) - h(b*)",
        "*q = (int*)p",
        "*q = 4*(r + 1)",
        "char *s; char* t",
        "ls *.tar.* and *log*.txt",
        "Accept: */*",
        "**/build/** is ignored",
        "=$C$4*D5",
        "=SUM($B$2:$B$9)/$AA$10",
        "=B$1*$A2",
        "=$A1+$B2",
        "=C$3",
        "ls -l *log*",
        "y = k *m + n* p",
        "*nix vs. A*",
        "a *-algebra or C*-algebra",
        "60 000 $",
        "Il paie 10 $ pour un et 18 $ pour deux.",
        "Entre 5 $, 7 $ et 9 $.",
    ],
)
def test_stars_and_dollars_of_code_print_as_typed(source):
    [paragraph] = parse_blocks(source)
    assert paragraph.content == (source,)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("(*see below*)", Styled),
        ("*f*(x)", Styled),
        ("**a)** first", Styled),
        ("(take *[0, 1)* here)", Styled),
        ("**+**", Styled),
        ("*E. coli*.", Styled),
        ("H$2$O", Math),
        ("*vitamin C*", Styled),
        ("Step 2 $ x + 1 $", Math),
        ("Step 2 $ ab = 1 $", Math),
        ("Il paie 3 $ pour $x$.", Math),
        ("cell $A1$ and $B2$", Math),
        ("$A$ and $B$", Math),
    ],
)
def test_emphasis_and_formulas_that_resemble_them_remain(source, kind):
    [paragraph] = parse_blocks(source)
    assert any(isinstance(node, kind) for node in paragraph.content)


STOPPED = [
    ("wrapped-line", "Take 80 + 5\n- 12 from it.", 2),
    ("wrapped-line", "Take $x$\n+ 12 from it.", 2),
    ("wrapped-line", "Take 3\n* 4 from it.", 2),
    ("wrapped-line", "Count the numbers\n> 3 in it.", 2),
    ("wrapped-line", "The sum is equal to\n1. What is x?", 2),
    ("wrapped-line", "Add:\n\n+ 4\n- 9", 3),
    ("wrapped-line", "Steps:\n\n- take 7\n  - 2 of them", 4),
    ("swallowed-key", "Add them\nsolution: one", 2),
    ("swallowed-key", "Add them\nsecret: true", 2),
    ("swallowed-key", "Add them.\n\n  Secret: yes", 3),
    ("swallowed-key", "Add them.\npoints: 3", 2),
    ("swallowed-key", "Add them.\n- id: next", 2),
    ("unfenced-code", "What is y?\n\nx = 2\ny = x + 1", 4),
    ("unfenced-code", "What is shown?\n\n    while n > 0:\n        n -= 1", 4),
    ("unfenced-code", "What is shown?\n\nint n = 1;\nputs(s);", 4),
    ("unfenced-code", "How many rows?\n\nSELECT a\nFROM t", 4),
    ("unfenced-code", "What is shown?\n\n> n <- 4\n> sqrt(n)", 4),
    ("unfenced-code", "What is shown? ```\na\nb\n```", 1),
    ("dollar-signs", "After $n=$m+1, what is n?", 1),
    ("dollar-signs", "Does ^x$ match what ^y$ does?", 1),
    ("dollar-signs", "What does echo $p$q show?", 1),
    ("dollar-signs", "Are $(date) and $(pwd) run?", 1),
    ("unfenced-code", "What is in ax?\n\n    mov ax, 4\n    inc ax", 4),
    ("swallowed-key", "Add them\ntags: [sums, easy]", 2),
    ("swallowed-key", "Add them.\nSolution: It is one.", 2),
    ("wrapped-line", "Take 9\n- 4\n- 2 now.", 2),
    ("wrapped-line", "At dawn it was:\n- 5 degrees", 2),
    ("pasted-markup", r"Open C:\data\*.csv now.", 1),
    ("pasted-markup", "It is ~~odd~~ even.", 1),
    ("pasted-markup", "# Data\n\nHow much?", 1),
    ("missing-vars", "Double <<k>>.", 1),
    ("missing-vars", "Double $<<k>>$.", 1),
    ("pasted-markup", "Is it ``odd'' or ``even''?", 1),
    ("pasted-markup", "Is it `odd' or `even'?", 1),
    ("pasted-markup", "Is it ``odd''?", 1),
    ("pasted-markup", "Read pages 3--7.", 1),
    ("pasted-markup", "Lift 3~kg.", 1),
    ("pasted-markup", "See Table~2.", 1),
    ("pasted-markup", "See Eq.~(2).", 1),
    ("pasted-markup", "How much CO<sub>2</sub>?", 1),
    ("pasted-markup", "How much?[^2]", 1),
    ("pasted-markup", "## Data\n\nHow much?", 1),
    ("pasted-markup", "Find\na) the mean\nb) the mode", 3),
    ("latex-in-prose", r"Lift 3 \kilo\gram.", 1),
    ("latex-in-prose", "\\begin{tikzpicture}\n\\draw (0,0)--(1,1);\n\\end{tikzpicture}", 1),
]


@pytest.mark.parametrize(("rule", "text", "line"), STOPPED)
def test_doubtful_text_is_stopped_at_its_line(found, rule, text, line):
    findings = found(question(text))
    assert {(f.rule, f.span.line, f.stops) for f in findings} == {(rule, line + 3, True)}
    assert found(question(text, f"  ignore: {rule}")) == []


@pytest.mark.parametrize(
    "text",
    [
        "Given:\n- an apple",
        "Given:\n\n- 3 apples",
        "Let a = 1;\nlet b = 2;\nadd them.",
        "Consider these\n- 3 apples\n- 4 pears",
        "Prices in 2020\n- 3 apples\n- 4 pears",
        "Steps:\n\n- boil\n  - slowly",
        "**Hint:**\n- count",
        "She wrote\n> All is well.",
        "Take 80 + 5 -\n12 from it.",
        "A line goes through two\npoints: (0, 1) and (1, 2).",
        "Fill in.\n\nanswer: ____",
        "Read it.\n\nSource: a newspaper",
        "Read it.\n\n```yaml\nsecret: true\n```",
        "Let f(x) be the share, where\n  x = 3 is the number of rooms in the house.",
        "Use (a) the mean and\n(b) the mode.",
        "Ask\nA. Smith about it.",
        "What do i--, --force, ~5, y~x, HEAD~1 and [^0-9] mean?",
        "What does the <br> tag do, and the -- operator?",
        "Draw an <<interface>>; what is `cout <<x>> y`, or 1 << 2 >> 1?",
        "Is `'a'` or `f('b')`s value `x`?",
        "Let $n=$ 5, the $k$th of x$ = 2$.",
        "# of rooms?",
        "Is it 2 *or* 3, and are the $x$s in $\\mu$m?",
        "Read this.\n\n    It was a long day, and\n    nobody came.",
    ],
)
def test_good_text_draws_no_finding(found, text):
    assert found(question(text)) == []


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("What does n = 2  # start do?", ["cut-text"]),
        ("Explain n = 2  # start", ["cut-text"]),
        ("How red is the colour  #f00?", ["cut-text"]),
        ("What is shown?\n    n = 2\n    print(n)", ["unfenced-code"]),
        (">\n    Add them.\n    solution: one", ["swallowed-key"]),
        ("How many?  # Is this too easy?", []),
        ("Count the rooms  # from the old exam", []),
        ("Solve $x = 2$  # easy", []),
        ("'Count n = 2'  # is it fair?", []),
    ],
)
def test_what_yaml_cuts_or_folds(found, line, rules):
    assert [
        f.rule for f in found(f"- id: q\n  type: numeric\n  answer: 1\n  text: {line}")
    ] == rules


@pytest.mark.parametrize("target", ["anki", "html", "moodle"])
def test_a_swallowed_secret_reaches_no_target_even_after_a_redraw(write_bank, tmp_path, target):
    yaml = """
    - id: q
      type: choice
      vars: {n: 'randint(1, 2)'}
      text: Which is odd?
      options: [right: '1', wrong: '<<n>>']
      solution: |
        Halve it.
        secret: true
    """
    bank = qbank.load_bank(write_bank(yaml))
    with pytest.raises(qbank.QbankError, match="swallowed-key"):
        qbank.export(bank, target, output=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_blueprint_is_checked_too(write_bank):
    blueprint = "points: 1\ninstructions: |\n  No notes.\n  secret: true\ntitle: Exam~2\n"
    root = write_bank(question("How many?"), "id: test", {"exams/final.yaml": blueprint})
    findings = [(f.rule, f.span.line) for f in lint_bank(root).findings]
    assert findings == [("swallowed-key", 4), ("pasted-markup", 5)]


def test_every_yaml_error_of_a_file_is_reported_at_once(found):
    yaml = r"""- id: a
  text: Note: this
  solution: "$\sigma$"
- id: b
  text: 'never closed
  answer: 1
- id: c
  text: fine
 answer: 1
- id: d
  text: *Very* odd
  why: `x` is
- {id: e, text: [1, 2}
- id: f
  text: fine
"""
    assert [(f.rule, f.span.line) for f in found(yaml)] == [
        ("yaml-syntax", line) for line in (2, 3, 5, 9, 11, 12, 13)
    ]
