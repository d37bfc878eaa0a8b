// Random work and random slips in every view, on a phone. The rule: only an action that says so
// replaces a board, a game or a sheet, and Back restores it. SEEDS=5,6,7 tries other runs.

import assert from "node:assert/strict";

import { becomes, PHONE, SPIRAL, visit } from "./visit.js";

const SEEDS = (process.env.SEEDS ?? "1,2").split(",").map(Number);
const STEPS_IN_A_VIEW = 8;

/** Runs in the page: all that the view shows of a person's work, or null while that is awaited. */
function workShown() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isAwaited = all(".pending, .papers:empty, .explore:not(:has(.layer a))").length > 0;
  if (isAwaited || all("main").length === 0) return null;
  return [
    ...all(".tray, .goal .mini, .paper li .mini").map((board) => board.ariaLabel),
    ...all("select, textarea, input:not([type=checkbox])").map((field) => field.value),
    ...all(".verdict h2, #moves, .layer h3").map((heading) => heading.textContent),
  ];
}

/** For each view: its work, its slips, and the buttons that say that they replace its work. */
function actions(page, user, pick) {
  async function any(selector) {
    await page.waitForSelector(selector);
    return pick(await page.locator(selector).all());
  }
  const thereAndBack = (list, options) => async () => {
    const now = await user.field(list).inputValue();
    await user.choose(list, pick(options.filter((option) => option !== now)));
    await user.choose(list, now);
  };
  const scrollFrom = (selector) => async () => user.swipe(await any(selector), 0, pick([-70, 70]));
  const editGoal = (leave) => async () => {
    await user.press("Edit the goal");
    await leave();
  };
  const anywhere = {
    reload: () => user.reload(),
    "rows and back": thereAndBack("Rows", ["2", "3"]),
    "columns and back": thereAndBack("Columns", ["2", "3"]),
  };
  const common = {
    ...anywhere,
    "goal and back": thereAndBack("Goal", ["blank-last", "blank-first", "spiral"]),
    "part and back": thereAndBack("Aim for", ["all", "first-row", "fringe"]),
    "metric and back": thereAndBack("Count", ["single", "multi"]),
    "goal, Done": editGoal(() => user.pressTwice("Done")),
    "goal, a tap, Cancel": editGoal(() =>
      user.press(/^Row 1, column 2/).then(() => user.press("Cancel")),
    ),
    "goal, Back": editGoal(() => page.goBack()),
  };
  const slide = async () => (await any(".tile[tabindex='0']")).click();
  return {
    Solve: {
      work: { slide, mistype: () => user.type("Board", pick(["1 2 2", "7 2 3 1 6 4 8 0 8"])) },
      slips: { ...common, scroll: scrollFrom(".tile") },
      replacers: ["Shuffle"],
    },
    Play: {
      work: { slide },
      slips: { ...common, scroll: scrollFrom("#distance") },
      replacers: ["New shuffle", "Restart"],
    },
    Explore: {
      work: { bar: () => page.getByRole("slider").fill(pick(["3", "9", "17"])) },
      slips: { ...common, scroll: scrollFrom("input[type=range], .plot") },
      replacers: [],
    },
    Worksheet: {
      work: {
        range: () => user.enter("Hardest, in moves", pick(["8", "14", "25"])),
        mistype: () => user.enter("Puzzles", pick(["99", "4", "x"])),
      },
      slips: { ...common, scroll: scrollFrom(".pairs input") },
      replacers: ["Other boards"],
    },
    Editor: {
      work: {
        tap: async () => (await any(".spots :not(.placed)")).dblclick(),
        mistype: () => user.type("Board", "1 2 2"),
      },
      slips: { ...anywhere, scroll: scrollFrom(".spots button") },
      replacers: ["Cancel"],
    },
  };
}

for (const seed of SEEDS) {
  visit(
    `random slips lose nothing, from seed ${seed}`,
    SPIRAL,
    async (page, user) => {
      let state = seed;
      const pick = (list) => list[(state = (state * 48_271) % 2_147_483_647) % list.length];
      const read = () => page.evaluate(workShown);
      const settled = async () => (await page.waitForFunction(workShown)).jsonValue();
      const [kept, done] = [{}, []];
      const isKept = (tab) => becomes(read, kept[tab], done.join(", "));

      for (const [view, { work, slips, replacers }] of Object.entries(actions(page, user, pick))) {
        const tab = view === "Editor" ? "Solve" : view;
        await user.tab(tab);
        if (view === "Editor") await user.press("Tap it in");
        for (let step = 0; step < STEPS_IN_A_VIEW; step++) {
          if (step % 3 === 0) {
            const name = pick(Object.keys(work));
            done.push(`${view}: ${name}`);
            await work[name]();
            kept[tab] = await settled();
          }
          const name = pick([...Object.keys(slips), ...replacers, "another view"]);
          done.push(name);
          if (name in slips) await slips[name]();
          else if (name === "another view") {
            const other = pick(Object.keys(kept));
            await user.tab(other);
            await isKept(other);
            await user.tab(tab);
          } else if ((await user.button(name).getAttribute("aria-disabled")) === "false") {
            await user.pressTwice(name);
            assert.notDeepEqual(await settled(), kept[tab], done.join(", "));
            await page.goBack();
          }
          await isKept(tab);
        }
      }
      await user.reload();
      for (const tab of Object.keys(kept)) {
        await user.tab(tab);
        await isKept(tab);
      }
    },
    PHONE,
  );
}
