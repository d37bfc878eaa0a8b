// Solve: a board's distance, what each move is worth, and a solution to step through.

import { useMemo, useState } from "preact/hooks";

import { type Job, useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { isExact, isQuick } from "../engine/reach";
import { after, type Aim, aimKey, aimOf, isPlain, keyOf, lettersOf } from "../engine/rules";
import { obstacle, readGoal, same, shuffled, sizeOf, type Slide, slides } from "../engine/rules";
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
import { editorOf, withBoard, withGoal } from "../state/changes";
import type { Place } from "../state/place";
import { provedIn, restShown, withShown } from "../state/shown";
import { go, replace, stay } from "../state/store";
import { capital, counted, GOAL_LABELS, targetOf, told, unitOf } from "../words";

export function Solve({ place }: { place: Place }) {
  const { goal, board: start, moves, metric } = place;
  const [board, unit] = [after(start, moves), unitOf(place)];
  const blocked = obstacle(board, place);
  const isSlow = !isPlain(place) && !isQuick(place);
  const mayBeLonger = !isExact(place) || (place.approximate ?? isSlow);
  const rest = restShown(place, mayBeLonger);
  const job = useJob(blocked || rest ? null : ["solve", place, start, moves, mayBeLonger]);
  const line = rest ?? job.value;
  const isWeighed = line?.optimal === true && !isSlow;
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
    ...(job.value ? withShown(place, job.value) : place),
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

  const lowerBound = Math.max(line?.lowerBound ?? boundOf(job), provedIn(place));
  const settle = () =>
    go({ ...place, approximate: true, proved: { aim: aimKey(place), made: moves, lowerBound } });
  const search =
    job.progress?.task === "searching" ? { ...job.progress, lowerBound } : job.progress;
  const reachable = blocked?.reachable && readGoal(blocked.reachable, sizeOf(goal));

  return (
    <div class="split">
      <section class="verdict">
        <div role="status" aria-live={isPlaying ? "off" : "polite"}>
          {blocked ? (
            <Unsolvable />
          ) : (
            <Verdict aim={place} line={line} lowerBound={lowerBound} next={steps[made]} />
          )}
        </div>
        {blocked && <Button icon="edit" label="Swap two tiles" isPrimary onClick={mend} />}
        {blocked?.reachable && reachable && (
          <Link class="offer" to={withGoal(place, reachable)} by={go}>
            <Mini board={reachable} />
            <span class="button">
              Or aim for the {GOAL_LABELS[blocked.reachable].toLowerCase()} goal
            </span>
          </Link>
        )}
        <Working job={{ ...job, progress: search }} doing="Searching" unit={unit}>
          {!mayBeLonger && <Button label="Settle for a short solution" onClick={settle} />}
        </Working>
      </section>
      <section class="stage">
        <Tray
          board={board}
          aim={place}
          marks={line ? marksOf(unit, line, steps[made], worths.value) : {}}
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
          <div class="for-phones">
            <Button icon="edit" label="Enter your own" onClick={() => openEditor(place, "board")} />
          </div>
        )}
        <p class="note">
          {line && !isWeighed && "The marked tile is the next to slide."}
          {isWeighed &&
            `Each tile ${metric ? "in line with" : "beside"} the blank shows the ${unit}s that are left if you slide it.`}
          <span class="for-keys">
            {" "}
            The arrow keys slide, <kbd>Space</kbd> steps on and <kbd>Backspace</kbd> steps back.
          </span>
        </p>
        {!isQuick(place) && <Working job={worths} doing="Weighing the other moves" />}
        {line?.optimal === false && ahead && isExact(place) && (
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
              <Link class="button" to={{ view: "play", ...aimOf(place), board, moves: "" }}>
                Play it
              </Link>
            )}
          </div>
          <Setup place={place} />
        </section>
        {steps.length > 0 && <MoveList steps={steps} unit={unit} made={made} onJump={jump} />}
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

interface VerdictProps {
  aim: Aim;
  line?: Line | null;
  lowerBound: number;
  next?: Slide;
}

function Verdict({ aim, line, lowerBound, next }: VerdictProps) {
  if (!line) return <h2 class="pending">No answer yet</h2>;
  if (!next) {
    return (
      <>
        <h2 class="good">Solved</h2>
        <p>{aim.only ? `${capital(targetOf(aim))} is in place.` : "This is the goal."}</p>
      </>
    );
  }
  const { length } = line;
  const isTelling = lowerBound > length / 2;
  return (
    <>
      <h2>
        {counted(length, unitOf(aim))}{" "}
        <span class={line.optimal ? "tag" : "tag caution"}>
          {line.optimal ? "the fewest possible" : "approximate"}
        </span>
      </h2>
      <p class="next">
        {aim.only ? `For ${targetOf(aim)}` : "Next"}, <strong>slide {told(next)}</strong>
      </p>
      {!line.optimal && (
        <p class="caveat">
          It may not be the shortest.{isTelling && ` None has fewer than ${lowerBound}.`}
        </p>
      )}
    </>
  );
}
