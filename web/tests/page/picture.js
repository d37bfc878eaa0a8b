// A puzzle from its picture: the matching, and the way through the editor.

import assert from "node:assert/strict";

import { build } from "vite";

import { defineScenes } from "./scenes.js";
import { becomes, labels, PHONE, SPIRAL, visit } from "./visit.js";

/** One of the page's modules, as a script that defines a global of its name. */
async function scriptOf(name) {
  const lib = { entry: `page/picture/${name}.ts`, formats: ["iife"], name };
  const [{ output }] = await build({
    configFile: false,
    logLevel: "warn",
    build: { lib, write: false },
  });
  return output[0].code;
}

/** Runs in the page: the pieces that are matched wrongly, and how many of those are doubted. */
async function mismatches(seed) {
  const side = 3 + (seed % 3);
  const { solved, photo, corners, lying, missing } = window.puzzleFrom({ seed, side });
  async function pixels(address, corners) {
    const image = Object.assign(new Image(), { src: address });
    await image.decode();
    const picture = new OffscreenCanvas(image.width, image.height).getContext("2d");
    picture.drawImage(image, 0, 0);
    const size = side * window.match.PIECE_PIXELS;
    return window.warp.warp(
      picture.getImageData(0, 0, image.width, image.height),
      corners,
      size,
      size,
    );
  }
  const whole = [0, 1, 3, 2].map((at) => ({ x: at % 2, y: at >> 1 }));
  const found = window.match.match(await pixels(photo, corners), await pixels(solved, whole));
  const isWrong = (cell, home) =>
    cell !== lying[home] || (cell === found.gap) !== (home === missing);
  const wrong = found.pieces.filter(isWrong);
  const doubted = wrong.filter((cell) => found.doubtful.includes(cell));
  return { wrong: wrong.length, doubted: doubted.length, doubtful: found.doubtful.length };
}

visit("nine photographs in ten are matched whole, and most slips are doubted", "", async (page) => {
  for (const name of ["match", "warp"]) await page.addScriptTag({ content: await scriptOf(name) });
  await page.evaluate(defineScenes);
  const results = [];
  for (let seed = 1; seed <= Number(process.env.PICTURES ?? 45); seed++) {
    results.push(await page.evaluate(mismatches, seed));
  }
  const sum = (figure) => results.reduce((sum, result) => sum + figure(result), 0);
  const [whole, wrong] = [sum(({ wrong }) => wrong === 0), sum(({ wrong }) => wrong)];
  const [doubted, doubtful] = [sum(({ doubted }) => doubted), sum(({ doubtful }) => doubtful)];
  const figures = JSON.stringify({ whole, of: results.length, wrong, doubted, doubtful });
  if (process.env.PICTURES) console.log(figures);
  assert.ok(whole >= 0.9 * results.length && doubted >= wrong / 2, figures);
  assert.ok(doubtful < wrong + results.length, figures);
});

const fileOf = (address) => {
  const [, mimeType, bytes] = /^data:(.*);base64,(.*)$/.exec(address);
  return { name: "picture", mimeType, buffer: Buffer.from(bytes, "base64") };
};
const give = (page, file) => page.locator("input[type=file]").setInputFiles(file);

/** Gives the photograph of a 3x3 puzzle, drags its corners, and goes on. */
async function photograph(page, user, puzzle) {
  await page.evaluate(defineScenes);
  const made = await page.evaluate((puzzle) => window.puzzleFrom(puzzle), {
    seed: 1,
    side: 3,
    ...puzzle,
  });
  await user.press("From a picture");
  await give(page, fileOf(made.photo));
  await user.heading("Frame it");
  await page.locator(".frame img").evaluate((image) => image.decode());
  const { width, height } = await page.locator(".frame img").boundingBox();
  for (const [at, { x, y }] of made.corners.entries()) {
    const corner = page.locator(".frame button").nth(at);
    await user.drag(corner, (x - Math.round(x)) * width, (y - Math.round(y)) * height);
  }
  await user.press(/^Next/);
  await user.heading("The solved picture");
  return made;
}

async function matchWith(page, user, solved) {
  await give(page, fileOf(solved));
  await user.heading("Frame it");
  await user.press(/^Match/);
  await user.heading("Is this right?");
}

/** The README's board: the centre piece is missing, and the tiles are numbered in reading order. */
const FIFTEEN_MOVES = { lying: [3, 1, 2, 6, 7, 5, 0, 4, 8], missing: 4 };
const ADDRESS = "#board=623175408&goal=123405678";

visit(
  "a photograph is matched and solved, and its pieces outlast a reload",
  "",
  async (page, user) => {
    await matchWith(page, user, (await photograph(page, user, FIFTEEN_MOVES)).solved);
    await user.reload();
    await user.press("Row 1, column 1");
    await user.press("Row 1, column 2");
    await user.sees("No moves lead here");
    await user.press("Row 1, column 1");
    await user.press("Row 1, column 2");
    await user.press("Solve it");
    await user.heading("15 moves");
    await user.reload();
    assert.equal(user.hash(), ADDRESS);
    await becomes(() => page.locator(".pictured .turn").count(), 3);
    await user.inView(".tray", ".moves");
    await page.getByLabel("Numbers").uncheck();
    assert.equal(await page.locator(".number").count(), 0);
    await user.follow("Play it");
    await page.waitForSelector(".swiped.pictured");
  },
  PHONE,
);

visit("without the solved picture, the pieces are arranged by hand", "", async (page, user) => {
  await photograph(page, user, { lying: [0, 1, 2, 3, 4, 5, 6, 8, 7], missing: 8 });
  await user.press("I have none");
  await user.heading("Make the picture");
  assert.equal(await user.button("Solve it").getAttribute("aria-disabled"), "true");
  await user.press("Row 3, column 2: the gap");
  await user.press("Row 3, column 3");
  await user.press("Solve it");
  await user.heading(/^1 move/);
  assert.equal(user.hash(), "#board=123456708");
});

visit("two pieces of plain sky are alike, whichever way they lie", "", async (page, user) => {
  const puzzle = { lying: [1, 0, 2, 3, 4, 5, 6, 8, 7], missing: 8, plain: [0, 1] };
  await matchWith(page, user, (await photograph(page, user, puzzle)).solved);
  await user.press("Solve it");
  await user.heading(/^1 move/);
  assert.match(user.hash(), /&alike=1,2$/);
  await user.open("#board=213456708&alike=1,2&stages=rows");
  await user.sees("slide 8 left");
  await user.press("Tell them apart");
  await user.heading("Unsolvable");
});

visit("a file that is no picture, and Cancel, lose nothing", SPIRAL, async (page, user) => {
  await photograph(page, user, FIFTEEN_MOVES);
  await give(page, { name: "a.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await user.sees("not a picture");
  await user.press("Cancel");
  await user.shows("7 2 3/1 6 4/8 0 5");
  await user.press("Go back");
  await user.press(/^Back/);
  await page.waitForSelector(".frame img");
});

visit(
  "a large picture that is dropped on Play is scaled down and played",
  "#view=play",
  async (page, user) => {
    await user.sees("It can be done");
    await page.evaluate(async () => {
      const picture = new OffscreenCanvas(8200, 6100);
      picture.getContext("2d").fillRect(0, 0, 4000, 4000);
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await picture.convertToBlob({ type: "image/jpeg" })], "a"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    });
    await becomes(() => page.locator(".frame img").evaluate((image) => image.naturalWidth), 1100);
    await user.choose("Rows", "4");
    await user.press("Play it");
    await user.sees("It can be done in 12");
    await user.press("New shuffle");
    assert.equal((await labels(page.locator(".pictured .tile"))).length, 11);
  },
);
