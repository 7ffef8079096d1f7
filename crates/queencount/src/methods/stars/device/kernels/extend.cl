// Adds the last two queens to all the pairs of a page. A work-group takes one page.
//
// Its pairs become bits, 128 to a *chunk*, which is a uint4.
//
// On an H100, carry-save adders, squares kept in registers and choices fetched ahead are within 3%, or slower.

// One chunk of each diagonal of `up`, and of `down`. Those from 32 on are outside the masks, and always free.
typedef uint4 Strips[2][DIAGONALS];

// One round of a transpose: it swaps the upper blocks of `gap` bits in each word with the lower ones `gap` words on.
INLINE void swap_blocks(uint *words, uint gap, uint lower) {
    UNROLLED for (uint i = 0; i < 4; i++) {
        uint at = i / gap * 2 * gap + i % gap, a = words[at], b = words[at + gap];
        words[at] = bitselect(b << gap, a, lower);
        words[at + gap] = bitselect(b, a >> gap, lower);
    }
}

// A work-item turns one mask of eight pairs into a byte of each diagonal. Past the last pair nothing is free.
INLINE void transpose(global const uint *masks, uint len, uint chunks, local Strips *strips) {
    FOR_EACH(item, 32 * chunks) {
        uint words[8], chunk = item / 32, first = 256 * chunk + item % 32;
        UNROLLED for (uint i = 0; i < 8; i++) words[i] = first + 32 * i < 2 * len ? (masks + first)[32 * i] : 0;
        swap_blocks(words, 4, 0x0f0f0f0f);
        swap_blocks(words, 2, 0x33333333);
        swap_blocks(words, 1, 0x55555555);
        local uint4 *diagonals = strips[chunk][item % 2];
        uint byte = item % 32 / 2;
        UNROLLED for (uint i = 0; i < 32; i++) ((local uchar *)(diagonals + i))[byte] = words[i % 8] >> (i / 8 * 8);
        if (32 + byte < DIAGONALS) diagonals[32 + byte] = ~0u;
    }
}

// By free column and added row: the pairs that leave that square safe.
INLINE void mark_safe(global const Star *star, local const Strips *strips, global const ushort *columns, uint column_count,
                      uint chunks, local uint4 *safe) {
    uint item = get_local_id(0), items = get_local_size(0), added = item % SEATS, rows = star->added;
    uint row = star->added_rows[added], unblocked = star->unblocked_columns[added];
    for (uint rank = item / SEATS; added < rows && rank < column_count; rank += items / SEATS) {
        uint column = columns[rank], kept = -(unblocked >> column & 1);
        local uint4 *square = safe + (rank * rows + added) * SQUARE_CHUNKS;
        UNROLLED for (uint chunk = 0; chunk < CHUNKS; chunk++) {
            if (chunk < chunks) square[chunk] = strips[chunk][0][row + column] & strips[chunk][1][15 - row + column] & kept;
        }
    }
}

INLINE uint common_bits(uint4 a, uint4 b) {
    uint4 bits = popcount(a & b);
    return bits.x + bits.y + bits.z + bits.w;
}

// A team takes a choice, and each of its seats counts the ways to put its two rows on the two columns.
INLINE void count_choices(global const Star *star, local const uint4 *safe, global const Choice *choices, uint choice_count,
                          uint chunks, global uint *counts) {
    uint item = get_local_id(0), teams = (uint)get_local_size(0) >> star->team_bits;
    uint seat = item & low_bits(star->team_bits), gap = star->gaps[seat], column_len = star->added * SQUARE_CHUNKS;
    local const uint4 *first = safe + star->firsts[seat] * SQUARE_CHUNKS, *second = safe + star->seconds[seat] * SQUARE_CHUNKS;
    for (uint i = seat < star->seats ? item >> star->team_bits : choice_count; i < choice_count; i += teams) {
        Choice choice = choices[i];
        uint left = choice.left * column_len, right = choice.right * column_len, count = 0;
        UNROLLED for (uint chunk = 0; chunk < CHUNKS; chunk++) {
            if (chunk >= chunks) continue;
            count += common_bits((first + left)[chunk], (second + right)[chunk]);
            count += common_bits((second + left)[chunk], (first + right)[chunk]);
        }
        if (count && choice.gap != gap) atomic_add(counts + seat + SEATS * choice.place, count);
    }
}

kernel void extend(global const Star *stars, global const Page *pages, global const uint *pairs, global const Set *sets,
                   global const Bin *bins, global const Choice *choices, global uint *counts, local uint4 *safe) {
    local Strips strips[CHUNKS];
    uint number = get_group_id(0);
    Page page = pages[number];
    global const Star *star = stars + page.job;
    uint bin_number = sets[page.columns].number, chunks = (page.len + 127) / 128;
    global const Bin *bin = bins + bin_number;

    transpose(pairs + 2 * PAGE * number, page.len, chunks, strips);
    barrier(CLK_LOCAL_MEM_FENCE);
    mark_safe(star, strips, bin->columns, bin->column_counts[page.later_frames], chunks, safe);
    barrier(CLK_LOCAL_MEM_FENCE);
    count_choices(star, safe, choices + MOST_CHOICES * bin_number, bin->choice_counts[page.later_frames], chunks,
                  counts + (ulong)SEATS * page.first_place);
}
