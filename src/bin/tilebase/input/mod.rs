//! Arguments, files and standard input, as sources for the library's reader of records.

mod arguments;
mod values;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tilebase::records::{self, Batch, Options, Source};
use tilebase::support::printable;

use arguments::Origin;
pub use values::{GoalSpec, InputError, moves_argument};

/// The records of the `BOARD | FILE...` arguments.
pub struct Reader {
    records: records::Reader<'static>,
    origins: Vec<Origin>,
    options: Options,
    bytes_read: Arc<AtomicU64>,
}

impl Reader {
    /// It opens nothing yet.
    pub fn new(arguments: &[OsString], options: Options) -> Result<Self, InputError> {
        let origins = arguments::origins(arguments, options.size).map_err(InputError)?;
        Self::of(origins, options)
    }

    /// A reader for each source, with its name.
    pub fn one_by_one(self) -> Result<Vec<(Arc<str>, Self)>, InputError> {
        let alone = |origin: Origin| {
            Ok((printable(&origin.name()).into(), Self::of(vec![origin], self.options.clone())?))
        };
        self.origins.into_iter().map(alone).collect()
    }

    fn of(origins: Vec<Origin>, options: Options) -> Result<Self, InputError> {
        let bytes_read = Arc::default();
        let sources = origins.iter().map(|origin| source(origin, &bytes_read));
        let records = records::Reader::new(sources, options.clone())?;
        Ok(Self { records, origins, options, bytes_read })
    }

    /// Refills `batch` with at least one record, or returns false at the end.
    pub fn read(&mut self, batch: &mut Batch) -> Result<bool, InputError> {
        Ok(self.records.read(batch)?)
    }

    /// Whether a record may have an id, as far as can be told after the first read.
    pub fn may_have_ids(&self) -> bool {
        self.records.may_have_ids()
    }

    /// The files that it reads, standard input among them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origins.iter().filter_map(Origin::path).collect()
    }

    /// How many bytes have been taken from all files.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read.load(Ordering::Relaxed)
    }

    /// How many bytes there are in all, if every source is a regular file.
    pub fn total_bytes(&self) -> Option<u64> {
        self.origins.iter().map(Origin::length).sum()
    }
}

/// What to call the input in a picture.
pub fn name_of(files: &[OsString]) -> String {
    match files {
        [file] if file != "-" => file.to_string_lossy().into_owned(),
        [] | [_] => "standard input".into(),
        _ => Vec::from_iter(files.iter().map(|file| file.to_string_lossy())).join(" "),
    }
}

fn source(origin: &Origin, bytes_read: &Arc<AtomicU64>) -> Source<'static> {
    let counted = |path| Counted { path, file: None, bytes_read: Arc::clone(bytes_read) };
    let name = &origin.name();
    match origin {
        Origin::StandardInput => Source::new(name, counted(None)),
        Origin::File(path) => Source::new(name, counted(Some(path.clone()))),
        Origin::Text(text) => Source::new(name, Cursor::new(text.clone())),
    }
}

/// A file, or else standard input, that counts its bytes. It is opened only when its turn comes,
/// since there may be more files than can be open at once.
struct Counted {
    path: Option<PathBuf>,
    file: Option<File>,
    bytes_read: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let count = match (&mut self.file, &self.path) {
            (Some(file), _) => file.read(bytes),
            (None, Some(path)) => self.file.insert(File::open(path)?).read(bytes),
            (None, None) => io::stdin().read(bytes),
        }?;
        self.bytes_read.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}
