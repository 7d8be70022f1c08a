"""How large and deep a bank may be. docs/limits.md lists these for users."""

FILE_BYTES = 32 * 2**20
YAML_DEPTH = 40
YAML_NODES = 1_500_000
ALIAS_GROWTH = 5 * 2**20
"""Characters that a file's aliases may add to it."""
FAULTY_QUESTIONS = 2000
"""In one file, before the rest of it is passed over."""

TEXT_LENGTH = 100_000
TEXT_LINES = 2000
TEXT_DEPTH = 4
"""Lists and quotes inside each other; LaTeX's own limit is near this."""
TABLE_COLUMNS = 40
FIGURE_BYTES = 10 * 2**20
FIGURES = 50
"""Plots and TikZ pictures of one question or part."""
PLOT_SERIES = 12
PLOT_BARS = 100
PLOT_TICKS = 50
PLOT_LABEL = 200
TIKZ_VERSIONS = 200

ID_LENGTH = 80
NAME_LENGTH = 200
PARTS_DEPTH = 3
ROWS = 200
"""Options, statements, pairs, items, blanks or parts in one list."""
UNITS = 30
UNIT_LENGTH = 30
POINTS = 100_000
POINTS_DENOMINATOR = 10_000
ANSWER_LINES = 200

EXPRESSION_LENGTH = 4000
EXPRESSION_DEPTH = 60
LIST_LENGTH = 1000
EXPONENT = 300
DISTRIBUTION_SIZE = 10_000
"""Degrees of freedom, trials, or a Poisson mean."""
STEPS = 1_000_000
"""Work spent on one set of numbers, redraws included."""
DRAWS = 2000
