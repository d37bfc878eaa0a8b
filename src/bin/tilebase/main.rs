//! The command line.

#[allow(dead_code, unused_imports)]
mod input;

fn main() {}
