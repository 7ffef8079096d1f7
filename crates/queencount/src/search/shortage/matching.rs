//! A largest matching between two kinds of line, where each free square joins its line of one kind to that of the other.
//!
//! Queens share no line, so they are such a matching. By König's theorem, a largest one has as many pairs as it takes lines to cover
//! every free square, and the search for a larger one finds those lines.

/// Lines are numbered from 0 within their kind.
pub(super) struct Matching {
    /// By line of the first kind: those of the second that it meets, and whether it has a partner.
    meets: Vec<Vec<u32>>,
    is_matched: Vec<bool>,
    /// By line of the second kind: its partner, and whether the present search has reached it.
    partners: Vec<Option<u32>>,
    is_reached: Vec<bool>,
}

impl Matching {
    /// Of so many lines of each kind. Each square is given as its two lines.
    pub fn new(lines: [usize; 2], squares: impl Iterator<Item = [u32; 2]>) -> Self {
        let mut meets = vec![Vec::new(); lines[0]];
        squares.for_each(|[first, second]| meets[first as usize].push(second));
        let (partners, is_reached) = (vec![None; lines[1]], vec![false; lines[1]]);
        let mut matching = Self { meets, is_matched: vec![false; lines[0]], partners, is_reached };
        // The marks stay until a round ends. Those of the last round, which gains nothing, are all that can be reached.
        loop {
            let before = matching.len();
            matching.is_reached.fill(false);
            for line in 0..lines[0] {
                matching.is_matched[line] = matching.is_matched[line] || matching.find_partner(line as u32);
            }
            if matching.len() == before {
                return matching;
            }
        }
    }

    /// It may take another line's partner, if that line can find a new one.
    fn find_partner(&mut self, line: u32) -> bool {
        let single = self.meets[line as usize].iter().find(|&&other| self.partners[other as usize].is_none());
        let found = single.map(|&other| other as usize).or_else(|| {
            (0..self.meets[line as usize].len()).find_map(|place| {
                let other = self.meets[line as usize][place] as usize;
                let is_new = !std::mem::replace(&mut self.is_reached[other], true);
                (is_new && self.find_partner(self.partners[other]?)).then_some(other)
            })
        });
        found.map(|other| self.partners[other] = Some(line)).is_some()
    }

    pub fn len(&self) -> usize {
        self.is_matched.iter().filter(|&&is_matched| is_matched).count()
    }

    /// For each line of either kind, whether it is in the cover. The first kind's other lines meet only lines of the cover.
    pub fn cover(self) -> [Vec<bool>; 2] {
        let mut covers = self.is_matched;
        for (partner, _) in self.partners.iter().zip(&self.is_reached).filter(|line| *line.1) {
            partner.inspect(|&partner| covers[partner as usize] = false);
        }
        [covers, self.is_reached]
    }
}
