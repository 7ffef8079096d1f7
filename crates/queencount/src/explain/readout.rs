//! A method's own state, laid out for people.

use crate::board::Square;
use crate::methods::classic::observer::{State, Step};

#[derive(Default)]
pub(super) struct Readout {
    /// Named arrays.
    pub rows: Vec<(String, Vec<u8>)>,
    /// The sums and comparisons of this step.
    pub working: Vec<String>,
    /// The entry of a mistaken search's table that leads it astray, if one does.
    pub wrong: Vec<Square>,
}

/// The square on which a step is shown. A scan covers a whole row, and is shown on its first square.
pub(super) fn square_of(step: Step) -> Square {
    match step {
        Step::Scan(row) => Square::new(row, 0),
        Step::Refuse(square) | Step::Place(square) | Step::Lift(square) => square,
    }
}

impl Readout {
    pub fn new(n: usize, step: Step, state: State, queens: &[Square]) -> Self {
        let digits = |flags: &[bool]| flags.iter().map(|&flag| u8::from(flag)).collect::<Vec<u8>>();
        let table = |cells: &[u8]| {
            (1..).zip(cells.chunks(n)).map(|(row, cells)| (format!("row {row}"), cells.to_vec())).collect()
        };
        let named =
            |rows: &[(&str, Vec<u8>)]| rows.iter().map(|(name, cells)| (name.to_string(), cells.clone())).collect();
        let square = square_of(step);
        let (r, c, is_lift) = (square.row as usize, square.column as usize, matches!(step, Step::Lift(_)));
        let looked_up = |text: String| if is_lift { Vec::new() } else { vec![text] };
        let (rows, working) = match state {
            State::Attacks(attacks) => {
                (table(attacks), looked_up(format!("attacks on {square} = {}", attacks[r * n + c])))
            }
            State::Flags { refuses, .. } => {
                let marks = Vec::from_iter((0..n * n).map(|at| refuses(Square::new((at / n) as u32, (at % n) as u32))));
                let working = match step {
                    Step::Place(_) => format!("{square} was not marked as attacked; the table now has her marks too"),
                    _ => format!("{square} marked as attacked = {}", refuses(square)),
                };
                (table(&digits(&marks)), looked_up(working))
            }
            State::Arrays { columns, sums, differences } => {
                let verb = if matches!(step, Step::Refuse(_)) { "is" } else { "becomes" };
                let (sum, difference) = (square.sum(), square.difference(n));
                let working = vec![
                    format!("columns[{c}] {verb} {}", u8::from(columns[c])),
                    format!("sums[{r} + {c} = {sum}] {verb} {}", u8::from(sums[sum])),
                    format!(
                        "differences[{r} - {c} + {} = {difference}] {verb} {}",
                        n - 1,
                        u8::from(differences[difference])
                    ),
                ];
                (
                    named(&[
                        ("columns", digits(columns)),
                        ("sums", digits(sums)),
                        ("differences", digits(differences)),
                    ]),
                    working,
                )
            }
            State::Pairwise { columns, compared } => {
                let compare = |queen: &Square| {
                    let (across, down) = (queen.column.abs_diff(square.column), queen.row.abs_diff(square.row));
                    let (columns, rows) = ((c + 1, queen.column + 1), (r + 1, queen.row + 1));
                    let verdict = if across == down { "equal" } else { "differ" };
                    format!(
                        "with {queen}: |{} - {}| = {across}, |{} - {}| = {down}, {verdict}",
                        columns.0, columns.1, rows.0, rows.1
                    )
                };
                let is_used = matches!(step, Step::Refuse(_)) && columns[c];
                let mut working = looked_up(format!("column {} is {}", c + 1, if is_used { "used" } else { "unused" }));
                working.extend(queens[..compared].iter().map(compare));
                let placed = (0..n).map(|row| queens.get(row).map_or(0, |queen| queen.column as u8 + 1)).collect();
                (named(&[("used columns", digits(columns)), ("column by row", placed)]), working)
            }
            State::Masks { columns, rising, falling } => {
                let bits = |mask: u64| (0..n).map(|column| (mask >> column & 1) as u8).collect();
                let masks = [
                    ("columns", columns),
                    ("/ diagonals", rising),
                    ("\\ diagonals", falling),
                    ("unattacked", !(columns | rising | falling)),
                ];
                let row = r + 1 + usize::from(matches!(step, Step::Place(_)));
                let working = (row <= n).then(|| format!("the masks for row {row}, with column 1 on the left"));
                let skip = matches!(step, Step::Refuse(_)).then(|| "the loop skips this square with no test".into());
                (named(&masks.map(|(name, mask)| (name, bits(mask)))), working.into_iter().chain(skip).collect())
            }
        };
        Self { rows, working, wrong: Vec::new() }
    }
}
