// The worker: it is sent the compiled engine, and then one request at a time.

import { init, type Progress, Tablebase, TilebaseError } from "tilebase";

import load from "../../wasm/engine.js";
import { type AnyRequest, jobs } from "./jobs";

export type Reply =
  | { state: "working"; progress: Progress }
  | { state: "done"; value: unknown; memory: number }
  | { state: "failed"; message: string; memory: number };

const PROGRESS_EVERY_MS = 100;

let memory: Promise<WebAssembly.Memory> | undefined;
let lastReport = 0;

const reply = (message: Reply) => postMessage(message);

function onProgress(progress: Progress): void {
  if (performance.now() - lastReport < PROGRESS_EVERY_MS) return;
  lastReport = performance.now();
  reply({ state: "working", progress });
}

function answer([name, aim, ...rest]: AnyRequest, memory: WebAssembly.Memory): Reply {
  let tablebase: Tablebase | undefined;
  const open = (timeout?: number) =>
    (tablebase ??= new Tablebase(undefined, { ...aim, timeout, onProgress }));
  try {
    const value = (jobs[name] as (...all: unknown[]) => unknown)({ aim, open }, ...rest);
    tablebase?.free();
    return { state: "done", value, memory: memory.buffer.byteLength };
  } catch (error) {
    if (!(error instanceof TilebaseError)) throw error;
    tablebase?.free();
    return { state: "failed", message: error.message, memory: memory.buffer.byteLength };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | AnyRequest>) => {
  if (data instanceof WebAssembly.Module)
    memory = init(data).then(async () => (await load()).memory);
  // Anything unforeseen reaches the page as an error event, and it replaces this worker.
  else memory?.then((loaded) => reply(answer(data, loaded))).catch(reportError);
};
