//! Gives each board its goal, and makes the record.
//!
//! A labelled goal applies to the labelled board just before it if that has none, and otherwise
//! to every later board until the next goal. A goal that cannot be read applies in the same way,
//! and makes each of those boards an error. A label or a goal that ends up naming nothing is an
//! error too, since some board was then probably solved for the wrong goal.

use std::iter;

use super::collector::{Collector, Record};
use super::comments::doubt_in;
use super::fields::{Fields, as_text};
use super::options::Options;
use crate::input::board::Puzzle;
use crate::input::board::goal::{no_piece_0, puzzle};
use crate::input::board::label::Role;
use crate::input::board::lines::no_board;
use crate::input::board::written::{Item, Reading, Written};
use crate::puzzle::{Board, ParseError, Shape};

/// What messages call [`Options::size`].
pub(super) const SIZE: &str = "--size";

pub(super) struct Goals {
    size: Option<Shape>,
    pairs: bool,
    /// For boards that have none of their own: that of the options, or the last labelled one.
    pub(super) goal: Reading,
    pub(super) is_labelled: bool,
    /// Why a comment keeps the boards from being read.
    doubt: Option<ParseError>,
    pieces: bool,
    /// With `pieces`, the latest line that has a piece 0.
    zero_line: u64,
    fitted: Option<Fitted>,
    /// The line of a labelled goal that no board has used yet.
    unused_goal: Option<u64>,
    /// A label that waits for its board, and its line.
    label: Option<(u64, Role)>,
    /// The last line with a start's label or unlabelled junk, and no board yet.
    wordy_line: Option<u64>,
    /// A board that waits for its goal.
    start: Option<Start>,
    any_board: bool,
}

/// The last goal that was brought to a board's shape. The next board is likely to need the same.
struct Fitted {
    written: Written,
    goal: Board,
    was_board_flat: bool,
}

/// A board without its goal.
pub(super) struct Start {
    line: u64,
    board: Reading,
    fields: Option<Box<Fields>>,
}

impl Goals {
    /// `start` is a board from an earlier source that waits for its goal.
    pub(super) fn new(options: &Options, start: Option<Start>) -> Self {
        Self {
            size: options.size,
            pairs: options.pairs,
            goal: Ok(options.goal.0),
            is_labelled: false,
            doubt: None,
            pieces: options.pieces,
            zero_line: 0,
            fitted: None,
            unused_goal: None,
            label: None,
            wordy_line: None,
            start,
            any_board: false,
        }
    }

    /// With pairs, gives up the board that waits, for the next source to give its goal.
    pub(super) fn lend(&mut self) -> Option<Start> {
        let is_free = self.pairs && self.label.is_none() && self.unused_goal.is_none();
        self.start.take_if(|_| is_free)
    }

    /// Takes note of a line's comment, before the line is read.
    pub(super) fn read_comment(&mut self, line: u64, text: &str, options: &Options) {
        self.doubt = self.doubt.take().or_else(|| doubt_in(line, text, options));
    }

    /// Takes note of the text that a board is about to be read from.
    #[inline]
    pub(super) fn note_pieces(&mut self, line: u64, text: &[u8]) {
        if self.pieces {
            let has_zero = Puzzle::ensure_pieces(&as_text(text)).is_ok();
            self.zero_line = if has_zero { line } else { self.zero_line };
        }
    }

    /// Takes the next thing in plain text.
    #[inline]
    pub(super) fn push(&mut self, line: u64, item: Item, out: &mut Collector) {
        match item {
            Item::Value(value) => self.push_value(line, value, out),
            Item::Label(role) => self.push_label(line, role, out),
            Item::UnknownLabel { has_board } => self.push_unknown_label(line, has_board, out),
        }
    }

    #[inline]
    fn push_value(&mut self, line: u64, mut value: Reading, out: &mut Collector) {
        let label = self.label.take();
        // `initial goal` heads two columns, so the first board under it is no goal.
        if let Some((at, Role::Goal)) = label
            && self.wordy_line == Some(at)
            && line > at
            && value.as_ref().is_ok_and(|written| written.board().is_some())
        {
            value = Err(no_board());
        }
        self.wordy_line = (value.is_err() && label.is_none()).then_some(line);
        match label {
            None => self.push_record(line, &value, None, None, out),
            Some((_, Role::Goal)) => self.push_goal(line, value, out),
            Some((_, Role::Start)) => {
                self.release(out);
                let start = Start { line, board: value, fields: None };
                match self.is_labelled {
                    true => self.emit(start, None, out),
                    false => self.start = Some(start),
                }
            }
        }
    }

    fn push_label(&mut self, line: u64, role: Role, out: &mut Collector) {
        // `Puzzle 1:` above `start:` is only a heading.
        if role == Role::Goal || matches!(self.label, Some((_, Role::Goal))) {
            self.drop_label(out);
        }
        if role == Role::Start {
            self.wordy_line = Some(line);
        }
        self.label = Some((line, role));
    }

    /// Where a goal would stand, an unknown label may be one that is mistyped.
    fn push_unknown_label(&mut self, line: u64, has_board: bool, out: &mut Collector) {
        let cause = format!("the label on line {line} is unknown: use start or goal");
        let goal = Err(ParseError::new(cause));
        if self.pairs || self.label.is_some() {
            // Its line is the next value, and is bad.
        } else if let Some(start) = self.start.take() {
            self.emit(start, Some(&goal), out);
        } else if has_board && !self.any_board && !self.is_labelled {
            self.goal = goal;
        }
    }

    /// Takes a board without a label, and the goal that its record gives. The board is only lent,
    /// since copying one costs as much as reading it.
    #[inline(always)]
    pub(super) fn push_record(
        &mut self,
        line: u64,
        board: &Reading,
        fields: Option<Box<Fields>>,
        goal: Option<&Reading>,
        out: &mut Collector,
    ) {
        if self.pairs && goal.is_none() {
            // A bad record still holds its place, or every later pair would shift.
            return match self.start.take() {
                None => self.start = Some(Start { line, board: board.clone(), fields }),
                Some(start) => self.emit(start, Some(board), out),
            };
        }
        if self.start.is_some() {
            self.release(out);
        }
        self.emit_parts(line, board, fields, goal, out);
    }

    /// Takes a goal that had a label.
    pub(super) fn push_goal(&mut self, line: u64, goal: Reading, out: &mut Collector) {
        if let Some(start) = self.start.take() {
            return self.emit(start, Some(&goal), out);
        }
        self.drop_unused_goal(out);
        self.goal = goal;
        (self.is_labelled, self.unused_goal) = (true, Some(line));
    }

    /// Settles whatever is still waiting, at the end of a source.
    pub(super) fn finish(&mut self, out: &mut Collector) {
        self.drop_label(out);
        self.release(out);
        self.drop_unused_goal(out);
    }

    /// Gives up on a goal for the waiting board.
    fn release(&mut self, out: &mut Collector) {
        if let Some(mut start) = self.start.take() {
            if self.pairs && start.board.is_ok() {
                let cause = "with --pairs a goal must follow this board, and none does";
                start.board = Err(ParseError::new(cause));
            }
            self.emit(start, None, out);
        }
    }

    fn drop_label(&mut self, out: &mut Collector) {
        let Some((line, role)) = self.label.take() else {
            return;
        };
        if let Some(start) = self.start.take_if(|_| role == Role::Goal) {
            return out.refuse(start.line, "the goal's label has no board after it");
        }
        self.release(out);
        out.refuse(line, "this label has no board after it");
        if role == Role::Goal {
            self.goal = Err(no_board());
        }
    }

    fn drop_unused_goal(&mut self, out: &mut Collector) {
        if let Some(line) = self.unused_goal.take() {
            let cause = "this goal applies to no board: put it first, or label the board `start:`";
            out.refuse(line, cause);
        }
    }

    fn emit(&mut self, start: Start, own_goal: Option<&Reading>, out: &mut Collector) {
        self.emit_parts(start.line, &start.board, start.fields, own_goal, out);
    }

    fn emit_parts(
        &mut self,
        line: u64,
        board: &Reading,
        fields: Option<Box<Fields>>,
        own_goal: Option<&Reading>,
        out: &mut Collector,
    ) {
        if own_goal.is_none() {
            self.unused_goal = None;
        }
        self.any_board |= board.is_ok();
        let goal = own_goal.unwrap_or(&self.goal);
        if let Some(doubt) = self.doubt.as_ref().filter(|_| own_goal.is_none() && !self.is_labelled)
        {
            return out.records.push(Record { line, puzzle: Err(doubt.clone()), fields });
        }
        let puzzle = match (board, goal, &self.fitted) {
            (Ok(_), ..) if self.pieces && self.zero_line < line => Err(no_piece_0()),
            (Ok(board), Ok(goal), _) if self.pieces => {
                puzzle(&board.renumber_pieces(), &goal.renumber_pieces(), self.size, SIZE)
            }
            (Err(cause), ..) => Err(cause.clone()),
            (_, Err(cause), _) => Err(ParseError::new(format!("in the goal, {cause}"))),
            (Ok(written @ (Written::Rows(board) | Written::Flat(board))), Ok(goal), Some(last))
                if *goal == last.written
                    && board.shape() == last.goal.shape()
                    && matches!(written, Written::Flat(_)) == last.was_board_flat =>
            {
                // Unlike `push`, this builds the record where it will lie.
                let puzzle = || Ok(Puzzle { board: *board, goal: last.goal });
                return out.records.extend(iter::once(fields).map(|fields| Record {
                    line,
                    puzzle: puzzle(),
                    fields,
                }));
            }
            (Ok(board), Ok(goal), _) => {
                let puzzle = puzzle(board, goal, self.size, SIZE);
                let was_board_flat = matches!(board, Written::Flat(_));
                let fitted =
                    |puzzle: &Puzzle| Fitted { written: *goal, goal: puzzle.goal, was_board_flat };
                self.fitted = puzzle.as_ref().ok().map(fitted);
                puzzle
            }
        };
        out.records.push(Record { line, puzzle, fields });
    }
}
