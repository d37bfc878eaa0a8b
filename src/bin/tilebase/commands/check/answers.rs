//! The records of one file, as answers.

use tilebase::records::{Batch, Record};

use crate::batches::Feed;
use crate::failure::{Failure, Result};
use crate::input::Reader;

pub struct Answers {
    input: Reader,
    /// Whether the file has its answers where they can be found. Its first board tells.
    is_usable: Option<bool>,
}

impl Answers {
    pub fn new(reader: Reader, has_moves_option: bool) -> Self {
        Self { input: reader, is_usable: has_moves_option.then_some(true) }
    }
}

impl Feed for Answers {
    /// Below a board with no field beside it, a line such as `Solution: RD` is no further fault:
    /// that board's error shows the form to use.
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        while self.input.read(batch)? {
            let has_keys = self.input.may_have_ids();
            batch.records.retain(|record| {
                if record.puzzle.is_ok() {
                    self.is_usable.get_or_insert(has_keys || record.fields().is_some());
                }
                record.puzzle.is_ok() || self.is_usable != Some(false)
            });
            if !batch.records.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn share_read(&self) -> Option<f64> {
        self.input.share_read()
    }

    fn may_have_ids(&self) -> bool {
        self.input.may_have_ids()
    }
}

pub fn moves_of(record: &Record) -> Option<&str> {
    record.fields()?.moves.as_deref()
}

pub fn no_moves() -> Failure {
    Failure::missing_field(
        "moves, solution or answer, and no --moves: write rows such as 123405786,RD under the header \
         board,moves, or give --field moves=COLUMN",
    )
}
