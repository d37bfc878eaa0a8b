//! Storing the deep tables of 5x5, from which a hard board's search chooses its own.
//!
//! They take gigabytes. So they are announced once, begun only if all of them fit, and never kept in
//! memory in the place of a file.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use super::question::Settings;
use super::tiers::Tier;
use super::{TableFile, Tablebase};
use crate::engine::storage::ensure_disk_space;
use crate::runtime::{Error, ErrorKind, Event, Result, Task};

/// Tables that nobody asked for are built only on a disk that has room for them so many times.
const ROOM_UNASKED: u64 = 2;

impl Tablebase {
    /// [`Tablebase::generate`], and also the 2.2 GB of tables that make hard 5x5 boards quicker.
    /// Those serve every 5x5 goal.
    ///
    /// # Errors
    /// Besides those of [`Tablebase::generate`], the goal is not 5x5 or the rules are a variant.
    pub fn generate_deep(&self) -> Result<Vec<PathBuf>> {
        self.store_with_deep(true)
    }

    /// [`Tablebase::generate_deep`], replacing even sound tables.
    pub fn regenerate_deep(&self) -> Result<Vec<PathBuf>> {
        self.store_with_deep(false)
    }

    fn store_with_deep(&self, keep_sound: bool) -> Result<Vec<PathBuf>> {
        self.ensure_standard("build the deep tables")?;
        let mut tables = self.tables.files(Tier::Deep);
        if tables.is_empty() {
            let shape = self.goal().shape();
            let message = format!("only the size 5x5 has deep tables, and this is {shape}");
            return Err(Error::impossible(ErrorKind::Invalid, message));
        }
        let mut paths = self.store(keep_sound)?;
        let usual = self.tables.files(Tier::Stored);
        tables.retain(|table| usual.iter().all(|other| other.identity() != table.identity()));
        paths.extend(store(&tables, &self.question.settings, keep_sound, 1)?);
        Ok(paths)
    }

    /// Whether the deep tables fit in memory and are stored, which they are now if they can be.
    pub(super) fn has_stored_deep(&self) -> Result<bool> {
        let (mut tables, settings) = (self.tables.files(Tier::Deep), &self.question.settings);
        if tables.iter().all(|table| table.is_open()) {
            return Ok(true);
        }
        let fits = settings.context.ensure_memory(file_bytes(tables.iter().copied()));
        tables.retain(|table| !table.exists(settings));
        match fits.and_then(|()| store(&tables, settings, true, ROOM_UNASKED)) {
            Ok(_) => Ok(true),
            Err(Error::Cancelled) => Err(Error::Cancelled),
            Err(cause) => settings
                .context
                .report(Event::WithoutTables { deep: true, cause: &cause })
                .map(|()| false),
        }
    }
}

/// Stores the tables as one task, if the disk has `room` so many times for those that are missing.
fn store(
    tables: &[&dyn TableFile],
    settings: &Settings,
    keep_sound: bool,
    room: u64,
) -> Result<Vec<PathBuf>> {
    let missing = tables.iter().copied().filter(|table| !(keep_sound && table.exists(settings)));
    if let (Some(folder), bytes @ 1..) = (&settings.folder, file_bytes(missing)) {
        let added = file_bytes(tables.iter().copied().filter(|table| !table.exists(settings)));
        ensure_disk_space(&folder.join("5x5-*.tb"), room * added)?;
        settings.context.report(Event::BuildingDeep { folder, bytes })?;
    }
    let (mut each, outer) = (settings.clone(), settings.context.clone());
    each.context.observer = Some(Arc::new(move |event: Event<'_>| match event {
        Event::Repairing { .. } if outer.report(event).is_err() => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    }));
    let meter = settings.context.meter(Task::Building, tables.len() as u64);
    let store_one = |table: &&dyn TableFile| {
        let path = table.generate(&each, keep_sound)?;
        meter.advance(1).map(|()| path)
    };
    tables.iter().map(store_one).collect()
}

fn file_bytes<'a>(tables: impl Iterator<Item = &'a dyn TableFile>) -> u64 {
    tables.map(|table| table.cost().file_bytes()).sum()
}
