//! What holds for every board, and for any bytes at all.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use tilebase::{Board, Shape};

use super::{Options, Outcome, read_in_chunks, summary};

/// A way to print a board: before it, between cells, between rows, after it, and the blank.
type Form = [&'static str; 5];

pub(super) const FORMS: &[Form] = &[
    ["", " ", "/", "", "0"],
    ["", ",", ";", "", "x"],
    ["[[", ", ", "], [", "]]", "0"],
    ["((", ",", "),(", "))", "None"],
    ["new int[][]{{", ", ", "}, {", "}};", "-1"],
    ["[['", "', '", "'], ['", "']]", "_"],
    ["array([[", ", ", "],\n       [", "]])", "0"],
    ["[[", ". ", ".]\n [", ".]]", "0"],
    ["", " ", "\n", "\n", "0"],
    ["", "\t", "\r\n", "\r\n", "*"],
    ["", ",", "\n", "\n", ""],
    ["+---+\n| ", " | ", " |\n+---+\n| ", " |\n", " "],
    ["```\n", "  ", "  # row\n", "\n```", "."],
    ["start = [", " ", "; ", "]", "0"],
    ["［［", "，", "］，［", "］］", "０"],
    ["{\"id\": 1, \"board\": [[", ",", "],[", "]]}", "null"],
    ["id;Board\n1;\"", " ", "\n", "\"", "b"],
];

/// These show no rows, and so need a size.
const FLAT_FORMS: &[Form] = &[
    ["", " ", " ", "", "0"],
    ["", ",", ",", "", "e"],
    ["[", ", ", ", ", "]", "0"],
    ["", "\t", "\t", "", "-"],
];

pub(super) fn print(cells: &[u8], cols: usize, [open, gap, row_end, close, blank]: Form) -> String {
    let name = |&tile: &u8| match tile {
        0 => blank.to_owned(),
        _ => tile.to_string(),
    };
    let row = |row: &[u8]| row.iter().map(name).collect::<Vec<_>>().join(gap);
    let rows: Vec<_> = cells.chunks(cols).map(row).collect();
    format!("{open}{}{close}", rows.join(row_end))
}

fn options_of(size: Option<Shape>, pairs: bool) -> Options {
    let mut options = Options::default();
    (options.size, options.pairs) = (size, pairs);
    options
}

fn shapes() -> impl Strategy<Value = Shape> {
    let sides = prop_oneof![3 => (2..=4usize, 2..=4usize), 1 => (2..=10usize, 2..=10usize)];
    sides.prop_map(|(rows, cols)| Shape::new(rows, cols).unwrap())
}

pub(super) fn boards(shape: Shape) -> impl Strategy<Value = Board> {
    let tiles = Just((0..shape.cells() as u8).collect::<Vec<_>>());
    (tiles.prop_shuffle()).prop_map(move |cells| Board::new(shape, &cells).unwrap())
}

/// A board, a form, and the options that the form needs.
fn printed() -> impl Strategy<Value = (Board, Form, Options)> {
    let forms = select([FORMS, FLAT_FORMS].concat());
    let all = (shapes().prop_flat_map(boards), forms, any::<bool>());
    all.prop_map(|(board, form, is_sized)| {
        let is_wide_grid = form[2].contains('\n') && board.shape().cols() >= 8;
        let is_sized = is_sized || is_wide_grid || FLAT_FORMS.contains(&form);
        let options = options_of(is_sized.then_some(board.shape()), false);
        (board, form, options)
    })
}

/// Each result's board, or `None` for an error.
fn results(text: &str, options: &Options) -> Vec<Option<Board>> {
    let Outcome { records, error, .. } = read_in_chunks(text.as_bytes(), usize::MAX, options);
    let boards = records.into_iter().map(|record| Some(record.puzzle.ok()?.board));
    boards.chain(error.map(|_| None)).collect()
}

/// Bytes that are nearly input: pieces of every format, and a few of anything.
fn debris() -> impl Strategy<Value = Vec<u8>> {
    const PIECES: &str = "0~1~2~3~7~12~ ~ ~,~,~;~/~|~\t~\n~\n~\r~[~]~{~}~\"~'~#~x~-~:~=~\\~，~\u{feff}~\
        \u{1b}~start:~goal:~spiral~id,board\n~{\"board\":~\"id\":~627143058~1 2/3 0~```~U~left~→";
    let pieces: Vec<Vec<u8>> = PIECES.split('~').map(Vec::from).collect();
    let piece = prop_oneof![20 => select(pieces), 1 => any::<u8>().prop_map(|byte| vec![byte])];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

pub(super) fn config() -> Config {
    Config {
        cases: 2000,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn any_board_in_any_form_reads_back((board, form, options) in printed()) {
        let text = print(board.cells(), board.shape().cols(), form);
        prop_assert_eq!(results(&text, &options), [Some(board)], "{}", text);
    }

    #[test]
    fn a_repeated_tile_is_an_error_and_never_another_board(
        (board, form, options) in printed(),
        (to, from) in any::<(Index, Index)>(),
    ) {
        let mut cells = board.cells().to_vec();
        let to = to.index(cells.len());
        cells[to] = cells[(to + 1 + from.index(cells.len() - 1)) % cells.len()];
        let text = print(&cells, board.shape().cols(), form);
        let results = results(&text, &options);
        prop_assert!(results.iter().all(Option::is_none), "{}\n{:?}", text, results);
    }

    #[test]
    fn a_line_cut_short_is_one_error_and_spares_the_others(
        boards in (3..=4usize).prop_flat_map(|side| {
            prop::collection::vec(boards(Shape::new(side, side).unwrap()), 20)
        }),
        form in select([&FORMS[..6], &FLAT_FORMS[..3], &[FORMS[13], FORMS[15]]].concat()),
        (which, place) in any::<(Index, Index)>(),
    ) {
        let line = |board: &Board| print(board.cells(), board.shape().cols(), form);
        let mut lines: Vec<_> = boards.iter().map(line).collect();
        let which = which.index(lines.len());
        // Brackets alone open a list, and one or two bare numbers are a count or a size.
        let kept = match form[0] {
            "" => lines[which].match_indices(form[1]).nth(1).unwrap().0 + 3,
            open => open.len() + 1,
        };
        let end = kept + place.index(lines[which].len() - kept);
        lines[which].truncate(end);
        let text = lines.join("\n");
        let mut got = results(&text, &Options::default());
        let mut want: Vec<_> = boards.into_iter().map(Some).collect();
        prop_assert_eq!(got.len(), want.len(), "{}", text);
        // What is left of the line may still be a board.
        (got[which], want[which]) = (None, None);
        prop_assert_eq!(got, want, "{}", text);
    }

    #[test]
    fn any_bytes_read_the_same_however_they_arrive(bytes in debris(), pairs in any::<bool>()) {
        let options = options_of(None, pairs);
        let read = |chunk| summary(&read_in_chunks(&bytes, chunk, &options));
        let whole = read(usize::MAX);
        prop_assert_eq!(&whole, &read(1 + bytes.len() % 4));
        prop_assert!(whole.iter().all(|line| tilebase::support::printable(line) == *line));
    }

    #[test]
    fn the_fast_way_and_the_general_way_agree(
        boards in shapes().prop_flat_map(|shape| prop::collection::vec(boards(shape), 3)),
        form in select(vec![FORMS[0], FORMS[2], FLAT_FORMS[0], FLAT_FORMS[2], ["", "", "", "", "0"]]),
        (place, typo) in (any::<Index>(), "[0-9:;?, /\\[\\]]?"),
        (is_sized, pairs) in any::<(bool, bool)>(),
    ) {
        let shape = boards[0].shape();
        let line = |board: &Board| print(board.cells(), shape.cols(), form) + "\n";
        let mut text: String = boards.iter().map(line).collect();
        let at = place.index(text.len());
        text.replace_range(at..=at, &typo);
        // The template is used only well before the end of what has arrived.
        text += &format!("\n#{}", "-".repeat(300));
        let options = options_of(is_sized.then_some(shape), pairs);
        let read = |text: &str| read_in_chunks(text.as_bytes(), usize::MAX, &options);
        // A space at its end keeps a line off the fast way.
        prop_assert_eq!(read(&text), read(&text.replace('\n', " \n")), "{}", text);
    }
}
