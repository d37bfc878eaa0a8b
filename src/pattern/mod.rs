//! Pattern tables: for 13 to 16 cells, the moves that one **group** of tiles needs by itself.
//!
//! The tiles are split into two groups, and each table counts only its own group's moves, so the
//! two distances add up to a lower bound. The same sweep builds them, over many small planes: see
//! [`Layout`].
//!
//! Neighbouring entries differ by exactly 1, so one bit of each is enough: the 2s bit of the
//! distance. A search carries the distance along, and asks the table only whether it rose or fell.

mod layout;
mod lookup;
mod turn;

pub(crate) use layout::Layout;
pub(crate) use lookup::Cursor;
pub(crate) use turn::Turn;

use crate::error::Result;
use crate::index::SlideTable;
use crate::storage::{Cost, Draft, Header, Identity, Image, Table};
use crate::sweep::{DistanceBits, Puller, sweep};
use crate::work::Context;

/// The table of one group of tiles.
pub(crate) struct PatternTable {
    image: Image,
    layout: Layout,
    slides: SlideTable,
}

impl Table for PatternTable {
    fn cost(identity: Identity) -> Cost {
        let entries = Layout::new(identity).entry_bytes();
        Cost {
            // The entries and `seen`, and a little for the graph.
            memory: 2 * entries + entries / 16,
            entries,
        }
    }

    fn draft(identity: Identity, context: &Context) -> Result<Draft> {
        let layout = Layout::new(identity);
        let mut bits = DistanceBits::new(1);
        let counts = sweep(&Puller::new(layout.graph(), context), &mut bits, context)?;
        let header = Header::new(identity, counts, layout.entry_bytes() as usize);
        // The entries are the sweep's two bitmaps as they are.
        Ok(Draft::new(header, move |first, out| {
            let words = bits.digits(0)[0].iter().chain(bits.digits(1)[0].iter());
            for (bytes, word) in out.as_chunks_mut().0.iter_mut().zip(words.skip(first / 8)) {
                *bytes = word.to_le_bytes();
            }
        }))
    }

    fn from_image(image: Image) -> Result<Self> {
        let layout = Layout::new(image.header().identity);
        image.expect(layout.entry_bytes(), layout.states())?;
        Ok(Self { image, slides: SlideTable::new(layout.tiles(), layout.slides()), layout })
    }

    fn image(&self) -> &Image {
        &self.image
    }

    /// One bit an entry allows no local proof, so this searches again.
    fn prove(&self, context: &Context) -> Result<()> {
        let identity = self.image.header().identity;
        crate::work::ensure_memory(Self::cost(identity).memory)?;
        Self::draft(identity, context)?.compare(&self.image, context)
    }
}
