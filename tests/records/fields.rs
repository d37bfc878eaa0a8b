//! The values of records: chosen columns, sizes, ids and estimates, and rows that must not vanish.

use super::forms::{A, B, TO_SPIRAL, assert_all};
use super::{assert_reads, read};

#[test]
fn a_chosen_column_is_used_and_nothing_is_guessed() {
    assert_reads(
        "field board=Question;field goal=to",
        &[
            (
                "Week 2\nboard,question,to,goal\n123456078,735102846,spiral,blank-first",
                &[TO_SPIRAL][..],
            ),
            (r#"{"question": 627143058, "to": null, "target": "spiral"}"#, &[A]),
            ("Week 2\nid,question\n1,735102846", &[r#"!! "to"; there are "id", "question""#]),
            (r#"{"board": 627143058}"#, &[r#"! "Question"; there are "board""#]),
            ("627143058", &["!! no field"]),
        ],
    );
    assert_reads("field board=goal", &[("goal,board\n627143058,x", &[A])]);
}

#[test]
fn a_run_of_columns_holds_a_cell_each() {
    let array =
        ",0,1,2,3,4,5,6,7,8,cost\n0,6,2,7,1,4,3,0,5,8,1\n1,1.0,2,3,4,5,6,,7,8,2\n2,,,,,,,,,,";
    assert_reads("field board=0..8", &[(array, &[A, B, "! no board"])]);
    assert_reads("field board=0..9", &[(array, &["!! no field \"0..9\""])]);
    assert_reads("field board=a..d", &[(r#"{"a":1,"b":2,"c":0,"d":3}"#, &["1 2/0 3"])]);
}

#[test]
fn a_second_board_that_could_be_the_goal_is_refused() {
    for name in ["goals", "targets", "goalstate", "to"] {
        let text = format!("boards,{name}\n627143058,123804765");
        assert_all(&[&text], &[&format!("! --field goal=\"{name}\"")]);
    }
    assert_all(&[r#"{"board": 735102846, "config": {"goal": [1,2,3,8,0,4,7,6,5]}}"#], &[TO_SPIRAL]);
    assert_all(&["board,copy,date\n627143058,6 2 7/1 4 3/0 5 8,2031-04-17"], &[A]);
    assert_all(&["board,next\nspiral,123456078"], &["! not a board"]);
    assert_all(&["board,goal,next\n735102846,spiral,123456078"], &[TO_SPIRAL]);
}

#[test]
fn a_records_own_size_is_followed_or_refused() {
    let texts = [
        "rows,cols,board\n3.0,2,351402",
        r#"{"size": "3x2", "board": [3,5,1,4,0,2], "goal": "123450"}"#,
        r#"{"shape": [3, 2], "board": [3,5,1,4,0,2]}"#,
        r#"{"width": 2, "height": 3, "board": [3,5,1,4,0,2]}"#,
    ];
    assert_all(&texts, &["3 5/1 4/0 2"]);
    assert_all(&["Size;board\n2x3;3 5/1 4/0 2"], &["! \"Size\" is \"2x3\", but the board is 3x2"]);
    assert_all(&["size,board\n3,627143058\n4x4,627143058"], &[A, "! \"size\""]);
    assert_reads("field size=", &[("size,board\n4x4,627143058", &[A])]);
    assert_reads("2x3", &[(texts[0], &["! is 3x2, but --size is 2x3"])]);
}

#[test]
fn a_records_own_blank_or_rules_are_followed_or_refused() {
    assert_all(&[r#"{"board": 627143058, "blank": 0, "metric": "single"}"#], &[A]);
    for (field, value) in
        [("metric", "\"multi\""), ("only", "\"1,2\""), ("rules", "\"alike rows\"")]
    {
        let record = format!("{{\"board\": 627143058, \"{field}\": {value}}}");
        assert_all(&[&record], &[&format!("! the field \"{field}\"")]);
    }
    assert_all(&[r#"{"board": [0,1,2,3,4,5,8,6,7], "blank": 8}"#], &["! \"blank\""]);
}

#[test]
fn a_spreadsheets_error_is_no_comment_and_its_bytes_are_not_guessed() {
    let texts = ["627143058\n#N/A\n123456078", "board,id\n627143058,a\n#VALUE!,b\n123456078,c"];
    assert_all(&texts, &[A, "! spreadsheet", B]);
    assert_reads("", &[(b"id,board\nJos\xe9,627143058", &["! UTF-8"])]);
}

#[test]
fn a_row_with_a_board_is_no_comment() {
    assert_all(&["id,board\n# 1,627143058\n# hard, or so\n// b c,123456078"], &[A, B]);
    assert_all(&["#,puzzle\n# 1,627143058\n# 2,oops\n#3,123456078"], &[A, "!", B]);
    assert_all(&["board,id\n# 123456078,1\n627143058,2"], &[A]);
}

#[test]
fn stray_quotes_swallow_no_row() {
    let stray = "! a quote opens";
    for rows in
        ["\"oops\n2,627143058,\n3,123456078,\"so\" it is", "\"\n2,627143058,\n3,123456078,6\""]
    {
        assert_all(&[&format!("id,board,note\n1,123456078,{rows}")], &[stray, A, B]);
    }
    assert_all(&["id,board,note\n\"a\nb\",627143058,\"one,\ntwo\""], &[A]);
    let dittos = [
        "| board | note |\n|---|---|\n| 627143058 | \" |\n| 123456078 | \" |",
        "board | note\n--- | ---\n627143058 | \"\n123456078 | \"",
    ];
    assert_all(&dittos, &[A, B]);
}

#[test]
fn ids_pass_through_as_valid_json() {
    for (text, content, json) in [
        (r#"{"id": 1.50, "board": 381604275}"#, "1.50", "1.50"),
        (r#"{"id": "\u00e9", "board": 381604275}"#, "é", r#""\u00e9""#),
        (r#"{"id": NaN, "board": 381604275, "best": -Infinity}"#, "NaN", r#""NaN""#),
        ("ID,board\n\"a\"\"\x1b\",381604275", "a\"\x1b", r#""a\"\u001b""#),
        ("id,board\n007,381604275", "007", r#""007""#),
    ] {
        let record = read(text, "").records.remove(0);
        let id = record.fields().unwrap().id.clone().unwrap();
        assert_eq!((id.text(), id.json(), record.puzzle.err()), (content, json, None));
    }
}

#[test]
fn a_record_has_only_its_own_fields_and_those_that_are_wanted() {
    let line = |n: usize| match n % 3 {
        0 => format!(r#"{{"board": 381604275, "id": "\t{n}", "moves": ["U"], "estimate": 4}}"#),
        1 => format!(r#"{{"board": 381604275, "id": {n}}}"#),
        _ => r#"{"board": 381604275, "moves": "D"}"#.into(),
    };
    let records = read(&(0..3000).map(line).collect::<String>(), "moves").records;
    assert_eq!(records.len(), 3000);
    for (n, record) in records.into_iter().enumerate() {
        let fields = record.fields().unwrap();
        let id = [Some(format!("\t{n}")), Some(n.to_string()), None];
        assert_eq!(fields.id.as_ref().map(|id| id.text()), id[n % 3].as_deref());
        assert_eq!(fields.moves.as_deref(), Some(["[\"U\"]", "null", "D"][n % 3]));
        assert_eq!(fields.estimate(), None);
    }
}

#[test]
fn an_estimate_may_have_a_decimal_comma() {
    for (text, want) in [
        ("board;estimate\n381604275;1,5", Some(1.5)),
        ("board\testimate\n381604275\t1,414", Some(1.414)),
        ("board,estimate\n381604275,\"1,5\"", Some(1.5)),
        ("board,estimate\n381604275,\"1,414\"", None),
        ("board,estimate\n381604275,１２", Some(12.0)),
        ("board;estimate\n381604275;many", None),
    ] {
        let fields = read(text, "estimate").records[0].fields().unwrap().clone();
        assert_eq!(fields.estimate().unwrap().ok(), want, "{text}");
    }
}
