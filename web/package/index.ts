// A tablebase for sliding-tile puzzles. Call `await init()`, then `solve` or `new Tablebase`.

export { type ErrorKind, GaveUp, TilebaseError } from "./errors.js";
export { type EngineSource, init, init as default } from "./init.js";
export { solve, Tablebase } from "./tablebase.js";
export type * from "./types.js";
