//! The estimate from a collection of pattern tables: the largest of its partitions' sums.
//!
//! A move changes the distance of each group that holds the tile, by 1. If that falls, the path's
//! length plus a partition's sum stays the same. If it rises, the partition loses one of its
//! **slack**: half of what the bound leaves over. A group is **tight** if a partition of its has
//! no slack left. Only such a group can rule a move out, so one of them is asked first,
//! and the rest only about the moves that it lets through.

use std::sync::Arc;

use super::tree::ROUND_BRANCHES;
use super::{Branch, Estimate, Node, Sieve};
use crate::error::Result;
use crate::pattern::{Collection, Cursor, Lens, PatternTable, Probe, bits_of};

/// Each partition's slack has a byte, and 128 is added to it. So one subtraction updates them all,
/// and a byte's top bit tells that it is not negative.
type Slacks = u64;
const ONES: Slacks = Slacks::MAX / 255;
const NO_SLACK: Slacks = 128 * ONES;

/// For a collection of at most `GROUPS` groups.
pub(super) struct PatternSums<const GROUPS: usize> {
    collection: Arc<Collection>,
    tables: Vec<Arc<PatternTable>>,
    /// For each goal cell, a bit for each group that holds its tile.
    holders: [u32; 32],
    /// For each group, a 1 in the byte of each of its partitions.
    memberships: [Slacks; 32],
    /// For each set of partitions, a bit for each of their groups.
    groups_in: [u32; 1 << Collection::MAX_PARTITIONS],
}

#[derive(Clone, Copy)]
pub(super) struct State<const GROUPS: usize> {
    cursors: [Cursor; GROUPS],
    slacks: Slacks,
    /// For each cell, the goal cell of what is there.
    homes: [u8; 32],
}

impl<const GROUPS: usize> PatternSums<GROUPS> {
    pub fn new(collection: &Arc<Collection>, tables: &[Arc<PatternTable>]) -> Self {
        let (mut holders, mut memberships, mut groups_in) = ([0; 32], [0; 32], [0; 256]);
        for (group, home) in collection.groups().enumerate() {
            bits_of(home).for_each(|cell| holders[cell] |= 1 << group);
        }
        for (partition, &groups) in collection.partitions().iter().enumerate() {
            bits_of(groups).for_each(|group| memberships[group] |= 1 << (8 * partition));
            let bit = 1 << partition;
            (0..bit).for_each(|set| groups_in[bit + set] = groups_in[set] | groups);
        }
        let (collection, tables) = (Arc::clone(collection), tables.to_vec());
        Self { collection, tables, holders, memberships, groups_in }
    }

    /// The groups that hold a branch's tile.
    #[inline(always)]
    fn moved_by(&self, branch: Branch, state: &State<GROUPS>) -> u32 {
        self.holders[usize::from(state.homes[usize::from(branch.tile % 32)] % 32)]
    }

    #[inline(always)]
    fn tight_groups(&self, slacks: Slacks) -> u32 {
        let tight = !(slacks - ONES) & NO_SLACK;
        // The product gathers the top bits of the eight bytes in one.
        self.groups_in[(tight.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize]
    }

    /// The slacks after a group's distance has risen or fallen.
    #[inline(always)]
    fn charge(&self, slacks: Slacks, group: u8, rose: bool) -> Slacks {
        slacks - (self.memberships[usize::from(group % 32)] & Slacks::from(rose).wrapping_neg())
    }
}

#[inline(always)]
fn is_within_bound(slacks: Slacks) -> bool {
    slacks & NO_SLACK == NO_SLACK
}

impl<const GROUPS: usize> Estimate for PatternSums<GROUPS> {
    type State = State<GROUPS>;

    fn root(&self, homes: &[u8], blank: usize) -> Result<(Self::State, u32)> {
        let mut cursors = [Cursor::default(); GROUPS];
        for (cursor, lens) in cursors.iter_mut().zip(self.collection.lenses(&self.tables)) {
            *cursor = lens.cursor(homes, blank)?;
        }
        let sum =
            |&groups: &u32| bits_of(groups).map(|group| u32::from(cursors[group].distance())).sum();
        let sums: Vec<u32> = self.collection.partitions().iter().map(sum).collect();
        let estimate = sums.iter().copied().max().unwrap_or(0);
        let mut slacks = [u8::MAX; Collection::MAX_PARTITIONS];
        for (slack, sum) in slacks.iter_mut().zip(sums) {
            *slack = 128 + ((estimate - sum) / 2).min(127) as u8;
        }
        let homes = std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0));
        Ok((State { cursors, slacks: Slacks::from_le_bytes(slacks), homes }, estimate))
    }

    /// No search gets through the 127 passes that would fill a byte.
    fn loosen(&self, root: &mut Self::State) {
        root.slacks =
            Slacks::from_le_bytes(root.slacks.to_le_bytes().map(|byte| byte.saturating_add(1)));
    }

    fn sieve(&self) -> impl Sieve<Self::State> {
        let lenses = self.collection.lenses(&self.tables);
        let lenses = std::array::from_fn(|group| lenses[group % lenses.len()]);
        PatternSieve { sums: self, lenses, parents: Vec::new() }
    }

    fn confirm(&self, goal: &Node<Self::State>) -> Result<()> {
        let lenses = self.collection.lenses(&self.tables);
        Lens::confirm_goal(&lenses, &goal.state.cursors, goal.blank.into())
    }
}

struct PatternSieve<'a, const GROUPS: usize> {
    sums: &'a PatternSums<GROUPS>,
    lenses: [Lens<'a>; GROUPS],
    /// The round's boards, off the stack.
    parents: Vec<Node<State<GROUPS>>>,
}

impl<const GROUPS: usize> Sieve<State<GROUPS>> for PatternSieve<'_, GROUPS> {
    #[inline(always)]
    fn sift(
        &mut self,
        stack: &mut Vec<Node<State<GROUPS>>>,
        first: usize,
        branches: &[Branch],
    ) -> Result<()> {
        let Self { sums, lenses, parents } = self;
        parents.clear();
        parents.extend(stack.drain(first..));
        // A probe is labelled with its branch, and with its group.
        let probe = |number: usize, branch: Branch, state: &State<GROUPS>, group: usize| {
            lenses[group].slide(
                state.cursors[group],
                branch.tile,
                branch.free,
                [number as u8, group as u8],
            )
        };

        let mut firsts = Vec::with_capacity(ROUND_BRANCHES);
        for (number, &branch) in branches.iter().enumerate() {
            let state = &parents[usize::from(branch.parent)].state;
            let (moved, tight) = (sums.moved_by(branch, state), sums.tight_groups(state.slacks));
            let groups = if moved & tight == 0 { moved } else { moved & tight };
            firsts.push(probe(number, branch, state, groups.trailing_zeros() as usize));
        }
        Probe::fetch_all(&mut firsts)?;
        // The next branch overwrites one that is ruled out, which saves unpredictable branches.
        let (mut slacks, mut passed, mut kept) = ([0; ROUND_BRANCHES], [0; ROUND_BRANCHES], 0);
        for (probe, branch) in firsts.iter().zip(branches) {
            let ([number, group], state) =
                (probe.label, &parents[usize::from(branch.parent)].state);
            let left = sums.charge(state.slacks, group, probe.settle().1);
            (slacks[usize::from(number)], passed[kept % ROUND_BRANCHES]) = (left, number);
            kept += usize::from(is_within_bound(left));
        }

        let mut others = Vec::with_capacity(kept * Collection::MAX_PARTITIONS);
        // Where each branch's probes are among those.
        let mut spans = [(0, 0); ROUND_BRANCHES];
        for number in passed[..kept].iter().map(|&number| usize::from(number)) {
            let (branch, start) = (branches[number], others.len() as u16);
            let state = &parents[usize::from(branch.parent)].state;
            for group in bits_of(sums.moved_by(branch, state) ^ 1 << firsts[number].label[1]) {
                others.push(probe(number, branch, state, group));
            }
            spans[number] = (start, others.len() as u16);
        }
        Probe::fetch_all(&mut others)?;
        for probe in &others {
            let left = &mut slacks[usize::from(probe.label[0])];
            *left = sums.charge(*left, probe.label[1], probe.settle().1);
        }
        for at in 0..std::mem::take(&mut kept) {
            passed[kept % ROUND_BRANCHES] = passed[at];
            kept += usize::from(is_within_bound(slacks[usize::from(passed[at])]));
        }

        // Only now is it known which boards are worth copying.
        for number in passed[..kept].iter().map(|&number| usize::from(number)) {
            let (branch, (start, end)) = (branches[number], spans[number]);
            let parent = &parents[usize::from(branch.parent)];
            let child = parent.push_child(branch, stack);
            child.homes[usize::from(branch.free % 32)] =
                parent.state.homes[usize::from(branch.tile % 32)];
            child.slacks = slacks[number];
            let mut settle = |probe: &Probe| {
                child.cursors[usize::from(probe.label[1])] = probe.settle().0;
            };
            settle(&firsts[number]);
            others[start.into()..end.into()].iter().for_each(settle);
        }
        Ok(())
    }
}
