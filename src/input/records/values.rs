//! One record's values into its board, its goal and its fields, by what their columns mean.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::collector::Collector;
use super::columns::Columns;
use super::fields::{Fields, Id, as_text, refill};
use super::goals::Goals;
use super::names::digits;
use super::options::{Field, Options};
use crate::input::board::lines::read_one;
use crate::input::board::names::goal_named;
use crate::input::board::one_pass;
use crate::input::board::written::{Reading, Written};
use crate::puzzle::echo::quoted;
use crate::puzzle::{ParseError, Shape};

/// The values of one record, by the number of their column.
pub(super) trait Values {
    fn text(&self, column: usize) -> Cow<'_, [u8]>;

    /// The value as it was written, if that is JSON.
    fn json(&self, _column: usize) -> Option<&[u8]> {
        None
    }

    /// The value with any spaces that belong to it.
    fn untrimmed(&self, column: usize) -> Cow<'_, [u8]> {
        self.text(column)
    }

    /// The text of an answer, or `None` if the record has no value there.
    fn answer(&self, column: Option<usize>) -> Option<Cow<'_, [u8]>>;

    fn has_decimal_commas(&self) -> bool {
        false
    }
}

impl Columns {
    /// Reads one record, which is bad already if it has a `fault`, and passes it to `goals`.
    #[inline]
    pub(super) fn read(
        &self,
        line: u64,
        values: &impl Values,
        fault: Option<&str>,
        goals: &mut Goals,
        options: &Options,
        out: &mut Collector,
    ) {
        let mut fields = self.fields(values, options, out);
        let text = |field| self.place(field).map(|at| values.text(at));
        let differs = |&&(field, at): &&(Field, usize)| text(field) != Some(values.text(at));
        let fault = (fault.map(ParseError::new))
            .or_else(|| self.missing.as_ref().map(|_| ParseError::new(self.lack())))
            .or_else(|| self.twins.iter().find(differs).map(|(field, _)| two(field.name())))
            .or_else(|| self.two_answers())
            .or_else(|| self.not_utf8(values, fields.as_deref()?));
        let own_shape = (!self.settings.is_empty()).then(|| self.own_shape(values)).flatten();
        let size = options.size.or(own_shape).or(options.shape());
        let mut board_column = self.board_column();
        let is_sound = fault.is_none();
        // A record that is broken already may hold anything.
        let mut board = fault.map_or_else(|| self.board(values, size, &mut board_column), Err);
        if let (Some(fields), true) = (&mut fields, self.has_answers_only) {
            fields.lacks_board =
                is_sound && board_column.is_none_or(|at| is_blank(&values.text(at)));
        }
        if !self.settings.is_empty() {
            board = board.and_then(|written| self.apply_settings(values, written, options));
        }
        let goal = self.goal(values, board_column, size);
        if let (None, Ok(written), false) = (&goal, &board, self.watched.is_empty())
            && let Some(fault) = self.unused_goal(values, board_column, written, goals)
        {
            board = Err(fault);
        }
        if options.pieces {
            let place =
                self.places[Field::Board as usize].clone().or(board_column.map(|at| at..=at));
            goals.note_pieces(line, &place.map_or_else(Cow::default, |it| joined(values, &it)));
        }
        goals.push_record(line, &board, fields, goal.as_ref(), out);
    }

    #[inline]
    fn fields(
        &self,
        values: &impl Values,
        options: &Options,
        out: &mut Collector,
    ) -> Option<Box<Fields>> {
        let wants_answer = Field::Moves.is_wanted(options.extra);
        let beside = &self.places[Field::Id as usize..=Field::Estimate as usize];
        if !wants_answer && self.kept.is_empty() && beside.iter().all(Option::is_none) {
            return None;
        }
        let text = |field| self.place(field).map(|at| values.text(at));
        let set = |value: &mut Id, at| value.set(&values.untrimmed(at), values.json(at));
        let mut fields = out.spare.pop().unwrap_or_default();
        match self.place(Field::Id) {
            Some(at) => set(fields.id.get_or_insert_default(), at),
            None => fields.id = None,
        }
        for &at in &self.kept {
            fields.kept.push(at.map(|at| {
                let mut value = Id::default();
                set(&mut value, at);
                value
            }));
        }
        refill(&mut fields.moves, wants_answer.then(|| self.answer(values)).flatten().as_deref());
        refill(&mut fields.notation, text(Field::Notation).as_deref());
        fields.set_estimate(text(Field::Estimate).as_deref(), values.has_decimal_commas());
        fields.lacks_board = false;
        Some(fields)
    }

    /// As `query` writes an unsolvable board, `solvable` is false and `moves` has no value.
    #[inline]
    fn answer<'a>(&self, values: &'a impl Values) -> Option<Cow<'a, [u8]>> {
        let (column, answer) = (self.place(Field::Moves), values.answer(self.place(Field::Moves))?);
        let is_claim = matches!(&*answer, b"" | b"null")
            && column.is_some_and(|at| self.names[at] == "moves")
            && self
                .place(Field::Solvable)
                .is_some_and(|at| values.text(at).eq_ignore_ascii_case(b"false"));
        Some(if is_claim { b"unsolvable".into() } else { answer })
    }

    /// One of two answers may be the key, or a count of moves.
    #[inline]
    fn two_answers(&self) -> Option<ParseError> {
        let [second, first] =
            [self.second_answer?, self.place(Field::Moves)?].map(|at| quoted(&self.names[at]));
        Some(ParseError::new(format!(
            "either {first} or {second} may be the answer: choose, as with --field moves={second}"
        )))
    }

    /// Bytes that are no text would make two different values one.
    #[inline]
    fn not_utf8(&self, values: &impl Values, fields: &Fields) -> Option<ParseError> {
        let id = self.place(Field::Id).filter(|_| fields.id.as_ref().is_some_and(Id::is_escaped));
        let is_mended = |text: &str| !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER);
        let answer =
            self.place(Field::Moves).filter(|_| fields.moves.as_deref().is_some_and(is_mended));
        let at = self
            .kept
            .iter()
            .copied()
            .chain([id, answer])
            .flatten()
            .find(|&at| str::from_utf8(&values.text(at)).is_err())?;
        Some(ParseError::new(format!(
            "the field {} is not UTF-8: save the file as UTF-8",
            quoted(&self.names[at])
        )))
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

    /// The fault of a record with an unused column that holds what could be this board's goal.
    fn unused_goal(
        &self,
        values: &impl Values,
        board_column: Option<usize>,
        board: &Written,
        goals: &Goals,
    ) -> Option<ParseError> {
        let cells = board.board().filter(|_| !goals.is_labelled)?.cells().len();
        let at =
            self.watched.iter().copied().filter(|&at| Some(at) != board_column).find(|&at| {
                let text = values.text(at);
                let is_other = |goal: Reading| {
                    goal.is_ok() && !is_same(&goal, &Ok(*board)) && !is_same(&goal, &goals.goal)
                };
                may_be_goal(&text, cells) && is_other(read(&text, None))
            })?;
        let name = quoted(&self.names[at]);
        Some(ParseError::new(format!(
            "the field {name} holds a second board: if it is the goal, give --field goal={name}, and if not, give --goal"
        )))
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
