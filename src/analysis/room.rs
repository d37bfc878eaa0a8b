//! Growing a collection only within the caller's budget and the memory that is free. A system that
//! grants any request would otherwise end the process later.

use std::hash::Hash;

use foldhash::HashMap;

use crate::runtime::error::{Error, Result};
use crate::runtime::{self, Context};

/// Makes room for so many more items.
#[inline]
pub(super) fn reserve<T>(list: &mut Vec<T>, more: u64, context: &Context) -> Result<()> {
    if more <= (list.capacity() - list.len()) as u64 {
        return Ok(());
    }
    let items = more.saturating_add(list.len() as u64).max(2 * list.len() as u64);
    context.ensure_memory(items.saturating_mul(size_of::<T>() as u64))?;
    runtime::reserve(list, usize::try_from(more).unwrap_or(usize::MAX))
}

/// An empty list with room for so many items.
pub(super) fn list_for<T>(count: u64, context: &Context) -> Result<Vec<T>> {
    let mut list = Vec::new();
    reserve(&mut list, count, context).map(|()| list)
}

/// Makes room for so many more entries.
#[inline]
pub(super) fn reserve_entries<K: Eq + Hash, V>(
    map: &mut HashMap<K, V>,
    more: u64,
    context: &Context,
) -> Result<()> {
    if more <= (map.capacity() - map.len()) as u64 {
        return Ok(());
    }
    // It doubles, and keeps some of its room empty.
    let entries = more.saturating_add(map.len() as u64);
    let needed = entries.saturating_mul(5 * size_of::<(K, V)>() as u64 / 2);
    context.ensure_memory(needed)?;
    let more = usize::try_from(more).unwrap_or(usize::MAX);
    map.try_reserve(more).map_err(|_| Error::NoMemory { needed, available: None })
}
