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
  const totals = { requirements: 0, "low confidence": 0, decided: 0, ...(served && { corrected: 0 }) };
  elements.forEach((e, i) => {
    totals.requirements += Number(labelOf(i) === "requirement");
    totals["low confidence"] += Number(needsLook(i));
    totals.decided += Number(decisionOf(i) !== "");
    if (totals.corrected !== undefined) totals.corrected += Number(labelOf(i) !== e.label);
  });
  byId("counts").replaceChildren(...Object.entries(totals).map(([name, n]) => make("div", "", make("b", "", n.toLocaleString("en")), name)));

  const { missed, sampled, sampledMisses, queue } = review.state;
  const enough = 0.95, found = totals.requirements / (totals.requirements + missed.high) || Number(missed.high === 0);
  byId("missed").textContent = `Still missed: about ${missed.median} (${missed.low} to ${missed.high})`;
  byId("advice").textContent = queue.length === 0 ? "Everything is decided." :
    `Likely found: ${Math.floor(100 * found)}% or more of the requirements. ` +
    (sampled > 0 ? `Spot checks: ${sampledMisses} missed in ${sampled}. ` : "") +
    (found >= enough && (sampled > 0 || missed.high === 0) ? "Enough? Then stop." : "Keep going.");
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
  byId("verdict").textContent = name + (decision ? ", decided by a person" : needsLook(i) ? ", low confidence" : "");
  byId("notes").textContent = [
    head?.element === i && head.via === "sample" && "Spot check: drawn at random.",
    !decision && contradicted(i) && "Your decisions on similar elements speak against this label.",
    decision && decision !== e.label && `The model said ${e.label}.`,
    e.given && e.given !== labelOf(i) && `The file's label is ${e.given}.`,
    e.finding && `Audit: ${e.finding}`,
  ].filter(Boolean).join("\n");
  byId("list").hidden = view.list.length === 0;
  byId("list-size").textContent = `${elements[view.list[0]]?.kind === "table-row" ? "Whole table" : "Lead-in and list"} (${view.list.length})`;
  byId("clear").toggleAttribute("disabled", !decision);
  byId("figures").replaceChildren(...[
    ["probability", percent(e.probability)], ["output difference", e.difference.toFixed(2)], ["known words", percent(e.known)],
  ].map(([term, value]) => make("div", "", make("dt", "", term), make("dd", "", value))));
  showReasons(e);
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
