// What the tests do with the page, and with the command line.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Page, test as base, expect } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Every test also holds that the page throws nothing and asks no other host. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().replace("blob:", "").startsWith(new URL(baseURL ?? "").origin) || faults.push(request.url()));
    await page.goto("./");
    await use(page);
    expect(faults).toEqual([]);
  },
});

export function kokodakh(args: string[], input = "") {
  return spawnSync(`${ROOT}/target/debug/kokodakh`, args, { input, encoding: "utf8" });
}

export function editor(page: Page, name: string) {
  return page.getByRole("textbox", { name, exact: true });
}

export async function settled(page: Page) {
  await expect(page.locator("body[data-busy]")).toHaveCount(0, { timeout: 20_000 });
}

/** Replaces an editor's text, and waits for the result. */
export async function paste(page: Page, name: string, text: string) {
  await editor(page, name).focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await settled(page);
}

export async function press(page: Page, name: string | RegExp) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await settled(page);
}

export async function openTab(page: Page, name: string) {
  await page.getByRole("tab", { name }).click();
  await settled(page);
}
