// What the package throws. An unsolvable board is an answer, not an error.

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

  /**
   * @param lowerBound No solution is shorter than this. It is null for a scramble.
   * @param index In a batch, which board it was, counted from 0.
   */
  constructor(
    message: string,
    readonly lowerBound: number | null,
    readonly index: number | null = null,
  ) {
    super("gave-up", message);
  }
}

/** The engine makes its errors with this. */
export function failure(
  kind: ErrorKind,
  message: string,
  lowerBound?: number,
  index?: number,
): TilebaseError {
  return kind === "gave-up"
    ? new GaveUp(message, lowerBound ?? null, index ?? null)
    : new TilebaseError(kind, message);
}
