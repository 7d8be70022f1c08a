"""Texts that rely on an order or a label stay true, or stop the build."""

import json
import re

import pytest

import qbank
from qbank.assemble.shuffle import shuffled
from qbank.linter.gate import pass_gate
from qbank.model.paper import lay_out, numbered
from qbank.model.rng import Rng
from qbank.model.text import PartRef

COLOURS = ["Red", "Blue", "Pink", "Grey"]
CLAIMS = ["Ice melts.", "Tin burns.", "Air sinks."]


@pytest.fixture
def bank_of(write_bank):
    def load(question, blueprint="points: 1"):
        text = json.dumps([{"id": "q", **question}, {"id": "other", **OPEN}], ensure_ascii=False)
        return qbank.load_bank(write_bank(text, "id: test", {"exams/quiz.yaml": blueprint}))

    return load


OPEN = {"type": "open", "text": "Explain it.", "solution": "So."}


def choice(*texts, **keys):
    first, *others = texts or COLOURS
    wrong = [text if isinstance(text, dict) else {"wrong": text} for text in others]
    return {"type": "choice", "text": "Pick one.", "options": [{"right": first}, *wrong], **keys}


def statements(**keys):
    return {"type": "truefalse", "statements": [{"true": text} for text in CLAIMS], **keys}


def matching(**keys):
    pairs = [{"left": left, "right": right} for left, right in zip(CLAIMS, COLOURS, strict=False)]
    return {"type": "matching", "text": "Match them.", "pairs": pairs, **keys}


def ordering(**keys):
    return {"type": "ordering", "text": "Order them.", "items": COLOURS[:3], **keys}


def parts(*inner, **keys):
    inner = [{**OPEN, "text": part} if isinstance(part, str) else part for part in inner]
    return {"type": "parts", "parts": inner, **keys}


def orders(bank):
    """Every order in which the first list of rows comes out in 40 shuffles."""
    found = set()
    for seed in range(40):
        *_, last = shuffled(bank.by_id["q"], Rng(seed)).walk()
        body = last.body
        rows = getattr(body, "options", None) or getattr(body, "statements", None)
        texts = [row.text for row in rows] if rows else [pair.left for pair in body.pairs]
        found.add(tuple(text.source for text in texts))
    return found


def stops(bank, written=None):
    try:
        pass_gate(bank, written or [bank.by_id["q"]])
    except qbank.QbankError as error:
        return [finding.rule for finding in error.findings]
    return []


@pytest.mark.parametrize(
    "solution",
    [
        "A drops the minus.",
        "B is the loss itself.",
        "Red is warm, unlike C.",
        "Students who pick D forget the light.",
        "**B** would need more light.",
        "A: warm.",
        "The correct answer is **A**.",
        "Answer: a",
        "A wrongly adds them.",
        "B-D are cold, and B's tone is off.",
        "b and c are cold.",
        r"So $\boxed{\textbf{(C)}}$.",
        "See option (b).",
        "(c) ignores the light.",
        "b) is cold",
        "Options 2 and 3 are cold.",
        "Option two is cold.",
        "The last option is a tint.",
        "The first is warm.",
        "The second forgets the light.",
        "The last two are tints.",
        "1. Warm\n2. Cold\n3. Pale\n4. Dull",
        "- Warm\n- Cold\n- Pale\n- Dull",
        "A verwechselt Farbe und Ton.",
        "Die zweite Antwort ist kalt.",
        "La dernière réponse est froide.",
        "La primera opción es cálida.",
        "Alternativ 3 er kald.",
        "A segunda alternativa é fria.",
        "La risposta 2 è fredda.",
        "Het laatste antwoord is koud.",
        "Det första alternativet är varmt.",
    ],
)
def test_options_that_a_solution_names_keep_their_order(bank_of, solution):
    bank = bank_of(choice(solution=solution, show=3))
    assert orders(bank) == {tuple(COLOURS)}
    assert [finding.rule for finding in qbank.lint(bank.root)] == ["option-letter"]
    assert stops(bank) == []
    assert b"<shuffleanswers>1" not in qbank.export(bank, "moodle").content


@pytest.mark.parametrize(
    "question",
    [
        *(
            choice("Red", "Blue", option)
            for option in (
                *("Both A and B", "A and B only", "Neither (a) nor (b)", "a and b", "A & B"),
                *("The first two", "Options 1 and 2", "1 and 2", "I and II", "Same as B"),
                *("Sowohl A als auch B", "Die ersten beiden", "Les deux premières", "A e B"),
                *("Las dos primeras", "Både A og B", "Zowel A als B", "All of these except B"),
            )
        ),
        choice("Red", {"wrong": "Blue", "why": "As in A, but colder."}),
        choice("Red", "Blue", {"wrong": "Both of the above", "pin": True}, "Pink"),
        choice("Red", "Blue", "Pink", "Both of the above"),
        choice("Red", "Blue", "A and B are both warm"),
        choice(text="Pick one. Option D counts half."),
        choice(solution="B is cold.", ignore="option-letter"),
        choice(solution="B is cold.", shuffle=True),
        parts("Why?", choice(), solution="C is too pale."),
        parts("Why is option B below wrong?", choice()),
        *(
            statements(solution=solution)
            for solution in (
                *("1. **True**: so.\n2. **False**: no.\n3. Yes.", "Statement 2 is absurd."),
                *("(a) holds, and (b) does not.", "True, true, false.", "T, F, T"),
                *("The first and the last hold.", "1 and 3 are true.", "Aussage B stimmt."),
                *("(1) holds. (2) fails.", "Only the second statement holds."),
            )
        ),
        matching(solution="The first pair is the hardest."),
    ],
)
def test_other_ways_to_name_a_row(bank_of, question):
    bank = bank_of(question)
    assert len(orders(bank)) == 1
    assert stops(bank) == []


@pytest.mark.parametrize(
    "question",
    [
        *(
            choice(solution=solution)
            for solution in (
                *("Vitamin B is wrong for this patient.", "Plan A is right. A red light stops."),
                *("A true red has no blue. A mistake is to add some.", "B cells make antibodies."),
                *("To answer a question, think. The answer is a colour.", "The answer is 2."),
                *("$B$ is true whenever $A$ is.", "The answer is C# or C++.", "See `A` and `B`."),
                *("It draws 5 A at 20 °C.", "The first law says so. First, add. Next, stop."),
                *("It moves 3 m per second.", "The final answer is red.", "Use f(a) and g(b)."),
                *(
                    "A tree with leaves is green. A set that grows.",
                    "1. Mix.\n2. Look.",
                    "A process of mixing gives it (as in a lab).",
                ),
                *("The answer is a prime.", "Vitamins A and D help.", "It takes a second."),
                "It depends on the middle values.",
                *("A luz é vermelha.", "Die erste Ableitung ist null.", "Il y a une couleur."),
            )
        ),
        choice(solution="B is larger.", text="Let $A$ and $B$ be sets."),
        choice("A and D", "B and C", "A and C", "A and B"),
        choice("A", "B", "O", "A and B"),
        choice("1 and 2", "2 and 3", "1 and 3"),
        choice("1", "2", "1 or 2", "1.5"),
        choice("Cats", "Dogs", "A and B", text="Sets A and B are given."),
        choice("Python", "C", "Java", solution="C is compiled."),
        choice("All over Europe", "None of the cells divide", "Both rise"),
        choice(solution="B is cold.", ignore="option-letter", shuffle=True),
        statements(solution="Ice melts at 0 °C, which is true of no metal here."),
        matching(solution="Each has its own colour."),
    ],
)
def test_questions_without_such_words_still_shuffle(bank_of, question):
    bank = bank_of(question)
    assert len({order[-1] for order in orders(bank)}) > 2
    assert qbank.lint(bank.root) == []


@pytest.mark.parametrize("place", [1, 3])
@pytest.mark.parametrize(
    "option",
    [
        *("All of the above.", "none of the above are right", "None of these", "All are correct"),
        *("Keine der oben genannten", "Alle Antworten sind richtig", "Aucune de ces réponses"),
        *("Todas las anteriores", "Ingen av alternativene ovenfor", "Nenhuma das anteriores"),
        *("Nessuna delle precedenti", "Geen van bovenstaande", "Inget av ovanstående"),
    ],
)
def test_all_or_none_of_these_comes_last(bank_of, option, place):
    bank = bank_of(choice(*COLOURS[:place], option, *COLOURS[place:3], show=3))
    assert {order[-1] for order in orders(bank)} == {option}
    assert {order[0] for order in orders(bank)} == set(COLOURS[:3])


@pytest.mark.parametrize(
    ("question", "is_stopped"),
    [
        (matching(solution="1-B, 2-A, 3-C"), True),
        (matching(solution="Ice goes with C."), True),
        (matching(solution="Ice lacks vitamin C. A colour fits each."), False),
        (matching(solution="Ice goes with C.", text="Match them to tubes A, B and C."), False),
        (ordering(solution="B → A → C"), True),
        (ordering(solution="The order is 2, 1, 3."), True),
        (ordering(solution="The first is red, and step 2 is blue."), False),
    ],
)
def test_rows_that_are_always_shuffled_cannot_be_named(bank_of, question, is_stopped):
    assert stops(bank_of(question)) == (["shuffled-letter"] if is_stopped else [])


@pytest.mark.parametrize(
    ("solution", "is_shuffled"),
    [
        ("The third one double counts the tax.", False),
        ("Ans: b", False),
        ("Both earlier answers ignore tax.", False),
        ("正解はBです。", False),
        ("Правильный ответ — В.", False),
        ("В воде при 5 В.", True),
        ("Das gilt z. B. für Säuren, d. h. nicht für Basen.", True),
        ("A stack takes from the top.", True),
        ("Only the first letter changes.", True),
    ],
)
def test_phrases_that_come_close_to_naming_an_option(bank_of, solution, is_shuffled):
    assert bank_of(choice(solution=solution)).questions[0].shuffle is is_shuffled


def test_a_reference_follows_its_option_through_shuffle_and_show(bank_of):
    pink = {"wrong": "Pink", "id": "pink"}
    bank = bank_of(choice("Red", "Blue", pink, "Grey", show=3, solution="[[@pink]] is pale."))
    letters = set()
    for seed in range(20):
        item = numbered(shuffled(bank.by_id["q"], Rng(seed)))
        (reference,) = (n for n in item.question.solution.walk() if isinstance(n, PartRef))
        printed = [option.text.source for option in item.question.body.options]
        assert len(printed) == 3
        assert item.part_labels[reference.path] == "ABC"[printed.index("Pink")]
        letters.add(item.part_labels[reference.path])
    assert letters == set("ABC")


@pytest.mark.parametrize("seed", range(3))
def test_moodle_keeps_the_order_that_a_reference_was_written_for(bank_of, seed):
    bank = bank_of(choice("Red", {"wrong": "Pink", "id": "p"}, "Grey", solution="[[@p]] is pale."))
    xml = qbank.export(bank, "moodle", seed=seed).content.decode()
    assert "<shuffleanswers>0" in xml
    assert f"{'ABC'[re.findall('Red|Pink|Grey', xml).index('Pink')]} is pale" in xml


@pytest.mark.parametrize("seed", range(3))
def test_a_card_of_one_statement_shows_the_one_that_it_refers_to(bank_of, seed):
    rows = [{"true": "Ice melts.", "id": "ice"}, {"false": "Tin burns.", "why": "Unlike [[@ice]]."}]
    deck = qbank.export(bank_of({"type": "truefalse", "statements": rows}), "anki", seed=seed)
    (card,) = (line for line in deck.content.decode().splitlines() if "Unlike" in line)
    card = re.sub(r"(?:<[^>]*>|\s)+", " ", card)
    assert f"{re.search(r'Unlike (..)', card)[1]} Ice melts." in card


SECTION = "sections: [{include: [q, other], points: 3, order: bank}]"


@pytest.mark.parametrize(
    ("text", "alone", "in_section"),
    [
        ("Use your answer to (i).", True, False),
        ("Use your answer to (a).", False, True),
        ("Repeat part a, with care.", False, True),
        ("Nutzen Sie Teilaufgabe a).", False, True),
        ("As in (i), find the limit.", True, False),
        ("See part (a)(ii).", True, True),
        ("See Problem 3(a).", True, True),
        ("See Problem 1(a).", True, False),
        ("Compare (i) and (ii).", True, False),
        ("Give (i) the mean and (ii) the mode. Check your answer to (i).", False, False),
        ("(i) Ice melts. (ii) Tin burns. Is statement (ii) true?", False, False),
        ("Explain Medicare Part D.", False, False),
        ("Use [[@1]].", False, False),
        ("Conclude from parts i and ii.", True, False),
        ("Repeat part 1 with care.", True, True),
        ("Take the matrix of 3(a).", True, True),
        ("Utilisez la question 1).", True, True),
        ("Discuss part 2 of the novel, and Henry IV, Part 1.", False, False),
        ("Give (i) the mean and (ii) the mode. Why is the value in (ii) larger?", False, False),
        ("Choose from (i) a line or (ii) a curve.", False, False),
        ("Find f(a) and $g(i)$ (in terms of a) for Figure 2 (b).", False, False),
        ("Is each part a whole? Name the current (i) and `x(i)`.", False, False),
    ],
)
def test_a_typed_label_stops_the_outputs_that_print_another(bank_of, text, alone, in_section):
    bank = bank_of(parts("Derive it.", text), SECTION)
    paper = lay_out("01", bank.blueprints["quiz"], [bank.questions], bank.settings.words)
    assert set(stops(bank)) == ({"part-label"} if alone else set())
    assert set(stops(bank, paper.items)) == ({"part-label"} if in_section else set())


def test_a_stop_is_found_in_numbers_that_the_bank_does_not_hold(bank_of):
    question = parts("Derive it.", "Use <<where>>.", vars={"where": "pick('it', 'part (i)')"})
    bank = bank_of(question)
    copies = {
        c.numbers: c for c in (bank.by_id["q"].randomizer.instantiate(Rng(n)) for n in range(9))
    }
    assert sorted(stops(bank, [copy]) for copy in copies.values()) == [[], ["part-label"]]


def test_other_warnings_are_counted_without_the_limits_of_another_target(bank_of):
    bank = bank_of(choice("Red", {"wrong": "Blue", "credit": "35%"}, solution="B is cold."))
    assert {finding.rule for finding in qbank.lint(bank.root)} == {"moodle-limit", "option-letter"}
    assert "These questions have 1 warning; see `qbank lint`." in qbank.export(bank, "html").notes


def test_a_typed_label_is_told_what_to_write_and_can_be_ignored(bank_of):
    question = parts({**OPEN, "id": "mean"}, "Use your answer to (i).")
    with pytest.raises(qbank.QbankError, match=r"write \[\[@mean\]\]"):
        qbank.export(bank_of(question), "html")
    assert stops(bank_of({**question, "ignore": "part-label"})) == []


def test_a_solution_that_goes_through_parts_or_statements_by_other_labels(bank_of):
    assert stops(bank_of(parts("One.", "Two.", solution="(a) So. (b) Thus."))) == []
    assert "part-label" in stops(bank_of(parts("One.", "Two.", solution="(i) So. (ii) Thus.")))
    assert "part-label" in stops(bank_of(statements(solution="(ii) is the hard one.")))


@pytest.mark.parametrize(
    ("last", "is_stopped"),
    [
        (parts("Area.", "Side.", text="Use [[@2]]."), True),
        (parts("Use [[@2]].", "Side."), True),
        (parts("Area.", "Use [[@1]]."), False),
        (parts("Area.", text="Use [[@2]]."), False),
    ],
)
def test_a_position_that_fits_two_parts(bank_of, last, is_stopped):
    assert stops(bank_of(parts("One.", "Two.", last))) == (["ambiguous-part"] if is_stopped else [])
