//! Finding a solution of the next iteration during this one, which then saves all of it.
//!
//! Estimates are too low nearly all along an optimal path. So a path that is 2 over the bound passes
//! it only late, and this iteration has already followed it most of the way. Few nodes get that deep.
//! Each of them is therefore explored once more, under the next bound. Bu and Korf (2019) order their
//! last iteration on the same grounds.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::tree::Tree;
use super::{Explore, Heuristic, Node, Path};
use crate::runtime::error::Result;

/// The depth to look ahead from, in hundredths of the bound, while that has cost nothing.
const LEAST_DEPTH: u64 = 36;
/// The depth grows by a move for each `1 / PARTS` that looking ahead has added to the nodes. On 5x5
/// the added nodes settle near a tenth.
const PARTS: u64 = 64;
/// Looking ahead is cut short at so many times the nodes that were asked for.
const MOST_TIMES: u64 = 64;

#[derive(Default)]
pub(super) struct LookAhead {
    solution: OnceLock<Path>,
    /// The nodes expanded by the iteration itself, and by looking ahead.
    nodes: [AtomicU64; 2],
}

impl LookAhead {
    pub fn is_looking(&self) -> bool {
        self.solution.get().is_none()
    }

    pub fn into_solution(self) -> Option<Path> {
        self.solution.into_inner()
    }

    /// [`Explore::expand`], and then the look ahead from the nodes that it met at the depth.
    pub fn expand<E: Heuristic>(
        &self,
        tree: &Tree<E>,
        stack: &mut Vec<Node<E::State>>,
        most: u64,
    ) -> Result<u64> {
        let ([own, ahead], bound) = (&self.nodes, tree.bound());
        let depth = u64::from(bound) * LEAST_DEPTH / 100
            + PARTS * ahead.load(Relaxed) / own.load(Relaxed).max(4 * most);
        let mut deep = Vec::new();
        let nodes = tree.expand_within(bound, stack, most, (depth as u32, &mut deep))?;
        deep.iter_mut().for_each(|node| tree.heuristic.raise_bound(&mut node.state));
        let more =
            tree.expand_within(bound + 2, &mut deep, MOST_TIMES * most, (0, &mut Vec::new()))?;
        own.fetch_add(nodes, Relaxed);
        ahead.fetch_add(more, Relaxed);
        if let Some(goal) = deep.into_iter().find(|node| node.path.len == bound + 2) {
            tree.confirm(&goal)?;
            _ = self.solution.set(goal.path);
        }
        Ok(nodes + more)
    }
}
