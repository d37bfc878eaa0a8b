//! Counting, scrambling, auditing and exporting, against the naive search.

pub mod common;

use std::collections::{HashMap, HashSet};

use common::{board, oracle};
use tilebase::{Auditor, Board, Heuristic, Solver, Tablebase};

fn eight_puzzle() -> Tablebase {
    Solver::in_memory().goal(&board("123456780"))
}

#[test]
fn the_eight_puzzle_has_its_published_solutions_and_mean() {
    let (tablebase, stats) = (eight_puzzle(), eight_puzzle().stats().unwrap());
    assert_eq!(tablebase.total_solutions().unwrap(), 500_880);
    assert_eq!(stats.hardest(), [board("647850321"), board("867254301")]);
    assert!(stats.hardest().iter().all(|board| tablebase.count_solutions(board).unwrap() == 40));
    assert_eq!((format!("{:.2}", stats.mean()), stats.median()), ("21.97".into(), 22));
}

#[test]
fn the_total_of_solutions_equals_listing_them() {
    let goal = oracle::odd_goal(4, 2, 3);
    let known = oracle::distances(&goal);
    let listed: usize =
        known.keys().map(|board| oracle::solutions(&known, board, "UDLR").len()).sum();
    assert_eq!(Solver::in_memory().goal(&goal).total_solutions().unwrap(), listed as u64 - 1);
}

#[test]
fn scrambles_can_exhaust_a_range_but_not_exceed_it() {
    let goal = oracle::odd_goal(2, 4, 2);
    let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances(&goal));
    for distances in [Some(0..=0), Some(7..=7), Some(10..=13), Some(30..=999), None] {
        let wanted = distances.clone().unwrap_or(1..=999);
        let expected: HashSet<Board> =
            known.keys().copied().filter(|board| wanted.contains(&known[board])).collect();
        let count = expected.len() as u64;
        let drawn: HashSet<Board> =
            tablebase.scramble(count, distances.clone(), 9).unwrap().collect();
        assert!(drawn == expected, "{distances:?}");
        let message = tablebase.scramble(count + 1, distances, 9).err().unwrap().to_string();
        assert!(message.contains(&format!("only {count} board")), "{message}");
    }
}

#[test]
fn each_board_is_equally_likely_in_each_place() {
    let (tablebase, mut draws) = (Solver::in_memory().goal(&board("1 2 3/4 5 0")), HashMap::new());
    for seed in 0..7000 {
        for drawn in tablebase.scramble(2, Some(3..=5), seed).unwrap().enumerate() {
            *draws.entry(drawn).or_insert(0.0) += 1.0;
        }
    }
    // 5, 6 and 7 boards lie at these distances. With 34 degrees of freedom, 99.9% of fair
    // draws have a chi-squared below 65.
    assert_eq!(draws.len(), 2 * 18);
    let expected: f64 = 7000.0 / 18.0;
    let chi_squared: f64 = draws.values().map(|count| (count - expected).powi(2) / expected).sum();
    assert!(chi_squared < 65.0, "{chi_squared}");
}

#[test]
fn the_textbook_heuristics_pass_and_grow_stronger() {
    let goal = oracle::odd_goal(3, 3, 5);
    let tablebase = Solver::in_memory().goal(&goal);
    let heuristics = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
    let audits = heuristics.map(|heuristic| tablebase.audit(heuristic.for_goal(&goal)).unwrap());
    assert!(audits.iter().all(|audit| audit.passed() && audit.boards == 181_440));
    assert!(audits.is_sorted_by(|weaker, stronger| weaker.mean_ratio() < stronger.mean_ratio()));

    // Tiles 1 and 3 are two cells from home, and two of the three must leave the row.
    let estimates =
        heuristics.map(|heuristic| heuristic.for_goal(&board("123456780"))(&board("321456780")));
    assert_eq!(estimates, [2.0, 4.0, 8.0]);
}

#[test]
fn an_audit_counts_what_the_naive_search_counts() {
    let goal = board("1 2 3/4 5 0");
    let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances(&goal));
    let guess = |board: &Board| f64::from(board.cells()[0] * 2 + board.cells()[4]) / 1.5;
    let too_high: Vec<&Board> =
        known.keys().filter(|board| guess(board) > f64::from(known[board])).collect();
    let pairs = known
        .keys()
        .flat_map(|board| ['D', 'R'].map(|step| Some((*board, oracle::slide(board, step)?))));
    let jumps =
        pairs.flatten().filter(|(one, other)| (guess(one) - guess(other)).abs() > 1.0).count();

    let mut auditor = Auditor::default();
    for board in known.keys().chain(known.keys()) {
        auditor.add(tablebase.estimated(board, guess(board)).unwrap().unwrap()).unwrap();
    }
    assert!(auditor.add(tablebase.estimated(&goal, 99.0).unwrap().unwrap()).is_err());
    for audit in [tablebase.audit(guess).unwrap(), auditor.finish()] {
        assert_eq!(
            (audit.boards, audit.overestimates, audit.inconsistencies),
            (360, too_high.len() as u64, jumps as u64)
        );
        assert_eq!(
            audit.counterexample.map(|wrong| wrong.distance),
            too_high.iter().map(|board| known[board]).min()
        );
    }
    assert!(tablebase.audit(|_| f64::NAN).is_err());
}

#[test]
fn pages_list_every_board_once_with_its_hints() {
    let goal = oracle::odd_goal(4, 2, 6);
    let mut known = oracle::distances(&goal);
    let pages = Solver::in_memory().goal(&goal).pages(None).unwrap();
    let entries: Vec<_> = pages.flat_map(|page| page.read().unwrap()).collect();
    assert!(
        entries
            .iter()
            .all(|entry| entry.hints.to_string() == oracle::hints(&known, &entry.board, "UDLR"))
    );
    assert!(entries.iter().all(|entry| known.remove(&entry.board) == Some(entry.distance)));
    assert!(known.is_empty());
}
