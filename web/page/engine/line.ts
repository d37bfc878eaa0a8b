// The solution that the person is following.
//
// A board that lies on a recent solution gets the rest of that solution, with no new search. That
// is quicker, and for an approximate one it is essential: a fresh search from each board would
// give a different route every time, and might never arrive.

import { useLayoutEffect } from "preact/hooks";
import type { Board } from "tilebase";

import { recall, remember } from "../storage";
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
const STORED = 4;

/** The most recently followed first. */
let routes: Route[] | undefined;

function routeOf(start: Board, line: Line): Route {
  const keys = path(start, line.moves).map(keyOf);
  return { start, line, goal: keys.at(-1) ?? "", steps: new Map(keys.map((key, at) => [key, at])) };
}

/** The approximate solutions that were being followed before a reload. */
const stored = () => ((recall("routes") ?? []) as [Board, Line][]).map((kept) => routeOf(...kept));

function follow(route: Route): void {
  routes = [route, ...(routes ?? []).filter((other) => other !== route)].slice(0, REMEMBERED);
  const kept = routes.filter(({ line }) => !line.optimal).map(({ start, line }) => [start, line]);
  remember("routes", kept.slice(0, STORED));
}

/** A solution of a solvable board. It is optimal unless `approximate` allows otherwise. */
export function useLine(board: Board | null, goal: Board, approximate: boolean): Job<Line | null> {
  const [here, there] = [board ? keyOf(board) : "", keyOf(goal)];
  const left = ({ line, steps }: Route) => line.moves.length - (steps.get(here) ?? 0);
  // The route from a wrong move may lead back through this board, and then the long way round.
  const [route] = (routes ??= stored())
    .filter(
      ({ goal, steps, line }) => goal === there && steps.has(here) && (approximate || line.optimal),
    )
    .sort((one, other) => left(one) - left(other));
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
