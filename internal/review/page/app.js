// What the reviewer can do, and the requests behind it. A decision shows only
// once the server has answered that it is on disk.

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const filterMenu = /** @type {HTMLSelectElement} */ (byId("filter"));

const session = {
  busy: false,
  /** Whether the error shown is that of a poll, which the next poll may clear. */
  pollFailed: false,
  /** Whether the filter is being chosen by keys, which must not reach the document. */
  typingInMenu: false,
  /** For each action, the choices that reverse it. It outlasts a reload. @type {Choice[][]} */
  undo: served ? JSON.parse(sessionStorage.getItem(location.pathname) ?? "[]") : [],
};

/** @param {string} path @param {unknown} [body] */
async function request(path, body) {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("reqsift review has stopped. What was saved is safe: start it again, and open the new address.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Shows that an answer is awaited, or has failed. @param {string} waiting @param {string} failed @param {Promise<Response>} answer */
function announce(waiting, failed, answer) {
  byId("status").textContent = waiting;
  return answer.catch((error) => {
    byId("status").textContent = failed;
    throw error;
  });
}

/** @param {unknown} [error] */
function showError(error) {
  byId("error").hidden = !error;
  byId("error").textContent = error instanceof Error ? error.message : "";
}

/**
 * Runs one action at a time. A key pressed meanwhile is dropped: it would decide
 * an element that the reviewer has not seen.
 * @param {() => Promise<void>} action
 */
async function act(action) {
  if (!served || session.busy) return;
  session.busy = true;
  document.body.ariaBusy = "true";
  try {
    await action();
    showError();
  } catch (error) {
    session.pollFailed = false;
    showError(error);
  }
  byId("undo").toggleAttribute("disabled", session.undo.length === 0);
  session.busy = false;
  document.body.ariaBusy = "false";
}

/** @param {Response} response */
async function takeState(response) {
  /** @type {State} */
  const state = await response.json();
  if (state.version <= review.state.version) return;
  review.state = state;
  showProgress();
  showChanges();
}

function showChanges() {
  paintRows();
  showSelection();
  showQueue();
}

/** @param {number} i @param {ScrollLogicalPosition} block @param {boolean} inQueue */
function select(i, block, inQueue = false) {
  const before = review.selected, e = elements[i];
  if (!e) return;
  if (!view.shown.includes(i)) showEverything();
  review.selected = i;
  review.inQueue = inQueue;
  review.anchor = i;
  review.marked = new Set();
  scrollToElement(i, block);
  if (before >= 0) paintText(before);
  paintText(i);
  markOutline();
  showChanges();
  if (!served || e.reasons) return;
  request(`reasons/${i}`).then(async (response) => {
    e.reasons = (await response.json()) ?? [];
    paintText(i);
    showSelection();
  }).catch(showError);
}

function selectHead() {
  select(review.state.queue[0]?.element ?? Math.max(review.selected, 0), "center", true);
}

/** Selects i or, with Shift, marks all that is shown up to it. @param {number} i @param {boolean} shift */
function reach(i, shift) {
  const { anchor } = review;
  select(i, "nearest");
  if (!shift || !served || !elements[i] || anchor < 0) return;
  review.anchor = anchor;
  mark(view.shown.filter((j) => Math.min(anchor, i) <= j && j <= Math.max(anchor, i)));
}

/** Goes to the next element shown or, with a step of -1, the one before. @param {number} step @param {boolean} shift */
function move(step, shift) {
  const from = review.selected;
  reach((step > 0 ? view.shown.find((i) => i > from) : view.shown.findLast((i) => i < from)) ?? -1, shift);
}

/** @param {number[]} group */
function mark(group) {
  review.marked = new Set(withoutHeadings(group));
  showChanges();
}

/** Marks a group or, if it is marked, nothing. @param {string} key */
function toggleGroup(key) {
  const button = byId(`mark-${key}`);
  if (served && review.selected >= 0 && !button.hasAttribute("disabled")) mark(button.ariaPressed === "true" ? [] : groupOf(key, review.selected));
}

/** @param {Choice[]} choices @param {string} what */
async function save(choices, what) {
  await takeState(await announce("Saving…", "Not saved", request("decide", choices)));
  const about = choices.length > 1 ? count(choices.length, "element") : elements[choices[0].element].text.slice(0, 100);
  byId("status").textContent = `✓ Saved · ${what}: ${about}`;
}

function storeUndo() {
  let room = 50_000; // choices; the browser's storage is small
  const first = session.undo.findLastIndex((choices) => (room -= choices.length) < 0) + 1;
  sessionStorage.setItem(location.pathname, JSON.stringify(session.undo.slice(first)));
}

/** @param {Label | ""} label */
function decide(label, wholeList = false) {
  return act(async () => {
    const i = review.selected;
    if (!elements[i]) return;
    const group = review.marked.size > 0 ? [...review.marked] : wholeList ? withoutHeadings(listOf(i)) : [];
    const targets = (group.length > 0 ? group : [i]).filter((j) => label || decisionOf(j));
    if (targets.length === 0) return;
    // Undo returns to the first of these.
    const reverse = targets.toSorted((a, b) => Number(b === i) - Number(a === i)).map((element) => ({ element, label: decisionOf(element) }));
    await save(targets.map((element) => ({ element, label })), label || "cleared");
    session.undo.push(reverse);
    storeUndo();
    const done = new Set(targets);
    if (label && review.inQueue) selectHead();
    else select((label ? view.shown.find((j) => j > i && !done.has(j)) : i) ?? i, "nearest");
  });
}

function undo() {
  return act(async () => {
    const choices = session.undo.at(-1);
    if (!choices) return;
    await save(choices, "undone");
    session.undo.pop();
    storeUndo();
    select(choices[0].element, "center", review.inQueue);
  });
}

function next() {
  return act(async () => {
    if (review.state.queue[0]?.element === review.selected) await takeState(await request(`skip/${review.selected}`, null));
    showEverything();
    selectHead();
  });
}

/** @param {string} format @param {string} file */
function download(format, file) {
  byId("exports").hidePopover();
  return act(async () => {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await (await announce("Exporting…", "Not exported", request(`export/${format}`))).blob());
    byId("status").textContent = `Exported ${file}`;
    link.download = file;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

/** Picks up the decisions of other tabs and processes. */
async function poll() {
  if (document.hidden || session.busy) return;
  try {
    await takeState(await request("state"));
    if (session.pollFailed) showError();
    session.pollFailed = false;
  } catch (error) {
    session.pollFailed = true;
    showError(error);
  }
}

/** Rows stay until the filter is applied again, even if a decision takes them out of it. */
function applyFilter() {
  const query = (review.query = searchBox.value.trim().toLowerCase()), { test } = filters[Number(filterMenu.value)];
  showElements([...elements.keys()].filter((i) => {
    const { text, id = "" } = elements[i];
    return test(i) && (!query || text.toLowerCase().includes(query) || id.toLowerCase().includes(query));
  }));
  byId("shown").textContent = (view.shown.length < elements.length ? `${view.shown.length.toLocaleString("en")} of ` : "") + count(elements.length, "element");
}

function changeFilter() {
  applyFilter();
  if (view.shown.length === 0) review.selected = -1;
  review.marked = new Set();
  select(view.shown.includes(review.selected) ? review.selected : view.shown[0], "center");
  showSelection();
}

function showEverything() {
  if (searchBox.value === "" && filterMenu.value === "0") return;
  searchBox.value = "";
  filterMenu.value = "0";
  applyFilter();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase(), typing = event.target === searchBox || event.target === filterMenu;
  if (event.altKey || event.isComposing) return;
  const down = () => move(1, event.shiftKey), up = () => move(-1, event.shiftKey);
  /** @type {Record<string, () => unknown>} */
  let keys = {
    r: () => decide("requirement", event.shiftKey), i: () => decide("information", event.shiftKey), c: () => decide(""), n: next, u: undo,
    j: down, arrowdown: down, k: up, arrowup: up,
    ...Object.fromEntries(Object.keys(groups).map((group) => [group, () => toggleGroup(group)])),
    "/": () => searchBox.select(), "?": () => byId("help").togglePopover(),
  };
  if (event.target === byId("document") && review.selected >= 0 && review.marked.size === 0) keys.enter = () => decide(labelOf(review.selected));
  if (typing) keys = { enter: () => byId("document").focus() };
  // The browser's own search would see only the rows near the window.
  if (event.ctrlKey || event.metaKey) keys = { f: () => searchBox.select(), ...(!typing && { z: undo }) };
  if (!document.querySelector(":popover-open")) {
    keys.escape = () => {
      if (review.marked.size === 0) showEverything();
      select(Math.max(review.selected, 0), "center", review.inQueue);
      byId("document").focus();
    };
  }
  if (!Object.hasOwn(keys, key)) return;
  event.preventDefault();
  // A key that is held down may move, but must not decide what nobody has read.
  if (!event.repeat || /^(j|k|arrow.*)$/.test(key)) keys[key]();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {HTMLElement} */ (event.target), picked = target.closest("[data-element]");
  if (picked instanceof HTMLElement) {
    const i = Number(picked.dataset.element), inQueue = picked.closest("#queue") !== null;
    if (inQueue || picked.closest("nav")) select(i, inQueue ? "center" : "start", inQueue);
    else if (i !== review.selected && (event.shiftKey || getSelection()?.isCollapsed)) reach(i, event.shiftKey);
  }
  if (picked || (event.detail > 0 && target.closest("aside"))) byId("document").focus({ preventScroll: true });
}

function start() {
  const files = [...new Set(documents.map((d) => d.file))];
  const notices = page.notices ?? [];
  byId("reading").hidden = notices.length === 0;
  byId("reading").textContent = count(notices.length, "notice");
  byId("notice-list").replaceChildren(...notices.slice(0, 200).map((line) => make("li", "", line)));
  byId("title").textContent = files.length === 1 ? files[0] : count(files.length, "file");
  document.title = `${byId("title").textContent} · reqsift`;
  document.body.classList.toggle("served", served);
  filters.forEach(({ title, offered }, n) => offered !== false && filterMenu.add(new Option(title, String(n))));
  for (const { format, title, file } of page.exports ?? []) {
    const entry = make("button", "entry", title, " ", make("span", "quiet", file.slice(file.lastIndexOf("."))));
    entry.id = `export-${format}`;
    entry.onclick = () => download(format, file);
    byId("exports").append(entry);
  }
  const buttons = {
    requirement: () => decide("requirement"), information: () => decide("information"), clear: () => decide(""), next, undo,
  };
  for (const [id, action] of Object.entries(buttons)) byId(id).onclick = action;
  for (const key of Object.keys(groups)) byId(`mark-${key}`).onclick = () => toggleGroup(key);
  byId("document").onmousedown = (event) => !event.shiftKey; // which would select text
  searchBox.oninput = changeFilter;
  filterMenu.onchange = () => {
    changeFilter();
    if (!session.typingInMenu) byId("document").focus();
  };
  for (const type of ["keydown", "pointerdown"]) filterMenu.addEventListener(type, () => (session.typingInMenu = type === "keydown"));
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  addEventListener("beforeprint", () => view.chunks.forEach((_, n) => fillChunk(n)));
  buildOutline();
  findColumns();
  applyFilter();
  byId("document").focus();
  if (!served) {
    byId("status").textContent = "Read-only report";
    showProgress();
    showSelection();
    select(0, "nearest");
    return;
  }
  setInterval(poll, 2000);
  document.addEventListener("visibilitychange", poll);
  act(async () => {
    await takeState(await request("state"));
    selectHead();
  });
}

start();
