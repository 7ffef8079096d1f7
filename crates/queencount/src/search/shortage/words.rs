//! A shortage as a sentence.

use super::{Kind, Shortage};
use crate::board::{Naming, Square, counted};
use crate::methods::colours::lines::layers;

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
