//! Pictures of a board.

use std::io::{self, Write};

use crate::board::{Board, Piece, Square};
use crate::format::regions::letter;

/// A crown and a pawn within the unit square. They are paths, so they need no font.
const CROWN: &str = "l-.1 -.42 .22 .2 .16 -.34 .16 .34 .22 -.2 -.1 .42zm0 .05h.56v.08h-.56z";
const PAWN: &str = "q.14 -.12 .14 -.34a.13 .13 0 1 1 .12 0q0 .22 .14 .34z";

/// By region: red, green and blue, as places among the `LEVELS` that every terminal has. The first are the coloured squares'.
#[rustfmt::skip]
const COLOURS: [[u8; 3]; 20] = [
    [5, 2, 2], [5, 3, 1], [5, 5, 2], [2, 4, 2], [2, 3, 5], [4, 2, 5], [3, 2, 1], [2, 2, 2], [5, 5, 5], [2, 5, 5],
    [5, 4, 5], [3, 3, 0], [0, 3, 3], [5, 1, 4], [4, 5, 4], [5, 4, 3], [2, 2, 5], [3, 5, 0], [4, 4, 4], [4, 1, 1],
];
const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

fn colour(region: u32) -> [u8; 3] {
    COLOURS[region as usize % COLOURS.len()]
}

/// One line of SVG. On a plain board, its length follows the queens and blocked squares, not the area.
pub(super) fn svg(out: &mut impl Write, board: &Board, queens: impl Iterator<Item = Square>) -> io::Result<()> {
    let (rows, columns) = (board.size(), board.width());
    let longer = rows.max(columns).max(1);
    let [height, width] = [rows, columns].map(|side| (40 * longer).min(800) * side.max(1) / longer);
    write!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {columns} {rows}\" width=\"{width}\" height=\"{height}\" \
         role=\"img\"><title>{rows} by {columns} board{}</title>",
        unseen_rules(board)
    )?;
    if board.has_regions() {
        regions(out, board)?;
    } else {
        write!(
            out,
            "<rect width=\"{columns}\" height=\"{rows}\" fill=\"#f0e6d2\"/>\
             <pattern id=\"queencount-dark\" width=\"2\" height=\"2\" patternUnits=\"userSpaceOnUse\">\
             <path d=\"M1 0h1v1H0v1h1z\" fill=\"#c9b08a\"/></pattern>\
             <rect width=\"{columns}\" height=\"{rows}\" fill=\"url(#queencount-dark)\"/>"
        )?;
    }
    for Square { row, column } in board.blocked_squares() {
        write!(out, "<path d=\"M{column}.25 {row}.25l.5 .5m0 -.5l-.5 .5\" stroke=\"#6b5b45\" stroke-width=\".08\"/>")?;
    }
    for Square { row, column } in board.pawns() {
        write!(out, "<path d=\"M{column}.3 {row}.8{PAWN}\" fill=\"#fff\" stroke=\"#1c1917\" stroke-width=\".04\"/>")?;
    }
    for queen @ Square { row, column } in queens {
        let fill = if board.has_queen(queen) { "#1d4f91" } else { "#1c1917" };
        write!(out, "<path d=\"M{column}.22 {row}.7{CROWN}\" fill=\"{fill}\"/>")?;
    }
    writeln!(out, "</svg>")
}

/// What a picture's title adds, if the board has rules that a grid cannot show.
fn unseen_rules(board: &Board) -> String {
    let (queens, piece) = (board.queens_wanted(), board.piece());
    let place = if board.is_torus() { " on a torus" } else { "" };
    let regions = if board.has_regions() { " in regions" } else { "" };
    let turn = board.turn().map_or(String::new(), |turn| format!(", fixed by a {turn}"));
    if is_seen_in_grid(board) { String::new() } else { format!(": {queens} {piece}s{regions}{place}{turn}") }
}

pub(super) fn is_seen_in_grid(board: &Board) -> bool {
    let has_usual_number = board.queens_wanted() == board.rules.usual_queens();
    has_usual_number
        && board.piece() == Piece::Queen
        && !board.is_torus()
        && !board.has_regions()
        && board.turn().is_none()
}

/// Each region in its colour, within a thick border.
fn regions(out: &mut impl Write, board: &Board) -> io::Result<()> {
    let (n, mut borders) = (board.size(), String::new());
    write!(out, "<g stroke=\"#0003\" stroke-width=\".02\">")?;
    for square @ Square { row, column } in board.rules.squares() {
        let region = board.region(square);
        let [red, green, blue] = colour(region.unwrap_or(0)).map(|level| LEVELS[usize::from(level)]);
        write!(
            out,
            "<rect x=\"{column}\" y=\"{row}\" width=\"1\" height=\"1\" fill=\"#{red:02x}{green:02x}{blue:02x}\"/>"
        )?;
        borders.extend((board.region((row + 1, column)) != region).then(|| format!("M{column} {}h1", row + 1)));
        borders.extend((board.region((row, column + 1)) != region).then(|| format!("M{} {row}v1", column + 1)));
    }
    let pen = "fill=\"none\" stroke=\"#1c1917\" stroke-width=\".07\" stroke-linecap=\"square\"";
    write!(out, "</g><path d=\"M0 {n}V0h{n}{borders}\" {pen}/>")
}

/// Each row of a plain grid, in turn. The queens are in reading order.
fn cells(board: &Board, queens: impl Iterator<Item = Square>) -> impl Iterator<Item = Vec<u8>> {
    let mut queens = queens.peekable();
    (0..board.size() as u32).map(move |row| {
        let cell = |square| match board.rules.has_pawn(square) {
            true => b'P',
            false => [b'.', b'#'][usize::from(board.is_blocked(square))],
        };
        let mut cells: Vec<u8> = (0..board.width() as u32).map(|column| cell(Square::new(row, column))).collect();
        while let Some(queen) = queens.next_if(|queen| queen.row <= row) {
            cells.get_mut(queen.column as usize).into_iter().for_each(|cell| *cell = b'Q');
        }
        cells
    })
}

/// A rectangle has its size above it.
pub(super) fn grid(out: &mut impl Write, board: &Board, queens: impl Iterator<Item = Square>) -> io::Result<()> {
    if board.size() != board.width() {
        writeln!(out, "{}x{}", board.size(), board.width())?;
    }
    cells(board, queens).try_for_each(|row| out.write_all(&row).and_then(|()| out.write_all(b"\n")))
}

/// A board in a frame, with its rows and columns numbered. It is 3N + 6 characters wide, and N + 3 lines high. Regions have
/// their letters, unless colours tell them apart.
pub(super) fn framed(
    out: &mut impl Write,
    board: &Board,
    queens: impl Iterator<Item = Square>,
    has_colour: bool,
) -> io::Result<()> {
    let n = board.width();
    let (numbers, edge): (String, _) = ((1..=n).map(|column| format!("{column:>2} ")).collect(), "───".repeat(n));
    writeln!(out, "     {}\n    ┌{edge}┐", numbers.trim_end())?;
    for (row, cells) in (0..).zip(cells(board, queens)) {
        let wide = |(column, cell): (u32, u8)| {
            let region = board.region((row, column));
            let mark = match cell {
                b'Q' => '♛',
                b'.' => region.filter(|_| !has_colour || n > COLOURS.len()).map_or('·', letter),
                other => other.into(),
            };
            match region.filter(|_| has_colour).map(colour) {
                Some([red, green, blue]) => {
                    format!("\x1b[38;5;16;48;5;{}m {mark} \x1b[0m", 16 + 36 * red + 6 * green + blue)
                }
                None => format!(" {mark} "),
            }
        };
        writeln!(out, "{:>3} │{}│", row + 1, (0..).zip(cells).map(wide).collect::<String>())?;
    }
    writeln!(out, "    └{edge}┘")
}
