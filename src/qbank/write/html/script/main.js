// The page's own buttons.

function confirmThen(text, label, action) {
  byId("confirm-text").textContent = text;
  byId("yes").textContent = label;
  byId("yes").onclick = () => {
    byId("confirm").close();
    action();
  };
  byId("confirm").showModal();
}

/** On a phone the overview covers the questions. */
function openMenu(open) {
  byId("menu").setAttribute("aria-expanded", open);
  document.body.classList.toggle("menu-open", open);
  document.querySelector("main").inert = open;
}

function retryMissed() {
  for (const question of inTopic()) if (question.missed) question.reopen();
  filter({ status: "missed", search: "" });
  toTop();
}

function reset() {
  confirmThen(say("reset_sure"), say("reset"), () => {
    for (const question of questions) question.forget();
    filter(WHOLE);
    toTop();
  });
}

function handIn() {
  if (cards.some((card) => card.sendBack())) return;
  const count = questions.filter((question) => question.gaps).length;
  const unfinished = count ? `${say("unfinished", { count })} ` : "";
  confirmThen(unfinished + say("hand_in_sure"), say("hand_in"), () => {
    for (const question of questions) question.close("checked");
    drawList();
    toTop();
    openMenu(byId("menu").offsetParent !== null);
    byId("score").focus();
  });
}

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = theme;
  const dark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  byId("theme").setAttribute("aria-pressed", dark);
  byId("theme").onclick = () => {
    lasting.set("theme", dark ? "light" : "dark");
    setTheme(dark ? "light" : "dark");
  };
}

/** Without this, a second tab would overwrite the answers given in the first. */
function followOtherTab({ key }) {
  const wasHolding = holding();
  const question = questions.find((candidate) => lasting.key(candidate.slot) === key);
  if (!question) return;
  question.load();
  if (holding() !== wasHolding) return drawList();
  cards.find((card) => card.question === question)?.draw();
  drawOverview();
}

function start() {
  history.scrollRestoration = "manual";
  setTheme(lasting.get("theme"));
  byId("intro").innerHTML = DATA.intro;
  enliven(byId("intro"));
  const clicks = {
    skip: toTop,
    menu: () => openMenu(!document.body.classList.contains("menu-open")),
    retry: retryMissed,
    reset,
    previous: () => turn(-1),
    next: () => turn(1),
    "hand-in": handIn,
    no: () => byId("confirm").close(),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  byId("status").onchange = ({ target }) => filter({ status: target.value });
  byId("search").oninput = ({ target }) => filter({ search: target.value });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !document.body.classList.contains("menu-open")) return;
    openMenu(false);
    byId("menu").focus();
  });
  addEventListener("resize", () => byId("menu").offsetParent || openMenu(false));
  addEventListener("storage", followOtherTab);
  addEventListener("pagehide", rememberPlace);
  document.addEventListener("visibilitychange", rememberPlace);
  buildGroups();
  returnToPlace();
}
