// The package in Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { type EngineSource, init as load } from "./init.js";

export * from "./index.js";

export async function init(source?: EngineSource): Promise<void> {
  await load(source ?? (await readFile(new URL("../wasm/engine_bg.wasm", import.meta.url))));
}
