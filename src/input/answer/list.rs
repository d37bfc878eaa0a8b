//! One list of moves: the sentences from the first move up to the first prose.
//!
//! Its moves are of one kind: directions, tile numbers, tiles with their ways, or boards. Boards
//! that stand among directions only illustrate them.

use std::iter::{Peekable, repeat_n};

use super::path::{Path, read_path};
use super::sentence::{Kind, Sentence, Sentences, without_ordinal};
use super::token::{Spelling, Token, Tokens, is_digit};
use super::{Answer, Attempt, Fault, MAX_STEPS, Step};
use crate::puzzle::{Board, Move, Notation, Shape};

/// What is known before a reply is read.
pub(super) struct Reader<'a> {
    pub notation: Notation,
    pub start: Option<&'a Board>,
}

#[derive(Default)]
pub(super) struct List<'a> {
    /// The first sentence that is more than trimming.
    pub first: Option<Sentence<'a>>,
    /// Each direction, with any number just before it.
    ways: Vec<(Move, Option<u8>)>,
    spelling: Option<Spelling>,
    has_runs: bool,
    mover: Option<Notation>,
    /// The sentences without a direction, a line each.
    numbers: String,
    /// The numbers in those sentences, with 0 for anything that is no tile.
    tiles: Vec<u8>,
    /// The first and the last number of its items, if they are numbered.
    pub ordinals: Option<(u32, u32)>,
    /// How many moves it says that it has, and how many directions came before that.
    count: Option<(u32, usize)>,
    /// Several directions stand in one sentence, so an empty line ends the list.
    pub is_on_one_line: bool,
    ends_in_a_link: bool,
    /// What is wrong with it, as soon as that is known.
    fault: Option<Fault<'a>>,
}

impl Reader<'_> {
    /// Takes the list at the front of the `sentences`, which may be empty.
    pub fn list<'a>(&self, sentences: &mut Peekable<Sentences<'a>>) -> List<'a> {
        let (mut list, mut shows_boards) = (List::default(), false);
        while let Some(&sentence) = sentences.peek() {
            match sentence.kind {
                _ if list.is_on_one_line && sentence.starts_paragraph => break,
                Kind::Claim if list.first.is_none() => {
                    return List { first: sentences.next(), ..list };
                }
                Kind::Prose | Kind::Claim => {
                    // A caption, such as "Goal reached:", may stand above a board.
                    let mut later = sentences.clone().skip(1).filter(|it| it.kind != Kind::Note);
                    let is_caption = sentence.text.trim_end_matches('*').ends_with(':')
                        && !list.is_on_one_line
                        && later.next().is_some_and(|it| it.kind == Kind::Numbers);
                    let mut is_illustrated = || {
                        shows_boards =
                            shows_boards || list.has_directions() || self.path(&list).is_some();
                        shows_boards
                    };
                    if !is_caption || !is_illustrated() {
                        break;
                    }
                    list.numbers.push('\n');
                }
                Kind::Note => list.numbers.push('\n'),
                _ => list.add(sentence),
            }
            sentences.next();
        }
        list
    }

    fn path(&self, list: &List) -> Option<Path> {
        let start = self.start.filter(|_| list.numbers.contains(is_digit))?;
        read_path(&list.numbers, start)
    }

    /// Whether a list is no more than one number or one board, which prose has for many reasons.
    pub fn is_slight(&self, list: &List) -> bool {
        let numbers = || list.numbers.split(|c| !is_digit(c)).filter(|it| !it.is_empty()).count();
        list.first.is_none_or(|first| first.kind == Kind::Numbers)
            && list.ways.is_empty()
            && (numbers() <= 1 || self.path(list).is_some_and(|path| path.boards == 1))
    }

    /// What a list says. `None` if it has only trimming.
    pub fn answer<'a>(&self, list: &mut List<'a>) -> Option<Result<Answer, Fault<'a>>> {
        let first = list.first?;
        let is_bare = list.ways.is_empty() && !list.numbers.contains(is_digit);
        Some(match (list.fault.take(), first.kind) {
            (Some(fault), _) => Err(fault),
            (_, Kind::Claim) => Ok(Answer::Unsolvable),
            _ if is_bare => Ok(Answer::Empty),
            _ if list.ends_in_a_link => Err(Fault::At(first.text, "breaks off")),
            _ => self.attempt(list, first.text).map(Answer::Moves),
        })
    }

    fn attempt<'a>(&self, list: &List, first: &'a str) -> Result<Attempt, Fault<'a>> {
        let path = self.path(list).map(|path| path.steps).transpose();
        let path = path.map_err(|cause| Fault::Other(format!("in the path of boards, {cause}")))?;
        let attempt = match path {
            // Between boards, an arrow only points to the next.
            Some(steps) if list.spelling.is_none_or(|it| it == Spelling::Arrows) => {
                Some(Attempt { steps, ..Attempt::default() })
            }
            Some(_) => self.directions(list),
            None if list.ways.is_empty() => tiles(list),
            None => {
                // The only number that may stand on a line by itself is their count.
                let mut numbers = list.numbers.split(|c| !is_digit(c)).filter(|it| !it.is_empty());
                let is_count = numbers.next().is_none_or(|it| it.parse() == Ok(list.ways.len()));
                self.directions(list).filter(|_| is_count && numbers.next().is_none())
            }
        };
        // In `right (2 moves)`, the count may be that of one direction.
        let is_closing = |(count, ways): (u32, usize)| {
            ways == 0 || (ways == list.ways.len() && (ways > 1 || count == 1))
        };
        attempt.filter(|_| list.count.is_none_or(is_closing)).ok_or(Fault::not_moves(first))
    }

    fn directions(&self, list: &List) -> Option<Attempt> {
        let numbers = || list.ways.iter().map(|&(_, number)| number);
        let mover = match list.mover {
            _ if numbers().all(|number| number == Some(0)) => Some(Notation::Blank),
            _ if numbers().any(|number| number.is_some()) => {
                if let Some(steps) = self.start.and_then(|start| slid_tiles(list, *start)) {
                    return Some(Attempt {
                        steps,
                        notation: Notation::Number,
                        ..Attempt::default()
                    });
                }
                let counts_up = numbers().zip(1..).all(|(number, place)| number == Some(place));
                (counts_up && list.ways.len() > 1).then_some(list.mover)?
            }
            mover => mover,
        };
        let ways = list.ways.iter().map(|&(way, _)| way);
        let attempt = Attempt::of_directions(ways, mover.unwrap_or(self.notation));
        Some(Attempt { is_ambiguous: mover.is_none(), has_runs: list.has_runs, ..attempt })
    }
}

impl<'a> List<'a> {
    pub fn has_directions(&self) -> bool {
        !self.ways.is_empty()
    }

    /// Whether two lists name the same directions.
    pub fn repeats(&self, other: &Self) -> bool {
        self.ways == other.ways
    }

    fn add(&mut self, sentence: Sentence<'a>) {
        if sentence.kind != Kind::Trimming && self.first.is_none() {
            self.first = Some(sentence);
        }
        if sentence.starts_paragraph || Tokens::new(sentence.text).next().is_some_and(is_ordinal) {
            self.numbers.push('\n');
        }
        let has_letters = || sentence.text.contains(char::is_alphabetic);
        if sentence.kind == Kind::Numbers || (sentence.kind == Kind::Trimming && !has_letters()) {
            self.numbers.extend([without_ordinal(sentence.text), "\n"]);
        }
        if self.fault.is_none() && self.add_tokens(sentence).is_none() {
            self.fault.get_or_insert(Fault::not_moves(sentence.text));
        }
    }

    /// `None` if the tokens do not fit together, or do not go on from the earlier ones.
    fn add_tokens(&mut self, sentence: Sentence) -> Option<()> {
        let (mut number, mut previous, mut directions) = (None, None, 0);
        for token in Tokens::new(sentence.text) {
            match token {
                Token::Way(way, spelling, times) => {
                    // Moves that are spelled another way are the same moves again, or a remark.
                    let usual = *self.spelling.get_or_insert(spelling);
                    let may_differ =
                        directions > 0 && ![usual, spelling].contains(&Spelling::Arrows);
                    (spelling == usual || may_differ).then_some(())?;
                    if times as usize > MAX_STEPS - self.ways.len() {
                        let cause = format!("the moves are past the limit of {MAX_STEPS}");
                        self.fault = Some(Fault::Other(cause));
                        return None;
                    }
                    self.ways.extend(repeat_n((way, number.take()), times as usize));
                    self.has_runs |= times > 1;
                    directions += 1;
                }
                Token::Number(tile) if sentence.kind != Kind::Directions => {
                    self.tiles.push(if tile < Shape::MAX_CELLS as u32 { tile as u8 } else { 0 });
                }
                Token::Word => self.tiles.push(0),
                Token::Number(tile) => {
                    number.replace(u8::try_from(tile).ok()?).is_none().then_some(())?
                }
                Token::Ordinal(ordinal) => {
                    self.ordinals = Some(match self.ordinals {
                        None if ordinal <= 1 && self.ways.is_empty() => (ordinal, ordinal),
                        Some((first, last)) if ordinal == last + 1 => (first, ordinal),
                        _ => return None,
                    });
                }
                Token::Count(count) => _ = self.count.get_or_insert((count, self.ways.len())),
                Token::Mover(mover)
                    if number.is_none() && self.ways.last().is_none_or(|it| it.1.is_none()) =>
                {
                    (*self.mover.get_or_insert(mover) == mover).then_some(())?;
                }
                Token::NoMoves if sentence.kind == Kind::Directions && !self.ways.is_empty() => {
                    return None;
                }
                Token::Link | Token::Mover(_) | Token::NoMoves => {}
            }
            previous = Some(token);
        }
        if sentence.kind != Kind::Trimming || sentence.text.contains(char::is_alphabetic) {
            self.ends_in_a_link = previous == Some(Token::Link);
        }
        self.is_on_one_line |= directions > 1 && self.ordinals.is_none();
        number.is_none().then_some(())
    }
}

fn is_ordinal(token: Token) -> bool {
    matches!(token, Token::Ordinal(_))
}

/// Tile numbers, unless they are grouped as coordinates are, or one is no tile of any board.
fn tiles(list: &List) -> Option<Attempt> {
    let lines = list.numbers.lines().filter(|line| line.contains(is_digit));
    let mut steps: Vec<Step> = list.tiles.iter().copied().map(Step::Tile).collect();
    // A count may stand above the tiles, unless each tile has a line to itself too.
    let heading = lines.clone().next().and_then(|line| line.trim().parse::<usize>().ok());
    if heading == Some(steps.len().saturating_sub(1)) && lines.count() < steps.len() {
        steps.remove(0);
    }
    let is_grouped =
        list.numbers.matches(['[', '(', '{']).count() > 1 && !list.numbers.contains('\\');
    let is_one_each =
        list.ordinals.is_none_or(|(first, last)| (last - first) as usize + 1 == steps.len());
    let attempt = Attempt { steps, notation: Notation::Number, ..Attempt::default() };
    let are_tiles = !list.tiles.contains(&0) && list.tiles.len() <= MAX_STEPS;
    (are_tiles && !is_grouped && is_one_each).then_some(attempt)
}

/// The tiles of `7 down, 4 left`, if each of them can go the way that is given.
fn slid_tiles(list: &List, mut board: Board) -> Option<Vec<Step>> {
    let slide = |&(way, tile): &(Move, Option<u8>)| {
        let from = board.cells().iter().position(|&cell| Some(cell) == tile && cell != 0)?;
        while board.blank() != from {
            board = board.slide(way.opposite())?;
        }
        tile.map(Step::Tile)
    };
    list.ways.iter().map(slide).collect()
}
