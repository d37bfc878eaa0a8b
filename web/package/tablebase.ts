// The questions that can be asked, typed and with their defaults. The engine answers them all.

import * as engine from "../wasm/engine.js";
import { ensureNotReporting, estimator, isInCallback, listener } from "./callbacks.js";
import {
  answerText,
  batchCells,
  boardText,
  distanceEnds,
  estimate,
  flag,
  groupsText,
  invalid,
  known,
  list,
  positive,
  seedOf,
  text,
  tilesText,
  whole,
} from "./convert.js";
import { TilebaseError } from "./errors.js";
import { ensureLoaded } from "./init.js";
import type {
  Answer,
  Audit,
  Batch,
  Board,
  BoardLike,
  Distances,
  DrawOptions,
  EffortOptions,
  Expansions,
  Grade,
  Heuristic,
  MaskOptions,
  MoveOptions,
  Neighbour,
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
const MAX_LISTED_CELLS = 10;
const SETTINGS = ["goal", "metric", "only", "alike", "timeout", "memory", "onProgress"] as const;
const DRAWING = ["seed", "uniform", "blankHome"] as const;

/**
 * Optimal answers for one size and goal. Tables are built in memory when they are first needed.
 * Calls block until they have their answer, so a page should make slow ones in a worker.
 */
export class Tablebase {
  /** Rows by columns, as `"3x4"`. */
  readonly size: string;
  readonly goal: Board;
  /** The rules in words, as `"multi-tile moves; only first-row"`. The usual ones have none. */
  readonly rules: string;
  readonly #cells: number;
  #unlessFreed: engine.Tablebase | undefined;

  /** @param size As `"3x4"`. By default it is the goal's, or 3x3. */
  constructor(size?: string, options: TablebaseOptions = {}) {
    ensureLoaded();
    const { metric = "single", only, alike } = known(options, ...SETTINGS);
    const { goal = "blank-last", timeout, memory = DEFAULT_MEMORY, onProgress } = options;
    this.goal = engine.readGoal(boardText(goal), sizeText(size)) as Board;
    this.#cells = this.goal.flat().length;
    this.size = `${this.goal.length}x${this.#cells / this.goal.length}`;
    this.#unlessFreed = new engine.Tablebase(
      boardText(this.goal),
      text("a metric", metric),
      only === undefined ? undefined : tilesText("the tiles of only", only),
      groupsText(alike),
      Math.max(positive("memory", memory) - WORKING_MEMORY, memory / 2),
      timeout === undefined ? undefined : positive("a timeout", timeout),
      onProgress && listener(onProgress),
    );
    this.rules = this.#unlessFreed.rules();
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
  approximate(board: BoardLike, options: EffortOptions = {}): Solution | null {
    return solutionOf(this.#engine.approximate(boardText(board), ...effortAndStyle(options)));
  }

  /**
   * The next move at any size, or null if the board is solved or unsolvable. It is optimal where
   * that is quick. Following it always ends, also after straying from it.
   */
  guide(board: BoardLike, options: EffortOptions = {}): string | null {
    return this.#engine.guide(boardText(board), ...effortAndStyle(options)) ?? null;
  }

  /** The whole solution that `guide` is following, or null if the board is unsolvable. */
  route(board: BoardLike, options: EffortOptions = {}): Solution | null {
    return solutionOf(this.#engine.route(boardText(board), ...effortAndStyle(options)));
  }

  /** The board after moves that are written as for `check`. One that cannot be made is an error. */
  apply(board: BoardLike, moves: Answer, options: { notation?: Notation } = {}): Board {
    const [, notation] = style(known(options, "notation"));
    return this.#engine.apply(boardText(board), answerText(moves), notation) as Board;
  }

  /** Each legal move, with the board after it. */
  neighbours(board: BoardLike, options: MoveOptions = {}): Neighbour[] {
    return this.#engine.neighbours(boardText(board), ...style(options)) as Neighbour[];
  }

  /** Whether the board is the goal, or as good as that under the rules. It needs no table. */
  isSolved(board: BoardLike): boolean {
    return this.#engine.isSolved(boardText(board));
  }

  /** Whether any moves solve the board. It needs no table. */
  isSolvable(board: BoardLike): boolean {
    return this.#engine.isSolvable(boardText(board));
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
    const { gaveUp } = known(options, "gaveUp");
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
    const { gaveUp, ...rest } = known(options, "order", "notation", "gaveUp");
    const found = this.#engine.solveMany(this.#batch(boards), ...style(rest), gaveUp !== undefined);
    return found.map((one) => (one === undefined ? (gaveUp as Mark) : solutionOf(one)));
  }

  /** So many distinct boards, drawn at random. */
  scramble(count: number, options: ScrambleOptions = {}): Board[] {
    const { distance, distances } = known(
      options,
      "distance",
      "distances",
      "unsolvable",
      ...DRAWING,
    );
    if (distance !== undefined && distances !== undefined) {
      throw invalid("boards are drawn at a distance or at distances, not both");
    }
    const ends =
      distances !== undefined
        ? endsOf(distances)
        : distance !== undefined
          ? distanceEnds(distance)
          : [];
    return this.#engine.scramble(draw(count, ends, options)) as Board[];
  }

  /** So many boards at each distance, nearest first. Where there are fewer, it gives them all. */
  ladder(count: number, distances: Distances, options: DrawOptions = {}): Rung[] {
    return this.#engine.ladder(
      draw(count, endsOf(distances), known(options, ...DRAWING)),
    ) as Rung[];
  }

  /** The distribution of all distances, up to 12 cells. */
  stats(options: { byBlank?: boolean } = {}): Stats {
    return this.#engine.stats(known(options, "byBlank").byBlank ?? false) as Stats;
  }

  /** The distribution of so many uniform boards, each solved exactly. */
  sample(count: number, options: SeedOptions = {}): Stats {
    return this.#engine.sample(countOf(count), seedOf(known(options, "seed").seed)) as Stats;
  }

  /** Grades someone's answer. One that cannot be read is a verdict, not an error. */
  check(board: BoardLike, moves: Answer, options: { notation?: Notation } = {}): Grade {
    const [, notation] = style(known(options, "notation"));
    return this.#engine.check(boardText(board), answerText(moves), notation) as Grade;
  }

  /** What a heuristic says of each board. */
  estimates(boards: Batch, options: { heuristic?: Heuristic } = {}): Int16Array {
    return this.#engine.estimates(this.#batch(boards), heuristicOf(options));
  }

  /** How many boards a correct A* expands, or null if the board is unsolvable. */
  expansions(board: BoardLike, options: { heuristic?: Heuristic } = {}): Expansions | null {
    return this.#engine.expansions(boardText(board), heuristicOf(options)) as Expansions | null;
  }

  /** Holds a heuristic, by name or as a function of flat cells, against every board's distance. */
  audit(heuristic: Heuristic | ((cells: number[]) => number)): Audit {
    if (typeof heuristic === "string") return this.#engine.auditHeuristic(heuristic) as Audit;
    return this.#engine.audit(estimator(heuristic)) as Audit;
  }

  /** Holds an estimate for each board against its distance, at any size that can be solved. */
  auditEstimates(boards: Batch, estimates: ArrayLike<number>): Audit {
    const numbers = Float64Array.from(list("estimates", estimates, estimate));
    return this.#engine.auditEstimates(this.#batch(boards), numbers) as Audit;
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
  known(options, "size", "order", "notation", ...SETTINGS);
  const { goal = "blank-last", size, order, notation, ...settings } = options;
  const puzzle: unknown = engine.readPuzzle(boardText(board), boardText(goal), sizeText(size));
  const [start, end] = puzzle as [Board, Board];
  const tablebase = new Tablebase(undefined, { goal: end, ...settings });
  try {
    return tablebase.solve(start, { order, notation });
  } finally {
    tablebase.free();
  }
}

const sizeText = (size: unknown) => (size === undefined ? undefined : text("a size", size));
const countOf = (count: number) => whole("a count", count, MAX_COUNT);

function endsOf(distances: Distances): number[] {
  const ends = list("distances", distances, distanceEnds).flat();
  if (ends.length === 0) throw invalid("the list of distances is empty");
  return ends;
}

function draw(count: number, ends: number[], options: ScrambleOptions): engine.Draw {
  return new engine.Draw(
    countOf(count),
    seedOf(options.seed),
    Uint32Array.from(ends),
    flag("uniform", options.uniform),
    flag("blankHome", options.blankHome),
    flag("unsolvable", options.unsolvable),
  );
}

function heuristicOf(options: { heuristic?: Heuristic }): string {
  return text("a heuristic", known(options, "heuristic").heuristic ?? "manhattan");
}

function effortAndStyle(options: EffortOptions): [effort: string, order: string, notation: string] {
  const { effort = 5, ...rest } = known(options, "effort", "order", "notation");
  return [String(effort), ...style(rest)];
}

function style(options: MoveOptions): [order: string, notation: string] {
  const { order = "UDLR", notation = "blank" } = known(options, "order", "notation");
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
