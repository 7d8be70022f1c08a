// Which questions are on the screen. Only those are built, so a large bank opens at once.

const PAGE_SIZE = DATA.exam ? Infinity : 20;
const WHOLE = { group: null, status: "all", search: "" };
const view = { ...WHOLE, first: 0 };
/** Fixed until the filter changes, so that a question does not vanish on being answered. */
let chosen = [];
let cards = [];

const STATUSES = {
  all: () => true,
  open: (question) => !question.closed,
  missed: (question) => (question.closed ? question.missed : question.retried),
};

function inTopic() {
  return groups[view.group === null ? 0 : view.group + 1].questions;
}

/** What the student can see before answering, and nothing else. */
function searchable(question) {
  if (question.version.searchable === undefined) {
    const { content } = make("template", { innerHTML: question.version.front });
    for (const feedback of all(".after", content)) feedback.remove();
    question.version.searchable = `${content.textContent} ${question.note ?? ""}`.toLowerCase();
  }
  return question.version.searchable;
}

function select() {
  const terms = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  chosen = inTopic()
    .filter(STATUSES[view.status])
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
    if (top !== section) {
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
  view.first += step * PAGE_SIZE;
  drawList();
  toTop();
}

/** A topic is a filter; an exam's section is a place to go to. */
function choose(group) {
  filter(DATA.exam ? WHOLE : { group });
  toTop();
  if (!DATA.exam) return;
  byId(`section-${group}`)?.scrollIntoView();
  byId(`section-${group}`)?.focus({ preventScroll: true });
}

/** By question and not by pixel, since what stands above it may have changed by the next visit. */
function rememberPlace() {
  const edge = byId("bar").offsetHeight;
  const card = cards.find(({ form }) => form.getBoundingClientRect().bottom > edge);
  thisTab.set("place", {
    view: { ...view, group: groupPath(view.group) },
    id: card?.question.id,
    position: chosen.indexOf(card?.question),
    top: scrollY ? card?.form.getBoundingClientRect().top : null,
  });
}

function groupPath(index) {
  return index === null ? "" : `${groupPath(DATA.groups[index].parent)}/${DATA.groups[index].name}`;
}

async function returnToPlace() {
  const place = thisTab.get("place");
  if (place) {
    const group = groups.find(({ index }) => groupPath(index) === place.view.group);
    Object.assign(view, place.view, { group: group?.index ?? null });
  }
  select();
  let at = chosen.findIndex((question) => question.id === place?.id);
  if (at < 0) at = Math.max(0, Math.min(place?.position ?? 0, chosen.length - 1));
  view.first = at - (at % PAGE_SIZE);
  drawList();
  const form = cards[at - view.first]?.form;
  if (!form || place?.top == null) return;
  const align = () => scrollBy(0, form.getBoundingClientRect().top - place.top);
  align();
  await Promise.allSettled([document.fonts.ready, ...all("img").map((image) => image.decode())]);
  align();
}
