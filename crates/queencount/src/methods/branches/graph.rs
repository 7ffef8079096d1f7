//! A puzzle as sets of squares, a bit for each: what a queen spares, and what each exact line holds.

use crate::base::bits::ones;
use crate::board::Puzzle;

pub(crate) struct Graph {
    pub squares: usize,
    pub words: usize,
    /// By square: those that share no line with it.
    spared: Vec<u64>,
    /// The exact lines, kind by kind.
    lines: Vec<u64>,
    exact: usize,
    pub kinds: usize,
    /// By square: the numbers of all its lines, which are below `line_count`.
    pub through: Vec<Vec<u32>>,
    pub line_count: usize,
}

/// A set of so many words.
pub(crate) fn set(words: usize, squares: impl IntoIterator<Item = usize>) -> Vec<u64> {
    let mut set = vec![0; words];
    squares.into_iter().for_each(|square| set[square / 64] |= 1 << (square % 64));
    set
}

/// The squares of a set, from its words.
#[inline(always)]
pub(crate) fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| ones(word).map(move |bit| 64 * index + bit))
}

/// The words of what two sets share.
#[inline(always)]
pub(crate) fn both(a: &[u64], b: &[u64]) -> impl Iterator<Item = u64> + Clone {
    a.iter().zip(b).map(|(a, b)| a & b)
}

#[inline(always)]
pub(crate) fn size(words: impl IntoIterator<Item = u64>) -> usize {
    words.into_iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(crate) fn has(set: &[u64], square: usize) -> bool {
    set[square / 64] >> (square % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn remove(set: &mut [u64], square: usize) {
    set[square / 64] &= !(1 << (square % 64));
}

impl Graph {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (squares, exact, kinds) = (puzzle.squares.len(), puzzle.exact, puzzle.kinds);
        let words = squares.div_ceil(64).max(1);
        let (through, line_count) = (vec![Vec::new(); squares], puzzle.lines.len());
        let mut graph =
            Self { squares, words, spared: Vec::new(), lines: Vec::new(), exact, kinds, through, line_count };
        graph.spared = graph.all().repeat(squares);
        for (index, line) in puzzle.lines.iter().enumerate() {
            let set = graph.set(line.iter().map(|&square| square as usize));
            for &square in line {
                let spared = &mut graph.spared[square as usize * words..][..words];
                spared.iter_mut().zip(&set).for_each(|(spared, line)| *spared &= !line);
                graph.through[square as usize].push(index as u32);
            }
            graph.lines.extend(set.into_iter().filter(|_| index < exact));
        }
        graph
    }

    pub fn set(&self, squares: impl IntoIterator<Item = usize>) -> Vec<u64> {
        set(self.words, squares)
    }

    pub fn all(&self) -> Vec<u64> {
        self.set(0..self.squares)
    }

    #[inline(always)]
    pub fn spared(&self, square: usize) -> &[u64] {
        &self.spared[square * self.words..][..self.words]
    }

    #[inline(always)]
    pub fn lines(&self) -> impl Iterator<Item = &[u64]> + Clone {
        self.lines.chunks_exact(self.words)
    }

    pub fn lines_of_kind(&self, kind: usize) -> impl Iterator<Item = &[u64]> + Clone {
        self.lines().skip(kind * self.exact / self.kinds).take(self.exact / self.kinds)
    }

    /// Whether enough exact lines have a square among the `free` ones.
    #[inline(always)]
    pub fn has_room(&self, free: &[u64], queens: usize) -> bool {
        self.lines().filter(|line| both(line, free).any(|word| word != 0)).count() >= self.kinds * queens
    }
}
