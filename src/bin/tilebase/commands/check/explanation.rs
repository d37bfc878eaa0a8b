//! One grade laid out for a person: the verdict, the distances along the way, and the mistakes.

use tilebase::render::phrase::{alternatives, whose_moves, written};
use tilebase::{Board, Grade, Mistake, Moves, Notation, Tablebase, Verdict, render};

use crate::format::text::{Grid, Screen};

pub struct Explanation<'a> {
    pub board: &'a Board,
    pub grade: &'a Grade,
    pub notation: Notation,
    pub tablebase: &'a Tablebase,
    pub screen: Screen,
}

impl Explanation<'_> {
    pub fn write(&self, out: &mut String) {
        let Self { grade, screen, .. } = self;
        screen.field("Verdict", &format!("{}: {}", grade.verdict, render::why_graded(grade)), out);
        if let Some(wasted) = grade.mistakes.as_ref().filter(|wasted| !wasted.is_empty()) {
            let distances = grade.distances().unwrap_or_default();
            screen.field("To go", &joined(&distances, " "), out);
            let noun = if wasted.len() == 1 { "move" } else { "moves" };
            screen.field("Wasted", &format!("{noun} {}", joined(wasted, ", ")), out);
        }
        let strayed = grade.first_mistake.as_ref().filter(|mistake| mistake.step.is_some());
        if let Some(Mistake { number, board, step: Some(step), .. }) = strayed {
            let name = written(self.notation, board, &[*step]);
            screen.field(
                "Mistake",
                &format!("move {number}, {name}, leads away from the goal"),
                out,
            );
            let played = Grid::after("played", self.notation, board, &[*step]);
            self.draw(board, played, out);
        }
        if grade.length > Some(grade.legal_moves) {
            out.extend(strayed.map(|_| '\n'));
            screen.field("Illegal", &render::why_illegal(self.board, grade), out);
            let board = self.board.apply(&grade.played).unwrap_or(*self.board);
            self.draw(&board, None, out);
        } else if strayed.is_none() && grade.verdict != Verdict::Optimal {
            let best = grade.distance.and_then(|_| self.tablebase.solve(self.board).ok()?);
            if let Some(best) = best.filter(|best| !best.is_empty()) {
                self.name_best(&written(self.notation, self.board, &best), out);
            }
        }
    }

    /// Draws the board where a wrong move was made, beside what it led to and what would have been
    /// best.
    fn draw(&self, board: &Board, played: Option<Grid>, out: &mut String) {
        let best = self.best_moves(board).unwrap_or_default();
        if !best.is_empty() {
            self.name_best(&alternatives(self.notation, board, &best), out);
        } else if board == self.tablebase.goal() {
            self.screen.field("Best", "to stop, since the board is solved", out);
        }
        let mut grids = vec![Grid::new("before", board)];
        let best = best.iter().filter_map(|steps| Grid::after("best", self.notation, board, steps));
        grids.extend(played.into_iter().chain(best));
        self.screen.grids(&grids, out);
    }

    /// Only where the grade shows that the search is within reach.
    fn best_moves(&self, board: &Board) -> Option<Vec<Moves>> {
        let is_first = self.grade.first_mistake.as_ref().is_some_and(|first| first.board == *board);
        if is_first { self.grade.distance } else { self.grade.remaining }?;
        self.tablebase.first_moves(board).ok()?
    }

    fn name_best(&self, moves: &str, out: &mut String) {
        self.screen.field("Best", &format!("{moves} ({})", whose_moves(self.notation)), out);
    }
}

fn joined(numbers: &[impl ToString], separator: &str) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(separator)
}
