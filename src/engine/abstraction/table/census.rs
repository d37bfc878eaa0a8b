//! Counting and picking states, by a sweep that stores nothing.

use super::index::{Index, Position};
use super::{Keep, Sweep, exact_table, rules_of};
use crate::puzzle::{Board, Variant};
use crate::runtime::{Context, Error, ErrorKind, Result, filled, room_for};

/// The most states that a census gives a board for.
const MAX_HARDEST: usize = 1000;

/// How far some states are from being solved.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    /// The states at each distance, up to the greatest that has any.
    pub counts: Vec<u64>,
    /// A board for each state at that distance, or for the first [`MAX_HARDEST`].
    pub hardest: Vec<Board>,
}

/// The census of all solvable states, and of those with the blank in each cell.
pub(crate) fn census(variant: &Variant, context: &Context) -> Result<(Census, Vec<Census>)> {
    let index = index_for(variant, context)?;
    let mut sweep = Sweep::new(&index, variant.metric, Keep::Newest, context)?;
    let (mut all, cells) = (Census::default(), variant.goal.cells().len());
    let (mut by_blank, mut hardest) = (vec![Census::default(); cells], vec![Vec::new(); cells]);
    while let found @ 1.. = sweep.advance()? {
        for (cell, (own, hardest)) in by_blank.iter_mut().zip(&mut hardest).enumerate() {
            if let found @ 1.. = sweep.newest(cell).map(|(found, _)| found).sum() {
                own.counts.resize(all.counts.len(), 0);
                own.counts.push(found);
                hardest.clear();
                hardest.extend(sweep.newest(cell).flat_map(|(_, states)| states).take(MAX_HARDEST));
            }
        }
        all.counts.push(found);
    }
    for (own, hardest) in by_blank.iter_mut().zip(hardest) {
        own.hardest = hardest.into_iter().map(|state| board_of(variant, &index, state)).collect();
        if own.counts.len() == all.counts.len() {
            all.hardest.extend(own.hardest.iter().take(MAX_HARDEST - all.hardest.len()));
        }
    }
    Ok((all, by_blank))
}

/// A board for each distance and ordinal, which is below that distance's count. The states at one
/// distance are numbered from 0 in a fixed order, by the blank's cell first.
pub(crate) fn boards_at(
    variant: &Variant,
    picks: &[(u32, u64)],
    context: &Context,
) -> Result<Vec<Board>> {
    let index = index_for(variant, context)?;
    let mut sweep = Sweep::new(&index, variant.metric, Keep::Newest, context)?;
    let mut in_order = room_for(picks.len())?;
    in_order.extend(picks.iter().zip(0usize..).map(|(&(distance, nth), at)| (distance, nth, at)));
    in_order.sort_unstable();
    let (mut boards, mut left) = (filled(picks.len(), || variant.goal)?, &in_order[..]);
    for layer in 0.. {
        if left.is_empty() || sweep.advance()? == 0 {
            break;
        }
        let mut passed = 0;
        for (found, mut states) in
            (0..variant.goal.cells().len()).flat_map(|cell| sweep.newest(cell))
        {
            let (mut next, mut board) = (passed, variant.goal);
            passed += found;
            while let [(distance, ordinal, at), rest @ ..] = left
                && (*distance == layer && *ordinal < passed)
            {
                // The same state may be picked twice.
                if let Some(state) =
                    ordinal.checked_sub(next).and_then(|skip| states.nth(skip as usize))
                {
                    (next, board) = (ordinal + 1, board_of(variant, &index, state));
                }
                (boards[*at], left) = (board, rest);
            }
        }
    }
    assert!(left.is_empty(), "an ordinal is below its distance's count");
    Ok(boards)
}

fn index_for(variant: &Variant, context: &Context) -> Result<Index> {
    let too_large =
        || Error::impossible(ErrorKind::TooLarge, "these rules have too many states for a table");
    let index = Index::new(rules_of(exact_table(variant).ok_or_else(too_large)?).1);
    context.ensure_memory(Sweep::memory(&index))?;
    Ok(index)
}

/// A board that is in this state, and can reach the whole goal if any such board can.
fn board_of(variant: &Variant, index: &Index, state: Position) -> Board {
    let (goal, labels, colours) = (&variant.goal, index.labels(state), index.colouring.cells());
    let mut unused = (1u128 << colours.len()) - 1 - (1 << goal.blank());
    let board = Board::from_fn(goal.shape(), |cell| {
        let fits = |&home: &usize| unused >> home & 1 == 1 && colours[home] + 1 == labels[cell];
        let home = (0..colours.len()).find(fits).unwrap_or(goal.blank());
        unused &= !(1 << home);
        goal.cells()[home]
    });
    let earlier_like = |cell: usize| {
        let like = (0..cell).find(|&other| labels[other] == labels[cell]);
        like.map(|other| (other, cell))
    };
    let mut tiles = board.cells().to_vec();
    if let Some((one, other)) =
        (0..tiles.len()).find_map(earlier_like).filter(|_| !board.can_reach(goal))
    {
        tiles.swap(one, other);
    }
    Board::from_fn(goal.shape(), |cell| tiles[cell])
}
