// JavaScript's values as the engine takes them. A number that would wrap round on the way is
// refused here; whether the rest make a board is for the engine to say.

import { TilebaseError } from "./errors.js";
import type { Batch, BoardLike } from "./types.js";

/** WebAssembly allocates no more at once, and a length of 2 ** 32 would wrap round on the way. */
const MAX_BATCH_CELLS = 2 ** 31 - 1;
const MAX_DISTANCE = 65_535;

export function invalid(message: string): TilebaseError {
  return new TilebaseError("invalid", message);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView));
}

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (isList(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function cell(value: unknown): number {
  const tile = typeof value === "bigint" ? Number(value) : value;
  if (typeof tile !== "number" || !Number.isInteger(tile) || tile < -1 || tile > 99) {
    throw invalid(`${shown(value)} is not a tile`);
  }
  return Math.max(tile, 0);
}

export function boardText(board: BoardLike): string {
  if (typeof board === "string") return board;
  if (!isList(board)) throw invalid(`a board is text or an array, not ${shown(board)}`);
  const items = Array.from<unknown>(board);
  return JSON.stringify(
    items.every(isList) ? items.map((row) => Array.from(row, cell)) : items.map(cell),
  );
}

/** The cells of a batch, end to end. `read` gives those of one board, which has `size` cells. */
export function batchCells(
  batch: Batch,
  size: number,
  read: (text: string) => Uint8Array,
): Uint8Array {
  if (!isList(batch)) throw invalid(`a batch is an array, not ${shown(batch)}`);
  const isFlat = ["number", "bigint"].includes(typeof batch[0]);
  const length = batch.length * (isFlat ? 1 : size);
  if (length > MAX_BATCH_CELLS) throw noRoomFor(length);
  if (batch instanceof Uint8Array) return batch;
  const cells = allocated(length);
  for (let at = 0; at < batch.length; at++) {
    try {
      if (isFlat) cells[at] = cell(batch[at]);
      else cells.set(read(boardText(batch[at] as BoardLike)), at * size);
    } catch (error) {
      if (!(error instanceof TilebaseError)) throw error;
      throw invalid(`the board at index ${isFlat ? Math.floor(at / size) : at}: ${error.message}`);
    }
  }
  return cells;
}

function noRoomFor(cells: number): TilebaseError {
  return new TilebaseError("no-memory", `there is no memory for a batch of ${cells} cells`);
}

function allocated(cells: number): Uint8Array {
  try {
    return new Uint8Array(cells);
  } catch {
    throw noRoomFor(cells);
  }
}

/** Someone's moves, or the last of a chat's messages. Null and NaN are no answer. */
export function answerText(moves: unknown): string {
  if (moves === null || moves === undefined || Number.isNaN(moves)) return "null";
  const items = isList(moves) ? Array.from(moves) : [moves];
  const last = items.at(-1);
  if (has(last, "content")) return answerText(last.content);
  const typed = (item: unknown) => {
    if (isList(item)) return boardText(item as BoardLike);
    if (has(item, "text")) return text("a message", item.text);
    return isList(moves) && (item === null || typeof item !== "object")
      ? String(item)
      : text("an answer", item);
  };
  return items.map(typed).join(",\n");
}

function has<Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> {
  return typeof value === "object" && value !== null && key in value;
}

/** The command's text for `stages`. */
export function stagesText(stages: unknown): string | undefined {
  if (stages === undefined || typeof stages === "string") return stages;
  return list("stages", stages, (tiles) => tilesText("the tiles of a stage", tiles)).join("/");
}

/** The command's text for `only`, or for one group of `alike`. */
export function tilesText(name: string, tiles: unknown): string {
  if (typeof tiles === "string") return tiles;
  return list(name, tiles, (tile) => whole("a tile", tile, 99)).join();
}

/** The command's text for `alike`, unless there are no groups. A flat list is one group. */
export function groupsText(groups: unknown): string | undefined {
  if (groups === undefined || typeof groups === "string") return groups;
  const items = list("alike tiles", groups, (item) => item);
  const each = items.every(isList) ? items : [items];
  return each.length > 0
    ? each.map((group) => tilesText("alike tiles", group)).join("/")
    : undefined;
}

/** The least and the most of a distance, or of a range. */
export function distanceEnds(distance: unknown): number[] {
  const ends: unknown[] = Array.isArray(distance) ? distance : [distance, distance];
  if (ends.length !== 2) throw invalid("a range of distances is [least, most]");
  return ends.map((end) => whole("a distance", end, MAX_DISTANCE));
}

export function list<T>(name: string, value: unknown, read: (item: unknown) => T): T[] {
  if (isList(value)) return Array.from(value, read);
  throw invalid(`${name} are an array, not ${shown(value)}`);
}

export function callable(name: string, value: unknown): void {
  if (typeof value !== "function") throw invalid(`${name} is a function, not ${shown(value)}`);
}

export function whole(name: string, value: unknown, most: number, least = 0): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  throw invalid(`${name} is a whole number from ${least} to ${most}, not ${shown(value)}`);
}

export function estimate(value: unknown): number {
  if (typeof value === "number") return value;
  throw invalid(`an estimate is a number, not ${shown(value)}`);
}

export function flag(name: string, value: unknown = false): boolean {
  if (typeof value === "boolean") return value;
  throw invalid(`${name} is true or false, not ${shown(value)}`);
}

export function positive(name: string, value: unknown): number {
  if (typeof value === "number" && value > 0) return value;
  throw invalid(`${name} is a number above 0, not ${shown(value)}`);
}

export function text(name: string, value: unknown): string {
  if (typeof value === "string") return value;
  throw invalid(`${name} is text, not ${shown(value)}`);
}

export function seedOf(seed: unknown = Math.floor(Math.random() * 2 ** 53)): bigint {
  if (typeof seed === "bigint" && BigInt.asUintN(64, seed) === seed) return seed;
  return BigInt(whole("a seed", seed, Number.MAX_SAFE_INTEGER));
}

/** For a call that takes none. A number is let through, since `map` passes an index there. */
export function noOptions(options: unknown): void {
  if (options === undefined || typeof options === "number") return;
  if (typeof options === "object" && options !== null && Object.keys(options).length === 0) return;
  throw invalid("this call takes no options: give the goal and the rules to `new Tablebase`");
}

/** Refuses an option that is not one of `names`: a misspelt goal would change the answer. */
export function known<T extends object>(options: T, ...names: (keyof T & string)[]): T {
  const given: unknown = options;
  if (typeof given !== "object" || given === null || Symbol.iterator in given) {
    throw invalid(`options are an object, as { ${names.join(", ")} }, not ${shown(given)}`);
  }
  const stray = Object.keys(given).find((name) => !(names as string[]).includes(name));
  if (stray === undefined) return options;
  throw invalid(`there is no option ${shown(stray)} here, only ${names.join(", ")}`);
}
