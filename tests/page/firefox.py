"""Debian's Firefox, over WebDriver BiDi, with as much of Playwright's interface as the tests use.

Playwright itself sends commands that this Firefox does not know.
"""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

from websockets.sync.client import connect

SECONDS = 60
KEYS = {"Enter": "\ue007"}
FIND = """steps => steps.reduce((found, [selector, text, at]) => {
  const inner = selector ? found.flatMap(one => [...one.querySelectorAll(selector)]) : found;
  const has = one => one.checkVisibility() && one.textContent.includes(text);
  const matching = text ? inner.filter(has) : inner;
  return at === null ? matching : [matching.at(at)].filter(Boolean);
}, [document])"""
MIDDLE = """element => {
  element.scrollIntoView({block: "center"});
  const {x, y, width, height} = element.getBoundingClientRect();
  return {x: Math.round(x + width / 2), y: Math.round(y + height / 2)};
}"""


@contextmanager
def launch(profile):
    log = profile / "log.txt"
    # Off line, it calls none of Mozilla's services.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    options = ["--headless", "--remote-debugging-port", "0", "--profile", profile]
    with log.open("wb") as output:
        process = subprocess.Popen([shutil.which("firefox-esr"), *options], stderr=output)
    try:
        address = wait_for(lambda: re.search(r"ws://\S+", log.read_text("utf-8")))[0]
        with connect(f"{address}/session", max_size=None, proxy=None, ping_interval=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait()


def wait_for(find):
    end = time.monotonic() + SECONDS
    while not (found := find()):
        assert time.monotonic() < end, "Firefox took too long"
        time.sleep(0.05)
    return found


class Firefox:
    def __init__(self, socket):
        self.socket, self.ids, self.listeners = socket, count(), {}
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(SECONDS)))["type"] == "event":
            self._tell(message["params"])
        assert message["type"] == "success", message
        return message["result"]

    def _tell(self, event):
        tab = event.get("context") or event.get("source", {}).get("context")
        if "request" in event and (listener := self.listeners.get((tab, "request"))):
            listener(SimpleNamespace(url=event["request"]["url"]))
        if event.get("type") == "javascript" and event["level"] == "error":
            self.listeners.get((tab, "pageerror"), print)(SimpleNamespace(message=event["text"]))

    def new_context(self):
        own = self.send("browser.createUserContext")
        return SimpleNamespace(
            new_page=lambda: Page(self, self.send("browsingContext.create", type="tab", **own)),
            set_default_timeout=lambda _: None,
            close=lambda: self.send("browser.removeUserContext", **own),
        )


class Locator:
    def __init__(self, page, steps):
        self.page, self.steps = page, steps

    def locator(self, selector, has_text="", at=None):
        return Locator(self.page, [*self.steps, (selector, has_text, at)])

    def get_by_role(self, role, name):
        assert role == "button"
        return self.locator("button", name)

    @property
    def last(self):
        return self.locator("", at=-1)

    def all(self):
        return [self.locator("", at=at) for at in range(self.count())]

    def evaluate_all(self, function):
        return self.page.evaluate(f"steps => ({function})(({FIND})(steps))", self.steps)

    def evaluate(self, function):
        wait_for(self.count)
        return self.evaluate_all(f"([one]) => ({function})(one)")

    def count(self):
        return self.evaluate_all("found => found.length")

    def is_visible(self):
        return self.evaluate_all("([one]) => Boolean(one?.checkVisibility())")

    def wait_for(self):
        wait_for(self.is_visible)

    def inner_text(self):
        return self.evaluate("one => one.innerText")

    def bounding_box(self):
        return self.evaluate("one => one.getBoundingClientRect()")

    def click(self):
        self.wait_for()
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.page.act("pointer", [{"type": "pointerMove", **self.evaluate(MIDDLE)}, *press])

    def fill(self, text):
        self.evaluate("one => { one.focus(); one.select(); }")
        self.page.evaluate("text => document.execCommand('insertText', false, text)", text)

    def press(self, key):
        self.evaluate("one => one.focus()")
        self.page.act("key", [{"type": kind, "value": KEYS[key]} for kind in ("keyDown", "keyUp")])

    def set_input_files(self, path):
        finder = {"type": "css", "value": self.steps[-1][0]}
        (node,) = self.page.send("browsingContext.locateNodes", locator=finder)["nodes"]
        self.page.send("input.setFiles", element={"sharedId": node["sharedId"]}, files=[str(path)])


class Page:
    def __init__(self, browser, tab):
        self.browser, self.id = browser, tab["context"]

    def send(self, method, **params):
        return self.browser.send(method, context=self.id, **params)

    def on(self, event, listener):
        self.browser.listeners[self.id, event] = listener

    def goto(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", wait="complete")

    def act(self, device, actions):
        self.send("browsingContext.activate")
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", actions=[source])

    def evaluate(self, function, argument=None):
        call = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        outcome = self.browser.send(
            "script.evaluate", expression=call, target={"context": self.id}, awaitPromise=False
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def locator(self, selector, has_text=""):
        return Locator(self, []).locator(selector, has_text)

    def get_by_role(self, role, name):
        return Locator(self, []).get_by_role(role, name)

    def click(self, selector):
        self.locator(selector).click()

    def get_attribute(self, selector, name):
        return self.locator(selector).evaluate(f"one => one.getAttribute('{name}')")
