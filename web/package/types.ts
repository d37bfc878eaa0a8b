// What goes into the package's calls, and what comes out.

/** Rows of tiles, from the top. The blank is 0. */
export type Board = number[][];

/** Text in any form that the command reads, rows, or cells row by row. The blank is 0 or -1. */
export type BoardLike = string | ArrayLike<number> | readonly ArrayLike<number>[];

/** A list of boards, or all their cells end to end. */
export type Batch = readonly BoardLike[] | ArrayLike<number>;

/** What moves name: the way the blank goes, the way the tile goes, its runs, or the tile. */
export type Notation = "blank" | "tile" | "slidysim" | "number";

/**
 * Letters, words, arrows, tile numbers or a path of boards, as text or in a list; or a chat's
 * messages, the last of which holds the answer. Null is a missing answer.
 */
export type Answer = string | ArrayLike<number | BoardLike | { content: unknown }> | null;

/** Each is a distance, or the least and the most of a range. */
export type Distances = readonly (number | readonly [number, number])[];

/**
 * `"patterns"` is the estimate of the search's own tables, from 13 to 25 cells, and
 * `"patterns:1..5/6..10/11..15"` a pattern database of your own groups.
 */
export type Heuristic =
  "zero" | "misplaced" | "manhattan" | "linear-conflict" | "patterns" | `patterns:${string}`;

export interface MoveOptions {
  /**
   * The blank's four moves, the most preferred first. `"UDLR"` by default. With `"any"`, a solution
   * is whichever optimal one is found soonest, which saves time on a hard board.
   */
  order?: string;
  /** `"blank"` by default. */
  notation?: Notation;
}

export interface EffortOptions extends MoveOptions {
  /** From 1 to 9, and 5 by default. More takes longer, and gives shorter solutions on average. */
  effort?: number;
}

export interface StageOptions {
  /** `"rows"`, `"fringes"`, or the tiles of each stage, as `"first-row/5..8"` or in lists. */
  stages?: string | readonly (string | ArrayLike<number>)[];
}

export interface MaskOptions {
  /** The moves that the four entries stand for, in `notation`. `"UDLR"` by default. */
  order?: string;
  notation?: Exclude<Notation, "number">;
}

export interface TablebaseOptions {
  /** `"blank-last"`, the default, `"blank-first"`, `"spiral"` or any board. */
  goal?: BoardLike;
  /** With `"multi"`, sliding any number of tiles of one row or column is one move. */
  metric?: "single" | "multi" | "stm" | "mtm";
  /** Only these tiles must be home: a list, text such as `"1..4,5,9"`, or a name such as `"fringe"`. */
  only?: string | ArrayLike<number>;
  /** The tiles of a group may stand in for each other: lists, `"1..4/5..8"`, or a name such as `"rows"`. */
  alike?: string | ArrayLike<number> | readonly ArrayLike<number>[];
  /** The seconds after which a search throws `GaveUp`. There is no limit by default. */
  timeout?: number;
  /** The bytes that the engine may use, 64 MB by default. More makes room for larger tables. */
  memory?: number;
  /** Hears of long work, and can end it by throwing. Asking a tablebase in it is an error. */
  onProgress?: (progress: Progress) => void;
}

export interface SolveOptions extends TablebaseOptions, MoveOptions, StageOptions {
  /** The board, the goal, `only` and `alike` are as for `renumberPieces`. */
  pieces?: boolean;
  /** Rows by columns, as `"3x4"`, for a flat board that is not square. */
  size?: string;
}

export interface SeedOptions {
  /** The same seed gives the same boards. It is random by default. */
  seed?: number | bigint;
}

export interface DrawOptions extends SeedOptions {
  /**
   * By default all boards at a distance are equally likely, wherever such a draw ends in seconds.
   * True insists on that. Where there is no table, false climbs by a quick random walk instead.
   */
  uniform?: boolean;
  /** Only boards whose blank is where the goal has it, as most games deal them. */
  blankHome?: boolean;
}

export interface ScrambleOptions extends DrawOptions {
  /** A distance, or the least and the most. By default, any solvable board but the goal. */
  distance?: number | readonly [number, number];
  /** Any of several, in place of `distance`. */
  distances?: Distances;
  /** Boards that cannot reach the goal. */
  unsolvable?: boolean;
}

export type Progress =
  | { task: "searching"; lowerBound: number; upperBound: number | null }
  | {
      task: "building" | "scanning" | "scrambling" | "solving" | "shortening";
      done: number;
      total: number;
    };

export interface Solution {
  /** The moves, in the notation asked for. */
  moves: string;
  /** The tile that each move slides, or the farthest of those that it does. */
  tiles: number[];
  /** The board, and the one after each move. */
  readonly boards: Board[];
  length: number;
  /** Whether it is proved that no solution is shorter. */
  optimal: boolean;
  /** No solution is shorter than this. */
  lowerBound: number;
  /** The nodes that the exact search expanded: 0 if the solution was looked up. */
  nodes: number;
  /** How long that search took, without the building of tables. */
  seconds: number;
  /** Each stage, if it was solved in stages. */
  stages: Stage[] | null;
}

export interface Stage {
  /** The tiles that it brings home, besides those of the earlier stages. */
  tiles: number[];
  /** The board at its start. */
  board: Board;
  moves: string;
  length: number;
  /** Whether the moves finish the stage. An answer may stop short of that. */
  solved: boolean;
  /** In a grade, the fewest moves for this stage from that board, unless that is out of reach. */
  distance: number | null;
  /** In a grade, each of its moves that leads no nearer, counted from 1. */
  mistakes: number[] | null;
}

/** What the textbook IDA* did for one board. */
export interface IdaRun {
  /** The fewest moves, or null if it ran out of time. */
  distance: number | null;
  /** The bound of its last iteration. */
  lowerBound: number;
  /** 1 for the start, and 1 for each child that was looked at. */
  generated: number;
  /** The nodes whose children were looked at. */
  expanded: number;
  iterations: number;
  seconds: number;
}

export interface Neighbour {
  move: string;
  board: Board;
}

/** A correct A* expands a number of boards between the two counts, however it breaks ties. */
export interface Expansions {
  distance: number;
  /** The boards whose distance from the start plus their estimate is below `distance`. */
  mustExpand: number;
  /** Those where it is no more. */
  mayExpand: number;
}

export interface Stats {
  /** The boards counted. */
  states: number;
  /** The boards at each distance, from 0. */
  counts: number[];
  mean: number;
  /** The standard error of a sample's mean. */
  meanError: number | null;
  median: number;
  max: number;
  /** The boards at the greatest distance. */
  hardest: Board[];
  /** If asked for, the same for each cell that the blank can be in, in reading order. */
  byBlank: Stats[] | null;
}

/** Boards that share a distance. */
export interface Rung {
  distance: number;
  boards: Board[];
  /** Whether all the boards at that distance were equally likely. */
  uniform: boolean;
}

export type Verdict =
  | "optimal"
  | "suboptimal"
  | "solves"
  | "incomplete"
  | "illegal"
  | "unsolvable"
  | "unreadable"
  | "missing";

/** What an answer is worth. A figure that is out of reach is null. */
export interface Grade {
  verdict: Verdict;
  /** Whether its moves solve the board, in the fewest or not. */
  solved: boolean;
  /** The answer as it was understood, and the notation that those moves are in. */
  read: string | null;
  notation: Notation | null;
  /** The verdict's reason, in words. */
  reason: string;
  length: number | null;
  distance: number | null;
  lowerBound: number | null;
  /** For an answer that solves the board, the length of the shortest solution that was found. */
  shortestKnown: number | null;
  /** The first move, counted from 1, that is illegal or leads away from the goal. */
  firstMistake: number | null;
  /** Every move, counted from 1, that leads away from the goal. */
  mistakes: number[] | null;
  /** The distance after the last legal move. */
  remaining: number | null;
  /** The distance at the start, and after each legal move. */
  distances: number[] | null;
  /** If they were asked for, each stage that the answer has begun. */
  stages: Stage[] | null;
}

export interface Estimated {
  board: Board;
  estimate: number;
  distance: number;
}

export interface Audit {
  /** Whether the heuristic is admissible and consistent. */
  passed: boolean;
  /** The same in words. */
  reason: string;
  boards: number;
  overestimates: number;
  /** An overestimate nearest the goal. */
  counterexample: Estimated | null;
  /** The pairs of neighbouring boards that were compared. With none, consistency is untested. */
  pairs: number;
  /** Those whose estimates differ by more than 1. */
  inconsistencies: number;
  inconsistentPair: [Estimated, Estimated] | null;
  /** The mean of estimate over distance. 1 is a perfect heuristic. */
  meanRatio: number | null;
  /** The mean absolute difference between estimate and distance. */
  meanError: number | null;
  /** The unsolvable boards among those given. */
  leftOut: number;
  byDistance: {
    distance: number;
    boards: number;
    min: number;
    mean: number;
    max: number;
    meanError: number;
  }[];
}
