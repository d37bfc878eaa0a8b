//! All of a board's optimal solutions, one at a time.

use std::fmt;
use std::iter::FusedIterator;

use crate::error::Result;
use crate::puzzle::Moves;

type Next = dyn FnMut() -> Result<Option<Moves>> + Send;

/// The iterator from [`Tablebase::solutions`](crate::Tablebase::solutions). It ends after an error.
pub struct Solutions(Option<Box<Next>>);

impl Solutions {
    pub(super) fn none() -> Self {
        Self(None)
    }

    pub(super) fn from_fn(next: impl FnMut() -> Result<Option<Moves>> + Send + 'static) -> Self {
        Self(Some(Box::new(next)))
    }
}

impl Iterator for Solutions {
    type Item = Result<Moves>;

    fn next(&mut self) -> Option<Result<Moves>> {
        let next = self.0.as_mut()?();
        if !matches!(next, Ok(Some(_))) {
            self.0 = None;
        }
        next.transpose()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
