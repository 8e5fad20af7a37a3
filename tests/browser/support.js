// What the checks share: the programs under test, a browser, and a folder for what they make.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const target = resolve(import.meta.dirname, "../..", process.env.CARGO_TARGET_DIR ?? "target");
mkdirSync(join(target, "browser"), { recursive: true });

/** @param {string} name */
export const output = (name) => join(target, "browser", name);

/** @param {string} name */
export const chart = (name) => join(import.meta.dirname, "charts", name);

/** @param {string} name */
export const example = (name) => join(import.meta.dirname, "../../examples/charts", name);

/** @param {string} name */
export const program = (name) => join(target, "debug", name);

/**
 * Runs a program that cargo built, and returns what it prints.
 * @param {string} name
 * @param {string[]} args
 */
export const run = (name, args, input = "") =>
  execFileSync(program(name), args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity });

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

/** The names and labels of `awkward.scxml`. */
export const AWKWARD = {
  names: ["</script><!--<script>", `"quoted"'`, "back\\N\\", "Привет→状態🙂", "&lt;#35;ﬂ°°60¶ß", "}{|<<fork>>", "end", "__proto__"],
  labels: [
    `</script>"\\é ['<b>a</b>' &&\n'\\\\n' != 'direction LR']`,
    "a:b;c ['%%{init: {}}%% --> [*] <img src=x>']",
    "['$$x$$ fa:fa-car **b** _i_ `c` [l](u)' == '']",
    "['style a:#f00; classDef b:#0f0;' == 'www.example.com']",
    "note a_b_c.d-e",
    "direction",
  ],
};

/** Opens a page for `use`, and fails on any error, or any request that `isAllowed` does not pass. */
export async function open(browser, url, use, options = {}, isAllowed = (asked) => asked === url.split("#")[0]) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, offline: url.startsWith("file:"), ...options });
  const faults = [];
  page.setDefaultTimeout(20_000);
  page.on("request", (request) => isAllowed(request.url().split("#")[0]) || faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error));
  await page.goto(url);
  await use(page).finally(() => assert.deepEqual(faults, []));
  await page.close();
}

export const urlOf = (name) => pathToFileURL(output(name)).href;
export const all = (page, selector) => page.locator(selector).allTextContents();
export const painted = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** The names of the states in the drawing that have these classes. */
export const states = (page, classes) => page.locator(`#chart .state${classes}`).evaluateAll((found) => found.map((state) => state.ariaLabel));

/** Records a chart, and returns the active leaves that the command printed after each line. A string is an event. */
export function record(file, name, inputs) {
  const lines = inputs.map((input) => `${JSON.stringify(typeof input === "string" ? { events: [input] } : input)}\n`);
  const answers = run("hfsm-chart", ["run", file, "--json", "--record", output(name)], lines.join(""));
  return answers.trim().split("\n").map((line) => JSON.parse(line).active);
}

/** A seeded source of whole numbers below a limit. */
export const dice = (seed) => (below) => (seed = (seed * 48271) % 2147483647) % below;

/** Records a robot of 301 states, in 6 parallel rings of 7 rings of 6, as `large.html`. */
export function recordLarge(count) {
  const ring = (name, length, inner = () => "") =>
    Array.from({ length }, (_, at) =>
      `<state id="${name}_${at}"><transition event="${name}" target="${name}_${(at + 1) % length}"/>${inner(`${name}_${at}`)}</state>`).join("");
  const parts = ["Legs", "Arms", "Head", "Mood", "Radio", "Cargo"];
  const regions = parts.map((name) => `<state id="${name}">${ring(name, 7, (mode) => ring(mode, 6))}</state>`);
  writeFileSync(output("large.xml"), `<parallel id="Robot">${regions.join("")}</parallel>`);

  const random = dice(1);
  const events = Array.from({ length: count }, () => {
    const part = random(6);
    return random(3 * 4 ** part) === 0 ? parts[part] : `${parts[part]}_${random(7)}`;
  });
  return record(output("large.xml"), "large.html", events);
}

/** Writes an SCXML chart of about `count` states, with `moves` from each leaf to anywhere. Returns its path. */
export function tangle(seed, count, moves) {
  const random = dice(seed * 7919);
  let next = 0;
  const transition = () => `<transition event="${"event.name_".repeat(4).slice(0, 1 + random(4) ** 3)}${random(9)}" target="s@"/>`;
  const state = (size, tag) => {
    const [id, parts] = [next++, Array(Math.min(size - 1, 2 + random(4))).fill(1)];
    for (let left = size - 1 - parts.length; left > 0; left--) parts[random(parts.length)]++;
    const inner = parts.map((part) => state(part, part > 2 && random(5) === 0 ? "parallel" : "state"));
    return `<${tag} id="s${id}">${Array.from({ length: size === 1 ? moves : random(2) }, transition).join("")}${inner.join("")}</${tag}>`;
  };
  const path = output(`tangle-${seed}.scxml`);
  writeFileSync(path, `<scxml name="Tangle">${state(count, "state").replaceAll("@", () => random(count))}</scxml>`);
  return path;
}
