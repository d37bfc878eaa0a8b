//! Answers as people and programs write them.

use super::*;

#[test]
fn every_spelling_of_a_solution_means_the_same() {
    let want = Attempt::Steps([Move::Left, Move::Left, Move::Up].map(Step::Blank).into());
    for text in [
        "LLU",
        "l, l, u.",
        "L2 U",
        "['Left', 'Left', 'Up']",
        "left -> left -> up",
        "←←↑",
        "⬅️ ⬅️ ⬆️",
        "ＬＬＵ",
        "1. Left 2. Left 3. Up",
        "1) L\n2) L\n3) U\n",
        "1. **Left**.\n2. **Left**.\n3. **Up**.",
        "**LLU**",
        "left then left, then up",
        "[Action.LEFT, Action.LEFT, Action.UP]",
        "MOVE_LEFT MOVE_LEFT MOVE_UP",
    ] {
        assert_eq!(read_attempt(text, Notation::Blank, None), Ok(want.clone()), "{text}");
    }
    assert_eq!(read_attempt("R2D", Notation::SlidySim, None), Ok(want));
}

#[test]
fn tiles_and_claims_need_no_notation() {
    let read = |text| read_attempt(text, Notation::Tile, None).unwrap();
    assert_eq!(read("[12, 4]"), Attempt::Steps([12, 4].map(Step::Tile).into()));
    assert_eq!(read("1) 12 2) 4"), read("12 4"));
    assert_eq!(read("[]"), Attempt::Steps(Vec::new()));
    assert_eq!(read("No solution."), Attempt::Unsolvable);
}

#[test]
fn what_could_be_read_two_ways_is_not_moves() {
    for text in [
        "go left, then up",
        "1. L 3. U",
        "2. L 3. U",
        "1) 5 3) 6",
        "1. 5 2.",
        "1.5 2.6",
        "left then",
        "move_rd",
        "[123405786, 123450786]",
        "5 100",
        "(0, 1), (1, 1)",
        "2L",
        "L U'",
        "L ↑",
        "L0",
        "4, -5",
        "L99999999999999999999",
    ] {
        assert!(read_attempt(text, Notation::Blank, None).is_err(), "{text}");
    }
}

#[test]
fn each_notation_reads_back_what_it_writes() {
    let (start, moves): (_, Moves) = ("0 4 1/3 5 2".parse().unwrap(), "RRDL".parse().unwrap());
    for (notation, want) in
        [(Notation::Blank, "RRDL"), (Notation::Tile, "LLUR"), (Notation::SlidySim, "L2UR")]
    {
        let mut text = String::new();
        notation.write(&start, &moves, &mut text);
        assert_eq!(text, want);
        let steps = moves.iter().copied().map(Step::Blank).collect();
        assert_eq!(read_attempt(&text, notation, None), Ok(Attempt::Steps(steps)));
    }
}

#[test]
fn a_wrapped_answer_is_taken_out() {
    let want = read_attempt("RD", Notation::Blank, None);
    for text in [
        "U looks good at first. Final answer: RD",
        "<answer>U</answer> No: <ANSWER>\nright, down\n</ANSWER> Done.",
        "<answer>Moves: R D</answer>",
        "Moves: U. Then \\boxed{U}, or better $\\boxed{\\text{RD}}$.",
        "<answer>\\boxed{RD}</answer>",
        "Solution: UU\n**Answer:** `RD`",
        "**Answer**: RD.",
        "{\"answer\": \"RD\"}",
        "Path to goal: ['Right', 'Down']",
        "Moves:\n1: R\n2: D",
        "Answer:\n```python\n[\"R\", \"D\"]\n```",
        "```R\nD\n```",
        "2\r\nRIGHT\r\nDOWN\r\n",
        "Minimum number of moves = 2\nRD",
        "Number of moves: 2\nRD",
        "Path: RD\nMoves: 2",
        "Answer: RD\n\nShortest path: 2\n",
        "path_to_goal: ['Right', 'Down']\ncost_of_path: 2\nnodes_expanded = 12",
    ] {
        assert_eq!(read_attempt(text, Notation::Blank, None), want, "{text}");
    }
}

#[test]
fn a_count_is_no_tile() {
    let read = |text| read_attempt(text, Notation::Blank, None);
    assert_eq!(read("2\n5 6"), read("5 6"));
    assert_eq!(read("2\n5\n6"), read("2 5 6"));
    assert_eq!(read("Solution: U\nMoves: 8"), read("U"));
    assert_eq!(read("Moves: U\nFinal answer: 8"), read("8"));
    assert_eq!(read("Moves: 8"), read("8"));
    for text in ["3\nRD", "R\nD: 2", "Number of moves: 2", "path_cost: 2"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn only_a_plain_sentence_claims_that_there_is_no_solution() {
    for text in ["This 8-puzzle is unsolvable.", "Parity differs. Answer: it is not solvable"] {
        assert_eq!(read_attempt(text, Notation::Blank, None), Ok(Attempt::Unsolvable), "{text}");
    }
    for text in [
        "I wonder whether it is unsolvable.",
        "I don't think it is unsolvable",
        "Try RD. Otherwise it is unsolvable.",
        "Answer: RD, I think",
        "Let me see. Answer:",
        "<answer>RD",
    ] {
        assert!(read_attempt(text, Notation::Blank, None).is_err(), "{text}");
    }
}
