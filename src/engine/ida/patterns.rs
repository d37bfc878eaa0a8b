//! The estimate from a collection of pattern tables: the largest of its partitions' sums.
//!
//! A move changes the distance of each group that holds the tile, by 1. If that falls, the path's
//! length plus a partition's sum stays the same. If it rises, the partition loses one of its
//! **slack**: half of what the bound leaves over. A group is **tight** if a partition of its has
//! no slack left. Only such a group can rule a move out, so one of them is asked first,
//! and the rest only about the moves that it lets through.
//!
//! Slack never grows, so few boards lie below one with a tight partition. A partition that still has
//! plenty there would hardly ever rule one of them out. It is **retired** for all of them, which
//! saves the lookups of its own groups.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::tree::{ROUND_BRANCHES, room};
use super::{Branch, Estimate, Node, Sieve};
use crate::engine::pattern::{Approach, Collection, Cursor, Lens, PatternTable, bits_of};
use crate::engine::storage::prefetch;
use crate::runtime::error::Result;

/// Each partition's slack has a byte, and 128 is added to it. So one subtraction updates them all,
/// and a byte's top bit tells that it is not negative.
type Slacks = u64;
const ONES: Slacks = Slacks::MAX / 255;
const NO_SLACK: Slacks = 128 * ONES;
/// The slack that retires a partition. On 5x5 that adds a tenth to the boards, and saves more.
const PLENTY: u64 = 2;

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
        let active = select_unpredictable(below(slacks, 1) == 0, NO_SLACK, below(slacks, PLENTY));
        (slacks | (((active ^ NO_SLACK) >> 7) * 127), self.groups_of(active))
    }
}

/// The top bit of each byte with less slack than this. None has a negative one.
#[inline(always)]
fn below(slacks: Slacks, slack: u64) -> Slacks {
    !(slacks - slack * ONES) & NO_SLACK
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

    /// No search gets through the 127 passes that would fill a byte.
    fn loosen(&self, root: &mut Self::State) {
        root.slacks =
            Slacks::from_le_bytes(root.slacks.to_le_bytes().map(|byte| byte.saturating_add(1)));
    }

    fn sieve(&self) -> impl Sieve<Self::State> {
        let lenses = self.collection.lenses(&self.tables);
        let lenses = std::array::from_fn(|group| lenses[group % lenses.len()]);
        let (questions, approaches, entries) = Default::default();
        PatternSieve { sums: self, lenses, questions, approaches, entries, kept: [0; _] }
    }

    fn confirm(&self, goal: &Node<Self::State>) -> Result<()> {
        let lenses = self.collection.lenses(&self.tables);
        let groups = bits_of(self.retire(goal.state.slacks).1);
        Lens::confirm_goal(groups.map(|at| (lenses[at], goal.state.cursors[at])), goal.blank.into())
    }
}

/// What a move does to one group: a byte each for the group, the board's number in its round, and
/// the move's two cells.
type Question = [u8; 4];

/// For the first of these groups. As one word, it takes one store.
#[inline(always)]
fn question(groups: u32, child: u8, branch: Branch) -> Question {
    let [tile, free] = branch.cells();
    (u32::from_le_bytes([0, child, tile, free]) | groups.trailing_zeros()).to_le_bytes()
}

/// No jump here depends on a board, since none could be predicted. What is not wanted is written
/// all the same, and the next item overwrites it.
struct PatternSieve<'a, const GROUPS: usize> {
    sums: &'a PatternSums<GROUPS>,
    lenses: [Lens<'a>; GROUPS],
    questions: Vec<Question>,
    approaches: Vec<Approach<'a>>,
    entries: Vec<&'a u8>,
    kept: [u8; ROUND_BRANCHES],
}

impl<const GROUPS: usize> PatternSieve<'_, GROUPS> {
    /// Answers the first so many questions together, so that their waits for memory overlap.
    #[inline(always)]
    fn ask(&mut self, children: &mut [State<GROUPS>], asked: usize) -> Result<()> {
        let (questions, lenses) = (&self.questions[..asked], &self.lenses);
        let approaches = room(&mut self.approaches, asked, Approach::NONE);
        let entries = room(&mut self.entries, asked, &0);
        for nth in 0..asked {
            let [group, child, tile, free] = &questions[nth];
            let cursor = &mut children[usize::from(*child)].cursors[usize::from(*group)];
            approaches[nth] = lenses[usize::from(*group)].slide(cursor, *tile, *free);
        }
        for nth in 0..asked {
            entries[nth] = lenses[usize::from(questions[nth][0])].entry(&approaches[nth])?;
        }
        // Only in a loop this short does the processor look up many pages at once.
        entries.iter().for_each(|entry| prefetch(std::slice::from_ref(entry), 0));
        let memberships = &self.sums.memberships;
        for nth in 0..asked {
            let (group, child) =
                (usize::from(questions[nth][0]), &mut children[usize::from(questions[nth][1])]);
            let rose = child.cursors[group].settle(&approaches[nth], *entries[nth]);
            child.slacks -= select_unpredictable(rose, memberships[group], 0);
        }
        Ok(())
    }
}

impl<const GROUPS: usize> Sieve<State<GROUPS>> for PatternSieve<'_, GROUPS> {
    #[inline(always)]
    fn sift(&mut self, children: &mut [State<GROUPS>], branches: &[Branch]) -> Result<&[u8]> {
        let (sums, most_holders) = (self.sums, Collection::MAX_PARTITIONS.min(GROUPS / 2));
        let questions = room(&mut self.questions, branches.len() * most_holders, [0; 4]);
        for (nth, (child, &branch)) in children.iter_mut().zip(branches).enumerate() {
            let [tile, free] = branch.cells().map(|cell| usize::from(cell % 32));
            let home = child.homes[tile];
            let moved = sums.holders[usize::from(home % 32)];
            let tight = moved & sums.groups_of(below(child.slacks, 1));
            let first = if tight == 0 { moved } else { tight };
            questions[nth] = question(first, nth as u8, branch);
            child.unasked = moved ^ (first & first.wrapping_neg());
            child.homes[free] = home;
        }
        self.ask(children, branches.len())?;
        let mut kept = 0;
        for (nth, child) in children.iter().enumerate() {
            self.kept[kept % ROUND_BRANCHES] = nth as u8;
            kept += usize::from(is_within_bound(child.slacks));
        }

        let mut asked = 0;
        for &nth in &self.kept[..kept] {
            let (child, branch) = (&mut children[usize::from(nth)], branches[usize::from(nth)]);
            let mut groups;
            (child.slacks, groups) = sums.retire(child.slacks);
            groups &= child.unasked;
            let own = &mut self.questions[asked..][..most_holders - 1];
            asked += groups.count_ones() as usize;
            for slot in own {
                *slot = question(groups, nth, branch);
                groups &= groups.wrapping_sub(1);
            }
        }
        self.ask(children, asked)?;
        for at in 0..std::mem::take(&mut kept) {
            let nth = self.kept[at];
            self.kept[kept % ROUND_BRANCHES] = nth;
            kept += usize::from(is_within_bound(children[usize::from(nth)].slacks));
        }
        Ok(&self.kept[..kept])
    }
}
