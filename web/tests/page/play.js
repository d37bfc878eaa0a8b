// Play, and the review of a game.

import assert from "node:assert/strict";

import { play, rows, search } from "../naive.js";
import { becomes, labels, PHONE, visit } from "./visit.js";

const NEAR_GOAL = search(rows("1 2 3/4 5 6/7 8 0"), 4);
const GAME = "#view=play&board=813402765";

visit(
  "Play deals at the chosen distance, and its hints finish the game",
  "",
  async (page, user) => {
    await user.follow(/^Play/);
    await user.sees("It can be done in 12.");
    await page.getByRole("slider").fill("4");
    await user.sees("It can be done in 4.");
    const dealt = await user.board();
    assert.equal(NEAR_GOAL.get(dealt.join()).distance, 4);
    await user.reload();
    assert.deepEqual(await user.board(), dealt);
    for (let made = 0; made < 4; made++) {
      await user.press(/^Hint/);
      await user.press("the hint");
    }
    await user.sees("the fewest possible. You took 4 hints.");
  },
);

visit(
  "Play takes keys, swipes and undo, and shows the waste",
  "#view=play&board=123456078",
  async (page, user) => {
    await user.sees("It can be done in 2.");
    await page.keyboard.press("ArrowLeft");
    await user.press("Undo");
    const { x, y } = await page.getByRole("button", { name: "Slide 4 down" }).boundingBox();
    await page.mouse.move(x + 30, y + 30);
    await page.mouse.down();
    await page.mouse.move(x + 30, y + 70, { steps: 4 });
    await page.mouse.up();
    await user.heading("1 move made");
    await page.keyboard.press("ArrowUp");
    await user.press("Tile 8,");
    await user.heading("Solved in 4 moves");
    await user.sees("The fewest is 2.");
    assert.deepEqual(await labels(page.locator(".review a")), ["Move 1: 4 down"]);
    await user.follow("Move 1");
    await user.sees("slide 7 left");
  },
);

visit(
  "a scroll that starts on the slider only scrolls",
  GAME,
  async (page, user) => {
    await user.sees("It can be done");
    await user.centre(page.getByRole("slider"));
    const before = await page.evaluate(() => scrollY);
    await user.swipe(page.getByRole("slider"), 0, before > 0 ? 80 : -80);
    assert.notEqual(await page.evaluate(() => scrollY), before);
    assert.deepEqual([user.hash(), await page.getByRole("slider").inputValue()], [GAME, "12"]);
    await user.swipe(page.getByRole("slider"), -300, 0);
    await user.sees("It can be done in 1.");
  },
  PHONE,
);

visit(
  "a finger slides a tile",
  GAME,
  async (_, user) => {
    await user.swipe(user.button("Slide 1 down"), 0, 60);
    await user.shows("8 0 3/4 1 2/7 6 5");
  },
  PHONE,
);

visit("the slider leaves a game that has begun", `${GAME}&moves=U`, async (page, user) => {
  await user.sees("It can be done in 14 from the start.");
  await page.getByRole("slider").fill("3");
  await user.sees("Next shuffle 3 moves");
  await user.heading("1 move made");
  await user.press("New shuffle");
  await user.sees("Your game was replaced");
  await user.sees("It can be done in 3.");
  await page.goBack();
  await user.heading("1 move made");
});

visit(
  "after a size or goal, keys play, and the shuffle is as it was",
  `${GAME}&distance=any`,
  async (_, user) => {
    for (const [list, option] of [
      ["Goal", "Spiral"],
      ["Rows", "2"],
    ]) {
      await user.choose(list, option);
      await user.heading("Your move");
      await user.sees("fully mixed");
      const dealt = await user.board();
      const [key, letter] = dealt[0].includes(0) ? ["ArrowUp", "D"] : ["ArrowDown", "U"];
      await user.key(key);
      await user.shows(play(dealt, letter));
      await user.key("Backspace");
      await user.field(list).focus();
      await user.key("h");
      await user.sees("Hint: slide");
    }
  },
);

visit("Back restores the moves that Restart took", `${GAME}&moves=UL`, async (page, user) => {
  await user.press("Restart");
  await user.sees("Your game was restarted");
  await user.heading("Your move");
  await page.goBack();
  await user.heading("2 moves made");
});

visit("the game waits while other views are used", GAME, async (page, user) => {
  for (const key of ["ArrowDown", "ArrowLeft", "ArrowUp"]) await user.key(key);
  const game = await user.board();
  await user.tab("Solve");
  await user.enter("Board", "12/03");
  await user.reload();
  await user.tab("Play");
  await user.shows(game);
  await user.tab("Solve");
  await user.follow("Play it");
  await user.sees("Your game was replaced");
  await page.goBack();
  await user.shows("1 2/0 3");
  await user.tab("Play");
  await user.heading("3 moves made");
});

visit("Undo takes back a whole slide", "#view=play&board=0,1,2,3/4,6,5,7", async (page, user) => {
  await user.press("Tile 3,");
  await user.press("Slide 7 up");
  await user.reload();
  await user.press("Undo");
  await user.shows("1 2 3 0/4 6 5 7");
  await user.press("Undo");
  await user.shows("0 1 2 3/4 6 5 7");
});

visit(
  "a hint is counted once, when it is taken",
  "#view=play&board=123456708&moves=R",
  async (page, user) => {
    await user.pressTwice(/^Next/);
    await user.sees("It can be done in 12.");
    const hints = () => new URLSearchParams(user.hash()).get("hints");
    assert.equal(hints(), null);
    await user.key("h");
    await becomes(hints, "1");
    await user.reload();
    await user.sees("Hint: slide");
    await user.key("h");
    await user.press("the hint");
    await user.key("Backspace");
    await user.key("h");
    await user.sees("Hint: slide");
    assert.equal(hints(), "1");
  },
);

visit(
  "a game too large to judge shows its detours, or says why not",
  "#size=5x5",
  async (page, user) => {
    await user.sees("may not be the shortest");
    await user.press("To the end");
    const parts = new URLSearchParams(user.hash().slice(1));
    const [game, moves] = [`#view=play&board=${parts.get("board")}`, parts.get("moves")];
    await user.open(`${game}&moves=${moves}UDUD`);
    await user.heading("At least 4 moves were wasted");
    assert.match(
      (await labels(page.locator(".review a"))).join(),
      new RegExp(`^Move ${moves.length + 1}:`),
    );
    await user.open(`${game}&moves=${moves}`);
    await user.sees("To judge every move takes exact distances");
  },
);
