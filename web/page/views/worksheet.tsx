// Worksheet: boards of rising difficulty to print, and their key, which prints apart.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import { useJob } from "../engine/client";
import { randomSeed } from "../engine/rules";
import { NumberField, showProblem } from "../parts/field";
import { Button } from "../parts/icon";
import { Setup } from "../parts/setup";
import { Working } from "../parts/working";
import { NUMBERS } from "../state/address";
import { withDraft } from "../state/changes";
import type { Place } from "../state/place";
import { go, stay } from "../state/store";
import { unitOf } from "../words";
import { Key, Sheet } from "./papers";

const FIELDS = ["from", "to", "count", "seed"] as const;
type Field = (typeof FIELDS)[number];

const REPLACED = "The sheet was replaced.";

export function Worksheet({ place }: { place: Place }) {
  const { drafts, wanted, showsKey = false } = place;
  const reach = useJob(["farthest", place]);
  const farthest = reach.value;

  const fit = (distance?: number) => distance && Math.min(distance, farthest ?? distance);
  const range = wanted ? { from: fit(wanted.from), to: fit(wanted.to) } : place;
  useLayoutEffect(() => {
    if (range.from !== place.from || range.to !== place.to) stay({ ...place, ...range });
  });
  const { from: first = 2, to: last = Math.max(first, Math.min(10, farthest ?? 10)) } = range;
  const saved = { from: first, to: last, count: place.count ?? 9, seed: place.seed ?? 1 };
  // The sheet follows each draft that makes sense, so what is printed is what the fields say.
  const valueOf = (field: Field) =>
    drafts?.[field] && !problemIn(field) ? Number(drafts[field]) : saved[field];
  const [from, to, count, seed] = [
    valueOf("from"),
    valueOf("to"),
    valueOf("count"),
    valueOf("seed"),
  ];
  const job = useJob(
    farthest ? ["worksheet", place, count, Math.min(from, to), Math.max(from, to), seed] : null,
  );
  const exercises = job.value;

  function problemIn(field: Field): string | undefined {
    const text = drafts?.[field]?.trim();
    const [least, limit] = NUMBERS[field];
    const most = field === "from" || field === "to" ? (farthest ?? limit) : limit;
    if (text === undefined || (/^\d+$/.test(text) && +text >= least && +text <= most)) return;
    return `Give a whole number from ${least}${most > 1e6 ? "" : ` to ${most}`}.`;
  }
  const isWrong = FIELDS.some(problemIn);

  /** Takes every draft that makes sense. */
  function commit() {
    let [bare, changes]: [Place, Partial<Place>] = [place, {}];
    for (const field of FIELDS.filter((field) => drafts?.[field] && !problemIn(field))) {
      const value = Number(drafts?.[field]);
      const ends =
        field === "from" || field === "to" ? { from: first, to: last, wanted: undefined } : {};
      bare = withDraft(bare, field, undefined);
      if (value !== saved[field]) changes = { ...ends, ...changes, [field]: value };
    }
    stay(bare);
    if (Object.keys(changes).length > 0) go({ ...bare, ...changes });
  }

  // A press of Print waits for the sheet that was just asked for.
  const [isOrdered, setOrdered] = useState(false);
  const { state } = farthest ? job : reach;
  useEffect(() => {
    if (!isOrdered || state === "working") return;
    setOrdered(false);
    if (state === "done" && !isWrong) print();
  }, [isOrdered, state, isWrong]);
  function order() {
    commit();
    if (isWrong) showProblem();
    else setOrdered(true);
  }

  const units = `in ${unitOf(place)}s`;
  const labels = {
    from: `Easiest, ${units}`,
    to: `Hardest, ${units}`,
    count: "Puzzles",
    seed: "Seed",
  };
  const Paper = showsKey ? Key : Sheet;
  return (
    <div class={isWrong ? "worksheet wrong" : "worksheet"}>
      <section class="card settings" aria-label="Settings">
        <Setup place={place} />
        <div class="pairs">
          {FIELDS.map((field) => (
            <NumberField
              key={field}
              place={place}
              field={field}
              label={labels[field]}
              value={saved[field]}
              problem={problemIn(field)}
              onCommit={commit}
            />
          ))}
        </div>
        <p class="note">
          {from > to
            ? `The easiest is above the hardest, so the sheet goes from ${to} to ${from}.`
            : "The same settings and seed always give the same sheet."}
        </p>
        <div class="tabs" role="group" aria-label="Show and print">
          {[false, true].map((isKey) => (
            <button
              key={isKey}
              type="button"
              aria-pressed={isKey === showsKey}
              onClick={() => stay({ ...place, showsKey: isKey })}
            >
              {isKey ? "Key" : "Sheet"}
            </button>
          ))}
        </div>
        <div class="row">
          <Button
            icon="print"
            label={showsKey ? "Print the key" : "Print the sheet"}
            isPrimary
            onClick={order}
          />
          <Button
            icon="shuffle"
            label="Other boards"
            onClick={() =>
              go({ ...withDraft(place, "seed", undefined), seed: randomSeed() }, REPLACED)
            }
          />
        </div>
        <Working job={farthest ? job : reach} doing="Drawing boards" />
        {exercises && exercises.length < count && (
          <p class="problem" role="status">
            Some of those distances have too few boards, so the sheet has {exercises.length}.
          </p>
        )}
      </section>
      <div class="papers">
        {exercises?.length ? <Paper aim={place} exercises={exercises} seed={seed} /> : null}
      </div>
    </div>
  );
}
