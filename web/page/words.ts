// Numbers, moves and boards in words.

import type { Board } from "tilebase";

import { type Aim, colsOf, type GoalName, type Slide, type Way } from "./engine/rules";

export const WAY_NAMES: Record<Way, string> = { U: "up", D: "down", L: "left", R: "right" };

export const GOAL_LABELS: Record<GoalName, string> = {
  "blank-last": "Blank last",
  "blank-first": "Blank first",
  spiral: "Spiral",
};

export const PART_NAMES = { "first-row": "first row", fringe: "fringe" };

/** What is counted. A whole slide is never called a move, so no figure is taken for the other kind. */
export const unitOf = ({ metric }: Aim): string => (metric ? "slide" : "move");

/** `the goal` or `the first row`. */
export const targetOf = ({ only }: Aim): string => `the ${only ? PART_NAMES[only] : "goal"}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const grouped = (number: number): string => number.toLocaleString("en");

/** `1 move` or `1,000 moves`. */
export function counted(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** A share of a whole, never rounded to none of it or all of it. */
export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  if (part > 0 && share < 0.1) return "under 0.1%";
  if (part < whole && share > 99.9) return "over 99.9%";
  return `${Number(share.toFixed(1))}%`;
}

/** `3×4`. */
export const shape = (board: Board): string => `${board.length}×${colsOf(board)}`;

/** `7 right`. */
export const told = (slide: Slide): string => `${slide.tile} ${WAY_NAMES[slide.way]}`;

/** `7 2 3 / 1 6 4 / 8 0 5`. */
export const typed = (board: Board): string => board.map((row) => row.join(" ")).join(" / ");

/** For a screen reader: `7, 2, 3; 1, 6, 4; 8, blank, 5`. */
export function spoken(board: Board, named?: number[]): string {
  const word = (tile: number) => (named?.includes(tile) === false ? "any" : tile || "blank");
  return board.map((row) => row.map(word).join(", ")).join("; ");
}

/** An error's cause as a sentence. */
export function sentence(cause: unknown): string {
  const text = cause instanceof Error ? cause.message : String(cause);
  return capital(text).replace(/[^.?]$/, "$&.");
}
