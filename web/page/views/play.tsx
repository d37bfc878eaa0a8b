// Play: a fair shuffle to solve by hand, with undo and hints.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { useJob } from "../engine/client";
import { useLine } from "../engine/line";
import { isQuick, isTabled } from "../engine/reach";
import { after, keyOf, obstacle, randomSeed, same, sizeOf, slides } from "../engine/rules";
import { useKeys } from "../keys";
import { go, stay } from "../navigation";
import { Button } from "../parts/icon";
import { Setup } from "../parts/setup";
import { Tray } from "../parts/tray";
import { Working } from "../parts/working";
import type { Place } from "../place";
import { counted, told } from "../words";
import { Review, Score } from "./review";

const USUAL_DISTANCE = 12;

export function Play({ place }: { place: Place }) {
  const { goal, board: start, moves, hints = 0, dealing = false } = place;
  const reach = useJob(["farthest", goal]);
  const farthest = reach.value;
  const distance = place.distance ?? Math.min(USUAL_DISTANCE, farthest ?? USUAL_DISTANCE);

  const { seed } = place;
  const deal = useJob(
    dealing && farthest && seed !== undefined ? ["deal", goal, distance, seed] : null,
  );
  useLayoutEffect(() => {
    if (dealing && seed === undefined) stay({ ...place, seed: randomSeed() });
    if (!deal.value) return;
    stay({ view: "play", goal, board: deal.value, moves: "", distance: place.distance });
  });

  const board = useMemo(() => after(start, moves), [start, moves]);
  const blocked = useMemo(() => (dealing ? null : obstacle(start, goal)), [dealing, start, goal]);
  const isSolved = !dealing && same(board, goal);
  const isOn = !dealing && !blocked && !isSolved;
  const par = useLine(isOn ? start : null, goal, !isQuick(goal));
  const review = useJob(isSolved ? ["review", goal, start, moves] : null);

  // A hint is for one turn of one game.
  const turn = keyOf(start) + keyOf(goal) + moves;
  const [hinted, setHinted] = useState("");
  const hint = useLine(isOn && hinted === turn ? board : null, goal, !isQuick(goal));
  const [advice] = hint.value ? slides(board, hint.value.moves.slice(0, 1)) : [];
  function askForHint() {
    if (hinted !== turn) stay({ ...place, hints: hints + 1 });
    setHinted(turn);
  }

  const rewind = (to: string) => (moves ? () => stay({ ...place, moves: to }) : undefined);
  const [undo, onHint] = [rewind(moves.slice(0, -1)), isOn ? askForHint : undefined];
  useKeys({ Backspace: undo, h: onHint, H: onHint });

  function shuffle(goal: Board, distance: Place["distance"]) {
    const shown = sizeOf(goal) === sizeOf(board) ? board : goal;
    // Back returns to a game that was begun.
    (moves ? go : stay)({ view: "play", goal, board: shown, moves: "", distance, dealing: true });
  }
  const again = () => shuffle(goal, place.distance);

  return (
    <div class="split">
      <section class="verdict">
        <div role="status">
          {dealing && <h2 class="pending">No board yet</h2>}
          {blocked && (
            <>
              <h2 class="bad">Unsolvable</h2>
              <p>{blocked.reason}</p>
            </>
          )}
          {isSolved && <h2 class="good">Solved in {counted(moves.length, "move")}</h2>}
          {review.value && <Score grade={review.value} hints={hints} />}
          {isOn && (
            <>
              <h2>{moves ? `${counted(moves.length, "move")} made` : "Your move"}</h2>
              <p class="next">
                {advice ? (
                  <>
                    Hint: <strong>slide {told(advice)}</strong>
                    {hint.value?.optimal === false && ", though it may not be the best"}
                  </>
                ) : (
                  par.value &&
                  `It can be done in ${par.value.moves.length}${par.value.optimal ? "" : ", perhaps fewer"}.`
                )}
              </p>
              {moves && <p class="unseen">Slid {slides(start, moves).slice(-1).map(told)}.</p>}
            </>
          )}
        </div>
        <Working job={review} doing="Going over your moves" />
        <Working job={farthest ? deal : reach} doing="Shuffling" />
        <Working job={hint} doing="Looking for a hint" />
      </section>
      <section class="stage">
        <Tray
          board={board}
          goal={goal}
          marks={advice && { [advice.letter]: { isBest: true, text: "", meaning: "the hint" } }}
          faintFrom={dealing ? 1 : undefined}
          onSlide={isOn ? (letters) => stay({ ...place, moves: moves + letters }) : undefined}
        />
        <div class="row controls">
          <Button icon="undo" label="Undo" onClick={undo} />
          <Button icon="start" label="Restart" onClick={rewind("")} />
          {isSolved ? (
            <Button icon="shuffle" label="Next" isPrimary onClick={again} />
          ) : (
            <Button icon="hint" label="Hint" onClick={onHint} />
          )}
        </div>
        <p class="note">
          Tap or swipe a tile that is in line with the blank.
          <span class="for-keys">
            {" "}
            The arrow keys slide, <kbd>Backspace</kbd> undoes and <kbd>H</kbd> hints.
          </span>
        </p>
      </section>
      <div class="side">
        {review.value && <Review place={place} grade={review.value} />}
        <section class="card" aria-label="New game">
          <DistancePicker
            distance={distance}
            farthest={farthest ?? USUAL_DISTANCE}
            onDistance={(distance) => shuffle(goal, distance)}
          />
          <p class="note">
            {distance === "any"
              ? "Every solvable board is equally likely."
              : isTabled(goal)
                ? "Every board at that distance is equally likely."
                : "Each board is at exactly that distance."}
          </p>
          <div class="row">
            <Button icon="shuffle" label="New shuffle" isPrimary onClick={again} />
          </div>
          <Setup place={place} onGoal={(goal) => shuffle(goal, undefined)} />
        </section>
      </div>
    </div>
  );
}

interface DistancePickerProps {
  distance: number | "any";
  farthest: number;
  onDistance: (distance: number | "any") => void;
}

/** A slider whose last notch, past the farthest distance, is for any board at all. */
function DistancePicker({ distance, farthest, onDistance }: DistancePickerProps) {
  const [dragged, setDragged] = useState<number | null>(null);
  const any = Math.max(farthest, distance === "any" ? 0 : distance) + 1;
  const notch = dragged ?? (distance === "any" ? any : distance);
  const meaning = notch === any ? "fully mixed" : `${counted(notch, "move")} from the goal`;
  return (
    <div class="field">
      <label for="distance">
        Shuffle <b>{meaning}</b>
      </label>
      <input
        id="distance"
        type="range"
        min={1}
        max={any}
        value={notch}
        aria-valuetext={meaning}
        onInput={(event) => setDragged(event.currentTarget.valueAsNumber)}
        onChange={({ currentTarget: { valueAsNumber: chosen } }) => {
          setDragged(null);
          onDistance(chosen === any ? "any" : chosen);
        }}
        // After a drag, the arrow keys are for the tiles.
        onPointerUp={({ currentTarget }) => setTimeout(() => currentTarget.blur())}
      />
    </div>
  );
}
