//! A shortage as a sentence.

use super::{Kind, Lines, Shortage};
use crate::board::{Line, Naming, Square};
use crate::methods::colours::lines::layers;

fn counted(count: usize, noun: impl std::fmt::Display) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Lines {
    /// Such as `3 rows (1 to 3)`, or `2 regions (at 1,1 and 4,2)`.
    fn describe(&self, naming: Naming) -> String {
        let names: Vec<String> = if self.are_whole {
            let number = |square: &Square| if self.kind == Line::Row { square.row } else { square.column };
            let name =
                |&line: &u32| if self.kind == Line::Row { naming.row_alone(line) } else { naming.column_alone(line) };
            let mut numbers = Vec::from_iter(self.squares.iter().map(number));
            numbers.sort_unstable();
            let run = |run: &[u32]| match run {
                [first, _, .., last] => vec![format!("{} to {}", name(first), name(last))],
                _ => run.iter().map(name).collect(),
            };
            numbers.chunk_by(|a, b| a + 1 == *b).flat_map(run).collect()
        } else {
            self.squares.iter().map(|&square| naming.square(square)).collect()
        };
        // A square has a comma of its own.
        let (before, between) = if self.are_whole { ("", ", ") } else { ("at ", "; ") };
        format!("{} ({before}{})", counted(self.squares.len(), self.kind), names.join(between))
    }
}

impl Shortage {
    pub(crate) fn describe(&self, naming: Naming) -> String {
        let turn = self.1.map(|turn| {
            format!(", since under a {turn} a square is free only if it spares its images, and they are free")
        });
        self.sentence(naming) + &turn.unwrap_or_default()
    }

    fn sentence(&self, naming: Naming) -> String {
        match &self.0 {
            Kind::Shared([needy, shared]) => {
                format!("these {} share {}", needy.describe(naming), shared.describe(naming))
            }
            Kind::Covered(lines, queens) => {
                let lines = Vec::from_iter(
                    lines.iter().filter(|lines| !lines.squares.is_empty()).map(|lines| lines.describe(naming)),
                );
                let place = if lines.is_empty() {
                    "no square is free".into()
                } else {
                    format!("the free squares lie on {}", lines.join(" and "))
                };
                format!("{place}, which leaves no room for {}", counted(*queens, "more queen"))
            }
            &Kind::Colours([black, white], queens) => {
                let corner = naming.square(Square::new(0, 0));
                let room = format!(
                    "the colour of {corner} has room for {} and the other for {white}",
                    counted(black, "queen")
                );
                if black + white < queens {
                    return format!("{room}, and there are {queens}");
                }
                let [least, most] = [layers(queens).min(), layers(queens).max()].map(Option::unwrap_or_default);
                let parity = ["even", "odd"][queens % 2];
                format!("{room}, but {queens} queens have an {parity} number from {least} to {most} on the first")
            }
        }
    }
}
