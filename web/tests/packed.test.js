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

test("the manual's examples print what their comments say", () => {
  const manual = ["../docs/web.md", "../docs/recipes.md", "README.md"]
    .map((file) => readFileSync(file, "utf8"))
    .join("");
  const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map((match) => match[1]);
  assert.ok(examples.length >= 2);
  for (const example of examples) {
    write("example.js", example);
    const promised = [...example.matchAll(/console\.log\(.*; \/\/ (.*\n)/g)].map((line) => line[1]);
    assert.equal(run(folder, process.execPath, "example.js"), promised.join(""));
  }
});

test("the types compile for Node alone", () => {
  write("typed.ts", 'import { init } from "tilebase"; await init(new Uint8Array());');
  const options = "--noEmit --strict --module nodenext --target es2022 --lib es2022".split(" ");
  run(folder, process.execPath, resolve("node_modules/typescript/bin/tsc"), ...options, "typed.ts");
});

test("a bundler finds the engine by itself", async (context) => {
  write("index.html", '<script type="module" src="./game.js"></script>');
  write(
    "game.js",
    `import { init, solve } from "tilebase";
     await init();
     document.body.innerHTML = "<h1>" + solve("723164805", { goal: "spiral" }).length + "</h1>";`,
  );
  await build({ root: folder, configFile: false, base: "./", logLevel: "warn" });
  const { browser, address, close } = await launch({ root: folder, configFile: false });
  context.after(close);
  const page = await browser.newPage();
  await page.goto(address);
  assert.equal(await page.textContent("h1"), "15");
});
