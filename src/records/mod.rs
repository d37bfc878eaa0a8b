//! Streams of boards, from any `Read`.
