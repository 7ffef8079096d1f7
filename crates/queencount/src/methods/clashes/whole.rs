//! Up to four queens, with none placed.
//!
//! Join every two free squares that attack each other by an *edge*. The sets of K squares with no edge are then an alternating sum,
//! over each way that edges can join K points, of how often that way occurs. Most of those numbers follow from each square's
//! *degree*, which is how many it attacks, and from the lines' lengths. The rest are triangles, and shapes that have a ring of four.

use super::grid::Grid;
use super::moves::{Step, cross, minus, times};
use crate::base::error::Result;
use crate::run::Stop;
use crate::simd::{JoinVector, Simd, StarsVector, Vectorized, enter};

pub(super) const MOST_QUEENS: usize = 4;

pub(super) fn count(grid: &Grid, simd: Simd, stop: &Stop) -> Result<u128> {
    if grid.queens < MOST_QUEENS {
        return Ok(up_to_three(grid, simd, stop)? as u128);
    }
    // The rings are counted only on an empty board. So squares go from that one by one, each with the solutions that have a queen
    // there; or if the free squares are the fewer, they come one by one to a board that has none.
    let takes_away = 2 * grid.free_count() > grid.is_free.len();
    let mut board = Grid { is_free: vec![takes_away; grid.is_free.len()], ..grid.clone() };
    let mut solutions = if takes_away { four(&board, simd, stop)? } else { 0 };
    for (place, square) in grid.squares().enumerate().filter(|&(place, _)| grid.is_free[place] != takes_away) {
        let mut others = Grid { queens: 3, ..board.clone() };
        others.strike(square);
        solutions += up_to_three(&others, simd, stop)? * if takes_away { -1 } else { 1 };
        board.is_free[place] = !takes_away;
    }
    Ok(solutions as u128)
}

fn choose(of: impl Into<i128>, size: usize) -> i128 {
    let of = of.into();
    (0..size as i128).fold(1, |ways, i| ways * (of - i) / (i + 1))
}

/// What the lines and the degrees tell.
struct Graph {
    squares: i128,
    /// By square. One that is not free has 0.
    degrees: Vec<i64>,
    /// Of the lines of all kinds: how many free squares each has.
    lengths: Vec<i64>,
    edges: i128,
    /// The pairs of edges that meet.
    corners: i128,
}

/// Numbers the lines of all kinds, and gives the one through a square that takes the step of this `kind`.
#[inline]
fn line_number(grid: &Grid, kind: usize, square: Step) -> usize {
    let reach = grid.sides[0] + grid.sides[1];
    2 * reach as usize * kind + (reach + cross(grid.moves.lines[kind], square)) as usize
}

/// For each line, the sum of a number of each of its squares.
fn along_lines(grid: &Grid, number: impl Fn(usize) -> i64) -> Vec<i64> {
    let mut sums = vec![0; 2 * (grid.sides[0] + grid.sides[1]) as usize * grid.moves.lines.len()];
    for kind in 0..grid.moves.lines.len() {
        grid.squares().enumerate().for_each(|(place, square)| sums[line_number(grid, kind, square)] += number(place));
    }
    sums
}

/// For each free square, the sum of a number of each square that it attacks. That number is 0 where a square is not free.
fn over_attacks(grid: &Grid, number: impl Fn(usize) -> i64) -> Vec<i64> {
    let sums = along_lines(grid, &number);
    let around = |(place, square): (usize, Step)| {
        let on_lines = (0..grid.moves.lines.len()).map(|kind| sums[line_number(grid, kind, square)] - number(place));
        let by_leaps = grid.moves.leaps.iter().filter_map(|&leap| grid.place(minus(square, leap))).map(&number);
        i64::from(grid.is_free[place]) * on_lines.chain(by_leaps).sum::<i64>()
    };
    grid.squares().enumerate().map(around).collect()
}

impl Graph {
    fn new(grid: &Grid) -> Self {
        let is_free = |place: usize| i64::from(grid.is_free[place]);
        let (degrees, lengths) = (over_attacks(grid, is_free), along_lines(grid, is_free));
        let edges = (degrees.iter().sum::<i64>() / 2).into();
        let corners = degrees.iter().map(|degree| degree * (degree - 1) / 2).sum::<i64>().into();
        Self { squares: grid.free_count() as i128, degrees, lengths, edges, corners }
    }

    /// The sets of so many squares of one line.
    fn in_line(&self, size: usize) -> i128 {
        self.lengths.iter().map(|&length| choose(length, size)).sum()
    }

    fn triangles(&self, grid: &Grid, simd: Simd, stop: &Stop) -> Result<i128> {
        Ok(self.in_line(3) + simd.run(Triangles { grid, stop })??)
    }
}

fn up_to_three(grid: &Grid, simd: Simd, stop: &Stop) -> Result<i128> {
    let graph = Graph::new(grid);
    let Graph { squares, edges, corners, .. } = graph;
    Ok(match grid.queens {
        0 | 1 => choose(squares, grid.queens),
        2 => choose(squares, 2) - edges,
        _ => choose(squares, 3) - edges * (squares - 2) + corners - graph.triangles(grid, simd, stop)?,
    })
}

/// On an empty board.
fn four(grid: &Grid, simd: Simd, stop: &Stop) -> Result<i128> {
    let graph = Graph::new(grid);
    let Graph { squares, edges, corners, ref degrees, .. } = graph;
    let triangles = graph.triangles(grid, simd, stop)?;
    let claws: i64 = degrees.iter().map(|degree| degree * (degree - 1) * (degree - 2) / 6).sum();
    let onwards = over_attacks(grid, |place| degrees[place] - 1);
    let paths =
        i128::from(degrees.iter().zip(onwards).map(|(degree, onwards)| (degree - 1) * onwards).sum::<i64>() / 2);

    let one_edge = edges * choose(squares - 2, 2);
    let two_edges = corners * (squares - 3) + (choose(edges, 2) - corners);
    let three_edges = i128::from(claws) + (paths - 3 * triangles) + triangles * (squares - 3);
    // Four squares of a line have 3 rings, 6 rings with a chord, and 1 with both chords.
    let with_rings = (3 - 6 + 1) * graph.in_line(4) + rings(grid, stop)?;
    Ok(choose(squares, 4) - one_edge + two_edges - three_edges + tailed_triangles(grid, &graph) + with_rings)
}

/// The triangles that lie on no one line and fit the board, each by its second and third corners. The first is at 0.
fn triangle_shapes(grid: &Grid) -> Vec<[Step; 2]> {
    let (mut shapes, mut apexes) = (Vec::new(), Vec::new());
    for second in grid.moves.forwards(grid.sides[0].max(grid.sides[1])) {
        grid.moves.apexes(second, &mut apexes);
        let fits = |&&third: &&Step| third > second && Span::of(&[second, third]).positions(grid) > 0;
        shapes.extend(apexes.iter().filter(fits).map(|&third| [second, third]));
    }
    shapes
}

/// The least and the greatest row and column of a shape, which has a square at 0.
#[derive(Clone, Copy)]
struct Span([Step; 2]);

impl Span {
    #[inline]
    fn of(others: &[Step]) -> Self {
        others.iter().fold(Self([[0; 2]; 2]), |span, &other| span.with(other))
    }

    #[inline]
    fn with(self, [row, column]: Step) -> Self {
        let [low, high] = self.0;
        Self([[low[0].min(row), low[1].min(column)], [high[0].max(row), high[1].max(column)]])
    }

    /// In how many rows, and how many columns, the shape can begin.
    #[inline]
    fn room(self, grid: &Grid) -> Step {
        minus(grid.sides, minus(self.0[1], self.0[0])).map(|room| room.max(0))
    }

    #[inline]
    fn positions(self, grid: &Grid) -> i64 {
        self.room(grid).into_iter().map(i64::from).product()
    }
}

/// Counts the triangles that lie on no one line. Three shifted copies of the board have a bit in common for each.
struct Triangles<'a> {
    grid: &'a Grid,
    stop: &'a Stop,
}

impl Vectorized for Triangles<'_> {
    type Output = Result<i128>;

    fn run<V: JoinVector + StarsVector>(self) -> Self::Output {
        // A row has a spare word, which a shift may read.
        let (grid, words) = (self.grid, self.grid.sides[1] as usize / 64 + 2);
        let (bits, mut triangles) = (grid.bits(words), 0);
        for shape in triangle_shapes(grid) {
            self.stop.check()?;
            let span = Span::of(&shape);
            let ([rows, columns], corners) = (span.room(grid), [[0, 0], shape[0], shape[1]]);
            let corners = corners.map(|corner| minus(corner, span.0[0]).map(|part| part as usize));
            let len = (columns as usize).div_ceil(64);
            enter!(
                V,
                for row in 0..rows as usize {
                    let [a, b, c] = corners.map(|[down, across]| {
                        let (row, shift) = (&bits[(row + down) * words + across / 64..][..=len], across % 64);
                        row.iter().zip(&row[1..]).map(move |(low, high)| low >> shift | high << 1 << (63 - shift))
                    });
                    triangles += a.zip(b).zip(c).map(|((a, b), c)| u64::from((a & b & c).count_ones())).sum::<u64>();
                }
            );
        }
        Ok(triangles.into())
    }
}

/// The triangles of an empty board, each with one more edge from a corner.
fn tailed_triangles(grid: &Grid, graph: &Graph) -> i128 {
    let tails = |place: usize| graph.degrees[place] - 2;
    let lines = graph.lengths.iter().zip(along_lines(grid, tails));
    let in_line: i128 = lines.map(|(length, tails)| choose(length - 1, 2) * i128::from(tails)).sum();

    // The tails of all the squares above and to the left of each point between squares.
    let width = grid.sides[1] as usize + 1;
    let mut before = vec![0; (grid.sides[0] as usize + 1) * width];
    for (place, [row, column]) in grid.squares().enumerate() {
        let at = row as usize * width + column as usize;
        before[at + width + 1] = tails(place) + before[at + width] + before[at + 1] - before[at];
    }
    let of_shape = |shape: [Step; 2]| {
        let span = Span::of(&shape);
        let [rows, columns] = span.room(grid).map(|room| room as usize);
        [[0, 0], shape[0], shape[1]].map(|corner| {
            let [row, column] = minus(corner, span.0[0]).map(|part| part as usize);
            let [top, bottom] =
                [row, row + rows].map(|row| row * width + column).map(|at| before[at + columns] - before[at]);
            i128::from(bottom - top)
        })
    };
    in_line + triangle_shapes(grid).into_iter().flat_map(of_shape).sum::<i128>()
}

/// The rings of four on an empty board, less those with a chord, plus those with both; but for those that lie on one line.
///
/// Two opposite squares of a ring both attack the other two. So a ring is met by two pairs, one with a chord by the ends of that
/// chord, and one with both chords by all six pairs.
fn rings(grid: &Grid, stop: &Stop) -> Result<i128> {
    let (moves, [rows, columns], mut apexes, mut sixfold) = (&grid.moves, grid.sides, Vec::new(), 0);
    for row in 0..rows {
        stop.check()?;
        for second in (1 - columns..columns).map(|column| [row, column]).filter(|&second| second > [0, 0]) {
            let (pair, is_edge, line) = (Span::of(&[second]), moves.attacks(second), moves.line_of(second));
            moves.apexes(second, &mut apexes);
            apexes.retain(|&apex| pair.with(apex).positions(grid) > 0);
            for (place, &third) in apexes.iter().enumerate() {
                let three = pair.with(third);
                let weighed = |fourth: Step| {
                    let weight = if is_edge { 3 - 6 + i64::from(moves.attacks(minus(third, fourth))) } else { 3 };
                    weight * three.with(fourth).positions(grid)
                };
                let mut sum: i64 = apexes[..place].iter().copied().map(weighed).sum();
                if let Some(line) = line {
                    let fits = |&fourth: &Step| three.with(fourth).positions(grid) > 0;
                    let along = |way: i32| (1..).map(move |length| times(line, way * length)).take_while(fits);
                    sum += along(1).chain(along(-1)).filter(|&fourth| fourth != second).map(weighed).sum::<i64>();
                }
                sixfold += i128::from(sum);
            }
        }
    }
    Ok(sixfold / 6)
}
