// What responses earn. It follows model/marking.py and model/scoring.py step by step.

const holds = (row, value) => !value.below(Exact.of(row.low)) && !Exact.of(row.high).below(value);
const isConverted = ({ value, size }, row) => Boolean(size) && holds(row, value.times(size));

/** The author's answer that a single response meets, or -1. */
function answerAt(field, response) {
  if (response == null) return -1;
  if (field.kind === "number") {
    const typed = readQuantity(response, field, DATA.decimalMark);
    const isMet = (row) => isConverted(typed, row) || holds(row, typed.value);
    return typed.value ? field.rows.findIndex(isMet) : -1;
  }
  if (field.kind === "text") {
    const wanted = comparable(response, field.matchCase);
    return field.rows.findIndex((row) => comparable(row.text, field.matchCase) === wanted);
  }
  return field.kind === "pick" ? response : -1;
}

/** Whether only the number meets one of the author's answers. */
function lacksUnit(field, response) {
  const row = field.withoutUnit && field.rows[answerAt(field, response)];
  return Boolean(row) && !isConverted(readQuantity(response, field, DATA.decimalMark), row);
}

/** How each box, place or single response was answered. An empty one has no `mark`. */
function rowsOf(field, response) {
  const points = Exact.of(field.points);
  switch (field.kind) {
    case "ticks":
      return field.marks.map(Exact.of).map((mark, at) => {
        const ticked = Boolean(response?.includes(at));
        return { points, mark: ticked ? mark : null, mistake: ticked !== ZERO.below(mark) };
      });
    case "order":
      return field.places.map((place, at) => {
        const [[wanted, worth]] = Object.entries(place);
        const mistake = response?.[at] !== Number(wanted);
        return { points: Exact.of(worth), mark: response && Exact.of(mistake ? "0" : worth), mistake };
      });
    case "pick":
    case "number":
    case "text": {
      if (response == null) return [{ points, mark: null, mistake: true }];
      const marks = field.marks ?? field.rows.map((row) => row.mark);
      const share = lacksUnit(field, response) ? Exact.of(field.withoutUnit) : ONE;
      const mark = Exact.of(marks[answerAt(field, response)] ?? "0").times(share);
      return [{ points, mark, mistake: mark.below(points) }];
    }
    case "notes":
      return [];
    default:
      throw new Error(`no rule marks a field of the kind ${field.kind}`);
  }
}

/** What each row earns of a question's `points`. */
function score({ wrong, byMistakes }, rows, points) {
  const nothing = rows.map(() => ZERO);
  if (rows.every((row) => !row.mark)) return nothing;
  if (byMistakes) {
    const mistakes = rows.filter((row) => row.mistake).length;
    if (mistakes >= byMistakes.length) return nothing;
    const weights = rows.map((row) => (!row.mistake || mistakes === rows.length ? row.points : ZERO));
    const rate = Exact.of(byMistakes[mistakes]).times(points).over(Exact.sum(weights));
    return weights.map((weight) => weight.times(rate));
  }
  const earned = rows.map(({ points, mark }) => {
    if (!mark) return ZERO;
    return wrong && !ZERO.below(mark) ? points.times(Exact.of(wrong)) : mark;
  });
  return wrong && Exact.sum(earned).below(ZERO) ? nothing : earned;
}

const pointsOf = (fields) => Exact.sum(fields.map((field) => Exact.of(field.points)));

/** The points that each of a question's fields earns. */
function markFields(fields, responses) {
  const marks = [];
  while (marks.length < fields.length) {
    const group = fields.filter((field) => field.group === fields[marks.length].group);
    const rows = group.map((field, at) => rowsOf(field, responses[marks.length + at]));
    const earned = score(group[0], rows.flat(), pointsOf(group));
    for (const [at, { least }] of group.entries()) {
      const total = Exact.sum(earned.splice(0, rows[at].length));
      marks.push(least && total.below(Exact.of(least)) ? Exact.of(least) : total);
    }
  }
  return marks;
}

/** A right row stays right where the question's rule gives it nothing. */
function verdictOfRow(field, response) {
  const [{ mark, points }] = rowsOf(field, response);
  return verdictOf(mark ?? ZERO, points);
}

function verdictOf(earned, most) {
  if (!earned.below(most)) return "right";
  return ZERO.below(earned) ? "partly" : "wrong";
}

function say(key, values = {}) {
  const written = (value) => (value instanceof Exact ? value.written(DATA.decimalMark) : value);
  return DATA.words[key].replace(/\{(\w+)\}/g, (slot, name) => written(values[name]) ?? slot);
}
