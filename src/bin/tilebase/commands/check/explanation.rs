//! One grade laid out for a person: the verdict, the distances along the way, and the mistakes.

use std::time::Duration;

use tilebase::render::phrase::{self, alternatives, one_move, whose_moves};
use tilebase::{Board, Grade, Moves, Notation, Rules, Stage, Tablebase, Verdict, render};

use crate::format::text::{Grid, Screen};

/// The best moves are left out, if they take longer to find.
const TIME_FOR_HINTS: Duration = Duration::from_secs(5);
/// A longer listing is cut short.
const MOST_MOVES: usize = 400;

pub struct Explanation<'a> {
    pub board: &'a Board,
    pub grade: &'a Grade,
    pub stages: Option<&'a [(Stage, Grade)]>,
    pub notation: Notation,
    pub timeout: Duration,
    pub tablebase: &'a Tablebase,
    pub screen: Screen,
}

impl Explanation<'_> {
    pub fn write(&self, out: &mut String) {
        let Self { grade, screen, .. } = self;
        screen.field("Verdict", &format!("{}: {}", grade.verdict, render::why_graded(grade)), out);
        if let Some(stages) = self.stages.filter(|stages| !stages.is_empty()) {
            for (number, (stage, grade)) in (1..).zip(stages) {
                let (tiles, why) = (phrase::tiles(&stage.tiles), render::why_graded(grade));
                out.push('\n');
                screen.field(&format!("Stage {number}"), &format!("{tiles}: {why}"), out);
                self.list_moves(&stage.board, grade, out);
            }
            if grade.length > Some(grade.legal_moves) {
                screen.field("Illegal", &render::why_illegal(self.board, grade), out);
            }
            return;
        }
        self.list_moves(self.board, grade, out);
        let has_mistakes = grade.mistakes.as_ref().is_some_and(|it| !it.is_empty());
        if has_mistakes && let Some(distances) = grade.distances() {
            screen.field("To go", &joined(&distances, " "), out);
        }
        let metric = self.tablebase.metric();
        let strayed = grade.first_mistake.as_ref().and_then(|mistake| {
            let steps = metric.split(&grade.played).nth(mistake.number - 1)?;
            Some((mistake.number, &mistake.board, steps))
        });
        if let Some((number, board, steps)) = strayed {
            let name = one_move(self.notation, board, steps);
            // In a variant, a move may keep the distance.
            let is_standard = *self.tablebase.rules() == Rules::default();
            let way = if is_standard { "away from" } else { "no nearer" };
            let mistake = format!("{} {number}, {name}, leads {way} the goal", metric.unit());
            screen.field("Mistake", &mistake, out);
            self.draw(board, Grid::after("played", self.notation, board, steps), out);
        }
        if grade.length > Some(grade.legal_moves) {
            out.extend(strayed.map(|_| '\n'));
            screen.field("Illegal", &render::why_illegal(self.board, grade), out);
            let board = self.board.apply(&grade.played).unwrap_or(*self.board);
            self.draw(&board, None, out);
        } else if strayed.is_none() && grade.verdict != Verdict::Optimal {
            let best = grade.distance.and_then(|_| self.for_hints().solve(self.board).ok()?);
            if let Some(best) = best.filter(|best| best.length() > 0) {
                self.name_best(&best.written(self.notation, self.board), out);
            }
        }
    }

    /// The moves as they were read, and which of them were wasted.
    fn list_moves(&self, board: &Board, grade: &Grade, out: &mut String) {
        let wasted = grade.mistakes.as_deref().unwrap_or_default();
        if grade.legal_moves > 0
            && let Some(moves) = render::wasted_moves(board, grade, MOST_MOVES)
        {
            self.screen.field("Moves", &moves, out);
        }
        if !wasted.is_empty() {
            let (unit, numbers) = (self.tablebase.metric().unit(), joined(wasted, ", "));
            let plural = if wasted.len() == 1 { "" } else { "s" };
            self.screen.field(
                "Wasted",
                &format!("{unit}{plural} {numbers}, in brackets above"),
                out,
            );
        }
    }

    fn for_hints(&self) -> Tablebase {
        self.tablebase.clone().with_total_timeout(TIME_FOR_HINTS.min(self.timeout))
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
        self.for_hints().hints(board).ok()?
    }

    fn name_best(&self, moves: &str, out: &mut String) {
        self.screen.field("Best", &format!("{moves} ({})", whose_moves(self.notation)), out);
    }
}

fn joined(numbers: &[impl ToString], separator: &str) -> String {
    let shown = numbers.iter().take(MOST_MOVES).map(ToString::to_string);
    Vec::from_iter(shown.chain((numbers.len() > MOST_MOVES).then(|| "...".into()))).join(separator)
}
