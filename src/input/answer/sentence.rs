//! A reply cut into sentences, each of which is moves, numbers, trimming or prose. A line's end
//! also ends a sentence.

use super::prose::{claims_no_solution, could_be_moves, is_one_of, words};
use super::token::{Token, Tokens, first_word, is_digit, is_directions};

/// Besides numbers, a board may have these for its blank, or from the program that printed it.
const WORDS_OF_BOARDS: &str = "x b e none null nan blank array";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Directions, perhaps with their tiles.
    Directions,
    /// Tile numbers, or part of a board.
    Numbers,
    /// `none` or `[]`.
    NoMoves,
    /// That the board has no solution.
    Claim,
    /// Punctuation, numbering or a count of moves.
    Trimming,
    /// A line such as `time: 0.01 s`, or one that opens or closes a code block.
    Note,
    Prose,
}

#[derive(Clone, Copy)]
pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// An empty line stands above it.
    pub starts_paragraph: bool,
}

#[derive(Clone)]
pub(super) struct Sentences<'a> {
    /// What is left of the current line, and the lines below it.
    line: &'a str,
    below: &'a str,
}

impl<'a> Sentences<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { line: "", below: text }
    }
}

impl<'a> Iterator for Sentences<'a> {
    type Item = Sentence<'a>;

    fn next(&mut self) -> Option<Sentence<'a>> {
        let mut starts_paragraph = false;
        while self.line.is_empty() {
            if self.below.is_empty() {
                return None;
            }
            let (line, below) = self.below.split_once('\n').unwrap_or((self.below, ""));
            (self.line, self.below) = (line.trim(), below);
            starts_paragraph |= self.line.is_empty();
            if is_statistic(self.line) || is_fence(self.line) {
                let text = std::mem::take(&mut self.line);
                return Some(Sentence { text, kind: Kind::Note, starts_paragraph });
            }
        }
        let (text, rest) = self.line.split_at(sentence_length(self.line));
        self.line = rest.trim_start_matches([',', ' ', '\t']);
        Some(Sentence { text, kind: kind_of(text), starts_paragraph })
    }
}

/// The bytes of a line's first sentence. A clause that starts with "which" is a sentence too.
fn sentence_length(line: &str) -> usize {
    let (mut in_remark, mut has_more_than_a_number) = (false, false);
    for (at, sign) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + sign.len_utf8()..]);
        match sign {
            '(' | ')' => in_remark = sign == '(',
            '#' => break,
            '/' if after.starts_with('/') && before.ends_with(' ') => break,
            ',' if after.starts_with(" which ") && at > 0 => return at,
            '.' | '!' | '?' if !in_remark && !before.ends_with([' ', '.']) => {
                let rest = after.trim_start_matches(['*', '"', '\'', '`', '$']);
                // In `1. Up 2. Left`, no full stop ends a sentence.
                let is_ordinal = before.ends_with(is_digit)
                    && (!has_more_than_a_number || Tokens::new(rest).next() != Some(Token::Word));
                if rest.starts_with(' ') && !is_ordinal {
                    return line.len() - rest.len();
                }
            }
            _ => {}
        }
        has_more_than_a_number |=
            sign.is_alphabetic() || (sign == ' ' && before.ends_with(is_digit));
    }
    line.len()
}

fn kind_of(text: &str) -> Kind {
    let mut kind = Kind::Trimming;
    for token in Tokens::new(text) {
        kind = match (token, kind) {
            (Token::Word, _) if claims_no_solution(text) => Kind::Claim,
            (Token::Word, _) if is_part_of_a_board(without_ordinal(text)) => Kind::Numbers,
            (Token::Word, _) => Kind::Prose,
            (Token::Way(..), _) => Kind::Directions,
            (Token::Number(_), Kind::Trimming | Kind::NoMoves) => Kind::Numbers,
            (Token::NoMoves, Kind::Trimming) => Kind::NoMoves,
            _ => kind,
        };
    }
    if text.starts_with("##") { Kind::Prose } else { kind }
}

pub(super) fn without_ordinal(text: &str) -> &str {
    let mut tokens = Tokens::new(text);
    match tokens.next() {
        Some(Token::Ordinal(_)) => tokens.rest.trim_start_matches(['.', ')', ':', '*']),
        _ => text,
    }
}

fn is_part_of_a_board(text: &str) -> bool {
    let mut letters = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    text.contains(is_digit) && letters.all(|word| is_one_of(word, WORDS_OF_BOARDS))
}

/// Whether a line is a name and one figure, such as `nodes expanded: 9` or `h = 3, g = 1`.
fn is_statistic(line: &str) -> bool {
    let Some((name, value)) = line.split_once([':', '=']) else { return false };
    let value = value.trim_start_matches([' ', '*', '\t']);
    let figure = first_word(value);
    let after = value[figure.len()..].trim_start_matches([' ', ',', '/', '-', '>']);
    let is_named = Tokens::new(name).any(|token| token == Token::Word) || name.contains('#');
    // Nine digits are a board.
    figure.starts_with(is_digit)
        && figure.len() < 9
        && (!after.starts_with(is_digit) || first_word(after).len() == 3)
        && is_named
        && words(name).count() <= 6
        && !could_be_moves(line, false)
}

/// Whether a line is three backticks, with any language. Moves may stand in its place.
pub(super) fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| {
        language.chars().all(|c| c.is_ascii_alphabetic()) && !is_directions(language)
    })
}
