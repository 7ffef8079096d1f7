//! Test cases, generated from a fixed seed, smallest first.

use queencount::{Board, Options, Result, Square};

use super::input::Shape;

/// HDU's input repeats its queries. With this many, even a search by masks takes seconds, while reading and printing them
/// takes a fraction of one.
const REPEATED_QUERIES: usize = 20_000;

pub struct Case {
    pub boards: Vec<Board>,
    pub text: String,
}

impl Case {
    /// Calls of LeetCode's function in one process. The first has solutions, so whatever it leaves behind shows.
    pub fn of_calls() -> Result<Self> {
        let boards = [4, 1, 2, 3, 5, 6, 7, 8, 9].into_iter().map(Board::new).collect::<Result<Vec<_>>>()?;
        Ok(Self { text: boards.iter().map(|board| format!("{}\n", board.size())).collect(), boards })
    }

    pub fn largest(&self) -> usize {
        self.boards.iter().map(Board::size).max().unwrap_or(0)
    }

    /// Whether it asks for the same few boards again and again.
    pub fn is_repetitive(&self) -> bool {
        self.boards.len() == REPEATED_QUERIES
    }

    pub fn label(&self) -> String {
        match &self.boards[..] {
            [board] => format!("N={}", board.size()),
            boards => format!("{} boards", boards.len()),
        }
    }
}

impl Shape {
    pub fn cases(self) -> Result<Vec<Case>> {
        let rng = &mut fastrand::Rng::with_seed(9663);
        let mut boards = Vec::new();
        match self {
            Self::Size(sizes) => boards = sizes.iter().map(|&n| Board::new(n)).collect::<Result<_>>()?,
            Self::Sizes => boards = (1..=10).map(Board::new).collect::<Result<_>>()?,
            Self::Grid => {
                boards = [0, 1, 2, 4, 6, 8, 12, 16, 24, 64]
                    .iter()
                    .map(|&holes| holed(8, holes, rng))
                    .collect::<Result<_>>()?
            }
            Self::Grids | Self::Holes => {
                for n in 3..=if let Self::Grids = self { 15 } else { 12 } {
                    boards.extend([
                        holed(n, if n < 14 { 0 } else { 2 * n }, rng)?,
                        holed(n, if n < 14 { n } else { 4 * n }, rng)?,
                    ]);
                }
            }
            Self::OneQueenEach => {
                for queen in [(0, 0), (0, 1), (1, 0), (2, 6), (3, 3), (4, 1), (7, 3), (7, 7)] {
                    boards.push(Board::new(8)?.with_queens([queen])?);
                }
            }
            Self::Columns => {
                for n in 1..=20 {
                    boards.extend([scattered(n, n / 7, rng)?, scattered(n, n / 2, rng)?]);
                    boards.extend(
                        solution(n, rng)?
                            .map(|queens| Board::new(n)?.with_queens(queens[..n.div_ceil(3)].to_vec()))
                            .transpose()?,
                    );
                }
            }
            Self::Queens => {
                for least in [8, 6, 5, 4, 3, 3, 2, 2, 1, 1] {
                    boards.push(one_completion(least, rng)?);
                }
            }
        }
        let mut groups: Vec<Vec<Board>> = boards.iter().map(|board| vec![board.clone()]).collect();
        // Several boards in one input, large before small, catch state that is left over from the one before.
        if matches!(self, Self::Sizes | Self::Grids | Self::Holes | Self::OneQueenEach) {
            let small = boards.iter().filter(|board| board.size() <= 10);
            groups.push(small.clone().rev().chain(small.take(4)).cloned().collect());
        }
        if let Self::Sizes = self {
            // Most are the largest, as the others cost a search next to nothing.
            let size = |query| if query % 4 == 0 { rng.usize(1..=10) } else { 10 };
            groups.push((0..REPEATED_QUERIES).map(size).map(Board::new).collect::<Result<_>>()?);
        }
        Ok(groups.into_iter().map(|boards| Case { text: self.write(&boards), boards }).collect())
    }
}

fn shuffled_squares(n: usize, rng: &mut fastrand::Rng) -> Vec<Square> {
    let mut squares: Vec<Square> =
        (0..n * n).map(|index| Square::new((index / n) as u32, (index % n) as u32)).collect();
    rng.shuffle(&mut squares);
    squares
}

fn holed(n: usize, holes: usize, rng: &mut fastrand::Rng) -> Result<Board> {
    Board::new(n)?.with_blocked(shuffled_squares(n, rng).into_iter().take(holes))
}

/// Peaceful queens at random. They often have no completion.
fn scattered(n: usize, queens: usize, rng: &mut fastrand::Rng) -> Result<Board> {
    let mut board = Board::new(n)?;
    for square in shuffled_squares(n, rng) {
        let more = board.clone().with_queens([square])?;
        if more.queens().len() <= queens && more.conflict().is_none() {
            board = more;
        }
    }
    Ok(board)
}

/// A random solution's queens, in a random order.
fn solution(n: usize, rng: &mut fastrand::Rng) -> Result<Option<Vec<Square>>> {
    Ok(queencount::solve(&Board::new(n)?, &Options::new().seed(rng.u64(..)))?.ok().map(|solution| {
        let mut queens: Vec<Square> = (0..).zip(solution.columns()).map(Square::from).collect();
        rng.shuffle(&mut queens);
        queens
    }))
}

/// At least `least` queens of a solution, and as many more as it takes to leave only that completion.
fn one_completion(least: usize, rng: &mut fastrand::Rng) -> Result<Board> {
    let mut board = Board::new(8)?;
    for queen in solution(8, rng)?.unwrap_or_default() {
        if board.queens().len() < least || queencount::count(&board, &Options::new())?.solutions > 1 {
            board = board.with_queens([queen])?;
        }
    }
    Ok(board)
}
