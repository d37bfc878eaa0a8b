//! Exit statuses, and what goes wrong as the user is told it.

use tilebase::records::ReadError;
use tilebase::{Error, ParseError, Solution};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// A run exits with the highest that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Done = 0,
    /// A board is unsolvable, a solution is not optimal, or a heuristic fails its audit.
    No = 1,
    /// Bad usage or bad input.
    Invalid = 2,
    /// A table, the disk, memory or a time limit stood in the way.
    Blocked = 3,
}

/// Why a command, or one board of a batch, got no answer.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
    /// What a search had proved when it gave up.
    pub lower_bound: Option<u32>,
    /// The shortest solution that it had found.
    pub best: Option<Box<Solution>>,
    /// Whether it is likely to be the same for every board of a batch, and so is told only once.
    pub is_general: bool,
}

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self {
            status: Status::Invalid,
            message: message.into(),
            lower_bound: None,
            best: None,
            is_general: false,
        }
    }

    /// A record has no field of this name.
    pub fn missing_field(name: &str) -> Self {
        Self {
            is_general: true,
            ..Self::invalid(format!("there is no field or column named {name}"))
        }
    }

    /// A failure that is likely to be the same for every board.
    pub fn general(error: Error) -> Self {
        Self { is_general: true, ..error.into() }
    }

    pub fn blocked(message: impl Into<String>) -> Self {
        Self { status: Status::Blocked, is_general: true, ..Self::invalid(message) }
    }
}

/// Adds the flag or the command that helps.
impl From<Error> for Failure {
    fn from(mut error: Error) -> Self {
        // A record is named by its line.
        if let Error::GaveUp { index, .. } = &mut error {
            *index = None;
        }
        match error {
            Error::Impossible { .. } | Error::Invalid { .. } => Self::invalid(error.to_string()),
            Error::GaveUp { lower_bound, ref best, .. } => Self {
                lower_bound: Some(lower_bound),
                best: best.clone(),
                is_general: false,
                ..Self::blocked(format!(
                    "{error}; --timeout sets the limit, and query --approximate always gives a \
                     solution, which may not be the shortest"
                ))
            },
            Error::Missing { .. } | Error::Damaged { .. } => {
                Self::blocked(format!("{error}; without --no-build it would be built"))
            }
            _ => Self::blocked(error.to_string()),
        }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::invalid(error.to_string())
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        let tip = if error.repeats_a_tile() {
            "; for tiles that look the same, number each and give --alike"
        } else {
            ""
        };
        Self::invalid(format!("{error}{tip}"))
    }
}
