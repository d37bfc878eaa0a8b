//! Which arguments are files, which are boards, and which are pieces of one board.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::path::PathBuf;

use tilebase::{BoardReader, Found};

use super::echo::shortened;
use super::{InputError, Options};

/// Somewhere that input comes from.
#[derive(Debug)]
pub(super) enum Origin {
    StandardInput,
    File(PathBuf),
    /// Arguments, joined by spaces.
    Text(String),
    /// Arguments that are a whole board each.
    Boards(Vec<String>),
}

impl Origin {
    /// Its name in messages.
    pub(super) fn name(&self) -> String {
        match self {
            Self::StandardInput => "standard input".into(),
            Self::File(path) => shortened(&path.to_string_lossy()),
            Self::Text(_) | Self::Boards(_) => "argument".into(),
        }
    }

    /// Its length in bytes, if it is a regular file.
    pub(super) fn length(&self) -> Option<u64> {
        let metadata = match self {
            Self::StandardInput if cfg!(unix) => fs::metadata("/dev/stdin"),
            Self::File(path) => fs::metadata(path),
            _ => return None,
        };
        metadata.ok().filter(Metadata::is_file).map(|file| file.len())
    }
}

/// The sources that the arguments name, in order.
pub(super) fn origins(
    arguments: &[OsString],
    options: &Options,
) -> Result<Vec<Origin>, InputError> {
    let mut origins = Vec::new();
    let mut words = Vec::new();
    for argument in arguments {
        if is_file(argument)? {
            origins.extend(of_words(std::mem::take(&mut words), options));
            origins.push(Origin::File(argument.into()));
        } else {
            words.push(argument.to_string_lossy().into_owned());
        }
    }
    origins.extend(of_words(words, options));
    if origins.is_empty() {
        origins.push(Origin::StandardInput);
    }
    Ok(origins)
}

fn is_file(argument: &OsString) -> Result<bool, InputError> {
    let text = argument.to_string_lossy();
    let cause = match fs::metadata(argument) {
        _ if text == "-" => return Ok(false),
        Ok(found) if !found.is_dir() => return Ok(true),
        // `.` is also the blank, and `/` the end of a row.
        Ok(_) if text.chars().count() > 1 => "it is a folder, not a file".into(),
        Err(error) if looks_like_a_file(&text) => match error.kind() {
            io::ErrorKind::NotFound => "no such file".into(),
            _ => error.to_string(),
        },
        _ => return Ok(false),
    };
    Err(InputError::at(shortened(&text), cause))
}

/// Whether text has an extension, or is a path with a word in it.
fn looks_like_a_file(text: &str) -> bool {
    let is_word = |part: &str| {
        part.len() >= 2
            && part.starts_with(|c: char| c.is_ascii_alphabetic())
            && part.chars().all(|c| c.is_ascii_alphanumeric())
            && !["None", "null"].contains(&part)
    };
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| is_word(end));
    let is_path = text.contains(['/', '\\'])
        && !text.contains([' ', ',', '=', '\n'])
        && text.split(['/', '\\', '_', '-', '.']).any(is_word);
    (has_extension || is_path) && !is_board(text, &Options::default())
}

/// The source that a run of arguments makes, if they are not files.
fn of_words(words: Vec<String>, options: &Options) -> Option<Origin> {
    match words.as_slice() {
        [] => return None,
        [dash] if dash == "-" => return Some(Origin::StandardInput),
        [text] => return Some(Origin::Text(text.clone())),
        _ => {}
    }
    let joined = words.join(" ");
    let is_valid = |word: &String| is_board(word, options);
    // A mistyped board is still a board of its own, unless the pieces make a valid one together.
    let is_long = |word: &String| word.bytes().filter(u8::is_ascii_digit).count() >= 8;
    let are_whole = words.iter().all(is_valid)
        || (words.iter().all(|word| is_long(word) || is_valid(word)) && !is_valid(&joined));
    Some(if are_whole { Origin::Boards(words) } else { Origin::Text(joined) })
}

fn is_board(text: &str, options: &Options) -> bool {
    !matches!(BoardReader::read_one(text, options.size), Ok(Found::Bad(_)) | Err(_))
}
