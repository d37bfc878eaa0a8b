//! Figures by distance in text: histograms, tables that fit the screen, and figures on the board.

use anstyle::AnsiColor;
use tilebase::render::phrase;
use tilebase::{Stats, put};

use super::row::Row;
use super::text::Screen;

/// No chart is wider, however wide the screen.
const WIDEST: usize = 100;
const GAP: &str = "  ";
/// Narrower bars would show nothing.
const LEAST_BAR: usize = 8;

/// A heading and the lines under it, all padded to one width.
pub struct Column {
    width: usize,
    lines: Vec<String>,
}

impl Column {
    pub fn left(heading: impl Into<String>, cells: impl Iterator<Item = String>) -> Self {
        Self::padded(heading.into(), cells, |line, width| format!("{line:<width$}"))
    }

    pub fn right(heading: impl Into<String>, cells: impl Iterator<Item = String>) -> Self {
        Self::padded(heading.into(), cells, |line, width| format!("{line:>width$}"))
    }

    /// Columns as one, under a common heading, so that a table never parts them.
    pub fn group(heading: &str, columns: &[Self]) -> Self {
        let line =
            |at: usize| Vec::from_iter(columns.iter().map(|one| one.lines[at].as_str())).join(GAP);
        Self::right(heading, (0..columns[0].lines.len()).map(line))
    }

    fn padded(
        heading: String,
        cells: impl Iterator<Item = String>,
        pad: impl Fn(&str, usize) -> String,
    ) -> Self {
        let lines = Vec::from_iter([heading].into_iter().chain(cells));
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        Self { width, lines: lines.iter().map(|line| pad(line, width)).collect() }
    }

    /// The column with a bar after each line but the heading, as long as `room` for the `most`.
    fn with_bars(mut self, counts: &[u64], most: u64, room: usize, screen: Screen) -> Self {
        const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
        let colour = screen.style(AnsiColor::Blue.on_default());
        let counts = [0].iter().chain(counts).chain(std::iter::repeat(&0));
        for (line, &count) in self.lines.iter_mut().zip(counts) {
            let eighths = (count * room as u64 * 8).div_ceil(most) as usize;
            let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
            put!(line, " {colour}{bar}{colour:#}{}", " ".repeat(room - eighths.div_ceil(8)));
        }
        Self { width: self.width + 1 + room, ..self }
    }
}

/// The columns after the `first`, as many abreast as fit. Each band of them follows an empty line.
pub fn table(first: &Column, columns: &[Column], screen: Screen, out: &mut String) {
    let widest = columns.iter().map(|column| column.width).max().unwrap_or(0);
    let abreast = screen.width.saturating_sub(first.width) / (widest + GAP.len());
    for band in columns.chunks(abreast.max(1)) {
        out.push('\n');
        for (at, start) in first.lines.iter().enumerate() {
            out.push_str(start);
            band.iter().for_each(|column| out.extend([GAP, &column.lines[at]]));
            out.truncate(out.trim_end_matches(' ').len());
            out.push('\n');
        }
    }
}

/// A line for each distance: its boards, the share within it, and a bar.
pub fn histogram(stats: &Stats, screen: Screen, out: &mut String) {
    let (moves, nearest) = distances(&[stats]);
    let (counts, mut within) = (&stats.counts()[nearest..], 0);
    let boards = Column::right("Boards", counts.iter().map(|&count| phrase::grouped(count)));
    let shares = counts.iter().map(|count| {
        within += count;
        // Rounded down, so that only the last line reads 100%.
        format!("{:.1}%", (within * 1000 / stats.states()) as f64 / 10.0)
    });
    let room = screen.width.min(WIDEST).saturating_sub(boards.width + 17).max(1);
    let shares = Column::right("Within", shares).with_bars(counts, most(&[stats]), room, screen);
    let lines =
        boards.lines.iter().zip(&shares.lines).map(|(one, other)| [one, GAP, other].concat());
    let both = Column { width: boards.width + GAP.len() + shares.width, lines: lines.collect() };
    table(&moves, &[both], screen, out);
}

/// Histograms side by side and to one scale, each headed by `name` and its number.
pub fn histograms(all: &[&Stats], name: &str, screen: Screen, out: &mut String) {
    let ((moves, nearest), most) = (distances(all), most(all));
    let digits = phrase::grouped(most).len().max(format!("{name} {}", all.len()).len());
    let (width, fixed) = (screen.width.min(WIDEST) - moves.width, GAP.len() + digits + 1);
    let abreast = (width / (fixed + LEAST_BAR)).clamp(1, all.len());
    let room = (width / abreast).saturating_sub(fixed).max(1);
    let columns = (1..).zip(all).map(|(number, stats)| {
        let counts = &stats.counts()[nearest..];
        let cell =
            |at: usize| counts.get(at).map_or(String::new(), |&count| phrase::grouped(count));
        let heading = format!("{:>digits$}", format!("{name} {number}"));
        let column = Column::right(heading, (0..moves.lines.len() - 1).map(cell));
        column.with_bars(counts, most, room, screen)
    });
    table(&moves, &Vec::from_iter(columns), screen, out);
}

/// The mean and the maximum of each cell of a board, in their places.
pub fn on_the_board(cells: &[Stats], cols: usize, out: &mut String) {
    out.push('\n');
    for row in cells.chunks(cols) {
        row.iter().for_each(|cell| put!(out, "{:>7.2} ({:>2})", cell.mean(), cell.max()));
        out.push('\n');
    }
}

/// A field of JSON or CSV that need not be a whole number.
pub fn fraction(row: &mut Row, name: &str, number: Option<f64>) {
    match number.filter(|number| number.is_finite()) {
        Some(number) => put!(row.field(name), "{}", serde_json::Value::from(number)),
        None => row.null(name),
    }
}

/// The distances from the nearest board to the farthest, and the first of them.
fn distances(all: &[&Stats]) -> (Column, usize) {
    let nearest = all.iter().flat_map(|stats| stats.counts().iter().position(|&count| count > 0));
    let (nearest, ends) =
        (nearest.min().unwrap_or(0), all.iter().map(|stats| stats.counts().len()));
    let each = (nearest..ends.max().unwrap_or(0)).map(|distance| distance.to_string());
    (Column::right("Moves", each), nearest)
}

fn most(all: &[&Stats]) -> u64 {
    all.iter().flat_map(|stats| stats.counts()).copied().max().unwrap_or(1)
}
