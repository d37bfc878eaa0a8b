//! What knowing every distance makes possible: statistics, scrambles, estimates, audits and
//! export.
//!
//! Each file adds its methods to [`Tablebase`](crate::Tablebase).

mod audit;
mod auditor;
mod draw;
mod estimate;
mod expansions;
mod export;
mod heuristic;
mod partition;
mod room;
mod scramble;
mod stats;
mod supply;
mod tally;
mod textbook;

pub use audit::{Audit, Estimated, Estimates};
pub use auditor::Auditor;
pub use expansions::Expansions;
pub use export::{Entry, Page};
pub use heuristic::Heuristic;
pub use partition::Partition;
pub use scramble::{Rung, Scramble, Scrambled};
pub(crate) use stats::Scope;
pub use stats::Stats;
pub use tally::Tally;
pub use textbook::IdaRun;
