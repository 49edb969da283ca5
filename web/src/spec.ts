// The tab that tries out a spec: its inputs, the faults of an input, and the code that reads one.

import { byId, copy, failure, fill, h, verdict } from "./dom";
import { Editor } from "./editor";
import { ask } from "./engine";
import { faultList } from "./faults";
import type { SpecReport } from "./jobs";
import { open } from "./keeping";
import { bind, get, set, watch, whole } from "./state";

/** A longer input would make the page slow to lay out. */
const MAX_SHOWN = 100_000;

export function startSpec(): void {
  const editors = [new Editor("spec", "spec.toml"), new Editor("input", "input")];
  new Editor("statement");
  bind("size", byId("size"));
  bind("target", byId("target"));
  byId("draft").onclick = draft;
  byId("next-seed").onclick = () => set({ seed: String(Number(get("seed")) + 1) });
  byId("copy-code").onclick = () => copy(byId("code").textContent, "The code", "Select the code and copy it.");
  watch(["spec", "input", "seed", "size", "target"], () => {
    const choices = { seed: Number(get("seed")), size: get("size"), language: get("target") };
    ask("spec", "spec", { spec: get("spec"), input: get("input"), ...choices }, (outcome) => {
      show(editors, "done" in outcome ? outcome.done : { faults: [], unchecked: [], inputFaults: [] });
      if ("failed" in outcome) fill(byId("spec-faults"), [failure(outcome.failed)]);
    });
  });
}

function draft(): void {
  ask("draft", "draft", { statement: get("statement") }, (outcome) => {
    fill(byId("draft-fault"), ["failed" in outcome && failure(outcome.failed)]);
    if ("done" in outcome) open("the drafted spec", { ...whole(), spec: outcome.done });
  });
}

function show(editors: Editor[], report: SpecReport): void {
  const { faults, unchecked, inputFaults, generated = "", code = "", validity } = report;
  editors.forEach((editor) => editor.showFaults([...faults, ...inputFaults]));
  const promises = h("ul", "", ...unchecked.map((sentence) => h("li", "", sentence)));
  fill(byId("spec-faults"), [
    ...faultList(faults, editors),
    unchecked.length > 0 && verdict("open", h("p", "", "The spec does not hold these, so nothing checks them:"), promises),
  ]);
  byId("seed").textContent = `Seed ${Number(get("seed"))}`;
  const cut = generated.length > MAX_SHOWN ? `\n… and ${generated.length - MAX_SHOWN} more characters` : "";
  byId("generated").textContent = generated.slice(0, MAX_SHOWN) + cut;
  byId("code").textContent = code;
  const but = unchecked.length > 0 ? ", as far as the spec checks" : "";
  fill(byId("input-faults"), [
    validity === "valid" && verdict("good", `Valid${but}.`),
    validity === "invalid" && verdict("bad", "Invalid."),
    !validity || validity === "not checked" ? get("input") && verdict("open", "Not checked.") : null,
    ...faultList(inputFaults, editors),
  ]);
}
