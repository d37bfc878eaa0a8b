//! What an answer is worth, and where it went wrong.

use std::fmt;

use super::replay::Replay;
use crate::input::answer::{Attempt, Step};
use crate::puzzle::{Board, Metric, Move, Moves, Notation, ParseError};

/// What an answer is worth. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// It solves the board in the fewest moves, or rightly calls it unsolvable.
    Optimal,
    /// It solves the board in more.
    Suboptimal,
    /// It is legal but ends elsewhere, or wrongly calls the board unsolvable.
    Incomplete,
    /// It leaves the board, names a tile that is not next to the blank, or shows two boards in a row
    /// that are not one move apart.
    Illegal,
    /// It offers moves for a board that has no solution.
    Unsolvable,
    /// It is not moves.
    Unreadable,
    /// It solves a board whose distance is out of reach, and no shorter solution was found.
    Solves,
    /// There is no answer: null, or empty text for a board that is not solved.
    Missing,
}

impl Verdict {
    /// Every verdict.
    pub const ALL: &[Self] = &[
        Self::Optimal,
        Self::Suboptimal,
        Self::Incomplete,
        Self::Illegal,
        Self::Unsolvable,
        Self::Unreadable,
        Self::Solves,
        Self::Missing,
    ];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Suboptimal => "suboptimal",
            Self::Incomplete => "incomplete",
            Self::Illegal => "illegal",
            Self::Unsolvable => "unsolvable",
            Self::Unreadable => "unreadable",
            Self::Solves => "solves",
            Self::Missing => "missing",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The grade of one answer. A figure that is out of reach, for want of time or of a table, is
/// `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The verdict.
    pub verdict: Verdict,
    /// The moves in the answer, unless it is unreadable or missing.
    pub length: Option<usize>,
    /// Why the answer is unreadable, if it is.
    pub unreadable: Option<ParseError>,
    /// The moves before the first illegal one, or all of them.
    pub legal_moves: usize,
    /// The board's distance, if it is solvable.
    pub distance: Option<u32>,
    /// The first move that is illegal, or leads no nearer the goal.
    pub first_mistake: Option<Mistake>,
    /// The distance after the last legal move, if the board is solvable and the answer readable.
    pub remaining: Option<u32>,
    /// For letters that do not solve the board, the notation under which they would.
    pub fitting_notation: Option<Notation>,
    /// Whether the board can reach the goal.
    pub solvable: bool,
    /// Whether the answer says that it cannot.
    pub claims_unsolvable: bool,
    /// No solution is shorter than this.
    pub lower_bound: Option<u32>,
    /// The legal moves, as the blank's steps.
    pub played: Moves,
    /// Which of them lead no nearer the goal, counted from 1.
    pub mistakes: Option<Vec<usize>>,
    /// Those mistakes that keep the distance, which none does under the standard rules.
    pub(crate) idle_moves: Vec<usize>,
    pub(crate) metric: Metric,
    /// The moves as they were read, legal or not.
    pub(crate) attempt: Option<Attempt>,
    /// The first move that cannot be made.
    pub(crate) illegal: Option<Step>,
    /// For moves that solve the board, the length of the best solution found.
    pub shortest_known: Option<u32>,
}

impl Grade {
    /// A grade with no distances yet.
    pub(super) fn new(
        verdict: Verdict,
        replay: &Replay,
        solvable: bool,
        attempt: Option<Attempt>,
    ) -> Self {
        Self {
            verdict,
            length: attempt.is_some().then_some(replay.length),
            attempt,
            unreadable: None,
            legal_moves: replay.legal,
            distance: None,
            first_mistake: None,
            remaining: None,
            fitting_notation: None,
            solvable,
            claims_unsolvable: false,
            lower_bound: None,
            played: replay.moves.clone(),
            mistakes: None,
            idle_moves: Vec::new(),
            metric: replay.metric,
            illegal: replay.illegal,
            shortest_known: None,
        }
    }

    /// Whether the answer has moves that solve the board, in the fewest or not.
    pub fn solved(&self) -> bool {
        let solves =
            matches!(self.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solves);
        solves && !self.claims_unsolvable
    }

    /// The notation that the moves were read in, if there are any.
    pub fn notation(&self) -> Option<Notation> {
        self.attempt.as_ref().map(|attempt| attempt.notation)
    }

    /// The answer as it was understood: moves in its [notation](Grade::notation), or `unsolvable`.
    /// A path of boards is given as the blank's moves, with `?` for a board that no move leads to.
    pub fn read(&self) -> Option<String> {
        let Some(attempt) = &self.attempt else {
            return self.claims_unsolvable.then(|| "unsolvable".into());
        };
        Some(attempt.written(&attempt.steps, attempt.notation == Notation::SlidySim))
    }

    /// The distance at the start, and after each legal move.
    pub fn distances(&self) -> Option<Vec<u32>> {
        let (mut distances, mistakes) = (vec![self.distance?], self.mistakes.as_ref()?);
        for number in 1..=self.legal_moves {
            let is_in = |numbers: &[usize]| i32::from(numbers.binary_search(&number).is_ok());
            let change = 2 * is_in(mistakes) - is_in(&self.idle_moves) - 1;
            distances.push(distances[number - 1].saturating_add_signed(change));
        }
        Some(distances)
    }
}

/// A wrong move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move it is, counted from 1.
    pub number: usize,
    /// The board that it was made on.
    pub board: Board,
    /// The way that it takes the blank, unless it is illegal.
    pub step: Option<Move>,
}

impl Mistake {
    /// The mistake that follows so many good moves.
    pub(super) fn after(good: usize, replay: &Replay) -> Self {
        let step = replay.moves.get(replay.steps_in(good)).copied();
        Self { number: good + 1, board: replay.board_after(good), step }
    }
}
