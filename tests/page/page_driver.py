"""Uses the practice page as a student does."""

from fractions import Fraction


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

    def is_closed(self, question_id):
        return self.card(question_id).locator(".outcome").is_visible()

    def earned(self, question_id):
        assert self.is_closed(question_id)
        return Fraction(self.card(question_id).locator(".result").get_attribute("data-exact"))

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
