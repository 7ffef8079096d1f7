//! One colour's tables that stay on the device for as long as its slab does.

use bytemuck::Zeroable;

use super::layouts::{Bin, Choice, Common, MOST_CHOICES, subset_count};
use super::tables;
use crate::base::error::Result;
use crate::methods::stars::colour::Colour;
use crate::methods::stars::tuning::device::Q_ITEMS;
use crate::opencl::{Argument, Array, Session};

pub(super) struct Resident {
    /// The same struct, on the host and on the device.
    pub common: Common,
    pub common_array: Array,
    pub sets: Array,
    pub bins: Array,
    pub choices: Array,
}

impl Resident {
    pub fn new() -> Self {
        let [common_array, sets, bins, choices] = Default::default();
        Self { common: Common::zeroed(), common_array, sets, bins, choices }
    }

    /// For a colour that is not too small.
    pub fn load(&mut self, session: &Session, colour: &Colour) -> Result<()> {
        let Self { common, common_array, sets, bins, choices } = self;
        *common = tables::common(colour);
        let width = colour.windows.numbering.columns;
        let bin_count = subset_count(width, common.core as usize);
        session.write(common_array, &[*common])?;
        session.write(sets, &tables::sets(colour))?;
        session.reserve(bins, bin_count * size_of::<Bin>())?;
        session.reserve(choices, bin_count * MOST_CHOICES * size_of::<Choice>())?;
        let (items, arrays) = (session.most_items("list_choices")?.min(Q_ITEMS), [&*common_array, sets, bins, choices]);
        session.run("list_choices", [(1usize << width).div_ceil(items), items], &arrays.map(Argument::Array))
    }
}
