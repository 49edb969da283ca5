// Makes a worksheet, to look at, print and save.

import { byId, download, failure, fill } from "./dom";
import { ask } from "./engine";
import { bind, get, set, watch } from "./state";

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

export function startWorksheet(): void {
  const [sheet, preview] = [byId("sheet"), byId("preview") as HTMLIFrameElement];
  bind("sheetCount", byId("sheet-count"));
  bind("sheetLevel", byId("sheet-level"));
  byId("new-sheet").onclick = () => set({ sheet: String(newSeed()) });
  byId("print-sheet").onclick = () => preview.contentWindow?.print();
  byId("save-sheet").onclick = () => download("worksheet.html", preview.srcdoc, "text/html");
  watch(["sheet", "sheetCount", "sheetLevel", "people"], () => {
    sheet.hidden = true;
    if (!get("sheet")) return;
    const difficulty = get("sheetLevel") === "rising" ? null : get("sheetLevel");
    const wish = { people: Number(get("people")), difficulty, count: Number(get("sheetCount")), seed: Number(get("sheet")) };
    ask("worksheet", "worksheet", wish, (outcome) => {
      fill(byId("sheet-fault"), ["failed" in outcome && failure(outcome.failed)]);
      if ("failed" in outcome) return;
      preview.srcdoc = outcome.done;
      sheet.hidden = false;
    });
  });
}
