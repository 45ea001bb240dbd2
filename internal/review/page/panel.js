// The side panel: the counts, the selected element and the queue.

/** @param {number} share */
function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} n @param {string} noun */
function count(n, noun) {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

function showProgress() {
  const totals = { requirements: 0, doubtful: 0, decided: 0, ...(served && { corrected: 0 }) };
  elements.forEach((e, i) => {
    totals.requirements += Number(labelOf(i) === "requirement");
    totals.doubtful += Number(needsLook(i));
    totals.decided += Number(decisionOf(i) !== "");
    if (totals.corrected !== undefined) totals.corrected += Number(labelOf(i) !== e.label);
  });
  byId("counts").replaceChildren(...Object.entries(totals).map(([name, n]) => make("div", "", make("b", "", n.toLocaleString("en")), name)));
  countInOutline();
  countInFilters();

  const { missed: { median, low, high, found, enough, sampled, sampledMisses, stop }, queue } = review.state;
  const reopened = elements.filter((e, i) => e.was && !decisionOf(i)).length;
  const advice = stop ? "You can stop" : found >= enough ? "Work the queue up to its first spot check" : `Keep going to ${percent(enough)}`;
  byId("progress").setAttribute("value", String(stop ? 1 : Math.min(found / enough, 0.97)));
  byId("missed").textContent = `Still missed: about ${median} (${low} to ${high})`;
  byId("advice").textContent = queue.length === 0 ? "Everything is decided." :
    reopened > 0 ? `First, ${count(reopened, "decision")} that this revision reopened.` :
    `Likely ${Math.floor(100 * found)}% or more are found. ${advice}.` +
    (sampled > 0 ? ` Spot checks: ${sampledMisses} missed in ${sampled}.` : "");
  byId("advice").classList.toggle("done", stop);
}

/** Says in the menu how many elements each filter would show. */
function countInFilters() {
  const all = [...elements.keys()];
  for (const option of filterMenu.options) {
    const { title, test } = filters[Number(option.value)];
    if (option.index > 0) setText(option, `${title} (${all.filter(test).length.toLocaleString("en")})`);
  }
}

function showQueue() {
  byId("queue").replaceChildren(...review.state.queue.map(({ element }) => {
    const node = make("button", "entry", make("span", "quiet", labelOf(element) === "requirement" ? "REQ" : "info"), elements[element].text.slice(0, 200));
    node.dataset.element = String(element);
    node.ariaCurrent = element === review.selected ? "true" : null;
    return node;
  }));
}

function showSelection() {
  const i = review.selected, e = elements[i], head = review.state.queue[0];
  byId("selection").hidden = !e;
  if (!e) return;
  const decision = decisionOf(i), name = labelOf(i) === "requirement" ? "Requirement" : isHeading(i) ? "Heading" : "Information";
  byId("place").textContent = [e.id, e.location, e.kind.replace("-", " ")].filter(Boolean).join(" · ");
  byId("verdict").textContent = name + (decision ? ", decided by a person" : e.was ? ", reopened" : e.doubtful ? ", low confidence" : "");
  byId("notes").textContent = [
    head?.element === i && head.via === "sample" && "Spot check: drawn at random.",
    !decision && contradicted(i) && "Your decisions on similar elements speak against this label.",
    decision && decision !== e.label && `The model said ${e.label}.`,
    e.given && e.given !== labelOf(i) && `The file's label is ${e.given}.`,
    e.finding && `Audit: ${e.finding}`,
  ].filter(Boolean).join("\n");
  showContext(i);
  if (served) showButtons(i);
  byId("figures").replaceChildren(...[
    ["probability", percent(e.probability), "The model's probability that this is a requirement. A miss costs more than a false alarm, so the label may say so below 50%."],
    ["output difference", e.difference.toFixed(2), "How far the model is from the other label. Near 0, it could be either."],
    ["known words", percent(e.known), "The share of these words that the model knows."],
  ].map(([term, value, title]) => Object.assign(make("div", "", make("dt", "", term), make("dd", "", value)), { title })));
  showReasons(e);
}

/** Shows what may be out of sight: the lead-in, and the earlier revision. @param {number} i */
function showContext(i) {
  const { leadIn = 0, was } = elements[i], edits = was?.edits ?? [];
  byId("lead-in").textContent = leadIn > 1 ? `Under: ${elements[i - leadIn].text}` : "";
  byId("was").hidden = !was;
  byId("was").replaceChildren(make("b", "", `Decided as ${was?.label} before. `), ...(edits.some((edit) => edit.old !== edit.new) ?
    edits.flatMap((edit) => (edit.old === edit.new ? [make("span", "", edit.old)] : [make("del", "", edit.old), make("ins", "", edit.new)])) :
    ["The wording is the same, but its lead-in changed, or it could be another copy."]));
}

/** @param {number} i */
function showButtons(i) {
  const { size } = review.marked;
  for (const key of Object.keys(groups)) {
    const members = groupOf(key, i), button = byId(`mark-${key}`);
    button.toggleAttribute("disabled", !members.some((j) => j !== i));
    button.ariaPressed = String(size > 1 && members.length === size && members.every((j) => review.marked.has(j)));
  }
  for (const label of ["requirement", "information"]) {
    byId(label).children[0].textContent = size > 0 ? `×${size}` : "";
    byId(label).classList.toggle("present", size === 0 && label === labelOf(i));
  }
  byId("clear").toggleAttribute("disabled", ![i, ...review.marked].some(decisionOf));
}

/** @param {Item} e */
function showReasons({ text, reasons = [] }) {
  const heaviest = Math.max(1, ...reasons.map(({ weight = 0 }) => Math.abs(weight)));
  const wordsOf = (/** @type {Reason} */ reason) => reason.text ?? `“${text.slice(...(reason.span ?? []))}”`;
  const lines = reasons.filter((reason) => reason.weight).map((reason) => {
    const weight = reason.weight ?? 0, bar = make("span", weight > 0 ? "bar" : "bar against");
    bar.style.setProperty("--size", String(Math.abs(weight) / heaviest));
    return make("li", "", make("span", "", wordsOf(reason)), make("span", "weight", (weight > 0 ? "+" : "−") + Math.abs(weight).toFixed(2)), bar);
  });
  const unknown = reasons.filter((reason) => !reason.weight).map(wordsOf);
  if (unknown.length > 0) lines.push(make("li", "quiet", make("span", "", `Unknown words: ${unknown.join(", ")}`)));
  byId("reasons").replaceChildren(...lines);
}
