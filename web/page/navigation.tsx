// Going from place to place, in step with the address and the browser's history.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useReducer } from "preact/hooks";

import { addressOf, BadAddress, type Place, readAddress } from "./place";

const RETRY_MS = 1000;

let current: Place | BadAddress | undefined;
let redraw: (() => void) | undefined;
let retry: number | undefined;

function fromAddress(): Place | BadAddress {
  try {
    return readAddress(location.hash);
  } catch (fault) {
    if (fault instanceof BadAddress) return fault;
    throw fault;
  }
}

/** Browsers refuse an address that changes too often, as in fast play, so it is tried again. */
function write(address: string, how: "pushState" | "replaceState"): void {
  clearTimeout(retry);
  try {
    if (location.hash !== address) history[how](null, "", address);
  } catch {
    // Some refuse by throwing, and others in silence.
  }
  if (location.hash !== address) retry = window.setTimeout(() => write(address, how), RETRY_MS);
}

function show(place: Place | BadAddress): void {
  current = place;
  redraw?.();
}

/** Goes to a place that Back returns from. */
export function go(place: Place): void {
  write(addressOf(place), "pushState");
  show(place);
}

/** Changes the place, as for a step that is too small for Back to stop at. */
export function stay(place: Place): void {
  write(addressOf(place), "replaceState");
  show(place);
}

/** The place, for the one component that owns it. */
export function usePlace(): Place | BadAddress {
  const [, draw] = useReducer((draws: number) => draws + 1, 0);
  useLayoutEffect(() => {
    redraw = () => draw(null);
    const follow = () => {
      clearTimeout(retry);
      show(fromAddress());
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return (current ??= fromAddress());
}

interface LinkProps {
  to: Place;
  class?: string;
  label?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function Link({ to, label, isCurrent = false, ...rest }: LinkProps) {
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
    scrollTo(0, 0);
  }
  const here = isCurrent ? "page" : undefined;
  return (
    <a href={addressOf(to)} aria-label={label} aria-current={here} onClick={onClick} {...rest} />
  );
}
