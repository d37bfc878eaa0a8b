//! What knowing every distance makes possible: statistics, scrambles, audits and export.
//!
//! Each file adds its methods to [`Tablebase`](crate::Tablebase).

mod audit;
mod auditor;
mod climb;
mod draw;
mod export;
mod heuristic;
mod scramble;
mod stats;
mod supply;
mod tally;

pub use audit::{Audit, Estimated, Estimates};
pub use auditor::Auditor;
pub use export::{Entry, Page};
pub use heuristic::Heuristic;
pub(crate) use stats::Scope;
pub use stats::Stats;
pub use tally::Tally;
