// Worksheet, on the screen and as a PDF, which poppler's pdftotext reads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { play, rows, search } from "../naive.js";
import { becomes, heard, labels, visit } from "./visit.js";

const NEAR_GOAL = search(rows("1 2 3/4 5 6/7 8 0"), 10);
const SHEET = "#view=worksheet&seed=7";

const boardsOn = (page) => labels(page.locator(".paper li .mini"));
const footerOf = (page) => page.locator(".paper footer span").first().textContent();

/** Gives a way to read the footer of each sheet that has gone to the printer. */
async function watchPrinter(page) {
  await page.evaluate(() => {
    window.printed = [];
    window.print = () => window.printed.push(document.querySelector("footer").textContent);
  });
  return () => page.evaluate(() => window.printed.map((text) => /seed \d+/.exec(text)[0]));
}

visit("a worksheet rises, and has a true key", SHEET, async (page, user) => {
  await user.sees("seed 7");
  const printed = await boardsOn(page);
  await user.press(/^Key/);
  assert.deepEqual(await boardsOn(page), printed);
  const keys = await page.locator(".key .steps").allTextContents();
  const blanks = { up: "D", down: "U", left: "R", right: "L" };
  assert.equal(printed.length, 9);
  printed.map(heard).forEach((board, at) => {
    const moves = keys[at].match(/[a-z]+/g).map((way) => blanks[way]);
    assert.deepEqual([NEAR_GOAL.get(board.join()).distance, moves.length], [at + 2, at + 2]);
    assert.equal(NEAR_GOAL.get(play(board, moves).join()).distance, 0);
  });
  await user.enter("Seed", "8");
  await user.sees("seed 8");
  assert.notDeepEqual(await boardsOn(page), printed);
  await page.goBack();
  await user.holds("Seed", "7");
  assert.deepEqual(await boardsOn(page), printed);
});

visit("Print takes what was just typed, and waits for a mend", SHEET, async (page, user) => {
  const printed = await watchPrinter(page);
  await user.type("Seed", "8");
  await user.press("Print");
  await becomes(printed, ["seed 8"]);
  await user.type("Puzzles", "1000");
  await user.press("Print");
  await user.sees("from 1 to 48");
  assert.match((await pagesOf(page, "A4")).join(), /^\s*A setting needs mending[^.]*\.\s*$/);
  await user.enter("Seed", "9");
  await user.sees("seed 9");
  await user.holds("Puzzles", "1000");
  await user.type("Puzzles", "10");
  await user.press("Print");
  await becomes(printed, ["seed 8", "seed 9"]);
});

visit("a setting changes only itself", `${SHEET}&count=4&from=5&to=20`, async (_, user) => {
  await user.choose("Goal", "Spiral");
  await user.sees("spiral goal · 4 puzzles · 5 to 20 moves · seed 7");
  await user.choose("Rows", "2");
  await user.choose("Columns", "2");
  await user.holds("Hardest, in moves", "6");
  await user.choose("Columns", "3");
  await user.sees("2×3, spiral goal · 4 puzzles · 5 to 20 moves · seed 7");
  await user.enter("Easiest, in moves", "21");
  await user.sees("20 to 21 moves");
  await user.holds("Hardest, in moves", "20");
});

visit("a key names its sheet, and no other", SHEET, async (page, user) => {
  const codes = new Set();
  for (const more of ["", "&count=12", "&goal=spiral", "&goal=213456780", "&count=1"]) {
    await user.open(SHEET + more);
    const footer = await footerOf(page);
    const [, code] = /sheet (\w{4})/.exec(footer);
    await user.press(/^Key/);
    await page
      .getByRole("heading", { name: `Key to sheet ${code}` })
      .first()
      .waitFor();
    assert.equal(await footerOf(page), footer);
    codes.add(code);
  }
  assert.equal(codes.size, 5);
  assert.match(await footerOf(page), /1 puzzle · 2 moves/);
});

/** The text of each printed page. */
async function pagesOf(page, format) {
  // The page's own margins win over those of the browser's settings.
  const side = format === "A4" ? "5mm" : "30mm";
  const margin = { top: side, right: side, bottom: side, left: side };
  const input = await page.pdf({ format, margin });
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
  return text.split("\f").slice(0, -1);
}

const PRINTED = [
  "count=9",
  "count=9&to=20",
  "count=9&to=30",
  "count=1",
  "count=12",
  "count=48",
  "count=48&from=20&to=30",
  "count=20&size=2x3&from=8&to=18",
  "count=13&size=4x4&from=10&to=26",
  "count=16&size=4x4&from=4&to=24&metric=multi&only=first-row",
  "count=7&size=7x2",
  "count=5&size=10x10",
];

visit("each printed page stands alone, on A4 and on Letter", "", async (page, user) => {
  for (const settings of PRINTED) {
    await user.open(`${SHEET}&${settings}`);
    for (const [part, own, other] of [
      ["Sheet", /Name/, /Key/],
      ["Key", /Key to/, /Name/],
    ]) {
      await user.press(new RegExp(`^${part}`));
      const code = /sheet \w{4}/.exec(await footerOf(page))[0];
      const puzzles = (await boardsOn(page)).length;
      for (const format of ["A4", "Letter"]) {
        const [pages, what] = [await pagesOf(page, format), `${settings}: ${part} on ${format}`];
        const numbers = pages.flatMap((text, at) => {
          for (const needed of [
            own,
            /Goal/,
            RegExp(code),
            RegExp(`Page ${at + 1} of ${pages.length}`),
          ]) {
            assert.match(text, needed, `${what}, page ${at + 1} lacks ${needed}`);
          }
          assert.doesNotMatch(text, other, what);
          const found = [...text.matchAll(/(\d+) +\d+ (?:move|slide)s?\b(?! ·| to)/g)];
          assert.notEqual(found.length, 0, what);
          return found.map(([, number]) => Number(number));
        });
        assert.deepEqual(
          numbers,
          Array.from({ length: puzzles }, (_, at) => at + 1),
          what,
        );
        if (settings === "count=9") assert.equal(pages.length, 1, what);
      }
    }
  }
});
