//! Comments that may not be passed over, since they speak of the goal, the size or the rules.

use super::names::{Name, digits, is_valid};
use super::options::{Field, Options};
use super::settings::conflict;
use crate::input::board::markup::split_comment;
use crate::puzzle::ParseError;

/// Why the boards from this line on cannot be read, if its comment says how to read them. Such a
/// comment may be meant, or may have been switched off.
pub(super) fn doubt_in(line: u64, text: &str, options: &Options) -> Option<ParseError> {
    let comment = split_comment(text).1.trim_matches(['#', '/', ' ', '\t', '*', ',', ';']);
    let cause = match comment.split_once([':', '=']) {
        _ if comment.is_empty() => return None,
        Some((name, value)) => match Field::named(name.trim()).filter(|field| field.is_setting()) {
            Some(field) => conflict(field, value, None, options)?,
            None => goal_cause(Name::of(name)?.is_goal && is_valid(value), options)?,
        },
        // It marks where the boards stop.
        None if comment.eq_ignore_ascii_case("end") => return None,
        // A label after a board, or a header as NumPy saves it: `# board,goal`.
        None => {
            let names =
                || comment.split([',', ';', '\t']).filter(|&name| name != "id").map(Name::of);
            let are_labels =
                digits(comment) < 3 && names().all(|name| name.is_some_and(Name::is_exact));
            goal_cause(are_labels && names().flatten().any(|name| name.is_goal), options)?
        }
    };
    Some(ParseError::new(format!(
        "the comment on line {line} says how to read the board, but {cause}"
    )))
}

fn goal_cause(names_a_goal: bool, options: &Options) -> Option<String> {
    (names_a_goal && !options.has_goal())
        .then(|| "a comment gives no goal: write `goal:`, or give --goal".into())
}
