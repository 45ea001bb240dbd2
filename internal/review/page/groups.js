// The elements that can be marked, and then decided together.

/** The indexes from start up to end. @param {number} start @param {number} end */
function range(start, end) {
  return Array.from({ length: end - start }, (_, n) => start + n);
}

const documentStarts = new Set(documents.map((d) => d.start));

/**
 * Returns the lead-in that i is or has and all items under that, or else the
 * rows of its table.
 * @param {number} i
 */
function listOf(i) {
  let start = elements[i + 1]?.leadIn === 1 ? i : i - (elements[i].leadIn ?? 0), end = start + 1;
  while (end - (elements[end]?.leadIn ?? Infinity) >= start) end++;
  if (end === start + 1 && elements[i].kind === "table-row") {
    while (!documentStarts.has(start) && elements[start - 1].kind === "table-row") start--;
    while (!documentStarts.has(end) && elements[end]?.kind === "table-row") end++;
  }
  return range(start, end);
}

/** Returns all under the nearest heading, with its subsections if i is that heading. @param {number} i */
function sectionOf(i) {
  const opens = (/** @type {number} */ j) => elements[j].kind === "heading" && !isCaption(elements[j]);
  const depth = (opens(i) && elements[i].depth) || Infinity;
  let start = i, end = i + 1;
  while (!documentStarts.has(start) && !opens(start)) start--;
  while (end < elements.length && !documentStarts.has(end) && !(opens(end) && (elements[end].depth ?? 0) <= depth)) end++;
  return range(start, end);
}

/** The ways to mark a group, by their key. @type {Record<string, (i: number) => number[]>} */
const groups = {
  l: listOf,
  s: sectionOf,
  t: (i) => range(0, elements.length).filter((j) => elements[j].text === elements[i].text),
  a: () => (view.shown.length < elements.length ? view.shown : []),
};

/** Returns a group without what the filter hides: nobody has read that. @param {string} key @param {number} i */
function groupOf(key, i) {
  const group = withoutHeadings(groups[key](i));
  if (view.shown.length === elements.length) return group;
  const members = new Set(group);
  return view.shown.filter((j) => members.has(j));
}

/** A group leaves out its headings, but for those that bind or lead a list. @param {number[]} group */
function withoutHeadings(group) {
  return group.filter((i) => elements[i].kind !== "heading" || elements[i].label === "requirement" || elements[i].text.endsWith(":"));
}
