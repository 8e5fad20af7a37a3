// Renders the two text formats with their real tools, and reads the pictures back.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { AWKWARD, chart, launch, output, run } from "./support.js";

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage({ offline: true });
await page.addScriptTag({ path: join(import.meta.dirname, "node_modules/mermaid/dist/mermaid.min.js") });

const TOOLS = {
  dot: {
    render: (text) => execFileSync("dot", ["-Tsvg"], { input: text, encoding: "utf8" }),
    states: ".node, .cluster",
    labels: ".edge",
  },
  mermaid: {
    render: (text) => page.evaluate(async (text) => (await mermaid.render("picture", text)).svg, text),
    states: ".node, .statediagram-cluster",
    labels: "g.edgeLabel",
  },
};

/** The text, place and activity of each state, and the text of each label. */
async function draw(name, format) {
  const { render, states, labels } = TOOLS[format];
  const svg = await render(run("hfsm-chart", ["draw", chart(`${name}.scxml`), "--format", format]));
  await page.evaluate((svg) => (document.body.innerHTML = svg), svg);
  await page.locator("svg").screenshot({ path: output(`${name}-${format}.png`) });
  const read = (all) =>
    all.map((group) => ({
      text: [...group.querySelectorAll("text, p")].map((line) => line.innerText ?? line.textContent).join("\n"),
      box: group.getBoundingClientRect().toJSON(),
      isActive: [...group.querySelectorAll("path, rect")].some((shape) => getComputedStyle(shape).stroke === "rgb(21, 128, 61)"),
    })).filter(({ text }) => text);
  return { states: await page.$$eval(states, read), labels: await page.$$eval(labels, read) };
}

const texts = (items) => [...new Set(items.map(({ text }) => text))].sort();

for (const format of Object.keys(TOOLS)) {
  test(`${format} shows awkward names as they are`, async () => {
    const { states, labels } = await draw("awkward", format);
    assert.deepEqual(texts(states), AWKWARD.names.toSorted());
    // Mermaid wraps a long label where it likes.
    const unwrapped = (text) => text.replace(/\s/g, "");
    assert.deepEqual(texts(labels).map(unwrapped), AWKWARD.labels.toSorted().map(unwrapped));
  });

  test(`${format} nests the regions, marks the active states and labels each arrow`, async () => {
    const { states, labels } = await draw("shapes", format);
    const boxOf = (name) => states.find(({ text }) => text === name).box;
    const holds = (a, b) => a.left < b.left && b.right < a.right && a.top < b.top && b.bottom < a.bottom;
    const inside = (name) => texts(states.filter(({ text, box }) => text !== name && holds(boxOf(name), box)));

    assert.deepEqual(inside("Moving"), ["Running", "Walking"]);
    assert.deepEqual(inside("Legs"), ["Before (H*)", "Moving", "Running", "Standing", "Walking"]);
    assert.deepEqual(inside("Arms"), ["Empty", "Full"]);
    assert.deepEqual(inside("Alive"), texts(states).filter((name) => name !== "Alive" && name !== "Dead"));
    assert.deepEqual(texts(states.filter(({ isActive }) => isActive)), ["Alive", "Arms", "Empty", "Heart", "Legs", "Standing"]);
    assert.deepEqual(texts(labels), ["die", "go", "halt", "reset", "revive", "take", "tire", "trip", "wave (stays)"]);
  });
}
