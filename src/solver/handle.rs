//! One table's life: opened on first need, built if it is missing, built again if it is damaged.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::Settings;
use crate::error::{Error, Result};
use crate::storage::{BuildLock, Draft, Identity, Image, Table, ensure_disk_space};
use crate::work::{Event, ensure_memory, lock};

/// A table that may not be open yet. All threads share the one that is.
pub(crate) struct Handle<T> {
    identity: Identity,
    settings: Arc<Settings>,
    open: Mutex<Option<Arc<T>>>,
}

impl<T: Table> Handle<T> {
    pub(super) fn new(identity: Identity, settings: Arc<Settings>) -> Self {
        Self { identity, settings, open: Mutex::new(None) }
    }

    /// Asks the table a question. If that finds it damaged, repairs it and asks once more.
    pub fn with<R>(&self, mut question: impl FnMut(&Arc<T>) -> Result<R>) -> Result<R> {
        let table = self.get()?;
        match question(&table) {
            Err(cause) if self.settings.may_build && table.image().is_blamed_by(&cause) => {
                question(&self.repair(&table, &cause)?)
            }
            answer => answer,
        }
    }

    /// Whether the table is open, or has a file.
    pub fn exists(&self) -> bool {
        lock(&self.open).is_some() || self.path().is_some_and(|path| path.exists())
    }

    /// Whether [`Handle::with`] would build the table from nothing.
    pub fn would_build(&self) -> bool {
        self.settings.may_build && !self.exists()
    }

    /// A table for one use, which is neither stored nor kept.
    pub fn temporary(&self) -> Result<T> {
        self.in_memory(None)
    }

    /// Makes sure that the table has a sound file, and gives its path.
    pub(super) fn generate(&self, keep_sound: bool) -> Result<PathBuf> {
        let no_folder = || Error::Impossible("a solver in memory stores no tables".into());
        let path = self.path().ok_or_else(no_folder)?;
        // A folder that cannot be locked is no obstacle if it has the table already.
        let build_lock = BuildLock::acquire(&path, &self.settings.context);
        if keep_sound {
            match self.open_sound(&path) {
                Ok(_) => return Ok(path),
                Err(Error::Missing { .. }) => {}
                Err(cause) => self.report(Event::Repairing { cause: &cause })?,
            }
        }
        self.store(&path, &build_lock?, &mut None)?;
        Ok(path)
    }

    fn get(&self) -> Result<Arc<T>> {
        let mut open = lock(&self.open);
        if let Some(table) = &*open {
            return Ok(Arc::clone(table));
        }
        let missing = || Err(Error::Missing { path: self.name() });
        let table = match self.path().map_or_else(missing, |path| self.open(&path)) {
            Err(Error::Missing { .. }) if self.settings.may_build => self.build(None)?,
            Err(cause @ (Error::Damaged { .. } | Error::Io { .. })) if self.settings.may_build => {
                self.report(Event::Repairing { cause: &cause })?;
                self.build(None)?
            }
            opened => opened?,
        };
        Ok(Arc::clone(open.insert(Arc::new(table))))
    }

    fn repair(&self, damaged: &Arc<T>, cause: &Error) -> Result<Arc<T>> {
        let mut open = lock(&self.open);
        match &*open {
            // Another thread was first.
            Some(table) if !Arc::ptr_eq(table, damaged) => Ok(Arc::clone(table)),
            _ => {
                self.report(Event::Repairing { cause })?;
                Ok(Arc::clone(open.insert(Arc::new(self.build(Some(damaged))?))))
            }
        }
    }

    /// Builds into the folder if it can, and into memory if not.
    fn build(&self, damaged: Option<&T>) -> Result<T> {
        let mut draft = None;
        if let Some(path) = self.path() {
            match self.build_once(&path, damaged, &mut draft) {
                Err(error @ (Error::Cancelled | Error::NoMemory { .. })) => return Err(error),
                Err(cause) => self.report(Event::NotStored { cause: &cause })?,
                stored => return stored,
            }
        }
        self.in_memory(draft)
    }

    /// Builds the file, unless another process has done so by the time that the lock is held.
    fn build_once(&self, path: &Path, damaged: Option<&T>, draft: &mut Option<Draft>) -> Result<T> {
        let context = &self.settings.context;
        let build_lock = BuildLock::acquire(path, context)?;
        // Checksums cannot tell a repaired file from a wrong one whose checksums all pass.
        let forged = damaged.map(T::image).filter(|image| image.check_whole(context).is_ok());
        match self.open_sound(path) {
            Ok(table) if !forged.is_some_and(|image| image.has_checksums_of(table.image())) => {
                Ok(table)
            }
            _ => {
                self.store(path, &build_lock, draft)?;
                self.open(path)
            }
        }
    }

    /// Leaves the search in `draft`, so that a failed write does not waste it.
    fn store(&self, path: &Path, _: &BuildLock, draft: &mut Option<Draft>) -> Result<()> {
        let (cost, context) = (T::cost(self.identity), &self.settings.context);
        let bytes = cost.file_bytes();
        ensure_disk_space(path, bytes)?;
        ensure_memory(cost.memory)?;
        self.report(Event::Building { path, bytes })?;
        draft.insert(T::draft(self.identity, context)?).store(path, context)
    }

    fn in_memory(&self, draft: Option<Draft>) -> Result<T> {
        let context = &self.settings.context;
        let draft = match draft {
            Some(draft) => draft,
            None => {
                let cost = T::cost(self.identity);
                ensure_memory(cost.memory + cost.entries)?;
                T::draft(self.identity, context)?
            }
        };
        T::from_image(draft.to_image(&self.name(), context)?)
    }

    fn open(&self, path: &Path) -> Result<T> {
        let image = Image::open(path, self.settings.access)?;
        match image.header().identity {
            identity if identity == self.identity => T::from_image(image),
            other => Err(image.damaged(format!("it holds {other}"))),
        }
    }

    fn open_sound(&self, path: &Path) -> Result<T> {
        let table = self.open(path)?;
        table.image().check_whole(&self.settings.context)?;
        Ok(table)
    }

    fn path(&self) -> Option<PathBuf> {
        Some(self.settings.folder.as_ref()?.join(self.name()))
    }

    fn name(&self) -> PathBuf {
        self.identity.file_name().into()
    }

    fn report(&self, event: Event<'_>) -> Result<()> {
        self.settings.context.report(event)
    }
}
