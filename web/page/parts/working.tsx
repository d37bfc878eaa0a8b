// A job that has no answer yet: how far it has come and how to stop it, or why it ended.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Job, resumeAll, stopAll } from "../engine/client";
import { counted, sentence } from "../words";
import { Button } from "./icon";

/** Quicker work than this shows nothing, and so does not flicker. */
const QUIET_MS = 250;

interface WorkingProps {
  job: Job<unknown>;
  /** As "Counting every board". */
  doing: string;
  /** What a search's bound counts. Without it, the bound is not shown. */
  unit?: string;
  /** Other ways on. */
  children?: ComponentChildren;
}

export function Working({ job, doing, unit, children }: WorkingProps) {
  const { state, progress, message } = job;
  const [isLong, setLong] = useState(false);
  const isOver = state === "done" || state === "idle";
  useEffect(() => {
    if (isOver) return;
    const timer = setTimeout(() => setLong(true), QUIET_MS);
    return () => {
      clearTimeout(timer);
      setLong(false);
    };
  }, [isOver]);

  if (isOver || (state === "working" && !isLong)) return null;
  if (state === "failed") {
    return (
      <div class="working">
        <p class="problem" role="alert">
          {sentence(message)}
        </p>
        <div class="row">
          <Button label="Try again" onClick={resumeAll} />
          {children}
        </div>
      </div>
    );
  }
  const isWorking = state === "working";
  const isMeasured = progress && progress.task !== "searching" && progress.total > 0;
  return (
    <div class="working">
      <p>
        <span role="status">{isWorking ? `${doing}…` : "Stopped."}</span>{" "}
        {unit &&
          progress?.task === "searching" &&
          `At least ${counted(progress.lowerBound, unit)}.`}
      </p>
      {isWorking &&
        (isMeasured ? (
          <progress key="measured" aria-label={doing} value={progress.done} max={progress.total} />
        ) : (
          <progress aria-label={doing} />
        ))}
      <div class="row">
        <Button
          label={isWorking ? "Stop" : "Start again"}
          onClick={isWorking ? stopAll : resumeAll}
        />
        {children}
      </div>
    </div>
  );
}
