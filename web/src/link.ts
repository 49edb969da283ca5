// The state as the part of a link after `#`, which a browser never sends to a server.

import { type State, isState } from "./state";

/** The version of the format. */
const MARK = "#1.";
const MAX_BYTES = 8 << 20;

export async function encode(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const digits = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return MARK + digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Gives nothing for a damaged link. The checksum of gzip finds a changed or missing letter. */
export async function decode(hash: string): Promise<State | undefined> {
  if (!hash.startsWith(MARK)) return undefined;
  try {
    const binary = atob(hash.slice(MARK.length).replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))]).stream();
    const text = packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(limit());
    const state: unknown = await new Response(text).json();
    return isState(state) ? state : undefined;
  } catch {
    return undefined;
  }
}

function limit(): TransformStream<Uint8Array, Uint8Array> {
  let total = 0;
  return new TransformStream({
    transform(chunk, controller) {
      total += chunk.length;
      if (total > MAX_BYTES) controller.error();
      else controller.enqueue(chunk);
    },
  });
}
