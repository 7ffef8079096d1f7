//! The totals that a text states beside its placements, such as `Total: 5` or `Found 92 solutions`.

use super::vocabulary::UNITS;
use super::words::{is_among, is_number, words};
use crate::base::counts::ENCYCLOPEDIA;
use crate::base::error::Result;
use crate::format::source::{Source, refuse};

/// Beside so few placements, the number of all solutions means that they are samples, and not that some were lost. A text that
/// is cut short keeps a total that comes first, so fewer may follow one, and none may follow a bare number.
const SAMPLES_BEFORE_A_TOTAL: usize = 10;
const SAMPLES_AFTER_A_TOTAL: usize = 3;

/// A phrase with one of these gives a total, unless it names one of the `OTHERS`, as in `Solutions per second: 50`.
const PLURALS: &str = "solutions answers models 개수 种解 个解";
const OTHERS: &str = "per time rate speed length after checked tried tested visited generation population";

/// A phrase with one of these gives a total only if all of its other words are `FILLERS`, unlike `Total backtracks: 5`.
const TOTALS: &str = "total count found placements arrangements configurations boards ways 총 共 共有 总数";
const FILLERS: &str = "distinct unique valid different possible solution number num no a the of to shown there is are in all for \
    n size x board problem s 개 个 种";

/// The totals in a passage.
pub(super) fn stated(passage: &str) -> impl Iterator<Item = &str> {
    passage.split(['\n', ',', ';', ')', '{', '}']).flat_map(|part| part.split(" (")).flat_map(in_phrase)
}

/// There may be two, as in `First 20 of 92 solutions`.
fn in_phrase(phrase: &str) -> Vec<&str> {
    let words: Vec<&str> = words(phrase).collect();
    let is = |place: usize, list| words.get(place).is_some_and(|word| is_among(word, list));
    let has = |list| (0..words.len()).any(|place| is(place, list));
    let after =
        |place: usize| &phrase[words[place].as_ptr() as usize - phrase.as_ptr() as usize + words[place].len()..];
    let is_size = |place: usize| is(place.wrapping_sub(1), "n size x") || is(place + 1, "queen x");
    let is_count = |&place: &usize| {
        let is_whole = words[place].bytes().all(|byte| byte.is_ascii_digit());
        is_whole && !is_size(place) && !is(place + 1, UNITS) && !after(place).starts_with(':')
    };
    let counts: Vec<usize> = (0..words.len()).filter(is_count).collect();

    // `Solution 2 of 5` gives only the 5.
    if let Some(&place) = counts.iter().find(|&&place| place > 2 && is(place - 1, "of") && is(place - 3, "solution")) {
        return vec![words[place]];
    }
    let is_one =
        |&place: &usize| is(place + 1, "solution") && (words[place] == "1" || after(place + 1).starts_with("(s"));
    let names_solutions = has(PLURALS) || counts.iter().any(is_one);
    let is_plain = |place: usize| {
        let is_of_size = is(place, "queen") && place > 0 && is_number(words[place - 1]);
        is_number(words[place]) || is_of_size || [PLURALS, TOTALS, FILLERS, UNITS].iter().any(|list| is(place, list))
    };
    // `92 solutions` is a total among any words.
    let counts_them = counts.iter().any(|&place| is(place + 1, PLURALS)) && !has("checked tried tested visited");
    let is_total = counts_them
        || names_solutions && !has(OTHERS)
        || (names_solutions || has(TOTALS)) && (0..words.len()).all(is_plain);
    counts.into_iter().filter(|_| is_total).map(|place| words[place]).collect()
}

/// A total counts the placements above it, those below it, or all of them. Where several totals stand together, as for
/// all solutions and for unique ones, one of them must. Beside a few samples, it may be the number of all solutions.
pub(super) fn compare(source: &Source, totals: &[&str], starts: &[usize], sizes: &[usize]) -> Result<()> {
    let above = |total: &str| starts.partition_point(|&start| start < source.offset(total));
    let groups: Vec<&[&str]> = totals.chunk_by(|a, b| above(a) == above(b)).collect();
    for (index, group) in groups.iter().enumerate() {
        let (here, all) = (above(group[0]), starts.len());
        let since = here - index.checked_sub(1).map_or(0, |previous| above(groups[previous][0]));
        let until = groups.get(index + 1).map_or(all, |next| above(next[0])) - here;
        let stated = |count: u128| group.iter().any(|total| total.parse() == Ok(count));
        if [since, until, here, all].into_iter().any(|count| count > 0 && stated(count as u128)) {
            continue;
        }
        let is_bare = || source.text.trim_start().lines().next().is_some_and(|line| line.trim() == group[0]);
        let (near, most) = match since {
            0 => (until, if is_bare() { 0 } else { SAMPLES_AFTER_A_TOTAL }),
            _ => (since, SAMPLES_BEFORE_A_TOTAL),
        };
        let whole = sizes.iter().filter_map(|&n| ENCYCLOPEDIA.get(n)).find(|&&count| stated(count));
        match whole.filter(|&&whole| near <= most && (near as u128) < whole) {
            Some(whole) => source.note(format!("{whole} is the number of all solutions, and only some are here")),
            None => {
                let found =
                    if near == 1 { "there is 1 placement".into() } else { format!("there are {near} placements") };
                let remedy = "the text may be cut short; to check only what is here, delete the total";
                refuse!(source, source.offset(group[0]), "this gives a total of {}, but {found}: {remedy}", group[0])
            }
        }
    }
    Ok(())
}
