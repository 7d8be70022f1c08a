"""`qbank export anki`."""

from qbank.model.findings import Finding, QbankError
from qbank.model.numbers import counted
from qbank.model.questions import Question
from qbank.write.anki.cards import Card, cards
from qbank.write.anki.deck import Decks, Note, csv_file, tag
from qbank.write.job import Export, ExportJob


def export(job: ExportJob) -> Export:
    settings = job.bank.settings
    decks = Decks()
    notes: list[Note] = []
    losses: dict[str, Finding] = {}
    for question in job.questions:
        deck = decks.name((settings.course, *question.topic.split("/")))
        tags = _tags(question)
        for number, copy in enumerate(job.copies[question], 1):
            for card in cards(copy, settings):
                guid = ":".join(("qbank", settings.id, question.id.lower(), *card.local_ids))
                if not card.back:
                    losses[guid] = _unanswered(card, question)
                    continue
                # The first copy has no number, so adding `vars` keeps a card's history.
                guid += f"#{number}" if number > 1 else ""
                notes.append(
                    Note(guid=guid, deck=deck, tags=tags, front=card.front, back=card.back)
                )
    if not notes:
        raise QbankError("there is no card to export", losses.values())
    notes.sort(key=lambda note: decks.rank(note.deck))
    summary = f"{counted(len(notes), 'card')} from {counted(len(job.questions), 'question')}"
    summary += f" in {counted(len({note.deck for note in notes}), 'deck')}"
    return Export(csv_file(notes), summary, tuple(losses.values()))


def _tags(question: Question) -> list[str]:
    return [
        *map(tag, question.tags),
        *(tag("concept", concept) for concept in question.concepts),
        *(tag("lecture", lecture) for lecture in question.lectures),
        tag("difficulty", question.difficulty),
    ]


def _unanswered(card: Card, question: Question) -> Finding:
    message = "this gets no card: it has no solution, and a rubric is for markers"
    help = "add a `solution`"
    return Finding("anki-loss", message, card.question.span, help, question.id, "warning")
