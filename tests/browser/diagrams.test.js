// Renders the two text formats with their real tools, and reads the pictures back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { AWKWARD, chart, launch, output, run } from "./support.js";

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage({ offline: true });

/** @param {string} name The package that holds a version of Mermaid. */
async function mermaidFrom(name) {
  const studio = await browser.newPage({ offline: true });
  await studio.addScriptTag({ path: join(import.meta.dirname, "node_modules", name, "dist/mermaid.min.js") });
  return {
    format: "mermaid",
    render: (text) => studio.evaluate(async (text) => (await mermaid.render("picture", text)).svg, text),
    states: ".node, .statediagram-cluster",
    labels: "g.edgeLabel",
  };
}

const TOOLS = {
  dot: {
    format: "dot",
    render: (text) => execFileSync("dot", ["-Tsvg"], { input: text, encoding: "utf8" }),
    states: ".node, .cluster",
    labels: ".edge",
  },
  mermaid: await mermaidFrom("mermaid"),
  "mermaid-11": await mermaidFrom("mermaid-11"),
};

/** The text, place and style of each state, and the text of each label. */
async function draw(name, tool) {
  const { format, render, states, labels } = TOOLS[tool];
  const svg = await render(run("hfsm-chart", ["draw", chart(`${name}.scxml`), "--format", format]));
  await page.evaluate((svg) => (document.body.innerHTML = svg), svg);
  await page.locator("svg").screenshot({ path: output(`${name}-${tool}.png`) });
  const read = (all) =>
    all.map((group) => ({
      text: [...group.querySelectorAll("text, p")].map((line) => line.innerText ?? line.textContent).join("\n"),
      box: group.getBoundingClientRect().toJSON(),
      isActive: [...group.querySelectorAll("path, rect")].some((shape) => getComputedStyle(shape).stroke === "rgb(21, 128, 61)"),
      isDashed: [...group.querySelectorAll("path, rect")].some((shape) => /[1-9].*,/.test(getComputedStyle(shape).strokeDasharray)),
    })).filter(({ text }) => text);
  return { states: await page.$$eval(states, read), labels: await page.$$eval(labels, read) };
}

const texts = (items) => [...new Set(items.map(({ text }) => text))].sort();

// Mermaid 11 takes one of the names, which imitates its private marks for entities, for an entity.
for (const tool of ["dot", "mermaid"]) {
  test(`${tool} shows awkward names as they are`, async () => {
    const { states, labels } = await draw("awkward", tool);
    assert.deepEqual(texts(states), AWKWARD.names.toSorted());
    // Mermaid wraps a long label where it likes.
    const unwrapped = (text) => text.replace(/\s/g, "");
    assert.deepEqual(texts(labels).map(unwrapped), AWKWARD.labels.toSorted().map(unwrapped));
  });
}

for (const tool of Object.keys(TOOLS)) {
  test(`${tool} nests the regions, marks the active states and labels each arrow`, async () => {
    const { states, labels } = await draw("shapes", tool);
    const boxOf = (name) => states.find(({ text }) => text === name).box;
    const holds = (a, b) => a.left < b.left && b.right < a.right && a.top < b.top && b.bottom < a.bottom;
    const inside = (name) => texts(states.filter(({ text, box }) => text !== name && holds(boxOf(name), box)));

    assert.deepEqual(inside("Moving"), ["Running", "Walking"]);
    assert.deepEqual(inside("Legs"), ["Before (H*)", "Moving", "Running", "Standing", "Walking"]);
    assert.deepEqual(inside("Arms"), ["Empty", "Full"]);
    assert.deepEqual(inside("Alive"), texts(states).filter((name) => name !== "Alive" && name !== "Dead"));
    assert.deepEqual(texts(states.filter(({ isActive }) => isActive)), ["Alive", "Arms", "Empty", "Heart", "Legs", "Standing"]);
    assert.deepEqual(texts(states.filter(({ isDashed }) => isDashed)), ["Arms", "Heart", "Legs"]);
    assert.deepEqual(texts(labels), ["die", "go", "halt", "reset", "revive", "take", "tire", "trip", "wave (stays)"]);
  });

  test(`${tool} lays out nested orthogonal regions with arrows between them`, async () => {
    const { states } = await draw("branches", tool);
    assert.deepEqual(texts(states.filter(({ isDashed }) => isDashed)), [..."BDEFGHJ"]);
  });
}
