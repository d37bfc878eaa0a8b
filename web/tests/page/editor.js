// Tapping in a board or a goal.

import assert from "node:assert/strict";

import { PHONE, SPIRAL, visit } from "./visit.js";

const cell = (row, col) => `Row ${row}, column ${col},`;

visit("a board is tapped in, and a goal typed", "#size=2x2", async (_, user) => {
  await user.press("Tap it in");
  for (const name of [cell(1, 1), cell(1, 2), cell(2, 2)]) await user.press(name);
  await user.heading(/^1 move/);
  await user.press("Edit the goal");
  await user.enter("Goal", "02/13");
  await user.press("Done");
  await user.sees("slide 1 down");
  assert.equal(user.hash(), "#board=1203&goal=0213");
  await user.press("Edit the goal");
  await user.type("Goal", "blank-first");
  await user.press("Done");
  assert.equal(user.hash(), "#board=1203&goal=blank-first");
});

for (const [opener, label] of [
  ["Tap it in", "Board"],
  ["Edit the goal", "Goal"],
]) {
  visit(
    `Done keeps a mistyped ${label}, and names the fault`,
    SPIRAL,
    async (page, user) => {
      await user.press(opener);
      await user.type(label, "7 2 3 1 6 4 8 0 8");
      await user.press("Done");
      await user.sees("8 is repeated");
      await user.inView(".problem");
      await user.holds(label, "7 2 3 1 6 4 8 0 8");
      await user.press("Cancel");
      await user.heading("15 moves");
      await page.goBack();
      await user.holds(label, "7 2 3 1 6 4 8 0 8");
    },
    PHONE,
  );
}

visit("the editor opens though the click brings up a message", SPIRAL, async (_, user) => {
  await user.type("Board", "1 1 3");
  await user.button("Tap it in").click({ delay: 100 });
  await user.heading("Tap where 1 is");
});

visit(
  "a second tap moves no tile, and Back undoes the first",
  `${SPIRAL}&edit=board`,
  async (_, user) => {
    await user.button(cell(1, 1)).tap();
    await user.button(cell(1, 1)).tap();
    await user.heading("Tap where 2 is");
    await user.sees("1 is placed there");
    await user.shows("1 2 3/7 6 4/8 0 5");
    await user.press(/^Back/);
    await user.heading("Tap where 1 is");
    await user.shows("7 2 3/1 6 4/8 0 5");
  },
  PHONE,
);

visit(
  "a second tap on the last tile slides nothing",
  "#board=1230&edit=board",
  async (_, user) => {
    await user.press("Skip");
    await user.press("Skip");
    await user.tapTwice(cell(2, 2));
    await user.heading(/^1 move/);
    assert.equal(user.hash(), "#board=1203");
  },
  PHONE,
);

visit("the editor goes on after a reload, a size, a tab or Back", SPIRAL, async (page, user) => {
  await user.press("Edit the goal");
  await user.press(cell(3, 3));
  await user.press(cell(3, 2));
  const begun = await user.board();
  for (const slip of [
    () => user.reload(),
    () => user.choose("Rows", "4").then(() => user.choose("Rows", "3")),
    () => user.tab("Play").then(() => user.tab("Solve")),
    () => page.evaluate(() => history.go(-3)).then(() => user.press("Edit the goal")),
  ]) {
    await slip();
    await user.heading("Tap where 3 goes");
    await user.shows(begun);
  }
});

visit("a goal that is left as it was changes nothing", "", async (_, user) => {
  for (const hash of [
    "#view=play&board=123456078&moves=U&distance=any&hints=1",
    "#view=worksheet&size=3x3&seed=5&count=4&from=3&to=7",
    "#view=explore&size=3x3&compare=spiral&bar=4",
    `${SPIRAL}&moves=UU`,
  ]) {
    await user.open(hash);
    for (const closer of ["Done", "Cancel"]) {
      await user.press("Edit the goal");
      await user.press(closer);
      assert.equal(user.hash(), hash);
    }
  }
});

visit(
  "Done on a board that is half entered says so, and Back goes on with it",
  "#size=4x4",
  async (_, user) => {
    await user.inView(".for-phones");
    await user.press("Enter your own");
    for (const col of [1, 2, 3]) await user.press(cell(1, col));
    await user.press("Done");
    await user.sees("You placed 3 of 15 tiles");
    await user.press("Go back");
    await user.heading("Tap where 4 is");
  },
  PHONE,
);

visit(
  "an unsolvable board is mended by tapping two tiles",
  "#board=123456807",
  async (_, user) => {
    await user.press("Swap two tiles");
    await user.tapTwice("now 8");
    await user.reload();
    await user.heading("Swap 8 with which?");
    await user.press("now 7");
    await user.heading(/^1 move/);
    await user.shows("1 2 3/4 5 6/7 0 8");
    await user.press("Go back");
    await user.shows("1 2 3/4 5 6/8 0 7");
    await user.heading("Unsolvable");
  },
  PHONE,
);
