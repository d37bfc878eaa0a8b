//! Results as bytes. Nothing here solves, reads or prints.

pub mod answer;
pub mod chart;
pub mod parquet;
pub mod row;
pub mod text;
