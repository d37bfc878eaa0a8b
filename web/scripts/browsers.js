// A short pass of each view of the built page, with a real mouse and keys, in the browsers that the
// tests do not use: `node scripts/browsers.js [firefox] [webkit]`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "../tests/browser.js";
import { DRIVERS, retried } from "./drivers.js";

const KEYS = { Enter: "\uE007", Backspace: "\uE003", Down: "\uE015" };
/** Long enough that two presses on one spot are not a double one. */
const PAUSE_MS = 600;
const A4 = { width: 21, height: 29.7 };
const LETTER = { width: 21.59, height: 27.94 };

/** Runs in the page: the middle of the control whose name starts so. */
function find(name) {
  if (document.fonts.status !== "loaded") throw new Error("the controls may yet move");
  const control = [...document.querySelectorAll("button, a, textarea, input")].find((control) =>
    (control.ariaLabel ?? (control.labels?.[0] ?? control).textContent).startsWith(name),
  );
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

function person({ send }, address) {
  const run = (code, ...args) =>
    send("ExecuteScript", { script: `return (${code})(...arguments)`, args });
  const act = (type, actions) => send("PerformActions", { actions: [{ id: type, type, actions }] });
  const keys = (keys) =>
    act(
      "key",
      [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
    );
  async function press(name, times = 1) {
    const move = { type: "pointerMove", ...(await retried(() => run(find, name))) };
    const click = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    await act("pointer", [move, ...Array(times).fill(click).flat()]);
    await sleep(PAUSE_MS);
  }
  return {
    run,
    keys,
    press,
    open: (hash) => send("Navigate", { url: address + hash }),
    reload: () => send("Refresh"),
    back: () => send("Back"),
    /** The number of pages in a PDF. Lengths are in centimetres. */
    async print(page, side) {
      const margin = { top: side, right: side, bottom: side, left: side };
      const input = Buffer.from(await send("Print", { page, margin }), "base64");
      const facts = execFileSync("pdfinfo", ["-"], { input, encoding: "utf8" });
      return Number(/Pages: +(\d+)/.exec(facts)[1]);
    },
    sees: (text) =>
      retried(async () => assert.match(await run(() => document.body.innerText), text)),
    async type(name, text) {
      await press(name);
      await run(() => document.activeElement.select());
      await keys(text);
    },
  };
}

const PASSES = {
  async Solve(user) {
    await user.open("#board=723164805&goal=spiral");
    await user.sees(/15 moves/);
    await user.press("Move 3:");
    await user.keys(" ");
    await user.sees(/4 of 15 made/);
    await user.press("Shuffle", 2);
    await user.back();
    await user.sees(/4 of 15 made/);
    await user.type("Board", `1 2 3 4 12 13 14 5 11 15 0 6 10 9 8 7${KEYS.Enter}`);
    await user.sees(/1 move\b/);
  },
  async Editor(user) {
    await user.open("#board=1230");
    await user.type("Board", "1 1 2 0");
    await user.press("Tap it in");
    await user.press("Row 1, column 1", 2);
    await user.reload();
    await user.sees(/Tap where 2 is/);
    await user.press("Skip");
    await user.press("Row 2, column 2", 2);
    await user.sees(/Next, slide 3 left/);
  },
  async Play(user) {
    await user.open("#view=play&board=123456078");
    await user.sees(/It can be done in 2/);
    await user.keys(`${KEYS.Down}h`);
    await user.sees(/Hint: slide 4 up/);
    await user.press("Restart");
    await user.press("Go back");
    await user.press("Solve");
    await user.reload();
    await user.press("Play");
    await user.sees(/1 move made/);
    await user.keys(KEYS.Backspace);
    await user.press("Tile 8,");
    await user.sees(/the fewest possible. You took 1 hint/);
  },
  async Explore(user) {
    await user.open("#view=explore&board=723164805&goal=spiral");
    await user.sees(/Your board takes 15 moves/);
    await user.press("20 moves:");
    await user.sees(/At 20 moves/);
    await user.press("Solve ");
    await user.sees(/0 of 20 made/);
  },
  async Rules(user) {
    await user.open("#board=0,1,2,3/5,6,7,4&metric=multi");
    await user.sees(/2 slides/);
    await user.keys(" ");
    await user.sees(/1 of 2 made/);
    await user.open("#view=play&size=4x4&metric=multi&only=first-row&distance=5");
    await user.sees(/The first row can be done in 5 slides/);
  },
  async Worksheet(user) {
    await user.open("#view=worksheet&count=12");
    await user.sees(/Page 2 of 2/);
    await user.run(() => void (window.print = () => (window.printed = document.body.innerText)));
    await user.type("Seed", "8");
    await user.press("Print");
    await retried(async () => assert.match(await user.run(() => window.printed), /seed 8/));
    await user.press("Key");
    await user.sees(/Key to sheet/);
  },
  async Printing(user, browser) {
    // WebKit's driver cannot print.
    if (browser !== "firefox") return;
    for (const settings of ["count=48", "count=48&from=10&to=30", "count=13&size=4x4&to=26"]) {
      await user.open(`#view=worksheet&${settings}`);
      await user.sees(/Page 2 of/);
      // Firefox prints this font as outlines, so a page that overflows shows only in the count.
      const pages = await user.run(() => document.querySelectorAll(".paper").length);
      for (const paper of [A4, LETTER]) {
        for (const margin of [0, 1.27, 2.5]) {
          assert.equal(await user.print(paper, margin), pages, `${settings}, ${margin} cm`);
        }
      }
    }
  },
};

const { address } = await serve();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(DRIVERS)) {
  const driver = await DRIVERS[name]();
  for (const [view, pass] of Object.entries(PASSES)) {
    await pass(person(driver, address), name);
    console.log(`${name} ${driver.version}: ${view} passes`);
  }
}
process.exit();
