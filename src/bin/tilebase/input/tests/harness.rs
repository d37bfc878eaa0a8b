//! Runs the reader on bytes in memory. The fuzz target uses it too.

use std::io::{self, Cursor, Read};

use super::super::source::Source;
use super::super::{BATCH, Batch, InputError, Options, Reader, Record};

/// The records, and the error that ended them if one did.
pub type Reading = (Vec<Record>, Option<InputError>);

/// Reads `bytes` from a stream that gives at most `chunk` of them at a time.
pub fn read_in_chunks(bytes: &[u8], chunk: usize, options: &Options) -> Reading {
    drain(reader_of(
        Chunked(Cursor::new(bytes.to_vec()), chunk),
        options,
    ))
}

pub fn reader_of(stream: impl Read + Send + 'static, options: &Options) -> Reader {
    let mut reader = Reader::of(Vec::new(), options.clone());
    reader.source = Some(Source::new(Box::new(stream), options));
    reader
}

pub fn drain(mut reader: Reader) -> Reading {
    let (mut batch, mut records) = (Batch::default(), Vec::new());
    loop {
        match reader.read(&mut batch) {
            Ok(true) => assert!((1..=BATCH).contains(&batch.records.len())),
            Ok(false) => return (records, None),
            Err(failure) => return (records, Some(failure)),
        }
        records.append(&mut batch.records);
    }
}

struct Chunked(Cursor<Vec<u8>>, usize);

impl Read for Chunked {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = bytes.len().min(self.1);
        self.0.read(&mut bytes[..length])
    }
}
