//! Which partitions of a catalogue a search uses.
//!
//! They are added one at a time, each the one that leaves the search cheapest. A new group prunes
//! more nodes but makes each one dearer, so partitions that share their groups are favoured.

use super::sample::Sample;
use crate::engine::pattern::{Catalogue, Collection};

/// Expanding a node takes as long as the look-ups of so many more groups.
const NODE_GROUPS: usize = 30;

/// The numbers of the partitions, and what the sampled iteration costs with them.
pub(super) fn choose(catalogue: &Catalogue, sample: &Sample) -> (Vec<usize>, f32) {
    let (mut chosen, mut groups, mut cost) = (Vec::new(), Vec::new(), f32::INFINITY);
    let mut weights = vec![f32::INFINITY; sample.nodes()];
    while chosen.len() < Collection::MAX_PARTITIONS {
        let cost_with = |partition: usize| {
            let new = catalogue.partitions[partition].iter().filter(|it| !groups.contains(it));
            let count = groups.len() + new.count();
            let least = weights.iter().zip(sample.weights(partition)).map(|(a, &b)| a.min(b));
            (count <= Collection::MAX_GROUPS)
                .then(|| (least.sum::<f32>() * (NODE_GROUPS + count) as f32, partition))
        };
        let costs = (0..catalogue.partitions.len()).filter_map(cost_with);
        let best = costs.min_by(|(one, _), (other, _)| one.total_cmp(other));
        let Some((lower, partition)) = best.filter(|&(lower, _)| chosen.is_empty() || lower < cost)
        else {
            break;
        };
        for (weight, &own) in weights.iter_mut().zip(sample.weights(partition)) {
            *weight = weight.min(own);
        }
        groups.extend(&catalogue.partitions[partition]);
        groups.sort_unstable();
        groups.dedup();
        chosen.push(partition);
        cost = lower;
    }
    (chosen, cost)
}
