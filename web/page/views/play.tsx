// Play: a fair shuffle to solve by hand, with undo and hints.

import { useLayoutEffect } from "preact/hooks";

import { resumeAll, useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { isQuick, isTabled } from "../engine/reach";
import { after, type Aim, aimOf, isPlain, isSolvable, keyOf, randomSeed } from "../engine/rules";
import { lettersOf, path, slides, solves } from "../engine/rules";
import { showTop, useKeys } from "../input";
import { Button } from "../parts/icon";
import { Link } from "../parts/link";
import { Setup } from "../parts/setup";
import { useSlider } from "../parts/slider";
import { Tray } from "../parts/tray";
import { Unsolvable } from "../parts/unsolvable";
import { Working } from "../parts/working";
import { pictureIn } from "../picture/album";
import { withBoard } from "../state/changes";
import type { Place } from "../state/place";
import { go, replace, stay } from "../state/store";
import { capital, counted, targetOf, told, unitOf } from "../words";
import { PictureControls } from "./picture/controls";
import { Review, Score } from "./review";

const USUAL_DISTANCE = 12;

export function Play({ place }: { place: Place }) {
  const {
    board: start,
    moves,
    metric,
    turns = [],
    hints = 0,
    hinted = [],
    dealing = false,
  } = place;
  const reach = useJob(["farthest", place]);
  const farthest = reach.value;
  // A distance that this size or these rules lack is kept for the next that have it.
  const { distance: wanted = USUAL_DISTANCE } = place;
  const isLimited = isTabled(place) || !isPlain(place);
  const isBeyond = wanted !== "any" && isLimited && farthest && wanted > farthest;
  const distance = isBeyond ? farthest : wanted;

  const { seed } = place;
  const deal = useJob(
    dealing && farthest && seed !== undefined ? ["deal", place, distance, seed] : null,
  );
  useLayoutEffect(() => {
    if (dealing && seed === undefined) stay({ ...place, seed: randomSeed() });
    // A shuffle for one aim may already meet a smaller one.
    if (!dealing && !moves && !place.isOwn && solves(start, place))
      stay({ ...place, dealing: true });
    if (deal.value) stay({ ...withBoard(place, deal.value), seed: undefined });
  });

  const [board, steps, unit] = [after(start, moves), slides(start, moves, metric), unitOf(place)];
  const blocked = !dealing && !isSolvable(start, place);
  const isSolved = !dealing && solves(board, place);
  const isOn = !dealing && !blocked && !isSolved;
  const par = useJob(isOn ? ["solve", place, start, "", !isQuick(place)] : null).value;
  // A game that was played for every tile may have reached this aim long before it ended.
  const reached =
    isSolved && place.only
      ? path(start, moves, metric).findIndex((passed) => solves(passed, place))
      : steps.length;
  const scored = lettersOf(steps.slice(0, reached));
  const review = useJob(isSolved ? ["review", place, start, scored] : null);

  const hint = useJob(
    isOn && place.wantsHint ? ["solve", place, start, moves, !isQuick(place)] : null,
  );
  const [advice] = hint.value ? slides(board, hint.value.moves, metric) : [];
  // A hint counts when it is shown, and once for each board on the way of its slide.
  useLayoutEffect(() => {
    if (!advice || hinted.includes(keyOf(board))) return;
    const passed = path(board, advice.letters).slice(0, -1).map(keyOf);
    stay({ ...place, hints: hints + 1, hinted: [...hinted, ...passed] });
  });
  function askForHint() {
    stay({ ...place, wantsHint: true });
    resumeAll();
  }
  const onHint = isOn ? askForHint : undefined;

  const played = (moves: string, turns: number[]) => ({ ...place, moves, turns, wantsHint: false });
  const slide = (letters: string) => stay(played(moves + letters, [...turns, moves.length]));
  // Keys make a whole slide a tile at a time, and it is taken back as one.
  const kept = metric ? lettersOf(steps.slice(0, -1)) : moves.slice(0, turns.at(-1) ?? -1);
  const undo = () =>
    stay(
      played(
        kept,
        turns.filter((turn) => turn < kept.length),
      ),
    );
  const restart = () =>
    go({ ...played("", []), hints: undefined, hinted: undefined }, "Your game was restarted.");
  useKeys({ Backspace: moves ? undo : undefined, h: onHint, H: onHint });

  const undealt = { ...withBoard(place, board, { dealing: true }), seed: undefined };
  function shuffle() {
    if (isSolved) go(undealt);
    else replace(undealt);
    showTop();
  }
  function onDistance(distance: Place["distance"]) {
    if (moves) stay({ ...place, distance });
    else replace({ ...undealt, distance });
  }

  return (
    <div class="split">
      <section class="verdict">
        <div role="status">
          {dealing && <h2 class="pending">No board yet</h2>}
          {blocked && <Unsolvable />}
          {isSolved && (
            <h2 class="good">
              {reached ? `Solved in ${counted(reached, unit)}` : "Solved from the start"}
            </h2>
          )}
          {review.value && reached > 0 && <Score aim={place} grade={review.value} hints={hints} />}
          {isOn && (
            <>
              <h2>
                {moves ? `${counted(steps.length, unit)} made` : `Your ${metric ? "turn" : "move"}`}
              </h2>
              <p class="next">
                {advice ? (
                  <>
                    Hint: <strong>slide {told(advice)}</strong>
                    {hint.value?.optimal === false && ", though it may not be the best"}
                  </>
                ) : (
                  par && parInWords(place, par)
                )}
              </p>
              {moves && <p class="unseen">Slid {steps.slice(-1).map(told)}.</p>}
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
          aim={place}
          marks={advice && { [advice.letters]: { isBest: true, text: "", meaning: "the hint" } }}
          picture={pictureIn(place)}
          hidesNumbers={place.hidesNumbers}
          faintFrom={dealing ? 1 : undefined}
          onSlide={isOn ? slide : undefined}
          takesSwipes
        />
        <div class="row controls">
          <Button icon="undo" label="Undo" onClick={moves ? undo : undefined} />
          <Button icon="start" label="Restart" onClick={moves ? restart : undefined} />
          {isSolved ? (
            <Button icon="shuffle" label="Next" isPrimary onClick={shuffle} />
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
        {isSolved && <Review place={{ ...place, moves: scored }} job={review} />}
        <section class="card" aria-label="New game">
          <DistancePicker
            aim={place}
            distance={distance}
            farthest={farthest ?? USUAL_DISTANCE}
            onDistance={onDistance}
            isNext={
              moves !== "" ||
              (par?.optimal === true && distance !== "any" && par.length !== distance)
            }
          />
          <p class="note">
            {distance === "any"
              ? "Every solvable board is equally likely."
              : isTabled(place)
                ? "Every board at that distance is equally likely."
                : "Each board is at exactly that distance."}
          </p>
          <div class="row">
            <Button icon="shuffle" label="New shuffle" isPrimary onClick={shuffle} />
            {isOn && (
              <Link
                class="button"
                to={{ view: "solve", ...aimOf(place), picture: place.picture, board: start, moves }}
              >
                Solve it
              </Link>
            )}
          </div>
          <PictureControls place={place} label="Use a picture" />
          <Setup place={place} />
        </section>
      </div>
    </div>
  );
}

function parInWords(place: Place, { length, optimal }: Line): string {
  const subject = place.only ? capital(targetOf(place)) : "It";
  const figure = place.metric ? counted(length, unitOf(place)) : length;
  const since = place.moves && " from the start";
  return `${subject} can be done in ${figure}${since}${optimal ? "" : ", perhaps fewer"}.`;
}

interface DistancePickerProps {
  aim: Aim;
  distance: number | "any";
  farthest: number;
  /** Whether the board on show is no longer such a shuffle. */
  isNext: boolean;
  onDistance: (distance: number | "any") => void;
}

/** A slider whose last notch, past the farthest distance, is for any board at all. */
function DistancePicker({ aim, distance, farthest, isNext, onDistance }: DistancePickerProps) {
  const any = Math.max(farthest, distance === "any" ? 0 : distance) + 1;
  const [notch, slider] = useSlider(distance === "any" ? any : distance, (chosen) =>
    onDistance(chosen === any ? "any" : chosen),
  );
  const meaning =
    notch === any ? "fully mixed" : `${counted(notch, unitOf(aim))} from ${targetOf(aim)}`;
  return (
    <div class="field">
      <label for="distance">
        {isNext ? "Next shuffle" : "Shuffle"} <b>{meaning}</b>
      </label>
      <input id="distance" min={1} max={any} aria-valuetext={meaning} {...slider} />
    </div>
  );
}
