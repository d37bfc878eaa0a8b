//! Grading someone's moves for a board.
//!
//! The [`replay`] alone tells most verdicts, so they never wait for a search. Only moves that solve
//! the board need its distance. The other figures are filled in as far as [`measure`] can reach.

mod apply;
mod grade;
mod measure;
mod replay;

use std::time::Duration;

pub use grade::{Grade, Mistake, Verdict};
use measure::{Measurer, Reach};
pub(crate) use replay::Replay;

use crate::engine::beam::Effort;
use crate::input::answer::{Attempt, Step, read_attempt};
use crate::puzzle::{Board, Move, Notation};
use crate::runtime::error::Result;
use crate::solver::{MAX_TABLE_CELLS, Tablebase};

/// A search with no table that is so many moves short of a known solution would take years.
const HOPELESS_GAP: u32 = 40;

impl Tablebase {
    /// Grades an answer: letters, words, runs, arrows, tile numbers, a path of boards, or a claim that
    /// the board is unsolvable. `notation` says whose way a direction names.
    ///
    /// ```
    /// use tilebase::{Notation, Solver, Verdict};
    ///
    /// let tablebase = Solver::in_memory().goal(&"123456780".parse()?);
    /// let grade = tablebase.check(&"123456078".parse()?, "R U D R", Notation::Blank)?;
    /// assert_eq!(grade.verdict, Verdict::Suboptimal);
    /// assert_eq!(grade.first_mistake.unwrap().number, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A table is damaged, or is missing and the moves solve the board. An answer that cannot be read is a
    /// verdict, not an error, and so is running out of time.
    pub fn check(&self, board: &Board, answer: &str, notation: Notation) -> Result<Grade> {
        let (steps, cause, claims_unsolvable) = match read_attempt(answer, notation, Some(board)) {
            Ok(Attempt::Steps(steps)) => (Some(steps), None, false),
            Ok(Attempt::Unsolvable) => (Some(Vec::new()), None, true),
            Err(cause) => (None, Some(cause), false),
        };
        let mut grade = self.grade_steps(board, steps.as_deref(), claims_unsolvable)?;
        grade.unreadable = cause;
        if grade.length > Some(0) && !grade.verdict.solves() {
            grade.fitting_notation = self.other_fitting_notation(board, answer, notation);
        }
        Ok(grade)
    }

    /// [`Tablebase::check`], for moves that need no reading.
    pub fn grade(&self, board: &Board, moves: &[Move]) -> Result<Grade> {
        let steps: Vec<Step> = moves.iter().copied().map(Step::Blank).collect();
        self.grade_steps(board, Some(&steps), false)
    }

    /// The grade of a board that was set and has no answer, with its distance if that is in reach.
    ///
    /// # Errors
    /// A table is damaged.
    #[doc(hidden)]
    pub fn grade_missing(&self, board: &Board) -> Result<Grade> {
        Ok(Grade { verdict: Verdict::Missing, ..self.grade_steps(board, None, false)? })
    }

    /// `steps` is `None` for an answer that could not be read.
    fn grade_steps(
        &self,
        board: &Board,
        steps: Option<&[Step]>,
        claims_unsolvable: bool,
    ) -> Result<Grade> {
        let replay = Replay::new(self.metric(), board, steps.unwrap_or_default());
        let (solvable, length) = (self.is_solvable(board)?, steps.map(|_| replay.length));
        let verdict = match length {
            None => Verdict::Unreadable,
            Some(0) if !solvable => Verdict::Optimal,
            Some(_) if !solvable => Verdict::Unsolvable,
            Some(_) if replay.illegal.is_some() => Verdict::Illegal,
            Some(_) if claims_unsolvable || !self.is_solved(&replay.end) => Verdict::Incomplete,
            Some(_) => Verdict::Solves,
        };
        let mut grade = Grade::new(verdict, length, &replay, solvable);
        grade.claims_unsolvable = claims_unsolvable;
        if verdict == Verdict::Solves {
            self.weigh_solution(&replay, &mut grade)?;
        } else if solvable {
            let measurer = Measurer::new(self, Some(spare_time(board)), &replay);
            grade.record(measurer.if_cheap(board)?);
            if length.is_some() {
                measurer.find_mistakes(&mut grade)?;
            }
        }
        // An illegal move is the first mistake only if those before it are known to be none.
        let is_blameless = replay.moves.is_empty() || !solvable || grade.mistakes == Some(vec![]);
        if is_blameless && grade.illegal.is_some() {
            grade.first_mistake = Some(replay.mistake_after(replay.legal));
        }
        Ok(grade)
    }

    /// Tells a solution's verdict by the distance or, failing that, by finding a shorter one.
    fn weigh_solution(&self, replay: &Replay, grade: &mut Grade) -> Result<()> {
        let (board, length) = (&replay.start, replay.legal as u32);
        let shortest_found = || -> Result<u32> {
            let found = self.short_solution(board, Effort::default(), self.context())?;
            Ok(self.metric().length(&found).min(replay.length_without_loops() as u32))
        };
        let (mut reach, mut shortest) = (None, None);
        if board.shape().cells() > MAX_TABLE_CELLS {
            let glance = Measurer::new(self, Some(spare_time(board)), replay);
            if let Reach::AtLeast(bound) = glance.given_solution(board, length)? {
                let found = *shortest.insert(shortest_found()?);
                reach = (found > bound + HOPELESS_GAP).then_some(Reach::AtLeast(bound));
            }
        }
        let measurer = Measurer::new(self, None, replay);
        let upper = shortest.unwrap_or(length);
        grade.record(reach.map_or_else(|| measurer.given_solution(board, upper), Ok)?);
        let best = grade.distance.or(shortest).map_or_else(shortest_found, Ok)?;
        (grade.shortest_known, grade.remaining) = (Some(best), Some(0));
        if best < length {
            grade.verdict = Verdict::Suboptimal;
        } else if grade.lower_bound == Some(length) {
            (grade.verdict, grade.distance) = (Verdict::Optimal, Some(length));
        }
        measurer.find_mistakes(grade)
    }

    fn other_fitting_notation(
        &self,
        board: &Board,
        answer: &str,
        tried: Notation,
    ) -> Option<Notation> {
        let other = match tried {
            Notation::Tile | Notation::SlidySim => Notation::Blank,
            Notation::Blank | Notation::Number => Notation::Tile,
        };
        let Ok(Attempt::Steps(steps)) = read_attempt(answer, other, None) else {
            return None;
        };
        let replay = Replay::new(self.metric(), board, &steps);
        (replay.illegal.is_none() && self.is_solved(&replay.end)).then_some(other)
    }
}

/// The searching that figures are worth when the verdict does not need them. It is enough for any
/// 15-puzzle.
fn spare_time(board: &Board) -> Duration {
    Duration::from_millis(if board.shape().cells() <= 16 { 5000 } else { 250 })
}
