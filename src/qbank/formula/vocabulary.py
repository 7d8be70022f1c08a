"""What a formula may hold besides single symbols, and how much of it."""

MAX_LENGTH = 5000
MAX_DEPTH = 24
MAX_EXPANSIONS = 1000
MAX_COLUMNS = 30
MAX_SPACE_POINTS = 500
# TeX sets the argument of some commands up to four times, so nesting them is exponential.
MAX_REPEATED_DEPTH = 4
MAX_MEASURED_LENGTH = 1000
# math-core nests all that follows a function name or \displaystyle one level deeper.
MAX_MATHML_DEPTH = 120
# math-core's time doubles with each bracket that is never closed.
MAX_OPEN_BRACKETS = 12


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


FUNCTIONS = commands("""
    arccos arcsin arctan arg cos cosh cot coth csc deg dim exp hom ker lg ln log sec sin sinh
    tan tanh
""")
LIMIT_FUNCTIONS = commands("det gcd inf lim liminf limsup max min Pr sup")
SPACES = commands(", : ; ! quad qquad enspace") | {"\\ ", "~"}
STYLES = commands("displaystyle textstyle scriptstyle scriptscriptstyle")
ESCAPES = commands("% & # _ $ { }")

# Each with the combining character that it puts on a letter.
ACCENTS = {
    r"\hat": "\u0302",
    r"\widehat": "\u0302",
    r"\tilde": "\u0303",
    r"\widetilde": "\u0303",
    r"\bar": "\u0304",
    r"\vec": "\u20d7",
    r"\dot": "\u0307",
    r"\ddot": "\u0308",
    r"\dddot": "\u20db",
    r"\check": "\u030c",
    r"\breve": "\u0306",
    r"\acute": "\u0301",
    r"\grave": "\u0300",
    r"\mathring": "\u030a",
}
ARROW_ACCENTS = commands("""
    overrightarrow overleftarrow overleftrightarrow underrightarrow underleftarrow
    underleftrightarrow
""")
CANCELS = commands("cancel bcancel xcancel")
PHANTOMS = commands("phantom hphantom vphantom")
CLASSES = commands("mathrel mathbin mathord mathopen mathclose mathpunct")
FRACTIONS = commands("frac dfrac tfrac cfrac")
BINOMIALS = commands("binom dbinom tbinom")
STACKS = commands("overset underset")
BRACES = commands("overbrace underbrace")
FONTS = commands("mathrm mathit mathbf mathsf mathtt mathbb mathcal mathscr mathfrak boldsymbol")
SIZES = frozenset(f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in "lrm")
SIZES |= commands("big Big bigg Bigg")
REPEATED = ARROW_ACCENTS | CANCELS | PHANTOMS | STACKS
REPEATED |= commands("boldsymbol widehat widetilde")

# Commands that are written out with their arguments as they are.
ARGUMENT_COUNTS = {
    **dict.fromkeys([*ACCENTS, *ARROW_ACCENTS, *CANCELS, *PHANTOMS, *CLASSES, *BRACES], 1),
    **dict.fromkeys(commands("overline underline boxed pmod"), 1),
    **dict.fromkeys(FRACTIONS | BINOMIALS | STACKS, 2),
}

# Other names for a command; what follows them is read as for that command.
SYNONYMS = {
    r"\bm": r"\boldsymbol",
    r"\pmb": r"\boldsymbol",
    r"\Bbb": r"\mathbb",
    r"\stackrel": r"\overset",
    r"\dag": r"\dagger",
    r"\ddag": r"\ddagger",
    r"\dotsc": r"\ldots",
    r"\dotso": r"\ldots",
    r"\dotsb": r"\cdots",
    r"\dotsm": r"\cdots",
    r"\dotsi": r"\cdots",
    r"\cdotp": r"\cdot",
    r"\centerdot": r"\cdot",
    r"\smallsetminus": r"\setminus",
    r"\thicksim": r"\sim",
    r"\thickapprox": r"\approx",
    r"\varpropto": r"\propto",
    r"\>": r"\:",
    r"\thinspace": r"\,",
    r"\medspace": r"\:",
    r"\thickspace": r"\;",
    r"\negthinspace": r"\!",
    "\\\n": "\\ ",
    "\\\r": "\\ ",
    "\\\t": "\\ ",
}

# Commands that some target lacks, in words that all of them have.
SPELLED_OUT = {
    r"\coloneqq": ":=",
    r"\eqqcolon": "=:",
    r"\llbracket": r"[\![",
    r"\rrbracket": r"]\!]",
    r"\mod": r"\mod{}",
    r"\And": r"\;\&\;",
    r"\S": r"\text{§}",
    r"\P": r"\text{¶}",
    r"\pounds": r"\text{£}",
    r"\euro": r"\text{€}",
    r"\copyright": r"\text{©}",
    r"\AA": r"\text{Å}",
    r"\mathstrut": r"\vphantom{(}",
}
IGNORED = commands("nonumber notag allowbreak nobreak")

FONT_SWITCHES = {
    r"\rm": r"\mathrm",
    r"\it": r"\mathit",
    r"\bf": r"\mathbf",
    r"\sf": r"\mathsf",
    r"\tt": r"\mathtt",
    r"\cal": r"\mathcal",
}

DELIMITERS = frozenset("()[]|/.") | commands("""
    { } | lbrace rbrace lbrack rbrack langle rangle lceil rceil lfloor rfloor vert Vert lvert
    rvert lVert rVert backslash uparrow downarrow updownarrow Uparrow Downarrow Updownarrow
""")

# The values are those of CSS, which MathJax uses for these names.
COLORS = {
    "black": (0, 0, 0),
    "blue": (0, 0, 255),
    "brown": (165, 42, 42),
    "cyan": (0, 255, 255),
    "gray": (128, 128, 128),
    "green": (0, 128, 0),
    "lime": (0, 255, 0),
    "magenta": (255, 0, 255),
    "olive": (128, 128, 0),
    "orange": (255, 165, 0),
    "pink": (255, 192, 203),
    "purple": (128, 0, 128),
    "red": (255, 0, 0),
    "teal": (0, 128, 128),
    "violet": (238, 130, 238),
    "white": (255, 255, 255),
    "yellow": (255, 255, 0),
}
