// Solve: the choice of going row by row, each stage of that, and what it costs.

import type { Board } from "tilebase";

import type { Line, RowStage } from "../engine/jobs";
import { showTop } from "../input";
import type { Place } from "../state/place";
import { go } from "../state/store";
import { capital, counted, unitOf } from "../words";

/** The stage that the next move belongs to. */
export const stageNow = ({ stages, moves }: Line) =>
  stages?.find(({ later }) => later < moves.length);

/** `row 1` or `rows 3 and 4`. */
export function rowsOf({ tiles }: RowStage, goal: Board): string {
  const rows = goal.flatMap((row, at) =>
    row.some((it) => it && tiles.includes(it)) ? at + 1 : [],
  );
  return `${rows.length > 1 ? "rows" : "row"} ${rows.join(" and ")}`;
}

interface RowByRowProps {
  place: Place;
  line?: Line | null;
  /** The solution that does not go by rows. */
  best?: Line | null;
}

export function RowByRow({ place, line, best }: RowByRowProps) {
  const unit = unitOf(place);
  function choose(byRows: boolean) {
    go({ ...place, byRows });
    showTop();
  }
  return (
    <section class="card" aria-label="The kind of solution">
      <label class="check">
        <input
          type="checkbox"
          checked={place.byRows ?? false}
          onChange={(event) => choose(event.currentTarget.checked)}
        />
        Row by row, as people solve it
      </label>
      {line?.stages && (
        <ol class="stages">
          {line.stages.map((stage) => (
            <li key={stage.tiles[0]} aria-current={stage === stageNow(line) ? "step" : undefined}>
              <span>{capital(rowsOf(stage, place.goal))}</span> {counted(stage.length, unit)}
            </li>
          ))}
        </ol>
      )}
      {line?.stages && <p class="note">The rows nearest the goal’s blank come last.</p>}
      {line?.stages && best && line.length > best.length && (
        <p class="note">
          From here that is {best.optimal ? "" : "at least "}
          {counted(line.length - best.length, unit)} more than the fewest.
        </p>
      )}
    </section>
  );
}
