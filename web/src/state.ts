// All that a user has typed and chosen. Each entry is text, and a missing one has its default.

import { EXAMPLES, SPEC, STATEMENT } from "./examples";

/** The values that an entry may have, where those are few. The first is its default. */
const CHOICES = {
  tab: ["solve", "practise", "extend", "spec"],
  language: ["detect", "english", "notation", "logik"],
  people: ["3", "2", "4", "5", "6", "7", "8"],
  difficulty: ["easy", "medium", "hard"],
  help: ["none", "hint", "proof"],
  sheetCount: ["6", "3", "9", "12"],
  sheetLevel: ["rising", "easy", "medium", "hard"],
  size: ["small", "medium"],
  target: ["cpp", "python", "rust"],
};

export const defaults = {
  puzzle: EXAMPLES[0].text,
  exercise: "",
  /** A role for each person, between commas. */
  guess: "",
  /** The seed of the worksheet, if one has been made. */
  sheet: "",
  /** These two come from the library. */
  grammar: "",
  meanings: "",
  own: "",
  spec: SPEC,
  statement: STATEMENT,
  input: "",
  seed: "1",
};

/** An accepted answer is kept under the name of its file. */
export type Key = keyof typeof CHOICES | keyof typeof defaults | `cases/${string}`;
export type State = Partial<Record<Key, string>>;

const choices: Partial<Record<string, string[]>> = CHOICES;
const texts: Partial<Record<string, string>> = defaults;
const watchers: { keys: Key[] | "all"; react: () => void }[] = [];
let state: State = {};

export function get(key: Key): string {
  return state[key] ?? choices[key]?.[0] ?? texts[key] ?? "";
}

export function whole(): State {
  return state;
}

export function set(changes: State): void {
  replace({ ...state, ...changes });
}

export function replace(next: State): void {
  const old = state;
  state = next;
  const changed = Object.keys({ ...old, ...next }).filter((key) => old[key as Key] !== next[key as Key]);
  for (const { keys, react } of [...watchers]) {
    if (changed.some((key) => keys === "all" || keys.some((own) => isWithin(key, own)))) react();
  }
}

function isWithin(key: string, watched: Key): boolean {
  return watched.endsWith("/") ? key.startsWith(watched) : key === watched;
}

/** Calls `react` now, and whenever one of the entries changes. `cases/` stands for all answers. */
export function watch(keys: Key[] | "all", react: () => void): void {
  watchers.push({ keys, react });
  react();
}

/** Ties a `<select>` to an entry. */
export function bind(key: Key, element: HTMLElement): void {
  const select = element as HTMLSelectElement;
  select.onchange = () => set({ [key]: select.value });
  watch([key], () => (select.value = get(key)));
}

export function isState(value: unknown): value is State {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  return Object.entries(value).every(([key, entry]: [string, unknown]) => {
    if (typeof entry !== "string") return false;
    if (Object.hasOwn(CHOICES, key)) return choices[key]?.includes(entry);
    if (key === "seed" || key === "sheet") return /^\d{0,15}$/.test(entry);
    return Object.hasOwn(defaults, key) || key.startsWith("cases/");
  });
}
