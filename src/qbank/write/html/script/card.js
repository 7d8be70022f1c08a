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

  fields() {
    return all("[data-field]", this.form).map((element) => {
      const at = element.dataset.field;
      return [element, this.question.version.fields[at], this.question.responses[at]];
    });
  }

  draw() {
    const { question, form } = this;
    const opened = (question.closed && !holding()) || author.answers;
    form.innerHTML = question.version.front + byId("controls").innerHTML + question.version.back;
    form.classList.toggle("closed", opened);
    nameControls(form);
    enliven(form);
    this.warned = false;
    for (const [element, field, response] of this.fields()) {
      fillField(element, field, response);
      if (!opened && !question.closed) continue;
      if (field.own && question.state === "checked") continue;
      lockField(element);
      if (opened && question.state === "checked") judgeField(form, element, field, response);
    }
    for (const feedback of all(".after", form)) feedback.hidden = !opened;
    this.find(".actions").hidden = opened || holding();
    this.find(".outcome").hidden = !opened || !question.closed;
    this.find(".again").hidden = Boolean(DATA.exam?.hold);
    if (question.versions.length > 1) this.find(".again").textContent = say("new_numbers");
    if (question.version.fields.every((field) => field.own || field.kind === "notes")) {
      this.find(".check").textContent = say("compare");
    }
    this.drawMarks();
    author.decorate(this);
  }

  drawMarks() {
    const { question, form } = this;
    delete form.dataset.verdict;
    if (!question.closed || holding()) return;
    form.dataset.verdict = question.verdict;
    this.find(".result b").textContent = say(question.verdict);
    this.find(".result span").textContent = say("score", {
      earned: question.earned,
      most: question.points,
    });
    this.find(".result").dataset.exact = question.earned;
    if (question.state !== "checked") return;
    const { fields } = question.version;
    for (const slot of all(".earned", form)) {
      const [from, to] = [Number(slot.dataset.from), Number(slot.dataset.to)];
      const [earned, most] = [question.marks(from, to), pointsOf(fields.slice(from, to))];
      const isRow = !slot.closest("header");
      const verdict = isRow ? verdictOfRow(fields[from], question.responses[from]) : verdictOf(earned, most);
      slot.dataset.verdict = question.awaits(from, to) ? "pending" : verdict;
      slot.dataset.exact = earned;
      slot.textContent = say("out_of", { earned, most });
    }
  }

  record(element) {
    const at = Number(element.dataset.field);
    this.question.respond(at, readField(element, this.question.version.fields[at]));
    this.warned = false;
    this.tell("");
    element.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    this.drawMarks();
    drawOverview();
    if (this.question.closed) announce(this.find(".result").textContent);
  }

  clicked({ target, detail }) {
    if (target.matches(".show")) this.close("shown");
    else if (target.matches(".again")) this.again();
    else if (target.matches(".move")) moveItem(target.parentElement, Number(target.dataset.step));
    else if (target.matches(".none")) this.untick(target);
    else if (target.type === "radio" && detail < 2) {
      // Where a wrong answer costs points, a student must be able to take one back.
      const at = target.closest("[data-field]").dataset.field;
      if (this.question.responses[at] === Number(target.value)) this.untick(target);
    }
  }

  pressed(event) {
    const { key, target } = event;
    if (["Delete", "Backspace"].includes(key) && target.type === "radio") this.untick(target);
    if (key !== "Enter" || !target.matches("input") || this.question.closed) return;
    // Enter checks the whole question only once no later field is empty.
    const at = Number(target.closest("[data-field]").dataset.field);
    const empty = ([, field, response]) => response == null && !field.own;
    const [next] = this.fields().slice(at + 1).find(empty) ?? [];
    if (!next) return;
    event.preventDefault();
    next.querySelector("input, select, textarea, button").focus();
  }

  untick(control) {
    const element = control.closest("[data-field]");
    for (const box of all("input", element)) box.checked = false;
    this.record(element);
  }

  /** Below `element` if its field is to blame, since the buttons may be a screen away. */
  tell(text, element) {
    const message = this.find(".message");
    if (element) element.closest(".reply, .cloze").after(message);
    else if (text) this.find(".actions").before(message);
    message.textContent = text;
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
    const { question } = this;
    if (this.sendBack()) return;
    if (question.gaps && !question.begun && !question.version.fields.some((field) => field.own)) {
      this.tell(say("answer_first"));
    } else if (question.gaps && !this.warned) {
      this.warned = true;
      this.tell(say("gaps", { count: question.gaps }));
    } else {
      this.close("checked");
    }
  }

  close(state) {
    this.question.close(state);
    this.draw();
    drawOverview();
    this.find(".result").focus({ preventScroll: true });
    if (!this.find(".part")) return this.find(".outcome").scrollIntoView({ block: "nearest" });
    // Each part's solution has opened above the buttons, and is read from the top.
    this.find(".part").scrollIntoView({ block: "start" });
  }

  again() {
    this.question.reopen();
    this.draw();
    drawOverview();
    this.find("h3").focus();
  }
}
