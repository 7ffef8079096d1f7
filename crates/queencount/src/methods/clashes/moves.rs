//! What a queen attacks, as steps from her square. They are the same wherever she stands.

use crate::board::Rules;

/// So many rows down, and columns to the right.
pub(super) type Step = [i32; 2];

pub(super) fn minus(a: Step, b: Step) -> Step {
    [a[0] - b[0], a[1] - b[1]]
}

pub(super) fn times(step: Step, factor: i32) -> Step {
    step.map(|part| part * factor)
}

/// It is 0 just if the two are parallel.
pub(super) fn cross(a: Step, b: Step) -> i32 {
    a[0] * b[1] - a[1] * b[0]
}

/// Transposing and a half turn keep every piece's moves.
#[derive(Clone)]
pub(super) struct Moves {
    /// One step forwards along each kind of line.
    pub lines: Vec<Step>,
    /// Forwards and backwards.
    pub leaps: Vec<Step>,
}

impl Moves {
    pub fn new(rules: &Rules) -> Self {
        let narrow = |step: &[i64; 2]| step.map(|part| part as i32);
        let leaps = rules.leap().into_iter().flat_map(|leap| leap.steps()).map(narrow);
        Self {
            lines: rules.long_lines().iter().flat_map(|line| line.steps()).map(narrow).collect(),
            leaps: leaps.flat_map(|leap| [leap, times(leap, -1)]).collect(),
        }
    }

    /// The kind of line that a step, which is not zero, goes along.
    pub fn line_of(&self, step: Step) -> Option<Step> {
        self.lines.iter().copied().find(|&line| cross(line, step) == 0)
    }

    pub fn attacks(&self, step: Step) -> bool {
        self.line_of(step).is_some() || self.leaps.contains(&step)
    }

    /// Every attack that goes forwards in reading order, and no further than this along its line.
    pub fn forwards(&self, furthest: i32) -> impl Iterator<Item = Step> {
        let along = self.lines.iter().flat_map(move |&line| (1..=furthest).map(move |length| times(line, length)));
        along.chain(self.leaps.iter().copied().filter(|&leap| leap > [0, 0]))
    }

    /// Lists the *apexes* of two squares, of which the first is at 0: the squares that both attack, but for those of a line that
    /// joins them.
    pub fn apexes(&self, second: Step, apexes: &mut Vec<Step>) {
        apexes.clear();
        for &from_first in self.lines.iter().filter(|&&line| cross(line, second) != 0) {
            for &from_second in &self.lines {
                // Two diagonals may cross between the squares, and two parallel lines never do.
                let (distance, unit) = (cross(second, from_second), cross(from_first, from_second));
                match unit {
                    1 | -1 if distance != 0 => apexes.push(times(from_first, distance * unit)),
                    2 | -2 if distance != 0 && distance % 2 == 0 => apexes.push(times(from_first, distance * unit / 4)),
                    _ => {}
                }
            }
        }
        for &leap in self.leaps.iter().filter(|&&leap| leap != second) {
            apexes.extend(self.attacks(minus(second, leap)).then_some(leap));
            apexes.extend(self.line_of(minus(second, leap)).map(|_| minus(second, leap)));
        }
    }
}
