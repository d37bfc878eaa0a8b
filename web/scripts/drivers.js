// Starts Firefox or WebKit, as Debian packs them, and gives one way to send WebDriver's commands.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** Tries until the attempt does not throw. */
export async function retried(attempt) {
  const end = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
      await sleep(100);
    }
  }
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

process.once("SIGINT", () => process.exit(130));

/** The program and all that it starts end with this script. */
function start(program, ...args) {
  const { pid } = spawn(program, args, { stdio: "ignore", detached: true });
  process.once("exit", () => pid && process.kill(-pid));
}

/** Debian has no geckodriver, so this speaks Marionette: JSON, each message after its length. */
async function firefox() {
  const [port, profile] = [await freePort(), mkdtempSync(join(tmpdir(), "tilebase-"))];
  writeFileSync(join(profile, "user.js"), `user_pref("marionette.port", ${port});`);
  start("firefox-esr", "--headless", "--marionette", "--offline", "--profile", profile);
  process.once("exit", () => rmSync(profile, { recursive: true, maxRetries: 10 }));
  const socket = await retried(async () => {
    const socket = connect(port, "127.0.0.1");
    await once(socket, "connect");
    return socket;
  });
  const chunks = socket[Symbol.asyncIterator]();
  async function receive() {
    for (let bytes = Buffer.alloc(0); ;) {
      bytes = Buffer.concat([bytes, (await chunks.next()).value]);
      const body = bytes.subarray(bytes.indexOf(":") + 1);
      if (body.length === parseInt(bytes)) return JSON.parse(body);
    }
  }
  async function send(name, parameters = {}) {
    const message = JSON.stringify([0, 1, `WebDriver:${name}`, parameters]);
    socket.write(`${Buffer.byteLength(message)}:${message}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(error.message);
    return result && "value" in result ? result.value : result;
  }
  await receive();
  const { capabilities } = await send("NewSession");
  return { version: capabilities.browserVersion, send };
}

const PATHS = {
  Navigate: "url",
  Refresh: "refresh",
  Back: "back",
  ExecuteScript: "execute/sync",
  PerformActions: "actions",
};

async function webkit() {
  const port = await freePort();
  start("xvfb-run", "-a", "-s", "-screen 0 1280x1024x24", "WebKitWebDriver", `--port=${port}`);
  async function post(path, parameters = {}) {
    const body = JSON.stringify(parameters);
    const reply = await fetch(`http://127.0.0.1:${port}/${path}`, { method: "POST", body });
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(value.message);
    return value;
  }
  const { sessionId, capabilities } = await retried(() => post("session", { capabilities: {} }));
  return {
    version: capabilities.browserVersion,
    send: (name, parameters) => post(`session/${sessionId}/${PATHS[name]}`, parameters),
  };
}

export const DRIVERS = { firefox, webkit };
