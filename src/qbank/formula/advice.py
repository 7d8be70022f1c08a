"""Why a token is refused, and the fix."""

import unicodedata
from collections.abc import Collection

from qbank.formula.unit_names import PREFIXES, UNITS
from qbank.formula.vocabulary import ACCENTS, commands
from qbank.spelling import meant

_MISPLACED = {
    "}": ("this } closes nothing", r"remove it or add its {; for a brace write \}"),
    "&": (
        "& separates columns, but there are none here",
        r"put the rows in \begin{aligned}…\end{aligned}, outside any braces, or write \&",
    ),
    "\\\\": (
        r"\\ ends a row, but there are no rows here",
        r"put the rows in \begin{aligned}…\end{aligned}; a command takes one backslash only",
    ),
    "$": ("$ can't stand inside a formula", r"remove it, or write \$ for a dollar sign"),
    "%": ("% would hide the rest of the line", r"write \%"),
    "#": ("# can't stand alone in a formula", r"write \#"),
    '"': ('" is not a math symbol', r"""write '' for a double prime, or \text{"…"} for a quote"""),
    "`": ("` is not a math symbol", r"write ' for a prime, or \texttt{…} for code"),
    "\\": ("a backslash with no command after it", r"remove it, or write \backslash"),
    r"\right": (r"this \right has no \left", r"add \left( or \left. in the same group and row"),
    r"\middle": (r"\middle must stand between \left and \right", r"write \mid or \big|"),
    r"\end": (r"this \end has no \begin", r"add the \begin, or close what was opened after it"),
    r"\hline": (r"\hline must begin a row of an array", r"put it right after \\, in an array"),
    **{
        token: (f"{token} can't stand inside a formula", "remove the backslash, or close the math")
        for token in commands("( ) [ ]")
    },
}
_INSTEAD = {
    r"\lt": "write <",
    r"\gt": "write >",
    r"\surd": r"write \sqrt{…}",
    r"\infin": r"write \infty",
    r"\omicron": "write o",
    **dict.fromkeys(
        commands("Alpha Beta Epsilon Zeta Eta Iota Kappa Mu Nu Omicron Rho Tau Chi"),
        r"write the Latin capital that looks the same, as in \mathrm{A}",
    ),
    r"\celsius": r"write ^\circ\mathrm{C}",
    r"\ohm": r"write \Omega",
    r"\cancelto": r"write \overset{0}{\cancel{x}}",
    r"\intertext": "end the formula, write the text, and begin a new formula",
    r"\newline": r"put the rows in \begin{aligned}…\end{aligned} and end each with \\",
    **dict.fromkeys(commands("degree textdegree"), r"write ^\circ or °"),
    **dict.fromkeys(commands("mathbbm mathds"), r"write \mathbb"),
    **dict.fromkeys(commands("micro upmu"), r"write \mu"),
    **dict.fromkeys(commands("ref eqref"), r"give exactly one display of this question its \label"),
    r"\pu": r"write \qty{3}{m/s}",
    **dict.fromkeys(commands("SIlist qtylist numlist"), r"write a \qty or \num for each number"),
    **dict.fromkeys(commands("nicefrac sfrac"), r"write a/b or \tfrac{a}{b}"),
    **dict.fromkeys(commands("textsc"), r"write \text or \textsf"),
    **dict.fromkeys(commands("tiny small footnotesize large Large"), "remove it"),
    **dict.fromkeys(
        commands("def let newcommand renewcommand providecommand DeclareMathOperator"),
        "define commands under 'macros' in qbank.yaml",
    ),
}
_USUAL_MACROS = {
    **{"\\" + letter: rf"\mathbb{{{letter}}}" for letter in "CENQRZ"},
    **{
        name: rf"\operatorname{{{name[1:]}}}"
        for name in commands(
            "Var var Cov cov Corr Cor tr Tr rank diag sgn sign lcm span logit "
            "arccosh arcsinh arctanh arccot cosec csch sech sinc"
        )
    },
    r"\argmax": r"\operatorname*{arg\,max}",
    r"\argmin": r"\operatorname*{arg\,min}",
    r"\abs": r"\left|#1\right|",
    r"\norm": r"\left\|#1\right\|",
    r"\dd": r"\mathrm{d}",
    r"\dv": r"\frac{\mathrm{d}#1}{\mathrm{d}#2}",
    r"\pdv": r"\frac{\partial #1}{\partial #2}",
    r"\eps": r"\varepsilon",
    r"\indep": r"\perp\!\!\!\perp",
}


def explain(token: str, known: Collection[str]) -> tuple[str, str, str]:
    """The rule, the message and the fix for a token that can't stand where it does."""
    if token in _MISPLACED:
        return "math-syntax", *_MISPLACED[token]
    if not token.startswith("\\") or not token.isprintable():
        return "math-character", *_character(token[-1])
    if token in known and token not in _INSTEAD:
        help = rf"for text write \text{{{token}…}}, or remove it"
        return "math-syntax", f"{token} can't stand here", help
    return "math-unknown-command", f"unknown command {token}", _command_help(token, known)


def _command_help(command: str, known: Collection[str]) -> str:
    if command in _INSTEAD:
        return _INSTEAD[command]
    if body := _USUAL_MACROS.get(command):
        return f"add {command[1:]}: '{body}' under 'macros' in qbank.yaml"
    if command in UNITS or command in PREFIXES:
        return rf"write it in a quantity, as in \qty{{3}}{{{command}}} or \unit{{{command}}}"
    near = meant(command, known)
    start = max((name for name in known if command.startswith(name)), key=len, default="")
    rest = command[len(start) :]
    if len(start) > 2 and len(rest) <= 2 and not (near and len(near) >= len(command) > 6):
        also = f" or {near}" if near and near != start else ""
        return f"did you mean {start} {rest} (with a space){also}?"
    if near:
        return f"did you mean {near}?"
    return "check its spelling, or define it under 'macros' in qbank.yaml"


def unknown_environment(name: str, known: Collection[str]) -> str:
    if near := meant(name, known, is_keyword=True):
        return f"did you mean {near}?"
    return "use aligned, gathered, cases, array or a matrix such as pmatrix"


def _character(char: str) -> tuple[str, str]:
    code = f"U+{ord(char):04X}"
    if char in "\a\b\f\v\x1b":
        help = "YAML's double quotes turn \\f, \\b and the like into these; use single quotes"
        return f"a control character ({code}) in a formula", help
    if not char.isprintable():
        return f"an invisible character ({code}) in a formula", "delete it, or retype the formula"
    if unicodedata.combining(char):
        accent = next((name for name, mark in ACCENTS.items() if mark == char), r"\bar")
        return f"a combining accent ({code}) in a formula", f"write it like {accent}{{x}}"
    if char in "√∛":
        return f"{char} does not show how far the root reaches", r"write \sqrt{…} or \sqrt[3]{…}"
    return f"{char} ({code}) is not a known math symbol", rf"write \text{{{char}}}"
