// The running score: in all, by topic or section, and by concept.

const WEAKEST = 5;
const conceptNames = new Map(DATA.concepts);
const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

function tally(some) {
  const closed = holding() ? [] : some.filter((question) => question.closed);
  const earned = Exact.sum(closed.map((question) => question.earned));
  const most = Exact.sum(closed.map((question) => question.points));
  const done = holding() ? some.filter((question) => question.begun).length : closed.length;
  return { earned, most, done, count: some.length, share: earned.shareOf(most) };
}

/** As `tally`, but in an exam only a section's best count, and a bonus adds only to what is earned. */
function total(some) {
  if (!DATA.exam) return tally(some);
  const parts = DATA.exam.sections.map(({ choose, bonus }, at) => {
    const own = some.filter((question) => (question.groups[0] ?? 0) === at);
    const marks = own.map((question) => tally([question]).earned);
    marks.sort((a, b) => a.below(b) - b.below(a));
    const counted = (list) => list.slice(0, choose ?? Infinity);
    // Where students choose, all questions are worth the same, so any that are done will serve.
    const doneFirst = own.sort((a, b) => tally([b]).done - tally([a]).done);
    const isExtra = bonus && own.length < some.length;
    return { earned: Exact.sum(counted(marks)), asked: isExtra ? [] : counted(doneFirst) };
  });
  const earned = Exact.sum(parts.map((part) => part.earned));
  const score = tally(parts.flatMap((part) => part.asked));
  return { ...score, earned, share: earned.shareOf(score.most) };
}

/** Rounded down, so that 100% means everything. */
function percentage(share) {
  return percent.format(Math.floor(Math.round(share * 10000) / 100) / 100);
}

/** Green for points won, red for points lost, and grey for what is still to do. */
function paint(element, { done, count, share, most }) {
  element.style.setProperty("--done", count ? done / count : 0);
  element.style.setProperty("--won", count ? (done / count) * share : 0);
  element.classList.toggle("unmarked", !most.top);
}

function meter() {
  return make("span", { className: "meter" });
}

const groups = [{ name: "", parent: null }, ...DATA.groups].map((group, at) => ({
  ...group,
  index: at ? at - 1 : null,
  questions: at ? [] : questions,
}));
for (const question of questions) {
  for (const index of question.groups) groups[index + 1].questions.push(question);
}

function buildGroups() {
  const listed = DATA.exam ? groups.slice(1) : groups;
  for (const group of listed) {
    const name = make("span", { className: "name", innerHTML: group.name });
    if (group.index === null) name.textContent = say("all_topics");
    for (const math of all("math", name)) math.ariaLabel = spell(math);
    group.figure = make("span", { className: "quiet" });
    group.button = make("button", { onclick: () => choose(group.index) }, name, " ", group.figure, meter());
    group.children = make("ul");
    const parent = group.parent === null ? byId("groups") : groups[group.parent + 1].children;
    parent.append(make("li", {}, group.button, group.children));
  }
  byId("topics").hidden = !DATA.groups.length;
  if (DATA.exam) byId("topics-heading").textContent = say("sections");
}

function drawGroups() {
  const path = new Set();
  for (let at = view.group; at !== null; at = DATA.groups[at].parent) path.add(at);
  for (const group of groups.filter((candidate) => candidate.button)) {
    const score = total(group.questions);
    group.figure.textContent = score.most.top
      ? say("points_short", score)
      : `${holding() ? `${score.done} / ` : ""}${score.count}`;
    group.button.title = say("answered", score);
    group.button.setAttribute("aria-current", !DATA.exam && group.index === view.group);
    group.children.hidden = !path.has(group.index);
    paint(group.button, score);
  }
}

/** From closed questions alone: the concepts of an open one would hint at its answer. */
function drawConcepts() {
  const tested = new Map();
  for (const question of holding() ? [] : questions) {
    if (!question.closed || question.verdict === "pending") continue;
    for (const name of question.concepts) {
      if (!tested.has(name)) tested.set(name, []);
      tested.get(name).push(question);
    }
  }
  const weakest = [...tested]
    .map(([name, some]) => ({ name, ...tally(some) }))
    .filter((score) => score.earned.below(score.most))
    .sort((a, b) => a.share - b.share || b.count - a.count)
    .slice(0, WEAKEST);
  const rows = weakest.map((score) => {
    const name = make("span", { className: "name", innerHTML: conceptNames.get(score.name) });
    const figure = make("span", { className: "quiet" }, percentage(score.share));
    return enliven(make("li", {}, name, " ", figure));
  });
  byId("concepts").replaceChildren(...rows);
  byId("weakest").hidden = !rows.length;
}

function gradeText(score, pending) {
  const grades = DATA.exam?.grades ?? [];
  if (!grades.length || holding() || pending || score.done < score.count) return "";
  const reached = grades.find(([, least]) => !score.earned.below(Exact.of(least)));
  return reached ? say("grade", { grade: reached[0] }) : say("below", { grade: grades.at(-1)[0] });
}

function drawOverview() {
  const score = total(questions);
  const pending = holding() ? 0 : questions.filter((q) => q.verdict === "pending").length;
  const marked = Boolean(score.most.top);
  byId("total").textContent = marked ? say("score", score) : say("progress");
  byId("total").dataset.exact = score.earned;
  byId("brief").textContent = marked ? say("points_short", score) : `${score.done} / ${score.count}`;
  byId("answered").textContent = say("answered", score);
  byId("share").textContent = marked ? percentage(score.share) : "–";
  byId("ring").style.setProperty("--won", score.share);
  byId("grade").textContent = gradeText(score, pending);
  byId("pending").textContent = say("to_mark", { count: pending });
  byId("pending").hidden = !pending;
  byId("unsaved").hidden = !lasting.failed;
  byId("retry").hidden = Boolean(DATA.exam?.hold) || !inTopic().some((q) => q.missed);
  byId("finish").hidden = !holding();
  paint(byId("bar"), score);
  drawGroups();
  drawConcepts();
}
