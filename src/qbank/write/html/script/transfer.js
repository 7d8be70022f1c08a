// progress.json: for another device, and for `qbank build-exam --weak` (assemble/weak.py).

const FORMAT = 1;
const MOST_BYTES = 16 * 2 ** 20;

function download() {
  const number = ({ top, bottom }) => Number(top) / Number(bottom);
  const row = (name, earned, most) => [name, { earned: number(earned), possible: number(most) }];
  const progress = {
    format: FORMAT,
    bank: DATA.bank,
    concepts: Object.fromEntries(conceptScores().map(({ name, earned, most }) => row(name, earned, most))),
    questions: Object.fromEntries(marked().map(({ id, result, points }) => row(id, result.earned, points))),
    page: DATA.scope,
    work: questions.filter(({ record }) => record).map(({ id, record }) => ({ id, ...record })),
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(progress)], { type: "application/json" }));
  make("a", { href, download: "progress.json" }).click();
}

/** Of two answers to a question, the newer one stays. Returns how many the file gave. */
function merge(work) {
  const records = new Map(work.map((record) => [record?.id, record]));
  let count = 0;
  for (const question of questions) {
    const record = records.get(question.id);
    if (!question.owns(record) || (DATA.exam?.hold && question.closed)) continue;
    const isHandedIn = DATA.exam?.hold && record.attempt.state === "checked";
    if (question.record && !isHandedIn && pastTime(record.savedAt) <= question.savedAt) continue;
    question.restore(record);
    question.store();
    count += 1;
  }
  return count;
}

async function upload() {
  const [file] = byId("file").files;
  if (!file) return;
  const progress = file.size <= MOST_BYTES ? parsed(await file.text()) : null;
  const isOurs = progress?.format === FORMAT && progress.page === DATA.scope && Array.isArray(progress.work);
  byId("loaded").textContent = isOurs ? say("loaded", { count: merge(progress.work) }) : say("not_loaded");
  byId("file").value = "";
  if (isOurs) filter(WHOLE);
}
