//! What a search did: nodes, bounds, the textbook IDA*, and partitions of one's own.

use serde_json::json;
use tilebase::Metric;

use crate::common::program::Program;
use crate::common::ruled::Ruled;
use crate::common::{board, oracle, sample};

/// Board 12 of Korf (1985), whose table gives 45 moves and 546,344 nodes.
const KORF_12: &str = "'14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15' --goal blank-first";

#[test]
fn the_textbook_search_generates_korfs_count() {
    let estimate = format!(
        "estimate {KORF_12} --ida --order ULRD -f json --heuristic manhattan \
         --heuristic linear-conflict --heuristic patterns:1..5/6..10/11..15"
    );
    let rows = Program::default().run(&estimate).json(0);
    assert_eq!((&rows[0]["generated"], &rows[0]["iterations"]), (&json!(546_344), &json!(6)));
    assert!(rows.iter().all(|row| row["distance"] == 45));
    assert!(rows[1..].iter().all(|row| row["generated"].as_u64().unwrap() < 546_344));
}

#[test]
fn a_look_up_expands_no_node_and_a_search_some() {
    let nodes = |board| {
        Program::default().run(&format!("query {board} --nodes -f json")).json(0)[0]["nodes"]
            .as_u64()
    };
    assert_eq!(nodes("867254301"), Some(0));
    assert!(nodes(KORF_12) >= Some(45));
}

#[test]
fn a_search_that_gives_up_keeps_both_bounds_and_its_best_solution() {
    let program = Program::default();
    let start = program.run("scramble --size 6x6 --seed 1").out;
    let row = &program.pipe(&start, "query --timeout 0.05 --nodes -f json").json(3)[0];
    let moves = row["approximate_moves"].as_str().unwrap();
    assert_eq!(oracle::replay(&board(&start), moves), Some(board(&row["goal"].to_string())));
    assert_eq!(row["upper_bound"], moves.len());
    assert!(row["lower_bound"].as_u64() < row["upper_bound"].as_u64());
    assert!(row["distance"].is_null() && row["moves"].is_null() && row["nodes"].as_u64() > Some(0));

    let row = &program.pipe(&start, "estimate --ida --timeout 0.05 -f json").json(3)[0];
    assert!(row["generated"].as_u64() > Some(0));
    assert!(row["lower_bound"].as_u64() >= row["estimate"].as_u64());
}

#[test]
fn a_partition_is_admissible_and_larger_groups_are_stronger() {
    let program = Program::default();
    let audit =
        |groups| program.run(&format!("audit --heuristic patterns:{groups} -f json")).json(0);
    let [halves, singles] = ["1..4/5..8", "1/2/3/4/5/6/7/8"].map(|groups| audit(groups).remove(0));
    assert_eq!((&halves["overestimates"], &halves["boards"]), (&json!(0), &json!(181_440)));
    assert!(halves["mean_ratio"].as_f64() > singles["mean_ratio"].as_f64());

    // Counting the other tiles' moves too can only give more.
    let goal = board("123456780");
    let naive = Ruled::new(&goal, Metric::Single, &[0, 1, 2, 3], &[]);
    let boards = sample(oracle::distances_within(&goal, 14).keys(), 50);
    let lines = String::from_iter(boards.iter().map(|board| format!("{board}\n")));
    let rows = program.pipe(&lines, "estimate --heuristic patterns:1..3 -f json").json(0);
    for (board, row) in boards.iter().zip(rows) {
        assert!(row["estimate"].as_u64() <= naive.distance(board).map(u64::from));
    }
}

#[test]
fn a_bad_partition_is_refused_before_any_work() {
    for (groups, cause) in [("1..5/5..8", "5"), ("1,16", "16"), ("1..14", "B")] {
        let run =
            Program::default().run(&format!("estimate {KORF_12} --heuristic patterns:{groups}"));
        assert!(run.status >= 2 && run.err.contains(cause), "{run:?}");
        assert!(!run.err.contains("building"), "{run:?}");
    }
}

#[test]
fn only_the_standard_5x5_puzzle_has_deep_tables() {
    let program = Program::default();
    program.run("gen --deep --size 4x4").says(2, "only the size 5x5 has deep tables");
    program.run("gen --deep --size 5x5 --only first-row").says(2, "deep tables");
    assert!(program.list("tables").is_empty());
}
