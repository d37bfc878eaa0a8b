// The rules and a breadth-first search, written plainly, for the tests to hold the engine to.

const STEPS = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] };

/** The board after the blank's move, or null if there is no such move. */
export function slide(board, letter) {
  const row = board.findIndex((cells) => cells.includes(0));
  const col = board[row].indexOf(0);
  const tile = board[row + STEPS[letter][0]]?.[col + STEPS[letter][1]];
  if (tile === undefined) return null;
  return board.map((cells) => cells.map((cell) => (cell === 0 ? tile : cell === tile ? 0 : cell)));
}

export const play = (board, moves) => [...moves].reduce(slide, board);

/** Every board within `limit` moves of the goal, with its distance, by its cells as text. */
export function search(goal, limit = Infinity) {
  const found = new Map([[goal.join(), { board: goal, distance: 0 }]]);
  for (const { board, distance } of found.values()) {
    if (distance === limit) break;
    for (const next of [..."UDLR"].map((letter) => slide(board, letter))) {
      if (next && !found.has(next.join())) {
        found.set(next.join(), { board: next, distance: distance + 1 });
      }
    }
  }
  return found;
}

/** `"1 2/3 0"` as rows. */
export function rows(text) {
  return text.split("/").map((row) => row.trim().split(/\s+/).map(Number));
}

/** Each move's letters, with the board after it. */
export function wholeMoves(board, isMulti) {
  const found = [];
  for (const letter of "UDLR") {
    let [move, after] = [letter, slide(board, letter)];
    for (; after; [move, after] = [move + letter, isMulti && slide(after, letter)]) {
      found.push({ move, board: after });
    }
  }
  return found;
}

/** The distance of each board from the nearest that is `solved`, by its cells as text. */
export function searchFrom(solved, isMulti) {
  const found = new Map(solved.map((board) => [board.join(), { board, distance: 0 }]));
  for (const { board, distance } of found.values()) {
    for (const { board: next } of wholeMoves(board, isMulti)) {
      if (!found.has(next.join())) found.set(next.join(), { board: next, distance: distance + 1 });
    }
  }
  return found;
}
