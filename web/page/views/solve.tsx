// Solve: a board's distance, what each move is worth, and a solution to step through.

import { useMemo, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { type Job, useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { useLine } from "../engine/line";
import { isExact, isQuick } from "../engine/reach";
import { after, keyOf, obstacle, readGoal, runs, same, shuffled, sizeOf } from "../engine/rules";
import { type Slide, slides, type Way } from "../engine/rules";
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
import { withBoard, withGoal } from "../state/changes";
import type { Place } from "../state/place";
import { go, replace, stay } from "../state/store";
import { counted, GOAL_LABELS, told } from "../words";

export function Solve({ place }: { place: Place }) {
  const { goal, board: start, moves } = place;
  const board = useMemo(() => after(start, moves), [start, moves]);
  const blocked = useMemo(() => obstacle(board, goal), [board, goal]);
  const job = useLine(blocked ? null : board, goal, place.approximate === true || !isExact(goal));
  const line = job.value;
  const hints = useJob(line?.optimal && line.moves ? ["hints", goal, board] : null);

  const whole = moves + (line?.moves ?? "");
  const steps = useMemo(() => slides(start, whole), [start, whole]);
  // Playback belongs to one solution, and so ends when the person turns to any other.
  const [playing, setPlaying] = useState<string | null>(null);
  const solution = keyOf(start) + keyOf(goal) + whole;
  const isPlaying = playing === solution && moves !== whole;
  if (playing !== null && !isPlaying) setPlaying(null);

  const jump = (made: number) => stay({ ...place, moves: whole.slice(0, made) });
  function slide(letters: string) {
    const earlier = moves.slice(0, -letters.length);
    const isUndo = same(after(start, earlier), after(board, letters));
    setPlaying(null);
    go({ ...place, moves: isUndo ? earlier : moves + letters });
  }

  function shuffle() {
    replace(withBoard(place, shuffled(goal)));
    showTop();
  }

  const lowerBound = Math.max(boundOf(job), provedIn(place));
  const settle = () => go({ ...place, approximate: true, proved: { moves, lowerBound } });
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
            <Verdict line={line} lowerBound={lowerBound} next={steps[moves.length]} />
          )}
        </div>
        {blocked?.reachable && reachable && (
          <Link class="offer" to={withGoal(place, reachable)} by={go}>
            <Mini board={reachable} />
            <span class="button">
              Solve it to the {GOAL_LABELS[blocked.reachable].toLowerCase()} goal
            </span>
          </Link>
        )}
        <Working job={{ ...job, progress: search }} doing="Searching">
          {isExact(goal) && !place.approximate && (
            <Button label="Settle for a short solution" onClick={settle} />
          )}
        </Working>
      </section>
      <section class="stage">
        <Tray
          board={board}
          goal={goal}
          marks={line ? marksOf(board, line, hints.value) : {}}
          onSlide={slide}
        />
        <Transport
          made={moves.length}
          length={whole.length}
          isPlaying={isPlaying}
          onPlaying={(is) => setPlaying(is ? solution : null)}
          pause={place.pause}
          onPause={(pause) => stay({ ...place, pause })}
          onJump={jump}
        />
        <p class="note">
          {line?.optimal === false && "The marked tile is the next to slide."}
          {line?.optimal &&
            "Each tile beside the blank shows the moves that are left if you slide it."}
          <span class="for-keys">
            {" "}
            The arrow keys slide, <kbd>Space</kbd> steps on and <kbd>Backspace</kbd> steps back.
          </span>
        </p>
        {!isQuick(goal) && <Working job={hints} doing="Weighing the other moves" />}
        {place.approximate && isExact(goal) && (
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
            {!blocked && !same(board, goal) && (
              <Link class="button" to={{ view: "play", goal, board, moves: "" }}>
                Play it
              </Link>
            )}
          </div>
          <Setup place={place} />
        </section>
        {steps.length > 0 && <MoveList steps={steps} made={moves.length} onJump={jump} />}
      </div>
    </div>
  );
}

function boundOf({ value, progress }: Job<Line | null>): number {
  return value?.lowerBound ?? (progress?.task === "searching" ? progress.lowerBound : 0);
}

/** A move takes at most one off what was proved of an earlier board. */
function provedIn({ proved, moves }: Place): number {
  if (!proved || !moves.startsWith(proved.moves)) return 0;
  return proved.lowerBound - (moves.length - proved.moves.length);
}

/** Every move changes the distance by one, so knowing which are best gives each its value. */
function marksOf(board: Board, line: Line, hints?: string[] | null): Partial<Record<Way, Mark>> {
  const marks: Partial<Record<Way, Mark>> = {};
  for (const [{ letter }] of runs(board)) {
    const isBest = line.moves.startsWith(letter) || (hints?.includes(letter) ?? false);
    if (!isBest && !hints && line.moves) continue;
    const left = line.moves.length + (isBest ? -1 : 1);
    const meaning = `leaves ${line.optimal ? "" : "at most "}${counted(left, "move")}`;
    marks[letter] = {
      isBest,
      text: line.optimal ? String(left) : "",
      meaning: isBest && line.optimal ? `${meaning}, best` : meaning,
    };
  }
  return marks;
}

interface VerdictProps {
  line?: Line | null;
  lowerBound: number;
  next?: Slide;
}

function Verdict({ line, lowerBound, next }: VerdictProps) {
  if (!line) return <h2 class="pending">No answer yet</h2>;
  if (!next) {
    return (
      <>
        <h2 class="good">Solved</h2>
        <p>This is the goal.</p>
      </>
    );
  }
  const length = line.moves.length;
  const isTelling = lowerBound > length / 2;
  return (
    <>
      <h2>
        {counted(length, "move")}{" "}
        <span class={line.optimal ? "tag" : "tag caution"}>
          {line.optimal ? "the fewest possible" : "approximate"}
        </span>
      </h2>
      <p class="next">
        Next, <strong>slide {told(next)}</strong>
      </p>
      {!line.optimal && (
        <p class="caveat">
          It may not be the shortest.{isTelling && ` None has fewer than ${lowerBound}.`}
        </p>
      )}
    </>
  );
}
