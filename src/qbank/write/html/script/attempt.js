// One try at a question: its responses, what they earn, and when the question is due again.

/** From a right answer to the next try, by the number of due tries in a row that went well. */
const DAYS_OF_REST = [1, 3, 7, 14, 30, 60];
const FRACTION = /^-?\d{1,30}(\/[1-9]\d{0,29})?$/;

/** Whether the field's controls could have given this response. */
function fits(field, response) {
  const count = (field.marks ?? field.places)?.length;
  if (count === undefined) return typeof response === "string";
  const isOffered = (at) => Number.isInteger(at) && at >= 0 && at < count;
  if (field.kind === "pick") return isOffered(response);
  if (!Array.isArray(response) || !response.every(isOffered)) return false;
  return new Set(response).size === (field.kind === "order" ? count : response.length);
}

class Attempt {
  #marks = null;

  /** `saved` may come from any file, so only what makes sense is taken from it. */
  constructor(version, saved = {}) {
    const { state, responses, claims, closedAt, streak, handedIn } = saved;
    this.version = version;
    /** "open", "checked" or, if the student asked for the answer, "shown". */
    this.state = ["checked", "shown"].includes(state) ? state : "open";
    this.responses = this.fields.map((field, at) => (fits(field, responses?.[at]) ? responses[at] : null));
    /** The short answers of which the student says "I was right". */
    this.claims = this.fields.map((field, at) => field.kind === "text" && claims?.[at] === true);
    this.closedAt = pastTime(closedAt);
    this.streak = DAYS_OF_REST.some((_, at) => at === streak) ? streak : 0;
    /** Whether the question has been edited since the hand-in, whose marks then stand. */
    this.isOutdated = this.closed && !version.prints.includes(saved.print);
    this.print = this.isOutdated ? saved.print : version.prints[0];
    const areMarks = listed(handedIn).every((mark) => typeof mark === "string" && FRACTION.test(mark));
    this.handedIn = areMarks && this.isOutdated ? listed(handedIn).map(Exact.of) : [];
  }

  toJSON() {
    const { print, state, responses, claims, closedAt, streak } = this;
    const handedIn = DATA.exam?.hold ? this.marks.map(String) : undefined;
    return { print, state, responses, claims, closedAt, streak, handedIn };
  }

  update(changes) {
    Object.assign(this, changes);
    this.#marks = null;
  }

  get fields() {
    return this.version.fields;
  }

  get closed() {
    return this.state !== "open";
  }

  /** The responses as they are marked. */
  get counted() {
    const best = ({ rows, points }) => rows.find((row) => row.mark === points).text;
    return this.responses.map((response, at) => (this.claims[at] ? best(this.fields[at]) : response));
  }

  /** For each field. */
  get marks() {
    if (this.state !== "checked") return this.fields.map(() => ZERO);
    this.#marks ??= markFields(this.fields, this.counted);
    if (!this.handedIn.length) return this.#marks;
    const isOwn = (at) => this.fields[at]?.own && this.responses[at] !== null;
    return this.handedIn.map((mark, at) => (isOwn(at) ? this.#marks[at] : mark));
  }

  get earned() {
    return Exact.sum(this.marks);
  }

  /** Whether the student has yet to mark any of these fields. */
  awaits(from, to) {
    const unmarked = (field, at) => field.own && this.responses[from + at] === null;
    return this.state === "checked" && this.fields.slice(from, to).some(unmarked);
  }

  get verdict() {
    if (this.state !== "checked") return this.state;
    return this.awaits(0) ? "pending" : verdictOf(this.earned, pointsOf(this.fields));
  }

  get missed() {
    return ["shown", "partly", "wrong"].includes(this.verdict);
  }

  /** The positions of the fields that have no answer. Marks that students give are no answers. */
  get gaps() {
    return [...this.fields.keys()].filter((at) => !this.fields[at].own && this.responses[at] === null);
  }

  get begun() {
    return this.fields.some((field, at) => !field.own && this.responses[at] !== null);
  }

  /** What was written in words, which a new try starts from. */
  get notes() {
    return this.responses.map((response, at) => (this.fields[at].kind === "notes" ? response : null));
  }

  /** The midnight from which a right answer is asked for again. */
  get dueAt() {
    const day = new Date(this.closedAt);
    return day.setHours(24 * DAYS_OF_REST[this.streak], 0, 0, 0);
  }
}

/** A device whose clock is ahead must not put a question off for years. */
function pastTime(time) {
  return Number.isFinite(time) ? Math.max(0, Math.min(time, Date.now())) : 0;
}
