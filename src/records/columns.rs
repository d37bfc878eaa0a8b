//! What the columns of a table or the keys of an object mean. It is worked out once from their
//! names, so that each record only has its values read.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::fields::{as_text, refill};
use super::goals::{Goals, Start};
use super::names::{Name, digits, is_valid};
use super::options::{Field, FieldColumn, Options};
use super::sink::Sink;
use crate::text::echo::quoted;
use crate::text::lines::read_one_within_limits;
use crate::text::names::goal_named;
use crate::text::one_pass;
use crate::text::written::{Reading, Written};
use crate::{Board, ParseError, Shape};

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

pub(super) struct Columns {
    names: Vec<String>,
    /// Where each [`Field`] is. A board or a goal may have a column for each cell.
    places: [Option<RangeInclusive<usize>>; Field::NAMES.len()],
    /// Further columns with the name of a field, which must agree with the first.
    twins: Vec<(Field, usize)>,
    /// Other names for the board or the goal, for records that lack those fields.
    aliases: Vec<(usize, Name)>,
    /// The columns that are still watched for a goal under an unknown name.
    watched: Vec<usize>,
    /// A column that was asked for and is not there.
    missing: Option<String>,
    is_chosen: bool,
}

/// A limit that is passed, which ends the reading.
type Limit = ParseError;

impl Columns {
    pub(super) fn new(names: Vec<String>, options: &Options) -> Self {
        let mut columns = Self {
            names,
            places: Default::default(),
            twins: Vec::new(),
            aliases: Vec::new(),
            watched: Vec::new(),
            missing: None,
            is_chosen: !options.columns.is_empty(),
        };
        for FieldColumn { field, column } in &options.columns {
            let place = columns.find(column, *field);
            if place.is_none() {
                columns.missing.get_or_insert_with(|| column.clone());
            }
            columns.places[*field as usize] = place.filter(|_| field.is_wanted(options.extra));
        }
        let is_chosen = |field| options.columns.iter().any(|chosen| chosen.field == field);
        let taken = [Field::Board, Field::Goal].map(|field| columns.places[field as usize].clone());
        for (at, name) in columns.names.iter().enumerate() {
            let is_taken = taken.iter().flatten().any(|place| place.contains(&at));
            let name = trimmed(name);
            match Field::named(name) {
                Some(Field::Board | Field::Start | Field::Goal) | None if is_taken => {}
                Some(Field::Start) if is_chosen(Field::Board) => {}
                Some(field) if is_chosen(field) || !field.is_wanted(options.extra) => {}
                Some(field) => match &mut columns.places[field as usize] {
                    Some(_) if field != Field::Id => columns.twins.push((field, at)),
                    place => *place = Some(at..=at),
                },
                None => {
                    let field = |name: &Name| if name.is_goal { Field::Goal } else { Field::Board };
                    let alias = Name::of(name).filter(|name| !is_chosen(field(name)));
                    columns.aliases.extend(alias.map(|name| (at, name)));
                }
            }
        }
        if !is_chosen(Field::Goal) {
            let used = [Field::Board, Field::Goal, Field::Id, Field::Moves, Field::Estimate];
            let used = used.map(|field| columns.places[field as usize].clone());
            let is_unused = |at: &usize| !used.iter().flatten().any(|place| place.contains(at));
            columns.watched = (0..columns.names.len()).filter(is_unused).collect();
        }
        columns
    }

    /// The column with this name, or for a board the columns `FIRST..LAST`.
    fn find(&self, column: &str, field: Field) -> Option<RangeInclusive<usize>> {
        let one = |wanted: &str| {
            let names = || self.names.iter().map(|name| trimmed(name));
            (names().position(|name| name == wanted))
                .or_else(|| names().position(|name| name.eq_ignore_ascii_case(wanted)))
        };
        one(column).map(|at| at..=at).or_else(|| {
            let (first, last) = column.split_once("..")?;
            let run = one(first.trim())?..=one(last.trim())?;
            (matches!(field, Field::Board | Field::Goal) && !run.is_empty()).then_some(run)
        })
    }

    pub(super) fn names(&self) -> &[String] {
        &self.names
    }

    pub(super) fn count(&self) -> usize {
        self.names.len()
    }

    #[inline]
    pub(super) fn place(&self, field: Field) -> Option<usize> {
        self.places[field as usize].as_ref().map(|place| *place.start())
    }

    #[inline]
    pub(super) fn board_column(&self) -> Option<usize> {
        self.place(Field::Board).or(self.place(Field::Start))
    }

    /// The columns where a record's board may start.
    pub(super) fn may_hold_board(&self) -> Vec<usize> {
        let aliases = self.aliases.iter().filter(|(_, name)| !name.is_goal);
        self.board_column().map_or_else(|| aliases.map(|&(at, _)| at).collect(), |at| vec![at])
    }

    pub(super) fn has_cell_columns(&self) -> bool {
        self.places[Field::Board as usize].as_ref().is_some_and(|run| run.start() < run.end())
    }

    /// Whether the names, as a line of text, are the header of a table of boards.
    pub(super) fn is_header(&self) -> bool {
        let names = || self.names.iter().filter(|name| !name.is_empty());
        let is_value = |name: &String| is_valid(name) || !name.contains(char::is_alphabetic);
        let fields = [Field::Start, Field::Goal].map(|field| self.place(field));
        match fields.iter().flatten().count() + self.aliases.len() {
            _ if self.missing.is_some() => false,
            _ if self.place(Field::Board).is_some() => true,
            0 => false,
            // `Start` by itself and `goal,spiral` are labels.
            1 => names().count() > 1 && !names().skip(1).any(is_value),
            _ => !names().any(|name| is_valid(name)),
        }
    }

    pub(super) fn is_label(&self) -> bool {
        !self.is_chosen && self.names.iter().skip(1).all(String::is_empty)
    }

    /// Why these columns give no board.
    pub(super) fn lack(&self) -> String {
        const SHOWN: usize = 12;
        let mut names: Vec<_> = self.names.iter().take(SHOWN).map(|name| quoted(name)).collect();
        names.extend((self.count() > SHOWN).then(|| "...".into()));
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        match &self.missing {
            Some(column) => format!("there is no field {}; there are {names}", quoted(column)),
            None => format!("the record has no board field: choose with --field among {names}"),
        }
    }

    /// Reads one record, which is bad already if it has a `fault`, and passes it to `goals`.
    #[inline]
    pub(super) fn read(
        &mut self,
        line: u64,
        values: &impl Values,
        fault: Option<&str>,
        goals: &mut Goals,
        options: &Options,
        out: &mut Sink,
    ) -> Result<(), Limit> {
        let text = |field| self.place(field).map(|at| values.text(at));
        let beside = [Field::Id, Field::Moves, Field::Notation, Field::Estimate];
        let fields = beside.iter().any(|&field| self.place(field).is_some()).then(|| {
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
            .or_else(|| self.twins.iter().find(differs).map(|(field, _)| two(field.name())));
        let own_size = self.own_size(values);
        let size = options.size.or(own_size).or(options.shape());
        let (board_column, mut board) = match fault {
            // A record that is broken already may hold anything.
            Some(fault) => (None, Err(fault)),
            None => self.board(values, size)?,
        };
        if let (Some(size), Ok(Written::Flat(flat))) = (own_size, &board)
            && let Ok(shaped) = Board::new(size, flat.cells())
        {
            board = Ok(Written::Rows(shaped));
        }
        let goal = self.goal(values, board_column, size)?;
        if let (None, Ok(board), false) = (&goal, &board, self.watched.is_empty()) {
            self.watch(line, values, board_column, board, out);
        }
        goals.push_record(Start { line, board, fields }, goal.as_ref(), out);
        Ok(())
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

    /// The board, and the column that it is in.
    #[inline]
    fn board(
        &self,
        values: &impl Values,
        size: Option<Shape>,
    ) -> Result<(Option<usize>, Reading), Limit> {
        let [board, start] = [Field::Board, Field::Start].map(|it| &self.places[it as usize]);
        if let Some(place) = board.as_ref().or(start.as_ref()) {
            return Ok((Some(*place.start()), read(&joined(values, place), size)?));
        }
        // A packed 2x3 or 2x2 looks like a count, so it is the last resort.
        for digits in [0, 6, 4] {
            if let Some((at, board)) = self.alias(values, false, digits, size)? {
                return Ok((Some(at), board));
            }
        }
        Ok((None, Err(ParseError::new(self.lack()))))
    }

    #[inline]
    fn goal(
        &self,
        values: &impl Values,
        board_column: Option<usize>,
        size: Option<Shape>,
    ) -> Result<Option<Reading>, Limit> {
        if let Some(place) = &self.places[Field::Goal as usize]
            && let text = joined(values, place)
            && !text.first().is_none_or(|byte| !byte.is_ascii_graphic() && is_blank(&text))
        {
            return read(&text, size).map(Some);
        }
        if !self.aliases.iter().any(|(_, name)| name.is_goal) {
            return Ok(None);
        }
        let board_digits = board_column.map_or(0, |at| digits(&as_text(&values.text(at))));
        Ok(self.alias(values, true, board_digits, size)?.map(|(_, goal)| goal))
    }

    /// The one board or goal that the other names give, and its column.
    fn alias(
        &self,
        values: &impl Values,
        is_goal: bool,
        board_digits: usize,
        size: Option<Shape>,
    ) -> Result<Option<(usize, Reading)>, Limit> {
        let mut only: Option<(usize, Reading)> = None;
        for &(at, name) in self.aliases.iter().filter(|(_, name)| name.is_goal == is_goal) {
            let text = values.text(at);
            let reading = match one_pass::read(&text, size) {
                Some(board) if text.len() >= 8 => Ok(board),
                _ if name.is_meant_by(&as_text(&text), board_digits) => read(&text, size)?,
                _ => continue,
            };
            match &only {
                Some((_, other)) if !is_same(other, &reading) => {
                    return Ok(Some((at, Err(two(if is_goal { "goal" } else { "board" })))));
                }
                // Of two that agree, one may show the shape.
                Some(_) if !matches!(reading, Ok(Written::Rows(_))) => {}
                _ => only = Some((at, reading)),
            }
        }
        Ok(only)
    }

    /// Gives a notice for each unused column that holds what could be this board's goal.
    fn watch(
        &mut self,
        line: u64,
        values: &impl Values,
        board_column: Option<usize>,
        board: &Written,
        out: &mut Sink,
    ) {
        let cells = board.board().map_or(0, |board| board.cells().len());
        self.watched.retain(|&at| {
            let is_goal = Some(at) != board_column && {
                let text = values.text(at);
                may_be_goal(&text, cells)
                    && matches!(read(&text, None), Ok(goal @ Ok(_)) if !is_same(&goal, &Ok(*board)))
            };
            if is_goal {
                let name = quoted(&self.names[at]);
                let tip = format!("if it is the goal, give --field goal={name}");
                out.notice(line, format!("the field {name} holds a board that is not used: {tip}"));
            }
            !is_goal
        });
    }
}

fn trimmed(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

fn is_blank(text: &[u8]) -> bool {
    as_text(text).trim().is_empty()
}

fn two(field: &str) -> ParseError {
    ParseError::new(format!("there are two different {field} fields"))
}

/// The text in one column, or a list of the cells in several. One empty cell is the blank.
#[inline]
fn joined<'a>(values: &'a impl Values, place: &RangeInclusive<usize>) -> Cow<'a, [u8]> {
    if place.start() == place.end() {
        return values.text(*place.start());
    }
    let (mut list, mut is_empty) = (Vec::with_capacity(64), true);
    for at in place.clone() {
        let cell = values.text(at);
        is_empty &= cell.is_empty();
        list.push(if at == *place.start() { b'[' } else { b',' });
        list.extend_from_slice(if cell.is_empty() { b"0" } else { &cell });
    }
    list.push(b']');
    if is_empty { Cow::default() } else { list.into() }
}

#[inline]
fn read(text: &[u8], size: Option<Shape>) -> Result<Reading, Limit> {
    match one_pass::read(text, size).or_else(|| goal_named(text).map(Written::Named)) {
        Some(written) => Ok(Ok(written)),
        None => read_one_within_limits(&as_text(text), size),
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
