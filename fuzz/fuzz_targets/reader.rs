//! Any bytes, as plain text, CSV, JSON, a goal and a solution.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tilebase_fuzz::input::harness::check(bytes));
