//! Auditing a list of estimates, in which a board's neighbours may come at any time or never.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::audit::{Audit, Estimated, are_inconsistent};
use super::heuristic::BlankAsTile;
use super::room::reserve_entries;
use crate::puzzle::{Board, Metric, Move, Order};
use crate::runtime::Context;
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::solver::{BatchItem, Tablebase};

/// The estimate and the distance of each board, by its goal's number and its [`Key`].
type Known<K> = HashMap<(u32, K), (f64, u32)>;

/// Audits a list of estimates, for boards of any size and goal. It remembers each board, to meet
/// its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Auditor {
    audit: Audit,
    /// A number for each goal.
    goals: HashMap<Board, u32>,
    /// The latest goal's number, and the mistakes for it.
    latest: Option<(u32, BlankAsTile)>,
    small: Known<u64>,
    large: Known<Board>,
}

/// A board as it is remembered.
trait Key: Copy + Eq + Hash {
    fn of(board: &Board) -> Self;

    /// The key after a move, given the board that this one is for.
    fn after(self, board: &Board, step: Move) -> Option<Self>;
}

/// Up to 16 cells, at four bits each. Such a key never leaves the registers.
impl Key for u64 {
    #[inline]
    fn of(board: &Board) -> Self {
        board.cells().iter().rfold(0, |bits, &tile| bits << 4 | u64::from(tile))
    }

    #[inline]
    fn after(self, board: &Board, step: Move) -> Option<Self> {
        let cell = board.shape().neighbour(board.blank(), step)?;
        let tile = u64::from(board.cells()[cell]);
        Some(self ^ tile << (4 * cell) ^ tile << (4 * board.blank()))
    }
}

impl Key for Board {
    fn of(board: &Board) -> Self {
        *board
    }

    fn after(self, _: &Board, step: Move) -> Option<Self> {
        self.slide(step)
    }
}

impl Auditor {
    /// Adds one estimate, from [`Estimated::new`]. One that is repeated counts once.
    ///
    /// # Errors
    /// An earlier estimate for the same board and goal differs, or memory is short.
    pub fn add(&mut self, own: Estimated) -> Result<()> {
        self.add_within(&own, &Context::default())
    }

    /// The audit of everything added.
    pub fn finish(self) -> Audit {
        self.audit
    }

    fn add_within(&mut self, own: &Estimated, context: &Context) -> Result<()> {
        let Self { audit, goals, latest, small, large } = self;
        latest.take_if(|(_, mistakes)| *mistakes.goal() != own.goal);
        reserve_entries(goals, 1, context)?;
        audit.make_room(own.distance, context)?;
        let goal = latest.get_or_insert_with(|| {
            let next = goals.len() as u32;
            (*goals.entry(own.goal).or_insert(next), BlankAsTile::new(&own.goal))
        });
        match own.board.cells().len() {
            ..=16 => add(own, goal, small, audit, context),
            _ => add(own, goal, large, audit, context),
        }
    }
}

#[inline]
fn add<K: Key>(
    own: &Estimated,
    (goal, mistakes): &(u32, BlankAsTile),
    known: &mut Known<K>,
    audit: &mut Audit,
    context: &Context,
) -> Result<()> {
    let Estimated { board, estimate, distance, .. } = own;
    let key = K::of(board);
    reserve_entries(known, 1, context)?;
    match known.entry((*goal, key)) {
        Entry::Vacant(entry) => entry.insert((*estimate, *distance)),
        Entry::Occupied(entry) if entry.get().0 == *estimate => return Ok(()),
        Entry::Occupied(entry) => {
            let earlier = entry.get().0;
            return Err(Error::impossible(
                ErrorKind::Invalid,
                format!("{board} has the estimate {estimate} here, and {earlier} earlier"),
            ));
        }
    };
    audit.add_board(own, mistakes);
    let mut meet = |next: K, steps: &[Move]| {
        let Some(&(estimate, distance)) = known.get(&(*goal, next)) else { return };
        audit.pairs += 1;
        if are_inconsistent(own.estimate, estimate)
            && let Some(board) = board.apply(steps)
        {
            audit.add_inconsistency([*own, Estimated { board, estimate, distance, ..*own }]);
        }
    };
    if own.metric == Metric::Single {
        for step in Move::ALL {
            key.after(board, step).into_iter().for_each(|next| meet(next, &[step]));
        }
    } else {
        let slides = own.metric.moves_from(board, Order::default());
        slides.for_each(|(steps, next)| meet(K::of(&next), &steps));
    }
    Ok(())
}

impl Tablebase {
    /// Audits an estimate for each board of a batch, at any size that can
    /// be solved. Their distances are found on all cores. Unsolvable boards are left out, and the
    /// [verdict](crate::render::audit_verdict) says how many.
    ///
    /// ```
    /// use tilebase::Solver;
    ///
    /// let tablebase = Solver::in_memory().goal(&"1 2/3 0".parse()?);
    /// let audit = tablebase.audit_estimates(&[1, 2, 0, 3, 0, 3, 2, 1], &[2.0, 4.0])?;
    /// assert_eq!((audit.overestimates, audit.pairs, audit.mean_error()), (1, 0, Some(1.5)));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Tablebase::distances`]; or there is not one finite estimate for each board, or a
    /// board comes again with another.
    pub fn audit_estimates(&self, boards: &[impl BatchItem], estimates: &[f64]) -> Result<Audit> {
        let cells = &*BatchItem::cells(boards, self.goal().shape())?;
        let (goal, boards) = (self.goal(), || self.boards_in(0, cells));
        let counts = (boards().len(), estimates.len());
        if counts.0 != counts.1 {
            let why = format!("each board needs one estimate, not {} for {}", counts.1, counts.0);
            return Err(Error::impossible(ErrorKind::Invalid, why));
        }
        // No time is spent on searches for estimates that will be refused.
        for (board, &estimate) in boards().zip(estimates) {
            Estimated::new(&board?, goal, estimate, 0)?;
        }
        let mut auditor = Auditor::default();
        for ((board, &estimate), distance) in boards().zip(estimates).zip(self.distances(cells)?) {
            self.context().go_on()?;
            match distance {
                Some(distance) => {
                    let own = Estimated::new(&board?, goal, estimate, distance)?;
                    auditor.add_within(&own.counted_in(self.metric()), self.context())?;
                }
                None => auditor.audit.left_out += 1,
            }
        }
        Ok(auditor.finish())
    }
}
