// A finished game against the fewest moves, and where each move was wasted.

import { useMemo } from "preact/hooks";
import type { Grade } from "tilebase";

import { path, slides } from "../engine/rules";
import { Link } from "../navigation";
import { Mini } from "../parts/mini";
import type { Place } from "../place";
import { counted, sentence, told } from "../words";

export function Score({ grade, hints }: { grade: Grade; hints: number }) {
  const { verdict, distance, reason } = grade;
  return (
    <p class="next">
      {verdict === "optimal" && "Perfect: that is the fewest possible."}
      {verdict !== "optimal" &&
        (distance === null ? sentence(reason) : `The fewest is ${distance}.`)}
      {hints ? ` You took ${counted(hints, "hint")}.` : ""}
    </p>
  );
}

export function Review({ place: { goal, board, moves }, grade }: { place: Place; grade: Grade }) {
  const [boards, steps] = useMemo(() => [path(board, moves), slides(board, moves)], [board, moves]);
  const { distances, mistakes } = grade;
  if (!mistakes?.length) return null;
  return (
    <section class="card review">
      <h3>{counted(mistakes.length, "move")} led away from the goal</h3>
      <p class="note">Each cost two: one away and one back. Open one to see a better move.</p>
      {distances && <Journey distances={distances} mistakes={mistakes} />}
      <ul class="gallery" aria-label="Wasted moves">
        {mistakes.map((number) => {
          const [before, step] = [boards[number - 1], steps[number - 1]];
          const to: Place = { view: "solve", goal, board, moves: moves.slice(0, number - 1) };
          if (!before || !step) return null;
          return (
            <li key={number}>
              <Link to={to} label={`Move ${number}: ${told(step)}`}>
                <Mini board={before} marked={step.tile} />
                <b>Move {number}</b> {told(step)}
              </Link>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

/** The distance after each move, as a bar. Those that rose are marked. */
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
            title={`After move ${made}: ${distance} to go`}
            style={{ height: `${(100 * distance) / peak}%` }}
          />
        ))}
      </div>
      <figcaption class="note">The distance to the goal, move by move</figcaption>
    </figure>
  );
}
