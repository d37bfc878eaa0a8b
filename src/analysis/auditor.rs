//! Auditing a list of estimates, in which a board's neighbours may come at any time or never.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::audit::{Audit, Estimated, are_inconsistent};
use super::heuristic::BlankAsTile;
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Move};
use crate::work::ensure_memory;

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

/// A goal's number and a board's cells, in a quarter of a board's room.
type Key = (u32, SmallVec<[u8; 16]>);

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
        make_room(&mut self.known, board.cells().len())?;
        let (number, mistakes) = self.latest.get_or_insert_with(|| {
            let next = self.goals.len() as u32;
            (*self.goals.entry(*goal).or_insert(next), BlankAsTile::new(goal))
        });
        let mut key: Key = (*number, SmallVec::from_slice(board.cells()));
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
            let Some(cell) = board.shape().neighbour(board.blank(), step) else { continue };
            key.1.swap(board.blank(), cell);
            if let Some(&(estimate, distance)) = self.known.get(&key)
                && are_inconsistent(own.estimate, estimate)
                && let Some(board) = board.slide(step)
            {
                self.audit.add_inconsistency([own, Estimated { board, estimate, distance, ..own }]);
            }
            key.1.swap(board.blank(), cell);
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
    ensure_memory(needed)?;
    map.try_reserve(1).map_err(|_| Error::NoMemory { needed, available: None })
}
