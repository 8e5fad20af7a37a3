// Joins the views to the controls.

const recording = new Recording(JSON.parse(byId("data").textContent ?? ""));
const boxes = new Boxes(recording, goToEntry);
const timeline = new Timeline(recording, goTo);

/** @param {number | undefined} wanted */
function goTo(wanted) {
  if (wanted === undefined || Number.isNaN(wanted) || recording.length === 0) return;
  const at = clamp(Math.round(wanted), 0, recording.length - 1);
  const [step, number] = [recording.step(at), recording.number(at)];
  byId("step-title").textContent = `Step ${grouped(number)}`;
  input("step").value = byId("scroller").ariaValueNow = String(number);
  timeline.show(at);
  boxes.show(at, step.lines);
  showDetails(step, boxes);
}

/** @param {number[]} steps */
const before = (steps) => steps[countUpTo(steps, timeline.at - 1) - 1];

/** @param {number[]} steps */
const after = (steps) => steps[countUpTo(steps, timeline.at)];

/**
 * Goes back to where the state was entered. From its first entry, wraps round to its last.
 * @param {number} id
 */
function goToEntry(id) {
  const entries = recording.runsWith(({ kind, state }) => state === id && (kind === "enter" || kind === "switch"));
  goTo(before(entries) ?? entries.at(-1));
}

/** @type {{button?: string, keys: string[], act: () => void}[]} */
const COMMANDS = [
  { button: "step-back", keys: ["ArrowLeft"], act: () => goTo(timeline.at - 1) },
  { button: "step-on", keys: ["ArrowRight"], act: () => goTo(timeline.at + 1) },
  { button: "change-back", keys: ["Shift ArrowLeft"], act: () => goTo(before(recording.changes)) },
  { button: "change-on", keys: ["Shift ArrowRight"], act: () => goTo(after(recording.changes)) },
  { button: "refusal-back", keys: ["R"], act: () => goTo(before(recording.refusals)) },
  { button: "refusal-on", keys: ["r"], act: () => goTo(after(recording.refusals)) },
  { button: "zoom-out", keys: ["-"], act: () => timeline.zoom(2) },
  { button: "zoom-in", keys: ["+", "="], act: () => timeline.zoom(0.5) },
  { keys: ["0"], act: () => timeline.zoom(Infinity) },
  { keys: ["PageUp"], act: () => goTo(timeline.at - Math.ceil(timeline.span / 10)) },
  { keys: ["PageDown"], act: () => goTo(timeline.at + Math.ceil(timeline.span / 10)) },
  { keys: ["Home"], act: () => goTo(0) },
  { keys: ["End"], act: () => goTo(Infinity) },
];

function listen() {
  for (const { button, act } of COMMANDS) if (button) byId(button).onclick = act;
  document.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === input("step")) return;
    const key = event.shiftKey && event.key.length > 1 ? `Shift ${event.key}` : event.key;
    const command = COMMANDS.find(({ keys }) => keys.includes(key));
    if (!command) return;
    event.preventDefault();
    command.act();
  };
  input("step").min = byId("scroller").ariaValueMin = String(recording.number(0));
  input("step").max = byId("scroller").ariaValueMax = String(recording.number(recording.length - 1));
  input("step").onchange = () => goTo(input("step").valueAsNumber - recording.number(0));
  input("fold-calls").onchange = () => goTo(timeline.at);
}

function start() {
  const { name, states, dropped } = recording.data;
  document.title = byId("name").textContent = name;
  const facts = [];
  if (recording.length > 0) facts.push(counted(recording.length, "step"));
  if (dropped > 0) facts.push(`${counted(dropped, "older step")} dropped`);
  byId("summary").textContent = facts.join(" · ");

  const applyOptions = () => {
    document.body.classList.toggle("folded", input("fold").checked);
    document.body.classList.toggle("no-arrows", !input("show-arrows").checked);
  };
  input("fold").onchange = input("show-arrows").onchange = applyOptions;
  // A large machine only fits the window folded.
  input("fold").checked = recording.length > 1 && states.length > 100;
  input("show-arrows").checked = !input("fold").checked;
  applyOptions();

  if (recording.length === 0) {
    document.body.classList.add("unrecorded");
    boxes.show(0, []);
    return;
  }
  listen();
  goTo(0);
}

start();
