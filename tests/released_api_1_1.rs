//! A program written against release 1.1.0 (commit 7afebaf), naming with its type every documented
//! item that release 1.0.0 lacks. If it stops compiling, so may a user's. It is never edited to
//! make it pass.
#![allow(clippy::type_complexity, reason = "signatures are spelt out to pin them")]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;

use tilebase::{
    Approximation, Audit, Board, Cancel, Effort, Error, ErrorKind, Estimates, Goal, Grade,
    Heuristic, Move, Moves, NamedGoal, Notation, ParseError, Puzzle, Shape, Solver, Stats,
    Tablebase, Tally, Task, Verdict, render,
};

type Answer<T> = Result<T, Error>;
type Parsed<T> = Result<T, ParseError>;
type OfCells<T> = fn(&Tablebase, &[u8]) -> Answer<Vec<T>>;
type Distances = [RangeInclusive<u32>];
type Ladder = Vec<(u32, Vec<Board>)>;
type Outcome = Result<(), Box<dyn std::error::Error>>;

/// Compiles only if each type has the traits.
macro_rules! have {
    ($($type:ty),+ => $traits:tt) => { $(have!(@one $type, $traits);)+ };
    (@one $type:ty, ($($traits:tt)+)) => {
        const _: () = {
            const fn has<T: $($traits)+>() {}
            has::<$type>();
        };
    };
}

have!(Effort => (Copy + Ord + Hash + Display + Default + FromStr<Err = ParseError>));
have!(Goal => (Eq + Default + From<Board> + From<NamedGoal> + FromStr<Err = ParseError>));
have!(Puzzle => (Copy + Eq));
have!(ErrorKind => (Copy + Eq + Hash));
have!(Estimates => (Copy + PartialEq));
have!(Approximation => (Eq));
have!(Cancel, Tally => (Default));
have!(Error => (From<ParseError>));
have!(Approximation, Cancel, Effort, ErrorKind, Estimates, Goal, Puzzle, Tally
    => (Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe));

const _: fn(&Board, &[Move]) -> Option<Board> = Board::apply;
const _: for<'a> fn(Board, &'a [Move]) -> Box<dyn Iterator<Item = Board> + 'a> =
    |board, moves| Box::new(board.path(moves));
const _: fn(&str, Shape) -> Parsed<Board> = Board::parse;
const _: [fn(&Board) -> Option<NamedGoal>; 2] = [NamedGoal::of, NamedGoal::reachable_from];
const _: fn(&[u8]) -> Parsed<Goal> = Goal::from_cells;
const _: fn(&Goal, Option<Shape>) -> Parsed<Board> = Goal::resolve;
const _: fn(&Goal) -> Option<Shape> = Goal::shape;
const _: fn(Board, &Goal, Option<Shape>) -> Parsed<Puzzle> = Puzzle::new;
const _: fn(&str, &Goal, Option<Shape>) -> Parsed<Puzzle> = Puzzle::parse;
const _: fn(&[u8], &Goal, Option<Shape>) -> Parsed<Puzzle> = Puzzle::from_cells;
const _: fn(Puzzle) -> [Board; 2] = |Puzzle { board, goal }| [board, goal];
const _: fn(Board, Board) -> Puzzle = |board, goal| Puzzle { board, goal };
const _: fn(u8) -> Parsed<Effort> = Effort::new;
const _: fn(&Approximation) -> &Moves = Approximation::moves;
const _: fn(&Approximation) -> u32 = Approximation::lower_bound;
const _: fn(&Approximation) -> bool = Approximation::is_optimal;
const _: fn(&Cancel) = Cancel::cancel;
const _: fn(&Error) -> ErrorKind = Error::kind;

const _: fn() -> Option<PathBuf> = Solver::default_folder;
const _: fn(Tablebase, &Cancel) -> Tablebase = Tablebase::with_cancel;
const _: fn(Tablebase, u64) -> Tablebase = Tablebase::with_memory_budget;
const _: fn(&Tablebase) -> Answer<Vec<PathBuf>> = Tablebase::generate;
const _: fn(&Tablebase, &Board, Effort) -> Answer<Option<Approximation>> = Tablebase::approximate;
const _: fn(&Tablebase, &Board) -> Answer<Vec<Option<u32>>> =
    |tablebase, board| tablebase.distance_batch([board]);
const _: fn(&Tablebase, &[Board]) -> Vec<Answer<Option<Moves>>> = Tablebase::solve_each;
const _: OfCells<Option<u32>> = Tablebase::distances;
const _: OfCells<Option<Moves>> = Tablebase::solve_many;
const _: OfCells<[bool; 4]> = Tablebase::optimal_moves;
const _: fn(&Tablebase, &Board, &[Move]) -> Answer<Grade> = Tablebase::grade;
const _: fn(&Tablebase, u64, &Distances, u64) -> Answer<Ladder> = Tablebase::ladder;
const _: fn(&Tablebase, u64, u64) -> Answer<Stats> = Tablebase::sample;
const _: fn(&Tablebase) -> Answer<(Stats, Vec<Stats>)> = Tablebase::stats_by_blank;
const _: fn(&Stats) -> Option<f64> = Stats::mean_error;
const _: fn(&Grade) -> Option<Vec<u32>> = Grade::distances;
const _: fn(&mut Tally, &Board, Option<u32>) = Tally::add;
const _: fn(&Tally) -> u64 = Tally::unsolvable;
const _: fn(Tally) -> Option<Stats> = Tally::finish;

const _: fn(&Board, &[Move], Notation, bool) -> String = render::animation;
const _: fn(&Audit) -> String = render::audit_verdict;
const _: fn(&Audit) -> Option<&'static str> = render::audit_diagnosis;
const _: fn(&[(&str, &Audit)]) -> String = render::estimates;
const _: fn(&[(&Board, &[Stats])]) -> String = render::blank_means;
const _: fn(&str, &[(&str, &Stats)]) -> String = render::distributions;
const _: fn(&Stats, &Board) -> String = render::histogram;
const _: fn(&Grade) -> String = render::why_graded;
const _: fn(&Board, &Grade) -> String = render::why_illegal;
const _: fn(&Board) -> String = render::why_unsolvable;

fn is<T>(value: T) -> T {
    value
}

/// The iterator, which must not borrow what it came from.
fn owned<T>(items: impl ExactSizeIterator<Item = T> + Send + 'static) -> Vec<T> {
    items.collect()
}

#[test]
fn the_variants_keep_their_numbers() {
    use ErrorKind as K;
    let refusals = [K::Invalid, K::WrongShape, K::TooLarge, K::TooFewBoards, K::NoFolder];
    let failures = [K::Table, K::NoMemory, K::GaveUp, K::Cancelled];
    assert!(refusals.into_iter().chain(failures).map(|kind| kind as u8).eq(0..9));
    assert_eq!([Task::Solving as u8, Task::Shortening as u8, Verdict::Solves as u8], [5, 6, 6]);
}

#[test]
fn the_fields_keep_their_types_and_meanings() -> Outcome {
    let (goal, start): (Board, Board) = ("1 2/3 0".parse()?, "1 2/0 3".parse()?);
    let tablebase = Solver::in_memory().goal(&goal);
    assert!(owned::<Board>(tablebase.scramble_among(2u64, &[1..=1u32], 7u64)?).contains(&start));
    assert!(!owned::<Board>(tablebase.scramble_unsolvable(1u64, 7u64)?)[0].can_reach(&goal));

    let grade = tablebase.check(&start, "UDR", Notation::Blank)?;
    assert_eq!(grade.distances(), Some(vec![1, 2, 1, 0]));
    let Grade { solvable, claims_unsolvable, lower_bound, played, mistakes, .. } = grade;
    assert_eq!((solvable, claims_unsolvable, played), (true, false, "UDR".parse::<Moves>()?));
    assert_eq!((lower_bound, mistakes), (Some(1u32), Some(vec![1usize])));

    let audit = tablebase.audit(Heuristic::Manhattan.for_goal(&goal))?;
    assert_eq!(audit.implied_goal, None::<NamedGoal>);
    let Estimates { distance, boards, min, mean, max, .. } = audit.by_distance().nth(1).unwrap();
    assert_eq!((distance, boards, [min, mean, max]), (1u32, 2u64, [1.0f64; 3]));

    let Err(Error::Invalid { cause, index, .. }) = tablebase.distances(&[1, 2, 3, 0, 1, 1, 3, 0])
    else {
        panic!("a repeated tile was accepted");
    };
    assert!(is::<ParseError>(cause).to_string().contains("repeated"));
    assert_eq!(index, Some(1usize));
    let error = tablebase.solve(&"123456780".parse()?).unwrap_err();
    assert!(matches!(error, Error::Impossible { 1: ErrorKind::WrongShape, .. }));
    Ok(())
}

#[cfg(feature = "records")]
mod records {
    use std::sync::Arc;

    use tilebase::records::{
        Batch, ExtraFields, FieldColumn, Fields, Id, Options, ReadError, Reader, Record, Source,
    };

    use super::*;

    have!(ExtraFields => (Copy + Eq + Default));
    have!(Fields, Id => (Eq + Default));
    have!(Batch, Options => (Default + Debug + Send + Sync));
    have!(FieldColumn => (Eq + FromStr<Err = ParseError>));
    have!(ReadError => (Eq + std::error::Error + 'static));
    have!(Record => (Eq));
    have!(Reader<'static>, Source<'static> => (Send));
    have!(ExtraFields, FieldColumn, Fields, Id, Options, ReadError, Record
        => (Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe));

    const _: for<'a> fn(&str, &'a [u8]) -> Source<'a> = |name, bytes| Source::new(name, bytes);
    const _: fn(Source<'_>, Options) -> Result<Reader<'_>, ReadError> =
        |source, options| Reader::new([source], options);
    const _: fn(&mut Reader<'static>, &mut Batch) -> Result<bool, ReadError> = Reader::read;
    const _: fn(&Record) -> Option<&Fields> = Record::fields;
    const _: fn(&Fields) -> Option<Parsed<f64>> = Fields::estimate;
    const _: [fn(&Id) -> &str; 2] = [Id::json, Id::text];

    #[test]
    fn the_fields_keep_their_types_and_meanings() -> Outcome {
        let extras = [ExtraFields::None, ExtraFields::Moves, ExtraFields::Estimate];
        assert_eq!(extras.map(|one| one as u8), [0, 1, 2]);
        let mut options = Options::default();
        options.size = Some(Shape::new(2, 2)?);
        options.goal = Goal::from(NamedGoal::BlankLast);
        options.pairs = false;
        options.extra = ExtraFields::Moves;
        options.columns = vec!["board=asked".parse::<FieldColumn>()?];

        let file = "id,asked,moves,notation\na,1 2 0 3,L,tile\n";
        let mut batch = Batch::default();
        assert!(Reader::new([Source::new("quiz", file.as_bytes())], options)?.read(&mut batch)?);
        let Batch { source, records, notices, .. } = batch;
        assert_eq!((source, notices), (Arc::<str>::from("quiz"), Vec::<String>::new()));
        let record = is::<Vec<Record>>(records).remove(0);
        let Fields { id, moves, notation, .. } = record.fields().unwrap().clone();
        assert_eq!(is::<Option<Id>>(id).unwrap().text(), "a");
        assert_eq!([moves, notation], ["L", "tile"].map(|text| Some(text.to_owned())));
        let Record { line, puzzle, .. } = record;
        assert_eq!((line, is::<Parsed<Puzzle>>(puzzle)?.board), (2u64, "1 2/0 3".parse()?));
        Ok(())
    }
}
