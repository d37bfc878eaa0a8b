//! The moves that led to each board of a beam, in little memory.
//!
//! A board carries its last few moves in one word. When that is full it joins a chain of such
//! words, which boards with the same ancestor share, and which is freed when the last of them goes.

use std::iter::successors;
use std::rc::Rc;

use crate::puzzle::Move;

/// The moves that fit in a word.
const WORD_MOVES: usize = 32;

/// The end of a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    /// Two bits a move, the last lowest.
    word: u64,
    /// Which of the [`Trails`] it continues.
    trail: u32,
}

impl Tail {
    #[inline]
    pub fn then(self, step: Move) -> Self {
        Self { word: self.word << 2 | step as u64, ..self }
    }
}

/// A whole path.
#[derive(Clone, Default)]
pub(super) struct Trail {
    word: u64,
    len: usize,
    before: Option<Rc<Trail>>,
}

impl Trail {
    pub fn moves(&self) -> Vec<Move> {
        let links = successors(Some(self), |link| link.before.as_deref());
        let mut moves: Vec<Move> = links
            .flat_map(|link| {
                (0..link.len).map(|age| Move::ALL[(link.word >> (2 * age) & 3) as usize])
            })
            .collect();
        moves.reverse();
        moves
    }
}

/// The paths of a beam's boards when their words were last full.
pub(super) struct Trails {
    trails: Vec<Rc<Trail>>,
    depth: usize,
}

impl Trails {
    pub fn new() -> Self {
        Self { trails: vec![Rc::default()], depth: 0 }
    }

    /// The path of so many moves that ends in `tail`.
    pub fn complete(&self, tail: Tail, depth: usize) -> Trail {
        let before = Some(Rc::clone(&self.trails[tail.trail as usize]));
        Trail { word: tail.word, len: depth - self.depth, before }
    }

    /// Makes room for another move in the tails of a layer, if they have none.
    pub fn make_room<'a>(&mut self, tails: impl Iterator<Item = &'a mut Tail>, depth: usize) {
        if depth - self.depth == WORD_MOVES {
            let trails = tails.zip(0..).map(|(tail, index)| {
                let trail = self.complete(*tail, depth);
                tail.trail = index;
                Rc::new(trail)
            });
            *self = Self { trails: trails.collect(), depth };
        }
    }
}
