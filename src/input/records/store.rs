//! Records packed into about as many bytes as their text took, for work that must hold them all.

use bincode::config::standard;
use bincode::serde::{borrow_decode_from_slice, encode_to_vec};

use super::collector::Record;
use super::fields::{Fields, Id};
use crate::input::board::Puzzle;
use crate::puzzle::{Board, ParseError};
use crate::runtime::{Result, push, reserve};

/// A record's line, its cells or its error, its moves and their notation, and the JSON of its id and
/// of each kept value.
type Packed<'a> = (u64, Result<&'a [u8], String>, [Option<&'a str>; 2], Vec<Option<&'a str>>);

/// A list of [`Record`]s that takes a tenth of the memory of a `Vec`.
#[derive(Default)]
pub struct Store {
    bytes: Vec<u8>,
    /// Where each record starts.
    starts: Vec<usize>,
    /// Each goal that differs from the one before it, and the first record that has it.
    goals: Vec<(usize, Board)>,
}

impl Store {
    /// How many records it holds.
    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// Adds a record, without any estimate, and gives its place.
    ///
    /// # Errors
    /// There is no memory for it.
    pub fn push(&mut self, record: &Record) -> Result<usize> {
        let (place, no_fields) = (self.count(), Fields::default());
        if let Ok(Puzzle { goal, .. }) = record.puzzle
            && self.goals.last().is_none_or(|&(_, last)| last != goal)
        {
            push(&mut self.goals, (place, goal))?;
        }
        let cells = record.puzzle.as_ref().map(|it| it.board.cells()).map_err(ToString::to_string);
        let Fields { id, moves, notation, kept, .. } = record.fields().unwrap_or(&no_fields);
        let values = [id].into_iter().chain(kept).map(|value| value.as_ref().map(Id::json));
        let packed: Packed =
            (record.line, cells, [moves.as_deref(), notation.as_deref()], values.collect());
        let bytes = encode_to_vec(packed, standard()).expect("text and numbers always encode");
        reserve(&mut self.bytes, bytes.len())?;
        push(&mut self.starts, self.bytes.len())?;
        self.bytes.extend(bytes);
        Ok(place)
    }

    /// The record at this place.
    ///
    /// # Panics
    /// There are not so many.
    pub fn get(&self, place: usize) -> Record {
        let packed = borrow_decode_from_slice(&self.bytes[self.starts[place]..], standard());
        let (line, cells, texts, values): Packed = packed.expect("`push` has written it").0;
        let puzzle = cells.map_err(ParseError::new).and_then(|cells| {
            let (_, goal) =
                self.goals[self.goals.partition_point(|(first, _)| *first <= place) - 1];
            Board::new(goal.shape(), cells).map(|board| Puzzle { board, goal })
        });
        let [moves, notation] = texts.map(|text| text.map(String::from));
        let mut values = values.iter().map(|json| json.map(|it| Id::from_json(it.as_bytes())));
        let (id, kept) = (values.next().flatten(), values.collect());
        let fields = Fields { id, moves, notation, kept, ..Fields::default() };
        Record { line, puzzle, fields: Some(Box::new(fields)) }
    }
}
