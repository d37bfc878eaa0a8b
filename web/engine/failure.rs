//! The library's errors as JavaScript's.

use tilebase::{Board, Error, ErrorKind, Notation, ParseError};
use wasm_bindgen::prelude::*;

use crate::callback;
use crate::values::{Solution, to_js};

pub type Result<T> = std::result::Result<T, Failure>;

#[wasm_bindgen(raw_module = "../lib/errors.js")]
extern "C" {
    fn failure(
        kind: &str,
        message: &str,
        lower_bound: Option<u32>,
        index: Option<usize>,
        best: JsValue,
    ) -> JsValue;
}

/// What a call throws.
pub struct Failure(JsValue);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(error, JsValue::NULL)
    }
}

impl Failure {
    /// The error, with the best solution that was found for the `start`.
    pub fn with_best(error: Error, start: &Board, notation: Notation) -> Self {
        let best = match &error {
            Error::GaveUp { best: Some(best), .. } => {
                to_js(&Solution::new(start, best, notation)).ok()
            }
            _ => None,
        };
        Self::new(error, best.unwrap_or(JsValue::NULL))
    }

    fn new(error: Error, best: JsValue) -> Self {
        let kind = match error.kind() {
            ErrorKind::GaveUp => "gave-up",
            ErrorKind::NoMemory => "no-memory",
            ErrorKind::TooLarge => "too-large",
            _ => "invalid",
        };
        let (lower_bound, index) = match error {
            Error::GaveUp { lower_bound, index, .. } => (Some(lower_bound), index),
            _ => (None, None),
        };
        // Only a callback cancels.
        let thrown = callback::take_thrown().filter(|_| error.kind() == ErrorKind::Cancelled);
        Self(thrown.unwrap_or_else(|| failure(kind, &error.to_string(), lower_bound, index, best)))
    }
}

impl From<ParseError> for Failure {
    fn from(cause: ParseError) -> Self {
        Error::from(cause).into()
    }
}

impl From<serde_wasm_bindgen::Error> for Failure {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
