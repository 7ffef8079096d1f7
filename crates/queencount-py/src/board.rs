use pyo3::prelude::*;
use queencount::Square;
use queencount::format::Reader;

use crate::call::{InputError, exception};
use crate::numbers::{Numbers, Squares, nameable, zipped};

#[pyclass(frozen, eq, module = "queencount._native")]
#[derive(PartialEq)]
pub struct Board(pub queencount::Board);

/// A solution as Python gets it.
#[derive(IntoPyObject)]
pub enum Queens {
    Columns(Vec<u32>),
    Squares(Vec<(u32, u32)>),
}

impl Queens {
    pub fn new(fills_rows: bool, squares: impl IntoIterator<Item = Square>) -> Self {
        match fills_rows {
            true => Self::Columns(squares.into_iter().map(|queen| queen.column).collect()),
            false => Self::Squares(pairs(squares)),
        }
    }
}

fn pairs(squares: impl IntoIterator<Item = Square>) -> Vec<(u32, u32)> {
    squares.into_iter().map(|square| (square.row, square.column)).collect()
}

fn parsed<T: std::str::FromStr<Err = queencount::Error>>(name: Option<&str>) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().map_err(exception)
}

#[pymethods]
impl Board {
    #[new]
    fn new(rows: usize, columns: usize) -> PyResult<Self> {
        queencount::Board::rectangle(rows, columns).map(Self).map_err(exception)
    }

    #[staticmethod]
    fn of_regions(rows: Vec<Vec<u32>>) -> PyResult<Self> {
        queencount::Board::of_regions(&rows).map(Self).map_err(exception)
    }

    /// What is `None` stays as it is.
    fn change(&self, piece: Option<&str>, torus: bool, place: Option<usize>, pawns: Squares) -> PyResult<Self> {
        let pawns = nameable(zipped(pawns))?;
        let piece = parsed(piece)?.unwrap_or(self.0.piece());
        let board = place.into_iter().try_fold(self.0.clone(), queencount::Board::placing);
        let board = board.and_then(|board| board.with_piece(piece)?.with_pawns(pawns));
        board.and_then(|board| if torus { board.on_torus() } else { Ok(board) }).map(Self).map_err(exception)
    }

    fn fixed_by(&self, turn: &str) -> PyResult<Self> {
        turn.parse().and_then(|turn| self.0.clone().fixed_by(turn)).map(Self).map_err(exception)
    }

    fn turn(&self) -> Option<&'static str> {
        self.0.turn().map(queencount::Turn::name)
    }

    /// The width, the piece, whether it is a torus, the queens wanted, and whether they are one in each row.
    fn rules(&self) -> (usize, &'static str, bool, usize, bool) {
        (self.0.width(), self.0.piece().name(), self.0.is_torus(), self.0.queens_wanted(), self.0.fills_rows())
    }

    fn pawns(&self) -> Vec<(u32, u32)> {
        pairs(self.0.pawns().iter().copied())
    }

    fn region(&self, square: (u32, u32)) -> Option<u32> {
        self.0.region(square)
    }

    fn theorem(&self) -> Option<String> {
        self.0.theorem().map(|theorem| theorem.to_string())
    }

    #[staticmethod]
    fn parse(
        py: Python,
        bytes: &[u8],
        format: Option<&str>,
        base: Option<&str>,
        star: Option<&str>,
        diagonals: Option<usize>,
    ) -> PyResult<Self> {
        let reader = Reader::new().format(parsed(format)?).base(parsed(base)?).star(parsed(star)?).diagonals(diagonals);
        py.detach(|| reader.board(bytes)).map(Self).map_err(exception)
    }

    fn with_queens(&self, squares: Squares) -> PyResult<Self> {
        self.0.clone().with_queens(nameable(zipped(squares))?).map(Self).map_err(exception)
    }

    fn with_columns(&self, columns: Numbers) -> PyResult<Self> {
        let (columns, rows) = (columns.columns(), self.0.size());
        if columns.len() != rows {
            let why = format!("{} columns are given for {rows} rows; one queen is [(row, column)]", columns.len());
            return Err(InputError::new_err(why));
        }
        let squares = (0..).zip(columns).filter_map(|(row, column)| Some((row, column?)));
        self.0.clone().with_queens(nameable(squares)?).map(Self).map_err(exception)
    }

    fn with_blocked(&self, squares: Squares) -> PyResult<Self> {
        self.0.clone().with_blocked(nameable(zipped(squares))?).map(Self).map_err(exception)
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn queens(&self) -> Vec<(u32, u32)> {
        pairs(self.0.queens().iter().copied())
    }

    fn is_blocked(&self, square: (u32, u32)) -> bool {
        self.0.is_blocked(square)
    }

    fn to_text(&self, format: &str) -> PyResult<String> {
        format.parse().and_then(|format| self.0.to_text(format)).map_err(exception)
    }

    fn to_svg(&self) -> String {
        self.0.to_svg()
    }
}
