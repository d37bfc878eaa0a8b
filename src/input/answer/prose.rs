//! What the words around an answer say about it. All text here is in lower case.

use super::token::{arrow, is_digit, is_directions};

/// Words that make a statement a question, a guess or its opposite.
const DOUBTS: &str = "if whether unless otherwise not t no cannot never nor neither or either \
                      maybe perhaps possibly probably might may could doubt unsure unclear false \
                      wrong incorrect";
/// Words that introduce a trial or a check, and not the answer.
const ASIDES: &str = "example try trying verify verifying verification check checking explanation \
                      available legal allowed";
/// Words that introduce a further part of the moves, or other moves.
const SEQUELS: &str = "then next finally and or also plus followed remaining alternatively";
/// A sentence that starts with one of these words speaks of the answer, and adds no move to it.
const REMARKS: &str = "this that these it which explanation";
const RETRACTIONS: [&str; 18] = [
    "wait",
    "actually",
    "wrong",
    "incorrect",
    "mistake",
    "oops",
    "correction",
    "instead",
    "not work",
    "n't work",
    "not solve",
    "n't solve",
    "not correct",
    "not right",
    "perhaps not",
    "maybe not",
    "try again",
    "give up",
];
/// Each claims by itself that a board has no solution.
const CLAIMS: [&str; 10] = [
    "unsolvable",
    "unsolveable",
    "not solvable",
    "insoluble",
    "impossible",
    "unreachable",
    "no solution",
    "cannot be solved",
    "can't be solved",
    "-1",
];
const CLAIM_SUBJECTS: &str =
    "puzzle board it this state configuration position instance goal there";

/// Whether `word` is in a list that has spaces between its words.
pub(super) fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

pub(super) fn has_any(text: &str, list: &str) -> bool {
    words(text).any(|word| is_one_of(word, list))
}

/// Whether these words, which lead up to some moves, offer them as the answer.
pub(super) fn offers(introduction: &str) -> bool {
    // "A possible solution" is an answer, and "possible moves" are a choice of first moves.
    let is_choice = ["possible moves", "valid moves"].iter().any(|it| introduction.contains(it));
    !is_choice && !has_any(introduction, DOUBTS) && !has_any(introduction, ASIDES)
}

/// Whether a sentence goes on from earlier moves.
pub(super) fn is_sequel(sentence: &str) -> bool {
    words(sentence).next().is_some_and(|first| is_one_of(first, SEQUELS))
}

/// Whether a sentence names a direction or, if `numbers` are moves, a number that is no count.
pub(super) fn could_be_moves(sentence: &str, numbers: bool) -> bool {
    let is_remark = words(sentence).next().is_some_and(|first| is_one_of(first, REMARKS));
    let following = words(sentence).skip(1).chain([""]);
    let is_move = |(word, next): (&str, &str)| {
        let is_count = is_one_of(next, "move moves step steps puzzle");
        is_directions(word) || (numbers && word.starts_with(is_digit) && !is_count)
    };
    let has_arrow = sentence.contains(|c: char| !c.is_ascii() && arrow(c).is_some());
    !is_remark && (has_arrow || words(sentence).zip(following).any(is_move))
}

/// Whether a sentence takes back what came before it.
pub(super) fn retracts(sentence: &str) -> bool {
    sentence.starts_with("no,") || RETRACTIONS.iter().any(|phrase| sentence.contains(phrase))
}

/// Whether a sentence says plainly that the board has no solution, perhaps with the reason.
pub(super) fn claims_no_solution(sentence: &str) -> bool {
    let is_wrapping = |c: char| c.is_whitespace() || "[](){}\"'`*.!$".contains(c);
    let sentence = sentence.trim_matches(is_wrapping);
    let sentence = sentence.strip_prefix("\\text{").unwrap_or(sentence);
    let gives_reason =
        |clause: &str| words(clause).next().is_some_and(|it| is_one_of(it, "since because as due"));
    CLAIMS.iter().filter_map(|claim| sentence.split_once(claim)).any(|(before, after)| {
        let main_clause = before.rsplit_once(',').filter(|_| gives_reason(before));
        let before = main_clause.map_or(before, |(_, clause)| clause);
        let subject = words(before).rfind(|word| !is_one_of(word, "is s has therefore thus"));
        let mut rest = words(after).filter(|word| !is_one_of(word, "exists possible found"));
        subject.is_none_or(|subject| is_one_of(subject, CLAIM_SUBJECTS))
            && rest.next().is_none_or(gives_reason)
            && !has_any(before, DOUBTS)
            && !after.contains('?')
    })
}
