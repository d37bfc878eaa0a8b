// The package, as a program in Node uses it.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { GaveUp, init, solve, Tablebase, TilebaseError } from "tilebase";

import loadedEngine from "../wasm/engine.js";
import { play, rows, search, slide } from "./naive.js";

const SMALL = search(rows("1 2 3/4 5 0"));
const SMALL_BOARDS = [...SMALL.values()].map(({ board }) => board);
const REVERSED_5X5 = Array.from({ length: 25 }, (_, cell) => (cell < 24 ? 24 - cell : 0));

function refused(call, message, kind = "invalid") {
  assert.throws(call, (error) => {
    assert.ok(error instanceof TilebaseError, String(error));
    assert.match(error.message, message);
    assert.equal(error.kind, kind);
    return true;
  });
}

before(async () => {
  assert.throws(() => solve("123456708"), /await init/);
  await Promise.all([init(), init()]);
});

test("a solution is a plain object, whose boards lead to the goal", () => {
  const solution = structuredClone(solve([7, 2, 3, 1, 6, 4, 8, 0, 5], { goal: "spiral" }));
  const start = rows("7 2 3/1 6 4/8 0 5");
  assert.deepEqual(solution, {
    moves: "LUURDLDRUULDDRU",
    tiles: [8, 1, 7, 2, 6, 7, 1, 8, 7, 6, 2, 1, 8, 7, 6],
    boards: Array.from({ length: 16 }, (_, made) => play(start, solution.moves.slice(0, made))),
    length: 15,
    optimal: true,
    lowerBound: 15,
    nodes: 0,
    seconds: 0,
    stages: null,
  });
  assert.deepEqual(solution.boards.at(-1), rows("1 2 3/8 0 4/7 6 5"));
});

test("every form of a board means the same", () => {
  const forms = [
    "412/503",
    "4 1 2\n5 _ 3\n",
    rows("4 1 2/5 0 3"),
    [4, 1, 2, 5, -1, 3],
    Int8Array.of(4, 1, 2, 5, -1, 3),
    BigInt64Array.of(4n, 1n, 2n, 5n, 0n, 3n),
    [Uint8Array.of(4, 1, 2), Uint8Array.of(5, 0, 3)],
  ];
  for (const form of forms) assert.equal(solve(form, { size: "2x3" }).moves, "LURRD");
  assert.equal(
    solve("412503", { goal: rows("1 2 3/4 5 0"), notation: "number" }).moves,
    "5 4 1 2 3",
  );
});

test("an unsolvable board is an answer", () => {
  const [tablebase, board] = [new Tablebase(), "213456780"];
  for (const call of ["distance", "hints", "solve", "approximate"]) {
    assert.equal(tablebase[call](board), null);
  }
  assert.deepEqual([[...tablebase.solutions(board)], tablebase.countSolutions(board)], [[], 0]);
  assert.deepEqual(tablebase.distances([board, "123456708"]), Int16Array.of(-1, 1));
});

test("batches, hints and masks agree with a naive search", () => {
  const tablebase = new Tablebase("2x3");
  const distances = Int16Array.from(SMALL.values(), ({ distance }) => distance);
  const cells = SMALL_BOARDS.flat(2);
  for (const batch of [SMALL_BOARDS, cells, Uint8Array.from(cells), Int32Array.from(cells)]) {
    assert.deepEqual(tablebase.distances(batch), distances);
  }
  const solutions = tablebase.solveMany(SMALL_BOARDS);
  const masks = tablebase.optimalMoves(SMALL_BOARDS, { order: "LRUD", notation: "tile" });
  SMALL_BOARDS.forEach((board, at) => {
    const isBest = (move) => SMALL.get(slide(board, move)?.join())?.distance < distances[at];
    assert.equal(solutions[at].length, distances[at]);
    assert.deepEqual(play(board, solutions[at].moves), tablebase.goal);
    assert.deepEqual(tablebase.hints(board), [..."UDLR"].filter(isBest));
    assert.deepEqual([...masks.subarray(4 * at, 4 * at + 4)], [..."RLDU"].map(isBest).map(Number));
  });
  const listed = tablebase.allBoards();
  const keys = SMALL_BOARDS.map((_, at) => listed.subarray(6 * at, 6 * at + 6).join());
  assert.deepEqual([listed.length, keys.sort()], [cells.length, [...SMALL.keys()].sort()]);
});

test("the 8-puzzle has Reinefeld's figures", () => {
  const tablebase = new Tablebase("3x3");
  const { states, max, mean, hardest, byBlank } = tablebase.stats({ byBlank: true });
  assert.deepEqual([states, max, mean.toFixed(2), hardest.length], [181_440, 31, "21.97", 2]);
  assert.deepEqual(
    byBlank.map((part) => part.states),
    Array(9).fill(181_440 / 9),
  );
  const all = [...tablebase.solutions(hardest[0])].map(({ moves }) => moves);
  assert.deepEqual([new Set(all).size, tablebase.countSolutions(hardest[0])], [40, 40]);
});

test("scrambles are distinct, at their distance, and the same for a seed", () => {
  const tablebase = new Tablebase("2x3");
  const distanceOf = (board) => SMALL.get(board.join()).distance;
  const boards = tablebase.scramble(20, { distance: 12, seed: 1 });
  assert.deepEqual(boards.map(distanceOf), Array(20).fill(12));
  assert.equal(new Set(boards.map(String)).size, 20);
  assert.deepEqual(tablebase.scramble(20, { distance: 12, seed: 1n }), boards);
  const near = tablebase.scramble(5, { distance: [1, 2] });
  assert.deepEqual(near.map(distanceOf).sort(), [1, 1, 2, 2, 2]);
  const rungs = tablebase.ladder(3, [9, 1]).map(({ boards }) => boards.map(distanceOf));
  assert.deepEqual(rungs, [
    [1, 1],
    [9, 9, 9],
  ]);
  assert.equal(tablebase.sample(30, { seed: 1 }).states, 30);
});

test("an answer is graded, with every mistake", () => {
  const grade = new Tablebase().check("123456078", ["R", "U", "D", "R"]);
  const { verdict, distance, firstMistake, mistakes, distances } = grade;
  assert.deepEqual(
    [verdict, distance, firstMistake, mistakes, distances],
    ["suboptimal", 2, 2, [2], [2, 1, 2, 1, 0]],
  );
});

test("an audit finds overestimates, and passes on what the heuristic throws", () => {
  const tablebase = new Tablebase("2x3");
  const truth = (cells) => SMALL.get(cells.join()).distance;
  assert.equal(tablebase.audit(truth).meanRatio, 1);
  const audit = tablebase.audit((cells) => 2 * truth(cells));
  assert.deepEqual([audit.passed, audit.overestimates], [false, SMALL.size - 1]);
  assert.throws(() => tablebase.audit(() => assert.fail("mine")), /mine/);
  refused(() => tablebase.audit(() => "3"), /NaN/);
});

test("the 15-puzzle is solved exactly, and larger ones approximately", () => {
  // Korf's board 12, of 1985.
  assert.equal(solve("14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", { goal: "blank-first" }).length, 45);
  const tablebase = new Tablebase("5x5");
  const { moves, boards, optimal, lowerBound } = tablebase.approximate(REVERSED_5X5, { effort: 1 });
  assert.deepEqual(play(boards[0], moves), tablebase.goal);
  assert.ok(!optimal && lowerBound < moves.length);
});

test("long work ends at a timeout, or when its listener throws", () => {
  assert.throws(
    () => solve(REVERSED_5X5, { timeout: 0.05 }),
    (error) => error instanceof GaveUp && error.lowerBound >= 100,
  );
  const tablebase = new Tablebase("2x5", { onProgress: ({ task }) => assert.fail(task) });
  assert.throws(() => tablebase.stats(), /building/);
  assert.equal(new Tablebase("2x5").distance("12345/67809"), 1);
});

test("bad input names its cause, and no value wraps round", () => {
  const tablebase = new Tablebase("2x2");
  refused(() => solve("113456780"), /1 is repeated/);
  refused(() => solve([1, 2, 3, 256]), /256 is not a tile/);
  refused(() => solve([1, 2, 3, 0.5]), /0.5 is not a tile/);
  refused(() => solve([12, 30]), /./);
  refused(() => solve([[1, 2, 3], [0]]), /./);
  refused(() => solve(null), /text or an array/);
  refused(() => solve("412503"), /2x3 or 3x2/);
  refused(() => solve("1230", { gaol: "spiral" }), /no option "gaol"/);
  refused(() => solve("1230", { order: "UD" }), /U/);
  refused(() => new Tablebase({ size: "2x2" }), /size is text/);
  refused(() => tablebase.distance("123456780"), /2x2/);
  refused(() => tablebase.distances(["1230", "1130"]), /index 1: .*repeated/);
  refused(() => tablebase.distances(Int16Array.of(1, 2, 3, 0, 257, 2, 3, 0)), /index 1: 257/);
  refused(() => tablebase.distances(Uint8Array.of(1, 2, 3, 0, 1)), /index 1/);
  refused(() => tablebase.scramble(2 ** 32 + 1), /count/);
  refused(() => tablebase.scramble(1, { distance: 7 }), /0 to 6/);
  refused(() => tablebase.scramble(1, { seed: -1 }), /seed/);
  refused(() => tablebase.approximate("1230", { effort: 257 }), /1 to 9/);
  refused(() => new Tablebase("4x4").stats(), /too many/, "too-large");
  refused(() => new Tablebase("2x7").stats(), /memory/, "no-memory");
});

test("the engine stays within 64 MB, through a long search and the largest count", async () => {
  const { boards } = solve("0 15 14 13 12 11 10 9/8 7 6 5 4 3 2 1");
  assert.deepEqual(boards.at(-1), new Tablebase("2x8").goal);
  assert.equal(new Tablebase("3x4").stats().max, 53);
  const { memory } = await loadedEngine();
  assert.ok(memory.buffer.byteLength <= 64e6, `${memory.buffer.byteLength} bytes`);
});
