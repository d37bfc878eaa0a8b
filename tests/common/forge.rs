//! A table file taken apart and put together again, following `docs/format.md` and nothing else.

use tilebase::Board;

/// A file's content, without its checksums.
#[derive(Clone)]
pub struct Parts {
    /// The format version.
    pub version: u32,
    /// The header's fields.
    pub fields: Vec<u8>,
    /// The entries.
    pub entries: Vec<u8>,
}

impl Parts {
    /// Where `entry_bytes` is among the fields of version 1. The number of counts follows, and then
    /// the counts.
    pub const ENTRY_BYTES_AT: usize = 7;

    /// The parts of a sound file.
    pub fn of(file: &[u8]) -> Self {
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap());
        let fields = file[20..20 + word(12) as usize].to_vec();
        let entry_bytes_at = match word(8) {
            1 => Self::ENTRY_BYTES_AT,
            2 => Self::ENTRY_BYTES_AT + 2,
            _ => 13 + usize::from(fields[0] * fields[1]),
        };
        let entry_bytes = word(20 + entry_bytes_at) as usize;
        Self { version: word(8), fields, entries: file[file.len() - entry_bytes..].to_vec() }
    }

    /// A file whose checksums all pass, whatever the parts are.
    pub fn file(&self) -> Vec<u8> {
        let checksum = crc32fast::hash(&self.fields);
        let numbers = [self.version, self.fields.len() as u32, checksum].map(u32::to_le_bytes);
        let mut file = [b"TILEBASE", numbers.as_flattened(), &self.fields].concat();
        for (number, block) in (0..).zip(self.entries.chunks(4096)) {
            let mut hasher = crc32fast::Hasher::new_with_initial(checksum.wrapping_add(number));
            hasher.update(block);
            file.extend(hasher.finalize().to_le_bytes());
        }
        file.resize(file.len().next_multiple_of(4096), 0);
        file.extend(&self.entries);
        file
    }
}

/// Where a solvable board's entry is in a full table.
pub fn index(board: &Board, goal: &Board) -> usize {
    let in_lines = |board: &Board| -> Vec<u8> {
        let (rows, cols) = (board.shape().rows(), board.shape().cols());
        let cell = |at: usize| {
            if cols > rows { at % rows * cols + at / rows } else { at }
        };
        (0..rows * cols).map(|at| board.cells()[cell(at)]).collect()
    };
    let (mut tiles, mut goal_tiles) = (in_lines(board), in_lines(goal));
    let plane = tiles.iter().position(|&tile| tile == 0).unwrap();
    tiles.remove(plane);
    goal_tiles.retain(|&tile| tile != 0);
    let renamed: Vec<_> =
        tiles.iter().map(|tile| goal_tiles.iter().position(|other| other == tile)).collect();
    let factorial = |n: usize| (1..=n).product::<usize>();
    let m = renamed.len();
    let digit = |i: usize| renamed[i..].iter().filter(|&&later| later < renamed[i]).count();
    let rank: usize = (0..m).map(|i| digit(i) * factorial(m - 1 - i)).sum();
    plane * factorial(m) / 2 + rank / 2
}
