// A program written against release 1.1.0 (commit 7afebaf), naming every export with its type. If
// tsc stops accepting it, so may it a user's. It is never run, nor edited to make it pass.

import * as now from "tilebase";

type Board = number[][];
type BoardLike = string | ArrayLike<number> | readonly ArrayLike<number>[];
type Batch = readonly BoardLike[] | ArrayLike<number>;
type Notation = "blank" | "tile" | "slidysim" | "number";
type Verdict =
  "optimal" | "suboptimal" | "solves" | "incomplete" | "illegal" | "unsolvable" | "unreadable";
type ErrorKind = "invalid" | "too-large" | "no-memory" | "gave-up";
type EngineSource = string | URL | Response | BufferSource | WebAssembly.Module;
type Task = "building" | "scanning" | "scrambling" | "solving" | "shortening";
type Progress =
  { task: "searching"; lowerBound: number } | { task: Task; done: number; total: number };
type Numbers<Name extends string> = Record<Name, number>;
type Figures<Name extends string> = Record<Name, number | null>;

interface Options {
  order: string;
  notation: Notation;
  goal: BoardLike;
  timeout: number;
  memory: number;
  onProgress: (progress: Progress) => void;
  size: string;
  effort: number;
  seed: number | bigint;
  distance: number | readonly [number, number];
  byBlank: boolean;
}
/** All are required here, since the compiler lets an optional one go unnoticed. */
type With<Name extends keyof Options> = Pick<Options, Name>;
type MoveOptions = With<"order" | "notation">;
type MaskOptions = With<"order"> & { notation: Exclude<Notation, "number"> };
type TablebaseOptions = With<"goal" | "timeout" | "memory" | "onProgress">;
type SolveOptions = TablebaseOptions & MoveOptions & With<"size">;

interface Solution extends Numbers<"length" | "lowerBound"> {
  moves: string;
  tiles: number[];
  boards: Board[];
  optimal: boolean;
}
interface Stats extends Numbers<"states" | "mean" | "median" | "max">, Figures<"meanError"> {
  counts: number[];
  hardest: Board[];
  byBlank: Stats[] | null;
}
interface Rung extends Numbers<"distance"> {
  boards: Board[];
}
interface Grade extends Figures<
  "length" | "distance" | "lowerBound" | "firstMistake" | "remaining"
> {
  verdict: Verdict;
  reason: string;
  mistakes: number[] | null;
  distances: number[] | null;
}
interface Estimated extends Numbers<"estimate" | "distance"> {
  board: Board;
}
interface Audit
  extends Numbers<"boards" | "overestimates" | "inconsistencies">, Figures<"meanRatio"> {
  passed: boolean;
  reason: string;
  counterexample: Estimated | null;
  inconsistentPair: [Estimated, Estimated] | null;
  byDistance: Numbers<"distance" | "boards" | "min" | "mean" | "max">[];
}

/** Compiles only if the first type can stand for the second. */
type Fits<From extends To, To> = [From, To];
/** The same for options, each of which must still be known, and none required. */
type Takes<Now, Then extends Now & Record<Exclude<keyof Then, keyof Now>, never>> = [Now, Then];

export type Types = [
  [Fits<now.Board, Board>, Fits<Board, now.Board>, Fits<BoardLike, now.BoardLike>],
  [Fits<Batch, now.Batch>, Fits<Notation, now.Notation>, Fits<EngineSource, now.EngineSource>],
  [Fits<Verdict, now.Verdict>, Fits<ErrorKind, now.ErrorKind>, Fits<Progress, now.Progress>],
  [Fits<now.Solution, Solution>, Fits<now.Stats, Stats>, Fits<now.Rung, Rung>],
  [Fits<now.Grade, Grade>, Fits<now.Estimated, Estimated>, Fits<now.Audit, Audit>],
  [Takes<now.MoveOptions, MoveOptions>, Takes<now.MaskOptions, MaskOptions>],
  [Takes<now.TablebaseOptions, TablebaseOptions>, Takes<now.SolveOptions, SolveOptions>],
  [Takes<now.SeedOptions, With<"seed">>, Takes<now.ScrambleOptions, With<"seed" | "distance">>],
];

declare const board: BoardLike, batch: Batch, source: EngineSource, kind: ErrorKind;
declare const moves: string | readonly (string | number)[], distances: readonly number[];
declare const options: Options, maskNotation: MaskOptions["notation"];
const { order, notation, goal, timeout, memory, onProgress, size, effort, seed, distance } =
  options;
const { byBlank } = options;

const tb = new now.Tablebase(size, { goal, timeout, memory, onProgress });
const [error, gaveUp] = [new now.TilebaseError(kind, "why"), new now.GaveUp("why", null)];

// Each call is made with the fewest arguments and with the most.
export const loaded: Promise<void>[] = [now.init(), now.init(source)];
export const shown: [string, Board] = [tb.size, new now.Tablebase().goal];
export const errors: [Error, now.TilebaseError, ErrorKind] = [error, gaveUp, error.kind];
export const figures: (number | null)[] = [tb.distance(board), gaveUp.lowerBound];
export const count: number = tb.countSolutions(board);
export const hints: (string[] | null)[] = [tb.hints(board), tb.hints(board, { order, notation })];
export const solutions: (Solution | null)[][] = [
  [
    now.solve(board),
    now.solve(board, { goal, size, order, notation, timeout, memory, onProgress }),
  ],
  [tb.solve(board), tb.solve(board, { order, notation })],
  [tb.approximate(board), tb.approximate(board, { effort, order, notation })],
  tb.solveMany(batch),
  tb.solveMany(batch, { order, notation }),
];
export const iterators: IterableIterator<Solution>[] = [
  tb.solutions(board),
  tb.solutions(board, { order, notation }),
];
export const each: Int16Array = tb.distances(batch);
export const bytes: Uint8Array[] = [
  tb.optimalMoves(batch),
  tb.optimalMoves(batch, { order, notation: maskNotation }),
  tb.allBoards(),
];
export const drawn: Board[][] = [tb.scramble(1), tb.scramble(1, { distance, seed })];
export const rungs: Rung[][] = [tb.ladder(1, distances), tb.ladder(1, distances, { seed })];
export const stats: Stats[] = [
  tb.stats(),
  tb.stats({ byBlank }),
  tb.sample(1),
  tb.sample(1, { seed }),
];
export const grades: Grade[] = [tb.check(board, moves), tb.check(board, moves, { notation })];
export const audit: Audit = tb.audit((cells: number[]) => cells.length);
tb.free();
