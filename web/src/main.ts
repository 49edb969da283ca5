// Starts the page, and each tab when it is first shown.

import { byId } from "./dom";
import { startExtend } from "./extend";
import { keepState } from "./keeping";
import { startPractise } from "./practise";
import { startSolve } from "./solve";
import { startSpec } from "./spec";
import { get, set, watch } from "./state";

const unstarted = new Map([
  ["solve", startSolve],
  ["practise", startPractise],
  ["extend", startExtend],
  ["spec", startSpec],
]);
const tabs = [...unstarted.keys()];

function showTab(): void {
  const shown = get("tab");
  for (const tab of tabs) {
    Object.assign(byId(`${tab}-tab`), { ariaSelected: String(tab === shown), tabIndex: tab === shown ? 0 : -1 });
    byId(`${tab}-panel`).hidden = tab !== shown;
  }
  const start = unstarted.get(shown);
  unstarted.delete(shown);
  start?.();
}

tabs.forEach((tab, at) => {
  const element = byId(`${tab}-tab`);
  element.onclick = () => set({ tab });
  element.onkeydown = (event) => {
    const wanted = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    set({ tab: tabs.at(wanted) });
    byId(`${get("tab")}-tab`).focus();
  };
});

await keepState();
watch(["tab"], showTab);
