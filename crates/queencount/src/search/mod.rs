//! The searches for solutions themselves, rather than for their number.
//!
//! `ordered` lists a plain board and `scattered` any other. `formula` and `repair` find one solution of a large board.
//! `population` walks a random few of a search's branches, to estimate or to sample. `mistaken` makes learners' mistakes.
//! `shortage` shows, with no search, that there is nothing to find.

pub(crate) mod formula;
pub(crate) mod free;
pub(crate) mod mistaken;
pub(crate) mod ordered;
pub(crate) mod population;
pub(crate) mod repair;
pub(crate) mod scattered;
pub(crate) mod shortage;
