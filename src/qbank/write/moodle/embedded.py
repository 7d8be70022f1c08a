"""Questions that Moodle holds as one text with gaps, and the feedback that goes with them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.fields import tick_credits
from qbank.model.numbers import percent
from qbank.model.paper import Item, letter
from qbank.write.answers import marking_notes
from qbank.write.mathjax_markup import RIGHT, WRONG, unit_of
from qbank.write.moodle import gaps, xml
from qbank.write.moodle.gaps import Alternative, Gap, GapKind
from qbank.write.moodle.grading import intervals
from qbank.write.moodle.markup import MoodleMarkup

Explained = tuple[str, Fraction, tree.Text]
"""A response as HTML, its credit and the reason."""


def fits_passage(question: q.Question) -> bool:
    return not any(isinstance(part.body, q.Open | q.Ordering) for part in question.walk())


def may_shuffle(question: q.Question) -> bool:
    """Whether Moodle may move the options: it knows nothing of pinned ones."""
    body = question.body
    pinned = isinstance(body, q.Choice | q.Multi) and any(option.pin for option in body.options)
    return question.shuffle and not pinned


def instructions(question: q.Question, markup: MoodleMarkup) -> str:
    notes = marking_notes(question, markup.words)
    body = question.body
    if isinstance(body, q.Numeric) and "/" in body.answers[0].text:
        notes.append(markup.words["type_decimal"])  # Moodle reads 1/3 as 1.
    return markup.prose(" ".join(notes)) if notes else ""


def lettered(texts: Sequence[tree.Text], markup: MoodleMarkup) -> tuple[list[str], str]:
    """Letters to pick from, and the list that says what they stand for."""
    letters = [letter(index) for index in range(len(texts))]
    rows = zip(letters, texts, strict=True)
    return letters, markup.rows((f"<b>{name}</b>", markup.inline(text)) for name, text in rows)


def right_sides(body: q.Matching, markup: MoodleMarkup) -> tuple[list[str], str]:
    """The entries of the drop-down, and the list to show above it if they are letters."""
    entries = markup.drop_down(body.rights)
    return (entries, "") if entries else lettered(body.rights, markup)


def matches(body: q.Matching, pairs: Iterable[q.Pair], markup: MoodleMarkup) -> str:
    return "".join(
        f"<div>{markup.inline(pair.left)} → <b>{markup.inline(body.rights[pair.right])}</b></div>"
        + markup.reason(pair.why)
        for pair in pairs
    )


class Passage:
    """Collects the gaps of one Moodle question. Each method returns question text."""

    def __init__(self, markup: MoodleMarkup, shuffle: bool) -> None:
        self.markup = markup
        self.shuffle = shuffle
        self.gaps: list[Gap] = []
        self.feedback: list[str] = []
        self.fuller: dict[int, str] = {}
        """Feedback, by its index, to use instead when gaps can't carry reasons of their own."""

    def entry(self, html: str, closing: str) -> xml.Entry:
        if not gaps.fits_gapselect(self.gaps):
            return gaps.cloze(html, "".join(self.feedback) + closing, self.gaps)
        feedback = (self.fuller.get(index, row) for index, row in enumerate(self.feedback))
        return gaps.gapselect(html, "".join(feedback) + closing, self.gaps)

    def question(self, item: Item, label: str) -> str:
        """With the solutions of its parts, but not its own, added to the feedback."""
        question, markup = item.question, self.markup
        body = question.body
        if isinstance(body, q.Cloze):
            return self._cloze(item, body, label)
        stem = markup.stem(question, label)
        match body:
            case q.Parts():
                return stem + "".join(map(self._part, item.parts))
            case q.TrueFalse():
                return stem + self._statements(body, item.row_labels)
            case q.Matching():
                return stem + self._matching(question, body, item.row_labels)
            case q.Choice() | q.Multi() | q.Numeric() | q.Short():
                field, below = self._field(question, "", inline=False)
                notes = markup.aside(instructions(question, markup))
                return f"{stem}{notes}{below or f'<p>{field}</p>'}"
            case q.Ordering() | q.Open():
                raise ValueError(f"no gap holds a question of type {body.type}")
            case _:
                assert_never(body)

    def _part(self, item: Item) -> str:
        self.feedback.append(f"<p><b>{item.label}</b></p>")
        html = self.question(item, item.label)
        self.feedback.append(self.markup.block(item.question.solution))
        return f'<div style="margin-top:1em">{html}</div>'

    def _add(
        self, kind: GapKind, options: Sequence[Alternative], points: Fraction, shuffle: bool = False
    ) -> str:
        self.gaps.append(Gap(kind, options, points, shuffle))
        return gaps.place(len(self.gaps) - 1)

    def _select(self, entries: Sequence[str], right: int, points: Fraction) -> str:
        options = [Alternative(entry, Fraction(at == right)) for at, entry in enumerate(entries)]
        return self._add("MULTICHOICE", options, points)

    def _statements(self, body: q.TrueFalse, labels: Sequence[str]) -> str:
        markup = self.markup
        verdicts = [markup.verbatim(markup.words[word]) for word in ("true", "false")]
        asked, told = [], []
        for label, row in zip(labels, body.statements, strict=True):
            right = int(not row.true)
            gap = self._select(verdicts, right, row.points)
            asked.append((label, f"{markup.inline(row.text)} {gap}"))
            told.append((label, f"<b>{verdicts[right]}.</b> {markup.inline(row.why)}"))
        self.feedback.append(markup.rows(told))
        return markup.aside(markup.prose(markup.words["judge_statement"])) + markup.rows(asked)

    def _matching(self, question: q.Question, body: q.Matching, labels: Sequence[str]) -> str:
        entries, listed = right_sides(body, self.markup)
        share = question.points / len(body.pairs)
        self.feedback.append(matches(body, body.pairs, self.markup))
        return listed + self.markup.rows(
            (label, f"{self.markup.inline(pair.left)} {self._select(entries, pair.right, share)}")
            for label, pair in zip(labels, body.pairs, strict=True)
        )

    def _cloze(self, item: Item, body: q.Cloze, label: str) -> str:
        markup = self.markup
        fields, notes = [], []
        for number, blank in zip(item.row_labels, body.blanks, strict=True):
            field, below = self._field(blank, number, inline=True)
            fields.append(f"<small>{number}</small>&nbsp;{field or '________'}")
            if note := markup.aside(instructions(blank, markup)) + below:
                notes.append((number, note))
        markup.blanks = fields
        return markup.stem(item.question, label) + markup.rows(notes)

    def _field(self, question: q.Question, label: str, inline: bool) -> tuple[str, str]:
        """What goes in the line, and what goes below the text."""
        body = question.body
        if isinstance(body, q.Choice | q.Multi):
            return self._options(question, body, label, inline)
        assert isinstance(body, q.Numeric | q.Short)
        markup, unit = self.markup, unit_of(body)
        rows = [(markup.typed_answer(a, unit), a.credit, a.why) for a in body.answers]
        self._explain(question, label, rows, inline)
        kind: GapKind
        if isinstance(body, q.Numeric):
            kind = "NUMERICAL"
            options = [
                Alternative(":".join(interval), answer.credit, self._popup(answer.why))
                for index, answer in enumerate(body.answers)
                for interval in intervals(answer, main=not index)
            ]
        else:
            kind = "SHORTANSWER_C" if body.match_case else "SHORTANSWER"
            options = [
                Alternative(gaps.literal(answer.text), answer.credit, self._popup(answer.why))
                for answer in body.answers
            ]
        return f"{self._add(kind, options, question.points)} {markup.inline(unit)}".rstrip(), ""

    def _options(
        self, question: q.Question, body: q.Choice | q.Multi, label: str, inline: bool
    ) -> tuple[str, str]:
        markup = self.markup
        texts = [option.text for option in body.options]
        shown = list(map(markup.inline, texts))
        ticks = isinstance(body, q.Multi)
        credits = tick_credits(body) if isinstance(body, q.Multi) else None
        shuffle = self.shuffle and may_shuffle(question)
        kind: GapKind = "MULTIRESPONSE" if ticks else "MULTICHOICE_V"
        listed = ""
        if inline and (entries := markup.drop_down(texts)):
            kind = "MULTICHOICE"
        elif all(text.line for text in texts) and xml.FILE_PREFIX not in "".join(shown):
            entries = shown
        else:
            # Moodle keeps no files for the options of a gap.
            entries, listed = lettered(texts, markup)
            kind, shuffle = "MULTIRESPONSE" if ticks else "MULTICHOICE", False
        options = [
            Alternative(entry, credits[at] if credits else option.credit, self._popup(option.why))
            for at, (entry, option) in enumerate(zip(entries, body.options, strict=True))
        ]
        rows = [
            (html + _share(option, ticks), Fraction(option.right), option.why)
            for html, option in zip(shown, body.options, strict=True)
        ]
        self._explain(question, label, rows, inline)
        gap = self._add(kind, options, question.points, shuffle)
        return (gap, listed) if inline and kind == "MULTICHOICE" else ("", listed + gap)

    def _popup(self, why: tree.Text) -> str:
        """The reason as a gap's own feedback, which can show neither formulas nor figures."""
        return self.markup.inline(why) if _is_simple(why) else ""

    def _explain(
        self, question: q.Question, label: str, rows: Sequence[Explained], inline: bool
    ) -> None:
        """Add the right responses to the feedback, and the reasons that no gap shows."""
        markup = self.markup
        solution = markup.block(question.solution) if inline else ""

        def listing(every_reason: bool) -> str:
            told = [
                (RIGHT if credit > 0 else WRONG, html + markup.reason(why))
                for html, credit, why in sorted(rows, key=lambda row: -row[1])
                if credit > 0 or (why and (every_reason or not _is_simple(why)))
            ]
            html = markup.rows(told) + solution
            return markup.rows([(label, html)]) if label else html

        if isinstance(question.body, q.Choice):
            self.fuller[len(self.feedback)] = listing(every_reason=True)
        self.feedback.append(listing(every_reason=False))


def _share(option: q.Option, ticks: bool) -> str:
    return "" if ticks or option.credit in (0, 1) else f" ({percent(option.credit)})"


def _is_simple(why: tree.Text) -> bool:
    return not any(isinstance(node, tree.Math | tree.Figure) for node in why.walk())
