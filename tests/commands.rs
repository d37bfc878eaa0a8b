//! The command line's formats, exit statuses and refusals.

use std::fs;

use crate::common::program::Program;
use crate::common::{blank_last, board, oracle};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::RowAccessor;
use serde_json::json;

/// A board two moves from the goal, an unsolvable one, a bad one, and the goal.
const MIXED: &str = "123456078\n213456780\n123456788\n123456780\n";

#[test]
fn each_line_format_has_one_result_for_each_board() {
    let program = Program::default();
    let start = "[1, 2, 3, 4, 5, 6, 0, 7, 8]";
    let middle = "[1, 2, 3, 4, 5, 6, 7, 0, 8]";
    let goal = "[1, 2, 3, 4, 5, 6, 7, 8, 0]";
    for (options, expected) in [
        ("distance", "2\n-1\nerror\n0\n"),
        ("moves", "RR\nunsolvable\nerror\n\n"),
        ("moves --notation tile", "LL\nunsolvable\nerror\n\n"),
        ("moves --notation slidysim", "L2\nunsolvable\nerror\n\n"),
        ("moves --notation number", "7 8\nunsolvable\nerror\n\n"),
        ("moves --all", "RR\n\nunsolvable\n\nerror\n\n\n"),
        ("boards", &format!("{start}\n{middle}\n{goal}\n\nunsolvable\n\nerror\n\n{goal}\n")),
    ] {
        let run = program.pipe(MIXED, &format!("query --format {options}"));
        run.says(2, "line 3: tile 8 is repeated");
        assert_eq!(run.out, expected, "{options}");
    }
}

#[test]
fn json_and_csv_have_their_promised_fields() {
    let program = Program::default();
    let rows = program.pipe(MIXED, "query --format json --hints --count-solutions").json(2);
    let goal = json!([[1, 2, 3], [4, 5, 6], [7, 8, 0]]);
    assert_eq!(
        rows[..2],
        [
            json!({"board": [[1, 2, 3], [4, 5, 6], [0, 7, 8]], "goal": goal, "solvable": true, "distance": 2,
                "moves": "RR", "notation": "blank", "solutions": 1, "hints": ["R"]}),
            json!({"board": [[2, 1, 3], [4, 5, 6], [7, 8, 0]], "goal": goal, "solvable": false, "distance": null,
                "moves": null, "notation": "blank", "solutions": 0, "hints": []}),
        ]
    );
    assert_eq!(
        rows[2],
        json!({"line": 3, "error": "tile 8 is repeated, and the blank is missing; \
            for tiles that look the same, number each and give --alike"})
    );

    let run = program.pipe("0 3/2 1\n1 1/2 0\n", "query --format csv --hints");
    let expected = "board,goal,solvable,distance,moves,notation,hints,lower_bound,error,\
        upper_bound,approximate_moves\n\
        0 3/2 1,1 2/3 0,true,6,DRULDR,blank,D R,,,,\n\
        ,,,,,,,,\"line 2: tile 1 is repeated, and tile 3 is missing; \
        for tiles that look the same, number each and give --alike\",,\n";
    assert_eq!(run.exits(2), expected);
}

#[test]
fn a_long_batch_keeps_its_order_on_any_number_of_threads() {
    let program = Program::default();
    let large = blank_last("4x4");
    let mut cases = Vec::from_iter(oracle::distances(&blank_last("2x4")));
    for (place, case) in oracle::distances_within(&large, 5).into_iter().enumerate() {
        cases.insert(place * 150, case);
    }
    let input: String = cases.iter().map(|(board, _)| format!("{board}\n")).collect();
    let expected: String = cases.iter().map(|(_, distance)| format!("{distance}\n")).collect();
    for threads in [1, 2, 9] {
        let run = program.pipe(&input, &format!("query --format distance --threads {threads}"));
        assert!(run.exits(0) == expected, "{threads} threads");
    }
}

#[test]
fn giving_up_is_a_result_with_a_bound_and_the_batch_goes_on() {
    let reversed: Vec<String> = (0..36).rev().map(|tile| tile.to_string()).collect();
    let input = format!("{}\n102345678\n", reversed.join(" "));
    let run = Program::default().pipe(&input, "query --goal blank-first --timeout 0 --format json");
    run.says(3, "--timeout");
    run.says(3, "--approximate");
    let rows = run.json(3);
    assert!(rows[0]["lower_bound"].as_u64() >= Some(206));
    assert!(rows[0]["board"][0][0] == 35 && rows[0]["line"] == 1);
    assert_eq!(rows[1]["moves"], "L");
}

#[test]
fn what_query_and_scramble_write_check_calls_optimal() {
    let program = Program::default();
    for options in
        ["csv --notation number", "json --notation slidysim", "csv --goal spiral --notation tile"]
    {
        let key = program.run(&format!("scramble --count 30 --seed 4 --format {options}"));
        program.pipe(key.exits(0), "check").says(0, "30 answers: 30 optimal");
    }
    let key = program.run("query 213456780 123456780 --format csv");
    program.pipe(key.exits(1), "check").says(0, "2 optimal");
    program.run("check 123456078 --moves LL").says(1, "--notation tile");
}

#[test]
fn an_approximate_solution_says_what_is_proved_in_every_format() {
    let program = Program::default();
    let far = program.run("scramble --size 6x6 --seed 1").out;
    let query = |input: &str, format| {
        program.pipe(input, &format!("query --approximate --effort 1 -f {format}"))
    };
    let rows = query(&format!("{far}123456078\n213456780\n"), "json").json(1);
    let moves = rows[0]["moves"].as_str().unwrap();
    assert!(oracle::replay(&board(&far), moves).unwrap().cells()[..35].is_sorted());
    assert!(rows[0]["lower_bound"].as_u64() < rows[0]["length"].as_u64());
    let claims = |row: &serde_json::Value| json!([row["distance"], row["length"], row["optimal"]]);
    let expected =
        [json!([null, moves.len(), false]), json!([2, 2, true]), json!([null, null, false])];
    assert_eq!(rows.iter().map(claims).collect::<Vec<_>>(), expected);
    for format in ["text", "svg"] {
        assert!(query(&far, format).exits(0).contains("may not be the shortest"));
        assert!(!query("123456078", format).exits(0).contains("may not"));
    }
    let expected = "board,goal,solvable,distance,moves,notation,lower_bound,error,length,optimal,\
        upper_bound,approximate_moves\n1 2/0 3,1 2/3 0,true,1,R,blank,1,,1,true,,\n";
    assert_eq!(query("1 2/0 3", "csv").exits(0), expected);
}

#[test]
fn a_class_is_summed_up_by_file_and_distance() {
    let program = Program::default();
    fs::write(program.path("b.csv"), "board,moves\n123456078,RLRR\n123456708,R\n213456780,\n")
        .unwrap();
    fs::write(program.path("a.csv"), "board,moves\n123456078,RR\n123456077,R\n123456078,D\n")
        .unwrap();
    let run = program.run("check b.csv a.csv --summary --format csv");
    run.says(2, "6 answers: 2 optimal, 1 suboptimal, 1 illegal, 1 missing, 1 error");
    let expected = "\
        file,distance,answers,optimal,suboptimal,incomplete,illegal,unsolvable,unreadable,solves,errors,missing,score\n\
        b.csv,1,1,1,0,0,0,0,0,0,0,0,1\n\
        b.csv,2,1,0,1,0,0,0,0,0,0,0,0\n\
        b.csv,,1,0,0,0,0,0,0,0,0,1,0\n\
        a.csv,2,2,1,0,0,1,0,0,0,0,0,0.5\n\
        a.csv,,1,0,0,0,0,0,0,0,1,0,0\n";
    assert_eq!(run.out, expected);
    let rows = program.run("check b.csv a.csv --format json").json(2);
    assert_eq!((&rows[0]["mistakes"], &rows[0]["file"]), (&json!([2]), &json!("b.csv")));
    assert_eq!(rows[4]["file"], "a.csv");
    assert!(program.run("check b.csv --format json").json(1)[0].get("file").is_none());
}

#[test]
fn the_text_of_a_grade_explains_the_first_mistake_and_the_illegal_move() {
    let run = Program::default().run("check 123456078 --moves RLUL");
    for line in [
        "To go     2 1 2 3",
        "Wasted    moves 2, 3",
        "move 2, L, leads away",
        "move 4 would take the blank off the left edge",
    ] {
        assert!(run.exits(1).contains(line), "{line}: {}", run.out);
    }
}

#[test]
fn impossible_requests_say_what_is_possible() {
    let program = Program::default();
    for (arguments, words) in [
        ("scramble --distance 32", "within 0 to 31"),
        ("scramble --distance 31 --count 3", "only 2 boards"),
        ("scramble --distance 9..3", "smaller distance comes first"),
        ("scramble --size 4x4 --distance 81", "within 0 to 80"),
        ("export --distance 40..50", "within 0 to 31"),
        ("export --size 4x4", "up to 12 cells"),
        ("audit --heuristic manhattan --size 2x7", "up to 12 cells"),
        ("stats --size 3x5", "up to 14 cells"),
        ("stats --size 2x7 --count-solutions", "up to 12 cells"),
        ("gen --size 6x6", "up to 25 cells"),
        ("gen --size 1x9", "at least 2 rows"),
        ("gen --size 11x11", "100 cells"),
        ("gen --size 3x4 --goal 123456780", "--size is 3x4"),
        ("gen --goal sprial", "blank-last, blank-first, spiral"),
        ("gen --threads 0", "1 to 1024"),
        ("query 123456780 --order UDLL", "R is missing"),
        ("query 123456780 --timeout NaN", "number of seconds"),
        ("query 123456780 --hints --format moves", "text, json, csv"),
        ("query 123456780 123456708 --format svg", "one board"),
        ("stats --count-solutions --format csv", "text, json"),
        ("query 123456780 --notation tile --format distance", "text, moves"),
        ("scramble --order RLDU", "json, csv"),
        ("query 123456780 --approximate --format distance", "text, moves"),
        ("query 123456780 --approximate --hints", "cannot be used with"),
        ("query 123456780 --approximate --effort 10", "1 to 9"),
        ("query 123456780 --effort 3", "--approximate"),
        ("check 123456780", "--moves"),
        ("solve 123456780", "tilebase query BOARD"),
        ("gen 4x4", "--size 4x4"),
        ("stats --by blank --size 2x7", "up to 12 cells"),
        ("stats --size 4x4", "--sample"),
        ("stats --seed 1", "--sample"),
        ("stats --sample 0", "at least 1"),
        ("stats - --sample 9", "cannot be used with"),
        ("stats - --goal spiral --goal blank-last", "one --goal"),
        ("stats --goal 123456780 --goal '1 2/3 0'", "one size"),
        ("stats --field board=b", "FILE"),
        ("audit --field board=b --heuristic manhattan", "cannot be used with"),
        ("stats 3x4", "--size 3x4"),
        ("scramble --each", "--distance"),
        ("scramble --distance 4,99", "no board lies at distance 99"),
        ("scramble --distance 4 --unsolvable", "cannot be used with"),
    ] {
        let run = program.run(arguments);
        run.says(2, words);
        assert_eq!(run.out, "", "{arguments}");
    }
}

#[test]
fn an_echoed_argument_stays_text() {
    let program = Program::default();
    for arguments in ["gen --size '\x1b[2J'", "gen '--\x1b[2J'", "'\x1b[2J'", "verify '\x1b[2J'"] {
        let run = program.run(arguments);
        assert!(run.err.contains("\\u{1b}[2J"), "{arguments:?}");
        assert!(!(run.out + &run.err).contains('\x1b'), "{arguments:?}");
    }
}

#[test]
fn output_appears_whole_or_not_at_all() {
    let program = Program::default();
    assert_eq!(program.pipe(MIXED, "query --format distance --output out.txt").exits(2), "");
    program.pipe(&format!("123456780\n{}", "[".repeat(99)), "query --output out.txt").exits(2);
    assert_eq!(fs::read_to_string(program.path("out.txt")).unwrap(), "2\n-1\nerror\n0\n");
    program.run("stats --output missing/out.txt").says(3, "out.txt: cannot write");
    #[cfg(unix)]
    assert_eq!(program.run("query 123456708 --format moves --output /dev/stdout").exits(0), "R\n");
}

#[test]
fn the_three_exports_agree() {
    let program = Program::default();
    let export =
        |options: &str| program.run(&format!("export --goal spiral --notation number {options}"));
    let csv = export("").out;
    assert_eq!(csv.lines().count(), 1 + 181_440);

    export("--format parquet --output all.parquet").exits(0);
    let file =
        SerializedFileReader::new(fs::File::open(program.path("all.parquet")).unwrap()).unwrap();
    let rows = file.get_row_iter(None).unwrap().map(Result::unwrap).map(|row| {
        let [board, goal, hints] = [0, 1, 3].map(|column| row.get_string(column).unwrap());
        format!("{board},{goal},{},{hints}", row.get_int(2).unwrap())
    });
    assert!(rows.eq(csv.lines().skip(1)));

    let one_away = export("--format json --distance 1").json(0);
    assert_eq!(one_away.len(), 4);
    assert!(csv.contains("\n1 0 3/8 2 4/7 6 5,1 2 3/8 0 4/7 6 5,1,2\n"));
    let (start, goal) = ([[1, 0, 3], [8, 2, 4], [7, 6, 5]], [[1, 2, 3], [8, 0, 4], [7, 6, 5]]);
    assert!(
        one_away.contains(&json!({"board": start, "goal": goal, "distance": 1, "hints": ["2"]}))
    );
}

#[test]
fn the_animation_takes_each_tile_from_the_start_to_the_goal() {
    let run = Program::default().run("query 723164805 --goal spiral --format svg");
    let picture = roxmltree::Document::parse(run.exits(0)).unwrap();
    let (mut start, mut end) = ([0; 9], [0; 9]);
    for tile in picture.descendants().filter(|node| node.attribute("class") == Some("tile")) {
        let number: u8 = tile.descendants().find_map(|node| node.text()).unwrap().parse().unwrap();
        let places = tile.descendants().find_map(|node| node.attribute("values")).unwrap();
        let cell = |place: &str| {
            let (x, y) = place.split_once(' ').unwrap();
            y.parse::<usize>().unwrap() / 64 * 3 + x.parse::<usize>().unwrap() / 64
        };
        start[cell(places.split(';').next().unwrap())] = number;
        end[cell(places.rsplit(';').next().unwrap())] = number;
    }
    assert_eq!((start, end), ([7, 2, 3, 1, 6, 4, 8, 0, 5], [1, 2, 3, 8, 0, 4, 7, 6, 5]));
}

#[test]
fn every_help_ends_with_examples_and_every_shell_has_completions() {
    let program = Program::default();
    let commands = "gen query stats scramble check apply estimate audit export verify completions";
    for command in commands.split(' ') {
        let run = program.run(&format!("{command} --help"));
        let last = run.exits(0).lines().last().unwrap();
        assert!(last.contains(&format!("tilebase {command}")), "{last}");
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(program.run(&format!("completions {shell}")).exits(0).contains("count-solutions"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_ends_the_run_while_input_stays_open() {
    use std::io::Write;
    let program = Program::default();
    let mut child = program.start("query --format moves --threads 2 --output /dev/full");
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_missing_column_is_named_once() {
    let input = "board,h\n".to_owned() + &"123456708,1\n".repeat(3000);
    for (command, field) in [("audit", "estimate"), ("check", "moves")] {
        let run = Program::default().pipe(&input, &format!("{command} --quiet"));
        run.says(2, &format!("line 2: there is no field or column named {field}"));
        assert_eq!(run.err.lines().count(), 1);
    }
}

#[test]
fn boards_of_another_goal_get_one_closing_notice() {
    let run = Program::default().pipe("723164805\n283164705\n", "query --format distance");
    run.says(1, "2 boards cannot reach the goal, but can reach the one that --goal spiral sets");
    assert_eq!(run.out, "-1\n-1\n");
}

#[test]
fn a_pictures_pieces_count_from_0_and_end_with_the_blank() {
    let program = Program::default();
    for rules in ["--alike 4,5", "--alike 0,1/4..5", "--only 0..3,6,7"] {
        let run = program.run(&format!("query 012354678 --pieces {rules} -f distance"));
        assert_eq!(run.exits(0), "0\n", "{rules}");
    }
    let rows = program.run("query 012384675 --pieces -f json").json(0);
    assert_eq!(rows[0]["board"], json!([[1, 2, 3], [4, 0, 5], [7, 8, 6]]));
    assert_eq!(rows[0]["moves"], "RD");
    let one_move = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 15 14";
    assert_eq!(program.run(&format!("query {one_move} --pieces -f moves")).exits(0), "R\n");
    let from_1 = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 16 15";
    for input in [from_1.to_owned(), from_1.replace('/', "\n"), format!("id,board\n0,{from_1}")] {
        program.pipe(&input, "query --pieces").says(2, "no piece 0");
    }
    for input in
        ["0 1 2\n3 8 4\n6 7 5\n012384675", "id,board\na,012384675", "[[0,1,2,3,8,4,6,7,5]]"]
    {
        assert!(program.pipe(input, "query --pieces -f moves").exits(0).starts_with("RD\n"));
    }
    let unsolvable = "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15";
    assert!(program.run(&format!("query {unsolvable}")).exits(1).contains("--pieces"));
}
