//! All of a board's optimal solutions, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::Tablebase;
use crate::error::Result;
use crate::puzzle::{Board, Moves};
use crate::search::Search;

/// The iterator from [`Tablebase::solutions`]. It ends after an error.
pub struct Solutions(Option<Source>);

enum Source {
    Hints(Box<Descent>),
    Search(Box<dyn Search>),
}

/// A depth-first walk over the moves that lead nearer.
struct Descent {
    tablebase: Tablebase,
    /// The paths still to be followed, the next one last.
    pending: Vec<(Board, Moves)>,
}

impl Solutions {
    pub(super) fn none() -> Self {
        Self(None)
    }

    pub(super) fn by_hints(tablebase: &Tablebase, board: &Board) -> Self {
        Self(Some(Source::Hints(Box::new(Descent {
            tablebase: tablebase.clone(),
            pending: vec![(*board, Moves::default())],
        }))))
    }

    pub(super) fn by_search(search: Box<dyn Search>) -> Self {
        Self(Some(Source::Search(search)))
    }
}

impl Descent {
    fn next_solution(&mut self) -> Result<Option<Moves>> {
        while let Some((board, path)) = self.pending.pop() {
            let hints = self.tablebase.hints(&board)?.unwrap_or_default();
            if hints.is_empty() {
                return Ok(Some(path));
            }
            self.pending.extend(hints.iter().rev().filter_map(|&step| {
                let mut longer = path.clone();
                longer.push(step);
                Some((board.slide(step)?, longer))
            }));
        }
        Ok(None)
    }
}

impl Iterator for Solutions {
    type Item = Result<Moves>;

    fn next(&mut self) -> Option<Result<Moves>> {
        let next = match self.0.as_mut()? {
            Source::Hints(descent) => descent.next_solution(),
            Source::Search(search) => search.next_solution(),
        };
        if !matches!(next, Ok(Some(_))) {
            self.0 = None;
        }
        next.transpose()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
