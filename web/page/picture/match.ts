// Finding where each piece of a scrambled picture belongs.
//
// A piece is described by the colours of its middle, which leaves out grid lines. Corners are never
// placed exactly, so two pieces are compared at the best of several small shifts.

import { assign } from "./assign";
import type { Pixels } from "./warp";

/** The side of a piece in the pixels that are given, and of the 8x8 patches that describe it. */
export const PIECE_PIXELS = 46;
const PATCH_PIXELS = 4;
const PATCHES = 8;
const SHIFTS = [-4, -2, 0, 2, 4];

/** Two pieces look the same if their colours differ by less than this, on average and at most. */
const SAME = { mean: 3.5, most: 14 };
/** A match is doubtful if a swap would cost less than this share of a usual pair's cost more. */
const CLOSE_CALL = 0.3;
/** A pair that costs this many times the usual is no match. */
const POOR = 1.6;

/** Cells are numbered in reading order. */
export interface Match {
  /** For each cell of the solved picture, the cell of the puzzle that belongs there. */
  pieces: number[];
  /** The puzzle's empty cell. It stands for the piece that is missing. */
  gap: number;
  /** The puzzle's cells that may be matched wrongly. */
  doubtful: number[];
  /** Groups of the puzzle's cells that look the same. */
  alike: number[][];
}

type Look = Float32Array;

const cellsIn = ({ width, height }: Pixels) =>
  Array.from({ length: (width * height) / PIECE_PIXELS ** 2 }, (_, cell) => cell);
const mean = (look: Look) => look.reduce((sum, value) => sum + value) / look.length;
const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** The first of the cells with the least of a figure. */
const least = (cells: number[], figure: (cell: number) => number) =>
  cells.reduce((best, cell) => (figure(cell) < figure(best) ? cell : best));

function lookOf({ width, data }: Pixels, cell: number, across = 0, down = 0): Look {
  const [look, side, cols] = [
    new Float32Array(3 * PATCHES ** 2),
    PATCHES * PATCH_PIXELS,
    width / PIECE_PIXELS,
  ];
  const margin = (PIECE_PIXELS - side) / 2;
  const left = (cell % cols) * PIECE_PIXELS + margin + across;
  const top = Math.floor(cell / cols) * PIECE_PIXELS + margin + down;
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      const patch = 3 * (Math.floor(y / PATCH_PIXELS) * PATCHES + Math.floor(x / PATCH_PIXELS));
      const pixel = 4 * ((top + y) * width + left + x);
      for (let channel = 0; channel < 3; channel++) {
        const share = (data[pixel + channel] ?? 0) / PATCH_PIXELS ** 2;
        look[patch + channel] = (look[patch + channel] ?? 0) + share;
      }
    }
  }
  return look;
}

function difference(one: Look, other: Look, light = 1): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++)
    sum += Math.abs(light * (one[at] ?? 0) - (other[at] ?? 0));
  return sum / one.length;
}

function looksTheSame(one: Look, other: Look): boolean {
  const isNear = (value: number, at: number) => Math.abs(value - (other[at] ?? 0)) < SAME.most;
  return difference(one, other) < SAME.mean && one.every(isNear);
}

/** Groups of two or more cells, in which each looks the same as all the others. */
function alikeAmong(cells: number[], look: (cell: number) => Look): number[][] {
  const groups: { cell: number; look: Look }[][] = [];
  for (const piece of cells.map((cell) => ({ cell, look: look(cell) }))) {
    const own = groups.find((group) => group.every(({ look }) => looksTheSame(look, piece.look)));
    if (own) own.push(piece);
    else groups.push([piece]);
  }
  return groups.filter((group) => group.length > 1).map((group) => group.map(({ cell }) => cell));
}

/** The cell that is most like a gap: plain, and failing a difference in that, dark. */
function plainest(puzzle: Pixels): number {
  return least(cellsIn(puzzle), (cell) => {
    const look = lookOf(puzzle, cell);
    const shifted = look.map((_, at) => look[(at + 3 * (PATCHES + 1)) % look.length] ?? 0);
    return difference(look, shifted) + mean(look) / 100;
  });
}

/** The pieces as they lie, for someone to arrange by hand. */
export function unmatched(puzzle: Pixels): Match {
  const cells = cellsIn(puzzle);
  const alike = alikeAmong(cells, (cell) => lookOf(puzzle, cell));
  return { pieces: cells, gap: plainest(puzzle), doubtful: [], alike };
}

/** Both pictures have {@link PIECE_PIXELS} to a piece. */
export function match(puzzle: Pixels, solved: Pixels): Match {
  const cells = cellsIn(puzzle);
  const homes = cells.map((home) => lookOf(solved, home));
  const shifted = cells.map((cell) =>
    SHIFTS.flatMap((down) => SHIFTS.map((across) => lookOf(puzzle, cell, across, down))),
  );
  /** The root keeps one pair that is no match from pushing good ones apart. */
  function costsIn(light: number) {
    const costs = homes.map((home) =>
      shifted.map((looks) =>
        Math.sqrt(Math.min(...looks.map((it) => difference(it, home, light)))),
      ),
    );
    return (home: number, cell: number) => costs[home]?.[cell] ?? 0;
  }

  // The two pictures may differ in light, which a first match shows.
  const ratios = assign(cells.length, costsIn(1)).map(
    (cell, home) => (mean(lookOf(solved, home)) + 1) / (mean(lookOf(puzzle, cell)) + 1),
  );
  const cost = costsIn(median(ratios));
  const pieces = assign(cells.length, cost);
  const pieceOf = (home: number) => pieces[home] ?? 0;
  const paid = (home: number) => cost(home, pieceOf(home));
  const usual = Math.max(1, median(cells.map(paid)));

  // The worst pair is the gap and the missing piece, unless the solved picture has the gap too.
  const worst = least(cells, (home) => -paid(home));
  const isGapClear = paid(worst) > POOR * usual;
  const gap = isGapClear ? pieceOf(worst) : plainest(puzzle);

  const alike = alikeAmong(cells, (home) => lookOf(solved, home));
  const areAlike = (a: number, b: number) => alike.some((it) => it.includes(a) && it.includes(b));
  const isCloseCall = (a: number, b: number) =>
    cost(a, pieceOf(b)) + cost(b, pieceOf(a)) - paid(a) - paid(b) < CLOSE_CALL * usual;
  const isDoubtful = (home: number) =>
    (pieceOf(home) === gap ? !isGapClear : paid(home) > POOR * usual) ||
    cells.some((other) => other !== home && !areAlike(home, other) && isCloseCall(home, other));
  const doubtful = cells.filter(isDoubtful).map(pieceOf);
  return { pieces, gap, doubtful, alike: alike.map((group) => group.map(pieceOf)) };
}
