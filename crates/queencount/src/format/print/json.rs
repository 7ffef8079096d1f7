//! This program's JSON, for a board and for the keys that begin each of its solutions.

use serde::Serialize;

use crate::board::{Board, Piece, Square};

/// The keys are written in this order. A rule is left out where it is the usual one.
#[derive(Default, Serialize)]
pub(super) struct Object {
    pub n: usize,
    pub base: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub width: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub torus: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed_by: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pawns: Vec<[u32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<Vec<u32>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Vec<[u32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queens: Option<Vec<[u32; 2]>>,
}

impl Object {
    /// The board's size and rules, but for its regions.
    pub fn of_rules(board: &Board, base: u32) -> Self {
        Self {
            n: board.size(),
            base,
            width: Some(board.width()).filter(|&width| width != board.size()),
            piece: Some(board.piece()).filter(|&piece| piece != Piece::Queen).map(Piece::name),
            torus: board.is_torus().then_some(true),
            place: Some(board.queens_wanted()).filter(|&queens| queens != board.rules.usual_queens()),
            fixed_by: board.turn().map(|turn| turn.name()),
            pawns: pairs(board.pawns(), base),
            ..Self::default()
        }
    }

    pub fn text(&self) -> String {
        serde_json_lenient::to_string(self).expect("it holds only numbers and names")
    }
}

pub(super) fn pairs(squares: &[Square], base: u32) -> Vec<[u32; 2]> {
    squares.iter().map(|square| [square.row + base, square.column + base]).collect()
}
