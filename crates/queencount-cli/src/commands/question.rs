//! Which count is meant: the arguments that `count` and `estimate` share.

use queencount::Question;

use crate::failure::{Failure, Outcome};
use crate::input::{BoardArgs, LARGEST_COUNT};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum By {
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

impl By {
    pub fn question(self, unique: bool) -> Outcome<Question> {
        match self {
            Self::Square | Self::Symmetry if unique => {
                Err(Failure::bad_input("--unique cannot be used with --by square or --by symmetry"))
            }
            Self::Square => Ok(Question::BySquare),
            Self::Symmetry => Ok(Question::BySymmetry),
            Self::Queens => Ok(Question::ByQueens),
        }
    }

    pub fn question_of(self, unique: bool, board: &BoardArgs) -> Outcome<Question> {
        match (self, board.reading.place) {
            (Self::Queens, Some(_)) => {
                Err(Failure::bad_input("--by queens counts every number of queens, so it takes no --place"))
            }
            _ => self.question(unique),
        }
    }
}

impl Which {
    pub fn of(&self, board: &BoardArgs) -> Outcome<Question> {
        match self.by {
            Some(by) => by.question_of(self.unique, board),
            None if self.approx => Ok(Question::Approximate(self.error.unwrap_or(0.01))),
            None => Ok(Question::Count),
        }
    }

    /// The largest empty plain board that it takes.
    pub fn largest(&self) -> usize {
        if self.approx { 10_000 } else { LARGEST_COUNT }
    }
}
