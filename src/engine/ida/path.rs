//! The moves that led to a board, cheap to copy and to extend.

use std::cmp::Ordering;
use std::sync::Arc;

/// The moves in one link of a path.
const LINK_MOVES: u32 = u128::BITS / 2;

/// The latest moves, each as its place in the order in two bits, and a shared link to any before
/// them.
#[derive(Clone, Default)]
pub(crate) struct Path {
    /// A `u128` would pad every node on the stack.
    latest: [u64; 2],
    earlier: Option<Arc<Path>>,
    pub len: u32,
}

impl Path {
    #[inline(always)]
    pub fn then(&self, choice: u8) -> Self {
        let [high, low] = self.latest;
        let is_full = self.len.is_multiple_of(LINK_MOVES) && self.len > 0;
        Self {
            latest: [high << 2 | low >> (u64::BITS - 2), low << 2 | u64::from(choice)],
            earlier: if is_full { self.set_aside() } else { self.earlier.clone() },
            len: self.len + 1,
        }
    }

    /// Each move's place in the order.
    pub fn choices(&self) -> Vec<u8> {
        let mut choices = self.earlier.as_ref().map_or_else(Vec::new, |path| path.choices());
        for back in (0..self.len as usize - choices.len()).rev() {
            choices.push((self.bits() >> (2 * back) & 3) as u8);
        }
        choices
    }

    /// Which of two paths a depth-first search takes first. Neither leads through the other.
    pub fn cmp_in_order(&self, other: &Self) -> Ordering {
        let (own, theirs) = (self.first_moves(), other.first_moves());
        own.cmp(&theirs).then_with(|| self.choices().cmp(&other.choices()))
    }

    /// The first moves, from the highest bits down.
    fn first_moves(&self) -> u128 {
        match &self.earlier {
            Some(earlier) => earlier.first_moves(),
            None => self.bits().unbounded_shl(u128::BITS - 2 * self.len),
        }
    }

    fn bits(&self) -> u128 {
        u128::from(self.latest[0]) << u64::BITS | u128::from(self.latest[1])
    }

    #[cold]
    fn set_aside(&self) -> Option<Arc<Self>> {
        Some(Arc::new(self.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_of_many_links_gives_back_its_moves_and_keeps_its_order() {
        let (mut path, mut choices) = (Path::default(), Vec::new());
        for choice in (0..200u32).map(|number| (number * number % 7 % 4) as u8) {
            let (early, late) = (path.then(1).then(3).then(3), path.then(2));
            assert!(early.cmp_in_order(&late).is_lt() && late.cmp_in_order(&early).is_gt());
            path = path.then(choice);
            choices.push(choice);
            assert_eq!(path.choices(), choices);
        }
    }
}
