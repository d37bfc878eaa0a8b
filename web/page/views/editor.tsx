// Entering a board or a goal by tapping where each tile is, in turn. A tap swaps that tile into
// the cell, so there is a valid board at every moment.

import { useState } from "preact/hooks";

import { cellsOf } from "../engine/rules";
import { ignoreSecondPress, showTop, useKeys } from "../input";
import { BoardField, reading, showProblem } from "../parts/field";
import { Button } from "../parts/icon";
import { shelving, SizePicker } from "../parts/setup";
import { Spots } from "../parts/spots";
import { Tray } from "../parts/tray";
import { edited, isAlike, swapped } from "../state/changes";
import type { Place } from "../state/place";
import { announce, go, stay } from "../state/store";

export function Editor({ place }: { place: Place }) {
  const { edit = "board", tapped = [], before = place } = place;
  const shown = place[edit];
  const [tile, last] = [tapped.length + 1, cellsOf(shown) - 1];
  const isPlaced = (other: number) => other !== 0 && other < tile;
  /** The latest tap on a tile that was placed, and the turn that it came in. */
  const [refused, setRefused] = useState<{ other: number; tile: number }>();

  function finish(editor: Place) {
    const next = edited(editor);
    ignoreSecondPress();
    stay(next);
    const isLost = (before.isOwn === true || before.moves !== "") && edit === "board";
    const loss = isLost && !isAlike(before, next) ? "Your board was replaced." : undefined;
    announce(shelving(before, next) ?? loss);
    showTop();
  }
  function finishEarly() {
    go(edited(place), `You placed ${tile - 1} of ${last} tiles. The rest stay as they were shown.`);
    showTop();
  }
  function done() {
    const text = place.drafts?.board;
    const read = text?.trim() ? reading(place, text) : place;
    if (typeof read === "string") showProblem();
    else if (tile > 1 && read === place) finishEarly();
    else finish(read);
  }
  function cancel() {
    const isBegun = tile > 1 || place.drafts?.board || !isAlike(place, before);
    go(before, isBegun ? "Your changes were dropped." : undefined);
  }

  function put(other: number) {
    setRefused(isPlaced(other) ? { other, tile } : undefined);
    if (isPlaced(other)) return;
    const next = { ...place, [edit]: swapped(shown, tile, other) };
    if (tile === last) finish(next);
    else stay({ ...next, tapped: [...tapped, shown] });
  }
  const earlier = tapped.at(-1);
  const back = earlier && (() => stay({ ...place, [edit]: earlier, tapped: tapped.slice(0, -1) }));
  useKeys({ Backspace: back });

  return (
    <div class="split">
      <section class="verdict" role="status">
        <h2>
          Tap where {tile} {edit === "goal" ? "goes" : "is"}
        </h2>
        <p>
          {refused?.tile === tile
            ? `${refused.other} is placed there. Back takes a tile back.`
            : `Tile ${tile} of ${last}. The cell that is left over is the blank.`}
        </p>
      </section>
      <section class="stage">
        <Tray board={shown} faintFrom={tile}>
          <Spots
            board={shown}
            classOf={(other) => (isPlaced(other) ? "placed" : undefined)}
            onTap={put}
          />
        </Tray>
        <div class="row controls">
          <Button icon="back" label="Back" onClick={back} />
          <Button label="Skip" onClick={tile < last ? () => put(tile) : undefined} />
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
