// The caller's functions, which the engine calls in the middle of its work.

import { callable, invalid } from "./convert.js";
import type { Progress } from "./types.js";

let isReporting = false;
let running = 0;

/** Whether the engine is waiting for a callback, and so is using some tablebase. */
export const isInCallback = (): boolean => running > 0;

/**
 * Work that reports holds its table's lock or the one thread's turn to search, so a question asked
 * meanwhile could wait for ever. An audit holds neither, and its heuristic may ask.
 */
export function ensureNotReporting(): void {
  if (isReporting) throw invalid("a tablebase cannot be asked anything inside onProgress");
}

function counted<T>(call: () => T): T {
  running++;
  try {
    return call();
  } finally {
    running--;
  }
}

export function estimator(heuristic: (cells: number[]) => number) {
  callable("a heuristic", heuristic);
  return (cells: number[]): number => counted(() => heuristic(cells));
}

export function listener(onProgress: (progress: Progress) => void) {
  callable("onProgress", onProgress);
  return (task: Progress["task"], done: number, total: number): void => {
    const progress =
      task === "searching"
        ? { task, lowerBound: done, upperBound: total || null }
        : { task, done, total };
    isReporting = true;
    try {
      counted(() => onProgress(progress));
    } finally {
      isReporting = false;
    }
  };
}
