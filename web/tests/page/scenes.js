// Pictures for the tests, drawn from a seed, and puzzles made of them.

/**
 * Runs in the page, and defines `puzzleFrom` there. It gives the solved picture and a photograph of
 * the puzzle as addresses, with the photograph's corners, and the cell where each piece lies.
 */
export function defineScenes() {
  function canvasOf(width, height) {
    return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  }

  /** A sky, hills, and things of all sizes, which thin out toward the top. */
  function scene(side, random) {
    const picture = canvasOf(side, side);
    const colour = (hue, alpha = 1) =>
      `hsl(${hue + 50 * random()} ${30 + 50 * random()}% ${20 + 55 * random()}% / ${alpha})`;
    const sky = picture.createLinearGradient(0, 0, side * random(), side);
    [0, 0.5, 1].forEach((stop) => sky.addColorStop(stop, colour(180)));
    picture.fillStyle = sky;
    picture.fillRect(0, 0, side, side);
    for (let thing = 0; thing < 160; thing++) {
      const radius = (side * (0.3 + random())) / (4 + thing / 4);
      picture.fillStyle = colour(thing < 8 ? 70 : 360 * random(), 0.3 + 0.6 * random());
      picture.beginPath();
      const [x, y] = [side * random(), side * random() ** 0.7];
      picture.ellipse(x, y, radius, radius * (0.2 + random()), 3 * random(), 0, 7);
      picture.fill();
    }
    return picture;
  }

  window.puzzleFrom = ({ seed, side, lying, missing, plain = [] }) => {
    let state = seed * 7919;
    const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
    const [piece, solved] = [600 / side, scene(600, random)];
    const corner = (cell, size) => [(cell % side) * size, Math.floor(cell / side) * size];
    solved.fillStyle = "#79b8e8";
    for (const cell of plain) solved.fillRect(...corner(cell, piece), piece, piece);

    const cells = Array.from({ length: side * side }, (_, cell) => cell);
    const order = cells.map(random);
    lying ??= cells.toSorted((a, b) => order[a] - order[b]);
    missing ??= Math.floor(random() * cells.length);
    const [size, margin] = [Math.round((300 + 500 * random()) / side), 40];
    const whole = side * size + 2 * margin;
    const photo = canvasOf(whole, whole);
    photo.fillStyle = "#2a2118";
    photo.fillRect(0, 0, whole, whole);
    photo.filter = `brightness(${0.85 + 0.3 * random()})`;
    photo.translate(margin, margin);
    photo.lineWidth = size / 25;
    for (const home of cells.filter((home) => home !== missing)) {
      const target = [...corner(lying[home], size), size, size];
      photo.drawImage(solved.canvas, ...corner(home, piece), piece, piece, ...target);
      photo.strokeRect(...target);
    }
    const off = (edge) => (edge + 0.08 * size * (2 * random() - 1)) / whole;
    const [near, far] = [margin, whole - margin];
    const edges = [near, near, far, near, far, far, near, far].map(off);
    return {
      solved: solved.canvas.toDataURL("image/png"),
      photo: photo.canvas.toDataURL("image/jpeg", 0.6),
      corners: [0, 2, 4, 6].map((at) => ({ x: edges[at], y: edges[at + 1] })),
      lying,
      missing,
    };
  };
}
