//! Results as pictures and in words, for any front end to show.
//!
//! Each picture is a self-contained SVG that follows the viewer's light or dark theme. The wording
//! and the look may change in any release.

mod animation;
mod audit;
mod blanks;
mod chart;
mod explain;
pub mod phrase;
mod plot;
mod svg;

pub use animation::solution;
pub use audit::{audit_diagnosis, audit_verdict, estimates};
pub use blanks::blank_means;
pub use chart::{distributions, histogram, histograms};
pub use explain::{may_not_be_shortest, wasted_moves, why_graded, why_illegal, why_unsolvable};
