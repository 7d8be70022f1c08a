"""`qbank preview`."""

import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from page_driver import save

from qbank.cli.report import finding_text
from qbank.preview import server
from qbank.preview.lint_process import lint_while
from qbank.preview.site import Site
from qbank.preview.watch import saves, stamps

browser = pytest.mark.needs("chromium")
BANK = """\
- {id: public, type: short, text: Name a prime., answer: seven, solution: Any will do.}
- {id: rough, type: short, text: Rough words, answer: x, draft: true}
- {id: final, type: short, text: Guarded words, answer: x, secret: true}
"""


def get(url, path="/", **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def test_it_serves_the_page_and_nothing_else(preview, write_bank):
    url = preview(write_bank(BANK))
    assert urlsplit(url).hostname == "127.0.0.1"
    status, page = get(url)
    assert status == 200 and "Rough words" in page and "Guarded" not in page
    for path in ("/questions.yaml", "/../bank/qbank.yaml", "/index.html"):
        assert get(url, path)[0] == 404
    assert get(url, Host="localhost:9")[0] == 200
    for host in ("example.org", "localhost.example.org", ""):
        assert get(url, Host=host)[0] == get(url, "/state", Host=host)[0] == 403


def test_secret_questions_must_be_asked_for_and_then_need_the_whole_address(preview, write_bank):
    url = preview(write_bank(BANK), secret=True)
    path = urlsplit(url).path
    assert "Guarded words" in get(url, path)[1] and get(url, f"{path}state")[0] == 200
    assert get(url)[0] == get(url, "/state")[0] == 404


def shown_after(root, *saves):
    """All that the preview serves once lint has finished."""
    with closing(Site(root, False, finding_text)) as site:
        for questions in saves:
            save(root, questions)
            site.refresh()
        site._linter.submit(int).result()
        return site.state.page.decode() + str(site.state.news())


@pytest.mark.parametrize(
    "now",
    [
        BANK + "- {id: broken, type: short}",
        BANK.replace("answer: x, secret", "points: many, answer: x, secret"),
        "- id: final\n  type: short\n  answer: x\n  text: |\n    Guarded words\n    secret: true\n",
    ],
)
def test_a_question_that_was_public_keeps_its_new_secret(write_bank, now):
    before = BANK.replace("Guarded words, answer: x, secret: true", "Earlier words, answer: x")
    assert "Guarded" not in shown_after(write_bank(""), before, now)


def test_a_secret_question_leaves_a_page_that_is_out_of_date(write_bank):
    before = BANK.replace(", secret: true", "")
    assert "Guarded" not in shown_after(write_bank(""), before, BANK + "- {id: broken}")


def test_no_finding_names_a_secret_twin(write_bank):
    line = "- {{id: {}, type: short, text: Name the largest planet of the sun., answer: x}}\n"
    shown = shown_after(write_bank(""), line.format("guarded, secret: true") + line.format("b"))
    assert "questions.yaml:2 may be secret" in shown and "guarded" not in shown


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize("from_the_start", [False, True])
@pytest.mark.parametrize("slip", [r"Guarded $\frak$", "Guarded: {a"])
def test_findings_quote_a_secret_question_only_if_asked(write_bank, slip, from_the_start, secret):
    root = write_bank(BANK)
    with closing(Site(root, secret, finding_text)) as site:
        if not from_the_start:
            site.refresh()
        save(root, BANK.replace("Guarded words", slip))
        site.refresh()
        errors = "".join(row.text for row in site.state.findings if row.kind == "error")
    assert "questions.yaml:3" in errors
    assert ("Guarded" in errors) == secret


@pytest.mark.parametrize("flag", ["false", "No", "off"])
def test_a_file_that_denies_being_secret_shows_its_errors(write_bank, flag):
    broken = f"- {{id: a, type: short, text: Plain $\\frak$, answer: x, secret: {flag}}}"
    assert "Plain" in shown_after(write_bank(""), broken)


def test_lint_runs_apart_and_can_be_called_off(write_bank, monkeypatch):
    slip = "- {id: a, type: short, text: A, answer: x, points: many}"
    root = write_bank(slip, files={"pickle.py": "raise SystemExit('a bank never runs code')"})
    monkeypatch.chdir(root)
    assert [(f.id, f.span.text) for f in lint_while(lambda: True, root)] == [("a", "many")]
    assert lint_while(lambda: False, root) is None


def test_an_editor_gets_time_to_fill_the_file_it_has_emptied(write_bank):
    root = write_bank(BANK)
    path, known = root / "questions.yaml", stamps(root)
    path.write_bytes(b"")

    def wait(seconds):
        if seconds >= 0.5 and not path.read_bytes():
            save(root, BANK + "\n")

    next(saves(root, known, SimpleNamespace(wait=wait)))
    assert path.read_text(encoding="utf-8") == BANK + "\n"


def test_a_busy_port(qbank, preview, write_bank, monkeypatch):
    root = write_bank(BANK)
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        outcome = qbank("preview", "--bank", root, "--port", port)
        assert outcome.code == 1 and f"port {port} is in use" in outcome.err
        monkeypatch.setattr(server, "DEFAULT_PORT", port)
        url = preview(root, port=None)
        assert urlsplit(url).port != port and get(url)[0] == 200


def test_the_command_prints_its_address_and_stops_cleanly(write_bank):
    command = [sys.executable, "-m", "qbank", "preview", "--port", "0", "--bank", write_bank(BANK)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert get(process.stdout.readline().decode().strip())[0] == 200
        finally:
            process.send_signal(signal.SIGTERM)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0 or sys.platform == "win32"  # There, SIGTERM kills outright.


@browser
def test_ids_drafts_and_answers_are_at_hand(preview, write_bank, visit):
    shown = visit(preview(write_bank(BANK)))
    assert shown.card("rough").locator(".origin").inner_text().split() == [
        *("rough", "draft", "questions.yaml:2")
    ]
    assert "Secret questions left out: 1" in shown.text()
    assert "Any will do" not in shown.text()
    shown.page.check("#answers")
    shown.page.reload()
    assert "seven" in shown.text() and "Any will do" in shown.text()
    shown.page.fill("#search", "public")
    assert shown.ids() == ["public"]


@browser
def test_a_save_reloads_at_the_same_place_or_shows_findings(preview, write_bank, visit):
    question = "- {{id: q{0}, type: short, text: Say {0}., answer: x}}\n"
    bank = "".join(map(question.format, range(40)))
    root = write_bank(bank)
    shown = visit(preview(root))
    shown.press("Next")
    shown.card("q30").scroll_into_view_if_needed()
    top = shown.card("q30").bounding_box()["y"]

    save(root, bank.replace("Say 30", r"Say $\frak{1}{2}$"))
    assert "questions.yaml:31:" in shown.text("#findings pre.error")
    assert "Say 30" in shown.card("q30").inner_text()

    save(root, question.format(99) + bank.replace("Say 30", "Mended"))
    shown.page.get_by_text("Mended").wait_for()
    assert shown.card("q30").bounding_box()["y"] == pytest.approx(top, abs=1)
    assert shown.page.locator("#findings pre.error").count() == 0


@browser
def test_warnings_follow_the_page(preview, write_bank, visit):
    question = "- {{id: {}, type: short, text: Name the largest planet of the sun., answer: x}}\n"
    shown = visit(preview(write_bank(question.format("a") + question.format("b"))))
    assert "questions.yaml:2" in shown.page.locator("#findings pre.warning").last.text_content()


@browser
def test_a_stopped_question_shows_its_finding(preview, write_bank, visit):
    text = "What is <<n>> times g?"
    shown = visit(preview(write_bank(f"- {{id: g, type: numeric, text: '{text}', answer: 9.81}}")))
    assert "questions.yaml:1" in shown.card("g").locator(".stop").inner_text()
    assert "1 stopped question" in shown.text("#findings summary")


@browser
def test_it_starts_on_a_broken_bank_and_follows_figures(preview, write_bank, visit):
    bank = "- {id: a, type: short, text: '![A box](box.svg)', answer: x}"
    box = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
    root = write_bank(bank, "id: [")
    shown = visit(preview(root))
    assert "qbank.yaml" in shown.page.locator("#findings pre.error").first.inner_text()
    write_bank(bank)
    shown.page.locator("#findings pre.error", has_text="box.svg").wait_for()
    for width in (20, 300):
        (root / "box.svg").write_text(box.format(width), encoding="utf-8")
        shown.page.locator("img").first.wait_for()
        shown.page.wait_for_function("w => document.images[0]?.naturalWidth === w", arg=width)
