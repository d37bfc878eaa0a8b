// The solution that the person is following.
//
// A board that lies on a recent solution gets the rest of that solution, with no new search. That
// is quicker, and for an approximate one it is essential: a fresh search from each board would
// give a different route every time, and might never arrive.

import { useLayoutEffect } from "preact/hooks";
import type { Board } from "tilebase";

import { type Job, useJob } from "./client";
import type { Line } from "./jobs";
import { keyOf, path, same } from "./rules";

interface Route {
  start: Board;
  line: Line;
  goal: string;
  /** The moves made on reaching each board. */
  steps: Map<string, number>;
}

const REMEMBERED = 20;
const STORED_AS = "tilebase-route";

/** The most recently followed first. */
let routes: Route[] | undefined;

function routeOf(start: Board, line: Line): Route {
  const keys = path(start, line.moves).map(keyOf);
  return { start, line, goal: keys.at(-1) ?? "", steps: new Map(keys.map((key, at) => [key, at])) };
}

/** The approximate solution that was being followed before a reload. */
function stored(): Route[] {
  try {
    const text = sessionStorage.getItem(STORED_AS);
    return text === null ? [] : [routeOf(...(JSON.parse(text) as [Board, Line]))];
  } catch {
    return [];
  }
}

function follow(route: Route): void {
  routes = [route, ...(routes ?? []).filter((other) => other !== route)].slice(0, REMEMBERED);
  if (route.line.optimal) return;
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify([route.start, route.line]));
  } catch {
    // With storage turned off, a reload searches again.
  }
}

/** A solution of a solvable board. It is optimal unless `approximate` allows otherwise. */
export function useLine(board: Board | null, goal: Board, approximate: boolean): Job<Line | null> {
  const [here, there] = [board ? keyOf(board) : "", keyOf(goal)];
  const route = (routes ??= stored()).find(
    ({ goal, steps, line }) => goal === there && steps.has(here) && (approximate || line.optimal),
  );
  const isSolved = board !== null && same(board, goal);
  const job = useJob(board && !route && !isSolved ? ["solve", goal, board, approximate] : null);
  useLayoutEffect(() => {
    if (route) follow(route);
    else if (job.value) follow(routeOf(JSON.parse(here) as Board, job.value));
  }, [route, job.value, here]);

  if (isSolved) return { state: "done", value: { moves: "", optimal: true, lowerBound: 0 } };
  if (!route) return job;
  const { moves, optimal, lowerBound } = route.line;
  const made = route.steps.get(here) ?? 0;
  const rest = { moves: moves.slice(made), optimal, lowerBound: Math.max(lowerBound - made, 1) };
  return { state: "done", value: rest };
}
