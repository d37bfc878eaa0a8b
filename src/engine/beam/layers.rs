//! A breadth-first search that keeps only the best boards of each layer.
//!
//! Each layer takes two steps. One thread chooses the best children by their scores and hashes
//! alone. Then all threads write those boards out and score their children, in chunks of a fixed
//! size, so that the order of everything is the same on any number of threads.
//!
//! The buffers are asked for at the start, in a way that can be refused.

use std::mem::{replace, swap, take};

use super::score::{self, LONGEST_STATE, Score};
use super::trail::{Slide, Tail, Trail, Trails};
use crate::puzzle::{Metric, Move, Shape};
use crate::runtime::{Context, Result, filled, room_for};

/// The boards in one job: enough to be worth starting a thread for.
const CHUNK: usize = 1024;

/// The beam has stalled after so many layers with no better score.
const PATIENCE: usize = 60;

/// The hashes that are remembered, for each board of a layer.
const REMEMBERED: usize = 4;

/// A board that is one move from a board of the last layer.
#[derive(Clone, Copy, Default)]
struct Child {
    hash: u64,
    /// Less that of the start.
    score: i32,
    /// The parent's place in its layer, above a byte for the move.
    origin: u32,
}

impl Child {
    fn parent(self) -> usize {
        (self.origin >> 8) as usize
    }

    fn slide(self) -> Slide {
        Slide(self.origin as u8)
    }
}

/// The boards that are kept at one depth.
struct Layer {
    /// Each board as its [`Score`] writes it, end to end.
    states: Vec<u8>,
    tails: Vec<Tail>,
}

pub(super) struct Beam<'a> {
    score: &'a Score<'a>,
    context: &'a Context,
    metric: Metric,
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
    /// About the most memory that a beam takes, over its width.
    pub fn bytes_per_board(shape: Shape, metric: Metric) -> u64 {
        let in_a_layer = 2 * (shape.cells() + 1) + size_of::<Tail>();
        let children = most_children(shape, metric) * (2 * size_of::<Child>() + size_of::<i32>());
        let history = Trails::LINKS * size_of::<Tail>() + REMEMBERED * size_of::<u32>();
        (2 * in_a_layer + children + history) as u64
    }

    /// A beam at the board that has these tiles in its cells.
    pub fn new(
        score: &'a Score<'a>,
        tiles: &[u8],
        metric: Metric,
        width: usize,
        context: &'a Context,
    ) -> Result<Self> {
        let most = most_children(score.shape, metric);
        let empty_layer = || -> Result<Layer> {
            Ok(Layer { states: room_for(width * score.state_len())?, tails: room_for(width)? })
        };
        let chunks =
            (0..width).step_by(CHUNK).map(|first| room_for(most * CHUNK.min(width - first)));
        let (mut layer, mut children) = (empty_layer()?, chunks.collect::<Result<Vec<_>>>()?);
        layer.states.extend(score.state(tiles));
        layer.tails.push(Tail::default());
        let root = Child { hash: score.hash(&layer.states), ..Child::default() };
        expand(score, metric, &layer.states, root, 0, None, &mut children[0]);
        Ok(Self {
            score,
            context,
            metric,
            width,
            depth: 0,
            layer,
            spare: empty_layer()?,
            children,
            chosen: room_for(most * width)?,
            scores: room_for(most * width)?,
            seen: filled(REMEMBERED * width, || 0)?,
            trails: Trails::new(width)?,
            best: Trail::default(),
            best_score: 0,
            best_depth: 0,
            has_arrived: false,
        })
    }

    /// Goes one move deeper. It is false at the goal, and when the beam has stalled.
    pub fn advance(&mut self) -> Result<bool> {
        self.trails.make_room(&mut self.layer.tails, self.depth)?;
        self.depth += 1;
        if let Some(&goal) =
            self.children.iter().flatten().find(|child| score::is_solved(child.hash))
        {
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
        let tail = self.layer.tails[child.parent()].then(child.slide());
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
        let (metric, Layer { states, tails }) = (self.metric, &mut self.layer);
        states.resize(self.chosen.len() * len, 0);
        tails.resize(self.chosen.len(), Tail::default());
        self.children.iter_mut().for_each(Vec::clear);
        let boards = states.chunks_mut(CHUNK * len).zip(tails.chunks_mut(CHUNK));
        let jobs = self.chosen.chunks(CHUNK).zip(boards).zip(&mut self.children).enumerate();
        self.context.for_each(jobs, |(chunk, ((chosen, (states, tails)), children))| {
            // Its own copy of the vector keeps a thread off the cache lines of the others.
            let mut found = take(children);
            for (at, (&child, state)) in chosen.iter().zip(states.chunks_exact_mut(len)).enumerate()
            {
                state.copy_from_slice(&parents.states[child.parent() * len..][..len]);
                child.slide().steps().for_each(|step| score.slide(state, step));
                tails[at] = parents.tails[child.parent()].then(child.slide());
            }
            for (at, (&child, state)) in chosen.iter().zip(states.chunks_exact(len)).enumerate() {
                let last = Some(child.slide().way());
                expand(score, metric, state, child, chunk * CHUNK + at, last, &mut found);
            }
            *children = found;
            Ok(())
        })
    }
}

/// Of any board but the first.
fn most_children(shape: Shape, metric: Metric) -> usize {
    match metric {
        Metric::Single => 3,
        Metric::Multi => shape.rows().max(shape.cols()) - 1,
    }
}

/// Adds the children of the board at `place` in its layer, but for those whose move would undo the
/// `last` or be one with it.
#[inline]
fn expand(
    score: &Score,
    metric: Metric,
    state: &[u8],
    parent: Child,
    place: usize,
    last: Option<Move>,
    children: &mut Vec<Child>,
) {
    let after = |from: Child, slide: Slide, change: i32, key: u64| Child {
        hash: from.hash ^ key,
        score: from.score + change,
        origin: (place as u32) << 8 | u32::from(slide.0),
    };
    if metric == Metric::Single {
        let back = last.map_or(0, |last| 1 << last.opposite() as u32);
        return score.changes(state, score.open_ways(state) & !back, |way, change, key| {
            children.push(after(parent, Slide::new(way, 1), change, key));
        });
    }
    let moved = &mut [0; LONGEST_STATE][..state.len()];
    for way in
        Move::ALL.into_iter().filter(|&way| last != Some(way) && last != Some(way.opposite()))
    {
        moved.copy_from_slice(state);
        let (mut child, mut tiles) = (parent, 0);
        while score.open_ways(moved) & 1 << way as u32 != 0 {
            tiles += 1;
            score.changes(moved, 1 << way as u32, |_, change, key| {
                child = after(child, Slide::new(way, tiles), change, key);
            });
            children.push(child);
            score.slide(moved, way);
        }
    }
}
