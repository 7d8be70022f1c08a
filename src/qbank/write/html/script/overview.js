// The running score: in all, by topic or section, and by concept.

const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** `tried` questions have a result. A held exam gives one to those that were not `done`, too. */
function tally(some) {
  const tried = holding() ? [] : some.filter((question) => question.result);
  const earned = Exact.sum(tried.map(({ result }) => result.earned));
  const most = Exact.sum(tried.map(({ points }) => points));
  const done = DATA.exam?.hold ? some.filter(({ attempt }) => attempt.begun).length : tried.length;
  return { earned, most, done, tried: tried.length, count: some.length, share: earned.shareOf(most) };
}

function inSection(some, at) {
  return some.filter((question) => (question.groups[0] ?? 0) === at);
}

/** As `tally`, but in an exam only a section's best count, and a bonus adds only to what is earned. */
function total(some) {
  if (!DATA.exam) return tally(some);
  const parts = DATA.exam.sections.map(({ choose, bonus }, at) => {
    const own = inSection(some, at);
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
function paint(element, { done, tried, count, share, most }) {
  const part = count ? Math.max(done, tried) / count : 0;
  element.style.setProperty("--done", part);
  element.style.setProperty("--won", part * share);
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
  for (const group of DATA.exam ? groups.slice(1) : groups) {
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

function gradeText(score, pending) {
  const grades = DATA.exam?.grades ?? [];
  if (!grades.length || holding() || pending || score.tried < score.count) return "";
  const reached = grades.find(([, least]) => !score.earned.below(Exact.of(least)));
  return reached ? say("grade", { grade: reached[0] }) : say("below", { grade: grades.at(-1)[0] });
}

function drawOverview() {
  const score = total(questions);
  const pending = holding() ? 0 : questions.filter((question) => question.pending).length;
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
  byId("to-mark").hidden = !pending && view.status !== "pending";
  byId("finish").hidden = !holding();
  paint(byId("bar"), score);
  drawGroups();
  drawStudy();
  drawTimer();
}
