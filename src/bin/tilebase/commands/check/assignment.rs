//! The boards that were set, and one file's answers put in their order.

use std::ffi::OsString;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use tilebase::records::{Batch, ExtraFields, Id, Options, Record, Store};
use tilebase::render::phrase::count;
use tilebase::support::{push, reserve};
use tilebase::{Goal, Puzzle};

use super::answers::{moves_of, no_moves};
use crate::batches::{Batches, Feed, Made};
use crate::failure::{Failure, Result};
use crate::format::rows::id_of;
use crate::input::Reader;

const BATCH_RECORDS: usize = 1024;

pub struct Assignment {
    /// A valid board each, with its id.
    boards: Store,
    by_board: HashIndex,
    by_id: HashIndex,
    /// The goal of an answer that gives none.
    usual_goal: Goal,
}

/// Hashes, each with the place of a board, sorted.
#[derive(Default)]
struct HashIndex(Vec<(u64, usize)>);

/// One file's rows.
#[derive(Default)]
pub struct HandedIn {
    rows: Store,
    /// One sheet, or one for each value of the column that the summary is by.
    sheets: Vec<Sheet>,
    sheet_of: HashMap<Option<String>, usize>,
    /// The rows that answer none of the boards, and why.
    strays: Vec<(usize, Failure)>,
}

struct Sheet {
    /// The value that its rows share.
    group: Option<Id>,
    /// For each board, its row counted from 1, or 0 if it has no answer.
    rows: Vec<usize>,
    /// For a board that was set several times, how many of its first places have an answer.
    answered: HashMap<u64, usize>,
    /// The rows that show neither a board nor an id.
    in_order: Vec<usize>,
}

impl HashIndex {
    fn hash(key: impl Hash) -> u64 {
        FixedState::default().hash_one(key)
    }

    fn add(&mut self, key: impl Hash, place: usize) -> Result<()> {
        Ok(push(&mut self.0, (Self::hash(key), place))?)
    }

    /// The entries that may have this key.
    fn get(&self, key: impl Hash) -> &[(u64, usize)] {
        let hash = Self::hash(key);
        &self.0[self.0.partition_point(|it| it.0 < hash)..self.0.partition_point(|it| it.0 <= hash)]
    }
}

/// An id as it is matched. pandas saves a column of whole numbers with a gap in it as floats.
fn key_of(record: &Record) -> Option<&str> {
    let id = id_of(record)?.text().trim();
    let whole = id.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok());
    Some(whole.unwrap_or(id)).filter(|id| !id.is_empty())
}

impl Assignment {
    /// `options` are those of the answers.
    pub fn read(file: &OsString, mut options: Options) -> Result<Self> {
        (options.extra, options.columns) = (ExtraFields::None, Vec::new());
        let (boards, by_board, by_id) = Default::default();
        let mut set = Self { boards, by_board, by_id, usual_goal: options.goal.clone() };
        let mut input = Reader::new(std::slice::from_ref(file), options)?;
        let mut batch = Batch::default();
        while input.read(&mut batch)? {
            for record in &mut batch.records {
                let (place, file, line) = (set.boards.count(), &batch.source, record.line);
                let in_assignment = |cause| {
                    Failure::invalid(format!("in the assignment, {file}, line {line}: {cause}"))
                };
                set.by_board.add(record.puzzle.as_ref().map_err(in_assignment)?.board, place)?;
                if key_of(record).is_none() {
                    record.fields_mut().id =
                        Some(Id::from_json((place + 1).to_string().as_bytes()));
                }
                set.by_id.add(key_of(record), place)?;
                set.boards.push(record)?;
            }
        }
        set.by_board.0.sort_unstable();
        set.by_id.0.sort_unstable();
        Ok(set)
    }

    /// Matches each row to its board. If the rows `are_grouped` by their first kept column, each group
    /// answers the whole assignment.
    pub fn collect(
        &self,
        mut answers: Batches<impl Feed>,
        are_grouped: bool,
        work: &mut HandedIn,
    ) -> Result<()> {
        let mut batch = Batch::default();
        while answers.next(&mut batch)?.is_some() {
            for record in &batch.records {
                let row = work.rows.push(record)?;
                let kept = record.fields().and_then(|it| it.kept.first()?.as_ref());
                let sheet = work.sheet(kept.filter(|_| are_grouped), self.boards.count())?;
                match self.place_of(record, sheet) {
                    Ok(Some(place)) => sheet.rows[place] = row + 1,
                    Ok(None) => push(&mut sheet.in_order, row)?,
                    Err(failure) => push(&mut work.strays, (row, failure))?,
                }
            }
        }
        work.sheets.iter_mut().try_for_each(|sheet| sheet.match_in_order(&batch.source, &work.rows))
    }

    /// Which board a row answers, or `None` if only its place among the rows can tell.
    fn place_of(&self, record: &Record, sheet: &mut Sheet) -> Result<Option<usize>> {
        let second = || Failure::invalid("this is a second answer to the same board");
        let named = self.by_id.get(key_of(record)).iter().map(|it| (it.1, self.boards.get(it.1)));
        let mut named = named.filter(|it| key_of(&it.1) == key_of(record));
        if record.fields().is_some_and(|fields| fields.lacks_board) {
            return match (key_of(record), named.next()) {
                (None, _) => Ok(None),
                (_, None) => Err(Failure::invalid("this id is not in the assignment")),
                _ if named.next().is_some() => {
                    Err(Failure::invalid("the assignment has this id twice"))
                }
                (_, Some((place, _))) => {
                    (sheet.rows[place] == 0).then_some(Some(place)).ok_or_else(second)
                }
            };
        }
        let puzzle = record.puzzle.as_ref().map_err(Clone::clone)?;
        moves_of(record).ok_or_else(no_moves)?;
        let gives_no_goal = Puzzle::new(puzzle.board, &self.usual_goal, None) == Ok(*puzzle);
        let fits = |set: &Record| {
            set.puzzle
                .as_ref()
                .is_ok_and(|it| it == puzzle || (gives_no_goal && it.board == puzzle.board))
        };
        if let Some((place, _)) =
            named.next().filter(|(place, set)| sheet.rows[*place] == 0 && fits(set))
        {
            return Ok(Some(place));
        }
        // A board that was set twice takes two answers.
        let (same, mut answered) = (self.by_board.get(puzzle.board), &mut 0);
        if same.len() > 1 {
            answered = sheet.answered.entry(same[0].0).or_default();
        }
        *answered += same[*answered..].iter().take_while(|it| sheet.rows[it.1] != 0).count();
        let mut free =
            same[*answered..].iter().map(|it| it.1).filter(|&place| sheet.rows[place] == 0);
        let exact = free
            .clone()
            .take(BATCH_RECORDS)
            .find(|&place| self.boards.get(place).puzzle == record.puzzle);
        match (exact.or_else(|| free.find(|&place| fits(&self.boards.get(place)))), same) {
            (Some(place), _) => Ok(Some(place)),
            (_, []) => Err(Failure::invalid("this board is not in the assignment")),
            _ if same.iter().any(|it| fits(&self.boards.get(it.1))) => Err(second()),
            _ => Err(Failure::invalid("the assignment gives this board another goal")),
        }
    }

    /// A record for each board of each sheet, with its answer if it has one.
    pub fn rows<'a>(
        &'a self,
        work: &'a mut HandedIn,
        file: &Arc<str>,
    ) -> Result<Batches<impl Feed + use<'a>>> {
        if work.sheets.is_empty() {
            work.sheet(None, self.boards.count())?;
        }
        let (HandedIn { rows, sheets, .. }, boards) = (&*work, self.boards.count());
        let record = move |at: usize| {
            let (sheet, mut record) = (&sheets[at / boards], self.boards.get(at % boards));
            let mut answer = sheet.rows[at % boards].checked_sub(1).map(|row| rows.get(row));
            record.line = answer.as_ref().map_or(record.line, |answer| answer.line);
            let (fields, given) = (record.fields_mut(), answer.as_mut().map(Record::fields_mut));
            let mut kept = vec![sheet.group.clone()];
            fields.moves = Some("null".into());
            if let Some(given) = given {
                (fields.moves, fields.notation) = (given.moves.take(), given.notation.take());
                kept = std::mem::take(&mut given.kept);
            }
            fields.kept.resize(fields.kept.len().max(kept.len()), None);
            fields.kept.iter_mut().zip(kept).for_each(|(set, given)| *set = given.or(set.take()));
            record
        };
        Batches::open(Made::new(file, (0..boards * sheets.len()).map(record)))
    }
}

impl HandedIn {
    fn sheet(&mut self, group: Option<&Id>, boards: usize) -> Result<&mut Sheet> {
        let at =
            *self.sheet_of.entry(group.map(|it| it.text().to_owned())).or_insert(self.sheets.len());
        if at == self.sheets.len() {
            let (mut rows, answered, in_order) = Default::default();
            reserve(&mut rows, boards).map(|()| rows.resize(boards, 0))?;
            self.sheets.push(Sheet { group: group.cloned(), rows, answered, in_order });
        }
        Ok(&mut self.sheets[at])
    }

    pub fn strays(&self) -> impl Iterator<Item = (Record, Failure)> {
        self.strays.iter().map(|(row, failure)| (self.rows.get(*row), failure.clone()))
    }
}

impl Sheet {
    fn match_in_order(&mut self, file: &str, rows: &Store) -> Result<()> {
        let is_empty =
            |row: &mut usize| moves_of(&rows.get(*row)).is_none_or(|it| it.trim().is_empty());
        // Empty lines may stand among numbered answers, and follow the last of any.
        if self.rows.iter().any(|&row| row != 0) {
            self.in_order.retain_mut(|row| !is_empty(row));
        }
        while self.in_order.len() > self.rows.len() && self.in_order.pop_if(is_empty).is_some() {}
        if self.in_order.is_empty() {
            return Ok(());
        } else if self.in_order.len() != self.rows.len() || self.rows.iter().any(|&row| row != 0) {
            let answers = count(self.in_order.len() as u64, "answer");
            let boards = count(self.rows.len() as u64, "board");
            return Err(Failure::invalid(format!(
                "{file}: it has {answers} with no board or id, and the assignment has {boards}: give one \
                 on each line, with an empty line for none, or give ids"
            )));
        }
        self.rows = self.in_order.iter().map(|row| row + 1).collect();
        Ok(())
    }
}
