//! Sequences of moves that need not be tried, after Taylor and Korf.
//!
//! `RDLURD` and `DRULDR` do the same to any board. A sequence is **dropped** if another does the
//! same, keeps within the same rows and columns, and is shorter or else earlier in the order. The
//! first optimal solution holds no such sequence, since the other would make a better one of it.
//!
//! A move-pruning automaton spots them all. Its state is a path's longest ending that is also the
//! beginning of a dropped sequence. A move is named by its **choice**, which is its place in the
//! order.

use std::collections::VecDeque;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

use crate::puzzle::{Move, Order, Shape};
use crate::runtime::{Context, Result};

/// A sequence is a 1 followed by two bits for each move.
type Choices = u64;
const MAX_MOVES: usize = 31;

/// For each state, the next after each move.
pub(crate) struct Automaton(Vec<[u32; 4]>);

impl Automaton {
    /// The state before any move.
    pub const START: u32 = 0;
    /// What a move leads to that ends a dropped sequence.
    pub const DROPPED: u32 = u32::MAX;

    /// Drops only a move that undoes the last, which no optimal solution has.
    pub fn undoing(order: Order) -> Self {
        let after = |last: Option<Move>| {
            let next = |choice: usize| match last {
                Some(last) if order.moves()[choice] == last.opposite() => Self::DROPPED,
                _ => 1 + choice as u32,
            };
            std::array::from_fn(next)
        };
        Self(std::iter::once(None).chain(order.moves().map(Some)).map(after).collect())
    }

    /// Tries longer and longer sequences, until that would take more than about so many.
    pub fn new(shape: Shape, order: Order, sequences: u64, context: &Context) -> Result<Self> {
        let (mut enumeration, mut automaton) = (Enumeration::new(shape, order), Self::of(&[]));
        let mut earlier = 1;
        for len in 1..=MAX_MOVES {
            enumeration.try_all(&automaton, Self::START, 1, len, context)?;
            enumeration.judge(len);
            automaton = Self::of(&enumeration.dropped);
            let tried = enumeration.tried.len() as u64;
            if tried * tried / std::mem::replace(&mut earlier, tried) > sequences {
                break;
            }
        }
        Ok(automaton)
    }

    #[inline(always)]
    pub fn after(&self, state: u32) -> &[u32; 4] {
        &self.0[state as usize]
    }

    /// Aho and Corasick's automaton. No dropped sequence holds another.
    fn of(dropped: &[Choices]) -> Self {
        let mut next = vec![[Self::START; 4]];
        for &sequence in dropped {
            let mut state = Self::START as usize;
            for choice in choices(sequence >> 2) {
                if next[state][choice] == Self::START {
                    next[state][choice] = next.len() as u32;
                    next.push([Self::START; 4]);
                }
                state = next[state][choice] as usize;
            }
            next[state][sequence as usize % 4] = Self::DROPPED;
        }
        // A move that continues no dropped sequence does what it does after the next longest ending.
        let firsts = next[0].into_iter().filter(|&state| state != Self::START);
        let mut queue: VecDeque<_> = firsts.map(|state| (state, Self::START)).collect();
        while let Some((state, shorter)) = queue.pop_front() {
            let fallbacks = next[shorter as usize];
            for (next, fallback) in next[state as usize].iter_mut().zip(fallbacks) {
                match *next {
                    Self::START => *next = fallback,
                    Self::DROPPED => {}
                    longer => queue.push_back((longer, fallback)),
                }
            }
        }
        Self(next)
    }
}

fn choices(sequence: Choices) -> impl Iterator<Item = usize> {
    (0..sequence.ilog2() / 2).rev().map(move |back| (sequence >> (2 * back) & 3) as usize)
}

/// What some moves do to a field of tiles that is wide enough to start anywhere on the board.
#[derive(Clone)]
struct Effect {
    /// A random number stands for each tile, and 0 for the blank.
    tiles: Vec<u64>,
    blank: usize,
    /// A bit for each row and for each column that the blank has been in.
    lines: [u128; 2],
    hash: u64,
}

/// All the sequences tried so far.
struct Enumeration {
    shape: Shape,
    order: Order,
    untouched: Effect,
    /// A random number for each cell of the field.
    weights: Vec<u64>,
    /// Of the sequence that is being tried.
    effect: Effect,
    /// Each sequence with its effect's hash. Sorting is several times as fast as a hash table.
    tried: Vec<(u64, Choices)>,
    dropped: Vec<Choices>,
}

impl Enumeration {
    fn new(shape: Shape, order: Order) -> Self {
        let (rows, cols, mut rng) = (shape.rows(), shape.cols(), Pcg64::new(1, 1));
        let mut random = || (0..(2 * rows + 1) * (2 * cols + 1)).map(|_| rng.next_u64()).collect();
        let (mut tiles, weights): (Vec<u64>, _) = (random(), random());
        let blank = tiles.len() / 2;
        tiles[blank] = 0;
        let effect = Effect { tiles, blank, lines: [1 << rows, 1 << cols], hash: 0 };
        let (tried, dropped) = (vec![(0, 1)], Vec::new());
        Self { shape, order, untouched: effect.clone(), weights, effect, tried, dropped }
    }

    /// Tries each way to add so many moves to `sequence` that holds no dropped sequence.
    fn try_all(
        &mut self,
        known: &Automaton,
        state: u32,
        sequence: Choices,
        more: usize,
        context: &Context,
    ) -> Result<()> {
        if more == 0 {
            self.tried.push((self.effect.hash, sequence));
            return context.go_on();
        }
        let Effect { blank, lines, hash, .. } = self.effect;
        for (choice, &state) in known.after(state).iter().enumerate() {
            if state != Automaton::DROPPED {
                let to = self.slide(choice);
                let [rows, cols] = self.effect.lines.map(|lines| lines.count_ones() as usize);
                if rows <= self.shape.rows() && cols <= self.shape.cols() {
                    self.try_all(known, state, sequence << 2 | choice as u64, more - 1, context)?;
                }
                self.effect.tiles.swap(blank, to);
                (self.effect.blank, self.effect.lines, self.effect.hash) = (blank, lines, hash);
            }
        }
        Ok(())
    }

    /// Gives the blank's new cell.
    fn slide(&mut self, choice: usize) -> usize {
        let (width, effect) = (2 * self.shape.cols() + 1, &mut self.effect);
        let to = match self.order.moves()[choice] {
            Move::Up => effect.blank - width,
            Move::Down => effect.blank + width,
            Move::Left => effect.blank - 1,
            Move::Right => effect.blank + 1,
        };
        let weight = self.weights[effect.blank].wrapping_sub(self.weights[to]);
        effect.hash = effect.hash.wrapping_add(effect.tiles[to].wrapping_mul(weight));
        effect.tiles.swap(effect.blank, to);
        effect.blank = to;
        effect.lines = [effect.lines[0] | 1 << (to / width), effect.lines[1] | 1 << (to % width)];
        to
    }

    /// Compares each sequence of so many moves with the first that has its hash.
    fn judge(&mut self, len: usize) {
        let mut tried = std::mem::take(&mut self.tried);
        tried.sort_unstable();
        for alike in tried.chunk_by(|one, other| one.0 == other.0) {
            for &(_, sequence) in alike[1..].iter().filter(|(_, own)| own >> (2 * len) == 1) {
                // The hash only suggests. Playing both again decides.
                let [first, own] = [alike[0].1, sequence].map(|sequence| self.effect_of(sequence));
                let keeps_within = (0..2).all(|axis| first.lines[axis] & !own.lines[axis] == 0);
                if keeps_within && first.tiles == own.tiles {
                    self.dropped.push(sequence);
                }
            }
        }
        self.tried = tried;
    }

    fn effect_of(&mut self, sequence: Choices) -> Effect {
        choices(sequence).for_each(|choice| _ = self.slide(choice));
        std::mem::replace(&mut self.effect, self.untouched.clone())
    }
}
