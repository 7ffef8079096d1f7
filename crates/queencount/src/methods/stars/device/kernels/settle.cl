// Makes the starts of the search: each q, with the core's queens on the settled columns in every way.
//
// A stint has a list of starts for each set of settled columns. Adding one column to a list makes another, so a launch
// for each column, from the last, makes them all.

// A core without its frame's last column was met in an earlier frame.
bool is_repeat(global const Common *common, global const Stint *stint, uint settled) {
    return stint->frame && !(settled >> (common->settled - 1));
}

// A work-group makes a stint's first list, which has no queen of the core.
kernel void begin(global const Common *common, global const Star *stars, global const Stint *stints,
                  global const uint2 *q, global Node *starts, global List *lists) {
    Stint stint = stints[get_group_id(0)];
    uint lines = low_bits(common->core + 1) << ROWS_FROM | low_bits(common->open);
    FOR_EACH(i, stint.len) {
        uint2 free = ~(~q[stint.first_q + i] >> stint.shift);
        starts[stint.first_start + i] = (Node){free.x, free.y, lines, stars[stint.job].core_rows};
    }
    if (get_local_id(0) == 0) lists[get_group_id(0) << common->settled] = (List){stint.first_start, stint.len};
}

// The start's rows whose squares in the column are safe.
uint safe_rows(Node start, uint column) {
    uint bits = start.down >> column;
    bits = (bits >> 1 & 0x5555) | (bits & 0x5555) << 1;
    bits = (bits >> 2 & 0x3333) | (bits & 0x3333) << 2;
    bits = (bits >> 4 & 0x0f0f) | (bits & 0x0f0f) << 4;
    return start.choices & start.up >> column & (bits >> 8 | bits << 8);
}

// A work-group adds a queen in settled column `index` to one list. It counts the new starts, claims room, and writes them.
kernel void settle(global const Common *common, global const Star *stars, global const Stint *stints,
                   global Node *starts, global List *lists, global Claims *claims, uint room, uint index) {
    local List made;
    uint number = get_group_id(0) << (index + 1), new_number = number | 1u << index;
    global const Stint *stint = stints + (number >> common->settled);
    global const Star *star = stars + stint->job;
    uint column = common->open + index, unblocked = star->unblocked_rows[column];
    List list = lists[number];
    if (is_repeat(common, stint, new_number & low_bits(common->settled))) list.len = 0;

    if (get_local_id(0) == 0) made.len = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint count = 0;
    FOR_EACH(i, list.len) count += popcount(safe_rows(starts[list.first + i], column) & unblocked);
    atomic_add(&made.len, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        made.first = atomic_add(&claims->starts, made.len);
        // The host sees that the claims ran past the room, and tries again.
        if (made.first + made.len > room) made.len = 0;
        lists[new_number] = (List){made.first, made.len};
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each new start takes the next free place, so that a warp's writes lie together and fill whole sectors.
    FOR_EACH(i, made.len ? list.len : 0) {
        Node start = starts[list.first + i];
        for (uint rows = safe_rows(start, column) & unblocked; rows;) {
            uint row = highest(rows), queen = 1u << column;
            rows ^= 1u << row;
            starts[atomic_inc(&made.first)] = (Node){start.up ^ queen << row, start.down ^ queen << (15 - row),
                                                     start.lines ^ star->row_bits[row], start.choices ^ 1u << row};
        }
    }
}
