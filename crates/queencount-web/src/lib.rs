//! The playground's module. `site/worker.js` passes it a question as JSON, and takes JSON back.

mod advice;
mod boards;
mod pasted;
mod questions;
mod refusals;

use std::sync::Mutex;

use queencount::Options;
use serde_json::json;

/// A question, and then its answer.
static TEXT: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// Linking by name is `unsafe`, since names could clash. The module has only these.
#[allow(unsafe_code)]
mod links {
    #[link(wasm_import_module = "queencount")]
    unsafe extern "C" {
        /// The seconds are not a number until there is a guess.
        pub safe fn progress(fraction: f64, seconds_left: f64);
    }

    /// Gives the text this length, and says where it is.
    #[unsafe(no_mangle)]
    extern "C" fn text(len: usize) -> *mut u8 {
        let mut text = super::TEXT.lock().expect("a panic ends the module");
        text.resize(len, 0);
        text.as_mut_ptr()
    }

    /// Answers the question in the text, and returns the answer's length.
    #[unsafe(no_mangle)]
    extern "C" fn answer() -> usize {
        let mut text = super::TEXT.lock().expect("a panic ends the module");
        *text = super::answer(&text).into_bytes();
        text.len()
    }
}

fn answer(question: &[u8]) -> String {
    let options = Options::new().progress(|progress| {
        links::progress(progress.fraction, progress.remaining.map_or(f64::NAN, |left| left.as_secs_f64()))
    });
    match questions::answer(question, &options) {
        Ok(answer) => json!({"answer": answer}),
        Err(error) => refusals::refusal(&error),
    }
    .to_string()
}
