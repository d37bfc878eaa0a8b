// Callbacks, freeing, loading and short memory: each gives an answer or a TilebaseError, and leaves
// the engine sound.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { before, test } from "node:test";

import { init, solve, Tablebase } from "tilebase";

const NEAR_4X4 = "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15";
const REVERSED_5X5 = Array.from({ length: 25 }, (_, cell) => (cell < 24 ? 24 - cell : 0));

const refusal = (message, kind = "invalid") => ({ name: "TilebaseError", message, kind });

/** What a program prints that has an engine of its own. A hang ends at the deadline. */
function printed(code, ...flags) {
  const program = `import { init, solve, Tablebase } from "tilebase"; ${code}`;
  const options = { encoding: "utf8", timeout: 300_000 };
  return execFileSync(process.execPath, [...flags, "--input-type=module", "-e", program], options);
}

before(() => init());

test("a question inside onProgress ends the work with an error, and does no harm", () => {
  const tablebase = new Tablebase("2x5", { onProgress: () => tablebase.distance("12345/67809") });
  assert.throws(() => tablebase.stats(), refusal(/inside onProgress/));
  assert.equal(new Tablebase("2x5").distance("12345/67809"), 1);
});

test("a search goes on when onProgress catches the errors of its own questions", () => {
  const other = new Tablebase("4x4");
  const pending = other.solutions(NEAR_4X4);
  const questions = [() => other.distance(NEAR_4X4), () => solve(NEAR_4X4), () => pending.next()];
  const onProgress = ({ task }) => {
    if (task !== "searching") return;
    if (questions.length === 0) throw new Error("it went on");
    for (const ask of questions.splice(0)) assert.throws(ask, refusal(/inside onProgress/));
  };
  assert.throws(() => solve(REVERSED_5X5, { onProgress }), /it went on/);
  assert.equal(other.distance(NEAR_4X4), 2);
});

test("a heuristic may ask any tablebase, and what it throws is not lost", () => {
  const [tablebase, large] = [new Tablebase("2x2"), new Tablebase("4x4")];
  const truth = (cells) => tablebase.distance(cells) + large.distance(NEAR_4X4) - 2;
  assert.equal(tablebase.audit(truth).meanRatio, 1);
  let calls = 0;
  const failsOnce = () => {
    assert.throws(() => tablebase.distance("1130"));
    return ++calls === 2 ? assert.fail("mine") : 0;
  };
  assert.throws(() => tablebase.audit(failsOnce), /mine/);
});

test("a tablebase may be freed twice or at work, and then refuses every question", () => {
  const idle = new Tablebase();
  idle.free();
  idle.free();
  const building = new Tablebase("5x2", { onProgress: () => building.free() });
  assert.equal(building.stats().max, 55);
  const audited = new Tablebase("2x2");
  assert.equal(audited.audit(() => (audited.free(), 0)).passed, true);
  for (const tablebase of [idle, building, audited]) {
    assert.throws(() => tablebase.distance(tablebase.goal), refusal(/freed/));
    assert.throws(() => tablebase.distances([tablebase.goal]), refusal(/freed/));
    assert.throws(() => tablebase.stats(), refusal(/freed/));
  }
});

test("a board of a batch that runs out of time is named or marked", () => {
  const tablebase = new Tablebase("5x5", { timeout: 0.3 });
  const boards = [tablebase.goal, REVERSED_5X5, tablebase.goal];
  assert.deepEqual([...tablebase.distances(boards, { gaveUp: -2 })], [0, -2, 0]);
  const solutions = tablebase.solveMany(boards, { gaveUp: "late" });
  assert.deepEqual(
    solutions.map((one) => one.moves ?? one),
    ["", "late", ""],
  );
  for (const call of ["distances", "optimalMoves", "solveMany"]) {
    assert.throws(() => tablebase[call](boards), { name: "GaveUp", index: 1 });
  }
  assert.throws(() => tablebase.distances(boards, { gaveUp: 2 ** 16 }), refusal(/gaveUp is/));
});

test("an argument of the wrong type is a TilebaseError", () => {
  const tablebase = new Tablebase("2x2");
  assert.throws(() => tablebase.ladder(1, 5), refusal(/distances are an array, not 5/));
  assert.throws(() => tablebase.audit(7), refusal(/heuristic is a function/));
  assert.throws(() => new Tablebase("2x2", { onProgress: true }), refusal(/is a function/));
  assert.throws(() => tablebase.distance(Object.create(null)), refusal(/not an object/));
  assert.throws(() => tablebase.check("1203", 3), refusal(/answer is text/));
  assert.equal(tablebase.check("1203", Uint8Array.of(3)).verdict, "optimal");
});

test("Node loads the engine from a file's URL or its path", () => {
  const url = new URL("../wasm/engine_bg.wasm", import.meta.url);
  for (const source of [`new URL("${url}")`, `"${url}"`, '"wasm/engine_bg.wasm"']) {
    assert.equal(printed(`await init(${source}); console.log(solve("1203").moves);`), "R\n");
  }
});

test("tablebases that are never freed share their tables", () => {
  const code = `await init();
    const kept = Array.from({ length: 120 }, (_, at) => {
      const goal = [1, 2, 3, 4, 5, 6, 7, 8, 9].toSpliced(at % 10, 0, 0);
      const tablebase = new Tablebase("2x5", { goal });
      return [tablebase, tablebase.distance(goal)];
    });
    const { memory } = await (await import("./wasm/engine.js")).default();
    console.log(kept.length, memory.buffer.byteLength < 64e6);`;
  assert.equal(printed(code), "120 true\n");
});

test("a batch is answered or refused, whatever memory the engine has", () => {
  const code = `await init();
    const tablebase = new Tablebase("2x2");
    for (const call of ["distances", "optimalMoves", "solveMany", "estimates"]) {
      const outcomes = new Set();
      for (let count = 1000; count < 4e6; count = Math.round(count * 1.5)) {
        const cells = new Uint32Array(count).fill(new Uint32Array(Uint8Array.of(1, 2, 0, 3).buffer)[0]);
        try {
          outcomes.add(tablebase[call](new Uint8Array(cells.buffer)).length >= count);
        } catch (error) {
          outcomes.add(error.kind ?? error);
        }
      }
      console.log(...outcomes, tablebase.distance("1203"));
    }`;
  assert.equal(printed(code, "--wasm-max-mem-pages=100"), "true no-memory 1\n".repeat(4));
  const endless = Object.assign(new Array(2 ** 30), ["1203"]);
  assert.throws(() => new Tablebase("2x2").distances(endless), refusal(/memory/, "no-memory"));
});
