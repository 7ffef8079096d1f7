// Lists each bin's *choices*: the two free columns that complete a wanted set.

// A work-item takes one set of a frame's columns. The choices go by their right columns, so those that fit so many later
// frames come first.
kernel void list_choices(global const Common *common, global const Set *sets, global Bin *bins, global Choice *all_choices) {
    uint taken = get_global_id(0), width = common->open + common->settled, rank = 0, len = 0;
    if (taken >> width || popcount(taken) != common->core) return;
    global Bin *bin = bins + sets[taken].number;
    global Choice *choices = all_choices + MOST_CHOICES * sets[taken].number;
    for (uint right = 0; right < width + MOST_FRAMES - 1; right++) {
        uint frame = sub_sat(right + 1, width), set = (taken | 1u << right) >> frame;
        // The core must fit the frame too.
        if (!(taken & (1u << right | low_bits(frame)))) {
            for (uint lefts = sets[set].completions & low_bits(right - frame); lefts; lefts &= lefts - 1) {
                uint bit = highest(lefts & -lefts), left = bit + frame;
                uint place = sets[set | 1u << bit].place + frame * common->stride;
                choices[len++] = (Choice){popcount(~taken & low_bits(left)), rank, right - left, place};
            }
            bin->columns[rank++] = right;
        }
        if (right + 1 >= width) bin->column_counts[frame] = rank, bin->choice_counts[frame] = len;
    }
}
