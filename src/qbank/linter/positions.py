"""Text that relies on the order of options or statements. read/order.py finds it."""

from collections.abc import Iterator

from qbank.linter.rule import Hit, Node, doubts, rule
from qbank.model.bank import Bank

_MEAN = """
    - id: mean-outlier
      type: choice
      text: Which summary does one extreme value move most?
      options:
        - right: The mean
        - wrong: The median{}
      solution: {} depends only on the middle values.
    """


@rule(
    "option-letter",
    example=_MEAN.format("", "Option B"),
    fixed=_MEAN.format("\n          id: median", "Option [[@median]]"),
)
def option_letter(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A text seems to name an option, statement or pair by its letter, number or place ("B
    confuses…", "Both A and C", "the last option", a numbered list of verdicts). So that it stays
    true, the question keeps the file's order, and shows every option in spite of `show`.
    `[[@id]]` prints the right letter after any shuffle.

    Ignoring this warning does not bring the shuffle back. If the words name no option, give the
    question both `ignore: option-letter` and `shuffle: true`.
    """
    return doubts(nodes, "option-letter")


_PLANETS = """
    - id: planets
      type: ordering
      text: Order these planets by their distance from the Sun.
      items: [Mercury, Venus, Earth]
      solution: The order is {}.
    """


@rule(
    "shuffled-letter",
    example=_PLANETS.format("A, B, C"),
    fixed=_PLANETS.format("Mercury, Venus, Earth"),
    stops=True,
)
def shuffled_letter(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """A solution or reason names the right sides of a `matching`, or the items of an `ordering`,
    by letter or number. They are always shuffled, since the file's order would give the answer
    away.

    Letters that the question itself uses are left alone.
    """
    return doubts(nodes, "shuffled-letter")


_GASES = """
    - id: noble-gases
      type: choice
      text: Which of these is a noble gas?
      options:
        - wrong: Argon
        - wrong: Neon
        - {}
        - {}
    """


@rule(
    "all-of-the-above",
    example=_GASES.format("right: All of the above", "wrong: Xenon"),
    fixed=_GASES.format("wrong: Xenon", "right: All of the above"),
    stops=True,
)
def all_of_the_above(nodes: list[Node], _: Bank) -> Iterator[Hit]:
    """An option such as "all of the above" or "none of these" is printed last. Here "all of the
    above" is right and stands in the middle, so it may not be meant for the options below it.
    """
    return doubts(nodes, "all-of-the-above")
