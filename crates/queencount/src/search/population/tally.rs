//! The mean and the spread of runs' estimates, which may be past the range of a float.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub runs: usize,
    /// The runs that found no solution.
    pub barren: usize,
    /// The natural log of the largest estimate. The sums are of shares of that.
    pub top: f64,
    sum: f64,
    squares: f64,
}

impl Tally {
    pub const EMPTY: Self = Self { runs: 0, barren: 0, top: f64::NEG_INFINITY, sum: 0.0, squares: 0.0 };

    /// Takes an estimate's natural log.
    pub fn add(&mut self, log: f64) {
        self.runs += 1;
        if log == f64::NEG_INFINITY {
            self.barren += 1;
        } else if log > self.top {
            let shrink = (self.top - log).exp();
            (self.top, self.sum, self.squares) = (log, self.sum * shrink + 1.0, self.squares * shrink * shrink + 1.0);
        } else {
            let share = (log - self.top).exp();
            (self.sum, self.squares) = (self.sum + share, self.squares + share * share);
        }
    }

    pub fn log_mean(&self) -> f64 {
        self.top + (self.sum / self.runs as f64).ln()
    }

    /// One run's standard deviation, as a share of the mean. It is infinite while that cannot be told.
    pub fn spread(&self) -> f64 {
        let runs = self.runs as f64;
        match self.runs > 1 && self.barren < self.runs {
            true => ((runs * self.squares / self.sum.powi(2) - 1.0).max(0.0) * runs / (runs - 1.0)).sqrt(),
            false => f64::INFINITY,
        }
    }

    /// The mean's standard error, as a share of it.
    pub fn error(&self) -> f64 {
        self.spread() / (self.runs as f64).sqrt()
    }
}
