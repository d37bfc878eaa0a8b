//! One record's values into its board, its goal and its fields, by what their columns mean.

use std::borrow::Cow;
use std::mem;
use std::ops::RangeInclusive;

use super::collector::Collector;
use super::columns::Columns;
use super::fields::{as_text, refill};
use super::goals::{Goals, Start};
use super::names::digits;
use super::options::{Field, Options};
use crate::input::board::lines::read_one;
use crate::input::board::names::goal_named;
use crate::input::board::one_pass;
use crate::input::board::written::{Reading, Written};
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, ParseError, Shape};

/// The values of one record, by the number of their column.
pub(super) trait Values {
    fn text(&self, column: usize) -> Cow<'_, [u8]>;

    /// The value as it was written, if that is JSON.
    fn json(&self, _column: usize) -> Option<&[u8]> {
        None
    }

    fn has_decimal_commas(&self) -> bool {
        false
    }
}

impl Columns {
    /// Reads one record, which is bad already if it has a `fault`, and passes it to `goals`.
    #[inline]
    pub(super) fn read(
        &mut self,
        line: u64,
        values: &impl Values,
        fault: Option<&str>,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) {
        let text = |field| self.place(field).map(|at| values.text(at));
        let beside = &self.places[Field::Id as usize..=Field::Estimate as usize];
        let fields = beside.iter().any(Option::is_some).then(|| {
            let mut fields = out.spare.pop().unwrap_or_default();
            match self.place(Field::Id) {
                Some(at) => {
                    fields.id.get_or_insert_default().set(&values.text(at), values.json(at))
                }
                None => fields.id = None,
            }
            refill(&mut fields.moves, text(Field::Moves).as_deref());
            refill(&mut fields.notation, text(Field::Notation).as_deref());
            fields.set_estimate(text(Field::Estimate).as_deref(), values.has_decimal_commas());
            fields
        });

        let differs = |&&(field, at): &&(Field, usize)| text(field) != Some(values.text(at));
        let fault = (fault.map(ParseError::new))
            .or_else(|| self.missing.as_ref().map(|_| ParseError::new(self.lack())))
            .or_else(|| self.twins.iter().find(differs).map(|(field, _)| two(field.name())))
            .or_else(|| self.counted_moves(self.solution?, values));
        let own_size = self.own_size(values);
        let size = options.size.or(own_size).or(options.shape());
        let mut board_column = self.board_column();
        let board = match fault {
            // A record that is broken already may hold anything.
            Some(fault) => Err(fault),
            None => self.board(values, size, &mut board_column),
        };
        let mut start = Start { line, board, fields };
        if let (Some(size), Ok(Written::Flat(flat))) = (own_size, &start.board)
            && let Ok(shaped) = Board::new(size, flat.cells())
        {
            start.board = Ok(Written::Rows(shaped));
        }
        let goal = self.goal(values, board_column, size);
        if let (None, Ok(board), false) = (&goal, &start.board, self.watched.is_empty()) {
            self.watch(line, values, board_column, board, out);
        }
        if let Some(own) = self.place(Field::Rules).map(|at| values.text(at))
            && !own.is_empty()
            && own != options.rules.as_bytes()
        {
            let (own, run) = (format!("{:.200}", as_text(&own)), &options.rules);
            let run = if run.is_empty() { "none".into() } else { format!("{run:?}") };
            out.notice(line, format!("its rules are {own:?}, but this run has {run}"));
            self.places[Field::Rules as usize] = None;
        }
        goals.push_record(start, goal.as_ref(), out);
    }

    /// The fault of a record whose `moves` may count those in the column `solution`.
    fn counted_moves(&self, solution: usize, values: &impl Values) -> Option<ParseError> {
        let number = |at| as_text(&values.text(at)).parse::<f64>().ok();
        let (count, length) = (number(self.place(Field::Moves)?)?, values.text(solution).len());
        let (name, is_count) =
            (quoted(&self.names[solution]), length > 1 || count == length as f64);
        let cause =
            format!("moves may be a count: choose with --field moves={name} or moves=moves");
        (is_count && count >= 0.0 && number(solution).is_none()).then(|| ParseError::new(cause))
    }

    /// The shape in `size`, or in `rows` and `cols`.
    #[inline]
    fn own_size(&self, values: &impl Values) -> Option<Shape> {
        let side = |field| as_text(&values.text(self.place(field)?)).parse().ok();
        let size = self.place(Field::Size).map(|at| values.text(at));
        let size = size.filter(|text| !text.iter().all(u8::is_ascii_digit));
        (size.and_then(|text| as_text(&text).parse().ok()))
            .or_else(|| Shape::new(side(Field::Rows)?, side(Field::Cols)?).ok())
    }

    /// The board. If it is under another name, `column` is set to where.
    #[inline(always)]
    fn board(
        &self,
        values: &impl Values,
        size: Option<Shape>,
        column: &mut Option<usize>,
    ) -> Reading {
        let [board, start] = [Field::Board, Field::Start].map(|it| &self.places[it as usize]);
        if let Some(place) = board.as_ref().or(start.as_ref()) {
            return read(&joined(values, place), size);
        }
        // A packed 2x3 or 2x2 looks like a count, so it is the last resort.
        let alias =
            [0, 6, 4].into_iter().find_map(|digits| self.alias(values, false, digits, size));
        let (at, board) = alias.ok_or_else(|| ParseError::new(self.lack()))?;
        *column = Some(at);
        board
    }

    #[inline]
    fn goal(
        &self,
        values: &impl Values,
        board_column: Option<usize>,
        size: Option<Shape>,
    ) -> Option<Reading> {
        if let Some(place) = &self.places[Field::Goal as usize]
            && let text = joined(values, place)
            && !text.first().is_none_or(|byte| !byte.is_ascii_graphic() && is_blank(&text))
        {
            return Some(read(&text, size));
        }
        if !self.aliases.iter().any(|(_, name)| name.is_goal) {
            return None;
        }
        let board_digits = board_column.map_or(0, |at| digits(&as_text(&values.text(at))));
        self.alias(values, true, board_digits, size).map(|(_, goal)| goal)
    }

    /// The one board or goal that the other names give, and its column.
    fn alias(
        &self,
        values: &impl Values,
        is_goal: bool,
        board_digits: usize,
        size: Option<Shape>,
    ) -> Option<(usize, Reading)> {
        let mut only: Option<(usize, Reading)> = None;
        for &(at, name) in self.aliases.iter().filter(|(_, name)| name.is_goal == is_goal) {
            let text = values.text(at);
            let reading = match one_pass::read(&text, size) {
                Some(board) if text.len() >= 8 => Ok(board),
                _ if name.is_meant_by(&as_text(&text), board_digits) => read(&text, size),
                _ => continue,
            };
            match &only {
                Some((_, other)) if !is_same(other, &reading) => {
                    return Some((at, Err(two(if is_goal { "goal" } else { "board" }))));
                }
                // Of two that agree, one may show the shape.
                Some(_) if !matches!(reading, Ok(Written::Rows(_))) => {}
                _ => only = Some((at, reading)),
            }
        }
        only
    }

    /// Gives a notice for each unused column that holds what could be this board's goal.
    fn watch(
        &mut self,
        line: u64,
        values: &impl Values,
        board_column: Option<usize>,
        board: &Written,
        out: &mut Collector,
    ) {
        let Some(cells) = board.board().map(|board| board.cells().len()) else {
            return;
        };
        let mut watched = mem::take(&mut self.watched);
        watched.retain(|&at| {
            let is_goal = Some(at) != board_column && {
                let text = values.text(at);
                may_be_goal(&text, cells)
                    && matches!(read(&text, None), goal @ Ok(_) if !is_same(&goal, &Ok(*board)))
            };
            if is_goal {
                let name = quoted(&self.names[at]);
                let tip = format!("if it is the goal, give --field goal={name}");
                out.notice(line, format!("the field {name} holds a board that is not used: {tip}"));
            }
            !is_goal
        });
        self.watched = watched;
    }
}

fn is_blank(text: &[u8]) -> bool {
    as_text(text).trim().is_empty()
}

fn two(field: &str) -> ParseError {
    ParseError::new(format!("there are two different {field} fields"))
}

/// The text in one column, or a list of the cells in several. One empty cell is the blank.
#[inline(always)]
fn joined<'a>(values: &'a impl Values, place: &RangeInclusive<usize>) -> Cow<'a, [u8]> {
    match place.start() == place.end() {
        true => values.text(*place.start()),
        false => listed(values, place).into(),
    }
}

fn listed(values: &impl Values, place: &RangeInclusive<usize>) -> Vec<u8> {
    let (mut list, mut is_empty) = (Vec::with_capacity(64), true);
    for at in place.clone() {
        let cell = values.text(at);
        is_empty &= cell.is_empty();
        list.push(if at == *place.start() { b'[' } else { b',' });
        list.extend_from_slice(if cell.is_empty() { b"0" } else { &cell });
    }
    list.push(b']');
    if is_empty { Vec::new() } else { list }
}

#[inline(always)]
fn read(text: &[u8], size: Option<Shape>) -> Reading {
    match one_pass::read(text, size) {
        Some(board) => Ok(board),
        None => goal_named(text)
            .map_or_else(|| read_one(&as_text(text), size), |it| Ok(Written::Named(it))),
    }
}

/// A quick test that every goal of so many cells passes, and little else does.
#[inline]
fn may_be_goal(text: &[u8], cells: usize) -> bool {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit());
    let (present, count) = digits
        .fold((0u16, 0), |(present, count), digit| (present | 1 << (digit - b'0'), count + 1));
    let tiles = (1 << cells.min(10)) - 2;
    (present & tiles == tiles && count <= 3 * cells) || goal_named(text).is_some()
}

/// Whether two fields say the same, however each is written.
fn is_same(one: &Reading, other: &Reading) -> bool {
    match (one, other) {
        (Ok(Written::Flat(flat)), Ok(Written::Rows(board)))
        | (Ok(Written::Rows(board)), Ok(Written::Flat(flat))) => flat.cells() == board.cells(),
        (Ok(Written::Named(goal)), Ok(Written::Rows(board) | Written::Flat(board)))
        | (Ok(Written::Rows(board) | Written::Flat(board)), Ok(Written::Named(goal))) => {
            goal.board(board.shape()) == *board
        }
        _ => one == other,
    }
}
