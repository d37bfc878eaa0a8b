//! The answer inside a reply, as language models and course programs wrap it.
//!
//! Only a marked answer is taken out of prose: a word such as "right" in a sentence is no move.

use crate::input::board::markup::is_fence;

const LABELS: [&str; 3] = ["answer", "moves", "solution"];
/// How a sentence ends that says there is no solution.
const CLAIMS: [&str; 2] = ["is unsolvable", "is not solvable"];
/// Words that make such a sentence a question, a guess or its opposite.
const DOUBTS: &str = "if whether unless not t no cannot never nor neither or either maybe perhaps \
                      possibly probably might may could doubt unsure unclear false wrong check";

/// What a reply, in lower case, names as its answer: its last `<answer>` or box, and there what
/// follows the last label. `None` if it names nothing.
pub(super) fn named_answer(reply: &str) -> Option<&str> {
    let tagged = reply.rsplit_once("</answer>").and_then(|(it, _)| it.rsplit_once("<answer>"));
    let tagged = tagged.map(|(before, inside)| (before.len(), inside));
    let enclosed = tagged.max(boxed(reply)).map(|(_, inside)| inside);
    let reply = enclosed.unwrap_or(reply);
    let label = reply.rmatch_indices(':').find(|&(colon, _)| is_label(&reply[..colon]));
    let [hashes, thought] = ["####", "</think>"].map(|sign| reply.rmatch_indices(sign).next());
    // Above more text, it starts a heading.
    let last =
        hashes.filter(|&(at, _)| !reply[at..].trim_end().contains('\n')).max(thought).max(label);
    last.map(|(at, mark)| &reply[at + mark.len()..]).or(enclosed)
}

/// What follows the last tag or code block, and what that holds.
pub(super) fn set_apart(text: &str) -> Option<[&str; 2]> {
    let (at, mark) =
        ["</", "```"].map(|mark| text.rmatch_indices(mark).next()).into_iter().max()??;
    let (before, rest) = (&text[..at], &text[at + mark.len()..]);
    if mark == "```" {
        return Some([rest, &before[before.rfind(mark).unwrap_or(0)..]]);
    }
    let (name, after) = rest.split_once('>')?;
    let inside = before.split_once(&format!("<{name}>")).map_or(before, |(_, inside)| inside);
    Some([after, inside])
}

/// Where the last `\boxed{…}` starts, and what it holds inside any `\text{…}`.
fn boxed(reply: &str) -> Option<(usize, &str)> {
    let (before, rest) = reply.rsplit_once("\\boxed{")?;
    let mut depth = 1;
    let end = rest.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    let inside = rest[..end].trim();
    let mut fonts = ["\\text{", "\\texttt{", "\\textbf{", "\\mathrm{", "\\mathbf{"].into_iter();
    let plain = fonts.find_map(|font| inside.strip_prefix(font)?.strip_suffix('}'));
    Some((before.len(), plain.unwrap_or(inside)))
}

/// Whether the text before a colon ends in the label of an answer.
pub(crate) fn is_label(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '"', '\'']);
    // Few words are looked at, so that a text of many colons stays quick.
    let is_in_label = |c: &char| c.is_ascii_alphabetic() || matches!(c, ' ' | '_');
    let length = before.chars().rev().take(64).take_while(is_in_label).count();
    let words: Vec<_> = before[before.len() - length..].split([' ', '_']).collect();
    // `number of moves: 2` and `path cost: 2` give a count, which would pass for a tile.
    let counts = ["number", "num", "total", "count", "cost", "length", "len", "depth", "many"];
    match words[..] {
        _ if words.iter().rev().take(4).any(|word| counts.contains(word)) => false,
        [.., last] if LABELS.contains(&last) => true,
        _ => words.iter().rev().take(4).any(|word| word.starts_with("path")),
    }
}

/// The text without the line that opens its code block, unless that line holds the moves.
pub(super) fn without_fence(text: &str) -> &str {
    let Some((first, rest)) = text.trim_start().split_once('\n') else {
        return text;
    };
    let tag = first.trim().trim_start_matches('`');
    let is_moves = ["up", "down", "left", "right"].iter().any(|word| tag.starts_with(word))
        || tag.trim_end_matches(|c: char| c.is_ascii_digit()).chars().all(|c| "udlr".contains(c));
    let is_language = tag.chars().all(|c| c.is_ascii_alphanumeric()) && !is_moves;
    if is_fence(first) && is_language { rest } else { text }
}

/// The text above some last lines such as `moves: 2` or `path cost: 2`, if it has any.
pub(super) fn above_counts(reply: &str) -> Option<&str> {
    let names = ["moves", "steps", "path", "cost", "length", "depth", "nodes"];
    let is_count = |line: &&str| {
        line.split_once([':', '=']).is_some_and(|(name, number)| {
            number.trim().parse::<u32>().is_ok() && names.iter().any(|word| name.contains(word))
        })
    };
    let counts = reply.trim_end().split_inclusive('\n').rev().take_while(is_count);
    let length: usize = counts.map(str::len).sum();
    (length > 0).then(|| &reply[..reply.trim_end().len() - length])
}

/// The number on a first line of its own, and the lines below it.
pub(super) fn split_count(answer: &str) -> Option<(usize, &str)> {
    let (first, rest) = answer.trim_start_matches(['`', ' ', '\r', '\n']).split_once('\n')?;
    // As in `minimum number of moves = 2`, or `2 moves`.
    let is_wording = |c: char| c.is_ascii_alphabetic() || " \r=:.".contains(c);
    let count = first.trim_matches(is_wording);
    let is_count = count == first.trim() || first.contains("move") || first.contains("step");
    Some((count.parse().ok().filter(|_| is_count)?, rest))
}

/// Whether this is one plain sentence which says that the board has no solution.
pub(super) fn claims_no_solution(sentence: &str) -> bool {
    let Some(subject) = CLAIMS.iter().find_map(|claim| sentence.strip_suffix(claim)) else {
        return false;
    };
    let mut words = subject.split(|c: char| !c.is_alphabetic());
    subject.ends_with(' ')
        && !subject.contains(['.', '!', '?', '\n'])
        && !words.any(|word| DOUBTS.split(' ').any(|doubt| doubt == word))
}
