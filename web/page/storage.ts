// What outlasts a reload of this tab. Where storage is turned off, the page does without.

export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(`tilebase-${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets it. */
export function remember(name: string, value: unknown): void {
  try {
    if (value === null) sessionStorage.removeItem(`tilebase-${name}`);
    else sessionStorage.setItem(`tilebase-${name}`, JSON.stringify(value));
  } catch {
    // The view on show is still in the history.
  }
}
