// Runs jobs in the worker, one at a time, and remembers their answers.
//
// A job is known by its whole request, so an answer can only ever be shown for the board that it
// is about. A busy worker hears no messages, so a job is ended by replacing the worker.

import { useLayoutEffect, useReducer } from "preact/hooks";
import type { Progress } from "tilebase";

import type { Answer, AnyRequest, JobName, Request } from "./jobs";
import { aimKey, aimOf } from "./rules";
import type { Reply } from "./worker";

export interface Job<Value> {
  state: "idle" | "working" | "done" | "failed" | "stopped";
  value?: Value;
  progress?: Progress;
  message?: string;
}

interface Entry {
  request: AnyRequest;
  job: Job<unknown>;
  watchers: Set<() => void>;
}

/** A job that nobody waits for gets this long to end by itself, which saves the worker's tables. */
const GRACE_MS = 400;
const REMEMBERED = 200;
/** WebAssembly never gives memory back, so a worker that has grown so large gets no large task. */
const WORN_BYTES = 20e6;

const entries = new Map<string, Entry>();
let engine: Promise<WebAssembly.Module>;
let worker: Worker | undefined;
let running: Entry | undefined;
let used = { memory: 0, aim: "" };

export function startWorker(module: Promise<WebAssembly.Module>): Worker {
  engine = module;
  used = { memory: 0, aim: "" };
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  void module.then((compiled) => started.postMessage(compiled));
  started.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (started !== worker || !running) return;
    if (data.state !== "working") used = { memory: data.memory, aim: aimKey(running.request[1]) };
    update(running, data);
  };
  started.onerror = (event) => {
    if (started !== worker) return;
    endWorker();
    const message = `the engine failed: ${event.message || "it could not be loaded"}`;
    if (running) update(running, { state: "failed", message });
  };
  return (worker = started);
}

function endWorker(): void {
  worker?.terminate();
  worker = undefined;
}

function update(entry: Entry, job: Job<unknown>): void {
  entry.job = job;
  if (entry === running && job.state !== "working") running = undefined;
  for (const watcher of entry.watchers) watcher();
  queueMicrotask(runNext);
}

/** A search for one board may take minutes, so all other jobs go before it. */
const givesWay = ({ request: [name] }: Entry) => name === "solve";

function postpone(entry: Entry, urgent: Entry): void {
  if (entry !== running || urgent.watchers.size === 0) return;
  endWorker();
  running = undefined;
  runNext();
}

function runNext(): void {
  for (const [key, entry] of entries) {
    const { job, watchers } = entry;
    const isKept = job.state === "done" ? entries.size <= REMEMBERED : entry === running;
    if (watchers.size === 0 && !isKept) entries.delete(key);
  }
  const waiting = [...entries.values()].filter(({ job }) => job.state === "working");
  const urgent = waiting.find((entry) => !givesWay(entry));
  if (running) {
    if (urgent && givesWay(running)) setTimeout(postpone, GRACE_MS, running, urgent);
    return;
  }
  running = urgent ?? waiting[0];
  if (!running) return;
  const [name, aim] = running.request;
  if (used.memory > WORN_BYTES && (name === "distribution" || aimKey(aim) !== used.aim)) {
    endWorker();
  }
  // Waiting as the engine's own message did keeps this one behind it.
  const [chosen, { request }] = [worker ?? startWorker(engine), running];
  void engine.then(() => chosen.postMessage(request));
}

function watch(key: string, watcher: () => void): () => void {
  const request = JSON.parse(key) as AnyRequest;
  const entry: Entry = entries.get(key) ?? { request, job: WORKING, watchers: new Set() };
  entries.set(key, entry);
  entry.watchers.add(watcher);
  queueMicrotask(runNext);
  return () => {
    entry.watchers.delete(watcher);
    queueMicrotask(runNext);
    setTimeout(() => {
      if (entry !== running || entry.watchers.size > 0) return;
      endWorker();
      update(entry, { state: "stopped" });
    }, GRACE_MS);
  };
}

function changeAll(from: Job<unknown>["state"], state: Job<unknown>["state"]): void {
  for (const entry of entries.values()) {
    if (entry.job.state === from) update(entry, { state, progress: entry.job.progress });
  }
}

export function stopAll(): void {
  if (running) endWorker();
  changeAll("working", "stopped");
}

export function resumeAll(): void {
  changeAll("stopped", "working");
  changeAll("failed", "working");
}

const IDLE = { state: "idle" } as const;
const WORKING = { state: "working" } as const;

/** The job for this request, which is started if need be. */
export function useJob<Name extends JobName>(request: Request<Name> | null): Job<Answer<Name>> {
  const key = request && JSON.stringify([request[0], aimOf(request[1]), ...request.slice(2)]);
  const [, redraw] = useReducer((draws: number) => draws + 1, 0);
  useLayoutEffect(() => (key === null ? undefined : watch(key, () => redraw(null))), [key]);
  return key === null ? IDLE : ((entries.get(key)?.job ?? WORKING) as Job<Answer<Name>>);
}
