// The work that may take time, and so is done in the worker. Each job is given its aim and a way to
// open the tablebase for that, and then its own arguments.

import {
  type Board,
  GaveUp,
  type Grade,
  type Solution,
  type Stats,
  type Tablebase,
} from "tilebase";

import { farthestSearched, isCounted, isExact, isTabled } from "./reach";
import { type Aim, cellsOf, isPlain, type Slide, slides } from "./rules";

interface Work {
  aim: Aim;
  open: (timeout?: number) => Tablebase;
}

/** A solution, in the blank's letters, and what is proved about it. */
export interface Line {
  moves: string;
  /** In moves of the metric, as the bound is. */
  length: number;
  optimal: boolean;
  lowerBound: number;
  /** Of a solution that goes row by row. */
  stages?: RowStage[];
}

export interface RowStage {
  tiles: number[];
  length: number;
  /** The letters of the solution that come after it. */
  later: number;
}

export interface Exercise {
  board: Board;
  steps: Slide[];
}

/** The seconds given to a search that the person did not ask for, or that may never end. */
const PATIENCE = 20;
/** The seconds for one that either ends at once or is hopeless. */
const GLANCE = 3;
/** The seconds before a short solution will do. In the standard puzzle, the person has waited. */
const tryFor = (aim: Aim) => (isPlain(aim) ? 0.1 : 4);

/** Where no full table makes every draw uniform, the quick one is used: a person is waiting. */
const uniform = false;

/** Up to so many cells, the guide tries an exact search, unless it has a route already. */
const GUIDED_EXACTLY = 16;

/** Less effort for more cells keeps the wait to a second or two. */
const effortFor = (board: Board) => (cellsOf(board) <= 49 ? 4 : 3);

function unlessGivenUp<Value>(search: () => Value): Value | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof GaveUp) return undefined;
    throw error;
  }
}

export const jobs = {
  /**
   * The way on after some moves. The guide's answer depends on the routes that it has given, so the
   * moves are part of the request: a board that is reached again is asked about again.
   */
  solve({ aim, open }: Work, start: Board, made: string, mayBeLonger: boolean): Line | null {
    const tablebase = open(mayBeLonger ? tryFor(aim) : undefined);
    const board = made ? tablebase.apply(start, made) : start;
    const guided = () => tablebase.route(board, { effort: effortFor(board) });
    const exact = () => tablebase.solve(board);
    let found: Solution | null;
    if (cellsOf(board) > GUIDED_EXACTLY && isExact(aim)) found = unlessGivenUp(exact) ?? guided();
    else found = guided();
    if (!mayBeLonger && !found?.optimal) found = exact();
    if (!found) return null;
    const { moves, length, optimal, lowerBound } = found;
    return { moves, length, optimal, lowerBound };
  },

  /** A way that finishes one row at a time. It claims nothing of the fewest moves. */
  byRows({ open }: Work, board: Board): Line | null {
    const [tablebase, stages] = [open(GLANCE), "rows"];
    const short = () => tablebase.approximate(board, { stages, effort: effortFor(board) });
    const exact = () => tablebase.solve(board, { stages });
    const found = cellsOf(board) <= GUIDED_EXACTLY ? (unlessGivenUp(exact) ?? short()) : short();
    if (!found) return null;
    let later = found.moves.length;
    const each = found.stages?.map(({ tiles, length, moves }) => {
      return { tiles, length, later: (later -= moves.length) };
    });
    return {
      moves: found.moves,
      length: found.length,
      optimal: false,
      lowerBound: 0,
      stages: each,
    };
  },

  /** The distance after each move, by its letters. */
  worths({ aim, open }: Work, board: Board, distance: number): Record<string, number | null> {
    const tablebase = open(PATIENCE);
    // In the standard puzzle no move keeps the distance, which saves a search for each.
    const best = isPlain(aim) ? tablebase.hints(board) : null;
    const each = tablebase.neighbours(board).map(({ move, board }) => {
      const left = best ? distance + (best.includes(move) ? -1 : 1) : tablebase.distance(board);
      return [move, left] as const;
    });
    return Object.fromEntries(each);
  },

  /** The greatest distance to offer. */
  farthest({ aim, open }: Work): number {
    return isTabled(aim) ? open().stats().max : farthestSearched(aim);
  },

  deal({ open }: Work, distance: number | "any", seed: number): Board | undefined {
    return open(PATIENCE).scramble(
      1,
      distance === "any" ? { seed } : { distance, seed, uniform },
    )[0];
  },

  review({ aim, open }: Work, board: Board, moves: string): Grade {
    return open(isExact(aim) ? PATIENCE : GLANCE).check(board, moves);
  },

  distribution({ aim, open }: Work, sampled: number): Stats {
    return isCounted(aim) ? open().stats({ byBlank: true }) : open().sample(sampled, { seed: 1 });
  },

  boardsAt({ open }: Work, distance: number, count: number): Board[] {
    return open(PATIENCE).ladder(count, [distance], { seed: 1, uniform })[0]?.boards ?? [];
  },

  /** Boards at distances spread evenly from `least` to `most`. There may be fewer than `count`. */
  worksheet(work: Work, count: number, least: number, most: number, seed: number): Exercise[] {
    const step = (most - least) / Math.max(count - 1, 1);
    const wanted = Array.from({ length: count }, (_, at) => Math.round(least + at * step));
    const wantedAt = (distance: number) => wanted.filter((other) => other === distance).length;
    const tablebase = work.open(PATIENCE);
    const rungs = tablebase.ladder(Math.max(...wanted.map(wantedAt)), wanted, { seed, uniform });
    const boards = rungs.flatMap((rung) => rung.boards.slice(0, wantedAt(rung.distance)));
    return boards.map((board) => {
      return { board, steps: slides(board, tablebase.solve(board)?.moves ?? "", work.aim.metric) };
    });
  },
};

export type JobName = keyof typeof jobs;
export type Answer<Name extends JobName> = ReturnType<(typeof jobs)[Name]>;
type Arguments<Name extends JobName> = (typeof jobs)[Name] extends (
  work: Work,
  ...rest: infer Rest
) => unknown
  ? Rest
  : never;

export type Request<Name extends JobName> = [Name, Aim, ...Arguments<Name>];
export type AnyRequest = [JobName, Aim, ...unknown[]];
