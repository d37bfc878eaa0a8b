//! The tests of the library and the command, as one program, which is quicker to build than many.

#[cfg(feature = "cli")]
mod agreement;
mod analysis;
mod approximate;
#[cfg(feature = "cli")]
mod building;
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
mod estimates;
mod faults;
mod grading;
mod hosts;
#[cfg(feature = "cli")]
mod input;
mod large;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
#[cfg(all(feature = "cli", unix))]
mod output;
mod patterns;
mod play;
#[cfg(feature = "records")]
mod records;
mod replies;
mod tables;
mod under_rules;
