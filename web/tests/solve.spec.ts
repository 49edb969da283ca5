import { readFileSync, readdirSync } from "node:fs";
import { expect } from "@playwright/test";

import { ROOT, editor, kokodakh, paste, press, test } from "./page";

test("the answer follows the typing, and a step highlights its remark", async ({ page }) => {
  await paste(page, "Puzzle", 'Ann says, "Bob and I are both knaves."\n');
  await page.keyboard.type("Cy: Ann is a knave.");
  await expect(page.locator(".findings li")).toHaveText(["Ann is a knave.", "Bob is a knight.", "Cy is a knight."]);
  await press(page, "3. Cy is a knight.");
  await expect(page.locator(".cm-content .used")).toHaveText(["Cy: Ann is a knave."]);
  await press(page, "Back");
  await expect(page.locator("[aria-current] .quote")).toContainText("both knaves");
  await page.getByText("All 8 assignments").click();
  await expect(page.locator("tr.fits td")).toHaveText(["knave", "knight", "knight", "✓ none: it fits"]);
  await expect(page.locator("tbody tr").first()).toContainText("Remark 1: Ann says");
});

test("an unread sentence is underlined, and can become story or notation", async ({ page }) => {
  await paste(page, "Puzzle", "Ann: Bob is a knave. Žofie 😀 walked by the sea. Bob: Ann and I are knights.");
  await expect(page.locator(".cm-lintRange")).toHaveText(/^Žofie 😀 walked by the sea\. ?$/);
  await expect(page.locator("#puzzle-faults")).toContainText("nearest wording");
  await expect(page.locator("#answers")).toContainText("No answer");
  await press(page, "Open the notation");
  await expect(editor(page, "Puzzle")).toContainText("# UNREAD: Žofie");
  await press(page, "Back to what I had");
  await press(page, "Mark as story");
  await expect(page.locator(".findings li")).toHaveText(["Ann is a knight.", "Bob is a knave."]);
});

test("every example has an answer", async ({ page }) => {
  for (const example of await page.locator("#examples button").allTextContents()) {
    await press(page, example);
    await expect(page.locator(".steps li").first()).toBeVisible();
    await expect(page.locator("#puzzle-faults")).toBeEmpty();
  }
});

test("a long job shows its progress, and can be stopped", async ({ page }) => {
  await editor(page, "Puzzle").fill("people 1..15\nunknown hole[people] in 1..14\ngiven all(p in people, all(q in people, p == q || hole[p] != hole[q]))");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await press(page, "Stop");
  await expect(page.locator("#answers")).toContainText("Stopped");
  await paste(page, "Puzzle", "Ann lies.");
  await expect(page.locator(".findings")).toHaveText("Ann lies.");
});

test("a limit becomes a message, and the page goes on", async ({ page }) => {
  const deep = `people Ann\nAnn: ${"(".repeat(30_000)}true${")".repeat(30_000)}`;
  for (const text of [deep, "people 1..99999999999"]) {
    await paste(page, "Puzzle", text);
    await expect(page.locator("#solve-panel .verdict.bad").first()).toBeVisible();
  }
  await paste(page, "Puzzle", "Ann lies.");
  await expect(page.locator(".findings")).toHaveText("Ann lies.");
});

for (const [spec, language] of [["knights", "english"], ["puzzle", "notation"], ["logik", "logik"]]) {
  test(`the page and the command line agree on the cases of ${spec}`, async ({ page }) => {
    await page.getByLabel("Language").selectOption(language);
    const paths = [`${ROOT}/tests/cases/${spec}`, `${ROOT}/cases/${spec}`].flatMap((folder) =>
      readdirSync(folder).map((name) => `${folder}/${name}`),
    );
    expect(paths.length).toBeGreaterThan(5);
    for (const path of paths) {
      const text = readFileSync(path, "utf8");
      await paste(page, "Puzzle", text);
      const { stdout, status } = kokodakh(["run", spec, "--explain"], text);
      const games = stdout.split(/^(?:Puzzle|Hra cislo) \d+:\n/m).slice(1).map((game) => game.replaceAll("`", "").split("\n\n"));
      const lines = (parts: string[]) => parts.flatMap((part) => part.split("\n")).map((line) => line.trim()).filter(Boolean);
      const verdicts = lines(games.map(([verdict]) => verdict)).filter((line) => !line.startsWith("("));
      expect(await page.locator(".findings li").allTextContents(), path).toEqual(verdicts);
      expect(await page.locator(".steps li > *").allTextContents(), path).toEqual(lines(games.flatMap((game) => game.slice(1))));
      expect((await page.locator("#puzzle-faults .bad").count()) > 0, path).toBe(status !== 0);
    }
  });
}
