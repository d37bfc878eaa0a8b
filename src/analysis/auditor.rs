//! Auditing a list of estimates, in which a board's neighbours may come at any time or never.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

use super::audit::{Audit, Estimated, are_inconsistent};
use super::heuristic::BlankAsTile;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Move};
use crate::work::ensure_memory;

const HEADROOM: u64 = 16 << 20;

/// Audits a list of estimates, for boards of any size and goal. It remembers each board, to meet
/// its neighbours.
#[derive(Clone, Debug, Default)]
pub struct Auditor {
    audit: Audit,
    /// A number for each goal.
    goals: HashMap<Board, u32>,
    /// The latest goal's number, and the mistakes for it.
    latest: Option<(u32, BlankAsTile)>,
    /// The estimate and the distance of each board.
    known: HashMap<Key, (f64, u32)>,
}

/// A goal's number, and a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Key {
    /// Up to 16 cells, at four bits each. Such a key never leaves the registers.
    Packed(u32, u64),
    Whole(u32, Box<Board>),
}

impl Key {
    #[inline]
    fn new(goal: u32, board: &Board) -> Self {
        if board.cells().len() > 16 {
            return Self::Whole(goal, Box::new(*board));
        }
        Self::Packed(goal, board.cells().iter().rfold(0, |bits, &tile| bits << 4 | u64::from(tile)))
    }

    /// The key after a move, given the board that this one is for.
    #[inline]
    fn after(&self, board: &Board, step: Move) -> Option<Self> {
        Some(match *self {
            Self::Packed(goal, bits) => {
                let cell = board.shape().neighbour(board.blank(), step)?;
                let tile = u64::from(board.cells()[cell]);
                Self::Packed(goal, bits ^ tile << (4 * cell) ^ tile << (4 * board.blank()))
            }
            Self::Whole(goal, _) => Self::new(goal, &board.slide(step)?),
        })
    }
}

impl Auditor {
    /// Adds one estimate, from [`Tablebase::estimated`](crate::Tablebase::estimated) or
    /// [`Estimated::new`]. One that is repeated counts once.
    ///
    /// # Errors
    /// An earlier estimate for the same board and goal differs, or memory is short.
    pub fn add(&mut self, own: Estimated) -> Result<()> {
        let Estimated { board, goal, estimate, distance } = &own;
        self.latest.take_if(|(_, mistakes)| mistakes.goal() != goal);
        make_room(&mut self.goals, 0)?;
        let (number, mistakes) = self.latest.get_or_insert_with(|| {
            let next = self.goals.len() as u32;
            (*self.goals.entry(*goal).or_insert(next), BlankAsTile::new(goal))
        });
        let key = Key::new(*number, board);
        make_room(
            &mut self.known,
            if matches!(key, Key::Whole(..)) { size_of::<Board>() } else { 0 },
        )?;
        match self.known.entry(key.clone()) {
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
        self.audit.add_board(&own, mistakes);
        for step in Move::ALL {
            if let Some(next) = key.after(board, step)
                && let Some(&(estimate, distance)) = self.known.get(&next)
                && are_inconsistent(own.estimate, estimate)
                && let Some(board) = board.slide(step)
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

/// Grows a full map, if there is memory for it and for so many more bytes with each new entry.
#[inline]
fn make_room<K: Eq + Hash, V>(map: &mut HashMap<K, V>, bytes_beside: usize) -> Result<()> {
    if map.len() < map.capacity() {
        return Ok(());
    }
    // It doubles, and keeps some of its room empty.
    let needed = map.len() as u64 * (5 * size_of::<(K, V)>() / 2 + bytes_beside) as u64;
    // What is reading the estimates needs room too.
    ensure_memory(needed + (4 * needed).min(HEADROOM))?;
    map.try_reserve(1).map_err(|_| Error::NoMemory { needed, available: None })
}
