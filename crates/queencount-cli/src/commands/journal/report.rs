use std::io::Write;

use queencount::journal::{Checks, Journals, Portion};
use queencount::{Answer, Board, Piece, Question};
use serde_json::{Value, json};

use super::{failures, merge, status, writers};
use crate::failure::{Failure, Outcome};
use crate::status::Status;
use crate::values::{duration, percent, plural};
use crate::{Out, terminal};

/// Each count gets its page even where it has no total. It then ends as `merge` does, or with "no" if the totals differ.
pub fn run(counts: &[Journals], as_json: bool, out: &mut Out) -> Outcome {
    let question = if counts.iter().all(|count| count.units().question() == Question::ByQueens) {
        Question::ByQueens
    } else {
        Question::Count
    };
    let totals: Vec<Outcome<Total>> = counts.iter().map(|journals| Total::of(journals, question)).collect();
    let whole: Vec<(&Journals, &Total)> =
        counts.iter().zip(&totals).filter_map(|(count, total)| Some((count, total.as_ref().ok()?))).collect();
    let (compared, agree) = (whole.len() > 1, whole.iter().all(|count| count.1.is_like(whole[0].1)));
    let methods: Vec<String> = whole.iter().map(|count| methods(count.0)).collect();
    if as_json {
        let mut objects: Vec<Value> =
            counts.iter().zip(&totals).map(|(count, total)| object(count, total.as_ref().ok())).collect();
        let count = whole.first().filter(|_| agree).map(|count| count.1.count.to_string());
        match objects.len() {
            1 => writeln!(out, "{}", objects.remove(0))?,
            _ => writeln!(
                out,
                "{}",
                json!({"n": counts[0].board().size(), "count": count, "agree": compared.then_some(agree), "counts": objects})
            )?,
        }
    } else {
        counts.iter().zip(&totals).try_for_each(|(count, total)| page(count, total, out))?;
        if compared {
            writeln!(
                out,
                "The whole counts by {}, {}.",
                methods.join(", and by "),
                if agree { "agree" } else { "differ" }
            )?;
        }
        writeln!(out, "This is the journals' own word. To test it, run `queencount journal audit` on them yourself.")?;
    }
    if !agree {
        return Err(Failure::new(
            Status::No,
            "the counts differ; `journal audit --all` on each finds the wrong record",
        ));
    }
    // A failed check matters more than a count that is unfinished.
    let failure = totals.into_iter().filter_map(Result::err).min_by_key(|failure| failure.status == Status::Unfinished);
    failure.map_or(Ok(Status::Answered), Err)
}

struct Total {
    count: u128,
    /// What a row of the page, and a key of the JSON, say besides.
    by_queens: Option<Vec<u128>>,
    unique: Option<u128>,
    published: Option<String>,
}

impl Total {
    fn of(journals: &Journals, question: Question) -> Outcome<Self> {
        let numbers = |unique| {
            Outcome::Ok(match merge::answer(journals, question, unique)? {
                Answer::ByQueens(counts) => (counts.iter().sum(), Some(counts), None),
                Answer::Count(count) => (count.solutions, None, count.published),
                Answer::BySymmetry(_) => unreachable!("a report asks for the count"),
            })
        };
        let (count, by_queens, published) = numbers(false)?;
        let unique = journals.units().has_classes().then(|| numbers(true)).transpose()?.map(|numbers| numbers.0);
        Ok(Self { count, by_queens, unique, published: published.map(|comparison| comparison.to_string()) })
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.count, &self.by_queens) == (other.count, &other.by_queens)
            && self.unique.zip(other.unique).is_none_or(|(a, b)| a == b)
    }
}

/// Such as `stars, rule 2`, or `vector, split, in 10 terms`.
fn methods(journals: &Journals) -> String {
    let terms = journals.units().methods();
    let mut names = Vec::new();
    terms.iter().for_each(|term| names.extend(Some(term.0.name()).filter(|name| !names.contains(name))));
    match terms[..] {
        [(method, rule)] => format!("{method}, rule {rule}"),
        _ => format!("{}, in {} terms", names.join(", "), terms.len()),
    }
}

fn portions(checks: &Checks) -> [(&'static str, &'static str, Portion); 5] {
    [
        ("double_checked", "counted twice, both ways", checks.double_checked),
        ("repeated", "counted twice, one way", checks.repeated),
        ("audited", "audited by backtracking", checks.audited),
        ("recounted", "audited by a fast method", checks.recounted),
        ("counted_once", "counted only once", checks.counted_once),
    ]
}

fn object(journals: &Journals, total: Option<&Total>) -> Value {
    let (mut all, checks) = (status::object(journals), journals.checks());
    all["count"] = total.map(|total| total.count.to_string()).into();
    all["published"] = total.and_then(|total| total.published.clone()).into();
    total.and_then(|total| total.unique).inspect(|unique| all["unique_count"] = unique.to_string().into());
    total
        .and_then(|total| total.by_queens.as_ref())
        .inspect(|counts| all["by_queens"] = counts.iter().map(u128::to_string).collect());
    all["rule"] = journals.units().rule().into();
    all["terms"] = journals
        .units()
        .methods()
        .iter()
        .map(|(method, rule)| json!({"method": method.name(), "rule": rule}))
        .collect();
    for (key, _, portion) in portions(&checks) {
        all["checks"][key] = json!({"units": portion.units, "share": portion.share});
    }
    all["set_aside"] = checks.set_aside.into();
    all["damaged_lines"] = journals.damaged_lines().len().into();
    all["auditors"] = journals.auditors().iter().map(ToString::to_string).collect();
    all
}

fn page(journals: &Journals, total: &Outcome<Total>, out: &mut Out) -> Outcome<()> {
    let (status, checks) = (journals.status(), journals.checks());
    let mut rows = vec![("board", describe(journals.board(), journals.units().question()))];
    match total {
        Ok(total) => {
            rows.push(("total", total.count.to_string()));
            let listed = |counts: &Vec<u128>| Vec::from_iter(counts.iter().map(u128::to_string)).join(" ");
            rows.extend(total.by_queens.as_ref().map(|counts| ("by queens, from 0", listed(counts))));
            rows.extend(total.unique.map(|unique| ("up to symmetry", unique.to_string())));
            rows.push(("published", total.published.clone().unwrap_or("no count of this board".into())));
        }
        Err(failure) => rows.push(("total", format!("none ({})", failure.message))),
    }
    rows.extend(failures::list(journals).into_iter().map(|failure| ("failed", failure)));
    rows.extend(journals.rejections().iter().map(|rejection| ("rejected", rejection.to_string())));
    rows.push(("method", methods(journals)));
    rows.push(("units", format!("{} of {}", status.done, status.units)));
    rows.push(("core time", duration(status.spent.as_secs_f64())));
    let shown = portions(&checks).into_iter().filter(|portion| portion.0 != "recounted" || portion.2.units > 0);
    rows.extend(shown.map(|(_, name, Portion { units, share, .. })| {
        (name, format!("{} of the work, in {}", percent(share), plural(units, "unit")))
    }));
    rows.push(("set aside", plural(checks.set_aside, "record")));
    rows.push(("damaged", plural(journals.damaged_lines().len(), "line")));
    rows.iter().try_for_each(|(name, text)| writeln!(out, "{name:<26}{}", terminal::printable(text)))?;
    Ok(writeln!(out, "\n{}\n", writers::lines(journals).join("\n"))?)
}

fn describe(board: &Board, question: Question) -> String {
    let counted = |count: usize, what: &str| (count > 0).then(|| plural(count, what));
    let is_told = question != Question::ByQueens && !board.is_plain();
    let features = [
        is_told.then(|| format!("{} to place", board.queens_wanted())),
        (board.piece() != Piece::Queen).then(|| format!("{}s", board.piece())),
        board.is_torus().then(|| "a torus".into()),
        board.has_regions().then(|| "regions".into()),
        board.turn().map(|turn| format!("fixed by a {turn}")),
        counted(board.queens().len(), "given queen"),
        counted(board.blocked_count(), "blocked square"),
        counted(board.pawns().len(), "pawn"),
    ];
    let features: Vec<String> = features.into_iter().flatten().collect();
    format!("{}, {}", status::size(board), if features.is_empty() { "empty".into() } else { features.join(", ") })
}
