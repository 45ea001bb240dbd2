// The document and its outline. Rows exist only in the chunks near the window,
// so the length of a document does not slow the page.

const rowsPerChunk = 30;

const view = {
  /** The elements that the filter lets through, in order. @type {number[]} */
  shown: [],
  /** @type {HTMLElement[]} */
  chunks: [],
  /** @type {Map<number, HTMLElement>} */
  rows: new Map(),
  /** @type {{start: number, node: HTMLElement, badge: HTMLElement}[]} */
  outline: [],
  documentAt: new Map(documents.length > 1 ? documents.map((d) => [d.start, d.name === d.file ? d.file : `${d.file}: ${d.name}`]) : []),
  observer: new IntersectionObserver((entries) => {
    for (const entry of entries) {
      const n = view.chunks.indexOf(/** @type {HTMLElement} */ (entry.target));
      if (entry.isIntersecting) fillChunk(n);
      else emptyChunk(n, entry.boundingClientRect.height);
    }
  }, { root: byId("document"), rootMargin: "600px 0px" }),
};

const hasLevels = elements.some((e) => e.kind === "heading" && e.depth);

/** Whether a heading stands outside the outline, as a table's title and header do. @param {Item} e */
function isCaption(e) {
  return !e.depth && (hasLevels || e.text.includes(" | "));
}

/** The widths of the columns of each row that has as many cells as the first of its table. @type {Map<number, number[]>} */
const columns = new Map();

/** A reader leaves out empty cells, so no other row can be lined up. */
function findColumns() {
  const mostColumns = 6;
  /** @type {number[]} */
  let widths = [];
  elements.forEach((e, i) => {
    const cells = e.kind === "table-row" || e.kind === "heading" ? e.text.split(" | ") : [];
    if (e.kind !== "table-row" || widths.length < 2) widths = cells.map(() => 0);
    if (cells.length !== widths.length || cells.length < 2 || cells.length > mostColumns) return;
    cells.forEach((cell, n) => (widths[n] = Math.max(widths[n], Math.min(cell.length, 80) + 6)));
    columns.set(i, widths);
  });
}

/** @param {number[]} shown */
function showElements(shown) {
  view.observer.disconnect();
  view.rows.clear();
  view.shown = shown;
  view.chunks = [];
  for (let n = 0; n * rowsPerChunk < shown.length; n++) {
    const chunk = make("div", "");
    const lines = elementsOfChunk(n).reduce((sum, i) => sum + 1.3 + Math.floor(elements[i].text.length / 90), 0);
    chunk.style.height = `${lines * 25}px`;
    view.chunks.push(chunk);
    view.observer.observe(chunk);
  }
  byId("document").replaceChildren(...(shown.length > 0 ? view.chunks : [make("p", "quiet", "Nothing matches.")]));
}

/** @param {number} n */
function elementsOfChunk(n) {
  return view.shown.slice(n * rowsPerChunk, (n + 1) * rowsPerChunk);
}

/** @param {number} n */
function fillChunk(n) {
  const chunk = view.chunks[n];
  if (!chunk || chunk.hasChildNodes()) return;
  for (const i of elementsOfChunk(n)) {
    const name = view.documentAt.get(i);
    if (name) chunk.append(make("h2", "file", name));
    const row = make("div", "", make("span", "tag"), make("div", "text"));
    row.dataset.element = String(i);
    row.style.setProperty("--depth", String(Math.min((elements[i].depth || 1) - 1, 6)));
    row.style.setProperty("--columns", columns.get(i)?.map((width) => `${width}fr`).join(" ") ?? "");
    view.rows.set(i, row);
    paintRow(i);
    paintText(i);
    chunk.append(row);
  }
  chunk.style.height = "";
}

/** @param {number} n @param {number} height */
function emptyChunk(n, height) {
  const chunk = view.chunks[n];
  if (!chunk?.hasChildNodes() || elementsOfChunk(n).includes(review.selected)) return;
  chunk.style.height = `${height}px`;
  chunk.replaceChildren();
  for (const i of elementsOfChunk(n)) view.rows.delete(i);
}

/** @param {number} i */
function paintRow(i) {
  const row = view.rows.get(i), e = elements[i], before = elements[i - 1];
  if (!row) return;
  const opens = view.shown.length < elements.length || before?.block !== e.block || before.kind !== e.kind;
  // The items under a numbered clause share its block, so a sentence that follows a full stop goes on an item.
  const opensItem = e.kind === "list-item" && (opens || before.depth !== e.depth || !/\.$/.test(before.text));
  const classes = {
    opens, [e.kind]: true, heading: isHeading(i), requirement: labelOf(i) === "requirement", doubtful: needsLook(i),
    caption: isCaption(e), decided: decisionOf(i) !== "", marked: review.marked.has(i), cells: columns.has(i),
    bullet: opensItem && !/^\(?\w{1,4}[.)]\s/.test(e.text),
  };
  row.className = ["row", ...Object.entries(classes).filter(([, on]) => on).map(([name]) => name)].join(" ");
  row.style.setProperty("--probability", String(decisionOf(i) ? 1 : e.probability));
  row.ariaCurrent = i === review.selected ? "true" : null;
  setText(row.children[0], tagOf(i));
}

function paintRows() {
  for (const i of view.rows.keys()) paintRow(i);
}

/** Shows the text with the search's matches and, if it is selected, the deciding words. @param {number} i */
function paintText(i) {
  const { text, id, kind, reasons = [] } = elements[i];
  /** @type {[number, number, string][]} */
  const marks = [];
  const lower = review.query && text.toLowerCase();
  for (let at = 0; lower.length === text.length && review.query && marks.length < 50 && (at = lower.indexOf(review.query, at)) >= 0;) {
    marks.push([at, (at += review.query.length), "found"]);
  }
  for (const { span, weight } of i === review.selected ? reasons : []) {
    if (span && weight) marks.push([span[0], span[1], weight > 0 ? "for" : "against"]);
  }
  for (const { index } of kind === "table-row" || kind === "heading" ? [...text.matchAll(/ \| /g)].slice(0, 100) : []) marks.unshift([index, index + 3, "rule"]);
  const inRule = (/** @type {number} */ at) => marks.some(([from, to, name]) => name === "rule" && from < at && at < to);
  const cuts = [...new Set([0, text.length, ...marks.flatMap(([start, end]) => [start, end])])].filter((at) => !inRule(at)).sort((a, b) => a - b);
  const pieces = cuts.slice(1).map((end, n) => {
    const mark = marks.find(([from, to]) => from < end && end <= to), piece = text.slice(cuts[n], end);
    return mark ? make("mark", mark[2], piece) : piece;
  });
  const ownId = id && !text.includes(id) && (elements[i - 1]?.id !== id || view.shown.length < elements.length);
  const cells = [make("span", "", ownId ? make("span", "id", id) : "")];
  for (const piece of pieces) {
    cells.at(-1)?.append(piece);
    if (typeof piece !== "string" && piece.className === "rule") cells.push(make("span", ""));
  }
  view.rows.get(i)?.children[1].replaceChildren(...cells);
}

/** @param {number} i @param {ScrollLogicalPosition} block */
function scrollToElement(i, block) {
  const at = view.shown.indexOf(i), n = Math.floor(at / rowsPerChunk);
  if (at < 0) return;
  if (!view.rows.has(i)) [n - 1, n, n + 1].forEach(fillChunk);
  view.rows.get(i)?.scrollIntoView({ block });
  // The observer reports only changes, so it must be asked about chunks that never came near the window.
  for (const chunk of view.chunks.filter((c) => c.hasChildNodes())) {
    view.observer.unobserve(chunk);
    view.observer.observe(chunk);
  }
}

function buildOutline() {
  const deepest = 3;
  elements.forEach((e, i) => {
    const name = view.documentAt.get(i);
    if (!name && (e.kind !== "heading" || (e.depth ?? 0) > deepest || isCaption(e))) return;
    const badge = make("span", "badge"), node = make("button", "entry", name ? make("b", "", name) : make("span", "", e.text), badge);
    node.dataset.element = String(i);
    node.title = name ?? e.text;
    node.tabIndex = -1;
    node.style.setProperty("--depth", String(name ? 0 : (e.depth || 1) - 1));
    view.outline.push({ start: i, node, badge });
  });
  // The browser skips the chunks out of sight. Skipping entry by entry costs it more than it saves.
  for (let n = 0; n < view.outline.length; n += rowsPerChunk) {
    const chunk = make("div", "", ...view.outline.slice(n, n + rowsPerChunk).map(({ node }) => node));
    chunk.style.setProperty("--entries", String(chunk.childElementCount));
    byId("outline").append(chunk);
  }
}

/** Shows how many doubtful elements each section has left. */
function countInOutline() {
  view.outline.forEach(({ start, badge }, n) => {
    setText(badge, String(range(start, view.outline[n + 1]?.start ?? elements.length).filter(needsLook).length || ""));
  });
}

function markOutline() {
  byId("outline").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const node = view.outline.findLast(({ start }) => start <= review.selected)?.node;
  node?.setAttribute("aria-current", "true");
  node?.scrollIntoView({ block: "nearest" });
}
