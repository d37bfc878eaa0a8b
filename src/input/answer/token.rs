//! The one tokeniser of moves. It takes a sentence in lower case, and drops what is only trimming:
//! punctuation, markup, comments, and words such as "move" and "the".

use super::prose::is_one_of;
use crate::input::board::names::move_of;
use crate::puzzle::{Move, Notation};

const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
const ARROWS: [&str; 4] = ["↑⬆⇧▲^", "↓⬇⇩▼v", "←⬅⇦◀<", "→➡⇨▶>"];
const TRIMMING_SIGNS: &str = ",;:|/-[]{}()\"`$=+•!.✓✔✅\u{fe0f}";
const TRIMMING_WORDS: &str = "move slide shift push go goes the to in of total first again action \
                              actions direction space square step state board";
const TRIMMING_COMMANDS: &str = "text texttt textbf textrm mathrm mathbf mathtt quad boxed";
const LINKS: &str = "then and next finally";
/// A remark with one of these words may change the moves, or add to them.
const NO_REMARK: &str = "twice thrice times x or not wrong maybe then followed repeat repeated";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Letters,
    Words,
    Arrows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A direction, and how many times it is taken.
    Way(Move, Spelling, u32),
    Number(u32),
    /// The number of an item in a list: `1.`, `1)` or `Step 1:`.
    Ordinal(u32),
    /// `4 moves`.
    Count(u32),
    /// `then`, `and` or `->`.
    Link,
    /// `blank` or `tile`, which says whose way the directions are.
    Mover(Notation),
    /// `none`, `[]` or `no moves`.
    NoMoves,
    /// Anything else, which makes the sentence prose.
    Word,
}

/// The tokens of one sentence.
#[derive(Clone, Default)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub rest: &'a str,
    last: Option<Token>,
    /// The last token, unless punctuation has followed it.
    adjacent: Option<Token>,
    /// The rest of this word is known to be directions, as in `lurd`.
    in_word: bool,
    /// The ordinal that may come next, if any has come.
    next_ordinal: Option<u32>,
    in_quotes: bool,
    open_brackets: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, ..Self::default() }
    }

    fn take(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !is_taken(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn before(&self) -> &'a str {
        &self.text[..self.text.len() - self.rest.len()]
    }

    /// A direction, with any count that follows it.
    fn way(&mut self, way: Move, spelling: Spelling) -> Token {
        let times = match self.take(is_digit) {
            "" => 1,
            digits => digits.parse().unwrap_or(u32::MAX),
        };
        self.in_word = spelling != Spelling::Arrows && self.rest.starts_with(char::is_alphabetic);
        if times == 0 { Token::Word } else { Token::Way(way, spelling, times) }
    }

    /// Between letters or numbers, as in `U → R` and `7 → 4`, the arrow means "then".
    fn arrow(&mut self, way: Move) -> Token {
        let leads_to_a_number = self.rest.trim_start().starts_with(is_digit);
        match self.last {
            Some(Token::Way(_, Spelling::Letters | Spelling::Words, _)) if way == Move::Right => {
                Token::Link
            }
            Some(Token::Number(_)) if way == Move::Right && leads_to_a_number => Token::Link,
            _ => self.way(way, Spelling::Arrows),
        }
    }

    /// `None` for a word that is trimming.
    fn word(&mut self) -> Option<Token> {
        if self.in_word || is_directions(first_word(self.rest)) {
            let (way, spelling, rest) = split_direction(self.rest)?;
            self.rest = rest;
            return Some(self.way(way, spelling));
        }
        let word = self.take(char::is_alphanumeric);
        let after_word = self.rest.trim_start_matches([' ', '#']);
        let digits = first_word(after_word);
        let names_an_item = is_one_of(word, "step state board")
            || (word == "move" && after_word[digits.len()..].starts_with(':'));
        if let Some(number) = digits.parse().ok().filter(|_| names_an_item && digits.len() < 8) {
            self.rest = &after_word[digits.len()..];
            return Some(Token::Ordinal(number));
        }
        match word {
            "blank" | "empty" | "gap" => {
                self.skip(" tile");
                Some(Token::Mover(Notation::Blank))
            }
            "tile" => Some(Token::Mover(Notation::Tile)),
            "none" | "null" => Some(Token::NoMoves),
            "no" if self.skip(" moves") => Some(Token::NoMoves),
            _ if is_one_of(word, LINKS) => Some(Token::Link),
            _ => (!is_one_of(word, TRIMMING_WORDS)).then_some(Token::Word),
        }
    }

    fn number(&mut self) -> Token {
        let is_signed = self.before().strip_suffix('-').is_some_and(|it| !it.ends_with(is_digit));
        let digits = self.take(is_digit);
        let number = digits.parse().unwrap_or(u32::MAX);
        let may_number =
            self.next_ordinal == Some(number) || (self.last.is_none() && digits.len() < 8);
        let mut after = self.rest.chars();
        match after.next() {
            // A whole number, as pandas saves it.
            Some('.') if after.as_str().starts_with(is_digit) => {
                self.skip(".");
                if self.take(is_digit).bytes().any(|digit| digit != b'0') {
                    return Token::Word;
                }
            }
            Some(mark @ ('.' | ')' | ':'))
                if may_number
                    && self.open_brackets == 0
                    && (mark != '.' || !after.as_str().is_empty()) =>
            {
                return Token::Ordinal(number);
            }
            _ => {}
        }
        let is_count = [" moves", " move", " steps", " step"].iter().any(|unit| {
            self.rest
                .strip_prefix(unit)
                .is_some_and(|rest| !rest.trim_start().starts_with(is_digit))
                && self.skip(unit)
        });
        // `2R` could be two moves or tile 2, and `right 2 moves` one move or two.
        let follows_way = matches!(self.adjacent, Some(Token::Way(..)));
        match is_signed || self.rest.starts_with(char::is_alphabetic) || (is_count && follows_way) {
            true => Token::Word,
            false if is_count => Token::Count(number),
            false => Token::Number(number),
        }
    }

    /// A LaTeX command, after its backslash.
    fn command(&mut self) -> Option<Token> {
        let name = self.take(|c| c.is_ascii_alphabetic());
        match name.strip_suffix("arrow").and_then(split_direction) {
            Some((way, _, "")) => Some(self.arrow(way)),
            _ if name == "to" => Some(Token::Link),
            _ => (!name.is_empty() && !is_one_of(name, TRIMMING_COMMANDS)).then_some(Token::Word),
        }
    }

    /// What is in round brackets after a move: a count, the tile's way, or a remark.
    fn remark(&mut self, after: Token) -> Option<Token> {
        let before = self.before();
        let Some((inside, rest)) = self.rest.split_once(')').filter(|(it, _)| !it.contains('('))
        else {
            return Some(Token::Word);
        };
        self.rest = rest;
        let mut words = inside.split(|c: char| !c.is_alphabetic());
        if words.any(|word| is_one_of(word, NO_REMARK)) || !inside.contains(char::is_alphabetic) {
            return Some(Token::Word);
        }
        let is_way = |token: &Token| matches!(token, Token::Way(..));
        let mut tokens = Tokens::new(inside).filter(|token| *token != Token::Link);
        match (after, tokens.clone().next()) {
            (_, count @ Some(Token::Count(_))) => count,
            (Token::Number(_), way @ Some(Token::Way(..))) => way,
            (Token::Way(..), Some(_)) if tokens.all(|token| is_way(&token)) => {
                // It must spell the same moves again, as `RD (right, down)` does.
                let moves = before[..before.len() - 1].rsplit(')').next().unwrap_or_default();
                let (moves, again) = (ways(moves), ways(inside));
                (!moves.ends_with(&again)).then_some(Token::Word)
            }
            _ => None,
        }
    }

    /// A sign that is no letter or digit. `None` if it is trimming.
    fn sign(&mut self, sign: char) -> Option<Token> {
        let before = self.before();
        if self.skip("->") || self.skip("=>") {
            return Some(Token::Link);
        } else if self.skip("[]") {
            return Some(Token::NoMoves);
        } else if let Some(rest) = after_tag(self.rest) {
            self.rest = rest;
            return None;
        } else if self.rest.starts_with("...") {
            return Some(Token::Word);
        }
        let is_comment =
            sign == '#' || (self.rest.starts_with("//") && !before.ends_with(|c| c > ' '));
        self.rest = &self.rest[if is_comment { self.rest.len() } else { sign.len_utf8() }..];
        if let Some(way) = arrow(sign) {
            return Some(self.arrow(way));
        }
        match (sign, self.adjacent) {
            ('\\', _) => return self.command(),
            ('(', Some(token @ (Token::Way(..) | Token::Number(_)))) => return self.remark(token),
            ('(' | '[' | '{', _) => self.open_brackets += 1,
            (')' | ']' | '}', _) => self.open_brackets = self.open_brackets.saturating_sub(1),
            // A cuber's `R'` is the opposite of `R`, so a quote must open before it closes.
            ('\'', _) if !self.in_quotes && before.ends_with(char::is_alphanumeric) => {
                return Some(Token::Word);
            }
            ('\'', _) => self.in_quotes ^= true,
            // Alone, it is the blank of a board.
            ('_', _) if !before.ends_with(char::is_alphanumeric) => return Some(Token::Word),
            _ if is_comment || "*_".contains(sign) || TRIMMING_SIGNS.contains(sign) => {}
            _ => return Some(Token::Word),
        }
        if !"*`$}".contains(sign) {
            self.adjacent = None;
        }
        None
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    /// It ends after the first [`Token::Word`].
    fn next(&mut self) -> Option<Token> {
        loop {
            self.rest = self.rest.trim_start();
            let token = match self.rest.chars().next()? {
                first if is_digit(first) => Some(self.number()),
                'v' if !self.rest[1..].starts_with(|c: char| c.is_alphabetic() && c != 'v') => {
                    self.sign('v')
                }
                first if first.is_alphabetic() => {
                    self.word().or_else(|| self.adjacent.take().and(None))
                }
                first => self.sign(first),
            };
            match token {
                None => continue,
                Some(Token::Word) => self.rest = "",
                Some(Token::Ordinal(number)) => self.next_ordinal = number.checked_add(1),
                Some(_) => {}
            }
            (self.last, self.adjacent) = (token, token);
            return token;
        }
    }
}

/// Whether a word is nothing but directions and their counts, such as `left` or `r2d`.
pub(super) fn is_directions(word: &str) -> bool {
    let mut rest = word;
    while let Some((_, _, after)) = split_direction(rest) {
        rest = after.trim_start_matches(is_digit);
    }
    rest.is_empty() && !word.is_empty()
}

/// The directions in a text, each with its count.
fn ways(text: &str) -> Vec<(Move, u32)> {
    let way = |token| match token {
        Token::Way(way, Spelling::Letters | Spelling::Words, times) => Some((way, times)),
        _ => None,
    };
    Tokens::new(text).filter_map(way).collect()
}

fn split_direction(word: &str) -> Option<(Move, Spelling, &str)> {
    let spelled =
        |way: Move| Some((way, Spelling::Words, word.strip_prefix(DIRECTIONS[way as usize])?));
    let letter = || Some((move_of(word.chars().next()?)?, Spelling::Letters, &word[1..]));
    Move::ALL.into_iter().find_map(spelled).or_else(letter)
}

/// What follows a tag such as `<move>`. An `<answer>` that is never closed was cut short.
fn after_tag(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("</").or_else(|| text.strip_prefix('<'))?;
    let name = first_word(inside);
    let is_name = name.contains(|c: char| c.is_alphabetic() && c != 'v') && !is_directions(name);
    inside[name.len()..].strip_prefix('>').filter(|_| is_name && name != "answer")
}

pub(super) fn first_word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default()
}

pub(super) fn arrow(sign: char) -> Option<Move> {
    Move::ALL.into_iter().find(|&way| ARROWS[way as usize].contains(sign))
}

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
