//! Which count is meant: the arguments that `count` and `estimate` share.

use queencount::Question;

use crate::failure::{Failure, Outcome};
use crate::input::{BoardArgs, LARGEST_COUNT};

#[derive(Clone, Copy, clap::ValueEnum)]
enum By {
    Square,
    Symmetry,
    Queens,
}

#[derive(clap::Args)]
pub struct Which {
    /// Count up to the rotations and reflections that the board has
    #[arg(long)]
    pub unique: bool,
    /// Count the solutions through each square, the classes of each size, or the ways to place each number of queens
    #[arg(long, conflicts_with = "approx")]
    by: Option<By>,
    /// Count by Monte Carlo, with its standard error, up to N=10000
    #[arg(long, conflicts_with_all = ["unique", "method", "device", "double_check"])]
    pub approx: bool,
    /// With --approx: the relative error to reach [default: 0.01]
    #[arg(long, value_name = "E", requires = "approx", allow_negative_numbers = true)]
    error: Option<f64>,
}

impl Which {
    pub fn of(&self, board: &BoardArgs) -> Outcome<Question> {
        match self.by {
            Some(By::Square | By::Symmetry) if self.unique => {
                Err(Failure::bad_input("--unique cannot be used with this --by"))
            }
            Some(By::Queens) if board.reading.place.is_some() => {
                Err(Failure::bad_input("--by queens counts every number of queens, so it takes no --place"))
            }
            Some(By::Square) => Ok(Question::BySquare),
            Some(By::Symmetry) => Ok(Question::BySymmetry),
            Some(By::Queens) => Ok(Question::ByQueens),
            None if self.approx => Ok(Question::Approximate(self.error.unwrap_or(0.01))),
            None => Ok(Question::Count),
        }
    }

    /// The largest empty plain board that it takes.
    pub fn largest(&self) -> usize {
        if self.approx { 10_000 } else { LARGEST_COUNT }
    }
}
