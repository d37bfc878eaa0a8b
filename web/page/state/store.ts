// The one owner of every view's place.
//
// Each entry of the browser's history holds the whole place that it shows, so Reload and Back lose
// nothing, and its address holds the part that is worth sharing. The other views' places wait in
// the tab's storage.

import { useLayoutEffect, useReducer } from "preact/hooks";

import { ignoreSecondPress } from "../input";
import { recall, remember } from "../storage";
import { addressOf, BadAddress, readAddress } from "./address";
import { arrival } from "./changes";
import type { Place, View } from "./place";

interface Entry {
  place: Place;
  /** Another view's place, which the next entry replaced, and so which Back restores. */
  replaced?: Place;
}

const RETRY_MS = 1000;
const NOTICE_MS = 8000;

const kept = (recall("places") ?? {}) as Partial<Record<View, Place>>;
let current: Place | BadAddress | undefined;
let notice: string | undefined;
let redraw: (() => void) | undefined;
let retry: number | undefined;
let isPushOwed = false;
let fading: number | undefined;

/** Browsers refuse a history that changes too often, as in fast play, so it is tried again. */
function write(entry: Entry, address?: string): void {
  clearTimeout(retry);
  const before: unknown = history.state;
  try {
    history[isPushOwed ? "pushState" : "replaceState"](entry, "", address);
  } catch {
    // Some refuse by throwing, and others in silence.
  }
  if (history.state === before) retry = window.setTimeout(() => write(entry, address), RETRY_MS);
  else isPushOwed = false;
}

function show(place: Place | BadAddress): void {
  current = place;
  if (!(place instanceof BadAddress)) kept[place.view] = place;
  remember("places", kept);
  redraw?.();
}

/** Says for a while what has been replaced, beside a way back. */
export function announce(text?: string): void {
  clearTimeout(fading);
  notice = text;
  if (text) fading = window.setTimeout(() => announce(), NOTICE_MS);
  redraw?.();
}

/** Changes the place by a step that loses nothing, and so that Back need not stop at. */
export function stay(place: Place): void {
  write({ place }, addressOf(place));
  show(place);
}

/** Goes to a place that Back returns from. `loss` tells the person what it replaces. */
export function go(place: Place, loss?: string): void {
  if (current && !(current instanceof BadAddress) && current.view !== place.view && !isPushOwed) {
    write({ place: current, replaced: loss ? kept[place.view] : undefined });
  }
  isPushOwed = true;
  ignoreSecondPress();
  announce(loss);
  stay(place);
}

/** Goes to a place, and says so if that replaces a board that was entered or a game begun. */
export function replace(place: Place): void {
  const { view, moves, isOwn, drafts, tapped, snap } = kept[place.view] ?? {};
  const isLoss = moves || isOwn || drafts?.board || tapped?.length || snap?.puzzle;
  go(place, isLoss ? `Your ${view === "play" ? "game" : "board"} was replaced.` : undefined);
}

/** A view as it was left. If it has not been opened, it starts from the puzzle in `from`. */
export const placeIn = (view: View, from: Place): Place => arrival(view, kept[view], from);

/** False for the place of a handler that has not been redrawn since the last change. */
export const isCurrent = (place: Place): boolean => place === current;

function followHistory(): void {
  clearTimeout(retry);
  isPushOwed = false;
  notice = undefined;
  const entry = history.state as Entry | null;
  if (entry?.replaced) kept[entry.replaced.view] = entry.replaced;
  try {
    const place = entry?.place ?? readAddress(location.hash);
    const left = current instanceof BadAddress ? undefined : current;
    const isLeftByBack = left?.before && !place.edit && addressOf(left.before) === addressOf(place);
    show(isLeftByBack ? { ...place, unfinished: left } : place);
  } catch (fault) {
    if (!(fault instanceof BadAddress)) throw fault;
    show(fault);
  }
}

/** The place, and any word of what it replaced, for the one component that shows them. */
export function useStore(): { found: Place | BadAddress; notice?: string } {
  const [, draw] = useReducer((draws: number) => draws + 1, 0);
  if (!current) followHistory();
  useLayoutEffect(() => {
    redraw = () => draw(null);
    addEventListener("popstate", followHistory);
    return () => removeEventListener("popstate", followHistory);
  }, []);
  return { found: current as Place | BadAddress, notice };
}
