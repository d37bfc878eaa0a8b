//! The moves that led to a board, cheap to copy and to extend.

use std::sync::Arc;

use crate::puzzle::{Move, Moves};

/// The moves in one link of a path.
const LINK_MOVES: u32 = u128::BITS / 2;

/// The latest moves, two bits each, and a shared link to any before them.
#[derive(Clone, Default)]
pub(super) struct Path {
    latest: u128,
    earlier: Option<Arc<Path>>,
    pub len: u32,
}

impl Path {
    #[inline]
    pub fn then(&self, step: Move) -> Self {
        let is_full = self.len > 0 && self.len.is_multiple_of(LINK_MOVES);
        Self {
            latest: self.latest << 2 | step as u128,
            earlier: if is_full { Some(Arc::new(self.clone())) } else { self.earlier.clone() },
            len: self.len + 1,
        }
    }

    pub fn moves(&self) -> Moves {
        let mut moves = self.earlier.as_ref().map_or_else(Moves::default, |path| path.moves());
        for back in (0..self.len as usize - moves.len()).rev() {
            moves.push(Move::ALL[(self.latest >> (2 * back) & 3) as usize]);
        }
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_many_links_gives_back_its_moves() {
        let (mut path, mut moves) = (Path::default(), Moves::default());
        for step in (0..200).map(|number| Move::ALL[number * number % 7 % 4]) {
            path = path.then(step);
            moves.push(step);
            assert_eq!(path.moves(), moves);
        }
    }
}
