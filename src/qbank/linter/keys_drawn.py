"""Random numbers that do not fit their key."""

from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, doubts, rule
from qbank.model.bank import Bank

_QUESTION = """
    - id: drawn
      type: numeric
      vars: {}
      text: {}
      answer: {}
    """


@rule(
    "rounded-given",
    example=_QUESTION.format(
        "{n: 'randint(2, 6)', r: n / 7}", "Multiply <<r:.2f>> by 100.", "<<100 * r:.1f>>"
    ),
    fixed=_QUESTION.format(
        "{n: 'randint(2, 6)', r: 'round(n / 7, 2)'}", "Multiply <<r>> by 100.", "<<100 * r:.1f>>"
    ),
    stops=True,
)
def rounded_given(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """The text prints a value rounded, the key uses all its digits, and a student who works from
    the printed value would be marked wrong. A tolerance that covers the difference is enough.
    In a `choice`, it is enough that the right option is still the nearest.
    """
    return doubts(nodes, "rounded-given")


@rule(
    "glued-digits",
    example=_QUESTION.format("{n: 'randint(2, 9)'}", "Find $2<<n>>$.", "<<2 * n>>"),
    fixed=_QUESTION.format("{n: 'randint(2, 9)'}", r"Find $2 \cdot <<n>>$.", "<<2 * n>>"),
    stops=True,
)
def glued_digits(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A value stands against a digit or another value, so that 2 times 8 prints as 28. In a
    formula a space does not part them. Code, zeros as in `<<n>>00` and years as in `19<<yy>>` are
    left alone.
    """
    return doubts(nodes, "glued-digits")


@rule(
    "degrees-as-radians",
    example=_QUESTION.format("{a: 'pick(40, 50)'}", "Find the sine of <<a>>°.", "<<sin(a):.3f>>"),
    fixed=_QUESTION.format("{a: 'pick(40, 50)'}", "Find the sine of <<a>>°.", "<<sind(a):.3f>>"),
    stops=True,
)
def degrees_as_radians(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """The key passes an angle that the text gives in degrees to `sin`, `cos` or `tan`, or gives the
    result of `asin`, `acos` or `atan` as degrees. These functions work in radians.
    Wrong options and `also` may make this slip on purpose.
    """
    return doubts(nodes, "degrees-as-radians")


@rule(
    "fixed-answer",
    example=_QUESTION.format("{n: 'randint(2, 9)'}", "Double <<n>>.", "10"),
    fixed=_QUESTION.format("{n: 'randint(2, 9)'}", "Double <<n>>.", "<<2 * n>>"),
    stops=True,
)
def fixed_answer(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """The text has a drawn number, but the numeric answer is the same for every student. Where
    that is the point of the question, ignore this. The answers 0 and 1 are left alone, and so is a
    fixed blank or part beside one that varies, unless its own text has a drawn number.
    """
    return doubts(nodes, "fixed-answer")


@rule(
    "unfilled-variable",
    example=_QUESTION.format("{n: 'randint(2, 9)'}", "Double {{n}}.", "<<2 * n>>"),
    fixed=_QUESTION.format("{n: 'randint(2, 9)'}", "Double <<n>>.", "<<2 * n>>"),
    stops=True,
)
def unfilled_variable(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A variable stands in braces, as other programs write it, so its name is printed in
    place of its value. Code is left alone, and so are single braces in a formula. The same
    goes for a `<<…>>` in an SVG figure that names no variable.
    """
    return doubts(nodes, "unfilled-variable")
