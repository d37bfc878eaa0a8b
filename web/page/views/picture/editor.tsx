// A puzzle from its picture, in three steps: the puzzle as it is, the solved picture if there is one,
// and a look at the pieces. Play needs only the first, of any picture.

import { useState } from "preact/hooks";

import { ignoreSecondPress, showTop } from "../../input";
import { Button, Icon } from "../../parts/icon";
import { Sides } from "../../parts/setup";
import { addressOf, keep, straightened } from "../../picture/album";
import { match, PIECE_PIXELS, unmatched } from "../../picture/match";
import { arranged, puzzleOf } from "../../picture/puzzle";
import { withBoard, withGoal, withSize } from "../../state/changes";
import type { Place, Shot, Snap } from "../../state/place";
import { go, isCurrent, stay } from "../../state/store";
import { sentence } from "../../words";
import { Problem, usePictureFiles } from "./controls";
import { Frame } from "./frame";
import { adviceOn, isUnchanged, Pieces } from "./pieces";

const FRAMING = {
  puzzle: "Drag the circles to the outer corners of the pieces. Choose its rows and columns.",
  solved: "Drag the circles to the corners of the part that the puzzle shows.",
  play: "Drag the circles round the part to play with. Choose its rows and columns.",
};

async function matched(snap: Snap, puzzle: Shot, solved?: Shot): Promise<Snap> {
  const pixels = (shot: Shot) =>
    straightened(shot, snap.cols * PIECE_PIXELS, snap.rows * PIECE_PIXELS);
  const found = solved
    ? match(await pixels(puzzle), await pixels(solved))
    : unmatched(await pixels(puzzle));
  return { ...snap, step: "pieces", solved, match: found, picked: undefined };
}

/** The place that the editor was opened from, with the picture on its tiles. */
async function finished(before: Place, snap: Snap, shot: Shot): Promise<Place> {
  const id = keep(await arranged(shot, snap, snap.match?.pieces));
  if (!snap.match) {
    const sized = withSize(before, `${snap.rows}x${snap.cols}`);
    return { ...sized, picture: { id, goal: sized.goal } };
  }
  const { board, goal, alike } = puzzleOf(snap.match, snap.cols);
  const entered = withBoard(withGoal(before, goal), board, { isOwn: true, alike });
  return { ...entered, only: undefined, picture: { id, goal } };
}

function adviceIn({ view }: Place, snap: Snap, hasPicture: boolean): [string, string] {
  if (snap.step === "pieces" && snap.match) return adviceOn(snap, snap.match);
  if (hasPicture && snap.step === "solved") return ["Frame it, solved", FRAMING.solved];
  if (hasPicture) return ["Frame it", FRAMING[view === "play" ? view : "puzzle"]];
  if (snap.step === "solved")
    return ["The solved picture", "If you have one, your pieces are matched to it."];
  const wanted = view === "play" ? "Any picture" : "Your puzzle";
  return [wanted, "Take a photo, or choose, paste or drop a picture. It stays on this device."];
}

export function PictureEditor({ place }: { place: Place }) {
  const { before = place, snap = { step: "puzzle", rows: 3, cols: 3 } } = place;
  const { step, rows, cols, puzzle, solved } = snap;
  const framed = step === "solved" ? "solved" : "puzzle";
  const shot = snap[framed];
  const address = shot && addressOf(shot.id);

  const change = (change: Partial<Snap>) => stay({ ...place, snap: { ...snap, ...change } });
  function turnTo(next: Snap) {
    go({ ...place, snap: next });
    showTop();
  }
  const [take, refusal] = usePictureFiles((shot) =>
    turnTo({ ...snap, step: framed, [framed]: shot }),
  );
  const [failure, setFailure] = useState<string>();
  /** Goes on with the result of some work, unless the person has gone elsewhere meanwhile. */
  function after<Value>(work: Promise<Value>, goOn: (value: Value) => void) {
    ignoreSecondPress();
    work.then(
      (value) => isCurrent(place) && goOn(value),
      (cause: unknown) => setFailure(sentence(cause)),
    );
  }
  function finish(shot: Shot) {
    after(finished(before, snap, shot), (next) => {
      go(next, before.isOwn && snap.match ? "Your board was replaced." : undefined);
      showTop();
    });
  }
  function onward(puzzle: Shot) {
    if (place.view === "play" || step === "pieces") finish(puzzle);
    else if (step === "puzzle") turnTo({ ...snap, step: "solved" });
    else after(matched(snap, puzzle, address ? solved : undefined), turnTo);
  }
  const isWaiting = step === "pieces" && snap.match && isUnchanged(snap.match);
  const lastLabel = place.view === "play" ? "Play it" : "Solve it";
  const labels = { puzzle: "Next", solved: address ? "Match" : "I have none", pieces: lastLabel };
  const [heading, advice] = adviceIn(place, snap, address !== undefined);

  return (
    <div class="split snap">
      <section class="verdict" role="status">
        <h2>{heading}</h2>
        <p>{advice}</p>
      </section>
      <section class="stage">
        {step === "pieces" && puzzle && snap.match && (
          <Pieces snap={snap} shot={puzzle} match={snap.match} onChange={change} />
        )}
        {step !== "pieces" && shot && address && (
          <Frame
            address={address}
            corners={shot.corners}
            rows={rows}
            cols={cols}
            onCorners={(corners) => change({ [framed]: { ...shot, corners } })}
          />
        )}
        {step !== "pieces" && (
          <label class={address ? "button last" : "button chooser"}>
            <Icon name="picture" />
            {address ? "Another picture" : "Choose a picture"}
            <input
              type="file"
              accept="image/*"
              class="unseen"
              onChange={({ currentTarget: input }) => {
                take(input.files?.[0]);
                input.value = "";
              }}
            />
          </label>
        )}
        <Problem text={refusal ?? failure} />
        <div class="row controls">
          {step === "puzzle" ? (
            <Sides rows={rows} cols={cols} onSize={(rows, cols) => change({ rows, cols })} />
          ) : (
            <Button
              icon="back"
              label="Back"
              onClick={() => turnTo({ ...snap, step: step === "solved" ? "puzzle" : "solved" })}
            />
          )}
          <Button
            label="Cancel"
            onClick={() => go(before, puzzle && "Your picture was dropped.")}
          />
          <Button
            label={place.view === "play" ? lastLabel : labels[step]}
            isPrimary
            onClick={
              puzzle && addressOf(puzzle.id) && !isWaiting ? () => onward(puzzle) : undefined
            }
          />
        </div>
      </section>
    </div>
  );
}
