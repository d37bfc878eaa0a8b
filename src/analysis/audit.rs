//! Holding a heuristic against the true distances.

use super::heuristic::{BlankAsTile, Heuristic, Suspects};
use super::room::reserve;
use crate::puzzle::{Board, Metric, Move, NamedGoal};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Context, Load, Task, in_order};
use crate::solver::Tablebase;

/// Rounding in a fractional estimate, as in `2.2 - 1.2`, is no fault.
const TOLERANCE: f64 = 1e-9;
const JOB_BOARDS: u64 = 1 << 16;
const PURPOSE: &str = "audit them all";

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
    /// Which boards are its neighbours.
    pub(super) metric: Metric,
}

impl Estimated {
    /// An estimate beside a distance that is known already, as from
    /// [`Tablebase::distances`].
    ///
    /// # Errors
    /// The estimate is not finite.
    #[inline]
    pub fn new(board: &Board, goal: &Board, estimate: f64, distance: u32) -> Result<Self> {
        if !estimate.is_finite() {
            let why = format!("the estimate for {board} is {estimate}");
            return Err(Error::impossible(ErrorKind::Invalid, why));
        }
        Ok(Self { estimate, board: *board, goal: *goal, distance, metric: Metric::Single })
    }

    /// The same, for a distance in this metric.
    #[inline]
    #[must_use]
    pub fn counted_in(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }
}

/// What a heuristic makes of the boards at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimates {
    /// The true distance.
    pub distance: u32,
    /// The boards audited there.
    pub boards: u64,
    /// The lowest estimate.
    pub min: f64,
    /// The mean estimate.
    pub mean: f64,
    /// The highest estimate.
    pub max: f64,
    /// The mean absolute difference between the estimate and the distance.
    pub mean_error: f64,
}

/// Estimates that are being added up.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Spread {
    boards: u64,
    sum: f64,
    error_sum: f64,
    min: f64,
    max: f64,
}

impl Spread {
    const NONE: Self =
        Self { boards: 0, sum: 0.0, error_sum: 0.0, min: f64::INFINITY, max: f64::NEG_INFINITY };
}

/// Whether a heuristic is admissible on the boards audited and consistent on the pairs compared, and
/// the evidence nearest the goal if it is not.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// The distinct boards audited.
    pub boards: u64,
    /// The boards whose estimate is above their distance.
    pub overestimates: u64,
    /// An overestimate nearest the goal.
    pub counterexample: Option<Estimated>,
    /// The pairs of neighbouring boards that were compared. With none, consistency is untested.
    pub pairs: u64,
    /// Those whose estimates differ by more than 1.
    pub inconsistencies: u64,
    /// Such a pair nearest the goal, the nearer board first.
    pub inconsistent_pair: Option<[Estimated; 2]>,
    /// The caller's own count of the rows that it could not add, for the verdict to give.
    pub left_out: u64,
    /// Another named goal whose estimate is 0, and which the heuristic may therefore be for.
    pub implied_goal: Option<NamedGoal>,
    /// By distance.
    spreads: Vec<Spread>,
    suspects: Suspects,
    ratios: u64,
    ratio_sum: f64,
}

impl Audit {
    /// Whether some boards were audited, and no overestimate and no inconsistency was found.
    pub fn passed(&self) -> bool {
        self.boards > 0 && self.overestimates == 0 && self.inconsistencies == 0
    }

    /// The mean of estimate over distance, the goal left out. 1 is a perfect heuristic.
    pub fn mean_ratio(&self) -> Option<f64> {
        (self.ratios > 0).then(|| self.ratio_sum / self.ratios as f64)
    }

    /// The mean absolute difference between the estimate and the distance, the goal included.
    pub fn mean_error(&self) -> Option<f64> {
        let sum: f64 = self.spreads.iter().map(|spread| spread.error_sum).sum();
        (self.boards > 0).then(|| sum / self.boards as f64)
    }

    /// The estimates at each distance that has a board, nearest first.
    pub fn by_distance(&self) -> impl Iterator<Item = Estimates> {
        let spreads = (0..).zip(&self.spreads).filter(|(_, spread)| spread.boards > 0);
        spreads.map(|(distance, &Spread { boards, sum, error_sum, min, max })| {
            // A sum may round, or overflow.
            let mean = (sum / boards as f64).max(min).min(max);
            Estimates { distance, boards, min, mean, max, mean_error: error_sum / boards as f64 }
        })
    }

    /// Whether the heuristic overestimates, and one textbook heuristic that counts the blank as a
    /// tile gives every estimate.
    pub(crate) fn counts_the_blank(&self) -> bool {
        self.overestimates > 0 && self.suspects.any()
    }

    /// Makes room for a board at a distance that the caller has given, and that may be absurd.
    #[inline]
    pub(super) fn make_room(&mut self, distance: u32, context: &Context) -> Result<()> {
        let more = (u64::from(distance) + 1).saturating_sub(self.spreads.len() as u64);
        reserve(&mut self.spreads, more, context)
    }

    /// `mistakes` are those for the board's goal.
    #[inline]
    pub(super) fn add_board(&mut self, own: &Estimated, mistakes: &BlankAsTile) {
        let Estimated { board, estimate, distance, .. } = own;
        self.boards += 1;
        self.suspects.narrow(mistakes, board, *estimate);
        let error_sum = (estimate - f64::from(*distance)).abs();
        let spread =
            Spread { boards: 1, sum: *estimate, error_sum, min: *estimate, max: *estimate };
        self.add_spread(*distance as usize, spread);
        if *distance > 0 && *estimate == 0.0 && self.implied_goal.is_none() {
            self.implied_goal = NamedGoal::of(board);
        }
        if own.distance > 0 {
            self.ratios += 1;
            self.ratio_sum += own.estimate / f64::from(own.distance);
        }
        if own.estimate > f64::from(own.distance) + TOLERANCE {
            self.overestimates += 1;
            keep_least(&mut self.counterexample, Some(own), nearness);
        }
    }

    #[inline]
    fn add_spread(&mut self, distance: usize, more: Spread) {
        if self.spreads.len() <= distance {
            self.spreads.resize(distance + 1, Spread::NONE);
        }
        let spread = &mut self.spreads[distance];
        (spread.boards, spread.sum) = (spread.boards + more.boards, spread.sum + more.sum);
        spread.error_sum += more.error_sum;
        (spread.min, spread.max) = (spread.min.min(more.min), spread.max.max(more.max));
    }

    pub(super) fn add_inconsistency(&mut self, mut pair: [Estimated; 2]) {
        if pair[0].distance > pair[1].distance {
            pair.reverse();
        }
        self.inconsistencies += 1;
        keep_least(&mut self.inconsistent_pair, Some(&pair), |pair| pair.each_ref().map(nearness));
    }

    fn merge(&mut self, other: Self) {
        self.boards += other.boards;
        self.overestimates += other.overestimates;
        self.pairs += other.pairs;
        self.inconsistencies += other.inconsistencies;
        self.ratios += other.ratios;
        self.ratio_sum += other.ratio_sum;
        keep_least(&mut self.counterexample, other.counterexample.as_ref(), nearness);
        let pair = other.inconsistent_pair.as_ref();
        keep_least(&mut self.inconsistent_pair, pair, |pair| pair.each_ref().map(nearness));
        self.implied_goal = self.implied_goal.or(other.implied_goal);
        self.suspects.merge(other.suspects);
        for (distance, spread) in other.spreads.into_iter().enumerate() {
            self.add_spread(distance, spread);
        }
    }
}

/// Ties go by the board, so that the evidence does not depend on the order of the work.
fn nearness(one: &Estimated) -> (u32, Board) {
    (one.distance, one.board)
}

fn keep_least<T: Copy, K: Ord>(kept: &mut Option<T>, other: Option<&T>, key: impl Fn(&T) -> K) {
    if other.is_some_and(|other| kept.as_ref().is_none_or(|kept| key(other) < key(kept))) {
        *kept = other.copied();
    }
}

pub(super) fn are_inconsistent(one: f64, other: f64) -> bool {
    (one - other).abs() > 1.0 + TOLERANCE
}

impl Tablebase {
    /// Audits a heuristic that has a name on every solvable board.
    ///
    /// # Errors
    /// The goal has more than 12 cells, or the heuristic is [`Heuristic::Patterns`].
    pub fn audit_heuristic(&self, heuristic: Heuristic) -> Result<Audit> {
        self.full(PURPOSE)?;
        self.with_estimator(heuristic, |estimator| {
            self.audit_with(|board| estimator(board).map(f64::from))
        })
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
    /// The goal has more than 12 cells (see [`Auditor`](crate::Auditor)), or an estimate is not
    /// finite.
    pub fn audit(&self, heuristic: impl Fn(&Board) -> f64 + Sync) -> Result<Audit> {
        self.audit_with(|board| Ok(heuristic(board)))
    }

    fn audit_with(&self, heuristic: impl Fn(&Board) -> Result<f64> + Sync) -> Result<Audit> {
        let (hash, table) = self.full(PURPOSE)?;
        let (states, context) = (hash.lines().states(), self.context());
        let mistakes = BlankAsTile::new(self.goal());
        table.with(&self.question.settings, |table| {
            let estimated = |board: &Board, estimate: f64| {
                Estimated::new(board, self.goal(), estimate, table.look_up(hash, board)?.0)
            };
            let meter = context.meter(Task::Scanning, states);
            let audit_from = |&mut first: &mut u64| {
                let mut part = Audit::default();
                for index in first..states.min(first + JOB_BOARDS) {
                    let board = hash.board(index);
                    let own = estimated(&board, heuristic(&board)?)?;
                    part.add_board(&own, &mistakes);
                    // Two of the four directions meet each pair once.
                    for next in [Move::Down, Move::Right].iter().filter_map(|&to| board.slide(to)) {
                        let estimate = heuristic(&next)?;
                        part.pairs += 1;
                        if are_inconsistent(own.estimate, estimate) {
                            part.add_inconsistency([own, estimated(&next, estimate)?]);
                        }
                    }
                }
                meter.advance(part.boards).map(|()| part)
            };
            let (mut firsts, mut audit) =
                ((0..states).step_by(JOB_BOARDS as usize), Audit::default());
            let load = if states > JOB_BOARDS { Load::Heavy } else { Load::Light };
            let next = |first: &mut u64| Ok(firsts.next().map(|next| *first = next).map(|()| load));
            // Merging the parts in order keeps the sums the same on any number of threads.
            in_order(context.threads, next, audit_from, |part| {
                audit.merge(part);
                Ok(())
            })?;
            Ok(audit)
        })
    }
}
