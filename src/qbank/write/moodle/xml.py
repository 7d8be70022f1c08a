"""Moodle's questions spelled as Moodle XML."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, assert_never

from qbank.write.moodle import gaps, model
from qbank.write.moodle.markup import FILE_NAME, plain_name, stored
from qbank.write.moodle.numbers import mark, percentage

if TYPE_CHECKING:
    from qbank.write.figures import WebFigure

Figures = Mapping[str, "WebFigure"]


def document(categories: Mapping[model.Path, model.Category], figures: Figures) -> bytes:
    written = ['<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n']
    for path, category in categories.items():
        written.append(_category(path, category.info))
        written += (_question(question, figures) for question in category.questions)
    return b"".join(piece.encode() for piece in (*written, "</quiz>\n"))


def _category(path: Sequence[str], info: str) -> str:
    levels = (plain_name(level).replace("/", "//") for level in path)
    # Spaces part a slash in a name from the next, and Moodle skips a level named `top`.
    padded = (f" {name} " if "/" in name else "Top" if name == "top" else name for name in levels)
    address = _text("/".join(("$course$", "top", *padded)))
    info = info and _field("info", info, {})
    return f'<question type="category"><category>{address}</category>{info}</question>\n'


def _question(question: model.Question, figures: Figures) -> str:
    body, html = question.body, question.text
    if isinstance(body, model.Cloze):
        html = gaps.filled(html, gaps.codes(body.gaps))
    elif isinstance(body, model.GapSelect):
        html = gaps.filled(html, [f"[[{right}]]" for right in body.right])
    kind, elements = _body(body, figures)
    tags = "".join(f"<tag>{_text(tag)}</tag>" for tag in question.tags)
    return (
        f'<question type="{kind}">\n'
        f"<name>{_text(plain_name(question.name))}</name>\n"
        f"{_field('questiontext', html, figures)}\n"
        f"{_field('generalfeedback', question.feedback, figures)}\n"
        + _settings(defaultgrade=mark(question.mark), idnumber=question.idnumber)
        + f"{elements}<tags>{tags}</tags>\n</question>\n"
    )


def _body(body: model.Body, figures: Figures) -> tuple[str, str]:
    """The name of the type, and the elements that are particular to it."""
    match body:
        case model.MultiChoice():
            settings = _settings(single="true" if body.single else "false", **body.options)
            return "multichoice", settings + _answers(body.answers, figures, "html")
        case model.TrueFalse():
            # As Moodle's own form sets it: a second try can't be wrong, so it earns nothing.
            return "truefalse", _settings(penalty=1) + _answers(body.answers, figures)
        case model.ShortAnswer():
            settings = _settings(usecase=int(body.match_case))
            return "shortanswer", settings + _answers(body.answers, figures)
        case model.Numerical():
            units = "".join(
                f"<unit><multiplier>{unit.multiplier}</multiplier>"
                f"<unit_name>{escape(unit.name)}</unit_name></unit>"
                for unit in body.units
            )
            settings = (units and f"<units>{units}</units>") + _settings(**body.options)
            return "numerical", settings + _answers(body.answers, figures)
        case model.Match():
            return "matching", _settings(shuffleanswers=int(body.shuffle)) + "".join(
                f'<subquestion format="html">{_rich_text(left, figures)}'
                f"<answer>{_text(right)}</answer></subquestion>\n"
                for left, right in body.pairs
            )
        case model.Ordering():
            return "ordering", _settings(
                layouttype="VERTICAL",
                selecttype="ALL",
                selectcount=len(body.items),
                gradingtype="ALL_OR_NOTHING" if body.all_or_nothing else "ABSOLUTE_POSITION",
                showgrading="SHOW",
                numberingstyle="none",
                shownumcorrect=1,
            ) + "".join(
                f'<answer fraction="{place}" format="html">{_text(item)}</answer>\n'
                for place, item in enumerate(body.items, 1)
            )
        case model.Essay():
            grader_info = _field("graderinfo", body.grader_info, figures)
            return "essay", _settings(**body.options) + grader_info
        case model.GapSelect():
            return "gapselect", _settings(shuffleanswers=int(body.shuffle)) + "".join(
                f"<selectoption>{_text(entry)}<group>{number}</group></selectoption>\n"
                for number, group in enumerate(body.groups, 1)
                for entry in group
            )
        case model.Cloze():
            return "cloze", ""
        case model.Description():
            return "description", ""
        case _:
            assert_never(body)


def _answers(answers: Sequence[model.Answer], figures: Figures, form: str = "plain_text") -> str:
    return "".join(
        f'<answer fraction="{percentage(answer.credit)}" format="{form}">'
        + (_rich_text(answer.text, figures) if form == "html" else _text(answer.text))
        + _field("feedback", answer.feedback, figures)
        + (answer.tolerance and f"<tolerance>{answer.tolerance}</tolerance>")
        + "</answer>\n"
        for answer in answers
    )


def _text(content: str) -> str:
    """Only CDATA keeps the white space between two tags."""
    return f"<text><![CDATA[{content.replace(']]>', ']]]]><![CDATA[>')}]]></text>"


def _rich_text(html: str, figures: Figures) -> str:
    """HTML with the files it shows, which Moodle wants inside each element that uses them."""
    content = _text(stored(html))
    for name in dict.fromkeys(FILE_NAME.findall(html)) if figures else ():
        encoded = b64encode(figures[name].content).decode()
        content += f'<file name="{name}" path="/" encoding="base64">{encoded}</file>'
    return content


def _field(tag: str, html: str, figures: Figures) -> str:
    return f'<{tag} format="html">{_rich_text(html, figures)}</{tag}>'


def _settings(**values: str | int) -> str:
    return "".join(f"<{tag}>{value}</{tag}>" for tag, value in values.items()) + "\n"
