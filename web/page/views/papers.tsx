// The pages of a worksheet and of its key. Each has the goal, its number and the sheet's code.
//
// Browsers cannot repeat a heading on each page, so the pages are cut here. Lengths are in em, and
// must agree with sheet.css.

import type { ComponentChildren } from "preact";
import type { Board } from "tilebase";

import type { Exercise } from "../engine/jobs";
import { type Aim, colsOf, nameOf, tilesAimedAt } from "../engine/rules";
import { Mini } from "../parts/mini";
import { counted, GOAL_LABELS, shape, targetOf, told, unitOf } from "../words";

/** What fits within the margins of both A4 and Letter, less the footer. */
const PAGE = { width: 47, height: 63.5 };
const GAP = 1.5;
const BLANK = { width: 2.25, height: 2.1 };
const STEP = { width: 4.5, height: 1.5 };

interface PapersProps {
  aim: Aim;
  exercises: Exercise[];
  seed: number;
}

/** Puzzles that stand side by side, from the one with this index. */
interface Row {
  first: number;
  height: number;
}

const linesOf = (moves: number, width: number, each: { width: number; height: number }) =>
  Math.ceil(moves / Math.floor(width / each.width)) * each.height;

/** The side of a cell in a small picture of this size of board. */
const smallCell = (goal: Board, most: number) =>
  Math.min(most, 14 / Math.max(goal.length, colsOf(goal)));

/** Four characters that tell this sheet from any other. */
function codeOf({ aim, exercises }: PapersProps): string {
  const { goal, metric } = aim;
  const boards = exercises.map(({ board }) => board);
  const cells = [metric ? 1 : 0, tilesAimedAt(aim), goal, ...boards].flat(2);
  const hash = cells.reduce((hash, cell) => (hash * 101 + cell) % 1_679_609, goal.length);
  return hash.toString(36).toUpperCase().padStart(4, "0");
}

function summaryOf({ aim, exercises, seed }: PapersProps): string {
  const { goal, only } = aim;
  const name = nameOf(goal);
  const [least = 0, most = 0] = [exercises[0]?.steps.length, exercises.at(-1)?.steps.length];
  return [
    `${shape(goal)}, ${name ? GOAL_LABELS[name].toLowerCase() : "own"} goal`,
    counted(exercises.length, "puzzle"),
    `${least < most ? `${least} to ` : ""}${counted(most, unitOf(aim))}${only ? ` to ${targetOf(aim)}` : ""}`,
    `seed ${seed}`,
  ].join(" · ");
}

interface PagesProps extends PapersProps {
  kind: "sheet" | "key";
  heading: ComponentChildren;
  rows: Row[];
  style: Record<string, string | number>;
  item: (exercise: Exercise) => ComponentChildren;
}

function Pages({ kind, heading, rows, style, item, ...papers }: PagesProps) {
  const { aim, exercises } = papers;
  const { goal } = aim;
  const goalCell = smallCell(goal, 2);
  const room = PAGE.height - Math.max(10, goal.length * goalCell + 2);
  const firsts: number[] = [];
  let used = Infinity;
  for (const { first, height } of rows) {
    if (used + height > room) {
      firsts.push(first);
      used = 0;
    }
    used += height;
  }
  return firsts.map((first, page) => (
    <section
      key={page}
      class={`paper ${kind}`}
      style={style}
      aria-label={`Page ${page + 1} of the ${kind}`}
    >
      <header>
        <div>{heading}</div>
        <figure style={{ "--side": `${goalCell}em` }}>
          <Mini board={goal} named={tilesAimedAt(aim)} />
          <figcaption>Goal</figcaption>
        </figure>
      </header>
      <ol>
        {exercises.slice(first, firsts[page + 1]).map((exercise, at) => (
          <li key={at}>
            <p>
              <b>{first + at + 1}</b> {counted(exercise.steps.length, unitOf(aim))}
            </p>
            <Mini board={exercise.board} />
            {item(exercise)}
          </li>
        ))}
      </ol>
      <footer>
        <span>
          tilebase sheet <b>{codeOf(papers)}</b> · {summaryOf(papers)}
        </span>
        <span>
          Page {page + 1} of {firsts.length}
        </span>
      </footer>
    </section>
  ));
}

function taskOf(aim: Aim): string {
  const [move, record] = aim.metric
    ? ["Push one or more tiles of a row or column", "the tile that you push each time"]
    : ["Slide one tile at a time", "the tiles that you slide"];
  const placed = tilesAimedAt(aim).includes(0)
    ? "numbered tiles and its empty cell"
    : "numbered tiles";
  const end = aim.only ? `the goal’s ${placed} are in place` : "the board looks like the goal";
  const challenge = `Can you do it in the fewest ${unitOf(aim)}s?`;
  return `${move} into the empty cell, until ${end}. Write down ${record}. ${challenge}`;
}

export function Sheet(papers: PapersProps) {
  const { aim, exercises } = papers;
  const { goal } = aim;
  const across = colsOf(goal) > 6 ? 2 : 3;
  const width = PAGE.width / across - 2;
  const tallest = Math.min(Math.max(10.4 / goal.length, 2), 30 / goal.length);
  const cell = Math.min(3.2, (width - 0.5) / colsOf(goal), tallest);
  const rows = exercises.flatMap((_, first) => {
    const longest = exercises.slice(first, first + across).at(-1)?.steps.length ?? 0;
    const height = GAP + 2.4 + goal.length * cell + linesOf(longest, width, BLANK);
    return first % across === 0 ? { first, height } : [];
  });
  return (
    <Pages
      {...papers}
      kind="sheet"
      rows={rows}
      style={{ "--side": `${cell}em`, "--width": `${width}em` }}
      heading={
        <>
          <h2>Sliding puzzles</h2>
          <p>{taskOf(aim)}</p>
          <p class="name">Name</p>
        </>
      }
      item={({ steps }) => (
        <span class="blanks" aria-hidden="true">
          {steps.map((_, move) => (
            <span key={move} />
          ))}
        </span>
      )}
    />
  );
}

export function Key(papers: PapersProps) {
  const { aim, exercises } = papers;
  const { goal } = aim;
  const cell = smallCell(goal, 1.45);
  const width = PAGE.width - 10.5 - colsOf(goal) * cell;
  const rows = exercises.map(({ steps }, first) => {
    return {
      first,
      height: 1.2 + Math.max(goal.length * cell, linesOf(steps.length, width, STEP), 2),
    };
  });
  return (
    <Pages
      {...papers}
      kind="key"
      rows={rows}
      style={{ "--side": `${cell}em` }}
      heading={
        <>
          <h2>Key to sheet {codeOf(papers)}</h2>
          <p>One shortest solution of each puzzle. Any other that is as short is right too.</p>
        </>
      }
      item={({ steps }) => (
        <span class="steps">
          {steps.map((slide, move) => (
            <span key={move}>{told(slide)} </span>
          ))}
        </span>
      )}
    />
  );
}
