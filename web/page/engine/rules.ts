// The engine's quick calls, which need no table and so are made on the page's own thread. Moves
// are the blank's letters everywhere, and only become the hand's terms when they are shown.

import { type Board, Tablebase } from "tilebase";

import * as engine from "../../wasm/engine.js";

export type Way = "U" | "D" | "L" | "R";

/** One move: the way that the blank goes, and the tile that slides and its way. */
export interface Slide {
  letter: Way;
  tile: number;
  way: Way;
}

export const GOAL_NAMES = ["blank-last", "blank-first", "spiral"] as const;
export type GoalName = (typeof GOAL_NAMES)[number];

export const keyOf = (board: Board): string => JSON.stringify(board);
export const same = (one: Board, other: Board): boolean => keyOf(one) === keyOf(other);
export const colsOf = (board: Board): number => board[0]?.length ?? 0;
export const cellsOf = (board: Board): number => board.length * colsOf(board);
export const sizeOf = (board: Board): string => `${board.length}x${colsOf(board)}`;

export function readPuzzle(board: string, goal: string, size?: string): [Board, Board] {
  return engine.readPuzzle(board, goal, size) as [Board, Board];
}

export const readGoal = (goal: string, size?: string) => engine.readGoal(goal, size) as Board;

export function nameOf(goal: Board): GoalName | undefined {
  return engine.goalName(keyOf(goal)) as GoalName | undefined;
}

/** The goal for a board of another size: its namesake if it has a name, and else the usual one. */
export function goalIn(size: string, goal: Board): Board {
  return size === sizeOf(goal) ? goal : readGoal(nameOf(goal) ?? "blank-last", size);
}

/** The board, and the one after each move. */
export const path = (board: Board, moves: string) => engine.path(keyOf(board), moves) as Board[];

export const after = (board: Board, moves: string) => engine.after(keyOf(board), moves) as Board;

export function slides(board: Board, moves: string): Slide[] {
  return engine.slides(keyOf(board), moves) as Slide[];
}

export const lettersOf = (run: Slide[]): string => run.map((slide) => slide.letter).join("");

/** For each side of the blank, the tiles that can be pushed towards it, the nearest first. */
export const runs = (board: Board) => engine.runs(keyOf(board)) as [Slide, ...Slide[]][];

export interface Obstacle {
  reason: string;
  reachable: GoalName | null;
}

/** Why the board cannot reach the goal, or null if it can. */
export function obstacle(board: Board, goal: Board): Obstacle | null {
  return engine.obstacle(keyOf(board), keyOf(goal)) as Obstacle | null;
}

export const randomSeed = (): number => Math.floor(Math.random() * 1e6);

/** Any solvable board, each as likely as the next. */
export function shuffled(goal: Board, seed = randomSeed()): Board {
  const tablebase = new Tablebase(undefined, { goal });
  const [board = goal] = tablebase.scramble(1, { seed });
  tablebase.free();
  return board;
}
