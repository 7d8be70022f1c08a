// Where the student was: in this tab, or else when the page was last closed.

function groupPath(index) {
  return index === null ? "" : `${groupPath(DATA.groups[index].parent)}/${DATA.groups[index].name}`;
}

/** By question and not by pixel, since what stands above it may have changed by the next visit. */
function rememberPlace() {
  const edge = byId("bar").offsetHeight;
  const measured = cards.map(({ form, question, attempt }, at) => {
    const { top, bottom } = form.getBoundingClientRect();
    const height = Math.min(bottom, innerHeight) - Math.max(top, edge);
    return { id: question.id, print: attempt.print, closed: question.closed, at, top, height };
  });
  const place = {
    view: { ...view, group: groupPath(view.group) },
    seen: measured.filter(({ height }) => height > 0),
    isAtTop: !scrollY,
  };
  for (const shelf of [thisTab, lasting]) shelf.set("position", place);
}

/** Of the questions that were in view, one that has been edited, or else the one that filled most. */
function anchorOf(seen) {
  const edited = seen.find(({ question, print }) => !question.versionOf({ print }));
  return edited ?? seen.toSorted((a, b) => b.height - a.height)[0];
}

async function returnToPlace() {
  const place = thisTab.get("position") ?? lasting.get("position");
  if (place) {
    const group = groups.find(({ index }) => groupPath(index) === place.view.group);
    Object.assign(view, place.view, { group: group?.index ?? null });
  }
  select();
  const seen = listed(place?.seen)
    .map((one) => ({ ...one, question: chosen.find(({ id }) => id === one.id) }))
    .filter(({ question }) => question);
  const anchor = anchorOf(seen);
  // Where questions were added or removed above, the page starts elsewhere and holds the same ones.
  const start = anchor ? chosen.indexOf(anchor.question) - anchor.at : view.first;
  const lastSeen = chosen.indexOf(seen.at(-1)?.question);
  const staysPut = view.first <= chosen.indexOf(seen[0]?.question) && lastSeen < view.first + PAGE_SIZE;
  if (!staysPut) view.first = Math.max(0, start);
  if (chosen.length <= Math.max(PAGE_SIZE, view.first)) view.first = 0;
  drawList();
  const form = cards.find(({ question }) => question === anchor?.question)?.form;
  if (!form || (place.isAtTop && staysPut)) return;
  const align = () => {
    const { top, height } = form.getBoundingClientRect();
    // A question that has become shorter may now end above the window.
    const isTooShort = anchor.top + height < byId("bar").offsetHeight + anchor.height / 2;
    scrollBy(0, top - (isTooShort ? innerHeight / 2 - height : anchor.top));
  };
  align();
  await Promise.allSettled([document.fonts.ready, ...all("img").map((image) => image.decode())]);
  align();
}
