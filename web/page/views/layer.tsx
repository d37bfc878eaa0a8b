// Explore: some of the boards at one distance.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board, Stats } from "tilebase";

import { useJob } from "../engine/client";
import type { Line } from "../engine/jobs";
import { isTabled } from "../engine/reach";
import { type Aim, path } from "../engine/rules";
import { Gallery } from "../parts/mini";
import { Working } from "../parts/working";
import { counted, percent, unitOf } from "../words";

/** A board and a shortest solution of it. */
export interface Solved extends Line {
  board: Board;
}

interface LayerProps {
  aim: Aim;
  stats: Stats;
  distance: number;
  own?: Solved;
  /** The card comes into view whenever this grows. */
  picks: number;
}

const SHOWN = 6;
const SHOWN_IF_SEARCHED = 2;

/** Far boards are hard to find by searching, but a harder board's solution passes through one. */
function passedBy({ board, moves, length }: Solved, distance: number, { metric }: Aim): Board[] {
  return path(board, moves, metric).filter((_, made) => made === length - distance);
}

export function Layer({ aim, stats, distance, own, picks }: LayerProps) {
  const { counts, states, max, median, meanError } = stats;
  const [hardest] = stats.hardest;
  const isFar = distance > max || (!isTabled(aim) && distance >= median);
  const drawn = useJob(
    isFar ? null : ["boardsAt", aim, distance, isTabled(aim) ? SHOWN : SHOWN_IF_SEARCHED],
  );
  const isOwnFarther = own !== undefined && own.length >= distance;
  // It is asked for at once, so as not to wait behind the search for the person's board.
  const line = useJob(!isTabled(aim) && hardest ? ["solve", aim, hardest, "", false] : null);
  const solved = hardest && line.value && { board: hardest, ...line.value };
  const harder = isOwnFarther ? own : solved;
  const boards = isFar ? harder && passedBy(harder, distance, aim) : drawn.value;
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
        At {counted(distance, unitOf(aim))}{" "}
        <small>{!isSample ? share : count ? `${share} of the sample` : "none in the sample"}</small>
      </h3>
      <p class="note">{note}</p>
      {boards && <Gallery boards={boards} aim={aim} />}
      <Working job={job} doing="Finding a board" />
    </section>
  );
}
