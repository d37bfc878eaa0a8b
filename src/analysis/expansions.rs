//! How many boards A* expands.
//!
//! A board's **cost** is its distance from the start plus its estimate. With a consistent heuristic
//! the cost never falls along a shortest path from the start. So a breadth-first search that drops
//! every board which costs more than the solution still meets all the others, each in its own layer.
//!
//! A move leads to the layer before or the layer after. So each board remembers the moves that lead
//! back, and only two layers are kept.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::estimate::Estimator;
use super::heuristic::Heuristic;
use super::room::reserve_entries;
use crate::engine::ida::Timeout;
use crate::puzzle::{Board, Move, Shape};
use crate::runtime::Event;
use crate::runtime::error::{Error, Result};
use crate::solver::Tablebase;

/// Up to so many cells, counting every board takes a moment, and no timeout applies.
const QUICK_CELLS: usize = 10;
/// The boards that are expanded between looks at the limits.
const CHECK_BOARDS: u64 = 1 << 12;

/// The boards that A* expands on its way from one board to the goal, if it expands none twice. How
/// it breaks ties decides where between the two counts it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansions {
    /// The fewest moves that reach the goal.
    pub distance: u32,
    /// The boards whose distance from the start plus their estimate is less than that.
    pub must_expand: u64,
    /// Those where it is no more, the goal among them.
    pub may_expand: u64,
}

/// What a layer keeps beside a board's cells.
struct Reached {
    estimate: u32,
    blank: u8,
    /// A bit for each move that leads back.
    back: u8,
}

impl Tablebase {
    /// How many boards a correct A* expands with a heuristic, or `None` if the board cannot reach
    /// the goal.
    ///
    /// ```
    /// use tilebase::{Heuristic, Solver};
    ///
    /// let tablebase = Solver::in_memory().goal(&"012345678".parse()?);
    /// let work = tablebase.expansions(&"724506831".parse()?, Heuristic::Manhattan)?;
    /// assert_eq!(work.map(|work| (work.must_expand, work.may_expand)), Some((1451, 4086)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Tablebase::estimate`]; or memory runs out, or above 10 cells the time does.
    pub fn expansions(&self, board: &Board, heuristic: Heuristic) -> Result<Option<Expansions>> {
        // A heuristic that cannot be had is told before any search.
        self.estimate(board, heuristic)?;
        let tablebase = self.for_one_question();
        let count = match board.shape().cells() {
            ..=16 => Self::count_expansions::<16>,
            17..=32 => Self::count_expansions::<32>,
            _ => Self::count_expansions::<{ Shape::MAX_CELLS }>,
        };
        let Some(distance) = tablebase.distance(board)? else { return Ok(None) };
        self.with_estimator(heuristic, |estimator| {
            count(&tablebase, board, distance, estimator).map(Some)
        })
    }

    /// Each board is kept in `ROOM` bytes.
    fn count_expansions<const ROOM: usize>(
        &self,
        start: &Board,
        distance: u32,
        estimator: Estimator,
    ) -> Result<Expansions> {
        let (shape, context) = (start.shape(), self.context());
        let timeout = self.question.timeout.as_ref().filter(|_| shape.cells() > QUICK_CELLS);
        let stopwatch = timeout.map(Timeout::start);
        let onward = |cell| Move::ALL.map(|step| shape.neighbour(cell, step));
        let onward = Vec::from_iter((0..shape.cells()).map(onward));

        let mut counts = Expansions { distance, must_expand: 0, may_expand: 0 };
        let (mut layer, mut next_layer) = (HashMap::default(), HashMap::<_, Reached>::default());
        let cells: [u8; ROOM] = std::array::from_fn(|cell| *start.cells().get(cell).unwrap_or(&0));
        layer.insert(
            cells,
            Reached { estimate: estimator(start)?, blank: start.blank() as u8, back: 0 },
        );
        for moves in 0..=distance {
            for (cells, Reached { estimate, blank, back }) in layer.drain() {
                counts.must_expand += u64::from(moves + estimate < distance);
                counts.may_expand += 1;
                if counts.may_expand.is_multiple_of(CHECK_BOARDS) {
                    if stopwatch.as_ref().is_some_and(|stopwatch| stopwatch.has_run_out()) {
                        return Err(Error::gave_up(distance));
                    }
                    context
                        .report(Event::Searching { lower_bound: distance, upper_bound: None })?;
                }
                reserve_entries(&mut next_layer, 4, context)?;
                for (step, to) in Move::ALL.into_iter().zip(onward[usize::from(blank)]) {
                    let Some(to) = to.filter(|_| back >> step as u8 & 1 == 0) else { continue };
                    let (mut cells, back) = (cells, 1 << step.opposite() as u8);
                    cells.swap(blank.into(), to);
                    let (blank, entry) = (to as u8, next_layer.entry(cells));
                    if let Entry::Vacant(entry) = entry {
                        let estimate = estimator(&Board::from_prefix(shape, cells, blank))?;
                        if moves + estimate < distance {
                            entry.insert(Reached { estimate, blank, back });
                        }
                    } else {
                        entry.and_modify(|reached| reached.back |= back);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next_layer);
        }
        Ok(counts)
    }
}
