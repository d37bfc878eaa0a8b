// The questions that can be asked, typed and with their defaults. The engine answers them all.

import * as engine from "../wasm/engine.js";
import { ensureNotReporting, estimator, isInCallback, listener } from "./callbacks.js";
import {
  answerText,
  batchCells,
  boardText,
  invalid,
  list,
  only,
  positive,
  seedOf,
  text,
  whole,
} from "./convert.js";
import { TilebaseError } from "./errors.js";
import { ensureLoaded } from "./init.js";
import type {
  Audit,
  Batch,
  Board,
  BoardLike,
  Grade,
  MaskOptions,
  MoveOptions,
  Notation,
  Rung,
  ScrambleOptions,
  SeedOptions,
  Solution,
  SolveOptions,
  Stats,
  TablebaseOptions,
} from "./types.js";

const DEFAULT_MEMORY = 64e6;
/** The part of the memory that is kept for searches and answers, and so not for a table. */
const WORKING_MEMORY = 24e6;
const MAX_COUNT = 1_000_000;
const MAX_DISTANCE = 65_535;
const MAX_LISTED_CELLS = 10;

/**
 * Optimal answers for one size and goal. Tables are built in memory when they are first needed.
 * Calls block until they have their answer, so a page should make slow ones in a worker.
 */
export class Tablebase {
  /** Rows by columns, as `"3x4"`. */
  readonly size: string;
  readonly goal: Board;
  readonly #cells: number;
  #unlessFreed: engine.Tablebase | undefined;

  /** @param size As `"3x4"`. By default it is the goal's, or 3x3. */
  constructor(size?: string, options: TablebaseOptions = {}) {
    ensureLoaded();
    only(options, "goal", "timeout", "memory", "onProgress");
    const { goal = "blank-last", timeout, memory = DEFAULT_MEMORY, onProgress } = options;
    this.goal = engine.readGoal(boardText(goal), sizeText(size)) as Board;
    this.#cells = this.goal.flat().length;
    this.size = `${this.goal.length}x${this.#cells / this.goal.length}`;
    this.#unlessFreed = new engine.Tablebase(
      boardText(this.goal),
      Math.max(positive("memory", memory) - WORKING_MEMORY, memory / 2),
      timeout === undefined ? undefined : positive("a timeout", timeout),
      onProgress && listener(onProgress),
    );
  }

  /** The fewest moves that reach the goal, or null if none do. */
  distance(board: BoardLike): number | null {
    return this.#engine.distance(boardText(board)) ?? null;
  }

  /** Every move that begins an optimal solution, or null if the board is unsolvable. */
  hints(board: BoardLike, options: MoveOptions = {}): string[] | null {
    return this.#engine.hints(boardText(board), ...style(options)) ?? null;
  }

  /** The first optimal solution, or null if the board is unsolvable. */
  solve(board: BoardLike, options: MoveOptions = {}): Solution | null {
    return solutionOf(this.#engine.solve(boardText(board), ...style(options)));
  }

  /** A short solution at any size, without the proof that it is shortest. `effort` is 1 to 9. */
  approximate(board: BoardLike, options: MoveOptions & { effort?: number } = {}): Solution | null {
    const { effort = 5, ...rest } = only(options, "effort", "order", "notation");
    return solutionOf(this.#engine.approximate(boardText(board), String(effort), ...style(rest)));
  }

  /** Every optimal solution, each found when it is asked for. */
  solutions(board: BoardLike, options: MoveOptions = {}): IterableIterator<Solution> {
    return each(this.#engine.solutions(boardText(board), ...style(options)));
  }

  /** How many optimal solutions there are: 1 for the goal, and 0 for an unsolvable board. */
  countSolutions(board: BoardLike): number {
    return this.#engine.countSolutions(boardText(board)) as number;
  }

  /**
   * The distance of each board, or -1 where it is unsolvable. One that runs out of time throws
   * `GaveUp`, unless `gaveUp` is a number to stand for it, such as -2.
   */
  distances(boards: Batch, options: { gaveUp?: number } = {}): Int16Array {
    const { gaveUp } = only(options, "gaveUp");
    const mark =
      gaveUp === undefined ? undefined : whole("gaveUp", gaveUp, 2 ** 15 - 1, -(2 ** 15));
    return this.#engine.distances(this.#batch(boards), mark);
  }

  /** Four entries for each board, following `order`: 1 if that move is optimal, and else 0. */
  optimalMoves(boards: Batch, options: MaskOptions = {}): Uint8Array {
    const [order, notation] = style(options);
    if (!["blank", "tile", "slidysim"].includes(notation)) {
      throw invalid("a mask's entries are directions, so its notation is blank or tile");
    }
    return this.#engine.optimalMoves(this.#batch(boards), order, notation);
  }

  /** `solve` for each board. One that runs out of time throws, unless `gaveUp` stands for it. */
  solveMany<Mark = never>(
    boards: Batch,
    options: MoveOptions & { gaveUp?: Mark } = {},
  ): (Solution | Mark | null)[] {
    const { gaveUp, ...rest } = only(options, "order", "notation", "gaveUp");
    const found = this.#engine.solveMany(this.#batch(boards), ...style(rest), gaveUp !== undefined);
    return found.map((one) => (one === undefined ? (gaveUp as Mark) : solutionOf(one)));
  }

  /** So many distinct solvable boards, drawn at random. */
  scramble(count: number, options: ScrambleOptions = {}): Board[] {
    const { distance, seed } = only(options, "distance", "seed");
    const ends = distance === undefined ? [] : [distance].flat().map(distanceOf);
    if (Array.isArray(distance) && ends.length !== 2) {
      throw invalid("a range of distances is [least, most]");
    }
    return this.#engine.scramble(countOf(count), ends[0], ends.at(-1), seedOf(seed)) as Board[];
  }

  /** So many boards at each distance, nearest first. Where there are fewer, it gives them all. */
  ladder(count: number, distances: readonly number[], options: SeedOptions = {}): Rung[] {
    const rungs = Uint32Array.from(list("distances", distances), distanceOf);
    return this.#engine.ladder(countOf(count), rungs, seedOf(only(options, "seed").seed)) as Rung[];
  }

  /** The distribution of all distances, up to 12 cells. */
  stats(options: { byBlank?: boolean } = {}): Stats {
    return this.#engine.stats(only(options, "byBlank").byBlank ?? false) as Stats;
  }

  /** The distribution of so many uniform boards, each solved exactly. */
  sample(count: number, options: SeedOptions = {}): Stats {
    return this.#engine.sample(countOf(count), seedOf(only(options, "seed").seed)) as Stats;
  }

  /** Grades letters, words, arrows, tile numbers, or a claim that there is none. Null is no moves. */
  check(
    board: BoardLike,
    moves: string | ArrayLike<string | number> | null,
    options: { notation?: Notation } = {},
  ): Grade {
    const [, notation] = style(only(options, "notation"));
    return this.#engine.check(boardText(board), answerText(moves), notation) as Grade;
  }

  /** Holds a heuristic, which is given flat cells, against the distance of every board. */
  audit(heuristic: (cells: number[]) => number): Audit {
    return this.#engine.audit(estimator(heuristic)) as Audit;
  }

  /** The cells of every solvable board, end to end, up to 10 cells. */
  allBoards(): Uint8Array {
    if (this.#cells > MAX_LISTED_CELLS) {
      const limit = `that goes up to ${MAX_LISTED_CELLS} cells`;
      throw new TilebaseError("too-large", `${this.size} has too many boards to list: ${limit}`);
    }
    const parts = this.#engine.allBoards() as Uint8Array[];
    const cells = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let filled = 0;
    for (const part of parts) {
      cells.set(part, filled);
      filled += part.length;
    }
    return cells;
  }

  /**
   * Lets go of its tables now, and not when it is collected. Asking it anything afterwards is an
   * error. The newest tablebase's tables stay, for the next one to share.
   */
  free(): void {
    // What the engine may be using is left to be collected.
    if (!isInCallback()) this.#unlessFreed?.free();
    this.#unlessFreed = undefined;
  }

  /** Every question goes through this. */
  get #engine(): engine.Tablebase {
    ensureNotReporting();
    if (!this.#unlessFreed) throw invalid("this tablebase has been freed");
    return this.#unlessFreed;
  }

  #batch(boards: Batch): Uint8Array {
    return batchCells(boards, this.#cells, (board) => this.#engine.cells(board));
  }
}

/** The first optimal solution of a board of any size, or null if it is unsolvable. */
export function solve(board: BoardLike, options: SolveOptions = {}): Solution | null {
  ensureLoaded();
  only(options, "goal", "size", "order", "notation", "timeout", "memory", "onProgress");
  const { goal = "blank-last", size, order, notation, ...limits } = options;
  const puzzle: unknown = engine.readPuzzle(boardText(board), boardText(goal), sizeText(size));
  const [start, end] = puzzle as [Board, Board];
  const tablebase = new Tablebase(undefined, { goal: end, ...limits });
  try {
    return tablebase.solve(start, { order, notation });
  } finally {
    tablebase.free();
  }
}

const sizeText = (size: unknown) => (size === undefined ? undefined : text("a size", size));
const countOf = (count: number) => whole("a count", count, MAX_COUNT);
const distanceOf = (distance: unknown) => whole("a distance", distance, MAX_DISTANCE);

function style(options: MoveOptions): [order: string, notation: string] {
  const { order = "UDLR", notation = "blank" } = only(options, "order", "notation");
  return [text("an order", order), text("a notation", notation)];
}

function solutionOf(found: unknown): Solution | null {
  if (found === null) return null;
  const { route, ...solution } = found as Omit<Solution, "boards"> & {
    route: [string, string, string];
  };
  let boards: Board[] | undefined;
  return {
    ...solution,
    get boards() {
      return (boards ??= engine.boards(...route) as Board[]);
    },
  };
}

function* each(solutions: engine.Solutions): IterableIterator<Solution> {
  try {
    for (;;) {
      ensureNotReporting();
      const next = solutionOf(solutions.take());
      if (!next) return;
      yield next;
    }
  } finally {
    solutions.free();
  }
}
