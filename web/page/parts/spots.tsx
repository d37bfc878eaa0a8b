// The cells of a board as buttons, for pointing at them where a tap slides nothing.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board } from "tilebase";

import { colsOf } from "../engine/rules";
import { useKeys } from "../input";

interface SpotsProps {
  board: Board;
  classOf: (tile: number) => "placed" | "picked" | undefined;
  /** With the tile that is in the cell, or 0. */
  onTap: (tile: number) => void;
}

export function Spots({ board, classOf, onTap }: SpotsProps) {
  const spots = useRef<HTMLDivElement>(null);
  const cols = colsOf(board);
  const focusOn = (cell: number) =>
    (spots.current?.children[cell] as HTMLElement | null)?.focus({ preventScroll: true });
  useLayoutEffect(() => focusOn(0), []);
  const step = (by: number) => () => {
    const at = Array.from<Element | null>(spots.current?.children ?? []).indexOf(
      document.activeElement,
    );
    focusOn(at < 0 ? 0 : at + by);
  };
  useKeys({
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    ArrowUp: step(-cols),
    ArrowDown: step(cols),
  });

  return (
    <div ref={spots} class="spots">
      {board.flat().map((tile, cell) => (
        <button
          key={cell}
          type="button"
          aria-label={`Row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}, now ${tile || "blank"}`}
          class={classOf(tile)}
          onClick={() => onTap(tile)}
        />
      ))}
    </div>
  );
}
