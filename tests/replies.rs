//! Finding the answer in a reply: what a person would take for it, and never anything else.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use tilebase::{Board, Notation, Tablebase, Verdict, render};

use crate::common::{board, in_memory, oracle};

/// Its one optimal solution is `URRD`, which slides the tiles 7, 4, 5 and 6.
const START: &str = "123745086";

#[test]
fn each_reply_has_its_verdict() {
    let tablebase = in_memory("3x3");
    let fault = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let start = board(case["board"].as_str().unwrap_or(START));
        let grade =
            tablebase.check(&start, case["reply"].as_str().unwrap(), Notation::Blank).unwrap();
        let (read, reason) = (grade.read(), render::why_graded(&grade));
        (grade.verdict.name() != case["verdict"]).then(|| format!("{line}\n  {read:?}: {reason}\n"))
    };
    let faults: String = include_str!("data/replies.jsonl").lines().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_grade_shows_what_was_read_and_in_which_notation() {
    use Notation::*;
    let (tablebase, start) = (in_memory("3x3"), board(START));
    for (reply, asked, read, notation, verdict) in [
        ("Answer: up, right", Some(Blank), "UR", Blank, Verdict::Incomplete),
        ("DLLU", Some(Blank), "DLLU", Blank, Verdict::Illegal),
        ("DLLU", None, "DLLU", Tile, Verdict::Optimal),
        ("DLL", None, "DLL", Blank, Verdict::Illegal),
        ("d l l u", Some(SlidySim), "DL2U", SlidySim, Verdict::Optimal),
        ("blank up, right, right, down", Some(Tile), "URRD", Blank, Verdict::Optimal),
        ("7 down, 4 left", Some(Blank), "7 4", Number, Verdict::Incomplete),
        ("123045786 123456780", Some(Tile), "U?", Blank, Verdict::Illegal),
    ] {
        let grade = tablebase.check(&start, reply, asked).unwrap();
        let got = (grade.read().unwrap(), grade.notation(), grade.verdict);
        assert_eq!(got, (read.into(), Some(notation), verdict), "{reply}");
    }
}

#[test]
fn a_reply_of_many_marks_is_graded_and_one_past_the_limit_is_not() {
    let (tablebase, start) = (in_memory("3x3"), board(START));
    for part in
        ["the answer is ", "moves: 1\n", "<answer>", "\\boxed{", "```\n1\n", "U (", "a:\n1\n"]
    {
        let grade = tablebase.check(&start, &part.repeat(20_000), Notation::Blank).unwrap();
        assert!(!grade.solved(), "{part}");
    }
    let endless = tablebase.check(&start, &"R ".repeat(9 << 20), Notation::Blank).unwrap();
    assert!(endless.unreadable.unwrap().to_string().contains("16 MiB"));
}

/// Legal moves from [`START`], half of them a solution.
fn legal_moves() -> impl Strategy<Value = String> {
    (prop::collection::vec(select(&['U', 'D', 'L', 'R'][..]), 2..8), any::<bool>()).prop_map(
        |(letters, solves)| {
            let (mut at, mut moves) = (board(START), String::new());
            for letter in ['U', 'R'].into_iter().chain(letters) {
                if let Some(next) = oracle::slide(&at, letter) {
                    at = next;
                    moves.push(letter);
                }
            }
            let back = moves.chars().rev().map(|it| b"DURL"["UDLR".find(it).unwrap()] as char);
            if solves { moves.chars().chain(back).chain("URRD".chars()).collect() } else { moves }
        },
    )
}

fn spelled(moves: &str, style: usize) -> String {
    let boards: Vec<Board> = (0..=moves.len())
        .map(|made| oracle::replay(&board(START), &moves[..made]).unwrap())
        .collect();
    let each = moves.chars().enumerate().map(|(at, letter)| {
        let word = ["Up", "Down", "Left", "Right"]["UDLR".find(letter).unwrap()];
        let tile = boards[at].cells()[boards[at + 1].blank()];
        match style {
            0 | 1 => letter.to_string(),
            2 | 3 => word.to_string(),
            4 => format!("{}. {word} (swap with {tile})", at + 1),
            5 => format!("Step {}: move {word}", at + 1),
            6 => format!("- {word}"),
            7 => tile.to_string(),
            _ => boards[at + 1].to_string(),
        }
    });
    Vec::from_iter(each).join(["", " ", ", ", " -> ", "\n", "\n", "\n", " ", "\n"][style])
}

const BEFORE: &[&str] = &[
    "",
    "<think>Maybe LL. The answer: DD</think>\n",
    "The blank starts at the bottom left.\n\n",
    "Nodes expanded: 12\n",
    "Solution: LL\nNo, that is illegal.\n\n",
    "The board is\n1 2 3\n7 4 5\n0 8 6\n\nIt takes some thought.\n\n",
];
const MARKS: &[&str] = &[
    "<answer>@</answer>",
    "Final answer:\n@",
    "**Answer:** @",
    "Solution:\n@",
    "The moves are as follows:\n\n@",
    "[Moves]:\n@",
    "```\n@\n```",
    "@",
];
const AFTER: &[&str] = &[
    "",
    "\nNo. of moves: 8",
    "\nMoves: 5\nTime: 0.01 s",
    "\n\nThis solves the puzzle in 4 moves.",
    "\n\nThe board is then\n1 2 3\n4 5 6\n7 8 0",
    "\n\nI hope that this is right.",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(30),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_wrapped_answer_is_read_as_the_bare_one_or_not_at_all(
        moves in legal_moves(),
        style in 0..9usize,
        before in select(BEFORE),
        mark in select(MARKS),
        after in select(AFTER),
    ) {
        static TABLEBASE: std::sync::LazyLock<Tablebase> = std::sync::LazyLock::new(|| in_memory("3x3"));
        let reply = format!("{before}{}{after}", mark.replace('@', &spelled(&moves, style)));
        let [bare, wrapped] =
            [&moves, &reply].map(|text| TABLEBASE.check(&board(START), text, Notation::Blank).unwrap());
        if mark != "@" || wrapped.verdict != Verdict::Unreadable {
            prop_assert_eq!((wrapped.verdict, wrapped.played), (bare.verdict, bare.played), "{}", reply);
        }
    }

    #[test]
    fn no_text_is_a_panic(parts in prop::collection::vec(select(&[
        "U", "left", " ", "\n", "\n\n", "7", "1.", "(", ")", "[", "]", "'", "\"", ":", ". ", "é", "→", "v", "answer",
        "moves", " is ", "```", "<answer>", "</answer>", "\\boxed{", "}", "#", "//", "-", "123745086", "step ", "4294967295",
    ][..]), 0..14)) {
        let tablebase = in_memory("3x3");
        if let Ok(after) = tablebase.apply(&board(START), &parts.concat(), Notation::Blank) {
            prop_assert!(after.can_reach(&board(START)));
        }
    }
}
