// Uses the HTML page as a person would.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { AWKWARD, all, chart, example, launch, open, output, painted, record, recordLarge, run, states, tangle, urlOf } from "./support.js";
import { faintTexts, faultsOfDrawing } from "./measure.js";

const browser = await launch();
after(() => browser.close());

const view = (name, ...rest) => open(browser, urlOf(name.split("#")[0]) + name.replace(/^[^#]*/, ""), ...rest);
const step = async (page) => Number(await page.inputValue("#step"));
const focus = (page) => page.evaluate(() => document.activeElement.id);
const viewBox = async (page) => (await page.getAttribute("#chart > svg", "viewBox")).split(" ").map(Number);
const box = (page, name) => page.getByRole("treeitem", { name, exact: true });

/** The first line of each item of a list. */
const items = (page, selector) => page.locator(selector).evaluateAll((found) => found.map((item) => item.firstChild.textContent));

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

/** Whether each of the elements that match lies wholly inside `frame`. */
const areInside = (page, selector, frame) =>
  page.locator(selector).evaluateAll((found, frame) => {
    const outer = document.querySelector(frame).getBoundingClientRect();
    const isInside = ({ left, right, top, bottom }) => left >= outer.left && right <= outer.right && top >= outer.top && bottom <= outer.bottom + 1;
    return found.length > 0 && found.every((element) => isInside(element.getBoundingClientRect()));
  }, frame);

function drawPage(file, name) {
  writeFileSync(output(name), run("hfsm-chart", ["draw", file, "--format", "html"]));
  return name;
}

const ore = (data) => ({ events: [{ name: "give.ore", data }] });
run("examples/runner", ["--record", output("runner.html")]);
record(example("quest.scxml"), "quest.html", [ore(2), "sigh", "sigh", ore(2), "give.herb", { advance_ms: 10_000 }]);
const answers = recordLarge(2000);

test("the keyboard moves by step, change and refusal", () =>
  view("runner.html", async (page) => {
    assert.deepEqual(await all(page, ".lane:not(.ruler) span"), ["Runner", "Alive", "Detached", "Gravitational", "Dash"]);
    assert.equal(await press(page, "ArrowLeft"), 1);
    assert.equal(await press(page, "ArrowRight", "ArrowRight", "ArrowLeft"), 2);

    await press(page, "Shift+ArrowRight");
    assert.deepEqual(await items(page, "#lines :is(.event, .request, .switch)"), ["event Dash", "Ready requests change_to On", "switch Ready -> On"]);
    assert.match(await page.textContent("#lines .request small"), /runner.states\.rs:\d+$/);
    assert.deepEqual(await states(page, ".active"), ["Runner", "Alive", "Detached", "Gravitational", "Vertical", "Horizontal", "Strafe", "Dash", "On"]);
    assert.deepEqual(await all(page, "#chart .label.taken"), ["Input::Dash"]);

    await press(page, "r");
    assert.deepEqual(await items(page, "#lines :is(.request, .refusal, .switch)"), [
      "Detached requests change_to Hurt", "Hurt requests change_to Dead", "Hurt redirects in substitute", "switch Alive -> Dead",
    ]);
    assert.deepEqual([await states(page, ".refused"), await states(page, ".active")], [["Hurt"], ["Runner", "Dead"]]);
  }));

test("the mouse scrubs, zooms and finds why a state was entered", () =>
  view("runner.html", async (page) => {
    const last = await press(page, "End");
    assert.ok(Math.abs((await drag(page, 0.1, 0.5)) - last / 2) <= 2);
    assert.equal(await drag(page, 0.5, -0.1), 1);
    await page.click("#zoom-in");
    assert.ok(Math.abs((await drag(page, 0.1, 0.5)) - last / 4) <= 2);
    await page.click("#fit");
    await box(page, "Paused").click();
    assert.deepEqual(await items(page, "#lines .request"), ["Alive requests change_to Paused"]);
    assert.equal(await page.getByText("leave Strafe", { exact: true }).isVisible(), false);
    await page.click("#fold-calls");
    assert.equal(await page.getByText("leave Strafe", { exact: true }).isVisible(), true);
  }));

test("the chart pans, zooms and fits", () =>
  view("runner.html", async (page) => {
    await page.click("#fit");
    const fitted = await viewBox(page);
    assert.ok(await areInside(page, "#chart .state", "#chart"));
    await page.click("#chart-in");
    const zoomed = await viewBox(page);
    assert.ok(zoomed[2] < fitted[2]);
    await page.mouse.move(400, 300);
    await page.mouse.down();
    await page.mouse.move(350, 250, { steps: 3 });
    await page.mouse.up();
    assert.ok((await viewBox(page))[1] > zoomed[1] + 40);
    assert.deepEqual(await states(page, ".selected"), []);
    await press(page, "0");
    assert.deepEqual(await viewBox(page), fitted);
  }));

test("a step shows its event's data, its conditions and the data that changed", () =>
  view("quest.html#step=5", async (page) => {
    assert.deepEqual(await items(page, "#lines :is(.event, .true)"), ["event give.ore: 2", "WantsOre: ore >= 3 is true"]);
    assert.deepEqual([await all(page, "#values .changed"), await all(page, "#values .data")], [["ore = 4was 2"], ["reward = 50"]]);
    await press(page, "ArrowLeft");
    assert.deepEqual(await items(page, "#values .changed"), ["reward = 50"]);
  }));

test("a state lists its ways and stays, and a repeated move is visited each time", () =>
  view("quest.html", async (page) => {
    assert.deepEqual([await press(page, "Shift+ArrowRight"), await press(page, "Shift+ArrowRight")], [3, 4]);
    const visits = [];
    for (let click = 0; click < 4; click++) visits.push(await box(page, "WantsHerb").click().then(() => step(page)));
    assert.deepEqual(visits, [4, 1, 3, 4]);
    assert.deepEqual(await items(page, "#facts .stay"), ["steps 1 – 2: 2 steps", "step 3: 1 step", "steps 4 – 5: 2 steps"]);
    assert.deepEqual(await items(page, "#facts .way-in"), ["when Healer starts", "WantsHerb → WantsHerb: sigh"]);
    assert.deepEqual(await items(page, "#facts .way-out"), [
      "Village → GateOpen: done.state.Village", "WantsHerb → WantsHerb: sigh", "WantsHerb → Cured: give.herb",
    ]);
    await page.click("#facts .way-in");
    assert.deepEqual(await items(page, "#facts .way-in"), ["when Village starts"]);
  }));

test("equal steps that move are each a change", () => {
  record(chart("shapes.scxml"), "repeats.html", ["reset", "reset", "reset"]);
  return view("repeats.html", async (page) => {
    for (const next of [2, 3, 4]) assert.equal(await press(page, "Shift+ArrowRight"), next);
  });
});

test("a bar and an arrow tell of themselves, and a click selects them", () =>
  view("quest.html", async (page) => {
    const lane = page.locator(".lane", { hasText: "Smith" }).locator("canvas");
    const position = { x: (await lane.boundingBox()).width * (5.5 / 7), y: 8 };
    await lane.hover({ position });
    assert.equal(await page.textContent("#tip"), "Forging\nsteps 5 – 6: 2 steps");
    await lane.click({ position });
    assert.deepEqual([await step(page), await states(page, ".selected")], [6, ["Forging"]]);

    const label = page.locator("#chart .label", { hasText: "sigh" });
    await label.hover();
    assert.equal(await page.textContent("#tip"), "WantsHerb → WantsHerb: sigh\ntaken in 2 steps: 3; 4");
    await label.click();
    assert.deepEqual([await step(page), await all(page, "#chart .label.selected"), await all(page, "#facts .taking")], [4, ["sigh"], ["step 3", "step 4"]]);
  }));

test("folding hides a region's contents, moves nothing, and a click still finds its next stay", () =>
  view("runner.html", async (page) => {
    await page.click("#fit");
    const [before, id] = [await box(page, "Dead").boundingBox(), await box(page, "Dash").getAttribute("data-state")];
    await page.click(`.toggle[data-state="${id}"]`);
    assert.deepEqual(await states(page, ".away"), ["Ready", "On", "Depleted"]);
    assert.equal(await page.locator("#chart .label", { hasText: "Input::Dash" }).isVisible(), false);
    assert.deepEqual(await box(page, "Dead").boundingBox(), before);
    await page.screenshot({ path: output("runner-folded.png") });

    await page.click(`.cover[data-state="${id}"]`);
    const stays = (await all(page, "#facts .stay")).map((text) => Number(text.match(/\d+/)));
    assert.equal(await step(page), stays[0]);
    await page.click(`.cover[data-state="${id}"]`);
    assert.equal(await step(page), stays[1]);
  }));

test("the address holds the step and the selection", async () => {
  let address;
  await view("quest.html", async (page) => {
    await box(page, "Forging").click();
    await page.waitForURL(/Forging/);
    address = page.url();
  });
  await open(browser, address, async (page) => {
    assert.deepEqual([await step(page), await states(page, ".selected")], [5, ["Forging"]]);
    await page.goto(`${urlOf("quest.html")}#step=999&state=Nobody&arrow=999`);
    await painted(page);
    assert.deepEqual([await step(page), await page.isVisible("#selection")], [7, false]);
  });
});

test("an address that is entered just before the page writes its own is followed", () =>
  view("quest.html", async (page) => {
    await page.evaluate(async () => {
      const timers = [];
      window.setTimeout = (ring) => timers.push(ring);
      document.getElementById("step").dispatchEvent(new Event("change"));
      location.hash = "step=5";
      timers.forEach((ring) => ring());
      await new Promise((done) => addEventListener("hashchange", done));
    });
    assert.equal(await step(page), 5);
  }));

test("a long step opens at its cause, and shows how it ended", () => {
  const raises = `<raise event="tick"/>`.repeat(300);
  writeFileSync(output("long.scxml"), `<scxml><state id="A"><transition event="go">${raises}</transition></state></scxml>`);
  record(output("long.scxml"), "long.html", [{ events: [{ name: "go", data: "x".repeat(4000) }] }]);
  return view("long.html#step=2&state=A", async (page) => {
    assert.ok(await areInside(page, "#lines .transition", "#lines"));
    assert.deepEqual(await all(page, "#lines :is(.more, .end)"), ["Show more (94 left)", "end: handled"]);
  });
});

test("awkward names, events and data stay text", () => {
  const event = `</script><img src=x onerror=alert(1)>\n"\\\u2028\u0000é🙂`;
  record(chart("awkward.scxml"), "awkward.html", [{ events: [{ name: event, data: "<b>" }] }]);
  return view("awkward.html", async (page) => {
    const joined = (texts) => texts.map((text) => text.replace(/\s/g, ""));
    assert.deepEqual((await all(page, "#chart .state")).slice(1), AWKWARD.names);
    assert.deepEqual(joined(await all(page, "#chart .label")), joined(AWKWARD.labels));
    await press(page, "End");
    assert.deepEqual(await all(page, "#lines .event"), [`event ${event}: "<b>"`]);
    await page.fill("#search", "<");
    await press(page, "Enter");
    assert.equal(await page.textContent("#selection-title"), `</title><b>"odd"`);
    assert.equal(await page.locator("img, b").count(), 0);
    await page.screenshot({ path: output("awkward.png") });
  });
});

test("an SVG is well-formed whatever its names hold", () => {
  writeFileSync(output("awkward.svg"), run("hfsm-chart", ["draw", chart("awkward.scxml"), "--format", "svg"]));
  return view("awkward.svg", async (page) => assert.deepEqual((await all(page, ".state > title")).slice(1), AWKWARD.names));
});

test("a drawing has a legend and no timeline", () =>
  view(drawPage(chart("shapes.scxml"), "shapes.html"), async (page) => {
    assert.deepEqual(await states(page, ".active"), ["Shapes", "Alive", "Legs", "Standing", "Arms", "Empty", "Heart"]);
    assert.deepEqual(await all(page, "#legend li:visible"), ["active", "deep history", "event [condition]", "final", "initial", "runs in parallel"]);
    assert.equal(await page.isVisible("#timeline"), false);
    await page.screenshot({ path: output("shapes.png") });
    await box(page, "Dead").click();
    assert.deepEqual(await items(page, "#facts .way-out"), ["Dead → Before (H*): revive"]);
    await box(page, "Heart").click();
    assert.deepEqual(await items(page, "#facts .way-out"), ["Alive → Dead: die", "Running → Dead: trip"]);
  }));

test("no label covers another, and arrows join their ends and go round all else", async () => {
  const tangles = [1, 2, 3, 4, 5, 6].map((seed) => drawPage(tangle(seed, 8 * seed, 1 + (seed % 3)), `tangle-${seed}.html`));
  await view("runner.html", async (page) => {
    for (const name of ["runner.html", "quest.html", "awkward.html", "shapes.html", "large.html", ...tangles]) {
      await page.goto(urlOf(name));
      assert.deepEqual(await page.evaluate(faultsOfDrawing), [], name);
    }
  }, {}, () => true);
});

test("a large chart shows what it did, and follows it", () =>
  view("large.html", async (page) => {
    assert.equal(await page.locator("#chart .state").count(), 301);
    assert.equal(await page.textContent("#summary"), "2,001 steps");
    const check = async (number) => assert.deepEqual(await states(page, ".leaf.active"), answers[number - 1]);

    await check(await press(page, "End"));
    for (const share of [0.013, 0.81, 0.37]) await check(await drag(page, 0.5, share));
    for (let change = 0; change < 10; change++) {
      await check(await press(page, "Shift+ArrowRight"));
      assert.ok(await areInside(page, "#chart .leaf.entered", "#chart"));
      assert.ok(await areInside(page, ".lane.active", "#scroller"));
    }
    await page.click("#fold");
    assert.equal(await page.locator("#chart .leaf:not(.away)").count(), 36);
    await page.fill("#step", "777");
    await check(await press(page, "Enter"));

    await page.fill("#search", "cargo_6_");
    assert.equal(await page.locator("#found li").count(), 6);
    await press(page, "ArrowDown", "Enter");
    assert.deepEqual(await states(page, ".selected:not(.away)"), ["Cargo_6_1"]);
    assert.ok(await areInside(page, "#chart .selected", "#chart"));
  }));

test("the keyboard alone has few stops, moves inside each, and keeps its focus", () =>
  view("large.html#step=9&state=Robot", async (page) => {
    const stops = [];
    for (let tab = 0; tab < 8; tab++) stops.push(await press(page, "Tab").then(() => focus(page)));
    assert.deepEqual(stops, ["search", "chart-out", "chart", "lines", "facts", "step", "step-back", "scroller"]);

    await press(page, "ArrowDown");
    assert.deepEqual(await states(page, ".selected"), [answers[8][0].replace(/_\d$/, "")]);
    assert.equal(await press(page, "Shift+Tab", "ArrowRight", "Enter", "Enter"), 11);
    assert.equal(await focus(page), "step-on");

    await page.focus("#lines");
    assert.equal(await press(page, "ArrowDown", "ArrowRight"), 12);
    assert.equal(await focus(page), "lines");

    await press(page, "Escape", "Shift+Tab", "ArrowDown", "ArrowDown", "Space", "ArrowDown");
    assert.deepEqual([await focus(page), await states(page, ".selected")], ["chart", ["Arms"]]);
  }));

for (const [colorScheme, background] of [["light", "rgb(255, 255, 255)"], ["dark", "rgb(18, 21, 27)"]]) {
  for (const [name, keys] of [["runner.html", ["r"]], ["quest.html#step=5&state=Forging", []], ["large.html#step=900", ["Shift+ArrowRight"]]]) {
    const title = `${name.split(".")[0]}-${colorScheme}`;
    test(`${title} has a contrast of 4.5, and one column at 400 px`, () =>
      view(name, async (page) => {
        assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), background);
        await press(page, ...keys);
        assert.deepEqual(await page.evaluate(faintTexts), []);
        await page.screenshot({ path: output(`${title}.png`) });

        await page.setViewportSize({ width: 400, height: 800 });
        for (const part of ["header", "main", "aside", "footer"]) assert.equal((await page.locator(part).boundingBox()).width, 400);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 400);
        await page.screenshot({ path: output(`${title}-400.png`), fullPage: true });
      }, { colorScheme }));
  }
}
