//! The boards that cannot reach their goal, and what to try for them.

use tilebase::render::{self, phrase};
use tilebase::{Board, NamedGoal, Puzzle};

#[derive(Default)]
pub struct Unsolvable {
    pub count: u64,
    /// The latest board's goal.
    goal: Option<Board>,
    /// A goal that all of them can reach.
    reachable: Option<NamedGoal>,
}

impl Unsolvable {
    pub fn add(&mut self, Puzzle { board, goal }: &Puzzle) {
        // The boards that cannot reach one goal can all reach the same others.
        match self.goal == Some(*goal) {
            true => self.count += 1,
            false => self.merge(&Self {
                count: 1,
                goal: Some(*goal),
                reachable: NamedGoal::reachable_from(board),
            }),
        }
    }

    pub fn merge(&mut self, later: &Self) {
        if later.count > 0 {
            self.reachable =
                later.reachable.filter(|_| self.count == 0 || later.reachable == self.reachable);
            (self.count, self.goal) = (self.count + later.count, later.goal);
        }
    }

    /// How many there are, and a named goal that they can reach, if there is one.
    pub fn notice(&self) -> Option<String> {
        let (boards, name) = (phrase::count(self.count, "board"), self.reachable?);
        Some(format!(
            "{boards} cannot reach the goal, but can reach the one that --goal {name} sets"
        ))
    }
}

/// Why one board is unsolvable, and the options that would help.
pub fn advice(Puzzle { board, goal }: &Puzzle) -> String {
    let other_goal =
        NamedGoal::reachable_from(board).map(|name| format!(" For that, give --goal {name}."));
    let pieces = match board.may_be_pieces(goal) {
        true => {
            " If these are a picture's pieces, counted from 0 with the highest as the blank, give --pieces."
        }
        false => "",
    };
    let (why, other_goal) = (render::why_unsolvable(board), other_goal.unwrap_or_default());
    format!("{why}{other_goal} If two tiles look the same, name them with --alike.{pieces}")
}
