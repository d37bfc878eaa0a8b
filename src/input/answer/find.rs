//! The part of a reply that its writer offers as the answer.
//!
//! Thinking is left out. Then each kind of mark in turn, the strongest first, narrows the text to
//! what its last mark holds, until the text starts with moves. If it never does, the answer is
//! its last list of moves. A word such as "right" in a sentence is never a move.

use std::iter::Peekable;

use super::list::{List, Reader};
use super::prose::{could_be_moves, has_any, is_one_of, is_sequel, offers, retracts, words};
use super::sentence::{Kind, Sentence, Sentences, is_fence};
use super::token::{Token, Tokens, is_digit};
use super::{Answer, Fault, Step};
use crate::puzzle::Notation;

const THINKING_TAGS: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWER_TAGS: [&str; 2] = ["answer", "final_answer"];
const LABELS: &str = "moves solution path actions steps sequence route plan directions output";
/// In a label with one of these words, a number is a count.
const COUNTS: &str = "number num no total count cost length len depth many minimum";
/// Only the text near a label tells what it is, so that a reply of many labels stays quick.
const BYTES_BEFORE_A_LABEL: usize = 120;
const BYTES_AFTER_A_LABEL: usize = 500;

/// The answer in a reply, which is in lower case.
pub(super) fn answer_in<'a>(reply: &'a str, reader: &Reader) -> Result<Answer, Fault<'a>> {
    let mut text = without_thinking(reply);
    if text.trim().is_empty() {
        return Err(Fault::Other("the reply has thinking, and no answer".into()));
    }
    let kinds: [fn(&'a str, &Reader) -> Option<Mark<'a>>; 3] = [
        |text, _| tagged(text, &ANSWER_TAGS).max(boxed(text)),
        |text, reader| labelled(text, "answer", reader).max(after_hashes(text)),
        |text, reader| {
            let tags = Vec::from_iter(LABELS.split(' '));
            labelled(text, LABELS, reader).max(tagged(text, &tags)).max(fenced(text, reader))
        },
    ];
    let mut is_marked = false;
    for kind in kinds {
        let Some(mark) = kind(text, reader) else { continue };
        if !mark.is_offered {
            return Err(Fault::At(mark.held, "is not offered as the whole answer"));
        }
        if let Some(sentence) = Sentences::new(mark.after).find(|it| retracts(it.text)) {
            return Err(Fault::At(sentence.text, "takes the answer back"));
        }
        (text, is_marked) = (mark.held, true);
        if starts_with_moves(text) {
            break;
        }
    }
    match is_marked && starts_with_moves(text) {
        true => first_list(text, reader),
        false if !is_marked && text.trim_end().ends_with("<answer></answer>") => Ok(Answer::Empty),
        false => last_list(text, reader),
    }
}

/// Marks compare by where they start.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mark<'a> {
    at: usize,
    held: &'a str,
    /// What follows a tag or a code block, and may still take it back.
    after: &'a str,
    /// False for what is introduced as a trial, or as a further part of the moves.
    is_offered: bool,
}

impl<'a> Mark<'a> {
    fn new(at: usize, held: &'a str) -> Option<Self> {
        (!held.trim().is_empty()).then_some(Self { at, held, after: "", is_offered: true })
    }
}

/// The reply after its thinking. Thinking that is never closed runs to the end.
fn without_thinking(reply: &str) -> &str {
    THINKING_TAGS.iter().fold(reply, |text, tag| {
        let text = match text.rsplit_once(&format!("</{tag}>")) {
            Some((before, after)) if after.trim().is_empty() => {
                before.split_once(&format!("<{tag}>")).map_or(after, |(before, _)| before)
            }
            Some((_, after)) => after,
            None => text,
        };
        text.split(&format!("<{tag}>")).next().unwrap_or(text)
    })
}

fn tagged<'a>(text: &'a str, names: &[&str]) -> Option<Mark<'a>> {
    let last = |name| {
        let (open, close) = (format!("<{name}>"), format!("</{name}>"));
        let (mut end, is_cut_off) = (text.len(), !text.contains(&close));
        text.rmatch_indices(&open).find_map(|(at, _)| {
            let part = &text[at + open.len()..std::mem::replace(&mut end, at)];
            // A model that is stopped at the closing tag leaves it out.
            let is_last_line = is_cut_off
                && at + open.len() + part.len() == text.len()
                && !part.trim().contains('\n');
            let (held, after) = part.split_once(&close).or(is_last_line.then_some((part, "")))?;
            // "End with <answer>R</answer> if it is so" only quotes the prompt.
            let sentence_end = after.split(['.', '!', '\n', '<']).next().unwrap_or_default();
            let is_offered = !has_any(sentence_end, "if unless whether or");
            Some(Mark { after, is_offered, ..Mark::new(at, held)? })
        })
    };
    names.iter().filter(|_| text.contains('<')).filter_map(last).max()
}

fn boxed(text: &str) -> Option<Mark<'_>> {
    let mut end = text.len();
    text.rmatch_indices("\\boxed{").find_map(|(at, open)| {
        let (part, mut depth) = (&text[at + open.len()..std::mem::replace(&mut end, at)], 1);
        let length = part.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })?;
        Mark::new(at, &part[..length])
    })
}

/// What follows `####` on the last line. Above more text, it would start a heading.
fn after_hashes(text: &str) -> Option<Mark<'_>> {
    let (before, held) = text.trim_end().rsplit_once("####")?;
    Mark::new(before.len(), held).filter(|_| !held.contains('\n'))
}

/// The last code block that holds more than one number or one board.
fn fenced<'a>(text: &'a str, reader: &Reader) -> Option<Mark<'a>> {
    let (mut fences, mut last) = (text.match_indices("```").map(|(at, _)| at), None);
    while let Some((open, close)) = fences.next().zip(fences.next()) {
        let first_line = text[open..close].lines().next().unwrap_or_default();
        let held =
            &text[open + if is_fence(first_line.trim_end()) { first_line.len() } else { 3 }..close];
        let mut sentences = Sentences::new(held).peekable();
        if !reader.is_slight(&reader.list(&mut sentences)) || sentences.peek().is_some() {
            let introduction =
                clause_before(text[..open].trim_end().trim_end_matches(['.', ':', '*']));
            let is_offered = offers(introduction) && !is_sequel(introduction);
            last = Some(Mark { at: open, held, after: &text[close + 3..], is_offered });
        }
    }
    last
}

/// What follows the last label that has one of these `names`: `Moves:`, `"path":`, `The answer is`,
/// or a heading of its own.
fn labelled<'a>(text: &'a str, names: &str, reader: &Reader) -> Option<Mark<'a>> {
    text.rmatch_indices([':', '=', '\n', ' ']).find_map(|(at, sign)| {
        let before = &text[..at];
        let is_verb = sign == " ";
        if is_verb && !before.ends_with(" is") && !before.ends_with(" are") {
            return None;
        }
        let (label, held) = (clause_before(before), &text[at + 1..]);
        let held = held.strip_prefix("**").unwrap_or(held);
        let is_label = match sign {
            "\n" => is_heading(label, before, names),
            _ => has_any(label, names),
        };
        if !is_label || !offers(label) {
            return None;
        }
        let nearby = &held[..boundary(held, BYTES_AFTER_A_LABEL)];
        let nearby = nearby.rsplit_once(' ').filter(|_| nearby != held).map_or(nearby, |it| it.0);
        if is_verb && !is_plainly_an_answer(nearby) {
            return None;
        }
        if names != "answer" && is_count_or_board(label, nearby, reader) {
            return None;
        }
        let held = if label.trim_end().ends_with(['"', '\'']) { value_of_key(held) } else { held };
        let is_offered = names == "answer" || !is_sequel(label);
        Mark::new(at, held).map(|mark| Mark { is_offered, ..mark })
    })
}

/// The end of a text, back to the start of its line, its sentence or its clause.
fn clause_before(text: &str) -> &str {
    let nearby = &text[boundary(text, text.len().saturating_sub(BYTES_BEFORE_A_LABEL))..];
    let ends = ["\n", ". ", "! ", "? ", ":", ", ", "; ", "```"];
    let start = ends.iter().filter_map(|end| Some(nearby.rfind(end)? + end.len())).max();
    &nearby[start.unwrap_or(0)..]
}

/// The first place from `at` on where a text can be cut.
fn boundary(text: &str, at: usize) -> usize {
    (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len())
}

/// Whether the `label` is a whole line, such as `## Final answer` or `[Moves]`.
fn is_heading(label: &str, before: &str, names: &str) -> bool {
    let above = &before[..before.len() - label.len()];
    (above.is_empty() || above.ends_with('\n'))
        && words(label).count() <= 3
        && !label.contains([':', '.', '`'])
        && !label.contains(is_digit)
        && words(label).next_back().is_some_and(|last| is_one_of(last, names))
}

/// After "is", only moves or a claim make a label. "The answer is right" names no move.
fn is_plainly_an_answer(nearby: &str) -> bool {
    let is_lone_word = |text| words(text).count() == 1 && has_any(text, "right left");
    Sentences::new(nearby).next().is_some_and(|first| match first.kind {
        Kind::Directions => !is_lone_word(first.text),
        Kind::Numbers | Kind::Claim => true,
        _ => false,
    })
}

/// Whether all that follows a label is a count, as in `Moves: 4`, or one board.
fn is_count_or_board(label: &str, nearby: &str, reader: &Reader) -> bool {
    let line = nearby.lines().next().unwrap_or_default().trim_start_matches([' ', '*', '"']);
    let mut tokens = Tokens::new(line);
    let is_figure =
        line.starts_with(is_digit) && line.find(|c| !is_digit(c)).unwrap_or(line.len()) < 9;
    let is_alone = !matches!(tokens.next(), Some(Token::Ordinal(_)))
        && !matches!(tokens.next(), Some(Token::Number(_) | Token::Way(..) | Token::Link));
    let list = reader.list(&mut Sentences::new(nearby).peekable());
    (is_figure && (is_alone || has_any(label, COUNTS)))
        || (list.first.is_some()
            && reader.is_slight(&list)
            && !nearby.trim_start().starts_with('['))
}

/// The string or list that starts a text, as the value of a key in JSON does.
fn value_of_key(text: &str) -> &str {
    let (text, mut depth) = (text.trim_start(), 0);
    let end = match text.chars().next() {
        Some(quote @ ('"' | '\'')) => text[1..].find(quote).map(|at| at + 1),
        Some('[') => text.find(|sign| {
            depth += i32::from(sign == '[') - i32::from(sign == ']');
            depth == 0
        }),
        _ => None,
    };
    end.map_or(text, |end| &text[..=end])
}

fn starts_with_moves(text: &str) -> bool {
    let first = Sentences::new(text).find(|it| !matches!(it.kind, Kind::Trimming | Kind::Note));
    first.is_some_and(|first| first.kind != Kind::Prose || starts_with_a_direction(first.text))
}

fn starts_with_a_direction(sentence: &str) -> bool {
    let mut tokens = Tokens::new(sentence);
    let first = tokens.find(|it| !matches!(it, Token::Ordinal(_) | Token::Link | Token::Mover(_)));
    matches!(first, Some(Token::Way(..)))
}

/// The list that a mark introduces.
fn first_list<'a>(text: &'a str, reader: &Reader) -> Result<Answer, Fault<'a>> {
    let mut rest = Sentences::new(text.trim_start()).peekable();
    let mut list = reader.list(&mut rest);
    let answer = reader.answer(&mut list).unwrap_or(Err(Fault::not_moves(text)))?;
    check_rest(&list, rest, false, reader)?;
    Ok(answer)
}

/// With no mark, the last list is the answer if it opens the text, or stands at its end.
fn last_list<'a>(text: &'a str, reader: &Reader) -> Result<Answer, Fault<'a>> {
    let mut sentences = Sentences::new(text.trim_start()).peekable();
    let (mut last, mut lists, mut introduction) = (None, 0, None::<Sentence>);
    while sentences.peek().is_some() {
        let list = reader.list(&mut sentences);
        let is_whole_text = introduction.is_none() && sentences.peek().is_none();
        if is_whole_text || !reader.is_slight(&list) {
            lists += 1;
            last = Some((list, introduction, sentences.clone()));
        }
        let is_prose = |sentence: &Sentence| matches!(sentence.kind, Kind::Prose);
        introduction = sentences.next_if(is_prose).or(introduction);
    }
    let Some((mut list, introduction, rest)) = last else { return Err(Fault::not_moves(text)) };
    let Some(first) = list.first else { return Err(Fault::not_moves(text)) };
    let answer = reader.answer(&mut list).unwrap_or(Err(Fault::not_moves(text)))?;
    let paragraphs_below =
        rest.clone().filter(|it| it.starts_paragraph && it.kind == Kind::Prose).count();
    let is_in_place = match introduction {
        None => lists == 1,
        // Earlier lists may be trials, or earlier parts of the answer.
        Some(_) if lists > 1 => {
            paragraphs_below == 0 && (list.is_on_one_line || first.kind == Kind::Claim)
        }
        Some(_) => paragraphs_below <= 1,
    };
    let is_offered = introduction.is_none_or(|Sentence { text, .. }| {
        let (is_caption, is_apart) = (text.ends_with(':'), first.starts_paragraph);
        let may_be_its_start = could_be_moves(text, !list.has_directions());
        first.kind == Kind::Claim
            || ((offers(text) && !is_sequel(text) || is_apart && !is_caption)
                && (!may_be_its_start || is_caption || is_apart && list.is_on_one_line))
    });
    // Prose shows the board and its goal without meaning them as a path.
    let is_no_path =
        matches!(&answer, Answer::Moves(it) if it.steps.first() == Some(&Step::Board(None)));
    if !is_in_place || !is_offered || (is_no_path && introduction.is_some()) {
        return Err(Fault::At(first.text, "is not marked as the answer"));
    }
    check_rest(&list, rest, true, reader)?;
    Ok(answer)
}

/// Fails if what follows a list takes it back, or could be more of it. A new paragraph may explain
/// a marked answer, so there only a sentence that starts with a move counts.
fn check_rest<'a>(
    list: &List,
    mut rest: Peekable<Sentences<'a>>,
    is_unmarked: bool,
    reader: &Reader,
) -> Result<(), Fault<'a>> {
    let is_claim = list.first.is_some_and(|first| first.kind == Kind::Claim);
    let (mut paragraph, mut is_close) = (0, true);
    while let Some(Sentence { text, kind, starts_paragraph }) = rest.peek().copied() {
        if starts_paragraph {
            paragraph += 1;
            is_close = is_unmarked
                || (paragraph == 1 && (is_sequel(text) || starts_with_a_direction(text)));
        }
        let next_ordinal = list.ordinals.map(|(_, last)| Token::Ordinal(last + 1));
        let is_next_item = next_ordinal.is_some() && Tokens::new(text).next() == next_ordinal;
        let is_more = match kind {
            Kind::Directions => {
                let other = reader.list(&mut rest);
                !other.repeats(list) && (is_close || other.is_on_one_line || !list.is_on_one_line)
            }
            Kind::Numbers => {
                let mut other = reader.list(&mut rest);
                let is_tiles = |answer| matches!(answer, Ok(Answer::Moves(it)) if it.notation == Notation::Number);
                !reader.is_slight(&other) && reader.answer(&mut other).is_some_and(is_tiles)
            }
            Kind::Prose if retracts(text) => return Err(Fault::At(text, "takes the answer back")),
            Kind::Prose => {
                rest.next();
                is_close && could_be_moves(text, !list.has_directions() && !is_claim)
            }
            _ => rest.next().is_some() && kind == Kind::Claim && !is_claim,
        };
        if is_more || is_next_item {
            return Err(Fault::At(text, "follows the answer, and could be more of it"));
        }
    }
    Ok(())
}
