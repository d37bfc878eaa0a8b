//! The fields that say how a record's board is to be read: its shape, its blank and its rules.
//! Each is followed or makes the record an error, since passing over one could change the answer.

use super::columns::Columns;
use super::fields::as_text;
use super::options::{Field, Options};
use super::values::Values;
use crate::input::board::written::Written;
use crate::puzzle::echo::quoted;
use crate::puzzle::{Board, Metric, ParseError, Rules, Shape};

impl Columns {
    /// The shape that the record gives, if it gives both sides.
    #[inline]
    pub(super) fn own_shape(&self, values: &impl Values) -> Option<Shape> {
        let numbers = |field| Some(whole_numbers(&as_text(&values.text(self.place(field)?))));
        match numbers(Field::Size).as_deref() {
            Some(&[rows, cols]) => Shape::new(rows, cols).ok(),
            _ => Shape::new(*numbers(Field::Rows)?.first()?, *numbers(Field::Cols)?.first()?).ok(),
        }
    }

    /// The board in the record's own shape, or the field that it does not fit.
    pub(super) fn apply_settings(
        &self,
        values: &impl Values,
        mut written: Written,
        options: &Options,
    ) -> Result<Written, ParseError> {
        for &(field, at) in &self.settings {
            let text = values.text(at);
            let (text, Some(&board)) = (as_text(&text), written.board()) else { break };
            if let (Written::Flat(_), Some(shape)) = (written, shape_in(field, &text, &board)) {
                written = Board::new(shape, board.cells()).map_or(written, Written::Rows);
            }
            if let Some(cause) = conflict(field, &text, written.board(), options) {
                let (name, text, field) = (quoted(&self.names[at]), quoted(&text), field.name());
                return Err(ParseError::new(format!(
                    "the field {name} is {text}, but {cause}. If it means something else, \
                     --field {field}= ignores it"
                )));
            }
        }
        Ok(written)
    }
}

/// The shape that a field gives a flat board.
fn shape_in(field: Field, text: &str, board: &Board) -> Option<Shape> {
    let other_side = |side| board.cells().len().checked_div(side);
    match (field, &whole_numbers(text)[..]) {
        (Field::Size, &[rows, cols]) => Shape::new(rows, cols).ok(),
        (Field::Rows, &[rows]) => Shape::new(rows, other_side(rows)?).ok(),
        (Field::Cols, &[cols]) => Shape::new(other_side(cols)?, cols).ok(),
        _ => None,
    }
}

/// What a setting's text disagrees with. In a comment, it has no `board` to be held against.
pub(super) fn conflict(
    field: Field,
    text: &str,
    board: Option<&Board>,
    options: &Options,
) -> Option<String> {
    let (text, run) = (text.trim(), &options.rules);
    let has_other = |option: &str| Some(format!("this run has other rules: give {option}"));
    let listed = || text.replace("], [", "/").replace("],[", "/").replace(['[', ']'], "");
    match (field, &whole_numbers(text)[..], board.map(Board::shape)) {
        _ if text.is_empty() || text.eq_ignore_ascii_case("nan") => None,
        (Field::Rules, ..) if text != run.to_string() => has_other("--metric, --only or --alike"),
        (Field::Metric, ..) => {
            // Its other meanings, such as `manhattan` and `accuracy`, say nothing of the rules.
            let metric: Metric = text.split(['-', '_', ' ']).next()?.parse().ok()?;
            (metric != run.metric()).then(|| has_other(&format!("--metric {metric}")))?
        }
        (Field::Only | Field::Alike, ..) => {
            let set = if field == Field::Only { Rules::with_only } else { Rules::with_alike };
            let option = if field == Field::Only { "--only" } else { "--alike" };
            (set(run.clone(), &listed()).ok().as_ref() != Some(run)).then(|| has_other(option))?
        }
        (Field::Blank, &[blank], _) if !text.starts_with('-') => {
            let board = board?;
            let last = board.cells().len() - 1;
            // It may also be the blank's cell, or 9 on a 3x3.
            let fits = match options.pieces {
                true => blank == last,
                false => blank != last && [0, last + 1, board.blank()].contains(&blank),
            };
            let advice =
                if blank == last { ": for pieces that count from 0, give --pieces" } else { "" };
            (!fits).then(|| {
                format!("the blank is read as {}{advice}", if options.pieces { last } else { 0 })
            })
        }
        (Field::Size, &[rows, cols], None) => {
            let differs =
                options.shape().is_none_or(|size| (size.rows(), size.cols()) != (rows, cols));
            (rows != cols && differs).then(|| "this run has another size: give --size".to_owned())
        }
        (Field::Size | Field::Rows | Field::Cols, numbers @ [_, ..], Some(shape)) => {
            let (rows, cols, cells) = (shape.rows(), shape.cols(), shape.cells());
            let fits = match (field, numbers) {
                (Field::Rows, _) => numbers == [rows],
                (Field::Cols, _) => numbers == [cols],
                // The 8-puzzle's size is also given as 3, 8 or 9.
                (_, &[size]) => [cells, cells - 1].contains(&size) || [size; 2] == [rows, cols],
                _ => numbers == [rows, cols],
            };
            (!fits).then(|| format!("the board is {shape}"))
        }
        _ => None,
    }
}

/// The numbers in `2x8`, `[2, 8]` or `2.0`. One that is not whole fits nothing.
fn whole_numbers(text: &str) -> Vec<usize> {
    let words = text
        .split(|c: char| !c.is_ascii_digit() && c != '.')
        .filter(|word| word.len() > usize::from(word.starts_with('.')));
    let whole = |word: &str| {
        let (whole, part) = word.split_once('.').unwrap_or((word, ""));
        whole.parse().ok().filter(|_| part.bytes().all(|digit| digit == b'0')).unwrap_or(usize::MAX)
    };
    words.take(3).map(whole).collect()
}
