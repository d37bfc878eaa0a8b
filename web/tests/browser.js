// Serves the built page from a sub-path on loopback, and opens it in Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";
import { preview } from "vite";

// The headless shell draws no window, and so takes less time.
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "chrome.exe",
];

function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its file");
  return found;
}

/** `site` is for a build other than the page. */
export async function serve(site = {}) {
  const server = await preview({
    ...site,
    base: "/some/path/",
    preview: { port: 0 },
    logLevel: "warn",
  });
  return { address: server.resolvedUrls.local[0], close: () => server.close() };
}

export async function launch(site) {
  const executablePath = findBrowser();
  const { address, close } = await serve(site);
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  return { browser, address, close: () => Promise.all([browser.close(), close()]) };
}
