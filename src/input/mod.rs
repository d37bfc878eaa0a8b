//! What people and programs write: one [`board`] or goal, one [`answer`], or a file of `records`.

pub(crate) mod answer;
pub(crate) mod board;
#[cfg(feature = "records")]
pub mod records;
