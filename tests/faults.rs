//! Whatever happens to a file, the result is the right answer or an error that names the file.

use std::fs;

use crate::common::forge::{self, Parts};
use crate::common::victim::Victim;
use crate::common::{board, oracle};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use tilebase::{Error, Metric, Rules, Solver};

/// The colour table of 2x3 in whole slides.
fn colour_table() -> Victim {
    let (folder, rules) = (TempDir::new().unwrap(), Rules::default().with_metric(Metric::Multi));
    Victim::of(folder, board("1 2 3/4 5 0"), rules, [(board("1 2 0/4 5 3"), "D".into())])
}

/// A full table with entries changed, and checksums to match.
fn forged(victim: &Victim, changes: &[(&str, u8)]) -> Vec<u8> {
    let mut parts = Parts::of(&victim.sound);
    for &(text, entry) in changes {
        parts.entries[forge::index(&board(text), &victim.goal)] = entry;
    }
    parts.file()
}

fn entry(distance: u8, parent: char) -> u8 {
    (distance / 2) << 2 | "UDLR".find(parent).unwrap() as u8
}

#[test]
fn every_prefix_is_rejected() {
    let full = Victim::new("1 2 3/4 5 0", 9);
    for victim in [&full, &colour_table()] {
        for len in 0..victim.sound.len() {
            victim.refuses(&victim.sound[..len]);
        }
    }
    assert!(full.rejects(&[&full.sound[..], &[0]].concat()).contains("4457 bytes, not 4456"));
}

#[test]
fn a_flipped_bit_is_rejected() {
    // Most of the file is padding, where one bit of each byte will do.
    let is_padding = |bit: &usize| (200..4096).contains(&(bit / 8)) && bit / 8 % 8 != bit % 8;
    for victim in [Victim::new("1 2/3 0", 1), colour_table()] {
        for bit in (0..8 * victim.sound.len()).filter(|bit| !is_padding(bit)) {
            let mut bytes = victim.sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            victim.rejects(&bytes);
        }
    }
}

#[test]
fn zeroed_swapped_and_foreign_blocks_are_rejected_and_repaired() {
    let (victim, other) =
        (Victim::new("1 2 3 4/5 6 7 0", 37), Victim::new("0 1 2 3/4 5 6 7", 9999));
    let (first, second) = (8192..12288, 12288..16384);
    let checksum_of = |parts: &Parts, block: usize| 20 + parts.fields.len() + 4 * block;
    let at = checksum_of(&Parts::of(&victim.sound), 1);

    let mut zeroed = victim.sound.clone();
    zeroed[first.clone()].fill(0);
    // A block fails in the wrong place even if its checksum goes with it.
    let mut swapped = victim.sound.clone();
    swapped[first.start..second.end].rotate_left(4096);
    swapped[at..at + 8].rotate_left(4);
    let mut foreign = victim.sound.clone();
    foreign[first.clone()].copy_from_slice(&other.sound[first]);
    foreign[at..at + 4].copy_from_slice(&other.sound[at..at + 4]);

    for bytes in [zeroed, swapped, foreign] {
        assert!(victim.rejects(&bytes).contains("block 1 fails its checksum"));
        victim.repairs(&bytes);
    }
}

#[test]
fn another_table_or_a_newer_version_under_this_name_is_rejected_and_replaced() {
    let victim = Victim::new("1 2 3/4 5 0", 1);
    let newer = Parts { version: 2, ..Parts::of(&victim.sound) };
    for (bytes, cause) in [
        (Victim::new("1 2/3 4/5 0", 99).sound, "it holds the 3x2 table"),
        (Victim::new("0 1 2/3 4 5", 99).sound, "for a blank in cell 0"),
        (newer.file(), "format version 2"),
        (b"<html>".repeat(1000), "not a tilebase file"),
    ] {
        assert!(victim.rejects(&bytes).contains(cause), "{cause}");
        victim.repairs(&bytes);
    }
}

#[test]
fn huge_lengths_under_a_valid_checksum_allocate_nothing() {
    let victim = Victim::new("1 2 3/4 5 0", 9);
    for field in 0..3 {
        for huge in [u64::MAX, 1 << 60, 1 << 32, (1 << 30) - 1] {
            let mut parts = Parts::of(&victim.sound);
            parts.fields[Parts::ENTRY_BYTES_AT + 8 * field..][..8]
                .copy_from_slice(&huge.to_le_bytes());
            victim.rejects(&parts.file());
        }
    }
}

#[test]
fn wrong_entries_under_valid_checksums_end_a_walk_and_fail_the_proof() {
    let victim = Victim::new("1 2 3/4 5 0", 1);
    let (two_away, one_away) = ("1 2 3/0 4 5", "1 2 3/4 0 5");
    for (fault, changes) in [
        ("a cycle", [(one_away, entry(1, 'L'))]),
        ("a move off the board", [(two_away, entry(2, 'L'))]),
        ("a distance too long", [(two_away, entry(4, 'R'))]),
        ("a second goal", [(two_away, entry(0, 'U'))]),
        ("the longest distance", [(two_away, u8::MAX)]),
        ("a goal that is not at 0", [("1 2 3/4 5 0", entry(2, 'L'))]),
    ] {
        let bytes = forged(&victim, &changes);
        assert!(victim.refuses(&bytes).contains("board "), "{fault}");
        assert!(victim.without_building().solve(&board(two_away)).is_err(), "{fault}");
        victim.repairs(&bytes);
    }
}

#[test]
fn the_proof_wants_the_first_nearer_move_and_the_true_counts() {
    let victim = Victim::new("1 2/3 0", 1);
    let rejection = |bytes| {
        fs::write(&victim.path, bytes).unwrap();
        victim.solver().verify(&victim.path).unwrap_err().to_string()
    };
    assert!(
        rejection(forged(&victim, &[("0 3/2 1", entry(6, 'R'))]))
            .contains("not its first nearer move")
    );

    let mut parts = Parts::of(&victim.sound);
    parts.fields[Parts::ENTRY_BYTES_AT + 16 + 8] += 1;
    parts.fields[Parts::ENTRY_BYTES_AT + 16 + 16] -= 1;
    assert!(rejection(parts.file()).contains("counts differ"));
}

#[test]
fn a_wrong_pattern_table_is_rejected_and_a_damaged_one_repaired() {
    let (folder, goal) = (TempDir::new().unwrap(), oracle::odd_goal(7, 2, 0));
    let start = oracle::replay(&goal, "DDRUL").unwrap();
    let victim = Victim::of(folder, goal, Rules::default(), [(start, "RDLUU".into())]);
    let mut parts = Parts::of(&victim.sound);
    parts.entries[9999] ^= 1;
    assert!(victim.rejects(&parts.file()).contains("differ from those of a new search"));

    victim.refuses(&victim.zeroed());
    victim.repairs(&victim.zeroed());
    assert_eq!(victim.solver().verify(&victim.path).unwrap(), victim.sound.len() as u64);
}

#[test]
fn a_colour_table_with_a_forged_header_is_rejected() {
    let victim = colour_table();
    let parts = Parts::of(&victim.sound);
    for (at, change) in (0..parts.fields.len()).flat_map(|at| [(at, 1), (at, 3), (at, 128)]) {
        let mut forged = parts.clone();
        forged.fields[at] ^= change;
        victim.rejects(&forged.file());
    }
}

#[test]
fn a_damaged_forged_or_foreign_colour_table_is_built_again() {
    let victim = colour_table();
    let mut flipped = victim.sound.clone();
    flipped[4100] ^= 4;
    let foreign = include_bytes!("data/6x2-blank3-multi-a2bc9-v3.tb").to_vec();
    let newer = Parts { version: 4, ..Parts::of(&victim.sound) }.file();
    for bytes in [flipped, victim.filled_with(0), victim.filled_with(0x55), foreign, newer] {
        victim.refuses(&bytes);
        victim.repairs(&bytes);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn arbitrary_bytes_are_an_error(fields in vec(any::<u8>(), 0..99), entries in vec(any::<u8>(), 0..999)) {
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [entries.clone(), Parts { version: 1, fields, entries }.file()] {
            fs::write(&file, bytes).unwrap();
            prop_assert!(Solver::in_memory().verify(&file).is_err());
        }
    }

    #[test]
    fn any_header_under_a_valid_checksum_is_rejected(at in 0..199usize, change in 1..=255u8) {
        let victim = Victim::new("1 2 3/4 5 0", 9);
        let mut parts = Parts::of(&victim.sound);
        parts.fields[at] ^= change;
        victim.rejects(&parts.file());
    }

    #[test]
    fn any_entries_under_valid_checksums_give_a_real_solution_or_an_error(
        changes in vec((0..360usize, any::<u8>()), 1..40),
    ) {
        let victim = Victim::new("1 2 3/4 5 0", 9);
        let mut parts = Parts::of(&victim.sound);
        changes.iter().for_each(|&(index, entry)| parts.entries[index] = entry);
        fs::write(&victim.path, parts.file()).unwrap();
        let tablebase = victim.without_building();
        for board in &victim.boards {
            let listed = tablebase.solutions(board).unwrap().flatten();
            for moves in listed.chain(tablebase.solve(board).into_iter().flatten()) {
                prop_assert_eq!(oracle::replay(board, &moves.to_string()), Some(victim.goal));
            }
            _ = tablebase.count_solutions(board);
        }
        let batch = tablebase.solve_many(&victim.boards).unwrap_or_default();
        for (board, moves) in victim.boards.iter().zip(batch) {
            prop_assert_eq!(oracle::replay(board, &moves.unwrap().to_string()), Some(victim.goal));
        }
        for error in [tablebase.stats().err(), tablebase.total_solutions().err()].iter().flatten() {
            prop_assert!(matches!(error, Error::Damaged { .. }), "{}", error);
        }
    }
}
