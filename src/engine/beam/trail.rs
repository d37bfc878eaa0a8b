//! The moves that led to each board of a beam, in little memory.
//!
//! A board carries its last few moves in one word. When that is full it joins a chain of such
//! words, which boards with the same ancestor share, and which is dropped once the last of them
//! goes.

use std::iter::{repeat_n, successors};

use crate::puzzle::Move;
use crate::runtime::{Result, reserve};

/// The moves that fit in a word.
const WORD_MOVES: usize = 8;

/// One move of either metric: its way, plus four for each tile after the first.
#[derive(Clone, Copy)]
pub(super) struct Slide(pub u8);

impl Slide {
    #[inline]
    pub fn new(way: Move, tiles: u8) -> Self {
        Self((tiles - 1) * 4 + way as u8)
    }

    #[inline]
    pub fn way(self) -> Move {
        Move::ALL[usize::from(self.0 % 4)]
    }

    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Move> {
        repeat_n(self.way(), usize::from(self.0 / 4) + 1)
    }
}

/// The end of a path.
#[derive(Clone, Copy, Default)]
pub(super) struct Tail {
    /// A byte a move, the last lowest.
    word: u64,
    /// The link that it continues. The first link is the empty path.
    before: u32,
    /// While links are dropped, where this one goes. Otherwise, and if it goes nowhere, zero.
    kept_as: u32,
}

impl Tail {
    #[inline]
    pub fn then(self, slide: Slide) -> Self {
        Self { word: self.word << 8 | u64::from(slide.0), ..self }
    }
}

/// A whole path.
#[derive(Default)]
pub(super) struct Trail {
    /// The last first. Only that one may be short of moves.
    words: Vec<u64>,
    len: usize,
}

impl Trail {
    pub fn moves(&self) -> Vec<Move> {
        let slides = (0..self.len).map(|at| {
            let word = self.words[self.words.len() - 1 - at / WORD_MOVES];
            let last = (at | (WORD_MOVES - 1)).min(self.len - 1);
            Slide((word >> (8 * (last - at))) as u8)
        });
        slides.flat_map(Slide::steps).collect()
    }
}

/// The paths of a beam's boards when their words were last full.
pub(super) struct Trails {
    /// Each comes after the one that it continues.
    links: Vec<Tail>,
}

impl Trails {
    /// The links for each board of a layer. Few boards have descendants a word later.
    pub const LINKS: usize = 2;

    pub fn new(width: usize) -> Result<Self> {
        let mut links = vec![Tail::default()];
        reserve(&mut links, Self::LINKS * width)?;
        Ok(Self { links })
    }

    /// The path of so many moves that ends in `tail`.
    pub fn complete(&self, tail: Tail, len: usize) -> Trail {
        let links = successors(Some(tail), |link| Some(self.links[link.before as usize]));
        Trail { words: links.take(len.div_ceil(WORD_MOVES)).map(|link| link.word).collect(), len }
    }

    /// Makes room for another move in the tails of a layer, if they have none.
    pub fn make_room(&mut self, tails: &mut [Tail], depth: usize) -> Result<()> {
        if depth == 0 || !depth.is_multiple_of(WORD_MOVES) {
            return Ok(());
        }
        self.keep_only_those_of(tails);
        reserve(&mut self.links, tails.len())?;
        for tail in tails {
            self.links.push(*tail);
            tail.before = self.links.len() as u32 - 1;
        }
        Ok(())
    }

    fn keep_only_those_of(&mut self, tails: &mut [Tail]) {
        let links = &mut self.links;
        for tail in tails.iter() {
            let mut at = tail.before as usize;
            while at != 0 && links[at].kept_as == 0 {
                links[at].kept_as = 1;
                at = links[at].before as usize;
            }
        }
        let mut kept = 0;
        for at in 1..links.len() {
            if links[at].kept_as != 0 {
                kept += 1;
                links[at].kept_as = kept;
                links[at].before = links[links[at].before as usize].kept_as;
            }
        }
        tails.iter_mut().for_each(|tail| tail.before = links[tail.before as usize].kept_as);
        for at in 1..links.len() {
            if links[at].kept_as != 0 {
                let to = links[at].kept_as as usize;
                links[to] = Tail { kept_as: 0, ..links[at] };
            }
        }
        links.truncate(kept as usize + 1);
    }
}
