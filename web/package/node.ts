// The package in Node, whose `fetch` reads no files.

import { readFile } from "node:fs/promises";

import { type EngineSource, init as load } from "./init.js";

export * from "./index.js";

const OWN_FILE = new URL("../wasm/engine_bg.wasm", import.meta.url);

export async function init(source?: EngineSource): Promise<void> {
  const file = fileOf(source ?? OWN_FILE);
  await load(file === undefined ? source : await readFile(file));
}

function fileOf(source: EngineSource): string | URL | undefined {
  if (typeof source !== "string" && !(source instanceof URL)) return undefined;
  // One letter and a colon is a drive.
  if (!/^[a-z]{2,}:/i.test(String(source))) return source;
  const address = new URL(source);
  return address.protocol === "file:" ? address : undefined;
}
