//! A search, in words.

use std::io::{self, Write};

use super::narrator::{End, Frame, Kind};
use super::observers::MOST_COMPARED;
use super::{Explanation, Lesson};
use crate::board::Square;

/// After the limit, the whole search is given this many checks, which take a fraction of a second.
const MOST_CHECKS: u64 = 50_000_000;

pub(super) fn write(explanation: &Explanation, out: &mut impl Write, limit: usize) -> io::Result<()> {
    let (n, lesson) = (explanation.board.size(), explanation.lesson);
    writeln!(out, "N={n}, method {}. Squares are row,column, from 1.\n{}\n", explanation.name(), explanation.idea())?;
    let (mut outcome, mut has_slipped) = (Ok(()), false);
    let (end, steps) = explanation.narrate(limit, false, &mut |frame| {
        if frame.kind == Kind::Astray {
            outcome = writeln!(out, "\nIt leaves the right search at this step:\n");
        }
        if outcome.is_ok() && (!has_slipped || frame.kind == Kind::Astray) {
            outcome = step(explanation, out, &frame);
        }
        if outcome.is_ok() && frame.kind == Kind::WronglyFreed && !has_slipped {
            (outcome, has_slipped) = (writeln!(out, "\nFrom here on, the steps that are right are left out."), true);
        }
        outcome.is_ok()
    });
    outcome?;
    if steps > limit.saturating_add(usize::from(end == End::Astray)) && !has_slipped {
        writeln!(out, "\nThe steps past the limit of {limit} are left out; --limit shows more.")?;
    }
    out.flush()?;

    if lesson == Lesson::Flags {
        if end == End::Halted {
            writeln!(out, "\nIts first {MOST_COMPARED} steps are right. A smaller board shows the mistake sooner.")?;
        }
        return writeln!(out, "\n{}\n\n{}", explanation.verdict(end), explanation.cure());
    }
    let Some(tally) = explanation.tally_within(if end == End::Whole { u64::MAX } else { MOST_CHECKS }) else {
        let solutions = explanation.solutions();
        return writeln!(
            out,
            "\nThe whole search is long; --json runs it, and counts its nodes.\nsolutions: {solutions}"
        );
    };
    let nodes: Vec<String> = tally.nodes_by_depth.iter().map(u64::to_string).collect();
    writeln!(
        out,
        "\nThe whole search:\nsolutions: {}\nnodes at each depth: {}\nchecks: {}",
        tally.count,
        nodes.join(", "),
        tally.checks
    )
}

fn step(explanation: &Explanation, out: &mut impl Write, frame: &Frame) -> io::Result<()> {
    // Indenting by the row shows the depth of the search.
    let depth = "  ".repeat(frame.square.row as usize);
    let margin = format!("        {depth}  ");
    writeln!(out, "{:>6}  {depth}{}", frame.number, frame.note.replace('\n', &format!("\n{margin}")))?;
    for line in &frame.readout.working {
        writeln!(out, "{margin}{line}")?;
    }
    if frame.kind != Kind::Refuse {
        let width = frame.readout.rows.iter().map(|row| row.0.len()).max().unwrap_or(0);
        for (name, cells) in &frame.readout.rows {
            writeln!(
                out,
                "{margin}{name:<width$} {}",
                cells.iter().map(|cell| format!(" {cell}")).collect::<String>()
            )?;
        }
    }
    if matches!(frame.kind, Kind::Solution | Kind::WronglyFreed | Kind::Astray) {
        let n = explanation.board.size() as u32;
        let cell = |square: Square| match square {
            _ if frame.queens.contains(&square) => " Q",
            _ if frame.attacks.iter().any(|attack| attack.1 == square)
                || frame.kind == Kind::Astray && frame.square == square =>
            {
                " !"
            }
            _ if explanation.board.is_blocked(square) => " #",
            _ => " .",
        };
        writeln!(out)?;
        for row in 0..n {
            writeln!(out, "{margin}{}", (0..n).map(|column| cell(Square::new(row, column))).collect::<String>())?;
        }
    }
    Ok(())
}
