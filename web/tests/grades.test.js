// Answers as programs give them, stages, and what a search did.

import assert from "node:assert/strict";
import { test } from "node:test";

import { GaveUp, init, solve, Tablebase, TilebaseError } from "tilebase";

await init();
const eight = new Tablebase("3x3");
const TWO_MOVES = "1 2 3/4 0 5/7 8 6";

test("silence is missing, and a chat's last message is graded", () => {
  for (const silence of [null, NaN, "", []]) {
    assert.equal(eight.check("213456780", silence).verdict, "missing");
  }
  const chat = [{ content: "U?" }, { content: "Answer: left, up" }];
  const { verdict, solved, read, notation } = eight.check(TWO_MOVES, chat, { notation: "auto" });
  assert.deepEqual([verdict, solved, read, notation], ["optimal", true, "LU", "tile"]);
});

test("an option or a batch that cannot be followed is refused", () => {
  assert.throws(() => eight.distance(TWO_MOVES, { goal: "spiral" }), TilebaseError);
  assert.throws(() => eight.distances(new DataView(new ArrayBuffer(9))), TilebaseError);
});

test("a solve alone gives its board, and is graded by stages", () => {
  const board = eight.apply(eight.goal, "ULLDRLDRR", { undo: true });
  assert.equal(board.flat().join(""), "236150478");
  const { stages } = eight.check(board, "ULLDRLDRR", { stages: [[1, 2, 3]] });
  assert.deepEqual(
    stages.flatMap(({ length, distance }) => [length, distance]),
    [4, 4, 5, 3],
  );
  const byRows = eight.solve(board, { stages: "rows" }).stages.map(({ moves }) => moves);
  assert.deepEqual(byRows, ["ULLD", "DRR"]);
  assert.deepEqual(eight.apply(eight.goal, eight.scrambleMoves(board)), board);
  assert.equal(solve([0, 1, 2, 3, 8, 4, 6, 7, 5], { pieces: true }).moves, "RD");
  assert.equal(solve("0 1 2/3 5 4/6 7 8", { pieces: true, alike: [4, 5] }).length, 0);
});

test("the textbook search generates Korf's count for his board 12", () => {
  const fifteen = new Tablebase("4x4", { goal: "blank-first" });
  const run = fifteen.ida("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", { order: "ULRD" });
  assert.deepEqual([run.distance, run.generated], [45, 546_344]);
});

test("giving up keeps the best solution and the other answers", () => {
  const large = new Tablebase("6x6", { timeout: 0.05 });
  const boards = [large.apply(large.goal, "UL"), ...large.scramble(1, { seed: 1 })];
  assert.throws(
    () => large.distances(boards),
    (error) => {
      assert.deepEqual([error.index, ...error.answers], [1, 2, -2]);
      assert.ok(large.isSolved(large.apply(boards[1], error.solution.moves)));
      return error instanceof GaveUp && error.lowerBound < error.upperBound;
    },
  );
});
