//! Which arguments are files, which are boards, and which are pieces of one board.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tilebase::support::printable;
use tilebase::{Board, Goal, Shape};

/// Somewhere that input comes from.
#[derive(Debug)]
pub(super) enum Origin {
    StandardInput,
    File(PathBuf),
    /// Arguments, joined by spaces, or a line each if they are whole boards.
    Text(String),
}

impl Origin {
    pub(super) fn name(&self) -> String {
        match self {
            Self::StandardInput => "standard input".into(),
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Text(_) => "argument".into(),
        }
    }

    pub(super) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::StandardInput => Some("/dev/stdin".into()),
            Self::File(path) => Some(path.clone()),
            Self::Text(_) => None,
        }
    }

    /// Its length in bytes, if it is a regular file.
    pub(super) fn length(&self) -> Option<u64> {
        fs::metadata(self.path()?).ok().filter(Metadata::is_file).map(|file| file.len())
    }
}

/// The sources that the arguments name, in order.
pub(super) fn origins(arguments: &[OsString], size: Option<Shape>) -> Result<Vec<Origin>, String> {
    // A tile is not the file that happens to have its name.
    let texts: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    if (2..=2 * Shape::MAX_CELLS).contains(&texts.len())
        && texts.iter().all(|text| !looks_like_a_file(text))
        && is_board(&texts.join(" "), size)
        && !arguments.iter().all(|argument| Path::new(argument).is_file())
    {
        return Ok(vec![Origin::Text(texts.join(" "))]);
    }
    let mut origins = Vec::new();
    let mut words = Vec::new();
    for argument in arguments {
        if is_file(argument, arguments.len() == 1)? {
            origins.extend(of_words(std::mem::take(&mut words), size));
            origins.push(Origin::File(argument.into()));
        } else {
            words.push(argument.to_string_lossy().into_owned());
        }
    }
    origins.extend(of_words(words, size));
    if origins.is_empty() {
        origins.push(Origin::StandardInput);
    }
    Ok(origins)
}

fn is_file(argument: &OsString, is_alone: bool) -> Result<bool, String> {
    let text = argument.to_string_lossy();
    let cause = match fs::metadata(argument) {
        _ if text == "-" => return Ok(false),
        Ok(found) if !found.is_dir() => return Ok(true),
        // `.` is also the blank, and `/` the end of a row.
        Ok(_) if is_alone || text.chars().count() > 1 => "it is a folder, not a file".into(),
        Err(error) if looks_like_a_file(&text) => match error.kind() {
            io::ErrorKind::NotFound => "no such file".into(),
            _ => error.to_string(),
        },
        _ => return Ok(false),
    };
    Err(format!("{}: {cause}", shortened(&text)))
}

/// The text made printable, with its middle left out if it is too long for a message.
fn shortened(text: &str) -> String {
    const HALF: usize = 100;
    let mut starts = text.char_indices().map(|(at, _)| at);
    match (starts.nth(HALF), starts.nth_back(HALF)) {
        (Some(head), Some(tail)) => {
            format!("{}...{}", printable(&text[..head]), printable(&text[tail..]))
        }
        _ => printable(text).into_owned(),
    }
}

fn is_word(part: &str) -> bool {
    part.len() >= 2
        && part.starts_with(|c: char| c.is_ascii_alphabetic())
        && part.chars().all(|c| c.is_ascii_alphanumeric())
        && !["None", "null"].contains(&part)
}

pub(super) fn has_extension(text: &str) -> bool {
    text.rsplit_once('.').is_some_and(|(_, end)| is_word(end))
}

/// Whether text has an extension, or is a path with a word in it.
fn looks_like_a_file(text: &str) -> bool {
    let is_path = text.contains(['/', '\\'])
        && !text.contains([' ', ',', '=', '\n'])
        && text.split(['/', '\\', '_', '-', '.']).any(is_word);
    (has_extension(text) || is_path) && !is_board(text, None)
}

/// The source that a run of arguments makes, if they are not files.
fn of_words(words: Vec<String>, size: Option<Shape>) -> Option<Origin> {
    match words.as_slice() {
        [] => return None,
        [dash] if dash == "-" => return Some(Origin::StandardInput),
        [text] => return Some(Origin::Text(text.clone())),
        _ => {}
    }
    let joined = words.join(" ");
    let is_valid = |word: &String| is_board(word, size);
    // A mistyped board is still a board of its own, unless the pieces make a valid one together.
    let is_long = |word: &String| word.bytes().filter(u8::is_ascii_digit).count() >= 8;
    let are_whole = words.iter().all(is_valid)
        || (words.iter().all(|word| is_long(word) || is_valid(word)) && !is_valid(&joined));
    // An empty line ends a grid.
    let between = if joined.contains('\n') { "\n\n" } else { "\n" };
    Some(Origin::Text(if are_whole { words.join(between) } else { joined }))
}

fn is_board(text: &str, size: Option<Shape>) -> bool {
    text.parse::<Goal>().is_ok() || size.is_some_and(|size| Board::parse(text, size).is_ok())
}
