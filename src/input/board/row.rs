//! Words, cells and rows: a board as it was written, before anything is checked.

use smallvec::SmallVec;

/// A line with this many cells is a board, not a row of one, unless something gives that width.
pub(super) const WHOLE_LINE: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    /// Any number. Every spelling of the blank is 0.
    Tile(u32),
    /// Nothing between two separators: a margin, or the blank if nothing else is.
    Empty,
    /// A word that is no tile. It keeps its place, so that a typo does not change the layout.
    Junk,
}

impl Cell {
    pub(super) const BLANK: Self = Self::Tile(0);

    /// The cell for one character of a packed word.
    pub(super) fn packed(byte: u8) -> Self {
        Self::Tile(char::from(byte).to_digit(10).unwrap_or(0))
    }
}

/// Whether a character can stand for a cell: a digit, or a sign for the blank.
pub(super) fn is_packable(byte: u8) -> bool {
    byte.is_ascii_digit() || b"x_-.*be".contains(&byte.to_ascii_lowercase())
}

/// A short word, with both of its readings: `12` is tile 12, or tiles 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Word {
    /// The word as one cell.
    pub(super) cell: Cell,
    /// The word as packed cells: the first `length` of these.
    chars: [u8; 3],
    length: u8,
}

impl Word {
    /// A word that can only be this cell.
    pub(super) fn only(cell: Cell) -> Self {
        Self { cell, chars: [0; 3], length: 0 }
    }

    /// The word with this text, unless it is neither one cell nor up to three packed ones.
    pub(super) fn new(text: &str) -> Option<Self> {
        let mut word = Self::only(number(text).or_else(|| blank(text)).unwrap_or(Cell::Junk));
        if text.len() <= word.chars.len() && text.bytes().all(is_packable) {
            word.length = text.len() as u8;
            word.chars[..text.len()].copy_from_slice(text.as_bytes());
        }
        (word.cell != Cell::Junk || word.length > 0).then_some(word)
    }

    /// Whether it has the three characters that no tile needs.
    pub(super) fn is_packed_row(self) -> bool {
        self.length == 3 && !self.is_float()
    }

    pub(super) fn unpacked(self) -> impl Iterator<Item = Cell> {
        let chars = self.chars.into_iter().take(self.length.into());
        chars.map(Cell::packed)
    }

    fn sides(self) -> Option<(usize, usize)> {
        let [rows @ b'2'..=b'9', b'x' | b'X', cols @ b'2'..=b'9'] = self.chars else {
            return None;
        };
        Some(((rows - b'0').into(), (cols - b'0').into()))
    }

    fn is_float(self) -> bool {
        self.cell != Cell::Junk && self.chars[0] != b'.' && self.chars.contains(&b'.')
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.chars[..self.length.into()]).unwrap_or_default()
    }
}

/// `7` and `07`, and also `7.`, `7.0` and `7.0e+00`, as an array of floats prints it.
fn number(text: &str) -> Option<Cell> {
    let whole = text.bytes().take_while(u8::is_ascii_digit).count();
    let (digits, rest) = text.as_bytes().split_at(whole);
    // A parser of floats would be a twentieth of the page's download.
    if let (1, Some((mantissa, power))) = (whole, text.split_once(['e', 'E'])) {
        let power = power.strip_prefix('+')?.parse::<usize>().ok().filter(|&power| power < 3)?;
        let fraction = mantissa[1..].strip_prefix('.').or((mantissa.len() == 1).then_some(""))?;
        let all = format!("{}{fraction}00", &mantissa[..1]);
        let (number, zeros) = all.split_at_checked(power + 1)?;
        return number.parse().ok().filter(|_| zeros.bytes().all(|it| it == b'0')).map(Cell::Tile);
    }
    let is_number = match rest {
        [] => (1..=3).contains(&whole),
        [b'.', zeros @ ..] => (1..=2).contains(&whole) && zeros.iter().all(|&zero| zero == b'0'),
        _ => false,
    };
    let shift_in = |number, digit: &u8| number * 10 + u32::from(digit - b'0');
    is_number.then(|| Cell::Tile(digits.iter().fold(0, shift_in)))
}

fn blank(text: &str) -> Option<Cell> {
    const SPELLINGS: &[&str] =
        &["x", "_", "-", ".", "*", "b", "e", "none", "null", "__", "--", "..", "xx", "□"];
    let is_minus_one = text.strip_prefix('-').and_then(number) == Some(Cell::Tile(1));
    (is_minus_one || SPELLINGS.iter().any(|blank| blank.eq_ignore_ascii_case(text)))
        .then_some(Cell::BLANK)
}

/// Cells side by side: a row of a board, or a whole board written flat.
#[derive(Clone, Debug, Default)]
pub(super) struct CellRow {
    pub(super) line: u64,
    pub(super) cells: SmallVec<[Cell; 4]>,
    /// Written with nothing between the cells.
    pub(super) packed: bool,
    /// Written with only spaces between some cells.
    pub(super) spaced: bool,
    /// Its value, if it is a lone number of one or two digits.
    pub(super) number: Option<u8>,
    /// Its two numbers, if it could be a size such as `2x3`.
    pub(super) sides: Option<(usize, usize)>,
    /// What is wrong with its first junk.
    pub(super) fault: Option<String>,
    pub(super) layout: Layout,
}

/// The columns of text that a line's numbers end in, a bit each, and how long the line is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layout {
    ends: u64,
    length: usize,
}

impl Layout {
    /// Only a line of numbers and spaces has one.
    pub(super) fn of(line: &str) -> Self {
        let bytes = line.as_bytes();
        if bytes.len() > 64 || !bytes.iter().all(|byte| *byte == b' ' || byte.is_ascii_digit()) {
            return Self::default();
        }
        let is_end =
            |&at: &usize| bytes[at] != b' ' && bytes.get(at + 1).is_none_or(|next| *next == b' ');
        Self { ends: (0..bytes.len()).filter(is_end).map(|at| 1 << at).sum(), length: bytes.len() }
    }
}

impl CellRow {
    pub(super) fn packed(line: u64, cells: impl Iterator<Item = Cell>) -> Self {
        Self { line, cells: cells.collect(), packed: true, ..Self::default() }
    }

    /// The row with a cell for each word. Where spaces separate cells, none can be empty.
    pub(super) fn plain(line: u64, words: &[Word], spaced: bool) -> Self {
        let cells = words.iter().map(|word| word.cell);
        let junk = words.iter().find(|word| word.cell == Cell::Junk);
        Self {
            line,
            cells: cells.filter(|&cell| !spaced || cell != Cell::Empty).collect(),
            spaced,
            fault: junk.map(|word| format!("{:?} is not a tile", word.text())),
            ..Self::default()
        }
    }

    /// The rows that a run of words makes: one, or one for each word if they are packed.
    pub(super) fn of_words(line: u64, words: &[Word], spaced: bool) -> SmallVec<[Self; 1]> {
        let mut filled = words.iter().filter(|word| word.cell != Cell::Empty);
        let unpack =
            |word: &Word| Self { sides: word.sides(), ..Self::packed(line, word.unpacked()) };
        // Digits spell ten tiles at most, so more words are a row of a board past the limit.
        if filled.clone().count() <= 5
            && filled.clone().all(|word| word.length >= 2)
            && filled.clone().any(|word| word.is_packed_row())
        {
            return filled.map(unpack).collect();
        }
        let row = match (filled.next(), filled.next()) {
            (None, _) => return SmallVec::new(),
            (Some(word), None) => Self {
                number: word.text().parse().ok(),
                ..match word.length {
                    2 if words.len() == 1 => unpack(word),
                    3 => unpack(word),
                    _ => Self::plain(line, words, spaced),
                }
            },
            _ => Self::plain(line, words, spaced),
        };
        [row].into()
    }

    /// Takes spaces for an empty cell, where they stand in the one column that only `other` fills.
    pub(super) fn line_up_with(&mut self, other: &Self) {
        let (own, gap) = (self.layout.ends, other.layout.ends & !self.layout.ends);
        let is_shown =
            gap.count_ones() == 1 && (gap.trailing_zeros() as usize) < self.layout.length;
        if is_shown
            && own | gap == other.layout.ends
            && self.spaced
            && own.count_ones() as usize == self.cells.len()
        {
            self.cells.insert((own & (gap - 1)).count_ones() as usize, Cell::Empty);
        }
    }

    /// The numbers in it, with 0 for the blank.
    pub(super) fn tiles(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().filter_map(|&cell| match cell {
            Cell::Tile(tile) => Some(tile),
            Cell::Empty | Cell::Junk => None,
        })
    }

    /// The rows that it gives, if it could be the size of a board that is two wide.
    pub(super) fn height_of_narrow(&self) -> Option<usize> {
        match self.cells[..] {
            [Cell::Tile(rows @ 2..=50), Cell::Tile(2)] if !self.packed => Some(rows as usize),
            _ => None,
        }
    }

    /// How many cells are not empty.
    pub(super) fn width(&self) -> usize {
        let filled = self.cells.iter().filter(|&&cell| cell != Cell::Empty);
        filled.count()
    }

    /// Whether it can be this wide, if need be with an empty cell as the blank.
    pub(super) fn fits(&self, width: usize) -> bool {
        let may_hide_blank = self.has_empty_cell() && !self.cells.contains(&Cell::BLANK);
        self.width() == width || (self.width() + 1 == width && may_hide_blank)
    }

    pub(super) fn has_empty_cell(&self) -> bool {
        self.cells.contains(&Cell::Empty)
    }

    /// Whether it is mostly words, rather than a row with a typo.
    pub(super) fn is_prose(&self) -> bool {
        self.fault.is_some() && self.tiles().count() * 2 <= self.width()
    }

    /// How many of its tiles are also in `rows`.
    pub(super) fn shared_with(&self, rows: &[Self]) -> usize {
        let set = |row: &Self| row.tiles().fold(0u128, |set, tile| set | 1 << tile.min(127));
        let theirs = rows.iter().fold(0, |all, row| all | set(row));
        (set(self) & theirs).count_ones() as usize
    }

    /// Whether the two are flat boards rather than rows of one. Boards share most of their tiles;
    /// rows share none, or one through a typo.
    pub(super) fn is_board_beside(&self, other: &Self) -> bool {
        let narrower = self.width().min(other.width());
        narrower >= 3 + usize::from(!self.has_empty_cell() && !other.has_empty_cell())
            && self.shared_with(std::slice::from_ref(other)) * 2 > narrower
    }
}
