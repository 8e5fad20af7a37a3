// `hfsm-chart serve`, on a copy of the quest.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { after, test } from "node:test";
import { faintTexts } from "./measure.js";
import { all, example, launch, open, output, program, run, states } from "./support.js";

const [file, quest] = [output("served.scxml"), readFileSync(example("quest.scxml"), "utf8")];
writeFileSync(file, quest);
const server = spawn(program("hfsm-chart"), ["serve", file], { stdio: ["ignore", "pipe", "ignore"] });
after(() => server.kill());
const url = new URL(String(await once(server.stdout, "data")).match(/http\S+/)[0]);

/** The status and the text of the answer. The headers only name other hosts: the request goes to this server. */
async function ask(path, headers = {}, body = undefined) {
  const method = body === undefined ? "GET" : "POST";
  const [answer] = await once(request(new URL(path, url), { method, headers, agent: false }).end(body), "response");
  return [answer.statusCode, Buffer.concat(await answer.toArray()).toString()];
}

const JSON_TYPE = { "content-type": "application/json" };

test("other origins, other host names and bad input are refused, and change nothing", async () => {
  assert.equal(url.hostname, "127.0.0.1");
  const [{ version }] = JSON.parse((await ask("/news", { host: `localhost:${url.port}` }))[1]);
  const strangers = [
    { host: `example.test:${url.port}` }, { host: `127.0.0.1.example.test:${url.port}` }, { host: "127.0.0.1" },
    { origin: "http://example.test" }, { origin: "null" }, { origin: "http://127.0.0.1:1" }, { "sec-fetch-site": "cross-site" },
  ];
  const herb = `{"events": ["give.herb"]}`;
  for (const headers of strangers) {
    for (const path of ["/", "/news"]) assert.equal((await ask(path, headers))[0], 403);
    assert.equal((await ask("/input", { ...JSON_TYPE, ...headers }, herb))[0], 403);
  }
  assert.equal((await ask("/input", { "content-type": "text/plain" }, herb))[0], 415);
  assert.equal((await ask("/input", JSON_TYPE, herb.padEnd(4 * 2 ** 20 + 1)))[0], 413);
  assert.deepEqual(await ask("/input", JSON_TYPE, `{"advance_ms": -1}`), [400, "`advance_ms` is not a number of 0 or more"]);
  assert.equal((await ask("/served.scxml"))[0], 404);
  assert.equal((await ask(`/news?seen=${version}`))[0], 204);
});

test("a port that is taken is an error", () =>
  assert.throws(() => run("hfsm-chart", ["serve", file, "--port", url.port]), new RegExp(`cannot listen on port ${url.port}`)));

test("the page sends events, edits data, advances time and follows the file", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  await open(browser, url.href, async (page) => {
    const reaches = (name) => page.waitForSelector(`#chart .active[aria-label="${name}"]`);
    await page.fill("#event-data", "2");
    await page.getByRole("button", { name: "give.ore" }).click();
    await page.getByText("ore = 2").waitFor();
    assert.deepEqual(await all(page, "#events .awaited"), ["done.state.Village", "give.ore", "sigh", "give.herb"]);

    await page.getByLabel("ore", { exact: true }).fill("5");
    await page.keyboard.press("Enter");
    await reaches("Forging");
    await page.fill("#seconds", "4");
    await page.click("#advance");
    await page.getByRole("button", { name: "Skip 6 s" }).click();
    await reaches("KeyMade");
    assert.equal(await page.textContent("#summary"), "5 steps");
    assert.deepEqual(await page.evaluate(faintTexts), []);
    await page.screenshot({ path: output("served.png") });

    // An address keeps its step, and an input from elsewhere leaves a half-typed value alone.
    await page.goto(`${url}?again#step=2`);
    const reward = page.getByLabel("reward", { exact: true });
    await reward.fill("123");
    assert.equal(await page.inputValue("#step"), "2");
    await ask("/input", JSON_TYPE, "{}");
    await page.getByText("Step 6").waitFor();
    assert.equal(await reward.inputValue(), "123");

    writeFileSync(file, quest.replace(`target="Cured"`, `target="Healed"`));
    await page.getByText("no state `Healed`").waitFor();
    writeFileSync(file, quest.replaceAll("Cured", "Healed"));
    await page.waitForSelector(`#chart [aria-label="Healed"]`);
    await page.getByText("ore = 5").waitFor();
    assert.deepEqual(await states(page, ".leaf.active"), ["KeyMade", "WantsHerb"]);

    await page.fill("#event-name", "give.herb");
    await page.keyboard.press("Enter");
    await reaches("GateOpen");
    await page.click("#restart");
    await reaches("WantsOre");
  }, {}, (asked) => asked.startsWith(url.href));
});

test("a save that the chart cannot move to keeps the recording, and a restart takes it up", async () => {
  const scripted = (script) => `<scxml datamodel="ecmascript"><script>${script}</script><state id="A"/></scxml>`;
  const news = async () => JSON.parse((await ask("/news"))[1]);
  writeFileSync(file, scripted("var a;"));
  const [{ edition }, data] = await news();

  writeFileSync(file, scripted("var a; Array.prototype[Symbol.iterator] = null;"));
  const [behind, kept] = await news();
  assert.match(behind.problem, /Restart it/);
  assert.deepEqual([behind.edition, kept], [edition, data]);

  await ask("/restart", JSON_TYPE, "{}");
  const [restarted] = await news();
  assert.deepEqual([restarted.problem, restarted.edition > edition], [null, true]);
});
