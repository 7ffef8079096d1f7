//! Sets of lines, and the layers that they make. In a set's mask, bit `j` stands for line `2j + parity`.

use crate::base::bits::{low_bits, ones};
use crate::board::Open;

/// The largest board that is counted by colours: a colour's diagonals must fit one word.
pub(crate) const MAX_N: usize = 32;

/// The most lines of one parity.
pub(crate) const MAX_LINES: usize = MAX_N / 2;

/// One of a cell's four sets: the even rows, odd rows, even columns or odd columns that hold black queens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Re,
    Ro,
    Ce,
    Co,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Re, Self::Ro, Self::Ce, Self::Co];

    pub fn parity(self) -> usize {
        self as usize % 2
    }
}

/// How many of `n` lines have this parity.
pub(crate) fn line_count(n: usize, parity: usize) -> usize {
    (n + 1 - parity) / 2
}

/// The other lines of that parity.
pub(crate) fn complement(n: usize, parity: usize, mask: u16) -> u16 {
    mask ^ low_bits(line_count(n, parity)) as u16
}

pub(crate) fn reversed(mask: u16, lines: usize) -> u16 {
    (u32::from(mask.reverse_bits()) >> (MAX_LINES - lines)) as u16
}

/// The mask's rotations within `lines` bits, and their reversals. Some may repeat.
pub(crate) fn ring_images(mask: u16, lines: usize) -> impl Iterator<Item = u16> {
    let twice = u32::from(mask) << lines | u32::from(mask);
    let rotated = (0..=lines).map(move |turn| (twice >> turn) as u16 & low_bits(lines) as u16);
    rotated.flat_map(move |mask| [mask, reversed(mask, lines)])
}

/// Every set of `size` out of `lines`, in the order of their masks.
pub(crate) fn subsets(lines: usize, size: usize) -> impl Iterator<Item = u16> {
    (0..=low_bits(lines) as u16).filter(move |mask| mask.count_ones() as usize == size)
}

/// The sum of the lines' squared distances from the centre, in half squares.
pub(crate) fn moment(n: usize, parity: usize, mask: u16) -> u32 {
    ones(mask).map(|j| (2 * (2 * j + parity)).abs_diff(n - 1).pow(2) as u32).sum()
}

/// The least total moment of the rows and columns of `queens` peaceful queens on one colour.
///
/// Measured from the centre, (r + c)^2 + (r - c)^2 = 2 (r^2 + c^2). The queens' diagonals are distinct and two apart,
/// so the left side sums to no less than it does for the most central ones.
pub(crate) fn least_moment(queens: usize) -> u32 {
    (4 * (queens.pow(3) - queens) / 3) as u32
}

/// No more peaceful queens than this stand on one colour, even with the moment of every line of the board.
pub(crate) fn most_on_a_colour(n: usize) -> usize {
    (0..=n).rfind(|&queens| 2 * least_moment(queens) <= least_moment(n)).unwrap_or(0)
}

/// The numbers of black queens that a solution can have.
pub(crate) fn layers(n: usize) -> impl Iterator<Item = usize> {
    (n % 2..=n).step_by(2).filter(move |&black| black.max(n - black) <= most_on_a_colour(n))
}

/// The role's lines that have a free black square, and those that have a free white one.
pub(crate) fn lines_by_colour(board: &Open, role: Role) -> [u16; 2] {
    let mut has_colour = [0; 2];
    for (row, column) in board.free_squares() {
        let line = if matches!(role, Role::Re | Role::Ro) { row } else { column };
        if line % 2 == role.parity() {
            has_colour[(row + column) % 2] |= 1 << (line / 2);
        }
    }
    has_colour
}

/// Tells the sets whose lines each have a free black square, while each other line of that parity has a free white one.
pub(crate) fn can_hold(board: &Open, role: Role) -> impl Fn(u16) -> bool + use<> {
    let (n, [has_black, has_white]) = (board.n, lines_by_colour(board, role));
    move |mask| mask & !has_black == 0 && complement(n, role.parity(), mask) & !has_white == 0
}
