// The ways in to the picture's editor, and what can be chosen once the tiles show a picture.

import { useLayoutEffect, useState } from "preact/hooks";

import { aimOf, colsOf } from "../../engine/rules";
import { showTop } from "../../input";
import { Button } from "../../parts/icon";
import { keepFile, pictureIn } from "../../picture/album";
import type { Corners } from "../../picture/warp";
import type { Place, Shot } from "../../state/place";
import { go, stay } from "../../state/store";
import { sentence } from "../../words";

const WHOLE_PICTURE: Corners = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

export function openPicture(place: Place, puzzle?: Shot): void {
  const { view, board, moves, goal } = place;
  const snap = { step: "puzzle", rows: goal.length, cols: colsOf(goal), puzzle } as const;
  go({ view, ...aimOf(place), board, moves, snap, before: place });
  showTop();
}

/** Takes a file that is pasted or dropped anywhere. Gives a way to take one more, and any problem. */
export function usePictureFiles(onShot: (shot: Shot) => void) {
  const [problem, setProblem] = useState<string>();
  function take(file: File | undefined) {
    if (!file) return;
    setProblem(undefined);
    keepFile(file).then(
      (id) => onShot({ id, corners: WHOLE_PICTURE }),
      (cause: unknown) => setProblem(`${sentence(cause)} Nothing has changed.`),
    );
  }
  useLayoutEffect(() => {
    function onGiven(event: ClipboardEvent | DragEvent) {
      const given = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
      // A spreadsheet copies its cells both as text and as a picture.
      const hasCells = event.type === "paste" && /^[\d\s]+$/.test(given?.getData("text") ?? "");
      if (!given?.types.includes("Files") || hasCells) return;
      event.preventDefault();
      event.stopPropagation();
      take(given.files[0]);
    }
    const ending = new AbortController();
    for (const type of ["paste", "dragover", "drop"] as const) {
      addEventListener(type, onGiven, { capture: true, signal: ending.signal });
    }
    return () => ending.abort();
  });
  return [take, problem] as const;
}

export function Problem({ text }: { text?: string }) {
  const show = (shown: HTMLElement | null) => shown?.scrollIntoView({ block: "nearest" });
  return text ? (
    <p ref={show} class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function PictureControls({ place, label }: { place: Place; label: string }) {
  const [, problem] = usePictureFiles((shot) => openPicture(place, shot));
  const remove = () => go({ ...place, picture: undefined }, "The picture was taken off.");
  return (
    <div class="row">
      <Button icon="picture" label={label} onClick={() => openPicture(place)} />
      {pictureIn(place) && (
        <>
          <Button label="Plain tiles" onClick={remove} />
          <label class="check">
            <input
              type="checkbox"
              checked={!place.hidesNumbers}
              onChange={(event) => stay({ ...place, hidesNumbers: !event.currentTarget.checked })}
            />
            Numbers
          </label>
        </>
      )}
      <Problem text={problem} />
    </div>
  );
}
