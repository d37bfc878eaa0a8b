// How one place follows from another. Each change keeps all that it is not about.

import type { Board } from "tilebase";

import {
  after,
  type Aim,
  aimOf,
  goalIn,
  keyOf,
  readGoal,
  readLabelled,
  readPuzzle,
} from "../engine/rules";
import { groupsOf, isSolvable, same, shuffled, sizeOf } from "../engine/rules";
import { type Field, type Place, type Puzzle, puzzleOf, type View } from "./place";

const SHELVED = 20;

export const shownIn = ({ board, moves }: Puzzle): Board => after(board, moves);

export const swapped = (board: Board, one: number, other: number): Board =>
  board.map((row) => row.map((tile) => (tile === one ? other : tile === other ? one : tile)));

export function withDraft(place: Place, field: Field, text: string | undefined): Place {
  return { ...place, drafts: { ...place.drafts, [field]: text } };
}

/** The place with another board for the same goal, and no moves made. */
export function withBoard(place: Place, board: Board, more?: Partial<Puzzle>): Place {
  const puzzle = puzzleOf({ goal: place.goal, alike: place.alike, board, moves: "", ...more });
  return { ...withDraft(place, "board", undefined), ...puzzle, unfinished: undefined };
}

/** The puzzle goes on the shelf, and comes back with its size or, if it is a game, its goal. */
export function withGoal(place: Place, goal: Board): Place {
  if (same(goal, place.goal)) return place;
  const others = (place.shelf ?? []).filter((other) => !same(other.goal, place.goal));
  const shelf = [puzzleOf(place), ...others].slice(0, SHELVED);
  const dealing = place.view === "play" && !place.edit;
  const puzzle: Puzzle = shelf.find((other) =>
    dealing ? same(other.goal, goal) : sizeOf(other.goal) === sizeOf(goal),
  ) ?? { goal, board: shuffled(goal), moves: "", dealing };
  const only = puzzle.alike ? undefined : place.only;
  return { ...withRules(place, { only }), ...puzzleOf({ ...puzzle, goal }), shelf };
}

/** The board and its moves stay, and are only counted anew. */
export function withRules(place: Place, rules: Omit<Aim, "goal">): Place {
  const wanted = place.wanted ?? { from: place.from, to: place.to };
  return { ...place, ...rules, wanted, unfinished: undefined };
}

function inSize(place: Place, size: string): Place {
  const kept = [place, ...(place.shelf ?? [])].find(({ goal }) => sizeOf(goal) === size);
  return withGoal(place, kept?.goal ?? goalIn(size, place.goal));
}

/** A typed board that was waiting for this size is taken with it. */
export function withSize(place: Place, size: string): Place {
  const resized = inSize(place, size);
  try {
    return withTextIn(resized, place.drafts?.board ?? "", size);
  } catch {
    return resized;
  }
}

/** Typed numbers are all different, and show no picture. */
function withTextIn(place: Place, text: string, size?: string): Place {
  const labelled = readLabelled(text, size);
  if (place.edit === "goal") {
    const aimed = withGoal(place, labelled?.[1] ?? readGoal(text, size));
    return withBoard(aimed, aimed.board);
  }
  const [board, goal] = labelled ?? readPuzzle(text, "blank-last", size);
  const aimed = labelled ? withGoal(place, goal) : inSize(place, sizeOf(board));
  return { ...withBoard(aimed, board, { isOwn: true, alike: undefined }), picture: undefined };
}

/**
 * The place with what was typed as its board or, in the goal's editor, as its goal.
 * @throws TilebaseError
 */
export function withText(place: Place, text: string): Place {
  let read: Place;
  try {
    read = withTextIn(place, text, sizeOf(place.goal));
  } catch {
    read = withTextIn(place, text);
  }
  return isAlike(read, place) ? withDraft(place, "board", undefined) : read;
}

export function isAlike(one: Puzzle, other: Puzzle): boolean {
  return same(one.goal, other.goal) && same(shownIn(one), shownIn(other));
}

/** The editor works on a copy of the place. */
export function editorOf(place: Place, edit: "board" | "goal"): Place {
  const before = { ...place, unfinished: undefined };
  if (place.unfinished?.edit === edit) return { ...place.unfinished, picked: undefined, before };
  const { view, shelf, picture } = place;
  const kept = shelf?.map((puzzle) => ({
    goal: puzzle.goal,
    alike: puzzle.alike,
    board: shownIn(puzzle),
    moves: "",
  }));
  return {
    view,
    ...aimOf(place),
    board: shownIn(place),
    moves: "",
    shelf: kept,
    picture,
    edit,
    before,
  };
}

/** The place that the editor was opened from, with what was entered in it. */
export function edited(editor: Place): Place {
  const { before = editor, edit, goal, board } = editor;
  const aimed = withGoal(before, goal);
  if (edit === "goal" || isAlike(aimed, editor)) return aimed;
  return withBoard(aimed, board, { isOwn: true });
}

/** Where a view's tab leads: to the view as it was left or, at first, to this puzzle in it. */
export function arrival(view: View, kept: Place | undefined, from: Place): Place {
  const { goal, board, moves, isOwn, picture } = from.before ?? from;
  const marked = keyOf(board) + keyOf(goal);
  if (!kept) {
    const start = { view, ...aimOf(from.before ?? from), alike: undefined, board, picture, marked };
    return view === "play" ? { ...start, moves: "", dealing: true } : { ...start, moves, isOwn };
  }
  // Explore has no board of its own, but marks the one that was entered in Solve, with its goal.
  const isMarked = view === "explore" && from.view === "solve" && isOwn && !kept.edit;
  if (!isMarked || sizeOf(goal) !== sizeOf(kept.goal)) return kept;
  return { ...(marked === kept.marked ? kept : withGoal(kept, goal)), board, moves, isOwn, marked };
}

/** A board that the standard rules can solve, and that looks the same as this one. */
export function lookAlike(board: Board, aim: Aim): Board {
  const [[one = 0, other = 0] = []] = groupsOf(aim);
  return isSolvable(board, { goal: aim.goal }) ? board : swapped(board, one, other);
}
