// Entering a board or a goal by tapping where each tile is, in turn. A tap swaps that tile into
// the cell, so there is a valid board at every moment.

import { useLayoutEffect, useRef } from "preact/hooks";

import { cellsOf, colsOf } from "../engine/rules";
import { ignoreSecondPress, showTop, useKeys } from "../input";
import { BoardField, reading, showProblem } from "../parts/field";
import { Button } from "../parts/icon";
import { shelving, SizePicker } from "../parts/setup";
import { Tray } from "../parts/tray";
import { edited, isAlike } from "../state/changes";
import type { Place } from "../state/place";
import { announce, go, stay } from "../state/store";

export function Editor({ place }: { place: Place }) {
  const { edit = "board", tapped = [], before = place } = place;
  const shown = place[edit];
  const [cells, cols] = [shown.flat(), colsOf(shown)];
  const [tile, last] = [tapped.length + 1, cellsOf(shown) - 1];
  const isPlaced = (cell: number) => (cells[cell] || tile) < tile;

  function finish(editor: Place) {
    const next = edited(editor);
    ignoreSecondPress();
    stay(next);
    announce(shelving(before, next));
    showTop();
  }
  function done() {
    const text = place.drafts?.board;
    const read = text?.trim() ? reading(place, text) : place;
    if (typeof read === "string") showProblem();
    else finish(read);
  }
  function cancel() {
    const isBegun = tile > 1 || place.drafts?.board || !isAlike(place, before);
    go(before, isBegun ? "Your changes were dropped." : undefined);
  }

  function put(cell: number) {
    if (isPlaced(cell)) return;
    const other = cells[cell] ?? tile;
    const swap = (each: number) => (each === tile ? other : each === other ? tile : each);
    const next = { ...place, [edit]: shown.map((row) => row.map(swap)) };
    if (tile === last) finish(next);
    else stay({ ...next, tapped: [...tapped, shown] });
  }
  const earlier = tapped.at(-1);
  const back = earlier && (() => stay({ ...place, [edit]: earlier, tapped: tapped.slice(0, -1) }));

  const spots = useRef<HTMLDivElement>(null);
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
    Backspace: back,
  });

  return (
    <div class="split">
      <section class="verdict" role="status">
        <h2>
          Tap where {tile} {edit === "goal" ? "goes" : "is"}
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
                class={isPlaced(cell) ? "placed" : undefined}
                onClick={() => put(cell)}
              />
            ))}
          </div>
        </Tray>
        <div class="row controls">
          <Button icon="back" label="Back" onClick={back} />
          <Button label="Skip" onClick={tile < last ? () => put(cells.indexOf(tile)) : undefined} />
          <Button label="Cancel" onClick={cancel} />
          <Button label="Done" isPrimary onClick={done} />
        </div>
      </section>
      <div class="side">
        <section class="card">
          <SizePicker place={place} />
          <BoardField place={place} />
        </section>
      </div>
    </div>
  );
}
