//! The structs and constants that the host and the kernels share. Each is written once, here, and the kernels get it as C.

use bytemuck::{Pod, Zeroable};

use crate::methods::colours::lines::MAX_LINES;
use crate::methods::stars::plan::STAR_SETS;
use crate::methods::stars::tuning::MOST_FRAMES;
use crate::methods::stars::tuning::device::{MOST_ITEMS, MOST_SETTLED, OPEN_COLUMNS, PAGE, STEPS};
use crate::methods::stars::window::MOST_COLUMNS;

/// No layer has more queens in a quarter.
pub(super) const MOST_QUEENS: usize = 12;

/// Where a node's rows begin in its `lines`.
pub(super) const ROWS_FROM: usize = 16;

/// The bins of one list, rounded up to a multiple of 16, as `lay_trays` spaces their trays.
pub(super) const MOST_BINS: usize = subset_count(OPEN_COLUMNS, OPEN_COLUMNS / 2).next_multiple_of(16);

/// A bin's ticket is indexed by its free columns without the last open one. A list's bins have equally many free
/// columns, so the others are enough to tell them apart.
const TICKETS: usize = 1 << (OPEN_COLUMNS - 1);

pub(super) const fn subset_count(of: usize, size: usize) -> usize {
    match size {
        0 => 1,
        _ => subset_count(of - 1, size - 1) * of / size,
    }
}

/// The chunks of 128 pairs in a page, and the room for them. An odd number keeps squares on different banks of local memory.
pub(super) const CHUNKS: usize = PAGE / 128;
pub(super) const SQUARE_CHUNKS: usize = CHUNKS | 1;

/// The diagonals of a window. One more than an even number spreads a transpose's writes over the banks of local memory.
pub(super) const DIAGONALS: usize = MAX_LINES + MOST_COLUMNS + 1;

/// The ways to choose two columns of a window that fit one frame.
pub(super) const MOST_CHOICES: usize = (MAX_LINES - 1) * (2 * MOST_COLUMNS - MAX_LINES) / 2;

// One work-item fills each diagonal past the masks' 32, and a group may have as few as 16.
const _: () = assert!(DIAGONALS <= 32 + 16);
// OpenCL takes a shift modulo 32, so every mask must fit 32 bits.
const _: () = assert!(MOST_COLUMNS < 32 && 2 * MAX_LINES <= 32 && ROWS_FROM + MOST_QUEENS <= 32);
// One of each square's diagonals is within the masks, so the padding of a page is never safe.
const _: () = assert!(15 + 2 * (MOST_COLUMNS - 1) < 64);
const _: () = assert!(PAGE.is_power_of_two() && PAGE >= 128);
// An entry of `tables::advances` packs the open columns and a rotation of 5 bits into 16 bits.
const _: () = assert!(OPEN_COLUMNS + 5 <= 16);

macro_rules! layouts {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ident $([$len:expr])?,)+ })+) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Pod, Zeroable)]
            #[repr(C)]
            pub(super) struct $name { $($(#[$about])* pub $field: layouts!(@type $type $($len)?),)+ }
        )+

        fn structs() -> String {
            [$({
                let fields = [$(format!(
                    "{} {}{};",
                    if size_of::<$type>() == 2 { "ushort" } else { "uint" },
                    stringify!($field),
                    String::new() $(+ &format!("[{}]", $len))?,
                )),+];
                // A small struct is then one load.
                let alignment = 1 << size_of::<$name>().trailing_zeros().min(4);
                format!("typedef struct __attribute__((aligned({alignment}))) {{ {} }} {};\n", fields.concat(), stringify!($name))
            }),+].concat()
        }
    };
    (@type $type:ident) => { $type };
    (@type $type:ident $len:expr) => { [$type; $len] };
}

layouts! {
    /// A pass: the places that it fills, and its group of q. That has odd columns, and rows in the order of the search.
    struct Group {
        first_place: u32,
        places: u32,
        queens: u32,
        columns: u32,
        first_q: u32,
        up: u32[MOST_QUEENS],
        down: u32[MOST_QUEENS],
        free: u32[MOST_QUEENS],
    }

    /// Some of a group of q, in one frame.
    struct Stint {
        first_q: u32,
        len: u32,
        first_start: u32,
        /// How far its q move to the left.
        shift: u32,
        frame: u32,
        later_frames: u32,
        first_place: u32,
        /// Its job's place in the batch, and so its star's.
        job: u32,
    }

    /// What all of a colour's stars have in common, within a slab.
    struct Common {
        /// A frame's first columns are open, and the rest are settled.
        open: u32,
        settled: u32,
        /// How far apart the frames' places are.
        stride: u32,
        /// How many rows a core has.
        core: u32,
        /// The sets of settled columns that a core can have, those with the most bins first.
        task_count: u32,
        tasks: u32[1 << MOST_SETTLED],
    }

    /// A star. A row is named by how far it shifts the mask `up`.
    struct Star {
        core_rows: u32,
        /// By row: its bit in a node's `lines`.
        row_bits: u32[MAX_LINES],
        /// By column.
        unblocked_rows: u32[MAX_LINES],
        /// How many rows the sets add to the core, and a list of them.
        added: u32,
        added_rows: u32[MAX_LINES],
        unblocked_columns: u32[MAX_LINES],
        /// How many sets it has, and the bits that number them in a *team* of work-items.
        seats: u32,
        team_bits: u32,
        /// For each set, its two added rows as places in their list, and how far apart they are.
        firsts: u32[STAR_SETS],
        seconds: u32[STAR_SETS],
        gaps: u32[STAR_SETS],
    }

    /// A q with some of the core's queens. `find.cl` draws its `lines`.
    struct Node {
        up: u32,
        down: u32,
        lines: u32,
        /// The columns that it has yet to try on its row; or for a start, the rows that are left.
        choices: u32,
    }

    /// The starts of one stint and one set of settled columns.
    struct List {
        first: u32,
        len: u32,
    }

    /// A work-group's bins, numbered as they come.
    struct Ledger {
        count: u32,
        /// By the free columns: where the next pair goes in the trays. It runs past the end of a full one.
        tickets: u32[TICKETS],
        /// By number: where the next pair goes in the pages, and the free columns.
        ends: u32[MOST_BINS],
        columns: u16[MOST_BINS],
    }

    /// The heading of some pairs of one bin.
    struct Page {
        len: u32,
        columns: u32,
        later_frames: u16,
        job: u16,
        first_place: u32,
    }

    /// How much room a lot has asked for so far.
    struct Claims {
        starts: u32,
        pages: u32,
    }

    /// By a set of a frame's columns: its place if it is wanted, the columns that complete it to one that is, and its
    /// number among the sets of its size.
    struct Set {
        place: u16,
        completions: u16,
        number: u16,
    }

    /// One for each set of columns that a core can take. It lists the free columns, and says for each number of later
    /// frames how many of those columns, and of the bin's choices, are within reach.
    struct Bin {
        columns: u16[MOST_COLUMNS],
        column_counts: u16[MOST_FRAMES],
        choice_counts: u16[MOST_FRAMES],
    }

    /// Two of a bin's free columns, as places in its list; how far apart they are; and the place of the set that they complete.
    struct Choice {
        left: u16,
        right: u16,
        gap: u16,
        place: u16,
    }

    /// Some cells of one Co, whose Ce all tie with it or all do not.
    struct Stretch {
        start: u32,
        end: u32,
        ce_ties: u32,
    }
}

/// The kernels, after all that they take from the host.
pub(super) fn source() -> String {
    macro_rules! defines {
        ($($name:ident)+) => { [$(format!("#define {} {}u\n", stringify!($name), $name)),+].concat() };
    }
    const SEATS: usize = STAR_SETS;
    let defines = defines!(SEATS MOST_FRAMES MOST_CHOICES MOST_ITEMS DIAGONALS PAGE CHUNKS SQUARE_CHUNKS OPEN_COLUMNS ROWS_FROM TICKETS STEPS);
    let kernels = concat!(
        include_str!("kernels/bits.cl"),
        include_str!("kernels/q.cl"),
        include_str!("kernels/choices.cl"),
        include_str!("kernels/settle.cl"),
        include_str!("kernels/trays.cl"),
        include_str!("kernels/find.cl"),
        include_str!("kernels/extend.cl"),
        include_str!("kernels/product.cl"),
    );
    defines + &structs() + kernels
}
