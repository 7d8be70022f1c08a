"""`qbank preview`."""

import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

import pytest

from qbank.cli.report import finding_text
from qbank.preview import server
from qbank.preview.session import serving
from qbank.preview.site import Site

browser = pytest.mark.needs("chromium")
BANK = """\
- {id: public, type: short, text: Name a prime., answer: seven, solution: Any will do.}
- {id: rough, type: short, text: Rough words, answer: x, draft: true}
- {id: final, type: short, text: Guarded words, answer: x, secret: true}
"""


@pytest.fixture
def preview():
    with ExitStack() as running:

        def start(root, secret=False, port=0):
            session = running.enter_context(serving(root, port, secret, finding_text))
            watcher = Thread(target=session.follow)
            watcher.start()
            running.callback(watcher.join)
            running.callback(session.stop.set)
            return session.url

        yield start


def get(url, path="/", **headers):
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=20)) as connection:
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


def test_secret_questions_must_be_asked_for(preview, write_bank):
    assert "Guarded words" in get(preview(write_bank(BANK), secret=True))[1]


def test_findings_do_not_quote_a_secret_question(write_bank):
    with closing(Site(write_bank(BANK), False, finding_text)) as site:
        site.refresh()
        write_bank(BANK.replace("Guarded words", r"Guarded $\frak$"))
        site.refresh()
        errors = [text for severity, text in site.state.findings if severity == "error"]
    assert len(errors) == 1 and "final" in errors[0] and "Guarded" not in errors[0]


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
        assert b"Traceback" not in process.communicate(timeout=20)[1]
    assert process.returncode == 0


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
    shown = visit(preview(write_bank(bank)))
    shown.press("Next")
    shown.card("q30").scroll_into_view_if_needed()
    top = shown.card("q30").bounding_box()["y"]

    write_bank(bank.replace("Say 30", r"Say $\frak{1}{2}$"))
    assert "questions.yaml:31:" in shown.text("#findings pre.error")
    assert "Say 30" in shown.card("q30").inner_text()

    write_bank(question.format(99) + bank.replace("Say 30", "Mended"))
    shown.page.get_by_text("Mended").wait_for()
    assert shown.card("q30").bounding_box()["y"] == pytest.approx(top, abs=1)
    assert shown.page.locator("#findings pre.error").count() == 0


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
