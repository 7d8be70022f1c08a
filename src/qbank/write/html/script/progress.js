// What the student has done with each question, kept in the browser.

/** Pages of one bank with other seeds ask a question differently, and each keeps its own record. */
const MOST_RECORDS = 8;

/** As the first release saved it. */
function fromRelease(saved) {
  const [state, responses] = listed(saved?.work);
  return state && { attempt: { print: saved.print, state, responses } };
}

class Question {
  constructor(card) {
    Object.assign(this, card);
    this.points = Exact.of(card.points);
    this.slot = `work/${card.id}`;
    this.releaseSlot = `question/${card.id}`;
    this.load();
  }

  versionOf(saved) {
    return this.versions.find(({ prints }) => prints.includes(saved?.print));
  }

  /** In a held exam the answers outlive an edit, since its manifest fixes keys and order. */
  owns(record) {
    const saved = record?.attempt;
    return Boolean(this.versionOf(saved) ?? (DATA.exam?.hold && saved));
  }

  load() {
    const records = [...listed(lasting.get(this.slot)), fromRelease(lasting.get(this.releaseSlot))];
    const record = records.find((candidate) => this.owns(candidate));
    this.restore(record ?? {});
    if (record && record === records.at(-1)) this.store();
  }

  restore({ attempt, previous, savedAt }) {
    this.attempt = new Attempt(this.versionOf(attempt) ?? this.versions[0], attempt);
    const earlier = this.versionOf(previous) && new Attempt(this.versionOf(previous), previous);
    /** The closed attempt before this one. It counts until this one is closed. */
    this.previous = earlier?.closed ? earlier : null;
    this.savedAt = attempt ? pastTime(savedAt) : null;
  }

  get record() {
    const { attempt, previous, savedAt } = this;
    return savedAt === null ? null : { attempt, previous, savedAt };
  }

  store() {
    const others = listed(lasting.get(this.slot)).filter((record) => !this.owns(record));
    const records = [this.record, ...others].filter(Boolean).slice(0, MOST_RECORDS);
    if (records.length) lasting.set(this.slot, records);
    else lasting.remove(this.slot);
  }

  save() {
    this.savedAt = Date.now();
    this.store();
  }

  update(changes) {
    this.attempt.update(changes);
    this.save();
  }

  close(state) {
    const { previous } = this;
    const closedAt = Date.now();
    let streak = 0;
    if (previous?.verdict === "right") streak = previous.streak + (previous.dueAt <= closedAt ? 1 : 0);
    this.previous = null;
    this.update({ state, closedAt, streak: Math.min(streak, DAYS_OF_REST.length - 1) });
  }

  /** With the next set of numbers, if there are several. */
  reopen() {
    const { attempt, versions } = this;
    const next = versions[(versions.indexOf(attempt.version) + 1) % versions.length];
    this.previous = attempt;
    this.attempt = new Attempt(next, { responses: attempt.notes });
    this.save();
  }

  /** Only while the new try holds nothing that would be lost. */
  get canUndo() {
    const same = (note, at) => note === this.attempt.responses[at];
    return Boolean(this.previous?.notes.every(same));
  }

  undo() {
    [this.attempt, this.previous] = [this.previous, null];
    this.save();
  }

  forget() {
    if (this.owns(fromRelease(lasting.get(this.releaseSlot)))) lasting.remove(this.releaseSlot);
    this.restore({});
    this.store();
  }

  get closed() {
    return this.attempt.closed;
  }

  /** The attempt that counts, if any. */
  get result() {
    return this.closed ? this.attempt : this.previous;
  }

  get missed() {
    return Boolean(this.result?.missed);
  }

  get pending() {
    return this.attempt.verdict === "pending";
  }

  get concepts() {
    return Object.keys(this.attempt.version.concepts);
  }
}

const questions = DATA.cards.map((card) => new Question(card));

/** Whether marks are being held back until the exam is handed in. */
function holding() {
  return Boolean(DATA.exam?.hold) && questions.some((question) => !question.closed);
}
