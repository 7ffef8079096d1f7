//! The mistakes that learners make, and how to mend each.

use crate::base::named::named_enum;

named_enum! {
    /// A mistake in a backtracking count. Several can be made at once.
    pub enum Mistake as "mistake" {
        /// A true/false table of attacked squares, which lifting a queen clears below her.
        Flags = "flags",
        /// The same, and along her own row.
        FlagsRow = "flags-row",
        /// The same, along her whole column and diagonals.
        FlagsUpward = "flags-upward",
        /// The same, along her whole row, column and diagonals.
        FlagsAll = "flags-all",
        /// Each depth tries every square, not those of one row.
        EverySquare = "every-square",
        /// Lifting a queen undoes nothing.
        NoUndo = "no-undo",
        /// Lifting a queen leaves her column marked.
        KeepsColumn = "keeps-column",
        /// Lifting a queen leaves both her diagonals marked.
        KeepsDiagonals = "keeps-diagonals",
        /// Lifting a queen leaves her `/` diagonal marked.
        KeepsRising = "keeps-rising",
        /// Lifting a queen leaves her `\` diagonal marked.
        KeepsFalling = "keeps-falling",
        /// Columns are not checked.
        NoColumn = "no-column",
        /// Diagonals are not checked.
        NoDiagonals = "no-diagonals",
        /// `/` diagonals are not checked.
        NoRising = "no-rising",
        /// `\` diagonals are not checked.
        NoFalling = "no-falling",
        /// `abs(row - column)` numbers the `\` diagonals.
        AbsIndex = "abs-index",
        /// `row - column` indexes an array of N, and wraps when it is negative.
        WrappedIndex = "wrapped-index",
        /// Both directions of diagonal share one array.
        OneArray = "one-array",
        /// A queen is compared only with the one in the row above.
        RowAbove = "row-above",
        /// Diagonals are compared only with the row above.
        DiagonalsRowAbove = "diagonals-row-above",
        /// The comparisons stop one row short.
        SkipsRowAbove = "skips-row-above",
        /// The comparisons begin one row late.
        SkipsFirstRow = "skips-first-row",
        /// A row ends at its first attacked square.
        StopsAtAttack = "stops-at-attack",
        /// A row ends after its first free square.
        StopsAtFree = "stops-at-free",
        /// The search ends at its first solution.
        FirstSolution = "first-solution",
        /// The first column is never tried.
        SkipsFirstColumn = "skips-first-column",
        /// The last column is never tried.
        SkipsLastColumn = "skips-last-column",
        /// One column too many is tried.
        ExtraColumn = "extra-column",
        /// A solution is counted one queen early.
        SkipsLastRow = "skips-last-row",
        /// A solution needs one queen too many.
        ExtraRow = "extra-row",
        /// Only the left half of the first row is tried.
        HalfRow = "half-row",
        /// The same, with the middle column.
        HalfRowMiddle = "half-row-middle",
        /// The left half is doubled, and the middle column left out.
        HalfRowDoubled = "half-row-doubled",
        /// The left half is doubled, and so is the middle column.
        HalfRowMiddleDoubled = "half-row-middle-doubled",
        /// N=1 is given no solution.
        ZeroForOne = "zero-for-one",
    }
}

impl Mistake {
    /// What is wrong, and how to mend it. Variants of one mistake share this.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Flags | Self::FlagsRow | Self::FlagsUpward | Self::FlagsAll => {
                "flags are cleared too early: lifting a queen frees squares that another still attacks. Keep a count on each square, add 1 when a queen is placed and take 1 away when she is lifted."
            }
            Self::EverySquare => {
                "every ordering of a solution is counted, because each depth tries every square. Place one queen a row, in order."
            }
            Self::NoUndo => {
                "nothing is undone when a queen is lifted. After the recursive call, clear every mark that you set before it."
            }
            Self::KeepsColumn | Self::KeepsDiagonals | Self::KeepsRising | Self::KeepsFalling => {
                "only some of the arrays are undone, so a lifted queen's column or diagonal stays marked. After the recursive call, clear all three marks."
            }
            Self::NoColumn => "no column check. Refuse a square whose column already has a queen.",
            Self::NoDiagonals => {
                "no diagonal check, which counts rooks. Refuse a square whose row + column, or row - column, is that of an earlier queen."
            }
            Self::NoRising | Self::NoFalling => {
                "only one diagonal direction is checked. Both row + column and row - column must differ."
            }
            Self::AbsIndex => {
                "abs(row - column) is the index of a diagonal, so two diagonals share each entry. Use row - column + N - 1."
            }
            Self::WrappedIndex => {
                "a negative row - column wraps round a short array, so two diagonals share each entry. Use row - column + N - 1, in an array of 2N - 1."
            }
            Self::OneArray => "both directions of diagonal share one array. Give each direction its own.",
            Self::RowAbove => "only the row above is checked. Compare the new queen with every earlier one.",
            Self::DiagonalsRowAbove => {
                "diagonals are checked only against the row above. Two queens share one when they are as many columns apart as rows, however far that is."
            }
            Self::SkipsRowAbove => {
                "the check's range is off by one, and misses the row above. Compare with rows 0 to row - 1, inclusive."
            }
            Self::SkipsFirstRow => {
                "the check's range is off by one, and misses the first row. Start the comparisons at the first queen."
            }
            Self::StopsAtAttack => {
                "a row stops early, at its first attacked square. Use continue there, not break or return."
            }
            Self::StopsAtFree => {
                "a row stops early, after its first free square. Go on to the next column after the recursive call, and add the results up."
            }
            Self::FirstSolution => {
                "the search returns at the first solution. Add 1 to the count there, and let every loop go on."
            }
            Self::SkipsFirstColumn | Self::SkipsLastColumn => {
                "the range of columns is off by one, and leaves a column out. Try all N columns."
            }
            Self::ExtraColumn => "the range of columns is off by one, and goes past the board. Try exactly N columns.",
            Self::SkipsLastRow => {
                "the last row is off by one: a solution is counted after N - 1 queens. Count it when N queens stand."
            }
            Self::ExtraRow => {
                "the last row is off by one: a solution waits for N + 1 queens. Count it when N queens stand."
            }
            Self::HalfRow | Self::HalfRowMiddle | Self::HalfRowDoubled | Self::HalfRowMiddleDoubled => {
                "only half of the first row is tried. Double that half, and for odd N add the middle column once."
            }
            Self::ZeroForOne => "0 for N=1. One queen on one square attacks nothing, so that is one solution.",
        }
    }

    /// How many of the first row's `n` squares it tries, if it tries only half.
    pub(crate) fn half_row(self, n: u32) -> Option<u32> {
        match self {
            Self::HalfRow | Self::HalfRowDoubled => Some(n / 2),
            Self::HalfRowMiddle | Self::HalfRowMiddleDoubled => Some(n.div_ceil(2)),
            _ => None,
        }
    }

    pub(crate) fn doubles(self) -> bool {
        matches!(self, Self::HalfRowDoubled | Self::HalfRowMiddleDoubled)
    }

    pub(crate) fn is_flags(self) -> bool {
        matches!(self, Self::Flags | Self::FlagsRow | Self::FlagsUpward | Self::FlagsAll)
    }
}
