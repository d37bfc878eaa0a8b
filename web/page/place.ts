// Where the person is, and how that is written in the address. The page has no other state that
// matters, so Reload, Back and a shared link all just work.

import type { Board } from "tilebase";

import { cellsOf, colsOf, GOAL_NAMES, type GoalName, lettersOf, nameOf } from "./engine/rules";
import { readGoal, readPuzzle, shuffled, sizeOf, slides } from "./engine/rules";

export const VIEWS = ["solve", "play", "explore", "worksheet"] as const;
export type View = (typeof VIEWS)[number];

/** The settings that are whole numbers, with the least and the most of each. */
export const NUMBERS = {
  seed: [0, Number.MAX_SAFE_INTEGER],
  /** Play: the hints taken. */
  hints: [0, 99_999],
  /** Explore: the chosen bar, the chosen cell for the blank, and the size of a sample. */
  bar: [0, 999],
  blank: [0, 99],
  sample: [2, 100_000],
  /** Worksheet: the puzzles, and the distances of the first and the last. */
  count: [1, 48],
  from: [1, 999],
  to: [1, 999],
} as const;

export interface Place extends Partial<Record<keyof typeof NUMBERS, number>> {
  view: View;
  goal: Board;
  board: Board;
  /** The moves made since `board`. */
  moves: string;
  /** Which of the two is being tapped in. */
  edit?: "board" | "goal";
  /** Solve: a short solution will do, though the size is one that is solved exactly. */
  approximate?: boolean;
  /** Play: the distance of the next shuffle, and whether `board` is still waiting for it. */
  distance?: number | "any";
  dealing?: boolean;
  /** Explore: the other goals in the chart. */
  compare?: GoalName[];
}

const OTHERS = ["view", "board", "goal", "size", "moves", "edit", "approximate", "distance"];
const KEYS = [...OTHERS, "compare", ...Object.keys(NUMBERS)];
const OPENING_BOARD = "813402765";

/** An address that cannot be opened, and which of its parts is at fault. */
export class BadAddress extends Error {
  constructor(
    readonly key: string,
    readonly text: string,
    cause: unknown,
  ) {
    super(cause instanceof Error ? cause.message : String(cause));
  }
}

function oneOf<Choice extends string>(choices: readonly Choice[]) {
  return (text: string): Choice => {
    const choice = choices.find((choice) => choice === text);
    if (choice) return choice;
    throw new Error(`it should be ${choices.length > 1 ? "one of " : ""}${choices.join(", ")}`);
  };
}

function within([least, most]: readonly [number, number]) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new Error(`it should be a whole number from ${least} to ${most}`);
  };
}

function legalMoves(board: Board, text: string): string {
  const moves = lettersOf(slides(board, text));
  if (moves === text.toUpperCase()) return moves;
  if (/[^UDLR]/i.test(text)) throw new Error("moves are the letters U, D, L and R");
  throw new Error(`move ${moves.length + 1} would take the blank off the board`);
}

export const partsOf = (hash: string) => new URLSearchParams(hash.replace(/^#/, ""));

/** @throws BadAddress */
export function readAddress(hash: string): Place {
  const parts = partsOf(hash);
  function read<Value>(key: string, parse: (text: string) => Value): Value | undefined {
    const text = parts.get(key);
    try {
      return text === null ? undefined : parse(text);
    } catch (cause) {
      throw new BadAddress(key, text ?? "", cause);
    }
  }
  for (const [key, text] of parts) {
    if (!KEYS.includes(key)) throw new BadAddress(key, text, "the page has no such setting");
    if (parts.getAll(key).length > 1) throw new BadAddress(key, text, "it is given twice");
  }

  const view = read("view", oneOf(VIEWS)) ?? "solve";
  const size = read("size", (text) => sizeOf(readGoal("blank-last", text)));
  const goalText = parts.get("goal") ?? "blank-last";
  let puzzle: [Board, Board] | undefined;
  try {
    puzzle = read("board", (text) => readPuzzle(text, goalText, size));
  } catch (fault) {
    // If the board is sound by itself, the goal is to blame.
    read("board", (text) => readPuzzle(text, "blank-last", size));
    throw new BadAddress("goal", goalText, fault);
  }
  const goal = puzzle?.[1] ?? read("goal", (text) => readGoal(text, size));
  const [board, end] = puzzle ?? opening(goal ?? readGoal(goalText, size));
  const place: Place = {
    view,
    goal: end,
    board,
    moves: read("moves", (text) => legalMoves(board, text)) ?? "",
    edit: read("edit", oneOf(["board", "goal"] as const)),
    approximate: read("approximate", oneOf(["yes"])) !== undefined,
    distance: read("distance", (text) => (text === "any" ? text : within([1, 999])(text))),
    dealing: view === "play" && !puzzle,
    compare: read("compare", (text) => text.split(",").map(oneOf(GOAL_NAMES))),
  };
  for (const key of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    place[key] = read(key, within(NUMBERS[key]));
  }
  return place;
}

/** The puzzle of an address that names no board. */
function opening(goal: Board): [Board, Board] {
  const isUsual = sizeOf(goal) === "3x3" && nameOf(goal) === "blank-last";
  return isUsual ? readPuzzle(OPENING_BOARD, "blank-last") : [shuffled(goal, 1), goal];
}

/** `723164805`, `412/503` or `1,2,3,4/5,6,7,8/9,10,11,0`. */
function compact(board: Board): string {
  const rows = board.map((row) => row.join(cellsOf(board) <= 10 ? "" : ","));
  return rows.join(board.length === colsOf(board) && board.length <= 3 ? "" : "/");
}

export function addressOf(place: Place): string {
  const { view, goal, board, moves, edit, approximate, distance, dealing, compare } = place;
  const hasBoard = edit !== undefined || (view !== "worksheet" && !dealing);
  const name = nameOf(goal);
  const parts = {
    view: view !== "solve" && view,
    ...(hasBoard ? { board: compact(board) } : { size: sizeOf(goal) }),
    goal: name !== "blank-last" && (name ?? compact(goal)),
    moves: hasBoard && moves,
    edit,
    approximate: approximate === true && "yes",
    distance,
    compare: compare?.join(","),
    ...Object.fromEntries(Object.keys(NUMBERS).map((key) => [key, place[key as "seed"]])),
  };
  const given = Object.entries<string | number | false | undefined>(parts).filter(
    ([, value]) => value !== undefined && value !== false && value !== "",
  );
  return `#${given.map((part) => part.join("=")).join("&")}`;
}
