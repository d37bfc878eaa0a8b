// Choosing the size and the goal, which every view does alike.

import type { Board } from "tilebase";

import { after, colsOf, GOAL_NAMES, goalIn, nameOf, readGoal, sizeOf } from "../engine/rules";
import { go } from "../navigation";
import type { Place } from "../place";
import { GOAL_LABELS } from "../words";
import { Icon } from "./icon";
import { Mini } from "./mini";

const SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10];

interface SetupProps {
  place: Place;
  /** Hears of a new size, too, through the goal's. */
  onGoal: (goal: Board) => void;
}

export function SizePicker({ place: { goal }, onGoal }: SetupProps) {
  const [rows, cols] = [goal.length, colsOf(goal)];
  const side = (label: string, now: number, other: number, size: (side: string) => string) => (
    <select
      aria-label={label}
      value={now}
      onChange={(event) => onGoal(goalIn(size(event.currentTarget.value), goal))}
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
        {side("Rows", rows, cols, (side) => `${side}x${cols}`)}
        <span aria-hidden="true">×</span>
        {side("Columns", cols, rows, (side) => `${rows}x${side}`)}
      </div>
    </div>
  );
}

export function Setup({ place, onGoal }: SetupProps) {
  const { goal, board, moves } = place;
  const name = nameOf(goal);
  const edit = () =>
    go({ view: place.view, goal, board: after(board, moves), moves: "", edit: "goal" });
  return (
    <div class="setup">
      <SizePicker place={place} onGoal={onGoal} />
      <div class="field">
        <label for="goal">Goal</label>
        <select
          id="goal"
          value={name ?? "own"}
          onChange={(event) => onGoal(readGoal(event.currentTarget.value, sizeOf(goal)))}
        >
          {GOAL_NAMES.map((name) => (
            <option key={name} value={name}>
              {GOAL_LABELS[name]}
            </option>
          ))}
          {!name && <option value="own">Your own</option>}
        </select>
      </div>
      <button type="button" class="goal" title="Edit the goal" onClick={edit}>
        <span class="unseen">Edit the goal:</span>
        <Mini board={goal} />
        <Icon name="edit" />
      </button>
    </div>
  );
}
