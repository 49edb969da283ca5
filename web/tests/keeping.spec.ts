import { expect } from "@playwright/test";

import { editor, openTab, paste, press, test } from "./page";

const MARKUP = 'Ann lies.\n# <img src=x onerror="document.title=1">\n<b>Bob</b> lies.';

test("a link holds the whole state as text, and the work that it replaces can be had back", async ({ page, browser }) => {
  await paste(page, "Puzzle", MARKUP);
  await openTab(page, "Spec");
  await paste(page, "An input to check", "1 1\n5\n1 1\n");
  await press(page, "Copy link");
  await expect(page.locator("#notice")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const other = await browser.newPage();
  await other.goto(link.split("#")[0]);
  await editor(other, "Puzzle").fill("Zoe lies.");
  await other.goto(link);
  await expect(other.locator("#input-faults")).toContainText("Valid.");
  await openTab(other, "Solve");
  await expect(editor(other, "Puzzle")).toHaveText(MARKUP.replaceAll("\n", ""));
  await expect(other.locator("main b, main img[src]")).toHaveCount(0);
  await other.reload();
  await other.getByText("Earlier work").click();
  await press(other, /^Before a link/);
  await expect(other.locator(".findings")).toHaveText("Zoe lies.");
});

test("a reload straight after a keystroke loses nothing, nor does an example", async ({ page }) => {
  await expect(page).toHaveURL(/#1\./);
  await editor(page, "Puzzle").fill("Zoe lies.");
  await page.reload();
  await expect(page.locator(".findings")).toHaveText("Zoe lies.");
  await press(page, "A spy");
  await press(page, "Back to what I had");
  await expect(page.locator(".findings")).toHaveText("Zoe lies.");
});

test("a damaged link is named, and changes nothing", async ({ page }) => {
  await paste(page, "Puzzle", "Zoe lies.");
  await press(page, "Copy link");
  await expect(page.locator("#notice")).toContainText("copied");
  const link = page.url();
  const changed = link.slice(0, -20) + (link.at(-20) === "A" ? "B" : "A") + link.slice(-19);
  for (const damaged of [link.slice(0, -6), changed, `${link}%`, link.replace("#1.", "#7.")]) {
    await press(page, "Close");
    await page.goto(damaged);
    await expect(page.locator("#notice")).toContainText("damaged");
    await expect(page.locator(".findings")).toHaveText("Zoe lies.");
  }
});

test("one tab of the browser does not destroy the work of another", async ({ page, context }) => {
  await editor(page, "Puzzle").fill("Ann lies.");
  const other = await context.newPage();
  await other.goto("./");
  await editor(other, "Puzzle").fill("Zoe lies.");
  await other.close();
  await page.reload();
  await expect(page.locator(".findings")).toHaveText("Ann lies.");
  await page.getByText("Earlier work").click();
  await press(page, /^From another tab/);
  await expect(page.locator(".findings")).toHaveText("Zoe lies.");
});
