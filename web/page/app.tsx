// The frame round the four views.

import { useLayoutEffect, useRef } from "preact/hooks";

import { same } from "./engine/rules";
import iconAddress from "./icon.svg";
import { Link, usePlace } from "./navigation";
import { BadAddress, type Place, readAddress, type View, VIEWS } from "./place";
import { Editor } from "./views/editor";
import { Explore } from "./views/explore";
import { Lost } from "./views/lost";
import { Play } from "./views/play";
import { Solve } from "./views/solve";
import { Worksheet } from "./views/worksheet";

const TITLES = { solve: "Solve", play: "Play", explore: "Explore", worksheet: "Worksheet" };
const COMPONENTS = { solve: Solve, play: Play, explore: Explore, worksheet: Worksheet };

const lastVisits: Partial<Record<View, Place>> = {};

/** Where a view's tab leads: the board comes along, and the view is otherwise as it was left. */
function destination(view: View, { goal, board, moves }: Place): Place {
  const last = lastVisits[view];
  const kept = last && same(last.goal, goal) ? last : undefined;
  if (view === "play") return kept ?? { view, goal, board, moves: "", dealing: true };
  return { ...kept, view, goal, board, moves };
}

export function App() {
  const found = usePlace();
  const place = found instanceof BadAddress ? undefined : found;
  if (place && !place.edit) lastVisits[place.view] = place;
  const title = place ? TITLES[place.view] : "Bad address";
  useLayoutEffect(() => {
    document.title = `${title} · tilebase`;
  }, [title]);

  const from = place ?? readAddress("");
  const Shown = from.edit ? Editor : COMPONENTS[from.view];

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
        <nav aria-label="Views">
          {VIEWS.map((view) => (
            <Link key={view} to={destination(view, from)} isCurrent={view === place?.view}>
              {TITLES[view]}
            </Link>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} aria-label={title}>
        {found instanceof BadAddress ? <Lost fault={found} /> : <Shown place={found} />}
      </main>
    </>
  );
}
