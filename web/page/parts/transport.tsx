// Moving through a solution: a step at a time, by playing it, or by picking a move from the list.

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Slide } from "../engine/rules";
import { useKeys } from "../input";
import { capital, told } from "../words";
import { Button, Icon } from "./icon";

/** The milliseconds between moves. The slowest is for following with a real puzzle. */
const SPEEDS = { Slow: 1800, Steady: 700, Fast: 200 };

interface TransportProps {
  made: number;
  length: number;
  isPlaying: boolean;
  onPlaying: (isPlaying: boolean) => void;
  pause?: number;
  onPause: (pause: number) => void;
  onJump: (made: number) => void;
}

export function Transport(props: TransportProps) {
  const { made, length, isPlaying, onPlaying, pause = SPEEDS.Steady, onPause, onJump } = props;
  const jump = useRef(onJump);
  jump.current = onJump;
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => jump.current(made + 1), pause);
    return () => clearTimeout(timer);
    // A step that joins the slide before it shortens the solution, and makes no more of it.
  }, [isPlaying, made, length, pause]);

  function stepTo(target: number) {
    if (target === made || target < 0 || target > length) return undefined;
    return () => {
      onPlaying(false);
      onJump(target);
    };
  }
  function play() {
    onPlaying(!isPlaying);
    if (!isPlaying) onJump(made === length ? 0 : made + 1);
  }
  useKeys({ " ": stepTo(made + 1), Backspace: stepTo(made - 1) });

  return (
    <div class="row tight controls" role="group" aria-label="Solution">
      <Button isBare icon="start" label="To the start" onClick={stepTo(0)} />
      <Button isBare icon="back" label="Step back" onClick={stepTo(made - 1)} />
      <Button
        isBare
        isPrimary
        icon={isPlaying ? "pause" : "play"}
        label={isPlaying ? "Pause" : "Play the solution"}
        onClick={length > 0 ? play : undefined}
      />
      <Button isBare icon="forward" label="Step forward" onClick={stepTo(made + 1)} />
      <Button isBare icon="end" label="To the end" onClick={stepTo(length)} />
      <select
        aria-label="Speed"
        value={pause}
        onChange={(event) => onPause(Number(event.currentTarget.value))}
      >
        {Object.entries(SPEEDS).map(([name, pause]) => (
          <option key={name} value={pause}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}

interface MoveListProps {
  steps: Slide[];
  unit: string;
  made: number;
  onJump: (made: number) => void;
}

export function MoveList({ steps, unit, made, onJump }: MoveListProps) {
  const list = useRef<HTMLOListElement>(null);
  // Only the list scrolls to the next move, never the page.
  useLayoutEffect(() => {
    const next = list.current?.children[Math.min(made, steps.length - 1)] as HTMLElement | null;
    if (!list.current || !next) return;
    list.current.scrollTo(
      next.offsetLeft - (list.current.clientWidth - next.clientWidth) / 2,
      next.offsetTop - (list.current.clientHeight - next.clientHeight) / 2,
    );
  }, [made, steps]);

  return (
    <section class="card move-list" aria-labelledby="moves">
      <h3 id="moves">
        {capital(unit)}s{" "}
        <small>
          {made} of {steps.length} made
        </small>
      </h3>
      <ol ref={list} class="moves">
        {steps.map((step, at) => (
          <li key={at}>
            <button
              type="button"
              class={at < made ? "made" : undefined}
              aria-label={`${capital(unit)} ${at + 1}: slide ${told(step)}`}
              title={`${capital(unit)} ${at + 1}: slide ${told(step)}`}
              aria-current={at === made ? "step" : undefined}
              tabIndex={at === Math.min(made, steps.length - 1) ? 0 : -1}
              onClick={() => onJump(at + 1)}
            >
              {step.tile}
              <Icon name={step.way} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
