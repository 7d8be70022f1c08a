// Which questions are on the screen. Only those are built, so a large bank opens at once.

const PAGE_SIZE = DATA.exam ? Infinity : 20;
/** A `round` holds the ids that Practise picked. */
const WHOLE = { group: null, status: "all", search: "", concept: "", round: null };
const view = { ...WHOLE, first: 0 };
/** Fixed until the filter changes, so that a question does not vanish on being answered. */
let chosen = [];
let cards = [];

const STATUSES = {
  all: () => true,
  open: (question) => !question.closed || question.pending,
  missed: (question) => question.missed,
  pending: (question) => question.pending,
};

function inTopic() {
  return groups[view.group === null ? 0 : view.group + 1].questions;
}

/** Without the differences that a student would not think of typing. */
function searchForm(text) {
  const bare = withoutLookAlikes(text).normalize("NFKD").replace(/\p{M}/gu, "");
  return bare.toLowerCase().replace(/[\s_\p{Pd}]+/gu, " ");
}

/** Its topics and concepts, and what the student can see before answering. */
function searchable(question) {
  const { version } = question.attempt;
  if (version.searchable === undefined) {
    const topics = question.groups.map((at) => DATA.groups[at].name).join(" ");
    const { content } = make("template", { innerHTML: `${topics} ${version.front}` });
    for (const feedback of all(".after", content)) feedback.remove();
    const texts = [question.number, content.textContent, question.concepts, question.note];
    version.searchable = searchForm(texts.join(" "));
  }
  return version.searchable;
}

function select() {
  const terms = view.search.split(/\s+/).filter(Boolean).map(searchForm);
  const withId = (id) => questions.filter((question) => question.id === id);
  chosen = (view.round?.flatMap(withId) ?? inTopic())
    .filter(STATUSES[view.status])
    .filter((question) => !view.concept || tests(question, view.concept))
    .filter((question) => terms.every((term) => searchable(question).includes(term)));
}

function filter(changes) {
  Object.assign(view, changes, { first: 0 });
  select();
  drawList();
  announce(chosen.length ? byId("range").textContent : byId("empty").textContent);
}

function drawList() {
  cards = chosen.slice(view.first, view.first + PAGE_SIZE).map((question) => new Card(question));
  const shown = [];
  let section;
  for (const card of cards) {
    const [top] = card.question.groups;
    if (top !== section && !view.round) {
      const head = make("div", { className: "section", innerHTML: DATA.groups[top].head });
      shown.push(enliven(Object.assign(head, { id: `section-${top}`, tabIndex: -1 })));
    }
    section = top;
    shown.push(card.form);
  }
  byId("list").replaceChildren(...shown);
  const last = view.first + cards.length;
  byId("range").textContent = say("range", { first: view.first + 1, last, count: chosen.length });
  byId("previous").disabled = !view.first;
  byId("next").disabled = last >= chosen.length;
  byId("pages").hidden = chosen.length <= PAGE_SIZE;
  byId("empty").hidden = Boolean(chosen.length);
  byId("empty").textContent = (view.round?.length === 0 && nothingDue()) || say("empty");
  byId("subset").hidden = !view.round && !view.concept;
  byId("subset-name").textContent = view.concept || say("due");
  byId("practise-more").hidden = !view.round?.length;
  byId("tools").hidden = Boolean(DATA.exam) && view.status === "all";
  byId("status").querySelector(`[value=${view.status}]`).checked = true;
  byId("search").value = view.search;
  byId("search").hidden = Boolean(DATA.exam);
  drawOverview();
}

function toTop() {
  openMenu(false);
  byId("list").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function turn(step) {
  view.first = Math.max(0, view.first + step * PAGE_SIZE);
  drawList();
  toTop();
}

/** A topic is a filter; an exam's section is a place to go to. */
function choose(group) {
  showOnly(DATA.exam ? {} : { group, status: view.status });
  if (!DATA.exam) return;
  byId(`section-${group}`)?.scrollIntoView();
  byId(`section-${group}`)?.focus({ preventScroll: true });
}

/** Shows a subset of all the questions, from its top. */
function showOnly(subset) {
  filter({ ...WHOLE, ...subset });
  toTop();
}

function goTo(card) {
  card.form.scrollIntoView({ block: "start" });
  card.find("h3").focus({ preventScroll: true });
}

/** To the next question that needs the student, or else to what follows the list. */
function goOn(card) {
  const later = cards.slice(cards.indexOf(card) + 1);
  const next = later.find(({ question }) => STATUSES.open(question)) ?? later[0];
  if (next) goTo(next);
  else if (!byId("next").disabled) turn(1);
  else if (view.round) byId("practise-more").focus();
  else toTop();
}
