// The names of release 1.1.0 (commit 7afebaf). Additions pass, and a removal or a change fails. It is
// never edited to make it pass.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

import * as inNode from "tilebase";

import * as elsewhere from "../lib/index.js";

const { resolve } = createRequire(import.meta.url);

function has(object, names) {
  const missing = names.split(" ").filter((name) => object[name] === undefined);
  assert.deepEqual(missing, []);
}

test("a typed program of the release compiles", () => {
  const tsc = [resolve("typescript/bin/tsc"), "-p", "tests"];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("the exports and the engine's file are there", () => {
  for (const entry of [inNode, elsewhere]) has(entry, "GaveUp init solve Tablebase TilebaseError");
  assert.ok(existsSync(resolve("tilebase/engine.wasm")));
});

test("objects keep their members", async () => {
  await inNode.init();
  const tablebase = new inNode.Tablebase("2x2");
  has(tablebase, "size goal distance hints solve approximate solutions countSolutions distances");
  has(tablebase, "optimalMoves solveMany scramble ladder stats sample check audit allBoards free");
  has(tablebase.solve("1203"), "moves tiles boards length optimal lowerBound");
  has(tablebase.stats(), "states counts mean meanError median max hardest byBlank");
  has(tablebase.ladder(1, [1])[0], "distance boards");
  const grade = tablebase.check("1203", "R");
  has(grade, "verdict reason length distance lowerBound firstMistake mistakes remaining distances");
  const audit = tablebase.audit(() => 9);
  has(audit, "passed reason boards overestimates inconsistencies inconsistentPair meanRatio");
  has(audit.counterexample, "board estimate distance");
  has(audit.byDistance[0], "distance boards min mean max");
  has(new inNode.GaveUp("why", 3), "name message kind lowerBound");
});
