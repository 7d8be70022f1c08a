"""Every key of the format, declared once for the reader, the JSON Schema and the docs' tests."""

from dataclasses import dataclass

from qbank.model.languages import LANGUAGES
from qbank.model.questions import DIFFICULTIES, SPACES, TYPES

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Key:
    kind: str
    """`markdown`, `text`, `number`, `whole`, `flag`, `names` (one text or a list), `word`,
    `texts` (a mapping of names to text), `scoring`, `data`, `any`; or the name of a table in
    this module, alone, after `list of ` or after `map of `."""
    about: str
    required: bool = False
    words: tuple[str, ...] = ()


Keys = dict[str, Key]

SETTINGS: Keys = {
    "id": Key(
        "text", "A short, permanent code for the bank; Anki cards are tied to it.", required=True
    ),
    "format": Key("whole", "The version of the bank format: 1."),
    "course": Key("text", "Printed on papers; the top Moodle category and Anki deck."),
    "institution": Key("text", "Printed on papers."),
    "logo": Key("text", "An image in the bank, printed at the head of papers."),
    "language": Key("text", f"{', '.join(LANGUAGES)}; or another code, with labels of your own."),
    "labels": Key("texts", "Replacements for printed words; `qbank labels` lists them."),
    "paper": Key("word", "The paper size.", words=("a4", "letter")),
    "macros": Key("texts", "Math commands of your own, named without the backslash."),
    "tikz_preamble": Key("text", "Packages and styles for the bank's TikZ pictures."),
    "units": Key("texts", r"Units of your own for \qty, such as mile: mi."),
    "concepts": Key("names", "All concepts of the course; any other is then an error."),
    "links": Key("LINKS", "Addresses that turn references into links."),
    "lint": Key("LINT", "Settings for qbank lint."),
}
LINKS: Keys = {
    "concept": Key("text", "An address with {} where the concept's name goes."),
    "lecture": Key("text", "An address with {} where the lecture's name goes."),
}
LINT: Keys = {"ignore": Key("names", "Warnings to switch off.")}

_POINTS = Key("number", "Positive and exact: 2, 0.75 or 4/3.")
_WHY = Key("markdown", "The reason, shown with the solution.")
_TOLERANCE = Key("text", "How far off an answer may be: 0.01 or 2%.")
_ACCEPT = Key("list of number", "The accepted range as [low, high], ends included.")
_SCORING = Key("scoring", "partial (default), all, [100%, 50%] by mistakes, or {wrong: -100%}.")
_SHUFFLE = Key("flag", "false keeps options, statements and left sides as listed.")
_SOURCES: Keys = {
    "concepts": Key("names", "Concepts tested; shown only with the solution."),
    "lecture": Key("names", "Where it was taught; shown only with the solution."),
    "tags": Key("names", "Free labels to filter by."),
    "source": Key("text", "Where the question comes from; never on an exam paper."),
    "difficulty": Key("word", "Default: medium.", words=DIFFICULTIES),
}
_PLACE: Keys = {
    "topic": Key("text", "Trees/Boosting nests. Default: the file's name."),
    "secret": Key("flag", "Keep for real exams: in no export for students."),
}

FILE: Keys = {
    "questions": Key(
        "list of QUESTION", "The questions; the other keys are defaults.", required=True
    ),
    **_PLACE,
    **_SOURCES,
    "points": _POINTS,
    "tolerance": _TOLERANCE,
    "scoring": _SCORING,
    "shuffle": _SHUFFLE,
}
SCORING: Keys = {
    "wrong": Key("text", "What a wrong row costs of its points: -100%.", required=True)
}

BLANK: Keys = {
    "type": Key("word", "The kind of blank.", required=True, words=("choice", "short", "numeric")),
    "points": _POINTS,
    "solution": Key("markdown", "The worked solution."),
    "shuffle": _SHUFFLE,
    "ignore": LINT["ignore"],
    "concepts": _SOURCES["concepts"],
}
PART: Keys = {
    **BLANK,
    "id": Key("text", "A name for [[@id]]; default: the part's position."),
    "type": Key("word", "The kind of question.", required=True, words=TYPES),
    "text": Key("markdown", "The question; optional for parts and truefalse."),
    "title": Key("markdown", "A heading on paper."),
    "rubric": Key("list of RUBRIC_ROW", "How to mark by hand."),
    "grading": Key("markdown", "A note for the marker."),
    **_SOURCES,
    "minutes": Key("number", "The expected working time."),
    "space": Key("word", "The kind of answer space on paper; default: lines.", words=SPACES),
    "lines": Key("whole", "The height of the answer space, in lines."),
    "vars": Key("texts", "Random numbers, and values computed from them, in order."),
    "require": Key("names", "Conditions on vars; numbers are redrawn until all hold."),
    "figures": Key("map of FIGURE", "Plots and TikZ pictures, each placed by ![…](#name)."),
}
QUESTION: Keys = {
    **PART,
    "id": Key("text", "Unique in the bank: letters, digits, - _ and . only.", required=True),
    **_PLACE,
    "conflicts": Key("names", "Ids that must never share an exam with this one."),
    "draft": Key("flag", "Never drawn or exported; its errors are only warnings."),
}

OWN_KEYS: dict[str, Keys] = {
    "choice": {
        "options": Key("list of CHOICE_OPTION", "Exactly one is right.", required=True),
        "show": Key("whole", "How many of the options to draw."),
    },
    "multi": {
        "options": Key("list of OPTION", "One or more are right.", required=True),
        "scoring": _SCORING,
    },
    "truefalse": {
        "statements": Key("list of STATEMENT", "Each true or false.", required=True),
        "scoring": _SCORING,
    },
    "numeric": {
        "answer": Key("number", "The right number.", required=True),
        "tolerance": _TOLERANCE,
        "accept": _ACCEPT,
        "unit": Key("markdown", "Printed after the answer."),
        "units": Key("texts", "Units for the student to type, each with its size: {m: 1}."),
        "without_unit": Key("text", "What the right number earns with a missing or wrong unit."),
        "why": Key("markdown", "Feedback for a student who gives the right answer."),
        "also": Key("list of NUMERIC_ALSO", "Other conventions and known slips."),
    },
    "short": {
        "answer": Key("names", "The right text, or a list of them.", required=True),
        "match_case": Key("flag", "Whether upper and lower case matter."),
        "why": Key("markdown", "Feedback for a student who gives the right answer."),
        "also": Key("list of SHORT_ALSO", "Other conventions and known slips."),
    },
    "cloze": {
        "blanks": Key("map of BLANK", "One for each [[name]] in the text.", required=True),
        "words": Key("list of markdown", "A word bank, printed once, for the choice blanks."),
        "scoring": _SCORING,
    },
    "matching": {
        "pairs": Key("list of PAIR", "Each left side with its right side.", required=True),
        "extra": Key("names", "Right sides that match nothing."),
        "scoring": _SCORING,
    },
    "ordering": {
        "items": Key("list of markdown", "Three or more, in the right order.", required=True),
        "scoring": _SCORING,
    },
    "open": {},
    "parts": {"parts": Key("list of PART", "Questions of any type, drawn as one.", required=True)},
}
"""What each type adds to QUESTION, PART or BLANK."""
WORD_BLANK: Keys = {"answer": Key("markdown", "One of the cloze's words.", required=True)}
"""What a choice blank has in place of its type's keys, to draw on a word bank."""

OPTION: Keys = {
    "right": Key("markdown", "The text of a right option."),
    "wrong": Key("markdown", "The text of a wrong option."),
    "why": _WHY,
    "id": Key("text", "A name for [[@id]], which prints this option's letter."),
    "pin": Key("flag", "Keep this option in its place."),
}
CHOICE_OPTION: Keys = {**OPTION, "credit": Key("text", "For a wrong option: 50% or -25%.")}
STATEMENT: Keys = {
    "true": Key("markdown", "A true statement."),
    "false": Key("markdown", "A false statement."),
    "why": _WHY,
    "id": Key("text", "A name for [[@id]]; also keeps its flash card when statements move."),
    "points": _POINTS,
}
SHORT_ALSO: Keys = {
    "answer": Key("names", "The other answer.", required=True),
    "credit": Key("text", "Its share of the points: 100%, 50% or 0% (default)."),
    "why": _WHY,
}
NUMERIC_ALSO: Keys = {
    **SHORT_ALSO,
    "answer": Key("number", "The other answer.", required=True),
    "tolerance": _TOLERANCE,
    "accept": _ACCEPT,
}
PAIR: Keys = {
    "left": Key("markdown", "What is to be matched.", required=True),
    "right": Key("markdown", "Its match.", required=True),
    "why": _WHY,
}
RUBRIC_ROW: Keys = {
    "points": Key("number", "Negative for a deduction.", required=True),
    "for": Key("markdown", "What earns or costs them.", required=True),
}

FIGURE: Keys = {
    "tikz": Key("text", "A TikZ, pgfplots, circuitikz or chemfig picture, in place of a plot."),
    "x": Key("AXIS", "The horizontal axis."),
    "y": Key("AXIS", "The vertical axis."),
    "draw": Key("list of SERIES", "What the plot shows; leave it out for empty axes."),
    "grid": Key("flag", "false leaves out the grid."),
}
AXIS: Keys = {
    "from": Key("number", "The lowest value; default: to fit what is drawn."),
    "to": Key("number", "The highest value; default: to fit what is drawn."),
    "label": Key("markdown", "The quantity and its unit."),
    "log": Key("flag", "A logarithmic scale."),
    "step": Key("number", "The distance between the numbers on the axis."),
    "numbers": Key("flag", "false leaves the axis without numbers."),
}
SERIES: Keys = {
    "curve": Key("text", "An expression in x, such as v * exp(-x / 3)."),
    "line": Key("data", "Points to join: [[0, 0], [4, 8]], or {x: LIST, y: LIST}."),
    "points": Key("data", "Points to mark: [[0, 0], [4, 8]], or {x: LIST, y: LIST}."),
    "bars": Key("data", "Names with heights: {A: 3, B: 5}, or {x: LIST, y: LIST}."),
    "histogram": Key("data", "A list of values to count."),
    "bins": Key("data", "For a histogram: how many bins, or a list of their edges."),
    "from": Key("number", "For a curve: where it starts."),
    "to": Key("number", "For a curve: where it ends."),
    "label": Key("markdown", "Its name in the legend."),
    "style": Key("word", "For a curve or a line.", words=("solid", "dashed", "dotted")),
}

FILTER: Keys = {
    "id": Key("names", "Question ids; * is a wildcard, as in every key here."),
    "type": Key("names", "Question types."),
    "topic": Key("names", "Topics, each with its subtopics."),
    "concept": Key("names", "Concepts."),
    "tag": Key("names", "Tags."),
    "lecture": Key("names", "Lectures."),
    "difficulty": Key("names", "easy, medium or hard."),
    "source": Key("names", "Sources."),
    "not": Key("any", "A filter, or a list of them, whose matches are left out."),
}
BOUNDS: Keys = {"min": Key("number", "At least this."), "max": Key("number", "At most this.")}
RULE: Keys = {
    "where": Key("FILTER", "The questions that the rule is about; default: all."),
    "each": Key(
        "word",
        "Apply the rule to each value of this.",
        words=("topic", "concept", "difficulty", "type", "lecture"),
    ),
    "points": Key("BOUNDS", "Their points: a number, or min and max."),
    "count": Key("BOUNDS", "How many questions: a number, or min and max."),
    "minutes": Key("BOUNDS", "Their working time: a number, or min and max."),
    "facility": Key("BOUNDS", "Their expected score by recorded results: {min: 55%, max: 65%}."),
}
DRAW: Keys = {
    "from": Key("FILTER", "The questions to draw from; default: all."),
    "include": Key("names", "Ids that are always drawn."),
    "count": RULE["count"],
    "choose": Key("whole", "How many of the questions a student answers; the best count."),
    "order": Key("word", "random (default), or as in the bank.", words=("random", "bank")),
}
SECTION: Keys = {
    "title": Key("markdown", "The section's heading."),
    "text": Key("markdown", "Printed under the heading."),
    "points": Key("number", "Met exactly. A section with only include needs none."),
    "bonus": Key("flag", "Its points are not part of the total."),
    **DRAW,
    "rules": Key("list of RULE", "Bounds within this section."),
}
QUIZ: Keys = {
    "minutes": Key("number", "The time limit."),
    "attempts": Key("whole", "How often a student may take it: a number, or unlimited."),
    "opens": Key("text", "A date and time: 2027-06-02 09:00."),
    "closes": Key("text", "A date and time: 2027-06-02 12:00."),
    "pass": Key("text", "The lowest percentage that passes."),
}
BLUEPRINT: Keys = {
    "title": Key("markdown", "The exam's heading."),
    "date": Key("text", "Printed as typed."),
    "duration": Key("text", "Printed as typed."),
    "instructions": Key("markdown", "Printed on the first page."),
    "grades": Key("texts", "The lowest percentage for each grade."),
    "points": Key("number", "The total; with sections it must equal their sum."),
    "secret": Key("flag", "Allow secret questions."),
    "prefer": Key("FILTER", "The questions to draw first."),
    "answers": Key("word", "booklet leaves out the answer space.", words=("paper", "booklet")),
    "numbering": Key(
        "word",
        "continuous gives sections A, B and questions 1, 2.",
        words=("sections", "continuous"),
    ),
    "cover": Key("word", "page keeps questions off the first page.", words=("heading", "page")),
    "appendix": Key("markdown", "Printed after the last question, such as a formula sheet."),
    "quiz": Key("QUIZ", "Settings of a Moodle or Canvas quiz."),
    "sections": Key("list of SECTION", "Problem 1, Problem 2 and so on."),
    **DRAW,
    "rules": Key("list of RULE", "Bounds over the whole exam."),
}
