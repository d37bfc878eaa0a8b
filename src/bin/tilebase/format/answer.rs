//! A board's solution in each of `query`'s formats.

use clap::ValueEnum;
use tilebase::records::Record;
use tilebase::render::phrase::{self, alternatives};
use tilebase::{
    Board, Effort, Moves, NamedGoal, Notation, Puzzle, Rules, Solution, printable, render,
};

use super::row::{Rows, Syntax, id_of, write_cells, write_number};
use super::text::{Grid, Screen};
use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The moves, and the boards along the way
    Text,
    /// A line of moves
    Moves,
    /// The number of moves, or -1
    Distance,
    /// A list for each board along the way
    Boards,
    /// An object on each line
    Json,
    /// A header, then a row for each board
    Csv,
    /// An animation of one board's solution
    Svg,
}

/// What is asked for besides the solution.
#[derive(Clone, Copy, Default)]
pub struct Wanted {
    pub solutions: bool,
    pub hints: bool,
    /// Any short solution will do, found with this effort.
    pub approximate: Option<Effort>,
}

/// The answers to [`Wanted`].
#[derive(Default)]
pub struct Extras {
    pub solutions: Option<u64>,
    pub hints: Option<Vec<Moves>>,
}

pub struct Answer<'a> {
    pub record: &'a Record,
    pub puzzle: &'a Puzzle,
    /// `None` for an unsolvable board.
    pub solution: Option<&'a Solution>,
    pub extras: &'a Extras,
}

/// A format, with all that it needs to know beforehand.
pub struct AnswerWriter {
    pub format: Format,
    pub wanted: Wanted,
    pub notation: Notation,
    pub rules: Rules,
    notation_name: String,
    screen: Screen,
    rows: Rows,
}

impl AnswerWriter {
    pub fn new(
        format: Format,
        notation: Notation,
        rules: Rules,
        wanted: Wanted,
        screen: Screen,
        has_ids: bool,
    ) -> Self {
        let mut fields = vec!["board", "goal", "solvable", "distance", "moves", "notation"];
        fields.extend(wanted.solutions.then_some("solutions"));
        fields.extend(wanted.hints.then_some("hints"));
        fields.extend(["lower_bound", "error"]);
        fields.extend(wanted.approximate.into_iter().flat_map(|_| ["length", "optimal"]));
        let syntax = if format == Format::Csv { Syntax::Csv } else { Syntax::Json };
        Self {
            format,
            wanted,
            notation,
            notation_name: notation.to_string(),
            screen,
            rows: Rows::new(syntax, has_ids, fields).under(&rules),
            rules,
        }
    }

    pub fn header(&self) -> String {
        self.rows.header()
    }

    /// What comes between two results.
    pub fn separator(&self) -> &'static str {
        match self.format {
            Format::Text | Format::Boards => "\n",
            _ => "",
        }
    }

    #[inline(always)]
    pub fn answer(&self, answer: &Answer, out: &mut String) {
        let start = &answer.puzzle.board;
        match (self.format, answer.solution) {
            (Format::Json | Format::Csv, _) => return self.row(answer, out),
            (Format::Text | Format::Svg, _) => return self.text(answer, out),
            (Format::Moves, Some(solution)) => self.write_moves(start, solution, out),
            (Format::Distance, solution) => {
                return write_distance(solution.map(Solution::length), out);
            }
            (Format::Moves | Format::Boards, None) => out.extend([self.separator(), "unsolvable"]),
            (Format::Boards, Some(solution)) => {
                for board in solution.boards(start) {
                    write_cells(&board, ["\n[", ", ", ", ", "]"], out);
                }
            }
        }
        out.push('\n');
    }

    pub fn refusal(&self, record: &Record, failure: &Failure, out: &mut String) {
        match self.format {
            Format::Text | Format::Svg => {}
            Format::Json | Format::Csv => self.rows.refusal("", record, failure, out),
            _ => out.extend([self.separator(), "error\n"]),
        }
    }

    #[inline(always)]
    fn write_moves(&self, start: &Board, solution: &Solution, out: &mut String) {
        self.notation.write_in(solution.metric(), start, solution.moves(), out);
    }

    fn row(&self, answer: &Answer, out: &mut String) {
        let (start, solution) = (&answer.puzzle.board, answer.solution);
        let optimal = solution.filter(|solution| solution.is_optimal());
        self.rows.result(answer.record, answer.puzzle, out, |row| {
            row.flag("solvable", solution.is_some());
            row.number("distance", optimal.map(Solution::length));
            match solution {
                Some(solution) => row.word("moves", |out| self.write_moves(start, solution, out)),
                None => row.null("moves"),
            }
            row.word("notation", |out| out.push_str(&self.notation_name));
            if answer.extras.solutions.is_some() {
                row.number("solutions", answer.extras.solutions);
            }
            if let Some(hints) = &answer.extras.hints {
                row.hints(start, hints.iter().map(|steps| &steps[..]), self.notation);
            }
            if self.wanted.approximate.is_none() {
                row.skip();
                return row.skip();
            }
            row.number("lower_bound", solution.map(Solution::lower_bound));
            row.skip();
            row.number("length", solution.map(Solution::length));
            row.flag("optimal", optimal.is_some());
        });
    }

    fn text(&self, answer: &Answer, out: &mut String) {
        let (screen, board) = (self.screen, &answer.puzzle.board);
        out.push_str(self.separator());
        heading(screen, answer.record, answer.puzzle, out);
        screen.rules(&self.rules, out);
        let Some(solution) = answer.solution else {
            return screen.paragraph(&advice_on_unsolvable(answer.puzzle), out);
        };
        let unproved = (!solution.is_optimal()).then(|| {
            render::may_not_be_shortest(solution.length() as usize, solution.lower_bound())
        });
        match &unproved {
            None => screen.field("Distance", &phrase::count(solution.length().into(), "move"), out),
            Some(length) => screen.field("Length", length, out),
        }
        if solution.length() > 0 {
            let (letters, whose) =
                (solution.written(self.notation, board), phrase::whose_moves(self.notation));
            screen.field("Moves", &format!("{letters} ({whose})"), out);
        }
        if let Some(solutions) = answer.extras.solutions {
            screen.field("Optimal", &phrase::count(solutions, "solution"), out);
        }
        if let Some(hints) = &answer.extras.hints {
            screen.field("Hints", &alternatives(self.notation, board, hints), out);
        }
        let moves = (1..).zip(solution.boards(board)).zip(solution.each_move());
        let steps = moves.filter_map(|((number, before), steps)| {
            Grid::after(&format!("{number}."), self.notation, &before, steps)
        });
        let grids: Vec<Grid> = [Grid::new("start", board)].into_iter().chain(steps).collect();
        screen.grids(&grids, out);
        // By now the first lines may have scrolled out of sight.
        if let Some(length) = unproved {
            screen.paragraph(&format!("That is {length}."), out);
        }
    }
}

/// A line of `--format distance`.
#[inline]
pub fn write_distance(distance: Option<u32>, out: &mut String) {
    match distance {
        Some(distance) => write_number(distance, out),
        None => out.push_str("-1"),
    }
    out.push('\n');
}

/// The lines that say which puzzle a result is about.
pub fn heading(screen: Screen, record: &Record, puzzle: &Puzzle, out: &mut String) {
    if let Some(id) = id_of(record) {
        screen.field("Id", &printable(id.text()), out);
    }
    screen.field("Board", &puzzle.board.to_string(), out);
    screen.field("Goal", &phrase::goal(&puzzle.goal), out);
}

/// The reason, and the option that would help.
pub fn advice_on_unsolvable(Puzzle { board, .. }: &Puzzle) -> String {
    let advice =
        NamedGoal::reachable_from(board).map(|name| format!(" For that, give --goal {name}."));
    render::why_unsolvable(board) + &advice.unwrap_or_default()
}
