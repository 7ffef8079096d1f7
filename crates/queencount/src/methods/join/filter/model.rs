//! What a leaf of the filter costs, and so how deep to go.

use super::survey::Survey;
use crate::methods::join::tuning::{Costs, EXTRA_DEPTH};

#[derive(Clone, Copy)]
pub(in crate::methods::join) struct Model {
    /// The deepest that the filter may go.
    pub depth: usize,
    /// A leaf takes about `base + slope * q` vectors.
    base: f64,
    slope: f64,
    /// To start a leaf; to build a vector; for each p; for each p and vector.
    start: f64,
    build: f64,
    visit: f64,
    step: f64,
}

impl Model {
    /// For vectors of `bits`, a p of `queens`, and batches with these numbers of groups of p and of q.
    pub fn new(costs: &Costs, bits: usize, queens: usize, survey: &Survey, batches: &[[f64; 2]]) -> Self {
        let [visit, step] = [costs.visit, costs.step].map(|[fixed, each]| fixed + each * queens as f64);
        let (slope, build) = (costs.slope / bits as f64, costs.build * bits as f64 / 256.0);
        let model = Self { depth: 0, base: costs.base, slope, start: costs.start, build, visit, step };

        // The leaves of one depth are taken to be even.
        let cost = |depth: usize| -> f64 {
            let (leaves, [p, q]) = (f64::from(1 << depth), survey.means);
            let leaf = |groups: [f64; 2]| model.leaf(p * groups[0] / leaves, q * groups[1] * survey.shares[depth]);
            batches.chunk_by(<[f64; 2]>::eq).map(|alike| alike.len() as f64 * leaves * leaf(alike[0])).sum()
        };
        let deepest = costs.depth.min(survey.shares.len() - 1);
        let best = (0..=deepest).map(|depth| (cost(depth), depth)).min_by(|a, b| a.0.total_cmp(&b.0));
        Self { depth: deepest.min(best.map_or(0, |best| best.1) + EXTRA_DEPTH), ..model }
    }

    fn leaf(&self, p: f64, q: f64) -> f64 {
        let vectors = (self.base + self.slope * q).max(1.0);
        self.start + p * self.visit + vectors * (self.build + p * self.step)
    }

    /// Whether to filter by a diagonal that `users` of the p use. About the same share of the q use it too.
    #[inline]
    pub fn split_pays(&self, p: usize, users: usize, q: usize) -> bool {
        let (p, users, q) = (p as f64, users as f64, q as f64);
        let left = q * (1.0 - (users / p).min(0.5));
        self.leaf(p - users, q) + self.leaf(users, left) < self.leaf(p, q)
    }
}
