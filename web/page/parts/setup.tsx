// Choosing the size, the goal and the rules, which every view does alike.

import { colsOf, GOAL_NAMES, nameOf, PARTS, readGoal, same, sizeOf } from "../engine/rules";
import { type Aim, groupsOf, tilesAimedAt } from "../engine/rules";
import { showTop } from "../input";
import { editorOf, withGoal, withRules, withSize } from "../state/changes";
import type { Place } from "../state/place";
import { go, stay } from "../state/store";
import { GOAL_LABELS, PART_NAMES } from "../words";
import { Button, Icon } from "./icon";
import { Mini } from "./mini";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

/** What to say when another size or goal puts the person's work on the shelf. */
export function shelving({ view, moves, isOwn, goal }: Place, next: Place): string | undefined {
  if (view === "play" && moves && !same(next.goal, goal)) return "Your game is put aside.";
  const isResized = sizeOf(next.goal) !== sizeOf(goal);
  return view === "solve" && isOwn && isResized ? "Your board is put aside." : undefined;
}

function change(place: Place, next: Place): void {
  if (place.edit) stay(next);
  else go(next, shelving(place, next));
}

export function openEditor(place: Place, edit: "board" | "goal"): void {
  go(editorOf(place, edit));
  showTop();
}

export function SizePicker({ place }: { place: Place }) {
  const onSize = (rows: number, cols: number) => change(place, withSize(place, `${rows}x${cols}`));
  return <Sides rows={place.goal.length} cols={colsOf(place.goal)} onSize={onSize} />;
}

interface SidesProps {
  rows: number;
  cols: number;
  onSize: (rows: number, cols: number) => void;
}

export function Sides({ rows, cols, onSize }: SidesProps) {
  const side = (label: string, now: number, other: number, onSide: (side: number) => void) => (
    <select
      aria-label={label}
      value={now}
      onChange={(event) => onSide(Number(event.currentTarget.value))}
    >
      {[...new Set([...SIDES.filter((side) => side * other <= 100), now])].map((side) => (
        <option key={side}>{side}</option>
      ))}
    </select>
  );
  return (
    <div class="field" role="group" aria-labelledby="size">
      <span id="size" class="label">
        Size
      </span>
      <div class="row tight">
        {side("Rows", rows, cols, (side) => onSize(side, cols))}
        <span aria-hidden="true">×</span>
        {side("Columns", cols, rows, (side) => onSize(rows, side))}
      </div>
    </div>
  );
}

function RulesPicker({ place }: { place: Place }) {
  function follow(rules: Omit<Aim, "goal">) {
    go(withRules(place, rules));
    if (place.view !== "worksheet") showTop();
  }
  const aimFor = (name: string) => follow({ only: PARTS.find((part) => part === name) });
  const countIn = (name: string) => follow({ metric: name === "multi" ? name : undefined });
  const groups = groupsOf(place).map((group) => group.join(" and "));
  const notes = [
    place.only === "fringe" && "The fringe is the first row and the first column.",
    place.metric && "Pushing any tiles of one row or column is one slide.",
  ].filter(Boolean);
  return (
    <div class="rules">
      <div class="field">
        <label for="only">Aim for</label>
        <select
          id="only"
          value={place.only ?? "all"}
          disabled={groups.length > 0}
          onChange={(event) => aimFor(event.currentTarget.value)}
        >
          <option value="all">Every tile</option>
          {PARTS.map((part) => (
            <option key={part} value={part}>
              The {PART_NAMES[part]}
            </option>
          ))}
        </select>
      </div>
      <div class="field">
        <label for="metric">Count</label>
        <select
          id="metric"
          value={place.metric ?? "single"}
          onChange={(event) => countIn(event.currentTarget.value)}
        >
          <option value="single">Single moves</option>
          <option value="multi">Whole slides</option>
        </select>
      </div>
      {notes.length > 0 && <p class="note">{notes.join(" ")}</p>}
      {groups.length > 0 && (
        <div class="row note">
          Tiles {groups.join("; ")} look the same, so they may change places.
          <Button label="Tell them apart" onClick={() => follow({ alike: undefined })} />
        </div>
      )}
    </div>
  );
}

export function Setup({ place }: { place: Place }) {
  const { goal, shelf = [] } = place;
  const size = sizeOf(goal);
  const own = [place, ...shelf].find(({ goal }) => sizeOf(goal) === size && !nameOf(goal))?.goal;
  const choose = (name: string) =>
    change(place, withGoal(place, own && name === "own" ? own : readGoal(name, size)));
  return (
    <div class="setup">
      <SizePicker place={place} />
      <div class="field">
        <label for="goal">Goal</label>
        <select
          id="goal"
          value={nameOf(goal) ?? "own"}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {GOAL_NAMES.map((name) => (
            <option key={name} value={name}>
              {GOAL_LABELS[name]}
            </option>
          ))}
          {own && <option value="own">Your own</option>}
        </select>
      </div>
      <button
        type="button"
        class="goal"
        title="Edit the goal"
        onClick={() => openEditor(place, "goal")}
      >
        <span class="unseen">Edit the goal:</span>
        <Mini board={goal} named={tilesAimedAt(place)} />
        <Icon name="edit" />
      </button>
      <RulesPicker place={place} />
    </div>
  );
}
