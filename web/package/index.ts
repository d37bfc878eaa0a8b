// A tablebase for sliding-tile puzzles. Call `await init()`, then `solve` or `new Tablebase`.

export { type ErrorKind, GaveUp, TilebaseError } from "./errors.js";
export { type EngineSource, init } from "./init.js";
export { renumberPieces, solve, Tablebase } from "./tablebase.js";
export type {
  Answer,
  Audit,
  Batch,
  Board,
  BoardLike,
  Distances,
  DrawOptions,
  EffortOptions,
  Estimated,
  Expansions,
  Grade,
  Heuristic,
  IdaRun,
  MaskOptions,
  MoveOptions,
  Neighbour,
  Notation,
  Progress,
  Rung,
  ScrambleOptions,
  SeedOptions,
  Solution,
  SolveOptions,
  Stage,
  StageOptions,
  Stats,
  TablebaseOptions,
  Verdict,
} from "./types.js";
