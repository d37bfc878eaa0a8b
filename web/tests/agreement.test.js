// The table that the command and Python are also held to. ../tests/agreement.rs gives its form.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, test } from "node:test";

import { init, solve, Tablebase } from "tilebase";

const TABLE = readFileSync("../tests/data/agreement.jsonl", "utf8").trim().split("\n");

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const ofSolution = (found) => ({ distance: found && found.length, moves: found && found.moves });

/** A board's cells as each typed array that holds them exactly. */
function packed(board) {
  if (!Array.isArray(board) || ![9, 16].includes(board.length)) return [];
  const copies = [Uint8Array, Int32Array, Float32Array].map((kind) => kind.from(board));
  return copies.filter((copy) => copy.every((cell, at) => cell === board[at]));
}

/** Every way to ask what the row does. Each gives some of its fields. */
function ways({ ask, board, moves, options = {} }) {
  const { size, goal, metric, only, alike, ...rest } = options;
  const style = Object.fromEntries(Object.entries(rest).map(([name, it]) => [camel(name), it]));
  const open = () => new Tablebase(size, { goal, metric, only, alike });
  const query = (board) => () => {
    const tablebase = open();
    const fields = ofSolution(tablebase.solve(board, style));
    assert.equal(tablebase.distance(board), fields.distance);
    const [hints, solutions] = [tablebase.hints(board, style), tablebase.countSolutions(board)];
    return { ...fields, hints, solutions };
  };
  const inBatch = (batch) => () => {
    const fields = ofSolution(...open().solveMany(batch, style));
    assert.deepEqual([...open().distances(batch)], [fields.distance ?? -1]);
    return fields;
  };
  const forms = [board, ...packed(board)];
  switch (ask) {
    case "solve":
      return forms.map((form) => () => ofSolution(solve(form, options)));
    case "query":
      return [...forms.map(query), ...[[board], ...packed(board)].map(inBatch)];
    case "check":
      return [() => open().check(board, moves, style)];
    case "estimate":
      return [
        () => ({
          estimate: open().estimates([board], style)[0],
          ...open().expansions(board, style),
        }),
      ];
    case "scramble":
      return [() => ({ board: open().scramble(1, style)[0] })];
    default:
      return [() => open()[ask]()];
  }
}

before(() => init());

for (const line of TABLE) {
  test(line, () => {
    const row = JSON.parse(line);
    const [wanted, found] = [row.gives ?? {}, {}];
    for (const ask of ways(row)) {
      if (row.refused) {
        assert.throws(ask, { name: "TilebaseError", message: new RegExp(row.refused) });
        continue;
      }
      const fields = ask();
      for (const name of Object.keys(wanted).filter((name) => camel(name) in fields)) {
        assert.deepEqual((found[name] = fields[camel(name)]), wanted[name], name);
      }
    }
    assert.deepEqual(found, wanted);
  });
}
