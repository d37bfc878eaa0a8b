import { readFileSync } from "node:fs";

import { defineConfig } from "vite";

/** Ships the engine without the calls that the page never makes. `bindgen` lists them. */
const leanEngine = {
  name: "lean-engine",
  generateBundle(_, bundle) {
    const engine = Object.values(bundle).find((file) => file.fileName.endsWith(".wasm"));
    engine.source = readFileSync(new URL("wasm/page.wasm", import.meta.url));
  },
};

export default defineConfig({
  root: "page",
  // Relative addresses, so that the page works from any path.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, license: { fileName: "licences.txt" } },
  plugins: [leanEngine],
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
