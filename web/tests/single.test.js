// The page as one file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync, cpSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "./browser.js";

test("tilebase.html solves a board when it is opened alone from the disk", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "tilebase-"));
  const { browser, close } = await launch();
  context.after(() => close().then(() => rmSync(folder, { recursive: true })));
  cpSync("dist", join(folder, "dist"), { recursive: true });
  execFileSync(process.execPath, [join(process.cwd(), "scripts/single.js")], { cwd: folder });
  renameSync(join(folder, "dist/tilebase.html"), join(folder, "tilebase.html"));

  const [page, requests] = [await browser.newPage(), []];
  page.on("request", (sent) => sent.url().startsWith("data:") || requests.push(sent.url()));
  const address = pathToFileURL(join(folder, "tilebase.html")).href;
  await page.goto(`${address}#board=723164805&goal=spiral`);
  await page.getByRole("heading", { name: "15 moves" }).waitFor();
  assert.deepEqual(requests, [address]);
});
