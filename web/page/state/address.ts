// The part of a place that is written in the address, so that a link opens it.

import type { Board } from "tilebase";

import { cellsOf, colsOf, GOAL_NAMES, lettersOf, nameOf, PARTS } from "../engine/rules";
import { isSolvable, readGoal, readPuzzle, shuffled, sizeOf, slides } from "../engine/rules";
import { editorOf } from "./changes";
import { type Place, VIEWS } from "./place";

/** The keys that are whole numbers, with the least and the most of each. */
export const NUMBERS = {
  seed: [0, Number.MAX_SAFE_INTEGER],
  hints: [0, 99_999],
  bar: [0, 999],
  blank: [0, 99],
  sample: [2, 100_000],
  count: [1, 48],
  from: [1, 999],
  to: [1, 999],
} as const;

const OTHERS = ["view", "board", "goal", "size", "moves", "edit", "approximate", "distance"];
const KEYS = [...OTHERS, "metric", "only", "alike", "stages", "compare", ...Object.keys(NUMBERS)];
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

function alikeIn(board: Board, goal: Board, alike: string, hasOnly: boolean): string {
  if (hasOnly) throw new Error("it does not go with “only”");
  if (!/^\d+([,/]\d+)+$/.test(alike)) throw new Error("it should be groups of tiles, as 3,4/7,8");
  // The engine refuses a tile that is not on the board.
  isSolvable(board, { goal, alike });
  return alike;
}

function faultOf(read: () => unknown): string | undefined {
  try {
    read();
    return undefined;
  } catch (fault) {
    return (fault as Error).message;
  }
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
    // The goal is to blame if it has this fault by itself, or if the board by itself has none.
    if (faultOf(() => readGoal(goalText, size)) !== (fault as Error).message) {
      read("board", (text) => readPuzzle(text, "blank-last", size));
    }
    throw new BadAddress("goal", goalText, fault);
  }
  const goal = puzzle?.[1] ?? read("goal", (text) => readGoal(text, size));
  const [board, end] = puzzle ?? opening(goal ?? readGoal(goalText, size));
  const place: Place = {
    view,
    goal: end,
    metric: read("metric", oneOf(["single", "multi"])) === "multi" ? "multi" : undefined,
    only: read("only", oneOf(PARTS)),
    alike: read("alike", (text) => alikeIn(board, end, text, parts.has("only"))),
    byRows: read("stages", oneOf(["rows"] as const)) && true,
    board,
    moves: read("moves", (text) => legalMoves(board, text)) ?? "",
    isOwn: puzzle !== undefined,
    approximate: read("approximate", oneOf(["yes"] as const)) && true,
    distance: read("distance", (text) => (text === "any" ? text : within([1, 999])(text))),
    dealing: view === "play" && !puzzle,
    compare: read("compare", (text) => text.split(",").map(oneOf(GOAL_NAMES))),
  };
  for (const key of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) {
    place[key] = read(key, within(NUMBERS[key]));
  }
  const edit = read("edit", oneOf(["board", "goal"] as const));
  return edit ? editorOf(place, edit) : place;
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
  const boardIsShown = { solve: true, play: !dealing, explore: place.isOwn, worksheet: false };
  const hasBoard = edit !== undefined || boardIsShown[view];
  const name = nameOf(goal);
  const parts = {
    view: view !== "solve" && view,
    ...(hasBoard ? { board: compact(board) } : { size: sizeOf(goal) }),
    goal: name !== "blank-last" && (name ?? compact(goal)),
    metric: place.metric,
    only: place.only,
    alike: place.alike,
    stages: place.byRows === true && "rows",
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
