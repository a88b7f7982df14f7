// Measures how smoothly a replay page plays, in headless Chromium without a GPU. It is not a test.
// Usage: CHROMIUM=$(command -v chromium) node tests/browser/frame-rate.js PAGE

import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const SECONDS = 5;
/** The keys that lead to each view from a page that has just opened. */
const VIEWS = { map: "", "map, 8 times as fast": "]]]", "heat, goals and plans": "hgp", "time-space": "t" };

const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
const rows = {};
for (const [view, keys] of Object.entries(VIEWS)) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 820 } });
  await page.goto(pathToFileURL(process.argv[2]).href);
  await page.waitForSelector("body.ready");
  await page.keyboard.type(`${keys} `);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const gaps = await page.evaluate(frameGaps, SECONDS);
  const { metrics } = await session.send("Performance.getMetrics");
  const busy = metrics.find(({ name }) => name === "TaskDuration").value;
  const round = (value) => Number(value.toFixed(1));
  rows[view] = {
    "frames a second": round(gaps.length / SECONDS),
    "99th percentile ms": round(gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.99)]),
    "main thread ms a frame": round((1000 * busy) / gaps.length),
  };
  await page.close();
}
await browser.close();
console.table(rows);

async function frameGaps(seconds) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [await nextFrame()];
  while (times.at(-1) - times[0] < 1000 * seconds) times.push(await nextFrame());
  return times.slice(1).map((time, index) => time - times[index]);
}
