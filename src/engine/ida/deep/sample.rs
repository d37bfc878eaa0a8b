//! Some nodes of an iteration's tree, with what every partition of a catalogue says of each.
//!
//! The tree is followed a depth at a time, under the catalogue's first few partitions. Only some of
//! each depth's nodes are kept, and each stands for those that were dropped beside it. A node's
//! **weight** is the nodes that it stands for, times a factor for each step of its slack: more slack
//! means more nodes below.

use std::sync::Arc;

use crate::engine::ida::Request;
use crate::engine::pattern::{Catalogue, Cursor, PatternTable, bits_of};
use crate::puzzle::{Board, Move};
use crate::runtime::error::Result;

/// The partitions whose tree is sampled.
const GUIDES: usize = 8;
/// Once the depths weigh less and less, the sample narrows unless they keep this share.
const FADING: f32 = 0.9;

/// For each partition, the weight of each node.
pub(super) struct Sample(Vec<Vec<f32>>);

#[derive(Clone)]
struct Node {
    board: Board,
    last: Option<Move>,
    cursors: Vec<Cursor>,
    stands_for: f32,
}

impl Sample {
    /// Of the iteration for the request's lower bound, with about `width` nodes of each depth.
    pub fn take(
        request: &Request,
        catalogue: &Catalogue,
        tables: &[Arc<PatternTable>],
        width: u64,
    ) -> Result<Self> {
        let Request { start, goal, lower_bound, context, .. } = request;
        let (views, homes) = (catalogue.groups.views(tables), start.homes(goal));
        let mut holders = vec![Vec::new(); goal.cells().len()];
        for (group, home) in catalogue.groups.groups().enumerate() {
            bits_of(home).for_each(|cell| holders[usize::from(goal.cells()[cell])].push(group));
        }
        // The groups are numbered as the partitions first have them.
        let guides = &catalogue.partitions[..GUIDES.min(catalogue.partitions.len())];
        let guide_groups = guides.iter().flatten().max().map_or(0, |last| last + 1);
        // Plays a move on the first so many cursors.
        let play = |parent: &Node, step: Move, groups: usize| -> Result<Option<Node>> {
            let board = parent.board.slide(step).filter(|_| parent.last != Some(step.opposite()));
            let Some(board) = board else { return Ok(None) };
            let (tile, free) = (board.blank(), parent.board.blank());
            let mut cursors = parent.cursors[..groups].to_vec();
            let moved = &holders[usize::from(board.cells()[free])];
            for &group in moved.iter().take_while(|&&group| group < groups) {
                views[group].follow(&mut cursors[group], tile as u8, free as u8)?;
            }
            Ok(Some(Node { board, last: Some(step), cursors, stands_for: parent.stands_for }))
        };

        let cursors = views.iter().map(|view| view.cursor(&homes[..holders.len()], start.blank()));
        let cursors = cursors.collect::<Result<_>>()?;
        let mut nodes = vec![Node { board: *start, last: None, cursors, stands_for: 1.0 }];
        let (mut sample, mut unit) = (Self(vec![Vec::new(); catalogue.partitions.len()]), 0.0);
        for left in (0..=*lower_bound).rev() {
            context.go_on()?;
            for (weights, partition) in sample.0.iter_mut().zip(&catalogue.partitions) {
                weights.extend(nodes.iter().map(|node| node.weight(left, node.sum(partition))));
            }
            let mut children = Vec::new();
            for (parent, step) in nodes.iter().flat_map(|node| Move::ALL.map(|step| (node, step))) {
                if let Some(child) = play(parent, step, guide_groups)?
                    && let Some(estimate) = guides.iter().map(|groups| child.sum(groups)).max()
                    && estimate < left
                {
                    children.push((parent, step, child.weight(left - 1, estimate)));
                }
            }
            // One child is kept for every `unit` of weight.
            let total: f32 = children.iter().map(|&(.., weight)| weight).sum();
            unit = (total / width as f32).max(unit * FADING);
            let (mut kept, mut due) = (Vec::new(), 0.5);
            for (parent, step, weight) in children {
                let chance = (weight / unit).min(1.0);
                due += chance;
                if due >= 1.0
                    && let Some(child) = play(parent, step, views.len())?
                {
                    due -= 1.0;
                    kept.push(Node { stands_for: child.stands_for / chance, ..child });
                }
            }
            nodes = kept;
        }
        Ok(sample)
    }

    pub fn nodes(&self) -> usize {
        self.0.first().map_or(0, Vec::len)
    }

    /// Each node's, if this partition alone gave its slack.
    pub fn weights(&self, partition: usize) -> &[f32] {
        &self.0[partition]
    }
}

impl Node {
    fn sum(&self, partition: &[usize]) -> u32 {
        partition.iter().map(|&group| u32::from(self.cursors[group].distance)).sum()
    }

    /// With so many moves `left`. Doubling for each spare move chose the best partitions in trials.
    fn weight(&self, left: u32, estimate: u32) -> f32 {
        let spare = (left as i32 - estimate as i32).clamp(-32, 31);
        self.stands_for * (1u64 << (32 + spare)) as f32 / (1u64 << 32) as f32
    }
}
