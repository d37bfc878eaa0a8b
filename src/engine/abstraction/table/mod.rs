//! Colour tables: the distance of every state, under any rules.
//!
//! A **state** is the colour in each cell, and the blank's cell. An entry is its distance modulo 3,
//! as a [`Mark`]. Neighbours differ by at most 1, so that tells which of them are nearer, and a walk
//! down gives the distance itself. Every state of a table can be solved.
//!
//! [`multisets`] and [`index`] number the states, [`sweep`] finds their distances by the [`steps`]
//! between them, and [`entries`] packs those for the file. A [`TableView`] finds a board's entry.

mod census;
mod entries;
mod index;
mod layer;
mod lookup;
mod multisets;
mod steps;
mod sweep;
#[cfg(test)]
mod tests;
mod view;
mod walk;

pub(crate) use census::{Census, boards_at, census};
use index::Index;
use layer::Keep;
pub(super) use lookup::EntryReader;
use sweep::Sweep;
pub(super) use view::TableView;

use crate::engine::storage::{Cost, Draft, Header, Identity, Image, MAX_COLOUR_STATES, Table};
use crate::puzzle::{Colouring, Metric, Variant};
use crate::runtime::{Context, Result};

/// Building a table takes as long as expanding one node for about every so many bytes that the
/// sweep works on.
const BYTES_PER_NODE: u64 = 8;

/// The table that answers for `variant` by itself, unless it would be too large.
pub(crate) fn exact_table(variant: &Variant) -> Option<Identity> {
    table_for(variant.metric, variant.colouring)
}

/// Where only half of the states can be solved, two tiles are made alike. Of the two boards that a
/// state then stands for just one is solvable, so no distance changes, and the table is halved.
pub(super) fn table_for(metric: Metric, given: Colouring) -> Option<Identity> {
    let (mut colouring, cells) = (given, given.cells());
    if given.keeps_parity() {
        let mut tiles = cells.iter().rev().filter(|&&colour| colour != given.blank());
        let (last, other) = (tiles.next()?, tiles.next()?);
        let key = |cell: usize| if cells[cell] == *last { other } else { &cells[cell] };
        colouring = Colouring::new(given.shape(), given.ends().next()?, key);
    }
    (colouring.states() <= MAX_COLOUR_STATES).then(|| Identity::colours(metric, colouring))
}

/// What building a colour table costs, in nodes expanded by a search. It is never 0.
pub(crate) fn build_cost(table: Identity) -> u64 {
    sweep_bytes(table).div_ceil(BYTES_PER_NODE)
}

/// The memory that building a table works on, which is the same on every machine.
pub(super) fn sweep_bytes(table: Identity) -> u64 {
    Sweep::shared_memory(&Index::new(rules_of(table).1))
}

fn rules_of(table: Identity) -> (Metric, Colouring) {
    table.rules().expect("a colour table has rules")
}

/// An entry: 1 more than the distance modulo 3.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Mark(u8);

impl Mark {
    fn of(distance: usize) -> Self {
        Self(1 + (distance % 3) as u8)
    }

    /// From the byte that holds the entry.
    #[inline(always)]
    fn within(byte: u8, entry: usize) -> Self {
        Self(byte >> (2 * (entry % 4)) & 3)
    }

    /// That of a state which is one move nearer.
    #[inline(always)]
    fn nearer(self) -> Self {
        Self(1 + (self.0 + 1) % 3)
    }
}

/// The table of one shape, metric and colouring, for every goal that has them.
pub(crate) struct ColourTable {
    image: Image,
    index: Index,
    metric: Metric,
}

impl ColourTable {
    /// The states at each distance.
    pub fn counts(&self) -> &[u64] {
        &self.image.header().counts
    }
}

impl Table for ColourTable {
    fn cost(identity: Identity) -> Cost {
        let index = Index::new(rules_of(identity).1);
        Cost { memory: Sweep::memory(&index), entries: index.entry_bytes() }
    }

    fn draft(identity: Identity, context: &Context) -> Result<Draft> {
        let (metric, colouring) = rules_of(identity);
        let (index, mut counts) = (Index::new(colouring), Vec::new());
        let mut sweep = Sweep::new(&index, metric, Keep::Marks, context)?;
        while let found @ 1.. = sweep.advance()? {
            counts.push(found);
        }
        let marks = sweep.into_marks();
        let header = Header::new(identity, counts, index.entry_bytes() as usize);
        Ok(Draft::new(header, move |offset, bytes| entries::fill(&index, &marks, offset, bytes)))
    }

    fn from_image(image: Image) -> Result<Self> {
        let (metric, colouring) = rules_of(image.header().identity);
        let index = Index::new(colouring);
        image.expect(index.entry_bytes(), colouring.states())?;
        Ok(Self { image, index, metric })
    }

    fn image(&self) -> &Image {
        &self.image
    }
}
