//! Why a question went unanswered.

use std::io;
use std::path::{Path, PathBuf};

use crate::puzzle::{ParseError, Shape, Solution};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question went unanswered. An unsolvable board is an answer, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request cannot be met at all. The text says what is possible, and the kind why not.
    #[error("{0}")]
    #[non_exhaustive]
    Impossible(String, ErrorKind),

    /// Text or numbers are not a valid board, goal or list of moves.
    #[error("{}{cause}", at(*index))]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        cause: ParseError,
        /// In a batch, which board it is, counted from 0.
        index: Option<usize>,
    },

    /// A table is not there, and building is turned off.
    #[error("{}: the table is missing", path.display())]
    #[non_exhaustive]
    Missing {
        /// Where the table should be.
        path: PathBuf,
    },

    /// A file is not the table that it should be.
    #[error("{}: the table is damaged: {cause}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The table's file.
        path: PathBuf,
        /// The first fault found.
        cause: String,
    },

    /// The system refused to read or write a table.
    #[error("{}: cannot {action}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What was tried.
        action: &'static str,
        /// The system's answer.
        cause: io::Error,
    },

    /// A table, or a set of tables, does not fit on its disk.
    #[error(
        "{}: this needs {} of disk space, and {} is free or allowed",
        path.display(), rounded(*needed, f64::ceil), rounded(*available, f64::floor)
    )]
    #[non_exhaustive]
    NoDiskSpace {
        /// Where the table would be.
        path: PathBuf,
        /// The table's bytes.
        needed: u64,
        /// The disk's free bytes.
        available: u64,
    },

    /// The work does not fit in memory.
    #[error("this needs {} of memory, and {}", rounded(*needed, f64::ceil), match available {
        Some(bytes) => format!("{} is available", rounded(*bytes, f64::floor)),
        None => "the system refused it".to_owned(),
    })]
    #[non_exhaustive]
    NoMemory {
        /// The bytes asked for.
        needed: u64,
        /// The bytes that are free, where the system tells.
        available: Option<u64>,
    },

    /// A search ran out of time.
    #[error(
        "{}gave up at the time limit: any solution has at least {lower_bound} moves{}",
        at(*index),
        best.as_ref().map_or(String::new(), |best| format!(", and the best one found has {}", best.length()))
    )]
    #[non_exhaustive]
    GaveUp {
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The shortest solution that was found, which is not proved to be the shortest there is.
        /// [`solve`](crate::Tablebase::solve), [`distance`](crate::Tablebase::distance) and their
        /// batches give one.
        best: Option<Box<Solution>>,
        /// In a batch, which board it is, counted from 0.
        index: Option<usize>,
    },

    /// A search for boards at a distance ran out of time or of attempts.
    #[error("gave up after finding {found} of {wanted} boards; try a smaller distance or count")]
    #[non_exhaustive]
    TooFewFound {
        /// The boards found.
        found: u64,
        /// The boards asked for.
        wanted: u64,
    },

    /// The event callback or a [`Cancel`](crate::Cancel) asked to stop.
    #[error("cancelled")]
    Cancelled,
}

/// What sort of [`Error`] one is, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, goal, list of moves or estimate is not valid.
    Invalid,
    /// A board's shape is not its goal's.
    WrongShape,
    /// The shape has too many cells for what is asked.
    TooLarge,
    /// Fewer boards exist than are asked for.
    TooFewBoards,
    /// Tables are to be stored, and the solver has no folder.
    NoFolder,
    /// A table is missing or damaged, or the disk has refused it.
    Table,
    /// The work does not fit in memory.
    NoMemory,
    /// A search ran out of time or of attempts.
    GaveUp,
    /// The caller asked to stop.
    Cancelled,
}

impl From<ParseError> for Error {
    fn from(cause: ParseError) -> Self {
        Self::Invalid { cause, index: None }
    }
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Impossible(_, kind) => *kind,
            Self::Invalid { .. } => ErrorKind::Invalid,
            Self::Missing { .. }
            | Self::Damaged { .. }
            | Self::Io { .. }
            | Self::NoDiskSpace { .. } => ErrorKind::Table,
            Self::NoMemory { .. } => ErrorKind::NoMemory,
            Self::GaveUp { .. } | Self::TooFewFound { .. } => ErrorKind::GaveUp,
            Self::Cancelled => ErrorKind::Cancelled,
        }
    }

    pub(crate) fn impossible(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::Impossible(message.into(), kind)
    }

    pub(crate) fn gave_up(lower_bound: u32) -> Self {
        Self::GaveUp { lower_bound, best: None, index: None }
    }

    /// The same error, about the board with this index in a batch.
    pub(crate) fn at_index(mut self, at: usize) -> Self {
        if let Self::GaveUp { index, .. } | Self::Invalid { index, .. } = &mut self {
            *index = Some(at);
        }
        self
    }

    #[inline]
    pub(crate) fn ensure_same_shape(board: Shape, goal: Shape) -> Result<()> {
        let message = || format!("the board is {board}, but the goal is {goal}");
        (board == goal)
            .then_some(())
            .ok_or_else(|| Self::impossible(ErrorKind::WrongShape, message()))
    }

    pub(crate) fn damaged(path: &Path, cause: impl Into<String>) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.into() }
    }

    /// For `map_err`: names the file and what was tried on it.
    pub(crate) fn io(path: &Path, action: &'static str) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.to_owned(), action, cause }
    }
}

fn at(index: Option<usize>) -> String {
    index.map_or(String::new(), |index| format!("the board at index {index}: "))
}

pub(crate) fn size(bytes: u64) -> String {
    rounded(bytes, if bytes < 1_000_000 { f64::ceil } else { f64::round })
}

/// What is needed is rounded up and what there is down, so that the two never look the same.
fn rounded(bytes: u64, round: fn(f64) -> f64) -> String {
    match bytes {
        0..1_000_000 => format!("{} kB", round(bytes as f64 / 1e3)),
        1_000_000..1_000_000_000 => format!("{} MB", round(bytes as f64 / 1e6)),
        _ => format!("{:.1} GB", round(bytes as f64 / 1e8) / 10.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_need_never_reads_as_what_there_is() {
        let error = Error::NoMemory { needed: 40_200_000, available: Some(40_100_000) };
        assert_eq!(error.to_string(), "this needs 41 MB of memory, and 40 MB is available");
    }
}
