// The page's own buttons.

function confirmThen(label, action, ...text) {
  byId("confirm-text").replaceChildren(...text);
  byId("yes").textContent = label;
  byId("yes").onclick = () => {
    byId("confirm").close();
    action();
  };
  byId("confirm").showModal();
  byId("no").focus();
}

/** On a phone the overview covers the questions. */
function openMenu(open) {
  byId("menu").setAttribute("aria-expanded", open);
  document.body.classList.toggle("menu-open", open);
  document.querySelector("main").inert = open;
}

function reset() {
  const forget = () => {
    for (const question of questions) question.forget();
    setStart(0);
    showOnly({});
  };
  confirmThen(say("reset"), forget, say("reset_sure"));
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
    practise,
    "practise-more": practise,
    retry: retryMissed,
    pending: () => showOnly({ status: "pending" }),
    "show-all": () => showOnly({}),
    download,
    load: () => byId("file").click(),
    "start-timer": () => {
      startTimer();
      goTo(cards[0]);
    },
    reset,
    previous: () => turn(-1),
    next: () => turn(1),
    "hand-in": handIn,
    no: () => byId("confirm").close(),
  };
  for (const [id, action] of Object.entries(clicks)) byId(id).onclick = action;
  byId("status").onchange = ({ target }) => filter({ status: target.value });
  byId("search").oninput = ({ target }) => filter({ ...WHOLE, search: target.value });
  byId("file").onchange = upload;
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !document.body.classList.contains("menu-open")) return;
    openMenu(false);
    byId("menu").focus();
  });
  phone.onchange = () => {
    openMenu(false);
    placeStudy();
  };
  addEventListener("storage", followOtherTab);
  addEventListener("pagehide", rememberPlace);
  document.addEventListener("visibilitychange", rememberPlace);
  if (DATA.exam?.hold) setInterval(drawTimer, 500);
  placeStudy();
  buildGroups();
  returnToPlace();
}
