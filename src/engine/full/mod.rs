//! Full tables: a byte for every solvable board of a shape with up to 12 cells.
//!
//! An entry holds half the board's distance in its top six bits, and its **parent** in the low
//! two: the first move, in the order U, D, L, R, that leads nearer the goal. The blank's plane
//! gives the distance's parity.

mod batch;
mod build;
mod paths;
mod prove;
mod scan;
mod shortcut;
mod steps;
mod walk;

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;

pub(crate) use build::count_layers;

use crate::engine::index::Lines;
use crate::engine::storage::{Cost, Draft, Identity, Image, Table};
use crate::puzzle::Move;
use crate::runtime::{Context, Result};

/// One byte of a full table.
#[derive(Clone, Copy)]
pub(crate) struct PackedEntry(pub u8);

impl PackedEntry {
    #[inline]
    pub fn parent(self) -> Move {
        match self.0 & 3 {
            0 => Move::Up,
            1 => Move::Down,
            2 => Move::Left,
            _ => Move::Right,
        }
    }

    /// The distance, given the parity of the entry's plane.
    #[inline]
    pub fn distance(self, parity: usize) -> u32 {
        u32::from(self.0 >> 2) * 2 + parity as u32
    }
}

/// The table of one shape, for every goal with the blank in one cell.
pub(crate) struct FullTable {
    image: Image,
    lines: Lines,
    /// Set up by the first large batch, since one query must not pay for it.
    steps: OnceLock<Box<steps::Steps>>,
    parities: OnceLock<steps::Parities>,
    /// The boards solved in batches so far, which tells when shortcuts will pay.
    batched: AtomicUsize,
    shortcuts: OnceLock<shortcut::Shortcuts>,
}

impl FullTable {
    /// The boards at each distance.
    pub fn counts(&self) -> &[u64] {
        &self.image.header().counts
    }

    pub fn max_distance(&self) -> u32 {
        self.counts().len() as u32 - 1
    }
}

impl Table for FullTable {
    fn cost(identity: Identity) -> Cost {
        let states = Lines::new(identity.shape, identity.blank).states();
        Cost {
            // A bitmap for `seen` and up to six for the distance, 60 states to 8 bytes.
            memory: 7 * states.div_ceil(60) * 8,
            entries: states,
        }
    }

    fn draft(identity: Identity, context: &Context) -> Result<Draft> {
        build::draft(identity, context)
    }

    fn from_image(image: Image) -> Result<Self> {
        let identity = image.header().identity;
        let lines = Lines::new(identity.shape, identity.blank);
        image.expect(lines.states(), lines.states())?;
        Ok(Self {
            image,
            lines,
            steps: OnceLock::new(),
            parities: OnceLock::new(),
            batched: AtomicUsize::new(0),
            shortcuts: OnceLock::new(),
        })
    }

    fn image(&self) -> &Image {
        &self.image
    }

    fn prove(&self, context: &Context) -> Result<()> {
        prove::prove(self, context)
    }
}
