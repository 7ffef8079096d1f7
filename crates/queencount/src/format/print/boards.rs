//! A board in each of the formats that are read.

use super::drawing;
use super::json::{self, Object};
use crate::base::error::{Error, Result};
use crate::board::{Board, Square};
use crate::format::regions::letter;
use crate::format::settings::Format;
use crate::format::source::MAX_BYTES;

impl Board {
    /// The board as text that a [`Reader`](crate::format::Reader) reads back. JSON holds any board; the other
    /// formats refuse a board that has more than they can say.
    pub fn to_text(&self, format: Format) -> Result<String> {
        write(self, format).ok_or_else(|| Error::Invalid(format!("the {format} format cannot hold this board")))
    }

    /// A picture of the board, as SVG.
    pub fn to_svg(&self) -> String {
        let mut svg = Vec::new();
        drawing::svg(&mut svg, self, self.queens().iter().copied()).expect("writing to memory cannot fail");
        String::from_utf8_lossy(&svg).into_owned()
    }
}

fn write(board: &Board, format: Format) -> Option<String> {
    let (n, queens) = (board.size(), board.queens());
    let letting = |name, pairs| format!("letting n = {n}\nletting {name} = {pairs}\n");
    Some(match format {
        Format::Json => {
            let (blocks, queens) = (Some(json::pairs(&board.blocked_in_order(), 1)), Some(json::pairs(queens, 1)));
            let regions = board.has_regions().then(|| regions(board));
            Object { regions, blocks, queens, ..Object::of_rules(board, 1) }.text() + "\n"
        }
        Format::Regions
            if board.has_regions() && Board::of_regions(&regions(board)).is_ok_and(|bare| bare == *board) =>
        {
            regions(board).into_iter().flat_map(|row| row.into_iter().map(letter).chain(['\n'])).collect()
        }
        _ if !drawing::is_seen_in_grid(board) => return None,
        Format::Size if board.is_empty() && board.is_plain() => format!("{n}\n"),
        Format::Size if board.is_empty() && board.pawns().is_empty() && n.min(board.width()) > 0 => {
            format!("{n}x{}\n", board.width())
        }
        Format::Grid
            if n.min(board.width()) > 0 && (n as u64 + 1).pow(2) <= MAX_BYTES && !has_two_on_a_square(board) =>
        {
            let mut grid = Vec::new();
            drawing::grid(&mut grid, board, queens.iter().copied()).ok()?;
            String::from_utf8(grid).ok()?
        }
        _ if !board.is_plain() => return None,
        Format::Columns if !board.has_blocks() && board.open_rows() + queens.len() == n => {
            let mut columns = vec![0; n];
            queens.iter().for_each(|queen| columns[queen.row as usize] = queen.column + 1);
            // With one 0 and no N, the list could count from 0.
            let is_unclear = board.open_rows() == 1 && !columns.contains(&(n as u32));
            format!("{}{columns:?}\n", if is_unclear { "base = 1\n" } else { "" })
        }
        Format::Asp => {
            let blocks = board.blocked_in_order().into_iter().map(|square| format!("block({square}).\n"));
            let queens = queens.iter().map(|square| format!("queen({square}).\n"));
            std::iter::once(format!("board({n}).\n")).chain(blocks).chain(queens).collect()
        }
        Format::CsplibCompletion | Format::Csplib if !board.has_blocks() => letting("init", pairs(queens, 0)),
        _ if !queens.is_empty() => return None,
        Format::CsplibBlocked | Format::Csplib => letting("blocks", pairs(&board.blocked_in_order(), 1)),
        Format::CsplibDiagonals => {
            let [sums, differences] = board.blocked_diagonals()?;
            let diags: Vec<_> = sums.iter().map(|&v| [v, 1]).chain(differences.iter().map(|&v| [v, 0])).collect();
            format!("n = {n}\nnumdiags = {}\ndiags = {diags:?}\n", diags.len())
        }
        Format::Minizinc => {
            let (rows, columns): (Vec<u32>, Vec<u32>) =
                board.blocked_in_order().iter().map(|s| (s.row + 1, s.column + 1)).unzip();
            format!("n = {n};\nm = {};\nrow = {rows:?};\ncol = {columns:?};\n", rows.len())
        }
        _ => return None,
    })
}

fn has_two_on_a_square(board: &Board) -> bool {
    let pieces = || board.queens().iter().chain(board.pawns());
    pieces().any(|&piece| board.is_blocked(piece)) || board.pawns().iter().any(|&pawn| board.has_queen(pawn))
}

fn regions(board: &Board) -> Vec<Vec<u32>> {
    let rows = board.rules.regions.chunks(board.width().max(1));
    rows.map(|row| row.iter().map(|&region| region.into()).collect()).collect()
}

/// As CSPLib writes them: `[[r,c], ...]`.
fn pairs(squares: &[Square], base: u32) -> String {
    let pairs: Vec<String> = squares.iter().map(|s| format!("[{},{}]", s.row + base, s.column + base)).collect();
    format!("[{}]", pairs.join(", "))
}
