// Loads the engine, and then shows the page.

import { render } from "preact";
import { init } from "tilebase";
import engineAddress from "tilebase/engine.wasm?url";

import { App } from "./app";
import { startWorker } from "./engine/client";
import { watchInput } from "./input";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/views.css";
import "./styles/chart.css";
import "./styles/picture.css";
import "./styles/sheet.css";

async function load(): Promise<void> {
  // Compiled once, so that replacing the worker costs next to nothing. The first starts meanwhile.
  const engine = fetch(engineAddress).then(async (file) =>
    WebAssembly.compile(await file.arrayBuffer()),
  );
  startWorker(engine);
  await init(await engine);
}

const root = document.getElementById("app") ?? document.body;
watchInput();
load()
  .finally(() => root.replaceChildren())
  .then(
    () => render(<App />, root),
    (cause: unknown) => {
      const message = `The engine could not be loaded. Try reloading the page. (${String(cause)})`;
      render(
        <p class="lost problem" role="alert">
          {message}
        </p>,
        root,
      );
    },
  );
