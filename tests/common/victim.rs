//! A stored table of any kind, to be damaged.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;
use tilebase::{Board, Error, Rules, Solver, Tablebase};

use super::forge::Parts;
use super::{board, oracle, sample, with_notices};

/// A sound table in a folder, and boards with their answers.
pub struct Victim {
    folder: TempDir,
    pub goal: Board,
    rules: Rules,
    pub path: PathBuf,
    pub sound: Vec<u8>,
    pub boards: Vec<Board>,
    answers: Vec<String>,
}

impl Victim {
    /// A full table, and every `stride`-th board with its answer from the naive search.
    pub fn new(goal: &str, stride: usize) -> Self {
        let known = oracle::distances(&board(goal));
        let solved = |board| (board, oracle::solutions(&known, &board, "UDLR").remove(0));
        let cases = sample(known.keys(), stride).into_iter().map(solved);
        Self::of(TempDir::new().unwrap(), board(goal), Rules::default(), cases)
    }

    /// The first of a goal's tables, which are built unless the folder has them.
    pub fn of(
        folder: TempDir,
        goal: Board,
        rules: Rules,
        cases: impl IntoIterator<Item = (Board, String)>,
    ) -> Self {
        let tablebase = Solver::in_folder(folder.path()).goal(&goal).with_rules(&rules).unwrap();
        let path = tablebase.generate().unwrap().remove(0);
        let (boards, answers) = cases.into_iter().unzip();
        Self { sound: fs::read(&path).unwrap(), folder, goal, rules, path, boards, answers }
    }

    pub fn solver(&self) -> Solver {
        Solver::in_folder(self.folder.path())
    }

    pub fn without_building(&self) -> Tablebase {
        self.solver().no_build().goal(&self.goal).with_rules(&self.rules).unwrap()
    }

    /// The table with its entries zeroed, under the old checksums.
    pub fn zeroed(&self) -> Vec<u8> {
        let mut bytes = self.sound.clone();
        bytes[self.sound.len() - Parts::of(&self.sound).entries.len()..].fill(0);
        bytes
    }

    /// The table with one byte for all its entries, and checksums to match.
    pub fn filled_with(&self, byte: u8) -> Vec<u8> {
        let mut parts = Parts::of(&self.sound);
        parts.entries.fill(byte);
        parts.file()
    }

    /// Puts `bytes` in the table's place, and gives the reason why `verify` rejects them. A question
    /// gets its right answer, or an error that names the file.
    #[track_caller]
    pub fn rejects(&self, bytes: &[u8]) -> String {
        fs::write(&self.path, bytes).unwrap();
        let tablebase = self.without_building();
        let names_the_file =
            |error: &Error| matches!(error, Error::Damaged { path, .. } if *path == self.path);
        for (board, answer) in self.boards.iter().zip(&self.answers).step_by(5) {
            match tablebase.solve(board) {
                Ok(moves) => assert_eq!(moves.unwrap().to_string(), *answer),
                Err(error) => assert!(names_the_file(&error), "{error}"),
            }
        }
        match tablebase.solve_many(&self.boards) {
            Ok(all) => assert!(
                all.into_iter().map(|moves| moves.unwrap().to_string()).eq(self.answers.clone())
            ),
            Err(error) => assert!(names_the_file(&error), "{error}"),
        }
        let error = self.solver().verify(&self.path).unwrap_err();
        assert!(names_the_file(&error), "{error}");
        error.to_string()
    }

    /// [`Victim::rejects`], for damage that the questions must notice.
    #[track_caller]
    pub fn refuses(&self, bytes: &[u8]) -> String {
        let reason = self.rejects(bytes);
        assert!(self.boards.iter().any(|board| self.without_building().solve(board).is_err()));
        assert!(self.without_building().solve_many(&self.boards).is_err());
        reason
    }

    /// With building allowed, every answer is right and the file is made whole, once.
    #[track_caller]
    pub fn repairs(&self, bytes: &[u8]) {
        fs::write(&self.path, bytes).unwrap();
        let (solver, notices) = with_notices(self.solver());
        for (board, answer) in self.boards.iter().zip(&self.answers) {
            let tablebase = solver.goal(&self.goal).with_rules(&self.rules).unwrap();
            assert_eq!(tablebase.solve(board).unwrap().unwrap().to_string(), *answer);
        }
        assert_eq!(*notices.lock().unwrap(), ["repairing", "building"]);
        assert!(fs::read(&self.path).unwrap() == self.sound);
    }
}
