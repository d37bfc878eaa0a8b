//! Uniform boards at any distance, or at none.

use foldhash::HashMap;

use super::{Boards, Scramble, by_index, tabled};
use crate::analysis::draw::Draw;
use crate::analysis::room::{list_for, reserve_entries};
use crate::analysis::supply::ensure_enough;
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Variant};
use crate::runtime::error::Result;
use crate::solver::Tablebase;

pub(super) fn boards(tablebase: &Tablebase, scramble: &Scramble) -> Result<Boards> {
    let Scramble { count, seed, blank_home, unsolvable, .. } = *scramble;
    let (goal, context, mut draw) = (tablebase.goal(), tablebase.context(), Draw::new(seed));
    // The unsolvable boards are those that can reach the goal with two tiles swapped.
    let end = Board::from_fn(goal.shape(), |cell| match goal.cells()[cell] {
        tile @ (1 | 2) if unsolvable => 3 - tile,
        tile => tile,
    });
    let half = orders(goal.shape().cells() - usize::from(blank_home)) / 2.0;
    let (total, which) = match tablebase.variant() {
        _ if unsolvable && tablebase.is_solvable(&end)? => (0.0, "that these rules cannot solve"),
        _ if unsolvable => (half, "that cannot reach the goal"),
        None => (half - 1.0, "besides the goal"),
        Some(variant) => (half - solved_boards(variant, blank_home), "that are not solved"),
    };
    let total = total as u64;
    ensure_enough(count, total, which, blank_home)?;
    if tablebase.full_table().is_some() {
        let hash = PerfectHash::new(&end);
        let first = tabled::indexes(&hash, goal, blank_home).start;
        let skipped = hash.index(goal).unwrap_or(u64::MAX);
        let mut indexes = draw.distinct(count, total, context)?;
        for index in &mut indexes {
            *index += first + u64::from(first + *index >= skipped);
        }
        return Ok(by_index(hash, indexes));
    }
    let (mut boards, mut seen) = (list_for(count, context)?, HashMap::default());
    reserve_entries(&mut seen, count, context)?;
    let shuffles = draw.shuffles(end, blank_home).filter(|board| !tablebase.is_solved(board));
    for board in shuffles.filter(|board| seen.insert(*board, ()).is_none()).take(count as usize) {
        context.go_on()?;
        boards.push(board);
    }
    Ok(Box::new(boards.into_iter()))
}

/// Those that can reach the whole goal.
fn solved_boards(variant: &Variant, blank_home: bool) -> f64 {
    let ends = if blank_home { 1 } else { variant.colouring.ends().count() };
    let tiles: f64 = variant.colouring.tiles().into_iter().map(orders).product();
    let all = tiles * ends as f64;
    if variant.colouring.keeps_parity() { all } else { (all / 2.0).ceil() }
}

/// The factorial. It is exact for as many boards as any memory holds.
fn orders(things: usize) -> f64 {
    (1..=things).map(|nth| nth as f64).product()
}
