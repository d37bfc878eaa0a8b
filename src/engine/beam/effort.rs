//! How much work goes into a short solution.

use std::fmt;
use std::str::FromStr;

use crate::puzzle::ParseError;

/// How hard [`Tablebase::approximate`](crate::Tablebase::approximate) tries, from 1 to 9. Each step
/// takes two to three times as long, and gives shorter solutions on average.
///
/// It prints and parses as its number. The default is 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Effort(u8);

impl Effort {
    /// The effort with this number.
    ///
    /// # Errors
    /// It is not from 1 to 9.
    pub fn new(level: u8) -> Result<Self, ParseError> {
        match level {
            1..=9 => Ok(Self(level)),
            _ => Err(out_of_range()),
        }
    }

    /// What this effort does of some work, given what the default does.
    pub(crate) fn scale(self, by_default: u64) -> u64 {
        // 2.25 times as much a step.
        let steps = u32::from(self.0.abs_diff(Self::default().0));
        let (more, less) = (9u64.pow(steps), 4u64.pow(steps));
        if self > Self::default() { by_default * more / less } else { by_default * less / more }
    }
}

fn out_of_range() -> ParseError {
    ParseError::new("an effort is a whole number from 1 to 9")
}

impl Default for Effort {
    fn default() -> Self {
        Self(5)
    }
}

impl FromStr for Effort {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::new(text.trim().parse().map_err(|_| out_of_range())?)
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
