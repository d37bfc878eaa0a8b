// Every call follows a variant, or refuses it.

import assert from "node:assert/strict";
import { before, test } from "node:test";

import { init, solve, Tablebase } from "tilebase";

import { rows, search, searchFrom, wholeMoves } from "./naive.js";

const EVERY = ["1 2 3/4 5 0", "2 1 3/4 5 0"].flatMap((text) =>
  [...search(rows(text)).values()].map(({ board }) => board),
);
// The options, and the colours of the tiles from 0 that they mean.
const CASES = [
  [{ metric: "multi" }, ".abcde"],
  [{ only: "first-row" }, "xabcxx"],
  [{ only: Uint8Array.of(0, 1, 4), metric: "mtm" }, ".axxbx"],
  [
    {
      alike: [
        [1, 2],
        [4, 5],
      ],
      metric: "multi",
    },
    ".aabcc",
  ],
  [{ alike: [1, 5], only: "1..2,5" }, "xabxxa"],
];

before(() => init());

for (const [options, colours] of CASES) {
  const isMulti = "metric" in options;
  const isSolved = (board) =>
    board.flat().every((tile, at) => colours[tile] === colours[(at + 1) % 6]);
  const known = searchFrom(EVERY.filter(isSolved), isMulti);
  const distanceOf = (board) => known.get(board.join())?.distance ?? -1;

  test(`boards are answered under ${JSON.stringify(options)}`, () => {
    const tablebase = new Tablebase("2x3", options);
    const distances = EVERY.map(distanceOf);
    assert.deepEqual([...tablebase.distances(EVERY)], distances);
    assert.deepEqual(
      tablebase.solveMany(EVERY).map((it) => it?.length ?? -1),
      distances,
    );
    for (const board of EVERY.filter((_, at) => at % 7 === 0)) {
      const [far, moves] = [distanceOf(board), wholeMoves(board, isMulti)];
      assert.deepEqual([tablebase.isSolvable(board), tablebase.isSolved(board)], [far >= 0, !far]);
      assert.deepEqual(tablebase.neighbours(board), moves);
      if (far <= 0) continue;
      const best = moves.filter((it) => distanceOf(it.board) < far).map((it) => it.move);
      assert.deepEqual([tablebase.hints(board), tablebase.guide(board)], [best, best[0]]);
      const solution = solve(board, options);
      const left = Array.from({ length: far + 1 }, (_, made) => far - made);
      assert.deepEqual(solution.boards.map(distanceOf), left);
      assert.deepEqual(tablebase.check(board, solution.moves).distances, left);
      assert.ok(isSolved(tablebase.apply(board, solution.tiles)));
      const others = [
        tablebase.route(board),
        tablebase.approximate(board),
        ...tablebase.solutions(board),
      ];
      assert.ok(others.every(({ length }) => length === far));
    }
  });

  test(`the rest follows or refuses ${JSON.stringify(options)}`, () => {
    const tablebase = new Tablebase("2x3", options);
    assert.deepEqual(tablebase.scramble(2, { distance: 3, seed: 1 }).map(distanceOf), [3, 3]);
    assert.equal(tablebase.stats().max, Math.max(...EVERY.map(distanceOf)));
    const audit = tablebase.auditEstimates(EVERY, EVERY.map(distanceOf));
    assert.deepEqual([audit.passed, audit.boards, audit.meanError], [true, known.size, 0]);
    const calls = { allBoards: undefined, audit: "zero", estimates: EVERY, expansions: EVERY[9] };
    for (const [call, argument] of Object.entries(calls)) {
      assert.throws(() => tablebase[call](argument), { message: new RegExp(tablebase.rules) });
    }
    if (isMulti) assert.throws(() => tablebase.optimalMoves(EVERY), /multi-tile/);
  });
}

test("rules are put in words, and bad ones are refused at once", () => {
  const open = (options) => new Tablebase("3x3", options);
  assert.equal(open({ metric: "multi", only: [3, 1, 2] }).rules, "multi-tile moves; only 1..3");
  assert.equal(open({ alike: [] }).rules, "");
  for (const [options, message] of [
    [{ metric: 2 }, /metric is text/],
    [{ only: 3 }, /are an array/],
    [{ only: [1, 257] }, /not 257/],
    [{ only: [9] }, /3x3 has no tile 9/],
    [
      {
        alike: [
          [1, 2],
          [2, 3],
        ],
      },
      /tile 2 is in two groups/,
    ],
  ]) {
    assert.throws(() => open(options), { name: "TilebaseError", message });
  }
});
