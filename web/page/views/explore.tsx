// Explore: how many boards lie at each distance, for this goal and for others.

import { useMemo } from "preact/hooks";
import type { Board, Stats } from "tilebase";

import { type Job, useJob } from "../engine/client";
import { useLine } from "../engine/line";
import { isCounted, isQuick, isTabled } from "../engine/reach";
import { after, colsOf, GOAL_NAMES, type GoalName, goalIn, obstacle } from "../engine/rules";
import { readGoal, same, shuffled, sizeOf } from "../engine/rules";
import { go, Link, stay } from "../navigation";
import { Histogram, type Overlay } from "../parts/histogram";
import { Gallery } from "../parts/mini";
import { Setup } from "../parts/setup";
import { Working } from "../parts/working";
import type { Place } from "../place";
import { counted, GOAL_LABELS, grouped, percent } from "../words";

const FIRST_SAMPLE = 100;
const LARGEST_SAMPLE = 2500;
const SHOWN_AT_A_BAR = 6;
const SHOWN_OF_HARDEST = 4;

function useDistribution(goal: Board | null, { sample = FIRST_SAMPLE }: Place): Job<Stats> {
  return useJob(goal && isQuick(goal) ? ["distribution", goal, sample] : null);
}

const cellName = (cell: number, cols: number) =>
  `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;

export function Explore({ place }: { place: Place }) {
  const { goal } = place;
  const board = useMemo(() => after(place.board, place.moves), [place.board, place.moves]);
  const isSolvable = !obstacle(board, goal);
  const own = useLine(isSolvable && isQuick(goal) ? board : null, goal, false).value?.moves.length;
  const job = useDistribution(goal, place);

  function onGoal(goal: Board) {
    const fits = sizeOf(goal) === sizeOf(board);
    go({ view: "explore", goal, board: fits ? board : shuffled(goal), moves: "" });
  }
  const size = sizeOf(goal).replace("x", "×");
  const smaller = goalIn("4x4", goal);
  return (
    <div class="explore">
      <section class="verdict">
        <h2>{isCounted(goal) ? `Every ${size} board` : `Random ${size} boards`}</h2>
        {job.value && <Summary place={place} stats={job.value} own={own} />}
        {job.value && !isSolvable && <p>Your board cannot reach this goal, so it is not marked.</p>}
        {!isQuick(goal) && (
          <>
            <p>Their exact distances would take a browser too long to find.</p>
            <Link
              class="button"
              to={{ view: "explore", goal: smaller, board: shuffled(smaller, 1), moves: "" }}
            >
              Explore 4×4
            </Link>
          </>
        )}
        <Working job={job} doing={isCounted(goal) ? "Counting every board" : "Solving a sample"} />
      </section>
      <section class="card" aria-label="The puzzle">
        <Setup place={place} onGoal={onGoal} />
      </section>
      {job.value && <Findings place={place} stats={job.value} own={own} />}
    </div>
  );
}

interface FindingsProps {
  place: Place;
  stats: Stats;
  /** The distance of the person's board. */
  own?: number;
}

function Summary({
  place,
  stats: { states, mean, meanError, median, max, counts },
  own,
}: FindingsProps) {
  const nearer = counts.slice(0, own).reduce((sum, count) => sum + count, 0);
  const figures = {
    [meanError === null ? "solvable boards" : "boards solved"]: grouped(states),
    "mean moves":
      meanError === null ? mean.toFixed(2) : `${mean.toFixed(1)} ± ${meanError.toFixed(1)}`,
    median,
    [meanError === null ? "at most" : "most seen"]: max,
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {own !== undefined && (
        <p>
          Your board takes {counted(own, "move")}. Of these, {percent(nearer, states)} take fewer.
        </p>
      )}
      {meanError !== null && states < LARGEST_SAMPLE && (
        <button type="button" class="button" onClick={() => go({ ...place, sample: states * 5 })}>
          Take a sample of {grouped(states * 5)}
        </button>
      )}
    </>
  );
}

/** A named goal's distribution: at once where that is quick, and else when it is ticked. */
function useRival(name: GoalName, place: Place) {
  const goal = readGoal(name, sizeOf(place.goal));
  const isOwn = same(goal, place.goal);
  const isTicked = !isOwn && (place.compare?.includes(name) ?? false);
  const job = useDistribution(isOwn || isTicked || isTabled(goal) ? goal : null, place);
  return { name, isOwn, isTicked, job };
}

function Findings({ place, stats, own }: FindingsProps) {
  const { goal, blank } = place;
  const [first, second, third] = GOAL_NAMES;
  const rivals = [useRival(first, place), useRival(second, place), useRival(third, place)];
  const overlays = rivals.flatMap(({ name, isTicked, job }, tone): Overlay[] =>
    isTicked && job.value ? [{ label: `${GOAL_LABELS[name]} goal`, tone, stats: job.value }] : [],
  );
  const part = blank === undefined ? undefined : stats.byBlank?.[blank];
  if (part && blank !== undefined) {
    overlays.push({ label: `Blank in ${cellName(blank, colsOf(goal))}`, tone: 3, stats: part });
  }
  const chosen = place.bar ?? own ?? stats.median;
  const waiting = rivals.find(({ job }) => job.state !== "done" && job.state !== "idle");

  function tick(name: GoalName, isTicked: boolean) {
    const others = (place.compare ?? []).filter((other) => other !== name);
    stay({ ...place, compare: isTicked ? [...others, name] : others });
  }

  return (
    <>
      <section class="card chart" aria-label="Distribution">
        <Histogram
          stats={stats}
          overlays={overlays}
          marked={own}
          chosen={chosen}
          onChoose={(bar) => stay({ ...place, bar })}
        />
      </section>
      <Layer goal={goal} stats={stats} distance={chosen} />
      <div class="cards">
        <section class="card">
          <h3>Compare goals</h3>
          <table>
            <thead>
              <tr>
                <th scope="col">Draw in the chart</th>
                <th scope="col">Mean</th>
                <th scope="col">Most</th>
              </tr>
            </thead>
            <tbody>
              {rivals.map(({ name, isOwn, isTicked, job: { value } }) => (
                <tr key={name}>
                  <th scope="row">
                    <label class="check">
                      <input
                        type="checkbox"
                        checked={isOwn || isTicked}
                        disabled={isOwn}
                        onChange={(event) => tick(name, event.currentTarget.checked)}
                      />
                      {GOAL_LABELS[name]}
                    </label>
                  </th>
                  <td>{value?.mean.toFixed(2) ?? "–"}</td>
                  <td>{value?.max ?? "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="note">Only the blank’s place in a goal matters: the rest is renaming tiles.</p>
          {waiting && <Working job={waiting.job} doing="Measuring another goal" />}
        </section>
        {stats.byBlank && <BlankCells place={place} parts={stats.byBlank} />}
        <section class="card">
          <h3>
            {stats.meanError === null ? "The hardest" : "The hardest in the sample"}{" "}
            <small>
              {counted(stats.hardest.length, "board")} at {counted(stats.max, "move")}
            </small>
          </h3>
          <Gallery boards={stats.hardest.slice(0, SHOWN_OF_HARDEST)} goal={goal} />
          {stats.hardest.length > SHOWN_OF_HARDEST && (
            <details>
              <summary>The other {stats.hardest.length - SHOWN_OF_HARDEST}</summary>
              <Gallery boards={stats.hardest.slice(SHOWN_OF_HARDEST)} goal={goal} />
            </details>
          )}
        </section>
      </div>
    </>
  );
}

/** Some of the boards at one distance. */
function Layer({ goal, stats, distance }: { goal: Board; stats: Stats; distance: number }) {
  const { counts, states, max, median, hardest, meanError } = stats;
  const isFar = !isTabled(goal) && distance >= median;
  const drawn = useJob(
    isFar || distance > max
      ? null
      : ["boardsAt", goal, distance, isTabled(goal) ? SHOWN_AT_A_BAR : 2],
  );
  const passed = useJob(isFar && hardest[0] ? ["boardBelow", goal, hardest[0], distance] : null);
  const job = isFar ? passed : drawn;
  const count = counts[distance] ?? 0;
  return (
    <section class="card layer">
      <h3>
        At {counted(distance, "move")}{" "}
        <small>
          {counted(count, "board")}, {percent(count, states)}
          {meanError !== null && " of the sample"}
        </small>
      </h3>
      <p class="note">Pick a bar, then open a board.</p>
      {job.value && <Gallery boards={job.value} goal={goal} />}
      <Working job={job} doing="Finding a board" />
    </section>
  );
}

function BlankCells({ place, parts }: { place: Place; parts: Stats[] }) {
  const means = parts.map(({ mean }) => mean);
  const [least, most, cols] = [Math.min(...means), Math.max(...means), colsOf(place.goal)];
  return (
    <section class="card">
      <h3>Where the blank starts</h3>
      <div class="heat" style={{ "--cols": cols }}>
        {means.map((mean, cell) => (
          <button
            key={cell}
            type="button"
            style={{ "--heat": (mean - least) / (most - least || 1) }}
            aria-label={`Blank in ${cellName(cell, cols)}: mean ${mean.toFixed(2)}`}
            aria-pressed={cell === place.blank}
            onClick={() => stay({ ...place, blank: cell === place.blank ? undefined : cell })}
          >
            {mean.toFixed(2)}
          </button>
        ))}
      </div>
      <p class="note">
        The mean distance with the blank in each cell. Pick one to draw it. Its line is taller,
        since only every other distance can occur.
      </p>
    </section>
  );
}
