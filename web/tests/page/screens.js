// Small screens, and people who hear the page or want it still.

import assert from "node:assert/strict";

import axe from "axe-core";

import { PHONE, SPIRAL, visit } from "./visit.js";

const AXE = {
  resultTypes: ["violations"],
  // This would have a tile's name say its number and its distance with no word between them.
  rules: { "label-content-name-mismatch": { enabled: false } },
};

visit("tiles slide, unless reduced motion is asked for", "", async (page) => {
  const tile = page.locator(".tile").first();
  const duration = () => tile.evaluate((tile) => getComputedStyle(tile).transitionDuration);
  assert.equal(await duration(), "0s");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.notEqual(await duration(), "0s");
});

/** An address of each view, and the last thing to show there. */
const VIEWS = {
  [SPIRAL]: ".tile:not(.best) .mark",
  [`${SPIRAL}&metric=multi&only=fringe`]: ".tile:not(.best) .mark",
  [`${SPIRAL}&stages=rows`]: ".stages",
  "#board=723164805": ".offer",
  "#board=723164805&edit=board": ".spots",
  "#view=play&board=123456078&moves=UDRR": ".review",
  "#view=explore&board=123456078&compare=spiral": ".own p",
  "#view=worksheet": ".paper",
};

for (const colorScheme of ["light", "dark"]) {
  visit(
    `every view passes axe, in ${colorScheme}`,
    "",
    async (page, user) => {
      await page.evaluate(axe.source);
      for (const [hash, lastToShow] of Object.entries(VIEWS)) {
        await user.open(hash);
        await page.waitForSelector(lastToShow);
        const { violations } = await page.evaluate((options) => window.axe.run(options), AXE);
        assert.deepEqual(
          violations.map(({ id, nodes }) => `${hash} ${id} ${nodes[0].html}`),
          [],
        );
      }
    },
    { ...PHONE, colorScheme },
  );
}

const smallestDigit = (page) =>
  page
    .locator(".mini span")
    .evaluateAll((cells) =>
      Math.min(...cells.map((cell) => parseFloat(getComputedStyle(cell).fontSize))),
    );

for (const [width, height] of [
  [390, 720],
  [320, 568],
  [740, 340],
]) {
  const screen = { ...PHONE, viewport: { width, height } };
  const TOP = [".verdict h2", ".tray", ".controls"];

  visit(
    `every view fits ${width}x${height}, and can be read`,
    "",
    async (page, user) => {
      const large = {
        "#view=play&size=10x10": ".next",
        "#view=worksheet&size=10x10&count=2": ".paper",
      };
      for (const [hash, lastToShow] of Object.entries({ ...VIEWS, ...large })) {
        await user.open(hash);
        await page.waitForSelector(lastToShow);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, hash);
        assert.ok((await smallestDigit(page)) >= 9.5, hash);
        if (/board|play/.test(hash) && !/explore|805$/.test(hash)) await user.inView(...TOP);
      }
    },
    screen,
  );

  visit(
    `what a press brings is in view at ${width}x${height}`,
    SPIRAL,
    async (page, user) => {
      for (const step of [
        () => user.press("Tap it in"),
        () => user.type("Board", "123864705").then(() => user.press("Done")),
        () => user.enter("Board", "723164805"),
        () => user.press("Shuffle"),
        () => user.tab("Play").then(() => user.press("New shuffle")),
      ]) {
        await step();
        await user.inView(...TOP);
      }
      await user.open(SPIRAL);
      await user.press("Shuffle");
      await user.button("Go back").waitFor();
      await user.inView(".notice p");
      await user.tab("Explore");
      await user.press(/^20 moves/);
      await user.heading("At 20 moves");
      await user.inView(".layer h3", ".layer li");
    },
    screen,
  );

  visit(
    `the board stays put at ${width}x${height}`,
    "#view=play&size=5x5&distance=any&seed=1",
    async (page, user) => {
      const tops = new Set();
      const note = () =>
        page
          .locator(".tray")
          .evaluate((tray) => tray.offsetTop)
          .then((top) => tops.add(top));
      await note();
      for (const [key, text] of [
        [null, "can be done"],
        ["h", "Hint: slide"],
      ]) {
        if (key) await user.key(key);
        await user.sees(text);
        await note();
      }
      await user.press("the hint");
      await user.sees("from the start");
      await note();
      await user.follow("Solve it");
      await user.sees("may not be the shortest");
      await note();
      await page.locator(".tile:not(.best)[tabindex='0']").last().click();
      await note();
      assert.equal(tops.size, 1, [...tops].join());
    },
    screen,
  );
}

visit(
  "a scroll that starts on the board in Solve only scrolls",
  SPIRAL,
  async (page, user) => {
    await user.heading("15 moves");
    await user.swipe(user.button("Slide 5 left"), 0, -100);
    const scrolled = await page.evaluate(() => scrollY);
    assert.ok(scrolled > 0);
    await user.swipe(user.button("Slide 6 down"), 0, 100);
    assert.ok((await page.evaluate(() => scrollY)) < scrolled);
    assert.equal(user.hash(), SPIRAL);
  },
  PHONE,
);
