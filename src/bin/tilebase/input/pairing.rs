//! Gives each board its goal, and makes the record.
//!
//! A labelled goal applies to the labelled board just before it if that has none, and otherwise
//! to every later board until the next goal. A label or a goal that ends up naming nothing is an
//! error, since some board was then probably solved for the wrong goal.

use tilebase::{Board, BoardReader, Found, Shape};

use super::goal::puzzle;
use super::{Fields, Options, Puzzle, Record};

pub(super) struct Pairing {
    size: Option<Shape>,
    pairs: bool,
    /// For boards that have none of their own: `--goal`, or the last labelled one.
    goal: Found,
    goal_is_labelled: bool,
    /// The line of a labelled goal that no board has used yet.
    unused_goal: Option<u64>,
    /// A label that waits for its board: the line, and whether it names a goal.
    label: Option<(u64, bool)>,
    /// The last line with a start's label or unlabelled junk, and no board yet.
    wordy_line: Option<u64>,
    /// A board that waits for its goal.
    start: Option<Start>,
}

/// A board without its goal.
pub(super) struct Start {
    pub(super) line: u64,
    /// The error is a fault of the record around it.
    pub(super) board: Result<Found, String>,
    pub(super) fields: Option<Box<Fields>>,
}

impl Pairing {
    pub(super) fn new(options: &Options) -> Self {
        Self {
            size: options.size,
            pairs: options.pairs,
            goal: options.goal.0.clone(),
            goal_is_labelled: false,
            unused_goal: None,
            label: None,
            wordy_line: None,
            start: None,
        }
    }

    /// Sets the goal that stands above records.
    pub(super) fn set_goal(&mut self, goal: Found) {
        self.goal = goal;
    }

    /// With `--pairs`, gives up the board that waits, for the next source to give its goal.
    pub(super) fn lend(&mut self) -> Option<Start> {
        let is_free = self.pairs && self.label.is_none() && self.unused_goal.is_none();
        self.start.take_if(|_| is_free)
    }

    pub(super) fn adopt(&mut self, start: Option<Start>) {
        self.start = start;
    }

    /// Takes boards of one variant and shape, from consecutive lines.
    pub(super) fn push_run(&mut self, mut line: u64, mut run: &[Found], out: &mut Vec<Record>) {
        while let [first, rest @ ..] = run {
            let is_plain = !self.pairs && self.label.is_none();
            self.push(line, first.clone(), out);
            (line, run) = (line + 1, rest);
            // If that board took its goal and kept its shape, the rest will do the same.
            if let (true, Found::Board(board) | Found::Flat(board)) = (is_plain, first)
                && let Some(&Ok(Puzzle { goal, .. })) = out.last().map(|last| &last.puzzle)
                && goal.shape() == board.shape()
            {
                return push_all(line, rest, goal, out);
            }
        }
    }

    /// Takes the next thing found in plain text.
    pub(super) fn push(&mut self, line: u64, board: Found, out: &mut Vec<Record>) {
        // `initial goal` heads two columns, so the first board under it is no goal.
        let board = match self.label {
            Some((at, true)) if self.wordy_line == Some(at) && line > at => match board {
                Found::Board(_) | Found::Flat(_) => missing_board(),
                other => other,
            },
            _ => board,
        };
        self.wordy_line = match board {
            Found::StartLabel => Some(line),
            Found::Bad(_) if self.label.is_none() => Some(line),
            Found::GoalLabel => self.wordy_line,
            _ => None,
        };
        if matches!(board, Found::StartLabel | Found::GoalLabel) {
            // Nor are the boards under `goal initial` all starts.
            if board == Found::StartLabel && self.label == Some((line, true)) {
                self.goal = missing_board();
            }
            // `Puzzle 1:` above `start:` is only a heading.
            if matches!(self.label, Some((_, true))) || board == Found::GoalLabel {
                self.drop_label(out);
            }
            self.label = Some((line, board == Found::GoalLabel));
            return;
        }
        let start = |board| Start { line, board: Ok(board), fields: None };
        match self.label.take() {
            Some((_, true)) => self.push_goal(line, board, out),
            Some((_, false)) => {
                self.release(out);
                if self.goal_is_labelled {
                    self.emit(start(board), None, out);
                } else {
                    self.start = Some(start(board));
                }
            }
            None => self.push_record(start(board), None, out),
        }
    }

    /// Takes a board without a label, and the goal that its record gives.
    pub(super) fn push_record(&mut self, next: Start, goal: Option<&Found>, out: &mut Vec<Record>) {
        if self.pairs && goal.is_none() {
            // A bad record still holds its place, or every later pair would shift.
            match (self.start.take(), &next.board) {
                (None, _) => self.start = Some(next),
                (Some(start), Ok(goal)) => self.emit(start, Some(goal), out),
                (Some(start), Err(cause)) => {
                    let board = Err(format!("in the goal, {cause}"));
                    self.emit(Start { board, ..start }, None, out);
                }
            }
            return;
        }
        self.release(out);
        self.emit(next, goal, out);
    }

    /// Settles whatever is still waiting, at the end of a source.
    pub(super) fn finish(&mut self, out: &mut Vec<Record>) {
        self.drop_label(out);
        self.release(out);
        self.drop_unused_goal(out);
    }

    fn push_goal(&mut self, line: u64, goal: Found, out: &mut Vec<Record>) {
        if let Some(start) = self.start.take() {
            return self.emit(start, Some(&goal), out);
        }
        self.drop_unused_goal(out);
        (self.goal, self.goal_is_labelled) = (goal, true);
        self.unused_goal = Some(line);
    }

    /// Gives up on a goal for the waiting board.
    fn release(&mut self, out: &mut Vec<Record>) {
        match self.start.take() {
            Some(start) if self.pairs && !matches!(start.board, Ok(Found::Bad(_)) | Err(_)) => {
                let cause = "with --pairs a goal must follow this board, and none does";
                out.push(Record { fields: start.fields, ..bad(start.line, cause) });
            }
            Some(start) => self.emit(start, None, out),
            None => {}
        }
    }

    fn drop_label(&mut self, out: &mut Vec<Record>) {
        let Some((line, names_goal)) = self.label.take() else {
            return;
        };
        if let Some(start) = self.start.take_if(|_| names_goal) {
            out.push(bad(start.line, "the goal's label has no board after it"));
        } else {
            self.release(out);
            out.push(bad(line, "this label has no board after it"));
        }
    }

    fn drop_unused_goal(&mut self, out: &mut Vec<Record>) {
        if let Some(line) = self.unused_goal.take() {
            let cause = "this goal applies to no board: put it first, or label the board `start:`";
            out.push(bad(line, cause));
        }
    }

    fn emit(&mut self, start: Start, goal: Option<&Found>, out: &mut Vec<Record>) {
        if goal.is_none() {
            self.unused_goal = None;
        }
        let goal = goal.unwrap_or(&self.goal);
        out.push(Record {
            line: start.line,
            puzzle: start.board.and_then(|board| puzzle(&board, goal, self.size)),
            fields: start.fields,
        });
    }
}

/// Adds boards from consecutive lines that have one goal and its shape.
fn push_all(line: u64, boards: &[Found], goal: Board, out: &mut Vec<Record>) {
    // Filling records in where they lie is faster than building each and moving it there.
    let (first, puzzle) = (out.len(), Puzzle { board: goal, goal });
    out.resize_with(first + boards.len(), || Record { line, puzzle: Ok(puzzle), fields: None });
    for ((record, found), line) in out[first..].iter_mut().zip(boards).zip(line..) {
        if let (Ok(puzzle), Found::Board(board) | Found::Flat(board)) = (&mut record.puzzle, found)
        {
            (record.line, puzzle.board) = (line, *board);
        }
    }
}

/// What stands for a goal whose label names nothing.
pub(super) fn missing_board() -> Found {
    BoardReader::read_one("", None).unwrap_or_else(Found::Bad)
}

/// A record that holds only an error.
pub(super) fn bad(line: u64, cause: impl Into<String>) -> Record {
    Record { line, puzzle: Err(cause.into()), fields: None }
}
