// Measures the built page in Chromium against its targets, and fails if it misses one.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { init, Tablebase } from "tilebase";

import { launch } from "../tests/browser.js";

const RUNS = 11;
/** Opening a window keeps the browser busy for a while, which is no part of loading a page. */
const SETTLING_MS = 700;

await init();
const { browser, address, close } = await launch();
let peakMemory = 0;

/** Runs in the page: notes the worker's memory, and when each heading first shows. */
function observe() {
  Object.assign(window, { memory: 0, shown: new Map() });
  window.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      this.addEventListener("message", ({ data }) => {
        window.memory = Math.max(window.memory, data.memory ?? 0);
      });
    }
  };
  new MutationObserver(() => {
    const text = document.querySelector("h2")?.textContent;
    if (text && !window.shown.has(text)) window.shown.set(text, performance.now());
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

/** The seconds from opening the address, with nothing cached, to a heading that matches. */
async function secondsTo(hash, heading, lastToShow = "h2") {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.addInitScript(observe);
  await page.waitForTimeout(SETTLING_MS);
  await page.goto(address + hash);
  await page.getByRole("heading", { name: heading }).waitFor();
  await page.waitForSelector(lastToShow);
  const [shown, memory] = await page.evaluate(() => [[...window.shown], window.memory]);
  await page.close();
  peakMemory = Math.max(peakMemory, memory);
  return shown.find(([text]) => heading.test(text))[1] / 1000;
}

async function median(hashes, heading) {
  const times = [];
  for (const hash of hashes) times.push(await secondsTo(hash, heading));
  return times.sort((one, other) => one - other)[times.length >> 1];
}

function uniform(size) {
  const boards = new Tablebase(size).scramble(RUNS, { seed: 1 });
  return boards.map((board) => `#board=${board.join("/")}`);
}

function report(what, figure, unit, target) {
  const shown = figure.toFixed(unit === "s" ? 2 : 0);
  const verdict = figure <= target ? "within" : "OVER";
  console.log(`${what.padEnd(36)}${shown.padStart(6)} ${unit.padEnd(3)}${verdict} ${target}`);
  if (figure > target) process.exitCode = 1;
}

try {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((file) => file.isFile())
    .map((file) => gzipSync(readFileSync(join(file.parentPath, file.name))).length);
  report("All files, gzipped", sizes.reduce((sum, size) => sum + size) / 1e3, "kB", 450);

  const first = Array(RUNS).fill("#board=723164805&goal=spiral");
  report("A 3x3 answer", await median(first, /^15 moves/), "s", 0.5);
  report("A random 4x4, exactly", await median(uniform("4x4"), /fewest possible/), "s", 1);
  for (const size of ["5x5", "6x6"]) {
    report(`A random ${size}, approximately`, await median(uniform(size), /^\d+ moves/), "s", 2);
  }
  const inSlides = uniform("4x4").map((hash) => `${hash}&metric=multi`);
  report("A random 4x4, in whole slides", await median(inSlides, /^\d+ slides/), "s", 5);
  await secondsTo("#view=explore&size=4x4&metric=multi&only=fringe", /^A sample/, ".layer a");
  await secondsTo("#size=10x10&metric=multi", /^[\d,]+ slides/);
  await secondsTo("#size=10x10", /^[\d,]+ moves/);
  await secondsTo("#view=explore&size=3x4&compare=spiral", /^Every/, ".legend");
  await secondsTo("#view=explore&size=4x4", /^A sample/, ".layer a");
  report("The engine's memory, at its peak", peakMemory / 1e6, "MB", 64);
} finally {
  await close();
}
