// Responses to and from a field's controls. No response is null.

/** With more characters, an option may not fit a phone's line. */
const LONG_OPTION = 26;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Buttons in a line of text, from pairs of a label and an action. */
function links(targets) {
  const link = ([label, onclick]) => make("button", { type: "button", className: "jump", onclick }, label);
  return targets.flatMap((target) => [" ", link(target)]);
}

function focusField(element) {
  element.querySelector("input, select, textarea, button").focus();
}

function announce(text) {
  byId("voice").textContent = text;
}

/** A drop-down would cut a long option off, so its options become buttons, which wrap. */
function unfoldMenu(menu) {
  const options = [...menu.options].slice(1);
  if (options.every(({ text }) => text.length <= LONG_OPTION)) return;
  const name = `f${menu.parentElement.dataset.field}`;
  const chip = ({ value, text }) =>
    make("label", { className: "chip" }, make("input", { type: "radio", name, value }), make("span", {}, text));
  const chips = make("span", { className: "chips", role: "radiogroup" }, ...options.map(chip));
  chips.setAttribute("aria-label", menu.getAttribute("aria-label"));
  menu.replaceWith(chips);
}

function readField(element, field) {
  if (field.kind === "order") return [...element.children].map((item) => Number(item.dataset.item));
  const ticked = all(":is(input, option):checked", element)
    .filter((box) => box.value)
    .map((box) => Number(box.value));
  if (field.kind === "pick") return ticked[0] ?? null;
  if (field.kind === "ticks") return ticked.length || field.own ? ticked : null;
  const { value } = element.querySelector("input, textarea");
  return value.trim() ? value : null;
}

function fillField(element, field, response) {
  if (response == null) return;
  const control = element.querySelector("select, textarea, input:not([type])");
  if (control) {
    control.value = response;
  } else if (field.kind === "order") {
    const items = [...element.children];
    element.append(...response.map((item) => items[item]));
  } else {
    const boxes = all("input", element);
    for (const tick of [response].flat()) boxes[tick].checked = true;
  }
}

function lockField(element) {
  for (const control of all("input, select, textarea, button", element)) {
    if (control.matches("textarea, input:not([type])")) control.readOnly = true;
    else control.disabled = true;
  }
}

/** Shows how a locked field fared, where the style sheet can't tell by itself. */
function judgeField(form, element, field, response) {
  const row = form.querySelector(`[data-row="${element.dataset.field}-${answerAt(field, response)}"]`);
  if (lacksUnit(field, response)) {
    row.closest("ul").before(make("p", { className: "tag wrong" }, say("wrong_unit")));
  } else {
    row?.classList.add("given");
  }
  for (const why of all(".option[data-right]:not(:has(:checked)) > .why", element)) {
    why.firstChild.after(" ", make("b", { className: "tag partly" }, say("overlooked")));
  }
  if (response == null) return;
  if (field.kind === "order") {
    for (const [place, item] of [...element.children].entries()) {
      const verdict = item.dataset.item in field.places[place] ? "right" : "wrong";
      item.append(make("b", { className: `tag ${verdict}` }, say(verdict)));
    }
  } else if (element.matches(".typed")) {
    element.dataset.verdict = verdictOfRow(field, response);
  }
}

function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Moves its neighbours past `item`, which so keeps the focus and the pointer. */
function moveItem(item, step) {
  const neighbour = step < 0 ? item.previousElementSibling : item.nextElementSibling;
  if (!neighbour) return;
  if (step < 0) item.after(neighbour);
  else item.before(neighbour);
  const items = [...item.parentElement.children];
  announce(say("place", { place: items.indexOf(item) + 1, count: items.length }));
  changed(item);
}

function stepItem(item, step) {
  moveItem(item, step);
  item.scrollIntoView({ block: "nearest" });
}

function dragItem(start) {
  const item = start.target.closest(".card:not(.closed) .order > li");
  if (!item || start.button || start.target.closest("button, a")) return;
  const middle = (element) => {
    const { top, bottom } = element?.getBoundingClientRect() ?? {};
    return (top + bottom) / 2;
  };
  item.setPointerCapture(start.pointerId);
  item.classList.add("dragged");
  item.onpointermove = ({ clientY }) => {
    while (clientY < middle(item.previousElementSibling)) moveItem(item, -1);
    while (clientY > middle(item.nextElementSibling)) moveItem(item, 1);
  };
  item.onlostpointercapture = () => {
    item.onpointermove = null;
    item.classList.remove("dragged");
  };
}
