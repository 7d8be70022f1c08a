// Names for a screen reader. Chromium drops math from a control's name, or runs 1/6 into "16".

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED = "₀₁₂₃₄₅₆₇₈₉";
const BLOCKS = "p, div, li, pre, tr, th, td, .display, mspace";
const SPELLED_OUT = { "aria-labelledby": "aria-label", "aria-describedby": "aria-description" };

function operand(text) {
  return /^([\d.]+|.\p{M}*[\p{No}′″‴]*|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}

function scripted(text, sign, digits) {
  if (/^\d+$/.test(text)) return text.replace(/\d/g, (digit) => digits[digit]);
  return /^[′″‴⁗]*$/.test(text) ? text : `${sign}${operand(text)} `;
}

function base({ firstChild }, text) {
  return firstChild.querySelectorAll("mi, mn").length > 1 ? operand(text) : text;
}

const raised = (text) => scripted(text, "^", RAISED);
const lowered = (text) => scripted(text, "_", LOWERED);

/** `node` as one line of text, such as "(a + b)/2". */
function spelled(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  const pieces = [...node.childNodes].map(spelled);
  const whole = pieces.join("");
  const [first, second, third] = pieces.map((piece) => piece.trim());
  switch (node.localName) {
    case "img":
      return `[${node.alt}]`;
    case "mphantom":
      return "";
    case "mo":
      return /^[+−±∓×=<>≠≤≥≈∈∣→]$/.test(whole) && node.previousSibling ? ` ${whole} ` : whole;
    case "mi":
      return /^[a-z]{2}/i.test(whole) ? ` ${whole} ` : whole;
    case "mfrac": {
      if (parseFloat(node.getAttribute("linethickness")) === 0) return `${first}; ${second}`;
      const fraction = `${operand(first)}/${operand(second)}`;
      return node.matches(":only-child") ? fraction : `(${fraction})`;
    }
    case "msqrt":
      return node.nextSibling ? `√(${whole.trim()})` : `√${operand(whole.trim())}`;
    case "mroot":
      return `√[${second}](${first})`;
    case "menclose":
      return node.getAttribute("notation") === "box" ? whole : `cancel(${whole.trim()})`;
    case "msub":
    case "munder":
      return base(node, first) + lowered(second);
    case "msup":
      return base(node, first) + raised(second);
    case "msubsup":
    case "munderover":
      return base(node, first) + lowered(second) + raised(third);
    case "mover":
      if (!node.hasAttribute("accent")) return base(node, first) + raised(second);
      // A long bar is drawn with the character that underlines.
      return base(node, first) + second.replace("\u0332", "¯");
    case "mtr":
      return pieces.join(node.parentNode.matches("[displaystyle=true]") ? " " : ", ");
    case "mtable":
      return pieces.join("; ");
    default:
      return node.matches(BLOCKS) ? ` ${whole} ` : whole;
  }
}

function spell(node) {
  return spelled(node).replace(/[\s\u2061-\u2063]+/g, " ").trim();
}

function nameControls(form) {
  for (const label of all("label:has(math)", form)) label.control.ariaLabel = spell(label);
  for (const [pointer, attribute] of Object.entries(SPELLED_OUT)) {
    for (const control of all(`[${pointer}]`, form)) {
      const source = form.querySelector(`#${control.getAttribute(pointer)}:has(math)`);
      if (!source) continue;
      control.removeAttribute(pointer);
      control.setAttribute(attribute, spell(source));
    }
  }
  for (const button of all(".move", form)) {
    button.ariaLabel = `${button.title}: ${spell(button.parentElement.querySelector(".text"))}`;
  }
}
