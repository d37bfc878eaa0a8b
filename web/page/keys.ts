// Keys that work wherever the focus is, unless the focused control has its own use for them.

import { useLayoutEffect } from "preact/hooks";

export function isInField(event: Event): boolean {
  const fields = "input:not([type=checkbox]), select, textarea";
  return event.target instanceof Element && event.target.matches(fields);
}

export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent) {
      const action = actions[event.key];
      if (!action || event.ctrlKey || event.metaKey || event.altKey || isInField(event)) return;
      const isPressable = (event.target as Element).matches("button, summary, input");
      if (event.key === " " && isPressable) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
