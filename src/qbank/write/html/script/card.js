// One question on the screen.

/** The preview sets these. */
const author = { answers: false, decorate() {} };

class Card {
  constructor(question) {
    this.question = question;
    this.form = make("form", { className: "card", noValidate: true });
    this.form.dataset.id = question.id;
    this.form.onsubmit = (event) => {
      event.preventDefault();
      if (!question.closed && !holding() && !author.answers) this.check();
    };
    this.form.oninput = (event) => this.record(event.target.closest("[data-field]"));
    this.form.onclick = (event) => this.clicked(event);
    this.form.onkeydown = (event) => this.pressed(event);
    this.form.onpointerdown = dragItem;
    this.draw();
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  get attempt() {
    return this.question.attempt;
  }

  fields() {
    const { fields, responses } = this.attempt;
    return fields.map((field, at) => [this.find(`[data-field="${at}"]`), field, responses[at]]);
  }

  draw() {
    const { question, attempt, form } = this;
    const opened = (question.closed && !holding()) || author.answers;
    form.innerHTML = attempt.version.front + byId("controls").innerHTML + attempt.version.back;
    form.classList.toggle("closed", opened);
    if (question.number) this.find(".number").append(question.number);
    if (holding()) this.find(".source")?.remove();
    if (attempt.isOutdated) this.find("header").after(make("p", { className: "notice" }, say("changed")));
    if (phone.matches) all("select", form).forEach(unfoldMenu);
    nameControls(form);
    enliven(form);
    this.warned = false;
    for (const field of this.fields()) this.drawField(...field, opened);
    for (const feedback of all(".after", form)) feedback.hidden = !opened;
    this.drawButtons(opened);
    this.drawMarks();
    author.decorate(this);
  }

  drawField(element, field, response, opened) {
    const { attempt } = this;
    const at = Number(element.dataset.field);
    const box = element.querySelector(".reply input");
    box?.setAttribute("aria-label", `${box.getAttribute("aria-label")} ${this.question.number}${field.label}`);
    fillField(element, field, response);
    const checked = attempt.state === "checked";
    if ((!opened && !attempt.closed) || (field.own && checked)) return;
    lockField(element);
    if (!opened || !checked) return;
    judgeField(this.form, element, field, attempt.counted[at]);
    // No list of spellings is complete.
    if (field.kind !== "text" || response === null || attempt.isOutdated) return;
    if (verdictOfRow(field, response) === "right") return;
    const claim = make("button", { type: "button", className: "claim", value: at }, say("was_right"));
    claim.setAttribute("aria-pressed", attempt.claims[at]);
    this.find(`[data-row="${at}-0"]`).closest("ul").after(claim);
  }

  drawButtons(opened) {
    const { question, attempt } = this;
    this.find(".actions").hidden = opened || holding();
    this.find(".undo").hidden = !question.canUndo;
    this.find(".outcome").hidden = !opened || !question.closed;
    this.find(".again").hidden = Boolean(DATA.exam?.hold);
    if (question.versions.length > 1) this.find(".again").textContent = say("new_numbers");
    if (attempt.fields.every((field) => field.own || field.kind === "notes")) {
      const hasSolution = this.find(".solution, .rubric, .aside");
      this.find(".check").textContent = say(hasSolution ? "compare" : "mark_yourself");
      this.find(".show").hidden = !hasSolution;
    }
  }

  drawMarks() {
    const { question, attempt, form } = this;
    delete form.dataset.verdict;
    if (!question.closed || holding()) return;
    const { fields, marks, counted, verdict } = attempt;
    form.dataset.verdict = verdict;
    this.find(".result b").textContent = say(verdict);
    this.find(".result span").textContent = say("score", { earned: attempt.earned, most: question.points });
    this.find(".result").dataset.exact = attempt.earned;
    if (attempt.state !== "checked") return;
    for (const slot of all(".earned", form)) {
      const [from, to] = [Number(slot.dataset.from), Number(slot.dataset.to)];
      const [earned, most] = [Exact.sum(marks.slice(from, to)), pointsOf(fields.slice(from, to))];
      const isRow = !slot.closest("header");
      const own = isRow ? verdictOfRow(fields[from], counted[from]) : verdictOf(earned, most);
      slot.dataset.verdict = attempt.awaits(from, to) ? "pending" : own;
      slot.dataset.exact = earned;
      slot.textContent = say("out_of", { earned, most });
    }
  }

  record(element) {
    const at = Number(element.dataset.field);
    const { fields, responses } = this.attempt;
    this.question.update({ responses: responses.with(at, readField(element, fields[at])) });
    startTimer();
    this.find(".undo").hidden = !this.question.canUndo;
    this.warned = false;
    this.tell("");
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    this.drawMarks();
    drawOverview();
    if (this.question.closed) announce(this.find(".result").textContent);
  }

  clicked({ target, detail }) {
    if (target.matches(".show")) this.show();
    else if (target.matches(".again")) this.again();
    else if (target.matches(".undo")) this.undo();
    else if (target.matches(".onward")) goOn(this);
    else if (target.matches(".claim")) this.claim(Number(target.value));
    else if (target.matches(".move")) stepItem(target.parentElement, Number(target.dataset.step));
    else if (target.matches(".none")) this.untick(target);
    else if (target.type === "radio" && detail < 2) {
      // Where a wrong answer costs points, a student must be able to take one back.
      const at = target.closest("[data-field]").dataset.field;
      if (this.attempt.responses[at] === Number(target.value)) this.untick(target);
    }
  }

  pressed(event) {
    const { key, target } = event;
    if (["Delete", "Backspace"].includes(key) && target.type === "radio") this.untick(target);
    if (key !== "Enter" || !target.matches("input")) return;
    if (target.type === "checkbox" || (target.type === "radio" && !target.checked)) {
      event.preventDefault();
      return target.click();
    }
    if (this.question.closed) return;
    // Enter checks the whole question only once no later field is empty.
    const at = Number(target.closest("[data-field]").dataset.field);
    const empty = ([, field, response]) => response == null && !field.own;
    const [next] = this.fields().slice(at + 1).find(empty) ?? [];
    if (!next) return;
    event.preventDefault();
    focusField(next);
  }

  untick(control) {
    const element = control.closest("[data-field]");
    for (const box of all("input", element)) box.checked = false;
    this.record(element);
  }

  /** Below `element` if its field is to blame, since the buttons may be a screen away. */
  tell(text, element, ...more) {
    const message = this.find(".message");
    if (element) element.closest(".reply, .cloze").after(message);
    else if (text) this.find(".actions").before(message);
    message.textContent = text;
    message.append(...more);
    if (text) message.scrollIntoView({ block: "nearest" });
  }

  /** Sends the student back to the first number that can't be read, if there is one. */
  sendBack() {
    for (const [element, field, response] of this.fields()) {
      if (field.kind !== "number" || response == null) continue;
      const { value, either } = readQuantity(response, field, DATA.decimalMark);
      if (value) continue;
      const typed = response.trim();
      const [large, small] = either ?? [];
      const unreadable = field.withoutUnit ? "unreadable_quantity" : "unreadable";
      this.tell(say(either ? "ambiguous" : unreadable, { typed, large, small }), element);
      const box = element.querySelector("input");
      box.setAttribute("aria-invalid", "true");
      box.focus();
      return true;
    }
    return false;
  }

  check() {
    const { fields, begun } = this.attempt;
    if (this.sendBack()) return;
    // Written answers may be on paper.
    const gaps = this.attempt.gaps.filter((at) => fields[at].kind !== "notes");
    if (gaps.length && !begun && !fields.some((field) => field.own)) {
      this.tell(say("answer_first"));
    } else if (gaps.length && !this.warned) {
      this.warned = true;
      const jump = (at) => [this.question.number + fields[at].label, () => focusField(this.fields()[at][0])];
      this.tell(say("gaps", { count: gaps.length }), null, ...links(gaps.map(jump)));
      this.find(".actions").scrollIntoView({ block: "nearest" });
    } else {
      this.close("checked");
    }
  }

  show() {
    if (this.attempt.begun) confirmThen(say("show"), () => this.close("shown"), say("show_sure"));
    else this.close("shown");
  }

  redraw() {
    this.draw();
    drawOverview();
  }

  close(state) {
    this.question.close(state);
    this.redraw();
    this.lead();
  }

  /** To the first thing to do: to mark a part, to see what went wrong in one, or to go on. */
  lead() {
    const [unmarked] = this.fields().find((_, at) => this.attempt.awaits(at, at + 1)) ?? [];
    const lost = this.find('.part:not(:has(.part)) > header:not(:has([data-verdict="right"]))');
    const part = (unmarked ?? lost)?.closest(".part");
    const target = unmarked?.querySelector("input") ?? lost?.querySelector("h4") ?? this.find(".result");
    part?.scrollIntoView({ block: "start" });
    (target.closest(".own, .outcome") ?? target).scrollIntoView({ block: "nearest" });
    target.focus();
    if (!target.matches(".result")) announce(this.find(".result").textContent);
  }

  claim(at) {
    const { claims } = this.attempt;
    this.question.update({ claims: claims.with(at, !claims[at]) });
    this.redraw();
    this.find(`.claim[value="${at}"]`).focus();
    announce(this.find(".result").textContent);
  }

  again() {
    this.question.reopen();
    this.redraw();
    this.find("h3").focus();
  }

  undo() {
    this.question.undo();
    this.redraw();
    this.lead();
  }
}
