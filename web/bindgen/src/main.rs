//! Writes the JavaScript side of the bindings.

fn main() {}
