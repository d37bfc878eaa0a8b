//! All that a look-up or a search is told, besides the board.

use std::path::Path;
use std::sync::Arc;

use super::tiers::Tier;
use crate::engine::ida::Timeout;
use crate::engine::storage::Access;
use crate::puzzle::{Board, Order, Rules, Variant};
use crate::runtime::Context;

/// Where tables come from, and how long work is done.
#[derive(Clone)]
pub(crate) struct Settings {
    pub folder: Option<Arc<Path>>,
    pub may_build: bool,
    pub access: Access,
    pub context: Context,
}

impl Settings {
    /// The small tables are built whenever they are due, and no file ever holds one.
    pub(super) fn at(&self, tier: Tier) -> Self {
        match tier {
            Tier::Small => Self { folder: None, may_build: true, ..self.clone() },
            _ => self.clone(),
        }
    }
}

/// What is wanted, and within what limits.
#[derive(Clone)]
pub(crate) struct Question {
    pub goal: Board,
    pub rules: Rules,
    /// `None` if the rules change nothing.
    pub variant: Option<Arc<Variant>>,
    /// Never [`Order::ANY`].
    pub order: Order,
    /// Any optimal solution will do.
    pub takes_any: bool,
    pub timeout: Option<Timeout>,
    /// A search need look for no longer solution.
    pub most_moves: Option<u32>,
    pub settings: Settings,
}

impl Question {
    pub fn new(goal: Board, settings: Settings) -> Self {
        let (rules, variant, order, takes_any, timeout, most_moves) = Default::default();
        Self { goal, rules, variant, order, takes_any, timeout, most_moves, settings }
    }

    #[inline]
    pub fn context(&self) -> &Context {
        &self.settings.context
    }
}
