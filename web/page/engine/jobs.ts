// The work that may take time, and so is done in the worker. Each job is given a way to open the
// tablebase of its goal, and then its own arguments.

import type { Board, Grade, Stats, Tablebase } from "tilebase";

import { FARTHEST_SEARCHED, isCounted, isExact, isTabled } from "./reach";
import { cellsOf } from "./rules";

type Open = (timeout?: number) => Tablebase;

/** A solution, in the blank's letters, and what is proved about it. */
export interface Line {
  moves: string;
  optimal: boolean;
  lowerBound: number;
}

export interface Exercise {
  board: Board;
  moves: string;
}

/** The seconds given to a search that the person did not ask for, or that may never end. */
const PATIENCE = 20;
/** The seconds for one that either ends at once or is hopeless. */
const GLANCE = 3;

/** Less effort for more cells keeps the wait to a second or two. */
const effortFor = (board: Board) => (cellsOf(board) <= 49 ? 4 : 3);

export const jobs = {
  solve(open: Open, board: Board, approximate: boolean): Line | null {
    const effort = effortFor(board);
    const found = approximate ? open().approximate(board, { effort }) : open().solve(board);
    return found && { moves: found.moves, optimal: found.optimal, lowerBound: found.lowerBound };
  },

  hints(open: Open, board: Board): string[] | null {
    return open(PATIENCE).hints(board);
  },

  /** The greatest distance to offer. */
  farthest(open: Open): number {
    const tablebase = open();
    return isTabled(tablebase.goal) ? tablebase.stats().max : FARTHEST_SEARCHED;
  },

  deal(open: Open, distance: number | "any", seed: number): Board | undefined {
    return open(PATIENCE).scramble(1, distance === "any" ? { seed } : { distance, seed })[0];
  },

  review(open: Open, board: Board, moves: string): Grade {
    return open(isExact(board) ? PATIENCE : GLANCE).check(board, moves);
  },

  distribution(open: Open, sampled: number): Stats {
    const tablebase = open();
    if (isCounted(tablebase.goal)) return tablebase.stats({ byBlank: true });
    return tablebase.sample(sampled, { seed: 1 });
  },

  boardsAt(open: Open, distance: number, count: number): Board[] {
    return open(PATIENCE).ladder(count, [distance], { seed: 1 })[0]?.boards ?? [];
  },

  /** Boards at distances spread evenly from `least` to `most`. There may be fewer than `count`. */
  worksheet(open: Open, count: number, least: number, most: number, seed: number): Exercise[] {
    const step = (most - least) / Math.max(count - 1, 1);
    const wanted = Array.from({ length: count }, (_, at) => Math.round(least + at * step));
    const wantedAt = (distance: number) => wanted.filter((other) => other === distance).length;
    const tablebase = open(PATIENCE);
    const rungs = tablebase.ladder(Math.max(...wanted.map(wantedAt)), wanted, { seed });
    const boards = rungs.flatMap((rung) => rung.boards.slice(0, wantedAt(rung.distance)));
    const solutions = tablebase.solveMany(boards);
    return boards.map((board, at) => ({ board, moves: solutions[at]?.moves ?? "" }));
  },
};

export type JobName = keyof typeof jobs;
export type Answer<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;
type Arguments<Name extends JobName> = (typeof jobs)[Name] extends (
  open: Open,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;

export type Request<Name extends JobName> = [Name, Board, ...Arguments<Name>];
export type AnyRequest = [JobName, Board, ...unknown[]];
