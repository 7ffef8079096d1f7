//! Files that a program wrote for a program. Each language is told by a signature, and is read strictly.

mod answers;
mod asp;
mod csplib;
mod data;
mod json;

use data::Data;

use super::pasted::is_prose;
use super::settings::Format::{Asp, Columns, Grid, Json, Size, Squares};
use super::settings::{Each, Found, Settings};
use super::source::Source;
use crate::base::error::Result;

/// False if the text is in none of them. A title may stand before the file, and a code fence around it.
pub(super) fn read(source: &Source, settings: Settings, each: Each) -> Result<bool> {
    let (text, format) = (&*source.text, settings.format);
    if matches!(format, Some(Grid | Columns | Squares)) || format.is_none() && answers::models(source, settings, each)?
    {
        return Ok(format.is_none());
    }
    let titles = text[..text.floor_char_boundary(1 << 10)].match_indices(['\n', ':']).take(8);
    // A language that was asked for is read, or its fault named, even with no signature.
    let forced = format.filter(|format| ![Json, Size].contains(format)).map(|_| (0, true));
    for (start, is_forced) in [(0, false)].into_iter().chain(titles.map(|(end, _)| (end + 1, false))).chain(forced) {
        let (before, rest) = text.split_at(start);
        let (body, after) = before.find("```").and_then(|_| rest.split_once("```")).unwrap_or((rest, ""));
        let data = |bytes| Data::new(source, &body[..body.floor_char_boundary(bytes)]);
        let opens = |test: fn(Data) -> bool| is_forced || test(data(1 << 14)) && is_prose(before) && is_prose(after);
        let board = match format {
            None | Some(Json) if opens(json::opens) => return json::read(source, data(body.len()), settings, each),
            None if opens(|data| data.rest().starts_with("<svg")) => {
                return answers::pictures(source, body, settings, each);
            }
            None | Some(Asp) if opens(asp::opens) => asp::read(source, data(body.len()))?,
            Some(Json | Asp) => continue,
            _ if opens(csplib::opens) => csplib::read(source, data(body.len()), settings)?,
            _ => continue,
        };
        (!before.trim().is_empty()).then(|| source.note("dropped lines of text"));
        return each(start, Found::Board(board)).map(|()| true);
    }
    Ok(false)
}
