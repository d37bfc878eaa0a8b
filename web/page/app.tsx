// The frame round the four views.

import { useLayoutEffect, useRef } from "preact/hooks";

import iconAddress from "./icon.svg";
import { Link } from "./parts/link";
import { BadAddress, readAddress } from "./state/address";
import { VIEWS } from "./state/place";
import { go, placeIn, useStore } from "./state/store";
import { Editor } from "./views/editor";
import { Explore } from "./views/explore";
import { Lost } from "./views/lost";
import { PictureEditor } from "./views/picture/editor";
import { Play } from "./views/play";
import { Solve } from "./views/solve";
import { Swapper } from "./views/swapper";
import { Worksheet } from "./views/worksheet";

const TITLES = { solve: "Solve", play: "Play", explore: "Explore", worksheet: "Worksheet" };
const COMPONENTS = { solve: Solve, play: Play, explore: Explore, worksheet: Worksheet };

export function App() {
  const { found, notice } = useStore();
  const place = found instanceof BadAddress ? undefined : found;
  const title = place ? TITLES[place.view] : "Bad address";
  useLayoutEffect(() => {
    document.title = `${title} · tilebase`;
  }, [title]);

  const from = place ?? readAddress("");
  const Editing = from.picked === undefined ? Editor : Swapper;
  const Shown = from.snap ? PictureEditor : from.edit ? Editing : COMPONENTS[from.view];

  // When the focused control goes with its view, the focus moves to the new view.
  const main = useRef<HTMLElement>(null);
  const before = useRef(Shown);
  useLayoutEffect(() => {
    const isLost = before.current !== Shown && document.activeElement === document.body;
    if (isLost) main.current?.focus({ preventScroll: true });
    before.current = Shown;
  }, [Shown]);

  return (
    <>
      <header class="top">
        <h1>
          <img src={iconAddress} alt="" width="32" height="32" />
          tilebase
        </h1>
        <p>The fewest moves for any sliding puzzle</p>
        <nav class="tabs" aria-label="Views">
          {VIEWS.map((view) => (
            <Link key={view} to={placeIn(view, from)} by={go} isCurrent={view === place?.view}>
              {TITLES[view]}
            </Link>
          ))}
        </nav>
        <div class="notice" aria-live="polite">
          {notice && (
            <p>
              {notice}
              <button type="button" onClick={() => history.back()}>
                Go back
              </button>
            </p>
          )}
        </div>
      </header>
      <main ref={main} tabIndex={-1} aria-label={title}>
        {found instanceof BadAddress ? <Lost fault={found} /> : <Shown place={found} />}
      </main>
    </>
  );
}
