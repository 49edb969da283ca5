import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";

import { editor, kokodakh, openTab, paste, press, test } from "./page";

test("a guess is checked against the remarks, and help comes in two stages", async ({ page }) => {
  await openTab(page, "Practise");
  await page.getByLabel("People").selectOption("4");
  await page.getByLabel("Difficulty").selectOption("medium");
  await press(page, "New puzzle");
  await press(page, "Check");
  await expect(page.locator("#feedback")).toContainText("Still to mark");
  const text = (await page.locator("#legend, #remarks li").allTextContents()).join("\n");
  const roles = Object.entries<string>(JSON.parse(kokodakh(["run", "knights", "--json"], text).stdout).roles);
  expect(roles).toHaveLength(4);
  const mark = (name: string, role: string) => page.getByRole("group", { name, exact: true }).getByLabel(role).check();
  for (const [name, role] of roles) await mark(name, role);
  await press(page, "Check");
  await expect(page.locator("#feedback")).toContainText("Right");
  const [name, role] = roles[0];
  await mark(name, role === "knight" ? "knave" : "knight");
  await page.reload();
  await press(page, "Check");
  const blamed = await page.locator("#remarks .used").textContent();
  await expect(page.locator("#feedback")).toContainText(blamed ?? "no remark");
  await press(page, "Hint");
  await expect(page.locator("#help")).toHaveText(/^Hint: (?!.* is a kn)/);
  await press(page, "Show the proof");
  await expect(page.locator("#help .steps")).toContainText(`${name} is a ${role}`);
});

test("a worksheet can be seen, printed and saved", async ({ page }) => {
  await openTab(page, "Practise");
  await press(page, "Make a worksheet");
  await expect(page.frameLocator("#preview").locator(".puzzle")).toHaveCount(6);
  await page.locator("#preview").evaluate((frame: HTMLIFrameElement) => {
    Object.assign(frame.contentWindow ?? {}, { print: () => (frame.dataset.printed = "yes") });
  });
  await press(page, "Print");
  await expect(page.locator("#preview")).toHaveAttribute("data-printed", "yes");
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save")]);
  expect(readFileSync(await saved.path(), "utf8")).toContain("<h1>Key</h1>");
});

test("an edit shows its faults and its diff, and its files run on the command line", async ({ page }, info) => {
  const download = async (folder: string) => {
    const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Download the files")]);
    const files = Object.entries(unzipSync(readFileSync(await saved.path())));
    for (const [name, bytes] of files) {
      mkdirSync(dirname(info.outputPath(folder, name)), { recursive: true });
      writeFileSync(info.outputPath(folder, name), bytes);
    }
    return files.map(([name]) => name);
  };
  const read = (...path: string[]) => readFileSync(info.outputPath(...path), "utf8");
  await openTab(page, "Extend");
  await expect(page.locator("#tally")).toContainText("6 of 6 cases unchanged");
  const copied = kokodakh(["copy", "logik", info.outputPath("copy")]).stdout.trim().split("\n");
  const names = await download("plain");
  expect(names).toHaveLength(copied.length);
  for (const name of names) expect(read("plain", name)).toBe(read("copy", name));

  await press(page, "Show an example");
  await expect(page.locator("#review .added").last()).toBeVisible();
  await press(page, "Accept mine");
  await download("added");
  const meanings = read("added", "grammar/logik.toml");
  await paste(page, "Meanings", meanings.replace("v || w", "v || x"));
  await press(page, /^Go to line \d+ of logik.toml$/);
  await expect(page.locator("#meanings-editor .cm-lintRange")).toHaveText("x");
  await paste(page, "Meanings", meanings.replace("v || w", "v != w"));
  await expect(page.locator("#tally")).toContainText("6 of 7 cases unchanged");
  await press(page, "Accept joins");
  await download("edited");
  const tested = kokodakh(["test", info.outputPath("edited/specs/logik.toml"), info.outputPath("edited/cases")]);
  expect([tested.status, tested.stdout]).toEqual([0, "7 of 7 cases unchanged\n"]);
});

test("a drafted spec gives the command line's input and code, and finds faults", async ({ page }, info) => {
  await openTab(page, "Spec");
  await press(page, "Draft a spec");
  const spec = info.outputPath("spec.toml");
  writeFileSync(spec, (await editor(page, "Spec").locator(".cm-line").allTextContents()).join("\n"));
  await press(page, "Another");
  expect(await page.locator("#generated").textContent()).toBe(kokodakh(["gen", spec, "--seed", "2"]).stdout);
  await page.getByLabel(/^In /).selectOption("python");
  await expect(page.locator("#code")).toContainText("def solve");
  await press(page, "Copy the code");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(kokodakh(["emit", spec, "python"]).stdout);
  await paste(page, "An input to check", "2 5\n7 7\n");
  await expect(page.locator("#input-faults")).toContainText("Invalid.");
  await expect(page.locator("#input-editor .cm-lintRange")).toHaveText("7");
  await paste(page, "An input to check", "2 5\n7 8\n");
  await expect(page.locator("#input-faults")).toContainText("Valid.");
  await paste(page, "Spec", `unchecked = ["K is nice."]\n${readFileSync(spec, "utf8")}`);
  await expect(page.locator("#spec-faults")).toContainText("K is nice.");
  await paste(page, "Spec", "title = 3");
  await expect(page.locator("#input-faults")).toContainText("Not checked.");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`each tab is reached by keyboard, is accessible in ${colorScheme}, and fits a phone`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 360, height: 700 });
    await page.getByRole("tab", { name: "Solve" }).focus();
    for (const shown of ["#marks fieldset", "#tally .good", "#code:not(:empty)", ".findings"]) {
      await page.keyboard.press("ArrowRight");
      await expect(page.locator(shown).first()).toBeVisible();
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
}
