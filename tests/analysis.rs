//! Counting, scrambling, auditing and exporting, against the naive search.

use std::collections::{HashMap, HashSet};

use crate::common::{blank_last, board, in_memory, oracle, sample, unsolvable, within};
use tilebase::{
    Auditor, Board, Cancel, ErrorKind, Estimated, Heuristic, Rung, Scramble, Solver, Stats, Tally,
    render,
};

/// Holds every figure to those of a list of boards with their distances.
fn assert_figures(stats: &Stats, mut listed: Vec<(u32, Board)>) {
    listed.sort();
    let max = listed.last().unwrap().0;
    let at = |distance| listed.iter().filter(move |one| one.0 == distance).map(|one| one.1);
    assert_eq!(
        stats.counts(),
        Vec::from_iter((0..=max).map(|distance| at(distance).count() as u64))
    );
    assert_eq!(stats.hardest(), Vec::from_iter(at(max)));
    let mean = listed.iter().map(|one| f64::from(one.0)).sum::<f64>() / listed.len() as f64;
    assert_eq!((stats.mean(), stats.median()), (mean, listed[(listed.len() - 1) / 2].0));
}

#[test]
fn the_split_by_blank_is_that_of_the_naive_search() {
    for (rows, cols, blank) in [(2, 2, 1), (2, 3, 4), (3, 2, 0), (2, 4, 2), (4, 2, 5), (3, 3, 3)] {
        let goal = oracle::odd_goal(rows, cols, blank);
        let known =
            Vec::from_iter(oracle::distances(&goal).into_iter().map(|(board, at)| (at, board)));
        let (all, by_blank) = Solver::in_memory().goal(&goal).stats_by_blank().unwrap();
        assert_eq!(by_blank.len(), rows * cols);
        for (cell, stats) in by_blank.iter().enumerate() {
            assert_figures(
                stats,
                known.iter().copied().filter(|one| one.1.blank() == cell).collect(),
            );
        }
        assert_figures(&all, known);
    }
}

#[test]
fn twelve_cells_are_split_and_scrambled_in_a_browsers_memory() {
    let goal = blank_last("3x4");
    let tablebase = Solver::in_memory().goal(&goal).with_memory_budget(48_000_000);
    let (all, by_blank) = tablebase.stats_by_blank().unwrap();
    let published =
        include_str!("../data/distributions.csv").lines().find(|row| row.starts_with("3x4"));
    let counts = Vec::from_iter(all.counts().iter().map(u64::to_string)).join(" ");
    assert_eq!(Some(counts.as_str()), published.unwrap().rsplit(',').next());
    assert!(by_blank.iter().all(|cell| cell.states() == all.states() / 12));
    assert_eq!(all.hardest().len(), 18);

    // The first distance is near enough to be listed, and the second is climbed to.
    let known = oracle::distances_within(&goal, 18);
    for Rung { distance, boards, .. } in tablebase.ladder(&within(4, &[6..=6, 18..=18], 1)).unwrap()
    {
        assert_eq!(Vec::from_iter(boards.iter().map(|board| known[board])), [distance; 4]);
    }
    let refusal = tablebase.with_memory_budget(20_000_000).stats_by_blank().unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::NoMemory);
}

#[test]
fn a_tally_has_the_figures_of_its_boards() {
    let known = oracle::distances(&board("1 2 3/4 5 0"));
    let (boards, mut tally) = (sample(known.keys(), 7), Tally::default());
    for board in &boards {
        tally.add(board, Some(known[board])).unwrap();
        tally.add(&oracle::with_two_tiles_swapped(board), None).unwrap();
    }
    assert_eq!(tally.unsolvable(), boards.len() as u64);
    let stats = tally.finish().unwrap();
    assert_figures(&stats, boards.iter().map(|board| (known[board], *board)).collect());
    assert_eq!((stats.mean_error(), Tally::default().finish()), (None, None));
}

#[test]
fn a_tally_keeps_only_the_first_thousand_of_its_hardest() {
    let boards = sample(oracle::distances_within(&board("123456780"), 13).keys(), 1);
    let mut tally = Tally::default();
    boards.iter().rev().for_each(|board| tally.add(board, Some(1)).unwrap());
    assert!(boards.len() > 1000 && tally.finish().unwrap().hardest() == &boards[..1000]);
}

#[test]
fn a_sample_is_uniform_and_the_same_on_any_number_of_threads() {
    let goal = board("1 2/3 0");
    let sample = |threads: usize| {
        Solver::in_memory()
            .threads(threads.try_into().unwrap())
            .goal(&goal)
            .sample(6000, 3)
            .unwrap()
    };
    let stats = sample(1);
    assert_eq!((stats.states(), &stats), (6000, &sample(3)));
    // The 12 boards lie on a ring. With 6 degrees of freedom, 99.9% of fair draws have a
    // chi-squared below 22.5.
    let expected = [1.0, 2.0, 2.0, 2.0, 2.0, 2.0, 1.0].map(|boards: f64| boards * 500.0);
    let misses =
        stats.counts().iter().zip(expected).map(|(&got, due)| (got as f64 - due).powi(2) / due);
    assert!(misses.sum::<f64>() < 22.5);
    // Their distances have the variance 19/6.
    assert!((stats.mean_error().unwrap() / (19.0f64 / 6.0 / 6000.0).sqrt() - 1.0).abs() < 0.03);
    assert!(in_memory("3x3").sample(0, 1).is_err());
    assert_eq!(in_memory("3x3").sample(1, 1).unwrap().mean_error(), None);
}

#[test]
fn lists_and_ladders_draw_from_just_their_distances() {
    for goal in [oracle::odd_goal(2, 4, 2), oracle::odd_goal(5, 6, 8)] {
        let (tablebase, known) =
            (Solver::in_memory().goal(&goal), oracle::distances_within(&goal, 6));
        let at =
            |wanted: &[u32]| sample(known.keys().filter(|board| wanted.contains(&known[board])), 1);
        let (ranges, all) = ([5..=6, 1..=1, 3..=3, 6..=6], at(&[1, 3, 5, 6]));
        let drawn =
            Vec::from_iter(tablebase.scramble(&within(all.len() as u64, &ranges, 4)).unwrap());
        assert_eq!(sample(&drawn, 1), all);
        let refusal = tablebase.scramble(&within(all.len() as u64 + 1, &ranges, 4)).err().unwrap();
        assert!(refusal.to_string().contains("at distances 1, 3, 5 to 6"), "{refusal}");

        let rungs = tablebase.ladder(&within(5, &ranges, 4)).unwrap();
        assert_eq!(Vec::from_iter(rungs.iter().map(|rung| rung.distance)), [1, 3, 5, 6]);
        for Rung { distance, boards, .. } in &rungs {
            assert_eq!(HashSet::<&Board>::from_iter(boards).len(), at(&[*distance]).len().min(5));
            assert!(boards.iter().all(|board| known[board] == *distance));
        }
        assert_eq!(tablebase.ladder(&within(5, &[5..=5], 4)).unwrap(), rungs[2..3]);
        assert!(tablebase.ladder(&within(5, &[9999..=u32::MAX], 4)).is_err());
    }
}

#[test]
fn unsolvable_draws_are_all_the_boards_that_the_search_misses() {
    let goal = oracle::odd_goal(2, 3, 1);
    let (tablebase, known) = (Solver::in_memory().goal(&goal), oracle::distances(&goal));
    let drawn: HashSet<Board> = tablebase.scramble(&unsolvable(360, 2)).unwrap().collect();
    assert!(drawn.len() == 360 && drawn.iter().all(|board| !known.contains_key(board)));
    assert!(tablebase.scramble(&unsolvable(361, 2)).is_err());

    let large = Solver::in_memory().goal(&oracle::odd_goal(4, 4, 5));
    assert!(
        large.scramble(&unsolvable(50, 2)).unwrap().all(|board| !board.can_reach(large.goal()))
    );
}

#[test]
fn a_draw_can_be_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    for goal in [oracle::odd_goal(3, 4, 5), oracle::odd_goal(4, 4, 5)] {
        let drawn =
            Solver::in_memory().goal(&goal).with_cancel(&cancel).scramble(&Scramble::new(9, 1));
        assert_eq!(drawn.err().unwrap().kind(), ErrorKind::Cancelled);
    }
}

#[test]
fn a_draw_that_would_not_fit_is_refused_before_it_starts() {
    let tablebase =
        Solver::in_memory().goal(&oracle::odd_goal(4, 4, 5)).with_memory_budget(1 << 20);
    for distances in [None, Some(30..=30)] {
        let refusal =
            tablebase.scramble(&within(5_000_000, distances.as_slice(), 1)).err().unwrap();
        assert_eq!(refusal.kind(), ErrorKind::NoMemory);
    }
    assert_eq!(tablebase.ladder(&within(5_000_000, &[1..=1], 1)).unwrap()[0].boards.len(), 4);
}

#[test]
fn the_eight_puzzle_has_its_published_solutions_and_mean() {
    let (tablebase, stats) = (in_memory("3x3"), in_memory("3x3").stats().unwrap());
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
            tablebase.scramble(&within(count, distances.as_slice(), 9)).unwrap().collect();
        assert!(drawn == expected, "{distances:?}");
        let message = tablebase
            .scramble(&within(count + 1, distances.as_slice(), 9))
            .err()
            .unwrap()
            .to_string();
        assert!(message.contains(&format!("only {count} board")), "{message}");
    }
}

#[test]
fn each_board_is_equally_likely_in_each_place() {
    let (tablebase, mut draws) = (Solver::in_memory().goal(&board("1 2 3/4 5 0")), HashMap::new());
    for seed in 0..7000 {
        for drawn in tablebase.scramble(&within(2, &[3..=5], seed)).unwrap().enumerate() {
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
    let audits = heuristics.map(|heuristic| tablebase.audit_heuristic(heuristic).unwrap());
    assert!(audits.iter().all(|audit| audit.passed() && audit.boards == 181_440));
    assert!(audits.is_sorted_by(|weaker, stronger| weaker.mean_ratio() < stronger.mean_ratio()));

    // Tiles 1 and 3 are two cells from home, and two of the three must leave the row.
    let usual = Solver::in_memory().goal(&board("123456780"));
    assert_eq!(heuristics.map(|it| usual.estimate(&board("321456780"), it).unwrap()), [2, 4, 8]);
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
        auditor.add(Estimated::new(board, &goal, guess(board), known[board]).unwrap()).unwrap();
    }
    assert!(auditor.add(Estimated::new(&goal, &goal, 99.0, 0).unwrap()).is_err());
    for audit in [tablebase.audit(guess).unwrap(), auditor.finish()] {
        assert_eq!(
            (audit.boards, audit.overestimates, audit.inconsistencies),
            (360, too_high.len() as u64, jumps as u64)
        );
        assert_eq!(
            audit.counterexample.map(|wrong| wrong.distance),
            too_high.iter().map(|board| known[board]).min()
        );
        assert_eq!(audit.by_distance().count(), 22);
        for at in audit.by_distance() {
            let layer = known.keys().filter(|board| known[board] == at.distance);
            let mut guesses: Vec<f64> = layer.map(guess).collect();
            guesses.sort_by(f64::total_cmp);
            let boards = guesses.len();
            assert_eq!(
                (at.boards, at.min, at.max),
                (boards as u64, guesses[0], guesses[boards - 1])
            );
            assert!((at.mean - guesses.iter().sum::<f64>() / boards as f64).abs() < 1e-9);
        }
    }
    assert!(tablebase.audit(|_| f64::NAN).is_err());
}

#[test]
fn an_auditor_meets_neighbours_at_any_size_and_keeps_goals_apart() {
    let (mut auditor, mut pairs) = (Auditor::default(), 0);
    for (rows, cols) in [(4, 4), (2, 8), (3, 6)] {
        let near = oracle::odd_goal(rows, cols, rows * cols - 1);
        for goal in [near, oracle::slide(&near, 'U').unwrap()] {
            let known = oracle::distances_within(&goal, 4);
            for (board, &distance) in &known {
                let next = ['D', 'R'].into_iter().filter_map(|step| oracle::slide(board, step));
                pairs += next.filter(|next| known.contains_key(next)).count() as u64;
                let doubled = Estimated::new(board, &goal, f64::from(2 * distance), distance);
                auditor.add(doubled.unwrap()).unwrap();
            }
        }
    }
    assert_eq!(auditor.finish().inconsistencies, pairs);
}

#[test]
fn the_blank_is_blamed_only_if_that_explains_every_estimate() {
    let (goal, hardest) = (board("123456780"), board("867254301"));
    let with_blank = |board: &Board| {
        board.cells().iter().zip(goal.cells()).filter(|(own, due)| own != due).count() as f64
    };
    let is_blamed = |heuristic: &(dyn Fn(&Board) -> f64 + Sync)| {
        render::audit_diagnosis(&in_memory("3x3").audit(heuristic).unwrap()).is_some()
    };
    assert!(is_blamed(&with_blank));
    assert!(!is_blamed(&|board| if *board == hardest { 22.0 } else { with_blank(board) }));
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
