"""What an author typed is what the PDF says."""

import json
import random
import re
import subprocess

import pytest
from printed import both_engines, print_bank, squeezed, text, words

from qbank.model.text import Code, Math, Styled
from qbank.write.latex.characters import beyond_pdflatex
from qbank.write.paper.quotes import curled
from qbank.write.typst.compiler import lacking

AWKWARD = [
    "100% of R&D in room #4 {really} ~ 2^n_k",
    r"D:\new\table and \input{secret} and ^^41",
    "a--b---c, x << 2 >> 1, ,,low,, and <b>bold</b>",
    "≈ ≤ ≥ ≠ → ⇒ α β Δ Ω µ ✓ − × ± ∞ ∈ √ x² H₂O ½ … 20 °C § € ‰",
    "blåbær Größe œuvre Łódź Čech Māori Ștefan",
    "@label <label> #set //comment /*c*/ =head +plus _u_ [b] ]] (p)",
    "plus 2pt minus 1fil",
    "minus one",
    "[2pt] and",
    "fine office fluff",
    "a 5\" disk and f'(x) and g''",
    "’’ ‘‘ –- !‘ ?‘",
]


def bank_of(texts):
    questions = [
        {
            "id": f"q{at}",
            "type": "choice",
            "text": typed,
            "options": [{"right": typed, "why": typed}, {"wrong": "no"}],
        }
        for at, typed in enumerate(texts)
    ]
    return json.dumps(questions, ensure_ascii=False).encode()


@both_engines
def test_awkward_prose_prints_as_typed(make_bank, tmp_path, engine):
    print_bank(make_bank(bank_of(AWKWARD)), tmp_path / "out", engine)
    exam, solutions = (squeezed(text(tmp_path / f"out/{k}-01.pdf")) for k in ("exam", "solutions"))
    counts = {t: (exam.count(squeezed(t)), solutions.count(squeezed(t))) for t in AWKWARD}
    assert counts == dict.fromkeys(AWKWARD, (2, 3))


@both_engines
def test_code_prints_as_typed(make_bank, tmp_path, engine):
    lines = [*AWKWARD, "say(\"hi\", 'c') !` ?` $x$ *a*"]
    typed = "```\n" + "\n".join(lines) + "\n```\n\nand `i-- <<= \"s\" + 't'`"
    questions = [{"id": "code", "type": "open", "text": typed, "solution": "None."}]
    print_bank(
        make_bank(json.dumps(questions, ensure_ascii=False).encode()), tmp_path / "o", engine
    )
    printed = squeezed(text(tmp_path / "o/exam-01.pdf"))
    assert [t for t in [*lines, "i-- <<= \"s\" + 't'"] if squeezed(t) not in printed] == []


def printable_characters():
    candidates = map(chr, [*range(0xA1, 0x2C00), *range(0x1D400, 0x1D800)])
    return [char for char in candidates if char.isprintable() and not beyond_pdflatex(char)]


def test_typst_has_every_character_that_pdflatex_has():
    assert lacking(printable_characters(), system_fonts=False) == []


@pytest.mark.needs("pdflatex", "pdftotext")
def test_pdflatex_prints_every_character_claimed_for_it(make_bank, tmp_path):
    characters = printable_characters()
    spaced = " ".join(characters)
    typed = f"{spaced}\n\n**{spaced}**\n\n*{spaced}*\n\n`{spaced}` **`{spaced}`**"
    questions = [{"id": "all", "type": "open", "text": typed, "solution": "None."}]
    print_bank(
        make_bank(json.dumps(questions, ensure_ascii=False).encode()), tmp_path / "o", "latex"
    )
    printed = text(tmp_path / "o/exam-01.pdf")
    # Unicode itself holds the ohm, kelvin and ångström signs and two brackets to be others.
    assert {c for c in characters if printed.count(c) < 5} <= set("\u2126\u212a\u212b\u2329\u232a")


@both_engines
def test_random_punctuation_survives(make_bank, tmp_path, engine):
    rng = random.Random(4)
    pieces = [*"!#%&()+,-./:;<=>?@[]^_{}~\\", " ", "--", "<<", "a", "fi", "1", "plus ", "é", "≤"]
    texts = [f"Z{''.join(rng.choices(pieces, k=14))}Z" for _ in range(80)]
    texts = [t for t in texts if not any(mark in t for mark in ("\\(", "\\[", "\\)", "\\]", "]("))]
    texts = [t for t in texts if "[[" not in t and "![" not in t]
    print_bank(make_bank(bank_of(texts)), tmp_path / "out", engine)
    printed = squeezed(text(tmp_path / "out/exam-01.pdf"))
    assert len(texts) > 50
    assert [t for t in texts if printed.count(squeezed(t)) != 2] == []


@pytest.mark.parametrize(
    ("language", "typed", "printed"),
    [
        ("en", '"a \'b\' c" and ("d")', "“a ‘b’ c” and (“d”)"),
        ("en", "don't; the students' marks", "don’t; the students’ marks"),
        ("en", 'a 5" by 7" card, 6\' 2"', 'a 5" by 7" card, 6\' 2"'),
        ("en", "f'(x), f''(x) and x' = y'", "f'(x), f''(x) and x' = y'"),
        ("en", '"a 5" disk" or "route 66" or "x"', '“a 5" disk” or “route 66” or “x”'),
        ("en", 'one " alone', 'one " alone'),
        ("de", "\"Wort\" und 'Wort'", "„Wort“ und ‚Wort‘"),
        ("de", '„gebrannt" und „5" lang“', '„gebrannt“ und „5" lang“'),
        ("fr", 'l\'eau "claire" ?', "l’eau «\xa0claire\xa0»\xa0?"),
        ("es", '¿"sí"?', "¿«sí»?"),
        ("nb", '"ja"', "«ja»"),
        ("en", 'The student(s) say "yes"; why?', "The student(s) say “yes”; why?"),
    ],
)
def test_quotation_marks(language, typed, printed):
    assert curled((typed,), language) == (printed,)


@pytest.mark.parametrize(
    "code",
    [
        'puts("Hi")',
        "open(path, 'r')",
        'row["name"]',
        's = "a"',
        "WHERE city = 'Oslo'",
        '["a", "b"]',
        '{"a": 1}',
        '"a" + "b"',
        '"-".join(x)',
        'echo "Hi"',
        'git commit -m "first"',
        'cout << "Hi";',
    ],
)
def test_code_without_backticks_keeps_its_straight_quotes(code):
    assert curled((code,), "de") == (code,)


@pytest.mark.needs("pdftotext")
def test_hebrew_runs_right_to_left_with_its_code_left_to_right(make_bank, tmp_path):
    questions = "- {id: a, type: numeric, text: 'מה `xy; zw;` עושה?', answer: 3}"
    print_bank(make_bank(questions), tmp_path / "out", "auto")
    boxes = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "out/exam-01.pdf", "-"])
    words = re.findall(r'xMin="([\d.]+)"[^>]*>([^<]+)', boxes.decode())
    first, xy, zw, last = (
        next(float(x) for x, word in words if c in word) for c in ("מ", "xy;", "zw;", "?")
    )
    assert 350 < last < xy < zw < first


def test_quotation_marks_pair_across_markup_and_leave_code_alone():
    code, math = Code(('"s"',)), Math("f'", False)
    typed = ('"', Styled("strong", ('so" ',)), code, ' "', math, '"')
    assert curled(typed, "en") == ("“", Styled("strong", ("so” ",)), code, " “", math, "”")


@both_engines
@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("de", ["Seite 1 von 1", "1,5 Punkte", "Matrikelnummer", "„x“"]),
        ("fr", ["Page 1 sur 1", "1,5 point Find", "Réponse :", "« x »"]),
    ],
)
def test_the_paper_speaks_the_banks_language(make_bank, tmp_path, engine, language, phrases):
    questions = "- {id: a, type: numeric, points: 1.5, text: 'Find \"x\".', answer: 3}"
    print_bank(make_bank(questions, f"id: t\nlanguage: {language}"), tmp_path / "out", engine)
    printed = squeezed(text(tmp_path / "out/exam-01.pdf"))
    assert [phrase for phrase in phrases if squeezed(phrase) not in printed] == []


@both_engines
def test_styles_quantities_and_equation_numbers(make_bank, tmp_path, engine):
    bank = make_bank(
        r"""
        - id: q
          type: numeric
          text: |
            Above [%s]{.underline color=blue}\
            below H[2]{.sub}O [gone $x$]{.strike} \qty{4.7e-8}{\micro\farad}
            \begin{align} a &= bbbbbbbb \label{a} \\ c &= d \label{c} \end{align}

            ```python
            if x: print("a")  # done
            ```
          answer: 1
        """.replace("%s", "ruled " * 40 + "end")
    )
    print_bank(bank, tmp_path, engine)
    pdf = tmp_path / "exam-01.pdf"
    found = {word.text: word for word in words(pdf)}
    assert found["Above"].top < found["end"].top < found["below"].top
    assert min(word.right for word in found.values()) > 50
    assert found["(1)"].left == pytest.approx(found["(2)"].left, abs=0.1)
    assert squeezed("4.7×10⁻⁸µF") in squeezed(text(pdf)).replace("μ", "µ")
    assert squeezed('if x: print("a") # done') in squeezed(text(pdf))


@both_engines
def test_no_line_breaks_inside_a_quantity(make_bank, tmp_path, engine):
    quantity = r"\qty{1.25e-19}{kg.m/s}"
    prose = " ".join(f"{'i' * n} {quantity} and ${quantity}$" for n in range(1, 15))
    print_bank(
        make_bank(f"- {{id: q, type: numeric, text: '{prose}', answer: 1}}"), tmp_path, engine
    )
    lines = subprocess.check_output(
        ["pdftotext", "-layout", tmp_path / "exam-01.pdf", "-"]
    ).decode()
    counts = [(line.count("1.25"), line.count("m/s")) for line in lines.splitlines()]
    assert sum(numbers for numbers, _ in counts) == 28
    assert all(numbers == units for numbers, units in counts)
