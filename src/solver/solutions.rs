//! All of a board's optimal solutions, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use super::Tablebase;
use super::lookup::Lookup;
use super::question::Question;
use super::search::SearchState;
use crate::puzzle::{Board, Moves, Solution};
use crate::runtime::Result;

type Next = dyn FnMut() -> Result<Option<Solution>> + Send;

/// The iterator from [`Tablebase::solutions`](crate::Tablebase::solutions). It ends after an error.
pub struct Solutions(Option<Box<Next>>);

impl Solutions {
    pub(super) fn none() -> Self {
        Self(None)
    }

    /// Every tier finds the same solutions in the same order, so one can go on from another.
    pub(super) fn new(tablebase: &Tablebase, board: &Board) -> Self {
        let (mut state, question) =
            (SearchState::new(tablebase, board, None), tablebase.question.clone());
        let (mut pending, mut given, mut walked) = (vec![(*board, Moves::default())], 0u64, 0u64);
        Self(Some(Box::new(move || {
            let look_up = |table: &Lookup| {
                for _ in std::mem::replace(&mut walked, given + 1)..given {
                    descend(table, &question, &mut pending)?;
                }
                descend(table, &question, &mut pending)
            };
            let solution = state.ask(look_up, |search, is_new| {
                for _ in 0..if is_new { given } else { 0 } {
                    search.next_solution()?;
                }
                search.next_solution()
            });
            given += 1;
            Ok(solution?.map(|moves| Solution::optimal(moves, question.rules.metric())))
        })))
    }
}

/// The next solution of a depth-first walk over the moves that lead nearer. `pending` has the paths
/// still to be followed, the next one last.
fn descend(
    table: &Lookup,
    question: &Question,
    pending: &mut Vec<(Board, Moves)>,
) -> Result<Option<Moves>> {
    question.context().go_on()?;
    while let Some((board, path)) = pending.pop() {
        let nearer = table.hints(question, &board)?;
        if nearer.is_empty() {
            return Ok(Some(path));
        }
        pending.extend(nearer.iter().rev().filter_map(|steps| {
            let mut longer = path.clone();
            steps.iter().for_each(|&step| longer.push(step));
            Some((board.apply(steps)?, longer))
        }));
    }
    Ok(None)
}

impl Iterator for Solutions {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Result<Solution>> {
        let next = self.0.as_mut()?();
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
