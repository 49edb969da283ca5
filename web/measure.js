// Prints the size of the built page, and how soon it answers. Serve it first, with `web/run`.
import { readFileSync, readdirSync } from "node:fs";
import { stdout } from "node:process";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";

import config from "./playwright.config.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(0);

/** Runs in the page, and notes when the answer changes and when a key goes down. */
function record() {
  const page = globalThis;
  page.answers = [];
  page.keys = [];
  page.addEventListener("keydown", (event) => page.keys.push(event.timeStamp), true);
  new page.MutationObserver((changes) => {
    if (changes.some(({ target }) => target.id === "answers")) page.answers.push(page.performance.now());
  }).observe(page.document, { childList: true, subtree: true });
}

const browser = await chromium.launch(config.use.launchOptions);
const [loads, keystrokes] = [[], []];
for (let round = 0; round < 7; round++) {
  const page = await browser.newPage();
  await page.addInitScript(record);
  await page.goto("http://127.0.0.1:8000/");
  await page.locator(".findings").waitFor();
  await page.getByRole("textbox", { name: "Puzzle" }).press("ControlOrMeta+End");
  await page.keyboard.type("Dan says that Cy is a knave.", { delay: 150 });
  const { answers, keys } = await page.evaluate(() => ({ answers: globalThis.answers, keys: globalThis.keys }));
  loads.push(answers[0]);
  keystrokes.push(...answers.slice(1).map((time) => time - keys.findLast((key) => key < time)));
  await page.close();
}
await browser.close();
const files = readdirSync("dist").map((name) => readFileSync(`dist/${name}`));
const megabytes = (compress) => (files.reduce((sum, file) => sum + compress(file).length, 0) / 1e6).toFixed(2);
stdout.write(`${megabytes(brotliCompressSync)} MB with Brotli, ${megabytes(gzipSync)} with gzip; first answer after ${median(loads)} ms; `);
stdout.write(`${median(keystrokes)} ms after a keystroke, and at most ${Math.max(...keystrokes).toFixed(0)}\n`);
