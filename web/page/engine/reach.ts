// What the page attempts at each size and under each rule, given a browser's time and memory.

import { type Aim, cellsOf, colsOf, isPlain, tilesAimedAt } from "./rules";

/** The ways to place the blank and the tiles that must be home. */
function placings(aim: Aim): number {
  const [cells, tiles] = [cellsOf(aim.goal), tilesAimedAt(aim).filter((tile) => tile > 0)];
  return tiles.reduce((ways, _, placed) => ways * (cells - 1 - placed), cells);
}

/** Whether a full table is built, which makes every question quick and every draw uniform. */
export const isTabled = (aim: Aim): boolean => placings(aim) <= 6e6;

/** Whether all boards can be counted by their distance. */
export const isCounted = (aim: Aim): boolean =>
  isTabled(aim) || (isPlain(aim) && cellsOf(aim.goal) <= 12);

/** Whether a board can be solved exactly. */
export const isExact = (aim: Aim): boolean => cellsOf(aim.goal) <= 16 || placings(aim) <= 6e8;

/** Whether that is quick, too. Long, thin boards are far harder than square ones. */
export function isQuick(aim: Aim): boolean {
  const longest = Math.max(aim.goal.length, colsOf(aim.goal));
  if (isPlain(aim)) return isExact(aim) && longest <= 7;
  return isTabled(aim) || (cellsOf(aim.goal) <= 16 && placings(aim) <= 6e8 && longest <= 6);
}

/** Where there is no full table, the greatest distance at which a board is soon found. */
export function farthestSearched({ goal, metric, only, alike }: Aim): number {
  if (!metric && only) return cellsOf(goal) > 49 ? 18 : 25;
  if (!metric) return alike ? 25 : 45;
  return only && cellsOf(goal) > (only === "fringe" ? 49 : 25) ? 8 : 16;
}
