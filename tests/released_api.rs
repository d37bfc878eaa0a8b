//! A program written against release 1.0.0 (commit 4bdda8a), naming every public item with its
//! type. If it stops compiling, so may a user's. It is never edited to make it pass.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Deref, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use tilebase::{
    Audit, Auditor, Board, Entry, Error, Estimated, Event, Grade, Heuristic, Mistake, Move, Moves,
    NamedGoal, Notation, Order, Page, ParseError, Shape, Solutions, Solver, Stats, Tablebase, Task,
    Verdict,
};

type Answer<T> = Result<T, Error>;
type Question<T> = fn(&Tablebase, &Board) -> Answer<T>;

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

have!(Board, Shape, Move, Verdict => (Copy + Ord + Hash + Display));
have!(NamedGoal, Notation, Order => (Copy + Eq + Hash + Display + Default));
have!(Board, Shape, Moves, NamedGoal, Notation, Order => (FromStr<Err = ParseError>));
have!(Moves => (Eq + Hash + Display + Default + Deref<Target = [Move]> + FromIterator<Move>));
have!(Moves => (From<&'static [Move]>));
have!(&'static Moves => (IntoIterator<Item = &'static Move>));
have!(Heuristic => (Copy + Eq + Hash));
have!(Task => (Copy + Eq));
have!(Event<'static> => (Copy + Debug + Send + Sync));
have!(Estimated => (Copy + PartialEq));
have!(Audit => (Default + PartialEq));
have!(Auditor => (Default));
have!(Entry, Grade, Mistake, Stats, ParseError => (Eq));
have!(Error, ParseError => (std::error::Error + Send + Sync + 'static));
have!(Solver, Tablebase, Page => (Clone + Debug + Send + Sync + Unpin));
have!(Solutions => (FusedIterator<Item = Answer<Moves>> + Debug + Send));
have!(Audit, Auditor, Board, Entry, Estimated, Grade, Heuristic, Mistake, Move, Moves, NamedGoal,
    Notation, Order, ParseError, Shape, Stats, Task, Verdict
    => (Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe));

const _: fn(usize, usize) -> Result<Shape, ParseError> = Shape::new;
const _: [fn(Shape) -> usize; 3] = [Shape::rows, Shape::cols, Shape::cells];
const _: [(); 100] = [(); Shape::MAX_CELLS];
const _: fn(Shape, &[u8]) -> Result<Board, ParseError> = Board::new;
const _: fn(&Board) -> Shape = Board::shape;
const _: fn(&Board) -> &[u8] = Board::cells;
const _: fn(&Board) -> Option<&[u8]> = |board| board.rows().next();
const _: fn(&Board) -> usize = Board::blank;
const _: fn(&Board, Move) -> Option<Board> = Board::slide;
const _: fn(&Board, &Board) -> bool = Board::can_reach;
const _: [Move; 4] = Move::ALL;
const _: fn(Move) -> Move = Move::opposite;
const _: fn(Move) -> char = Move::letter;
const _: fn(&mut Moves, Move) = Moves::push;
const _: fn([Move; 4]) -> Result<Order, ParseError> = Order::new;
const _: fn(Order) -> [Move; 4] = Order::moves;
const _: &[NamedGoal] = NamedGoal::ALL;
const _: fn(NamedGoal, Shape) -> Board = NamedGoal::board;
const _: fn(Notation, &Board, &[Move], &mut String) = Notation::write;

const _: fn() -> Solver = Solver::in_memory;
const _: fn(&str) -> Solver = |folder| Solver::in_folder(folder);
const _: fn(Solver, NonZeroUsize) -> Solver = Solver::threads;
const _: [fn(Solver) -> Solver; 2] = [Solver::no_build, Solver::copy_into_memory];
const _: fn(&Solver, &Board) -> Tablebase = Solver::goal;
const _: fn(&Solver, &Board) -> Answer<Vec<PathBuf>> = Solver::generate;
const _: fn(&Solver, &Board) -> Answer<Vec<PathBuf>> = Solver::regenerate;
const _: fn(&Solver) -> Answer<Vec<PathBuf>> = Solver::files;
const _: fn(&Solver, PathBuf) -> Answer<u64> = Solver::verify;

const _: fn(Tablebase, Order) -> Tablebase = Tablebase::with_order;
const _: fn(Tablebase, Duration) -> Tablebase = Tablebase::with_timeout;
const _: fn(Tablebase, Duration) -> Tablebase = Tablebase::with_total_timeout;
const _: fn(&Tablebase) -> &Board = Tablebase::goal;
const _: [Question<Option<Moves>>; 2] = [Tablebase::solve, Tablebase::hints];
const _: Question<Option<u32>> = Tablebase::distance;
const _: Question<Solutions> = Tablebase::solutions;
const _: Question<u64> = Tablebase::count_solutions;
const _: Question<Vec<Option<Moves>>> = |tablebase, board| tablebase.solve_batch([board]);
const _: fn(&Tablebase) -> Answer<Stats> = Tablebase::stats;
const _: fn(&Tablebase) -> Answer<u64> = Tablebase::total_solutions;
const _: fn(&Tablebase, &Board, &str, Notation) -> Answer<Grade> = Tablebase::check;
const _: fn(&Tablebase, &Board, f64) -> Answer<Option<Estimated>> = Tablebase::estimated;
const _: fn(&Page) -> Answer<Vec<Entry>> = Page::read;
const _: fn(&Stats) -> &[u64] = Stats::counts;
const _: fn(&Stats) -> &[Board] = Stats::hardest;
const _: fn(&Stats) -> u64 = Stats::states;
const _: [fn(&Stats) -> u32; 2] = [Stats::max, Stats::median];
const _: fn(&Stats) -> f64 = Stats::mean;
const _: fn(&Audit) -> bool = Audit::passed;
const _: fn(&Audit) -> Option<f64> = Audit::mean_ratio;
const _: fn(&mut Auditor, Estimated) -> Answer<()> = Auditor::add;
const _: fn(Auditor) -> Audit = Auditor::finish;

fn listen(event: Event<'_>) -> ControlFlow<()> {
    match event {
        Event::Building { path, bytes, .. } => _ = is::<(&Path, u64)>((path, bytes)),
        Event::Waiting { path, .. } => _ = is::<&Path>(path),
        Event::Repairing { cause, .. } | Event::NotStored { cause, .. } => _ = is::<&Error>(cause),
        Event::Progress { task, done, total, .. } => {
            _ = is::<(Task, [u64; 2])>((task, [done, total]))
        }
        Event::Finished { task, .. } => _ = is::<Task>(task),
        Event::Searching { lower_bound, .. } => _ = is::<u32>(lower_bound),
        _ => {}
    }
    ControlFlow::Continue(())
}

fn describe(error: Error) -> String {
    match error {
        Error::Impossible { 0: text, .. } => is::<String>(text),
        Error::Missing { path, .. } => is::<PathBuf>(path).display().to_string(),
        Error::Damaged { path, cause, .. } => is::<(PathBuf, String)>((path, cause)).1,
        Error::Io { path, action, cause, .. } => {
            is::<(PathBuf, &str, std::io::Error)>((path, action, cause)).1.into()
        }
        Error::NoDiskSpace { path, needed, available, .. } => {
            is::<(PathBuf, u64, u64)>((path, needed, available)).1.to_string()
        }
        Error::NoMemory { needed, available, .. } => {
            is::<(u64, Option<u64>)>((needed, available)).0.to_string()
        }
        Error::GaveUp { lower_bound, .. } => is::<u32>(lower_bound).to_string(),
        Error::TooFewFound { found, wanted, .. } => is::<[u64; 2]>([found, wanted])[0].to_string(),
        Error::Cancelled => "cancelled".into(),
        _ => "something new".into(),
    }
}

fn is<T>(value: T) -> T {
    value
}

/// The iterator, which must not borrow what it came from.
fn owned<T>(items: impl ExactSizeIterator<Item = T> + Send + 'static) -> Vec<T> {
    items.collect()
}

#[test]
fn the_variants_keep_their_numbers() {
    use {Heuristic as H, Notation as N, Task as T, Verdict as V};
    let moves = [Move::Up, Move::Down, Move::Left, Move::Right].map(|one| one as u8);
    let goals =
        [NamedGoal::BlankLast, NamedGoal::BlankFirst, NamedGoal::Spiral].map(|one| one as u8);
    let notations = [N::Blank, N::Tile, N::SlidySim, N::Number].map(|one| one as u8);
    let heuristics = [H::Misplaced, H::Manhattan, H::LinearConflict].map(|one| one as u8);
    let tasks = [T::Sweeping, T::Writing, T::Verifying, T::Scanning, T::Scrambling];
    let verdicts =
        [V::Optimal, V::Suboptimal, V::Incomplete, V::Illegal, V::Unsolvable, V::Unreadable];
    let (tasks, verdicts) = (tasks.map(|one| one as u8), verdicts.map(|one| one as u8));
    for numbers in [&moves[..], &goals, &notations, &heuristics, &tasks, &verdicts] {
        assert!(numbers.iter().copied().eq(0..numbers.len() as u8));
    }
}

#[test]
fn the_fields_keep_their_types_and_meanings() -> Result<(), Box<dyn std::error::Error>> {
    let (goal, start): (Board, Board) = ("1 2/3 0".parse()?, "1 2/0 3".parse()?);
    let tablebase = Solver::in_memory().on_event(listen).goal(&goal);
    let one_away: Option<RangeInclusive<u32>> = Some(1..=1);
    assert!(owned::<Board>(tablebase.scramble(2, one_away.clone(), 7u64)?).contains(&start));
    let entries = owned::<Page>(tablebase.pages(one_away)?)[0].read()?;
    let Entry { board, distance, hints, .. } = entries[1].clone();
    assert_eq!((board, distance, hints), (start, 1u32, "R".parse::<Moves>()?));

    let Grade { verdict, length, unreadable, legal_moves, distance, remaining, .. } =
        tablebase.check(&start, "UU", Notation::Blank)?;
    assert_eq!((verdict, length, legal_moves), (Verdict::Illegal, Some(2usize), 1usize));
    assert_eq!((unreadable, distance, remaining), (None::<ParseError>, Some(1u32), Some(2u32)));
    let grade = tablebase.check(&start, "L", Notation::Blank)?;
    let Mistake { number, board, step, .. } = grade.first_mistake.unwrap();
    assert_eq!((number, board, step), (1usize, start, None::<Move>));
    assert_eq!(grade.fitting_notation, Some(Notation::Tile));

    let manhattan = Heuristic::Manhattan.for_goal(&goal);
    let audit = tablebase.audit(move |board: &Board| 2.0 * manhattan(board))?;
    assert_eq!([audit.boards, audit.overestimates, audit.inconsistencies], [12u64, 11, 12]);
    let Estimated { board, goal: its_goal, estimate, distance, .. } = audit.counterexample.unwrap();
    assert_eq!((its_goal, estimate, distance), (goal, 2.0f64, 1u32));
    assert_eq!(audit.inconsistent_pair.map(|pair| pair.map(|one| one.board)), Some([goal, board]));

    let error = tablebase.solve(&"123456780".parse()?).unwrap_err();
    assert_eq!(describe(error), "the board is 3x3, but the goal is 2x2");
    Ok(())
}
