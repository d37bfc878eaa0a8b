// All that a person has entered or played in one view. A place is plain data, so it can be stored.

import type { Board } from "tilebase";

import type { Line } from "../engine/jobs";
import type { Aim, GoalName } from "../engine/rules";
import type { Match } from "../picture/match";
import type { Corners } from "../picture/warp";

export const VIEWS = ["solve", "play", "explore", "worksheet"] as const;
export type View = (typeof VIEWS)[number];

/** What was found for one aim, by its key, and the board after these moves. */
interface Finding {
  aim: string;
  made: string;
}

/** The part of a place that belongs to one board, and is put aside with it. */
export interface Puzzle {
  goal: Board;
  alike?: string;
  board: Board;
  /** The moves made since `board`. */
  moves: string;
  /** Whether the person gave the board, and the page did not pick it. */
  isOwn?: boolean;
  /** The editor: what it showed before each tap. */
  tapped?: Board[];
  /** Solve: whether a short solution will do, where an exact one can be searched for. */
  approximate?: boolean;
  /** Solve: what a search had proved when it was given up. */
  proved?: Finding & { lowerBound: number };
  /** Solve: the solutions that were stepped through, the latest first. */
  shown?: (Finding & Line)[];
  /** Play: whether `board` is still waiting for its shuffle. */
  dealing?: boolean;
  /** Play: the moves that had been made before each slide, which may be of several tiles. */
  turns?: number[];
  /** Play: the hints taken, the boards that they were for, and whether one is asked for now. */
  hints?: number;
  hinted?: string[];
  wantsHint?: boolean;
  /** Explore: the chosen bar, the chosen cell for the blank, and the size of a sample. */
  bar?: number;
  blank?: number;
  sample?: number;
}

/** The part that outlasts a change of board, size or goal. */
export interface Settings extends Omit<Aim, "goal"> {
  view: View;
  /** What is typed in each field and not yet taken. */
  drafts?: Partial<Record<Field, string>>;
  /** The puzzles of other sizes and goals, the latest first. */
  shelf?: Puzzle[];
  /** Which of the two is being tapped in, and the place that Cancel returns to. */
  edit?: "board" | "goal";
  before?: Place;
  /** The editor, when it only swaps two tiles: the first of them, or 0 until that is tapped. */
  picked?: number;
  /** The editor as it was when Back left it. */
  unfinished?: Place;
  /** Solve: the milliseconds between the moves of a solution that is playing. */
  pause?: number;
  /** Solve: whether the solution goes row by row. */
  byRows?: boolean;
  picture?: Picture;
  hidesNumbers?: boolean;
  /** The picture's editor, while it is open. Cancel returns to `before`. */
  snap?: Snap;
  /** Explore: the board and the goal that it last took from Solve. */
  marked?: string;
  /** Play: the distance of the next shuffle. */
  distance?: number | "any";
  /** Explore: the other goals in the chart. */
  compare?: GoalName[];
  seed?: number;
  /** Worksheet: the puzzles, and the distances of the first and the last. */
  count?: number;
  from?: number;
  to?: number;
  /** Worksheet: the distances asked for under an earlier aim, which this one may not reach. */
  wanted?: Pick<Settings, "from" | "to">;
  showsKey?: boolean;
}

/** A goal's pieces as one image, which is kept under this id. It is shown only for that goal. */
export interface Picture {
  id: string;
  goal: Board;
}

/** A picture as it was given, and where the puzzle is in it. */
export interface Shot {
  id: string;
  corners: Corners;
}

/** A puzzle on its way in from a picture. */
export interface Snap {
  step: "puzzle" | "solved" | "pieces";
  rows: number;
  cols: number;
  puzzle?: Shot;
  solved?: Shot;
  match?: Match;
  /** The piece that was tapped first, or that a tap on the gap is awaited. */
  picked?: number | "gap";
}

export type Field = "board" | "count" | "from" | "to" | "seed";
export type Place = Puzzle & Settings;

export function puzzleOf(puzzle: Puzzle): Record<keyof Puzzle, unknown> & Puzzle {
  const { goal, alike, board, moves, isOwn, tapped, approximate, proved, shown, dealing } = puzzle;
  const { turns, hints, hinted, wantsHint, bar, blank, sample } = puzzle;
  return {
    ...{ goal, alike, board, moves, isOwn, tapped, approximate, proved, shown, dealing },
    ...{ turns, hints, hinted, wantsHint, bar, blank, sample },
  };
}
