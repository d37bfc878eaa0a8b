// The solutions that Solve has shown. They are kept in the place, so that stepping through one waits
// for nothing, and a reload does not change it. Any other board is a question for the guide.

import type { Line } from "../engine/jobs";
import { after, aimKey, lettersOf, slides } from "../engine/rules";
import type { Place } from "./place";

const KEPT = 8;

/** Row by row is a way to the whole goal. */
export const goesByRows = ({ byRows, only }: Place): boolean => byRows === true && !only;

/** What is left of a solution, if the moves made so far end with some of its whole moves. */
export function restShown(place: Place, mayBeLonger: boolean): Line | undefined {
  const { board, moves, metric, shown = [] } = place;
  for (const { aim, made, ...line } of shown) {
    const taken = moves.slice(made.length);
    const isOn = aim === aimKey(place) && moves.startsWith(made) && line.moves.startsWith(taken);
    const isOfKind = line.stages
      ? goesByRows(place)
      : !goesByRows(place) && (line.optimal || mayBeLonger);
    if (!isOn || !isOfKind) continue;
    const start = after(board, made);
    const count = slides(start, taken, metric).length;
    if (lettersOf(slides(start, line.moves, metric).slice(0, count)) !== taken) continue;
    return {
      ...line,
      moves: line.moves.slice(taken.length),
      length: line.length - count,
      lowerBound: line.lowerBound - count,
    };
  }
  return undefined;
}

/** The place, with a new solution of the board that it shows. */
export function withShown(place: Place, line: Line): Place {
  const newest = { ...line, aim: aimKey(place), made: place.moves };
  return { ...place, shown: [newest, ...(place.shown ?? [])].slice(0, KEPT) };
}

/** A move takes at most one off what was proved of an earlier board. */
export function provedIn(place: Place): number {
  const { proved, moves } = place;
  if (proved?.aim !== aimKey(place) || !moves.startsWith(proved.made)) return 0;
  return proved.lowerBound - (moves.length - proved.made.length);
}
