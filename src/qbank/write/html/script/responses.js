// Numbers and words as students type them, read as model/responses.py reads them.

const DATA = JSON.parse(document.getElementById("data").textContent);
const DECIMAL =
  /^([-+]?) ?(\d{1,3}(?: \d{3})+|\d*)(?:([.,])(\d*))?(?: ?(?:e|[x×*·] ?10\^)([-+]?\d{1,4}))?$/i;
const BARE_POWER = /^(?<sign>[-+]?) ?(?=10\^)/;
const BEFORE_UNIT =
  /^(?:[-+−–‐‑0-9.,^*×·\s⁻⁺⁰¹²³⁴-⁹]|[eExX](?=\s?[-+−–]?[0-9])|\/(?=\s*[-+−–.,0-9]))*/;

const withoutLookAlikes = (typed) => typed.replace(/[^ -~]/g, (one) => DATA.lookAlikes[one] ?? one);

/** The form in which short answers are compared. */
function comparable(typed, matchCase) {
  const plain = withoutLookAlikes(typed.trim().normalize("NFC"));
  return matchCase ? plain : plain.toLowerCase().replaceAll("ς", "σ");
}

/** {value} or, where the student must be asked again, {either: [a, b]} or {}. */
function readNumber(typed, decimalMark) {
  const plain = typed.replace(/(?<=10)[⁻⁺⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`);
  const sides = withoutLookAlikes(plain).replace(/\s+/g, " ").split("/");
  const read = sides.map((side) => readDecimal(side.trim().replace(BARE_POWER, "$<sign>1×"), decimalMark));
  if (read.length === 1) return read[0];
  const unread = read.findIndex((side) => !side.value);
  if (unread >= 0) return { either: read[unread].either?.map((one) => sides.with(unread, one).join("/")) };
  const [top, bottom] = read.map((side) => side.value);
  return read.length === 2 && ZERO.below(bottom) ? { value: top.over(bottom) } : {};
}

/** As `readNumber`. Where no unit is printed, "75%" may stand for 75 or for 0.75. */
function readWithoutUnit(typed, decimalMark) {
  const [, digits] = /^(.*)%\s*$/.exec(typed) ?? [];
  const number = readNumber(digits ?? typed, decimalMark);
  if (!digits || !number.value) return number;
  const share = number.value.over(new Exact(100n)).written(decimalMark);
  return { either: [digits.trim(), share.startsWith("≈") ? `${digits.trim()}/100` : share] };
}

/** As `readNumber`, with the `size` of the unit if that is one of the field's. */
function readQuantity(typed, { units, withoutUnit }, decimalMark) {
  if (!units) return { ...readWithoutUnit(typed, decimalMark), size: ONE };
  const [digits] = BEFORE_UNIT.exec(typed);
  const unit = typed.slice(digits.length).replace(/\s/g, "");
  const number = readNumber(digits, decimalMark);
  if (Object.hasOwn(units, unit)) return { ...number, size: Exact.of(units[unit]) };
  if (withoutUnit) return number;
  // The question prints its unit, so another one is a slip to ask about.
  return unit ? {} : { ...number, size: ONE };
}

function readDecimal(text, decimalMark) {
  const match = DECIMAL.exec(text);
  if (!match) return {};
  const [, sign, whole, mark, decimals = "", power] = match;
  if (!whole && !decimals) return {};
  // Before exactly three digits, the mark that this language does not use may part thousands.
  if (!power && /^[1-9]\d{0,2}$/.test(whole) && decimals.length === 3) {
    if (mark !== decimalMark || mark + decimals === ",000") {
      const small = sign + whole + (decimals === "000" ? "" : decimalMark + decimals);
      return { either: [sign + whole + decimals, small] };
    }
  }
  const digits = BigInt(sign + whole.replaceAll(" ", "") + decimals);
  const shift = BigInt(Number(power ?? 0) - decimals.length);
  return { value: shift < 0n ? new Exact(digits, 10n ** -shift) : new Exact(digits * 10n ** shift) };
}
