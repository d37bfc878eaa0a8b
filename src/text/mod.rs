//! Boards and solutions from text, and back.
//!
//! Text becomes boards in four stages, each of which keeps only what is still undecided:
//!
//! | Stage | Turns |
//! |---|---|
//! | [`token`] | characters into words, separators, brackets and [`label`]s |
//! | [`nest`] | those into [`row`]s, joining lines while a bracket is open |
//! | [`layout`] | rows into boards, by deciding where one ends |
//! | [`validate`] | one board's rows into a [`Board`](crate::Board), or the cause why not |
//!
//! [`reader`] drives them, and lets a line that is plainly one valid board take the short way
//! through [`clean`], and the lines like it through its [`mould`]. Solutions are written by
//! [`notation`] and read by [`attempt`].

mod attempt;
mod clean;
mod echo;
mod goal;
mod label;
mod layout;
mod mould;
mod names;
mod nest;
mod notation;
mod reader;
mod row;
mod token;
mod validate;

pub(crate) use attempt::{Attempt, Step, read_attempt};
#[doc(hidden)]
pub use echo::printable;
pub use goal::{Goal, Puzzle};
pub use notation::Notation;
#[doc(hidden)]
pub use reader::{BoardReader, Found};

/// Input as a message may show it: in quotes, shortened, and with control characters escaped.
fn quoted(text: &str) -> String {
    const SHOWN: usize = 24;
    let mut chars = text.chars();
    let shown: String = chars.by_ref().take(SHOWN).collect();
    let more = if chars.next().is_some() { "..." } else { "" };
    format!("{:?}", shown + more)
}
