//! What the page may ask.

use queencount::explain::{Explanation, Lesson};
use queencount::{Error, Options, Result};
use serde::Deserialize;
use serde_json::Value;

use crate::refusals::reader;
use crate::{advice, boards, pasted};

/// Enough for all of N=8.
const WATCHED_STEPS: usize = 20_000;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", rename_all_fields = "camelCase")]
enum Question {
    Look { board: Value },
    Count { board: Value },
    Heat { board: Value },
    Why { board: Value },
    Solution { board: Value, index: usize },
    Hint { board: Value },
    Watch { board: Value },
    Generate { size: usize, difficulty: String, seed: u64 },
    Read { text: String, chosen: Vec<String> },
    Check { text: String, chosen: Vec<String>, board: Value, is_on_board: bool },
}

pub fn answer(question: &[u8], options: &Options) -> Result<Value> {
    let unreadable = |_| Error::Invalid("the playground cannot read that".into());
    Ok(match serde_json::from_slice(question).map_err(unreadable)? {
        Question::Look { board } => boards::look(&boards::read(&board)?)?,
        Question::Count { board } => queencount::count(&boards::read(&board)?, options)?.solutions.to_string().into(),
        Question::Heat { board } => {
            let heat = queencount::count_by_square(&boards::read(&board)?, options)?;
            heat.rows.iter().flatten().map(u128::to_string).collect()
        }
        Question::Why { board } => advice::why(&boards::read(&board)?, options)?,
        Question::Solution { board, index } => advice::solution(&boards::read(&board)?, index, options)?,
        Question::Hint { board } => advice::hint(&boards::read(&board)?, options)?,
        Question::Watch { board } => {
            Explanation::new(&boards::read(&board)?, Lesson::Arrays)?.html(WATCHED_STEPS).into()
        }
        Question::Generate { size, difficulty, seed } => {
            boards::write(&queencount::generate_regions_of(size, difficulty.parse()?, &options.clone().seed(seed))?)?
        }
        Question::Read { text, chosen } => pasted::board(&text, reader(&chosen))?,
        Question::Check { text, chosen, board, is_on_board } => {
            pasted::check(&text, reader(&chosen), (&boards::read(&board)?, is_on_board), options)?
        }
    })
}
