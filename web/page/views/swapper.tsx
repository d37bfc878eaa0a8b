// Mending a board that was copied with two tiles swapped.

import { ignoreSecondPress, showTop } from "../input";
import { Button } from "../parts/icon";
import { Spots } from "../parts/spots";
import { Tray } from "../parts/tray";
import { pictureIn } from "../picture/album";
import { edited, swapped } from "../state/changes";
import type { Place } from "../state/place";
import { announce, go, stay } from "../state/store";

export function Swapper({ place }: { place: Place }) {
  const { board, picked = 0, before = place } = place;

  function pick(tile: number) {
    if (tile === 0 || tile === picked) return;
    if (picked) finish(tile);
    else stay({ ...place, picked: tile });
  }
  function finish(tile: number) {
    ignoreSecondPress();
    stay(edited({ ...place, board: swapped(board, picked, tile) }));
    announce(`${picked} and ${tile} were swapped.`);
    showTop();
  }
  const back = picked ? () => stay({ ...place, picked: 0 }) : undefined;

  return (
    <div class="split">
      <section class="verdict" role="status">
        <h2>{picked ? `Swap ${picked} with which?` : "Tap a wrong tile"}</h2>
        <p>Compare the board with your puzzle.</p>
      </section>
      <section class="stage">
        <Tray board={board} aim={place} picture={pictureIn(place)}>
          <Spots
            board={board}
            classOf={(tile) => (tile === 0 ? "placed" : tile === picked ? "picked" : undefined)}
            onTap={pick}
          />
        </Tray>
        <div class="row controls">
          <Button icon="back" label="Back" onClick={back} />
          <Button label="Cancel" onClick={() => go(before)} />
        </div>
      </section>
    </div>
  );
}
