// Entering a board or a goal by tapping where each tile is, in turn. A tap swaps that tile into
// the cell, so there is a valid board at every moment.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { cellsOf, colsOf, goalIn, shuffled, sizeOf } from "../engine/rules";
import { useKeys } from "../keys";
import { stay } from "../navigation";
import { BoardField } from "../parts/field";
import { Button } from "../parts/icon";
import { SizePicker } from "../parts/setup";
import { Tray } from "../parts/tray";
import type { Place } from "../place";

export function Editor({ place }: { place: Place }) {
  const isGoal = place.edit === "goal";
  const shown = isGoal ? place.goal : place.board;
  const [cells, cols] = [shown.flat(), colsOf(shown)];
  const [chosen, setTile] = useState(1);
  const last = cellsOf(shown) - 1;
  const tile = Math.min(chosen, last);

  const spots = useRef<HTMLDivElement>(null);
  const focusOn = (cell: number) => (spots.current?.children[cell] as HTMLElement | null)?.focus();
  useLayoutEffect(() => focusOn(0), []);
  const step = (by: number) => () => {
    const all = Array.from<Element | null>(spots.current?.children ?? []);
    focusOn(all.indexOf(document.activeElement) + by);
  };
  useKeys({
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    ArrowUp: step(-cols),
    ArrowDown: step(cols),
  });

  function edited(board: Board): Place {
    if (!isGoal) return { ...place, board, goal: goalIn(sizeOf(board), place.goal) };
    const fits = sizeOf(board) === sizeOf(place.board);
    return { ...place, goal: board, board: fits ? place.board : shuffled(board) };
  }
  const finish = (board: Board) =>
    stay({ ...edited(board), edit: undefined, dealing: place.view === "play" });

  function put(cell: number) {
    const other = cells[cell] ?? tile;
    const swap = (each: number) => (each === tile ? other : each === other ? tile : each);
    const board = shown.map((row) => row.map(swap));
    if (tile === last) finish(board);
    else stay(edited(board));
    setTile(tile + 1);
  }

  return (
    <div class="split">
      <section class="verdict" role="status">
        <h2>
          Tap where {tile} {isGoal ? "goes" : "is"}
        </h2>
        <p>
          Tile {tile} of {last}. The cell that is left over is the blank.
        </p>
      </section>
      <section class="stage">
        <Tray board={shown} faintFrom={tile}>
          <div ref={spots} class="spots">
            {cells.map((now, cell) => (
              <button
                key={cell}
                type="button"
                aria-label={`Row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}, now ${now || "blank"}`}
                onClick={() => put(cell)}
              />
            ))}
          </div>
        </Tray>
        <div class="row controls">
          <Button
            icon="back"
            label="Back"
            onClick={tile > 1 ? () => setTile(tile - 1) : undefined}
          />
          <Button
            icon="forward"
            label="Skip"
            onClick={tile < last ? () => setTile(tile + 1) : undefined}
          />
          <button type="button" class="button primary" onClick={() => finish(shown)}>
            Done
          </button>
        </div>
      </section>
      <div class="side">
        <section class="card">
          <SizePicker
            place={place}
            onGoal={(goal) => {
              stay(edited(goal));
              setTile(1);
            }}
          />
          <BoardField
            label={isGoal ? "Goal" : "Board"}
            board={shown}
            onBoard={(board) => stay(edited(board))}
          />
        </section>
      </div>
    </div>
  );
}
