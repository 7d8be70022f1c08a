"""Plots are judged by the strokes in their SVG, mapped back to the values on the axes."""

import math
import re
import subprocess
import sys
from io import BytesIO
from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from pypdf import PdfReader

import qbank
from qbank.assemble.instances import instances
from qbank.model.figures import Figure
from qbank.model.plot import Axis, Line, Plot, Series
from qbank.model.rng import Rng
from qbank.model.source import NOWHERE
from qbank.read.bank import read_bank
from qbank.write.figures import for_paper, for_web

FIRST_COLOR = "#0b4f9e"


def question(plot, vars="", text="![a plot](#p)"):
    head = f"- id: q\n  type: short\n  answer: a\n  text: '{text}'\n"
    head += f"  vars: {vars}\n" if vars else ""
    return f"{head}  figures:\n    p:\n{indent(plot, ' ' * 6)}\n"


def figure_of(copy):
    return next(node for node in copy.text.walk() if isinstance(node, Figure))


@pytest.fixture
def plot(make_bank):
    def make(plot, vars="", settings="id: test"):
        return figure_of(make_bank(question(plot, vars), settings).questions[0])

    return make


def subpaths(path):
    """Typst writes each step relative to the last."""
    found, x, y = [], 0, 0
    for command, typed in re.findall(r"([A-Za-z])([^A-Za-z]*)", path.get("d")):
        numbers = [float(number) for number in typed.split()]
        dx, dy = {"h": (*numbers, 0), "v": (0, *numbers)}.get(command, numbers)
        x, y = (dx, dy) if command == "M" else (x + dx, y + dy)
        if command in "Mm":
            found.append([])
        found[-1].append((x, y))
    return [points for points in found if len(points) > 1]


def strokes(figure, x, y):
    """Those of the first line or curve, given the ends of the axes."""
    root = etree.fromstring(for_web(figure).content)
    frame = subpaths(root.find(".//{*}path[@stroke-width='0.6']"))[0]
    wide, high = frame[-1]
    path = root.find(f".//{{*}}path[@stroke='{FIRST_COLOR}']")
    return [
        [(x[0] + a / wide * (x[1] - x[0]), y[1] - b / high * (y[1] - y[0])) for a, b in points]
        for points in subpaths(path)
    ]


def words(figure):
    return PdfReader(BytesIO(for_paper(figure).content)).pages[0].extract_text()


AXES = "x: {from: -5, to: 5}\ny: {from: -10, to: 10}\n"


def test_a_line_passes_through_its_drawn_points(plot):
    figure = plot(AXES + "draw: [line: [[0,0], [4, <<v>>], [5, -v / 2]]]", "{v: 'pick(8)'}")
    [stroke] = strokes(figure, (-5, 5), (-10, 10))
    assert stroke == [pytest.approx(point, abs=0.01) for point in [(0, 0), (4, 8), (5, -4)]]


@pytest.mark.parametrize(
    ("formula", "function", "pieces"),
    [
        ("v * exp(-x / 3) / 8", lambda x: math.exp(-x / 3), 1),
        ("<<x>> * x", lambda x: 2 * x, 1),
        ("5 * sin(8 * pi * x)", lambda x: 5 * math.sin(8 * math.pi * x), 1),
        ("abs(x - 0.3)", lambda x: abs(x - 0.3), 1),
        ("tan(x)", math.tan, 5),
        ("1 / x", lambda x: 1 / x, 2),
        ("0.01 / (x - 1.234)", lambda x: 0.01 / (x - 1.234), 2),
        ("1 / (x - 1)^2", lambda x: 1 / (x - 1) ** 2, 2),
        ("1 if x > 0.7 else -1", lambda x: 1 if x > 0.7 else -1, 2),
        ("sqrt(x^2 - 4)", lambda x: math.sqrt(x * x - 4), 2),
    ],
)
def test_a_curve_follows_its_function_and_breaks_where_that_does(plot, formula, function, pieces):
    figure = plot(f"{AXES}draw:\n- curve: {formula}", "{v: 'pick(8)', x: 2}")
    found = strokes(figure, (-5, 5), (-10, 10))
    assert len(found) == pieces

    def near(x):
        for shift in range(-4, 5):
            try:
                yield function(x + shift / 2000)
            except (ValueError, ZeroDivisionError):
                continue

    for x, y in (point for stroke in found for point in stroke):
        assert min(near(x)) - 0.1 < y < max(near(x)) + 0.1


def test_a_logarithmic_axis_makes_a_power_straight(plot):
    axis = "{from: 1, to: 1e6, log: true}"
    [stroke] = strokes(plot(f"x: {axis}\ny: {axis}\ndraw: [curve: sqrt(x)]"), (0, 6), (0, 6))
    assert all(y == pytest.approx(x / 2, abs=0.01) for x, y in stroke)


def test_nothing_beyond_the_axes_is_in_the_picture(plot):
    def content(far, order):
        draw = f"draw: [line: [[0, 0], [5, 5], [9, {far}]], points: {order}]"
        return for_web(plot(AXES + draw)).content

    shown = content(5, "[[1, 2], [3, 4], [7, 7]]")
    assert shown == content(5, "[[3, 4], [1, 2], [8, 99]]")
    root = etree.fromstring(shown)
    assert not "".join(root.itertext()).strip()
    assert {etree.QName(e).localname for e in root.iter()} <= {
        *("svg", "g", "path", "use", "defs", "symbol")
    }
    figure = plot(AXES + "draw: [curve: 10 * x]")
    assert max(abs(y) for _, y in strokes(figure, (-5, 5), (-10, 10))[0]) < 10.01


def test_the_same_bytes_in_another_process(write_bank):
    root = write_bank(question("draw: [bars: {A: 1, $x^2$: 2}, {points: [[1, 1]], label: b}]"))
    script = "import qbank,sys; sys.stdout.buffer.write("
    script += "qbank.export(qbank.load_bank(sys.argv[1]), 'anki').content)"
    other = subprocess.run([sys.executable, "-c", script, root], capture_output=True, check=True)
    assert other.stdout == qbank.export(qbank.load_bank(root), "anki").content


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("x: {from: 0, to: 1, step: 0.25}", "0 0.25 0.50 0.75 1.00"),
        ("x: {from: 0, to: 6e-7, step: 2e-7}", "0 2 × 10−7 4 × 10−7 6 × 10−7"),
        ("x: {step: 1e12, to: 1}\ny: {numbers: false}\ndraw: [points: [[0.5, 1]]]", "0"),
        ("x: {from: 0.1, to: 100, log: true}", "0.1 1 10 100"),
        ("x: {from: 0, to: 1, numbers: false, label: Time}", "Time"),
        ("x: {label: '#let *a* = [\"b\"]'}", '#let a = ["b"]'),
        ("y: {numbers: false}\ndraw: [bars: {Coal: 1, 2020: 2}]", "Coal 2020"),
        ("y: {numbers: false}\ndraw: [bars: [[Coal, 1], [Oil, 2]]]", "Coal Oil"),
        ("y: {numbers: false}\ndraw: [bars: {x: [Coal, Oil], y: heights}]", "Coal Oil"),
        ("y: {numbers: false}\ndraw: [bars: {x: names, y: heights}]", "a b"),
        ("y: {numbers: false}\ndraw: [{bars: <<heights>>, label: Run <<n>>}]", "1 2 Run 7"),
    ],
)
def test_numbers_and_labels(plot, typed, printed):
    figure = plot(typed, "{n: 'pick(7)', heights: [3, 4], names: ['a', 'b']}")
    assert "".join(words(figure).split()) == "".join(printed.split())


def test_numbers_have_the_decimal_sign_of_the_language(plot):
    figure = plot("x: {from: 0, to: 1, step: 0.5}", settings="id: test\nlanguage: de")
    assert "0,5" in words(figure)


@pytest.mark.parametrize(
    ("bins", "edges", "counts"),
    [
        ("", (0.1, 0.15, 0.2, 0.25, 0.3, 0.35), (1, 0, 2, 0, 1)),
        (", bins: 2", (0.1, 0.2, 0.3), (1, 3)),
        (", bins: [0, 0.3, 1]", (0, 0.3, 1), (3, 1)),
    ],
)
def test_a_value_on_an_edge_counts_to_its_right(plot, bins, edges, counts):
    figure = plot(f"draw: [{{histogram: [0.1, 0.2, 0.2, 0.1 + 0.2]{bins}}}]")
    shape = figure.picture.series[0].shape
    assert (shape.edges, shape.counts) == (edges, counts)


def test_fitted_axes_hold_a_peak_but_not_a_pole(plot):
    def top(formula):
        figure = plot(f"x: {{from: 0, to: 100, numbers: false}}\ndraw: [curve: {formula}]")
        return max(map(float, words(figure).replace("−", "-").split()))

    assert 10 <= top("1 / sqrt((50.3 - x)^2 + 0.01)") <= 15
    assert top("1 / (x - 50.3)") < 1


NUMBERS = st.floats(-1e300, 1e300) | st.sampled_from([0.0, 1.0, 1 + 1e-13, 5e-324, 1e300])


@settings(max_examples=60)
@given(st.lists(st.tuples(NUMBERS, NUMBERS), min_size=2, max_size=3), st.booleans())
def test_any_numbers_can_be_drawn(points, log):
    points = [(abs(x) or 1, abs(y) or 1) for x, y in points] if log else points
    series = Series(shape=Line(tuple(points)), label=(), style=None)
    axis = Axis(log=log)
    plot = Plot(x=axis, y=axis, series=(series,), has_grid=True, decimal_mark=".")
    assert 200 < for_paper(Figure(plot, "", None, NOWHERE)).width < 450


X = "x: {from: 0, to: 1}\n"


@pytest.mark.parametrize(
    ("typed", "line", "said"),
    [
        ("x: {from: 5, to: 5}", 1, "must be less than"),
        ("x: {from: 0, to: 9, log: true}", 1, "only values above 0"),
        ("x: {from: 0, to: 1e9, step: 1}", 1, "more than 50 steps"),
        ("x: {step: -1}", 1, "above 0"),
        ("x: {from: 1e999}", 1, "beyond 1e300"),
        ("x: {form: 0}", 1, "did you mean from"),
        ("x: [0, 1]", 1, "key: value"),
        ("x: {label: '![a](#p)'}", 1, "there is no figure"),
        ("x: {label: '$$a$$'}", 1, "one line of words"),
        (f"x: {{label: {'a' * 201}}}", 1, "over 200 characters"),
        ("draw: [curve: x]", 1, "needs the ends"),
        (X + "draw: [curve: 2 * t]", 2, "in terms of x"),
        (X + "draw: [curve: 2 x]", 2, "not a complete expression"),
        (X + "draw: [curve: sqrt(-1 - x)]", 2, "no number anywhere"),
        (X + "draw: [curve: <<v>> * x]", 2, "needs vars"),
        (X + "draw: [curve: 'randint(1, 2)']", 2, "only in vars"),
        (X + f"draw: [curve: 'sum(x * [{'1, ' * 900}1])']", 2, "too much work"),
        (X + "draw: [curve: sin(1e6 * x)]", -2, "changes too often"),
        ("draw: [{curve: x, points: [[1, 2]]}]", 1, "exactly one of"),
        ("draw: [{points: [[1, 2]], bins: 3}]", 1, "no effect"),
        ("draw: [line: [[1, 2]]]", 1, "two points"),
        ("draw: [line: [1, 2]]", 1, "pair of numbers"),
        ("draw: [points: []]", 1, "list of values"),
        ("draw: [points: [[1, 'true']]]", 1, "no variable true"),
        ("draw: [points: {x: [1, 2], y: [1]}]", 1, "equally long"),
        ("draw: [histogram: [1,5, 2,5]]", 1, "at its comma"),
        ("draw: [{histogram: [1], bins: 1000000}]", 1, "from 1 to 100 bins"),
        ("draw: [{histogram: [1], bins: [2, 1]}]", 1, "must rise"),
        ("draw: [bars: [[1, 2], [1, 3]]]", 1, "in one place"),
        (f"draw: [bars: {list(range(101))}]", 1, "more than 100 bars"),
        (f"draw: [points: {[[1, 1]] * 1001}]", 1, "more than 1,000 items"),
        (f"draw: [{'points: [[1, 1]], ' * 13}]", 1, "more than 12 items"),
        ("y: {log: true}\ndraw: [points: [[1, 0]]]", 2, "no place on a logarithmic"),
        ("x: {}\ntikz: a", 0, "either a plot or"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_faulty_plot_is_reported_on_its_line(write_bank, typed, line, said):
    [finding] = qbank.lint(write_bank(question(typed)))
    assert said in f"{finding.message} {finding.help}"
    assert finding.span.line == 6 + line


def test_lint_finds_a_draw_that_breaks_a_plot(write_bank):
    typed = question("x: {from: 0, to: n}", "{n: 'randint(0, 20)'}")
    [finding] = qbank.lint(write_bank(typed))
    assert "must be less than" in finding.message
    assert "n = 0" in finding.message


def test_a_part_sees_its_own_figures_and_its_questions(write_bank):
    typed = """
        - id: q
          type: parts
          figures: {shared: {}}
          parts:
            - {type: short, answer: a, text: '![a](#Shared) ![b](#own)', figures: {own: {}}}
            - {type: short, answer: a, text: '![b](#own)'}
        """
    [finding] = read_bank(write_bank(typed)).findings
    assert (finding.rule, finding.span.line) == ("figure-missing", 7)


def test_numbers_in_a_plot_alone_tell_copies_apart(make_bank):
    plot = AXES + "draw: [curve: a * x]"
    [asked] = make_bank(question(plot, "{a: 'randint(1, 40)', unseen: 'randint(1, 99)'}")).questions
    practice, exam = (
        [for_web(figure_of(copy)).name for copy in instances(asked, 8, for_students=for_students)]
        for for_students in (True, False)
    )
    assert len({*practice, *exam}) == 16


def test_a_manifest_replays_a_plot(make_bank, tmp_path):
    bank = make_bank(question(AXES + "draw: [curve: a * x]", "{a: 'randint(1, 400)'}"))
    built = qbank.build_exam(bank, points=1, variants=3, pdf=False, output=tmp_path / "out")
    loaded = qbank.load_exam(tmp_path / "out", qbank.load_bank(bank.root))
    before, after = (
        [for_web(figure_of(p.sections[0].items[0].question)).content for p in exam.papers]
        for exam in (built, loaded)
    )
    assert before == after


def test_two_options_never_show_the_same_plot(make_bank):
    [asked] = make_bank(
        """
        - id: q
          type: choice
          text: Which line has the slope <<a>>?
          vars: {a: 'randint(1, 3)', b: 'randint(1, 3)'}
          options: [right: '![A line](#one)', wrong: '![Another line](#two)']
          figures:
            one: {x: {to: 1}, y: {to: 3}, draw: [curve: a * x]}
            two: {x: {to: 1}, y: {to: 3}, draw: [curve: b * x]}
        """
    ).questions
    drawn = [dict(asked.randomizer.instantiate(Rng(seed)).numbers) for seed in range(30)]
    assert all(numbers["a"] != numbers["b"] for numbers in drawn)


def test_questions_with_other_plots_are_no_duplicates(write_bank):
    text = "![a plot](#p) What kind of motion does this graph of position against time show?"
    first, second = (question(f"{X}draw: [curve: {curve}]", text=text) for curve in ("x", "x^2"))
    assert qbank.lint(write_bank(first + second.replace("id: q", "id: r"))) == []
