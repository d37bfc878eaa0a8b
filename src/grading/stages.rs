//! A solve, graded stage by stage.

use std::time::Duration;

use super::grade::Grade;
use super::replay::Replay;
use crate::input::answer::{Attempt, Step};
use crate::puzzle::{Board, Moves, Stages};
use crate::runtime::error::Result;
use crate::solver::{MAX_TABLE_CELLS, Stage, Tablebase};

impl Tablebase {
    /// Splits the legal moves of an answer, which got this `grade` for the `board`, into its stages.
    /// Each is graded against the fewest moves for that stage, from the board at its start.
    ///
    /// A stage ends with the first move after which its tiles and all earlier ones are home. If the
    /// moves end before that, its verdict is [incomplete](crate::Verdict::Incomplete) and it is the
    /// last. A stage gets 5 seconds of searching, or 1 above 25 cells; then its distance is `None`.
    ///
    /// # Errors
    /// The stages do not fit the goal or the rules, or a table is damaged.
    pub fn check_stages(
        &self,
        board: &Board,
        grade: &Grade,
        stages: &Stages,
    ) -> Result<Vec<(Stage, Grade)>> {
        let aims = self.each_stage(stages)?;
        let Some(written) = grade.attempt.as_ref().filter(|_| grade.solvable) else {
            return Ok(Vec::new());
        };
        let time = Duration::from_secs(if board.cells().len() <= MAX_TABLE_CELLS { 5 } else { 1 });
        let (mut at, mut rest, mut graded) =
            (*board, self.metric().split(&grade.played), Vec::new());
        for (tiles, aim) in aims {
            let mut stage = Stage { tiles, board: at, moves: Moves::default(), length: 0 };
            while !aim.is_solved(&at)
                && let Some(steps) = rest.next()
            {
                steps
                    .iter()
                    .filter(|&&step| at.play(step))
                    .for_each(|&step| stage.moves.push(step));
                stage.length += 1;
            }
            let steps: Vec<Step> = stage.moves.iter().copied().map(Step::Blank).collect();
            let replay = Replay::new(self.metric(), &stage.board, &steps);
            let grade = aim.within(time).grade_replay(&replay, Attempt { steps, ..*written })?;
            graded.push((stage, grade));
            if !aim.is_solved(&at) {
                break;
            }
        }
        Ok(graded)
    }
}
