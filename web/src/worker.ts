// Runs the library off the page's thread, a job at a time.

import init, { work } from "../generated/core.js";
import type { Reply } from "./jobs";

let panic: string | undefined;
Object.assign(globalThis, { reportPanic: (message: string) => (panic = message) });

const loaded = init({ module_or_path: new URL("core_bg.wasm", import.meta.url) });

function cause(error: unknown): string {
  if (panic !== undefined) return `kokodakh has a fault, which is worth reporting: ${panic}`;
  if (error instanceof TypeError) return `the solver could not be loaded: ${error.message}`;
  return "this is too large or too deeply nested for a browser; the command line has more room";
}

onmessage = async ({ data }: MessageEvent<string>) => {
  let reply: Reply;
  try {
    await loaded;
    reply = JSON.parse(work(data)) as Reply;
  } catch (error) {
    reply = { failed: cause(error), hasCrashed: true };
  }
  postMessage(reply);
};
