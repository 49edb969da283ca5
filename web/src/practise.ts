// The tab with a puzzle to solve by hand.

import { byId, failure, fill, h, verdict } from "./dom";
import { ask } from "./engine";
import type { Game } from "./jobs";
import { open } from "./keeping";
import { proofView } from "./proof";
import { bind, get, set, watch, whole } from "./state";
import { newSeed, startWorksheet } from "./worksheet";

let game: Game | undefined;

export function startPractise(): void {
  bind("people", byId("people"));
  bind("difficulty", byId("difficulty"));
  byId("new-puzzle").onclick = makePuzzle;
  byId("check").onclick = check;
  byId("hint").onclick = () => set({ help: "hint" });
  byId("reveal").onclick = () => set({ help: "proof" });
  watch(["exercise"], readPuzzle);
  watch(["guess"], showGuess);
  watch(["help"], showHelp);
  startWorksheet();
}

function makePuzzle(): void {
  const wish = { people: Number(get("people")), difficulty: get("difficulty"), count: 1, seed: newSeed() };
  ask("exercise", "puzzle", wish, (outcome) => {
    if ("failed" in outcome) return fill(byId("wish-fault"), [failure(outcome.failed)]);
    const fresh = { exercise: outcome.done, guess: "", help: "none" };
    if (get("guess")) open("a new puzzle", { ...whole(), ...fresh });
    else set(fresh);
  });
}

function readPuzzle(): void {
  if (!get("exercise")) return makePuzzle();
  ask("exercise", "solve", { text: get("exercise"), language: "english" }, (outcome) => {
    const found = "done" in outcome ? outcome.done.games[0] : undefined;
    game = found?.table ? found : undefined;
    byId("exercise").hidden = !game;
    fill(byId("wish-fault"), [!game && failure("this puzzle cannot be practised; ask for a new one")]);
    if (game) showPuzzle(game);
  });
}

function people(): string[] {
  return game?.table?.[0]?.slice(0, -1) ?? [];
}

function guesses(): string[] {
  const marked = get("guess").split(",");
  return people().map((_, seat) => marked[seat] ?? "");
}

function showPuzzle({ remarks, table }: Game): void {
  byId("legend").textContent = get("exercise").split("\n").slice(0, 2).join(" ");
  fill(byId("remarks"), remarks.map(({ text }) => h("li", "", text)));
  const choice = (seat: number, role: string): HTMLElement => {
    const onchange = (): void => set({ guess: guesses().with(seat, role).join(",") });
    const input = Object.assign(h("input", ""), { type: "radio", name: `seat-${seat}`, value: role, onchange });
    return h("label", "", input, role);
  };
  const person = (name: string, seat: number): HTMLElement => {
    const roles = new Set(table?.slice(1).map((row) => row[seat] ?? ""));
    return h("fieldset", "", h("legend", "", name), ...Array.from(roles, (role) => choice(seat, role)));
  };
  fill(byId("marks"), people().map(person));
  showGuess();
  showHelp();
}

function showGuess(): void {
  byId("marks").querySelectorAll("fieldset").forEach((person, seat) => {
    for (const input of person.querySelectorAll("input")) input.checked = input.value === guesses()[seat];
  });
  fill(byId("feedback"), []);
  highlight([]);
}

function highlight(used: number[]): void {
  [...byId("remarks").children].forEach((remark, at) => remark.classList.toggle("used", used.includes(at)));
}

function check(): void {
  const [feedback, roles] = [byId("feedback"), guesses()];
  const unmarked = people().filter((_, seat) => !roles[seat]);
  if (unmarked.length > 0) return fill(feedback, [verdict("open", `Still to mark: ${unmarked.join(", ")}.`)]);
  ask("check", "check", { text: get("exercise"), roles }, (outcome) => {
    if ("failed" in outcome) return fill(feedback, [failure(outcome.failed)]);
    const [first] = outcome.done;
    highlight(outcome.done.slice(0, 1));
    if (first === undefined) return fill(feedback, [verdict("good", "Right. That fits every remark.")]);
    const why = h("p", "", "Not yet. With your marks, this could not have been said:");
    fill(feedback, [verdict("bad", why, h("p", "", h("strong", "", game?.remarks[first]?.quote)))]);
  });
}

function showHelp(): void {
  const help = get("help");
  fill(byId("help"), [
    help !== "none" && game && h("p", "hint", h("strong", "", "Hint: "), game.proof[0]?.hint),
    help === "proof" && game && proofView(game, highlight),
  ]);
}
