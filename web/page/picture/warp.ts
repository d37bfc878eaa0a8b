// Straightening the part of a picture that lies within four corners.

export interface Point {
  x: number;
  y: number;
}

/** Clockwise from the top left, as shares of the picture's width and height. */
export type Corners = [Point, Point, Point, Point];

/** Red, green, blue and alpha for each pixel, row by row, as in an `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray<ArrayBuffer>;
}

/** Whether the corners make a shape with no dent and no twist, as a photographed board has. */
export function isConvex([a, b, c, d]: Corners): boolean {
  const turn = (p: Point, q: Point, r: Point) =>
    (q.x - p.x) * (r.y - q.y) - (q.y - p.y) * (r.x - q.x);
  return Math.min(turn(a, b, c), turn(b, c, d), turn(c, d, a), turn(d, a, b)) > 1e-3;
}

/** The perspective map from the unit square to the corners, as Heckbert (1989) derives it. */
export function projection([a, b, c, d]: Corners): (across: number, down: number) => Point {
  const [skewX, skewY] = [a.x - b.x + c.x - d.x, a.y - b.y + c.y - d.y];
  const area = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (skewX * (d.y - c.y) - skewY * (d.x - c.x)) / area;
  const h = (skewY * (b.x - c.x) - skewX * (b.y - c.y)) / area;
  return (u, v) => {
    const depth = g * u + h * v + 1;
    return {
      x: (a.x + (b.x * (1 + g) - a.x) * u + (d.x * (1 + h) - a.x) * v) / depth,
      y: (a.y + (b.y * (1 + g) - a.y) * u + (d.y * (1 + h) - a.y) * v) / depth,
    };
  };
}

/** What lies within the corners, as a rectangle of this size. */
export function warp(source: Pixels, corners: Corners, width: number, height: number): Pixels {
  const [data, project] = [new Uint8ClampedArray(4 * width * height), projection(corners)];
  const within = (share: number, side: number) =>
    Math.max(0, Math.min(share * side - 0.5, side - 1.001));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const point = project(
      ((pixel % width) + 0.5) / width,
      (Math.floor(pixel / width) + 0.5) / height,
    );
    const [x, y] = [within(point.x, source.width), within(point.y, source.height)];
    const first = 4 * (Math.floor(y) * source.width + Math.floor(x));
    const inRow = (at: number) =>
      (source.data[at] ?? 0) * (1 - (x % 1)) + (source.data[at + 4] ?? 0) * (x % 1);
    for (let channel = 0; channel < 4; channel++) {
      const at = first + channel;
      data[4 * pixel + channel] =
        inRow(at) * (1 - (y % 1)) + inRow(at + 4 * source.width) * (y % 1);
    }
  }
  return { width, height, data };
}
