// What the preview adds to the practice page. Like the command line, it speaks English.

const ASK_EVERY = 40;
const ASK_WHILE_STOPPED = 1000;

const notes = new Map(LIVE.notes.map((note) => [note[0], note]));
for (const question of questions) question.note = notes.get(question.id);
let stops = [];
author.answers = thisTab.get("answers") ?? false;
author.decorate = ({ form, question }) => {
  const [id, place, history, ...flags] = question.note;
  const badges = flags.map((flag) => make("b", { className: "flag" }, flag));
  form.prepend(make("p", { className: "origin" }, make("code", {}, id), ...badges, history, make("span", {}, place)));
  showStops({ form, question });
};

function showStops({ form, question }) {
  for (const old of all(".stop", form)) old.remove();
  const own = stops.filter(({ id }) => id === question.id);
  form.querySelector(".origin").after(...own.map(({ text }) => make("pre", { className: "stop" }, text)));
}

/** A broken draft leaves the page. When it is back, so is the place where it was in view. */
function keepPlace() {
  const isMissing = ({ id }) => !notes.has(id);
  const lost = thisTab.get("lost");
  if (lost && !lost.seen.some(isMissing)) {
    thisTab.set("position", lost);
    thisTab.remove("lost");
  }
  const place = thisTab.get("position");
  if (place?.seen.some(isMissing)) thisTab.set("lost", place);
  // An edit drops the saved answer, but its author is still looking at the solution.
  for (const { id, closed } of listed(place?.seen)) {
    const question = questions.find((candidate) => candidate.id === id);
    if (closed && question && !question.record) question.close("shown");
  }
}

function addAnswerSwitch() {
  const box = make("input", { type: "checkbox", id: "answers", checked: author.answers });
  box.onchange = () => {
    rememberPlace();
    author.answers = box.checked;
    thisTab.set("answers", box.checked);
    returnToPlace();
  };
  byId("name").after(make("label", { className: "switch" }, box, "Answers"));
}

const report = make("details", { id: "findings", hidden: true });

function showReport(severity, summary, findings = []) {
  const wasBroken = report.dataset.severity === "error";
  if ((severity === "error") !== wasBroken) report.open = !wasBroken;
  report.dataset.severity = severity;
  report.hidden = !summary;
  const rows = findings.map(({ kind, text }) => make("pre", { className: kind }, text));
  report.replaceChildren(make("summary", {}, summary), ...rows);
  announce(summary);
}

function showFindings(findings) {
  const counted = (count, noun) => (count ? `${count} ${noun}${count === 1 ? "" : "s"}` : "");
  const ofKind = (wanted) => findings.filter(({ kind }) => kind === wanted);
  const errors = ofKind("error").length;
  stops = ofKind("stop");
  cards.forEach(showStops);
  const stopped = new Set(stops.map(({ id, text }) => id ?? text)).size;
  const counts = [
    counted(errors, "error"),
    counted(stopped, "stopped question"),
    counted(ofKind("warning").length, "warning"),
  ];
  const summary = counts.filter(Boolean).join(", ") + (errors ? ". The page may be out of date." : "");
  showReport(errors ? "error" : "warning", summary, findings);
}

async function follow(seen) {
  try {
    const news = await (await fetch(`state?${seen}`)).json();
    if (news.version && news.version !== LIVE.version) return location.reload();
    if (news.findings) showFindings(news.findings);
    setTimeout(follow, ASK_EVERY, news.stamp ?? seen);
  } catch {
    showReport("warning", "qbank preview has stopped. The page returns when it is started again.");
    setTimeout(follow, ASK_WHILE_STOPPED, "");
  }
}

keepPlace();
addAnswerSwitch();
document.body.append(report);
byId("search").placeholder = "Text, id or file";
if (LIVE.withheld) {
  const hint = `Secret questions left out: ${LIVE.withheld}. To see them, add --secret.`;
  byId("intro").after(make("p", { id: "withheld", className: "hint" }, hint));
}
follow("");
