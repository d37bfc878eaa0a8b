//! Uniform boards at given distances, under rules that have a table.
//!
//! The table's entries do not tell distances apart. So one sweep counts the states, their numbers
//! are drawn, and a second sweep finds them.

use std::ops::Range;

use super::Rung;
use crate::analysis::draw::Draw;
use crate::analysis::room::{list_for, reserve};
use crate::analysis::supply::Wanted;
use crate::engine::abstraction::{self, Census};
use crate::puzzle::{Board, Variant};
use crate::runtime::Context;
use crate::runtime::error::{Error, Result};
use crate::solver::Tablebase;

/// A distance, and the number of a state there.
type Pick = (u32, u64);

pub(super) struct CountedStates<'a> {
    variant: &'a Variant,
    context: &'a Context,
    /// By distance, the numbers of the states that have the blank where it is wanted.
    numbers: Vec<Range<u64>>,
}

impl<'a> CountedStates<'a> {
    /// `None` for the standard rules, and where the states are too many for a table or the budget.
    pub fn new(tablebase: &'a Tablebase, blank_home: bool) -> Result<Option<Self>> {
        let variant =
            tablebase.variant().filter(|variant| abstraction::exact_table(variant).is_some());
        let (Some(variant), context) = (variant, tablebase.context()) else { return Ok(None) };
        let (all, by_blank) = match abstraction::census(variant, context) {
            Err(Error::NoMemory { available: Some(bytes), .. })
                if context.memory_budget == Some(bytes) =>
            {
                return Ok(None);
            }
            census => census?,
        };
        let home = variant.goal.blank();
        let (cells, last) =
            if blank_home { (home..home + 1, &by_blank[home]) } else { (0..by_blank.len(), &all) };
        let before = |cell: usize, distance: usize| {
            by_blank[..cell].iter().filter_map(|Census { counts, .. }| counts.get(distance)).sum()
        };
        let numbers =
            (0..last.counts.len()).map(|at| before(cells.start, at)..before(cells.end, at));
        Ok(Some(Self { variant, context, numbers: numbers.collect() }))
    }

    pub fn boards(&self, wanted: &Wanted, mut draw: Draw) -> Result<Vec<Board>> {
        let mut boards =
            abstraction::boards_at(self.variant, &self.picks(wanted, &mut draw)?, self.context)?;
        boards.iter_mut().for_each(|board| *board = draw.alike(self.variant, board));
        Ok(boards)
    }

    /// The boards of `each` distance that has any, from one sweep for them all.
    pub fn rungs(&self, each: impl Iterator<Item = (u32, Wanted, Draw)>) -> Result<Vec<Rung>> {
        let (mut all, mut rungs) = (Vec::new(), Vec::new());
        for (distance, wanted, mut draw) in each {
            if distance as usize >= self.numbers.len() && !rungs.is_empty() {
                break;
            }
            let picks = self.picks(&wanted, &mut draw)?;
            reserve(&mut all, picks.len() as u64, self.context)?;
            rungs.extend((!picks.is_empty()).then_some((distance, picks.len(), draw)));
            all.extend(picks);
        }
        let mut all = abstraction::boards_at(self.variant, &all, self.context)?.into_iter();
        let rung = |(distance, count, mut draw): (u32, usize, Draw)| {
            let mut boards = list_for(count as u64, self.context)?;
            boards.extend(all.by_ref().take(count).map(|board| draw.alike(self.variant, &board)));
            Ok(Rung { distance, boards, is_uniform: true })
        };
        rungs.into_iter().map(rung).collect()
    }

    fn picks(&self, wanted: &Wanted, draw: &mut Draw) -> Result<Vec<Pick>> {
        wanted.ensure_possible(self.numbers.len() as u32 - 1)?;
        let layers = Vec::from_iter((0..).zip(&self.numbers).filter(|&(at, _)| wanted.has(at)));
        let total = layers.iter().map(|(_, numbers)| numbers.end - numbers.start).sum();
        let drawn = draw.distinct(wanted.count_from(total)?, total, self.context)?;
        let mut picks = list_for(drawn.len() as u64, self.context)?;
        picks.extend(drawn.into_iter().filter_map(|mut number| {
            layers.iter().find_map(|&(distance, numbers)| {
                let ordinal = numbers.start + number;
                number = ordinal.saturating_sub(numbers.end);
                numbers.contains(&ordinal).then_some((distance, ordinal))
            })
        }));
        Ok(picks)
    }
}
