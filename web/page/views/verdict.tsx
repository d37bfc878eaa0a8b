// Solve's answer: how many moves, what is proved of that, and the next move.

import type { Line } from "../engine/jobs";
import type { Aim, Slide } from "../engine/rules";
import { capital, counted, targetOf, told, unitOf } from "../words";
import { rowsOf, stageNow } from "./rows";

interface VerdictProps {
  aim: Aim;
  line?: Line | null;
  lowerBound: number;
  next?: Slide;
}

export function Verdict({ aim, line, lowerBound, next }: VerdictProps) {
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
  const [isFewest, isTelling] = [line.optimal || lowerBound >= length, lowerBound > length / 2];
  const [kind, stage] = [line.stages ? "row by row" : "approximate", stageNow(line)];
  const part = aim.only ? targetOf(aim) : stage && rowsOf(stage, aim.goal);
  return (
    <>
      <h2>
        {counted(length, unitOf(aim))}{" "}
        <span class={isFewest ? "tag" : "tag caution"}>
          {isFewest ? "the fewest possible" : kind}
        </span>
      </h2>
      <p class="next">
        {part ? `For ${part}` : "Next"}, <strong>slide {told(next)}</strong>
      </p>
      {!isFewest && (
        <p class="caveat">
          It may not be the shortest.{isTelling && ` None has fewer than ${lowerBound}.`}
        </p>
      )}
    </>
  );
}
