// The four views, used in Chromium as a person uses them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import axe from "axe-core";

import { launch } from "./browser.js";
import { play, rows, search } from "./naive.js";

const SPIRAL = "#board=723164805&goal=spiral";
const NEAR_GOAL = search(rows("1 2 3/4 5 6/7 8 0"), 12);
/** No browser solves this exactly in a test's time. */
const ENDLESS = "#board=8,7,6,5,4,3,10,1/0,15,14,13,12,11,2,9";

const AXE = {
  resultTypes: ["violations"],
  // This would have a tile's name say its number and its distance with no word between them.
  rules: { "label-content-name-mismatch": { enabled: false } },
};

let site;
before(async () => (site = await launch()));
after(() => site.close());

/** A test with a page of its own, which may throw no error and ask nothing of any other server. */
function visit(name, hash, use, options = {}) {
  test(name, async () => {
    const page = await site.browser.newPage({ reducedMotion: "reduce", ...options });
    const faults = [];
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error));
    page.on("request", (sent) => sent.url().startsWith(site.address) || faults.push(sent.url()));
    try {
      await page.goto(site.address + hash);
      await use(page, helpers(page));
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

function helpers(page) {
  return {
    sees: (text) => page.getByText(text).first().waitFor(),
    heading: (name) => page.getByRole("heading", { name }).waitFor(),
    press: (name) => page.getByRole("button", { name }).first().click(),
    follow: (name) => page.getByRole("link", { name }).first().click(),
    board: async () => heard(await page.locator(".tray").getAttribute("aria-label")),
    async enter(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

/** A board, from what a screen reader is told. */
function heard(label) {
  return rows(
    label
      .replace(/^\w+: /, "")
      .replace("blank", 0)
      .replaceAll(",", "")
      .replaceAll(";", "/"),
  );
}

const labels = (list) => list.evaluateAll((all) => all.map((one) => one.ariaLabel));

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
  await page.reload();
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

visit("a board is typed, pasted or tapped in, and so is a goal", "", async (page, user) => {
  await user.enter("Board", "[[4, 1, 2],\n [5, 0, 3]]");
  await user.heading("5 moves");
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "0\t3\r\n2\t1\r\n");
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await user.heading("6 moves");
  await user.press("Tap it in");
  for (const cell of ["1, column 1", "1, column 2", "2, column 2"])
    await user.press(`Row ${cell},`);
  await user.heading(/^1 move/);
  await user.press("Edit the goal");
  await user.enter("Goal", "02/13");
  await user.press("Done");
  await user.sees("slide 1 down");
  assert.equal(new URL(page.url()).hash, "#board=1203&goal=0213");
});

visit(
  "an unsolvable board says why, and what it can reach",
  "#board=723164805",
  async (_, user) => {
    await user.sees("wrong parity");
    await user.follow("spiral goal");
    await user.heading("15 moves");
  },
);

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
    "view=worksheet&count=0": "from 1 to 48",
    "board=1203&gaol=spiral": "no such setting",
  };
  for (const [hash, message] of Object.entries(faults)) {
    await page.goto(`${site.address}#${hash}`);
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
  await page.reload();
  await user.heading(`${moves.length - 5} moves approximate`);
  assert.deepEqual(await labels(page.locator(".moves button")), moves);
  await user.press("To the end");
  await user.heading(/^Solved/);
  const solved = play(start, new URLSearchParams(new URL(page.url()).hash).get("moves"));
  assert.deepEqual(solved.flat(), [...Array.from({ length: 35 }, (_, cell) => cell + 1), 0]);
});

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
    await page.reload();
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

visit("Explore marks the board, compares, and opens boards", SPIRAL, async (page, user) => {
  await user.follow("Explore");
  await user.sees("Your board: 15");
  await user.sees("148 boards at 30 moves");
  await page.getByLabel("Blank last").check();
  await user.press("Blank in row 1, column 1");
  await page.reload();
  await user.sees("Blank last goal");
  assert.equal(await page.locator(".plot polyline").count(), 2);
  await user.press(/^2 moves: 8 boards/);
  await user.heading("At 2 moves");
  await page.locator(".layer a").first().click();
  await user.heading(/^2 moves/);
  await page.goBack();
  await page.getByLabel("Goal", { exact: true }).selectOption("Blank last");
  await user.follow("Solve 8, 6, 7; 2, 5, 4; 3, blank, 1");
  await user.heading("31 moves");
});

visit(
  "Explore samples what it cannot count",
  "#view=explore&size=4x4&sample=3",
  async (page, user) => {
    await user.sees("boards solved");
    await page.getByRole("slider").fill("20");
    await user.heading("At 20 moves");
    await page.locator(".layer a").first().click();
    await user.heading("20 moves");
  },
);

visit(
  "a worksheet rises, has a true key, and prints on two pages",
  "#view=worksheet&seed=7",
  async (page, user) => {
    await user.heading("Key");
    const boards = () => labels(page.locator(".exercises .mini"));
    const printed = await boards();
    const keys = await page.locator(".key li > :last-child").allTextContents();
    const blanks = { up: "D", down: "U", left: "R", right: "L" };
    assert.equal(printed.length, 9);
    printed.map(heard).forEach((board, at) => {
      const moves = keys[at].match(/[a-z]+/g).map((way) => blanks[way]);
      assert.deepEqual([NEAR_GOAL.get(board.join()).distance, moves.length], [at + 2, at + 2]);
      assert.equal(NEAR_GOAL.get(play(board, moves).join()).distance, 0);
    });
    for (const format of ["A4", "Letter"]) {
      const pdf = await page.pdf({ format });
      assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2, format);
    }
    await user.enter("Seed", "8");
    await user.sees("seed 8");
    assert.notDeepEqual(await boards(), printed);
    await user.enter("Seed", "7");
    await user.sees("seed 7");
    assert.deepEqual(await boards(), printed);
    await user.enter("Puzzles", "1000");
    await user.sees("from 1 to 48");
  },
);

for (const colorScheme of ["light", "dark"]) {
  const phone = { colorScheme, viewport: { width: 360, height: 700 }, hasTouch: true };
  const views = {
    [SPIRAL]: ".tile:not(.best) .mark",
    "#board=723164805&edit=board": ".spots",
    "#view=play&board=123456078&moves=UDRR": ".review",
    "#view=explore&compare=spiral": ".layer a",
    "#view=worksheet": ".key",
  };
  visit(
    `every view fits a phone and passes axe, in ${colorScheme}`,
    "",
    async (page) => {
      await page.evaluate(axe.source);
      for (const [hash, lastToShow] of Object.entries(views)) {
        await page.goto(site.address + hash);
        await page.waitForSelector(lastToShow);
        assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 360), hash);
        const { violations } = await page.evaluate((options) => window.axe.run(options), AXE);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${hash} ${id} ${nodes[0].html}`),
          [],
        );
      }
    },
    phone,
  );
}

visit("tiles slide, unless reduced motion is asked for", "", async (page) => {
  const tile = page.locator(".tile").first();
  const duration = () => tile.evaluate((tile) => getComputedStyle(tile).transitionDuration);
  assert.equal(await duration(), "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await duration(), "0s");
});
