//! The heuristic from a collection of pattern databases: the largest of its partitions' sums.
//!
//! A move changes the distance of each group that holds the tile, by 1. If that falls, the path's
//! length plus a partition's sum stays the same. If it rises, the partition loses one of its
//! **slack**: half of what the bound leaves over. A group is **tight** if a partition of its has
//! no slack left. Only such a group can rule a move out, so one of them is asked first,
//! and the rest only about the moves that it lets through.
//!
//! Slack never grows, so few nodes lie below one with a tight partition. A partition that still has
//! plenty there would hardly ever rule one of them out. It is **retired** for all of them, which
//! saves the lookups of its own groups.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::tree::{BATCH_SUCCESSORS, room};
use super::{Filter, Heuristic, Node, Successor};
use crate::engine::pattern::{
    Collection, Cursor, PatternTable, PatternView, PendingLookup, bits_of,
};
use crate::engine::storage::prefetch;
use crate::runtime::Result;

/// Each partition's slack has a byte, and 128 is added to it. So one subtraction updates them all,
/// and a byte's top bit tells that it is not negative.
type Slacks = u64;
const ONES: Slacks = Slacks::MAX / 255;
const NO_SLACK: Slacks = 128 * ONES;
/// The slack that retires a partition. On 5x5 that adds a tenth to the nodes, and saves more.
const PLENTY: u64 = 2;
/// Only a retired partition has so much, since no search gets through as many iterations.
const RETIRED: u64 = 100;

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
    /// The groups that have yet to hear of the last move.
    unasked: u32,
}

impl<const GROUPS: usize> PatternSums<GROUPS> {
    pub fn new(collection: &Arc<Collection>, tables: &[Arc<PatternTable>]) -> Self {
        let (mut holders, mut memberships, mut groups_in) = ([0; 32], [0; 32], [0; 256]);
        for (group, home) in collection.groups().enumerate() {
            bits_of(home).for_each(|cell| holders[cell] |= 1 << group);
        }
        for (partition, &groups) in collection.partitions().iter().enumerate() {
            bits_of(groups).for_each(|group| memberships[group] |= 1 << (8 * partition));
        }
        for set in 1..groups_in.len() {
            let first = collection.partitions().get(set.trailing_zeros() as usize);
            groups_in[set] = groups_in[set & (set - 1)] | first.unwrap_or(&0);
        }
        let (collection, tables) = (Arc::clone(collection), tables.to_vec());
        Self { collection, tables, holders, memberships, groups_in }
    }

    /// The groups of the partitions whose bytes have their top bits set.
    #[inline(always)]
    fn groups_of(&self, partitions: Slacks) -> u32 {
        // The product gathers those eight bits in one byte.
        self.groups_in[(partitions.wrapping_mul(0x0002_0408_1020_4081) >> 56) as usize]
    }

    /// The slacks once partitions have retired, and the groups of the others. A retired partition
    /// gets all the slack that a byte holds, so it stays retired.
    #[inline(always)]
    fn retire(&self, slacks: Slacks) -> (Slacks, u32) {
        let active = tightest(slacks, PLENTY);
        (slacks | (((active ^ NO_SLACK) >> 7) * 127), self.groups_of(active))
    }
}

/// The top bit of each byte with less slack than this. None has a negative one.
#[inline(always)]
fn below(slacks: Slacks, slack: u64) -> Slacks {
    !(slacks - slack * ONES) & NO_SLACK
}

/// The partitions [`below`] a slack if one is tight, and otherwise all that have not retired.
#[inline(always)]
fn tightest(slacks: Slacks, slack: u64) -> Slacks {
    below(slacks, select_unpredictable(below(slacks, 1) == 0, RETIRED, slack))
}

#[inline(always)]
fn is_within_bound(slacks: Slacks) -> bool {
    slacks & NO_SLACK == NO_SLACK
}

impl<const GROUPS: usize> Heuristic for PatternSums<GROUPS> {
    type State = State<GROUPS>;

    fn root(&self, homes: &[u8], blank: usize) -> Result<(Self::State, u32)> {
        let mut cursors = [Cursor::default(); GROUPS];
        for (cursor, view) in cursors.iter_mut().zip(self.collection.views(&self.tables)) {
            *cursor = view.cursor(homes, blank)?;
        }
        let sum =
            |&groups: &u32| bits_of(groups).map(|group| u32::from(cursors[group].distance)).sum();
        let sums: Vec<u32> = self.collection.partitions().iter().map(sum).collect();
        let estimate = sums.iter().copied().max().unwrap_or(0);
        let mut slacks = [u8::MAX; Collection::MAX_PARTITIONS];
        for (slack, sum) in slacks.iter_mut().zip(sums) {
            *slack = 128 + ((estimate - sum) / 2).min(127) as u8;
        }
        let homes = std::array::from_fn(|cell| homes.get(cell).copied().unwrap_or(0));
        Ok((State { cursors, slacks: Slacks::from_le_bytes(slacks), homes, unasked: 0 }, estimate))
    }

    fn raise_bound(&self, state: &mut Self::State) {
        state.slacks =
            Slacks::from_le_bytes(state.slacks.to_le_bytes().map(|byte| byte.saturating_add(1)));
    }

    fn filter(&self) -> impl Filter<Self::State> {
        let views = self.collection.views(&self.tables);
        let views = std::array::from_fn(|group| views[group % views.len()]);
        let (probes, pending_lookups, entries) = Default::default();
        PatternFilter { sums: self, views, probes, pending_lookups, entries, kept: [0; _] }
    }

    fn confirm(&self, goal: &Node<Self::State>) -> Result<()> {
        let views = self.collection.views(&self.tables);
        let groups = bits_of(self.retire(goal.state.slacks).1);
        let cursors = groups.map(|at| (views[at], goal.state.cursors[at]));
        PatternView::confirm_goal(cursors, goal.blank.into())
    }
}

/// What a move does to one group: a byte each for the group, the board's number in its batch, and
/// the move's two cells.
type Probe = [u8; 4];

/// For the first of these groups. As one word, it takes one store.
#[inline(always)]
fn probe(groups: u32, child: u8, successor: Successor) -> Probe {
    let [tile, free] = successor.cells();
    (u32::from_le_bytes([0, child, tile, free]) | groups.trailing_zeros()).to_le_bytes()
}

/// No jump here depends on a board, since none could be predicted. What is not wanted is written
/// all the same, and the next item overwrites it.
struct PatternFilter<'a, const GROUPS: usize> {
    sums: &'a PatternSums<GROUPS>,
    views: [PatternView<'a>; GROUPS],
    probes: Vec<Probe>,
    pending_lookups: Vec<PendingLookup<'a>>,
    entries: Vec<&'a u8>,
    kept: [u8; BATCH_SUCCESSORS],
}

impl<const GROUPS: usize> PatternFilter<'_, GROUPS> {
    /// Answers the first `asked` probes together, so that their waits for memory overlap.
    #[inline(always)]
    fn ask(&mut self, children: &mut [State<GROUPS>], asked: usize) -> Result<()> {
        let (probes, views) = (&self.probes[..asked], &self.views);
        let pending_lookups = room(&mut self.pending_lookups, asked, PendingLookup::NONE);
        let entries = room(&mut self.entries, asked, &0);
        for nth in 0..asked {
            let [group, child, tile, free] = &probes[nth];
            let cursor = &mut children[usize::from(*child)].cursors[usize::from(*group)];
            pending_lookups[nth] = views[usize::from(*group)].slide(cursor, *tile, *free);
        }
        for nth in 0..asked {
            entries[nth] = views[usize::from(probes[nth][0])].entry(&pending_lookups[nth])?;
        }
        // Only in a loop this short does the processor look up many pages at once.
        entries.iter().for_each(|entry| prefetch(std::slice::from_ref(entry), 0));
        let memberships = &self.sums.memberships;
        for nth in 0..asked {
            let (group, child) =
                (usize::from(probes[nth][0]), &mut children[usize::from(probes[nth][1])]);
            let rose = child.cursors[group].settle(&pending_lookups[nth], *entries[nth]);
            child.slacks -= select_unpredictable(rose, memberships[group], 0);
        }
        Ok(())
    }
}

impl<const GROUPS: usize> Filter<State<GROUPS>> for PatternFilter<'_, GROUPS> {
    #[inline(always)]
    fn prune(&mut self, children: &mut [State<GROUPS>], successors: &[Successor]) -> Result<&[u8]> {
        let (sums, most_holders) = (self.sums, Collection::MAX_PARTITIONS.min(GROUPS / 2));
        let probes = room(&mut self.probes, successors.len() * most_holders, [0; 4]);
        for (nth, (child, &successor)) in children.iter_mut().zip(successors).enumerate() {
            let [tile, free] = successor.cells().map(|cell| usize::from(cell % 32));
            let home = child.homes[tile];
            let moved = sums.holders[usize::from(home % 32)];
            let first = moved & sums.groups_of(tightest(child.slacks, 1));
            probes[nth] = probe(first, nth as u8, successor);
            child.unasked = moved ^ (first & first.wrapping_neg());
            child.homes[free] = home;
        }
        self.ask(children, successors.len())?;
        let mut kept = 0;
        for (nth, child) in children.iter().enumerate() {
            self.kept[kept % BATCH_SUCCESSORS] = nth as u8;
            kept += usize::from(is_within_bound(child.slacks));
        }

        let mut asked = 0;
        for &nth in &self.kept[..kept] {
            let (child, successor) =
                (&mut children[usize::from(nth)], successors[usize::from(nth)]);
            let mut groups;
            (child.slacks, groups) = sums.retire(child.slacks);
            groups &= child.unasked;
            let own = &mut self.probes[asked..][..most_holders - 1];
            asked += groups.count_ones() as usize;
            for slot in own {
                *slot = probe(groups, nth, successor);
                groups &= groups.wrapping_sub(1);
            }
        }
        self.ask(children, asked)?;
        for at in 0..std::mem::take(&mut kept) {
            let nth = self.kept[at];
            self.kept[kept % BATCH_SUCCESSORS] = nth;
            kept += usize::from(is_within_bound(children[usize::from(nth)].slacks));
        }
        Ok(&self.kept[..kept])
    }
}
