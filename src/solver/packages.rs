//! Questions in the forms that the command and the Python and JavaScript packages need.

use std::sync::{Arc, OnceLock};

use super::{Stage, Tablebase};
use crate::engine::beam::Effort;
use crate::engine::full::FullTable;
use crate::puzzle::{Board, Notation, Order, Solution, Stages, write_letters};
use crate::runtime::{Error, Result, room_for};

/// Sets a search that ran out of time apart from the other errors, so that it can be told with its
/// board, and ends no batch.
pub fn apart<T>(answer: Result<T>) -> Result<Result<T>> {
    match answer {
        Err(error @ Error::GaveUp { .. }) => Ok(Err(error)),
        answer => answer.map(Ok),
    }
}

/// A solution, and its stages if any are asked for. With an `effort`, it is approximate.
pub fn solve_as_asked(
    tablebase: &Tablebase,
    board: &Board,
    stages: Option<&Stages>,
    effort: Option<Effort>,
) -> Result<(Option<Solution>, Option<Vec<Stage>>)> {
    Ok(match (stages, effort) {
        (Some(stages), _) => tablebase.solve_in_stages(board, stages, effort)?.unzip(),
        (None, Some(effort)) => (tablebase.approximate(board, effort)?, None),
        (None, None) => (tablebase.solve(board)?, None),
    })
}

/// A batch's distances, with -1 for an unsolvable board and `mark` for one that runs out of time.
/// The error of the first such board is kept in `first`, with its index.
pub fn marked_distances(
    tablebase: &Tablebase,
    cells: &[u8],
    mark: i16,
    first: &OnceLock<(usize, Error)>,
) -> Result<Vec<i16>> {
    let mut distances = room_for(cells.len() / tablebase.goal().cells().len())?;
    tablebase.for_each_distance(cells, |distance| {
        let distance = apart(distance)?.map_err(|error| first.set((distances.len(), error)));
        distances.push(distance.map_or(mark, |distance| distance.map_or(-1, |moves| moves as i16)));
        Ok(())
    })?;
    Ok(distances)
}

/// A batch's solutions. A board that runs out of time has its error.
pub fn each_solution(tablebase: &Tablebase, cells: &[u8]) -> Result<Vec<Result<Option<Solution>>>> {
    let mut answers = room_for(cells.len() / tablebase.goal().cells().len())?;
    tablebase.for_each_solution(cells, |found| {
        apart(found).map(|found| answers.push(found.map(|found| found.cloned())))
    })?;
    Ok(answers)
}

/// A line of letters for each board whose `cells` lie end to end. On a long run of 8-puzzles it
/// makes no [`Solution`], and so is quicker than [`Tablebase::for_each_solution`].
///
/// `None` means to call that instead: no full table is open, a board has no solution, or the
/// notation has no letter for each step.
pub fn solution_lines(tablebase: &Tablebase, cells: &[u8], notation: Notation) -> Option<String> {
    let (hash, table) = tablebase.full_table().filter(|_| tablebase.is_look_up())?;
    let (letters, kernel) = (notation.letters()?, tablebase.context().kernel);
    let at_hand = |it: &Arc<FullTable>| Ok(it.solution_lines(hash, cells, letters, kernel));
    if tablebase.question.order == Order::default()
        && let lines @ Some(_) = table.with(&tablebase.question.settings, at_hand).ok()?
    {
        return lines;
    }
    let mut lines = String::new();
    for cells in cells.chunks(tablebase.job_boards() * tablebase.goal().cells().len()) {
        let mut is_whole = true;
        tablebase
            .for_each_solution(cells, |solution| {
                match solution? {
                    Some(found) => write_letters(found.moves(), letters, &mut lines),
                    None => is_whole = false,
                }
                lines.push('\n');
                Ok(())
            })
            .ok()
            .filter(|()| is_whole)?;
    }
    Some(lines)
}
