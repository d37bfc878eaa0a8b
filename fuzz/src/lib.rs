//! The command line's reader, compiled again as a library so that the fuzzer can call it.

#[path = "../../src/bin/tilebase/input/mod.rs"]
pub mod input;
