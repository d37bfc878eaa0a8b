// Fields that are typed in. Each keeps what was typed until it makes sense, and else says why not.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Board } from "tilebase";

import { keyOf, readPuzzle, same, sizeOf } from "../engine/rules";
import { isInField } from "../keys";
import { sentence, typed } from "../words";

interface Draft {
  text: string;
  problem?: string;
  /** The value that was current when this was typed. The draft lapses when that changes. */
  over: string | number;
}

/** The board in `text`, if it is one of the given size. */
function readAs(text: string, size: string): Board | undefined {
  try {
    return readPuzzle(text, "blank-last", size)[0];
  } catch {
    return undefined;
  }
}

interface BoardFieldProps {
  label: string;
  board: Board;
  onBoard: (board: Board) => void;
}

export function BoardField({ label, board, onBoard }: BoardFieldProps) {
  const [kept, setDraft] = useState<Draft | null>(null);
  const draft = kept?.over === keyOf(board) ? kept : null;
  if (kept && !draft) setDraft(null);
  const field = useRef<HTMLTextAreaElement>(null);

  function commit(text: string) {
    try {
      const read = readAs(text, sizeOf(board)) ?? readPuzzle(text, "blank-last")[0];
      setDraft(null);
      if (!same(read, board)) onBoard(read);
    } catch (cause) {
      setDraft({ text, problem: sentence(cause), over: keyOf(board) });
    }
  }

  // Half a board may look like a smaller one, so only one of this size is taken as it is typed.
  function onInput(event: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    const text = event.currentTarget.value;
    if (event.inputType === "insertFromPaste") {
      commit(text);
      return;
    }
    const read = readAs(text, sizeOf(board)) ?? board;
    setDraft({ text, over: keyOf(read) });
    if (!same(read, board)) onBoard(read);
  }

  useLayoutEffect(() => {
    function onPaste(event: ClipboardEvent) {
      const text = event.clipboardData?.getData("text");
      if (text && !isInField(event)) commit(text);
    }
    addEventListener("paste", onPaste);
    return () => removeEventListener("paste", onPaste);
  });

  const problem = draft?.problem;
  useLayoutEffect(() => {
    if (problem) field.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [problem]);

  return (
    <div class="field">
      <label for="board">{label}</label>
      <textarea
        ref={field}
        id="board"
        rows={1}
        spellcheck={false}
        autocomplete="off"
        autocapitalize="off"
        enterkeyhint="go"
        aria-invalid={problem !== undefined}
        aria-describedby="board-note"
        value={draft?.text ?? typed(board)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={onInput}
        onBlur={() => draft && (draft.text.trim() ? commit(draft.text) : setDraft(null))}
        onKeyDown={(event) => {
          if (event.key === "Escape") setDraft(null);
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          commit(event.currentTarget.value);
        }}
      />
      {problem ? (
        <p key="problem" id="board-note" class="problem" role="alert">
          {problem} The board shown has not changed.
        </p>
      ) : (
        <p id="board-note" class="note">
          Type or paste it row by row, with 0 for the blank.
        </p>
      )}
    </div>
  );
}

interface NumberFieldProps {
  label: string;
  value: number;
  range: readonly [number, number];
  onValue: (value: number) => void;
}

export function NumberField({ label, value, range: [least, most], onValue }: NumberFieldProps) {
  const [kept, setDraft] = useState<Draft | null>(null);
  const draft = kept?.over === value ? kept : null;
  if (kept && !draft) setDraft(null);

  function commit(text: string) {
    const number = /^\d+$/.test(text) ? Number(text) : NaN;
    if (number >= least && number <= most) {
      setDraft(null);
      onValue(number);
    } else {
      const upTo = most > 1e6 ? "" : ` to ${most}`;
      setDraft({ text, over: value, problem: `Give a whole number from ${least}${upTo}.` });
    }
  }

  return (
    <div class="field">
      <label>
        <span class="label">{label}</span>
        <input
          type="number"
          min={least}
          max={most}
          value={draft?.text ?? value}
          aria-invalid={draft?.problem !== undefined}
          onInput={(event) => setDraft({ text: event.currentTarget.value, over: value })}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      </label>
      {draft?.problem && (
        <p class="problem" role="alert">
          {draft.problem}
        </p>
      )}
    </div>
  );
}
