// A link to a place, which also opens in a new tab.

import type { ComponentChildren } from "preact";

import { showTop } from "../input";
import { addressOf } from "../state/address";
import type { Place } from "../state/place";
import { replace } from "../state/store";

interface LinkProps {
  to: Place;
  /** How to go there. By default it replaces the board of that view, and says so. */
  by?: (place: Place) => void;
  class?: string;
  label?: string;
  isCurrent?: boolean;
  children: ComponentChildren;
}

export function Link({ to, by = replace, label, isCurrent = false, ...rest }: LinkProps) {
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (!isCurrent) by(to);
    showTop();
  }
  const here = isCurrent ? "page" : undefined;
  return (
    <a href={addressOf(to)} aria-label={label} aria-current={here} onClick={onClick} {...rest} />
  );
}
