//! A fuller check than a count makes: every size of work-group, on boards that strain the kernels in different ways.

use std::sync::Arc;

use super::card::Card;
use super::lots::{Pace, Shape};
use super::{compile, most_items, same_counts, typical_class};
use crate::base::error::Result;
use crate::board::{Board, Open};
use crate::methods::plan::Way;
use crate::methods::stars::colour::Slab;
use crate::methods::stars::engine::Engine;
use crate::methods::stars::plan::{NEWEST_RULE, StarsPlan};
use crate::methods::stars::{OnProcessor, Setup, memory};
use crate::opencl::Device;
use crate::run::options::Options;
use crate::run::{Stop, Watch};

impl Device {
    /// Runs some passes of an odd board, a blocked one and a record one, in each shape of work-group that the device can
    /// have. Returns the number of shapes. One that differs from the processor is an
    /// [`Error::SelfCheck`](crate::Error::SelfCheck).
    pub fn check_shapes(&self, options: &Options) -> Result<usize> {
        let (stop, mut watch) = (&Stop::default(), Watch::new(options));
        let program = Arc::new(compile(self)?);
        let new_card = || Card::new(Arc::clone(&program), usize::MAX, Pace::untried(Shape::of(16)), stop);
        let sizes = (16..=most_items(&new_card()?)?).step_by(16);
        let shapes: Vec<Shape> = sizes.map(Shape::of).collect();
        // Each comes with the passes of each colour to run.
        let boards =
            [(Board::new(21)?, 8), (Board::new(20)?.with_blocked([(0, 3), (8, 8), (13, 6)])?, 8), (Board::new(28)?, 1)];
        for (board, passes) in &boards {
            let plan = &StarsPlan::new(Open::whole(board.plain("a check")?), NEWEST_RULE);
            let class = typical_class(plan).expect("these boards have units");
            let (slab, covers) = (&Slab::new(plan, class, &class.sets[..1], Way::Usual), plan.covers(class));
            let batch = &[covers.jobs(class, class.units.start).next().expect("every unit has a job")];
            let passes =
                slab.colours.each_ref().map(|colour| Vec::from_iter(colour.passes(batch).into_iter().take(*passes)));
            let run = |engine: &mut dyn Engine| {
                engine.prepare(slab, batch)?;
                (0..2).try_for_each(|colour| engine.count(slab, batch, colour, &passes[colour]))
            };
            let mut processor = options.simd.run(OnProcessor(Setup { plan, bytes: memory::USUAL_BYTES, stop }))??;
            let mut card = run(&mut *processor).and_then(|()| new_card())?;
            for &shape in &shapes {
                card.lots.pace.shape = shape;
                watch.poll().and_then(|()| run(&mut card))?;
                (0..2).try_for_each(|colour| same_counts(&card, &*processor, slab, colour, &passes[colour]))?;
                watch.advance(1.0 / (boards.len() * shapes.len()) as f64);
            }
        }
        Ok(shapes.len())
    }
}
