// An author's text, fitted to the screen.

const MATHML = "http://www.w3.org/1998/Math/MathML";
const BREAKS_AFTER = /^[,;+−±×⋅=<>≠≤≥≈∝→⇒⟹⟺]$/;
/** A formula with fewer characters fits any line. */
const LONG_FORMULA = 12;
const phone = matchMedia("(max-width: 56rem)");
const SCROLLING = ".text, .why, .answers, .wide, .display, pre";

/** Gives qbank's HTML its figures, and keeps links from leaving the page. */
function enliven(element) {
  for (const image of all("img[data-figure]", element)) image.src = DATA.figures[image.dataset.figure];
  for (const link of all("a", element)) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  for (const table of all("table", element)) {
    const frame = make("div", { className: "wide" });
    table.replaceWith(frame);
    frame.append(table);
  }
  // A number that stuck out to the left would lose its first digits.
  for (const list of all("ol:not(.order)", element)) {
    list.style.paddingLeft = `${String(list.start + list.children.length - 1).length + 1.5}ch`;
  }
  for (const math of all("math:not(table *)", element)) {
    fold(math);
    keepPunctuation(math);
  }
  for (const box of all(SCROLLING, element)) widths.observe(box);
  return element;
}

function makeMath(tag, ...children) {
  const element = document.createElementNS(MATHML, tag);
  element.append(...children);
  return element;
}

/** Browsers never break a formula, so a long one is cut into pieces that can wrap. */
function fold(math) {
  if (math.textContent.length < LONG_FORMULA) return;
  // A sign, or a decimal comma, has no space after it.
  const breaks = (node) => node?.matches("mo:not([rspace='0'])") && BREAKS_AFTER.test(node.textContent);
  const pieces = [[]];
  for (const node of math.children) {
    const piece = pieces.at(-1);
    // Without an operand, a piece would count as an operator and be spaced anew.
    const hasOperand = piece.some((part) => !part.matches("mo, mtext, mspace"));
    if (hasOperand && breaks(piece.at(-1)) && !breaks(node)) pieces.push([node]);
    else piece.push(node);
  }
  if (pieces.length === 1) return;
  math.append(...pieces.map((piece) => makeMath("mrow", ...piece)));
  math.classList.add("folded");
}

/** A line could otherwise begin with the full stop that follows a formula. */
function keepPunctuation(math) {
  const [marks] = /^[.,;:?]+/.exec(math.nextSibling?.data ?? "") ?? [];
  if (!marks) return;
  math.nextSibling.deleteData(0, marks.length);
  if (math.matches(".folded")) return math.lastChild.append(makeMath("mtext", marks));
  const joined = make("span", { className: "joined" });
  math.replaceWith(joined);
  joined.append(math, marks);
}

/** A phone shows no scroll bar, so a table or a number that is cut off would seem to end there. */
function markOverflow(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  box.classList.toggle("more", hidden - box.scrollLeft > 2);
  if (hidden > 2) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
  box.onscroll = () => markOverflow(box);
}

const widths = new ResizeObserver((entries) => entries.forEach(({ target }) => markOverflow(target)));
document.fonts.addEventListener("loadingdone", () => all(SCROLLING).forEach(markOverflow));
