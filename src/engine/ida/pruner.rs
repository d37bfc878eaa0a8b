//! Finding more redundant move sequences as searching goes on, so that an easy board waits for none.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::automaton::Automaton;
use crate::puzzle::{Order, Shape};
use crate::runtime::{Context, Result, lock};

/// The fewest sequences that are worth trying, and the most. On 5x5 that reaches 14 moves. Two more
/// would save only a twentieth of the nodes.
const FEWEST_SEQUENCES: u64 = 1 << 12;
const MOST_SEQUENCES: u64 = 3 << 20;
/// The nodes that pay for trying one sequence, and the memory that it takes for a while.
const SEQUENCE_NODES: u64 = 8;
const SEQUENCE_BYTES: u64 = 32;

/// What some searches share of redundant move sequences. It changes their speed and nothing else.
#[derive(Default)]
pub(crate) struct Pruner(Mutex<HashMap<(Shape, Order), Found>>);

#[derive(Default)]
struct Found {
    nodes: u64,
    /// The sequences of the latest try, which may still be under way.
    sequences: u64,
    automaton: Option<Arc<Automaton>>,
}

impl Pruner {
    /// One that has already been paid for by so many nodes.
    #[cfg(test)]
    pub(super) fn prepaid(shape: Shape, order: Order, nodes: u64) -> Self {
        Self(Mutex::new(HashMap::from([((shape, order), Found { nodes, ..Found::default() })])))
    }

    /// The largest automaton that the searching so far has paid for, with another iteration of so
    /// many nodes.
    pub(super) fn after(
        &self,
        nodes: u64,
        shape: Shape,
        order: Order,
        context: &Context,
    ) -> Result<Option<Arc<Automaton>>> {
        let mut all = lock(&self.0);
        let found = all.entry((shape, order)).or_default();
        found.nodes += nodes;
        // Tables may have the rest of a budget.
        let affordable = context.memory_budget.map_or(u64::MAX, |bytes| bytes / 4 / SEQUENCE_BYTES);
        let sequences = (found.nodes / SEQUENCE_NODES).min(affordable).min(MOST_SEQUENCES);
        // Each try starts afresh, so it waits until it can be much larger than the last.
        let is_due = sequences >= FEWEST_SEQUENCES.max(8 * found.sequences)
            || (sequences == MOST_SEQUENCES && found.sequences < MOST_SEQUENCES);
        if !is_due {
            return Ok(found.automaton.clone());
        }
        // Other searches go on with what there is meanwhile.
        found.sequences = sequences;
        drop(all);
        if context.ensure_memory(sequences * SEQUENCE_BYTES).is_err() {
            return Ok(None);
        }
        let automaton = Some(Arc::new(Automaton::new(shape, order, sequences, context)?));
        lock(&self.0).entry((shape, order)).or_default().automaton.clone_from(&automaton);
        Ok(automaton)
    }
}
