//! What knowing every distance makes possible: statistics, scrambles, audits and export.
//!
//! Each file adds its methods to [`Tablebase`](crate::Tablebase).

mod audit;
mod climb;
mod draw;
mod export;
mod heuristic;
mod scramble;
mod stats;
mod supply;

pub use audit::{Audit, Auditor, Estimated};
pub use export::{Entry, Page};
pub use heuristic::Heuristic;
pub use stats::Stats;
