// Builds elements. Strings become text nodes, so a user's text is never read as markup.

type Child = Node | string | false | null | undefined;

export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  fill(element, children);
  return element;
}

export function fill(element: HTMLElement, children: Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  element.replaceChildren(fragment);
}

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function button(label: string, act: () => void, className = ""): HTMLButtonElement {
  return Object.assign(h("button", className, label), { type: "button", onclick: act });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A verdict, with a sign as well as a colour. */
export function verdict(kind: "good" | "bad" | "open", ...children: Child[]): HTMLElement {
  const sign = h("span", "sign", { good: "✓", bad: "✗", open: "!" }[kind]);
  sign.ariaHidden = "true";
  return h("div", `verdict ${kind}`, sign, h("div", "", ...children));
}

export function failure(message: string): HTMLElement {
  return verdict("bad", `${capitalised(message)}.`);
}

/** Text with its `quoted` parts set as code. */
export function prose(text: string): Child[] {
  const parts = text.split("`");
  return parts.length % 2 ? parts.map((part, at) => (at % 2 ? h("code", "", part) : part)) : [text];
}

/** Lets a keyboard scroll an element. */
export function scrollable<E extends HTMLElement>(element: E, label: string): E {
  return Object.assign(element, { tabIndex: 0, role: "group", ariaLabel: label });
}

export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(h("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Tells the user something at the top of the page, until they close it. */
export function notify(message: string, ...actions: HTMLElement[]): void {
  const notice = byId("notice");
  const close = button("Close", () => notice.replaceChildren(), "quiet");
  fill(notice, [h("div", "", h("span", "", message), ...actions, close)]);
}

export async function copy(text: string, what: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} is copied.`);
  } catch {
    notify(`The browser did not let the page copy. ${otherwise}`);
  }
}
