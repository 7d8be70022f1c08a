import csv
import io
import json
import re
import shutil
import subprocess
import sys

import pytest
from anki.collection import Collection
from lms_support import COURSE, HERE, Page, import_deck

from qbank import export, load_bank


def rows_of(content):
    lines = (line for line in io.StringIO(content.decode()) if not line.startswith("#"))
    return list(csv.reader(lines))


def cards_of(bank, **options):
    """The text of both sides, by GUID without the bank's part."""
    rows = rows_of(export(bank, "anki", **options).content)
    cards = {row[0].split(":", 2)[2]: (Page(row[3]).text, Page(row[4]).text) for row in rows}
    assert len(cards) == len(rows)
    return cards


@pytest.fixture(scope="module")
def cards():
    return cards_of(load_bank(COURSE))


@pytest.mark.parametrize(("language", "basic"), [("en", "Basic"), ("de", "Einfach")])
def test_an_edit_updates_one_note_and_keeps_its_history(language, basic, qbank, tmp_path):
    bank = shutil.copytree(COURSE, tmp_path / "bank")
    assert qbank("export", "anki", "-o", "first.csv").code == 0
    source = bank / "types.yaml"
    edited = source.read_text("utf-8").replace("level of water", "level of brine")
    added = "questions:\n  - {id: new, type: short, text: Name a base., answer: lye}\n"
    source.write_text(edited.replace("questions:\n", added), "utf-8")
    assert qbank("export", "anki", "-o", "second.csv").code == 0

    command = [sys.executable, HERE / "anki_student.py", language, ".", "first.csv", "second.csv"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    result = json.loads(output.splitlines()[-1])

    assert result["first"] == len(rows_of((tmp_path / "first.csv").read_bytes()))
    assert (result["new"], result["updated"]) == (1, 1)
    assert {card["type"] for card in result["cards"].values()} == {basic}
    card = result["cards"]["qbank:lab:meniscus"]
    assert "level of brine" in card["fields"][0] and "bottom of the curve" in card["fields"][1]
    assert card["reviews"] == 1 and card["interval"] > 0
    assert card["deck"] == "Lab skills::Bench::Basics"
    assert card["tags"] == ["concept::volume", "difficulty::easy", "lecture::2", "week_one"]


@pytest.mark.parametrize("root", ["every_type_root", "example_root"])
def test_anki_takes_every_row(root, request, qbank, tmp_path):
    assert qbank("export", "anki", "--bank", request.getfixturevalue(root), "-o", "a.csv").code == 0
    csv.field_size_limit(2**24)
    rows = rows_of((tmp_path / "a.csv").read_bytes())
    collection = Collection(str(tmp_path / "collection.anki2"))
    import_deck(collection, tmp_path / "a.csv")
    notes = [collection.get_note(note) for note in collection.find_notes("")]
    assert collection.card_count() == len(rows)
    collection.close()
    assert {note.guid: note.fields for note in notes} == {row[0]: row[3:] for row in rows}


def test_topics_in_any_order_and_case_give_one_deck_each(write_bank, qbank, tmp_path):
    topics = ["Cells/Walls", "cells", "CELLS/walls", "std::vector", "2024", "Odd:/end"]
    write_bank(
        "\n".join(
            f"- {{id: q{n}, topic: '{topic}', type: short, text: Name it., answer: x}}"
            for n, topic in enumerate(topics)
        ),
        "id: '101'",
    )
    assert qbank("export", "anki", "-o", "a.csv").code == 0
    collection = Collection(str(tmp_path / "collection.anki2"))
    import_deck(collection, tmp_path / "a.csv")
    decks = {collection.decks.name(collection.get_card(c).did) for c in collection.find_cards("")}
    collection.close()
    names = {"Cells", "Cells::Walls", "std∷vector", "2024", "Odd::end"}
    assert decks == {f"101::{name}" for name in names}


def test_there_is_a_card_for_each_statement_blank_part_and_set_of_numbers(cards):
    assert [key for key in cards if key.startswith(("safety", "gas", "salt", "dilution"))] == [
        *("dilution", "dilution#2", "dilution#3"),
        *sorted(("safety:goggles", "safety:dilute"), key=list(cards).index),
        *("gas:law", "gas:who", "gas:year"),
        *("salt:strength", "salt:later:change", "salt:later:reason"),
    ]


def test_more_instances_leave_the_first_ones_as_they_were(cards):
    more = cards_of(load_bank(COURSE), instances=5)
    assert cards.items() < more.items()
    front, back = more["dilution#5"]
    assert str(5 * int(front.split("factor of ")[1].split(".")[0])) in back


def test_a_blank_shows_no_answer_on_its_front(cards):
    assert not any("Boyle" in cards[f"gas:{name}"][0] for name in ("law", "who", "year"))
    assert not any("1662" in cards[f"gas:{name}"][0] for name in ("law", "who", "year"))
    assert "law of ?, from ____" in cards["gas:who"][0]
    assert cards["gas:who"][1] == "✓Boyle✓Mariotte"


def test_the_back_has_the_answer_under_its_letter_with_reasons_and_references(cards):
    front, back = cards["meniscus"]
    right = front[front.index("At the bottom") - 2]
    assert back.startswith(f"✓ {right}.At the bottom of the curve")
    for told in ("rule for mercury", "(50%)", "Water climbs", "Concepts: volume", "Quiz 1"):
        assert told in back and told not in front
    assert front.endswith("D.Anywhere")


def test_the_right_option_does_not_simply_come_first(make_bank):
    line = "- {{id: q{}, type: choice, text: Pick., options: [right: a, wrong: b, wrong: c]}}"
    cards = cards_of(make_bank("\n".join(map(line.format, range(30)))))
    assert {back[:3] for _, back in cards.values()} == {"✓ A", "✓ B", "✓ C"}


def test_a_match_never_reads_straight_across(make_bank):
    pairs = "[{left: a, right: x}, {left: b, right: y}, {left: c, right: z}]"
    lines = (f"- {{id: q{n}, type: matching, text: Match., pairs: {pairs}}}" for n in range(40))
    for front, back in cards_of(make_bank("\n".join(lines))).values():
        told = re.findall("([1-3]) → ([A-C])([a-c]) → ([x-z])", back)
        assert {left + right for _, _, left, right in told} == {"ax", "by", "cz"}
        assert all(f"{n}.{left}" in front and f"{m}.{right}" in front for n, m, left, right in told)
        assert [letter for _, letter, _, _ in told] != ["A", "B", "C"]


def test_a_part_carries_its_stems_and_the_part_it_refers_to(cards):
    front, _ = cards["salt:later:change"]
    needed = ["A salt solution", "250 mL", "Find its strength", "boils off", "result of a) change"]
    assert sorted(needed, key=front.index) == needed
    assert "20" not in front
    assert "Find its strength" not in cards["salt:later:reason"][0]


def test_a_card_shows_the_statement_or_option_that_it_refers_to(make_bank):
    cards = cards_of(
        make_bank("""
        - id: ice
          type: truefalse
          statements:
            - {id: floats, true: Ice floats.}
            - {id: cause, false: 'Salt is the cause of [[@floats]].'}
        - id: metals
          type: parts
          text: Think of metals.
          parts:
            - type: choice
              text: Which is densest?
              options: [right: Gold, {id: lead, wrong: Lead}, wrong: Tin]
            - {type: short, text: 'Give the symbol of [[@lead]].', answer: Pb}
        """)
    )
    front, _ = cards["ice:cause"]
    label = re.search(r"cause of (\S+)\.$", front)[1]
    assert f"{label}Ice floats." in front
    front, _ = cards["metals:2"]
    assert re.search(r"symbol of ([A-C])", front)[1] + ".Lead" in front and "✓" not in front


def test_a_later_part_is_quoted_only_on_the_back(make_bank):
    bank = make_bank("""
        - id: roots
          type: parts
          text: Let $x + 2 = 9$. You may use a calculator in [[@square]].
          parts:
            - {type: numeric, text: 'Find $x$, for use in [[@square]].', answer: 7}
            - {id: square, type: numeric, text: Square the 7 that you found., answer: 49}
        """)
    front, back = cards_of(bank)["roots:1"]
    assert "7" not in front and "Square the 7" in back


def test_nothing_for_markers_or_for_the_real_exam_goes_out(qbank, tmp_path):
    assert qbank("export", "anki", "--bank", COURSE).code == 0
    deck = (tmp_path / "exports" / "lab-anki.csv").read_text("utf-8")
    assert "varies less" in deck
    for kept in ("random error", "word for scatter", "phenolphthalein", "pink", "drying agent"):
        assert kept not in deck


def test_an_open_question_with_only_a_rubric_gets_no_card(write_bank, qbank, tmp_path):
    write_bank("""
        - {id: essay, type: open, text: Discuss., rubric: [{points: 1, for: Any view}]}
        - {id: word, type: short, text: Name it., answer: it}
        """)
    code, out, err = qbank("export", "anki")
    assert code == 0 and "1 card from" in out and "essay: this gets no card" in err
    code, _, err = qbank("export", "anki", "--id", "essay", "-o", "none.csv")
    assert code == 1 and "no card to export" in err
    assert not (tmp_path / "none.csv").exists()


def test_figures_travel_inside_the_file():
    bank = load_bank(COURSE)
    rows = rows_of(export(bank, "anki", id="salt").content)
    (image,) = Page(rows[0][3]).images
    assert image["src"].startswith("data:image/svg+xml;base64,") and image["alt"] == "A flask"
