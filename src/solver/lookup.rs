//! Answers from a table of every board, with no search.

use std::sync::Arc;

use super::Tablebase;
use super::handle::{Handle, TableFile};
use super::question::Question;
use crate::engine::abstraction::ColourTable;
use crate::engine::full::FullTable;
use crate::engine::index::PerfectHash;
use crate::puzzle::{Board, Moves, Variant};
use crate::runtime::{Error, ErrorKind, Result};

/// Each board that it is asked about can be solved.
pub(super) enum Lookup {
    Full(PerfectHash, Arc<Handle<FullTable>>),
    Colours(Arc<Variant>, Arc<Handle<ColourTable>>),
}

impl Lookup {
    #[inline]
    pub fn file(&self) -> &dyn TableFile {
        match self {
            Self::Full(_, table) => &**table,
            Self::Colours(_, table) => &**table,
        }
    }

    pub fn solve(&self, question: &Question, board: &Board) -> Result<Moves> {
        let Question { settings, order, .. } = question;
        match self {
            Self::Full(hash, table) => table.with(settings, |it| it.solve(hash, board, *order)),
            Self::Colours(variant, table) => {
                table.with(settings, |it| it.solve(variant, board, *order))
            }
        }
    }

    pub fn distance(&self, Question { settings, .. }: &Question, board: &Board) -> Result<u32> {
        match self {
            Self::Full(hash, table) => table.with(settings, |it| Ok(it.look_up(hash, board)?.0)),
            Self::Colours(variant, table) => table.with(settings, |it| it.distance(variant, board)),
        }
    }

    /// The moves that lead nearer, in order.
    pub fn hints(&self, question: &Question, board: &Board) -> Result<Vec<Moves>> {
        let Question { settings, order, .. } = question;
        match self {
            Self::Full(hash, table) => {
                let steps = table.with(settings, |it| it.nearer_moves(hash, board, *order))?;
                Ok(steps.chunks(1).map(Moves::from).collect())
            }
            Self::Colours(variant, table) => {
                table.with(settings, |it| it.first_moves(variant, board, *order))
            }
        }
    }

    pub fn count_solutions(&self, question: &Question, board: &Board) -> Result<u64> {
        let settings = &question.settings;
        match self {
            Self::Full(hash, table) => table.with(settings, |it| it.count_solutions(hash, board)),
            Self::Colours(variant, table) => {
                table.with(settings, |it| it.count_solutions(variant, board))
            }
        }
    }
}

impl Tablebase {
    /// The table of every board, if the rules are standard and the shape has one.
    pub(crate) fn full_table(&self) -> Option<(&PerfectHash, &Handle<FullTable>)> {
        match self.tables.lookup.as_ref()? {
            Lookup::Full(hash, table) => Some((hash, table)),
            Lookup::Colours(..) => None,
        }
    }

    /// [`Tablebase::full_table`], for a `purpose` that cannot do without.
    pub(crate) fn full(&self, purpose: &str) -> Result<(&PerfectHash, &Handle<FullTable>)> {
        self.ensure_standard(purpose)?;
        self.full_table().ok_or_else(|| {
            let message = format!(
                "{} has too many boards to {purpose}: that needs a full table, and those go up to \
                 12 cells (3x4 or 2x6)",
                self.goal().shape()
            );
            Error::impossible(ErrorKind::TooLarge, message)
        })
    }
}
