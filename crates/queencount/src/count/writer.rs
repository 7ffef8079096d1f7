//! What made a record.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::opencl::Device;

const DOUBLE_CHECK: &str = "double-check";
const LONGEST_WORD: usize = 200;

/// A release, on a host, with an instruction set or a device. It displays and parses as those three words, followed by
/// `double-check` if it counts each unit both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Writer {
    words: [String; 3],
    pub(crate) double_checks: bool,
}

impl Writer {
    /// This program, on this host.
    pub(crate) fn of(engine: &str, double_checks: bool) -> Self {
        Self { words: [env!("CARGO_PKG_VERSION"), &crate::run::host::name(), engine].map(word), double_checks }
    }

    /// The same, for a unit that it counted in only one way.
    pub(crate) fn once(&self) -> Self {
        Self { double_checks: false, ..self.clone() }
    }

    /// What journals call it: the CRC-32 of its words. It is written as eight hex digits.
    pub fn id(&self) -> u32 {
        crc32fast::hash(self.to_string().as_bytes())
    }

    /// The version of queencount.
    pub fn release(&self) -> &str {
        &self.words[0]
    }

    /// The machine's name.
    pub fn host(&self) -> &str {
        &self.words[1]
    }

    /// The instruction set, or the device.
    pub fn engine(&self) -> &str {
        &self.words[2]
    }

    /// Whether it counted each unit both ways.
    pub fn double_checks(&self) -> bool {
        self.double_checks
    }
}

/// With its number, as a host may have several of a kind.
pub(super) fn device_name(device: &Device) -> String {
    format!("{}:{}", device.number, device.name)
}

/// Text as one field of a journal's line.
fn word(text: &str) -> String {
    let word: String =
        text.trim().chars().map(|c| if c.is_ascii_graphic() { c } else { '_' }).take(LONGEST_WORD).collect();
    if word.is_empty() { "unknown".into() } else { word }
}

impl fmt::Display for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.join(" "))?;
        if self.double_checks { write!(f, " {DOUBLE_CHECK}") } else { Ok(()) }
    }
}

impl FromStr for Writer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split(' ').collect::<Vec<_>>()[..] {
            [release, host, engine, ref rest @ ..] if matches!(rest, [] | [DOUBLE_CHECK]) => {
                Ok(Self { words: [release, host, engine].map(word), double_checks: !rest.is_empty() })
            }
            _ => Err(Error::Invalid(format!("a writer is a release, a host and an engine, not {text:?}"))),
        }
    }
}
