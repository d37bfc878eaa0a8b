// Whole slides, the first row and the fringe, in each view.

import assert from "node:assert/strict";

import { play, rows, search, searchFrom, wholeMoves } from "../naive.js";
import { becomes, heard, labels, visit } from "./visit.js";

const GOAL = rows("1 2 3/4 5 0");
const BOARDS = [...search(GOAL).values()].map(({ board }) => board);
const CELLS_AIMED_AT = { "": [0, 1, 2, 3, 4, 5], "first-row": [0, 1, 2], fringe: [0, 1, 2, 3] };

/** The naive distance of a 2x3 board. */
function measure(metric, only = "") {
  const isSolved = (board) =>
    CELLS_AIMED_AT[only].every((at) => board.flat()[at] === GOAL.flat()[at]);
  const found = searchFrom(BOARDS.filter(isSolved), metric === "multi");
  return (board) => found.get(board.join()).distance;
}

const FAR = "board=450/123";

visit("Solve counts anew under each rule, and keeps the board", `#${FAR}`, async (page, user) => {
  const board = await user.board();
  for (const [metric, only] of [
    ["multi", ""],
    ["multi", "first-row"],
    ["single", "first-row"],
    ["single", "fringe"],
  ]) {
    await user.choose("Count", metric);
    await user.choose("Aim for", only || "all");
    const [distance, unit] = [measure(metric, only), metric === "multi" ? "slides" : "moves"];
    await user.heading(`${distance(board)} ${unit} the fewest possible`);
    const worths = wholeMoves(board, metric === "multi").map((next) => `${distance(next.board)}`);
    const marks = async () => (await page.locator(".mark").allTextContents()).sort();
    await becomes(marks, worths.sort());
  }
  assert.equal(user.hash(), `#${FAR}&only=fringe`);
  await user.sees("For the fringe, slide");
  assert.deepEqual(await labels(page.locator(".goal .mini")), ["1, 2, 3; 4, any, any"]);
  await user.press("To the end");
  await user.sees("The fringe is in place");
});

visit("a step is a whole slide", "#board=0,1,2,3/5,6,7,4&metric=multi", async (_, user) => {
  await user.heading(/^2 slides/);
  await user.sees("Next, slide 3 left");
  await user.key("Space");
  await user.shows("1 2 3 0/5 6 7 4");
  await user.key("Backspace");
  await user.key("ArrowLeft");
  await user.heading(/^2 slides/);
  await user.sees("1 of 3 made");
  await user.press("Play the solution");
  await user.heading(/^Solved/);
  await user.sees("2 of 2 made");
});

visit(
  "a board of the wrong parity can reach the first row",
  "#board=123456870",
  async (_, user) => {
    await user.heading("Unsolvable");
    await user.choose("Aim for", "The first row");
    await user.sees("The first row is in place");
  },
);

visit(
  "Play deals, hints and counts under the rules",
  "#view=play&size=2x3&metric=multi&only=first-row&distance=5&seed=1",
  async (_, user) => {
    await user.sees("The first row can be done in 5 slides.");
    assert.equal(measure("multi", "first-row")(await user.board()), 5);
    for (let made = 0; made < 5; made++) {
      await user.key("h");
      await user.press("the hint");
    }
    await user.heading("Solved in 5 slides");
    await user.sees("the fewest possible for the first row");
  },
);

visit(
  "a review counts whole slides, and opens them so",
  "#view=play&board=0,1,2,3/5,6,7,4&metric=multi&moves=RRLRRD",
  async (page, user) => {
    await user.heading("Solved in 4 slides");
    await user.sees("The fewest is 2.");
    assert.deepEqual(await labels(page.locator(".review a")), [
      "Slide 1: 2 left",
      "Slide 2: 2 right",
    ]);
    await user.follow("Slide 2");
    await user.sees("1 of 3 made");
    assert.equal(user.hash(), "#board=0123/5674&metric=multi&moves=RR");
  },
);

visit(
  "a finished game is scored up to where it first reached a smaller aim",
  "#view=play&board=103/425&moves=DR",
  async (page, user) => {
    await user.heading("Solved in 2 moves");
    await user.choose("Aim for", "The first row");
    await user.heading("Solved in 1 move");
    await user.sees("Perfect");
    assert.equal(await page.locator(".review").count(), 0);
    await user.choose("Aim for", "Every tile");
    await user.heading("Solved in 2 moves");
  },
);

visit("Explore counts under the rules", "#view=explore&metric=multi", async (page, user) => {
  // The published figure for 3x3 is 24.
  await user.sees(/^\d+ boards? at 24 slides/);
  await user.choose("Rows", "2");
  await user.choose("Aim for", "The first row");
  await user.sees("Counting whole slides to the first row");
  const distance = measure("multi", "first-row");
  const placing = (board) =>
    board
      .flat()
      .map((tile) => (tile > 3 ? "any" : tile))
      .join();
  const counted = new Set(BOARDS.filter((board) => distance(board) === 4).map(placing));
  await user.press(new RegExp(`^4 slides: ${counted.size} boards`));
  await user.heading("At 4 slides");
  await page.locator(".layer a").first().click();
  await user.heading(/^4 slides/);
  assert.equal(distance(await user.board()), 4);
});

visit(
  "a worksheet and its key follow the rules, and say so",
  "#view=worksheet&size=2x3&metric=multi&only=fringe&count=4&from=3&to=6",
  async (page, user) => {
    await user.sees("3 to 6 slides to the fringe");
    await user.sees("Push one or more tiles");
    await user.press(/^Key/);
    const boards = (await labels(page.locator(".paper li .mini"))).map(heard);
    const keys = await page.locator(".key .steps").allTextContents();
    const distance = measure("multi", "fringe");
    assert.deepEqual(boards.map(distance), [3, 4, 5, 6]);
    const push = (board, tile) =>
      wholeMoves(board, true).find((next) => board.flat()[next.board.flat().indexOf(0)] === tile)
        .board;
    boards.forEach((board, at) => {
      const tiles = keys[at].match(/\d+/g).map(Number);
      assert.deepEqual([tiles.length, distance(tiles.reduce(push, board))], [at + 3, 0]);
    });
  },
);

visit(
  "a 4x4 in whole slides is exact, or says that it is not",
  "#size=4x4&metric=multi",
  async (page, user) => {
    const heading = page.getByRole("heading", {
      name: /^\d+ slides (the fewest possible|approximate)$/,
    });
    const [length, start] = [parseInt(await heading.textContent()), await user.board()];
    await user.press("To the end");
    const moves = new URLSearchParams(user.hash()).get("moves");
    assert.equal(moves.match(/(.)\1*/g).length, length);
    assert.deepEqual(play(start, moves), rows("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0"));
  },
);
