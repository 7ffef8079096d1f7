//! Small values on the command line, and times and sizes for people.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Parses one of the library's named enums, and lists its names in the help.
pub fn named<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err = queencount::Error> + Send + Sync,
{
    named_offering(all, name, |_| true)
}

/// The help lists only the names that are offered. The others still parse, so that the library can say why it refuses them.
pub fn named_offering<T>(
    all: &'static [T],
    name: fn(T) -> &'static str,
    is_offered: fn(T) -> bool,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err = queencount::Error> + Send + Sync,
{
    let names = all.iter().map(|&value| PossibleValue::new(name(value)).hide(!is_offered(value)));
    PossibleValuesParser::new(names).try_map(|text| text.parse::<T>())
}

/// Seconds, or `10m` and the like. The parser takes any excess for the longest duration.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = fundu::parse_duration(text).ok().filter(|&time| time < Duration::MAX);
    time.ok_or("expected a number of seconds, such as 2.5")
}

/// `512M`, `1.5GiB` or a number of bytes. Every unit is a power of 1,024.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    parse_size::Config::new().with_binary().parse_size(text).or(Err("expected a size, such as 512M or 4G"))
}

pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..1.0 => (seconds * 1e3, "ms"),
        ..120.0 => (seconds, "s"),
        ..7200.0 => (seconds / 60.0, "min"),
        ..172_800.0 => (seconds / 3600.0, "h"),
        ..6.3e7 => (seconds / 86_400.0, "days"),
        _ => (seconds / 31_557_600.0, "years"),
    };
    if value < 1e6 { format!("{value:.*} {unit}", usize::from(value < 100.0)) } else { format!("{value:.1e} {unit}") }
}

/// Only none and all are shown as 0% and 100%.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        percent @ (0.0 | 100.0) => format!("{percent}%"),
        ..0.0001 => "under 0.0001%".into(),
        percent => format!("{:.*}%", if (1.0..99.0).contains(&percent) { 1 } else { 4 }, percent.min(99.9999)),
    }
}

pub fn plural(count: usize, noun: impl Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A writer's id, as `journal status` shows it.
pub fn writer(text: &str) -> Result<u32, String> {
    u32::from_str_radix(text, 16)
        .map_err(|_| "expected a writer's eight hex digits, as `journal status` shows them".into())
}

/// Numbers that are in order, as Slurm's `--array` takes them: `3,5-9`.
pub fn ranges(numbers: &[u32]) -> String {
    let range = |run: &[u32]| if let [first, .., last] = run { format!("{first}-{last}") } else { run[0].to_string() };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

/// It is kept short, so that it survives any reader of JSON.
pub fn new_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

#[test]
fn sizes_are_in_powers_of_1024_and_a_bare_time_is_in_seconds() {
    let sizes = ["4096", "2k", "512M", "512 mb", "1.5GiB", "1T"].map(bytes);
    assert_eq!(sizes, [4096, 2 << 10, 512 << 20, 512 << 20, 3 << 29, 1 << 40].map(Ok));
    let times = ["0", ".5", "2.5", "1e3", "10m"].map(seconds);
    assert_eq!(times, [0, 500, 2500, 1_000_000, 600_000].map(|ms| Ok(Duration::from_millis(ms))));
    for text in ["", "-1", "lots", "nan", "inf", "1e30", "4♛"] {
        assert!(bytes(text).is_err() && seconds(text).is_err(), "{text}");
    }
}
