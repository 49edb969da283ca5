// Keeps the state through a reload, in the address, and as earlier work to come back to.

import { button, byId, copy, fill, h, notify } from "./dom";
import { decode, encode } from "./link";
import { type State, isState, replace, watch, whole } from "./state";

const MAX_EARLIER = 30;
/** The address follows once typing pauses, since browsers limit how often it may change. */
const PAUSE_MS = 300;

interface Earlier {
  label: string;
  state: State;
}

type Store = "localStorage" | "sessionStorage";

let earlier: Earlier[] = [];
let hasWarned = false;
let timer: number | undefined;

function load(where: Store, name: string): unknown {
  try {
    return JSON.parse(window[where].getItem(`kokodakh.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Tells whether the browser took it. */
function store(where: Store, name: string, value: unknown): boolean {
  try {
    window[where].setItem(`kokodakh.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function save(where: Store, name: string, value: unknown): void {
  if (store(where, name, value) || hasWarned) return;
  notify("This browser does not store your work. Copy the link to keep it.");
  hasWarned = true;
}

/** Another tab of the browser may have added to it. */
function loadEarlier(): void {
  const stored = load("localStorage", "earlier");
  if (Array.isArray(stored)) earlier = stored.filter((entry: Earlier | null) => isState(entry?.state));
}

function showEarlier(): void {
  const menu = byId("earlier") as HTMLDetailsElement;
  const item = ({ label, state }: Earlier): HTMLElement =>
    h("li", "", button(label, () => ((menu.open = false), open("earlier work", state)), "quiet"));
  fill(byId("earlier-list"), earlier.map(item));
  menu.hidden = earlier.length === 0;
}

/** Adds a state to the earlier work. The oldest gives way if the browser has no room. */
function archive(label: string, state: State): void {
  loadEarlier();
  const time = new Date().toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const others = earlier.filter((entry) => !isSame(entry.state, state));
  earlier = [{ label: `${label}, ${time}`, state }, ...others].slice(0, MAX_EARLIER);
  let kept = earlier.length;
  while (kept > 0 && !store("localStorage", "earlier", earlier.slice(0, kept))) kept--;
  showEarlier();
}

function isSame(a: State, b: State): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Replaces the state, and keeps the one before as earlier work. */
export function open(what: string, state: State): void {
  const before = whole();
  if (!isSame(before, {}) && !isSame(before, state)) {
    archive(`Before ${what}`, before);
    notify(`Opened ${what}.`, button("Back to what I had", () => open("earlier work", before)));
  }
  replace(state);
}

async function updateAddress(): Promise<void> {
  const state = whole();
  const hash = await encode(state);
  if (state !== whole()) return;
  save("sessionStorage", "address", hash);
  history.replaceState(null, "", hash);
}

/** An address that this tab wrote or opened is no newer than what it has stored. */
async function followAddress(): Promise<void> {
  clearTimeout(timer);
  if (location.hash.length < 2 || location.hash === load("sessionStorage", "address")) return;
  const { hash } = location;
  const state = await decode(hash);
  save("sessionStorage", "address", state && hash);
  if (state) open("a link", state);
  else notify("This link is damaged, or was cut short, so it was not opened. Ask for it again. Your work is as it was.");
}

export async function keepState(): Promise<void> {
  replace([load("sessionStorage", "state"), load("localStorage", "state")].find(isState) ?? {});
  loadEarlier();
  showEarlier();
  let saved = whole();
  await followAddress();
  addEventListener("hashchange", () => void followAddress());
  watch("all", () => {
    // All tabs of a browser share one stored state, which may be another's work.
    const shared = load("localStorage", "state");
    if (isState(shared) && !isSame(shared, saved) && !isSame(shared, {})) archive("From another tab", shared);
    saved = whole();
    save("sessionStorage", "state", saved);
    save("localStorage", "state", saved);
    clearTimeout(timer);
    timer = setTimeout(() => void updateAddress(), PAUSE_MS);
  });
  byId("share").onclick = async () => {
    await updateAddress();
    await copy(location.href, "The link", "Copy the address from its bar.");
  };
}
