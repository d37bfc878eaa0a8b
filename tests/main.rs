//! The tests of the library and the command, as one program, which is quicker to build than many.

#[cfg(feature = "cli")]
mod agreement;
mod analysis;
mod approximate;
#[cfg(feature = "cli")]
mod building;
#[cfg(all(feature = "cli", unix))]
mod changed_tables;
#[cfg(feature = "cli")]
mod check;
mod colours;
#[cfg(feature = "cli")]
mod commands;
mod common;
mod compatibility;
#[cfg(feature = "cli")]
mod distributions;
#[cfg(all(feature = "cli", unix))]
mod docs;
mod draws;
mod embedding;
mod estimates;
mod faults;
mod grading;
#[cfg(feature = "cli")]
mod input;
mod large;
mod layers;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
#[cfg(all(feature = "cli", unix))]
mod output;
mod patterns;
mod play;
#[cfg(feature = "records")]
mod records;
mod replies;
#[cfg(feature = "cli")]
mod searches;
#[cfg(feature = "cli")]
mod stages;
mod tables;
mod under_rules;
