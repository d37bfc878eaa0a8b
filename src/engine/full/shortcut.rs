//! Every board's whole solution in one word, for a long run of batches on a small table.
//!
//! A solution is its parent move followed by its parent's solution. So one pass outward from the
//! goal finds them all, in the time that walking an eighth of the boards would take.

use super::steps::{Steps, Walker};
use super::{Entry, FullTable};
use crate::puzzle::{Move, Moves};

/// For each index, two bits for each move, the first move lowest, and then a 1.
pub(super) struct Shortcuts(Vec<u64>);

impl Shortcuts {
    /// The longest solution that fits: just that of the 8-puzzle.
    pub const MAX_MOVES: u32 = 31;

    /// `None` unless every board's parents lead to the goal, each a step nearer.
    pub fn new(table: &FullTable, entries: &[u8], steps: &Steps) -> Option<Self> {
        let goal = table.walker(table.goal());
        let (mut solutions, mut found) = (vec![0u64; entries.len()], 1);
        solutions[goal.index as usize] = 1;
        let (mut layer, mut children) = (vec![goal], Vec::new());
        for distance in 1..=Self::MAX_MOVES as u8 {
            children.resize(layer.len() * 4, (Walker::default(), 0));
            let mut kept = 0;
            for &parent in &layer {
                let rest = solutions[parent.index as usize] << 2;
                for step in Move::ALL {
                    let child = steps.take(parent, step.opposite());
                    let expected = Entry::new(distance, step);
                    children[kept] = (child, rest | step as u64);
                    // A move off the board stays in its plane.
                    kept += usize::from(
                        (entries[child.index as usize] == expected.0)
                            & (child.plane != parent.plane),
                    );
                }
            }
            layer.clear();
            for &(child, solution) in &children[..kept] {
                solutions[child.index as usize] = solution;
                layer.push(child);
            }
            found += kept;
        }
        (found == entries.len() && entries[goal.index as usize] == 0).then_some(Self(solutions))
    }

    /// The packed solution, which is never 0.
    #[inline]
    pub fn packed(&self, start: Walker) -> u64 {
        self.0[start.index as usize]
    }

    #[inline(always)]
    pub fn unpack(packed: u64) -> Moves {
        const FOURS: [[Move; 4]; 256] = {
            let (mut table, mut at) = ([[Move::Up; 4]; 256], 0);
            while at < 4 * 256 {
                table[at / 4][at % 4] = Move::ALL[(at / 4) >> (2 * (at % 4)) & 3];
                at += 1;
            }
            table
        };
        let fours = packed.to_le_bytes().map(|byte| FOURS[usize::from(byte)]);
        Moves::from_prefix(fours.as_flattened(), packed.ilog2() as usize / 2)
    }
}
