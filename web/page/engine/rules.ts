// The engine's quick calls, which need no table and so are made on the page's own thread. Moves
// are the blank's letters everywhere, and only become the hand's terms when they are shown.

import { type Board, Tablebase } from "tilebase";

import * as engine from "../../wasm/engine.js";

export type Way = "U" | "D" | "L" | "R";

/** One move: the blank's steps, and the tile that is pushed and its way. */
export interface Slide {
  letters: string;
  tile: number;
  way: Way;
}

export const PARTS = ["first-row", "fringe"] as const;

/** A goal and its rules. Without them, a move slides one tile and every tile must be home. */
export interface Aim {
  goal: Board;
  metric?: "multi";
  only?: (typeof PARTS)[number];
  /** Groups of tiles that look the same, as `3,4/7,8`. It never goes with `only`. */
  alike?: string;
}

export const GOAL_NAMES = ["blank-last", "blank-first", "spiral"] as const;
export type GoalName = (typeof GOAL_NAMES)[number];

export const keyOf = (board: Board): string => JSON.stringify(board);
export const same = (one: Board, other: Board): boolean => keyOf(one) === keyOf(other);
export const colsOf = (board: Board): number => board[0]?.length ?? 0;
export const cellsOf = (board: Board): number => board.length * colsOf(board);
export const sizeOf = (board: Board): string => `${board.length}x${colsOf(board)}`;

export const aimOf = ({ goal, metric, only, alike }: Aim): Aim => ({ goal, metric, only, alike });
export const aimKey = (aim: Aim): string => JSON.stringify(aimOf(aim));
export const isPlain = ({ metric, only, alike }: Aim): boolean => !metric && !only && !alike;

export const groupsOf = ({ alike }: Aim): number[][] =>
  alike?.split("/").map((group) => group.split(",").map(Number)) ?? [];

/** The tiles that must be home. The blank may be among them. */
export const tilesAimedAt = ({ goal, only }: Aim) => [...engine.tilesAimedAt(keyOf(goal), only)];

function ask<Answer>(aim: Aim, question: (tablebase: Tablebase) => Answer): Answer {
  const tablebase = new Tablebase(undefined, aimOf(aim));
  try {
    return question(tablebase);
  } finally {
    tablebase.free();
  }
}

export function readPuzzle(board: string, goal: string, size?: string): [Board, Board] {
  return engine.readPuzzle(board, goal, size, false) as [Board, Board];
}

/** The board and the goal of a text that labels its own goal. */
export const readLabelled = (text: string, size?: string) =>
  engine.readLabelled(text, size) as [Board, Board] | null;

export const readGoal = (goal: string, size?: string) => engine.readGoal(goal, size) as Board;

export function nameOf(goal: Board): GoalName | undefined {
  return engine.goalName(keyOf(goal)) as GoalName | undefined;
}

/** The goal for a board of another size: its namesake if it has a name, and else the usual one. */
export function goalIn(size: string, goal: Board): Board {
  return size === sizeOf(goal) ? goal : readGoal(nameOf(goal) ?? "blank-last", size);
}

/** The board, and the one after each move. */
export function path(board: Board, moves: string, metric = "single"): Board[] {
  return engine.boards(keyOf(board), moves, metric) as Board[];
}

export const after = (board: Board, moves: string) => engine.after(keyOf(board), moves) as Board;

export function slides(board: Board, moves: string, metric = "single"): Slide[] {
  return engine.slides(keyOf(board), moves, metric) as Slide[];
}

export const lettersOf = (run: Slide[]): string => run.map((slide) => slide.letters).join("");

/** A slide for each tile that is in line with the blank, on each side the nearest first. */
export const pushes = (board: Board) => engine.pushes(keyOf(board)) as Slide[];

export const solves = (board: Board, aim: Aim) => ask(aim, (rules) => rules.isSolved(board));

export const isSolvable = (board: Board, aim: Aim) => ask(aim, (rules) => rules.isSolvable(board));

/** A named goal that the board can reach, if there is one. */
export const reachableFrom = (board: Board) =>
  engine.reachableGoal(keyOf(board)) as GoalName | undefined;

export const randomSeed = (): number => Math.floor(Math.random() * 1e6);

/** Any solvable board, each as likely as the next. */
export function shuffled(goal: Board, seed = randomSeed()): Board {
  return ask({ goal }, (tablebase) => tablebase.scramble(1, { seed })[0] ?? goal);
}
