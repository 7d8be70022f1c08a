"""Run as `anki_student.py LANGUAGE FOLDER FIRST.csv SECOND.csv`; Anki fixes one language a process.

Imports the first file, answers every card, imports the second, and prints what Anki then holds.
"""

import json
import sys
from pathlib import Path

import anki.lang
from anki.collection import Collection
from anki.consts import MODEL_CLOZE
from lms_support import import_deck


def study(language, folder, first, second):
    anki.lang.set_lang(language)
    collection = Collection(str(Path(folder, "collection.anki2")))
    # The worst start for a file that can't name its note type: a Cloze note was added last.
    cloze = next(kind for kind in collection.models.all() if kind["type"] == MODEL_CLOZE)
    collection.models.set_current(cloze)
    added = import_deck(collection, first)
    for card in map(collection.get_card, collection.find_cards("")):
        card.start_timer()
        collection.sched.answerCard(card, 4)
    again = import_deck(collection, second)
    cards = {
        card.note().guid: {
            "type": card.note_type()["name"],
            "deck": collection.decks.name(card.did),
            "tags": card.note().tags,
            "fields": card.note().fields,
            "reviews": collection.db.scalar("select count() from revlog where cid = ?", card.id),
            "interval": card.ivl,
        }
        for card in map(collection.get_card, collection.find_cards(""))
    }
    counts = {"first": len(added.new), "new": len(again.new), "updated": len(again.updated)}
    collection.close()
    return {**counts, "cards": cards}


if __name__ == "__main__":
    print(json.dumps(study(*sys.argv[1:])))
