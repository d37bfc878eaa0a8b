//! What the fields of a JSON object or a CSV row mean, once their syntax is out of the way.

use std::borrow::Cow;
use std::fmt::Write;

use tilebase::{BoardReader, Found, ParseError};

use super::echo::is_control;
use super::names::{Name, digits};
use super::pairing::{Start, missing_board};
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
    Id,
    Moves,
    Notation,
    Estimate,
    /// Any other name for the board or the goal, where those above are absent.
    Other(Name),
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
        ];
        let name = name.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let Some(&(_, key)) = (NAMES.iter()).find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            return Name::of(name).map(Self::Other);
        };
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
    board: Option<Cow<'a, str>>,
    start: Option<Cow<'a, str>>,
    goal: Option<Cow<'a, str>>,
    moves: Option<Cow<'a, str>>,
    notation: Option<Cow<'a, str>>,
    estimate: Option<Cow<'a, str>>,
    others: Vec<(Name, Cow<'a, str>)>,
    pub(super) id: Option<Id>,
    /// What is wrong with the record as a whole.
    pub(super) fault: Option<String>,
}

impl<'a> Values<'a> {
    pub(super) fn set(&mut self, key: Key, text: Cow<'a, str>) {
        let slot = match key {
            Key::Other(name) => return self.others.push((name, text)),
            Key::Board => &mut self.board,
            Key::Start => &mut self.start,
            Key::Goal => &mut self.goal,
            Key::Moves => &mut self.moves,
            Key::Notation => &mut self.notation,
            Key::Estimate => &mut self.estimate,
            Key::Id => return self.id = Some(Id::of_text(&text)),
        };
        if slot.as_ref().is_some_and(|old| *old != text) {
            let name = format!("{key:?}").to_lowercase();
            self.fault = Some(format!("there are two different {name} fields"));
        }
        slot.get_or_insert(text);
    }

    /// Reads the board, and the goal if there is one. The error is a limit that either passes.
    pub(super) fn read(
        self,
        line: u64,
        options: &Options,
    ) -> Result<(Start, Option<Found>), ParseError> {
        let read = |text: &str| BoardReader::read_one(text, options.shape());
        let (is_broken, mut fault) = (self.fault.is_some(), self.fault);
        // The one board or goal that the other names give.
        let mut other = |is_goal: bool, board_digits: usize| {
            let mut only = None;
            for (name, text) in &self.others {
                if name.is_goal == is_goal && name.is_meant_by(text, board_digits) {
                    let found = read(text)?;
                    if only.as_ref().is_some_and(|(_, only)| !is_same(only, &found)) {
                        let what = if is_goal { "goal" } else { "board" };
                        fault.get_or_insert(format!("there are two different {what} fields"));
                    }
                    // Of two that agree, one may show the shape.
                    if only.is_none() || matches!(found, Found::Board(_)) {
                        only = Some((&**text, found));
                    }
                }
            }
            Ok::<_, ParseError>(only)
        };

        let board = match self.board.as_deref().or(self.start.as_deref()) {
            // A record that is broken already may hold anything.
            Some(text) if is_broken => Some((text, missing_board())),
            Some(text) => Some((text, read(text)?)),
            // A packed 2x3 or 2x2 looks like a count, so it is the last resort.
            None => [0, 6, 4]
                .into_iter()
                .find_map(|digits| other(false, digits).transpose())
                .transpose()?,
        };
        let goal = match self.goal.filter(|text| !text.trim().is_empty()) {
            Some(text) => Some(read(&text)?),
            None => other(true, board.as_ref().map_or(0, |(text, _)| digits(text)))?
                .map(|(_, goal)| goal),
        };
        let board = match (fault, board) {
            (Some(fault), _) => Err(fault),
            (None, Some((_, board))) => Ok(board),
            (None, None) => Err("the record has no board field".into()),
        };

        let fields = Fields {
            id: self.id,
            moves: self.moves.map(Cow::into_owned),
            notation: self.notation.map(Cow::into_owned),
            estimate: self.estimate.map(Cow::into_owned),
        };
        let fields = (fields != Fields::default()).then(|| Box::new(fields));
        Ok((Start { line, board, fields }, goal))
    }
}

/// Whether two fields say the same, however each is written.
fn is_same(one: &Found, other: &Found) -> bool {
    match (one, other) {
        (Found::Flat(flat), Found::Board(board)) | (Found::Board(board), Found::Flat(flat)) => {
            flat.cells() == board.cells()
        }
        (Found::Named(goal), Found::Board(board) | Found::Flat(board))
        | (Found::Board(board) | Found::Flat(board), Found::Named(goal)) => {
            goal.board(board.shape()) == *board
        }
        _ => one == other,
    }
}
