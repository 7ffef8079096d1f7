//! What a record keeps of its parts, so that an audit can recount one part alone.

/// A unit's jobs are dealt to this many parts in turn.
pub(crate) const PARTS: usize = 16;

/// The greatest prime that fits a byte.
const MODULUS: u128 = 251;

/// Each part's value, modulo 251.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residues(pub [u8; PARTS]);

fn residue(value: u128) -> u8 {
    (value % MODULUS) as u8
}

impl Residues {
    pub fn of_jobs(values: &[u128]) -> Self {
        Self(std::array::from_fn(|part| residue(values.iter().skip(part).step_by(PARTS).sum())))
    }

    /// For a value that lies in one part.
    pub fn of_part(part: usize, value: u128) -> Self {
        Self(std::array::from_fn(|other| if other == part { residue(value) } else { 0 }))
    }

    pub fn plus(self, more: Self) -> Self {
        Self(std::array::from_fn(|part| residue(u128::from(self.0[part]) + u128::from(more.0[part]))))
    }

    /// Whether the parts can add up to the value.
    pub fn fit(&self, value: u128) -> bool {
        residue(self.0.iter().map(|&residue| u128::from(residue)).sum()) == residue(value)
    }
}
