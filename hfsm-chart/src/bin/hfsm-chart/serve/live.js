// Drives the running chart from the viewer's page. The server declares `EDITION`, that of the drawing.

/**
 * @typedef {object} Status What `session.rs` writes, beside the data of the page.
 * @property {number} version
 * @property {number} edition
 * @property {string | null} problem
 * @property {boolean} isEntered
 * @property {boolean} isDone
 * @property {boolean} hasClock
 * @property {number | null} dueSeconds
 * @property {string[]} events
 * @property {string[]} awaited The events for which the active states have transitions.
 * @property {[name: string, json: string | null][]} values One that is too long to edit is null.
 */

const POLL_MILLISECONDS = 300;

const { update, append, byId, input, rove } = window.viewer;
/** @type {Status | undefined} */
let status;
/** Requests go one at a time, so that answers come in order. */
let queue = Promise.resolve();

/** @param {string} text */
function complain(text) {
  byId("problem").hidden = text === "";
  byId("problem").textContent = text;
}

/** @param {() => Promise<void>} job */
function enqueue(job) {
  return (queue = queue.then(job).catch(() => {
    complain("The server does not answer.");
    if (status) status.version = 0;
  }));
}

async function refresh() {
  const response = await fetch(`/news?seen=${status?.version ?? 0}`);
  if (response.status === 204) return;
  const [next, data] = await response.json();
  if (next.edition !== EDITION) return location.reload();
  if (!status) build(next);
  show((status = next));
  update(data);
}

/**
 * @param {string} path
 * @param {object} body
 */
const post = (path, body) =>
  enqueue(async () => {
    const response = await fetch(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
    if (response.ok) await refresh();
    else complain(await response.text());
  });

/**
 * JSON, or else the text itself.
 * @param {string} text
 * @returns {unknown}
 */
function valueOf(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text === "" ? undefined : text;
  }
}

/** @param {string} name */
const send = (name) => post("/input", { events: [{ name, data: valueOf(input("event-data").value) }] });

/**
 * Adds the controls that stay for as long as the drawing does.
 * @param {Status} status
 */
function build({ events, values, hasClock }) {
  for (const name of events) append(byId("events"), "button", "", name).onclick = () => send(name);
  rove(byId("events"));
  for (const [name] of values) {
    const field = append(append(byId("properties"), "label", "", name), "input");
    field.onchange = () => {
      field.defaultValue = field.value;
      post("/input", { set: { [name]: valueOf(field.value) ?? null } });
    };
  }
  byId("clock").hidden = byId("event-data").hidden = !hasClock;
  if (!hasClock) byId("advance").textContent = "Step";
}

/** @param {Status} status */
function show({ problem, isEntered, isDone, hasClock, dueSeconds, awaited, values }) {
  complain(problem ?? (isEntered ? "" : "The chart cannot start with these properties. Set one to try again."));
  byId("live").firstElementChild.textContent = isDone ? "Finished" : "Running";
  const prefixes = awaited.map((event) => event.replace(/\.?\*?$/, ""));
  for (const button of byId("events").children) {
    const name = `${button.textContent}.`;
    button.classList.toggle("awaited", prefixes.some((prefix) => prefix === "" || name.startsWith(`${prefix}.`)));
  }
  byId("properties").querySelectorAll("input").forEach((field, at) => {
    // What is being typed has not been sent yet.
    if (field === document.activeElement && field.value !== field.defaultValue) return;
    field.value = field.defaultValue = values[at][1] ?? "";
    field.placeholder = values[at][1] === null ? "(long)" : "";
  });
  byId("skip").hidden = !hasClock || dueSeconds === null;
  byId("skip").textContent = `Skip ${Number(dueSeconds?.toFixed(3))} s`;
}

/**
 * @param {string} form
 * @param {() => void} act
 */
function onSubmit(form, act) {
  byId(form).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}

document.querySelector("aside")?.prepend(byId("live"));
byId("live").hidden = false;
onSubmit("send", () => send(input("event-name").value.trim()));
onSubmit("wait", () => post("/input", { advance_ms: input("seconds").valueAsNumber * 1000 }));
// Rounding must not leave the clock a nanosecond short.
byId("skip").onclick = () => post("/input", { advance_ms: (status?.dueSeconds ?? 0) * 1000 + 1e-6 });
byId("restart").onclick = () => post("/restart", {});

for (;;) {
  await enqueue(refresh);
  await new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
}
