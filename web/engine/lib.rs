//! The WebAssembly bindings. Each call converts its arguments, asks the library, and converts the
//! answer. The friendly, typed face is TypeScript, in `../package`.
//!
//! Boards come in as text, so the library's one reader checks them all. They go out as rows.

mod analysis;
mod callback;
mod failure;
mod memory;
mod play;
mod rules;
mod tablebase;
mod values;
