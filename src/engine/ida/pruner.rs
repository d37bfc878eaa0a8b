//! Finding more duplicate strings as searching goes on, so that an easy board waits for none.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::duplicates::Duplicates;
use crate::puzzle::{Order, Shape};
use crate::runtime::error::Result;
use crate::runtime::{Context, lock};

/// The fewest strings that are worth trying, and the most. On 5x5 that reaches 14 moves.
const FEWEST_STRINGS: u64 = 1 << 12;
const MOST_STRINGS: u64 = 3 << 20;
/// The boards that pay for trying one string, and the memory that it takes for a while.
const STRING_BOARDS: u64 = 8;
const STRING_BYTES: u64 = 64;

/// What some searches share of duplicate strings. It changes their speed and nothing else.
#[derive(Default)]
pub(crate) struct Pruner(Mutex<HashMap<(Shape, Order), Found>>);

#[derive(Default)]
struct Found {
    boards: u64,
    /// The strings of the latest try, which may still be under way.
    strings: u64,
    duplicates: Option<Arc<Duplicates>>,
}

impl Pruner {
    /// One that has already been paid for by so many boards.
    #[cfg(test)]
    pub(super) fn prepaid(shape: Shape, order: Order, boards: u64) -> Self {
        Self(Mutex::new(HashMap::from([((shape, order), Found { boards, ..Found::default() })])))
    }

    /// The most duplicates that the searching so far has paid for, with another pass of so many
    /// boards.
    pub(super) fn after(
        &self,
        boards: u64,
        shape: Shape,
        order: Order,
        context: &Context,
    ) -> Result<Option<Arc<Duplicates>>> {
        let mut all = lock(&self.0);
        let found = all.entry((shape, order)).or_default();
        found.boards += boards;
        // Tables may have the rest of a budget.
        let affordable = context.memory_budget.map_or(u64::MAX, |bytes| bytes / 4 / STRING_BYTES);
        let strings = (found.boards / STRING_BOARDS).min(affordable).min(MOST_STRINGS);
        // Each try starts afresh, so it waits until it can be much larger than the last.
        let is_due = strings >= FEWEST_STRINGS.max(8 * found.strings)
            || (strings == MOST_STRINGS && found.strings < MOST_STRINGS);
        if !is_due {
            return Ok(found.duplicates.clone());
        }
        // Other searches go on with what there is meanwhile.
        found.strings = strings;
        drop(all);
        if context.ensure_memory(strings * STRING_BYTES).is_err() {
            return Ok(None);
        }
        let duplicates = Some(Arc::new(Duplicates::new(shape, order, strings, context)?));
        lock(&self.0).entry((shape, order)).or_default().duplicates.clone_from(&duplicates);
        Ok(duplicates)
    }
}
