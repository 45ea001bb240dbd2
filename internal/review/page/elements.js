// What the page knows: the document, which never changes, and the state of the
// review. page.go joins the scripts into one, starting with this.

/**
 * @typedef {"requirement" | "information"} Label
 * @typedef {{text?: string, span?: [number, number], weight?: number}} Reason
 * @typedef {{text: string, kind: string, depth?: number, block: number, id?: string, location?: string,
 *   label: Label, probability: number, difference: number, known: number, doubtful?: boolean, keyword?: boolean,
 *   given?: Label, byPerson?: boolean, reasons?: Reason[], leadIn?: number, finding?: string,
 *   was?: {label: Label, edits: {old: string, new: string}[] | null}}} Item
 * @typedef {{exports?: {format: string, title: string, file: string}[], notices?: string[],
 *   documents: {file: string, name: string, start: number}[] | null, elements: Item[] | null}} Page
 * @typedef {{version: number, decided: string, learned: string, queue: {element: number, via: string}[],
 *   missed: {median: number, low: number, high: number, found: number, enough: number, sampled: number, sampledMisses: number, stop: boolean}}} State
 * @typedef {{element: number, label: Label | ""}} Choice
 */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Makes a node. Strings become text, never markup.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** Spares the browser a new layout where the text is the same. @param {Element} node @param {string} text */
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {Page} */
const page = JSON.parse(byId("data").textContent ?? "");
const elements = page.elements ?? [];
const documents = page.documents ?? [];
const served = page.exports !== undefined;

const review = {
  /** @type {State} */
  state: {
    version: 0, learned: "", queue: [], missed: { median: 0, low: 0, high: 0, found: 0, enough: 1, sampled: 0, sampledMisses: 0, stop: false },
    decided: elements.map((e) => (e.byPerson ? e.label[0] : "-")).join(""),
  },
  selected: -1,
  /** What the next decision applies to, in place of the selected element. @type {Set<number>} */
  marked: new Set(),
  /** Where the range that Shift extends began. */
  anchor: -1,
  /** Whether a decision leads to the head of the queue, or to the next element shown. */
  inQueue: false,
  query: "",
};

/** @param {number} i @returns {Label | ""} */
function decisionOf(i) {
  const mark = review.state.decided[i];
  return mark === "r" ? "requirement" : mark === "i" ? "information" : "";
}

/** @param {number} i */
function labelOf(i) {
  return decisionOf(i) || elements[i].label;
}

/** Whether the decisions so far speak against the model's label. @param {number} i */
function contradicted(i) {
  const { label, probability } = elements[i];
  const learned = (Number(review.state.learned[i]) + 0.5) / 10;
  return label === "requirement" ? learned < 0.3 && learned < probability - 0.1 : learned > 0.5 && learned > probability + 0.1;
}

/** @param {number} i */
function needsLook(i) {
  return !decisionOf(i) && (elements[i].doubtful === true || "was" in elements[i] || contradicted(i));
}

/** @param {number} i */
function isHeading(i) {
  return elements[i].kind === "heading" && labelOf(i) !== "requirement";
}

/** @param {number} i */
function tagOf(i) {
  const label = labelOf(i) === "requirement" ? "REQ" : "info";
  return decisionOf(i) ? label + " ✓" : needsLook(i) ? label + " ?" : isHeading(i) ? "" : label;
}

/** @type {{title: string, test: (i: number) => boolean, offered?: boolean}[]} */
const filters = [
  { title: "All elements", test: () => true },
  { title: "Requirements", test: (i) => labelOf(i) === "requirement" },
  { title: "Information", test: (i) => labelOf(i) === "information" && !isHeading(i) },
  { title: "Doubtful", test: needsLook },
  { title: "Requirements that a keyword search would miss", test: (i) => labelOf(i) === "requirement" && !elements[i].keyword },
  { title: "Information with a keyword", test: (i) => labelOf(i) === "information" && elements[i].keyword === true },
  { title: "Decided by a person", test: (i) => decisionOf(i) !== "" },
  { title: "Corrected by a person", test: (i) => labelOf(i) !== elements[i].label, offered: served },
  { title: "Not decided", test: (i) => decisionOf(i) === "" && !isHeading(i), offered: served },
  { title: "Reopened by this revision", test: (i) => "was" in elements[i], offered: elements.some((e) => e.was) },
  { title: "Audit findings", test: (i) => "finding" in elements[i], offered: served && elements.some((e) => e.given) },
  { title: "Differs from the file's label", test: (i) => (elements[i].given ?? labelOf(i)) !== labelOf(i), offered: elements.some((e) => e.given) },
];
