// A picture with four corners to drag onto the puzzle's edges, and the grid that they make.

import { useRef, useState } from "preact/hooks";

import { type Corners, isConvex, type Point, projection } from "../../picture/warp";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const NUDGE = 0.005;
const NUDGES: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -NUDGE, y: 0 },
  ArrowRight: { x: NUDGE, y: 0 },
  ArrowUp: { x: 0, y: -NUDGE },
  ArrowDown: { x: 0, y: NUDGE },
};

interface FrameProps {
  address: string;
  corners: Corners;
  rows: number;
  cols: number;
  onCorners: (corners: Corners) => void;
}

export function Frame({ address, rows, cols, onCorners, ...props }: FrameProps) {
  const [dragged, setDragged] = useState<Corners>();
  const corners = dragged ?? props.corners;
  const image = useRef<HTMLImageElement>(null);
  /** Where the drag began. A corner keeps its distance from the finger, which would hide it. */
  const grip = useRef<Point>(undefined);

  function moved(from: Corners, corner: number, by: Point): Corners {
    const within = (share: number) => Math.min(1, Math.max(0, share));
    const next = from.map(({ x, y }, at) =>
      at === corner ? { x: within(x + by.x), y: within(y + by.y) } : { x, y },
    ) as Corners;
    return isConvex(next) ? next : corners;
  }

  const handlers = (corner: number) => ({
    onPointerDown(event: PointerEvent) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      grip.current = { x: event.clientX, y: event.clientY };
    },
    onPointerMove({ clientX, clientY }: PointerEvent) {
      if (!grip.current || !image.current) return;
      const { width, height } = image.current.getBoundingClientRect();
      const by = { x: (clientX - grip.current.x) / width, y: (clientY - grip.current.y) / height };
      setDragged(moved(props.corners, corner, by));
    },
    onLostPointerCapture() {
      grip.current = undefined;
      setDragged(undefined);
      onCorners(corners);
    },
    onKeyDown(event: KeyboardEvent) {
      const by = NUDGES[event.key];
      if (!by) return;
      event.preventDefault();
      onCorners(moved(corners, corner, by));
    },
  });

  const project = projection(corners);
  const line = (from: Point, to: Point) => `M${from.x} ${from.y}L${to.x} ${to.y}`;
  const shares = (parts: number) => Array.from({ length: parts + 1 }, (_, at) => at / parts);
  const grid = [
    ...shares(rows).map((down) => line(project(0, down), project(1, down))),
    ...shares(cols).map((across) => line(project(across, 0), project(across, 1))),
  ].join("");
  return (
    <div class="frame">
      <img ref={image} src={address} alt="Your picture" draggable={false} />
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <path d={grid} />
        <path d={grid} />
      </svg>
      {corners.map(({ x, y }, corner) => (
        <button
          key={corner}
          type="button"
          aria-label={`${NAMES[corner] ?? ""} corner`}
          style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
          {...handlers(corner)}
        />
      ))}
    </div>
  );
}
