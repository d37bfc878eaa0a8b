//! The learned part of the score: a weight for each two tiles that touch, by where each is bound.
//!
//! It tells tiles that can travel together from tiles that are in each other's way. A pair names no
//! shape or goal and has the weight of its mirror images, so one short list serves every puzzle.
//! `training.rs` makes the list, `weights.txt`.

use once_cell::race::OnceBox;

use super::terms::Offset;

/// The ways to a cell's neighbours. The first four are the moves, and `way ^ 1` is the way back.
pub(super) const WAYS: [Offset; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, 1], [-1, 1], [1, -1]];

/// A tile's **displacement** is the offset to its home, with each part cut to this.
const REACH: i32 = 2;
const SPAN: i32 = 2 * REACH + 1;

/// What stands for a displacement where there is no tile.
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
pub(super) const WALL: u8 = BLANK + 1;

/// With a power of two, a mask stands in for a bounds check.
const DISPLACEMENTS: usize = (WALL as usize + 1).next_power_of_two();

pub(super) fn displacement(offset: Offset) -> u8 {
    let [down, right] = offset.map(|steps| steps.clamp(-REACH, REACH) + REACH);
    (down * SPAN + right) as u8
}

/// A number for each displacement, each way, and each displacement of the neighbour that way.
pub(super) struct Pairs([[[i16; DISPLACEMENTS]; WAYS.len()]; DISPLACEMENTS]);

impl Pairs {
    /// Each pair's place in a list that has mirror images once, and the length of that list.
    pub fn places() -> (Self, usize) {
        let (mut places, mut count) = ([[[-1; DISPLACEMENTS]; WAYS.len()]; DISPLACEMENTS], 0);
        for (way, &offset) in WAYS.iter().enumerate() {
            for pair in (0..=WALL).flat_map(|one| (0..=WALL).map(move |other| [one, other])) {
                if places[usize::from(pair[0])][way][usize::from(pair[1])] >= 0 {
                    continue;
                }
                for mirror in 0..8 {
                    let way =
                        WAYS.iter().take_while(|&&way| way != reflect(offset, mirror)).count();
                    let [one, other] =
                        pair.map(|code| usize::from(reflect_displacement(code, mirror)));
                    places[one][way][other] = count;
                    places[other][way ^ 1][one] = count;
                }
                count += 1;
            }
        }
        (Self(places), count as usize)
    }

    #[inline]
    pub fn get(&self, one: u8, way: usize, other: u8) -> i32 {
        self.0[usize::from(one) % DISPLACEMENTS][way][usize::from(other) % DISPLACEMENTS].into()
    }

    /// The sum over a displacement's neighbours.
    #[inline]
    pub fn among(&self, one: u8, others: &[u8; WAYS.len()]) -> i32 {
        (0..WAYS.len()).map(|way| self.get(one, way, others[way])).sum()
    }
}

/// One of the eight symmetries of a square.
fn reflect([down, right]: Offset, mirror: u8) -> Offset {
    let down = if mirror & 1 == 0 { down } else { -down };
    let right = if mirror & 2 == 0 { right } else { -right };
    if mirror & 4 == 0 { [down, right] } else { [right, down] }
}

fn reflect_displacement(code: u8, mirror: u8) -> u8 {
    let offset = [i32::from(code) / SPAN - REACH, i32::from(code) % SPAN - REACH];
    if code < BLANK { displacement(reflect(offset, mirror)) } else { code }
}

pub(super) struct Weights {
    /// For tiles that touch on the board.
    pub now: Pairs,
    /// For tiles that touch in the goal.
    pub in_goal: Pairs,
}

impl Weights {
    pub fn learned() -> &'static Self {
        static LEARNED: OnceBox<Weights> = OnceBox::new();
        LEARNED.get_or_init(|| {
            let list = include_str!("weights.txt").split_whitespace().flat_map(str::parse);
            Box::new(Weights::new(&list.collect::<Vec<i16>>()))
        })
    }

    /// From a list for each field in turn, in the order of [`Pairs::places`].
    pub fn new(lists: &[i16]) -> Self {
        let (Pairs(places), count) = Pairs::places();
        let (now, in_goal) = lists.split_at(count);
        let [now, in_goal] = [now, in_goal].map(|list| {
            let weight = |place| usize::try_from(place).map_or(0, |place| list[place]);
            Pairs(places.map(|ways| ways.map(|others| others.map(weight))))
        });
        Self { now, in_goal }
    }
}
