//! Grading answers, against the naive search.

pub mod common;

use common::{board, oracle};
use tilebase::{Notation, Solver, Tablebase, Verdict};

fn eight_puzzle() -> Tablebase {
    Solver::in_memory().goal(&board("123456780"))
}

#[test]
fn answers_are_graded() {
    use Verdict::*;
    let tablebase = eight_puzzle();
    for (start, answer, verdict, length, first_mistake, remaining) in [
        ("123456078", "RR", Optimal, Some(2), None, Some(0)),
        ("123456078", "→ →", Optimal, Some(2), None, Some(0)),
        ("123456078", "7, 8", Optimal, Some(2), None, Some(0)),
        ("123456078", "up down right right", Suboptimal, Some(4), Some(1), Some(0)),
        ("123456078", "R2 U D", Suboptimal, Some(4), Some(3), Some(0)),
        ("123456078", "R", Incomplete, Some(1), None, Some(1)),
        ("123456078", "RUU", Incomplete, Some(3), Some(2), Some(3)),
        ("123456078", "unsolvable", Incomplete, Some(0), None, Some(2)),
        ("123456078", "RRR", Illegal, Some(3), Some(3), Some(0)),
        ("123456078", "UL", Illegal, Some(2), Some(1), Some(3)),
        ("123456078", "7 3", Illegal, Some(2), Some(2), Some(1)),
        ("123456078", "slide the seven", Unreadable, None, None, None),
        ("123456780", "", Optimal, Some(0), None, Some(0)),
        ("123456780", "unsolvable", Incomplete, Some(0), None, Some(0)),
        ("213456780", "", Optimal, Some(0), None, None),
        ("213456780", "UL", Unsolvable, Some(2), None, None),
    ] {
        let grade = tablebase.check(&board(start), answer, Notation::Blank).unwrap();
        let mistake = grade.first_mistake.map(|mistake| mistake.number);
        let got = (grade.verdict, grade.length, mistake, grade.remaining);
        assert_eq!(got, (verdict, length, first_mistake, remaining), "{start}: {answer}");
    }
    let mirrored = tablebase.check(&board("123456078"), "LL", Notation::Blank).unwrap();
    assert_eq!(mirrored.fitting_notation, Some(Notation::Tile));
}

#[test]
fn the_first_mistake_is_the_first_move_that_the_naive_search_would_not_make() {
    let (tablebase, known) = (eight_puzzle(), oracle::distances(&board("123456780")));
    let start = board("867254301");
    let best = oracle::solutions(&known, &start, "RLDU").remove(0);
    for good in 0..=best.len() {
        let at = oracle::replay(&start, &best[..good]).unwrap();
        for wrong in
            "UDLR".chars().filter(|&step| !oracle::hints(&known, &at, "UDLR").contains(step))
        {
            let answer = format!("{}{wrong}{}", &best[..good], &best[good..]);
            let mistake =
                tablebase.check(&start, &answer, Notation::Blank).unwrap().first_mistake.unwrap();
            assert_eq!((mistake.number, mistake.board), (good + 1, at), "{answer}");
        }
    }
}
