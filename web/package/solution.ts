// A solution as the engine gives it. Its boards are costly and seldom wanted, so they are made later.

import * as engine from "../wasm/engine.js";
import type { Board, Solution } from "./types.js";

export function solutionOf(found: unknown): Solution | null {
  if (found === null) return null;
  const { route, ...solution } = found as Omit<Solution, "boards"> & {
    route: [string, string, string];
  };
  let boards: Board[] | undefined;
  return {
    ...solution,
    get boards() {
      return (boards ??= engine.boards(...route) as Board[]);
    },
  };
}
