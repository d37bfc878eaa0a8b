// Loading the engine.

import load from "../wasm/engine.js";

/** Where `tilebase/engine.wasm` is, its bytes, or its compiled module. */
export type EngineSource = string | URL | Response | BufferSource | WebAssembly.Module;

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
