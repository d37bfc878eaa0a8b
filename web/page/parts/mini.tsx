// A small board that stays still.

import type { Board } from "tilebase";

import { colsOf } from "../engine/rules";
import { spoken } from "../words";
import { Link } from "./link";

export function Mini({ board, marked }: { board: Board; marked?: number }) {
  const style = { "--rows": board.length, "--cols": colsOf(board) };
  return (
    <span class="mini" role="img" aria-label={spoken(board)} style={style}>
      {board.flat().map((tile) => (
        <span key={tile} class={tile === 0 ? "blank" : tile === marked ? "marked" : undefined}>
          {tile || ""}
        </span>
      ))}
    </span>
  );
}

/** Boards that open in Solve. */
export function Gallery({ boards, goal }: { boards: Board[]; goal: Board }) {
  return (
    <ul class="gallery">
      {boards.map((board) => (
        <li key={board.join()}>
          <Link to={{ view: "solve", goal, board, moves: "" }} label={`Solve ${spoken(board)}`}>
            <Mini board={board} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
