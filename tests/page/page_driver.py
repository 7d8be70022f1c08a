"""Uses the practice page as a student does."""

import json
from fractions import Fraction

import pytest

in_both_browsers = pytest.mark.parametrize(
    "browser",
    [
        pytest.param("chromium", marks=pytest.mark.needs("chromium")),
        pytest.param("firefox", marks=pytest.mark.needs("firefox-esr")),
    ],
    indirect=True,
)
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}

# Works the controls from inside the page: the same events as a pointer gives, in far less time.
ANSWER = """plans => Object.entries(plans).forEach(([id, steps]) => {
  const card = document.querySelector(`.card[data-id="${id}"]`);
  const fields = card.querySelectorAll("[data-field]:not(.own *)");
  steps.forEach((step, at) => {
    if (step === null) return;
    const field = fields[at], box = field.querySelector("select, textarea, input:not([type])");
    if (box) {
      box.value = step;
      box.dispatchEvent(new Event("input", {bubbles: true}));
    } else if (field.matches("ol")) {
      field.querySelector('[data-step="1"]').click();
      step.forEach((wanted, place) => {
        const item = field.querySelector(`[data-item="${wanted}"]`);
        while (field.children[place] !== item) item.querySelector('[data-step="-1"]').click();
      });
    } else {
      for (const tick of step) field.querySelectorAll("label")[tick].click();
    }
  });
})"""


def save(root, questions):
    """In one step, so that a slow machine never shows half of the file."""
    (root / ".new").write_text(questions, encoding="utf-8")
    (root / ".new").replace(root / "questions.yaml")


class Practice:
    def __init__(self, page):
        self.page = page
        self.errors = []
        self.requests = []
        page.on("pageerror", lambda error: self.errors.append(error.message))
        page.on("request", lambda request: self.requests.append(request.url))

    def card(self, question_id):
        return self.page.locator(f'.card[data-id="{question_id}"]')

    def ids(self):
        return self.page.locator(".card").evaluate_all("cards => cards.map(c => c.dataset.id)")

    def press(self, name, question_id=None):
        within = self.card(question_id) if question_id else self.page
        within.get_by_role("button", name=name).last.click()

    def pick(self, question_id, text):
        self.card(question_id).locator("label", has_text=text).click()

    def type(self, question_id, text):
        box = self.card(question_id).locator("input")
        box.fill(text)
        box.press("Enter")

    def answer(self, plans):
        """For each id and each of its fields: a text, the positions to pick in order, or None."""
        self.page.evaluate(ANSWER, plans)

    def hand_in(self):
        self.page.click("#hand-in")
        self.page.click("#yes")

    def focused(self, property="textContent"):
        return self.page.evaluate("name => document.activeElement[name]", property)

    def is_in_view(self, selector):
        """Whether some of it is in the window, and not just under the bar."""
        return self.page.locator(selector).evaluate("""element => {
          const {top, bottom} = element.getBoundingClientRect();
          return top < innerHeight - 10 && bottom > byId("bar").offsetHeight + 10;
        }""")

    def written(self, question_id):
        boxes = self.card(question_id).locator("textarea, input:not([type])")
        return boxes.evaluate_all("boxes => boxes.map(box => box.value)")

    def load(self, path):
        """Returns what the page says to the file."""
        self.page.evaluate("() => document.getElementById('loaded').replaceChildren()")
        self.page.locator("#file").set_input_files(path)
        self.page.locator("#loaded:not(:empty)").wait_for()
        return self.text("#loaded")

    def download(self, path):
        with self.page.expect_download() as started:
            self.press("Download progress")
        assert started.value.suggested_filename == "progress.json"
        started.value.save_as(path)
        return json.loads(path.read_text("utf-8"))

    def is_closed(self, question_id):
        return self.card(question_id).locator(".outcome").is_visible()

    def earned(self, question_id):
        (mark,) = self._marks(question_id, ".outcome:not([hidden]) .result")
        return mark

    def earned_by_row(self, question_id):
        return self._marks(question_id, ".earned")

    def _marks(self, question_id, selector):
        script = "slots => slots.map(slot => slot.dataset.exact)"
        return list(map(Fraction, self.card(question_id).locator(selector).evaluate_all(script)))

    def text(self, selector="body"):
        """What can be seen."""
        return self.page.locator(selector).inner_text()

    def spoken(self):
        """Every node that Chromium offers a screen reader, as its role and name."""
        nodes = self.page.context.new_cdp_session(self.page).send("Accessibility.getFullAXTree")
        return [
            (node["role"]["value"], node.get("name", {}).get("value", "").strip())
            for node in nodes["nodes"]
            if not node["ignored"]
        ]
