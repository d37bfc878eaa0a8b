//! The pieces of text for people: labelled lines, paragraphs, and boards side by side.

use anstyle::{AnsiColor, Style};
use terminal_size::Width;
use textwrap::core::Word;
use textwrap::{WordSeparator, WordSplitter};
use tilebase::render::phrase::one_move;
use tilebase::{Board, Move, Notation, Rules, put};

const LABEL_WIDTH: usize = 10;
const GRID_GAP: usize = 2;

/// What text has to fit.
#[derive(Clone, Copy)]
pub struct Screen {
    pub width: usize,
    is_styled: bool,
}

/// A board to draw.
pub struct Grid {
    pub caption: String,
    pub board: Board,
    /// The cell whose tile is marked.
    pub marked: Option<usize>,
}

impl Grid {
    pub fn new(caption: impl Into<String>, board: &Board) -> Self {
        Self { caption: caption.into(), board: *board, marked: None }
    }

    /// The board after one whole move, with the tile marked that names it.
    pub fn after(label: &str, notation: Notation, before: &Board, steps: &[Move]) -> Option<Self> {
        Some(Self {
            caption: format!("{label} {}", one_move(notation, before, steps)),
            board: before.apply(steps)?,
            marked: Some(before.apply(steps.get(1..)?)?.blank()),
        })
    }
}

impl Screen {
    /// A file or a pipe.
    pub const PLAIN: Self = Self { width: 80, is_styled: false };

    pub fn terminal(width: usize) -> Self {
        Self { width, is_styled: true }
    }

    pub fn style(self, style: Style) -> Style {
        if self.is_styled { style } else { Style::new() }
    }

    /// A label and its value, wrapped under itself.
    pub fn field(self, label: &str, value: &str, out: &mut String) {
        let (bold, indent) = (self.style(Style::new().bold()), " ".repeat(LABEL_WIDTH));
        let options = wrapping(self.width - LABEL_WIDTH);
        let value = textwrap::wrap(value, options).join(&format!("\n{indent}"));
        put!(out, "{bold}{label:<LABEL_WIDTH$}{bold:#}{value}\n");
    }

    /// The line that names the rules, if there are any.
    pub fn rules(self, rules: &Rules, out: &mut String) {
        if *rules != Rules::default() {
            self.field("Rules", &rules.to_string(), out);
        }
    }

    /// A paragraph, after an empty line.
    pub fn paragraph(self, text: &str, out: &mut String) {
        put!(out, "\n{}\n", wrapped(text, self.width, ""));
    }

    /// Boards of one shape, as many side by side as fit. Each band of them follows an empty line.
    pub fn grids(self, grids: &[Grid], out: &mut String) {
        let Some(shape) = grids.first().map(|grid| grid.board.shape()) else {
            return;
        };
        let digits = if shape.cells() > 10 { 2 } else { 1 };
        let board_width = shape.cols() * (digits + 1) + 1;
        let captions = grids.iter().map(|grid| grid.caption.chars().count() + 1);
        let width = captions.fold(board_width, usize::max) + GRID_GAP;
        for band in grids.chunks(((self.width + GRID_GAP) / width).max(1)) {
            let caption = |grid: &Grid| format!(" {:<1$}", grid.caption, width - 1);
            let captions: String = band.iter().map(caption).collect();
            put!(out, "\n{}", captions.trim_end());
            if !captions.trim().is_empty() {
                out.push('\n');
            }
            for row in 0..shape.rows() {
                for grid in band {
                    self.grid_row(grid, row, digits, out);
                    out.extend(std::iter::repeat_n(' ', width - board_width));
                }
                out.truncate(out.trim_end().len());
                out.push('\n');
            }
        }
    }

    /// Brackets take the place of the spaces around the marked tile, so it shows without colour.
    fn grid_row(self, grid: &Grid, row: usize, digits: usize, out: &mut String) {
        let cols = grid.board.shape().cols();
        let mark = self.style(AnsiColor::Yellow.on_default().bold());
        let mut gap = Some(' ');
        for cell in row * cols..(row + 1) * cols {
            let (tile, is_marked) = (grid.board.cells()[cell], grid.marked == Some(cell));
            if is_marked {
                put!(out, "{mark}[{tile:>digits$}]{mark:#}");
            } else {
                // Formatting each cell would take longer than finding the solution.
                let tens = if tile < 10 { b' ' } else { b'0' + tile / 10 };
                let units = if tile == 0 { b'.' } else { b'0' + tile % 10 };
                out.extend(gap);
                out.extend((digits > 1).then_some(char::from(tens)));
                out.push(char::from(units));
            }
            gap = (!is_marked).then_some(' ');
        }
        out.extend(gap);
    }
}

/// The columns of a terminal, and never too few to lay text out in.
#[cfg(unix)]
pub fn width_of(stream: impl std::os::fd::AsFd) -> usize {
    columns(terminal_size::terminal_size_of(stream).map(|(width, _)| width))
}

/// The columns of a terminal, and never too few to lay text out in.
#[cfg(not(unix))]
pub fn width_of<Stream>(_: Stream) -> usize {
    columns(terminal_size::terminal_size().map(|(width, _)| width))
}

fn columns(width: Option<Width>) -> usize {
    width.map_or(Screen::PLAIN.width, |Width(columns)| usize::from(columns).max(30))
}

/// Text broken between words only, so that a path or a flag stays whole.
pub fn wrapped(text: &str, width: usize, indent: &str) -> String {
    textwrap::fill(text, wrapping(width).subsequent_indent(indent).break_words(false))
}

fn wrapping(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .word_splitter(WordSplitter::NoHyphenation)
        .word_separator(WordSeparator::Custom(words))
}

/// Each row of a board counts as one word.
fn words(line: &str) -> Box<dyn Iterator<Item = Word<'_>> + '_> {
    let (bytes, has_rows) = (line.as_bytes(), line.contains('/'));
    let is_break = move |&at: &usize| {
        let is_between_digits =
            at >= 2 && bytes[at - 2].is_ascii_digit() && bytes[at].is_ascii_digit();
        match bytes[at - 1] {
            b' ' => bytes[at] != b' ' && !(has_rows && is_between_digits),
            b'/' => is_between_digits,
            _ => false,
        }
    };
    let mut start = 0;
    let ends = (1..line.len()).filter(is_break).chain([line.len()]);
    Box::new(ends.map(move |end| Word::from(&line[std::mem::replace(&mut start, end)..end])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_wraps_between_its_rows_and_a_path_not_at_all() {
        let text =
            "It can reach 0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15, says tables/4x4-blank0-v1.tb";
        let lines = "It can reach\n0 1 2 3/4 5 6 7/\n8 9 10 11/\n12 13 14 15, says\ntables/4x4-blank0-v1.tb";
        assert_eq!(wrapped(text, 18, ""), lines);
    }
}
