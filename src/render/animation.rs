//! A solution as a self-contained SVG animation. A viewer that does not animate shows the start.

use super::phrase::{count, one_move, put, whose_moves};
use super::svg::svg_start;
use crate::puzzle::{Board, Metric, Move, Notation, Solution};

/// In pixels: a cell's side, the gap around a tile, and the margin around the board.
const CELL: usize = 64;
const GAP: usize = 3;
const MARGIN: usize = 20;
const MIN_WIDTH: usize = 232;
/// The height of a line under the caption.
const NOTE: usize = 19;

/// In hundredths of a second: the rest at each end, one move, and the slide that begins it.
const REST: usize = 150;
const MOVE: usize = 55;
const SLIDE: usize = 30;

/// The tiles sliding through a solution, over and over. It says so if that may not be the shortest.
pub fn solution(start: &Board, solution: &Solution, notation: Notation) -> String {
    let is_optimal = solution.is_optimal();
    let boards: Vec<Board> = solution.boards(start).collect();
    let moves: Vec<&[Move]> = solution.each_move().take(boards.len() - 1).collect();
    let whose = format!("({})", whose_moves(notation));
    let mut notes = vec![whose.as_str()];
    notes.extend((solution.metric() == Metric::Multi).then_some("A slide may push several tiles."));
    notes.extend((!is_optimal).then_some("This may not be the shortest."));
    let (board_width, board_height) = (start.shape().cols() * CELL, start.shape().rows() * CELL);
    let width = MIN_WIDTH.max(board_width + 2 * MARGIN);
    let length = count(moves.len() as u64, solution.metric().unit());
    let title = format!("{start} to {} in {length}", boards[moves.len()]);
    let mut svg = svg_start(width, board_height + 2 * MARGIN + 21 + NOTE * notes.len(), &title);
    let (out, clock) = (&mut svg, Clock::new(moves.len()));

    put!(out, r#"<g transform="translate({} {MARGIN})">"#, (width - board_width) / 2);
    let (well_width, well_height) = (board_width + 2 * GAP, board_height + 2 * GAP);
    put!(
        out,
        r#"<rect class="well" x="-{GAP}" y="-{GAP}" width="{well_width}" height="{well_height}" rx="9"/>"#
    );
    for tile in 1..start.shape().cells() as u8 {
        draw_tile(tile, &boards, &clock, out);
    }
    out.push_str("</g>\n");

    let (middle, baseline) = (width / 2, board_height + MARGIN + 26);
    for number in 0..=moves.len() {
        let caption = match number.checked_sub(1) {
            None => format!("{length} to go"),
            Some(at) => {
                let letter = one_move(notation, &boards[at], moves[at]);
                format!("Move {number} of {}: {letter}", moves.len())
            }
        };
        let (shown, hidden) = (clock.move_begins(number), clock.move_begins(number + 1));
        let still = if number == 0 { "visible" } else { "hidden" };
        put!(
            out,
            r#"<text x="{middle}" y="{baseline}" font-size="15" visibility="{still}">{caption}"#
        );
        let frames = [(0, "hidden"), (shown, "visible"), (hidden, "hidden")];
        clock.animate(
            r#"animate attributeName="visibility" calcMode="discrete""#,
            &frames[usize::from(number == 0)..],
            out,
        );
        out.push_str("</text>\n");
    }
    for (line, note) in (1..).zip(notes) {
        let y = baseline + NOTE * line;
        put!(out, "<text x=\"{middle}\" y=\"{y}\" font-size=\"12\">{note}</text>\n");
    }
    out.push_str("</svg>\n");
    svg
}

fn draw_tile(tile: u8, boards: &[Board], clock: &Clock, out: &mut String) {
    let place = |board: &Board| {
        let cell = board.cells().iter().position(|&found| found == tile).unwrap_or(0);
        let cols = board.shape().cols();
        format!("{} {}", cell % cols * CELL, cell / cols * CELL)
    };
    let places: Vec<String> = boards.iter().map(place).collect();
    let mut frames = vec![(0, &places[0])];
    for (number, pair) in (1..).zip(places.windows(2)).filter(|(_, pair)| pair[0] != pair[1]) {
        let begins = clock.move_begins(number);
        frames.extend([(begins, &pair[0]), (begins + SLIDE, &pair[1])]);
    }
    frames.push((clock.total, &places[places.len() - 1]));

    let (side, middle) = (CELL - 2 * GAP, CELL / 2);
    put!(out, "\n<g class=\"tile\" transform=\"translate({})\">", places[0]);
    put!(out, r#"<rect class="solid" x="{GAP}" y="{GAP}" width="{side}" height="{side}" rx="7"/>"#);
    put!(
        out,
        r#"<text x="{middle}" y="{}" font-size="28" font-weight="600">{tile}</text>"#,
        middle + 10
    );
    clock.animate(r#"animateTransform attributeName="transform" type="translate""#, &frames, out);
    out.push_str("</g>");
}

/// The times of one round of the animation.
struct Clock {
    moves: usize,
    total: usize,
}

impl Clock {
    fn new(moves: usize) -> Self {
        Self { moves, total: 2 * REST + moves * MOVE }
    }

    /// Move 0 is the rest at the start. The last move lasts until the end.
    fn move_begins(&self, number: usize) -> usize {
        match number {
            0 => 0,
            _ if number > self.moves => self.total,
            _ => REST + (number - 1) * MOVE,
        }
    }

    /// An element that takes an attribute through its values, each at its time.
    fn animate(&self, element: &str, frames: &[(usize, impl AsRef<str>)], out: &mut String) {
        let share = |time: usize| format!("{:.5}", time as f64 / self.total as f64);
        let times: Vec<String> = frames.iter().map(|&(time, _)| share(time)).collect();
        let values: Vec<&str> = frames.iter().map(|(_, value)| value.as_ref()).collect();
        let (times, values, seconds) =
            (times.join(";"), values.join(";"), self.total as f64 / 100.0);
        put!(
            out,
            r#"<{element} dur="{seconds}s" repeatCount="indefinite" keyTimes="{times}" values="{values}"/>"#
        );
    }
}
