// Compiles the engine to WebAssembly, and writes it and its bindings to wasm/.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

/** Runs a program with its messages on show, and gives its output. */
function run(program, ...args) {
  return execFileSync(program, args, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });
}

if (!existsSync(run("rustc", "--print", "target-libdir", "--target", TARGET).trim())) {
  run("rustup", "target", "add", TARGET);
}
run("cargo", "build", "--locked", "-p", "tilebase-web", "--profile", "web", "--target", TARGET);
const metadata = JSON.parse(run("cargo", "metadata", "--no-deps", "--format-version", "1"));
const engine = join(metadata.target_directory, TARGET, "web", "tilebase_web.wasm");
run("cargo", "run", "--locked", "-p", "tilebase-bindgen", "--", engine, "wasm");
