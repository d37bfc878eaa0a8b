//! Holding a heuristic against the true distances.

use std::collections::HashMap;

use smallvec::SmallVec;

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Move};
use crate::solver::Tablebase;
use crate::work::Task;

/// Rounding in a fractional estimate, as in `2.2 - 1.2`, is no fault.
const TOLERANCE: f64 = 1e-9;
const JOB_BOARDS: u64 = 1 << 16;

/// A board, what a heuristic makes of it, and the truth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimated {
    /// The board.
    pub board: Board,
    /// Its goal.
    pub goal: Board,
    /// The heuristic's value.
    pub estimate: f64,
    /// The true distance.
    pub distance: u32,
}

/// Whether a heuristic is admissible and consistent, and the smallest evidence if it is not.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The distinct boards audited.
    pub boards: u64,
    /// The boards whose estimate is above their distance.
    pub overestimates: u64,
    /// An overestimate nearest the goal.
    pub counterexample: Option<Estimated>,
    /// The pairs of neighbouring boards whose estimates differ by more than 1.
    pub inconsistencies: u64,
    /// Such a pair nearest the goal, the nearer board first.
    pub inconsistent_pair: Option<[Estimated; 2]>,
    ratios: u64,
    ratio_sum: f64,
}

impl Audit {
    /// Whether there is no overestimate and no inconsistency.
    pub fn passed(&self) -> bool {
        self.overestimates == 0 && self.inconsistencies == 0
    }

    /// The mean of estimate over distance, the goal left out. 1 is a perfect heuristic.
    pub fn mean_ratio(&self) -> Option<f64> {
        (self.ratios > 0).then(|| self.ratio_sum / self.ratios as f64)
    }

    #[inline]
    fn add_board(&mut self, own: &Estimated) {
        self.boards += 1;
        if own.distance > 0 {
            self.ratios += 1;
            self.ratio_sum += own.estimate / f64::from(own.distance);
        }
        if own.estimate > f64::from(own.distance) + TOLERANCE {
            self.overestimates += 1;
            keep_least(&mut self.counterexample, Some(*own), nearness);
        }
    }

    fn add_inconsistency(&mut self, mut pair: [Estimated; 2]) {
        pair.sort_by_key(|one| one.distance);
        self.inconsistencies += 1;
        keep_least(&mut self.inconsistent_pair, Some(pair), |pair| pair.each_ref().map(nearness));
    }

    fn merge(mut self, other: Self) -> Self {
        self.boards += other.boards;
        self.overestimates += other.overestimates;
        self.inconsistencies += other.inconsistencies;
        self.ratios += other.ratios;
        self.ratio_sum += other.ratio_sum;
        keep_least(&mut self.counterexample, other.counterexample, nearness);
        let pair = other.inconsistent_pair;
        keep_least(&mut self.inconsistent_pair, pair, |pair| pair.each_ref().map(nearness));
        self
    }
}

/// Ties go by the board, so that the evidence does not depend on the order of the work.
fn nearness(one: &Estimated) -> (u32, Board) {
    (one.distance, one.board)
}

fn keep_least<T, K: Ord>(kept: &mut Option<T>, other: Option<T>, key: impl Fn(&T) -> K) {
    *kept = kept.take().into_iter().chain(other).min_by_key(key);
}

fn are_inconsistent(one: f64, other: f64) -> bool {
    (one - other).abs() > 1.0 + TOLERANCE
}

fn ensure_finite(board: &Board, estimate: f64) -> Result<f64> {
    match estimate.is_finite() {
        true => Ok(estimate),
        false => Err(Error::impossible(
            ErrorKind::Invalid,
            format!("the estimate for {board} is {estimate}"),
        )),
    }
}

impl Tablebase {
    /// An estimate beside the board's true distance, for an [`Auditor`]. `None` if the board
    /// cannot reach the goal.
    ///
    /// # Errors
    /// The estimate is not finite, or the distance cannot be found.
    pub fn estimated(&self, board: &Board, estimate: f64) -> Result<Option<Estimated>> {
        let estimate = ensure_finite(board, estimate)?;
        Ok(self.distance(board)?.map(|distance| Estimated {
            board: *board,
            goal: *self.goal(),
            estimate,
            distance,
        }))
    }

    /// Audits a heuristic on every solvable board.
    ///
    /// ```
    /// use tilebase::{Board, Solver};
    ///
    /// let goal: Board = "1 2 3/4 5 0".parse()?;
    /// let counting_the_blank = |board: &Board| {
    ///     let cells = board.cells().iter().zip(goal.cells());
    ///     cells.filter(|(tile, wanted)| tile != wanted).count() as f64
    /// };
    /// let audit = Solver::in_memory().goal(&goal).audit(counting_the_blank)?;
    /// let wrong = audit.counterexample.unwrap();
    /// assert_eq!((wrong.estimate, wrong.distance), (2.0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The goal has more than 12 cells (see [`Auditor`]), or an estimate is not finite.
    pub fn audit(&self, heuristic: impl Fn(&Board) -> f64 + Sync) -> Result<Audit> {
        let (hash, table) = self.full("audit them all")?;
        let (states, context) = (hash.lines().states(), self.context());
        table.with(&self.question.settings, |table| {
            let estimated = |board: Board, estimate: f64| -> Result<Estimated> {
                Ok(Estimated {
                    estimate: ensure_finite(&board, estimate)?,
                    distance: table.look_up(hash, &board)?.0,
                    goal: *self.goal(),
                    board,
                })
            };
            // A part for each job, merged in order, keeps the sum the same on any number of
            // threads.
            let mut parts = vec![Audit::default(); states.div_ceil(JOB_BOARDS) as usize];
            let meter = context.meter(Task::Scanning, states);
            context.for_each(parts.iter_mut().enumerate(), |(job, audit)| {
                let first = job as u64 * JOB_BOARDS;
                for board in (first..states.min(first + JOB_BOARDS)).map(|index| hash.board(index))
                {
                    let own = estimated(board, heuristic(&board))?;
                    audit.add_board(&own);
                    // Two of the four directions meet each pair once.
                    for next in
                        [Move::Down, Move::Right].iter().filter_map(|&step| board.slide(step))
                    {
                        let estimate = heuristic(&next);
                        if are_inconsistent(own.estimate, estimate) {
                            audit.add_inconsistency([own, estimated(next, estimate)?]);
                        }
                    }
                }
                meter.advance(audit.boards)
            })?;
            Ok(parts.into_iter().fold(Audit::default(), Audit::merge))
        })
    }
}

/// Audits a list of estimates, for boards of any size and goal. It remembers each board, to meet
/// its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Auditor {
    audit: Audit,
    /// By goal and then by cells, the estimate and the distance.
    known: HashMap<Board, HashMap<Cells, (f64, u32)>>,
}

/// A board in a quarter of the room.
type Cells = SmallVec<[u8; 16]>;

impl Auditor {
    /// Adds one estimate, from [`Tablebase::estimated`]. One that is repeated counts once.
    ///
    /// # Errors
    /// An earlier estimate for the same board and goal differs.
    pub fn add(&mut self, own: Estimated) -> Result<()> {
        let Estimated { board, estimate, distance, .. } = own;
        let known = self.known.entry(own.goal).or_default();
        match known.get(board.cells()) {
            Some(&(earlier, _)) if earlier == estimate => return Ok(()),
            Some((earlier, _)) => {
                return Err(Error::impossible(
                    ErrorKind::Invalid,
                    format!("{board} has the estimate {estimate} here, and {earlier} earlier"),
                ));
            }
            None => known.insert(board.cells().into(), (estimate, distance)),
        };
        self.audit.add_board(&own);
        for board in Move::ALL.iter().filter_map(|&step| board.slide(step)) {
            if let Some(&(estimate, distance)) = known.get(board.cells())
                && are_inconsistent(own.estimate, estimate)
            {
                self.audit.add_inconsistency([own, Estimated { board, estimate, distance, ..own }]);
            }
        }
        Ok(())
    }

    /// The audit of everything added.
    pub fn finish(self) -> Audit {
        self.audit
    }
}
