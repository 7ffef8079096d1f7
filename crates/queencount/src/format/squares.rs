//! Placements as their queens' squares, such as `1,2 1,5 2,4`, for boards on which a row may have no queen or several.

use std::sync::LazyLock;

use regex::Regex;

use super::columns::index;
use super::settings::{Base, Each, Format, Found, Settings};
use super::source::{Source, refuse};
use crate::base::error::Result;
use crate::board::{Placement, Square};

/// `1,2` alone, or in brackets with any spaces.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?-u)[(\[] *(\d{1,9})[, ] *(\d{1,9}) *[)\]],?|(\d{1,9}), ?(\d{1,9})(?:$|,? |[\t;"\])}])"#)
        .expect("it is tested")
});

/// The pairs of a line, if it has nothing else.
fn pairs(line: &str) -> Option<Vec<[i32; 2]>> {
    let is_filling = |text: &str| text.chars().all(|c| c.is_whitespace() || ",;\"[](){}-=".contains(c));
    let pair = |found: regex::Captures| {
        let mut numbers = found.iter().skip(1).flatten().map(|number| number.as_str().parse().unwrap_or(i32::MAX));
        [(); 2].map(|()| numbers.next().unwrap_or(i32::MAX))
    };
    let is_signed = line.contains('-') && line.contains(|c: char| c.is_ascii_digit());
    (PAIR.split(line).all(is_filling) && !is_signed).then(|| PAIR.captures_iter(line).map(pair).collect())
}

/// Whether a line is as `[2, 4, 1, 3]`, which parts its pairs as it parts their numbers.
fn is_list(line: &str) -> bool {
    let inside = line.trim_matches(|c: char| !c.is_ascii_digit());
    inside.split(", ").all(|number| number.parse::<u32>().is_ok())
}

/// False if the text is not in this form, and was not said to be. A placement is a line, or if no line has two squares, a
/// paragraph.
pub(super) fn read(source: &Source, settings: Settings, each: Each) -> Result<bool> {
    let is_forced = settings.format == Some(Format::Squares);
    if is_forced && !settings.wants_placements {
        refuse!(source, 0, "squares do not tell the size of a board: give the size, and a --queen for each");
    } else if !is_forced && (settings.format.is_some() || settings.queens.is_none()) {
        return Ok(false);
    }
    let mut lines = Vec::new();
    for line in source.text.lines() {
        match pairs(line) {
            Some(pairs) if is_forced || pairs.len() < 2 || !is_list(line) => lines.push((source.offset(line), pairs)),
            _ if is_forced => refuse!(source, source.offset(line), "expected squares, as in `1,2 1,5 2,4`"),
            _ => return Ok(false),
        }
    }
    let (most, queens) = (lines.iter().map(|line| line.1.len()).max().unwrap_or(0), settings.queens);
    // Two rows' columns look like one square.
    let may_be_columns = !settings.is_scattered && queens == Some(2) && (most < 2 || source.text.contains('['));
    if most == 0 && queens == Some(0) {
        return each(0, Found::Placement(Placement::from_squares(Vec::<Square>::new()))).map(|()| true);
    } else if most == 0 || may_be_columns && !is_forced {
        return Ok(false);
    }
    let has_zero = lines.iter().flat_map(|line| &line.1).any(|pair| pair.contains(&0));
    let base = settings.base.unwrap_or(if has_zero { Base::Zero } else { Base::One });
    (settings.base.is_none() && has_zero).then(|| source.note("read the squares as counting from 0"));
    let are_lines = most > 1 || queens == Some(1);
    for part in
        lines.chunk_by(|a, b| !are_lines && !a.1.is_empty() && !b.1.is_empty()).filter(|part| !part[0].1.is_empty())
    {
        let squares = part.iter().flat_map(|line| &line.1).map(|pair| pair.map(|number| index(number, base)));
        each(part[0].0, Found::Placement(Placement::from_squares(squares.map(|[row, column]| (row, column)))))?;
    }
    Ok(true)
}
