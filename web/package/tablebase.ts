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
  noOptions,
  positive,
  seedOf,
  stagesText,
  text,
  tilesText,
  whole,
} from "./convert.js";
import { GaveUp, TilebaseError } from "./errors.js";
import { ensureLoaded } from "./init.js";
import { solutionOf } from "./solution.js";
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
  IdaRun,
  MaskOptions,
  MoveOptions,
  Neighbour,
  Notation,
  Rung,
  ScrambleOptions,
  SeedOptions,
  Solution,
  SolveOptions,
  StageOptions,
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
  distance(board: BoardLike, options?: never): number | null {
    noOptions(options);
    return this.#engine.distance(boardText(board)) ?? null;
  }

  /** Every move that begins an optimal solution, or null if the board is unsolvable. */
  hints(board: BoardLike, options: MoveOptions = {}): string[] | null {
    return this.#engine.hints(boardText(board), ...style(options)) ?? null;
  }

  /** The first optimal solution, or null if the board is unsolvable. */
  solve(board: BoardLike, options: MoveOptions & StageOptions = {}): Solution | null {
    const { stages, ...rest } = known(options, "order", "notation", "stages");
    return solutionOf(
      this.#engine.solve(boardText(board), undefined, stagesText(stages), ...style(rest)),
    );
  }

  /** A short solution at any size, without the proof that it is shortest. `effort` is 1 to 9. */
  approximate(board: BoardLike, options: EffortOptions & StageOptions = {}): Solution | null {
    const { stages, ...rest } = known(options, "effort", "order", "notation", "stages");
    const [effort, ...how] = effortAndStyle(rest);
    return solutionOf(this.#engine.solve(boardText(board), effort, stagesText(stages), ...how));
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

  /**
   * The board after moves that are written as for `check`. One that cannot be made is an error.
   * With `undo` they are played backward: from `goal`, that gives the board that they solve.
   */
  apply(
    board: BoardLike,
    moves: Answer,
    options: { notation?: Notation; undo?: boolean } = {},
  ): Board {
    const { undo, ...rest } = known(options, "notation", "undo");
    return this.#engine.apply(
      boardText(board),
      answerText(moves),
      style(rest)[1],
      flag("undo", undo),
    ) as Board;
  }

  /** The moves that make a board from the goal: the fewest, where that is quick. */
  scrambleMoves(board: BoardLike, options: { notation?: Notation } = {}): string | null {
    return (
      this.#engine.scrambleMoves(boardText(board), style(known(options, "notation"))[1]) ?? null
    );
  }

  /** Each legal move, with the board after it. */
  neighbours(board: BoardLike, options: MoveOptions = {}): Neighbour[] {
    return this.#engine.neighbours(boardText(board), ...style(options)) as Neighbour[];
  }

  /** Whether the board is the goal, or as good as that under the rules. It needs no table. */
  isSolved(board: BoardLike, options?: never): boolean {
    noOptions(options);
    return this.#engine.isSolved(boardText(board));
  }

  /** Whether any moves solve the board. It needs no table. */
  isSolvable(board: BoardLike, options?: never): boolean {
    noOptions(options);
    return this.#engine.isSolvable(boardText(board));
  }

  /** Every optimal solution, each found when it is asked for. */
  solutions(board: BoardLike, options: MoveOptions = {}): IterableIterator<Solution> {
    return each(this.#engine.solutions(boardText(board), ...style(options)));
  }

  /** How many optimal solutions there are: 1 for the goal, and 0 for an unsolvable board. */
  countSolutions(board: BoardLike, options?: never): number {
    noOptions(options);
    return this.#engine.countSolutions(boardText(board)) as number;
  }

  /**
   * The distance of each board, or -1 where it is unsolvable. One that runs out of time throws
   * `GaveUp` at the end, with all the `answers`, unless
   * `gaveUp` is a number to stand for it, such as -2.
   */
  distances(boards: Batch, options: { gaveUp?: number } = {}): Int16Array {
    const { gaveUp } = known(options, "gaveUp");
    const mark = whole("gaveUp", gaveUp ?? -2, 2 ** 15 - 1, -(2 ** 15));
    const errors: GaveUp[] = [];
    const answers = this.#engine.distances(this.#batch(boards), mark, errors);
    if (errors[0] && gaveUp === undefined) throw Object.assign(errors[0], { answers });
    return answers;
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
    const found = this.#engine.solveMany(this.#batch(boards), ...style(rest));
    const answers = found.map((one) => (one instanceof GaveUp ? one : solutionOf(one)));
    const first = answers.find((one) => one instanceof GaveUp);
    if (first && gaveUp === undefined) {
      const { message, lowerBound, index, solution } = first;
      throw Object.assign(new GaveUp(message, lowerBound, index, solution), { answers });
    }
    return answers.map((one) => (one instanceof GaveUp ? (gaveUp as Mark) : one));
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
    return this.#engine.stats(flag("byBlank", known(options, "byBlank").byBlank)) as Stats;
  }

  /** The distribution of so many uniform boards, each solved exactly. */
  sample(count: number, options: SeedOptions = {}): Stats {
    return this.#engine.sample(countOf(count), seedOf(known(options, "seed").seed)) as Stats;
  }

  /** Grades someone's answer. One that cannot be read is a verdict, not an error. */
  check(
    board: BoardLike,
    moves: Answer,
    options: { notation?: Notation | "auto" } & StageOptions = {},
  ): Grade {
    const { notation = "blank", stages } = known(options, "notation", "stages");
    return this.#engine.check(
      boardText(board),
      answerText(moves),
      text("a notation", notation),
      stagesText(stages),
    ) as Grade;
  }

  /** What a heuristic says of each board. */
  estimates(boards: Batch, options: { heuristic?: Heuristic } = {}): Int16Array {
    return this.#engine.estimates(this.#batch(boards), heuristicOf(options));
  }

  /** How many boards a correct A* expands, or null if the board is unsolvable. */
  expansions(board: BoardLike, options: { heuristic?: Heuristic } = {}): Expansions | null {
    return this.#engine.expansions(boardText(board), heuristicOf(options)) as Expansions | null;
  }

  /** Runs the textbook IDA*, or gives null if the board is unsolvable. At the timeout it gives its counts so far. */
  ida(board: BoardLike, options: { heuristic?: Heuristic; order?: string } = {}): IdaRun | null {
    const { order, ...rest } = known(options, "heuristic", "order");
    return this.#engine.ida(
      boardText(board),
      heuristicOf(rest),
      style({ order })[0],
    ) as IdaRun | null;
  }

  /** Holds a heuristic, by name or as a function of flat cells, against every board's distance. */
  audit(heuristic: Heuristic | ((cells: number[]) => number), options?: never): Audit {
    noOptions(options);
    if (typeof heuristic === "string") return this.#engine.auditHeuristic(heuristic) as Audit;
    return this.#engine.audit(estimator(heuristic)) as Audit;
  }

  /** Holds an estimate for each board against its distance, at any size that can be solved. */
  auditEstimates(boards: Batch, estimates: ArrayLike<number>, options?: never): Audit {
    noOptions(options);
    const numbers = Float64Array.from(list("estimates", estimates, estimate));
    return this.#engine.auditEstimates(this.#batch(boards), numbers) as Audit;
  }

  /** The cells of every solvable board, end to end, up to 10 cells. */
  allBoards(options?: never): Uint8Array {
    noOptions(options);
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
  known(options, "size", "order", "notation", "stages", "pieces", ...SETTINGS);
  const { goal = "blank-last", size, order, notation, stages, pieces, ...settings } = options;
  const puzzle: unknown = engine.readPuzzle(
    boardText(board),
    boardText(goal),
    sizeText(size),
    flag("pieces", pieces),
  );
  const [start, end] = puzzle as [Board, Board];
  if (pieces === true) {
    const [only, alike] = [settings.only, groupsText(settings.alike)];
    if (only !== undefined) settings.only = engine.tilesOfPieces(tilesText("the pieces", only));
    if (alike !== undefined) settings.alike = engine.tilesOfPieces(alike);
  }
  const tablebase = new Tablebase(undefined, { goal: end, ...settings });
  try {
    return tablebase.solve(start, { order, notation, stages });
  } finally {
    tablebase.free();
  }
}

/** The board of a picture's pieces, which count from 0 with the highest as the blank. */
export function renumberPieces(board: BoardLike, options: { size?: string } = {}): Board {
  ensureLoaded();
  const size = sizeText(known(options, "size").size);
  return (engine.readPuzzle(boardText(board), "blank-last", size, true) as [Board, Board])[0];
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
    options.uniform === undefined ? undefined : flag("uniform", options.uniform),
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
