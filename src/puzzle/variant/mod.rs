//! Variants of the standard puzzle: the multi-tile metric, partial goals and identical tiles.
//!
//! A [`Metric`](super::Metric) says what a move is, and a [`Colouring`](super::Colouring) says which
//! boards are solved. [`Rules`] are what a user asks for, and with a goal they make a [`Variant`].

mod rules;
mod solved;
mod stages;
mod tiles;

pub use rules::Rules;
pub(crate) use solved::Variant;
pub use stages::Stages;
pub(crate) use tiles::Tiles;
pub use tiles::tiles_of_pieces;
