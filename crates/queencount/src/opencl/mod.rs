//! OpenCL devices. The driver is loaded at run time, so a machine without one has none.

#[cfg_attr(target_family = "wasm", path = "no_driver.rs")]
mod driver;

pub(crate) use driver::{Array, Program, Session};
use driver::{Raw, find};

use crate::base::error::{Error, Result};
use crate::run::options::Devices;

/// An OpenCL device.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Device {
    /// Its place in [`devices`].
    pub number: usize,
    /// What its driver calls it.
    pub name: String,
    /// Whether it is a graphics card.
    pub is_gpu: bool,
    /// Its memory.
    pub memory_bytes: u64,
    /// The number under which another driver has listed the same device already.
    pub same_as: Option<usize>,
    pub(crate) shares_host_memory: bool,
    raw: Raw,
}

#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", expect(dead_code))]
pub(crate) enum Argument<'a> {
    Array(&'a Array),
    Number(usize),
    /// So many bytes of local memory.
    Local(usize),
}

/// The OpenCL devices of this machine, numbered from 0.
pub fn devices() -> Vec<Device> {
    find().0
}

impl Devices {
    /// The devices that are named, fit to count or not.
    pub(crate) fn listed(&self) -> Result<Vec<Device>> {
        let (all, why_none) = if *self == Self::Cpu { Default::default() } else { find() };
        let missing = |what: String| {
            let found = match all.len() {
                0 => format!("no OpenCL device was found; {why_none}"),
                count => format!("OpenCL has {count} of any kind; give a number that `queencount devices` lists"),
            };
            Error::Invalid(format!("there is no {what}: {found}"))
        };
        match self {
            Self::Cpu => Ok(Vec::new()),
            Self::Gpu if !all.iter().any(|device| device.is_gpu) => Err(missing("graphics card".into())),
            Self::Gpu => Ok(all.iter().filter(|device| device.is_gpu).cloned().collect()),
            Self::Numbers(numbers) if numbers.is_empty() => Err(Error::Invalid("no device was named".into())),
            Self::Numbers(numbers) => numbers
                .iter()
                .map(|&number| all.get(number).cloned().ok_or_else(|| missing(format!("device {number}"))))
                .collect(),
        }
    }
}

impl Device {
    pub(crate) fn failed(&self, cause: impl std::fmt::Display) -> Error {
        Error::Device(format!("{self} failed: {cause}"))
    }
}

impl std::fmt::Display for Device {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "device {} ({})", self.number, self.name)
    }
}
