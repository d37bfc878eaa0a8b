// Fields that are typed in. What is typed is a draft in the place until it makes sense, and the
// field says why it does not.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { cellsOf, colsOf, keyOf } from "../engine/rules";
import { dropFocus, isInField, showTop } from "../input";
import { isAlike, shownIn, withDraft, withText } from "../state/changes";
import type { Field, Place } from "../state/place";
import { go, isCurrent, replace, stay } from "../state/store";
import { sentence, shape, typed } from "../words";

/** Brings the first field that has a problem into view, once that has been drawn. */
export function showProblem(): void {
  requestAnimationFrame(() => {
    const field = document.querySelector<HTMLElement>("[aria-invalid=true]");
    field?.focus({ preventScroll: true });
    field?.closest(".field")?.scrollIntoView({ block: "nearest" });
  });
}

/** What every field does alike. `commit` is told whether it was by Enter. */
function useDraft(place: Place, field: Field, commit: (isEntered: boolean) => void) {
  // Half of anything is wrong, so a problem is not named while it is being typed.
  const [isTyping, setTyping] = useState(false);
  const draft = place.drafts?.[field];
  const discard = () => stay(withDraft(place, field, undefined));
  const handlers = {
    onBlur({ target }: FocusEvent) {
      // A field also loses the focus with its window, and when its view is left.
      if (target === document.activeElement || !isCurrent(place)) return;
      setTyping(false);
      if (draft?.trim()) commit(false);
      else if (draft !== undefined) discard();
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Escape" && draft?.trim()) {
        go(withDraft(place, field, undefined), "What you typed was dropped.");
      }
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      setTyping(false);
      commit(true);
    },
  };
  return { draft, isTyping, setTyping, handlers };
}

/** The place that the text leads to, or else why there is none. */
export function reading(place: Place, text: string): Place | string {
  try {
    return withText(place, text);
  } catch (cause) {
    return sentence(cause);
  }
}

/** Whether Enter is meant to end a row of a grid, and not the board. A second Enter never is. */
function endsRow(text: string, shown: Board, isReadable: boolean): boolean {
  const lines = text.split("\n");
  const words =
    lines
      .at(-1)
      ?.split(/[\s,]+/)
      .filter(Boolean) ?? [];
  if (/[/;[]|[a-z]{2}/i.test(text)) return false;
  const width = words.length === 1 ? words.join("").length : words.length;
  if (width === colsOf(shown) && lines.length < shown.length)
    return words.length > 1 || !isReadable;
  return !isReadable && words.length < 8 && lines.length < words.length;
}

export function BoardField({ place, onFocus }: { place: Place; onFocus?: () => void }) {
  const isGoal = place.edit === "goal";
  const shown = isGoal ? place.goal : shownIn(place);
  // Text that was taken is no draft. It stays in the field, to be typed on, while its board is shown.
  const [taken, setTaken] = useState<{ text: string; board: string }>();
  const { draft, isTyping, setTyping, handlers } = useDraft(place, "board", (isEntered) => {
    const isReadable = typeof reading(place, text) !== "string";
    if (isEntered && endsRow(text, shown, isReadable)) {
      setTyping(true);
      stay(withDraft(place, "board", `${text}\n`));
    } else commit(text, isEntered);
  });
  const text = draft ?? (taken?.board === keyOf(shown) ? taken.text : typed(shown));
  const read = draft === undefined ? place : reading(place, draft);

  function take(next: Place) {
    if (isAlike(next, place) || (place.edit && !place.tapped?.length)) {
      stay(next);
      return;
    }
    // Back returns to the board as it was before the typing.
    stay(withDraft(place, "board", undefined));
    replace(next);
  }

  function commit(text: string, isEntered: boolean) {
    const next = reading(place, text);
    if (typeof next === "string") {
      stay(withDraft(place, "board", text));
      if (isEntered) showProblem();
      return;
    }
    setTaken(undefined);
    take(next);
    if (!isEntered) return;
    dropFocus();
    showTop();
  }

  function onInput({
    currentTarget,
    inputType,
  }: InputEvent & { currentTarget: { value: string } }) {
    const [text, isPasted] = [currentTarget.value, inputType === "insertFromPaste"];
    const next = reading(place, text);
    setTyping(!isPasted);
    // Half a board may look like a smaller one, so that waits for Enter.
    const isWhole = typeof next !== "string" && (isPasted || cellsOf(next.goal) >= cellsOf(shown));
    if (isWhole) setTaken({ text, board: keyOf(isGoal ? next.goal : shownIn(next)) });
    take(isWhole ? next : withDraft(place, "board", text));
  }

  useLayoutEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const text = event.clipboardData?.getData("text");
      // A whole board replaces what the field has. Any other text goes in at the caret.
      if (!text || (isInField(event) && typeof reading(place, text) === "string")) return;
      event.preventDefault();
      commit(text, true);
    }
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  });

  const problem = typeof read === "string" && !isTyping && read;
  return (
    <div class="field">
      <label for="board">{isGoal ? "Goal" : "Board"}</label>
      <textarea
        id="board"
        rows={1}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="go"
        aria-invalid={problem !== false}
        aria-describedby="board-note"
        value={text}
        onFocus={({ currentTarget }) => {
          onFocus?.();
          // Only what the page picked is there to be typed over.
          const isPicked = !(place.before ?? place).isOwn && !place.tapped && !isGoal;
          if (isPicked && draft === undefined) currentTarget.select();
        }}
        onInput={onInput}
        {...handlers}
      />
      {problem ? (
        <p key="problem" id="board-note" class="problem" role="alert">
          {problem} The {isGoal ? "goal" : "board"} shown has not changed.
        </p>
      ) : (
        <p id="board-note" class="note">
          {typeof read === "string" || isAlike(read, place)
            ? "Type or paste it row by row, with 0 for the blank."
            : `Press Enter to take this as ${shape(read.goal)}, or type on.`}
        </p>
      )}
    </div>
  );
}

interface NumberFieldProps {
  place: Place;
  field: Field;
  label: string;
  value: number;
  /** What is wrong with the draft, if anything. */
  problem?: string;
  onCommit: () => void;
}

/** It is not of the type "number", which a wheel that scrolls the page would change. */
export function NumberField({ place, field, label, value, problem, onCommit }: NumberFieldProps) {
  const { draft, isTyping, setTyping, handlers } = useDraft(place, field, onCommit);
  const isWrong = problem !== undefined && !isTyping;
  return (
    <div class="field">
      <label>
        <span class="label">{label}</span>
        <input
          inputmode="numeric"
          autocomplete="off"
          value={draft ?? value}
          aria-invalid={isWrong}
          onInput={({ currentTarget }) => {
            setTyping(true);
            stay(withDraft(place, field, currentTarget.value));
          }}
          {...handlers}
        />
      </label>
      {isWrong && (
        <p class="problem" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
