// Worksheet: boards of rising difficulty to print, and their key on a page of its own.

import type { Board } from "tilebase";

import { useJob } from "../engine/client";
import type { Exercise } from "../engine/jobs";
import { colsOf, randomSeed, shuffled, sizeOf, slides } from "../engine/rules";
import { go, stay } from "../navigation";
import { NumberField } from "../parts/field";
import { Button } from "../parts/icon";
import { Mini } from "../parts/mini";
import { Setup } from "../parts/setup";
import { Working } from "../parts/working";
import { NUMBERS, type Place } from "../place";
import { counted, told } from "../words";

export function Worksheet({ place }: { place: Place }) {
  const { goal, seed = 1, count = 9 } = place;
  const reach = useJob(["farthest", goal]);
  const farthest = reach.value;
  const { from = 2, to = Math.max(from, Math.min(10, farthest ?? 10)) } = place;
  const [least, most] = [Math.min(from, to), Math.max(from, to)];
  const job = useJob(farthest ? ["worksheet", goal, count, least, most, seed] : null);
  const exercises = job.value;
  const distances = [1, farthest ?? NUMBERS.to[1]] as const;
  const set = (change: Partial<Place>) => stay({ ...place, ...change });

  function onGoal(goal: Board) {
    const board = sizeOf(goal) === sizeOf(place.board) ? place.board : shuffled(goal);
    go({ view: "worksheet", goal, board, moves: "", seed: place.seed, count: place.count });
  }

  const label = `${sizeOf(goal).replace("x", "×")} · ${least} to ${most} moves · seed ${seed}`;
  return (
    <div class="worksheet">
      <section class="card settings" aria-label="Settings">
        <Setup place={place} onGoal={onGoal} />
        <div class="pairs">
          <NumberField
            label="Easiest, in moves"
            value={least}
            range={distances}
            onValue={(from) => set({ from, to: Math.max(from, most) })}
          />
          <NumberField
            label="Hardest, in moves"
            value={most}
            range={distances}
            onValue={(to) => set({ to, from: Math.min(least, to) })}
          />
          <NumberField
            label="Puzzles"
            value={count}
            range={NUMBERS.count}
            onValue={(count) => set({ count })}
          />
          <NumberField
            label="Seed"
            value={seed}
            range={NUMBERS.seed}
            onValue={(seed) => set({ seed })}
          />
        </div>
        <p class="note">The same settings and seed always give the same sheet.</p>
        <div class="row">
          <Button icon="print" label="Print" isPrimary onClick={exercises && (() => print())} />
          <Button
            icon="shuffle"
            label="Other boards"
            onClick={() => go({ ...place, seed: randomSeed() })}
          />
        </div>
        <Working job={farthest ? job : reach} doing="Drawing boards" />
        {exercises && exercises.length < count && (
          <p class="problem" role="status">
            Some of those distances have too few boards, so the sheet has {exercises.length}.
          </p>
        )}
      </section>
      {exercises && (
        <div class="papers">
          <Sheet goal={goal} exercises={exercises} label={label} />
          <Key exercises={exercises} label={label} />
        </div>
      )}
    </div>
  );
}

function Sheet({ goal, exercises, label }: { goal: Board; exercises: Exercise[]; label: string }) {
  return (
    <section class={colsOf(goal) > 6 ? "paper wide" : "paper"} aria-label="The sheet">
      <header>
        <div>
          <h2>Sliding puzzles</h2>
          <p>
            Slide one tile at a time into the empty cell, until the board looks like the goal. Write
            down the tiles that you slide. Can you do it in the fewest moves?
          </p>
          <p class="name">Name</p>
        </div>
        <figure>
          <Mini board={goal} />
          <figcaption>Goal</figcaption>
        </figure>
      </header>
      <ol class="exercises">
        {exercises.map(({ board, moves }, at) => (
          <li key={at}>
            <p>
              <b>{at + 1}</b> {counted(moves.length, "move")}
            </p>
            <Mini board={board} />
            <span class="blanks" aria-hidden="true">
              {Array.from(moves, (_, move) => (
                <span key={move} />
              ))}
            </span>
          </li>
        ))}
      </ol>
      <footer>tilebase · {label}</footer>
    </section>
  );
}

function Key({ exercises, label }: { exercises: Exercise[]; label: string }) {
  return (
    <section class="paper key" aria-label="Key">
      <h2>Key</h2>
      <p>One shortest solution of each puzzle. Any other that is as short is right too.</p>
      <ol>
        {exercises.map(({ board, moves }, at) => (
          <li key={at}>
            <b>{at + 1}</b>
            <span>{counted(moves.length, "move")}</span>
            <span>
              {slides(board, moves)
                .map((slide) => told(slide).replace(" ", "\u00a0"))
                .join(", ")}
            </span>
          </li>
        ))}
      </ol>
      <footer>tilebase · {label}</footer>
    </section>
  );
}
