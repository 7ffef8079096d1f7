use std::io::Write;
use std::path::{Path, PathBuf};

use queencount::format::Format;
use queencount::{Board, Naming, Placement, Repeats};
use serde_json::json;

use crate::Out;
use crate::failure::{Failure, Outcome};
use crate::input::{Input, Reading};
use crate::status::Status;
use crate::values::named_offering;

/// Say whether placements are solutions, and if not, what is wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  echo 2 4 1 3 | queencount check\n  queencount check answer.txt --board board.txt")]
#[command(mut_arg("from", of_placement))]
pub struct Args {
    /// A file of one placement or many, or - for standard input, which is the default
    placement: Option<PathBuf>,
    /// A size or a file: each placement must also fit this board
    #[arg(long)]
    board: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

/// The help offers only the formats that can hold queens.
fn of_placement(from: clap::Arg) -> clap::Arg {
    let has_queens =
        |format| !matches!(format, Format::Size | Format::CsplibBlocked | Format::CsplibDiagonals | Format::Minizinc);
    let help = "The placement's format; or regions, if the --board is a map [default: told from the content]";
    from.help(help).value_parser(named_offering(Format::ALL, Format::name, has_queens))
}

pub fn run(args: &Args, out: &mut Out) -> Outcome {
    let is_stdin = |path: Option<&Path>| path.is_none_or(|path| path == "-");
    if args.board.is_some() && is_stdin(args.board.as_deref()) && is_stdin(args.placement.as_deref()) {
        return Err(Failure::bad_input("the board and the placement cannot both come from standard input"));
    }
    // --from is for the placement, unless it says regions; and --diagonals is for the board.
    let (reader, regions) = (args.reading.reader(), args.reading.from.filter(|&format| format == Format::Regions));
    let board = args.board.as_deref().map(|path| args.reading.board(Some(path), reader.format(regions))).transpose()?;
    let reader =
        board.as_ref().map_or(reader, |board| if regions.is_some() { reader.format(None) } else { reader }.on(board));
    let input = Input::read(args.placement.as_deref())?;

    let (mut placements, mut first_fault) = (0, Ok(None));
    let mut repeats = Repeats::default();
    let read = reader.diagonals(None).placements(&input.bytes, |placement| {
        placements += 1;
        repeats.add(&placement);
        if let Ok(None) = first_fault {
            first_fault = fault(args, &placement, board.as_ref()).map(|fault| fault.map(|fault| (placements, fault)));
        }
    });
    let hint =
        if board.is_none() && args.reading.place.is_some() { ", which needs --board if it has squares" } else { "" };
    let note = read.map_err(|error| Failure::from(error).within(format!("{}{hint}", input.name)))?;
    input.tell(note.into_iter().chain(repeats.note()).reduce(|note, repeats| format!("{note}; {repeats}")));

    let first_fault = first_fault?;
    match &first_fault {
        None if args.json => writeln!(out, "{}", json!({"valid": true, "placements": placements}))?,
        Some((number, fault)) if args.json => {
            writeln!(
                out,
                "{}",
                json!({"valid": false, "placements": placements, "placement": number, "fault": fault})
            )?;
        }
        None => writeln!(out, "valid")?,
        Some((_, fault)) if placements == 1 => writeln!(out, "invalid: {fault}")?,
        Some((number, fault)) => writeln!(out, "invalid: in placement {number}, {fault}")?,
    }
    Ok(if first_fault.is_none() { Status::Answered } else { Status::No })
}

fn fault(args: &Args, placement: &Placement, board: Option<&Board>) -> Outcome<Option<String>> {
    let own = (board.is_none() && args.reading.changes_board()).then(|| own_board(args, placement)).transpose()?;
    let board = board.or(own.as_ref());
    let naming = board.map(Board::naming).filter(|&naming| naming != Naming::default()).unwrap_or(placement.naming());
    Ok(queencount::check(placement, board).err().map(|fault| fault.describe(naming)))
}

/// With no --board, the options change the board that the placement shows.
fn own_board(args: &Args, placement: &Placement) -> Outcome<Board> {
    args.reading.change(match placement.board() {
        Some(drawn) => drawn,
        None if args.reading.place.is_none() && args.reading.pawn.is_empty() => Board::new(placement.size())?,
        None => {
            return Err(Failure::bad_input("with --place or --pawn, the queens do not tell the size: give --board"));
        }
    })
}
