// The puzzle's pieces as they will lie once it is solved. Tapping two swaps them.

import { useLayoutEffect, useState } from "preact/hooks";

import { isSolvable } from "../../engine/rules";
import { Button } from "../../parts/icon";
import { pieceStyle } from "../../parts/tray";
import { toAddress } from "../../picture/album";
import type { Match } from "../../picture/match";
import { arranged, puzzleOf } from "../../picture/puzzle";
import type { Shot, Snap } from "../../state/place";
import { counted } from "../../words";

interface PiecesProps {
  snap: Snap;
  shot: Shot;
  match: Match;
  onChange: (change: Partial<Snap>) => void;
}

/** Whether the puzzle would be solved as it lies, as it is until its pieces have been arranged. */
export const isUnchanged = ({ pieces }: Match) => pieces.every((cell, home) => cell === home);

export function adviceOn({ picked, solved, cols }: Snap, match: Match): [string, string] {
  if (picked === "gap") return ["Tap the gap", "That is the cell with no piece in it."];
  if (picked !== undefined) return ["Swap it with which?", "Tap another piece, or the gap."];
  const { board, ...aim } = puzzleOf(match, cols);
  const doubts = `Look at the ${counted(match.doubtful.length, "piece")} with a question mark.`;
  if (!solved || isUnchanged(match))
    return ["Make the picture", "Tap two pieces to swap them, until it looks right."];
  if (match.doubtful.length > 0) return ["Is this right?", `${doubts} Tap two to swap them.`];
  if (isSolvable(board, aim)) return ["Is this right?", "If not, tap two pieces to swap them."];
  return ["Is this right?", "No moves lead here, so two pieces may be swapped. Tap them."];
}

export function Pieces({ snap, shot, match, onChange }: PiecesProps) {
  const { rows, cols, picked } = snap;
  const { pieces, gap, doubtful } = match;
  const [picture, setPicture] = useState<string>();
  useLayoutEffect(() => {
    void arranged(shot, { rows, cols }).then((drawn) => setPicture(toAddress(drawn)));
  }, [shot, rows, cols]);

  function tap(cell: number) {
    if (picked === undefined || picked === cell) {
      onChange({ picked: picked === cell ? undefined : cell });
      return;
    }
    const swap = (other: number) => (other === cell ? picked : other === picked ? cell : other);
    const mended = picked === "gap" ? { gap: cell } : { pieces: pieces.map(swap) as number[] };
    const left = doubtful.filter((other) => other !== cell && other !== picked);
    onChange({ picked: undefined, match: { ...match, ...mended, doubtful: left } });
  }

  const style = { "--rows": rows, "--cols": cols, "--picture": picture && `url(${picture})` };
  return (
    <>
      <div class="tray pictured" role="group" aria-label="The solved picture" style={style}>
        <div class="tiles pieces">
          {pieces.map((cell, home) => (
            <button
              key={home}
              type="button"
              class={cell === gap && picked !== "gap" ? "face gap" : "face"}
              style={pieceStyle(cell, cols)}
              aria-label={`Row ${Math.floor(home / cols) + 1}, column ${(home % cols) + 1}: ${cell === gap ? "the gap" : `piece ${cell + 1}`}${doubtful.includes(cell) ? ", doubtful" : ""}`}
              aria-pressed={cell === picked}
              onClick={() => tap(cell)}
            >
              {doubtful.includes(cell) && <span class="turn">?</span>}
            </button>
          ))}
        </div>
      </div>
      <div class="row controls last">
        <Button label="Choose the gap again" onClick={() => onChange({ picked: "gap" })} />
      </div>
    </>
  );
}
