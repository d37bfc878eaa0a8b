// What presses and keys mean on the whole page, whichever control they meet.

import { useLayoutEffect } from "preact/hooks";

/** A tap this soon after another, and this near it, is the second half of a double one. */
const DOUBLE = { ms: 500, pixels: 24 };
const PRESSABLE = "button, a, summary";

let lastClick: MouseEvent | undefined;
let ignoredAfter: MouseEvent | undefined;
let isMouse = false;
/** Whether the focus was led to its control by Tab, and not left there by using it. */
let isTabbing = false;

/** For a press that puts something else under the finger. */
export function ignoreSecondPress(): void {
  if (lastClick?.eventPhase) ignoredAfter = lastClick;
}

/** Every browser counts a mouse's clicks, but not every one counts taps. */
function isSecondPress({ detail, timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!ignoredAfter || ignoredAfter !== lastClick) return false;
  if (isMouse) return detail === 2;
  const apart = Math.hypot(clientX - ignoredAfter.clientX, clientY - ignoredAfter.clientY);
  return timeStamp - ignoredAfter.timeStamp < DOUBLE.ms && apart < DOUBLE.pixels;
}

export function dropFocus(): void {
  (document.activeElement as HTMLElement | null)?.blur();
}

/** The top of each view has its instruction or answer, its board and the board's buttons. */
export function showTop(): void {
  scrollTo(0, 0);
}

/**
 * A field is left when a button is clicked, and not as soon as it is held. So the field's message
 * cannot move the button from under the click, and the button acts on what was typed.
 */
function onPress(event: MouseEvent): void {
  // A click from the keyboard has no `detail`.
  if (event.detail === 0) return;
  isTabbing = false;
  if (isSecondPress(event)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  if (event.type === "click") lastClick = event;
  if (!(event.target as Element).closest(PRESSABLE)) return;
  if (event.type === "mousedown") event.preventDefault();
  else dropFocus();
}

export function watchInput(): void {
  addEventListener("pointerdown", ({ pointerType }) => (isMouse = pointerType === "mouse"), true);
  addEventListener("mousedown", onPress, true);
  addEventListener("click", onPress, true);
  addEventListener("keyup", ({ key }) => key === "Enter" && (isTabbing = false));
  addEventListener("keydown", ({ key }) => key === "Tab" && (isTabbing = true));
}

export const isInField = ({ target }: Event): boolean =>
  target instanceof Element && target.matches("textarea, input:not([type])");

/** A control has its usual keys only for someone who is going from control to control. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  if (!isTabbing || !(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, summary, input, select");
  return key.startsWith("Arrow") && target.matches("input, select");
}

export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      if (!(event.key in actions) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isInField(event) || isForControl(event)) return;
      event.preventDefault();
      // Firefox moves through a list whether or not the key is prevented.
      if (event.target instanceof HTMLSelectElement) dropFocus();
      actions[event.key]?.();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
