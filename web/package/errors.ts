// What the package throws. An unsolvable board is an answer, not an error.

import { solutionOf } from "./solution.js";
import type { Solution } from "./types.js";

export type ErrorKind = "invalid" | "too-large" | "no-memory" | "gave-up";

/** A question that went unanswered. The message names the cause. */
export class TilebaseError extends Error {
  override name = "TilebaseError";

  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}

/** A search ran out of time or of attempts. */
export class GaveUp extends TilebaseError {
  override name = "GaveUp";
  /** The length of `solution`. */
  readonly upperBound: number | null;
  /**
   * From `distances` or `solveMany`, the answers for the whole batch. A board that ran out of time
   * has -2, or its own `GaveUp`.
   */
  answers: Int16Array | (Solution | GaveUp | null)[] | null = null;

  /**
   * @param lowerBound No solution is shorter than this. It is null for a scramble.
   * @param index In a batch, which board it was, counted from 0.
   * @param solution The best one that was found, which is not proved to be the shortest.
   */
  constructor(
    message: string,
    readonly lowerBound: number | null,
    readonly index: number | null = null,
    readonly solution: Solution | null = null,
  ) {
    super("gave-up", message);
    this.upperBound = solution?.length ?? null;
  }
}

/** The engine makes its errors with this. */
export function failure(
  kind: ErrorKind,
  message: string,
  lowerBound?: number,
  index?: number,
  best: unknown = null,
): TilebaseError {
  return kind === "gave-up"
    ? new GaveUp(message, lowerBound ?? null, index ?? null, solutionOf(best))
    : new TilebaseError(kind, message);
}
