// Solve: a board's distance, what each move is worth, and a solution to step through.

import { useMemo, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { type Job, useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { useLine } from "../engine/line";
import { isExact, isQuick } from "../engine/reach";
import { after, goalIn, keyOf, type Obstacle, obstacle, readGoal, runs } from "../engine/rules";
import { same, shuffled, sizeOf, type Slide, slides, type Way } from "../engine/rules";
import { go, Link, stay } from "../navigation";
import { BoardField } from "../parts/field";
import { Button } from "../parts/icon";
import { Setup } from "../parts/setup";
import { MoveList, Transport } from "../parts/transport";
import { type Mark, Tray } from "../parts/tray";
import { Working } from "../parts/working";
import type { Place } from "../place";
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

  const open = (board: Board, goal: Board) => go({ view: "solve", goal, board, moves: "" });
  const jump = (made: number) => stay({ ...place, moves: whole.slice(0, made) });
  function slide(letters: string) {
    const earlier = moves.slice(0, -letters.length);
    const isUndo = same(after(start, earlier), after(board, letters));
    setPlaying(null);
    go({ ...place, moves: isUndo ? earlier : moves + letters });
  }

  return (
    <div class="split">
      <section class="verdict">
        <div role="status" aria-live={isPlaying ? "off" : "polite"}>
          {blocked ? (
            <Unsolvable obstacle={blocked} />
          ) : (
            <Verdict job={job} next={steps[moves.length]} />
          )}
        </div>
        {blocked?.reachable && (
          <Link
            class="button primary"
            to={{ ...place, goal: readGoal(blocked.reachable, sizeOf(goal)) }}
          >
            Solve it to the {GOAL_LABELS[blocked.reachable].toLowerCase()} goal
          </Link>
        )}
        <Working job={job} doing="Searching">
          {isExact(goal) && !place.approximate && (
            <button
              type="button"
              class="button"
              onClick={() => stay({ ...place, approximate: true })}
            >
              Settle for a short solution
            </button>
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
      </section>
      <div class="side">
        <section class="card" aria-label="The puzzle">
          <BoardField
            label="Board"
            board={board}
            onBoard={(board) => open(board, goalIn(sizeOf(board), goal))}
          />
          <div class="row">
            <Button
              icon="edit"
              label="Tap it in"
              onClick={() => go({ view: "solve", goal, board, moves: "", edit: "board" })}
            />
            <Button icon="shuffle" label="Shuffle" onClick={() => open(shuffled(goal), goal)} />
            {!blocked && !same(board, goal) && (
              <Link class="button" to={{ view: "play", goal, board, moves: "" }}>
                Play it
              </Link>
            )}
          </div>
          <Setup
            place={place}
            onGoal={(goal) => open(sizeOf(goal) === sizeOf(board) ? board : shuffled(goal), goal)}
          />
        </section>
        {steps.length > 0 && <MoveList steps={steps} made={moves.length} onJump={jump} />}
      </div>
    </div>
  );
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

function Verdict({ job: { value: line }, next }: { job: Job<Line | null>; next?: Slide }) {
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
  const isTelling = line.lowerBound > length / 2;
  return (
    <>
      <h2>
        {counted(length, "move")}{" "}
        <span class={line.optimal ? "tag" : "tag caution"}>
          {line.optimal ? "the fewest possible" : "approximate"}
        </span>
      </h2>
      {!line.optimal && (
        <p>
          This solution may not be the shortest.
          {isTelling && ` None has fewer than ${line.lowerBound}.`}
        </p>
      )}
      <p class="next">
        Next, <strong>slide {told(next)}</strong>
      </p>
    </>
  );
}

function Unsolvable({ obstacle: { reason } }: { obstacle: Obstacle }) {
  return (
    <>
      <h2 class="bad">Unsolvable</h2>
      <p>{reason}</p>
    </>
  );
}
