//! One table's life: opened on first need, built if it is missing, built again if it is damaged.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::question::Settings;
use crate::engine::storage::{BuildLock, Cost, Draft, Identity, Image, Table, ensure_disk_space};
use crate::runtime::error::{Error, ErrorKind, Result};
use crate::runtime::{Event, IN_BROWSER, lock};

/// The tables that a solver and its clones have asked for.
#[derive(Default)]
pub(super) struct Shelf(Mutex<HashMap<Identity, Arc<dyn Any + Send + Sync>>>);

impl Shelf {
    pub fn handle<T: Table + Send + Sync + 'static>(&self, identity: Identity) -> Arc<Handle<T>> {
        let new = || -> Arc<dyn Any + Send + Sync> {
            let (open, is_open, opening) = Default::default();
            Arc::new(Handle::<T> { identity, open, is_open, opening })
        };
        let handle = Arc::clone(lock(&self.0).entry(identity).or_insert_with(new));
        handle.downcast().expect("an identity has one kind of table")
    }
}

pub(super) type AnyTable = Arc<dyn Any + Send + Sync>;

/// Tables that are known to be of one kind.
pub(super) fn typed<T: Send + Sync + 'static>(tables: &[AnyTable]) -> Vec<Arc<T>> {
    tables.iter().filter_map(|table| Arc::clone(table).downcast().ok()).collect()
}

/// A [`Handle`] to any kind of table.
pub(super) trait AnyHandle {
    fn identity(&self) -> Identity;

    fn cost(&self) -> Cost;

    fn exists(&self, settings: &Settings) -> bool;

    fn open_any(&self, settings: &Settings) -> Result<AnyTable>;

    /// Repairs the table that was `opened`, if `cause` is its damage.
    fn mend(&self, settings: &Settings, opened: &AnyTable, cause: &Error) -> Option<Result<()>>;

    fn generate(&self, settings: &Settings, keep_sound: bool) -> Result<PathBuf>;
}

impl<T: Table + Send + Sync + 'static> AnyHandle for Handle<T> {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn cost(&self) -> Cost {
        T::cost(self.identity)
    }

    fn exists(&self, settings: &Settings) -> bool {
        self.exists(settings)
    }

    fn open_any(&self, settings: &Settings) -> Result<AnyTable> {
        Ok(self.get(settings)?)
    }

    fn mend(&self, settings: &Settings, opened: &AnyTable, cause: &Error) -> Option<Result<()>> {
        let table = Arc::clone(opened).downcast::<T>().ok()?;
        table.image().is_blamed_by(cause).then(|| self.repair(settings, &table, cause).map(drop))
    }

    fn generate(&self, settings: &Settings, keep_sound: bool) -> Result<PathBuf> {
        self.generate(settings, keep_sound)
    }
}

/// A table that may not be open yet. All threads share the one that is, whatever their settings.
pub(crate) struct Handle<T> {
    identity: Identity,
    open: Mutex<Option<Arc<T>>>,
    is_open: AtomicBool,
    /// Held by the one thread that opens or builds it.
    opening: Mutex<()>,
}

impl<T: Table> Handle<T> {
    /// Asks the table a question. If that finds it damaged, repairs it and asks once more.
    pub fn with<R>(
        &self,
        settings: &Settings,
        mut question: impl FnMut(&Arc<T>) -> Result<R>,
    ) -> Result<R> {
        let table = self.get(settings)?;
        match question(&table) {
            Err(cause) if settings.may_build && table.image().is_blamed_by(&cause) => {
                question(&self.repair(settings, &table, &cause)?)
            }
            answer => answer,
        }
    }

    /// Whether the table is open, or has a file.
    pub fn exists(&self, settings: &Settings) -> bool {
        self.is_open() || self.path(settings).is_some_and(|path| path.exists())
    }

    /// Whether [`Handle::with`] would build the table from nothing.
    pub fn would_build(&self, settings: &Settings) -> bool {
        settings.may_build && !self.exists(settings)
    }

    /// A table for one use, which is neither stored nor kept.
    pub fn temporary(&self, settings: &Settings) -> Result<T> {
        self.in_memory(settings, None)
    }

    /// Makes sure that the table has a sound file, and gives its path.
    fn generate(&self, settings: &Settings, keep_sound: bool) -> Result<PathBuf> {
        let no_folder =
            || Error::impossible(ErrorKind::NoFolder, "a solver in memory stores no tables");
        let path = self.path(settings).ok_or_else(no_folder)?;
        // A folder that cannot be locked is no obstacle if it has the table already.
        let build_lock = BuildLock::acquire(&path, &settings.context);
        if keep_sound {
            match self.open_sound(settings, &path) {
                Ok(_) => return Ok(path),
                Err(Error::Missing { .. }) => {}
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(cause) => settings.context.report(Event::Repairing { cause: &cause })?,
            }
        }
        self.store(settings, &path, &build_lock?, &mut None)?;
        Ok(path)
    }

    #[inline]
    pub fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    fn if_open(&self) -> Option<Arc<T>> {
        lock(&self.open).clone()
    }

    /// The table, which is opened or built if need be.
    fn get(&self, settings: &Settings) -> Result<Arc<T>> {
        if let Some(table) = self.if_open() {
            return Ok(table);
        }
        let _opening = settings.context.wait_for(&self.opening)?;
        if let Some(table) = self.if_open() {
            return Ok(table);
        }
        let missing = || Err(Error::Missing { path: self.name() });
        let opened = self.path(settings).map_or_else(missing, |path| self.open(settings, &path));
        let table = match opened {
            Err(Error::Missing { .. }) if settings.may_build => self.build(settings, None)?,
            Err(cause @ (Error::Damaged { .. } | Error::Io { .. })) if settings.may_build => {
                settings.context.report(Event::Repairing { cause: &cause })?;
                self.build(settings, None)?
            }
            opened => opened?,
        };
        Ok(self.keep(table))
    }

    /// A table to take the place of one that `cause` has shown to be damaged.
    fn repair(&self, settings: &Settings, damaged: &Arc<T>, cause: &Error) -> Result<Arc<T>> {
        let _opening = settings.context.wait_for(&self.opening)?;
        match self.if_open() {
            // Another thread was first.
            Some(table) if !Arc::ptr_eq(&table, damaged) => Ok(table),
            _ => {
                settings.context.report(Event::Repairing { cause })?;
                Ok(self.keep(self.build(settings, Some(damaged))?))
            }
        }
    }

    fn keep(&self, table: T) -> Arc<T> {
        let table = Arc::clone(lock(&self.open).insert(Arc::new(table)));
        self.is_open.store(true, Relaxed);
        table
    }

    /// Builds into the folder if it can, and into memory if not.
    fn build(&self, settings: &Settings, damaged: Option<&T>) -> Result<T> {
        let mut draft = None;
        if let Some(path) = self.path(settings) {
            match self.build_once(settings, &path, damaged, &mut draft) {
                Err(error @ (Error::Cancelled | Error::NoMemory { .. })) => return Err(error),
                Err(cause) => settings.context.report(Event::NotStored { cause: &cause })?,
                stored => return stored,
            }
        }
        self.in_memory(settings, draft)
    }

    /// Builds the file, unless another process has done so by the time that the lock is held.
    fn build_once(
        &self,
        settings: &Settings,
        path: &Path,
        damaged: Option<&T>,
        draft: &mut Option<Draft>,
    ) -> Result<T> {
        let context = &settings.context;
        let build_lock = BuildLock::acquire(path, context)?;
        // Checksums cannot tell a repaired file from a wrong one whose checksums all pass.
        let forged = damaged.map(T::image).filter(|image| image.check_whole(context).is_ok());
        match self.open_sound(settings, path) {
            Ok(table) if !forged.is_some_and(|image| image.has_checksums_of(table.image())) => {
                Ok(table)
            }
            _ => {
                self.store(settings, path, &build_lock, draft)?;
                self.open(settings, path)
            }
        }
    }

    /// Leaves the search in `draft`, so that a failed write does not waste it.
    fn store(
        &self,
        settings: &Settings,
        path: &Path,
        _: &BuildLock,
        draft: &mut Option<Draft>,
    ) -> Result<()> {
        let (cost, context) = (T::cost(self.identity), &settings.context);
        let bytes = cost.file_bytes();
        ensure_disk_space(path, bytes)?;
        context.ensure_memory(cost.memory)?;
        context.report(Event::Building { path, bytes })?;
        draft.insert(T::draft(self.identity, context)?).store(path, context)
    }

    fn in_memory(&self, settings: &Settings, draft: Option<Draft>) -> Result<T> {
        let context = &settings.context;
        let draft = match draft {
            Some(draft) => draft,
            None => {
                let cost = T::cost(self.identity);
                context.ensure_memory(cost.memory + cost.entries)?;
                T::draft(self.identity, context)?
            }
        };
        T::from_image(draft.to_image(&self.name(), context)?)
    }

    fn open(&self, settings: &Settings, path: &Path) -> Result<T> {
        let image = Image::open(path, settings.access)?;
        match image.header().identity {
            identity if identity == self.identity => T::from_image(image),
            other => Err(image.damaged(format!("it holds {other}"))),
        }
    }

    fn open_sound(&self, settings: &Settings, path: &Path) -> Result<T> {
        let table = self.open(settings, path)?;
        table.image().check_whole(&settings.context)?;
        Ok(table)
    }

    fn path(&self, settings: &Settings) -> Option<PathBuf> {
        Some(settings.folder.as_ref().filter(|_| !IN_BROWSER)?.join(self.name()))
    }

    fn name(&self) -> PathBuf {
        self.identity.file_name().into()
    }
}
