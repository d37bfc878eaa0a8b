//! What the fields of a JSON object or a CSV row mean, once their syntax is out of the way.

use std::borrow::Cow;
use std::fmt::Write;

use tilebase::{BoardReader, Found, ParseError};

use super::echo::is_control;
use super::pairing::Start;
use super::{Extra, Options};

/// The fields beside a board. `None` means that there is no such key or column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    pub id: Option<Id>,
    pub moves: Option<String>,
    pub notation: Option<String>,
    pub estimate: Option<String>,
}

/// A record's own name for itself, to be passed through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Id {
    json: String,
    text: String,
}

impl Id {
    /// One line of valid JSON with no raw control character. A number stays as it was written.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// The content, with nothing escaped.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn of_text(text: &str) -> Self {
        Self::of_json(&serde_json::Value::from(text).to_string(), text)
    }

    /// The id that is the valid JSON `raw`, whose content is `text`.
    pub(super) fn of_json(raw: &str, text: &str) -> Self {
        let mut json = String::with_capacity(raw.len());
        for c in raw.chars() {
            match c {
                // Valid JSON has these only between tokens, and the other controls only in strings.
                '\n' | '\r' | '\t' => {}
                _ if is_control(c) => _ = write!(json, "\\u{:04x}", u32::from(c)),
                _ => json.push(c),
            }
        }
        let text = text.to_owned();
        Self { json, text }
    }
}

/// A field that the reader knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Board,
    /// The board, where there is no `board`.
    Start,
    Goal,
    /// The goal, where there is no `goal`.
    End,
    Id,
    Moves,
    Notation,
    Estimate,
}

impl Key {
    /// The key with this name, in any letter case, if the command wants it.
    pub(super) fn named(name: &str, extra: Extra) -> Option<Self> {
        const NAMES: &[(&str, Key)] = &[
            ("board", Key::Board),
            ("start", Key::Start),
            ("goal", Key::Goal),
            ("id", Key::Id),
            ("moves", Key::Moves),
            ("notation", Key::Notation),
            ("estimate", Key::Estimate),
            ("end", Key::End),
            ("target", Key::End),
            ("goal_state", Key::Goal),
            ("goal state", Key::Goal),
            ("goalstate", Key::Goal),
            ("goal_board", Key::Goal),
        ];
        let name = name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let &(_, key) = (NAMES.iter()).find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        match key {
            Self::Moves | Self::Notation => (extra == Extra::Moves).then_some(key),
            Self::Estimate => (extra == Extra::Estimate).then_some(key),
            _ => Some(key),
        }
    }
}

/// The known fields of one record, as text.
#[derive(Default)]
pub(super) struct Values<'a> {
    texts: [Option<Cow<'a, str>>; 8],
    pub(super) id: Option<Id>,
    /// What is wrong with the record as a whole.
    pub(super) fault: Option<String>,
}

impl<'a> Values<'a> {
    pub(super) fn set(&mut self, key: Key, text: Cow<'a, str>) {
        let slot = &mut self.texts[key as usize];
        if slot.as_ref().is_some_and(|old| *old != text) && key != Key::End {
            let name = format!("{key:?}").to_lowercase();
            self.fault = Some(format!("there are two different {name} fields"));
        }
        slot.get_or_insert(text);
    }

    /// Reads the board, and the goal if there is one. The error is a limit that either passes.
    pub(super) fn read(
        mut self,
        line: u64,
        options: &Options,
    ) -> Result<(Start, Option<Found>), ParseError> {
        let read = |text: &str| BoardReader::read_one(text, options.shape());
        let mut take = |key: Key| self.texts[key as usize].take();

        let (board, end) = match take(Key::Board) {
            Some(board) => {
                // Beside `board`, an end may as well be a time. A mistyped goal still counts.
                let digits = |text: &str| text.matches(char::is_numeric).count();
                let is_goal = |end: &Cow<str>| match read(end) {
                    Ok(Found::Bad(_)) | Err(_) => digits(end) == digits(&board),
                    Ok(_) => true,
                };
                let end = take(Key::End).filter(is_goal);
                (Some(board), end)
            }
            None => (take(Key::Start), take(Key::End)),
        };
        let board = match (self.fault, board) {
            (Some(fault), _) => Err(fault),
            (None, Some(text)) => Ok(read(&text)?),
            (None, None) => Err("the record has no board field".into()),
        };
        let goal = take(Key::Goal)
            .or(end)
            .filter(|text| !text.trim().is_empty());
        let goal = goal.map(|text| read(&text)).transpose()?;

        let mut owned = |key| take(key).map(Cow::into_owned);
        let fields = Fields {
            id: self.id,
            moves: owned(Key::Moves),
            notation: owned(Key::Notation),
            estimate: owned(Key::Estimate),
        };
        let fields = (fields != Fields::default()).then(|| Box::new(fields));
        Ok((
            Start {
                line,
                board,
                fields,
            },
            goal,
        ))
    }
}
