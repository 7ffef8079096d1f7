//! *Heat*: for each square of a form, the solutions that have a queen there. The searches gather it as they count.

use std::sync::{Mutex, PoisonError};

use super::plan::Way;
use super::problem::Form;
use crate::base::error::{Error, Result};

/// What all threads have gathered so far, in each way. It is empty unless the form wants it.
pub(crate) struct Heat([Mutex<Vec<u128>>; 2]);

impl Heat {
    pub fn new(form: &Form) -> Self {
        Self([(); 2].map(|()| Mutex::new(form.no_heat())))
    }

    pub fn add(&self, way: Way, more: impl IntoIterator<Item = u128>) {
        let mut heat = self.0[way as usize].lock().unwrap_or_else(PoisonError::into_inner);
        heat.iter_mut().zip(more).for_each(|(heat, more)| *heat += more);
    }

    /// What was counted stood for its images under these `symmetries`, whose heat is the image of its own.
    pub fn spread(&self, way: Way, symmetries: &[Vec<usize>]) -> Result<Vec<u128>> {
        let heat = self.0[way as usize].lock().unwrap_or_else(PoisonError::into_inner);
        let mean = |square: usize| {
            let sum: u128 = symmetries.iter().map(|images| heat[images[square]]).sum();
            sum.is_multiple_of(symmetries.len() as u128).then(|| sum / symmetries.len() as u128)
        };
        let heat = (0..heat.len()).map(mean).collect::<Option<_>>();
        heat.ok_or_else(|| Error::SelfCheck("the counts by square lack the board's symmetry".into()))
    }
}
