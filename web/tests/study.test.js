// Draws, estimates and audits, and what a game asks.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { init, Tablebase } from "tilebase";

import { play, rows, search } from "./naive.js";

const GOAL = rows("1 2 3/4 5 0");
const KNOWN = search(GOAL);
const BOARDS = [...KNOWN.values()].map(({ board }) => board);
const UNSOLVABLE = rows("2 1 3/4 5 0");

const distanceOf = (board) => KNOWN.get(board.join())?.distance;
const refusal = (message) => ({ name: "TilebaseError", message });

function manhattan(board) {
  const steps = (at, home) => Math.abs((at % 3) - (home % 3)) + Number(at < 3 !== home < 3);
  return board.flat().reduce((sum, tile, at) => sum + (tile && steps(at, tile - 1)), 0);
}

let small;
before(async () => {
  await init();
  small = new Tablebase("2x3");
});

test("a draw takes a list of distances, the blank at home, or unsolvable boards", () => {
  const listed = small.scramble(2 + 5 + 6, { distances: [1, [3, 4]] }).map(distanceOf);
  assert.deepEqual(new Set(listed), new Set([1, 3, 4]));
  assert.ok(small.scramble(59, { blankHome: true }).every((it) => !it[1][2] && distanceOf(it)));
  assert.ok(small.scramble(360, { unsolvable: true }).every((it) => !KNOWN.has(it.join())));
  const rungs = small.ladder(1, [[5, 8]], { blankHome: true });
  assert.deepEqual(
    rungs.map(({ boards }) => distanceOf(boards[0])),
    [6, 8],
  );
  assert.throws(() => small.scramble(1, { distances: [] }), refusal(/empty/));
  assert.throws(() => small.scramble(1, { distance: 1, distances: [2] }), refusal(/not both/));
  assert.throws(() => small.scramble(1, { uniform: "no" }), refusal(/true or false/));
});

test("a range that is cut gets a notice", (context) => {
  const { mock } = context.mock.method(console, "warn", () => {});
  new Tablebase("4x4").scramble(1, { distance: [1, 80], seed: 1, uniform: false });
  assert.match(mock.calls.map((call) => call.arguments).join(), /used only up to 50 moves/);
});

test("estimates and expansions are those of a naive count", () => {
  assert.deepEqual(small.estimates(BOARDS), Int16Array.from(BOARDS, manhattan));
  assert.deepEqual([...small.estimates([UNSOLVABLE], { heuristic: "misplaced" })], [2]);
  for (const board of BOARDS.filter((_, at) => at % 20 === 0)) {
    const distance = distanceOf(board);
    const costs = [...search(board).values()].map((it) => it.distance + manhattan(it.board));
    const within = (most) => costs.filter((cost) => cost <= most).length;
    const wanted = { distance, mustExpand: within(distance - 1), mayExpand: within(distance) };
    assert.deepEqual(small.expansions(board), wanted);
  }
  assert.equal(small.expansions(UNSOLVABLE), null);
});

test("a name, a function and given estimates have the same audit", () => {
  const audit = small.audit("manhattan");
  assert.deepEqual(small.audit(manhattan), audit);
  assert.deepEqual(
    small.auditEstimates(BOARDS, BOARDS.map(manhattan)).byDistance,
    audit.byDistance,
  );
  const few = small.auditEstimates([GOAL, UNSOLVABLE], Float32Array.of(0.5, 9));
  assert.deepEqual([few.overestimates, few.pairs, few.leftOut, few.meanError], [1, 0, 1, 0.5]);
  assert.throws(() => small.auditEstimates([GOAL], [null]), refusal(/is a number, not null/));
  assert.throws(() => small.auditEstimates([GOAL], [1, 2]), refusal(/each board needs one/));
});

test("moves are made as they are written, and an illegal one is named", () => {
  for (const moves of ["UL", ["up", "left"], [3, 2], [play(GOAL, "U"), play(GOAL, "UL")]]) {
    assert.deepEqual(small.apply(GOAL, moves), play(GOAL, "UL"));
  }
  assert.deepEqual(small.apply(GOAL, "DR", { notation: "tile" }), play(GOAL, "UL"));
  assert.throws(() => small.apply(GOAL, "UU"), refusal(/move 2/));
  assert.deepEqual([small.guide(GOAL), small.guide(UNSOLVABLE)], [null, null]);
});

test("following the guide ends, after straying and with a new tablebase for each hint", () => {
  const ask = (call, board) => {
    const tablebase = new Tablebase("6x6");
    const answer = tablebase[call](board, { effort: 1 });
    tablebase.free();
    return answer;
  };
  const large = new Tablebase("6x6");
  let [board] = large.scramble(1, { seed: 1, blankHome: true });
  board = large.neighbours(play(board, ask("guide", board))).at(-1).board;
  large.free();
  for (let left = ask("route", board).length; left > 0; left--) {
    board = play(board, ask("guide", board) ?? "");
  }
  assert.deepEqual(board, large.goal);
});

test("the order any gives an optimal solution, but no mask or list", () => {
  // Korf's board 13.
  const board = rows("3 6 5 2/10 0 15 14/1 4 13 12/9 8 11 7");
  const [tablebase, any] = [new Tablebase("4x4", { goal: "blank-first" }), { order: "any" }];
  const { moves } = tablebase.solve(board, any);
  assert.deepEqual([moves.length, play(board, moves)], [46, tablebase.goal]);
  assert.throws(() => tablebase.optimalMoves([board], any), refusal(/such as UDLR/));
  assert.throws(() => tablebase.solutions(board, any), refusal(/such as UDLR/));
});
