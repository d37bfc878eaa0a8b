// Loading the engine.

import load from "../wasm/engine.js";

/**
 * The address of `tilebase/engine.wasm`, a `Response` with it, its bytes, or its compiled
 * `WebAssembly.Module`. Their types are not named, since a program for Node alone lacks them.
 */
export type EngineSource = string | object;

let isLoaded = false;
let loading: Promise<unknown> | undefined;

/** Loads the engine, once, before anything else is called. It finds its own file by default. */
export async function init(source?: EngineSource): Promise<void> {
  try {
    await (loading ??= load(source === undefined ? undefined : { module_or_path: source }));
    isLoaded = true;
  } finally {
    if (!isLoaded) loading = undefined;
  }
}

export function ensureLoaded(): void {
  if (!isLoaded) throw new Error("tilebase is not loaded yet: `await init()` first");
}
