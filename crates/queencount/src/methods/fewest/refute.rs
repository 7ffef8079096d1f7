//! The exact search, giving its reasons.

use super::Fewest;
use super::walker::Walker;
use crate::base::error::Result;
use crate::board::Square;
use crate::run::Watch;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reason {
    /// These guesses cannot all hold, by the rules and what was learned before.
    Learns,
    /// What was learned of these is not needed again.
    Forgets,
}

type Listener<'a> = &'a mut dyn FnMut(Reason, &[Square]) -> Result<()>;

struct Refuter<'a> {
    walker: Walker<'a>,
    squares: &'a [Square],
    guesses: Vec<Square>,
    /// The last guess of each lemma that is still needed. The others are the guesses of its time.
    lemmas: Vec<Square>,
    watch: &'a mut Watch,
    listener: Listener<'a>,
    nodes: u64,
}

impl Fewest {
    /// Says whether there is no solution. If so, the rules and the lemmas that are left contradict each other.
    pub fn refute(&self, watch: &mut Watch, listener: Listener) -> Result<bool> {
        let (walker, squares) = (self.warmed_up(u64::MAX, &mut || watch.poll())?, &self.squares);
        let mut refuter =
            Refuter { walker, squares, guesses: Vec::new(), lemmas: Vec::new(), watch, listener, nodes: 0 };
        refuter.walker.follow(&[]);
        refuter.refute(1.0)
    }
}

impl Refuter<'_> {
    /// A line's last square is no guess: the lemmas on the others force it. A blank is always last.
    fn refute(&mut self, share: f64) -> Result<bool> {
        if self.walker.is_solved() {
            return Ok(false);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(1024) {
            self.watch.poll()?;
        }
        let choices = self.walker.take_choices();
        let share = share / choices.len() as f64;
        for (index, &choice) in choices.iter().enumerate() {
            let (guess, older) =
                ((index + 1 < choices.len()).then(|| self.squares[choice as usize]), self.lemmas.len());
            self.guesses.extend(guess);
            if !self.walker.descend(choice) {
                self.watch.advance(share);
            } else if self.refute(share)? {
                self.walker.ascend();
            } else {
                return Ok(false);
            }
            if let Some(guess) = guess {
                (self.listener)(Reason::Learns, &self.guesses)?;
                for last in self.lemmas.drain(older..) {
                    self.guesses.push(last);
                    (self.listener)(Reason::Forgets, &self.guesses)?;
                    self.guesses.pop();
                }
                self.guesses.pop();
                self.lemmas.push(guess);
            }
        }
        Ok(true)
    }
}
