//! One search that gathers every square's heat, on the board's form.

use std::sync::Arc;

use super::one_by_one;
use crate::base::error::{Error, Result};
use crate::board::{Board, Puzzle, Square};
use crate::count::choose::cheapest;
use crate::count::question::{Question, Total, countable};
use crate::count::resources::Resources;
use crate::count::run::{self, ways_left};
use crate::methods::list::Method;
use crate::methods::plan::Plan;
use crate::methods::problem::{Form, Problem, Scale};
use crate::run::Watch;

const SEARCHES: [Method; 3] = [Method::Split, Method::Vector, Method::Fewest];

pub(crate) struct Gathered {
    pub method: Method,
    pub plan: Box<dyn Plan>,
    form: Arc<Form>,
}

impl Gathered {
    /// It is `None` if the method that is `named` is no search, or if a count for each square is quicker.
    pub(super) fn chosen(board: &Board, named: Method) -> Result<Option<Self>> {
        let whole = Total::of(countable(board, Question::BySquare)?).problem(named != Method::Fewest)?;
        let form = Arc::new(Form { wants_heat: true, ..Form::clone(whole.form(named.name())?) });
        let problem = Problem::Form(Arc::clone(&form));
        // The shifts of an empty torus make all squares alike, so there one count serves.
        let method = match named {
            _ if matches!(form.scale, Scale::Pinned { .. }) => return Ok(None),
            Method::Auto => match cheapest(&problem, SEARCHES) {
                (_, seconds) if one_by_one::is_within(board, &form, seconds) => return Ok(None),
                (method, _) => method,
            },
            named if SEARCHES.contains(&named) => named.approach().check(&problem, named.name()).map(|()| named)?,
            _ => return Ok(None),
        };
        Ok(method.approach().plan(&problem, 0)?.map(|plan| Self { method, plan, form }))
    }

    pub(super) fn count_open_squares(
        &self,
        board: &Board,
        total: u128,
        rows: &mut [Vec<u128>],
        watch: &mut Watch,
    ) -> Result<()> {
        let resources = Resources::new(self.method.approach(), board.size(), &watch.options)?;
        let found = run::solutions(&*self.plan, &resources, watch)?;
        let ways = ways_left(None, watch.options.double_check).iter().map(|&way| self.plan.heat(way));
        let ways = ways.map(|heat| self.unfolded(board, total, &heat?)).collect::<Result<Vec<_>>>()?;
        if found != total || ways.iter().any(|other| *other != ways[0]) {
            return Err(Error::SelfCheck("the counts by square came out otherwise in another way".into()));
        }
        ways[0].iter().for_each(|&(at, heat)| rows[at.row as usize][at.column as usize] = heat);
        Ok(())
    }

    /// From the heat of the form's squares to that of the board's free ones.
    fn unfolded(&self, board: &Board, total: u128, heat: &[u128]) -> Result<Vec<(Square, u128)>> {
        // Under a turn, any square of an orbit may have gathered the heat that all of them have.
        let of_orbit = |at: Square| {
            board
                .rules
                .orbit(at)
                .filter_map(|image| self.form.puzzle.place(image))
                .map(|place| heat[place])
                .sum::<u128>()
        };
        let left = (board.queens_wanted() - board.queens().len()) % board.rules.fixing().len();
        let of_square = |at: Square| {
            let heat = match self.form.scale {
                // The queens that fill no whole orbit stand on the centre.
                _ if board.turn().is_some() && board.rules.orbit(at).all(|image| image == at) => total * left as u128,
                // Half of the solutions with a queen on either of two transposed orbits have her on each.
                Scale::Halved { queens: queens @ 1.. } => Scale::Halved { queens: queens - 1 }
                    .apply(of_orbit(at) + of_orbit(Square::new(at.column, at.row)))?,
                _ => of_orbit(at),
            };
            Ok((at, heat))
        };
        Puzzle::new(board).squares.into_iter().map(of_square).collect()
    }
}
