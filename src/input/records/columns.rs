//! What the columns of a table or the keys of an object mean. It is worked out once from their
//! names, so that each record only has its values read.

use std::ops::RangeInclusive;

use super::names::{Name, is_valid, names_an_answer};
use super::options::{ExtraFields, Field, FieldColumn, Options};
use crate::puzzle::echo::quoted;

#[derive(Default)]
pub(super) struct Columns {
    pub(super) names: Vec<String>,
    /// Where each [`Field`] is. A board or a goal may have a column for each cell.
    pub(super) places: [Option<RangeInclusive<usize>>; Field::NAMES.len()],
    /// Further columns with the name of a field, which must agree with the first.
    pub(super) twins: Vec<(Field, usize)>,
    /// Other names for the board or the goal, for records that lack those fields.
    pub(super) aliases: Vec<(usize, Name)>,
    /// The columns that are watched for a goal under an unknown name.
    pub(super) watched: Vec<usize>,
    /// Each column that says how to read the board.
    pub(super) settings: Vec<(Field, usize)>,
    /// Where each of the kept columns is.
    pub(super) kept: Vec<Option<usize>>,
    /// A column that was asked for and is not there.
    pub(super) missing: Option<String>,
    /// Another column that may hold the answer.
    pub(super) second_answer: Option<usize>,
    is_chosen: bool,
    /// Answers will do without boards.
    pub(super) has_answers_only: bool,
}

impl Columns {
    /// The keys of an object inside another have names such as `config.goal`. They are read only if
    /// they are asked for, or say how to read the board.
    pub(super) fn new(names: Vec<String>, is_json: bool, options: &Options) -> Self {
        let named = || options.columns.iter().filter(|chosen| !chosen.column.is_empty());
        let mut columns = Self { names, is_chosen: named().count() > 0, ..Self::default() };
        for FieldColumn { field, column } in named() {
            let place = columns.find(column, *field);
            // An object with no key for its answer has no answer.
            if place.is_none() && !(is_json && *field == Field::Moves) {
                columns.missing.get_or_insert_with(|| column.clone());
            }
            columns.settings.extend(
                place.as_ref().filter(|_| field.is_setting()).map(|at| (*field, *at.start())),
            );
            columns.places[*field as usize] = place.filter(|_| field.is_wanted(options.extra));
        }
        let is_chosen = |field| options.columns.iter().any(|chosen| chosen.field == field);
        let taken = columns.places.clone();
        // Beside `scramble`'s own `moves`, the notation is that of the key and not of the answer.
        let has_unused_key = is_chosen(Field::Moves)
            && columns
                .find("moves", Field::Moves)
                .is_some_and(|key| Some(key) != taken[Field::Moves as usize]);
        for (at, name) in columns.names.iter().enumerate() {
            let inner = name.rsplit_once('.').filter(|_| is_json).map(|(_, key)| key);
            let name = trimmed(inner.unwrap_or(name));
            let field = Field::named(name).or(names_an_answer(name).then_some(Field::Moves));
            match field {
                _ if taken.iter().flatten().any(|place| place.contains(&at))
                    && field != Some(Field::Id) => {}
                Some(field) if inner.is_some() && field != Field::Goal && !field.is_setting() => {}
                Some(Field::Start) if is_chosen(Field::Board) => {}
                Some(Field::Notation) if has_unused_key => {}
                Some(field) if is_chosen(field) || !field.is_wanted(options.extra) => {}
                Some(field) => {
                    columns.settings.extend(field.is_setting().then_some((field, at)));
                    match &mut columns.places[field as usize] {
                        Some(_) if field == Field::Moves => columns.second_answer = Some(at),
                        Some(_) if field != Field::Id && !field.is_setting() => {
                            columns.twins.push((field, at))
                        }
                        place => *place = Some(at..=at),
                    }
                }
                None => {
                    let field = |name: &Name| if name.is_goal { Field::Goal } else { Field::Board };
                    let is_read =
                        |name: &Name| inner.is_none() || (name.is_goal && name.is_exact());
                    let alias =
                        Name::of(name).filter(|name| !is_chosen(field(name)) && is_read(name));
                    columns.aliases.extend(alias.map(|name| (at, name)));
                }
            }
        }
        if !is_chosen(Field::Goal) && !options.has_goal() {
            let used = &columns.places[..=Field::Estimate as usize];
            let is_start = |at: usize| columns.place(Field::Start) == Some(at);
            let is_unused = |&at: &usize| {
                is_start(at) || !used.iter().flatten().any(|place| place.contains(&at))
            };
            columns.watched = (0..columns.names.len()).filter(is_unused).collect();
        }
        let kept =
            options.kept.iter().map(|name| columns.find(name, Field::Id).map(|at| *at.start()));
        let has_answers_only =
            options.extra == ExtraFields::Answers && columns.place(Field::Moves).is_some();
        Self { kept: kept.collect(), has_answers_only, ..columns }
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
            _ if self.place(Field::Board).is_some() || self.has_answers_only => true,
            0 => false,
            // `Start` by itself and `goal,spiral` are labels.
            1 => names().count() > 1 && !names().skip(1).any(is_value),
            _ => !names().any(|name| is_valid(name)),
        }
    }

    /// Whether the header is only `board`, which plain text reads as well, grids included.
    pub(super) fn is_label(&self) -> bool {
        !self.is_chosen && !self.has_answers_only && self.names.iter().skip(1).all(String::is_empty)
    }

    /// Why these columns give no board.
    pub(super) fn lack(&self) -> String {
        const SHOWN: usize = 12;
        let mut names: Vec<_> = self.names.iter().take(SHOWN).map(|name| quoted(name)).collect();
        names.extend((self.count() > SHOWN).then(|| "...".into()));
        let names = if names.is_empty() { "none".into() } else { names.join(", ") };
        match &self.missing {
            Some(column) => format!("there is no field {}; there are {names}", quoted(column)),
            None => format!(
                "the record has no board field: give --field board=COLUMN, or board=FIRST..LAST for a \
                 cell in each column, among {names}"
            ),
        }
    }
}

fn trimmed(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
