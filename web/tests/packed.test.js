// What `npm pack` gives, installed outside the checkout: the manual's examples run in Node, and
// the package works in a bundle.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { build } from "vite";

import { launch } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

before(() => {
  const packing = ["pack", "--ignore-scripts", "--silent", "--pack-destination", folder];
  const tarball = run(".", "npm", ...packing).trim();
  write("package.json", '{ "type": "module" }');
  run(folder, "npm", "install", "--offline", "--no-audit", `./${tarball}`);
});
after(() => rmSync(folder, { recursive: true }));

const manual = ["../docs/javascript.md", "../docs/games.md", "README.md"]
  .map((file) => readFileSync(file, "utf8"))
  .join("");
const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
/** An example for a browser has its file's name in its first line. */
const fileOf = (example) => /^\/\/ (\S+\.js)\n/.exec(example)?.[1];
const promised = (example) =>
  [...example.matchAll(/console\.log\(.*; \/\/ (.*\n)/g)].map((line) => line[1]).join("");

test("the manual's examples print what their comments say", () => {
  const forNode = examples.filter((example) => !fileOf(example));
  assert.ok(forNode.length >= 2);
  for (const example of forNode) {
    write("example.js", example);
    assert.equal(run(folder, process.execPath, "example.js"), promised(example));
  }
});

test("the types compile for Node alone", () => {
  write("typed.ts", 'import { init } from "tilebase"; await init(new Uint8Array());');
  const options = "--noEmit --strict --module nodenext --target es2022 --lib es2022".split(" ");
  run(folder, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...options, "typed.ts");
});

test("the manual's game deals from a worker, whose engine a bundler finds", async (context) => {
  const files = examples.filter(fileOf);
  files.forEach((example) => write(fileOf(example), example));
  write(
    "index.html",
    '<link rel="icon" href="data:,"><script type="module" src="./game.js"></script>',
  );
  await build({ root: folder, configFile: false, base: "./", logLevel: "warn" });
  const { browser, address, close } = await launch({ root: folder, configFile: false });
  context.after(close);
  const page = await browser.newPage();
  const [message] = await Promise.all([page.waitForEvent("console"), page.goto(address)]);
  assert.equal(`${message.text()}\n`, promised(files.join("")));
});
