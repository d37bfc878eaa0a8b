//! Records packed into about as many bytes as their text took, for work that must hold them all.

use super::collector::Record;
use super::fields::{Fields, Id};
use crate::input::board::Puzzle;
use crate::puzzle::{Board, ParseError};
use crate::runtime::error::Result;
use crate::runtime::reserve;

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
        reserve(&mut self.starts, 1)?;
        self.starts.push(self.bytes.len());
        self.put_number(record.line)?;
        match &record.puzzle {
            Ok(Puzzle { board, goal }) => {
                if self.goals.last().is_none_or(|(_, last)| last != goal) {
                    reserve(&mut self.goals, 1)?;
                    self.goals.push((place, *goal));
                }
                self.put(Some(board.cells()))?;
            }
            Err(cause) => [None, Some(cause.to_string().as_bytes())]
                .into_iter()
                .try_for_each(|it| self.put(it))?,
        }
        let fields = record.fields().unwrap_or(&no_fields);
        for text in [&fields.moves, &fields.notation] {
            self.put(text.as_ref().map(String::as_bytes))?;
        }
        for value in [&fields.id].into_iter().chain(&fields.kept) {
            self.put(value.as_ref().map(|value| value.json().as_bytes()))?;
        }
        Ok(place)
    }

    /// The record at this place.
    ///
    /// # Panics
    /// There are not so many.
    pub fn get(&self, place: usize) -> Record {
        let end = self.starts.get(place + 1).copied().unwrap_or(self.bytes.len());
        let mut rest = &self.bytes[self.starts[place]..end];
        let line = take_number(&mut rest);
        let mut parts = std::iter::from_fn(|| (!rest.is_empty()).then(|| take(&mut rest)));
        let text = |part: Option<Option<&[u8]>>| {
            part.flatten().map(|it| String::from_utf8_lossy(it).into_owned())
        };
        let puzzle = match parts.next().flatten() {
            Some(cells) => {
                let (_, goal) =
                    self.goals[self.goals.partition_point(|(first, _)| *first <= place) - 1];
                Board::new(goal.shape(), cells).map(|board| Puzzle { board, goal })
            }
            None => Err(ParseError::new(text(parts.next()).unwrap_or_default())),
        };
        let (moves, notation) = (text(parts.next()), text(parts.next()));
        let mut values = parts.map(|json| json.map(Id::from_json));
        let fields = Fields {
            moves,
            notation,
            id: values.next().flatten(),
            kept: values.collect(),
            ..Fields::default()
        };
        Record { line, puzzle, fields: Some(Box::new(fields)) }
    }

    /// Seven bits to a byte, the lowest first. The eighth says that more follow.
    fn put_number(&mut self, mut number: u64) -> Result<()> {
        reserve(&mut self.bytes, 10)?;
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
        Ok(())
    }

    fn put(&mut self, part: Option<&[u8]>) -> Result<()> {
        self.put_number(part.map_or(0, |bytes| bytes.len() as u64 + 1))?;
        reserve(&mut self.bytes, part.map_or(0, <[u8]>::len))?;
        self.bytes.extend(part.unwrap_or_default());
        Ok(())
    }
}

fn take_number(rest: &mut &[u8]) -> u64 {
    let (number, after) = rest.split_at(rest.iter().take_while(|&&byte| byte >= 0x80).count() + 1);
    *rest = after;
    number.iter().rfold(0, |high, byte| high << 7 | u64::from(byte & 0x7f))
}

fn take<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(rest).checked_sub(1)?;
    rest.split_off(..length as usize)
}
