// An editor for one entry of the state, with faults and highlights in place.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Compartment } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { byId } from "./dom";
import type { Fault, Place } from "./jobs";
import { type Key, get, set, watch } from "./state";

/** Enough colour for pest, TOML and notation: comments, strings and the names of tables. */
const code = StreamLanguage.define({
  token(stream) {
    if (stream.match(/^(#|\/\/).*/)) return "comment";
    if (stream.match(/^("(\\.|[^"\\])*"|'[^']*')/)) return "string";
    if (stream.sol() && stream.match(/^\[.*\]/)) return "heading";
    stream.next();
    return null;
  },
});

export class Editor {
  private readonly view: EditorView;
  private readonly highlights = new Compartment();

  /** It goes into the element `#KEY-editor`, under the label `#KEY-label`. Faults name it `file`. */
  constructor(
    key: Key,
    readonly file = "",
  ) {
    this.view = new EditorView({
      parent: byId(`${key}-editor`),
      doc: get(key),
      extensions: [
        lineNumbers(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        key === "puzzle" || key === "statement" ? EditorView.lineWrapping : [],
        EditorView.contentAttributes.of({ "aria-labelledby": `${key}-label`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && set({ [key]: state.doc.toString() })),
        key === "statement" ? [] : [code, syntaxHighlighting(classHighlighter)],
        this.highlights.of([]),
      ],
    });
    watch([key], () => {
      const { doc } = this.view.state;
      if (doc.toString() !== get(key)) this.view.dispatch({ changes: { from: 0, to: doc.length, insert: get(key) } });
    });
  }

  showFaults(faults: Fault[]): void {
    const marks = faults.flatMap(({ place, message, helps, isWarning }) =>
      place?.file === this.file
        ? [{ ...this.within(place), message: [message, ...helps].join("\n"), severity: isWarning ? "warning" : "error" } as const]
        : [],
    );
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** Marks where each of these texts stands, from the position `start` on. */
  highlight(texts: string[], start = 0): void {
    const doc = this.view.state.doc.toString();
    const mark = Decoration.mark({ class: "used" });
    const ranges = texts.flatMap((text) => {
      const from = text ? doc.indexOf(text, start) : -1;
      return from < 0 ? [] : [mark.range(from, from + text.length)];
    });
    const marks = ranges.length ? EditorView.decorations.of(Decoration.set(ranges, true)) : [];
    this.view.dispatch({ effects: this.highlights.reconfigure(marks) });
  }

  select(place: Place): void {
    const { from, to } = this.within(place);
    this.view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.view.focus();
  }

  overwrite(place: Place, insert: string): void {
    this.view.dispatch({ changes: { ...this.within(place), insert } });
    this.view.focus();
  }

  private within({ from, to }: Place): { from: number; to: number } {
    const { length } = this.view.state.doc;
    return { from: Math.min(from, length), to: Math.min(to, length) };
  }
}
