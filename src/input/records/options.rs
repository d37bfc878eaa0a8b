//! What the user says about the input.

use std::str::FromStr;

use crate::input::board::Goal;
use crate::input::board::label::is_in;
use crate::puzzle::echo::quoted;
use crate::puzzle::{ParseError, Rules, Shape};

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
    /// The rules of the run. A record that says others is an error.
    pub rules: Rules,
    /// The `goal` was asked for, and is not merely the default. Otherwise a comment or a second
    /// column that may give another goal is an error.
    pub is_goal_chosen: bool,
    /// Boards and goals are [a picture's pieces](crate::Board::renumber_pieces).
    pub pieces: bool,
    /// The columns whose values are passed through, as [`Fields::kept`](super::Fields::kept).
    pub kept: Vec<String>,
    /// A batch may end in a [run](super::Batch::run) of boards that have no records.
    pub runs: bool,
}

impl Options {
    /// The shape that boards are expected to have.
    #[inline]
    pub(super) fn shape(&self) -> Option<Shape> {
        self.size.or(self.goal.shape())
    }

    pub(super) fn names_a_column(&self) -> bool {
        self.columns.iter().any(|chosen| !chosen.column.is_empty())
    }

    pub(super) fn has_goal(&self) -> bool {
        self.is_goal_chosen || self.goal != Goal::default()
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
    /// The same, for boards that are known already. A record needs no board, and a source that is
    /// neither CSV nor JSON has an answer on each line.
    Answers,
    /// `estimate`.
    Estimate,
}

/// The column or key that holds a field.
///
/// It parses from `NAME=COLUMN`, where the name is `board`, `goal`, `id`, `moves`, `estimate` or
/// `notation`, or that of a setting such as `size`. A board or a goal may have a cell in each of the
/// columns `FIRST..LAST`. `NAME=` says that no column holds that field.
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
            None | Some(Field::Start) => {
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
    Solvable,
    Size,
    Rows,
    Cols,
    Blank,
    Rules,
    Metric,
    Only,
    Alike,
}

impl Field {
    /// Each field's name, and then its other names.
    pub(super) const NAMES: [(Self, &str); 16] = [
        (Self::Board, "board"),
        (Self::Start, "start"),
        (Self::Goal, "goal"),
        (Self::Id, "id"),
        (Self::Moves, "moves"),
        (Self::Notation, "notation"),
        (Self::Estimate, "estimate"),
        (Self::Solvable, "solvable"),
        (Self::Size, "size shape dims dimensions board_size grid_size puzzle_size"),
        (Self::Rows, "rows height nrows n_rows num_rows"),
        (Self::Cols, "cols columns width ncols n_cols num_cols"),
        (Self::Blank, "blank blank_tile blank_value empty empty_tile"),
        (Self::Rules, "rules"),
        (Self::Metric, "metric"),
        (Self::Only, "only"),
        (Self::Alike, "alike"),
    ];

    /// The field with this name, in any letter case.
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMES.into_iter().find_map(|(field, names)| is_in(names, name).then_some(field))
    }

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize].1.split(' ').next().unwrap_or_default()
    }

    /// Whether it says how to read the board.
    pub(super) fn is_setting(self) -> bool {
        self as usize >= Self::Size as usize
    }

    pub(super) fn is_wanted(self, extra: ExtraFields) -> bool {
        match self {
            Self::Moves | Self::Notation | Self::Solvable => {
                matches!(extra, ExtraFields::Moves | ExtraFields::Answers)
            }
            Self::Estimate => extra == ExtraFields::Estimate,
            _ => true,
        }
    }
}
