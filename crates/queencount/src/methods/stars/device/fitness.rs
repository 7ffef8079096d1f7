//! Which devices count. `gpu` means each graphics card once, and leaves out those that are unfit.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::base::error::{Error, Result};
use crate::board::{Board, Open};
use crate::methods::stars::Setup;
use crate::methods::stars::plan::{NEWEST_RULE, StarsPlan};
use crate::opencl::Device;
use crate::run::Stop;
use crate::run::options::Devices;
use crate::simd::Simd;

/// The least board on which both colours go through the kernels.
const TRIAL_N: usize = 14;

impl Devices {
    /// The devices that are meant: none for the processor. One that is not there is an [`Error::Invalid`].
    /// [`Gpu`](Self::Gpu) gives each graphics card once, without those that are [`left_out`](Self::left_out).
    pub fn resolve(&self) -> Result<Vec<Device>> {
        match self.sorted()? {
            (fit, unfit) if fit.is_empty() && !unfit.is_empty() => {
                Err(Error::Device(format!("no graphics card can count: {}", unfit.join("; "))))
            }
            (fit, _) => Ok(fit),
        }
    }

    /// For each graphics card that [`Gpu`](Self::Gpu) passes over as unfit, a line that names it and says why.
    pub fn left_out(&self) -> Vec<String> {
        self.sorted().unwrap_or_default().1
    }

    /// A lone card, or one that is named, is not tried here. If it is unfit, the count says so.
    fn sorted(&self) -> Result<(Vec<Device>, Vec<String>)> {
        let listed = self.listed()?;
        if *self != Self::Gpu || listed.len() == 1 {
            return Ok((listed, Vec::new()));
        }
        let (mut fit, mut unfit) = (Vec::<Device>::new(), Vec::new());
        let card = |device: &Device| device.same_as.unwrap_or(device.number);
        for device in listed {
            if fit.iter().all(|other| card(other) != card(&device)) {
                match why_unfit(&device) {
                    Some(why) => unfit.push(why),
                    None => fit.push(device),
                }
            }
        }
        Ok((fit, unfit))
    }
}

/// A device is tried once in a process.
fn why_unfit(device: &Device) -> Option<String> {
    static VERDICTS: Mutex<BTreeMap<usize, Option<String>>> = Mutex::new(BTreeMap::new());
    let mut verdicts = VERDICTS.lock().unwrap_or_else(PoisonError::into_inner);
    // A compiler's log runs to many lines.
    let first_line = |error: Error| error.to_string().lines().next().unwrap_or_default().into();
    verdicts.entry(device.number).or_insert_with(|| trial(device).err().map(first_line)).clone()
}

/// It must compile the kernels, and give the processor's cells for a small job.
fn trial(device: &Device) -> Result<()> {
    let plan = &StarsPlan::new(Open::whole(Board::new(TRIAL_N)?.plain("a trial")?), NEWEST_RULE);
    Setup { plan, bytes: usize::MAX, stop: &Stop::default() }.on_device(device, Simd::Auto).map(drop)
}
