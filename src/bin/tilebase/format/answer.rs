//! A board's solution in each of `query`'s formats.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use tilebase::records::Record;
use tilebase::render::phrase::{self, alternatives};
use tilebase::support::printable;
use tilebase::{
    Board, Effort, Metric, Moves, Notation, Puzzle, Rules, Solution, Stage, Stages, render,
};

use super::board::write_cells;
use super::row::{Row, Syntax, write_number};
use super::rows::{Rows, id_of};
use super::text::{Grid, Screen};
use crate::failure::Failure;
use crate::unsolvable;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The moves, and the boards along the way
    #[default]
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
#[derive(Clone, Default)]
pub struct Wanted {
    pub solutions: bool,
    pub hints: bool,
    /// Any short solution will do, found with this effort.
    pub approximate: Option<Effort>,
    pub stages: Option<Stages>,
    pub nodes: bool,
    /// For drawn boards above 12 cells, the distances at which they were not drawn uniformly.
    pub not_uniform: Option<Vec<RangeInclusive<u32>>>,
}

impl Wanted {
    pub fn is_optimal(&self) -> bool {
        self.approximate.is_none() && self.stages.is_none()
    }
}

/// The answers to [`Wanted`].
#[derive(Default)]
pub struct Extras {
    pub solutions: Option<u64>,
    pub hints: Option<Vec<Moves>>,
    pub stages: Vec<Stage>,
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
        fields.extend(["length", "optimal"].iter().filter(|_| !wanted.is_optimal()));
        let mut later = vec!["upper_bound", "approximate_moves"];
        later.extend(["nodes", "seconds"].iter().filter(|_| wanted.nodes));
        later.extend(wanted.stages.as_ref().map(|_| "stages"));
        later.extend(wanted.not_uniform.as_ref().map(|_| "uniform"));
        let syntax = if format == Format::Csv { Syntax::Csv } else { Syntax::Json };
        let rows = Rows::new(syntax, has_ids, fields).under(&rules).then(later);
        Self { format, wanted, notation, rules, screen, rows }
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
            Format::Text | Format::Svg => {
                if let (Ok(puzzle), Some(best)) = (&record.puzzle, &failure.best) {
                    out.push_str(self.separator());
                    heading(self.screen, record, puzzle, out);
                    self.screen.rules(&self.rules, out);
                    self.screen.field("Best yet", &unproved_length(best), out);
                    self.name_moves("Moves", best, &puzzle.board, out);
                    self.name_work(best, out);
                }
            }
            Format::Json | Format::Csv => {
                self.rows.refusal("", record, failure, self.notation, out)
            }
            _ => out.extend([self.separator(), "error\n"]),
        }
    }

    fn name_work(&self, solution: &Solution, out: &mut String) {
        if self.wanted.nodes {
            let (nodes, time) =
                (phrase::count(solution.nodes(), "node"), phrase::seconds(solution.search_time()));
            self.screen.field("Search", &format!("{nodes} expanded in {time}"), out);
        }
    }

    #[inline(always)]
    fn write_moves(&self, start: &Board, solution: &Solution, out: &mut String) {
        self.notation.write(solution.metric(), start, solution.moves(), out);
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
            row.word("notation", |out| out.push_str(self.notation.name()));
            if answer.extras.solutions.is_some() {
                row.number("solutions", answer.extras.solutions);
            }
            if let Some(hints) = &answer.extras.hints {
                row.hints(start, hints.iter().map(|steps| &steps[..]), self.notation);
            }
            if self.wanted.is_optimal() {
                row.skip();
                row.skip();
            } else {
                row.number("lower_bound", solution.map(Solution::lower_bound));
                row.skip();
                row.number("length", solution.map(Solution::length));
                row.flag("optimal", optimal.is_some());
            }
            self.rows.write_rules(row);
            row.skip();
            row.skip();
            if self.wanted.nodes {
                row.number("nodes", Some(solution.map_or(0, Solution::nodes)));
                row.seconds(Some(solution.map(Solution::search_time).unwrap_or_default()));
            }
            if self.wanted.stages.is_some() {
                self.write_stages(&answer.extras.stages, row);
            }
            if let Some(distances) = &self.wanted.not_uniform {
                let is_within = |range: &RangeInclusive<u32>| {
                    solution.is_some_and(|it| range.contains(&it.length()))
                };
                row.flag("uniform", !distances.iter().any(is_within));
            }
        });
    }

    /// In CSV, each stage's moves stand between slashes.
    fn write_stages(&self, stages: &[Stage], row: &mut Row) {
        let metric = self.rules.metric();
        if self.format == Format::Csv {
            let moves = |stage: &Stage| self.notation.written(metric, &stage.board, &stage.moves);
            return row.text("stages", &Vec::from_iter(stages.iter().map(moves)).join("/"));
        }
        row.list("stages", stages, |stage, out| {
            let mut item = Row::new(Syntax::Json, out);
            write_stage(stage, self.notation, metric, &mut item);
            item.close();
        });
    }

    fn name_moves(&self, label: &str, solution: &Solution, board: &Board, out: &mut String) {
        let (moves, whose) =
            (solution.written(self.notation, board), phrase::whose_moves(self.notation));
        self.screen.field(label, &format!("{moves} ({whose})"), out);
    }

    /// Each stage, with its moves and the board after them.
    fn stages_in_text(&self, stages: &[Stage], out: &mut String) {
        let (screen, metric) = (self.screen, self.rules.metric());
        for (number, stage) in (1..).zip(stages) {
            let tiles = phrase::tiles(&stage.tiles);
            let length = phrase::count(stage.length.into(), metric.unit());
            out.push('\n');
            screen.field(&format!("Stage {number}"), &format!("{tiles}: {length}"), out);
            if let Some(after) = stage.board.apply(&stage.moves).filter(|_| stage.length > 0) {
                let moves = self.notation.written(metric, &stage.board, &stage.moves);
                screen.field("Moves", &moves, out);
                screen.grids(&[Grid::new("before", &stage.board), Grid::new("after", &after)], out);
            }
        }
    }

    fn text(&self, answer: &Answer, out: &mut String) {
        let (screen, board) = (self.screen, &answer.puzzle.board);
        out.push_str(self.separator());
        heading(screen, answer.record, answer.puzzle, out);
        screen.rules(&self.rules, out);
        let Some(solution) = answer.solution else {
            return screen.paragraph(&unsolvable::advice(answer.puzzle), out);
        };
        let unproved = (!solution.is_optimal()).then(|| unproved_length(solution));
        let distance = || phrase::count(solution.length().into(), solution.metric().unit());
        match &unproved {
            None => screen.field("Distance", &distance(), out),
            Some(length) => screen.field("Length", length, out),
        }
        if solution.length() > 0 {
            self.name_moves("Moves", solution, board, out);
        }
        self.name_work(solution, out);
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
        match &answer.extras.stages[..] {
            [] => screen.grids(&grids, out),
            stages => self.stages_in_text(stages, out),
        }
        // By now the first lines may have scrolled out of sight.
        if let Some(length) = unproved {
            screen.paragraph(&format!("That is {length}."), out);
        }
    }
}

fn unproved_length(found: &Solution) -> String {
    render::may_not_be_shortest(found.length() as usize, found.metric(), found.lower_bound())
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

/// The fields that `query` and `check` both give a stage.
pub fn write_stage(stage: &Stage, notation: Notation, metric: Metric, item: &mut Row) {
    item.list("tiles", &stage.tiles, |&tile, out| write_number(tile, out));
    item.board("board", &stage.board);
    item.word("moves", |out| notation.write(metric, &stage.board, &stage.moves, out));
    item.number("length", Some(stage.length));
}
