// A finished game against the fewest moves, and where each move was wasted.

import { useMemo } from "preact/hooks";
import type { Board, Grade } from "tilebase";

import type { Job } from "../engine/client";
import { type Aim, aimOf, isPlain, keyOf, lettersOf, path, slides } from "../engine/rules";
import { Link } from "../parts/link";
import { Mini } from "../parts/mini";
import type { Place } from "../state/place";
import { capital, counted, sentence, targetOf, told, unitOf } from "../words";

export function Score({ aim, grade, hints }: { aim: Aim; grade: Grade; hints: number }) {
  const { verdict, distance, reason } = grade;
  const part = aim.only ? ` for ${targetOf(aim)}` : "";
  return (
    <p class="next">
      {verdict === "optimal" && `Perfect: that is the fewest possible${part}.`}
      {verdict !== "optimal" &&
        (distance === null ? sentence(reason) : `The fewest${part} is ${distance}.`)}
      {hints ? ` You took ${counted(hints, "hint")}.` : ""}
    </p>
  );
}

/** The first move of each stretch that ends on the board where it began, and all their moves. */
function detours(boards: Board[]): { firsts: number[]; wasted: number } {
  // Going back from the end marks a slip, and not the good move that it took back.
  const firstVisits = new Map(boards.map((board, made) => [keyOf(board), made] as const).reverse());
  const found = { firsts: [] as number[], wasted: 0 };
  for (let made = boards.length - 1; made > 0; made--) {
    const first = firstVisits.get(keyOf(boards[made] ?? [])) ?? made;
    if (first < made) found.firsts.unshift(first + 1);
    found.wasted += made - first;
    made = first;
  }
  return found;
}

export function Review({ place, job }: { place: Place; job: Job<Grade> }) {
  const { board, moves, metric } = place;
  const [boards, steps] = useMemo(
    () => [path(board, moves, metric), slides(board, moves, metric)],
    [board, moves, metric],
  );
  const unit = unitOf(place);
  const { distances, mistakes, shortestKnown } = job.value ?? {};
  if (job.state === "working" || mistakes?.length === 0) return null;
  const { firsts, wasted: looped } = detours(boards);
  const wasted = Math.max(looped, steps.length - (shortestKnown ?? steps.length));
  return (
    <section class="card review">
      {mistakes ? (
        <>
          <h3>
            {counted(mistakes.length, unit)} led {isPlain(place) ? "away from" : "no nearer"}{" "}
            {targetOf(place)}
          </h3>
          <p class="note">
            {isPlain(place) && "Each cost two: one away and one back. "}Open one to see a better{" "}
            {unit}.
          </p>
          {distances && <Journey distances={distances} mistakes={mistakes} />}
        </>
      ) : (
        <>
          <h3>
            {wasted
              ? `At least ${wasted} ${unit}s were wasted`
              : `No ${unit} is proved to be wasted`}
          </h3>
          <p class="note">
            {looped
              ? "Each of these began a way back to the same board."
              : "No board came up twice."}{" "}
            To judge every move takes exact distances, and those take too long to find here.
          </p>
        </>
      )}
      <ul class="gallery" aria-label="Wasted moves">
        {(mistakes ?? firsts).map((number) => {
          const [before, step] = [boards[number - 1], steps[number - 1]];
          const made = lettersOf(steps.slice(0, number - 1));
          const to: Place = { view: "solve", ...aimOf(place), board, moves: made };
          if (!before || !step) return null;
          return (
            <li key={number}>
              <Link to={to} label={`${capital(unit)} ${number}: ${told(step)}`}>
                <Mini board={before} marked={step.tile} />
                <b>
                  {capital(unit)} {number}
                </b>{" "}
                {told(step)}
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** The distance after each move, as a bar. Those that did not fall are marked. */
function Journey({ distances, mistakes }: { distances: number[]; mistakes: number[] }) {
  const peak = Math.max(...distances);
  return (
    <figure class="journey">
      <div
        role="img"
        aria-label={`The distance went from ${distances[0] ?? 0} to 0, and was ${peak} at most`}
      >
        {distances.map((distance, made) => (
          <span
            key={made}
            class={mistakes.includes(made) ? "wasted" : undefined}
            title={`After ${made}: ${distance} to go`}
            style={{ height: `${(100 * distance) / peak}%` }}
          />
        ))}
      </div>
      <figcaption class="note">The distance left, as the game went on</figcaption>
    </figure>
  );
}
