// Uses the HTML page as a person would.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { AWKWARD, chart, launch, output, run } from "./support.js";

const browser = await launch();
after(() => browser.close());

/** Opens a page for `use`, and fails on any error or request that it makes. */
async function view(name, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, offline: true, ...options });
  const [url, faults] = [pathToFileURL(output(name)).href, []];
  page.on("request", (request) => request.url() === url || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(url);
  await use(page).finally(() => assert.deepEqual(faults, []));
  await page.close();
}

const all = (page, selector) => page.locator(selector).allTextContents();
const step = async (page) => Number(await page.inputValue("#step"));
const painted = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return step(page);
}

async function drag(page, from, to) {
  const { x, y, width } = await page.locator(".ruler canvas").boundingBox();
  await page.mouse.move(x + from * width, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + to * width, y + 50, { steps: 5 });
  await page.mouse.up();
  return step(page);
}

/** Records a chart, and returns the active leaves that the command printed after each step. */
function record(file, name, events) {
  const input = events.map((event) => `${JSON.stringify({ events: [event] })}\n`).join("");
  return run("hfsm-chart", ["run", file, "--json", "--record", output(name)], input).trim().split("\n");
}

run("examples/runner", ["--record", output("runner.html")]);

test("the keyboard moves by step, change and refusal", () =>
  view("runner.html", async (page) => {
    assert.deepEqual(await all(page, ".lane:not(.ruler) span"), ["Runner", "Alive", "Detached", "Gravitational", "Dash"]);
    assert.equal(await press(page, "ArrowLeft"), 1);
    assert.equal(await press(page, "ArrowRight", "ArrowRight", "ArrowLeft"), 2);

    await press(page, "Shift+ArrowRight");
    assert.deepEqual(await all(page, "#lines :is(.note, .request, .switch)"), ["input Dash", "Ready requests change_to On", "switch Ready -> On"]);
    assert.deepEqual(await all(page, ".active > button"), ["Runner", "Alive", "Detached", "Gravitational", "Vertical", "Horizontal", "Strafe", "Dash", "On"]);

    await press(page, "r");
    assert.deepEqual(await all(page, "#lines :is(.request, .refusal, .switch)"), [
      "Detached requests change_to Hurt", "Hurt requests change_to Dead", "Hurt redirects in substitute", "switch Alive -> Dead",
    ]);
    assert.deepEqual(await all(page, ".refused > button"), ["Hurt"]);
    assert.deepEqual(await all(page, ".active > button"), ["Runner", "Dead"]);
  }));

test("the mouse scrubs, zooms and finds why a state was entered", () =>
  view("runner.html", async (page) => {
    const last = await press(page, "End");
    assert.ok(Math.abs((await drag(page, 0.1, 0.5)) - last / 2) <= 2);
    assert.equal(await drag(page, 0.5, -0.1), 1);
    await page.click("#zoom-in");
    assert.ok(Math.abs((await drag(page, 0.1, 0.5)) - last / 4) <= 2);
    await page.getByRole("button", { name: "Paused" }).click();
    assert.deepEqual(await all(page, "#lines .request"), ["Alive requests change_to Paused"]);
    assert.equal(await page.getByText("leave Strafe", { exact: true }).isVisible(), false);
    await page.uncheck("#fold-calls");
    assert.equal(await page.getByText("leave Strafe", { exact: true }).isVisible(), true);
  }));

for (const [colorScheme, background] of [["light", "rgb(255, 255, 255)"], ["dark", "rgb(18, 21, 27)"]]) {
  test(`the page follows a ${colorScheme} theme`, () =>
    view("runner.html", async (page) => {
      assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), background);
      await press(page, "r");
      await page.screenshot({ path: output(`runner-${colorScheme}.png`) });
    }, { colorScheme, viewport: { width: 1040, height: 520 } }));
}

test("awkward names and events stay text", () => {
  const event = `</script><img src=x onerror=alert(1)>\n"\\\u2028\u0000é🙂`;
  record(chart("awkward.scxml"), "awkward.html", [event]);
  return view("awkward.html", async (page) => {
    assert.deepEqual((await all(page, ".state > button")).slice(1), AWKWARD.names);
    assert.deepEqual(await all(page, ".arrows li"), AWKWARD.labels.map((label, at) => `→ ${AWKWARD.names[at + 2]}  ${label}`));
    await press(page, "End");
    assert.deepEqual(await all(page, "#lines .event"), [`event ${event}`]);
    assert.equal(await page.locator("img, b").count(), 0);
    await page.screenshot({ path: output("awkward.png") });
  });
});

test("a drawing has boxes and no timeline", () => {
  writeFileSync(output("shapes.html"), run("hfsm-chart", ["draw", chart("shapes.scxml"), "--format", "html"]));
  return view("shapes.html", async (page) => {
    assert.deepEqual(await all(page, ".active > button"), ["Shapes", "Alive", "Legs", "Standing", "Arms", "Empty", "Heart"]);
    assert.equal(await page.isVisible("#timeline"), false);
    await page.screenshot({ path: output("shapes.png") });
  });
});

test("300 states and 100,000 steps show what the chart did", async (context) => {
  const ring = (name, length, inner = () => "") =>
    Array.from({ length }, (_, at) =>
      `<state id="${name}_${at}"><transition event="${name}" target="${name}_${(at + 1) % length}"/>${inner(`${name}_${at}`)}</state>`).join("");
  const parts = ["Legs", "Arms", "Head", "Mood", "Radio", "Cargo"];
  const regions = parts.map((name) => `<state id="${name}">${ring(name, 7, (mode) => ring(mode, 6))}</state>`);
  writeFileSync(output("large.xml"), `<parallel id="Robot">${regions.join("")}</parallel>`);

  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const events = Array.from({ length: 99_999 }, () => {
    const part = random(6);
    return random(3 * 4 ** part) === 0 ? parts[part] : `${parts[part]}_${random(7)}`;
  });
  const answers = record(output("large.xml"), "large.html", events);

  const opened = performance.now();
  await view("large.html", async (page) => {
    await painted(page);
    context.diagnostic(`opened in ${Math.round(performance.now() - opened)} ms`);
    assert.equal(await page.locator(".state").count(), 301);
    assert.equal(await page.textContent("#summary"), "100,000 steps");
    const check = async (number) => assert.deepEqual(await all(page, ".leaf.active > button"), JSON.parse(answers[number - 1]).active);

    await check(await press(page, "End"));
    for (const share of [0.013, 0.81, 0.37]) await check(await drag(page, 0.5, share));
    await page.screenshot({ path: output("large.png") });
    await check(await press(page, ..."+".repeat(9), "PageDown", "Shift+ArrowLeft"));
    await page.uncheck("#fold");
    await page.screenshot({ path: output("large-zoomed.png") });
    await page.fill("#step", "77777");
    assert.equal(await press(page, "Enter"), 77_777);
    await check(77_777);

    const started = performance.now();
    await page.evaluate(async () => {
      for (let frame = 0; frame < 50; frame++) {
        document.getElementById("change-on").click();
        await new Promise(requestAnimationFrame);
      }
    });
    context.diagnostic(`${Math.round((performance.now() - started) / 50)} ms for each move`);
  });
});
