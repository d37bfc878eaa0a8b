// Solve, and what all views share: addresses and the worker.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { play, rows } from "../naive.js";
import { becomes, labels, SPIRAL, visit } from "./visit.js";

/** No browser solves this exactly in a test's time. */
const ENDLESS = "#board=8,7,6,5,4,3,10,1/0,15,14,13,12,11,2,9";

visit("it opens on a board, with its answer", "", async (_, { heading, board }) => {
  await heading(/^\d+ moves/);
  assert.equal((await board()).flat().length, 9);
});

visit("Solve values every move, and steps and plays to the goal", SPIRAL, async (page, user) => {
  await user.heading("15 moves");
  await user.sees("slide 8 right");
  await page.getByRole("button", { name: "Slide 6 down: leaves 16 moves" }).waitFor();
  await user.press("Slide 5 left: leaves 16 moves");
  await user.heading("16 moves");
  await page.goBack();
  await user.press("Step forward");
  await user.heading("14 moves");
  await user.reload();
  await user.heading("14 moves");
  await user.press("Step back");
  await user.heading("15 moves");
  await page.getByLabel("Speed").selectOption("Slow");
  await user.press("Play the solution");
  await user.press("Pause");
  await page.getByLabel("Speed").selectOption("Fast");
  await user.press("Play the solution");
  await user.heading(/^Solved/);
  assert.deepEqual(await user.board(), rows("1 2 3/8 0 4/7 6 5"));
});

visit("Solve needs only the keyboard", SPIRAL, async (page, user) => {
  await user.heading("15 moves");
  for (const [key, left] of [
    ["Space", 14],
    ["ArrowDown", 13],
    ["Backspace", 14],
    ["ArrowLeft", 15],
  ]) {
    await page.keyboard.press(key);
    await user.heading(`${left} moves`);
  }
  for (let stop = 0; stop < 5; stop++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await user.heading("16 moves");
});

visit("bad input gets a message, and stays text", SPIRAL, async (page, user) => {
  const markup = "<img src=x id=planted>";
  await user.enter("Board", "1 1 3/4 5 6/7 8 0");
  await user.sees("1 is repeated");
  await user.enter("Board", markup);
  await page.getByRole("alert").waitFor();
  const faults = {
    [`board=${markup}`]: "“board”",
    "board=1230&goal=123456780": "the goal",
    "board=1230&moves=UU": "Move 2 would take the blank off",
    "metric=slides": "one of single, multi",
    "only=top": "one of first-row, fringe",
    "view=worksheet&count=0": "from 1 to 48",
    "board=1203&gaol=spiral": "no such setting",
  };
  for (const [hash, message] of Object.entries(faults)) {
    await user.open(`#${hash}`);
    await user.sees(message);
    assert.equal(await page.locator("#planted, .tray").count(), 0);
  }
  await user.press("Leave it out");
  await user.heading(/^1 move/);
});

visit(
  "a long search can be stopped, and never answers for a later board",
  ENDLESS,
  async (page, user) => {
    await user.sees(/At least \d+ moves/);
    await user.press("Stop");
    await user.sees("Stopped.");
    await user.press("Start again");
    await page.getByRole("progressbar").waitFor();
    await user.enter("Board", "1 2/0 3");
    await user.heading(/^1 move/);
    await page.goBack();
    await user.heading("No answer yet");
    await user.press("Settle for a short solution");
    await user.sees("may not be the shortest");
  },
);

visit("an approximate solution is kept while it is followed", "#size=6x6", async (page, user) => {
  await user.sees("may not be the shortest");
  const [start, moves] = [await user.board(), await labels(page.locator(".moves button"))];
  for (let made = 0; made < 5; made++) await page.locator(".tile.best").click();
  await user.reload();
  await user.heading(`${moves.length - 5} moves approximate`);
  assert.deepEqual(await labels(page.locator(".moves button")), moves);
  await user.press("To the end");
  await user.heading(/^Solved/);
  const solved = play(start, new URLSearchParams(user.hash()).get("moves"));
  assert.deepEqual(solved.flat(), [...Array.from({ length: 35 }, (_, cell) => cell + 1), 0]);
});

visit("a wrong move and a step back return to the route", "#size=6x6", async (page, user) => {
  await user.sees("may not be the shortest");
  const left = async () =>
    parseInt(await page.getByRole("heading", { name: /^\d+ moves/ }).textContent());
  let slid = "";
  for (let made = 0; made < 3; made++) {
    const before = await left();
    // Sliding the last tile again would be a step back.
    const tiles = await labels(page.locator(".tile:not(.best)[tabindex='0']"));
    await user.press(tiles.findLast((label) => !label.startsWith(`Slide ${slid} `)));
    await left();
    if (made === 2) await user.reload();
    await user.key("Backspace");
    await becomes(left, before);
    slid = await page.locator(".tile.best").textContent();
    await user.key("Space");
  }
});

visit(
  "settling keeps the bound that was proved, and can be undone",
  ENDLESS,
  async (page, user) => {
    await user.sees(/At least \d+ moves/);
    await user.press("Stop");
    const figure = async (text) => Number(text.exec(await page.getByText(text).textContent())[1]);
    const proved = await figure(/At least (\d+) moves/);
    await user.press("Settle for a short solution");
    assert.ok((await figure(/None has fewer than (\d+)/)) >= proved);
    await user.reload();
    await user.press("Search for the fewest");
    assert.ok((await figure(/At least (\d+) moves/)) >= proved);
  },
);

visit(
  "an unsolvable board says what to look for, and draws a goal",
  "#board=723164805",
  async (page, user) => {
    await user.sees("No moves reach this goal. Look for two tiles that are swapped");
    assert.deepEqual(await labels(page.locator(".offer .mini")), ["1, 2, 3; 8, blank, 4; 7, 6, 5"]);
    await user.follow("spiral goal");
    await user.heading("15 moves");
  },
);

visit("an address's fault is laid on the right part", "", async (_, user) => {
  for (const [hash, part] of [
    ["#board=351420&goal=453/011", "goal"],
    ["#board=351421&goal=453/012", "board"],
    ["#board=351420&goal=spirl", "goal"],
    ["#board=351420", "board"],
  ]) {
    await user.open(hash);
    await user.sees(`The “${part}” in the address`);
  }
});

visit("a mistyped board is kept, and a click in it sets a caret", "", async (page, user) => {
  const selected = () => user.field("Board").evaluate((it) => it.selectionEnd - it.selectionStart);
  for (const text of ["7 2 3 1 6 4 8 0 8", "7 2 3 / 1 6 4 / 8 0 5"]) {
    await user.type("Board", text);
    await page.getByRole("heading", { level: 1 }).click();
    await user.reload();
    await user.holds("Board", text);
    await user.field("Board").click({ position: { x: 40, y: 20 } });
    assert.equal(await selected(), 0);
  }
});

visit("a board that waits for its size is taken with it", "", async (_, user) => {
  await user.enter("Board", "351420");
  await user.sees("could be 2x3 or 3x2");
  await user.choose("Rows", "2");
  await user.shows("3 5 1/4 2 0");
  await user.heading("14 moves");
});

visit(
  "another size or goal, and back, keeps board, moves and goal",
  "#board=723164805&goal=213840765&moves=U",
  async (_, user) => {
    const hash = user.hash();
    await user.choose("Rows", "4");
    await user.sees("Your board is put aside");
    await user.choose("Columns", "2");
    await user.choose("Rows", "3");
    await user.choose("Columns", "3");
    assert.equal(user.hash(), hash);
    await user.choose("Goal", "Spiral");
    await user.choose("Goal", "Your own");
    assert.equal(user.hash(), hash);
  },
);

visit("a shuffle says what it replaced, and one Back restores it", SPIRAL, async (_, user) => {
  await user.pressTwice("Shuffle");
  await user.sees("Your board was replaced");
  await user.press("Go back");
  await user.shows("7 2 3/1 6 4/8 0 5");
});

visit("typing pauses a solution that is playing", SPIRAL, async (page, user) => {
  await user.heading("15 moves");
  await page.getByLabel("Speed").selectOption("Slow");
  await user.press("Play the solution");
  await user.field("Board").click();
  await user.button("Play the solution").waitFor();
  await user.sees("Next, slide");
  await user.type("Board", "1 2 3");
  await user.press("Step forward");
  await user.holds("Board", "1 2 3");
});

visit("Space steps on, whichever control was used last", SPIRAL, async (_, user) => {
  await user.heading("15 moves");
  const uses = [
    [() => user.press("Move 3:"), 4],
    [() => user.press("Step back"), 4],
    [() => user.choose("Speed", "Slow"), 5],
    [() => user.enter("Board", "1 2 3/8 6 4/0 7 5"), 1],
    [() => user.press("Shuffle").then(() => user.sees("0 of")), 1],
  ];
  for (const [use, made] of uses) {
    await use();
    await user.sees("Next, slide");
    await user.key("Space");
    await user.sees(new RegExp(`^${made} of \\d+ made`));
  }
});

visit("boards are read as they are typed or pasted", "", async (page, user) => {
  const fifteen = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15";
  await user.field("Board").click();
  await page.keyboard.type(fifteen.replaceAll("/", " "));
  await user.shows(fifteen);
  await user.type("Board", "1 2 3 0");
  await user.sees("Press Enter to take this as 2×2");
  await user.enter("Board", "[[4, 1, 2],\n [5, 0, 3]]");
  await user.heading("5 moves");
  await user.paste("0\t3\r\n2\t1\r\n");
  await user.heading("6 moves");
  for (const text of [
    readFileSync("../data/samples/exercise.txt", "utf8"),
    "Goal state: 123804765\nStart: 723164805",
    "start = 723164805\ngoal = spiral\n# goal: 123456780",
  ]) {
    await user.paste("1230");
    await user.paste(text);
    await user.heading("15 moves");
    assert.equal(user.hash(), SPIRAL);
  }
});

visit("a tile that is dragged away from the blank stays", SPIRAL, async (_, user) => {
  await user.drag(user.button("Slide 6 down"), 0, -30);
  await user.drag(user.button("Slide 5 left"), 0, 30);
  await user.shows("7 2 3/1 6 4/8 0 5");
});

visit("a worker that failed to load can be tried again", "", async (page, user) => {
  await page.route(/worker/, (route) => route.abort());
  await user.reload();
  await user.sees("The engine failed");
  await page.unroute(/worker/);
  await user.press("Try again");
  await user.heading(/^\d+ moves/);
});
