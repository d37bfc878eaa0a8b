//! Arguments, files and standard input, as sources for the library's reader of records.

mod arguments;
mod values;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tilebase::Rules;
use tilebase::records::{self, Batch, Options, Source};
use tilebase::support::printable;

use arguments::Origin;
pub use values::{GoalSpec, moves_argument};

use crate::batches::Feed;
use crate::console;
use crate::failure::{Failure, Result};

/// The records of the `BOARD | FILE...` arguments.
pub struct Reader {
    records: records::Reader<'static>,
    origins: Vec<Origin>,
    options: Options,
    bytes_read: Arc<AtomicU64>,
    /// Known if every source is a regular file.
    total_bytes: Option<u64>,
}

impl Reader {
    /// [`Reader::new`], with a notice if the boards are to be typed.
    pub fn prompting(arguments: &[OsString], options: Options) -> Result<Self> {
        if arguments.iter().all(|argument| argument == "-") && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            console::notice(&format!(
                "reading what you type. An empty line ends a grid, and {end} ends the input."
            ));
        }
        Self::new(arguments, options)
    }

    /// It opens nothing yet.
    pub fn new(arguments: &[OsString], options: Options) -> Result<Self> {
        let origins = arguments::origins(arguments, options.size).map_err(Failure::invalid)?;
        Self::of(origins, options)
    }

    /// A reader for each source, with its name.
    pub fn one_by_one(self) -> Result<Vec<(Arc<str>, Self)>> {
        let alone = |origin: Origin| {
            Ok((printable(&origin.name()).into(), Self::of(vec![origin], self.options.clone())?))
        };
        self.origins.into_iter().map(alone).collect()
    }

    fn of(origins: Vec<Origin>, options: Options) -> Result<Self> {
        let bytes_read = Arc::default();
        let sources = origins.iter().map(|origin| source(origin, &bytes_read));
        let records = records::Reader::new(sources, options.clone())?;
        let total_bytes = origins.iter().map(Origin::length).sum();
        Ok(Self { records, origins, options, bytes_read, total_bytes })
    }

    pub fn rules(&self) -> &Rules {
        &self.options.rules
    }

    /// The files that it reads, standard input among them.
    pub fn files(&self) -> Vec<PathBuf> {
        self.origins.iter().filter_map(Origin::path).collect()
    }
}

impl Feed for Reader {
    fn read(&mut self, batch: &mut Batch) -> Result<bool> {
        let read = self.records.read(batch);
        for notice in batch.notices.drain(..) {
            console::notice(&notice);
        }
        Ok(read?)
    }

    fn share_read(&self) -> Option<f64> {
        Some(self.bytes_read.load(Ordering::Relaxed) as f64 / self.total_bytes? as f64)
    }

    fn may_have_ids(&self) -> bool {
        self.records.may_have_ids()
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
    let counted = |path| CountingFile { path, file: None, bytes_read: Arc::clone(bytes_read) };
    let name = &origin.name();
    match origin {
        Origin::StandardInput => Source::new(name, counted(None)),
        Origin::File(path) => Source::new(name, counted(Some(path.clone()))),
        Origin::Text(text) => Source::new(name, Cursor::new(text.clone())),
    }
}

/// A file, or else standard input, that counts its bytes. It is opened only when its turn comes,
/// since there may be more files than can be open at once.
struct CountingFile {
    path: Option<PathBuf>,
    file: Option<File>,
    bytes_read: Arc<AtomicU64>,
}

impl Read for CountingFile {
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
