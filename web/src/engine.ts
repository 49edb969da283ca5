// Hands jobs to the worker, shows that a long one is under way, and lets it be stopped.

import { byId } from "./dom";
import type { Jobs, Reply } from "./jobs";

/** A job that takes longer shows its progress, and gives way to a newer one of its kind. */
const LONG_MS = 400;
const TICK_MS = 200;

export type Outcome<T> = { done: T } | { failed: string };

interface Task {
  /** A newer task on the same channel makes this one pointless. */
  channel: string;
  request: string;
  finish: (reply: Reply) => void;
}

const bar = byId("progress");
const latest = new Map<string, Task>();
let worker = start();
let queue: Task[] = [];
let running: { task: Task; since: number; ticker: number } | undefined;

/** Only the latest job of a `channel` gets its outcome. */
export function ask<J extends keyof Jobs>(
  channel: string,
  job: J,
  request: Jobs[J][0],
  take: (outcome: Outcome<Jobs[J][1]>) => void,
): void {
  const finish = (reply: Reply): void => take(reply as Outcome<Jobs[J][1]>);
  // Half of a surrogate pair is no character to Rust.
  const whole = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
  const task = { channel, request: JSON.stringify({ job, ...request }, whole), finish };
  latest.set(channel, task);
  queue = [...queue.filter((waiting) => waiting.channel !== channel), task];
  next();
}

function start(): Worker {
  const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  started.onmessage = ({ data }: MessageEvent<Reply>) => end(data);
  started.onerror = () => end({ failed: "the solver could not be loaded", hasCrashed: true });
  return started;
}

function next(): void {
  const task = running ? undefined : queue.shift();
  if (!task) return;
  running = { task, since: performance.now(), ticker: setInterval(tick, TICK_MS) };
  document.body.dataset.busy = "";
  worker.postMessage(task.request);
}

function tick(): void {
  if (!running) return;
  const elapsed = performance.now() - running.since;
  if (elapsed < LONG_MS) return;
  if (latest.get(running.task.channel) !== running.task) return stop();
  byId("elapsed").textContent = `${Math.floor(elapsed / 1000)} s`;
  bar.hidden = false;
}

function stop(): void {
  end({ failed: "stopped before there was an answer", hasCrashed: true });
}

function end(reply: Reply): void {
  if (!running) return;
  const { task, ticker } = running;
  running = undefined;
  clearInterval(ticker);
  bar.hidden = true;
  delete document.body.dataset.busy;
  if ("hasCrashed" in reply) {
    worker.terminate();
    worker = start();
  }
  next();
  if (latest.get(task.channel) === task) task.finish(reply);
}

byId("stop").onclick = stop;
