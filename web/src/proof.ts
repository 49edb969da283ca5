// Shows a game's proof, to go through step by step, and its table of assignments.

import { button, h, prose, scrollable } from "./dom";
import type { Game, Step } from "./jobs";

/** `onStep` is told the positions of the remarks that the chosen step uses. */
export function proofView(game: Game, onStep: (remarks: number[]) => void): HTMLElement {
  let current = -1;
  const choose = (at: number): void => {
    current = Math.max(0, Math.min(at, steps.length - 1));
    steps.forEach((step, own) => (step.ariaCurrent = own === current ? "step" : null));
    steps[current]?.scrollIntoView({ block: "nearest" });
    position.textContent = `${current + 1} of ${steps.length}`;
    onStep(game.proof[current]?.remarks ?? []);
  };
  const steps = game.proof.map((step, at) => stepView(game, step, () => choose(at)));
  const position = Object.assign(h("span", "position"), { ariaLive: "polite" });
  const controls = [position, button("Back", () => choose(current - 1)), button("Next step", () => choose(current + 1))];
  return h("div", "proof", h("div", "bar", h("h3", "", "Proof"), ...controls), h("ol", "steps", ...steps));
}

function stepView(game: Game, step: Step, choose: () => void): HTMLElement {
  const heading = button("", choose, "heading");
  heading.append(h("span", "", step.number !== null && `${step.number}. `, ...prose(step.heading)));
  const quotes = step.remarks.map((remark) => h("p", "quote", ...prose(game.remarks[remark]?.quote ?? "")));
  const lines = step.lines.map(({ depth, text }) => {
    const line = h("p", "line", ...prose(text));
    line.style.marginLeft = `${depth}rem`;
    return line;
  });
  return h("li", "", heading, ...quotes, ...lines);
}

/** The rows are made only when it is opened. */
export function tableView(game: Game, [headings = [], ...rows]: string[][], isOpen: boolean): HTMLDetailsElement {
  const view = h("details", "assignments", h("summary", "", `All ${rows.length} assignments`));
  const row = (cells: string[]): HTMLElement => {
    const outcome = cells.at(-1) ?? "";
    const fits = !/\d/.test(outcome);
    const reasons = outcome.split(", ").map((number) => h("p", "", game.remarks[Number(number) - 1]?.quote));
    const last = fits ? h("td", "", `✓ ${outcome}`) : h("td", "reasons", ...reasons);
    return h("tr", fits ? "fits" : "", ...cells.slice(0, -1).map((cell) => h("td", "", cell)), last);
  };
  const addRows = (): void => {
    if (view.childElementCount > 1) return;
    const head = h("tr", "", ...headings.map((heading) => Object.assign(h("th", "", heading), { scope: "col" })));
    const table = h("table", "", h("thead", "", head), h("tbody", "", ...rows.map(row)));
    view.append(scrollable(h("div", "scroll", table), "All assignments"));
  };
  view.ontoggle = addRows;
  view.open = isOpen;
  if (isOpen) addRows();
  return view;
}
