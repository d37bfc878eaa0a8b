// Solve: a board's distance, what each move is worth, and a solution to step through.

import { useMemo, useState } from "preact/hooks";

import { type Job, useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { isExact, isQuick } from "../engine/reach";
import { after, aimKey, aimOf, isPlain, keyOf, lettersOf } from "../engine/rules";
import { isSolvable, reachableFrom, readGoal, same, shuffled, sizeOf } from "../engine/rules";
import { type Slide, slides } from "../engine/rules";
import { showTop } from "../input";
import { BoardField } from "../parts/field";
import { Button } from "../parts/icon";
import { Link } from "../parts/link";
import { Mini } from "../parts/mini";
import { openEditor, Setup } from "../parts/setup";
import { MoveList, Transport } from "../parts/transport";
import { type Mark, Tray } from "../parts/tray";
import { Unsolvable } from "../parts/unsolvable";
import { Working } from "../parts/working";
import { pictureIn } from "../picture/album";
import { editorOf, lookAlike, withBoard, withGoal } from "../state/changes";
import type { Place } from "../state/place";
import { goesByRows, provedIn, restShown, withShown } from "../state/shown";
import { go, replace, stay } from "../state/store";
import { counted, GOAL_LABELS, unitOf } from "../words";
import { openPicture, PictureControls } from "./picture/controls";
import { RowByRow } from "./rows";
import { Verdict } from "./verdict";

/** A short solution with no more than this left is soon proved to be the shortest, if it is. */
const NEAR = 20;

export function Solve({ place }: { place: Place }) {
  const { goal, board: start, moves, metric } = place;
  const [board, unit] = [after(start, moves), unitOf(place)];
  const blocked = !isSolvable(board, place);
  const [byRows, picture] = [goesByRows(place), pictureIn(place)];
  const isSlow = !isPlain(place) && !isQuick(place);
  const mayBeLonger = !isExact(place) || (byRows ? !isQuick(place) : (place.approximate ?? isSlow));
  const rest = restShown(place, mayBeLonger);
  const rows = useJob(
    byRows && !blocked && !rest ? ["byRows", { goal, metric }, lookAlike(board, place)] : null,
  );
  const isToProve = rest?.optimal === false && rest.length <= NEAR;
  const best = useJob(
    !blocked && (!rest || byRows || isToProve) ? ["solve", place, start, moves, mayBeLonger] : null,
  );
  const job = byRows ? rows : rest ? undefined : best;
  const line = rest ?? job?.value;
  const isWeighed = line?.optimal === true && !isSlow && !picture;
  const worths = useJob(isWeighed ? ["worths", place, board, line.length] : null);

  const ahead = line?.moves ?? "";
  const [steps, made] = useMemo(() => {
    const past = slides(start, moves, metric);
    return [past.concat(slides(after(start, moves), ahead, metric)), past.length] as const;
  }, [start, moves, ahead, metric]);
  // Playback belongs to one solution, and so ends when the person turns to any other.
  const [playing, setPlaying] = useState<string | null>(null);
  const solution = keyOf(start) + aimKey(place) + moves + ahead;
  const isPlaying = playing === solution && ahead !== "";
  if (playing !== null && !isPlaying) setPlaying(null);

  const moved = (moves: string) => ({
    ...(job?.value ? withShown(place, job.value) : place),
    moves,
  });
  const jump = (made: number) => stay(moved(lettersOf(steps.slice(0, made))));
  function slide(letters: string) {
    const earlier = moves.slice(0, -letters.length);
    // A short solution may go back a move, and then on by a better way than was shown there.
    const isFollowing = line?.optimal === false && ahead.startsWith(letters);
    const isUndo = !isFollowing && same(after(start, earlier), after(board, letters));
    setPlaying(null);
    go(moved(isUndo ? earlier : moves + letters));
  }

  function shuffle() {
    replace(withBoard(place, shuffled(goal)));
    showTop();
  }

  function mend() {
    go({ ...editorOf({ ...place, unfinished: undefined }, "board"), picked: 0 });
    showTop();
  }

  const bounds = [line?.lowerBound ?? 1, best.value?.lowerBound ?? boundOf(best), provedIn(place)];
  const lowerBound = Math.max(1, ...bounds);
  const settle = () =>
    go({ ...place, approximate: true, proved: { aim: aimKey(place), made: moves, lowerBound } });
  const search =
    job?.progress?.task === "searching" ? { ...job.progress, lowerBound } : job?.progress;
  const otherGoal = blocked && !picture ? reachableFrom(board) : undefined;
  const reachable = otherGoal && readGoal(otherGoal, sizeOf(goal));

  return (
    <div class="split solve">
      <section class="verdict">
        <div role="status" aria-live={isPlaying ? "off" : "polite"}>
          {blocked ? (
            <Unsolvable />
          ) : (
            <Verdict aim={place} line={line} lowerBound={lowerBound} next={steps[made]} />
          )}
        </div>
        {blocked && <Button icon="edit" label="Swap two tiles" isPrimary onClick={mend} />}
        {otherGoal && reachable && (
          <Link class="offer" to={withGoal(place, reachable)} by={go}>
            <Mini board={reachable} />
            <span class="button">Or aim for the {GOAL_LABELS[otherGoal].toLowerCase()} goal</span>
          </Link>
        )}
        {job && (
          <Working
            job={{ ...job, progress: search }}
            doing="Searching"
            unit={byRows ? undefined : unit}
          >
            {!mayBeLonger && !byRows && (
              <Button label="Settle for a short solution" onClick={settle} />
            )}
          </Working>
        )}
      </section>
      <section class="stage">
        <Tray
          board={board}
          aim={place}
          marks={line ? marksOf(unit, line, steps[made], worths.value) : {}}
          picture={picture}
          hidesNumbers={place.hidesNumbers}
          upcoming={picture ? steps.slice(made) : undefined}
          onSlide={slide}
        />
        <Transport
          made={made}
          length={steps.length}
          isPlaying={isPlaying}
          onPlaying={(is) => setPlaying(is ? solution : null)}
          pause={place.pause}
          onPause={(pause) => stay({ ...place, pause })}
          onJump={jump}
        />
        {!place.isOwn && (
          <div class="row tight for-phones">
            <Button icon="edit" label="Enter your own" onClick={() => openEditor(place, "board")} />
            <Button icon="picture" label="Picture" onClick={() => openPicture(place)} />
          </div>
        )}
        <p class="note">
          {ahead &&
            !isWeighed &&
            (picture ? "Slide the marked tiles in turn." : "The marked tile is the next to slide.")}
          {isWeighed &&
            `Each tile ${metric ? "in line with" : "beside"} the blank shows the ${unit}s that are left if you slide it.`}
          <span class="for-keys">
            {" "}
            The arrow keys slide, <kbd>Space</kbd> steps on and <kbd>Backspace</kbd> steps back.
          </span>
        </p>
        {!isQuick(place) && <Working job={worths} doing="Weighing the other moves" />}
        {line && line.length > lowerBound && !line.optimal && !byRows && isExact(place) && (
          <Button
            label="Search for the fewest"
            onClick={() => go({ ...place, approximate: false })}
          />
        )}
      </section>
      <div class="side">
        <section class="card" aria-label="The puzzle">
          <BoardField place={place} onFocus={() => setPlaying(null)} />
          <div class="row">
            <Button icon="edit" label="Tap it in" onClick={() => openEditor(place, "board")} />
            <Button icon="shuffle" label="Shuffle" onClick={shuffle} />
            {!blocked && line?.length !== 0 && (
              <Link
                class="button"
                to={{ view: "play", ...aimOf(place), picture: place.picture, board, moves: "" }}
              >
                Play it
              </Link>
            )}
          </div>
          <PictureControls place={place} label="From a picture" />
          <Setup place={place} />
        </section>
        {steps.length > 0 && <MoveList steps={steps} unit={unit} made={made} onJump={jump} />}
        {!blocked && !place.only && <RowByRow place={place} line={line} best={best.value} />}
      </div>
    </div>
  );
}

function boundOf({ progress }: Job<unknown>): number {
  return progress?.task === "searching" ? progress.lowerBound : 0;
}

/** Until every move has been weighed, only the next one is marked. */
function marksOf(unit: string, line: Line, next?: Slide, worths?: Record<string, number | null>) {
  const marks: Record<string, Mark> = {};
  const known = worths ?? (next ? { [next.letters]: line.length - 1 } : {});
  for (const [letters, left] of Object.entries(known)) {
    if (left === null) continue;
    const isBest = left < line.length;
    const meaning = `leaves ${line.optimal ? "" : "at most "}${counted(left, unit)}`;
    marks[letters] = {
      isBest,
      text: line.optimal ? String(left) : "",
      meaning: isBest && line.optimal ? `${meaning}, best` : meaning,
    };
  }
  return marks;
}
