// An exam whose marks are held: its timer, and handing it in.

/** Kept apart from the storage too, which the browser may refuse. */
let startedAt = pastTime(lasting.get("started"));

function setStart(time) {
  startedAt = time;
  lasting.set("started", time);
  drawTimer();
}

function startTimer() {
  if (holding() && !startedAt) setStart(pastTime(lasting.get("started")) || Date.now());
}

/** "1:05:09" or "5:09". */
function clockTime(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
}

/** It never hands in by itself: that would lose the work of a student who took a break. */
function drawTimer() {
  if (!DATA.exam?.hold) return;
  const [timer, running] = [byId("timer"), holding()];
  const end = running ? Date.now() : questions[0].attempt.closedAt;
  const used = startedAt ? Math.max(0, Math.floor((end - startedAt) / 1000)) : 0;
  const allowed = running ? Math.round(DATA.exam.minutes * 60) : 0;
  const isOver = allowed > 0 && used >= allowed;
  if (isOver && !timer.matches(".wrong")) announce(say("time_up"));
  timer.classList.toggle("wrong", isOver);
  const word = isOver ? "time_over" : "time_left";
  timer.textContent = say(allowed ? word : "time_used", { time: clockTime(Math.abs(allowed - used)) });
  timer.hidden = !running && !startedAt;
  byId("start-timer").hidden = !running || startedAt > 0;
}

/** Where students choose, the questions that they need not answer are left out. */
function unfinished() {
  return DATA.exam.sections.flatMap(({ choose }, at) => {
    const own = inSection(questions, at);
    const begun = own.filter(({ attempt }) => attempt.begun);
    return (choose && begun.length >= choose ? begun : own).filter(({ attempt }) => attempt.gaps.length);
  });
}

function handIn() {
  if (cards.some((card) => card.sendBack())) return;
  const open = unfinished();
  const jump = (card) => [
    card.find(".number").lastChild.data,
    () => {
      byId("confirm").close();
      focusField(card.fields()[card.attempt.gaps[0]][0]);
    },
  ];
  const jumps = links(cards.filter(({ question }) => open.includes(question)).map(jump));
  const warning = open.length ? [say("unfinished", { count: open.length }), ...jumps, make("br")] : [];
  confirmThen(say("hand_in"), closeExam, ...warning, say("hand_in_sure"));
}

function closeExam() {
  for (const question of questions) if (!question.closed) question.close("checked");
  showOnly({});
  openMenu(phone.matches);
  byId("score").focus();
}
