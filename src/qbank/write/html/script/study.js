// What to work on next: weak concepts, misses, and what is due.

const WEAKEST = 5;
const ROUND_SIZE = 10;

function tests(question, concept) {
  return question.concepts.some((name) => name.toLowerCase() === concept.toLowerCase());
}

/** Those whose points are known. The concepts of an open question would hint at its answer. */
function marked() {
  return holding() ? [] : questions.filter(({ result }) => result && result.verdict !== "pending");
}

/** A concept gets the points of the parts that test it. */
function conceptScores() {
  const scores = new Map();
  for (const { result } of marked()) {
    for (const [name, own] of Object.entries(result.version.concepts)) {
      const tested = (_, at) => own.includes(at);
      const score = scores.get(name.toLowerCase()) ?? { name, earned: ZERO, most: ZERO };
      score.earned = score.earned.plus(Exact.sum(result.marks.filter(tested)));
      score.most = score.most.plus(pointsOf(result.fields.filter(tested)));
      scores.set(name.toLowerCase(), score);
    }
  }
  return [...scores.values()];
}

function weakest() {
  return conceptScores()
    .filter(({ earned, most }) => earned.below(most))
    .map((score) => ({ ...score, share: score.earned.shareOf(score.most) }))
    .sort((a, b) => a.share - b.share || a.most.below(b.most) - b.most.below(a.most))
    .slice(0, WEAKEST);
}

function drawStudy() {
  const rows = weakest().map(({ name, share }) => {
    const figure = make("span", { className: "quiet" }, percentage(share));
    const button = make("button", { onclick: () => showOnly({ concept: name }) }, name, " ", figure);
    return make("li", {}, button);
  });
  byId("concepts").replaceChildren(...rows);
  byId("weakest").hidden = !rows.length;
  byId("practise").hidden = Boolean(DATA.exam);
  byId("retry").hidden = Boolean(DATA.exam?.hold) || !inTopic().some((question) => question.missed);
}

/** On a phone the overview is folded away, and these must stay in view. */
function placeStudy() {
  byId(phone.matches ? "intro" : "pending").after(byId("study"));
}

function isDue({ result, pending }) {
  return !pending && (result?.verdict !== "right" || result.dueAt <= Date.now());
}

/** Misses, weak concepts, repeats, new ones. In each, short questions first and topics by turns. */
function pickRound() {
  const weak = weakest();
  const turns = new Map();
  const ranked = inTopic().filter(isDue).map((question) => {
    const isWeak = weak.some(({ name }) => tests(question, name));
    const urgency = [question.missed, isWeak, question.result, true].findIndex(Boolean);
    const queue = `${urgency} ${question.isLong} ${question.groups[0]}`;
    turns.set(queue, (turns.get(queue) ?? 0) + 1);
    return { question, urgency, isLong: question.isLong, turn: turns.get(queue) };
  });
  ranked.sort((a, b) => a.urgency - b.urgency || a.isLong - b.isLong || a.turn - b.turn);
  return ranked.slice(0, ROUND_SIZE).map(({ question }) => question);
}

function practise() {
  const round = pickRound();
  for (const question of round) if (question.closed) question.reopen();
  showOnly({ group: view.group, round: round.map(({ id }) => id) });
}

function nothingDue() {
  const resting = inTopic().filter(({ result }) => result?.verdict === "right");
  const next = Math.min(...resting.map(({ result }) => result.dueAt));
  if (!resting.length || next <= Date.now()) return "";
  const date = new Date(next).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  return say("nothing_due", { date });
}

function retryMissed() {
  for (const question of inTopic()) if (question.closed && question.missed) question.reopen();
  showOnly({ group: view.group, status: "missed" });
}
