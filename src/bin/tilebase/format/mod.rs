//! Results as text for people, and as JSON, CSV or Parquet for programs.

pub mod answer;
pub mod board;
pub mod chart;
pub mod parquet;
pub mod row;
pub mod rows;
pub mod text;

use clap::ValueEnum;
use row::Syntax;

/// The formats of a command that gives a result for each board.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum TableFormat {
    #[default]
    Text,
    Csv,
    Json,
}

/// Those of a command that sums up many boards.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum ChartFormat {
    #[default]
    Text,
    Csv,
    Json,
    Svg,
}

impl TableFormat {
    pub fn syntax(self) -> Syntax {
        if self == Self::Csv { Syntax::Csv } else { Syntax::Json }
    }

    /// What comes between two results.
    pub fn separator(self) -> &'static str {
        if self == Self::Text { "\n" } else { "" }
    }
}
