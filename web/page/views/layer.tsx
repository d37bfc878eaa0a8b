// Explore: some of the boards at one distance.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board, Stats } from "tilebase";

import { useJob } from "../engine/client";
import { useLine } from "../engine/line";
import { isTabled } from "../engine/reach";
import { after } from "../engine/rules";
import { Gallery } from "../parts/mini";
import { Working } from "../parts/working";
import { counted, percent } from "../words";

/** A board and a shortest solution of it. */
export interface Solved {
  board: Board;
  moves: string;
}

interface LayerProps {
  goal: Board;
  stats: Stats;
  distance: number;
  own?: Solved;
  /** The card comes into view whenever this grows. */
  picks: number;
}

const SHOWN = 6;
const SHOWN_IF_SEARCHED = 2;

/** Far boards are hard to find by searching, but a harder board's solution passes through one. */
function passedBy({ board, moves }: Solved, distance: number): Board[] {
  return distance > moves.length ? [] : [after(board, moves.slice(0, moves.length - distance))];
}

export function Layer({ goal, stats, distance, own, picks }: LayerProps) {
  const {
    counts,
    states,
    max,
    median,
    hardest: [hardest],
    meanError,
  } = stats;
  const isFar = distance > max || (!isTabled(goal) && distance >= median);
  const drawn = useJob(
    isFar ? null : ["boardsAt", goal, distance, isTabled(goal) ? SHOWN : SHOWN_IF_SEARCHED],
  );
  const isOwnFarther = own !== undefined && own.moves.length >= distance;
  // It is asked for at once, so as not to wait behind the search for the person's board.
  const line = useLine(!isTabled(goal) && hardest ? hardest : null, goal, false);
  const solved = hardest && line.value && { board: hardest, moves: line.value.moves };
  const harder = isOwnFarther ? own : solved;
  const boards = isFar ? harder && passedBy(harder, distance) : drawn.value;
  const job = isFar && !isOwnFarther ? line : drawn;

  const card = useRef<HTMLElement>(null);
  const shownAt = useRef(picks);
  useLayoutEffect(() => {
    if (shownAt.current === picks) return;
    card.current?.scrollIntoView({ block: "nearest" });
    // It grows when its boards come, and so is shown again then.
    if (job.state !== "working") shownAt.current = picks;
  }, [picks, job.state]);

  const [count = 0, isSample] = [counts[distance], meanError !== null];
  const share = `${counted(count, "board")}, ${percent(count, states)}`;
  const isNoneKnown = distance > max && !isOwnFarther;
  let note = "Pick a bar, then open a board.";
  if (isSample && count === 0) note = "Such boards exist, but the sample met none.";
  if (isNoneKnown) note = isSample ? "No board so far away was found." : "No board is so far away.";
  return (
    <section ref={card} class="card layer">
      <h3>
        At {counted(distance, "move")}{" "}
        <small>{!isSample ? share : count ? `${share} of the sample` : "none in the sample"}</small>
      </h3>
      <p class="note">{note}</p>
      {boards && <Gallery boards={boards} goal={goal} />}
      <Working job={job} doing="Finding a board" />
    </section>
  );
}
