// The distribution of distances as a control: a button for each bar, and a slider below them for
// keys and fingers. It is laid out by the page, so it fits a phone as well as a projector.

import type { Stats } from "tilebase";

import type { Aim } from "../engine/rules";
import { counted, percent, targetOf, unitOf } from "../words";
import { Button } from "./icon";
import { useSlider } from "./slider";

/** Another distribution, drawn as a line. Its `tone` picks a colour and a dash. */
export interface Overlay {
  label: string;
  tone: number;
  stats: Stats;
}

interface HistogramProps {
  aim: Aim;
  stats: Stats;
  overlays: Overlay[];
  /** The distance of the person's board. */
  marked?: number;
  chosen: number;
  onChoose: (distance: number) => void;
}

const sharesOf = ({ counts, states }: Stats) => counts.map((count) => (100 * count) / states);

export function Histogram({ aim, stats, overlays, marked, onChoose, ...props }: HistogramProps) {
  const [chosen, slider] = useSlider(props.chosen, onChoose);
  const isSample = stats.meanError !== null;
  const all = [stats, ...overlays.map((overlay) => overlay.stats)];
  const slots = Math.max(marked ?? 0, ...all.map(({ max }) => max)) + 1;
  const peak = Math.max(...all.flatMap(sharesOf));
  const gap = [1, 2, 5, 10, 20].find((gap) => gap * 5 >= peak) ?? 20;
  const top = Math.ceil(peak / gap) * gap;
  const rules = Array.from({ length: top / gap + 1 }, (_, at) => at * gap);
  const every = [1, 5, 10].find((every) => every * 10 >= slots) ?? 20;
  const distances = Array.from({ length: slots }, (_, distance) => distance);
  const centre = (distance: number) => (100 * (distance + 0.5)) / slots;
  const about = (distance: number) =>
    `${counted(distance, unitOf(aim))}: ${counted(stats.counts[distance] ?? 0, "board")}${isSample ? " in the sample" : ""}`;

  return (
    <div class="histogram" style={{ "--slots": slots }}>
      <div class="plot">
        {rules.map((share) => (
          <span
            key={share}
            class="rule"
            aria-hidden="true"
            style={{ bottom: `${(100 * share) / top}%` }}
          >
            <span>{share}%</span>
          </span>
        ))}
        {sharesOf(stats).map((share, distance) => (
          <button
            key={distance}
            type="button"
            class="bar"
            tabIndex={-1}
            aria-label={about(distance)}
            aria-pressed={distance === chosen}
            title={`${about(distance)} (${percent(share, 100)})`}
            onClick={() => onChoose(distance)}
          >
            {share > 0 && <span style={{ height: `${(100 * share) / top}%` }} />}
          </button>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {overlays.map(({ label, tone, stats }) => (
            <polyline
              key={label}
              class={`tone-${tone}`}
              points={sharesOf(stats)
                .flatMap((share, distance) =>
                  share > 0 ? `${centre(distance)},${100 - (100 * share) / top}` : [],
                )
                .join(" ")}
            />
          ))}
        </svg>
        {marked !== undefined && (
          <span class="flag" style={{ left: `${centre(marked)}%` }}>
            <span style={{ translate: `-${centre(marked)}%` }}>Your board: {marked}</span>
          </span>
        )}
      </div>
      <div class="axis" aria-hidden="true">
        {distances.map((distance) => (
          <span key={distance}>{distance % every === 0 && distance}</span>
        ))}
      </div>
      <input
        min={0}
        max={slots - 1}
        aria-label="Distance"
        aria-valuetext={about(chosen)}
        {...slider}
      />
      <div class="row tight controls for-phones">
        <Button
          isBare
          icon="back"
          label="Nearer"
          onClick={chosen > 0 ? () => onChoose(chosen - 1) : undefined}
        />
        <b>{counted(chosen, unitOf(aim))}</b>
        <Button
          isBare
          icon="forward"
          label="Farther"
          onClick={chosen < slots - 1 ? () => onChoose(chosen + 1) : undefined}
        />
      </div>
      <p class="note">
        The share of {isSample ? `a sample of ${counted(stats.states, "board")}` : "boards"} that
        are so many {unitOf(aim)}s from {targetOf(aim)}
      </p>
      {overlays.length > 0 && (
        <ul class="legend">
          {overlays.map(({ label, tone }) => (
            <li key={label}>
              <svg viewBox="0 0 24 4" aria-hidden="true">
                <polyline class={`tone-${tone}`} points="0,2 24,2" />
              </svg>
              {label}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
