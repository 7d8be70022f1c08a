"""Exporting to Moodle and importing again keeps every mark."""

import json
import random
from fractions import Fraction

import pytest

from qbank.model import questions as q
from qbank.model.fields import tick_credits
from qbank.model.plain import plain
from qbank.read.bank import load_bank

POINTS = ["1", "2", "0.75", "2.5", "4/3", "0.1", "7"]
AWKWARD = ["a<b", "R&D", "C#", "{x}", "~y", "=z", "50%", "a:b", "[[1]]x", "ü≤", "it's", "a->b"]
SIMPLE = ["choice", "multi", "truefalse", "numeric", "short", "cloze", "matching", "ordering"]


class Author:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.count = 0

    def word(self, awkward=AWKWARD[:8] + AWKWARD[9:]):
        self.count += 1
        return f"w{self.count} {self.rng.choice(awkward)}"

    def some(self, make, least, most):
        return [make() for _ in range(self.rng.randint(least, most))]

    def body(self, kind, depth=0):
        pick = self.rng.choice
        points = {"points": pick(POINTS)}
        match kind:
            case "choice":
                credit = lambda: pick([{}, {}, {"credit": pick(["50%", "-25%", "-100/3%"])}])  # noqa: E731
                wrong = self.some(lambda: {"wrong": self.word(), **credit()}, 1, 4)
                return {**points, "options": [{"right": self.word()}, *wrong]}
            case "multi":
                rest = self.some(lambda: {pick(["right", "wrong"]): self.word()}, 1, pick([5, 26]))
                # Only a gap has shares for so many options, and its points are whole.
                points = {"points": "3"} if len(rest) > 9 else points
                return {**points, "options": [{"right": self.word()}, *rest]}
            case "truefalse":
                own = pick([dict, lambda: {"points": pick(POINTS)}])
                rows = self.some(lambda: {pick(["true", "false"]): self.word(), **own()}, 1, 4)
                return {"statements": rows, **({} if "points" in rows[0] else points)}
            case "numeric":
                n = self.rng.randint(10, 900)
                span = pick(
                    [{"tolerance": t} for t in ("0", "0.5", "2%")] + [{"accept": [n, n + 3]}]
                )
                other = {"answer": -n, "tolerance": "0.25", "credit": pick(["0%", "50%", "100%"])}
                return {**points, "answer": f"{n}.25", **span, "also": pick([[], [other]])}
            case "short":
                other = {"answer": self.word(["x*y"]), "credit": pick(["0%", "50%", "100%"])}
                answers = self.some(lambda: self.word(["*", "C#", "a}", "R&D", "x~y"]), 1, 3)
                return {
                    **points,
                    "answer": answers,
                    "also": [other],
                    "match_case": pick([True, False]),
                }
            case "cloze":
                kinds = self.some(lambda: pick(["choice", "choice", "short", "numeric"]), 1, 3)
                blanks = {f"b{n}": {"type": k, **self.body(k)} for n, k in enumerate(kinds)}
                return {"text": " and ".join(f"[[{name}]]" for name in blanks), "blanks": blanks}
            case "matching":
                pairs = self.some(lambda: {"left": self.word(), "right": self.word()}, 2, 4)
                return {**points, "pairs": pairs, "extra": self.some(self.word, 1, 2)}
            case "ordering":
                return {**points, "items": self.some(self.word, 3, 5)}
            case "open":
                return {**points, "solution": self.word()}
        return {"parts": self.some(lambda: self.question(depth + 1), 1, 3)}

    def question(self, depth=0):
        kind = self.rng.choice([*SIMPLE, "open", *["parts"] * (depth < 3)])
        return {"type": kind, "text": self.word(), **self.body(kind, depth)}


def marks(question):
    """What each response earns, whatever the order of the options."""
    body, points = question.body, round(question.points, 5)
    match body:
        case q.Choice():
            table = {plain(option.text): option.credit for option in body.options}
        case q.Multi():
            table = dict(
                zip((plain(o.text) for o in body.options), tick_credits(body), strict=True)
            )
        case q.TrueFalse():
            # A lone statement comes back with the question's text before it.
            table = {
                plain(s.text).split()[-2]: (s.true, round(s.points, 5)) for s in body.statements
            }
        case q.Numeric():
            table = [(answer.low, answer.high, answer.credit) for answer in body.answers]
        case q.Short():
            table = body.match_case, {answer.text: answer.credit for answer in body.answers}
        case q.Matching():
            pairs = {plain(pair.left): plain(body.rights[pair.right]) for pair in body.pairs}
            table = pairs, set(map(plain, body.rights))
        case q.Ordering():
            table = [plain(body.items[index]) for index in body.order]
        case q.Cloze(inner) | q.Parts(inner):
            table = list(map(marks, inner))
        case _:
            table = None
    return question.type, points, table


def again(qbank, root, folder, *options):
    exported = qbank("export", "moodle", "--bank", root, "-o", "moodle.xml", "--secret", *options)
    assert exported.code == 0, exported.err
    result = qbank("import", "moodle.xml", "-o", folder)
    assert result.code == 0 and "0 drafts, 0 left out" in result.out, result.err
    return load_bank(folder)


@pytest.mark.parametrize("seed", range(8))
def test_every_mark_comes_back(qbank, write_bank, tmp_path, seed):
    author = Author(seed)
    questions = [{"id": f"q{n}", **author.question()} for n in range(40)]
    language = ["en", "de", "fr", "es", "nb"][seed % 5]
    root = write_bank(json.dumps(questions, ensure_ascii=False), f"id: t\nlanguage: {language}")
    before, after = load_bank(root), again(qbank, root, tmp_path / "again")
    assert after.by_id.keys() == before.by_id.keys()
    for question in before.questions:
        assert marks(after.by_id[question.id]) == marks(question), question.id


def test_labels_and_secrecy_come_back(qbank, every_type_root, tmp_path):
    before = load_bank(every_type_root)
    after = again(qbank, every_type_root, tmp_path / "again", "--instances", "2")
    names = ("type", "points", "topic", "concepts", "lectures", "tags", "difficulty", "secret")
    for question in before.questions:
        if question.randomizer:
            first, second = (after.by_id[f"{question.id}-v0{n}"] for n in (1, 2))
            assert first.points == question.points and second.conflicts == (first.id,)
            continue
        for name in (*names, "source"):
            assert getattr(after.by_id[question.id], name) == getattr(question, name), name
        rubrics = ([row.points for row in q.rubric] for q in (question, after.by_id[question.id]))
        assert question.type != "open" or next(rubrics) == next(rubrics)
    assert sum(question.points for question in after.questions) > Fraction(30)


def test_a_file_from_the_first_release_keeps_its_meaning_and_marks(imported):
    def row(label, html):
        return (
            '<div style="display:flex;gap:.5em;margin:.4em 0;align-items:baseline">'
            f'<div style="flex:none;min-width:1.3em">{label}</div>'
            f'<div style="flex:1;min-width:0">{html}</div></div>'
        )

    aside = '<div style="font-size:.85em;opacity:.8;margin:.5em 0">True or false?</div>'
    asked = row("a)", "Ice floats. {1:MULTICHOICE:=True~False}")
    asked += row("b)", "Iron floats. {2:MULTICHOICE:True~=False}")
    text = f'<span class="nolink"><p>In water:</p>{aside}{asked}</span>'
    told = row("a)", "<b>True.</b> It is lighter.") + row("b)", "<b>False.</b> ")
    question = imported(
        "old.xml",
        f"""<quiz><question type="cloze"><name><text>float [set the mark to 1.5]: In water</text>
        </name><idnumber>float</idnumber><questiontext format="html"><text><![CDATA[{text}]]>
        </text></questiontext>
        <generalfeedback format="html"><text><![CDATA[{told}]]></text></generalfeedback>
        <tags><tag><text>difficulty:medium</text></tag></tags></question></quiz>""",
    ).only
    assert plain(question.text) == "In water:"
    assert [(plain(s.text), s.true, s.points, plain(s.why)) for s in question.body.statements] == [
        ("Ice floats.", True, Fraction(1, 2), "It is lighter."),
        ("Iron floats.", False, 1, ""),
    ]


def test_styles_word_banks_units_and_space_come_back(qbank, write_bank, tmp_path):
    root = write_bank(
        r"""
        - id: look
          type: open
          space: box
          text: |
            Read br[ea]{.underline}d in [red]{color=red} \
            and e[x]{.sup}.

            |  |  |
            | --- | --- |
            | 1 | 2 |
        - id: plain-words
          type: cloze
          text: Ice is [[a]] and steam is [[b]].
          words: [cold, hot, loud]
          blanks: {a: {type: choice, answer: cold}, b: {type: choice, answer: hot}}
        - id: math-words
          type: cloze
          text: A half is [[a]] and a third is [[b]].
          words: ['$\frac12$', '$\frac13$', '$\frac14$']
          blanks: {a: {type: choice, answer: '$\frac12$'}, b: {type: choice, answer: '$\frac13$'}}
        - {id: far, type: numeric, text: How far?, answer: 5, units: {m: 1, km: 1000}}
        - {id: ticks, type: multi, text: Go, scoring: all, options: [right: a, wrong: b, wrong: c]}
        - {id: order, type: ordering, text: Sort., scoring: all, items: [a, b, c]}
        """
    )
    before, after = load_bank(root).by_id, again(qbank, root, tmp_path / "again").by_id
    assert (after["look"].text.blocks, after["look"].space) == (before["look"].text.blocks, "box")
    for id in ("plain-words", "math-words"):
        assert sorted(map(plain, after[id].body.words)) == sorted(map(plain, before[id].body.words))
    assert marks(after["far"]) == marks(before["far"]) and len(after["far"].body.units) == 2
    assert after["ticks"].scoring == after["order"].scoring == before["order"].scoring
