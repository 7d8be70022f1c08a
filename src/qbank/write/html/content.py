"""What a page holds: a bank's questions by topic, or an exam's by section."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

from qbank.model.bank import Settings
from qbank.model.blueprint import Blueprint
from qbank.model.filters import topic_levels
from qbank.model.paper import Item, Paper
from qbank.model.questions import Open, Parts, Question
from qbank.write.html.builder import PageMarkup, digest
from qbank.write.html.card import version

_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)
_DURATION = re.compile(
    r"(?:(\d{1,2}(?:[.,]\d{1,2})?) ?(?:h|hrs?|hours?|heures?|horas?|stunden?|std|t|timer?)\.? ?)?"
    r"(?:(\d{1,4}) ?min[a-z]*\.?)?"
)


def script_json(value: object) -> bytes:
    """JSON to stand in a script element. Only `</` can end one, and only `<!` keep it open."""
    return _JSON.encode(value).encode().replace(b"</", b"<\\/").replace(b"<!", b"\\u003c!")


@dataclass(frozen=True, slots=True, kw_only=True)
class Written:
    """A question's card, which does not depend on the rest of the page."""

    json: bytes
    """An object without its first brace. A `str` with one math letter is four times as large."""
    figures: dict[str, str]


def written(copies: Iterable[Item], settings: Settings) -> Written:
    items = list(copies)
    question = items[0].question
    figures: dict[str, str] = {}
    card = {
        "id": question.id,
        "points": str(question.points),
        "isLong": isinstance(question.body, Parts | Open),
        "versions": [version(item, settings, figures) for item in items],
    }
    return Written(json=script_json(card).removeprefix(b"{"), figures=figures)


@dataclass(eq=False, slots=True)
class Content:
    settings: Settings
    title: str
    scope: str
    """Names the saved progress."""
    intro: str = ""
    exam: dict[str, object] | None = None
    groups: list[dict[str, object]] = field(default_factory=list)
    """Topics or sections; each stands after its parent."""
    cards: list[tuple[bytes, bytes]] = field(default_factory=list)
    """Each a JSON object in two pieces: where it stands on the page, and `Written.json`."""
    figures: dict[str, str] = field(default_factory=dict)

    def add(self, card: Written, groups: list[int], number: str = "") -> None:
        """The script puts `number` before each of the card's labels."""
        self.figures |= card.figures
        place = script_json({"groups": groups, "number": number})
        self.cards.append((place.removesuffix(b"}") + b",", card.json))


def practice(settings: Settings, cards: Mapping[Question, Written]) -> Content:
    questions = list(cards)
    content = Content(settings, settings.course, f"{settings.id}/practice")
    content.intro = _heading(settings.institution, escape(settings.course))
    places = _add_topics(content, questions)
    paths = [[places[level.casefold()] for level in topic_levels(q.topic)] for q in questions]
    by_topic = sorted(zip(paths, questions, strict=True), key=lambda entry: entry[0][0])
    for number, (path, question) in enumerate(by_topic, 1):
        content.add(cards[question], path, str(number))
    return content


def _add_topics(content: Content, questions: Sequence[Question]) -> dict[str, int]:
    """Returns each topic's place among the groups. As in filters, case is ignored."""
    places: dict[str, int] = {}
    for topic in dict.fromkeys(question.topic for question in questions):
        parent = None
        for level in topic_levels(topic):
            if level.casefold() not in places:
                places[level.casefold()] = len(content.groups)
                name = escape(level.rpartition("/")[2])
                content.groups.append({"name": name, "parent": parent, "head": f"<h2>{name}</h2>"})
            parent = places[level.casefold()]
    return places


def exam(settings: Settings, paper: Paper, hold_marks: bool) -> Content:
    plan, words = paper.blueprint, settings.words
    drawn = digest(repr([(item.question.id, item.question.numbers) for item in paper.items]))
    scope = f"{settings.id}/{'held' if hold_marks else 'exam'}/{plan.name}/{paper.name}/{drawn}"
    content = Content(settings, f"{plan.plain_title} · {settings.course}", scope)
    markup = PageMarkup({}, content.figures)
    points = words.points(paper.points)
    if paper.bonus_points:
        points = words.say("plus_bonus", points=points, bonus=words.number(paper.bonus_points))
    facts = filter(None, (plan.date, plan.duration, points, words.say("variant", name=paper.name)))
    content.intro = (
        _heading(settings.course, markup.inline(plan.title) or escape(plan.name))
        + f'<p class="quiet">{escape(" · ".join(facts))}</p>'
        + f'<div class="text">{markup.block(plan.instructions)}</div>'
    )
    if plan.appendix:
        content.intro += (
            f"<details><summary>{escape(words['appendix'])}</summary>"
            f'<div class="text">{markup.block(plan.appendix)}</div></details>'
        )
    grades = [[name, str(paper.points * lowest / 100)] for name, lowest in plan.grades]
    counting = [{"choose": s.plan.choose, "bonus": s.plan.bonus} for s in paper.sections]
    content.exam = {
        "hold": hold_marks,
        "grades": grades,
        "sections": counting,
        "minutes": _minutes(plan),
    }
    for section in paper.sections:
        notice = escape(" ".join(paper.notices(section)))
        notice = f"<p><strong>{notice}</strong></p>" if notice else ""
        if not plan.sectioned:
            content.intro += notice
        else:
            name = escape(paper.section_name(section))
            name += f": {markup.inline(section.plan.title)}" if section.plan.title else ""
            head = (
                f'<h2>{name} <span class="points">{escape(words.points(section.points))}</span>'
                f'</h2>{notice}<div class="text">{markup.block(section.plan.text)}</div>'
            )
            content.groups.append({"name": name, "parent": None, "head": head})
        for item in section.items:
            content.add(written([item], settings), [section.number - 1] if plan.sectioned else [])
    return content


def _minutes(plan: Blueprint) -> float:
    """The time allowed, or 0 if that is not certain."""
    if plan.quiz.minutes:
        return float(plan.quiz.minutes)
    found = _DURATION.fullmatch(" ".join(plan.duration.lower().split()))
    hours, minutes = found.groups("0") if found else ("0", "0")
    return 60 * float(hours.replace(",", ".")) + int(minutes)


def _heading(above: str, title: str) -> str:
    return (f'<p class="above">{escape(above)}</p>' if above else "") + f"<h1>{title}</h1>"
