// What the page attempts at each size, given a browser's time and memory.

import type { Board } from "tilebase";

import { cellsOf, colsOf } from "./rules";

/** Whether a full table is built, which makes every question quick and every draw uniform. */
export const isTabled = (goal: Board): boolean => cellsOf(goal) <= 10;

/** Whether all boards can be counted by their distance. */
export const isCounted = (goal: Board): boolean => cellsOf(goal) <= 12;

/** Whether a board is solved exactly, unless the person settles for less. */
export const isExact = (goal: Board): boolean => cellsOf(goal) <= 16;

/** Whether that is quick, too. Long, thin boards are far harder than square ones. */
export function isQuick(goal: Board): boolean {
  return isExact(goal) && Math.max(goal.length, colsOf(goal)) <= 7;
}

/** Where there is no full table, the greatest distance at which a board is soon found. */
export const FARTHEST_SEARCHED = 45;
