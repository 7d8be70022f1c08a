"""Formulas for the tests: one for each allowed command, course formulas, and random ones."""

import string
from pathlib import Path

from qbank.formula import text
from qbank.formula import vocabulary as words
from qbank.formula.check import prepare
from qbank.formula.environments import ENVIRONMENTS
from qbank.formula.errors import FormulaError
from qbank.formula.macros import Macros
from qbank.formula.parser import known_commands
from qbank.formula.symbols import CAPITAL_GREEK, SMALL_GREEK

NO_MACROS = Macros({})

# How to use the commands that "a COMMAND{B}{c} d" does not suit; @ is the command.
_USES = {
    **dict.fromkeys([r"\qty", r"\SI"], r"a @{1.5e-3}{\kilo\metre\per\second} d"),
    **dict.fromkeys([r"\qtyrange", r"\SIrange"], r"a @{1}{2}{m^2} d"),
    **dict.fromkeys(text.TEXT_COMMANDS, r"\text{a @ u}"),
    **dict.fromkeys(words.commands(". c"), r"\text{@ c}"),
    **dict.fromkeys(words.ESCAPES, r"@ \text{a @ b}"),
    **dict.fromkeys(words.SIZES, r"a @( b @| c"),
    **dict.fromkeys(words.FONT_SWITCHES, r"a {@ B} \text{c}"),
    **dict.fromkeys(words.commands("left middle right"), r"\left( a \middle| b \right]"),
    **dict.fromkeys(
        words.commands("begin end \\ hline"), r"\begin{array}{c}a\\\hline b\end{array}"
    ),
    **dict.fromkeys(words.commands("limits nolimits"), r"\sum@_i a"),
    **dict.fromkeys(words.commands("over choose atop"), r"{a @ b}"),
    **dict.fromkeys(words.commands("hspace mspace"), r"a @{2mu} b"),
    **dict.fromkeys(words.commands("kern mkern hskip mskip"), r"a @ 2mu b"),
    **dict.fromkeys(words.commands("color textcolor"), r"a @{teal}{b} c"),
    **dict.fromkeys(words.commands("( )"), r"\text{a \(b\)}"),
    r"\not": r"a \not\equiv b",
    r"\braket": r"\braket{a|b}",
}


def canonical(tex, display=False, macros=NO_MACROS):
    return prepare(tex, display, macros)


def command_uses():
    """A formula for each command, delimiter, colour and environment that is allowed."""
    uses = [
        _USES.get(command, "a @{B}{c} d").replace("@", command)
        for command in sorted(known_commands())
    ]
    uses += [rf"\left{fence} a \right{fence} \big{fence}" for fence in sorted(words.DELIMITERS)]
    uses += [rf"\textcolor{{{color}}}{{a}}" for color in words.COLORS]
    for name in sorted(ENVIRONMENTS):
        option = "{c}" if name in ("array", "subarray") else "{1}" * name.startswith(_PAIRED)
        body = "a" if name.startswith(("equation", "displaymath")) else r"a \\ b"
        uses.append(rf"\begin{{{name}}}{option} {body} \end{{{name}}}")
    return list(dict.fromkeys(uses))


_PAIRED = ("alignat", "alignedat")


def alphabets():
    """Each letter and digit in each alphabet that has it, plain and bold."""
    letters = [*string.ascii_letters, *string.digits, *CAPITAL_GREEK, *SMALL_GREEK]
    typed = (f"{font}{{{letter}}}" for font in sorted(words.FONTS) for letter in letters)
    return [rf"{tex} + \boldsymbol{{{tex}}}" for tex, _ in accepted(typed)]


def course_formulas():
    lines = Path(__file__).with_name("course_formulas.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("%")]


_LEAVES = [*"axRn12.,;:+-=<>()[]|/!*?@' ", "12.5", "α", "≤", "²", "°", r"\mathbb{1}", r"\ce{H2O}"]
_SHAPES = [
    *["@@", "@@@", "@ @", "{@}", "@^@", "@_@", "@^{@}", "@_{@}", "@_{@}^{@}", "@'"] * 3,
    *[r"\left(@\right.", r"\left|@\middle|@\right\}", r"\sqrt[@]{@}", r"{@\over @}", r"\not@"],
    *[r"\text{a $@$ \_}", r"\text{@}", r"\texttt{@}", r"\textcolor{red}{@}", r"\color{blue}@"],
    *[r"\xrightarrow[@]{@}", r"\substack{@\\@}", r"\sum\limits_{@}", r"\mathop{@}\limits^{@}"],
    *[r"\begin{array}{|l|r}@&@\\\hline @\\\hline\end{array}", r"\begin{cases}@&@\\@\end{cases}"],
    *[r"\begin{aligned}@&@\\[2pt]@&@&@\end{aligned}", r"\begin{pmatrix}@&@\\@&@\end{pmatrix}"],
    *[r"\begin{eqnarray*}@&@&@\\@\end{eqnarray*}", r"\begin{smallmatrix}@&@\end{smallmatrix}"],
]
_DEBRIS = [
    *"{}^_&$#%\\[]'~\n\t\x00\"`",
    "\\\\",
    r"\end{cases}",
    r"\right)",
    "^^",
    "\u0301",
    "\ud800",
]


def random_formula(random, depth=4):
    """Mostly well-formed TeX from the whole vocabulary, with a slip now and then."""
    commands = sorted(known_commands())
    with_arguments = sorted({*words.ARGUMENT_COUNTS, *words.FONTS, *words.STYLES, r"\operatorname"})

    def grow(depth):
        rng = random.random()
        if rng < 0.02:
            return random.choice(_DEBRIS)
        if rng < 0.06:
            return ""
        if depth == 0 or rng < 0.25:
            return (
                random.choice(commands) + " " if random.random() < 0.3 else random.choice(_LEAVES)
            )
        if rng < 0.45:
            command = random.choice(with_arguments)
            shape = command + "{@}" * words.ARGUMENT_COUNTS.get(command, 1)
        else:
            shape = random.choice(_SHAPES)
        first, *rest = shape.split("@")
        return first + "".join(grow(depth - 1) + piece for piece in rest)

    return grow(random.randint(1, depth))


def accepted(formulas):
    """The canonical forms of those that pass, by turns inline and displayed."""
    for index, tex in enumerate(formulas):
        try:
            yield canonical(tex, bool(index % 2)), bool(index % 2)
        except FormulaError:
            continue
