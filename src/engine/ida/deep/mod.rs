//! A hard board's search, with partitions and a direction that are chosen for that board.
//!
//! Which partitions prune best differs from board to board, and so does the cheaper end to start
//! from. A [`sample`] of the next iteration's tree tells both. Every partition gives a lower bound,
//! so a poor choice costs time and never changes a distance.

mod direction;
mod partitions;
mod sample;

use std::sync::Arc;

pub(crate) use direction::Direction;

use super::patterns::PatternSums;
use super::{Request, Search, Timeout};
use crate::engine::pattern::{Catalogues, Collection, PatternTable};
use crate::runtime::error::Result;
use sample::Sample;

/// A sample keeps one node of each depth for every `NODES_PER_WIDTH` that the board has taken so far,
/// within `WIDTHS`. So a longer iteration gets a better choice.
const NODES_PER_WIDTH: u64 = 1 << 14;
const WIDTHS: (u64, u64) = (100, 1000);

impl Request {
    /// `tables` are those of the catalogues.
    pub fn with_catalogues(
        self,
        catalogues: &Catalogues,
        tables: &[Arc<PatternTable>],
    ) -> Result<Box<dyn Search>> {
        let _stopwatch = self.limits.timeout.as_ref().map(Timeout::start);
        let width = (self.limits.spending().1 / NODES_PER_WIDTH).clamp(WIDTHS.0, WIDTHS.1);
        let (request, collection) = direction::cheaper(self, |request| {
            let catalogue = catalogues.of_blank(request.goal.blank());
            let sample = Sample::take(request, catalogue, tables, width)?;
            let (chosen, cost) = partitions::choose(catalogue, &sample);
            Ok((cost, Arc::new(catalogue.collection(&chosen))))
        })?;
        request.with_heuristic(PatternSums::<{ Collection::MAX_GROUPS }>::new(&collection, tables))
    }
}
