import { defineConfig } from "vite";

export default defineConfig({
  root: "page",
  // Relative addresses, so that the page works from any path.
  base: "./",
  build: { outDir: "../dist", emptyOutDir: true, license: { fileName: "licences.txt" } },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
