// Joins the views to the controls.

let recording = new Recording(JSON.parse(byId("data").textContent ?? ""));
/** @type {Part} */
let selected = {};
/** The first update must not leave a step that the address has asked for. */
let staysPut = readAddress(recording).at !== undefined;

document.body.classList.toggle("unrecorded", recording.length === 0);
/** @type {Controls} */
const controls = { goTo, select, visit, point: (part) => chart.point(part) };
// The timeline comes first, since the chart gets the room that it leaves.
const timeline = new Timeline(recording, controls);
const chart = new Chart(recording, controls);
const details = new Details(controls);
const facts = new Facts(controls);

/** @param {number | undefined} wanted */
function goTo(wanted) {
  if (wanted === undefined || Number.isNaN(wanted)) return;
  const at = clamp(Math.round(wanted), 0, recording.length - 1);
  input("step").value = byId("scroller").ariaValueNow = String(recording.number(at));
  timeline.show(at);
  chart.show(at);
  details.show(recording, at);
  writeAddress(recording, at, selected);
}

/** @param {Part} part */
function mark(part) {
  selected = part;
  facts.show(recording, part);
  chart.select(part);
  timeline.select(part);
  writeAddress(recording, timeline.at, part);
}

/** @param {Part} part */
function select(part) {
  mark(part);
  chart.reveal(part);
}

/**
 * Goes to where the state was last entered or the arrow last taken. If it is selected already, goes on to
 * the next time, and from the last round to the first.
 * @param {Part} part
 */
function visit(part) {
  const { state, arrow } = part;
  const isAgain = state === selected.state && arrow === selected.arrow;
  const steps = arrow !== undefined ? recording.takings[arrow] : state !== undefined ? recording.entries[state] : [];
  const past = countUpTo(steps, timeline.at);
  if (!isAgain) mark(part);
  // What was clicked is in view, and has to stay under the pointer for the next click.
  chart.camera.hold(() => goTo(steps[isAgain ? past : past - 1] ?? steps[0]));
}

function followAddress() {
  const { at, part } = readAddress(recording);
  // The selection takes its room before the step scrolls to its cause.
  mark(part);
  goTo(at ?? 0);
  select(part);
}

function describe() {
  const { name, dropped } = recording.data;
  const parts = [recording.length > 0 && counted(recording.length, "step"), dropped > 0 && `${counted(dropped, "older step")} dropped`];
  document.title = byId("name").textContent = name;
  byId("summary").textContent = parts.filter(Boolean).join(" · ");
  input("step").min = byId("scroller").ariaValueMin = String(recording.number(0));
  input("step").max = byId("scroller").ariaValueMax = String(recording.number(recording.length - 1));
}

/**
 * Shows the end of a later recording of the same chart.
 * @param {Data} data
 */
function update(data) {
  chart.recording = recording = new Recording(data);
  document.body.classList.toggle("unrecorded", recording.length === 0);
  timeline.load(recording);
  describe();
  mark(selected);
  goTo(staysPut ? timeline.at : Infinity);
  staysPut = false;
}

/** @type {(marks: "changes" | "refusals", direction: -1 | 1) => () => void} */
const seek = (marks, direction) => () => goTo(recording.nearest(recording[marks], timeline.at, direction));

/** @type {{button?: string, keys?: string[], act: () => void}[]} */
const COMMANDS = [
  { button: "step-back", keys: ["ArrowLeft"], act: () => goTo(timeline.at - 1) },
  { button: "step-on", keys: ["ArrowRight"], act: () => goTo(timeline.at + 1) },
  { button: "change-back", keys: ["Shift ArrowLeft"], act: seek("changes", -1) },
  { button: "change-on", keys: ["Shift ArrowRight"], act: seek("changes", 1) },
  { button: "refusal-back", keys: ["R"], act: seek("refusals", -1) },
  { button: "refusal-on", keys: ["r"], act: seek("refusals", 1) },
  { button: "zoom-out", keys: ["-"], act: () => timeline.zoom(2) },
  { button: "zoom-in", keys: ["+", "="], act: () => timeline.zoom(0.5) },
  { keys: ["0"], act: () => timeline.zoom(Infinity) },
  { keys: ["PageUp"], act: () => goTo(timeline.at - Math.ceil(timeline.span / 10)) },
  { keys: ["PageDown"], act: () => goTo(timeline.at + Math.ceil(timeline.span / 10)) },
  { keys: ["Home"], act: () => goTo(0) },
  { keys: ["End"], act: () => goTo(Infinity) },
  { keys: ["/"], act: () => input("search").select() },
  { keys: ["Escape"], act: () => mark({}) },
  { button: "chart-out", act: () => chart.camera.zoom(0.8) },
  { button: "chart-in", act: () => chart.camera.zoom(1.25) },
  { button: "fit", act: () => chart.camera.fit() },
];

function listen() {
  for (const { button, act } of COMMANDS) if (button) byId(button).onclick = act;
  onKeys(document.documentElement, Object.fromEntries(COMMANDS.flatMap(({ keys = [], act }) => keys.map((key) => [key, act]))));
  for (const id of ["follow", "fold", "fold-calls"]) {
    byId(id).onclick = () => {
      byId(id).ariaPressed = String(!isPressed(id));
      if (id === "fold") chart.folds.clear();
      goTo(timeline.at);
    };
  }
  for (const toolbar of document.querySelectorAll("[role=toolbar]")) rove(/** @type {HTMLElement} */ (toolbar));
  listenToSearch(recording.data.states, controls);
  input("step").onchange = () => goTo(input("step").valueAsNumber - recording.number(0));
  onhashchange = followAddress;
}

describe();
listen();
followAddress();

// What `hfsm-chart serve` builds on.
Object.assign(window, { viewer: { update, append, byId, input, rove } });
