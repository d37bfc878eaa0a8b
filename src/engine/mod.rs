//! The tables and the searches. They read no text, and `solver` decides which of them runs.

pub(crate) mod abstraction;
pub(crate) mod beam;
pub(crate) mod bfs;
pub(crate) mod full;
pub(crate) mod ida;
pub(crate) mod index;
pub(crate) mod pattern;
pub(crate) mod storage;
