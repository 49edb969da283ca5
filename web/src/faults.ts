// Lists faults in words, beside their marks in the editors.

import { button, capitalised, h, prose, verdict } from "./dom";
import type { Editor } from "./editor";
import type { Fault } from "./jobs";

const MAX_LISTED = 50;

export function faultList(faults: Fault[], editors: Editor[]): HTMLElement[] {
  const items = faults.slice(0, MAX_LISTED).map((fault) => item(fault, editors));
  const more = faults.length - items.length;
  return more > 0 ? [...items, h("p", "", `There are ${more} more.`)] : items;
}

function item({ message, helps, isWarning, place }: Fault, editors: Editor[]): HTMLElement {
  const editor = editors.find(({ file }) => file === place?.file);
  const actions = h("div", "row");
  if (place && editor) {
    const file = editors.length > 1 ? ` of ${place.file.split("/").pop()}` : "";
    actions.append(button(`Go to line ${place.line}${file}`, () => editor.select(place)));
    const { story } = place;
    if (story !== null) actions.append(button("Mark as story", () => editor.overwrite(place, story)));
  }
  const advice = helps.map((help) => h("p", "help", ...prose(capitalised(help))));
  const words = h("p", "", h("strong", "", isWarning ? "Warning: " : "Error: "), ...prose(message));
  return verdict(isWarning ? "open" : "bad", words, ...advice, actions);
}
