//! Boards so near the goal that they can all be listed, and drawn from the list.

use foldhash::HashMap;

use crate::analysis::draw::Draw;
use crate::analysis::room::{list_for, reserve, reserve_entries};
use crate::analysis::supply::Wanted;
use crate::puzzle::{Board, Order};
use crate::runtime::error::Result;
use crate::solver::Tablebase;

/// A uniform draw, or `None` if there are too many boards to list.
pub(super) fn boards_at(
    tablebase: &Tablebase,
    wanted: &Wanted,
    draw: &mut Draw,
) -> Result<Option<Vec<Board>>> {
    let (goal, context) = (tablebase.goal(), tablebase.context());
    // Past this many boards, the layers are so much larger than the count that repeats are rare.
    let limit = wanted.count.saturating_mul(8 * wanted.rarity(goal)).clamp(50_000, 2_000_000);
    let Some(listed) = list(tablebase, wanted, limit as usize)? else { return Ok(None) };
    let total = listed.len() as u64;
    let drawn = draw.distinct(wanted.count_from(total)?, total, context)?;
    let mut boards = list_for(drawn.len() as u64, context)?;
    let boards_drawn = drawn.into_iter().map(|at| listed[at as usize]);
    boards.extend(
        boards_drawn
            .map(|board| tablebase.variant().map_or(board, |variant| draw.alike(variant, &board))),
    );
    Ok(Some(boards))
}

/// Every `wanted` board, unless that means passing more than `limit` boards.
fn list(tablebase: &Tablebase, wanted: &Wanted, limit: usize) -> Result<Option<Vec<Board>>> {
    let (goal, context) = (tablebase.goal(), tablebase.context());
    let onward = |board: &Board| tablebase.metric().moves_from(board, Order::default());
    // Boards that differ only in alike or unlisted tiles are listed once.
    let state = |board: &Board| {
        (
            tablebase.variant().map_or_else(|| board.homes(goal), |variant| variant.colours(board)),
            board.blank(),
        )
    };
    let mut layer =
        tablebase.variant().map_or_else(|| vec![*goal], |variant| variant.ends().collect());
    let mut seen = HashMap::from_iter(layer.iter().map(|end| (state(end), ())));
    let mut boards = Vec::new();
    for distance in 0.. {
        if wanted.has(distance) {
            reserve(&mut boards, layer.len() as u64, context)?;
            boards.extend(layer.iter().filter(|board| wanted.allows_blank(board.blank(), goal)));
        }
        if layer.is_empty() || distance == wanted.farthest() {
            break;
        }
        context.go_on()?;
        let parents = std::mem::take(&mut layer);
        for (_, next) in parents.iter().flat_map(onward) {
            reserve_entries(&mut seen, 1, context)?;
            reserve(&mut layer, 1, context)?;
            layer.extend(seen.insert(state(&next), ()).is_none().then_some(next));
            if seen.len() > limit {
                return Ok(None);
            }
        }
    }
    Ok(Some(boards))
}
