import pytest

from qbank.write.answers import marking_notes


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("Find it.", ["Give 2 decimals."]),
        ("Find it to two decimals.", []),
        ("Runden Sie auf 2 Nachkommastellen.", []),
        ("Give three significant figures.", []),
        ("Find it to 12 decimals.", []),
        ("A rod was measured to 3 decimals. Find it.", ["Give 2 decimals."]),
        ("Convert it to decimal form.", ["Give 2 decimals."]),
    ],
)
def test_decimals_are_asked_for_once(make_bank, text, notes):
    bank = make_bank(f"- {{id: q, type: numeric, text: {text}, answer: 1.25}}")
    assert marking_notes(bank.questions[0], bank.settings.words) == notes
