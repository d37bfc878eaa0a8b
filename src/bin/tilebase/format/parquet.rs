//! A table's entries as Parquet. Any thread encodes a row group; one joins them into a file.

use std::mem;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::Compression;
use parquet::column::writer::{ColumnCloseResult, ColumnWriterImpl};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int32Type};
use parquet::errors::ParquetError;
use parquet::file::properties::{WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::SchemaDescriptor;
use tilebase::{Board, Entry, Notation, Page};

use super::board::write_board;
use super::row::{Row, Syntax};
use crate::failure::{Failure, Result};

const SCHEMA: &str = "message tilebase {
    required binary board (STRING);
    required binary goal (STRING);
    required int32 distance;
    required binary hints (STRING);
}";

impl From<ParquetError> for Failure {
    fn from(error: ParquetError) -> Self {
        Self::blocked(error.to_string())
    }
}

/// The encoded columns of some rows.
pub struct RowGroup(Vec<(Bytes, ColumnCloseResult)>);

pub struct Encoder {
    schema: SchemaDescriptor,
    properties: WriterPropertiesPtr,
    goal: ByteArray,
    notation: Notation,
}

impl Encoder {
    pub fn new(goal: &Board, notation: Notation) -> Result<Self> {
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_column_dictionary_enabled("board".into(), false);
        Ok(Self {
            schema: SchemaDescriptor::new(Arc::new(parse_message_type(SCHEMA)?)),
            properties: Arc::new(properties.build()),
            goal: goal.to_string().into_bytes().into(),
            notation,
        })
    }

    pub fn file(&self) -> Result<File> {
        let (schema, properties) = (self.schema.root_schema_ptr(), Arc::clone(&self.properties));
        Ok(File(SerializedFileWriter::new(Vec::new(), schema, properties)?))
    }

    pub fn encode(&self, pages: &[Page]) -> Result<RowGroup> {
        let mut chunks = [(); 4].map(|()| TrackedWrite::new(Vec::new()));
        let [board, goal, distance, hints] = &mut chunks;
        let mut board = self.column::<ByteArrayType>(0, board);
        let mut goal = self.column::<ByteArrayType>(1, goal);
        let mut distance = self.column::<Int32Type>(2, distance);
        let mut hints = self.column::<ByteArrayType>(3, hints);
        for page in pages {
            let entries = page.read()?;
            let boards =
                strings(&entries, |entry, out| write_board(Syntax::Csv, &entry.board, out));
            board.write_batch(&boards, None, None)?;
            goal.write_batch(&vec![self.goal.clone(); entries.len()], None, None)?;
            let distances: Vec<i32> = entries.iter().map(|entry| entry.distance as i32).collect();
            distance.write_batch(&distances, None, None)?;
            let moves = strings(&entries, |entry, out| {
                let mut row = Row::new(Syntax::Csv, out);
                row.hints(&entry.board, entry.hints.chunks(1), self.notation);
            });
            hints.write_batch(&moves, None, None)?;
        }
        let closed = [board.close()?, goal.close()?, distance.close()?, hints.close()?];
        let columns = chunks.into_iter().zip(closed);
        let columns = columns.map(|(chunk, closed)| Ok((chunk.into_inner()?.into(), closed)));
        columns.collect::<Result<_>>().map(RowGroup)
    }

    fn column<'a, T: DataType>(
        &self,
        number: usize,
        chunk: &'a mut TrackedWrite<Vec<u8>>,
    ) -> ColumnWriterImpl<'a, T> {
        let pages = Box::new(SerializedPageWriter::new(chunk));
        ColumnWriterImpl::new(self.schema.column(number), Arc::clone(&self.properties), pages)
    }
}

/// A string for each entry, all in one allocation.
fn strings(entries: &[Entry], write: impl Fn(&Entry, &mut String)) -> Vec<ByteArray> {
    let mut text = String::new();
    let places = entries.iter().map(|entry| {
        let start = text.len();
        write(entry, &mut text);
        start..text.len()
    });
    let places: Vec<_> = places.collect();
    let text = Bytes::from(text);
    places.into_iter().map(|place| text.slice(place).into()).collect()
}

/// A Parquet file, whose bytes are handed out as they are made.
pub struct File(SerializedFileWriter<Vec<u8>>);

impl File {
    pub fn append(&mut self, RowGroup(columns): RowGroup) -> Result<Vec<u8>> {
        if columns.iter().any(|(_, closed)| closed.rows_written > 0) {
            let mut group = self.0.next_row_group()?;
            for (chunk, closed) in columns {
                group.append_column(&chunk, closed)?;
            }
            group.close()?;
        }
        Ok(mem::take(self.0.inner_mut()))
    }

    /// The last bytes.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.0.into_inner()?)
    }
}
