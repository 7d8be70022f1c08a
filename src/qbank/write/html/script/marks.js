// Looks responses up in the tables that qbank wrote. No mark is decided here.

const DATA = JSON.parse(document.getElementById("data").textContent);

/** The row of `table` that a single response meets, or -1. */
function rowFor(table, response) {
  if (response == null) return -1;
  if (table.kind === "number") {
    const { value } = readNumber(response, DATA.decimalMark);
    const holds = (row) => !value.below(Exact.of(row.low)) && !Exact.of(row.high).below(value);
    return value ? table.rows.findIndex(holds) : -1;
  }
  if (table.kind === "text") {
    const typed = response.trim().normalize("NFC");
    const wanted = table.matchCase ? typed : typed.toLowerCase();
    return table.rows.findIndex((row) => row.text === wanted);
  }
  return table.kind === "pick" ? response : -1;
}

function markFor(table, response) {
  if (response == null) return ZERO;
  switch (table.kind) {
    case "pick":
      return Exact.of(table.marks[response]);
    case "ticks": {
      const sum = Exact.sum(response.map((tick) => Exact.of(table.marks[tick])));
      const least = Exact.of(table.least);
      return sum.below(least) ? least : sum;
    }
    case "order":
      return Exact.sum(response.map((item, place) => Exact.of(table.places[place][item] ?? "0")));
    case "number":
    case "text":
      return Exact.of(table.rows[rowFor(table, response)]?.mark ?? "0");
    default:
      return ZERO;
  }
}

function verdictOf(earned, most) {
  if (!earned.below(most)) return "right";
  return ZERO.below(earned) ? "partly" : "wrong";
}

function say(key, values = {}) {
  const written = (value) => (value instanceof Exact ? value.written(DATA.decimalMark) : value);
  return DATA.words[key].replace(/\{(\w+)\}/g, (slot, name) => written(values[name]) ?? slot);
}
