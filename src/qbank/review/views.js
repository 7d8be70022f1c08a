// What is shown for a task, and which decisions it offers.

const SUGGESTIONS = 6;

export function element(tag, attributes, ...children) {
  const isDrawing = ["svg", "image", "rect", "text"].includes(tag);
  const made = isDrawing
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.filter(Boolean));
  return made;
}

const layoutOf = (state, task) => state.layouts[state.sheets[task.sheet].layout];
export const guideOf = (state, task) => state.guides[state.sheets[task.sheet].variant][task.row];
export const isAboutName = (task) => task.row === "name";

function places(state, task) {
  const { boxes, frames, rows } = layoutOf(state, task);
  const isWanted = ({ page, row }) =>
    page === task.number && (row === task.row || (isAboutName(task) && rows[row] === "digit"));
  const squares = boxes.map((box) => ({ ...box, width: box.size, height: box.size }));
  return [...squares, ...frames].filter(isWanted);
}

/** The task's part of its page, in mm, with room for what was written beside it. */
export function crops(state, task, isWhole) {
  const { width, height } = layoutOf(state, task);
  const parts = places(state, task);
  if (!parts.length) return [];
  const x = Math.min(...parts.map((part) => part.x)) - 2.5;
  const y = Math.min(...parts.map((part) => part.y)) - 2;
  const wide = Math.max(...parts.map((part) => part.x + part.width)) + 2.5 - x;
  const high = Math.max(...parts.map((part) => part.y + part.height)) + 2 - y;
  const across = Math.min(Math.max(wide + 30, 80), width);
  const left = Math.min(Math.max(x - 18, 0), width - across);
  const view = isWhole || task.rivals.length
    ? [0, 0, width, height]
    : [left, y - 10, across, high + 20];
  return [task.page, ...task.rivals.slice(0, 1)].map((page) => element(
    "svg", { viewBox: view.join(" "), role: "img", "aria-label": `The scan of ${task.row}` },
    element("svg", { x: view[0], y: view[1], width: view[2], height: view[3], viewBox: view.join(" ") },
      element("image", { href: `${page}.jpg`, width, height, preserveAspectRatio: "none" })),
    page === task.page && element("rect", { x, y, width: wide, height: high, rx: 1 }),
    ...(task.stage === "row" ? parts : []).map((box) =>
      element("text", { x: box.x + box.size / 2, y: box.y + box.size + 1.7 }, box.value)),
  ));
}

/** Each has a key, a text, and the decision that it stands for. */
export function choices(state, task) {
  const choice = (key, text, what, value) => ({ key, text, what, value });
  if (isAboutName(task)) return [choice("!", "Set this page aside", "ignore", "")];
  const kind = layoutOf(state, task).rows[task.row];
  const empty = choice("-", "No answer", "response", "");
  if (task.stage === "row") {
    const values = kind === "one" ? places(state, task).map((box) => box.value).slice(0, 26) : [];
    const likeliest = choice("Enter", `As it looks: ${task.guess || "no answer"}`, "response", task.guess);
    return [
      ...values.map((value) => choice(value[0].toLowerCase(), value, "response", value)),
      ...(kind === "order" ? [] : [empty]),
      likeliest,
    ];
  }
  const { points, half, most } = guideOf(state, task);
  const whole = Array.from({ length: Math.min(Math.ceil(most), 10) }, (_, at) => `${at}`).slice(1);
  return [
    choice("y", `Right: ${points}`, "points", points),
    choice("h", `Half: ${half}`, "points", half),
    choice("n", "Wrong: 0", "points", "0"),
    kind === "long" ? choice("-", "No answer", "points", "0") : empty,
    ...["0", ...whole, ...(Number.isInteger(most) && most < 10 ? [`${most}`] : [])]
      .map((value) => choice(value, "", "points", value)),
  ];
}

/** What the text box takes. It starts with the focus where no single key can answer. */
export function typing(state, task) {
  if (isAboutName(task)) return { what: "student", hint: "Type a number or name", isFirst: true };
  return {
    one: { what: "response", hint: "Press / to type several letters" },
    many: { what: "response", hint: "Type the letters, then Enter", isFirst: true, alsoKey: "-" },
    order: { what: "response", hint: "Type the letters in order, with - for none", isFirst: true },
    short: { what: "response", hint: "Press / to type what the student wrote" },
    long: { what: "points", hint: "Press / to type other points" },
  }[layoutOf(state, task).rows[task.row]];
}

/** How many characters must change, where ? stands for any. */
function distance(crossed, number) {
  let above = Array.from({ length: number.length + 1 }, (_, at) => at);
  for (const char of crossed) {
    const row = [above[0] + 1];
    for (let at = 0; at < number.length; at++) {
      const change = char === "?" || char === number[at] ? 0 : 1;
      row.push(Math.min(above[at] + change, above[at + 1] + 1, row[at] + 1));
    }
    above = row;
  }
  return above.at(-1);
}

/** Students whose number is near the crossed one, or who match what is typed. */
export function suggestions(state, task, typed) {
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const present = new Set(state.present);
  const words = folded(typed).split(/\s+/);
  const found = state.roster
    .filter(([id, name]) => words.every((word) => folded(`${id} ${name}`).includes(word)))
    .map(([id, name]) => {
      const isTaken = present.has(id) && id !== task.student;
      const rank = distance(typed || task.student, id) + (isTaken ? 0.5 : 0);
      return { id, rank, text: `${id} ${name}${isTaken ? " (has a sheet)" : ""}` };
    })
    .sort((one, other) => one.rank - other.rank)
    .slice(0, SUGGESTIONS);
  const own = typed || task.student;
  const isNew = own && !own.includes("?") && !found.some(({ id }) => id === own);
  const remark = state.roster.length ? " (not on the roster)" : "";
  return isNew ? [...found, { id: own, text: own + remark }] : found;
}
