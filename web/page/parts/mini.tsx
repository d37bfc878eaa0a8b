// A small board that stays still.

import type { Board } from "tilebase";

import { type Aim, aimOf, colsOf } from "../engine/rules";
import { spoken } from "../words";
import { Link } from "./link";

interface MiniProps {
  board: Board;
  marked?: number;
  /** For a goal: the tiles that matter. The other cells are left plain. */
  named?: number[];
}

export function Mini({ board, marked, named }: MiniProps) {
  const style = { "--rows": board.length, "--cols": colsOf(board) };
  return (
    <span class="mini" role="img" aria-label={spoken(board, named)} style={style}>
      {board.flat().map((tile) =>
        named?.includes(tile) === false ? (
          <span key={tile} class="any" />
        ) : (
          <span key={tile} class={tile === 0 ? "blank" : tile === marked ? "marked" : undefined}>
            {tile || ""}
          </span>
        ),
      )}
    </span>
  );
}

/** Boards that open in Solve. */
export function Gallery({ boards, aim }: { boards: Board[]; aim: Aim }) {
  return (
    <ul class="gallery">
      {boards.map((board) => (
        <li key={board.join()}>
          <Link
            to={{ view: "solve", ...aimOf(aim), board, moves: "" }}
            label={`Solve ${spoken(board)}`}
          >
            <Mini board={board} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
