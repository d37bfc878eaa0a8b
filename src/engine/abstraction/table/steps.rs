//! Where a step from one line to the next leads, as small tables for each block.

use super::index::{Block, Index};
use super::multisets::{BLANK, MAX_LABELS};
use crate::puzzle::Shape;
use crate::runtime;
use crate::runtime::Result;

/// The steps from one block's states.
#[derive(Default)]
pub(super) struct Steps {
    /// For each plane past the first line, and each row: the row after a step towards the cut.
    inwards: Vec<u32>,
    /// For each lane and bit: the first word of the row after a step across the cut, counted as
    /// [`Block::first_plane_word`] is. Below that is which of the far labels crosses the other way.
    taken: Vec<u32>,
    /// For each lane, row and far label: the bit after that label has taken the blank's place.
    filled: Vec<u32>,
    /// For each far label, the block that a step across the cut leads to.
    pub neighbours: Vec<usize>,
}

impl Steps {
    fn lengths(index: &Index, block: &Block) -> [usize; 3] {
        let (lanes, labels) = (index.lanes, index.permutations.labels(block.far_multiset).count());
        [(block.planes - lanes) * block.rows, lanes * block.bits, lanes * block.rows * labels]
    }

    pub fn memory(index: &Index, block: &Block) -> u64 {
        4 * Self::lengths(index, block).iter().sum::<usize>() as u64
    }

    pub fn new(index: &Index, block: &Block) -> Result<Self> {
        let (permutations, lanes) = (&index.permutations, index.lanes);
        let [inwards, taken, filled] =
            Self::lengths(index, block).map(|len| runtime::filled(len, || 0));
        let (mut inwards, mut taken, mut filled) = (inwards?, taken?, filled?);
        let labels: Vec<u8> = permutations.labels(block.far_multiset).collect();
        let after = |&label| {
            index.block_number(1 - block.half, permutations.without(block.far_multiset, label))
        };
        let neighbours: Vec<usize> = labels.iter().map(after).collect();
        let rank_with = |permutation: &mut [u8], place: usize, label| {
            let before = std::mem::replace(&mut permutation[place], label);
            let (_, rank) = permutations.rank(permutation.iter().copied());
            permutation[place] = before;
            rank
        };

        let near = &mut [BLANK; Shape::MAX_CELLS][..block.planes];
        for row in 0..block.rows {
            near[0] = BLANK;
            permutations.unrank(block.near_multiset, row, &mut near[1..]);
            for plane in 0..block.planes {
                near.swap(plane.saturating_sub(1), plane);
                if let Some(inner) = plane.checked_sub(lanes) {
                    let tile = std::mem::replace(&mut near[inner], BLANK);
                    inwards[inner * block.rows + row] = rank_with(near, plane, tile) as u32;
                    near[inner] = tile;
                } else {
                    let bits = &mut filled[(plane * block.rows + row) * labels.len()..];
                    for (bit, &label) in bits.iter_mut().zip(&labels) {
                        *bit = rank_with(near, plane, label) as u32;
                    }
                }
            }
        }

        let far = &mut [BLANK; Shape::MAX_CELLS][..permutations.length(block.far_multiset)];
        for bit in 0..block.bits {
            permutations.unrank(block.far_multiset, bit, far);
            for lane in 0..lanes {
                let nth = labels.iter().filter(|&&label| label < far[lane]).count();
                let (target, row) = (&index.blocks[neighbours[nth]], rank_with(far, lane, BLANK));
                let word = target.first_plane_word + row * target.row_words();
                taken[lane * block.bits + bit] = (word * MAX_LABELS + nth) as u32;
            }
        }
        Ok(Self { inwards, taken, filled, neighbours })
    }

    /// For each row of the plane that lies just outside `inner`, the row of `inner` a step away.
    #[inline(always)]
    pub fn inwards(&self, block: &Block, inner: usize) -> &[u32] {
        &self.inwards[inner * block.rows..][..block.rows]
    }

    /// Steps each of the `states`, a plane at the cut, across it. `beyond` has that lane's plane of
    /// each block of the other half, and begins at word `first` of them all.
    #[inline(always)]
    pub fn cross(
        &self,
        block: &Block,
        lane: usize,
        states: &[u64],
        beyond: &mut [u64],
        first: usize,
    ) {
        let labels = self.neighbours.len();
        let taken = &self.taken[lane * block.bits..][..block.bits];
        let filled = self.filled[lane * block.rows * labels..].chunks_exact(labels);
        for (row, filled) in states.chunks_exact(block.row_words()).zip(filled) {
            for (at, mut word) in row.iter().copied().enumerate() {
                while word != 0 {
                    let taken = taken[64 * at + word.trailing_zeros() as usize] as usize;
                    let bit = filled[taken % MAX_LABELS] as usize;
                    beyond[taken / MAX_LABELS - first + bit / 64] |= 1 << (bit % 64);
                    word &= word - 1;
                }
            }
        }
    }
}
