//! Variants: the multi-tile metric, partial goals and identical tiles.
//!
//! They are one idea. A [`Metric`](crate::Metric) says what a move is, and a
//! [`Colouring`](crate::puzzle::Colouring) says which boards are solved. [`Rules`] are what a user
//! asks for, and with a goal they make a [`Variant`].

#[cfg(test)]
mod fixtures;
mod search;
mod table;

pub(crate) use search::{search, small_tables, stored_tables};
pub(crate) use table::{Census, ColourTable, boards_at, build_cost, census, exact_table};
