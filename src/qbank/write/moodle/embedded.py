"""Questions that Moodle holds as one text with gaps, and the feedback that goes with them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import assert_never

from qbank.model import questions as q
from qbank.model import text as tree
from qbank.model.fields import Field, Pick, Ticks
from qbank.model.numbers import percent
from qbank.model.paper import Item
from qbank.write.mathjax_markup import RIGHT, WRONG, unit_of
from qbank.write.moodle import gaps, model
from qbank.write.moodle.answers import instructions, may_shuffle, typed
from qbank.write.moodle.markup import FILE_PREFIX, MoodleMarkup
from qbank.write.moodle.scoring import marking

Explained = tuple[str, Fraction, tree.Text]
"""A response as HTML, its credit and the reason."""


def embedded(
    item: Item, label: str, closing: str, markup: MoodleMarkup, shuffle: bool
) -> model.Question:
    """The question with all its parts, if it `fits_gaps`."""
    text = _GapText(markup, shuffle)
    html = text.question(item, label)
    if any(isinstance(gap.body, model.Numerical) for gap in text.gaps):
        html += markup.aside(markup.prose(markup.words["type_decimal"]))
    body = gaps.gapselect(text.gaps) or gaps.cloze(text.gaps)
    fuller = text.fuller if isinstance(body, model.GapSelect) else {}
    feedback = "".join(fuller.get(index, row) for index, row in enumerate(text.feedback)) + closing
    mark = sum((gap.points for gap in text.gaps), Fraction(0))
    return model.Question(body=body, text=html, feedback=feedback, mark=mark)


def fits_gaps(question: q.Question) -> bool:
    return not any(
        part.body.units if isinstance(part.body, q.Numeric) else part.type in ("open", "ordering")
        for part in question.walk()
    )


def right_sides(body: q.Matching, markup: MoodleMarkup) -> tuple[list[str], str]:
    """The entries of the drop-down, and the list to show above it if they are letters."""
    entries = markup.drop_down(body.rights)
    return (entries, "") if entries else markup.lettered(body.rights)


def matches(body: q.Matching, pairs: Iterable[q.Pair], markup: MoodleMarkup) -> str:
    return "".join(
        f"<div>{markup.inline(pair.left)} → <b>{markup.inline(body.rights[pair.right])}</b></div>"
        + markup.reason(pair.why)
        for pair in pairs
    )


def credits(field: Field) -> list[Fraction]:
    """Of each option of a field that offers some."""
    assert isinstance(field.key, Pick | Ticks)
    return [offer.credit for offer in field.key.offers]


class _GapText:
    """Collects the gaps of one Moodle question. Each method returns question text."""

    def __init__(self, markup: MoodleMarkup, shuffle: bool) -> None:
        self.markup = markup
        self.shuffle = shuffle
        self.gaps: list[model.Gap] = []
        self.feedback: list[str] = []
        self.fuller: dict[int, str] = {}
        """Feedback, by its index, to use instead when gaps can't carry reasons of their own."""

    def question(self, item: Item, label: str) -> str:
        """With the solutions of its parts, but not its own, added to the feedback."""
        markup = self.markup
        if item.parts:
            return markup.stem(item.question, label) + "".join(map(self._part, item.parts))
        marked = marking(item)
        question, rows = marked.question, list(zip(item.row_labels, marked.fields, strict=False))
        blanks: list[str] = []
        match body := question.body:
            case q.Cloze():
                blanks, below = self._blanks(body, rows)
            case q.TrueFalse():
                below = self._statements(body, rows)
            case q.Matching():
                below = self._matching(body, rows)
            case q.Choice() | q.Multi() | q.Numeric() | q.Short():
                gap, below = self._gap(question, marked.fields[0], "", inline=False)
                below = below or f"<p>{gap}</p>"
            case q.Ordering() | q.Open() | q.Parts():
                raise ValueError(f"no gap holds a question of type {body.type}")
            case _:
                assert_never(body)
        notes = markup.aside(instructions(question, markup))
        return markup.stem(question, label, blanks) + notes + below

    def _part(self, item: Item) -> str:
        self.feedback.append(f"<p><b>{item.label}</b></p>")
        html = self.question(item, item.label)
        self.feedback.append(self.markup.block(item.question.solution))
        return f'<div style="margin-top:1em">{html}</div>'

    def _add(
        self, body: model.MultiChoice | model.ShortAnswer | model.Numerical, field: Field
    ) -> str:
        self.gaps.append(model.Gap(body=body, points=field.points))
        return gaps.place(len(self.gaps) - 1)

    def _select(self, entries: Sequence[str], field: Field) -> str:
        rows = zip(entries, credits(field), strict=True)
        answers = [model.Answer(text=entry, credit=credit) for entry, credit in rows]
        return self._add(model.MultiChoice(answers=answers, drop_down=True), field)

    def _statements(self, body: q.TrueFalse, rows: Sequence[tuple[str, Field]]) -> str:
        markup = self.markup
        verdicts = [markup.verbatim(markup.words[word]) for word in ("true", "false")]
        asked, told = [], []
        for (label, field), row in zip(rows, body.statements, strict=True):
            asked.append((label, f"{markup.inline(row.text)} {self._select(verdicts, field)}"))
            told.append((label, f"<b>{verdicts[not row.true]}.</b> {markup.inline(row.why)}"))
        self.feedback.append(markup.rows(told))
        return markup.aside(markup.prose(markup.words["judge_statement"])) + markup.rows(asked)

    def _matching(self, body: q.Matching, rows: Sequence[tuple[str, Field]]) -> str:
        entries, listed = right_sides(body, self.markup)
        self.feedback.append(matches(body, body.pairs, self.markup))
        return listed + self.markup.rows(
            (label, f"{self.markup.inline(pair.left)} {self._select(entries, field)}")
            for (label, field), pair in zip(rows, body.pairs, strict=True)
        )

    def _blanks(self, body: q.Cloze, rows: Sequence[tuple[str, Field]]) -> tuple[list[str], str]:
        """What stands in the text for each, and what goes below it."""
        markup = self.markup
        blanks, notes = [], []
        for (label, field), blank in zip(rows, body.blanks, strict=True):
            gap, below = self._gap(blank, field, label, inline=True)
            blanks.append(markup.labelled_blank(label, gap))
            if note := markup.aside(instructions(blank, markup)) + below:
                notes.append((label, note))
        return blanks, self._word_bank(body.words) + markup.rows(notes)

    def _word_bank(self, words: Sequence[tree.Text]) -> str:
        markup = self.markup
        if not words:
            return ""
        if not markup.drop_down(words):
            return markup.lettered(words)[1]
        heading = markup.prose(markup.words["word_bank"] + markup.words.colon)
        return markup.aside(f"{heading} {' · '.join(map(markup.inline, words))}")

    def _gap(self, question: q.Question, field: Field, label: str, inline: bool) -> tuple[str, str]:
        """What goes in the line, and what goes below the text."""
        body, key = question.body, field.key
        if isinstance(body, q.Choice | q.Multi):
            return self._options(question, body, field, label, inline)
        assert isinstance(key, q.Numeric | q.Short)
        markup, unit = self.markup, unit_of(key)
        rows = [(markup.typed_answer(a, unit), a.credit, a.why) for a in key.answers]
        self._explain(question, label, rows, inline)
        return f"{self._add(typed(key, self._popup), field)} {markup.inline(unit)}".rstrip(), ""

    def _options(
        self, question: q.Question, body: q.Choice | q.Multi, field: Field, label: str, inline: bool
    ) -> tuple[str, str]:
        markup = self.markup
        texts = [option.text for option in body.options]
        shown = list(map(markup.inline, texts))
        single = isinstance(field.key, Pick)
        shuffle = self.shuffle and may_shuffle(question)
        drop_down, listed = single, ""
        # Moodle gives the options of a gap no letters, and keeps no files for them.
        is_lettered = question.names_rows or FILE_PREFIX in "".join(shown)
        if question.takes_word:
            entries, shuffle = markup.drop_down(texts) or markup.lettered(texts)[0], False
        elif is_lettered or not all(text.line for text in texts):
            (entries, listed), shuffle = markup.lettered(texts), False
        elif inline and (bare := markup.drop_down(texts)):
            entries = bare
        else:
            entries, drop_down = shown, False
        answers = [
            model.Answer(text=entry, credit=credit, feedback=self._popup(option.why))
            for entry, credit, option in zip(entries, credits(field), body.options, strict=True)
        ]
        rows = [
            (html + (_share(option) if single else ""), Fraction(option.right), option.why)
            for html, option in zip(shown, body.options, strict=True)
        ]
        self._explain(question, label, rows, inline)
        gap = self._add(
            model.MultiChoice(answers=answers, single=single, shuffle=shuffle, drop_down=drop_down),
            field,
        )
        return (gap, listed) if inline and drop_down else ("", listed + gap)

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


def _share(option: q.Option) -> str:
    return "" if option.credit in (0, 1) else f" ({percent(option.credit)})"


def _is_simple(why: tree.Text) -> bool:
    return not any(isinstance(node, tree.Math | tree.Figure) for node in why.walk())
