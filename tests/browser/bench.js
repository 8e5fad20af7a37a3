// Times the page on a recording of 301 states and 20,000 events. docs/performance.md explains it.

import { statSync } from "node:fs";
import { launch, output, painted, recordLarge, run, urlOf } from "./support.js";

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1);

async function time(count, job) {
  const times = [];
  while (times.length < count) {
    const start = performance.now();
    await job();
    times.push(performance.now() - start);
  }
  return times;
}

recordLarge(20_000);
const drawings = await time(5, () => run("hfsm-chart", ["draw", output("large.xml"), "--format", "svg"]));
const browser = await launch();
let page;
const openings = await time(5, async () => {
  page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
  await page.goto(urlOf("large.html"));
  await painted(page);
});
const steps = await page.evaluate(async () => {
  const times = [];
  while (times.length < 200) {
    const start = performance.now();
    document.getElementById("change-on").click();
    // The timer runs once the frame has been painted.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
});
await browser.close();

console.log(`page: ${Math.round(statSync(output("large.html")).size / 1000)} kB`);
for (const [name, times] of Object.entries({ drawing: drawings, opening: openings, "next change": steps })) {
  console.log(`${name}: median ${median(times)} ms, longest ${Math.max(...times).toFixed(1)} ms`);
}
