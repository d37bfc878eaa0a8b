//! The values of the options that concern input, with messages that fit a shell.

use std::path::Path;
use std::str::FromStr;

use tilebase::{Board, Goal, Moves, Shape};

use super::arguments::has_extension;
use crate::failure::{Failure, Result};

/// What `--goal` takes: a name, or a board in any form.
#[derive(Clone, Debug, Default)]
pub struct GoalSpec(pub Goal);

impl FromStr for GoalSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error| {
            // The shell has split the goal at its first space.
            match text.len() <= 3 && text.contains(char::is_numeric) {
                true => "this is too short for a board: put quotes round the goal".into(),
                false => error.to_string(),
            }
        })
    }
}

impl GoalSpec {
    /// As [`Goal::resolve`], with the size called by its flag.
    pub fn resolve(&self, size: Option<Shape>) -> Result<Board> {
        let goal = self.0.resolve(size);
        goal.map_err(|error| Failure::invalid(error.to_string().replace("the size", "--size")))
    }
}

/// The value of `--moves`, unless it is a file's name, which would be graded as an answer.
pub fn moves_argument(text: &str) -> Result<String, &'static str> {
    let is_name = || match Path::new(text).is_file() {
        // Tile numbers and `unsolvable` are answers too.
        true => text.contains(char::is_alphabetic) && text != "unsolvable",
        false => has_extension(text) && !text.contains([' ', '\n']),
    };
    if text.parse::<Moves>().is_err() && is_name() {
        return Err("this takes the moves themselves: a file needs the columns board and moves");
    }
    Ok(text.to_owned())
}
