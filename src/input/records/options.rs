//! What the user says about the input.

use std::str::FromStr;

use crate::input::board::Goal;
use crate::puzzle::echo::quoted;
use crate::puzzle::{ParseError, Shape};

/// How a [`Reader`](super::Reader) reads. Start from the default, and set what differs.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The shape that every board must have.
    pub size: Option<Shape>,
    /// The goal of the boards for which the input gives none.
    pub goal: Goal,
    /// Boards come as start, goal, start, goal.
    pub pairs: bool,
    /// What is wanted beside each board, its goal and its id.
    pub extra: ExtraFields,
    /// The fields whose columns are not to be found by their names.
    pub columns: Vec<FieldColumn>,
    /// The run's rules in words, if it has any. A record that says others gets a notice.
    #[doc(hidden)]
    pub rules: String,
}

impl Options {
    /// The shape that boards are expected to have.
    #[inline]
    pub(super) fn shape(&self) -> Option<Shape> {
        self.size.or(self.goal.shape())
    }
}

/// The further [`Fields`](super::Fields) that are wanted from each record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExtraFields {
    /// Nothing further.
    #[default]
    None,
    /// `moves` and `notation`.
    Moves,
    /// `estimate`.
    Estimate,
}

/// The column or key that holds a field.
///
/// It parses from `NAME=COLUMN`, where the name is `board`, `goal`, `id`, `moves`, `estimate` or
/// `notation`. A board or a goal may have a cell in each of the columns `FIRST..LAST`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldColumn {
    pub(super) field: Field,
    pub(super) column: String,
}

impl FromStr for FieldColumn {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let Some((name, column)) = text.split_once('=') else {
            return Err(ParseError::new("write NAME=COLUMN, such as board=question"));
        };
        match Field::named(name.trim()) {
            None | Some(Field::Start | Field::Size | Field::Rows | Field::Cols | Field::Rules) => {
                let known = "board, goal, id, moves, estimate or notation";
                Err(ParseError::new(format!("{} is not a field: use {known}", quoted(name))))
            }
            Some(field) => Ok(Self { field, column: column.trim().to_owned() }),
        }
    }
}

/// Something that a record may hold under its own name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Board,
    /// The board, where there is no `board`.
    Start,
    Goal,
    Id,
    Moves,
    Notation,
    Estimate,
    Size,
    Rows,
    Cols,
    Rules,
}

impl Field {
    pub(super) const NAMES: [(Self, &str); 11] = [
        (Self::Board, "board"),
        (Self::Start, "start"),
        (Self::Goal, "goal"),
        (Self::Id, "id"),
        (Self::Moves, "moves"),
        (Self::Notation, "notation"),
        (Self::Estimate, "estimate"),
        (Self::Size, "size"),
        (Self::Rows, "rows"),
        (Self::Cols, "cols"),
        (Self::Rules, "rules"),
    ];

    /// The field with this name, in any letter case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let mut fields = Self::NAMES.into_iter();
        fields.find_map(|(field, known)| known.eq_ignore_ascii_case(name).then_some(field))
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub(super) fn is_wanted(self, extra: ExtraFields) -> bool {
        match self {
            Self::Moves | Self::Notation => extra == ExtraFields::Moves,
            Self::Estimate => extra == ExtraFields::Estimate,
            _ => true,
        }
    }
}
