//! The first lines of a source, while they could be plain text or the titles above records.
//!
//! They are read as plain text straight away, but what is found is held back. The first board
//! settles it, so a program that sends one gets its answer at once.

use std::mem;

use tilebase::Found;

use super::csv::Csv;
use super::names::{Name, Trust, is_like_tiles, is_valid};
use super::pairing::{Pairing, bad, missing_board};
use super::{BATCH, Record};

/// The most rows above a CSV header, not counting empty ones, comments and goals.
const MAX_TITLES: usize = 10;

#[derive(Default)]
pub(super) struct Titles {
    count: usize,
    /// The line in hand.
    line: u64,
    held: Vec<(u64, Found)>,
    any_board: bool,
    /// The last goal, good or bad, that was not just a title such as `Final exam`.
    goal: Option<(u64, Found)>,
    /// The goal before the line in hand, in case that line is a header such as `goal,initial`.
    earlier_goal: Option<(u64, Found)>,
    /// The last line read, or the label that still waits, is meant to give a goal.
    means_goal: bool,
    /// A line that is a header if a row with a board follows it.
    header: Option<Header>,
}

struct Header {
    line: u64,
    table: Csv,
    goal_above: Option<(u64, Found)>,
}

impl Titles {
    /// Notes that the line just read is a header, if a row with a board follows it.
    pub(super) fn propose(&mut self, line: u64, table: Csv) {
        let goal_above = self.earlier_goal.take();
        self.header = Some(Header { line, table, goal_above });
    }

    /// The proposed header and its line, if `row` bears it out.
    pub(super) fn confirm(&mut self, row: &str) -> Option<(u64, Csv)> {
        let header = self.header.take_if(|header| header.table.is_borne_out_by(row))?;
        (self.goal, self.means_goal) = (header.goal_above, false);
        // A row may have been found as several things, and gets one result.
        self.held.retain(|(_, found)| matches!(found, Found::Bad(_)));
        self.held.dedup_by_key(|(line, _)| *line);
        Some((header.line, header.table))
    }

    /// Looks at a line before it is read, and returns false if it can only be plain text.
    pub(super) fn admit(&mut self, line: u64, text: &str) -> bool {
        self.line = line;
        let is_remark = text.trim_start().starts_with(['#', '/', '`']);
        if is_remark || !text.contains(char::is_alphanumeric) {
            return true;
        }
        self.earlier_goal = self.goal.clone();
        self.means_goal = gives_goal(text) || (self.means_goal && self.awaits_goal());
        let is_first = self.count == 0 && !self.means_goal;
        self.count += usize::from(!self.means_goal);
        !(is_first && is_mostly_tiles(text))
    }

    pub(super) fn hold(&mut self, line: u64, found: Found) {
        let is_goal = match found {
            Found::StartLabel | Found::GoalLabel => false,
            Found::Bad(_) => self.means_goal,
            _ => self.awaits_goal(),
        };
        if is_goal {
            (self.goal, self.means_goal) = (Some((line, found.clone())), false);
            if line < self.line {
                self.earlier_goal = self.goal.clone();
            }
        }
        self.any_board |= !is_goal && matches!(found, Found::Board(_) | Found::Flat(_));
        self.held.push((line, found));
    }

    fn awaits_goal(&self) -> bool {
        matches!(self.held.last(), Some((_, Found::GoalLabel)))
    }

    /// Whether it is too late for a header.
    pub(super) fn is_plain(&self) -> bool {
        self.any_board || self.count > MAX_TITLES || self.held.len() > BATCH
    }

    /// Hands everything on as plain text.
    pub(super) fn release(&mut self, pairing: &mut Pairing, out: &mut Vec<Record>) {
        for (line, found) in self.held.drain(..) {
            pairing.push(line, found, out);
        }
    }

    /// Hands on the goal and any board, drops the titles, and reports what stands after
    /// `last_title`.
    pub(super) fn close(&mut self, last_title: u64, pairing: &mut Pairing, out: &mut Vec<Record>) {
        if self.any_board {
            self.release(pairing, out);
        } else if self.means_goal && self.awaits_goal() {
            pairing.set_goal(missing_board());
        } else if let Some((_, goal)) = &self.goal {
            pairing.set_goal(goal.clone());
        }
        let Self { held, goal, .. } = mem::take(self);
        let goal_line = goal.map(|(line, _)| line);
        for (line, found) in held {
            if let Found::Bad(error) = found
                && line > last_title
                && Some(line) != goal_line
            {
                out.push(bad(line, error.to_string()));
            }
        }
    }
}

/// Whether a line is meant to give a goal, rightly written or not.
fn gives_goal(line: &str) -> bool {
    let line = line.trim_matches([' ', '\t', ',', ';', '"', '*', '-']);
    let alone = Name::of(line).filter(|_| !line.contains(char::is_numeric));
    if let Some(name) = alone.filter(|name| name.trust != Trust::Loose) {
        return name.is_goal;
    }
    if let Some((name, value)) = line.split_once([':', '=']).or(line.split_once([',', ';', '\t'])) {
        let value = value.trim_matches([' ', '*']);
        match Name::of(name) {
            Some(name) => {
                return name.is_goal && (name.is_meant_by(value, 0) || is_like_tiles(value));
            }
            // An unknown label above a board might mean "goal".
            None if line.contains([':', '=']) => return is_valid(value),
            None => {}
        }
    }
    // With no sign, `Final exam` and `Goal setting for beginners` are titles.
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let tiles = rest.trim_start_matches(|c: char| c.is_alphabetic() || c == ' ');
    Name::of(word).is_some_and(|name| {
        let is_named = name.trust == Trust::Sure && !rest.contains(' ');
        name.is_goal && (is_named || is_valid(rest) || is_like_tiles(tiles))
    })
}

/// Whether a line is meant as a board or a row of one, rather than as a title or a date.
fn is_mostly_tiles(line: &str) -> bool {
    let digits = line.matches(char::is_numeric).count();
    let is_year = |number: &str| number.len() == 4 && number.starts_with("20");
    let is_moment = |word: &str| {
        let is_short = |number: &str| number.len() <= 2 && number.parse::<u8>().is_ok();
        let parts = || word.split(['/', '-', '.', ':']);
        (parts().count() == 3 || word.contains(':')) && parts().all(is_short)
    };
    let is_dated = (digits > 4 && line.split(|c: char| !c.is_ascii_digit()).any(is_year))
        || line.split([' ', '\t', ',', ';', '"', '(', ')']).any(is_moment);
    digits >= 3 && digits > line.matches(char::is_alphabetic).count() && !is_dated
}
