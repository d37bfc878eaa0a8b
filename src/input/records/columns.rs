//! What the columns of a table or the keys of an object mean. It is worked out once from their
//! names, so that each record only has its values read.

use std::ops::RangeInclusive;

use super::names::{Name, is_valid};
use super::options::{Field, FieldColumn, Options};
use crate::input::answer::is_label;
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
    /// The columns that are still watched for a goal under an unknown name.
    pub(super) watched: Vec<usize>,
    /// A column such as `solution`, beside which `moves` may be only their count.
    pub(super) solution: Option<usize>,
    /// A column that was asked for and is not there.
    pub(super) missing: Option<String>,
    is_chosen: bool,
}

impl Columns {
    pub(super) fn new(names: Vec<String>, options: &Options) -> Self {
        let mut columns = Self { names, is_chosen: !options.columns.is_empty(), ..Self::default() };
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
                    Some(_) if !matches!(field, Field::Id | Field::Rules) => {
                        columns.twins.push((field, at))
                    }
                    place => *place = Some(at..=at),
                },
                None => {
                    let field = |name: &Name| if name.is_goal { Field::Goal } else { Field::Board };
                    let alias = Name::of(name).filter(|name| !is_chosen(field(name)));
                    columns.aliases.extend(alias.map(|name| (at, name)));
                }
            }
        }
        if let Some(moves) = columns.place(Field::Moves).filter(|_| !is_chosen(Field::Moves)) {
            let is_answer = |at: usize| is_label(&trimmed(&columns.names[at]).to_lowercase());
            columns.solution = (0..columns.count()).find(|&at| at != moves && is_answer(at));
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

    /// Whether the header is only `board`, which plain text reads as well, grids included.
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
}

fn trimmed(name: &str) -> &str {
    name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}
