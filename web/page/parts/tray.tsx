// The large board, whose tiles slide. Each tile keeps its element, so the browser animates it.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Board } from "tilebase";

import {
  type Aim,
  colsOf,
  pushes,
  sizeOf,
  type Slide,
  tilesAimedAt,
  type Way,
} from "../engine/rules";
import { useKeys } from "../input";
import { spoken, WAY_NAMES } from "../words";
import { Icon } from "./icon";

/** What is shown on a tile that can be moved. */
export interface Mark {
  isBest: boolean;
  text: string;
  /** The same for a screen reader. */
  meaning: string;
}

interface TrayProps {
  board: Board;
  /** Tiles that are home are tinted, and those that need not be are lighter. */
  aim?: Aim;
  /** By the move's letters. */
  marks?: Partial<Record<string, Mark>>;
  /** This tile and those above it are faint. */
  faintFrom?: number;
  /** The address of the goal's picture. Each tile then shows its piece of that. */
  picture?: string;
  hidesNumbers?: boolean;
  /** The next moves, of which three are marked on their tiles. */
  upcoming?: Slide[];
  onSlide?: (moves: string) => void;
  /** Whether a finger drags a tile. Otherwise it scrolls the page. */
  takesSwipes?: boolean;
  children?: ComponentChildren;
}

const ORDINALS = ["1st", "2nd", "3rd"];
const SWIPE_PIXELS = 14;
const VECTORS = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] } as const;

/** Which cell of the tray's picture a face shows. */
export const pieceStyle = (cell: number, cols: number) => ({
  "--row": Math.floor(cell / cols),
  "--col": cell % cols,
});

export function Tray(props: TrayProps) {
  const { board, aim, marks, faintFrom, onSlide, takesSwipes, children } = props;
  const { picture, hidesNumbers } = props;
  const upcoming = props.upcoming?.slice(0, ORDINALS.length) ?? [];
  const press = useRef({ tile: 0, x: 0, y: 0, hasSwiped: false, isMouse: false });
  const [cells, homes, cols] = [board.flat(), aim?.goal.flat(), colsOf(board)];
  const open = onSlide ? pushes(board) : [];
  const aimedAt = aim ? tilesAimedAt(aim) : cells;

  const push = (way: Way) => {
    const slide = open.find((slide) => slide.way === way);
    if (slide) onSlide?.(slide.letters);
  };
  const arrows = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" } as const;
  const keys = Object.entries(arrows).map(([key, way]) => [key, () => push(way)] as const);
  // While nothing can slide, an arrow still must not reach a list that has kept the focus.
  useKeys(children ? {} : Object.fromEntries(keys));

  function drawTile(tile: number) {
    const cell = cells.indexOf(tile);
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const run = open.find((slide) => slide.tile === tile);
    const own = aim?.metric || run?.letters.length === 1 ? run : undefined;
    const mark = own && marks?.[own.letters];
    const turn = upcoming.findIndex((slide) => slide.tile === tile);
    const [due, home] = [upcoming[turn], homes?.indexOf(tile) ?? 0];
    const slide = () => run && onSlide?.(run.letters);

    function onPointerMove({ clientX, clientY, buttons }: PointerEvent) {
      const { tile: pressed, x, y, hasSwiped, isMouse } = press.current;
      if (!run || pressed !== tile || hasSwiped || buttons === 0) return;
      if (!isMouse && !takesSwipes) return;
      const [across, down] = VECTORS[run.way];
      if ((clientX - x) * across + (clientY - y) * down < SWIPE_PIXELS) return;
      press.current.hasSwiped = true;
      slide();
    }

    // A mouse also clicks at the end of a drag. A click from the keyboard has no `detail`.
    function onClick({ detail, clientX, clientY }: MouseEvent) {
      const { x, y, hasSwiped, isMouse } = press.current;
      const isDrag = isMouse && Math.hypot(clientX - x, clientY - y) >= SWIPE_PIXELS;
      if (detail === 0 || !(hasSwiped || isDrag)) slide();
    }

    const looks = {
      movable: run,
      home: homes?.[cell] === tile && aimedAt.includes(tile),
      spare: !aimedAt.includes(tile),
      best: mark?.isBest,
      faint: tile >= (faintFrom ?? Infinity),
    };
    const label = own
      ? `Slide ${tile} ${WAY_NAMES[own.way]}${mark ? `: ${mark.meaning}` : ""}`
      : `Tile ${tile}, row ${row + 1}, column ${col + 1}`;
    return (
      <button
        key={tile}
        type="button"
        class={["tile", ...Object.keys(looks).filter((look) => looks[look as "best"])].join(" ")}
        style={{ transform: `translate(${col * 100}%, ${row * 100}%)` }}
        aria-label={label}
        aria-disabled={!run}
        tabIndex={own ? 0 : -1}
        onPointerDown={({ clientX: x, clientY: y, pointerType }) => {
          press.current = { tile, x, y, hasSwiped: false, isMouse: pointerType === "mouse" };
        }}
        onPointerMove={onPointerMove}
        onClick={onClick}
      >
        <span class="face" style={picture && pieceStyle(home, cols)}>
          {picture ? !hidesNumbers && <span class="number">{tile}</span> : tile}
          {due && (
            <span class={turn === 0 ? "turn first" : "turn"}>
              {ORDINALS[turn]}
              <Icon name={due.way} />
            </span>
          )}
          {mark && !due && (
            <span class="mark">
              <Icon name={own.way} />
              {mark.text}
            </span>
          )}
        </span>
      </button>
    );
  }

  return (
    <div
      class={`tray${takesSwipes ? " swiped" : ""}${picture ? " pictured" : ""}`}
      role="group"
      aria-label={`Board: ${spoken(board)}`}
      style={{ "--rows": board.length, "--cols": cols, "--picture": picture && `url(${picture})` }}
    >
      <div key={sizeOf(board)} class="tiles" inert={children !== undefined}>
        {cells.slice(1).map((_, at) => drawTile(at + 1))}
      </div>
      {children}
    </div>
  );
}
