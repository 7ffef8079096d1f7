//! From arguments to a board: a size, a file or standard input, and the squares added to it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use queencount::format::{Asterisk, Base, Format, Reader};
use queencount::{Board, Error, Piece, Square, Turn};

use crate::failure::{Failure, Outcome};
use crate::terminal;
use crate::values::{named, named_offering};

/// The largest empty board that can be counted.
pub const LARGEST_COUNT: usize = 32;

#[derive(clap::Args)]
pub struct BoardArgs {
    /// A size such as 8 or 8x10, a file, or - for standard input, which is the default
    #[arg(allow_negative_numbers = true)]
    pub board: Option<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
pub struct Reading {
    /// Add a given queen: row,column from 1, or a chess square such as b4
    #[arg(long, value_name = "R,C")]
    queen: Vec<String>,
    /// Add a blocked square
    #[arg(long, value_name = "R,C")]
    block: Vec<String>,
    /// Add a pawn, which takes its square and ends every line through it
    #[arg(long, value_name = "R,C")]
    pub pawn: Vec<String>,
    /// How many queens to place, the given ones included [default: the shorter side, and one more for each pawn]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub place: Option<usize>,
    /// A superqueen also moves as a knight; a semiqueen has no \ diagonal [default: queen]
    #[arg(long, value_parser = named(Piece::ALL, Piece::name))]
    piece: Option<Piece>,
    /// All moves go round the edges of the board, which must be square
    #[arg(long)]
    torus: bool,
    /// Only the solutions that this turn leaves as they are
    #[arg(long, value_name = "TURN", value_parser = named(Turn::ALL, Turn::name))]
    fixed_by: Option<Turn>,
    /// The input's format [default: told from the content]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = named_offering(Format::ALL, Format::name, |format| format != Format::Squares))]
    pub from: Option<Format>,
    /// What * means in a grid
    #[arg(long, value_parser = named(Asterisk::ALL, Asterisk::name))]
    star: Option<Asterisk>,
    /// The first column's number, in lists of columns that are read or printed [default: 1]
    #[arg(long, value_parser = named(Base::ALL, Base::name))]
    pub base: Option<Base>,
    /// Take only the first D of a CSPLib file's diagonals
    #[arg(long, value_name = "D")]
    pub diagonals: Option<usize>,
}

/// Bytes, and what to call their source in a message.
pub struct Input {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl BoardArgs {
    pub fn read(&self) -> Outcome<Board> {
        self.reading.board(self.board.as_deref(), self.reading.reader())
    }

    /// The sizes, if the argument is a range such as `4..16`, which includes both ends.
    fn sizes(&self) -> Outcome<Option<RangeInclusive<usize>>> {
        let ends = self.board.as_deref().and_then(Path::to_str).and_then(|text| text.split_once(".."));
        match ends.and_then(|(first, last)| first.parse().ok().zip(last.trim_start_matches('=').parse().ok())) {
            Some((first, last)) if first > last => {
                Err(Failure::bad_input(format!("the range {first}..{last} runs backwards")))
            }
            ends => Ok(ends.map(|(first, last)| first..=last)),
        }
    }

    /// The boards of a range of sizes, if the argument is one. Plain ones go up to the `largest`.
    pub fn range(&self, largest: usize) -> Outcome<Option<Vec<Board>>> {
        let board = |n| match self.reading.change(Board::new(n)?)? {
            board if board.is_plain() && n > largest => {
                let hint =
                    if largest == LARGEST_COUNT { "; --approx estimates the counts of larger boards" } else { "" };
                Err(Failure::bad_input(format!("a range goes up to N={largest}{hint}")))
            }
            board => Ok(board),
        };
        self.sizes()?.map(|sizes| board(*sizes.end()).and_then(|_| sizes.map(board).collect())).transpose()
    }

    /// Reads the board, and says so if its given queens already break the rules.
    pub fn read_and_note(&self) -> Outcome<Board> {
        let board = self.read()?;
        if let Some(fault) = board.conflict() {
            terminal::note(format!("no solution: {}", fault.describe(board.naming())));
        }
        Ok(board)
    }
}

impl Reading {
    pub fn reader(&self) -> Reader {
        Reader::new().format(self.from).star(self.star).base(self.base).diagonals(self.diagonals)
    }

    pub fn changes_board(&self) -> bool {
        let has_squares = [&self.queen, &self.block, &self.pawn].iter().any(|squares| !squares.is_empty());
        has_squares || self.torus || self.piece.is_some() || self.place.is_some() || self.fixed_by.is_some()
    }

    /// An argument that reads as a number is a size, even if a file has that name.
    pub fn board(&self, argument: Option<&Path>, reader: Reader) -> Outcome<Board> {
        let is_size = |text: &&str| {
            text.trim().parse::<f64>().is_ok_and(f64::is_finite)
                || text.is_empty()
                || is_rectangle(text) && !Path::new(text).exists()
                || text.contains(char::is_numeric)
                    && !Path::new(text).exists()
                    && text.parse::<Board>().is_ok_and(|board| board.is_empty() && board.is_plain())
        };
        let board = match argument.and_then(Path::to_str).filter(is_size) {
            Some(size) => reader.board(size.as_bytes()).map_err(|error| match error {
                Error::Parse { cause, .. } => Failure::bad_input(cause),
                error => error.into(),
            })?,
            None => {
                let input = Input::read(argument)?;
                let (board, note) =
                    reader.board_with_note(&input.bytes).map_err(|error| Failure::from(error).within(&input.name))?;
                input.tell(note);
                board
            }
        };
        self.change(board)
    }

    /// Adds the options' squares and rules.
    pub fn change(&self, board: Board) -> Outcome<Board> {
        let sides = [board.size(), board.width()];
        let squares = |texts: &[String]| texts.iter().map(|text| square(text, sides)).collect::<Outcome<Vec<_>>>();
        let board = board.with_queens(squares(&self.queen)?)?.with_blocked(squares(&self.block)?)?;
        let board = self.place.into_iter().try_fold(board, Board::placing)?.with_pawns(squares(&self.pawn)?)?;
        let board = self.piece.into_iter().try_fold(board, Board::with_piece)?;
        let board = if self.torus { board.on_torus()? } else { board };
        let board = self.fixed_by.into_iter().try_fold(board, Board::fixed_by)?;
        let is_chess = self.queen.iter().chain(&self.block).chain(&self.pawn).any(|text| !text.contains(','));
        Ok(if is_chess { board.with_chess_names() } else { board })
    }
}

/// `8x10`, whether or not it is within the limits.
fn is_rectangle(text: &str) -> bool {
    let is_number = |side: &str| !side.trim().is_empty() && side.trim().bytes().all(|byte| byte.is_ascii_digit());
    text.split_once(['x', 'X', '×']).is_some_and(|(rows, columns)| is_number(rows) && is_number(columns))
}

/// `row,column` from 1, or a chess square with rank 1 at the bottom.
fn square(text: &str, [n, width]: [usize; 2]) -> Outcome<Square> {
    let number = |digits: &str| digits.trim().parse::<u32>().ok().map(i64::from);
    let place = match text.trim().as_bytes() {
        [file, ..] if file.is_ascii_alphabetic() => {
            number(&text.trim()[1..]).map(|rank| (n as i64 + 1 - rank, i64::from(file.to_ascii_lowercase() - b'a') + 1))
        }
        _ => text.split_once(',').and_then(|(row, column)| number(row).zip(number(column))),
    };
    match place {
        Some((row, column)) if (1..=n as i64).contains(&row) && (1..=width as i64).contains(&column) => {
            Ok(Square::new(row as u32 - 1, column as u32 - 1))
        }
        Some(_) => Err(Failure::bad_input(format!(
            "the square {text} is off the {n} by {width} board, whose lines count from 1"
        ))),
        None => Err(Failure::bad_input(format!(
            "{text:?} is not a square: write row,column as in 5,2, or a chess square as in b4"
        ))),
    }
}

impl Input {
    /// Says what the reader dropped or inferred.
    pub fn tell(&self, note: Option<String>) {
        note.iter().for_each(|note| terminal::note(format!("{}: {note}", self.name)));
    }

    /// A file, or standard input for `-` or nothing.
    pub fn read(path: Option<&Path>) -> Outcome<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let failed = |error: io::Error| Failure::of_file(&name, &error);
        let (source, length): (Box<dyn Read>, u64) = match path {
            Some(path) => File::open(path)
                .and_then(|file| Ok((file.metadata()?.len(), file)))
                .map(|(length, file)| (Box::new(file) as _, length))
                .map_err(failed)?,
            None => {
                if io::stdin().is_terminal() {
                    terminal::note("reading standard input; end it with Ctrl-D");
                }
                (Box::new(io::stdin()), 0)
            }
        };
        let mut bytes = Vec::new();
        if length > Reader::MAX_BYTES
            || source.take(Reader::MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > Reader::MAX_BYTES
        {
            return Err(Failure::bad_input(format!("{name} is past the limit of 2 GiB")));
        }
        Ok(Self { name, bytes })
    }
}
