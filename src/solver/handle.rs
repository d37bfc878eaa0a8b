//! One table's life: opened on first need, built if it is missing, built again if it is damaged,
//! and opened again if another program has written to its file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use web_time::Instant;

use super::question::Settings;
use crate::engine::storage::{
    Access, BuildLock, Cost, Draft, Identity, Image, Kind, Table, ensure_disk_space,
};
use crate::runtime::{Error, ErrorKind, Event, IN_BROWSER, Result, lock};

/// After each question to a mapped table, a system call tells whether its file has changed. Once
/// there have been so many, a table of up to so many bytes is cheaper to copy into memory.
const QUESTIONS_BEFORE_COPYING: u32 = 2000;
const MAX_COPIED_BYTES: u64 = 4 << 20;

/// The one handle of each table of a kind.
pub(super) struct Handles<T>(Mutex<HashMap<Identity, Arc<Handle<T>>>>);

impl<T> Default for Handles<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Handles<T> {
    pub fn get(&self, identity: Identity) -> Arc<Handle<T>> {
        let new = || {
            let (open, is_open, opening, questions) = Default::default();
            Arc::new(Handle { identity, open, is_open, opening, questions })
        };
        Arc::clone(lock(&self.0).entry(identity).or_insert_with(new))
    }

    pub fn get_all(&self, tables: &[Identity]) -> Vec<Arc<Handle<T>>> {
        tables.iter().map(|&identity| self.get(identity)).collect()
    }
}

/// What can be done with a [`Handle`] whatever its kind of table.
pub(crate) trait TableFile {
    fn identity(&self) -> Identity;

    fn cost(&self) -> Cost;

    fn is_open(&self) -> bool;

    /// Whether the table is open, or has a file.
    fn exists(&self, settings: &Settings) -> bool;

    fn open(&self, settings: &Settings) -> Result<()>;

    /// Replaces the open table, whose `image` is to blame for `cause`. A file that has changed is
    /// opened again, and one that is damaged is built again.
    fn replace(&self, settings: &Settings, image: &Image, cause: Error) -> Result<()>;

    /// Makes sure that the table has a sound file, and gives its path.
    fn generate(&self, settings: &Settings, keep_sound: bool) -> Result<PathBuf>;
}

/// A table that may not be open yet. All threads share the one that is, whatever their settings.
pub(crate) struct Handle<T> {
    identity: Identity,
    open: Mutex<Option<Arc<T>>>,
    is_open: AtomicBool,
    /// Held by the one thread that opens or builds it.
    opening: Mutex<()>,
    /// How many it has been asked while it was mapped.
    questions: AtomicU32,
}

impl<T: Table> TableFile for Handle<T> {
    fn identity(&self) -> Identity {
        self.identity
    }

    fn cost(&self) -> Cost {
        T::cost(self.identity)
    }

    #[inline]
    fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    fn exists(&self, settings: &Settings) -> bool {
        self.is_open() || self.path(settings).is_some_and(|path| path.exists())
    }

    fn open(&self, settings: &Settings) -> Result<()> {
        self.get(settings).map(drop)
    }

    fn replace(&self, settings: &Settings, image: &Image, cause: Error) -> Result<()> {
        let _opening = settings.context.wait_for(&self.opening)?;
        match self.if_open() {
            // Another thread was first.
            Some(table) if !ptr::eq(table.image(), image) => {}
            _ if image.ensure_unchanged().is_err() => _ = self.keep(self.open_or_build(settings)?),
            _ if !settings.may_build => return Err(cause),
            _ => {
                settings.context.report(Event::Repairing { cause: &cause })?;
                self.keep(self.build(settings, Some(image))?);
            }
        }
        Ok(())
    }

    fn generate(&self, settings: &Settings, keep_sound: bool) -> Result<PathBuf> {
        let no_folder =
            || Error::impossible(ErrorKind::NoFolder, "a solver in memory stores no tables");
        let (path, context) = (self.path(settings).ok_or_else(no_folder)?, &settings.context);
        // A folder that cannot be locked is no obstacle if it has the table already.
        let build_lock = BuildLock::acquire(&path, context);
        let (began, mut built_in) = (Instant::now(), None);
        let table = match keep_sound.then(|| self.open_sound(settings, &path)) {
            Some(Ok(table)) => table,
            Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
            found => {
                if let Some(Err(cause @ (Error::Damaged { .. } | Error::Io { .. }))) = &found {
                    context.report(Event::Repairing { cause })?;
                }
                self.store(settings, &path, &build_lock?, &mut None)?;
                built_in = Some(began.elapsed());
                self.open_file(settings, &path)?
            }
        };
        let (bytes, header) = (table.image().file_bytes(), table.image().header());
        let (states, max_distance) = (header.states(), header.counts.len() as u32 - 1);
        let has_every_board = self.identity.kind == Kind::Full;
        context.report(Event::Stored {
            path: &path,
            bytes,
            states,
            has_every_board,
            max_distance,
            built_in,
        })?;
        Ok(path)
    }
}

impl<T: Table> Handle<T> {
    /// Asks the table a question. If that finds it damaged or changed, replaces it and asks again.
    pub fn with<R>(
        &self,
        settings: &Settings,
        mut question: impl FnMut(&Arc<T>) -> Result<R>,
    ) -> Result<R> {
        let mut replacements = 0..2;
        loop {
            let table = self.get(settings)?;
            let (answer, image) = (question(&table), table.image());
            if image.is_mapped() && self.questions.fetch_add(1, Relaxed) == QUESTIONS_BEFORE_COPYING
            {
                self.copy_if_small(settings, image);
            }
            match image.ensure_unchanged().and(answer) {
                Err(cause) if image.is_blamed_by(&cause) && replacements.next().is_some() => {
                    self.replace(settings, image, cause)?;
                }
                answer => return answer,
            }
        }
    }

    #[cold]
    fn copy_if_small(&self, settings: &Settings, image: &Image) {
        let settings = Settings { access: Access::Copied, ..settings.clone() };
        let path = self.path(&settings).filter(|_| image.file_bytes() <= MAX_COPIED_BYTES);
        if let Some(Ok(copy)) = path.map(|path| self.open_file(&settings, &path)) {
            self.keep(copy);
        }
    }

    /// Whether [`Handle::with`] would build the table from nothing.
    pub fn would_build(&self, settings: &Settings) -> bool {
        settings.may_build && !self.exists(settings)
    }

    /// A table for one use, which is neither stored nor kept.
    pub fn temporary(&self, settings: &Settings) -> Result<T> {
        self.in_memory(settings, None)
    }

    fn if_open(&self) -> Option<Arc<T>> {
        lock(&self.open).clone()
    }

    /// The table, which is opened or built if need be.
    pub(super) fn get(&self, settings: &Settings) -> Result<Arc<T>> {
        if let Some(table) = self.if_open() {
            return Ok(table);
        }
        let _opening = settings.context.wait_for(&self.opening)?;
        self.if_open().map_or_else(|| Ok(self.keep(self.open_or_build(settings)?)), Ok)
    }

    fn open_or_build(&self, settings: &Settings) -> Result<T> {
        let missing = || Err(Error::Missing { path: self.name() });
        match self.path(settings).map_or_else(missing, |path| self.open_file(settings, &path)) {
            Err(Error::Missing { .. }) if settings.may_build => self.build(settings, None),
            Err(cause @ (Error::Damaged { .. } | Error::Io { .. })) if settings.may_build => {
                settings.context.report(Event::Repairing { cause: &cause })?;
                self.build(settings, None)
            }
            opened => opened,
        }
    }

    fn keep(&self, table: T) -> Arc<T> {
        let table = Arc::clone(lock(&self.open).insert(Arc::new(table)));
        self.is_open.store(true, Relaxed);
        table
    }

    /// Builds into the folder if it can, and into memory if not.
    fn build(&self, settings: &Settings, damaged: Option<&Image>) -> Result<T> {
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
        damaged: Option<&Image>,
        draft: &mut Option<Draft>,
    ) -> Result<T> {
        let context = &settings.context;
        let build_lock = BuildLock::acquire(path, context)?;
        // Checksums cannot tell a repaired file from a wrong one whose checksums all pass.
        let forged = damaged.filter(|image| image.check_whole(context).is_ok());
        match self.open_sound(settings, path) {
            Ok(table) if !forged.is_some_and(|image| image.has_checksums_of(table.image())) => {
                Ok(table)
            }
            _ => {
                self.store(settings, path, &build_lock, draft)?;
                self.open_file(settings, path)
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

    fn open_file(&self, settings: &Settings, path: &Path) -> Result<T> {
        let image = Image::open(path, settings.access)?;
        match image.header().identity {
            identity if identity == self.identity => T::from_image(image),
            other => Err(image.damaged(format!("it holds {other}"))),
        }
    }

    fn open_sound(&self, settings: &Settings, path: &Path) -> Result<T> {
        let table = self.open_file(settings, path)?;
        let checked = table.image().check_whole(&settings.context);
        table.image().ensure_unchanged().and(checked).map(|()| table)
    }

    fn path(&self, settings: &Settings) -> Option<PathBuf> {
        Some(settings.folder.as_ref().filter(|_| !IN_BROWSER)?.join(self.name()))
    }

    fn name(&self) -> PathBuf {
        self.identity.file_name().into()
    }
}
