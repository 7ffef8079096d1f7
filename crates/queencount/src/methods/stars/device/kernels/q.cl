// Begins the passes: clears their counts, and makes their groups of q.

// A work-group takes one pass.
kernel void clear(global const Group *groups, global uint4 *counts) {
    global const Group *group = groups + get_group_id(0);
    FOR_EACH(i, SEATS / 4 * group->places) counts[(ulong)SEATS / 4 * group->first_place + i] = 0;
}

// The lowest set bit after `skipped` others.
uint nth_bit(uint bits, uint skipped) {
    for (; skipped; skipped--) bits &= bits - 1;
    return bits & -bits;
}

// A work-item takes one choice of columns for the first three rows, and backtracks through the rest. A first run only
// measures the groups.
kernel void make_q(global const Group *groups, uint group_count, uint items_a_group, uint is_measuring,
                   global uint *sizes, global uint2 *q) {
    uint number = get_global_id(0) / items_a_group, choice = get_global_id(0) % items_a_group;
    if (number >= group_count) return;
    global const Group *group = groups + number;
    uint queens = group->queens, columns = group->columns, base = max(queens, 1u);
    uint first = nth_bit(columns, choice % base), second = nth_bit(columns, choice / base % base);
    uint third = nth_bit(columns, choice / base / base);

    uint up = ~0u, down = ~0u, depth = 0, untried = 0xffff, size = 0;
    ulong path = 0;
    for (;;) {
        uint choices = 0, column;
        if (depth < queens) {
            uint allowed = depth == 0 ? first : depth == 1 ? second : depth == 2 ? third : untried;
            choices = up >> group->up[depth] & down >> group->down[depth] & group->free[depth] & columns & allowed & untried;
        } else if (is_measuring) {
            size++;
        } else {
            q[group->first_q + atomic_inc(sizes + number)] = (uint2)(up, down);
        }
        if (!choices && !depth) break;
        uint row = choices ? depth++ : --depth;
        if (choices) {
            column = highest(choices);
            path = path << 4 | column, untried = 0xffff;
        } else {
            column = path & 15;
            path >>= 4, untried = low_bits(column);
        }
        columns ^= 1u << column, up ^= 1u << column << group->up[row], down ^= 1u << column << group->down[row];
    }
    if (size) atomic_add(sizes + number, size);
}
