//! Refusing a request for boards that do not exist, with what there is.

use std::ops::RangeInclusive;

use crate::error::{Error, ErrorKind, Result};

/// Fails unless `count` boards can be had from the `total` at `distances`, or besides the goal.
pub(super) fn ensure_enough(
    count: u64,
    total: u64,
    distances: Option<&RangeInclusive<u32>>,
) -> Result<()> {
    let there_are = match total {
        _ if count <= total => return Ok(()),
        1 => "there is only 1 board".to_owned(),
        _ => format!("there are only {total} boards"),
    };
    let which = distances.map_or("besides the goal".into(), describe);
    Err(Error::impossible(ErrorKind::TooFewBoards, format!("{there_are} {which}, not {count}")))
}

/// Fails unless some of `distances` are at most `max`, which no board is beyond.
pub(super) fn ensure_possible(distances: &RangeInclusive<u32>, max: u32) -> Result<()> {
    if distances.is_empty() || *distances.start() > max {
        let wanted = describe(distances);
        return Err(Error::impossible(
            ErrorKind::TooFewBoards,
            format!(
                "no board lies {wanted}: for this size and goal, all are within 0 to {max} moves"
            ),
        ));
    }
    Ok(())
}

fn describe(distances: &RangeInclusive<u32>) -> String {
    match (distances.start(), distances.end()) {
        (least, most) if least == most => format!("at distance {least}"),
        (least, most) => format!("at distances {least} to {most}"),
    }
}
