//! The breadth-first search, a layer at a time and 64 states to a word.
//!
//! Each layer has two parts. First every [`Block`] takes the steps that stay within it, while it is
//! in the cache. Then the new states at the cut cross it, one by one.
//!
//! For each lane, a bitmap has the states at the cut whose way across is **open**: a move leads to
//! them from a known state on one side or the other. Only a way that has just opened is crossed, so
//! each is crossed once in the whole sweep.

use super::index::{Block, Index, Position};
use super::layer::{Keep, Layer, Part, Share};
use super::steps::Steps;
use crate::puzzle::Metric;
use crate::runtime::{Context, Meter, Result, Task, Words, cores, with_kernel};

/// Below so many words in a bitmap, starting threads costs more than it saves.
const SHARED_WORDS: usize = 1 << 15;

pub(super) struct Sweep<'a> {
    index: &'a Index,
    context: &'a Context,
    meter: Meter<'a>,
    layer: Layer,
    parts: Vec<Part>,
    /// For each block, its planes of low bits and then those of high bits.
    marks: Words,
    /// For each lane, a plane of each block: the open ways, and those that have just opened.
    open: Words,
    opened: Words,
}

/// Work for one thread, which lends it room for one block. Being of one type, all jobs share the
/// code that starts threads.
type Job<'a> = Box<dyn FnOnce(&mut Option<Words>) -> Result<()> + Send + 'a>;

fn total(index: &Index, words: fn(&Block) -> usize) -> usize {
    index.blocks.iter().map(words).sum()
}

fn largest_block(index: &Index) -> usize {
    index.blocks.iter().map(Block::words).max().unwrap_or(0)
}

fn is_shared(index: &Index) -> bool {
    cfg!(any(unix, windows)) && total(index, Block::words) >= SHARED_WORDS
}

fn run(index: &Index, context: &Context, jobs: Vec<Job<'_>>) -> Result<()> {
    if !is_shared(index) {
        let mut room = None;
        return jobs.into_iter().try_for_each(|job| context.go_on().and_then(|()| job(&mut room)));
    }
    context.for_each_with(jobs.into_iter(), || None, |room, job| job(room))
}

impl<'a> Sweep<'a> {
    /// The bytes that it takes.
    pub fn memory(index: &Index) -> u64 {
        let threads = if is_shared(index) { cores().min(index.blocks.len()) } else { 1 };
        Self::shared_memory(index) + 8 * largest_block(index) as u64 * threads as u64
    }

    /// The same, without each thread's room for a block.
    pub fn shared_memory(index: &Index) -> u64 {
        let words = total(index, Block::words) + index.lanes * total(index, Block::plane_words);
        let steps: u64 = index.blocks.iter().map(|block| Steps::memory(index, block)).sum();
        16 * words as u64 + steps
    }

    pub fn new(index: &'a Index, metric: Metric, keep: Keep, context: &'a Context) -> Result<Self> {
        let at_the_cut = (index.lanes * total(index, Block::plane_words)) as u64;
        let marks = Words::zeroed(2 * total(index, Block::words) as u64)?;
        let (open, opened) = (Words::zeroed(at_the_cut)?, Words::zeroed(at_the_cut)?);
        let meter = context.meter(Task::Sweeping, index.colouring.states());
        let mut parts: Vec<Part> = index.blocks.iter().map(Part::new).collect();
        let jobs = parts.iter_mut().zip(&index.blocks).map(|(part, block)| -> Job<'_> {
            Box::new(move |_| Steps::new(index, block).map(|steps| part.steps = steps))
        });
        run(index, context, jobs.collect())?;
        for state in index.solved_states() {
            parts[state.block].solved.push(state);
            parts[state.block].is_due = true;
        }
        let layer = Layer { metric, keep, lanes: index.lanes, distance: 0 };
        Ok(Self { index, context, meter, layer, parts, marks, open, opened })
    }

    /// Finds the next layer, and tells how many states it has.
    pub fn advance(&mut self) -> Result<u64> {
        self.cross()?;
        self.spread()?;
        self.layer.distance += 1;
        let found = self.parts.iter().flat_map(|part| &part.found).sum();
        self.meter.advance(found)?;
        Ok(found)
    }

    pub fn into_marks(self) -> Words {
        self.marks
    }

    /// The last layer's states with the blank in one cell, in a fixed order: how many each plane
    /// has, and which they are. That needs [`Keep::Newest`].
    pub fn newest(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = (u64, impl Iterator<Item = Position>)> {
        let blocks = self.index.blocks.iter().zip(&self.parts).enumerate();
        blocks.filter_map(move |(number, (block, part))| {
            let plane = (0..block.planes).find(|&at| self.index.blank_cell(block, at) == cell)?;
            let found = Some(part.found[plane]).filter(|&found| found > 0)?;
            let words = &self.marks[2 * block.first_word + plane * block.plane_words()..];
            let states =
                words[..block.plane_words()].iter().enumerate().flat_map(move |(at, &word)| {
                    let rests =
                        std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
                    rests.take_while(|&rest| rest != 0).map(move |rest| Position {
                        block: number,
                        plane,
                        row: at / block.row_words(),
                        bit: at % block.row_words() * 64 + rest.trailing_zeros() as usize,
                    })
                });
            Some((found, states))
        })
    }

    fn spread(&mut self) -> Result<()> {
        let (index, layer, kernel) = (self.index, self.layer, self.context.kernel);
        let (lane_words, room_words) = (self.open.len() / index.lanes, largest_block(index));
        let lanes = self.open.chunks_mut(lane_words).zip(self.opened.chunks_mut(lane_words));
        let mut lanes: Vec<_> = lanes.collect();
        let (mut marks, mut jobs) = (&mut *self.marks, Vec::<Job<'_>>::new());
        for (block, part) in index.blocks.iter().zip(&mut self.parts) {
            let (low, high) = (take(&mut marks, block.words()), take(&mut marks, block.words()));
            let words = block.plane_words();
            let ways =
                lanes.iter_mut().map(|(open, opened)| (take(open, words), take(opened, words)));
            let share = Share { low, high, ways: ways.collect() };
            if part.begin_layer() {
                jobs.push(Box::new(move |room| {
                    let room = match room {
                        Some(room) => room,
                        None => room.insert(Words::zeroed(room_words as u64)?),
                    };
                    with_kernel!(
                        kernel,
                        layer.find(block, part, share, &mut room[..block.words()])
                    );
                    Ok(())
                }));
            }
        }
        run(index, self.context, jobs)
    }

    fn cross(&mut self) -> Result<()> {
        for number in 0..self.parts.len() {
            if self.parts[number].has_opened {
                for nth in 0..self.parts[number].steps.neighbours.len() {
                    let neighbour = self.parts[number].steps.neighbours[nth];
                    self.parts[neighbour].is_due = true;
                }
            }
        }
        let (index, parts, context) = (self.index, &self.parts, self.context);
        let lane_words = self.open.len() / index.lanes;
        let second_half = index.blocks.iter().find(|block| block.half == 1);
        let cut = second_half.map_or(0, |block| block.first_plane_word);
        let lanes = self.open.chunks_mut(lane_words).zip(self.opened.chunks(lane_words));
        let mut jobs = Vec::<Job<'_>>::new();
        for (lane, (open, opened)) in lanes.enumerate() {
            for (half, beyond) in <[_; 2]>::from(open.split_at_mut(cut)).into_iter().enumerate() {
                let mut sources = index
                    .blocks
                    .iter()
                    .zip(parts)
                    .filter(move |(block, part)| block.half != half && part.has_opened);
                jobs.push(Box::new(move |_| {
                    sources.try_for_each(|(block, part)| {
                        let states = &opened[block.first_plane_word..][..block.plane_words()];
                        with_kernel!(
                            context.kernel,
                            part.steps.cross(block, lane, states, beyond, half * cut)
                        );
                        context.go_on()
                    })
                }));
            }
        }
        run(index, context, jobs)
    }
}

/// Cuts off the first words.
fn take<'a>(words: &mut &'a mut [u64], len: usize) -> &'a mut [u64] {
    words.split_off_mut(..len).unwrap_or_default()
}
