// From a shot and its match to a board, a goal, and the picture that their tiles show.

import type { Board } from "tilebase";

import type { Shot, Snap } from "../state/place";
import { canvasOf, straightened } from "./album";
import type { Match } from "./match";

/** The longer side of the picture that a board shows. */
const SHOWN_PIXELS = 640;

/** The tiles are numbered in the solved picture's reading order, and the missing piece is the blank. */
export function puzzleOf({ pieces, gap, alike }: Match, cols: number) {
  const tiles = pieces.filter((cell) => cell !== gap);
  const tileAt = (cell: number) => tiles.indexOf(cell) + 1;
  const inRows = (cells: number[]): Board =>
    cells.flatMap((_, at) => (at % cols ? [] : [cells.slice(at, at + cols)]));
  const groups = alike.map((group) =>
    group
      .map(tileAt)
      .filter(Boolean)
      .sort((a, b) => a - b),
  );
  return {
    board: inRows(pieces.map((_, cell) => tileAt(cell))),
    goal: inRows(pieces.map(tileAt)),
    alike: groups.filter((group) => group.length > 1).join("/") || undefined,
  };
}

/** The shot's pieces, in the order that is given or else as they lie. */
export async function arranged(
  shot: Shot,
  { rows, cols }: Pick<Snap, "rows" | "cols">,
  pieces?: number[],
) {
  const side = Math.ceil(SHOWN_PIXELS / Math.max(rows, cols));
  const { data, width, height } = await straightened(shot, cols * side, rows * side);
  const [image, picture] = [new ImageData(data, width), canvasOf(width, height)];
  const corner = (cell: number) => [(cell % cols) * side, Math.floor(cell / cols) * side] as const;
  for (let home = 0; home < rows * cols; home++) {
    const [[x, y], [homeX, homeY]] = [corner(pieces?.[home] ?? home), corner(home)];
    picture.putImageData(image, homeX - x, homeY - y, x, y, side, side);
  }
  return picture;
}
