// A visit to the page, and the things that a person does there.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

import { launch } from "../browser.js";
import { rows } from "../naive.js";

export const SPIRAL = "#board=723164805&goal=spiral";
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

const site = await launch();
after(() => site.close());

/** Opening a window takes far longer than opening a tab, which has its own history and storage. */
const windows = new Map();

/** Runs in the page: its shuffles are the same in every run, and go on after a reload. */
function seedRandom() {
  Math.random = () => {
    sessionStorage.random = (Number(sessionStorage.random ?? 1e6) * 48_271) % 2_147_483_647;
    return sessionStorage.random / 2_147_483_647;
  };
}

async function openTab({ viewport, colorScheme, ...device }) {
  const kind = JSON.stringify(device);
  if (!windows.has(kind)) {
    windows.set(kind, await site.browser.newContext({ reducedMotion: "reduce", ...device }));
    // A window closes with its last tab.
    await windows.get(kind).newPage();
  }
  const page = await windows.get(kind).newPage();
  await page.addInitScript(seedRandom);
  if (viewport) await page.setViewportSize(viewport);
  if (colorScheme) await page.emulateMedia({ colorScheme });
  return page;
}

/** A test with a tab of its own, which may throw no error and ask nothing of any other server. */
export function visit(name, hash, use, options = {}) {
  test(name, async () => {
    const page = await openTab(options);
    const faults = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => faults.push(error));
    const isOwn = (address) => address.startsWith(site.address) || address.startsWith("blob:");
    page.on("request", (sent) => isOwn(sent.url()) || faults.push(sent.url()));
    try {
      await page.goto(site.address + hash);
      await page.waitForSelector("main");
      await use(page, person(page));
      assert.deepEqual(faults, []);
    } finally {
      await page.close();
    }
  });
}

/** Waits for `read` to give what is expected. */
export async function becomes(read, expected, message) {
  const end = Date.now() + PATIENCE_MS;
  while (!isDeepStrictEqual(await read(), expected) && Date.now() < end) await sleep(30);
  assert.deepEqual(await read(), expected, message);
}

function person(page) {
  const button = (name) => page.getByRole("button", { name }).first();
  const field = (label) => page.getByLabel(label, { exact: true });
  const board = async () => heard(await page.locator(".tray").getAttribute("aria-label"));
  async function centre(target) {
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }
  return {
    button,
    field,
    board,
    centre,
    hash: () => new URL(page.url()).hash,
    open: (hash) => page.goto(site.address + hash),
    reload: () => page.reload().then(() => page.waitForSelector("main")),
    sees: (text) => page.getByText(text).first().waitFor(),
    heading: (name) => page.getByRole("heading", { name }).waitFor(),
    shows: (text) => becomes(board, typeof text === "string" ? rows(text) : text),
    holds: (label, text) => becomes(() => field(label).inputValue(), text),
    press: (name) => button(name).click(),
    follow: (name) => page.getByRole("link", { name }).first().click(),
    tab: (name) => page.getByRole("navigation").getByRole("link", { name }).click(),
    key: (key) => page.keyboard.press(key),
    type: (label, text) => field(label).fill(text),
    async enter(label, text) {
      await field(label).fill(text);
      await page.keyboard.press("Enter");
    },
    /** Picks from a list, which keeps the focus as it does after a click. */
    async choose(label, option) {
      await field(label).focus();
      await field(label).selectOption(option);
    },
    paste: (text) =>
      page.evaluate((text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
      }, text),
    /** Two presses on one spot, whatever is there by the second. */
    async pressTwice(name) {
      const { x, y } = await centre(button(name));
      await page.mouse.dblclick(x, y);
    },
    /** The taps carry their own times, so they are a double one however busy the machine is. */
    async tapTwice(name) {
      const spot = await centre(button(name));
      const screen = await page.context().newCDPSession(page);
      const start = Date.now() / 1000;
      for (const timestamp of [start, start + 0.1]) {
        const touch = (type, ...touchPoints) =>
          screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
        await touch("touchStart", spot);
        await touch("touchEnd");
      }
      await screen.detach();
    },
    async drag(target, across, down) {
      const { x, y } = await centre(target);
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across, y + down, { steps: 4 });
      await page.mouse.up();
    },
    /** Draws a finger from the middle of the target. */
    async swipe(target, across, down) {
      const { x, y } = await centre(target);
      const screen = await page.context().newCDPSession(page);
      const touch = (type, ...touchPoints) =>
        screen.send("Input.dispatchTouchEvent", { type, touchPoints });
      await touch("touchStart", { x, y });
      // It comes to rest before it is lifted, so the page does not fly on.
      for (const part of [0.2, 0.4, 0.7, 1, 1]) {
        await touch("touchMove", { x: x + across * part, y: y + down * part });
      }
      await sleep(100);
      await touch("touchEnd");
      await screen.detach();
    },
    /** Asserts that each of these is wholly on the screen. */
    async inView(...selectors) {
      const isIn = (shown) => {
        const { top, bottom, left, right } = shown.getBoundingClientRect();
        return top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
      };
      for (const selector of selectors) {
        const read = () => page.locator(selector).last().evaluate(isIn);
        await becomes(read, true, `${selector} is out of view at ${page.url()}`);
      }
    },
  };
}

/** A board, from what a screen reader is told. */
export function heard(label) {
  const cells = label.replace(/^\w+: /, "").replace("blank", 0);
  return rows(cells.replaceAll(",", "").replaceAll(";", "/"));
}

export const labels = (list) => list.evaluateAll((all) => all.map((one) => one.ariaLabel));
