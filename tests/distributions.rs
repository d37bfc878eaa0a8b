//! `stats`, `audit` and `scramble` as a user runs them: each format against the naive search.

use std::fs;

use crate::common::program::Program;
use crate::common::{board, oracle};
use serde_json::{Value, json};
use tilebase::Board;

const GOAL: &str = "1 2 3/4 5 0";
const OTHER_GOAL: &str = "1 0 2/3 4 5";
const HEURISTICS: &str = "--heuristic misplaced --heuristic manhattan --heuristic linear-conflict";

/// How many of the naive search's boards that are `wanted` lie at each distance.
fn naive_counts(goal: &str, wanted: impl Fn(&Board) -> bool) -> Vec<u64> {
    let known = oracle::distances(&board(goal));
    oracle::counts(known.into_iter().filter(|one| wanted(&one.0)).map(|one| one.1))
}

/// All the words of a picture, which must be well formed.
fn words_in(svg: &str) -> String {
    let picture = roxmltree::Document::parse(svg).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    let texts = picture.descendants().filter(|node| node.has_tag_name("text"));
    Vec::from_iter(texts.filter_map(|node| node.text())).join("\n")
}

#[test]
fn goals_and_blanks_have_the_naive_counts_in_every_format() {
    let program = Program::default();
    let run =
        |rest: &str| program.run(&format!("stats --goal '{GOAL}' --goal '{OTHER_GOAL}' {rest}"));
    let (mut whole, mut split) =
        ("distance,states,goal\n".to_owned(), "distance,states,blank,goal\n".to_owned());
    let (text, picture) = (run("--by blank"), words_in(run("--by blank -f svg").exits(0)));
    let rows = run("--by blank -f json").json(0);
    assert_eq!(rows.len(), 2);
    for (goal, row) in [GOAL, OTHER_GOAL].into_iter().zip(rows) {
        let counts = naive_counts(goal, |_| true);
        assert_eq!(row["counts"], json!(counts));
        whole.extend((0..).zip(counts).map(|(at, boards)| format!("{at},{boards},{goal}\n")));
        for cell in 0..6 {
            let counts = naive_counts(goal, |board| board.blank() == cell);
            let moves: u64 = (0..).zip(&counts).map(|(at, boards)| at * boards).sum();
            let (mean, max) = (moves as f64 / 60.0, counts.len() - 1);
            let found = &row["by_blank"][cell];
            assert_eq!((&found["counts"], &found["max"]), (&json!(counts), &json!(max)));
            assert!((found["mean"].as_f64().unwrap() - mean).abs() < 1e-9);
            assert!(text.exits(0).contains(&format!("{mean:.2} ({max})")));
            assert!(picture.contains(&format!("{mean:.2}\nmax {max}")));
            let rows =
                (0..).zip(counts).map(|(at, boards)| format!("{at},{boards},{cell},{goal}\n"));
            split.extend(rows);
        }
    }
    assert_eq!(run("-f csv").exits(0), whole);
    assert_eq!(run("-f csv --by blank").exits(0), split);
}

#[test]
fn a_file_is_counted_with_what_it_leaves_out() {
    let program = Program::default();
    let input = "1 2 3/4 0 5\n2 1 3/4 5 0\n1 2 3/4 4 0\n1 2/3 0\n1 2 3/0 4 5\n1 2 3/4 0 5\n";
    let run = program.pipe(input, "stats - -f json");
    run.says(2, "line 3: ");
    run.says(2, "line 4: the board is 2x2, but those before it are 2x3");
    let fields = ["size", "counts", "hardest", "unsolvable", "left_out"];
    let expected = json!(["2x3", [0, 2, 1], [[[1, 2, 3], [0, 4, 5]]], 1, 2]);
    assert_eq!(json!(fields.map(|name| run.json(2)[0][name].clone())), expected);
    assert!(program.pipe(input, "stats -").exits(2).contains("Left out  2 records"));
    let picture = words_in(program.pipe(input, "stats - -f svg").exits(2));
    assert!(picture.contains("1 unsolvable; 2 left out"), "{picture}");

    let own_goals = "board,goal\n1 2/3 0,1 2/0 3\n1 2/3 0,1 2/3 0\n";
    let row = &program.pipe(own_goals, "stats - -f json").json(0)[0];
    assert_eq!((&row["counts"], &row["goal"]), (&json!([1, 1]), &Value::Null));
}

#[test]
fn unsolvable_draws_are_no_failure_and_have_no_distribution() {
    let program = Program::default();
    let drawn = program.run("scramble --unsolvable --count 20 -f csv");
    let row = &program.pipe(drawn.exits(0), "stats - -f json").json(1)[0];
    assert_eq!(
        [&row["unsolvable"], &row["states"], &row["mean"]],
        [&json!(20), &json!(0), &Value::Null]
    );
    for format in ["text", "csv", "svg"] {
        program.pipe(&drawn.out, &format!("stats - -f {format}")).says(1, "--goal spiral");
    }
}

#[test]
fn a_sample_gives_its_seed_and_its_error_or_nothing() {
    let program = Program::default();
    let first = program.run("stats --sample 300 -f json").json(0);
    let again = program.run(&format!("stats --sample 300 -f json --seed {}", first[0]["seed"]));
    assert_eq!(again.json(0), first);
    let counts: Vec<usize> = serde_json::from_value(first[0]["counts"].clone()).unwrap();
    let each =
        Vec::from_iter((0u8..).zip(counts).flat_map(|(at, boards)| vec![f64::from(at); boards]));
    let mean = each.iter().sum::<f64>() / 300.0;
    let variance = each.iter().map(|distance| (distance - mean).powi(2)).sum::<f64>() / 299.0;
    assert!((first[0]["mean_error"].as_f64().unwrap() - (variance / 300.0).sqrt()).abs() < 1e-9);

    let hopeless = program.run("stats --size 6x6 --sample 3 --timeout 0");
    hopeless.says(3, "--timeout");
    assert_eq!(hopeless.out, "");
}

#[test]
fn a_ladder_rises_and_says_where_boards_run_out() {
    let known = oracle::distances(&board(GOAL));
    let run = Program::default().run("scramble --size 2x3 --distance 21..30,9,1 --each --count 3");
    let distances = run.exits(0).lines().map(|line| known[&board(line)]);
    assert_eq!(Vec::from_iter(distances), [1, 1, 9, 9, 9, 21]);
    run.says(0, "2 at distance 1, 1 at distance 21");
    run.says(0, "no board lies at distance 22 or beyond");
}

#[test]
fn an_audit_says_what_it_left_out() {
    let program = Program::default();
    let input = "board,estimate\n123456780,0\n123456708,2\n213456780,4\n123456078,many\n";
    let run = program.pipe(input, "audit --format json");
    run.says(2, "line 5: the estimate \"many\" is not a number");
    run.says(2, "skipped 1 unsolvable board");
    let goal = json!({"board": [[1, 2, 3], [4, 5, 6], [7, 8, 0]], "estimate": 0, "distance": 0});
    let wrong = json!({"board": [[1, 2, 3], [4, 5, 6], [7, 0, 8]], "estimate": 2, "distance": 1});
    let expected = json!({"boards": 2, "overestimates": 1, "counterexample": wrong,
        "inconsistencies": 1, "inconsistent_pair": [goal, wrong], "mean_ratio": 2.0,
        "heuristic": null, "left_out": 2, "pairs": 1, "mean_error": 0.5, "by_distance": [
            {"distance": 0, "boards": 1, "min": 0, "mean": 0.0, "max": 0, "mean_error": 0.0},
            {"distance": 1, "boards": 1, "min": 2, "mean": 2.0, "max": 2, "mean_error": 1.0}]});
    assert_eq!(run.json(2), [expected]);

    let run = program.pipe("board,estimate\n123456780,0\n123456708,x\n", "audit");
    assert!(run.exits(2).contains("untested; 1 row left out"));
    let run = program.pipe("board,estimate\n723164805,999\n", "audit --quiet");
    run.says(2, "nothing was audited");
    run.says(2, "give --goal");
}

#[test]
fn fields_are_chosen_by_name_and_a_decimal_comma_is_read() {
    let (program, input) = (Program::default(), "board;other;h\n123456780;123456708;1,5\n");
    let row =
        &program.pipe(input, "stats - --field board=other --goal blank-last -f json").json(0)[0];
    assert_eq!(row["counts"], json!([0, 1]));
    let row = &program.pipe(input, "audit --field estimate=h --goal blank-last -f json").json(1)[0];
    assert_eq!(row["counterexample"]["estimate"], 1.5);
}

#[test]
fn a_diagnosis_fits_every_row() {
    let is_blamed = |estimate: u32| {
        let input = format!("board,estimate\n123450786,2\n867254301,{estimate}\n");
        Program::default().pipe(&input, "audit").exits(1).contains("as a tile")
    };
    assert_eq!([22, 42].map(is_blamed), [true, false]);
}

#[test]
fn heuristics_are_compared_in_rows_that_name_them() {
    let run = Program::default()
        .run("audit --size 2x2 --heuristic misplaced --heuristic manhattan -f csv");
    let rows = Vec::from_iter(run.exits(0).lines());
    // The farthest board has each of its three tiles in the opposite corner.
    let expected = [
        "distance,boards,min,mean,max,heuristic",
        "6,1,3,3.0,3,misplaced",
        "6,1,6,6.0,6,manhattan",
    ];
    assert_eq!([rows[0], rows[7], rows[14]], expected);
}

#[test]
fn text_fits_80_columns_and_pictures_take_any_number() {
    let program = Program::default();
    let extremes = "board,estimate\n123456708,1e308\n123450786,1e308\n123456078,-1e308\n";
    fs::write(program.path("extremes.csv"), extremes).unwrap();
    for arguments in [
        format!("stats --size 2x5 --by blank {}", "--goal spiral ".repeat(9)),
        "stats --sample 1".into(),
        format!("audit --size 2x4 {HEURISTICS} {HEURISTICS}"),
        "audit extremes.csv".into(),
    ] {
        let text = program.run(&arguments).out;
        assert!(
            text.contains("Moves") && text.lines().all(|line| line.chars().count() <= 80),
            "{text}"
        );
        words_in(&program.run(&format!("{arguments} -f svg")).out);
    }
    assert_eq!(
        program.run("audit extremes.csv -f json").json(1)[0]["by_distance"][0]["mean"],
        1e308
    );
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text() {
    let (program, name) = (Program::default(), "<b>&\u{1b}[1m\u{ffff}.csv");
    fs::write(program.path(name), "board,estimate\n123456708,1\n").unwrap();
    for command in ["stats", "audit"] {
        let picture = words_in(program.run(&format!("{command} '{name}' -f svg")).exits(0));
        assert!(picture.contains("<b>&\\u{1b}[1m"), "{picture}");
    }
}

#[test]
fn the_manuals_pictures_are_current() {
    for (picture, arguments) in [
        (include_str!("../docs/goals.svg"), "stats --goal blank-last --goal spiral"),
        (include_str!("../docs/blanks.svg"), "stats --by blank"),
        (include_str!("../docs/heuristics.svg"), &format!("audit {HEURISTICS}")),
    ] {
        let drawn = Program::default().run(&format!("{arguments} --format svg"));
        assert!(drawn.exits(0) == picture, "run tilebase {arguments} --format svg");
    }
}
