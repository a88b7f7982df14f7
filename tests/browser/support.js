// A folder to run `throng` in, and a browser to open its pages.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { THRONG, CHROMIUM } = process.env;
assert(THRONG && CHROMIUM, "set THRONG and CHROMIUM to the two programs, as .ci/pages does");

export const HOSTILE = '</script><img src=x onerror="window.hacked=1"><b>\u001b[31m\u202e';
export const HOSTILE_SHOWN = '</script><img src=x onerror="window.hacked=1"><b>\\u{1b}[31m\\u{202e}';

const folder = mkdtempSync(join(tmpdir(), "throng-pages-"));
const faults = [];
let browser;
let context;
let pages = 0;

before(async () => {
  cpSync(new URL("../../scenarios", import.meta.url), folder, { recursive: true });
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  browser = await chromium.launch({ executablePath: CHROMIUM, args });
  context = await browser.newContext({ viewport: { width: 1100, height: 720 }, offline: true });
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
});

afterEach(async () => {
  for (const page of context.pages()) {
    if (!page.isMeantToFail) faults.push(...(await page.locator("#failure").allInnerTexts()));
    await page.close();
  }
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

export const write = (name, text) => writeFileSync(join(folder, name), text);
export const read = (name) => readFileSync(join(folder, name), "utf8");
export const shipped = () => new URL("../../scenarios", import.meta.url);

/** Runs the binary with arguments that are split at spaces, and asserts its status. */
export function throng(args, statuses = [0]) {
  const done = spawnSync(THRONG, args.split(" "), { cwd: folder, encoding: "utf8", maxBuffer: 1e9 });
  assert(
    statuses.includes(done.status),
    `throng ${args}: status ${done.status}\n${done.stderr}${done.stdout}`,
  );
  return done;
}

/** What a shell command writes to a terminal of this size, where `$THRONG` is the binary. */
export function onTerminal(command, rows, columns) {
  const args = ["-qc", `stty rows ${rows} cols ${columns}; ${command}`, "/dev/null"];
  const env = { ...process.env, TERM: "xterm", NO_COLOR: "1" };
  return spawnSync("script", args, { cwd: folder, encoding: "utf8", env }).stdout;
}

export async function visit(name) {
  const page = await context.newPage();
  await page.goto(pathToFileURL(join(folder, name)).href);
  await page.waitForSelector("body.ready, #failure");
  await settle(page);
  return page;
}

/** Runs a command with --html, and opens the page. */
export async function open(command, statuses) {
  const name = `page-${++pages}.html`;
  const done = throng(`${command} --html ${name}`, statuses);
  return Object.assign(await visit(name), { done, file: name });
}

/** Waits until what has been asked for is drawn. */
export const settle = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settle(page);
}

export const text = (page, selector) => page.locator(selector).innerText();

/** Where a cell's centre is on the screen, while a grid of this size is shown whole. */
export async function locate(page, size) {
  const box = await page.locator("#stage").boundingBox();
  const scale = await page.evaluate(
    async ([{ width, height }, [right, bottom]]) => {
      const { Camera } = await import("shared/camera.js");
      const camera = Object.assign(new Camera(), { width, height });
      camera.fit({ left: 0, top: 0, right, bottom });
      return camera.scale;
    },
    [box, size],
  );
  return (x, y) => [
    box.x + box.width / 2 + (x + 0.5 - size[0] / 2) * scale,
    box.y + box.height / 2 + (y + 0.5 - size[1] / 2) * scale,
  ];
}

/** The colour of the stage at a point of the screen, as #rrggbb. */
export const colourAt = (page, point) =>
  page.evaluate(([x, y]) => {
    const canvas = document.getElementById("stage");
    const { left, top } = canvas.getBoundingClientRect();
    const [...bytes] = canvas
      .getContext("2d")
      .getImageData(x - left, y - top, 1, 1)
      .data.slice(0, 3);
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  }, point);

export const picture = (page) => page.evaluate(() => document.getElementById("stage").toDataURL());

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
  await settle(page);
}

export async function assertNoMarkup(page) {
  assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
}
