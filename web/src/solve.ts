// The tab that solves a puzzle as it is typed.

import { button, byId, failure, fill, h, notify, prose, verdict } from "./dom";
import { Editor } from "./editor";
import { type Outcome, ask } from "./engine";
import { EXAMPLES } from "./examples";
import { faultList } from "./faults";
import type { Game, Jobs } from "./jobs";
import { open } from "./keeping";
import { proofView, tableView } from "./proof";
import { bind, get, watch, whole } from "./state";

/** More would make the page slow to lay out. */
const MAX_GAMES = 50;
const MAX_STEPS = 300;
const NAMES: Record<string, string> = { english: "English", notation: "notation", logik: "Logik" };

export function startSolve(): void {
  const editor = new Editor("puzzle", "puzzle");
  bind("language", byId("language"));
  offerExamples();
  byId("to-notation").onclick = openNotation;
  watch(["puzzle", "language"], () => {
    const language = get("language") === "detect" ? null : get("language");
    ask("solve", "solve", { text: get("puzzle"), language }, (outcome) => show(editor, outcome));
  });
}

function offerExamples(): void {
  const menu = byId("examples");
  for (const { title, text } of EXAMPLES) {
    menu.append(button(title, () => open("an example", { ...whole(), puzzle: text, language: "detect" }), "chip"));
  }
}

function openNotation(): void {
  ask("notation", "notation", { text: get("puzzle") }, (outcome) => {
    if ("failed" in outcome) notify(`There is no notation: ${outcome.failed}.`);
    else open("the notation", { ...whole(), puzzle: outcome.done, language: "detect" });
  });
}

function show(editor: Editor, outcome: Outcome<Jobs["solve"][1]>): void {
  const [answers, proofs] = [byId("answers"), byId("proofs")];
  const isBlank = get("puzzle").trim() === "";
  const { games, faults, language } = "done" in outcome && !isBlank ? outcome.done : { games: [], faults: [], language: "" };
  const isTableOpen = proofs.querySelector("details[open]") !== null;
  editor.highlight([]);
  editor.showFaults(faults);
  byId("read-as").textContent = language && `Read as ${NAMES[language]}`;
  byId("to-notation").hidden = language !== "english";
  fill(byId("puzzle-faults"), faultList(faults, [editor]));
  const shown = games.slice(0, MAX_GAMES);
  const title = (at: number): HTMLElement | false => games.length > 1 && h("h3", "number", `Puzzle ${at + 1}`);
  fill(answers, [
    "failed" in outcome && failure(outcome.failed),
    !("failed" in outcome) && games.length === 0 && h("p", "help", "Type or paste a puzzle, or pick an example."),
    ...shown.flatMap((game, at) => [title(at), answerView(game)]),
    games.length > shown.length && verdict("open", `Only the first ${MAX_GAMES} of ${games.length} puzzles are shown.`),
  ]);
  // The same remark may stand in several puzzles, so each is sought after the one before.
  const text = get("puzzle");
  let end = 0;
  const reasons = shown.flatMap((game, at) => {
    if (!game) return [];
    const start = end;
    end = Math.max(end, ...game.remarks.slice(0, MAX_STEPS).map((remark) => text.indexOf(remark.text, start) + 1));
    const highlight = (used: number[]): void => editor.highlight(used.map((it) => game.remarks[it]?.text ?? ""), start);
    return [
      title(at),
      proofView({ ...game, proof: game.proof.slice(0, MAX_STEPS) }, highlight),
      game.proof.length > MAX_STEPS && verdict("open", `Only the first ${MAX_STEPS} steps are shown.`),
      game.table && tableView(game, game.table, isTableOpen && games.length === 1),
    ];
  });
  fill(proofs, reasons);
}

function answerView(game: Game | null): HTMLElement {
  if (!game) return verdict("bad", "No answer. The messages under the puzzle say why.");
  return h("ul", "findings", ...game.verdict.map((line) => h("li", "", ...prose(line))));
}
