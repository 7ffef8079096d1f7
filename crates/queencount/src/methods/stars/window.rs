//! Shifts of the columns: which of a colour's counts are the same, and where each is kept.
//!
//! On an empty board, sliding all of a colour's columns by two, or reflecting them about an even column, keeps its
//! count. So sets of odd columns with one *shape* are counted together. The shape stands still, and the even columns
//! range over a *window* wider than the board. A *frame* is one position of the board in the window.

use std::ops::Range;

use super::tuning::MOST_FRAMES;
use crate::base::bits::{low_bits, ones};
use crate::methods::colours::lines::{MAX_LINES, line_count, reversed};
use crate::methods::plan::Way;

/// The even columns of the widest window.
pub(super) const MOST_COLUMNS: usize = MAX_LINES + MOST_FRAMES - 1;

pub(super) struct Window {
    pub odd_columns: u16,
    /// For each frame: how far to the left of those its odd columns are.
    pub shifts: Range<usize>,
    /// Its part of the colour's counts.
    pub places: Range<usize>,
}

/// Where the counts of one set of odd columns are.
#[derive(Clone, Copy)]
struct View {
    window: usize,
    frame: usize,
    reflected: bool,
}

/// The sets of even columns that are wanted in a frame, numbered in the order of their masks.
///
/// A set of a window belongs to the first frame that holds it. So a later frame has only the sets with its last column.
/// Those come last in the order, and each later frame repeats their numbers, `stride` further on.
pub(super) struct Numbering {
    pub columns: usize,
    pub places: Vec<u16>,
    /// By a set that is one column short: the columns that complete a wanted one.
    pub completions: Vec<u16>,
    pub stride: usize,
    len: usize,
}

impl Numbering {
    fn new(columns: usize, wanted: &[u16]) -> Self {
        let (mut wanted, mut places, mut completions) = (wanted.to_vec(), vec![0; 1 << columns], vec![0; 1 << columns]);
        wanted.sort_unstable();
        for (place, &set) in (0..).zip(&wanted) {
            places[usize::from(set)] = place;
            ones(set).for_each(|column| completions[usize::from(set ^ 1 << column)] |= 1 << column);
        }
        let stride = wanted.iter().filter(|&&set| u64::from(set) > low_bits(columns) / 2).count();
        Self { columns, places, completions, stride, len: wanted.len() }
    }

    pub fn place(&self, set_of_window: u32) -> usize {
        let frame = (32 - set_of_window.leading_zeros() as usize).saturating_sub(self.columns);
        usize::from(self.places[(set_of_window >> frame) as usize]) + frame * self.stride
    }
}

/// The places of a colour's counts, for one set of rows of q.
pub(super) struct Windows {
    pub windows: Vec<Window>,
    pub numbering: Numbering,
    views: Vec<View>,
}

impl Windows {
    /// Takes the colour's own sets of columns. With `share`, odd sets of one shape share a window, which needs
    /// `even` to hold every shift and reversal of each of its sets.
    pub fn new(n: usize, even: &[u16], odd: &[u16], share: Option<Way>) -> Self {
        let numbering = Numbering::new(line_count(n, 0), even);
        let forms = odd.iter().map(|&set| share.map_or((set, 0, false), |way| form(n, set, way)));
        let mut forms: Vec<_> = forms.zip(0..).collect();
        forms.sort_unstable();
        let (mut windows, mut end) = (Vec::new(), 0);
        let mut views = vec![View { window: 0, frame: 0, reflected: false }; odd.len()];
        for forms in forms.chunk_by(|(a, _), (b, _)| (a.0, a.1 / MOST_FRAMES) == (b.0, b.1 / MOST_FRAMES)) {
            let (odd_columns, first, _) = forms[0].0;
            let mut last = first;
            for &((_, shift, reflected), index) in forms {
                (views[index], last) = (View { window: windows.len(), frame: shift - first, reflected }, shift);
            }
            let places = end..end + numbering.len + (last - first) * numbering.stride;
            end = places.end;
            windows.push(Window { odd_columns, shifts: first..last + 1, places });
        }
        Self { windows, numbering, views }
    }

    pub fn len(&self) -> usize {
        self.windows.last().map_or(0, |window| window.places.end)
    }

    /// The place of the count on these even columns, and on the odd ones that have this index.
    #[inline]
    pub fn place(&self, even: u16, odd: usize) -> usize {
        let View { window, frame, reflected } = self.views[odd];
        let even = if reflected { reversed(even, self.numbering.columns) } else { even };
        self.windows[window].places.start + self.numbering.place(u32::from(even) << frame)
    }
}

/// The set's shape, pushed against the right edge; how far to the left the set lies; and whether it is reflected.
/// The two ways choose opposite reflections.
fn form(n: usize, set: u16, way: Way) -> (u16, usize, bool) {
    if set == 0 {
        return (0, 0, false);
    }
    let [even, odd] = [0, 1].map(|parity| line_count(n, parity));
    let shift_of = |set: u16| odd + set.leading_zeros() as usize - 16;
    // An even board's last column reflects to just outside it, one step further left than its mirror image.
    let image = reversed(set, odd);
    let forms = [
        (set << shift_of(set), shift_of(set), false),
        (image << shift_of(image), shift_of(image) + odd + 1 - even, true),
    ];
    let order = |&(shape, shift, _): &(u16, usize, bool)| (if way == Way::Usual { shape } else { !shape }, shift);
    std::cmp::min_by_key(forms[0], forms[1], order)
}
