//! Every board's whole solution in one word, for a long run of batches on a small table.
//!
//! A solution is its parent move followed by its parent's solution. So one pass outward from the
//! goal finds them all, in the time that walking an eighth of the boards would take.

use super::FullTable;
use crate::engine::index::{PerfectHash, Position};
use crate::engine::storage::prefetch;
use crate::puzzle::{Move, Moves};
use crate::runtime::{Kernel, Result, Words, with_kernel};

/// The solutions of so many boards stay in the nearest cache until they are written.
const FETCHED_TOGETHER: usize = 256;

/// No packed solution has this bit.
const UNSOLVED: u64 = 1 << 63;

/// The four moves in each byte of a packed solution.
const FOURS: [[Move; 4]; 256] = {
    let (mut table, mut at) = ([[Move::Up; 4]; 256], 0);
    while at < 4 * 256 {
        table[at / 4][at % 4] = Move::ALL[(at / 4) >> (2 * (at % 4)) & 3];
        at += 1;
    }
    table
};

/// For each index, two bits for each move, the first move lowest, and then a 1.
pub(super) struct Shortcuts(pub Words);

impl Shortcuts {
    /// The longest solution that fits: just that of the 8-puzzle.
    pub const MAX_MOVES: u32 = 31;

    /// It fails unless every board's parents lead to the goal, each a step nearer.
    pub fn new(table: &FullTable, entries: &[u8]) -> Result<Self> {
        // Until its turn comes, an index's word holds its parent's index and move.
        let (scanner, mut layers) = (table.scanner(entries), Vec::new());
        layers.extend(table.counts().iter().map(|&boards| Vec::with_capacity(boards as usize)));
        // Rounded up, the words of 3x3 fill one huge page.
        let mut shortcuts = Self(Words::zeroed(entries.len().next_power_of_two() as u64)?);
        let words = &mut shortcuts.0[..entries.len()];
        for (index, word) in words.iter_mut().enumerate() {
            let (distance, step, parent) = scanner.parent(index);
            layers.get_mut(distance as usize).ok_or_else(|| table.astray())?.push(index as u32);
            *word = UNSOLVED | u64::from(parent) << 2 | step as u64;
        }
        let goal = table.index(table.goal());
        let mut is_sound = layers[0] == [goal as u32];
        words[goal] = 1;
        for (distance, layer) in (0..).zip(&layers).skip(1) {
            for &index in layer {
                let word = words[index as usize];
                let rest = words[word as u32 as usize >> 2];
                is_sound &= rest >> (2 * (distance - 1)) == 1;
                words[index as usize] = rest << 2 | word & 3;
            }
        }
        if is_sound { Ok(shortcuts) } else { Err(table.astray()) }
    }

    #[inline(always)]
    pub fn unpack(packed: u64) -> Moves {
        let fours = packed.to_le_bytes().map(|byte| FOURS[usize::from(byte)]);
        Moves::from_prefix(fours.as_flattened(), packed.ilog2() as usize / 2)
    }
}

impl FullTable {
    /// A line of these letters for each board, if all are solvable and there are shortcuts.
    pub fn solution_lines(
        &self,
        hash: &PerfectHash,
        cells: &[u8],
        letters: [u8; 4],
        kernel: Kernel,
    ) -> Option<String> {
        let (solutions, plane_len) =
            (&self.shortcuts.get()?.0[..], self.lines.plane_len() as usize);
        // This is `FullTable::index`, with the length of a plane found once for all the boards.
        let fetch = move |position: Option<Position>| {
            let index =
                position.map_or(solutions.len(), |at| at.plane * plane_len + at.rank as usize / 2);
            prefetch(bytemuck::cast_slice(solutions), index.wrapping_mul(size_of::<u64>()));
            index
        };
        let fours = FOURS.map(|four| four.map(|step| letters[step as usize]));
        let (mut text, mut end) = (vec![0; 32 * (cells.len() / self.lines.planes())], 0);
        for cells in cells.chunks(FETCHED_TOGETHER * self.lines.planes()) {
            for index in with_kernel!(kernel, hash.positions(cells, fetch))? {
                // All 32 letters are written, and the next line overwrites those that are not wanted.
                let (line, packed) = (&mut text[end..][..32], solutions.get(index)?);
                for (four, byte) in line.as_chunks_mut().0.iter_mut().zip(packed.to_le_bytes()) {
                    *four = fours[usize::from(byte)];
                }
                let moves = packed.ilog2() as usize / 2;
                line[moves] = b'\n';
                end += moves + 1;
            }
        }
        text.truncate(end);
        String::from_utf8(text).ok()
    }
}
