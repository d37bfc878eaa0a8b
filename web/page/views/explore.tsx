// Explore: how many boards lie at each distance, for this goal and for others.

import { useRef, useState } from "preact/hooks";
import type { Stats } from "tilebase";

import { type Job, useJob } from "../engine/client";
import { isCounted, isQuick, isTabled } from "../engine/reach";
import { after, type Aim, colsOf, GOAL_NAMES, type GoalName, isSolvable } from "../engine/rules";
import { isPlain, readGoal, same, sizeOf } from "../engine/rules";
import { Histogram, type Overlay } from "../parts/histogram";
import { Button } from "../parts/icon";
import { Link } from "../parts/link";
import { Gallery, Mini } from "../parts/mini";
import { Setup } from "../parts/setup";
import { Working } from "../parts/working";
import { withSize } from "../state/changes";
import type { Place } from "../state/place";
import { go, stay } from "../state/store";
import { counted, GOAL_LABELS, grouped, percent, shape, targetOf, unitOf } from "../words";
import { Layer, type Solved } from "./layer";

const FIRST_SAMPLE = 100;
const GROWTH = 5;
const LARGEST_SAMPLE = 2500;
const SHOWN_OF_HARDEST = 4;
const LISTED_OF_HARDEST = 200;

function useDistribution(aim: Aim | null, { sample = FIRST_SAMPLE }: Place): Job<Stats> {
  return useJob(aim && isQuick(aim) ? ["distribution", aim, sample] : null);
}

const cellName = (cell: number, cols: number) =>
  `row ${Math.floor(cell / cols) + 1}, column ${(cell % cols) + 1}`;

function meanOf({ mean, meanError }: Stats): string {
  return meanError === null ? mean.toFixed(2) : `${mean.toFixed(1)} ± ${meanError.toFixed(1)}`;
}

export function Explore({ place }: { place: Place }) {
  const { goal } = place;
  const board = after(place.board, place.moves);
  const canReach = isSolvable(board, place);
  const job = useDistribution(place, place);
  // The last chart stays until a larger sample is done.
  const { sample = FIRST_SAMPLE } = place;
  const earlier = { ...place, sample: Math.max(FIRST_SAMPLE, Math.floor(sample / GROWTH)) };
  const last = useDistribution(job.value || sample <= FIRST_SAMPLE ? null : place, earlier);
  const stats = job.value ?? last.value;
  const search = useJob(
    stats && place.isOwn && canReach ? ["solve", place, board, "", false] : null,
  );
  const own = search.value ? { board, ...search.value } : undefined;
  const smaller = isQuick({ ...place, goal: readGoal("blank-last", "4x4") }) ? "4x4" : "3x3";

  return (
    <div class="explore">
      <section class="verdict">
        <h2>
          {isCounted(place) ? `Every ${shape(goal)} board` : `A sample of ${shape(goal)} boards`}
        </h2>
        {!isPlain(place) && (
          <p>
            Counting {place.metric ? "whole slides" : "moves"} to {targetOf(place)}.
            {place.only &&
              isCounted(place) &&
              " Boards that differ only in other tiles count once."}
          </p>
        )}
        {stats && <Summary place={place} stats={stats} />}
        {stats && place.isOwn && (
          <div class="own">
            <Mini board={board} />
            {!canReach && <p>Your board cannot reach this goal, so it is not marked.</p>}
            {own && <Standing aim={place} distance={own.length} stats={stats} />}
            <Working job={search} doing="Solving your board" unit={unitOf(place)} />
          </div>
        )}
        {!isQuick(place) && (
          <>
            <p>Their exact distances would take a browser too long to find.</p>
            <Link class="button" to={withSize(place, smaller)} by={go}>
              Explore {smaller.replace("x", "×")}
            </Link>
          </>
        )}
        <Working job={job} doing={isCounted(place) ? "Counting every board" : "Solving a sample"} />
      </section>
      <section class="card" aria-label="The puzzle">
        <Setup place={place} />
      </section>
      {stats && <Findings place={place} stats={stats} own={own} />}
    </div>
  );
}

interface FindingsProps {
  place: Place;
  stats: Stats;
  /** The person's board. */
  own?: Solved;
}

function Summary({ place, stats }: FindingsProps) {
  const { states, median, max } = stats;
  const isSample = stats.meanError !== null;
  const figures = {
    [isSample ? "boards sampled" : "solvable boards"]: grouped(states),
    [`mean ${unitOf(place)}s`]: meanOf(stats),
    [isSample ? "their median" : "median"]: median,
    [isSample ? "hardest seen" : "at most"]: max,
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
      {isSample && states < LARGEST_SAMPLE && states >= (place.sample ?? 0) && (
        <Button
          label={`Take a sample of ${grouped(states * GROWTH)}`}
          onClick={() => go({ ...place, sample: states * GROWTH })}
        />
      )}
    </>
  );
}

function Standing({ aim, distance, stats }: { aim: Aim; distance: number; stats: Stats }) {
  const nearer = stats.counts.slice(0, distance).reduce((sum, count) => sum + count, 0);
  return (
    <p>
      Your board takes {counted(distance, unitOf(aim))}. Of{" "}
      {stats.meanError === null ? "all boards" : "the sample"}, {percent(nearer, stats.states)} take
      fewer.
    </p>
  );
}

/** A named goal's distribution: at once where that is quick, and else when it is ticked. */
function useRival(name: GoalName, place: Place) {
  const goal = readGoal(name, sizeOf(place.goal));
  const isOwn = same(goal, place.goal);
  const isTicked = !isOwn && (place.compare?.includes(name) ?? false);
  const aim = { ...place, goal };
  const job = useDistribution(isOwn || isTicked || isTabled(aim) ? aim : null, place);
  return { name, isOwn, isTicked, job };
}

function Findings({ place, stats, own }: FindingsProps) {
  const { goal, blank } = place;
  const isSample = stats.meanError !== null;
  const [first, second, third] = GOAL_NAMES;
  const sampled = isSample ? { ...place, sample: stats.states } : place;
  const rivals = [useRival(first, sampled), useRival(second, sampled), useRival(third, sampled)];
  const overlays = rivals.flatMap(({ name, isTicked, job }, tone): Overlay[] =>
    isTicked && job.value
      ? [
          {
            label: `${GOAL_LABELS[name]} goal${isSample ? ", a sample" : ""}`,
            tone,
            stats: job.value,
          },
        ]
      : [],
  );
  const part = blank === undefined ? undefined : stats.byBlank?.[blank];
  if (part && blank !== undefined) {
    overlays.push({ label: `Blank in ${cellName(blank, colsOf(goal))}`, tone: 3, stats: part });
  }
  const lastBar = Math.max(own?.length ?? 0, stats.max, ...overlays.map(({ stats }) => stats.max));
  const chosen = Math.min(place.bar ?? own?.length ?? stats.median, lastBar);
  const more = stats.hardest.slice(SHOWN_OF_HARDEST, LISTED_OF_HARDEST);
  const waiting = rivals.find(({ job }) => job.state !== "done" && job.state !== "idle");

  // On a phone the boards of a bar are below the chart, so picking one brings them into view.
  const [picks, setPicks] = useState(0);
  function pick(bar: number) {
    stay({ ...place, bar });
    setPicks(picks + 1);
  }

  const chart = useRef<HTMLElement>(null);
  function tick(name: GoalName, isTicked: boolean) {
    const others = (place.compare ?? []).filter((other) => other !== name);
    stay({ ...place, compare: isTicked ? [...others, name] : others });
    if (isTicked) chart.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <section ref={chart} class="card chart" aria-label="Distribution">
        <Histogram
          aim={place}
          stats={stats}
          overlays={overlays}
          marked={own?.length}
          chosen={chosen}
          onChoose={pick}
        />
      </section>
      <Layer aim={place} stats={stats} distance={chosen} own={own} picks={picks} />
      <div class="cards">
        <section class="card">
          <h3>
            Compare goals {isSample && <small>a sample of {grouped(stats.states)} each</small>}
          </h3>
          <table>
            <thead>
              <tr>
                <th scope="col">Draw in the chart</th>
                <th scope="col">Mean</th>
                <th scope="col">{isSample ? "Hardest seen" : "Most"}</th>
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
                  <td>{value ? meanOf(value) : "–"}</td>
                  <td>{value?.max ?? "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p class="note">
            Only the blank’s place in a goal matters: the rest is renaming tiles.
            {isSample &&
              !place.only &&
              " Blank first is blank last turned round, so their samples differ only by chance."}
            {isSample && " ± is the standard error."}
          </p>
          {waiting && <Working job={waiting.job} doing="Measuring another goal" />}
        </section>
        {stats.byBlank && <BlankCells place={place} parts={stats.byBlank} />}
        <section class="card">
          <h3>
            {isSample ? "The hardest in the sample" : "The hardest"}{" "}
            <small>
              {counted(stats.counts[stats.max] ?? 0, "board")} at{" "}
              {counted(stats.max, unitOf(place))}
            </small>
          </h3>
          <Gallery boards={stats.hardest.slice(0, SHOWN_OF_HARDEST)} aim={place} />
          {more.length > 0 && (
            <details>
              <summary>{more.length} more</summary>
              <Gallery boards={more} aim={place} />
            </details>
          )}
        </section>
      </div>
    </>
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
        The mean distance with the blank in each cell. Pick one to draw it.
        {isPlain(place) && " Its line is taller, since only every other distance can occur."}
      </p>
    </section>
  );
}
