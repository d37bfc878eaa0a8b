//! A breadth-first search that keeps only the best boards of each layer.
//!
//! Each layer takes two steps. One thread chooses the best children by their scores and hashes
//! alone. Then all threads write those boards out and score their children, in chunks of a fixed
//! size, so that the order of everything is the same on any number of threads.

use std::mem::{replace, swap, take};

use super::score::Score;
use super::trail::{Tail, Trail, Trails};
use crate::error::Result;
use crate::puzzle::{Move, Shape};
use crate::work::Context;

/// The boards in one job: enough to be worth starting a thread for.
const CHUNK: usize = 1024;

/// The beam has stalled after so many layers with no better score.
const PATIENCE: usize = 60;

/// The hashes that are remembered, for each board of a layer.
const REMEMBERED: usize = 4;

/// A board that is one move from a board of the last layer.
#[derive(Clone, Copy, Default)]
struct Child {
    /// Zero at the goal.
    hash: u64,
    /// Less that of the start.
    score: i32,
    /// The parent's place in its layer, times four, plus the move.
    origin: u32,
}

impl Child {
    fn parent(self) -> usize {
        (self.origin / 4) as usize
    }

    fn step(self) -> Move {
        Move::ALL[(self.origin % 4) as usize]
    }
}

/// The boards that are kept at one depth.
#[derive(Default)]
struct Layer {
    /// Each board as its [`Score`] writes it, end to end.
    states: Vec<u8>,
    tails: Vec<Tail>,
}

pub(super) struct Beam<'a> {
    score: &'a Score<'a>,
    context: &'a Context,
    width: usize,
    depth: usize,
    layer: Layer,
    spare: Layer,
    /// The layer's children, by chunk.
    children: Vec<Vec<Child>>,
    chosen: Vec<Child>,
    scores: Vec<i32>,
    /// The low halves of recent boards' hashes, in slots given by the high halves.
    seen: Vec<u32>,
    trails: Trails,
    /// The way to the best board so far.
    best: Trail,
    best_score: i32,
    best_depth: usize,
    has_arrived: bool,
}

impl<'a> Beam<'a> {
    /// About the most memory that a beam takes. A board has three children at most.
    pub fn bytes(shape: Shape, width: usize) -> u64 {
        let in_a_layer = 2 * (shape.cells() + 1) + size_of::<Tail>() + 2 * size_of::<Trail>();
        let as_a_child = 2 * size_of::<Child>() + size_of::<i32>();
        width as u64 * (2 * in_a_layer + 3 * as_a_child + REMEMBERED * size_of::<u32>()) as u64
    }

    /// A beam at the board that has these tiles in its cells.
    pub fn new(score: &'a Score<'a>, tiles: &[u8], width: usize, context: &'a Context) -> Self {
        let state = score.state(tiles);
        let (root, mut children) = (Child { hash: score.hash(&state), ..Child::default() }, vec![]);
        expand(score, &state, root, 0, None, &mut children);
        Self {
            score,
            context,
            width,
            depth: 0,
            layer: Layer { states: state, tails: vec![Tail::default()] },
            spare: Layer::default(),
            children: vec![children],
            chosen: Vec::new(),
            scores: Vec::new(),
            seen: vec![0; REMEMBERED * width],
            trails: Trails::new(),
            best: Trail::default(),
            best_score: 0,
            best_depth: 0,
            has_arrived: false,
        }
    }

    /// Goes one move deeper. It is false at the goal, and when the beam has stalled.
    pub fn advance(&mut self) -> Result<bool> {
        self.trails.make_room(self.layer.tails.iter_mut(), self.depth);
        self.depth += 1;
        if let Some(&goal) = self.children.iter().flatten().find(|child| child.hash == 0) {
            self.keep_as_best(goal);
            self.has_arrived = true;
            return Ok(false);
        }
        self.choose();
        match self.chosen.iter().min_by_key(|child| child.score) {
            Some(&best) if best.score < self.best_score => self.keep_as_best(best),
            Some(_) if self.depth - self.best_depth < PATIENCE => {}
            _ => return Ok(false),
        }
        self.write_and_expand()?;
        Ok(true)
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// The moves to the goal, or else to the best board so far.
    pub fn best_moves(&self) -> Vec<Move> {
        self.best.moves()
    }

    /// The state and the score of each board of the layer, after a step that went on.
    pub fn boards(&self) -> impl ExactSizeIterator<Item = (&[u8], i32)> {
        let states = self.layer.states.chunks_exact(self.score.state_len());
        states.zip(&self.chosen).map(|(state, child)| (state, child.score))
    }

    fn keep_as_best(&mut self, child: Child) {
        let tail = self.layer.tails[child.parent()].then(child.step());
        self.best = self.trails.complete(tail, self.depth);
        (self.best_score, self.best_depth) = (child.score, self.depth);
    }

    /// Takes the best children, less those that were seen lately.
    fn choose(&mut self) {
        self.scores.clear();
        for chunk in &self.children {
            self.scores.extend(chunk.iter().map(|child| child.score));
        }
        let worst = match self.scores.len() > self.width {
            true => *self.scores.select_nth_unstable(self.width - 1).1,
            false => i32::MAX,
        };
        // Whether a child is kept cannot be predicted, so each is written and only some counted.
        self.chosen.resize(self.scores.len(), Child::default());
        let mut count = 0;
        for &child in self.children.iter().flatten() {
            self.chosen[count] = child;
            count += usize::from(child.score <= worst);
        }
        self.chosen.truncate(count);
        let slots = self.seen.len() as u64;
        self.chosen.retain(|child| {
            let slot = &mut self.seen[(((child.hash >> 32) * slots) >> 32) as usize];
            replace(slot, child.hash as u32) != child.hash as u32
        });
        self.chosen.truncate(self.width);
    }

    fn write_and_expand(&mut self) -> Result<()> {
        swap(&mut self.layer, &mut self.spare);
        let (score, parents, len) = (self.score, &self.spare, self.score.state_len());
        let Layer { states, tails } = &mut self.layer;
        states.resize(self.chosen.len() * len, 0);
        tails.resize(self.chosen.len(), Tail::default());
        self.children.resize_with(self.chosen.len().div_ceil(CHUNK), Vec::new);
        let boards = states.chunks_mut(CHUNK * len).zip(tails.chunks_mut(CHUNK));
        let jobs = self.chosen.chunks(CHUNK).zip(boards).zip(&mut self.children).enumerate();
        self.context.for_each(jobs, |(chunk, ((chosen, (states, tails)), children))| {
            // Its own copy of the vector keeps a thread off the cache lines of the others.
            let mut found = take(children);
            found.clear();
            for (at, (&child, state)) in chosen.iter().zip(states.chunks_exact_mut(len)).enumerate()
            {
                state.copy_from_slice(&parents.states[child.parent() * len..][..len]);
                score.slide(state, child.step());
                tails[at] = parents.tails[child.parent()].then(child.step());
            }
            for (at, (&child, state)) in chosen.iter().zip(states.chunks_exact(len)).enumerate() {
                let back = Some(child.step().opposite());
                expand(score, state, child, chunk * CHUNK + at, back, &mut found);
            }
            *children = found;
            Ok(())
        })
    }
}

/// Adds the children of the board at `place` in its layer, but for the one `back` where it came from.
#[inline]
fn expand(
    score: &Score,
    state: &[u8],
    parent: Child,
    place: usize,
    back: Option<Move>,
    children: &mut Vec<Child>,
) {
    score.changes(state, back, |step, change, key| {
        let origin = place as u32 * 4 + step as u32;
        children.push(Child { hash: parent.hash ^ key, score: parent.score + change, origin });
    });
}
