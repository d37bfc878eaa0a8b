//! One grade laid out for a person: the verdict, the distances along the way, and the mistakes.

use tilebase::render::phrase::{alternatives, one_move, whose_moves, written_in};
use tilebase::{Board, Grade, Moves, Notation, Rules, Tablebase, Verdict, render};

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
        let metric = self.tablebase.rules().metric();
        let strayed = grade.first_mistake.as_ref().and_then(|mistake| {
            Some((
                mistake.number,
                &mistake.board,
                metric.split(&grade.played).nth(mistake.number - 1)?,
            ))
        });
        if let Some((number, board, steps)) = strayed {
            let name = one_move(self.notation, board, steps);
            // Under other rules, a move may keep the distance.
            let is_plain = *self.tablebase.rules() == Rules::default();
            let way = if is_plain { "away from" } else { "no nearer" };
            screen.field("Mistake", &format!("move {number}, {name}, leads {way} the goal"), out);
            self.draw(board, Grid::after("played", self.notation, board, steps), out);
        }
        if grade.length > Some(grade.legal_moves) {
            out.extend(strayed.map(|_| '\n'));
            screen.field("Illegal", &render::why_illegal(self.board, grade), out);
            let board = self.board.apply(&grade.played).unwrap_or(*self.board);
            self.draw(&board, None, out);
        } else if strayed.is_none() && grade.verdict != Verdict::Optimal {
            let best = grade.distance.and_then(|_| self.tablebase.solve(self.board).ok()?);
            if let Some(best) = best.filter(|best| !best.is_empty()) {
                self.name_best(&written_in(metric, self.notation, self.board, &best), out);
            }
        }
    }

    /// Draws the board where a wrong move was made, beside what it led to and what would have been
    /// best.
    fn draw(&self, board: &Board, played: Option<Grid>, out: &mut String) {
        let best = self.best_moves(board).unwrap_or_default();
        if !best.is_empty() {
            self.name_best(&alternatives(self.notation, board, &best), out);
        } else if self.tablebase.is_solved(board) {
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
