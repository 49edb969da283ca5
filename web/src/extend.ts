// The tab that edits Logik's grammar and meanings, and reviews what that changes.

import { strToU8, zipSync } from "fflate";

import { button, byId, download, failure, fill, h, scrollable, verdict } from "./dom";
import { Editor } from "./editor";
import { ask } from "./engine";
import { withNewForm } from "./examples";
import { faultList } from "./faults";
import type { Case } from "./jobs";
import { open } from "./keeping";
import { type State, defaults, get, set, watch, whole } from "./state";

const ANSWERS = "cases/";

export function startExtend(): void {
  ask("logik", "logik", {}, (outcome) => {
    if ("failed" in outcome) return fill(byId("review"), [failure(outcome.failed), button("Try again", startExtend)]);
    Object.assign(defaults, outcome.done);
    const editors = [
      new Editor("grammar", "grammar/logik.pest"),
      new Editor("meanings", "grammar/logik.toml"),
      new Editor("own", "cases/logik/mine.in"),
    ];
    byId("new-form").onclick = () => open("an example", { ...unedited(), ...withNewForm(defaults) });
    byId("unedited").onclick = () => open("the built-in files", unedited());
    watch(["grammar", "meanings", "own", ANSWERS], () => review(editors));
  });
}

function unedited(): State {
  const isEdit = (key: string): boolean => ["grammar", "meanings", "own"].includes(key) || key.startsWith(ANSWERS);
  return Object.fromEntries(Object.entries(whole()).filter(([key]) => !isEdit(key)));
}

function review(editors: Editor[]): void {
  const accepted = Object.fromEntries(Object.entries(whole()).filter(([key]) => key.startsWith(ANSWERS)));
  const edit = { grammar: get("grammar"), meanings: get("meanings"), own: get("own") };
  ask("extend", "extend", { ...edit, accepted: accepted as Record<string, string> }, (outcome) => {
    const save = byId("save-files") as HTMLButtonElement;
    save.disabled = "failed" in outcome;
    const { faults, cases, files } = "done" in outcome ? outcome.done : { faults: [], cases: [], files: {} };
    editors.forEach((editor) => editor.showFaults(faults));
    fill(byId("edit-faults"), faultList(faults, editors));
    const changed = cases.filter(({ diff }) => diff !== "");
    fill(byId("tally"), ["failed" in outcome ? failure(outcome.failed) : tally(cases.length, changed.length)]);
    fill(byId("review"), changed.map(caseView));
    save.onclick = () => {
      const entries = Object.entries<string>(files).map(([name, text]) => [name, strToU8(text)] as const);
      download("logik.zip", zipSync(Object.fromEntries(entries)), "application/zip");
    };
  });
}

function tally(all: number, changed: number): HTMLElement {
  if (all === 0) return verdict("bad", "The files do not load, so no case was run.");
  return verdict(changed ? "open" : "good", `${all - changed} of ${all} cases unchanged`);
}

function caseView({ name, diff = "", answer, failure: cause }: Case): HTMLElement {
  const title = name.replace(/^.*\/|\.ans$/g, "");
  const heading = h("div", "bar", h("h3", "", title));
  if (answer === undefined) return h("div", "case", heading, verdict("bad", `No answer: ${cause}`));
  heading.append(button(`Accept ${title}`, () => (set({ [name]: answer }), byId("tally").focus())));
  const line = (text: string): HTMLElement => h("span", { "+": "added", "-": "removed" }[text.charAt(0)] ?? "", `${text}\n`);
  const lines = diff.trimEnd().split("\n").slice(2).map(line);
  return h("div", "case", heading, scrollable(h("pre", "", ...lines), `Changes in ${title}`));
}
