//! Streams of boards, as people and programs save them: plain text, CSV or JSON.
//!
//! A [`Reader`] turns each [`Source`] into [`Record`]s: a board, its goal, and the fields beside
//! them. A bad board is a record too, and the reading goes on. `docs/input.md` lists the forms.
//!
//! ```
//! use tilebase::records::{Batch, Options, Reader, Source};
//!
//! let file = "id,board,goal\na,723164805,spiral\nb,123405766,\n";
//! let mut reader = Reader::new([Source::new("week 1", file.as_bytes())], Options::default())?;
//! let (mut batch, mut results) = (Batch::default(), Vec::new());
//! while reader.read(&mut batch)? {
//!     results.extend(batch.records.iter().map(|record| match &record.puzzle {
//!         Ok(puzzle) => format!("{} to {}", puzzle.board, puzzle.goal),
//!         Err(cause) => format!("line {}: {cause}", record.line),
//!     }));
//! }
//! assert_eq!(results[0], "7 2 3/1 6 4/8 0 5 to 1 2 3/8 0 4/7 6 5");
//! assert_eq!(results[1], "line 3: tile 6 is repeated, and tile 8 is missing");
//! # Ok::<(), tilebase::records::ReadError>(())
//! ```
//!
//! Messages name the [`Options`] as the command line spells them, such as `--size`.

// | File | Its job |
// |---|---|
// | `reader` | One source after another, a batch at a time |
// | `stream` | One source through the steps below. A new format is a case of `preamble`'s `Format`. |
// | `buffer` | Decodes bytes and counts lines; the only place that can block |
// | `preamble` | Holds the first lines until they show the format |
// | `csv`, `json`, `json_object` | Where a record and each of its values end |
// | `columns`, `names` | What each column or key means |
// | `values`, `fields` | One record's values into its board, its goal and the rest |
// | `settings`, `comments` | What a record or a comment says of the shape, the blank and the rules |
// | `store` | Holds many records in little memory |
// | `template` | Lines of plain text that are written just like the one before |
// | `goals` | Gives each board its goal, and makes the record |
// | `collector` | Collects records and notices |
//
// No step after the buffer reads by itself. Each takes what has arrived and says when it needs
// more, so records are always handed over before the program waits.

mod buffer;
mod collector;
mod columns;
mod comments;
mod csv;
mod fields;
mod goals;
mod json;
mod json_object;
mod names;
mod options;
mod preamble;
mod reader;
mod settings;
mod store;
mod stream;
mod template;
mod values;

pub use collector::{ReadError, Record};
pub use fields::{Fields, Id};
pub use options::{ExtraFields, FieldColumn, Options};
pub use reader::{Batch, Reader, Source};
pub use store::Store;
