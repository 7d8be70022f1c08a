// What the student has done with each question, kept in the browser.

/** A browser may refuse storage; the page then works until it is closed. */
class Shelf {
  constructor(area) {
    this.area = area;
    this.failed = false;
  }

  key(name) {
    return `qbank/${DATA.scope}/${name}`;
  }

  attempt(action) {
    try {
      return action(window[this.area]);
    } catch {
      this.failed = true;
      return null;
    }
  }

  get(name) {
    return this.attempt((area) => JSON.parse(area.getItem(this.key(name))));
  }

  set(name, value) {
    this.attempt((area) => area.setItem(this.key(name), JSON.stringify(value)));
  }

  remove(name) {
    this.attempt((area) => area.removeItem(this.key(name)));
  }
}

const lasting = new Shelf("localStorage");
const thisTab = new Shelf("sessionStorage");

/** Its `state` is "open", "checked" or, if the student asked for the answer, "shown". */
class Question {
  constructor(card) {
    Object.assign(this, card);
    this.points = Exact.of(card.points);
    this.slot = `question/${card.id}`;
    this.load();
  }

  load() {
    const saved = lasting.get(this.slot);
    const version = this.versions.find((candidate) => candidate.prints.includes(saved?.print));
    this.begin(version ?? this.versions[0]);
    if (!version) return;
    [this.state, this.responses, this.retried] = saved.work;
    if (saved.print !== version.prints[0]) this.save();
  }

  begin(version) {
    this.version = version;
    this.state = "open";
    this.responses = [];
    this.retried = false;
    this.marked = null;
  }

  save() {
    this.marked = null;
    const work = [this.state, this.responses, this.retried];
    lasting.set(this.slot, { print: this.version.prints[0], work });
  }

  respond(at, response) {
    this.responses[at] = response;
    this.save();
  }

  close(state) {
    this.state = state;
    this.save();
  }

  /** With the next set of numbers, if there are several. */
  reopen() {
    const missed = this.missed;
    this.begin(this.versions[(this.versions.indexOf(this.version) + 1) % this.versions.length]);
    this.retried = missed;
    this.save();
  }

  forget() {
    this.begin(this.versions[0]);
    lasting.remove(this.slot);
  }

  get closed() {
    return this.state !== "open";
  }

  marks(from, to) {
    if (this.state !== "checked") return ZERO;
    this.marked ??= markFields(this.version.fields, this.responses);
    return Exact.sum(this.marked.slice(from, to));
  }

  get earned() {
    return this.marks(0);
  }

  /** Whether the student has yet to mark any of these fields. */
  awaits(from, to) {
    const unmarked = (field, at) => field.own && this.responses[from + at] == null;
    return this.state === "checked" && this.version.fields.slice(from, to).some(unmarked);
  }

  get verdict() {
    if (this.state !== "checked") return this.state;
    return this.awaits(0) ? "pending" : verdictOf(this.earned, this.points);
  }

  get missed() {
    return ["shown", "partly", "wrong"].includes(this.verdict);
  }

  /** How many fields that are marked automatically have no response. */
  get gaps() {
    const empty = (field, at) => !field.own && field.kind !== "notes" && this.responses[at] == null;
    return this.version.fields.filter(empty).length;
  }

  get begun() {
    return this.responses.some((response) => response != null);
  }
}

const questions = DATA.cards.map((card) => new Question(card));

/** Whether marks are being held back until the exam is handed in. */
function holding() {
  return Boolean(DATA.exam?.hold) && questions.some((question) => !question.closed);
}
