//! Puts one question to the board on standard input, on one thread, and prints the seconds and the answer. `bench/breadth.py` runs it.
//!
//! ```text
//! echo 12 | cargo run --release --example ask -- "by symmetry" auto 10
//! ```

use std::error::Error;
use std::time::{Duration, Instant};

use queencount::{Board, Options};

const LISTED: usize = 1000;
const SAMPLED: u64 = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, question, method, seconds] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a question, a method and the most seconds".into());
    };
    let board: Board = std::io::read_to_string(std::io::stdin())?.parse()?;
    let options =
        Options::new().threads(1).method(method.parse()?).timeout(Duration::try_from_secs_f64(seconds.parse()?)?);
    let start = Instant::now();
    let answer = ask(question, &board, options)?;
    println!("{} {answer:?}", start.elapsed().as_secs_f64());
    Ok(())
}

fn ask(question: &str, board: &Board, options: Options) -> Result<Vec<u128>, Box<dyn Error>> {
    Ok(match question {
        "count" => vec![queencount::count(board, &options)?.solutions],
        "double check" => vec![queencount::count(board, &options.double_check(true))?.solutions],
        "unique" => vec![queencount::count(board, &options.unique(true))?.solutions],
        "by symmetry" => {
            let classes = queencount::count_by_symmetry(board, &options)?;
            classes.into_iter().flat_map(|(size, classes)| [size as u128, classes]).collect()
        }
        "by square" => queencount::count_by_square(board, &options)?.rows.concat(),
        "solve" => vec![queencount::solve(board, &options)?.is_ok().into()],
        "list" => {
            let (mut solutions, mut listed) = (queencount::solutions(board, &options)?, 0);
            while listed < LISTED && solutions.next_squares()?.is_some() {
                listed += 1;
            }
            vec![listed as u128]
        }
        "sample" => match queencount::sample(board, SAMPLED, &options)? {
            Ok(mut samples) => {
                let drawn: Result<Vec<_>, _> = std::iter::from_fn(|| samples.next_squares()).collect();
                vec![drawn?.len() as u128]
            }
            Err(_) => vec![0],
        },
        _ => return Err(format!("there is no question called {question}").into()),
    })
}
