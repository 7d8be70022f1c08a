// Going through the tasks by keyboard, and saving each decision.

import { choices, crops, element, guideOf, isAboutName, suggestions, typing } from "./views.js";

const STAGES = {
  page: "Whose page?",
  row: "Doubtful rows",
  written: "Written answers",
  name: "Check names",
};
const byId = (id) => document.getElementById(id);
const isSame = (one, other) => one?.page === other?.page && one?.row === other?.row;
const isWaiting = (task) => !task.decision && task.stage !== "name";

let state, current, chosen, isWhole = false;
let saving = Promise.resolve(), unsaved = 0, isStale = false;

async function ask(decision) {
  const options = decision && { method: "POST", body: JSON.stringify(decision) };
  const answer = await fetch(unsaved > 1 ? "tasks?more" : "tasks", options).then((reply) => reply.json()).catch(() => ({
    error: "qbank review has stopped. Start it again, and open the address that it prints.",
  }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

function complain(message) {
  byId("error").textContent = message;
  byId("error").hidden = !message;
}

/** The first task after `task` that has no decision. Names are checked only once they are begun. */
function following(task) {
  const { tasks } = state, at = tasks.indexOf(task);
  const later = [...tasks.slice(at + 1), ...tasks.slice(0, at + 1)];
  if (task?.stage === "name" && tasks[at + 1]) return tasks[at + 1];
  return later.find(isWaiting);
}

function decide(what, value) {
  const task = current, before = task.decision;
  isStale ||= isAboutName(task) && (task.stage === "page" || what !== "student" || value !== task.student);
  task.decision = what === "undecided" ? null : { what, value };
  unsaved++;
  complain("");
  // The next task shows at once, and the page comes back to this one if it can't be saved.
  saving = saving.then(async () => {
    try {
      await ask([task.page, task.row, what, value]);
    } catch (error) {
      task.decision = before;
      complain(`Not saved: ${error.message}`);
      show(task);
    }
    if (isStale && unsaved === 1) await load();
    unsaved--;
    showProgress();
  });
  show(what === "undecided" ? task : following(task));
}

/** Giving a page to another student changes other tasks too. */
async function load() {
  const fresh = await ask().catch((error) => complain(error.message));
  // It lacks any decision that was made meanwhile, whose saving will load again.
  if (!fresh || unsaved > 1) return;
  [state, isStale] = [fresh, false];
  byId("exam").textContent = state.exam;
  const same = state.tasks.find((task) => isSame(task, current) && task.stage === current.stage);
  const box = byId("typed"), hadFocus = box === document.activeElement;
  show(same ?? following(), same && hadFocus ? box.value : undefined);
}

function button(isCurrent, action, ...content) {
  const made = element("button", { type: "button", "aria-current": isCurrent }, ...content);
  made.addEventListener("click", action);
  return made;
}

function showProgress() {
  byId("stages").replaceChildren(...Object.entries(STAGES).flatMap(([stage, title]) => {
    const tasks = state.tasks.filter((task) => task.stage === stage);
    const open = tasks.filter((task) => !task.decision);
    const text = `${title} ${tasks.length - open.length}/${tasks.length}`;
    return tasks.length ? button(stage === current?.stage, () => show(open[0] ?? tasks[0]), text) : [];
  }));
  const left = state.tasks.filter(isWaiting).length;
  byId("status").textContent = unsaved ? "Saving…" : `${left || "Nothing"} left · all saved`;
}

function show(task, typed) {
  current = task;
  showProgress();
  byId("scan").replaceChildren(...(task ? crops(state, task, isWhole) : []));
  byId("panel").replaceChildren(...(task ? panel(task) : ending()).filter(Boolean));
  if (!task) return;
  byId("typed").value = typed ?? "";
  if (isAboutName(task)) suggest();
  if (typed !== undefined || typing(state, task).isFirst) byId("typed").focus();
  const next = following(task);
  if (next) new Image().src = `${next.page}.jpg`;
}

function ending() {
  const names = state.tasks.find((task) => task.stage === "name" && !task.decision);
  return [
    element("h2", {}, "Nothing is left to decide"),
    element("p", {}, "Stop qbank review with Ctrl-C, and run qbank mark."),
    names && element("p", {}, "A wrong cross can give another student's number. To compare each "
      + "written name with the number that was crossed, press Enter."),
  ];
}

function panel(task) {
  const { decision } = task, variant = state.sheets[task.sheet].variant;
  const guide = task.stage === "written" && guideOf(state, task);
  const title = isAboutName(task) ? STAGES[task.stage] : `${task.row}${guide ? ` · ${guide.question}` : ""}`;
  const doubt = task.doubt && `${task.doubt[0].toUpperCase()}${task.doubt.slice(1)}.`;
  const decided = decision && {
    ignore: "set aside", points: `${decision.value} points`,
  }[decision.what];
  return [
    element("h2", {}, title),
    element("p", { class: "quiet" }, `Student ${task.student || "?"} · variant ${variant} · ${task.source}`),
    guide && element("p", {}, guide.text),
    guide && element("ul", { class: "key" }, ...guide.key.map((line) => element("li", {}, line))),
    (!guide || !byId("scan").firstChild) && element("p", {}, doubt),
    task.rivals.length > 0 && element("p", {}, "Give the page on the left to another student, or set it aside."),
    decision && element("p", { class: "decided" }, `Decided: ${decided ?? (decision.value || "no answer")}`),
    element("input", { id: "typed", autocomplete: "off", "aria-label": typing(state, task).hint, placeholder: typing(state, task).hint }),
    isAboutName(task) && element("div", { id: "names", class: "choices names" }),
    element("div", { class: "choices" }, ...choices(state, task).map(({ key, text, what, value }) =>
      button(false, () => decide(what, value), element("kbd", {}, key), text && ` ${text}`))),
  ];
}

/** Only a number that is in no doubt, or what is typed, is chosen without an arrow key. */
function suggest(step) {
  const typed = byId("typed").value.trim(), found = suggestions(state, current, typed);
  const first = typed ? 0 : found.findIndex(({ id }) => id === current.student && !current.doubt);
  const at = step ? Math.max(0, found.findIndex(({ id }) => id === chosen) + step) % found.length : first;
  chosen = found[at]?.id;
  byId("names").replaceChildren(...found.map(({ id, text }) =>
    button(id === chosen, () => decide("student", id), id === chosen && element("kbd", {}, "Enter"), ` ${text}`)));
}

function move(step, byGroup) {
  const { tasks } = state;
  const group = (task) => task && (task.stage === "written" ? guideOf(state, task).question : task.stage);
  let at = (current ? tasks.indexOf(current) : tasks.length) + step;
  while (byGroup && tasks[at] && group(tasks[at]) === group(current)) at += step;
  while (byGroup && tasks[at] && group(tasks[at - 1]) === group(tasks[at])) at--;
  if (at >= 0) show(tasks[at] ?? following());
}

/** What a key does just now, if anything. */
function action({ key, target, repeat }) {
  const isTyping = target.id === "typed", typed = isTyping ? target.value : "";
  const step = { ArrowLeft: -1, ArrowRight: 1, PageUp: -1, PageDown: 1 }[key];
  if (step && !typed) return () => move(step, key.startsWith("Page"));
  if (target.tagName === "BUTTON" && ["Enter", " "].includes(key)) return null;
  if (!current) {
    return key === "Enter" && (() => show(state.tasks.find((task) => !task.decision)));
  }
  if (isAboutName(current) && ["ArrowUp", "ArrowDown"].includes(key)) {
    return () => suggest(key === "ArrowUp" ? -1 : 1);
  }
  // A key that is held down must not decide a whole class.
  if (repeat) return null;
  if (key === "Escape") return () => show(current);
  if (key === "Enter" && isAboutName(current)) return () => chosen && decide("student", chosen);
  if (key === "Enter" && typed) return () => decide(typing(state, current).what, typed);
  const commands = ["!", "*", "Enter", "Backspace", typing(state, current).alsoKey];
  if (typed || (isTyping && !commands.includes(key))) return null;
  if (key === "*") return () => { isWhole = !isWhole; show(current); };
  if (key === "/") return () => byId("typed").focus();
  if (key === "Backspace") return current.decision && (() => decide("undecided", ""));
  const choice = choices(state, current).find((one) => one.key.toLowerCase() === key.toLowerCase());
  return choice && (() => decide(choice.what, choice.value));
}

addEventListener("keydown", (event) => {
  const act = state && !(event.ctrlKey || event.metaKey || event.altKey) && action(event);
  if (!act) return;
  event.preventDefault();
  act();
});
addEventListener("input", () => isAboutName(current) && suggest());
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
load();
